"""Writes to the terminal, with the control characters of a record's text replaced."""

import json

import click

from indexer.controls import printable as printable


def say(text: str = "") -> None:
    """A result."""
    click.echo(printable(text))


def warn(text: str) -> None:
    """A notice, a warning or an error."""
    click.echo(printable(text), err=True)


def say_json(value: object) -> None:
    """A result as one line of JSON."""
    # Imported late, as `--help` needs none of the result types.
    from indexer.serialise import as_json

    click.echo(json.dumps(as_json(value)))


def say_file(text: str) -> None:
    """Part of an export. As bytes, so that it is UTF-8 and keeps its line ends on any system."""
    click.echo(text.encode(), nl=False)
