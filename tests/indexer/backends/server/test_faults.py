"""A real server behind a proxy that injects faults."""

import itertools
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from annotate.errors import MinutebookError
from indexer.backends.base import Request
from indexer.backends.clauses import Bool
from indexer.backends.opening import open_backend
from indexer.backends.server import bulk, client, generations
from indexer.backends.server.client import PATIENT
from scripts.server import free_port
from tests.support.backends_data import assert_holds, build, stored
from tests.support.proxy import Cut
from tests.support.server import client_for, indexes_of

OLD = [stored("a", 6), stored("b", 4)]
NEW = [stored("a", 2, seed=1), stored("b", 5, seed=1), stored("c")]
BUSY = {"type": "es_rejected_execution_exception", "reason": "the queue is full"}


@pytest.fixture
def backend(proxy, server_location):
    build(open_backend(server_location), OLD)
    return open_backend(proxy.at(server_location))


def update(backend, meetings=NEW):
    with backend.update() as writer:
        for meeting in meetings:
            writer.put(meeting.bundle)
    return writer.failures


def assert_only(location, meetings):
    """Also to a client that knows nothing of the ledger."""
    assert_holds(open_backend(location), meetings)
    direct = client_for(location)
    assert direct.request("GET", f"/{direct.address.index}/_count")["count"] == sum(len(m.segments) for m in meetings)


def refusing_items(proxy, choose, status, error):
    """A fault that keeps the chosen items of each bulk request from the server, and reports them as failed."""

    def fault(call):
        if not call.is_bulk:
            return None
        chosen = [choose(json.loads(item.splitlines()[1])) for item in call.items]
        passed = [item for item, refused in zip(call.items, chosen, strict=True) if not refused]
        results = iter(proxy.forward(call.with_items(passed))[1]["items"] if passed else [])
        if not passed:
            # For the headers that a real reply has.
            proxy.forward(replace(call, method="GET", path="/", body=b""))
        failed = {"index": {"status": status, "error": error}}
        return 200, {"errors": any(chosen), "items": [failed if refused else next(results) for refused in chosen]}

    return fault


def test_items_that_get_429_are_sent_again_alone(backend, proxy, server_location):
    turns = itertools.cycle([True, False, False])
    budget = iter(range(7))
    proxy.fault = refusing_items(proxy, lambda _: next(turns) and next(budget, None) is not None, 429, BUSY)
    assert update(backend) == {}
    assert [len(call.items) for call in proxy.calls if call.is_bulk] == [13, 5, 1, 1]
    assert_only(server_location, NEW)


def test_an_item_whose_condition_fails_is_refused_alone(server_location):
    direct = client_for(server_location)
    items = [b'{"create":{"_index":"%b","_id":"%d"}}\n{}\n' % (direct.address.index.encode(), n) for n in range(2)]
    assert bulk.send_bulk(direct, items[1:]) == {}
    ((place, cause),) = bulk.send_bulk(direct, items).items()
    assert (place, "version conflict" in cause) == (1, True)


def test_a_refused_item_fails_its_meeting_which_stays_as_it_was(backend, proxy, server_location):
    def chosen(source):
        return source.get("meeting") == "b" and source.get("number") == 1

    proxy.fault = refusing_items(proxy, chosen, 400, {"type": "mapper_parsing_exception", "reason": "bad value"})
    assert update(backend) == {"b": "bad value"}
    with pytest.raises(MinutebookError, match=r"refused b \(bad value\), so the old index stays"):
        build(backend, NEW[:2])
    assert_only(server_location, [NEW[0], OLD[1], NEW[2]])
    assert len(indexes_of(server_location)) == 2


