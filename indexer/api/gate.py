"""Access control: tokens, the Host header, and the limits on the size and rate of requests."""

import ipaddress
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.api.replies import error_reply
from indexer.network import is_proxied

URL_BYTES = 8_000
BODY_BYTES = 64_000
UPLOAD_BYTES = 50_000_000
_HEADERS = {"X-Content-Type-Options": "nosniff", "Content-Security-Policy": "default-src 'none'"}


@dataclass(frozen=True)
class Access:
    """`token` allows everything, and `read_token` what searches show. Without `token` nothing can be changed."""

    token: str | None = field(default=None, repr=False)
    read_token: str | None = field(default=None, repr=False)
    # Whether reading needs no token, and whether other sites' pages may then read too.
    is_open: bool = True
    is_public: bool = False
    # The names under which the server is reached, besides localhost and addresses in numbers.
    hosts: tuple[str, ...] = ()
    requests_a_minute: int = 600


_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False, scheme_name="token"))]


async def require_reader(request: Request, given: _Bearer) -> None:
    access: Access = request.app.state.access
    if not _is_one_of(given, access.token, access.read_token):
        raise _unauthorised()


async def require_editor(request: Request, given: _Bearer) -> None:
    access: Access = request.app.state.access
    if not access.token or _is_one_of(given, access.read_token):
        raise HTTPException(403, "this needs the token that the server was given in MINUTEBOOK_TOKEN")
    if not _is_one_of(given, access.token):
        raise _unauthorised()


class Gate:
    """Refuses a request before any of its body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._hosts = {"localhost", *(name.lower().rstrip(".") for name in access.hosts)}
        self._headers = _HEADERS | ({"Access-Control-Allow-Origin": "*"} if access.is_public else {})
        self._minute, self._requests = 0, Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        app = self._app
        try:
            if scope["type"] == "http":
                self._check(scope, Headers(scope=scope))
        except HTTPException as error:
            app = error_reply(error.status_code, error.detail, error.headers)
        await app(scope, receive, send_with_headers)

    def _check(self, scope: Scope, headers: Headers) -> None:
        if not self._is_own(headers.get("host", "")):
            raise HTTPException(421, "the server does not go by this name; --allow-host adds one")
        is_for_this_machine = self._access.is_open and not self._access.is_public
        if is_for_this_machine and is_proxied(headers):
            raise HTTPException(403, "through a proxy the server needs --allow-host, with a token or --public")
        if wait := self._wait_for(scope["client"][0] if scope.get("client") else ""):
            limit = self._access.requests_a_minute
            raise HTTPException(429, f"the limit is {limit:,} requests a minute", {"Retry-After": str(wait)})
        if len(scope["path"]) + len(scope["query_string"]) > URL_BYTES:
            raise HTTPException(414, f"the limit for an address is {URL_BYTES:,} bytes")
        if "transfer-encoding" in headers:
            raise HTTPException(411, "a body needs a Content-Length header")
        limit = UPLOAD_BYTES if scope["path"] == "/meetings" else BODY_BYTES
        if int(headers.get("content-length", 0)) > limit:
            raise HTTPException(413, f"the limit for this body is {limit:,} bytes")

    def _is_own(self, host: str) -> bool:
        """Any web site could read the archive by pointing a name of its own at it. An address in numbers cannot."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            return bool(ipaddress.ip_address(name))
        except ValueError:
            return name.lower().rstrip(".") in self._hosts

    def _wait_for(self, client: str) -> int:
        """The seconds until the client may ask again; 0 if it may now."""
        minute, second = divmod(int(time.monotonic()), 60)
        if minute != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[client] += 1
        return 60 - second if 0 < self._access.requests_a_minute < self._requests[client] else 0


def _is_one_of(given: HTTPAuthorizationCredentials | None, *tokens: str | None) -> bool:
    sent = given.credentials.encode() if given else b""
    return any(secrets.compare_digest(sent, token.encode()) for token in tokens if token)


def _unauthorised() -> HTTPException:
    return HTTPException(401, "send the token, as `Authorization: Bearer TOKEN`", {"WWW-Authenticate": "Bearer"})
