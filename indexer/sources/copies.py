"""Decides which of a group's files are copies of one text, and which copy is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from annotate.languages import LazyPattern
from annotate.records import Meeting
from indexer.corrections.anchors import word_pairs
from indexer.readers.details import filenames
from indexer.readers.details.bodies import are_other_bodies
from indexer.readers.reading import Draft
from indexer.sources.path_hints import label

# Shares of the pairs of adjacent words that two copies have in common. Corrected transcripts keep over 0.9 of them.
_SAME_TEXT = 0.75
# Where the names differ, nothing else tells a copy from a second meeting that was minuted on the same form.
_SAME_WORDS = 0.99
# Where the names say that one is a draft of the other, or two recognisers have heard the same long recording.
_REWORDED = 0.5
_LONG_RECORDING = 1000
_AS_FULL = 0.9
_BLANKED = LazyPattern(r"(?i:[\[(<](?:\w+ ){0,2}(?:redacted|removed|withheld)[\])>])|█+|\bREDACTED\b")
_HOUR = re.compile(r"(?<![\d.:/])(\d\d?)(?:[.:](\d\d))? ?[ap]\.?m\b|(?<![\d.:/])(\d\d?):(\d\d)\b", re.IGNORECASE)


@dataclass
class Copies:
    """The files that hold one text."""

    best: Draft
    others: list[Draft] = field(default_factory=list)
    # They show what the best copy hides, so nothing may be taken from them.
    unredacted: list[Draft] = field(default_factory=list)

    @property
    def all(self) -> list[Draft]:
        return [self.best, *self.others]

    @property
    def meeting(self) -> Meeting:
        """The best copy, with the details that only another has."""
        meeting = self.best.meeting
        for other in (draft.meeting for draft in self.others):
            meeting = replace(
                meeting,
                date=meeting.date or other.date,
                recording=meeting.recording or other.recording,
                attendees=meeting.attendees or other.attendees,
                absent=meeting.absent or other.absent,
                apologies=meeting.apologies or other.apologies,
            )
        return meeting

    @property
    def shortfall(self) -> str | None:
        """What to tell the user if the best copy is much shorter than another, as when an edit was broken off."""
        fullest = max(self.others, key=_words, default=None)
        if fullest is None or _words(self.best) >= _AS_FULL * _words(fullest):
            return None
        name = filenames.legible(fullest.path.name)
        return f"it has {_words(self.best):,} words and is read in place of {name}, which has {_words(fullest):,}"


def redacted_twins(files: Sequence[Path]) -> dict[Path, Path]:
    """For each file that has one, the copy that is named as redacted. That one counts even if it cannot be read."""

    def name(path: Path) -> object:
        return label(path), filenames.kind_of(path.stem), filenames.paper_name(path.stem)

    redacted = {name(path): path for path in files if _redaction(path) > 0}
    others = [path for path in files if _redaction(path) < 1] if redacted else []
    return {path: redacted[name(path)] for path in others if name(path) in redacted}


def find_copies(drafts: list[Draft]) -> list[Copies]:
    if len(drafts) == 1:
        return [Copies(drafts[0])]
    found: list[tuple[Copies, _Candidate]] = []
    for candidate in sorted(map(_Candidate, drafts), key=_merit, reverse=True):
        for copies, best in found:
            if _is_copy(candidate, best):
                (copies.unredacted if candidate.hidden < best.hidden else copies.others).append(candidate.draft)
                break
        else:
            found.append((Copies(candidate.draft), candidate))
    return [copies for copies, _ in found]


def same_day(one: Meeting, other: Meeting) -> bool:
    return None in (one.date, other.date) or one.date == other.date


class _Candidate:
    """What is compared of a draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.text = " ".join(turn.text for turn in draft.meeting.turns)
        stem, shelves = draft.path.stem, _shelves(draft.path)
        self.stage = next(filter(None, map(filenames.polish, (stem, *shelves))), 0), filenames.version(stem)
        # "Confidential" may name other minutes altogether, so it only ranks what has proved to be a copy.
        self.hidden = _redaction(draft.path), filenames.audience(stem), len([*_BLANKED.finditer(self.text)])

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return word_pairs(self.text)

    @cached_property
    def hour(self) -> tuple[int, int] | None:
        """When a written record says that its meeting began."""
        match = _HOUR.search(self.text, 0, 600) if self.draft.meeting.kind != "transcript" else None
        return match and (int(match[1] or match[3]) % 12, int(match[2] or match[4] or 0))


def _is_copy(one: _Candidate, best: _Candidate) -> bool:
    meetings, paths = (one.draft.meeting, best.draft.meeting), (one.draft.path, best.draft.path)
    kinds = {meeting.kind for meeting in meetings}
    # Minutes repeat their agenda, and one week's agenda repeats the last.
    if (len(kinds) > 1 and "agenda" in kinds) or not ("transcript" in kinds or same_day(*meetings)):
        return False
    shared, sizes = len(one.pairs & best.pairs), sorted((len(one.pairs) or 1, len(best.pairs) or 1))
    if "transcript" in kinds and sizes[0] >= _LONG_RECORDING and shared >= _REWORDED * sizes[1]:
        return True
    if not same_day(*meetings):
        return False
    labels = sorted(map(label, paths), key=len)
    if one.hidden != best.hidden and labels[0] <= labels[1] and shared >= _SAME_TEXT * len(best.pairs) > 0:
        return _one_hour(one, best)
    if one.stage != best.stage and labels[0] == labels[1] and len(kinds) == 1:
        return shared >= _REWORDED * sizes[0] and shared >= _REWORDED**2 * sizes[1]
    if shared < _SAME_TEXT * sizes[1] or not _one_hour(one, best):
        return False
    if "transcript" in kinds or shared >= _SAME_WORDS * len(one.pairs):
        return True
    named_alike = labels[0] == labels[1] or (one.stage != best.stage and labels[0] < labels[1])
    return named_alike and not are_other_bodies(meetings[0].series, meetings[1].series)


def _one_hour(one: _Candidate, other: _Candidate) -> bool:
    return None in (one.hour, other.hour) or one.hour == other.hour


def _merit(candidate: _Candidate) -> tuple[int, ...]:
    path, meeting = candidate.draft.path, candidate.draft.meeting
    return (
        *candidate.hidden,
        *candidate.stage,
        any(turn.speaker for turn in meeting.turns),
        2 * sum(turn.start is not None for turn in meeting.turns) > len(meeting.turns),
        bool(meeting.sections),
        path.suffix.lower() != ".pdf",  # Its paragraphs are guessed.
        # Minutes that were put before a second meeting were approved there.
        filed.days[0].toordinal() if (filed := filenames.date_of_folder(path)) else 0,
        -len(path.stem),
    )


def _shelves(path: Path) -> list[str]:
    """The folders above the file that are named for a kind of file, as "Drafts" is."""
    return [folder.name for folder in path.parents[:3] if filenames.is_shelf(folder.name)]


def _redaction(path: Path) -> int:
    return next(filter(None, map(filenames.redaction, (path.stem, *_shelves(path)))), 0)


def _words(draft: Draft) -> int:
    return sum(turn.text.count(" ") + 1 for turn in draft.meeting.turns)
