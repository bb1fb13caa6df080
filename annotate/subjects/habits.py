"""One record's statistics on wording and subjects, from which the archive's own are learnt."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from annotate.segmenters.sections import section_starts
from annotate.subjects.boilerplate import Hashes, runs_of
from annotate.subjects.cues import cue_key, plain_forms
from annotate.subjects.evidence import is_content, weigh
from annotate.subjects.model import ROUTINE, model
from annotate.text.analysis import Ints, Text
from annotate.text.phrases import Phrases
from annotate.traits import sorted_set

_BLOCK = 250
_SHORT_HEADING = 5


class Habits(NamedTuple):
    """A block is a section of the record, or a few hundred words of a long one."""

    blocks: int
    # The blocks that have each word and each cue.
    spread: dict[str, int]
    runs: Hashes
    headings: set[str]
    # The body that met.
    series: str
    # A column for each phrase of each block that has a subject: the phrase's number above the subject's.
    filed: Ints


def habits_of(text: Text, phrases: Phrases) -> Habits:
    fitted, titles = model(), section_starts(text)
    sections = text.sentence_edges[sorted({0, *titles})]
    ends = [*sections[1:].tolist(), len(text.tokens)]
    starts = np.concatenate(
        [np.arange(a, max(b - _BLOCK // 2, a + 1), _BLOCK) for a, b in zip(sections, ends, strict=True)]
    )

    def by_block(at: Ints, items: Ints) -> tuple[Ints, Ints]:
        size = items.max(initial=0) + 1
        block, item = np.divmod(sorted_set((np.searchsorted(starts, at, side="right") - 1) * size + items), size)
        return block, item

    found, content = fitted.cues.find(text), np.flatnonzero(is_content(text)[text.tokens])
    spread: dict[str, int] = defaultdict(int)
    blocks = np.bincount(by_block(content, text.tokens[content])[1])
    forms = np.flatnonzero(blocks)
    for word, count in zip(plain_forms(text.rows.take(forms)).tolist(), blocks[forms].tolist(), strict=True):
        spread[word] += count
    for cue in by_block(found.first[found.length > 1], found.cue[found.length > 1])[1].tolist():
        spread[fitted.cues.keys[cue]] += 1
    evidence = weigh(text, starts, found, ~(phrases.people | phrases.verbs), {})
    scores, rows = evidence.scores, np.arange(len(starts))
    best = scores[:, :ROUTINE].argmax(axis=1)
    sure = (scores[rows, best] > scores[:, ROUTINE]) & (evidence.cues[rows, best] > 0)
    block, phrase = by_block(phrases.first, phrases.number)
    filed = np.stack([phrase, best[block]])[:, sure[block]]
    headings = {cue_key(title) for title in titles.values() if len(title.split()) <= _SHORT_HEADING}
    return Habits(len(starts), spread, sorted_set(runs_of(text)), headings, cue_key(text.meeting.series or ""), filed)
