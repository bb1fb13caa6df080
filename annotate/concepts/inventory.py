"""Features of each word sense that need no text. A row is one sense of one lemma."""

import re
from bisect import bisect_right
from functools import cache, partial
from itertools import chain, combinations, groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotate.ontology.areas import resolve
from annotate.ontology.builtin import WORDNET
from annotate.ontology.compiler import lemma_key
from annotate.ontology.graph import Ontology
from annotate.text.analysis import Flags, Ints, numbered
from annotate.text.stopwords import STOP_WORDS
from annotate.text.vectors import DIMENSIONS, Vectors, group_sums, unit, vectors
from annotate.text.words import fold
from annotate.traits import sorted_set

_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_NEIGHBOURS = 12
_BATCH = 8000
# WordNet marks few obscene and abusive senses. These kinds hold the rest: the first only as a word's side meaning.
_SLANG_FOR = ("genitalia", "erogenous_zone", "reproductive_organ", "sexual_activity", "buttocks", "feces", "prostitute")
_ABUSE = ("unwelcome_person", "simpleton", "unpleasant_person", "adulteress", "pervert", "sex_object")
_PEOPLE = ("person", "spiritual_being", "imaginary_being")
# A word for a plant or an animal often names its produce too, which WordNet files far away.
_LIVING = ("plant/organism", "animal")
_NATURAL = (*_LIVING, "plant_part", "food", "food/solid", "material")
_LEAST_KINSHIP = 0.4
_FILES = ("sense-vectors.npy", "barred-senses.npy", "kin-senses.npy")
_SCALE = 300


class SenseInventory:
    """The built-in WordNet's rows are worked out with the package, and another ontology's when first needed."""

    def __init__(self, ontology: Ontology, folder: Path | None = None) -> None:
        self.ontology = ontology
        self.edges, self.concepts = ontology.column("senses_edges"), ontology.column("senses")
        if folder:
            self._vectors, self._barred, self._kin = (np.asarray(np.load(folder / name, "r")) for name in _FILES)
        else:
            self._vectors = np.zeros((len(self.concepts), DIMENSIONS), np.int8)
            self._barred = np.zeros(len(self.concepts), bool)
            self._kin = np.arange(len(self.concepts), dtype=np.int32)
        self._likenesses = np.full((len(self.concepts), 2), np.nan, np.float32)
        self._ready = np.full(len(self.concepts), folder is not None)

    def meanings(self, rows: Ints) -> Vectors:
        """Unit vectors of the definition, the synonyms and the neighbours, without the word itself."""
        self._prepare(rows)
        scaled: Vectors = self._vectors.take(rows, axis=0) * np.float32(1 / _SCALE)
        return scaled

    def likenesses(self, rows: Ints) -> Vectors:
        """How like its word each sense is, and how like the sum of the word's senses.

        A word's own vector leans to the sense that is commonest today, as counts from 1961 do not.
        """
        if len(new := sorted_set(rows[np.isnan(self._likenesses[rows, 0])])):
            lemmas, sizes = np.unique(np.searchsorted(self.edges, new, side="right") - 1, return_counts=True)
            meanings, words = self.meanings(new), vectors(map(self.ontology.lemmas.__getitem__, lemmas.tolist()))
            sides = (unit(side).repeat(sizes, axis=0) for side in (words, group_sums(meanings, sizes)))
            self._likenesses[new] = np.stack([np.vecdot(meanings, side) for side in sides], axis=1)
        return self._likenesses[rows]

    def barred(self, rows: Ints) -> Flags:
        """Obscene and abusive senses, and particular people."""
        self._prepare(rows)
        return self._barred[rows]

    def kin(self, rows: Ints) -> Ints:
        """The first row of the senses that name one thing: wheat is a plant and its grain, and lamb a meat too."""
        self._prepare(rows)
        return self._kin[rows].astype(np.int64)

    def save(self, folder: Path) -> None:
        self._prepare(np.arange(len(self.concepts)))
        for name, array in zip(_FILES, (self._vectors * ~self._barred[:, None], self._barred, self._kin), strict=True):
            np.save(folder / name, array)

    def _prepare(self, rows: Ints) -> None:
        """A word's rows are always asked for together."""
        if self._ready[rows].all():
            return
        missing = np.unique(rows[~self._ready[rows]])
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            lemmas = [self.ontology.lemmas[n] for n in (np.searchsorted(self.edges, batch, side="right") - 1).tolist()]
            concepts = self.concepts[batch].tolist()
            self._vectors[batch] = np.clip(np.round(_describe(self.ontology, lemmas, concepts) * _SCALE), -127, 127)
            self._barred[batch] = [_is_barred(self.ontology, *sense) for sense in zip(lemmas, concepts, strict=True)]
        self._ready[missing] = True
        natural = (row for row in missing.tolist() if _is_under(self.ontology, self.concepts.item(row), _NATURAL))
        for _, senses in groupby(natural, partial(bisect_right, self.edges)):
            for earlier, later in combinations(senses, 2):
                if self._kin[later] == later and self._are_kin(earlier, later):
                    self._kin[later] = self._kin[earlier]

    def _are_kin(self, one: int, other: int) -> bool:
        concepts = self.concepts.item(one), self.concepts.item(other)
        if sum(_is_under(self.ontology, concept, _LIVING) for concept in concepts) != 1:
            return False
        first, second = self.meanings(np.array([one, other]))
        return concepts[1] in self.ontology.related(concepts[0]) or bool(first @ second > _LEAST_KINSHIP)


