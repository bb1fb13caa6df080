"""Which words and phrases outside the ontology are terms of the collection, and not names, slips or chance pairs."""

from collections.abc import Callable, Sequence
from math import sqrt

import numpy as np

from annotate.concepts.surveys import BLOCKS, CAPITAL, PERSON, PLACED, RUNS_ON, THING, USES, Survey
from annotate.ontology.areas import subjects_of
from annotate.ontology.graph import Ontology
from annotate.text.english import in_running_text
from annotate.text.phrases import Phrase, Shape
from annotate.text.words import TOKEN, fold

# Below this fit, none of an acronym's or a name's senses is meant: in a software team, PR is not Puerto Rico.
LEAST_FIT = 0.3
_SHORTEST_WORD = 4
# What the surroundings of a frequent word must say for its sense. Those of a rarer word say less even when it is right.
_LEAST_CONFIRMATION, _FREQUENT, _FEWEST_USES = 0.35, 12, 4
# The share of unknown words among the things named: 0.03 in parliament, 0.15 among programmers.
_TECHNICAL = 0.08


def is_technical(surveys: Sequence[Survey]) -> bool:
    named = np.zeros(len(Shape))
    for each in surveys:
        named += np.bincount([phrase.shape for phrase in each.phrases], each.counts[:, THING], len(Shape))
    return bool(named[Shape.UNKNOWN] + named[Shape.IDENTIFIER] > _TECHNICAL * (named.sum() - named[Shape.PAIR]))


def is_jargon(ontology: Ontology, phrase: Phrase, concept: int, uses: int, confirmation: float) -> bool:
    """Whether the archive means something of its own by a known word, as programmers do by `fork` and `payload`."""
    subjects = subjects_of(ontology)
    # A sense outside the tree misleads nobody, and a compound or a place is seldom borrowed.
    if subjects is None or subjects[concept] < 0 or " " in phrase.lemma or uses < _FEWEST_USES:
        return False
    # Of a place's acronyms, only one that is really used (`US`, not `IL`).
    attested = any(sense.frequency for sense in ontology.senses(phrase.lemma) if sense.concept == concept)
    if ontology.is_instance(concept) and (phrase.shape == Shape.NAME or attested):
        return False
    return confirmation < _least_confirmation(uses)


def is_sure(confirmation: float, uses: int) -> bool:
    """`confirmation` is summed over a word's uses in one sense, and `uses` are those in any."""
    return confirmation / uses >= _least_confirmation(uses)


def _least_confirmation(uses: int) -> float:
    return _LEAST_CONFIRMATION * sqrt(min(uses / _FREQUENT, 1))


def is_term(phrase: Phrase, counts: Sequence[int], spelling: str | None, uses_of: Callable[[str], int]) -> bool:
    """`counts` are a survey's, or their sums. `uses_of` counts any other phrase in the same text."""
    uses, thing, person = counts[USES], counts[THING], counts[PERSON]
    capitalised = counts[CAPITAL] > 0.7 * uses
    if phrase.shape == Shape.IDENTIFIER:
        return True
    if uses < 2:
        return False
    if phrase.shape == Shape.PAIR:
        # "Mill Lane" is a place of its own, however often "culvert" follows it.
        if counts[RUNS_ON] > 0.65 * uses and not (capitalised and counts[PLACED] >= 0.3 * uses):
            return False
        if capitalised:
            return thing > person or (uses > 2 and not person)
        modifier, _, head = phrase.lemma.partition(" ")
        # A pair that is a tiny part of both its words' uses has met by chance.
        rarer = min(uses_of(modifier) or 10 * uses, uses_of(head) or uses)
        return uses > 2 and (counts[BLOCKS] > 1 or uses > 3) and uses * uses > 0.25 * rarer
    if spelling and ((capitalised and spelling[:2].isupper()) or spelling[1:3].isupper()):
        return thing >= person
    if len(phrase.lemma) < _SHORTEST_WORD and uses < _FREQUENT:
        return False
    return thing > 2 * person + 0.25 * uses if capitalised else thing > person + 0.15 * uses


def term_label(phrase: Phrase, counts: Sequence[int], spelling: str | None) -> str:
    if not spelling:
        return phrase.lemma.capitalize() if counts[CAPITAL] > 0.8 * counts[USES] > 3 else phrase.lemma
    label = " ".join(spelling.split()).removesuffix("'s").removesuffix("’s")
    if label[-1].isdecimal() or counts[CAPITAL] > 0.5 * counts[USES]:
        return label.removesuffix("s") if label[:-1].isupper() else label
    if " " not in label and label[1:3].isupper():
        return label.removesuffix("s")
    written = {fold(word): in_running_text(word) for word in TOKEN.findall(label)}
    singular = " ".join(written.get(word, word) for word in phrase.lemma.split())
    return singular.replace(" ", "-", label.partition(" ")[0].count("-"))
