"""Facts about words, worked out once for each word and then fetched for a whole record with numpy.

The same few thousand words make up most of every record. So a process enters each word in a table, and a record's
words are rows of that table. A `Trait` is a column, which is filled in as its rows are asked for.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

# A full table is left to the records that use it, and another is begun.
_ROWS = 1 << 16
N = TypeVar("N", bound=np.integer)


class _Table:
    def __init__(self, size: int) -> None:
        self.words = np.empty(size, object)
        self.rows: dict[str, int] = defaultdict(count().__next__)


class WordRows(NamedTuple):
    """Some words, as rows of a table."""

    table: _Table
    rows: NDArray[np.intp]

    def take(self, places: NDArray[Any]) -> "WordRows":
        return WordRows(self.table, self.rows[places])

    def words(self) -> NDArray[np.object_]:
        return self.table.words.take(self.rows)


Source = Callable[[WordRows], NDArray[Any]]


class WordTable:
    """Gives words their rows. Threads may share it."""

    def __init__(self) -> None:
        self._table, self._lock = _Table(_ROWS), threading.Lock()

    def enter(self, words: Sequence[str]) -> WordRows:
        with self._lock:
            if len(self._table.rows) + len(words) > len(self._table.words):
                self._table = _Table(max(_ROWS, len(words)))
            table, before = self._table, len(self._table.rows)
            rows = np.fromiter(map(table.rows.__getitem__, words), np.intp, len(words))
            if new := len(table.rows) - before:
                table.words[before : before + new] = list(islice(reversed(table.rows), new))[::-1]
        return WordRows(table, rows)


class Trait:
    """`compute` gives a value for each of a list of words. It must depend on nothing else that can change.

    With another trait as the `source`, it is given that one's values in place of the words.
    """

    def __init__(self, compute: Callable[[list[Any]], ArrayLike], dtype: DTypeLike, source: Source = WordRows.words):
        self._compute, self._dtype, self._source = compute, dtype, source
        self._columns: WeakKeyDictionary[_Table, tuple[NDArray[np.bool_], NDArray[Any]]] = WeakKeyDictionary()

    def __call__(self, words: WordRows) -> NDArray[Any]:
        table, rows = words
        is_new, values = self._columns.get(table) or self._columns.setdefault(
            table, (np.ones(len(table.words), bool), np.empty(len(table.words), self._dtype))
        )
        if len(new := rows.compress(is_new.take(rows))):
            new = sorted_set(new)
            values[new] = self._compute(self._source(WordRows(table, new)).tolist())
            is_new[new] = False
        return values.take(rows, axis=0)


def trait(compute: Callable[[Any], object], dtype: DTypeLike = bool, source: Source = WordRows.words) -> Trait:
    """From a function of one word."""
    return Trait(lambda words: np.fromiter(map(compute, words), dtype, len(words)), dtype, source)


def sorted_set(numbers: NDArray[N]) -> NDArray[N]:
    """As `np.unique`, which takes ten times as long when it is asked for the values alone."""
    ordered, is_first = np.sort(numbers), np.ones(len(numbers), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered.compress(is_first)
