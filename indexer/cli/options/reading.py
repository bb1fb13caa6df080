"""The options for finding and reading files, which `index` and `annotate` share."""

import functools
from dataclasses import fields
from typing import Any

import click

from indexer.cli.options import Command, with_options
from indexer.options import ReadChoices

workers_option = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Use this many processes (default: one for each core)."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Read text files in this encoding, if not UTF-8, UTF-16 or Windows-1252."
)
date_order_option = click.option(
    "--date-order", type=click.Choice(["dmy", "mdy"]), help="Read 03/04/2025 as day first, or as month first."
)
_OPTIONS = (
    click.option("--include", metavar="PATTERN", multiple=True, help="Read only what matches, such as '*.vtt'."),
    click.option(
        "--exclude",
        metavar="PATTERN",
        multiple=True,
        help="Keep out what matches, such as 'drafts', in later runs too. '' forgets the patterns.",
    ),
    encoding_option,
    date_order_option,
    click.option(
        "--corrections",
        metavar="FILE",
        help="Take titles, dates and speakers from this table (default: minutebook.csv in the folder).",
    ),
)
NAMES = [field.name for field in fields(ReadChoices)]


def reading_options(command: Command) -> Command:
    """The command gets `choices`."""

    @functools.wraps(command)
    def with_choices(*arguments: Any, **options: Any) -> None:
        choices = ReadChoices(**{name: options.pop(name) for name in NAMES})
        command(*arguments, choices=choices, **options)

    return with_options(with_choices, _OPTIONS)
