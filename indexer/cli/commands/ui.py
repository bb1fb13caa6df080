"""`minutebook ui`: starts Streamlit, in this process, on the pages in `ui/`."""

import os
import re
from importlib.resources import files

import click

from annotate.errors import MinutebookError
from indexer.cli.options.location import index_option
from indexer.cli.options.query import semantic_option
from indexer.cli.output import warn
from indexer.cli.serving import listen, require_extra
from indexer.network import host_and_port, is_loopback
from indexer.readers.limits import FILE_BYTES, MEGABYTE

_VISITOR = re.compile(r"[^@\s,]*@[^@\s,]+")
_PROVIDER = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


@click.command("ui")
@index_option
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True, help="The port to listen on.")
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Beyond loopback it needs --allow or --behind-proxy.",
)
@click.option(
    "--allow",
    metavar="EMAIL",
    multiple=True,
    help="Ask visitors to sign in, and admit this address or @domain. May be repeated.",
)
@click.option(
    "--behind-proxy", is_flag=True, help="State that a proxy signs visitors in, and that none gets around it."
)
@click.option(
    "--editor",
    "editors",
    metavar="EMAIL",
    multiple=True,
    help="Let this address add and correct, with --allow or --behind-proxy. May be repeated.",
)
@click.option(
    "--email-header",
    metavar="NAME",
    help="With --behind-proxy: the header in which the proxy gives the visitor's address, such as X-Forwarded-Email.",
)
@click.option("--read-only", is_flag=True, help="Let nobody change the archive.")
@semantic_option
def command(
    location: str,
    port: int,
    host: str,
    allow: tuple[str, ...],
    behind_proxy: bool,
    editors: tuple[str, ...],
    email_header: str | None,
    read_only: bool,
    semantic: bool,
) -> None:
    """Serve the browser interface.

    On this machine alone, its user may add and correct. With --allow or --behind-proxy, only an --editor may.

    As the command stays in the list of processes, a server's credentials come only from the environment:
    MINUTEBOOK_API_KEY, or MINUTEBOOK_USER and MINUTEBOOK_PASSWORD, and MINUTEBOOK_CA_FILE.
    """
    guarded = bool(allow) or behind_proxy
    if not guarded and not is_loopback(host):
        raise click.UsageError(f"--host {host} would show the archive to the network: add --allow or --behind-proxy")
    if editors and not guarded:
        raise click.UsageError("--editor needs --allow or --behind-proxy, which say who may read")
    if email_header is not None and not (behind_proxy and re.fullmatch(r"[\w-]+", email_header)):
        raise click.UsageError("--email-header needs a header's name, and --behind-proxy: any visitor could send it")
    _check_addresses("--allow", allow)
    _check_addresses("--editor", editors)
    if (allow or editors) and not email_header:
        _check_sign_in("--allow" if allow else "--editor without --email-header")
    listen(host, port).close()
    if semantic:
        from indexer.search.ranking.semantic import load_model

        load_model()

    is_writable = not read_only and (bool(editors) or not guarded)
    os.environ.update(
        MINUTEBOOK_INDEX=location,
        MINUTEBOOK_UI_ALLOW=" ".join(allow),
        MINUTEBOOK_UI_EDITORS=" ".join(editors),
        MINUTEBOOK_UI_EMAIL_HEADER=email_header or "",
        MINUTEBOOK_UI_LOCAL="" if guarded else "1",
        MINUTEBOOK_UI_WRITABLE="1" if is_writable else "",
        MINUTEBOOK_UI_SEMANTIC="1" if semantic else "",
    )
    # Flags outrank the user's own Streamlit settings, which `ui/.streamlit/config.toml` does not always.
    flags = [f"--server.address={host}", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    if is_writable:
        flags.append(f"--server.maxUploadSize={FILE_BYTES // MEGABYTE}")
    if not guarded:
        # Otherwise any web site could read the archive, by pointing a name of its own at this machine.
        flags += [f"--server.allowedHosts={name}" for name in ("localhost", host)]

    from streamlit.web.cli import main as streamlit

    name = "localhost" if host == "127.0.0.1" else host
    warn(f"Minutebook is starting at http://{host_and_port(name, port)} (Ctrl+C stops it)")
    streamlit(["run", str(files("ui") / "app.py"), *flags])


def _check_addresses(option: str, entries: tuple[str, ...]) -> None:
    for entry in entries:
        if not _VISITOR.fullmatch(entry):
            raise click.UsageError(f"{option} {entry!r} is neither an e-mail address nor a domain such as @example.org")


def _check_sign_in(option: str) -> None:
    require_extra(option, "login", "authlib")

    import streamlit as st

    try:
        provider = st.secrets.get("auth", {})
    except FileNotFoundError:
        provider = {}
    if missing := [key for key in _PROVIDER if key not in provider]:
        raise MinutebookError(f".streamlit/secrets.toml: {option} needs an [auth] table with {', '.join(missing)}")
