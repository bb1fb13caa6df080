"""Living with other indexes and other indexers."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from annotate.errors import MinutebookError
from indexer.backends.base import FORMAT_VERSION, Connection, Request, RivalIndexError
from indexer.backends.clauses import Bool
from indexer.backends.opening import connection_from_environment, open_backend
from indexer.backends.server import client as client_module
from indexer.backends.server import generations
from indexer.backends.server.generations import Generation, create_generation, find_generation, name_generation
from indexer.backends.server.reader import latest_view
from mappings import definition
from tests.support.backends_data import MANIFEST, assert_holds, build, stored
from tests.support.server import client_for, indexes_of


@pytest.fixture
def client(server_location):
    return client_for(server_location)


def test_indexes_of_others_are_never_touched(server_location, client):
    name = client.address.index
    others = [f"{name}-20240101-0123abcd", f"{name}-theirs"]
    for index in others:
        client.request("PUT", f"/{index}/_doc/1", {"text": "theirs"}, refresh="true")
    client.request("PUT", f"/{others[1]}/_alias/{name}-alias")
    build(open_backend(server_location), [])
    for suffix in "-theirs", "-alias":
        backend = open_backend(server_location + suffix)
        for attempt in backend.exists, backend.reader, backend.update, lambda backend=backend: build(backend, []):
            with pytest.raises(MinutebookError, match="did not make this index"):
                attempt()
    assert client.request("GET", f"/{','.join(others)}/_count")["count"] == 2


def test_a_newer_format_is_refused(server_location, client):
    body = definition()
    assert body["mappings"]["_meta"]["minutebook"]["format"] == FORMAT_VERSION
    body["mappings"]["_meta"]["minutebook"]["format"] += 1
    client.request("PUT", f"/{client.address.index}", body)
    with pytest.raises(MinutebookError, match="upgrade Minutebook"):
        build(open_backend(server_location), [])


def test_a_rebuild_keeps_the_layout_and_the_owners_aliases(server_location, client):
    build(open_backend(server_location, replace(connection_from_environment(), shards=2, replicas=3)), [])
    client.request("PUT", f"/{find_generation(client).index}/_alias/{client.address.index}-kibana")
    build(open_backend(server_location), [stored("a")])
    settings = find_generation(client).settings
    assert (settings["number_of_shards"], settings["number_of_replicas"]) == ("2", "3")
    assert client.request("GET", f"/{client.address.index}-kibana/_count")["count"] == 3


def test_indexes_named_with_hyphens_as_they_once_were_are_read_and_replaced(server_location, client, monkeypatch):
    index = f"{client.address.index}-20250101-0123abcd"
    with monkeypatch.context() as patch:
        patch.setattr(generations, "name_generation", lambda _: Generation(index, f"{index}-companion"))
        build(open_backend(server_location), [stored("a")])
    assert_holds(open_backend(server_location), [stored("a")])
    left = f"{client.address.index}-20250102-0123abcd"
    create_generation(client, Generation(left, f"{left}-companion"), None, Connection())
    build(open_backend(server_location), [stored("b")])
    assert indexes_of(server_location) == find_generation(client).indexes


def test_lost_shards_give_an_error(server_location, client, monkeypatch):
    """With room for one shard on each node, one more than there are nodes is never assigned."""
    monkeypatch.setattr(client_module, "BRIEF", ())
    nodes = client.request("GET", "/_cluster/health")["number_of_data_nodes"]
    body = definition()
    body["settings"]["index"] |= {"number_of_shards": nodes + 1, "routing.allocation.total_shards_per_node": 1}
    body["settings"]["index"]["number_of_replicas"] = 0
    name = client.address.index
    build(open_backend(server_location), [stored("a")])
    client.request("PUT", f"/{name}-lame", body, wait_for_active_shards="0")
    whole = latest_view(client)
    lame = replace(whole, generation=replace(whole.generation, index=f"{name}-lame"))
    with pytest.raises(MinutebookError, match="shards are unavailable"):
        lame.search(Request(Bool(), 10))


def test_several_indexers_write_to_one_index(server_location, client):
    build(open_backend(server_location), [], replace(MANIFEST, state={"folders": ["first"]}))

    def index(number):
        with open_backend(server_location).update() as writer:
            writer.set_state({"folders": ["first", f"folder {number}"]})
            for round_ in range(2):
                writer.put(stored(f"{number}/{round_}").bundle)
                writer.put(stored("contested", 1 + number, seed=number).bundle)
                writer.checkpoint()
        return writer.failures

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(index, range(4))) == [{}] * 4
    backend = open_backend(server_location)
    winner = backend.reader().meeting("contested").stamp["seed"]
    meetings = [stored(f"{number}/{round_}") for number in range(4) for round_ in range(2)]
    assert_holds(backend, [*meetings, stored("contested", 1 + winner, seed=winner)])
    assert client.request("GET", f"/{client.address.index}/_count")["count"] == 8 * 3 + 1 + winner
    assert sorted(backend.reader().manifest().state["folders"]) == ["first", *(f"folder {n}" for n in range(4))]


@pytest.mark.parametrize("existed", [False, True])
def test_of_two_rebuilds_the_second_to_end_is_told(server_location, existed):
    if existed:
        build(open_backend(server_location), [])
    with pytest.raises(RivalIndexError), open_backend(server_location).rebuild(MANIFEST):
        build(open_backend(server_location), [stored("first")])
    assert_holds(open_backend(server_location), [stored("first")])
    assert len(indexes_of(server_location)) == 2


@pytest.mark.parametrize("step", ["/_bulk", "/_doc/", "/_aliases"])
def test_a_first_build_is_told_of_a_rival_at_any_step(server_location, monkeypatch, step):
    send, rivals = client_module.Client._send, [stored("rival")]

    def overtaken(self, method, path, *arguments, **parameters):
        if step in path and rivals:
            build(open_backend(server_location), [rivals.pop()])
        return send(self, method, path, *arguments, **parameters)

    monkeypatch.setattr(client_module.Client, "_send", overtaken)
    monkeypatch.setattr(client_module, "PATIENT", (0.001,))
    with pytest.raises(RivalIndexError):
        build(open_backend(server_location), [])
    assert_holds(open_backend(server_location), [stored("rival")])
    assert len(indexes_of(server_location)) == 2


@pytest.mark.parametrize("step", ["GET .*/_mapping", "DELETE .*"])
def test_a_rebuild_outlasts_a_rival_that_clears_up_at_the_same_moment(server_location, client, proxy, step):
    def gone(call):
        if re.match(step, f"{call.method} {call.path}"):
            return 404, {"error": {"type": "index_not_found_exception", "reason": "no such index"}}
        return None

    create_generation(client, name_generation(client.address.index), None, Connection())
    proxy.fault = gone
    build(open_backend(proxy.at(server_location)), [stored("a")])
    assert_holds(open_backend(server_location), [stored("a")])


def test_an_update_that_a_rebuild_overtakes_is_told(server_location):
    def overtaken():
        with open_backend(server_location).update() as writer:
            build(open_backend(server_location), [stored("rebuilt")])
            writer.put(stored("late").bundle)

    build(open_backend(server_location), [])
    with pytest.raises(RivalIndexError):
        overtaken()
    assert len(indexes_of(server_location)) == 2
