"""Caches for functions that are called for every word or every line of every record."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])
# Just short of the size at which a dict doubles its table.
_MOST = 43_000
_MOST_LINES, _LONGEST_LINE = 2048, 1000


class _Memo(dict[K, V]):
    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST:
            self.clear()
        value = self[key] = self._function(key)
        return value


def memoised(function: Callable[[K], V]) -> Callable[[K], V]:
    """Forgets everything when full. `lru_cache` takes twice as long and twice the memory to keep its order."""
    return _Memo(function).__getitem__


def memoised_by_line(function: F) -> F:
    """For a function of a line, which minutes often repeat. A long text is not kept, as it may be a whole record."""
    recent = lru_cache(_MOST_LINES)(function)

    @wraps(function)
    def call(line: str, *others: Hashable) -> Any:
        return recent(line, *others) if len(line) < _LONGEST_LINE else function(line, *others)

    return cast(F, call)
