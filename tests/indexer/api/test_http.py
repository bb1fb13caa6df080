import json
import shutil
import subprocess
import sys
from pathlib import Path

import feedparser
import pytest
from starlette.testclient import TestClient

from indexer.api.app import create_app
from indexer.api.disclosure import public_json, without_paths
from indexer.api.gate import BODY_BYTES, UPLOAD_BYTES, Access
from minutebook import Archive, Entry, Report
from tests.support.ingest import run
from tests.support.serving import MARKUP, SECRETS, TOKEN, minutes, serving

EDITOR, READER = {"Authorization": f"Bearer {TOKEN}"}, {"Authorization": "Bearer only-for-reading"}
LISTS = ("search", "facets", "tree", "answer", "history", "recaps", "decisions", "actions", "people", "feed")
PRIVATE = ("/corrections", "/held", "/removals", "/searches")


def client_of(location, site=None, **access):
    app = create_app(Archive(location), Access(**{"token": TOKEN, **access}), site)
    return TestClient(app, "http://localhost", raise_server_exceptions=False)


def refused(response, status):
    message = response.json()["error"]["message"]
    assert (response.status_code, response.json()) == (status, {"error": {"status": status, "message": message}})
    return message


@pytest.fixture(scope="module")
def client(served):
    return client_of(served)


@pytest.mark.parametrize(
    ("address", "key", "command"),
    [
        ("/search?q=footbridge&after=2025-02&limit=3", None, "search footbridge --after 2025-02 --limit 3"),
        ("/search?concept=structure&before=2025-03", None, "search --concept structure --before 2025-03"),
        ("/answer?q=footbridge cost", None, "summarize footbridge cost"),
        ("/history?q=footbridge", "rows", "history footbridge"),
        ("/recaps?meeting=march", "recaps", "recap --meeting march"),
        ("/decisions?mover=Ash", "rows", "decisions --mover Ash"),
        ("/actions?owner=Birch", "rows", "actions --owner Birch"),
        ("/people", "rows", "people"),
    ],
)
def test_it_gives_the_json_of_the_commands(client, served, address, key, command):
    printed = list(map(json.loads, run(*command.split(), "--json", "--index", served).stdout.splitlines()))
    given = client.get(address).json()
    assert (given[key] if key else [given]) == printed
    assert "Elmby" in json.dumps(printed) or "Ash" in json.dumps(printed)


def test_nothing_hidden_and_no_folder_is_shown_without_the_token(client):
    # One letter short, so that a suggestion would give the word away and an echo would not.
    words = ["footbridge", "lease", "", *(f"{it[:-1]}{end}" for it in SECRETS for end in ("", "*"))]
    fields = ("q", "concept", "speaker", "owner")
    addresses = [f"/{name}?{field}={word}" for name in LISTS for field in fields for word in words]
    addresses += [f"/{name}{word}" for name in ("concepts?name=", "people/", "tree?parent=") for word in words]
    addresses += [f"/meetings/{id_}" for id_ in ("march", "april", "apri", "staff", "january")]
    addresses += ["/", "/meetings", "/people/Ash", "/openapi.json", "/recaps?meeting=april", *PRIVATE]
    shown = {address: client.get(address).text.lower() for address in addresses}
    for hidden in (*SECRETS, "server-folder", "records/", "clerk's index", "tantivy"):
        assert [address for address, text in shown.items() if hidden.lower() in text] == []
    assert client.get("/meetings/march").json()["source"] == "march.md"
    assert "april" not in refused(client.get("/meetings/apri"), 404)
    assert SECRETS[0] in client.get("/held", headers=EDITOR).text


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/srv/the clerk's files/a b.pdf: it is empty", "a b.pdf: it is empty"),
        ("No such file: '/tmp/minutebook-x/a.doc'", "No such file: 'a.doc'"),
        (r"it was C:\Town Hall\a.doc; see \\nas\minutes\b.doc", "it was a.doc; see b.doc"),
        ("refused by https://search.internal:9200/meetings", "refused by "),
        ("read 03/04/2025 in 2025/march.md and/or not", "read 03/04/2025 in 2025/march.md and/or not"),
    ],
)
def test_paths_are_taken_out_of_messages_and_reports(message, shown):
    assert without_paths(message) == shown
    report = public_json(Report((Entry("/srv/records/a.pdf", "failed", message),), (message,)))
    assert (report["files"][0]["path"], report["files"][0]["reason"], report["notices"]) == ("a.pdf", shown, [shown])


