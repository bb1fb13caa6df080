"""Regular expressions for long lists of words, which are slow both to compile and to search for."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

# Each further letter makes a string about this many times rarer.
_RARITY = 4
# A search costs about as much as looking for so many strings.
_SEARCH_COST = 400


class LazyPattern:
    """Acts as `re.compile(pattern, flags)` does, but is compiled on first use, and searches only where it may match.

    `re` tries every alternative at every place in a text, where `in` skips through it. So a search first looks for
    the pattern's clues: a few plain strings, of which every match holds one.
    """

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.match

    @cached_property
    def fullmatch(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.fullmatch

    @cached_property
    def clues(self) -> tuple[str, ...]:
        found = _clues(_parser.parse(self.pattern, self._flags), "")
        return tuple(sorted(it for it in found if not any(other in it for other in found - {it})))

    def may_match(self, text: str) -> bool:
        caseless = _caseless(text)
        for clue in self.clues:  # noqa: SIM110 (`any` takes twice as long)
            if clue in caseless:
                return True
        return False

    def search(self, text: str) -> re.Match[str] | None:
        return self.compiled.search(text) if self.may_match(text) else None

    def finditer(self, text: str, start: int = 0) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text, start) if self.may_match(text) else iter(())

    def sub(self, replacement: str, text: str) -> str:
        return self.compiled.sub(replacement, text) if self.may_match(text) else text

    def split(self, text: str) -> list[str]:
        return self.compiled.split(text) if self.may_match(text) else [text]


@lru_cache(maxsize=8)
def _caseless(text: str) -> str:
    """To `re`, the Turkish letters are cases of "i"."""
    return text.replace("İ", "i").replace("ı", "i").casefold()


def _clues(sequence: Any, run: str) -> set[str]:
    """The best of the sets that each part of a parsed pattern offers. `run` is the plain text just before it."""
    offers = []
    for operator, value in sequence:
        if operator.name == "LITERAL":
            run += _caseless(chr(value))
            continue
        if operator.name == "FAILURE" or (operator.name == "ASSERT_NOT" and not value[1]):
            return set()  # An empty list gives "(?!)".
        offers.append({run})
        if operator.name == "BRANCH":
            offers.append({clue for branch in value[1] for clue in _clues(branch, run)})
        elif operator.name == "SUBPATTERN" or (operator.name.endswith("_REPEAT") and value[0]):
            offers.append(_clues(value[-1], run))
        run = ""
    return min([*offers, {run}], key=lambda clues: sum(1 + _SEARCH_COST * _RARITY ** (1 - len(it)) for it in clues))
