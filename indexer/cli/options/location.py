"""The options that say where an index is and how to reach it."""

import functools
from typing import Any

import click

from indexer.archive import Archive
from indexer.backends.base import Connection
from indexer.backends.opening import VARIABLES
from indexer.cli.options import Command, with_options

DEFAULT_LOCATION = "minutebook-index"


index_option = click.option(
    "--index",
    "location",
    metavar="LOCATION",
    default=DEFAULT_LOCATION,
    envvar="MINUTEBOOK_INDEX",
    show_default=True,
    show_envvar=True,
    help="A folder, or a URL such as http://localhost:9200/meetings.",
)

_HELP = {
    "api_key": ("KEY", "An Elasticsearch API key, in its encoded form."),
    "user": ("NAME", "The user name for signing in to the server."),
    "password": ("TEXT", "That user's password. The variable keeps it out of the list of processes."),
    "ca_file": ("FILE", "The certificate authority that signed the server's certificate."),
}


def location_options(command: Command) -> Command:
    """Adds --index and the credentials. The command gets `location: str` and `connection: Connection`."""

    @functools.wraps(command)
    def with_connection(*arguments: Any, **options: Any) -> None:
        parts = {name: options.pop(name) for name in (*VARIABLES, "shards", "replicas") if name in options}
        command(*arguments, connection=Connection(**parts), **options)

    credentials = (
        click.option(f"--{name.replace('_', '-')}", metavar=what, envvar=VARIABLES[name], show_envvar=True, help=text)
        for name, (what, text) in _HELP.items()
    )
    return with_options(with_connection, [index_option, *credentials])


def archive_options(command: Command) -> Command:
    """Adds the same options. The command gets `archive: Archive`."""

    @functools.wraps(command)
    def with_archive(*arguments: Any, location: str, connection: Connection, **options: Any) -> None:
        command(*arguments, archive=Archive(location, connection), **options)

    return location_options(with_archive)


def layout_options(command: Command) -> Command:
    """Adds --shards and --replicas, which `location_options` puts in the connection."""
    kept = "for a new or rebuilt index on a server. A rebuild keeps the old number by default"
    command = click.option("--replicas", type=click.IntRange(0), help=f"Copies of each shard, {kept}.")(command)
    return click.option("--shards", type=click.IntRange(1, 1024), help=f"The number of shards, {kept}.")(command)