@cache
def inventory_of(ontology: Ontology) -> SenseInventory:
    return SenseInventory(ontology, WORDNET if ontology.name == "wn" else None)


def _describe(ontology: Ontology, lemmas: list[str], concepts: list[int]) -> Vectors:
    @cache
    def defined(concept: int) -> list[str]:
        return [word for word in _WORD.findall(fold(ontology.gloss(concept))) if word not in STOP_WORDS]

    @cache
    def named(concept: int) -> list[str]:
        return " ".join(ontology.synonyms(concept)[:4]).split()

    def about(neighbours: list[int]) -> list[str]:
        return [word for n in neighbours[:_MOST_NEIGHBOURS] for word in (*named(n), *defined(n)[:6])]

    def others(words: list[str], lemma: str) -> list[str]:
        return [word for word in words if word.removesuffix("s") != lemma != word]

    senses = list(zip(lemmas, concepts, strict=True))
    parts = {
        1.0: [others(defined(c), lemma) for lemma, c in senses],
        0.6: [others(named(c), lemma) for lemma, c in senses],
        0.5: [others(about(ontology.parents(c) + ontology.domains(c)), lemma) for lemma, c in senses],
        0.7: [others(about(ontology.related(c)[:4] + ontology.children(c)), lemma) for lemma, c in senses],
    }
    return unit(np.sum([weight * unit(_sums(bags)) for weight, bags in parts.items()], axis=0))


def _sums(bags: list[list[str]]) -> Vectors:
    # Each bag opens with the empty word, whose vector is zero, as reduceat cannot sum nothing.
    words, numbers = numbered(list(chain.from_iterable(("", *bag) for bag in bags)))
    starts = np.cumsum([0, *(len(bag) + 1 for bag in bags[:-1])])
    sums: NDArray[np.float32] = np.add.reduceat(vectors(words)[numbers], starts)
    return sums


@cache
def _kinds(ontology: Ontology, anchors: tuple[str, ...]) -> frozenset[int]:
    return frozenset(concept for anchor in anchors if (concept := resolve(ontology, anchor)) is not None)


def _is_under(ontology: Ontology, concept: int, anchors: tuple[str, ...]) -> bool:
    kinds = _kinds(ontology, anchors)
    return concept in kinds or not kinds.isdisjoint(ontology.ancestors(concept))


def _is_barred(ontology: Ontology, lemma: str, concept: int) -> bool:
    under = partial(_is_under, ontology, concept)
    slang = under(_SLANG_FOR) and lemma != lemma_key(ontology.labels[concept])
    person = ontology.is_instance(concept) and under(_PEOPLE)
    return ontology.is_offensive(concept) or slang or person or under(_ABUSE) or not ontology.labels[concept]
