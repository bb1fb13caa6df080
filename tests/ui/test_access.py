"""Who can reach the pages. Every server here listens on loopback."""

import http.client
import os
import socket
import subprocess
from urllib.parse import urljoin, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from minutebook import Archive, MinutebookError
from tests.support.browser import COMMAND, PATIENCE, act, forge, free_port, go, serving, settle, visit
from tests.support.identity import identity_provider
from tests.support.ingest import run, talk, write
from ui.access import Visitor, is_allowed, is_direct
from ui.address import Address
from ui.problems import told


def test_it_listens_on_loopback_only(site):
    port = urlsplit(site).port
    sockets = [each for child in psutil.Process().children() for each in child.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN" and each.laddr.port == port} == {"127.0.0.1"}


@pytest.mark.parametrize(("name", "status"), [("localhost", 101), ("rebound.invalid", 403)])
def test_a_session_opens_only_under_this_machines_own_name(site, name, status):
    connection = http.client.HTTPConnection(urlsplit(site).netloc)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    connection.request("GET", "/_stcore/stream", headers=upgrade | {"Sec-WebSocket-Key": "A" * 22 + "==", "Host": name})
    assert connection.getresponse().status == status
    connection.close()


@pytest.fixture
def never_listening(monkeypatch, tmp_path):
    """Should a guard give way, the test fails before anything is bound."""
    monkeypatch.setattr("indexer.cli.commands.ui.listen", lambda *_: pytest.fail("it would have listened"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("never_listening")
@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--host", "0.0.0.0"], 2, "--allow or --behind-proxy"),
        (["--host", "::"], 2, "--allow or --behind-proxy"),
        (["--host", ""], 2, "--allow or --behind-proxy"),
        (["--host", "0.0.0.0", "--allow", ""], 2, "e-mail address"),
        (["--host", "0.0.0.0", "--allow", "ann@example.org"], 1, "[auth]"),
        (["--editor", "ann@example.org"], 2, "--allow or --behind-proxy"),
        (["--behind-proxy", "--editor", "ann"], 2, "e-mail address"),
        (["--behind-proxy", "--editor", "ann@example.org"], 1, "[auth]"),
        (["--allow", "@example.org", "--email-header", "X-Email"], 2, "--behind-proxy"),
    ],
)
def test_it_refuses_to_face_the_network_without_a_sign_in(options, status, message):
    assert message in run("ui", *options, status=status).stderr


def test_semantic_ranking_without_its_model_gets_one_line(tmp_path):
    environment = os.environ | {"MINUTEBOOK_SEMANTIC_MODEL": str(tmp_path)}
    arguments = [*COMMAND, "ui", "--semantic", "--port", str(free_port())]
    ended = subprocess.run(arguments, env=environment, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert ended.returncode == 1
    assert "semantic" in ended.stderr.lower()
    assert len(ended.stderr.splitlines()) == 1


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "see --port" in run("ui", "--port", taken.getsockname()[1], status=1).stderr


@pytest.mark.parametrize(
    ("claims", "admitted"),
    [
        ({"email": "Ann@Example.org", "email_verified": True}, True),
        ({"email": "bob@town.example"}, True),
        ({"email": "ann@example.org", "email_verified": False}, False),
        ({"email": "ann@example.org", "email_verified": "false"}, False),
        ({"email": "joann@example.org"}, False),
        ({"email": "bob@downtown.example"}, False),
        ({"email": "bob@town.example@elsewhere.example"}, False),
        ({"name": "ann@example.org"}, False),
    ],
)
def test_the_list_admits_whole_addresses_and_whole_domains(claims, admitted):
    assert is_allowed(claims, ["ann@example.org", "@town.example"]) is admitted


@pytest.mark.parametrize(
    ("headers", "direct"),
    [
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501"}, True),
        ({"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501", "X-Forwarded-For": "192.0.2.7"}, False),
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501", "Via": "1.1 gateway"}, False),
        ({"Host": "localhost:8501", "Origin": "https://minutes.example.org"}, False),
        ({"Host": "localhost:8501", "Origin": "http://localhost:3000"}, False),
        ({"Host": "localhost:8501"}, False),
    ],
)
def test_on_loopback_only_this_machines_own_browser_is_the_user(headers, direct):
    assert is_direct(headers) is direct


@pytest.mark.parametrize(
    ("message", "is_shown"),
    [
        ("there is no meeting 'parks/2025'; did you mean 'parks/2024'?", True),
        ("'/etc/x' is not a date", True),
        ("minutes: it is damaged", False),
        ("cannot read /srv/models/bert.onnx", False),
        ("no reply from https://search.example.org:9200", False),
    ],
)
def test_a_reader_is_told_no_error_that_names_a_place_on_the_server(message, is_shown):
    error, address = MinutebookError(message), Address().set(after="/etc/x")
    assert (told(error, Visitor(), address, "minutes") == message) is is_shown
    assert told(error, Visitor(sees_paths=True), address, "minutes") == message


REFUSAL = "Only an editor may change this archive"


@pytest.mark.parametrize("options", [["--read-only"], ["--behind-proxy"]])
def test_nobody_writes_if_it_is_turned_off_or_no_editor_is_named(page, archive, options):
    with serving(archive, *options) as site:
        visit(page, f"{site}/meeting?id=bare")
        assert not page.locator(".edit").count()
        assert forge(page, "details", meeting="bare", title="Mine") == REFUSAL
    assert not Archive(archive).corrections()


def test_behind_a_proxy_an_editor_writes_and_a_reader_neither_writes_nor_sees_what_is_kept(page, location, tmp_path):
    closed = "# Board\n\n## Lamps\n\nThe lamps work.\n\n## Confidential: wages\n\nPilots get a zloty more.\n"
    run("index", write(tmp_path / "in", {"board.md": closed, "gone.txt": talk("piano")}), "--index", location)
    archive = Archive(location)
    archive.remove("gone", by="ann@example.org")
    with serving(location, "--behind-proxy", "--email-header", "X-Email", "--editor", "ann@example.org") as site:
        page.set_extra_http_headers({"X-Email": "ann@example.org"})
        visit(page, f"{site}/meeting?id=board")
        assert forge(page, "details", meeting="board", title="Pilots") == "Saved: the title is Pilots."
        (made,) = archive.corrections()
        assert made.by == "ann@example.org"

        page.set_extra_http_headers({"X-Email": "eve@example.org"})
        visit(page, site)
        for change, fields in {
            "release": {"meeting": "board", "part": "1"},
            "restore": {"meeting": "gone"},
            "undo": {"ids": made.id},
            "save-search": {"name": "mine"},
        }.items():
            assert forge(page, change, **fields) == REFUSAL
        for path in ("review", "changes", "add", "meetings", "meeting?id=board", "meeting?id=gone", "?q=pilots", "new"):
            go(page, path)
            for secret in ("zloty", "wages", "piano", "removed", "ann@", str(tmp_path), location, 'type="file"'):
                assert secret not in page.locator("body").inner_html(), path
    assert (archive.corrections(), len(archive.held_parts()), archive.saved_searches()) == ((made,), 1, ())


def test_a_sign_in_admits_the_listed_keeps_a_shared_link_and_ends_in_every_tab(page, context, tmp_path):
    port, location = free_port(), tmp_path / "index"
    run("index", write(tmp_path / "in", {"piano.txt": talk("piano")}), "--index", location)
    with identity_provider(["eve@example.org", "bob@example.org", "ann@example.org"]) as provider:
        settings = f"""[auth]
            redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
            cookie_secret = "{"0123456789abcdef" * 4}"
            client_id = "minutebook"
            client_secret = "unchecked"
            server_metadata_url = "{provider}/metadata"
        """
        write(tmp_path, {".streamlit/secrets.toml": settings})
        options = ("--allow", "bob@example.org", "--editor", "ann@example.org")
        with serving(location, *options, port=port, folder=tmp_path) as site, context.new_page() as other:
            heading, shared = page.get_by_role("heading", level=1), f"{site}/meeting?id=piano&q=money"
            visit(page, shared)
            expect(heading).to_have_text("This archive is private")
            page.get_by_role("button", name="Sign in").click()
            expect(heading).to_have_text("No access")
            page.wait_for_url(shared)
            settle(page)
            assert "Ann Lee" not in page.content()

            sign_in_again(page)
            expect(page.locator(".transcript mark")).to_have_text("money")
            assert forge(page, "remove", meeting="piano") == REFUSAL

            visit(other, shared)
            sign_in_again(page)
            expect(other.get_by_role("heading", level=1)).to_have_text("This archive is private")
            page.get_by_text("Correct the details").click()
            act(page.get_by_role("button", name="Remove this meeting"))
            assert [it.by for it in Archive(location).removed()] == ["ann@example.org"]


def sign_in_again(page):
    """From the link at which the page is."""
    link = page.url
    page.get_by_role("button", name="Sign out").click()
    # A form also changes the history, so the first navigation is not yet the one that signs out.
    page.wait_for_url(urljoin(link, "/"))
    settle(page)
    visit(page, link)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Sign out").wait_for()
    page.wait_for_url(link)
    settle(page)
