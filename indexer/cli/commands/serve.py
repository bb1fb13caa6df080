"""`minutebook serve`."""

import os
import re

import click

from indexer.backends.base import Connection
from indexer.cli.options.location import location_options
from indexer.cli.options.query import semantic_option
from indexer.cli.output import warn
from indexer.cli.serving import listen, require_extra, served_archive, site_option
from indexer.network import host_and_port, is_loopback

_TOKENS = ("MINUTEBOOK_TOKEN", "MINUTEBOOK_READ_TOKEN")


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Beyond loopback it needs a token or --public.",
)
@click.option(
    "--allow-host",
    "hosts",
    metavar="NAME",
    multiple=True,
    help="A name under which others reach the server, also through a proxy. It needs a token or --public.",
)
@click.option("--public", is_flag=True, help="Let anybody read, and nobody change anything.")
@click.option(
    "--rate",
    type=click.IntRange(0),
    default=600,
    show_default=True,
    help="The most requests a minute from one address; 0 for no limit.",
)
@site_option
@semantic_option
@location_options
def command(
    port: int,
    host: str,
    hosts: tuple[str, ...],
    public: bool,
    rate: int,
    site: str | None,
    semantic: bool,
    location: str,
    connection: Connection,
) -> None:
    """Serve the HTTP API and the feeds. /openapi.json describes them.

    Callers who send the token in MINUTEBOOK_TOKEN may also add and correct. Those who send the one in
    MINUTEBOOK_READ_TOKEN may only read.
    """
    token, read_token = (None, None) if public else map(_token, _TOKENS)
    is_exposed = bool(hosts) or not is_loopback(host)
    if is_exposed and not (public or token or read_token):
        raise click.UsageError(f"This would show the archive to the network: set {_TOKENS[0]}, or add --public.")
    if token and token == read_token:
        raise click.UsageError(f"{' and '.join(_TOKENS)} must differ.")
    require_extra("serve", "api", "fastapi")

    import uvicorn

    from indexer.api.app import create_app
    from indexer.api.gate import Access

    access = Access(token, read_token, public or not (is_exposed or read_token), public, (host, *hosts), rate)
    archive = served_archive(location, connection, semantic)
    if not token:
        archive.overview()
    listener = listen(host, port)
    warn(f"Minutebook's API is at http://{host_and_port(host, listener.getsockname()[1])} (Ctrl+C stops it)")
    config = uvicorn.Config(
        create_app(archive, access, site, semantic),
        log_level="warning",
        # It would keep what people search for, and the secret addresses of feeds.
        access_log=False,
        server_header=False,
        ws="none",
        http="h11",
        # So that a long address gets the API's own error.
        h11_max_incomplete_event_size=1_000_000,
    )
    uvicorn.Server(config).run([listener])


def _token(variable: str) -> str | None:
    token = os.environ.get(variable) or None
    if token and not re.fullmatch(r"[!-~]{16,}", token):
        raise click.UsageError(
            f"{variable} needs 16 or more ASCII characters and no spaces; try `openssl rand -hex 24`."
        )
    return token
