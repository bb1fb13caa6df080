"""The store's rows as an export carries them. An export may be handed on, so it lacks whatever searches cannot show."""

import base64
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from indexer import codec
from indexer.alerts.model import SeenMeeting
from indexer.backends.tables import Write
from indexer.corrections.held_back import without
from indexer.store.entries import CorrectionsInForce, RecordFacts, StoredRecord
from indexer.store.packing import packed, unpacked
from indexer.store.store import Store


def copy_what_shows(store: Store, copy: Store) -> None:
    """Without uploaded files and held-back parts. Of a removed meeting there stays only what keeps its file out."""
    configuration, corrections = store.configuration(), store.corrections()
    if configuration is None:
        return
    in_force, shown = CorrectionsInForce(corrections), set()
    with copy.tables.transaction() as tables:
        copy = Store(copy.name, tables)
        for id_, record in store.records().items():
            text = store.contents([record.text_key]).get(record.text_key) if record.text_key else None
            if text and in_force.shows(record):
                shown.add(id_)
                if held := in_force.held_back(record):
                    facts, text = packed(without(unpacked(record, text), held))
                    record = replace(record, facts=facts, origin=replace(record.origin, fingerprint=""))
                _put(copy, record, text)
            elif record.removal and not record.is_dropped:
                removal = replace(record.removal, title="", cause="purged")
                _put(copy, StoredRecord(id_, record.origin, RecordFacts(date=record.facts.date), removal=removal), b"")
        # A release that was undone quotes a part that is held back again.
        kept = (
            it for it in corrections if it.meeting in (None, *shown) and not (it.change == "release" and it.undone_by)
        )
        copy.put_corrections(kept)
        for search in store.saved_searches():
            seen, exported = store.seen_meetings(search.id).items(), search.for_export()
            copy.change_seen(exported.id, {id_: partial(_instead, it) for id_, it in seen if id_ in shown})
            copy.add_search(exported)
        copy.remember(store.choices())
        copy.configure(configuration, store.ontology(configuration))


def _put(store: Store, record: StoredRecord, text: bytes) -> None:
    store.change_records({record.id: lambda _: record}, {record.text_key: text} if record.text_key else {})


def _instead(seen: SeenMeeting, _: SeenMeeting | None) -> SeenMeeting:
    return seen


def payload_of(row: Write) -> bytes:
    return codec.pack({"table": row.table, "key": row.key, "value": base64.b64encode(row.value or b"").decode()})


def rows_of(payloads: Iterable[bytes]) -> Iterator[Write]:
    return (Write(row["table"], row["key"], base64.b64decode(row["value"])) for row in map(codec.unpack, payloads))
