"""A language's formulas of minutes, and the tests on a sentence that all readers of them share."""

import re
from functools import cache

from annotate.languages import Language, LazyPattern
from annotate.memo import memoised_by_line
from annotate.outcomes.statements import MARKER
from annotate.people.names import Name, name_finder
from annotate.text.folding import fold

WORD = re.compile(r"[^\W\d_]{3,}")
_GAP = re.compile(r"[\s:.,(–—-]*")
_PAUSE = re.compile(r"[,;:]")
# In characters: how far before a name its formula may start.
_NEAR = 24
# In words.
_PLENTY = 6


class Formulas:
    """The lists are named as in the language's file: `motions.nouns`."""

    def __init__(self, language: Language) -> None:
        self.language, self.names = language, name_finder(language)
        self.any_of = cache(self._any_of)
        self.substance = memoised_by_line(self._substance)
        self._idle = language.stop_words | language.words("motions.procedure")
        openers = language.pattern("motions.openers")
        self._opener = LazyPattern(rf"[“\"‘„«]|\W*(?:{MARKER.pattern})?\W*{openers}\b", re.IGNORECASE)

    def _any_of(self, *lists: str) -> LazyPattern:
        """Finds an entry of these lists, as whole words."""
        return LazyPattern(rf"(?<!\w){self.language.pattern(*lists)}(?:(?<!\w)|(?!\w))", re.IGNORECASE)

    def has(self, text: str, *lists: str) -> bool:
        return self.any_of(*lists).search(text) is not None

    def starts(self, text: str, *lists: str) -> bool:
        return self.any_of(*lists).match(text) is not None

    def ends(self, text: str, *lists: str) -> bool:
        """Whether nothing but punctuation follows an entry of these lists."""
        return any(after_gap(text, found.end()) == len(text) for found in self.any_of(*lists).finditer(text))

    def _substance(self, text: str) -> frozenset[str]:
        """The words that say what a motion is about: neither members' names nor words of procedure."""
        plain = frozenset(map(fold, filter(str.islower, WORD.findall(text)))) - self._idle
        # Finding names is slow, and a sentence with this much else in it needs none of its capitals.
        if len(plain) >= _PLENTY:
            return plain
        text = text.replace("/", " / ")
        for name in reversed([name for name in self.names.within(text) if self._is_member(text, name)]):
            text = f"{text[: name.start]} {text[name.end :]}"
        text = self.any_of("people.titles", "people.plurals", "people.ranks").sub("", text)
        return frozenset(map(fold, WORD.findall(text))) - self._idle

    def opens_wording(self, text: str) -> bool:
        """Whether it starts as the wording of a motion does: "That the fee be raised"."""
        return self._opener.match(text) is not None

    def clauses(self, text: str) -> list[str]:
        """The stretches between its "and"s."""
        return self.any_of("people.links").split(text)

    def is_now(self, text: str, at: int) -> bool:
        """Whether what stands here happened at this meeting, and is not supposed or recalled."""
        if not at:
            return True
        lead = self.clauses(text[:at])[-1]
        return not self.has(_PAUSE.split(lead)[-1], "motions.supposing") and not self.has(lead, "motions.recalling")

    def _is_member(self, text: str, name: Name) -> bool:
        """A capital makes a name only after a title, or beside a formula: it may as well be a place's."""
        before, after = text[max(0, name.start - _NEAR) : name.start].rstrip(), text[name.end :].lstrip(" ,")
        return (
            name.titled
            or "/" in (before[-1:], after[:1])
            or self.starts(
                after, "motions.moved", "motions.suggested", "motions.seconded", "voted", "results.withdrawn"
            )
            or self.ends(before, "motions.moved_by", "motions.seconded_by")
        )


@cache
def formulas_of(language: Language) -> Formulas:
    return Formulas(language)


def after_gap(text: str, start: int) -> int:
    """Past the spaces and punctuation between a formula and its name."""
    gap = _GAP.match(text, start)
    return gap.end() if gap else start
