"""A stored meeting and its corrections, as they go to a worker to be annotated."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from annotate.errors import MinutebookError
from annotate.records import Meeting
from indexer.corrections.held_back import still_held, without
from indexer.corrections.model import Correction
from indexer.store.entries import CorrectionsInForce, StoredRecord
from indexer.store.packing import unpacked
from indexer.store.store import Store

_MEETINGS_A_READ = 32


@dataclass(frozen=True)
class StoredJob:
    record: StoredRecord
    text: bytes | None
    corrections: Sequence[Correction]

    @property
    def key(self) -> Hashable:
        return self.record.id, self.record.facts.checksum, tuple(it.id for it in self.corrections)

    def meeting(self) -> Meeting:
        """As it was read, without the parts that are held back."""
        if self.text is None:
            raise MinutebookError("its text is missing from the store; `minutebook index --rebuild` reads it again")
        return without(unpacked(self.record, self.text), still_held(self.record.facts.closed_parts, self.corrections))


def stored_jobs(store: Store, ids: Sequence[str], corrections: CorrectionsInForce) -> Iterator[StoredJob]:
    """In order, and loaded a few at a time. A meeting that has been removed meanwhile is left out."""
    for start in range(0, len(ids), _MEETINGS_A_READ):
        wanted = ids[start : start + _MEETINGS_A_READ]
        found = store.records(wanted)
        records = [found[id_] for id_ in wanted if corrections.shows(found.get(id_))]
        texts = store.contents(record.text_key for record in records if record.text_key)
        yield from (StoredJob(it, texts.get(it.text_key or ""), corrections.of(it)) for it in records)
