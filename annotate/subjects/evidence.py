"""Scores stretches of a text for each subject, by their words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from annotate.records import Meeting, Turn
from annotate.subjects.cues import Found, plain_forms
from annotate.subjects.model import model
from annotate.text.analysis import Flags, Floats, Ints, Text, analyse, folded_forms
from annotate.text.vectors import Vectors, form_vectors, unit, weighted_sums
from annotate.traits import sorted_set, trait

# How much the likeness of a stretch to a subject's examples counts, and how much its cues do.
_BY_MEANING, _BY_CUES = 1.5, 8.0
# A word or a cue counts half if this share of the archive's blocks have it.
_COMMON_WORD, _COMMON_CUE = 0.15, 0.3
# The first word of a stretch counts double, and the word this far in one and a half times.
_OPENING = 30
_is_word = trait(lambda word: len(word) > 1 and word[0].isalpha(), bool, folded_forms)


class Evidence(NamedTuple):
    """A row for each stretch, and a column for each of the model's."""

    meaning: Vectors
    cues: Vectors

    @property
    def scores(self) -> Floats:
        return np.asarray(_BY_MEANING * self.meaning + _BY_CUES * self.cues, float)


class Bags(NamedTuple):
    """A row for each distinct item of each stretch, sorted by stretch."""

    stretch: Ints
    item: Ints
    amount: Floats

    def sums(self, rows: Vectors, count: int) -> Vectors:
        """For each stretch, the weighted sum of its items' rows."""
        return weighted_sums(rows, self.item, self.stretch, self.amount, count)


def weigh(text: Text, starts: Ints, found: Found, counted: Flags, shares: Mapping[str, float]) -> Evidence:
    """The stretches start at these tokens, and cover the text. `shares` says how common the archive's words are."""
    fitted, count = model(), len(starts)
    words = word_bags(text, starts, counted, shares)
    meaning = unit(words.sums(form_vectors(text), count)) @ fitted.weights
    kept = counted[found.first]
    cues = _bags(starts, found.first[kept], found.cue[kept])
    share = np.array([shares.get(fitted.cues.keys[cue], 0.0) for cue in cues.item.tolist()])
    amount = cues.amount * fitted.strengths[cues.item] * _COMMON_CUE / (_COMMON_CUE + share)
    lengths = np.sqrt(np.bincount(cues.stretch, amount**2, count)) + 1
    return Evidence(meaning, cues._replace(amount=amount / lengths[cues.stretch]).sums(fitted.votes, count))


def word_bags(text: Text, starts: Ints, counted: Flags, shares: Mapping[str, float]) -> Bags:
    """The items are the text's forms."""
    at = np.flatnonzero(counted & is_content(text)[text.tokens])
    bags = _bags(starts, at, text.tokens[at])
    if not shares:
        return bags
    forms = sorted_set(bags.item)
    share = np.zeros(len(text.forms))
    share[forms] = list(map(shares.get, plain_forms(text.rows.take(forms)).tolist(), repeat(0.0)))
    return bags._replace(amount=bags.amount * _COMMON_WORD / (_COMMON_WORD + share[bags.item]))


def is_content(text: Text) -> Flags:
    """For each form."""
    return np.asarray(~text.is_stop & _is_word(text.rows))


def as_stretches(passages: Sequence[str]) -> tuple[Text, Ints]:
    """Short texts as one, with the token at which each starts."""
    return _analysed(tuple(passages))


@lru_cache(maxsize=2)
def _analysed(passages: tuple[str, ...]) -> tuple[Text, Ints]:
    text = analyse(Meeting("", "", tuple(map(Turn, passages))))
    return text, np.searchsorted(text.starts, text.turn_edges[:-1])


def _bags(starts: Ints, at: Ints, items: Ints) -> Bags:
    stretch, size = np.searchsorted(starts, at, side="right") - 1, items.max(initial=0) + 1
    keys, inverse = np.unique(stretch * size + items, return_inverse=True)
    uses = np.bincount(inverse, 1 + 1 / (1 + (at - starts[stretch]) / _OPENING), len(keys))
    return Bags(keys // size, keys % size, np.sqrt(uses))
