"""`minutebook decisions`."""

from typing import Any, get_args

import click

from annotate.annotations import Result, Side
from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.options.query import query_options
from indexer.cli.outcome_list import format_options, limit_option, show_list
from indexer.search.query.model import Query


@click.command("decisions")
@click.option(
    "--result",
    "results",
    type=click.Choice(get_args(Result)),
    multiple=True,
    help="Only motions with this result. Repeat to allow several.",
)
@click.option("--mover", metavar="NAME", help="Motions that this person moved.")
@click.option("--seconder", metavar="NAME", help="Motions that this person seconded.")
@click.option("--voter", metavar="NAME", help="Motions on which this person's vote is recorded.")
@click.option(
    "--vote",
    type=click.Choice(get_args(Side)),
    help="How the --voter voted. Alone, it finds motions on which anyone voted so.",
)
@query_options
@limit_option
@format_options
@archive_options
def command(query: Query, output: str | None, archive: Archive, **filters: Any) -> None:
    """List decisions and motions, newest first. QUERY limits them to matching agenda items."""
    show_list(archive.decisions(query, **filters), output, "decisions")
