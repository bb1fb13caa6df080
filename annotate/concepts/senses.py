"""How well each sense of each noun suits a record or a group of records. training/senses.py fits the weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotate.concepts.inventory import inventory_of
from annotate.concepts.weights import weights
from annotate.ontology.areas import subjects_of
from annotate.ontology.graph import Ontology
from annotate.text.analysis import Floats, Ints
from annotate.text.phrases import Phrase, Shape
from annotate.text.vectors import Vectors, unit

# The first need no other word's sense, and give the first guess from which the rest are made.
OWN_FEATURES = (
    "frequency",
    "first",
    "label",
    "branching",
    "specialist",
    "word",
    "context",
    "contrast",
    "centre",
    "hub",
)
FEATURES = (*OWN_FEATURES, "relatives", "kind", "subject", "placed")
_FIT = [FEATURES.index(name) for name in ("word", "context", "centre")]
_SETTING = [FEATURES.index(name) for name in ("context", "contrast")]
NEVER = -99.0
# Against a sense that is written with a capital when the word is not, or the other way round.
_WRONG_CASE = 5.0


class Senses(NamedTuple):
    """A row for each sense of each phrase: those of phrase `n` run from `edges[n]` to `edges[n + 1]`."""

    edges: Ints
    concepts: Ints
    features: Floats
    # NEVER for a barred sense.
    penalties: Floats
    # The row of the first sense that names the same thing.
    kin: Ints

    @property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.edges) - 1), np.diff(self.edges))

    def scores(self) -> Floats:
        return self.features @ weights("senses", FEATURES) + self.penalties

    def probabilities(self, scores: Floats) -> Floats:
        """All zero for a phrase with no sense that may be used."""
        owners = self.owners
        odds = np.exp(np.minimum(scores, 50)) * (self.penalties > NEVER)
        return np.asarray(odds / np.maximum(np.bincount(owners, odds), 1e-300)[owners])

    def fit(self) -> Floats:
        """How like the word and its surroundings each sense is, whatever the other senses are."""
        return np.asarray(self.features[:, _FIT].sum(axis=1))

    def confirmation(self) -> Floats:
        """How well the words around its uses, or else the records as a whole, bear out each sense."""
        return np.asarray(
            np.maximum(self.features[:, _SETTING].sum(axis=1), self.features[:, FEATURES.index("centre")])
        )


def weigh_senses(
    ontology: Ontology, phrases: Sequence[Phrase], uses: Floats, contexts: Vectors, centre: Vectors
) -> Senses:
    """A phrase that the ontology lacks gets no rows."""
    inventory, numbers = inventory_of(ontology), ontology.lemma_numbers
    lemmas = np.array([numbers.get(phrase.lemma, -1) for phrase in phrases], np.int64)
    sizes = np.where(lemmas >= 0, inventory.edges[lemmas + 1] - inventory.edges[lemmas], 0)
    edges = np.concatenate([[0], sizes.cumsum()])
    owners = np.repeat(np.arange(len(phrases)), sizes)
    rank = np.arange(edges[-1]) - edges[owners]
    rows = inventory.edges[lemmas][owners] + rank
    concepts, meanings = inventory.concepts[rows].astype(np.int64), inventory.meanings(rows)

    named = np.array([phrase.shape != Shape.NOUN for phrase in phrases], bool)[owners]
    barred, capitalised = inventory.barred(rows), ontology.column("capitalised")[rows]
    # A word that is first of all an obscenity is not used in its polite senses either.
    penalties = np.where(barred | (barred & ~capitalised)[edges[owners]], NEVER, -_WRONG_CASE * (capitalised != named))
    around, usual = unit(contexts), unit(contexts.sum(axis=0))
    unusual = unit(around - (around @ usual)[:, None] * usual)
    columns = {
        "frequency": np.log(ontology.column("frequencies")[rows] + 1 / (1 + rank)),
        "first": rank == 0,
        "label": _first_of(ontology, "synonyms", concepts) == lemmas[owners],
        "branching": np.log1p(_number_of(ontology, "children", concepts)),
        "specialist": _number_of(ontology, "domains", concepts) > 0,
        "context": np.vecdot(meanings, around.take(owners, axis=0)),
        "contrast": np.vecdot(meanings, unusual.take(owners, axis=0)),
        "centre": meanings @ centre,
    }
    columns["word"], columns["hub"] = inventory.likenesses(rows).T
    own = np.stack([columns[name] for name in OWN_FEATURES], axis=1, dtype=float)
    guess = Senses(edges, concepts, own, penalties, inventory.kin(rows) - rows + np.arange(len(rows)))
    mass = guess.probabilities(own @ weights("first guess", OWN_FEATURES) + penalties) ** 2 * np.sqrt(uses)[owners]
    return guess._replace(features=np.hstack([own, _support(ontology, concepts, owners, mass)]))


def _support(ontology: Ontology, concepts: Ints, owners: Ints, mass: Floats) -> Floats:
    """The other words vote with their likely senses, for those senses' relatives and subjects."""
    support = np.zeros((len(concepts), len(FEATURES) - len(OWN_FEATURES)))
    parents = _first_of(ontology, "parents", concepts)
    concept, parent = np.unique([concepts, parents], return_inverse=True)[1].reshape(2, -1)
    at_concept, below_concept = (np.bincount(places, mass, 2 * len(mass)) for places in (concept, parent))
    same, below = at_concept[concept] - mass, below_concept[concept]
    support[:, 0] = np.log1p(np.maximum(same + below, 0))
    beside = below_concept[parent] + at_concept[parent] - mass
    support[:, 1] = np.log1p(np.maximum(beside, 0) * (parents >= 0))
    if (subjects := subjects_of(ontology)) is not None:
        subject = subjects[concepts].astype(np.int64)
        own = np.unique(owners * 1000 + subject, return_inverse=True)[1]
        others = np.maximum(_shared_mass(subject + 1, mass) - _shared_mass(own, mass), 0)
        support[:, 2] = np.log1p(100 * others / (mass.sum() + 20)) * (subject >= 0)
        support[:, 3] = subject >= 0
    return support


def _number_of(ontology: Ontology, links: str, concepts: Ints) -> Ints:
    edges = ontology.column(f"{links}_edges")
    return np.asarray(edges[concepts + 1] - edges[concepts], np.int64)


def _first_of(ontology: Ontology, links: str, concepts: Ints) -> Ints:
    found, linked = np.full(len(concepts), -1), _number_of(ontology, links, concepts) > 0
    found[linked] = ontology.column(links)[ontology.column(f"{links}_edges")[concepts[linked]]]
    return found


def _shared_mass(groups: Ints, mass: Floats) -> Floats:
    """For each row, the sum over its group."""
    return np.asarray(np.bincount(groups, mass)[groups], float)
