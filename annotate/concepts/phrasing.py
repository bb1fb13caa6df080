"""Finds the noun phrase that says best what a segment is about, to stand as its title."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from annotate.concepts.meanings import Meaning
from annotate.concepts.titles import ARTICLES, MOST_WORDS, capitalised
from annotate.languages import ENGLISH
from annotate.subjects.evidence import word_bags
from annotate.text.analysis import Flags, Ints, Text
from annotate.text.english import in_running_text
from annotate.text.grammar import after
from annotate.text.phrases import Phrases, Shape
from annotate.text.stopwords import OFFICES, PROCEDURE_HEADS, STOP_WORDS
from annotate.text.vectors import Vectors, form_vectors, unit, vectors, weighted_sums
from annotate.text.words import TOKEN, fold, term_set
from annotate.traits import trait

# In a segment's gist, against its salient phrases: all its nouns, and those of the record's other segments.
_NOUNS, _ELSEWHERE = 0.7, 0.5
# A title is made around this many of the salient phrases, at this many of the places of each.
_PHRASES_TRIED, _PLACES_TRIED = 8, 12
# Added to a phrase's nearness to the gist: for the salience that it covers, for each word, and for being repeated.
_COVERING, _FULLER, _REPEATED = 1.5, 0.02, 0.03
# Added for opening the segment. A phrase this many words in gets half.
_EARLY, _OPENING_WORDS = 0.04, 40
# Two phrases joined by `and` have no more words than this, and must be this much better than one alone.
MOST_IN_TWO, _SECOND = 6, 0.08
_LONGEST_JOB_TITLE = 3
_LINKS, _LOOSE_LINKS = ENGLISH.words("topics.links"), ENGLISH.words("topics.loose_links")
_NO_TITLES = PROCEDURE_HEADS | ENGLISH.words("topics.linking_nouns") | frozenset(ENGLISH.meanings("months"))
_Span = tuple[int, int]
_is_lower = trait(str.islower)


class SalientPhrase(NamedTuple):
    """`share` is its salience, `places` are the tokens at which its segment has it, and `vector` is a row's number."""

    lemma: str
    share: float
    places: Ints
    vector: int


@cache
def _with_plurals(words: frozenset[str]) -> frozenset[str]:
    return words.union(f"{word}s" for word in words)


