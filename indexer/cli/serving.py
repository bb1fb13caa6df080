"""What `serve`, `mcp`, `ui` and `alerts` share: links, extras and listening."""

import re
import socket
from importlib.util import find_spec
from pathlib import Path

import click

from annotate.errors import MinutebookError, missing_extra
from indexer.archive import Archive
from indexer.backends.base import Connection
from indexer.backends.opening import is_url


def _address(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text and not re.fullmatch(r"https?://[!-~]+", text):
        raise click.BadParameter("it must be an http or https address")
    return text


site_option = click.option(
    "--site",
    metavar="URL",
    envvar="MINUTEBOOK_SITE",
    show_envvar=True,
    callback=_address,
    help="The address of the pages of `minutebook ui`, so that results link to them.",
)


def require_extra(subject: str, extra: str, module: str) -> None:
    if not find_spec(module):
        raise missing_extra(subject, extra)


def served_archive(location: str, connection: Connection, semantic: bool) -> Archive:
    """Under its absolute path, by which a message about the server is told from one for the caller."""
    archive = Archive(location if is_url(location) else Path(location).expanduser().absolute(), connection)
    if archive.exists():
        # Loads what the first caller would wait for.
        archive.search("meeting", semantic=semantic)
    return archive


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise MinutebookError(f"cannot listen on {host}, port {port}: {error.strerror}; see --port") from None
    # Connections inherit it. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
