"""What the API and the pages both need to tell a caller on this machine from any other."""

import ipaddress
from collections.abc import Iterable

_PROXY_HEADERS = {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}


def is_proxied(header_names: Iterable[str]) -> bool:
    return not _PROXY_HEADERS.isdisjoint(map(str.lower, header_names))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def host_and_port(host: str, port: int) -> str:
    """As a URL has them."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