@pytest.mark.parametrize("trouble", ["429", "cut before the reply", "cut in mid-bulk"])
def test_a_failure_of_every_kind_of_request_is_outlasted(backend, proxy, server_location, trouble):
    tried = set()

    def first_try_fails(call):
        if (key := (call.method, call.path.partition("?")[0], call.body if call.is_bulk else None)) in tried:
            return None
        tried.add(key)
        if trouble == "429":
            return 429, {"error": BUSY}
        if trouble == "cut before the reply":
            proxy.forward(call)
        elif call.is_bulk:
            proxy.forward(call.with_items(call.items[: len(call.items) // 2 + 1]))
        raise Cut

    proxy.fault = first_try_fails
    assert update(backend) == {}
    assert_only(server_location, NEW)
    assert build(backend, OLD).failures == {}
    assert_only(server_location, OLD)
    assert len(indexes_of(server_location)) == 2


def test_batches_are_bounded_and_are_halved_for_a_strict_proxy(backend, proxy, server_location, monkeypatch):
    monkeypatch.setattr(bulk, "BULK_BYTES", 20_000)
    proxy.fault = lambda call: (413, "Too large") if len(call.body) > 8000 else None
    meetings = [*OLD, stored("long", 40)]
    assert update(backend, meetings) == {}
    assert 8000 < max(len(call.body) for call in proxy.calls) <= 20_000
    assert_only(server_location, meetings)


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
def test_a_writer_that_stops_at_any_request_leaves_whole_meetings_and_a_rerun_finishes(backend, proxy, server_location):
    """To the server this is a kill. Each round also starts among the remains of the one before."""
    direct = open_backend(server_location)
    for last in itertools.count(1):
        writes = itertools.count(1)
        dead = []

        def fault(call, last=last, writes=writes, dead=dead):
            if dead or (call.method != "GET" and "_search" not in call.path and next(writes) > last):
                dead.append(call)
                raise Cut

        proxy.fault = fault
        before = list(direct.reader().scan(Bool()))
        meetings = [stored(id_, 1 + last % 3, seed=last) for id_ in "ab"]
        try:
            update(backend, meetings)
            break
        except MinutebookError as error:
            message = str(error)
        assert "does not answer" in message
        assert list(direct.reader().scan(Bool())) in (before, [*meetings[0].segments, *meetings[1].segments])
    assert last > 6
    assert_only(server_location, meetings)


def test_a_server_that_stays_busy_ends_the_run(backend, proxy, server_location):
    proxy.fault = refusing_items(proxy, lambda source: source.get("number") == 1, 429, BUSY)
    with pytest.raises(MinutebookError, match="429: the queue is full"):
        update(backend)
    assert_holds(open_backend(server_location), OLD)
    proxy.fault = None
    update(backend)
    assert_only(server_location, NEW)


@pytest.mark.parametrize("server", ["elasticsearch"], indirect=True)
@pytest.mark.parametrize("seconds_a_try", [0, 25, 90])
@pytest.mark.parametrize("step", ["/_bulk", "/_refresh", "/_doc/"])
def test_waiting_is_announced_and_no_try_starts_after_two_minutes(
    backend, proxy, server_location, monkeypatch, caplog, step, seconds_a_try
):
    """On a clock of the test's own. Failures of the whole request alternate with those of its parts."""
    clock, starts = [0.0], []
    monkeypatch.setattr(client, "PATIENT", PATIENT)
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: sum(clock), sleep=clock.append))
    refusing = refusing_items(proxy, lambda _: True, 429, BUSY)

    def fault(call):
        if step not in call.path:
            return None
        starts.append(sum(clock))
        clock.append(seconds_a_try)
        if len(starts) % 2 or step == "/_doc/":
            raise Cut
        return refusing(call) or (200, proxy.forward(call)[1] | {"_shards": {"failed": 1}})

    proxy.fault = fault
    with pytest.raises(MinutebookError, match=r"does not answer|queue is full|cannot be refreshed"):
        update(backend)
    assert 90 < starts[-1] < 121
    assert "waiting for the server" in caplog.text
    assert_holds(open_backend(server_location), OLD)


def test_the_remains_of_a_killed_rebuild_go_with_the_next(backend, proxy, server_location):
    def dies_at_the_swap(call):
        if call.path == "/_aliases":
            raise Cut

    proxy.fault = dies_at_the_swap
    with pytest.raises(MinutebookError, match="does not answer"):
        build(backend, NEW)
    assert_only(server_location, OLD)
    assert len(indexes_of(server_location)) == 4
    build(open_backend(server_location), NEW)
    assert len(indexes_of(server_location)) == 2


def test_an_answer_that_timed_out_on_a_shard_is_an_error(backend, proxy):
    proxy.fault = lambda call: (200, proxy.forward(call)[1] | {"timed_out": True}) if "_search" in call.path else None
    with pytest.raises(MinutebookError, match="incomplete"):
        backend.reader().search(Request(Bool()))


def test_a_search_outlasts_a_swap_that_the_server_reports_late(backend, proxy, server_location, monkeypatch):
    reader, direct = backend.reader(), client_for(server_location)
    alias = f"/{direct.address.index}"
    before, pauses = direct.request("GET", alias), []
    build(open_backend(server_location), NEW)
    monkeypatch.setattr(generations, "time", SimpleNamespace(sleep=pauses.append))
    proxy.fault = lambda call: proxy.forward(call) and (200, before) if call.path == alias and not pauses else None
    assert reader.search(Request(Bool())).total == sum(len(meeting.segments) for meeting in NEW)
    assert pauses


def test_a_server_that_is_down_is_named():
    port = free_port()
    with pytest.raises(
        MinutebookError, match=rf"^http://127.0.0.1:{port}/m: the server does not answer: Connection refused$"
    ):
        open_backend(f"http://127.0.0.1:{port}/m").exists()
