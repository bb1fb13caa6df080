"""The parts of a record that are kept out of the index, as a closed session is, until a correction releases them."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotate.records import Meeting
from indexer.corrections.model import Correction


@dataclass(frozen=True)
class ClosedPart:
    """A run of a record's turns. `passage` is a digest of its words, to which a release is tied."""

    first_turn: int
    end_turn: int
    heading: str
    passage: str
    word_count: int


@dataclass(frozen=True)
class HeldPart:
    """A part of a meeting that is held back. `number` counts the meeting's closed parts from 1."""

    meeting: str
    number: int
    heading: str
    word_count: int


def find_closed_parts(meeting: Meeting) -> tuple[ClosedPart, ...]:
    from indexer.readers.closed_parts import closed_parts

    parts = []
    for run in closed_parts(meeting):
        text = " ".join(turn.text for turn in meeting.turns[run.start : run.stop])
        first = meeting.turns[run.start]
        heading = first.text if first.form == "heading" else meeting.title
        parts.append(ClosedPart(run.start, run.stop, heading, _digest(text), len(text.split())))
    return tuple(parts)


def still_held(parts: Sequence[ClosedPart], corrections: Sequence[Correction]) -> list[ClosedPart]:
    """A release is of the words that were there. Closed items open alike, so any likeness would let in another."""
    released = {it.passage for it in corrections if it.change == "release"}
    return [part for part in parts if part.passage not in released]


def without(meeting: Meeting, parts: Sequence[ClosedPart]) -> Meeting:
    if not parts:
        return meeting
    held = {turn for part in parts for turn in range(part.first_turn, part.end_turn)}
    kept = [turn for turn in range(len(meeting.turns)) if turn not in held]
    sections = (
        it._replace(first_turn=bisect_left(kept, it.first_turn)) for it in meeting.sections if it[0] not in held
    )
    return replace(meeting, turns=tuple(meeting.turns[turn] for turn in kept), sections=tuple(sections))


def _digest(text: str) -> str:
    return hashlib.sha256(" ".join(re.findall(r"\w+", text.casefold())).encode()).hexdigest()
