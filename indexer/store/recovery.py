"""Rebuilds the store from the search index, for an index of an older format or one whose store was lost."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice

from annotate.records import Meeting
from indexer import codec
from indexer.backends.base import IndexReader
from indexer.backends.clauses import Bool
from indexer.sources.origins import Origin
from indexer.store import blobs
from indexer.store.entries import Configuration, Stamp, StoredRecord, configuration_of
from indexer.store.packing import packed
from indexer.store.store import Store

# The payloads of an index's documents of one type, in the order of their meetings and numbers.
Payloads = Callable[[str], Iterable[bytes]]
_MEETINGS_A_WRITE = 100


def fill_store(
    store: Store, meetings: Iterable[tuple[Meeting, Origin]], configuration: Configuration, ontology: bytes | None
) -> None:
    """What the store has already stays, so this can be stopped and done again."""
    waiting = iter(meetings)
    while batch := list(islice(waiting, _MEETINGS_A_WRITE)):
        changes, texts = {}, {}
        for meeting, origin in batch:
            key = blobs.new_key()
            facts, texts[key] = packed(meeting)
            changes[meeting.id] = partial(_unless_there, StoredRecord(meeting.id, origin, facts, key))
        store.change_records(changes, texts)
    store.configure(configuration, ontology)


def recover(reader: IndexReader, store: Store) -> None:
    """From the search index, in which corrections have been made but cannot be told from the record."""
    manifest = reader.manifest()
    fill_store(store, _indexed_meetings(reader), configuration_of(manifest), manifest.ontology)


def _indexed_meetings(reader: IndexReader) -> Iterator[tuple[Meeting, Origin]]:
    from indexer.backends.bundling import restore

    groups = (group for _, group in groupby(reader.scan(Bool()), lambda segment: segment.meeting.id))
    for meeting in reader.meetings():
        origin = codec.decode(Stamp, meeting.stamp).origin
        yield restore(meeting, next(groups) if meeting.segment_count else ()), origin


def _unless_there(record: StoredRecord, present: StoredRecord | None) -> StoredRecord:
    return present or record
