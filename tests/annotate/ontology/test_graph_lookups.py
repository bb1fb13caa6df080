import random

from annotate.ontology.builtin import WORDNET, wordnet
from annotate.ontology.graph import Ontology


def test_single_look_ups_agree_with_the_unpacked_lists():
    unpacked, packed, draw = wordnet(), Ontology.load(WORDNET / "nouns"), random.Random(0)
    lemmas = [*draw.sample(list(unpacked.lemma_numbers), 300), unpacked.lemmas[0], unpacked.lemmas[-1]]
    for word in ["", "é", *lemmas, *(lemma[:-1] for lemma in lemmas), *(f"{lemma}z" for lemma in lemmas)]:
        assert packed.senses(word) == unpacked.senses(word)
    for concept in 0, len(packed) - 1, *draw.sample(range(len(packed)), 100):
        assert packed.label(concept) == unpacked.labels[concept]
