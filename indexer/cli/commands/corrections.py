"""`minutebook corrections`."""

import click

from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.output import say, say_json
from indexer.corrections.model import Correction


@click.command("corrections")
@click.option("--meeting", metavar="ID", help="List only this meeting's.")
@click.option("--json", "as_json", is_flag=True, help="Print each correction as a line of JSON.")
@archive_options
def command(meeting: str | None, as_json: bool, archive: Archive) -> None:
    """List the corrections, oldest first, with who made each and when."""
    corrections = archive.corrections(meeting)
    for correction in corrections:
        say_json(correction) if as_json else say(correction_line(correction))
    if not corrections and not as_json:
        say("There are no corrections.")


def correction_line(it: Correction) -> str:
    where = f"{it.meeting}: " if it.meeting else ""
    undone = f" (undone {it.undone_when.astimezone():%Y-%m-%d %H:%M} by {it.undone_by})" if it.undone_when else ""
    number = "table" if it.is_table_row else it.id
    return f"{number:>5}  {it.when.astimezone():%Y-%m-%d %H:%M}  {it.by}  {where}{it.description}{undone}"
