"""The runs of terms that a keyword stands for, and where they lie in a text."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from annotate.text.words import TOKEN, terms

Wordings = Mapping[str, set[tuple[str, ...]]]


class Pattern(NamedTuple):
    """Consecutive terms. The last of an `open` pattern is only the start of a term."""

    terms: tuple[str, ...]
    open: bool = False
    # The languages of the records in which it counts; none means all.
    languages: tuple[str, ...] = ()

    @property
    def needle(self) -> str:
        """What to look for in a passage's `terms`."""
        return f" {' '.join(self.terms)}{'' if self.open else ' '}"


class Keyword(NamedTuple):
    """Words as typed, and every way in which a record may have them."""

    text: str
    patterns: tuple[Pattern, ...]


def spaced_terms(text: str, language: str) -> str:
    """A text as a passage holds its terms."""
    return f" {' '.join(terms(text, language))} "


def find_spans(text: str, patterns: Iterable[Pattern], language: str = "en") -> list[tuple[int, int]]:
    """The slices of a text that match, given the language of its record."""
    joined = spaced_terms(text, language)
    held = [it for it in patterns if it.needle in joined and (not it.languages or language in it.languages)]
    tokens = list(TOKEN.finditer(text)) if held else []
    found = []
    for pattern in held:
        at = -1
        while (at := joined.find(pattern.needle, at + 1)) >= 0:
            first = joined.count(" ", 0, at)
            found.append((tokens[first].start(), tokens[first + len(pattern.terms) - 1].end()))
    return found


def wordings(phrases: Iterable[str]) -> Wordings:
    """For `find_words`: each phrase with its plural and possessive, as tokens in lower case under the first of them."""
    table: dict[str, set[tuple[str, ...]]] = {}
    for *start, last in filter(None, map(_lower_words, phrases)):
        for run in ((*start, last + ending) for ending in ("", "s", "'s", "’s")):
            table.setdefault(run[0], set()).add(run)
    return table


def find_words(text: str, wanted: Wordings) -> list[tuple[int, int]]:
    """The slices that have the words as written. By their stems, "organ" would mark "organisation"."""
    said = _lower_words(text)
    runs = [(at, run) for at, word in enumerate(said) if word in wanted for run in wanted[word]]
    tokens = list(TOKEN.finditer(text)) if runs else []
    return [
        (tokens[at].start(), tokens[at + len(run) - 1].end()) for at, run in runs if said[at : at + len(run)] == run
    ]


def joined_spans(found: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """In order, with those that overlap as one."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(found):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return tuple(spans)


def _lower_words(text: str) -> tuple[str, ...]:
    return tuple(map(str.lower, TOKEN.findall(text)))
