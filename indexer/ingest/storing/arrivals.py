"""Reads one job in a worker, and packs its meetings as the store keeps them."""

from collections.abc import Sequence
from typing import NamedTuple

from annotate.errors import MinutebookError
from indexer.report import Entry
from indexer.sources.jobs import SourceJob
from indexer.store.entries import RecordFacts
from indexer.store.packing import packed


class Arrival(NamedTuple):
    """A meeting that has just been read. Its id is a proposal."""

    id: str
    files: tuple[str, ...]
    part: str | None
    facts: RecordFacts
    text: bytes


class Delivery(NamedTuple):
    """A `SourceReading` with its meetings packed."""

    arrivals: Sequence[Arrival]
    entries: Sequence[Entry] = ()
    notices: Sequence[str] = ()
    withheld: Sequence[str] = ()
    is_complete: bool = True


def read_job(_: object, job: SourceJob) -> Delivery:
    reading = job.reader()
    if len({(it.files[0], it.part) for it in reading.meetings}) < len(reading.meetings):
        raise MinutebookError("two of its meetings have the same name")
    arrivals = [Arrival(it.meeting.id, it.files, it.part, *packed(it.meeting)) for it in reading.meetings]
    return Delivery(arrivals, reading.entries, reading.notices, reading.withheld, reading.is_complete)