def test_a_fault_of_the_server_is_logged_and_not_shown(own_copy, caplog, monkeypatch):
    client = client_of(own_copy)
    assert refused(client.delete("/meetings/nothing", headers=EDITOR), 404).startswith("there is no meeting 'nothing'")
    shutil.rmtree(own_copy)
    assert "server-folder" not in refused(client.get("/search"), 503)
    assert str(own_copy) in caplog.text
    monkeypatch.setattr(Archive, "meetings", lambda self: own_copy.read_text())
    assert "server-folder" not in refused(client.get("/meetings"), 500)


def test_each_token_opens_only_its_own_routes(served, client):
    private = client_of(served, read_token="only-for-reading", is_open=False)
    for address in "/", "/search", "/feed", "/meetings/march":
        refused(private.get(address), 401)
        refused(private.get(address, headers={"Authorization": "Bearer wrong"}), 401)
        assert [private.get(address, headers=it).status_code for it in (READER, EDITOR)] == [200, 200]
    routes = [
        (method, path)
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        for method in methods
        if method != "get" or path in PRIVATE
    ]
    assert len(routes) >= 12
    for method, path in routes:
        refused(client.request(method, path), 401)
        refused(private.request(method, path, headers=READER), 403)
        refused(client_of(served, token=None).request(method, path, headers=EDITOR), 403)


def test_limits_and_mistakes_are_refused_in_one_shape(served, client):
    refused(client.get("/", headers={"Host": "elsewhere.example"}), 421)
    refused(client.get("/", headers={"Host": "localhost.elsewhere.example:8000"}), 421)
    for header in "Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP":
        refused(client.get("/", headers={header: "192.0.2.1"}), 403)
        assert client_of(served, is_public=True).get("/", headers={header: "192.0.2.1"}).status_code == 200
    for host in "localhost:8000", "[::1]:8000", "127.0.0.1", "Minutes.Example":
        assert client_of(served, hosts=("minutes.example",)).get("/", headers={"Host": host}).status_code == 200
    refused(client.get(f"/search?q={'a' * 9000}"), 414)
    refused(client.post("/corrections", content=b" " * (BODY_BYTES + 1), headers=EDITOR), 413)
    refused(client.post("/meetings?name=a.txt", headers=EDITOR | {"Content-Length": str(UPLOAD_BYTES + 1)}), 413)
    refused(client.post("/meetings?name=a.txt", content=iter([b"text"]), headers=EDITOR), 411)
    assert "limit" in refused(client.get("/search?limit=101"), 422)
    assert "concepts" in refused(client.get("/search?concepts=energy"), 422)
    assert "not a date" in refused(client.get("/search?after=2025-13"), 400)
    refused(client.get("/nothing"), 404)
    refused(client.put("/search"), 405)
    assert client.put("/meetings/march").headers["Allow"] == "GET, PATCH, DELETE"
    slow = client_of(served, requests_a_minute=3)
    last = max((slow.get("/") for _ in range(8)), key=lambda it: it.status_code)
    refused(last, 429)
    assert 0 < int(last.headers["Retry-After"]) <= 60


