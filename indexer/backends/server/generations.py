"""The indexes behind an alias.

The name that a user gives is an alias of an index of segments. That index's `_meta` names a companion, which holds
all else. A rebuild makes a new pair, a generation, and swaps it for the old one in a single step.
"""

import datetime
import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from annotate.errors import MinutebookError
from indexer.backends import fields
from indexer.backends.base import FORMAT_VERSION, Connection, RivalIndexError, check_format
from indexer.backends.server.client import Client, ServerError
from indexer.backends.server.creation import create_index
from indexer.backends.server.sources import document_id, payload_of
from indexer.codec import unpack
from mappings import definition

_COMPANION = "_companion"
_WRITE = "-write"
_SWAP_SECONDS = 1.0


@dataclass(frozen=True)
class Generation:
    index: str
    # An index that was loaded from an export is its own companion.
    companion: str
    settings: Mapping[str, Any] = field(default_factory=dict, compare=False)
    aliases: Mapping[str, Any] = field(default_factory=dict, compare=False)
    format: int = field(default=FORMAT_VERSION, compare=False)

    @property
    def indexes(self) -> list[str]:
        return list(dict.fromkeys([self.index, self.companion]))

    def target(self, index: str) -> str:
        """Writes go through an alias, so that they cannot bring a deleted index back as an empty one."""
        return index if self.index == self.companion else index + _WRITE

    @property
    def write_parameters(self) -> dict[str, str]:
        return {} if self.index == self.companion else {"require_alias": "true"}


def find_generation(client: Client) -> Generation | None:
    """What the name stands for now. Raises if that is something that Minutebook did not make."""
    address = client.address
    try:
        found = client.request("GET", f"/{address.index}")
    except ServerError as error:
        if error.kind == "index_not_found_exception":
            return None
        raise
    index = next(iter(found), "")
    description = found.get(index, {})
    meta = _meta(description)
    if len(found) != 1 or not meta:
        raise MinutebookError(
            f"{address}: Minutebook did not make this index, and leaves it alone; choose another name"
        )
    version = check_format(str(address), meta.get("format") if "companion" in meta else _loaded_format(client, meta))
    if "companion" in meta and not re.fullmatch(rf"{re.escape(index)}[-_]companion", meta["companion"]):
        raise MinutebookError(f"{address}: this is a renamed copy of half an index; copy with `minutebook export --to`")
    settings, aliases = description["settings"]["index"], description["aliases"]
    return Generation(index, meta.get("companion", index), settings, aliases, version)


def successor(client: Client, failed: Generation) -> Generation | None:
    """What the name stands for, after a read of `failed` has given an error.

    In a swap a server closes the old shards a moment before it tells anyone of the new index.
    """
    if (found := find_generation(client)) != failed:
        return found
    time.sleep(_SWAP_SECONDS)
    return find_generation(client)


def name_generation(alias: str) -> Generation:
    index = f"{alias}_{datetime.datetime.now(datetime.UTC):%Y%m%d}_{secrets.token_hex(4)}"
    return Generation(index, index + _COMPANION)


def replicas_for(old: Generation | None, connection: Connection) -> dict[str, Any]:
    """The settings for replicas that the user asks for, or else those in use."""
    if connection.replicas is not None:
        return {"number_of_replicas": connection.replicas}
    before = old.settings if old else {"auto_expand_replicas": "0-1"}
    return {key: before[key] for key in ("number_of_replicas", "auto_expand_replicas") if key in before}


def create_generation(client: Client, new: Generation, old: Generation | None, connection: Connection) -> None:
    replicas, wanted = (
        replicas_for(old, connection),
        connection.shards or (old.settings["number_of_shards"] if old else 1),
    )
    for index, shards in (new.index, wanted), (new.companion, 1):
        body = definition()
        body["settings"]["index"] |= {"number_of_shards": shards, **replicas}
        meta = {"format": FORMAT_VERSION, "alias": client.address.index, "companion": new.companion}
        body["mappings"]["_meta"] = {"minutebook": meta}
        body["aliases"] = {new.target(index): {}}
        create_index(client, index, body)


def swap_generation(client: Client, new: Generation, old: Generation | None) -> None:
    """Fails if another indexer got there first: the old index is then gone, or the alias has a write index already."""
    aliases = {name: spec for name, spec in old.aliases.items() if name != old.target(old.index)} if old else {}
    aliases[client.address.index] = {"is_write_index": True}
    actions = [
        *({"remove_index": {"index": index}} for index in (old.indexes if old else [])),
        *({"add": {"index": new.index, "alias": name, **spec}} for name, spec in aliases.items()),
    ]
    unused = [index for index in _own_indexes(client) if index not in new.indexes + (old.indexes if old else [])]
    # Not worth the wait of many tries, as a second write index is refused with a status that looks passing.
    check_unchanged(client, old)
    try:
        client.request("POST", "/_aliases", {"actions": actions})
    except ServerError:
        if find_generation(client) != new:
            check_unchanged(client, old)
            raise
    delete_indexes(client, unused)


def delete_indexes(client: Client, indexes: list[str]) -> None:
    for index in indexes:
        with _unless_deleted():
            client.request("DELETE", f"/{index}", ignore_unavailable="true")


def replaced(client: Client) -> RivalIndexError:
    return RivalIndexError(f"{client.address}: another indexer made or rebuilt this index meanwhile; run again")


def check_unchanged(client: Client, old: Generation | None) -> None:
    if find_generation(client) != old:
        raise replaced(client)


def _own_indexes(client: Client) -> list[str]:
    """Every index that a rebuild of this alias made, such as those left by a kill. Both name and mark must fit."""
    alias = client.address.index
    shape = re.compile(rf"{re.escape(alias)}[-_]\d{{8}}[-_][0-9a-f]{{8}}([-_]companion)?")
    found = {}
    # What is missed now, the next rebuild finds.
    with _unless_deleted():
        found = client.request("GET", f"/{alias}*/_mapping", filter_path="*.mappings._meta")
    return [index for index in found if shape.fullmatch(index) and _meta(found[index]).get("alias") == alias]


@contextmanager
def _unless_deleted() -> Iterator[None]:
    """A server answers 404, whatever the parameters, if a rival deletes an index while the request is under way."""
    try:
        yield
    except ServerError as error:
        if error.status != 404:
            raise


def _loaded_format(client: Client, meta: Mapping[str, Any]) -> object:
    """An export states its own format, which may be older than the mapping that it was loaded into."""
    name = document_id({fields.TYPE: fields.FORMAT, fields.NUMBER: 0})
    with _unless_deleted():
        return unpack(payload_of(client.request("GET", f"/{client.address.index}/_doc/{name}")))
    return meta.get("format")


def _meta(description: Any) -> dict[str, Any]:
    meta = description.get("mappings", {}).get("_meta", {}).get("minutebook")
    return meta if isinstance(meta, dict) else {}
