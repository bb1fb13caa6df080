"""`minutebook alerts`."""

import sys
from functools import partial
from textwrap import indent

import click

from annotate.errors import MinutebookError
from indexer.alerts.model import Alert
from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.output import say, say_json, warn
from indexer.cli.serving import site_option
from indexer.report import counted
from indexer.search.citation import hit_link, quoted


@click.command("alerts")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@site_option
@click.option("--json", "as_json", is_flag=True, help="Print each passage as a line of JSON.")
@archive_options
def command(names: tuple[str, ...], site: str | None, as_json: bool, archive: Archive) -> None:
    """Print the passages that are new for these saved searches, or for all.

    Each is printed once. With nothing new there is no output, so cron sends no mail.
    """
    has_failed = False
    archive.overview()
    for name in names or [it.name for it in archive.saved_searches()]:
        try:
            archive.alerts(name, partial(_show, site, as_json))
        except MinutebookError as error:
            warn(f"Error: {name}: {error}")
            has_failed = True
    sys.exit(int(has_failed))


def _show(site: str | None, as_json: bool, alerts: tuple[Alert, ...]) -> None:
    if as_json:
        for alert in alerts:
            say_json(alert)
        return
    say(f"{alerts[0].search}: {counted(len(alerts), 'new passage')}\n")
    for hit in (alert.hit for alert in alerts):
        parts = hit.title, indent(quoted(hit.lines), "| "), hit.citation, hit_link(site, hit)
        say(indent("\n".join(filter(None, parts)), "  ") + "\n")
