"""Word vectors, summed from word pieces so that every word has one. training/word_vectors.py fits the table."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from annotate.memo import memoised
from annotate.ontology.builtin import DATA
from annotate.ontology.graph import unpack_strings
from annotate.text.analysis import Floats, Ints, Text, folded_forms
from annotate.traits import Trait, WordTable

Vectors = NDArray[np.float32]
DIMENSIONS = 128
VECTOR = np.dtype((np.float32, DIMENSIONS))
_SCALE = np.float32(1 / 256)
_LONGEST_PIECE = 18
_LONGEST_WORD = 40
_AT_A_TIME = 256
_WORDS = WordTable()


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    saved = np.load(DATA / "word-vectors.npz")
    rows = dict(zip(unpack_strings(saved["pieces"]), count()))
    # The last row is the zero vector of a word with no known piece.
    return rows, np.vstack([saved["vectors"], np.zeros(DIMENSIONS, np.int8)])


@memoised
def _pieces(word: str) -> tuple[int, ...]:
    """The longest that fit, from left to right."""
    rows, pieces, start, word = _table()[0], [], 0, word[:_LONGEST_WORD]
    while start < len(word):
        rest = "##" + word[start : start + _LONGEST_PIECE] if start else word[:_LONGEST_PIECE]
        shortest = 3 if start else 1
        while rest not in rows and len(rest) > shortest:
            rest = rest[:-1]
        pieces.append(rows.get(rest, -1))
        start += len(rest) - shortest + 1
    return tuple(pieces) or (-1,)


def _of_words(words: list[str]) -> Vectors:
    rows, table = _table()
    pieces = [(rows[word],) if word in rows else _pieces(word) for word in words]
    sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
    sums = group_sums(table.take(list(chain.from_iterable(pieces)), axis=0).astype(np.float32), sizes)
    sums *= (_SCALE / np.sqrt(sizes, dtype=np.float32))[:, None]
    return sums


_word_vectors, _form_vectors = Trait(_of_words, VECTOR), Trait(_of_words, VECTOR, folded_forms)


def vectors(phrases: Iterable[str]) -> Vectors:
    """One row for each folded word or phrase. A word that says more has a longer vector."""
    words = [phrase.split() or [""] for phrase in phrases]
    rows = _word_vectors(_WORDS.enter(list(chain.from_iterable(words))))
    return rows if len(rows) == len(words) else group_sums(rows, np.fromiter(map(len, words), np.int64, len(words)))


def form_vectors(text: Text, forms: Ints | None = None) -> Vectors:
    """One row for each form, or for those with these numbers."""
    return _form_vectors(text.rows if forms is None else text.rows.take(forms))


def group_sums(rows: Vectors, sizes: Ints) -> Vectors:
    """The sums of successive groups of rows, none of them empty. For small groups it beats `np.add.reduceat`."""
    firsts = sizes.cumsum() - sizes
    sums: Vectors = rows.take(firsts, axis=0)
    for place in range(1, sizes.max(initial=0)):
        longer = np.flatnonzero(sizes > place)
        sums[longer] += rows.take(firsts[longer] + place, axis=0)
    return sums


def weighted_sums(table: Vectors, items: Ints, groups: Ints, weights: Floats | float, count: int) -> Vectors:
    """For each of `count` groups, the weighted sum of its items' rows of the table. The groups must be in order."""
    sums = np.zeros((count, table.shape[1]), np.float32)
    # As products of small matrices, which is several times faster than `np.add.reduceat`.
    for start in range(0, len(items), _AT_A_TIME):
        some = slice(start, start + _AT_A_TIME)
        first, own = groups[start], groups[some]
        shares = np.zeros((own[-1] - first + 1, len(own)), np.float32)
        shares[own - first, np.arange(len(own))] = weights if isinstance(weights, float) else weights[some]
        sums[first : own[-1] + 1] += shares @ table.take(items[some], axis=0)
    return sums


def dots(one: Vectors, rows: Ints, other: Vectors, other_rows: Ints) -> Vectors:
    """The products of pairs of rows. A few are fetched at a time, as all would take a kilobyte a pair."""
    products = np.zeros(len(rows), np.float32)
    for start in range(0, len(rows), _AT_A_TIME):
        some = slice(start, start + _AT_A_TIME)
        np.vecdot(one.take(rows[some], axis=0), other.take(other_rows[some], axis=0), out=products[some])
    return products


def unit(rows: Vectors) -> Vectors:
    lengths = np.sqrt(np.vecdot(rows, rows))[..., None]
    scaled: Vectors = rows * (1 / np.maximum(lengths, np.float32(1e-6)))
    return scaled


@cache
def _whole_words() -> tuple[list[str], Vectors]:
    rows, table = _table()
    words = [piece for piece in rows if piece.isalpha() and len(piece) > 2]
    return words, unit(table[[rows[word] for word in words]].astype(np.float32))


def nearest_words(word: str, least: float, most: int) -> dict[str, float]:
    """The table's words whose cosine with a folded word is at least `least`, the nearest first."""
    words, rows = _whole_words()
    cosines = rows @ unit(vectors([word]))[0]
    near = np.flatnonzero(cosines >= least)
    return {words[row]: float(cosines[row]) for row in near[np.argsort(-cosines[near], kind="stable")[:most]]}
