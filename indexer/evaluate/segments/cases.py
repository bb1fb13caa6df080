"""Texts whose topic boundaries are known."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from annotate.errors import MinutebookError
from annotate.records import Meeting, Turn
from annotate.text.analysis import Ints, Text, analyse
from indexer.evaluate.ami import load_ami
from indexer.evaluate.datasets import data_files, expecting
from indexer.evaluate.qmsum import load_qmsum
from indexer.evaluate.reuters import NewsItem

# QMSum's spans often leave a turn or two between one topic and the next. That is one boundary, not two.
_FEWEST_TURNS = 3
_CHOI_RULE = "=========="


@dataclass(frozen=True, eq=False)
class SegmentedText:
    """A text, counted in turns or in words. Boundary `b` starts a topic at unit `b`."""

    text: Text
    # The token at which each unit starts.
    units: Ints
    boundaries: list[int]
    domain: str | None = None

    def units_at(self, tokens: Ints) -> list[int]:
        """Boundaries given in tokens, moved to the start of the unit that holds them."""
        return sorted(set((np.searchsorted(self.units, tokens, side="right") - 1).tolist()) - {0})


def qmsum_cases(path: Path) -> list[SegmentedText]:
    """Both ends of every topic's spans are boundaries."""
    cases = []
    for labelled in load_qmsum(path):
        edges = {edge for topic in labelled.topics for span in topic.spans for edge in (span.start, span.stop)}
        kept: list[int] = []
        for edge in sorted(edges - {0}):
            if not kept or edge - kept[-1] >= _FEWEST_TURNS:
                kept.append(edge)
        cases.append(_in_turns(labelled.meeting, kept, labelled.domain))
    return cases


def ami_cases(path: Path) -> list[SegmentedText]:
    """The main topics only. A meeting that has none is left out."""
    return [
        _in_turns(labelled.meeting, (topic.turns.start for topic in labelled.topics if topic.depth == 0))
        for labelled in load_ami(path)
        if labelled.topics
    ]


def choi_cases(path: Path) -> list[SegmentedText]:
    """A sentence a line, and a row of equals signs between the excerpts."""
    cases = []
    for file in data_files(path, "*.ref", "Choi"):
        with expecting(file, "Choi"):
            excerpts = [part.strip().splitlines() for part in file.read_text("latin-1").split(_CHOI_RULE)]
            if len(excerpts) < 2:
                raise ValueError(f"it has no line {_CHOI_RULE}")
        turns = tuple(Turn(line.strip()) for excerpt in excerpts for line in excerpt)
        cases.append(_in_turns(Meeting(file.stem, file.stem, turns), accumulate(map(len, excerpts))))
    return cases


def reuters_cases(items: list[NewsItem], joined: int) -> list[SegmentedText]:
    """Each item is used once, in a fixed random order. A paragraph break would give the joins away."""
    bodies = [" ".join(item.body.split()) for item in items]
    if len(bodies) < joined:
        raise MinutebookError(f"there are {len(bodies)} Reuters items, too few to join {joined}")
    random.Random(0).shuffle(bodies)
    # Most items sign off with the agency's name.
    bodies = [body.rstrip("\x03 ").removesuffix("Reuter").removesuffix("REUTER").rstrip(". ") + "." for body in bodies]
    groups = (bodies[first : first + joined] for first in range(0, len(bodies) - joined + 1, joined))
    return [
        _in_words(analyse(Meeting("", "", (Turn(" ".join(group)),))), accumulate(len(body) + 1 for body in group))
        for group in groups
    ]


def record_cases(meetings: Iterable[Meeting]) -> Iterator[SegmentedText]:
    """Records that mark their own sections, with those marks and all headings taken out."""
    for meeting in meetings:
        turns = tuple(Turn("") if turn.form == "heading" else turn for turn in meeting.turns)
        text = analyse(replace(meeting, turns=turns, sections=()))
        case = _in_words(text, (int(text.turn_edges[section.first_turn]) for section in meeting.sections))
        if case.boundaries:
            yield case


def _in_turns(meeting: Meeting, boundaries: Iterable[int], domain: str | None = None) -> SegmentedText:
    text = analyse(meeting)
    inner = sorted({turn for turn in boundaries if 0 < turn < len(meeting.turns)})
    return SegmentedText(text, np.searchsorted(text.starts, text.turn_edges[:-1]), inner, domain)


def _in_words(text: Text, offsets: Iterable[int]) -> SegmentedText:
    tokens = set(np.searchsorted(text.starts, list(offsets)).tolist()) - {0, len(text.tokens)}
    return SegmentedText(text, np.arange(len(text.tokens)), sorted(tokens))
