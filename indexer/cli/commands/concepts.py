"""`minutebook concepts`."""

import click

from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.output import say, say_file, say_json
from indexer.search.browse.subject_tables import share_table
from indexer.search.query.model import Query


@click.command("concepts")
@click.argument("words", metavar="[CONCEPT]", nargs=-1)
@click.option("--mentions", is_flag=True, help="Count all mentions, and not only main topics.")
@click.option("--senses", "only_senses", is_flag=True, help="List the senses of the word, and not the tree.")
@click.option(
    "--table",
    type=click.Choice(["segments", "months"]),
    help="Write CSV: each segment with its subjects and concepts, or each subject's share by month.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value for each node or sense.")
@archive_options
def command(
    words: tuple[str, ...], mentions: bool, only_senses: bool, table: str | None, as_json: bool, archive: Archive
) -> None:
    """Show the top of the concept tree; or explain a word or an id, and show what lies under it.

    Counts are of segments. The sense that the archive chose for the word has a star.
    """
    concept = " ".join(words) or None
    if only_senses and not concept:
        raise click.UsageError("--senses needs a word.")
    if table:
        if as_json or only_senses or mentions:
            raise click.UsageError("--table goes with none of --json, --senses and --mentions.")
        chosen = (concept,) if concept else ()
        if table == "segments":
            rows = archive.segment_table(Query(topics=chosen))
        else:
            rows = share_table(archive.shares(chosen))
        for row in rows:
            say_file(row)
        return
    for sense in archive.explain(concept) if concept and (only_senses or not as_json) else ():
        if as_json:
            say_json(sense._asdict())
            continue
        say(f"{'*' if sense.chosen else ' '} {sense.label} ({sense.id}){sense.definition and ': '}{sense.definition}")
        if sense.chosen or sense.mention_count:
            say(f"    segments: {sense.topic_count:,} as a topic, {sense.mention_count:,} with a mention")
            for chain in sense.chains:
                say(f"    {' > '.join(chain)}")
    if only_senses:
        return
    nodes = archive.tree(Query(scope="mentions" if mentions else "topics"), concept)
    if concept and nodes and not as_json:
        say(f"\nUnder {archive.concept(concept).concept.label}:")
    for node in nodes:
        if as_json:
            say_json({"id": node.id, "label": node.label, "count": node.count, "has_children": node.has_children})
        else:
            say(f"{node.count:>8,}  {node.label + (' +' if node.has_children else ''):<36} {node.id}")
