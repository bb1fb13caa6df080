"""The sentences of a segment, as they can be quoted."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from annotate.annotations import Outcome
from annotate.records import Meeting, Turn
from annotate.text.analysis import analyse
from annotate.text.fillers import tidy
from indexer import documents
from indexer.documents import SegmentDocument
from indexer.search.citation import cite
from indexer.search.query.patterns import spaced_terms
from indexer.search.results import Quote

# In words. Captions put a full stop at every pause, and the pieces are joined up to this length.
_LONGEST_JOINED = 45
# Speech without any punctuation is cut into pieces of about this length.
_PIECE = 25
# Such as "Co." or "No.", within a sentence.
_SHORTENED = re.compile(r"[\w,] [A-Z][a-z]\.$")


class QuotableSentence(NamedTuple):
    """A sentence, or a heading. Speech has lost its fillers."""

    segment: SegmentDocument
    # Its passage's number within the segment.
    passage: int
    line: documents.PassageLine
    text: str
    # As a passage holds them.
    terms: str

    @property
    def length(self) -> int:
        return len(self.text.split())

    @property
    def is_spoken(self) -> bool:
        return is_spoken(self.line)

    def quote(self, text: str | None = None, outcome: Outcome | None = None) -> Quote:
        return quote(self.segment, self.line, text or self.text, outcome)


def is_spoken(line: documents.PassageLine) -> bool:
    """Captions may have times and no speakers."""
    return line.speaker is not None or line.start is not None


def quote(segment: SegmentDocument, line: documents.PassageLine, text: str, outcome: Outcome | None = None) -> Quote:
    place = (segment.meeting, segment.number, line.turn, line.speaker, line.start)
    return Quote(*place, text, cite(segment.meeting, line), segment.heading, outcome)


def quote_outcome(segment: SegmentDocument, outcome: Outcome) -> Quote:
    lines = [line for passage in segment.passages for line in passage.lines]
    return quote(segment, next((it for it in lines if it.turn == outcome.turn), lines[0]), outcome.text, outcome)


def shortened(text: str, words: int) -> str:
    """A cut is marked."""
    said = text.split()
    return text if len(said) <= words else f"{' '.join(said[:words])}…"


def statements_of(segment: SegmentDocument, passages: Iterable[int] | None = None) -> list[QuotableSentence]:
    """In order; of all the segment's passages, unless some are named."""
    numbers = range(len(segment.passages)) if passages is None else passages
    lines = [(number, line) for number in numbers for line in segment.passages[number].lines]
    language = segment.meeting.language
    text = analyse(Meeting("", "", tuple(Turn(line.text) for _, line in lines), language=language))
    found: list[tuple[int, documents.PassageLine, str]] = []
    for sentence, place in enumerate(text.sentence_turns.tolist()):
        (number, line), said = lines[place], " ".join(text.sentence(sentence).split())
        if found and found[-1][1].turn == line.turn and number - found[-1][0] < 2 and _runs_on(found[-1][2], said):
            found[-1] = (*found[-1][:2], f"{found[-1][2]} {said}")
        else:
            found.append((number, line, said))
    return [
        QuotableSentence(segment, number, line, piece, spaced_terms(piece, language))
        for number, line, said in found
        for piece in (_pieces(tidy(said, language)) if is_spoken(line) else [said])
        if piece
    ]


def _runs_on(first: str, second: str) -> bool:
    """Whether a stop between them is only a pause, or the dot of an abbreviation or an item's number."""
    is_open = first.endswith(("…", "...")) or second[0].islower() or not any(map(str.isalpha, first))
    is_open = is_open or bool(_SHORTENED.search(first))
    return is_open and first.count(" ") + second.count(" ") < _LONGEST_JOINED


def _pieces(said: str) -> list[str]:
    words = said.split()
    count = 1 if any(mark in said for mark in ",.?") else max(len(words) // _PIECE, 1)
    return [" ".join(words[len(words) * n // count : len(words) * (n + 1) // count]) for n in range(count)]
