"""What a summary is made from: a request, and the sentences of the passages that answer it best."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from annotate.annotations import Outcome
from annotate.outcomes.screening import is_spoken
from annotate.records import Meeting, Turn
from annotate.text.analysis import Floats, analyse, numbered
from annotate.text.fillers import tidy
from annotate.text.words import stop_terms, terms

STOP_TERMS = stop_terms()
# In words.
_PIECE = 20


class SummaryRequest(NamedTuple):
    """What is asked, as search terms."""

    # The query's, or else the words under its concepts.
    keywords: tuple[str, ...]
    # The labels of the chosen concepts, or else of the results' main topics.
    title: tuple[str, ...] = ()
    # Those whom a question names.
    speakers: frozenset[str] = frozenset()
    # The whole query, in order and with its stop words.
    wording: tuple[str, ...] = ()
    # Unless the query is a question: for each keyword and concept, the runs of terms that name it, as " solar panel ".
    subjects: tuple[tuple[str, ...], ...] = ()
    # If there are any, no one else is quoted.
    only: frozenset[str] = frozenset()
    # Whether the query asks for decisions or actions, and so for nothing else.
    outcomes_only: bool = False

    def allows(self, speaker: str | None) -> bool:
        return not self.only or speaker in self.only


class RetrievedPassage(NamedTuple):
    """A retrieved passage. Passages are given in the order in which they were said."""

    turns: tuple[Turn, ...]
    # Higher is better, on any scale.
    score: float
    # Passages of one meeting share this.
    meeting: str = ""
    # The decisions on the subject that start here, each with the number of its turn within the excerpt.
    decisions: tuple[Outcome, ...] = ()
    # From 0 to 1: how much of the query its segment has, against the best.
    coverage: float = 1.0
    language: str = "en"


class Sentence(NamedTuple):
    """A sentence that a summary may quote, and which turn of which excerpt it is from."""

    excerpt: int
    turn: int
    # Counted through all the excerpts, so that sentences sort as they were said.
    number: int
    speaker: str | None
    text: str = ""
    terms: tuple[str, ...] = ()
    # The terms that are no stop words.
    content: tuple[str, ...] = ()
    language: str = "en"

    def saying(self, text: str) -> "Sentence":
        words, stops = tuple(terms(text, self.language)), stop_terms(self.language)
        return self._replace(text=text, terms=words, content=tuple(word for word in words if word not in stops))

    @property
    def cost(self) -> int:
        """Its share of the word budget. The speaker's name has to be read too."""
        return len(self.text.split()) + len((self.speaker or "").split())


def sentences_of(excerpts: Sequence[RetrievedPassage]) -> list[Sentence]:
    """All that have some content and are no headings, with speech tidied."""
    places = [(number, n) for number, excerpt in enumerate(excerpts) for n in range(len(excerpt.turns))]
    turns = tuple(turn for excerpt in excerpts for turn in excerpt.turns)
    text = analyse(Meeting("", "", turns, language=excerpts[0].language if excerpts else "en"))
    sentences: list[Sentence] = []
    for number, place in enumerate(text.sentence_turns.tolist()):
        turn = turns[place]
        excerpt, line = places[place]
        said, language = " ".join(text.sentence(number).split()), excerpts[excerpt].language
        for piece in _pieces(tidy(said, language)) if is_spoken(turn) else [said]:
            sentence = Sentence(excerpt, line, len(sentences), turn.speaker, language=language).saying(piece)
            if sentence.content and turn.form != "heading":
                sentences.append(sentence)
    return sentences


def _pieces(said: str) -> list[str]:
    """Captions without punctuation would give no sentence short enough to quote."""
    words = said.split()
    if len(words) <= 2 * _PIECE or any(mark in said for mark in ",.?"):
        return [said]
    return [" ".join(piece) for piece in np.array_split(words, len(words) // _PIECE)]


def term_counts(sentences: Sequence[Sentence]) -> tuple[list[str], Floats]:
    """The distinct content terms, and a row of their counts for each sentence."""
    contents = [sentence.content for sentence in sentences]
    distinct, columns = numbered([term for content in contents for term in content])
    counts = np.zeros((len(sentences), len(distinct)))
    np.add.at(counts, (np.repeat(np.arange(len(contents)), list(map(len, contents))), columns), 1)
    return distinct, counts


def fill(ranked: Iterable[Sentence], words: int) -> list[Sentence]:
    """Takes sentences in order, skipping those that do not fit or were said before."""
    chosen: dict[tuple[str, ...], Sentence] = {}
    for sentence in ranked:
        if sentence.cost <= words and sentence.terms not in chosen:
            chosen[sentence.terms] = sentence
            words -= sentence.cost
    return list(chosen.values())
