"""A meeting as arrays of tokens and sentences."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, count
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from annotate.languages import ENGLISH, Language, language_named
from annotate.records import Form, Meeting
from annotate.text.detection import detect_language
from annotate.text.words import TOKEN, fold, term_function
from annotate.traits import Trait, WordRows, WordTable, trait

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
T = TypeVar("T")

# Captions without punctuation still need places where a segment or a passage can end.
LONGEST_SENTENCE = 80
_SENTENCE_END = re.compile(r"[.?!…]\S{0,3}\s|[。？！।॥؟]")
# In characters.
_PAGE = 20_000
_FORMS = WordTable()
folded_forms = trait(fold, object)


@dataclass(frozen=True, eq=False)
class Text:
    """The tokens and sentences of one meeting.

    `body` is every turn followed by a line end, and all offsets point into it. Each `*_edges` array has one more
    entry than there are turns or sentences, so that number `n` runs from `edges[n]` to `edges[n + 1]`.
    A sentence lies within one turn. A turn without words has no sentence.
    """

    meeting: Meeting
    body: str
    turn_edges: Ints
    # The distinct words as written; a token is a number in this list.
    forms: list[str]
    # The same, as a trait takes them.
    rows: WordRows
    tokens: Ints
    starts: Ints
    # The distinct stretches between words, and for each token the number of the one before it.
    gaps: list[str]
    gap_before: Ints
    # In tokens.
    sentence_edges: Ints
    sentence_turns: Ints
    language: Language = ENGLISH

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_turns)

    @cached_property
    def folded(self) -> list[str]:
        """Each form in lower case, without accents."""
        return _as_list(folded_forms(self.rows))

    @cached_property
    def terms(self) -> list[str]:
        """The search term of each form."""
        return _as_list(self.term_array)

    @property
    def term_array(self) -> NDArray[np.object_]:
        return _terms(self.language.code)(self.rows)

    @cached_property
    def is_stop(self) -> Flags:
        """For each form, whether it is a stop word."""
        return _listed(self.language.stop_words)(self.rows)

    def among(self, words: frozenset[str]) -> Flags:
        """For each token, whether it is one of these folded words. The answers are kept, so the words must be fixed."""
        return self.of_tokens(_listed(words))

    def of_tokens(self, of_forms: Trait) -> NDArray[Any]:
        return of_forms(self.rows).take(self.tokens)

    @cached_property
    def speakers(self) -> list[str]:
        """In order of appearance."""
        return list(filter(None, dict.fromkeys([turn.speaker for turn in self.meeting.turns])))

    def sentences_in(self, form: Form) -> Flags:
        """For each sentence, whether its turn has this form."""
        names, numbers = self._sentence_forms
        return np.asarray(numbers == (names.index(form) if form in names else -1))

    @cached_property
    def _sentence_forms(self) -> tuple[list[str], Ints]:
        names, numbers = numbered([turn.form for turn in self.meeting.turns])
        return names, numbers[self.sentence_turns]

    @cached_property
    def token_sentences(self) -> Ints:
        """The sentence of each token."""
        return np.repeat(np.arange(self.sentence_count), np.diff(self.sentence_edges))

    @cached_property
    def sentence_offsets(self) -> list[int]:
        """Edges in `body` that leave nothing out: what lies between two sentences goes with the first."""
        first = self.sentence_edges[:-1]
        leads = np.array([len(gap) - len(gap.rstrip("\"'“‘([$£€#@¿¡")) for gap in self.gaps])
        offsets = self.starts[first] - leads[self.gap_before[first]]
        opens_turn = np.diff(self.sentence_turns, prepend=-1) > 0
        offsets[opens_turn] = self.turn_edges[self.sentence_turns[opens_turn]]
        offsets[:1] = 0
        return [*offsets.tolist(), len(self.body)]

    def written(self, first: Ints, length: Ints) -> list[str]:
        """Runs of tokens, as they stand in the record."""
        last, several = first + length - 1, np.flatnonzero(length > 1)
        found = _as_list(self.rows.take(self.tokens[last]).words())
        spans = self.starts[first[several]].tolist(), self.starts[last[several]].tolist()
        for number, start, end in zip(several.tolist(), *spans, strict=True):
            found[number] = self.body[start:end] + found[number]
        return found

    def sentence(self, number: int) -> str:
        """A sentence as written."""
        turn = self.sentence_turns[number]
        start = max(self.sentence_offsets[number], self.turn_edges[turn])
        return self.body[start : min(self.sentence_offsets[number + 1], self.turn_edges[turn + 1])].strip()

    def turns_of(self, sentences: range) -> range:
        """The turns that a run of sentences touches, with the wordless turns that follow it."""
        start, end = self.sentence_offsets[sentences.start], self.sentence_offsets[sentences.stop]
        first, last = np.searchsorted(self.turn_edges, [start, end - 1], side="right") - 1
        return range(first, last + 1)


def analyse(meeting: Meeting) -> Text:
    """Tokenises a meeting, once for all stages. Its language is detected unless it states one."""
    said = [turn.text for turn in meeting.turns]
    body = "\n".join([*said, ""])
    language = language_named(meeting.language or detect_language(body))
    turn_edges = _edges(_lengths(said) + 1)
    forms, tokens, starts = _words(body)
    rows = _FORMS.enter(forms)
    gaps, gap_before = _gaps(body, starts, starts + _lengths(forms)[tokens])
    turns = stretches_of(np.searchsorted(starts, turn_edges[:-1]), len(starts))

    opens = np.array([bool(_SENTENCE_END.search(gap)) for gap in gaps], dtype=bool)[gap_before]
    shortened = _abbreviations(language)(rows)[tokens]
    full_stop = np.array([gap == ". " for gap in gaps], dtype=bool)[gap_before]
    opens[1:] &= ~(shortened[:-1] & full_stop[1:])
    opens |= np.diff(turns, prepend=-1) > 0
    position = np.arange(len(tokens))
    opens |= (position - np.maximum.accumulate(position * opens)) % LONGEST_SENTENCE == 0
    first = np.flatnonzero(opens)
    edges = np.append(first, len(tokens))
    return Text(meeting, body, turn_edges, forms, rows, tokens, starts, gaps, gap_before, edges, turns[first], language)


def once_for_each_text(function: Callable[[Text], T]) -> Callable[[Text], T]:
    """Keeps a result for as long as its text lives. Callers share it, and must not change it."""
    results: WeakKeyDictionary[Text, T] = WeakKeyDictionary()

    def remembered(text: Text) -> T:
        if text not in results:
            results[text] = function(text)
        return results[text]

    return remembered


def stretches_of(starts: Ints, count: int) -> Ints:
    """For each of `count` tokens, the number of the last stretch that starts at or before it; -1 if there is none."""
    return np.asarray(np.bincount(starts, minlength=count + 1)[:count].cumsum() - 1)


def numbered(items: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and each item's number among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    found = np.fromiter(map(numbers.__getitem__, items), np.int64)
    return list(numbers), found


def _words(body: str) -> tuple[list[str], Ints, Ints]:
    """Forms, tokens and starts. No token spans a space, so the slow pattern sees each chunk between spaces once."""
    distinct, chunks = numbered(chain.from_iterable(map(_chunks, _pages(body))))
    # Splitting gives gaps and words in turn, and their lengths give the offsets, at a third of finditer's cost.
    parts = TOKEN.split(" ".join(distinct))
    forms, tokens = numbered(parts[1::2])
    starts, sizes = _lengths(parts).cumsum()[:-1:2], _lengths(distinct) + 1
    opens = _edges(sizes)
    firsts = np.searchsorted(starts, opens)
    counts = np.diff(firsts)[chunks]
    words = np.repeat(firsts[chunks] - _edges(counts)[:-1], counts) + np.arange(counts.sum())
    return forms, tokens[words], starts[words] + np.repeat(_edges(sizes[chunks])[:-1] - opens[chunks], counts)


def _pages(body: str) -> Iterator[str]:
    """Whole lines, so that the chunks of a long record are never all in memory."""
    start = 0
    while (end := body.find("\n", start + _PAGE)) >= 0:
        yield body[start:end]
        start = end + 1
    yield body[start:]


def _chunks(page: str) -> list[str]:
    return page.replace("\n", " ").split(" ")


def _gaps(body: str, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """Most are one space, and are not cut out."""
    opens, spaces = np.append(0, ends)[:-1], np.frombuffer(body.encode("ascii", "replace"), np.uint8) == ord(" ")
    others = np.flatnonzero((starts - opens != 1) | ~spaces[opens])
    spans = zip(opens[others].tolist(), starts[others].tolist(), strict=True)
    gaps, numbers = numbered([" ", *[body[start:end] for start, end in spans]])
    gap_before = np.zeros(len(starts), np.int64)
    gap_before[others] = numbers[1:]
    return gaps, gap_before


def _as_list(strings: NDArray[np.object_]) -> list[str]:
    found: list[str] = strings.tolist()
    return found


def _lengths(items: list[str]) -> Ints:
    return np.fromiter(map(len, items), np.int64, len(items))


def _edges(sizes: Ints) -> Ints:
    edges = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=edges[1:])
    return edges


@cache
def _abbreviations(language: Language) -> Trait:
    """Tells whether a full stop after a word leaves the sentence open."""
    listed, has_ordinals = language.words("text.abbreviations"), "." in language.phrases("text.ordinal_mark")

    def is_abbreviation(form: str) -> bool:
        is_initial = form in ("e", "g") or (len(form) == 1 and form.isupper() and form != "I")
        return is_initial or fold(form) in listed or (has_ordinals and len(form) < 3 and form.isdecimal())

    return trait(is_abbreviation)


@cache
def _terms(language: str) -> Trait:
    return trait(term_function(language), object)


@lru_cache(maxsize=256)
def _listed(words: frozenset[str]) -> Trait:
    return trait(words.__contains__, bool, folded_forms)
