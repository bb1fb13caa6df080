"""`minutebook summarize`."""

from collections.abc import Sequence
from pathlib import Path

import click

from indexer import serialise
from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.options.query import queries_option, query_options, read_queries
from indexer.cli.output import say, say_json, warn
from indexer.search.answers.quotable import shortened
from indexer.search.answers.summary import METHODS, MOST_WORDS
from indexer.search.citation import quoted
from indexer.search.query.model import Query
from indexer.search.results import Hit


@click.command("summarize")
@query_options
@click.option(
    "--words",
    type=click.IntRange(1, MOST_WORDS),
    default=80,
    show_default=True,
    help="The greatest length in words, speakers' names included.",
)
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="default",
    show_default=True,
    help="The summarizer. `published` is Amini and Usunier's method (DUC 2007).",
)
@click.option(
    "--semantic", is_flag=True, help="Find the answer by meaning, with a neural model. Needs the `semantic` extra."
)
@queries_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value for each query.")
@archive_options
def command(
    query: Query, words: int, method: str, semantic: bool, queries: Path | None, as_json: bool, archive: Archive
) -> None:
    """Quote the sentences that answer a query, each with where it was said, or say that the record has no answer.

    QUERY and the filters are those of `search`. With only --meeting, this is a short recap of that meeting.
    """
    for id_, each in read_queries(queries, query):
        answer = archive.answer(each, words=words, method=method, semantic=semantic)
        if as_json:
            say_json({"id": id_, **serialise.as_json(answer)})
            continue
        if queries:
            say(f"# {each.text if id_ is None else id_}\n")
        for quote in answer.sentences:
            say(quoted([quote]))
            say(f"    {f'{quote.heading}; ' if quote.heading else ''}{quote.citation}\n")
        if answer.sentences:
            continue
        if not archive.search(each, limit=0, facets=False).total:
            warn("Nothing matches. `minutebook search` with the same query says what to change.")
        elif words < MOST_WORDS and archive.summarize(each, words=MOST_WORDS, method=method, semantic=semantic):
            warn(f"No sentence of the results answers within {words:,} words. Try more --words.")
        else:
            _show_nearest(answer.nearest)


def _show_nearest(hits: Sequence[Hit]) -> None:
    """On standard error, so that a script never takes them for an answer."""
    warn(f"No answer was found in the record.{' These passages only come nearest:' if hits else ''}")
    for hit in hits:
        text = next(line.text for line in hit.lines if line.turn == hit.turn)
        warn(f"\n  {hit.title}: “{shortened(text, 40)}”\n    {hit.citation}")
