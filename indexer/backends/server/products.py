"""Detects Elasticsearch or OpenSearch, and sends requests through that product's own client."""

import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
import urllib3

from annotate.errors import MinutebookError, missing_extra
from indexer.backends.server.address import ServerAddress

_PROBE_SECONDS = 10
# Longer than the minute for which a server holds a write while a shard finds a new home.
_REQUEST_SECONDS = 90


class Reply(NamedTuple):
    status: int
    body: Any


class NoReplyError(Exception):
    """The request may or may not have been carried out."""


# Takes the method, path, parameters, body and the body's media type.
Send = Callable[[str, str, Mapping[str, str], bytes | None, str], Reply]


@dataclass(frozen=True)
class Product:
    send: Send
    # OpenSearch 3 dropped BM25's constant factor k1 + 1, which Elasticsearch and tantivy keep.
    bm25_factor: float = 1.0


def tls_context(address: ServerAddress, ca_file: str | None) -> ssl.SSLContext | None:
    if address.scheme != "https":
        return None
    try:
        context = ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise MinutebookError(f"{ca_file}: not a readable PEM file of certificates: {error.strerror}") from error
    # The authority that Elasticsearch generates lacks a key-usage extension, which Python demands from 3.13.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def identify(address: ServerAddress, tls: ssl.SSLContext | None) -> Product | Reply:
    """The server's product, or else its refusal. Each client takes long to import, so neither is used to ask."""
    headers = {"authorization": address.authorization} if address.authorization else {}
    response = _probe(address, "/", headers, tls)
    # An account that may use only its own indexes is refused, and a refusal does not name the product.
    if restricted := response.status == 403:
        response = _probe(address, f"/{address.index}/_field_caps?fields=_id&ignore_unavailable=true", headers, tls)
    try:
        about = dict(orjson.loads(response.data))
    except (ValueError, TypeError):
        about = {}
    version = about["version"] if isinstance(about.get("version"), dict) else {}
    # Elastic's test distribution has no page at the root, and answers 405 in its own name.
    if response.status >= 400 and response.status not in (404, 405):
        return Reply(response.status, about)
    if response.headers.get("x-elastic-product") == "Elasticsearch":
        if _major(version.get("number", "8")) < 8:
            raise MinutebookError(f"{address}: this is Elasticsearch {version['number']}; Minutebook needs 8 or 9")
        return Product(_elasticsearch(address, headers, tls))
    if (restricted and "fields" in about) or "OpenSearch" in str(about.get("tagline")):
        factor = 2.2 if _major(version.get("lucene_version", "10")) >= 10 else 1.0
        return Product(_opensearch(address, headers, tls), factor)
    raise MinutebookError(f"{address}: what answers there is neither Elasticsearch 8 or 9 nor OpenSearch")


def _probe(
    address: ServerAddress, path: str, headers: dict[str, str], tls: ssl.SSLContext | None
) -> urllib3.BaseHTTPResponse:
    try:
        with urllib3.PoolManager(ssl_context=tls, retries=False, timeout=_PROBE_SECONDS) as pool:
            return pool.request("GET", address.server + path, headers=headers, redirect=False)
    except urllib3.exceptions.SSLError as error:
        raise MinutebookError(
            f"{address}: no verified TLS connection ({_cause(error)}); for a private authority, give --ca-file"
        ) from error
    except urllib3.exceptions.HTTPError as error:
        raise NoReplyError(_cause(error)) from error


def _elasticsearch(address: ServerAddress, headers: dict[str, str], tls: ssl.SSLContext | None) -> Send:
    import elasticsearch

    options: dict[str, Any] = {"ssl_context": tls} if tls else {}
    client = elasticsearch.Elasticsearch(
        address.server, headers=headers, request_timeout=_REQUEST_SECONDS, max_retries=0, **options
    )

    def send(method: str, path: str, parameters: Mapping[str, str], body: bytes | None, media_type: str) -> Reply:
        types = {"accept": "application/json"} | ({"content-type": media_type} if body else {})
        try:
            return Reply(200, client.perform_request(method, path, params=parameters, headers=types, body=body).body)
        except elasticsearch.ApiError as error:
            return Reply(error.status_code, error.body)
        except elasticsearch.TransportError as error:
            raise NoReplyError(_cause(error.errors[0] if error.errors else error)) from error

    return send


def _opensearch(address: ServerAddress, headers: dict[str, str], tls: ssl.SSLContext | None) -> Send:
    try:
        import opensearchpy
    except ImportError as error:
        raise missing_extra(f"{address}: this is OpenSearch, which", "opensearch") from error

    host = {"host": address.host, "port": address.port, "url_prefix": address.prefix, "use_ssl": tls is not None}
    client = opensearchpy.OpenSearch(
        [host], headers=headers, ssl_context=tls, timeout=_REQUEST_SECONDS, max_retries=0, pool_maxsize=10
    )

    def send(method: str, path: str, parameters: Mapping[str, str], body: bytes | None, media_type: str) -> Reply:
        types = {"content-type": media_type}
        try:
            return Reply(200, client.transport.perform_request(method, path, dict(parameters), body, headers=types))
        except (opensearchpy.ConnectionError, opensearchpy.SerializationError) as error:
            raise NoReplyError(_cause(error)) from error
        except opensearchpy.TransportError as error:
            return Reply(int(error.status_code), error.info)

    return send


def _major(version: object) -> int:
    first = str(version).partition(".")[0]
    return int(first) if first.isdecimal() else 0


def _cause(error: BaseException) -> str:
    """The innermost error, since the wrappers add only the addresses of objects."""
    inner = next((part for part in error.args if isinstance(part, BaseException)), error.__cause__)
    if inner:
        return _cause(inner)
    plain = getattr(error, "verify_message", None) or getattr(error, "strerror", None)
    return str(plain or error)[:200]