class Phrasing:
    """A noun phrase is a run of nouns and their modifiers, or several such runs linked by a word such as `of`."""

    def __init__(
        self,
        text: Text,
        starts: Ints,
        phrases: Phrases,
        meanings: Sequence[Sequence[Meaning]],
        phrase_vectors: Vectors,
        repeated: Flags,
        shares: Mapping[str, float],
    ) -> None:
        """The segments start at these tokens, and `phrase_vectors` has a row for each salient phrase.

        `repeated` marks boilerplate, and `shares` says how common words are.
        """

        def among(words: frozenset[str]) -> Flags:
            return text.among(_with_plurals(words))

        nominal, joined, job = phrases.nominal & ~repeated, phrases.joined, among(OFFICES)
        table, lower = form_vectors(text), text.of_tokens(_is_lower)
        nouns = unit(word_bags(text, starts, nominal, shares).sums(table, len(starts)))
        self._backgrounds = _NOUNS * nouns - _ELSEWHERE * (nouns.sum(axis=0) - nouns) / max(len(starts) - 1, 1)
        for _ in range(_LONGEST_JOB_TITLE - 1):
            job |= after(job & joined) & nominal
        nominal &= ~job & ~among(_NO_TITLES)
        # In lower case, an unknown word that is no term is a slip or was broken off.
        slips = [not meant and p.shape == Shape.UNKNOWN for p, meant in zip(phrases.distinct, meanings, strict=True)]
        at = phrases.first[np.array(slips, bool)[phrases.number]]
        nominal[at] &= ~lower[at]
        continues = nominal & joined & np.append(False, nominal[:-1])
        firsts = np.flatnonzero(nominal & ~continues)
        stops = np.flatnonzero(nominal & ~np.append(continues[1:], False)) + 1
        link, following = stops[:-1], firsts[1:]
        near = (following - link == 1) | ((following - link == 2) & among(ARTICLES)[following - 1])
        named = ~lower[following]
        links = among(_LINKS)[link] | (among(_LOOSE_LINKS)[link] & named)
        self._linked = [*(links & joined[link] & joined[following] & near).tolist(), False]
        self._text, self._starts, self._firsts, self._stops = text, starts, firsts.tolist(), stops.tolist()
        table[text.is_stop] = 0
        self._vectors, self._phrase_vectors = table, phrase_vectors

    def nearness(self, segment: int, salient: Sequence[SalientPhrase], heading: str) -> float:
        """The cosine of a heading with its segment's gist."""
        words = (word for word in TOKEN.findall(fold(heading)) if word not in STOP_WORDS)
        return float(unit(vectors(words).sum(axis=0)) @ self._gist(segment, salient))

    def title(self, segment: int, salient: Sequence[SalientPhrase], heading: str, most: int) -> str:
        """The best phrase, or the best two of `most` words in all. It does not repeat the heading before it."""
        text, said = self._text, term_set(heading)
        stems = [term_set(phrase.lemma) for phrase in salient]
        salience: dict[str, float] = defaultdict(float)
        for phrase, own in zip(salient, stems, strict=True):
            for stem in own - said:
                salience[stem] += phrase.share / len(own)
        new = [phrase for phrase, own in zip(salient, stems, strict=True) if not own <= said]
        found: dict[tuple[int, ...], set[_Span]] = defaultdict(set)
        for span in self._spans(at for phrase in new[:_PHRASES_TRIED] for at in phrase.places[:_PLACES_TRIED].tolist()):
            found[tuple(text.tokens[span[0] : span[1]].tolist())].add(span)
        if not found:
            return ""
        spans, words = list(map(min, found.values())), [set(map(text.terms.__getitem__, forms)) for forms in found]
        sizes, uses = np.array(list(map(len, found))), np.array(list(map(len, found.values())))
        covered = np.array([sum(map(salience.__getitem__, sorted(own))) for own in words])
        merits = _COVERING * covered / sum(phrase.share for phrase in new) + _REPEATED * np.log(uses) - _SECOND
        merits += _FULLER * np.minimum(sizes, MOST_IN_TWO)
        merits += _EARLY / (1 + (np.array(spans)[:, 0] - self._starts[segment]) / _OPENING_WORDS)
        forms = np.fromiter(chain.from_iterable(found), np.int64)
        sums = weighted_sums(self._vectors, forms, np.arange(len(found)).repeat(sizes), 1.0, len(found))
        dots, products = sums @ self._gist(segment, new), sums @ sums.T
        squares = products.diagonal() + 1e-6
        alone = dots / np.sqrt(squares) + merits
        scores = (dots[:, None] + dots) / np.sqrt(np.abs(squares[:, None] + squares + 2 * products) + 1e-6)
        scores += merits[:, None] + merits
        # One word that is said once would be a stray beside a phrase.
        strays = (sizes == 1) & (uses == 1)
        scores[(sizes[:, None] + sizes > most) | strays[:, None] | strays] = -np.inf
        np.fill_diagonal(scores, alone)
        while True:
            best = divmod(int(scores.argmax()), len(spans))
            one, other = sorted(best, key=lambda n: -alone[n])
            if one == other or (words[one].isdisjoint(words[other]) and "and" not in words[one] | words[other]):
                break
            scores[best] = -np.inf
        return capitalised(" and ".join(self._written(spans[n]) for n in dict.fromkeys((one, other))))

    def _gist(self, segment: int, salient: Sequence[SalientPhrase]) -> Vectors:
        shares = np.array([phrase.share for phrase in salient], np.float32)
        directions = unit(self._phrase_vectors[[phrase.vector for phrase in salient]])
        return unit(unit(shares @ directions) + self._backgrounds[segment])

    def _spans(self, places: Iterable[int]) -> Iterator[_Span]:
        firsts, stops, linked = self._firsts, self._stops, self._linked
        for place in places:
            at = bisect_right(firsts, place) - 1
            if at < 0 or place >= stops[at]:
                continue
            # A run that is too long keeps its end, where its head is.
            if stops[at] - firsts[at] > 3 and stops[at] - place <= MOST_WORDS:
                yield place, stops[at]
            for start in range(at, max(at - 3, -1), -1):
                if start < at and not linked[start]:
                    break
                for end in range(at, at + 3):
                    if stops[end] - firsts[start] <= MOST_WORDS:
                        yield firsts[start], stops[end]
                    if not linked[end]:
                        break

    def _written(self, span: _Span) -> str:
        text, (first, stop) = self._text, span
        phrase = text.body[text.starts[first] : text.starts[stop - 1]] + text.forms[text.tokens[stop - 1]]
        words = phrase.removesuffix("'s").removesuffix("’s").split()
        if phrase.isupper() and len(phrase) > 5 and phrase.replace(" ", "").isalpha():
            return " ".join(words).lower()
        opens = text.sentence_edges[text.token_sentences[first]] == first and not any(w.istitle() for w in words[1:2])
        return " ".join([in_running_text(words[0]) if opens else words[0], *words[1:]])
