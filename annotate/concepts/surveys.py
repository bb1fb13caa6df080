"""One record's statistics on words and senses. A profile is learnt from many of these."""

import re
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from annotate.languages import ENGLISH
from annotate.stages import Context
from annotate.subjects.habits import Habits, habits_of
from annotate.text.analysis import Flags, Ints, Text
from annotate.text.grammar import after, before
from annotate.text.language import is_foreign
from annotate.text.lexicon import Lexicon, lexicon_of
from annotate.text.phrases import SHAPES, Phrase, Phrases, Shape, as_phrases, find_phrases
from annotate.text.stopwords import OFFICES
from annotate.text.vectors import DIMENSIONS, Vectors, form_vectors, unit, vectors
from annotate.traits import trait

# Words are counted in blocks of this many, so that long and short records weigh alike.
BLOCK = 300
# Content words on either side.
WINDOW = 6
# This many windows stay in the processor's cache.
_CHUNK = 256
USES, BLOCKS, THING, PERSON, CAPITAL, RUNS_ON, PLACED, WRITTEN, OFFICIAL = COLUMNS = range(9)
# In tokens: a record's letterhead and title, the postal address beside an email address, and a department's name.
_LETTERHEAD, _ADDRESS, _DEPARTMENT = 100, 20, 4
_EMAIL = re.compile(r"@(?<=\w@)[\w-]+\.[a-z]")
_DEPARTMENTS = ENGLISH.words("topics.departments")
_IN, _LINKS = frozenset({"in"}), frozenset({"and", "of"})
_has_capital = trait(lambda form: form[0].isupper())
# A capital inside a word (`ePBS breakout`) is its own, and not the sentence's.
_has_own_capital = trait(lambda form: not form[1:].islower() and not form.islower())


