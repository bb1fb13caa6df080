"""The default segmenter: one method for speech and one for writing, within the record's own sections."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np

from annotate.errors import MinutebookError
from annotate.segmenters.model import SegmenterModel, load_model
from annotate.segmenters.sections import section_starts
from annotate.segmenters.spoken import spoken_boundaries
from annotate.segmenters.unheaded import matter_boundaries
from annotate.segmenters.written import written_boundaries
from annotate.stages import Context
from annotate.text.analysis import Text
from annotate.text.stopwords import FILLERS

# In words, and fewer at a granularity above 1. A record or a section up to this long stays whole.
SHORT_RECORD = 600
SHORT_SECTION = 1200
# In words, at any granularity.
LONGEST_SEGMENT = 5000
# An agenda item of a recording stays whole for about an hour and a half.
LONGEST_ITEM = 15000
# A boundary this near to a section's edge is the same boundary.
_SECTION_MARGIN = 150
# Below this many words there is nothing to compare, however fine the granularity.
_TOO_SHORT = 120
_TALK = FILLERS | {"i", "i'm", "i'll", "you", "you're", "we", "we're", "we'll", "let's", "okay", "ok", "yeah", "so"}
_TALK_SHARE = 0.04


def segment(text: Text, context: Context) -> list[int]:
    """The sentences that start a topic."""
    return find_boundaries(text, load_model(), context.settings.granularity)


def find_boundaries(text: Text, model: SegmenterModel, granularity: float = 1.0) -> list[int]:
    if not 0 < granularity < np.inf:
        raise MinutebookError(f"the granularity must be a number above 0, not {granularity}")
    titles = section_starts(text)
    matters = matter_boundaries(text, titles) if granularity >= 1 else []
    edges = text.sentence_edges[sorted({0, *titles, *matters, text.sentence_count})].tolist()
    short = (SHORT_SECTION if len(edges) > 2 else SHORT_RECORD) / max(granularity, 1)
    short = max(short, _TOO_SHORT)
    if np.diff(edges).max(initial=0) <= short:
        return matters

    def stands(place: int) -> bool:
        section = bisect_right(edges, place)
        start, end = edges[section - 1 : section + 1]
        clear = (start == 0 or place - start > _SECTION_MARGIN) and (end == edges[-1] or end - place > _SECTION_MARGIN)
        return bool(clear and end - start > short)

    # A boundary that gives way to a section's edge makes its neighbour longer.
    longest = LONGEST_SEGMENT - 2 * _SECTION_MARGIN * (len(edges) > 2)
    if is_speech(text):
        found = spoken_boundaries(text, model, granularity, longest)
    else:
        found = written_boundaries(text, granularity, longest)
    found = sorted({*matters, *(sentence for sentence in found if stands(text.sentence_edges[sentence]))})
    return _with_whole_items(text, found, titles) if titles and granularity <= 1 else found


def _with_whole_items(text: Text, boundaries: list[int], titles: dict[int, str]) -> list[int]:
    """An agenda item of a recording keeps only the boundaries without which a segment would be too long."""
    kept, start, in_item = [], 0, False
    for sentence, after in pairwise([*sorted({*boundaries, *titles}), text.sentence_count]):
        if sentence in titles:
            timed = text.meeting.turns[text.sentence_turns[sentence]].start is not None
            start, in_item = sentence, timed and bool(titles[sentence])
        elif not in_item or text.sentence_edges[after] - text.sentence_edges[start] > LONGEST_ITEM:
            kept.append(start := sentence)
    return kept


def is_speech(text: Text) -> bool:
    """A transcript with speakers or times is speech in any language; other records, if they read like talk."""
    meeting = text.meeting
    if meeting.kind == "transcript":
        marked = sum(len(turn.text) for turn in meeting.turns if turn.speaker or turn.start is not None)
        if marked > len(text.body) / 2:
            return True
    return bool(text.among(_TALK).mean() > _TALK_SHARE)
