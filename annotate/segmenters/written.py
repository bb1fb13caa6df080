"""Topics in written text, where a change of vocabulary is most of the evidence."""

import numpy as np

from annotate.segmenters.cohesion import REACH, cheapest_split, content_terms, in_parts, run_lengths, spelling_costs
from annotate.segmenters.meaning import distances, running_vectors
from annotate.segmenters.phrase_sets import phrase_keys, starts_phrase
from annotate.segmenters.transitions import OPENING
from annotate.segmenters.windows import standard, window_sums
from annotate.text.analysis import Floats, Text

# Of the sentences that start within one stretch of this many words, only the likeliest may open a segment.
_STRETCH = 12
_SHORTEST = 40
# The published method takes both from the text's length, so that an item would be split differently in a longer file.
_VOCABULARY = 750
_PENALTY = 8.0
_MEANING_WEIGHT = 2.0


def written_boundaries(text: Text, granularity: float, longest: int) -> list[int]:
    """The sentences that start a topic. No topic has more than `longest` words."""
    starts = text.sentence_edges[:-1]
    hints = _layout_hints(text)
    hints[0] = hints.max() + 1
    ranked = np.lexsort((-hints, starts // _STRETCH))
    openers = ranked[np.flatnonzero(np.diff(starts // _STRETCH, prepend=-1))]
    edges = np.append(starts[openers], len(text.tokens))
    positions, terms = content_terms(text)
    blocks = np.searchsorted(edges, positions, side="right") - 1
    costs = spelling_costs(blocks, terms, len(openers), REACH, _VOCABULARY / np.clip(granularity, 0.01, 100))
    turns_away = standard(distances(running_vectors(text, edges, positions, terms), width=2))
    costs[:-1] += (_PENALTY - _MEANING_WEIGHT * turns_away - hints[openers[1:]])[:, None]
    for rows in in_parts(len(costs)):
        lengths = run_lengths(edges, REACH, rows)
        costs[rows][(lengths < _SHORTEST) | (lengths > longest)] = np.inf
    return [int(openers[block]) for block in cheapest_split(costs)]


def _layout_hints(text: Text) -> Floats:
    """How much each sentence looks like the start of an item, in the units of the penalty."""
    starts, turns = text.sentence_edges[:-1], text.sentence_turns
    opens_paragraph = np.diff(turns, prepend=-1) > 0
    in_heading = text.sentences_in("heading")
    follows_heading = np.append(False, in_heading[:-1])
    announced = window_sums(starts_phrase(phrase_keys(text), OPENING), starts, (0, 5))[0] > 0
    hints: Floats = 3.0 * announced + 2.0 * in_heading - 3.0 * ~opens_paragraph * opens_paragraph[1:].any()
    hints[follows_heading] -= 10
    return hints
