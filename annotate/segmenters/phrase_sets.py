"""The words and short phrases of a text as numbers, so that any list of them is found in one pass."""

from functools import cache
from zlib import crc32

import numpy as np

from annotate.segmenters.transitions import NUMBERS, ORDINALS
from annotate.text.analysis import Flags, Ints, Text, folded_forms
from annotate.traits import trait

# An odd multiplier; products wrap around in 64 bits.
_MIX = 0x2545F4914F6CDD1D
_SPELLINGS = {"ok": "okay", "kay": "okay", "alright": "okay"}
LONGEST_PHRASE = 4
_SLOTS = 1 << 16


def _word_key(word: str) -> int:
    if word in NUMBERS or word.isdigit():
        word = "#"
    elif word in ORDINALS:
        word = "#th"
    return crc32(_SPELLINGS.get(word, word).encode(errors="replace"))


_form_key = trait(_word_key, np.int64, folded_forms)


def phrase_keys(text: Text) -> Ints:
    """`keys[n, token]` stands for the `n + 1` words from that token on."""
    return _extended(text.of_tokens(_form_key))


def _extended(words: Ints) -> Ints:
    keys = np.zeros((LONGEST_PHRASE, len(words)), np.int64)
    keys[0] = words
    for n in range(1, LONGEST_PHRASE):
        keys[n, :-n] = keys[n - 1, :-n] * _MIX + words[n:]
    return keys


class PhraseSet:
    """A numbered set of phrase keys."""

    def __init__(self, keys: Ints) -> None:
        self.keys = np.unique(keys)
        # A key's low bits pick its slot, so that only the few keys that share one need a search.
        self._numbers = np.zeros(_SLOTS, np.int32)
        slots = self.keys % _SLOTS
        self._numbers[slots] = np.arange(len(slots))
        self._crowding = np.bincount(slots, minlength=_SLOTS).clip(max=2).astype(np.int8)

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """The token that starts each match, and the number of its phrase."""
        slots = keys.ravel() & (_SLOTS - 1)
        crowding = self._crowding.take(slots)
        places = np.flatnonzero(crowding > 0)
        wanted, numbers = keys.take(places), self._numbers.take(slots[places]).astype(np.int64)
        shared = np.flatnonzero(crowding[places] > 1)
        numbers[shared] = np.searchsorted(self.keys, wanted[shared]).clip(max=len(self.keys) - 1)
        found = self.keys[numbers] == wanted
        return places[found] % keys.shape[1], numbers[found]


@cache
def _lexicon(phrases: tuple[str, ...]) -> PhraseSet:
    words = [np.array([_word_key(word) for word in phrase.split()]) for phrase in phrases]
    return PhraseSet(np.array([_extended(keys)[len(keys) - 1, 0] for keys in words]))


def starts_phrase(keys: Ints, phrases: tuple[str, ...]) -> Flags:
    """For each token, whether one of the phrases starts there."""
    flags = np.zeros(keys.shape[1], bool)
    flags[_lexicon(phrases).find(keys)[0]] = True
    return flags