@dataclass(frozen=True, eq=False)
class Survey:
    words: int
    phrases: list[Phrase]
    # For each phrase, the columns USES to OFFICIAL.
    counts: NDArray[np.int32]
    # How those that are not plain words are written, by their numbers.
    spellings: dict[int, str]
    # The numbers of the phrases that the ontology knows, and for each the sum of the words around its uses.
    listed: Ints
    contexts: NDArray[np.float16]
    # What the record is about, as a unit vector.
    centre: Vectors
    # Only for a record of the profile's sample.
    habits: Habits | None = None

    @property
    def blocks(self) -> int:
        return -(-self.words // BLOCK)

    def __getstate__(self) -> dict[str, Any]:
        """A worker sends its phrases as two columns, as pickle takes ten times as long over named tuples."""
        columns = [phrase.lemma for phrase in self.phrases], bytes([phrase.shape for phrase in self.phrases])
        return vars(self) | {"phrases": columns}

    def __setstate__(self, state: dict[str, Any]) -> None:
        lemmas, shapes = state["phrases"]
        vars(self).update(state, phrases=as_phrases(zip(lemmas, map(SHAPES.__getitem__, shapes), strict=True)))


# A record in the sample is surveyed for the profile, and soon after tagged.
_done: WeakKeyDictionary[Text, tuple[Lexicon, Phrases, Survey]] = WeakKeyDictionary()


def survey(text: Text, context: Context) -> Survey:
    phrases, found = examine(text, context)
    return replace(found, habits=habits_of(text, phrases)) if found.phrases and not is_foreign(text, "en") else found


def examine(text: Text, context: Context) -> tuple[Phrases, Survey]:
    """A record in another language has no phrases."""
    catalog = context.catalog
    lexicon = lexicon_of(catalog.ontology, frozenset(catalog.overrides.meanings))
    if text not in _done or _done[text][0] is not lexicon:
        foreign = not len(text.tokens) or is_foreign(text, catalog.ontology.language)
        phrases = Phrases.none(len(text.tokens)) if foreign else find_phrases(text, lexicon)
        _done[text] = lexicon, phrases, _survey(text, phrases)
    return _done[text][1:]


def _survey(text: Text, phrases: Phrases) -> Survey:
    distinct, number, size = phrases.distinct, phrases.number, len(phrases.distinct)
    capital = text.of_tokens(_has_capital)
    lasts = phrases.first + phrases.length - 1
    counts = np.zeros((size, len(COLUMNS)), np.int32)
    counts[:, USES] = np.bincount(number, minlength=size)
    blocks = np.sort(phrases.first // BLOCK * size + number)
    counts[:, BLOCKS] = np.bincount(blocks[np.diff(blocks, prepend=-1) > 0] % max(size, 1), minlength=size)
    placed = text.among(_IN)[phrases.first - 1]
    flags = (phrases.thing, phrases.person, capital[lasts], phrases.runs_on, placed, _typed(text)[phrases.first])
    for column, flag in zip((THING, PERSON, CAPITAL, RUNS_ON, PLACED, WRITTEN), flags, strict=True):
        counts[:, column] = np.bincount(number[flag], minlength=size)
    counts[:, OFFICIAL] = np.bincount(number[_official(text, capital)[lasts]], minlength=size)

    shapes = np.array([phrase.shape for phrase in distinct], np.int64)
    spellings: dict[int, str] = {}
    odd = text.of_tokens(_has_own_capital)
    shape = shapes[number]
    hyphened = np.array([gap == "-" for gap in text.gaps], bool)[text.gap_before[np.minimum(phrases.first + 1, lasts)]]
    unusual = flags[2] | capital[phrases.first] | odd[phrases.first] | odd[lasts] | hyphened
    named = np.flatnonzero((shape != Shape.NOUN) & ((shape != Shape.PAIR) | unusual))
    for n, written in zip(number[named].tolist(), phrases.written(text, named), strict=True):
        if spellings.setdefault(n, written) != written:
            spellings[n] = min(spellings[n], written, key=_plainness)

    listed = np.flatnonzero(shapes <= Shape.ACRONYM)
    nouns = vectors([distinct[n].lemma for n in listed.tolist()])
    centre = unit(np.sqrt(counts[listed, USES], dtype=np.float32) @ nouns)
    contexts = _contexts(text, phrases, listed).astype(np.float16)
    return Survey(len(text.tokens), distinct, counts, spellings, listed, contexts, centre)


def _official(text: Text, capital: Flags) -> Flags:
    """For each token, whether it is in a letterhead, a footer or a department: `Director, Support Services`."""
    if text.meeting.kind == "transcript":
        return np.zeros(len(text.tokens), bool)
    named = capital | text.among(_LINKS)
    same_sentence = np.diff(text.token_sentences, prepend=-1) == 0
    follows, precedes = text.among(OFFICES), text.among(_DEPARTMENTS)
    for _ in range(_DEPARTMENT):
        follows |= before(follows) & same_sentence & named
        precedes |= after(precedes & same_sentence) & named
    official: Flags = follows | precedes
    for first in text.meeting.sections[:1]:
        official[: min(np.searchsorted(text.starts, text.turn_edges[first.first_turn]), _LETTERHEAD)] = True
    for at in np.searchsorted(text.starts, [email.start() for email in _EMAIL.finditer(text.body)]).tolist():
        official[max(at - _ADDRESS, 0) : at + _ADDRESS] = True
    return official


def _typed(text: Text) -> Flags:
    """For each token, whether a person wrote it, and not a machine that may mishear."""
    return np.asarray(~text.sentences_in("text") | (text.meeting.kind != "transcript"))[text.token_sentences]


def _plainness(written: str) -> tuple[bool, int, bool]:
    """`ECMA-262` comes before `ecma262`, the singular before the plural, and a heading's capitals last."""
    return written[-1].isdecimal() and written.islower(), len(written), written.isupper() and len(written) > 4


def _contexts(text: Text, phrases: Phrases, listed: Ints) -> Vectors:
    if not len(listed):
        return np.zeros((0, DIMENSIONS), np.float32)
    content = np.flatnonzero(~text.is_stop[text.tokens])
    row_of = np.full(len(phrases.distinct), -1)
    row_of[listed] = np.arange(len(listed))
    kept = np.flatnonzero(row_of[phrases.number] >= 0)
    kept = kept[np.argsort(phrases.number[kept], kind="stable")]
    rows, first = row_of[phrases.number[kept]], phrases.first[kept]
    starts, ends = np.searchsorted(content, first), np.searchsorted(content, first + phrases.length[kept])
    # The form -1, beyond either end of the text, has a zero vector.
    forms = np.pad(text.tokens[content].astype(np.int32), WINDOW, constant_values=-1)
    meanings = form_vectors(text, np.append(np.arange(len(text.forms)), 0))
    meanings[-1] = 0
    sums = np.zeros((len(listed), DIMENSIONS), np.float32)
    preceding = [forms.take(starts + WINDOW - 1 - step) for step in range(WINDOW)]
    words = np.stack([*preceding, *(forms.take(ends + WINDOW + step) for step in range(WINDOW))])
    # A word said twice is no evidence for one of its senses.
    words[words == text.tokens[first]] = -1
    for at in range(0, len(rows), _CHUNK):
        windows, chunk = meanings.take(words[0, at : at + _CHUNK], axis=0), rows[at : at + _CHUNK]
        for column in words[1:, at : at + _CHUNK]:
            windows += meanings.take(column, axis=0)
        sums[chunk[0] : chunk[-1] + 1] += (np.arange(chunk[0], chunk[-1] + 1)[:, None] == chunk) @ unit(windows)
    return sums
