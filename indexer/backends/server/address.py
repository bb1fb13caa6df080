"""Parses a server's URL, and keeps its password out of every message."""

import base64
import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from annotate.errors import MinutebookError
from indexer.backends.base import Connection
from indexer.network import host_and_port

# What servers allow in a name, less all that a URL or an index pattern would read as syntax.
_INDEX_NAME = re.compile(r"[a-z0-9.][a-z0-9._+-]{0,199}")


@dataclass(frozen=True)
class ServerAddress:
    scheme: str
    host: str
    port: int
    # Where a reverse proxy has put the server, such as "/search"; else empty.
    prefix: str
    index: str
    authorization: str | None = field(repr=False)

    @property
    def server(self) -> str:
        return f"{self.scheme}://{host_and_port(self.host, self.port)}{self.prefix}"

    def __str__(self) -> str:
        return f"{self.server}/{self.index}"


def parse_address(url: str, connection: Connection) -> ServerAddress:
    """A user and password in the URL come before those of the connection."""
    scheme, _, rest = url.strip().partition("://")
    # Split by hand, because urlsplit would take the part of a password after "/" or "#" for the path.
    credentials, _, rest = rest.rpartition("@")
    try:
        parts = urlsplit(f"{scheme}://{rest}")
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
            raise ValueError
    except (ValueError, KeyError):
        # What is malformed may be a secret in the wrong place, so it is not repeated.
        raise MinutebookError("an index on a server is named like https://host:9200/meetings") from None
    prefix, _, index = parts.path.rstrip("/").rpartition("/")
    address = ServerAddress(parts.scheme, parts.hostname, port, prefix, index, _authorization(credentials, connection))
    if not index:
        raise MinutebookError(f"{address.server}: the URL must end in an index's name, as in {address.server}/meetings")
    if not _INDEX_NAME.fullmatch(index) or not index.strip("."):
        raise MinutebookError(f"{address}: an index's name has only lower-case letters, digits and . _ + -")
    return address


def _authorization(credentials: str, connection: Connection) -> str | None:
    if credentials:
        user, _, password = credentials.partition(":")
        return _basic(unquote(user), unquote(password) or connection.password)
    if connection.api_key:
        key = connection.api_key.strip()
        if ":" in key:
            key = _encoded(key)
        # An HTTP library's complaint about a header would quote it.
        if not re.fullmatch(r"[!-~]+", key):
            raise MinutebookError("the API key holds a space or another character that no key has")
        return f"ApiKey {key}"
    if connection.user or connection.password:
        return _basic(connection.user, connection.password)
    return None


def _basic(user: str | None, password: str | None) -> str:
    if not user or not password:
        raise MinutebookError("a server needs both a user and a password: set MINUTEBOOK_USER and MINUTEBOOK_PASSWORD")
    return f"Basic {_encoded(f'{user}:{password}')}"


def _encoded(secret: str) -> str:
    return base64.b64encode(secret.encode(errors="surrogateescape")).decode()
