"""Who the visitor is, and whether they may enter and write. `minutebook ui` puts its options in the environment."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st

from indexer.network import is_loopback, is_proxied

# Each tab keeps the identity with which it connected, so the server has to remember which sign-ins have ended.
_ended: set[str] = set()


@dataclass(frozen=True)
class Visitor:
    may_enter: bool = True
    may_edit: bool = False
    # Whether they may see where the index lies, and errors that name the server's files.
    sees_paths: bool = False
    # None for the one user of this machine, and for whoever has not signed in.
    email: str | None = None
    can_sign_in: bool = False
    can_sign_out: bool = False


def current_visitor() -> Visitor:
    allowed, editors = _listed("ALLOW"), _listed("EDITORS")
    is_writable = bool(_listed("WRITABLE"))
    if _listed("LOCAL"):
        is_here = is_direct(st.context.headers.to_dict())
        return Visitor(may_edit=is_here and is_writable, sees_paths=is_here)
    claims: Mapping[str, object] = {}
    if header := _listed("EMAIL_HEADER"):
        # A proxy that adds its value to one that the visitor sent has vouched for neither.
        values = st.context.headers.get_all(header[0])
        claims = {"email": values[0]} if len(values) == 1 and "," not in values[0] else {}
    elif st.user.get("is_logged_in") and _sign_in() not in _ended:
        claims = st.user.to_dict()
    is_editor, has_provider = is_allowed(claims, editors), bool(allowed or editors) and not header
    return Visitor(
        may_enter=not allowed or is_editor or is_allowed(claims, allowed),
        may_edit=is_editor and is_writable,
        sees_paths=is_editor,
        email=str(claims["email"]) if claims.get("email") else None,
        can_sign_in=has_provider and not claims,
        can_sign_out=has_provider and bool(claims),
    )


def sign_out() -> None:
    _ended.add(_sign_in())
    st.logout()


def is_allowed(claims: Mapping[str, object], allowed: Sequence[str]) -> bool:
    """`allowed` holds e-mail addresses, and domains written as `@example.org`."""
    email = claims.get("email")
    # Some providers do not say whether they have verified an address. One that says that it has not is believed.
    if not isinstance(email, str) or "@" not in email or str(claims.get("email_verified")).lower() == "false":
        return False
    names = {email.lower(), email[email.rindex("@") :].lower()}
    return any(entry.lower() in names for entry in allowed)


def is_direct(headers: Mapping[str, str]) -> bool:
    """Whether a request to loopback came from a browser on this machine, and through no proxy."""
    sent = {name.lower(): value for name, value in headers.items()}
    try:
        origin = urlsplit(sent.get("origin", ""))
    except ValueError:
        return False
    return is_loopback(origin.hostname or "") and origin.netloc == sent.get("host") and not is_proxied(sent)


def _sign_in() -> str:
    """Tells one sign-in from another of the same person, as the provider's claims include a nonce and the time."""
    return hashlib.sha256(repr(sorted(st.user.to_dict().items())).encode()).hexdigest()


def _listed(option: str) -> list[str]:
    return os.environ.get(f"MINUTEBOOK_UI_{option}", "").split()
