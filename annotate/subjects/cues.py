"""The words and phrases that suggest a subject, and where a text has them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from annotate.languages import ENGLISH
from annotate.memo import memoised
from annotate.text.analysis import Ints, Text, folded_forms, once_for_each_text
from annotate.text.english import usage
from annotate.text.stopwords import STOP_WORDS
from annotate.text.words import TOKEN, fold, respell
from annotate.traits import trait

_LONGEST = 5


@memoised
def plain(folded: str) -> str:
    """In the singular, and in one spelling. It is no stem, as `parking` and `housing` are not `park` and `house`."""
    word = folded.removesuffix("'s")
    singular, *uses = usage(word)
    if not any(uses) and len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        singular = word[:-1]
    return respell(singular)


plain_forms = trait(plain, object, folded_forms)
_is_capitalised = trait(str.istitle)
_is_street = trait(lambda form: form.istitle() and form.lower() in ENGLISH.words("topics.streets"))


@memoised
def cue_key(phrase: str) -> str:
    return " ".join(plain(fold(word)) for word in TOKEN.findall(phrase))


def is_usable(phrase: str) -> bool:
    """Capitals are not compared, so `IT` and `SEND` would be raised by `it` and `send`."""
    word = fold(phrase)
    return word not in STOP_WORDS and not (phrase.isupper() and sum(usage(word)[1:]) > 3)


class Found(NamedTuple):
    """One entry an occurrence, in the order of the text. They do not overlap, and the longest wins."""

    first: Ints
    length: Ints
    cue: Ints


class Cues:
    def __init__(self, keys: Iterable[str]) -> None:
        self.keys = list(keys)
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        self._words: dict[str, int] = {}
        pairs = [[self._words.setdefault(w, len(self._words) + 1) for w in key.split()[:2]] for key in self.keys]
        self._base = len(self._words) + 1
        self._openings = np.unique([pair[0] * self._base + pair[1] for pair in pairs if len(pair) == 2])
        self._cue = trait(lambda word: self.numbers.get(word, -1), np.int64, plain_forms)
        self._word = trait(lambda word: self._words.get(word, 0), np.int64, plain_forms)
        self.find = once_for_each_text(self._find)

    def _find(self, text: Text) -> Found:
        numbers, tokens = self.numbers, text.tokens
        cue, known, length = text.of_tokens(self._cue), text.of_tokens(self._word), np.ones(len(tokens), np.int64)
        pairs = np.flatnonzero((known[:-1] > 0) & (known[1:] > 0))
        codes = known[pairs] * self._base + known[pairs + 1]
        opens = pairs[self._openings.take(np.searchsorted(self._openings, codes), mode="clip") == codes]
        ends = np.minimum(text.sentence_edges[text.token_sentences[opens] + 1], opens + _LONGEST)
        forms = tokens.take(opens[:, None] + np.arange(_LONGEST), mode="clip").ravel()
        words, free = plain_forms(text.rows.take(forms)).reshape(-1, _LONGEST).tolist(), 0
        for first, end, following in zip(opens.tolist(), ends.tolist(), words, strict=True):
            for size in range(end - first if first >= free else 0, 1, -1):
                if (number := numbers.get(" ".join(following[:size]))) is not None:
                    free = first + size
                    cue[first], cue[first + 1 : free], length[first] = number, -1, size
                    break
        at = np.flatnonzero(cue >= 0)
        # "Mill Lane" says where something happened, and not that it was about roads.
        streets = _is_street(text.rows.take(tokens[at])) & _is_capitalised(text.rows.take(tokens[at - 1]))
        at = at[~streets | (length[at] > 1) | (at == 0)]
        return Found(at, length[at], cue[at])
