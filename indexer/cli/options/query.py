"""The query and the filters that the searching commands share."""

import functools
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, get_args

import click

from annotate.errors import MinutebookError
from annotate.records import Kind
from indexer.cli.options import Command, with_options
from indexer.cli.output import warn
from indexer.search.query.dates import period
from indexer.search.query.json_lines import KEYS, read_query_lines
from indexer.search.query.model import Query
from indexer.search.results import Reading

_LISTS = {
    "concepts": (
        "--concept",
        "CONCEPT",
        "Only segments that mention this concept, or one under it. Repeat to require several.",
    ),
    "topics": ("--topic", "CONCEPT", "Like --concept, but it must be among a segment's main topics."),
    "speakers": ("--speaker", "NAME", "Only this speaker, by name or part of it. Repeat to allow several."),
    "series": ("--series", "NAME", "Only this series of meetings. Repeat to allow several."),
    "owners": ("--owner", "NAME", "Only segments with an action for this person."),
    "languages": (
        "--language",
        "CODE",
        "Only records in this language, such as de or German. Repeat to allow several.",
    ),
}

semantic_option = click.option(
    "--semantic", is_flag=True, help="Re-rank the best passages by meaning. Needs the `semantic` extra."
)
queries_option = click.option(
    "--queries",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=f"Answer each JSON line of this file, in order. Keys: {', '.join(KEYS)}.",
)


def query_options(command: Command) -> Command:
    """Adds QUERY and the filters. The command gets `query: Query`."""

    @functools.wraps(command)
    def with_query(*arguments: Any, words_: tuple[str, ...], **options: Any) -> None:
        names = (*_LISTS, "meeting", "kinds", "outcomes", "after", "before", "dated")
        filters = {name: options.pop(name) for name in names}
        command(*arguments, query=Query(" ".join(words_), **filters), **options)

    decorators = [
        click.argument("words_", metavar="[QUERY]", nargs=-1),
        *(
            click.option(flag, name, metavar=what, multiple=True, help=text)
            for name, (flag, what, text) in _LISTS.items()
        ),
        click.option("--meeting", metavar="ID", help="Only this meeting."),
        click.option(
            "--kind", "kinds", type=click.Choice(get_args(Kind)), multiple=True, help="Only records of this kind."
        ),
        click.option(
            "--outcome",
            "outcomes",
            type=click.Choice(["decision", "action"]),
            multiple=True,
            help="Only segments with a decision, or with an action.",
        ),
        click.option("--after", metavar="DATE", callback=_day, help="From this day, month or year on."),
        click.option("--before", metavar="DATE", callback=_day, help="Up to and including this day, month or year."),
        click.option("--dated/--undated", default=None, help="Only meetings that have a date, or that have none."),
    ]
    return with_options(with_query, decorators)


def read_queries(path: Path | None, base: Query) -> Iterator[tuple[Any, Query]]:
    """Each line's id and its query, within the command line's filters; without a file, that query alone."""
    if path is None:
        yield None, base
    else:
        yield from read_query_lines(path, base, lambda row, query, number: (row.get("id"), query))


def tell_readings(readings: tuple[Reading, ...]) -> None:
    for reading in readings:
        for sense in reading.senses:
            warn(f"{reading.word} = {sense.label} ({sense.id}){sense.definition and ': '}{sense.definition[:90]}")


def _day(context: click.Context, option: click.Parameter, text: str | None) -> date | None:
    try:
        return None if text is None else period(text)[option.name == "before"]
    except MinutebookError as error:
        raise click.BadParameter(str(error)) from None
