"""The wording that an archive repeats in meeting after meeting, which says nothing of any one of them."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from annotate.text.analysis import Flags, Text, folded_forms, once_for_each_text
from annotate.traits import trait

Hashes = NDArray[np.uint32]
# A run of this many words is boilerplate if this share of the records have it.
_RUN, _SHARE, _FEWEST_RECORDS = 6, 0.2, 5
# A large archive holds many bodies, each with wording of its own.
_MANY, _SHARE_OF_MANY = 20, 0.03
_hash = trait(lambda it: 0 if it[:1].isdecimal() else zlib.crc32(it.encode(errors="replace")), np.uint32, folded_forms)


@once_for_each_text
def runs_of(text: Text) -> Hashes:
    """A hash of the run of words that starts at each token. All numbers count as one word, so dates may differ."""
    words = text.of_tokens(_hash)
    hashes = np.zeros(max(len(words) - _RUN + 1, 0), np.uint32)
    for offset in range(_RUN):
        hashes = hashes * np.uint32(16777619) + words[offset : offset + len(hashes)]
    return hashes


def learn_boilerplate(records: Sequence[Hashes]) -> list[int]:
    """From each record's distinct runs. Sorted."""
    hashes, counts = np.unique(np.concatenate(records), return_counts=True)
    least = max(_FEWEST_RECORDS, min(_SHARE * len(records), _MANY + _SHARE_OF_MANY * len(records)))
    return list(hashes[counts >= least].tolist())


def find_boilerplate(text: Text, known: Hashes) -> Flags:
    """For each token. A heading is never boilerplate: a standing item has the same one every time."""
    inside = np.zeros(len(text.tokens), bool)
    if len(known):
        hashes = runs_of(text)
        starts = np.flatnonzero(known.take(np.searchsorted(known, hashes), mode="clip") == hashes)
        inside[(starts[:, None] + np.arange(_RUN)).ravel()] = True
    return inside & ~in_headings(text)


def in_headings(text: Text) -> Flags:
    return text.sentences_in("heading")[text.token_sentences]
