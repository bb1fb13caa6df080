"""`minutebook history`."""

from textwrap import indent
from typing import Literal

import click

from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.options.query import query_options, tell_readings
from indexer.cli.output import printable, say, say_file, say_json, warn
from indexer.search.answers.history_export import day, outcome_details
from indexer.search.query.model import Query
from indexer.search.results import History

_MARGIN = " " * 12


@click.command("history")
@query_options
@click.option(
    "--semantic", is_flag=True, help="Pick each meeting's quotation with a neural model. Needs the `semantic` extra."
)
@click.option(
    "--export", type=click.Choice(["markdown", "csv", "json"]), help="Write the whole history in this format."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value for each meeting that discussed it.")
@archive_options
def command(
    query: Query, semantic: bool, export: Literal["markdown", "csv", "json"] | None, as_json: bool, archive: Archive
) -> None:
    """Follow one matter or concept through the meetings: where it stands, then what each meeting said and decided."""
    if export and as_json:
        raise click.UsageError("Give --export or --json, not both.")
    if export == "markdown" or export == "csv":
        say_file(archive.export_history(query, format=export, semantic=semantic))
        return
    history = archive.history(query, semantic=semantic)
    tell_readings(history.readings)
    if export or as_json:
        for value in history.rows if as_json else [history]:
            say_json(value)
    else:
        _show(history)
    if history.folded:
        warn(f"Segments without a row (mentions, agendas, repeats): {history.folded:,}. `minutebook search` has them.")
    elif not history.rows:
        warn("Nothing matches. `minutebook search` with the same query says what to change.")


def _show(history: History) -> None:
    if history.names:
        say(f"Also followed as: {'; '.join(history.names)}\n")
    for title, quote in ("Where it stands", history.standing), ("Last decision", history.last_decision):
        if quote:
            click.secho(printable(f"{title}, {day(quote.meeting)}"), bold=True)
            label = f"{outcome_details(quote.outcome)}: " if quote.outcome else ""
            say(indent(f"{label}“{quote.text}”\n{quote.citation}\n", _MARGIN))
    for row in history.rows:
        say(f"{day(row.meeting):10}  {row.title}")
        texts = [f"“{row.turning_point.text}”"] if row.turning_point else []
        texts += [f"{outcome_details(outcome)}: {outcome.text}" for outcome in row.outcomes]
        texts += [f"Sums: {'; '.join(it.amount for it in row.sums)}"] if row.sums else []
        say(indent("\n".join([*texts, row.citation, ""]), _MARGIN))
    if history.mentions:
        click.secho("Mentioned in passing", bold=True)
    for quote in history.mentions:
        say(f"{day(quote.meeting):10}  “{quote.text}”\n{_MARGIN}{quote.citation}")