def test_the_token_adds_corrects_and_removes(own_copy):
    client = client_of(own_copy)
    client.headers.update(EDITOR)

    def titles(words):
        return [(hit["meeting_title"], hit["title"]) for hit in client.get(f"/search?q={words}").json()["hits"]]

    record = minutes("2025-06-03", ("Bandstand", "The bandstand needs a new roof."))
    assert client.post("/meetings?name=june.md", content=record).json()["added"] == 1
    assert "nothing was added" in refused(client.post("/meetings?name=bad.pdf", content=b"%PDF-1.4 no"), 400)
    (titled,) = client.patch("/meetings/june?by=Ann", json={"title": "Summer meeting"}).json()
    segment = client.get("/search?q=bandstand").json()["hits"][0]["segment"]
    change = {"change": "segment-title", "meeting": "june", "segment": segment, "value": "Roof"}
    (retitled,) = client.post("/corrections", json=change).json()
    assert (titled["by"], retitled["by"], titles("bandstand")) == ("Ann", "API", [("Summer meeting", "Roof")])
    assert client.get("/meetings/june").json()["date"] == "2025-06-03"
    assert client.post(f"/corrections/{retitled['id']}/undo").json()["undone_by"] == "API"
    assert client.delete("/meetings/june").status_code == 204
    assert titles("bandstand") == []
    assert client.delete("/removals/june").status_code == 204
    assert titles("bandstand") == [("Summer meeting", "Bandstand")]
    assert client.post("/corrections", json={"change": "release", "meeting": "march"}).status_code == 201
    assert titles(SECRETS[0])
    assert not any("server-folder" in client.get(address).text for address in PRIVATE)


def test_feeds_hold_records_as_text_and_need_only_their_address(own_copy):
    client = client_of(own_copy, "https://minutes.example", is_open=False)
    Archive(own_copy).correct_meeting("talk 2025-02-04", title="<i>Talk</i> & \uffff tea")
    saved = client.post("/searches", json={"name": "<Towpath>", "q": "towpath"}, headers=EDITOR).json()
    refused(client.get("/feeds/<Towpath>"), 404)
    for response in client.get(f"/feeds/{saved['id']}"), client.get("/feed?q=towpath", headers=EDITOR):
        feed = feedparser.parse(response.content)
        (entry,) = feed.entries
        assert (feed.bozo, feed.version) == (False, "atom10")
        assert (entry.title_detail.type, entry.content[0].type) == ("text/plain", "text/plain")
        assert "<i>Talk</i> &" in entry.title
        assert entry.content[0].value.startswith(f"Ann Ash: {MARKUP}\nBen Birch: ")
        assert entry.link.startswith("https://minutes.example/meeting?id=talk+2025-02-04&")
        assert entry.updated_parsed
    Archive(own_copy).remove("talk 2025-02-04")
    assert feedparser.parse(client.get(f"/feeds/{saved['id']}").content).entries == []
    assert client.delete(f"/searches/{saved['id']}", headers=EDITOR).status_code == 204
    refused(client.get(f"/feeds/{saved['id']}"), 404)


def test_the_command_shows_nothing_to_the_network_unasked(served, monkeypatch):
    for options in ("--host", "0.0.0.0"), ("--allow-host", "minutes.example"):
        assert "--public" in run("serve", "--index", served, *options, status=2).stderr
    monkeypatch.setenv("MINUTEBOOK_TOKEN", "short")
    assert "16 or more" in run("serve", "--index", served, status=2).stderr
    with serving(served, "--allow-host", "minutes.example", MINUTEBOOK_TOKEN=TOKEN) as client:
        assert [client.get("/", headers=it).status_code for it in ({}, EDITOR)] == [401, 200]
    with serving(served, "--allow-host", "minutes.example", "--public", MINUTEBOOK_TOKEN=TOKEN) as client:
        assert client.get("/", headers={"Host": "minutes.example"}).json()["meeting_count"] == 4
        refused(client.delete("/meetings/march", headers=EDITOR), 403)


def test_schemathesis_finds_no_fault(own_copy, tmp_path):
    with serving(own_copy, "--rate", 0, MINUTEBOOK_TOKEN=TOKEN) as client:
        command = [sys.executable, "-m", "schemathesis.cli", "run", str(client.base_url.join("/openapi.json"))]
        command += ["--header", f"Authorization: Bearer {TOKEN}", "--phases", "examples,fuzzing", "--max-examples", "4"]
        command += ["--seed", "1", "--generation-database", "none"]
        shutil.copy(Path(__file__).with_name("schemathesis.toml"), tmp_path)
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
