"""`minutebook search`."""

from pathlib import Path
from textwrap import indent
from typing import Literal, get_args

import click

from annotate.annotations import Outcome
from annotate.text.stopwords import FILLERS
from annotate.text.words import TOKEN
from indexer import serialise
from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.options.query import queries_option, query_options, read_queries, semantic_option, tell_readings
from indexer.cli.output import printable, say, say_file, say_json, warn
from indexer.report import counted
from indexer.search.query.model import Query, Sort
from indexer.search.results import Line, Results


@click.command("search")
@query_options
@click.option("--limit", type=click.IntRange(0), default=10, show_default=True, help="How many hits.")
@click.option("--offset", type=click.IntRange(0), default=0, help="How many hits to skip.")
@click.option(
    "--sort",
    type=click.Choice(get_args(Sort)),
    default="relevance",
    show_default=True,
    help="The order of the hits.",
)
@semantic_option
@click.option("--related", is_flag=True, help="Also suggest words and concepts that narrow the results.")
@click.option(
    "--export",
    type=click.Choice(["csv", "jsonl"]),
    help="Write all hits in this format; with --outcome, a row for each outcome.",
)
@queries_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value for each query.")
@archive_options
def command(
    query: Query,
    limit: int,
    offset: int,
    sort: Sort,
    semantic: bool,
    related: bool,
    export: Literal["csv", "jsonl"] | None,
    queries: Path | None,
    as_json: bool,
    archive: Archive,
) -> None:
    """Find passages by keyword and concept.

    QUERY is a few keywords, all of which must occur, or a question in plain words. It may hold "a phrase", this OR
    that, a prefix*, -exclusions and filters such as speaker:Ana. With an exclusion, quote it or put -- before it.
    """
    if export:
        if queries or as_json or semantic or related or offset:
            raise click.UsageError("--export goes with a query, filters and --sort only.")
        for row in archive.export(query, format=export, sort=sort):
            say_file(f"{row.rstrip()}\n")
        return
    for id_, each in read_queries(queries, query):
        results = archive.search(each, limit=limit, offset=offset, sort=sort, facets=as_json, semantic=semantic)
        words = archive.related_terms(each) if related else ()
        concepts = archive.distinctive_concepts(each) if related else ()
        if as_json:
            more = {"related_terms": words, "distinctive_concepts": concepts} if related else {}
            say_json({"id": id_, **serialise.as_json(results), **more})
            continue
        _show(results, offset)
        if words:
            say(f"Related words: {' | '.join(map(', '.join, words))}")
        if concepts:
            say(f"Concepts that set these apart: {', '.join(f'{it.label} ({it.count})' for it in concepts)}")


def outcome_text(outcome: Outcome) -> str:
    return f"{outcome.label}{f' ({outcome.owner})' if outcome.owner else ''}: {indent(outcome.text, '  ').lstrip()}"


def _show(results: Results, offset: int) -> None:
    tell_readings(results.readings)
    for number, hit in enumerate(results.hits, offset + 1):
        click.secho(printable(f"{number}. {hit.title}"), bold=True)
        say(f"   {hit.citation}")
        for line in filter(_says_something, hit.lines):
            click.echo(f"   | {printable(f'{line.speaker}: ') if line.speaker else ''}{_marked(line)}")
        for reason in hit.reasons:
            words = {word.lower(): word for word in reversed(reason.words)}.values()
            say(f"   Why: “{'”, “'.join(reversed(words))}”: {' → '.join(concept.label for concept in reason.chain)}")
        for outcome in sorted(hit.outcomes, key=lambda it: not it.recorded):
            say(indent(outcome_text(outcome), "   "))
        if hit.topics:
            say(f"   Topics: {', '.join(topic.label for topic in hit.topics)}")
        say()
    shown = f"; hits {offset + 1} to {offset + len(results.hits)} of {results.hit_count:,}" if results.hits else ""
    if offset and results.total and not results.hits:
        shown = f"; the hits end at {results.hit_count:,}"
    say(f"{counted(results.total, 'matching segment')}{shown}.")
    if results.undated:
        say(f"{results.undated:,} of them are undated, and may lie outside the period; --dated drops them.")
    for advice in results.advice:
        warn(advice)
    if results.spelling:
        warn(f"Did you mean: {results.spelling}")


def _says_something(line: Line) -> bool:
    """A transcript has many turns that are only "Mm-hmm."."""
    return bool(line.spans) or not FILLERS.issuperset(TOKEN.findall(line.text.lower()))


def _marked(line: Line) -> str:
    text = printable(line.text)
    for start, end in reversed(line.spans):
        text = f"{text[:start]}{click.style(text[start:end], bold=True, underline=True)}{text[end:]}"
    return text
