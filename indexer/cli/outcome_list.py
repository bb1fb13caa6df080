"""What `decisions`, `actions` and `people` share: the choice of format, and how an outcome is shown."""

from collections.abc import Iterable
from textwrap import indent

import click

from indexer.cli.options import Command
from indexer.cli.output import say, say_file, say_json, warn
from indexer.search.browse.outcome_lists import OutcomeList, OutcomeRow

_MARGIN = " " * 12


def format_options(command: Command) -> Command:
    """The command gets `output`: None, "json" or "csv"."""
    as_json = click.option("--json", "output", flag_value="json", help="Print one JSON value for each row.")
    as_csv = click.option("--csv", "output", flag_value="csv", help="Print the rows as CSV.")
    return as_json(as_csv(command))


limit_option = click.option("--limit", type=click.IntRange(0), help="Show no more rows than this.  [default: all]")


def show_list(found: OutcomeList, output: str | None, what: str) -> None:
    if output == "csv":
        say_file(found.csv())
    elif output == "json":
        for row in found.rows:
            say_json(row)
    else:
        show_rows(found.rows)
    if not found.total:
        warn(f"No {what} match.")
    elif len(found.rows) < found.total:
        warn(f"Shown: {len(found.rows):,} of {found.total:,} {what}.")


def show_rows(rows: Iterable[OutcomeRow]) -> None:
    for row in rows:
        it = row.outcome
        facts = {
            "Moved": it.mover,
            "Seconded": it.seconder,
            **{side.capitalize(): ", ".join(names) for side, names in it.votes.by_side.items()},
            "Owner": it.owner,
            "Due": it.due_date or it.due,
        }
        say(f"{row.meeting.date or 'no date   '}  {row.title}")
        details = "; ".join(f"{name}: {value}" for name, value in facts.items() if value)
        for text in filter(None, (f"{it.label}: {it.text}", details, row.citation)):
            say(indent(text, _MARGIN))
        say()
