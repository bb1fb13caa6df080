"""Turns a meeting into the bytes that the store keeps, and back."""

from dataclasses import replace

from annotate.records import Meeting
from indexer import codec
from indexer.corrections.applying import names_in
from indexer.corrections.held_back import find_closed_parts
from indexer.sources.origins import checksum
from indexer.store.entries import RecordFacts, StoredRecord


def packed(meeting: Meeting) -> tuple[RecordFacts, bytes]:
    """A meeting as the store keeps it. Its id is the store's to give, and so is left out."""
    text = codec.dumps(replace(meeting, id=""))
    details = meeting.title, meeting.date, meeting.kind, len(meeting.turns)
    found = find_closed_parts(meeting), names_in(meeting)
    return RecordFacts(checksum(text), *details, *found, meeting.series, meeting.recording), text


def unpacked(record: StoredRecord, text: bytes) -> Meeting:
    return replace(codec.loads(Meeting, text), id=record.id)
