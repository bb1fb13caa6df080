import random

from annotate.concepts.catalog import Catalog
from annotate.concepts.profile import Profile
from annotate.ontology.builtin import wordnet
from annotate.ontology.vocabulary import Vocabulary


def test_a_concept_falls_under_itself_and_its_ancestors_only():
    catalog, draw = Catalog(wordnet(), Vocabulary(), Profile()), random.Random(0)
    ids = [*draw.sample(wordnet().ids, 60), "term:school-bus-shelter", "term:eip-7928", "term:mill-road"]
    for wanted in ({draw.choice([id_, *catalog.ancestors(id_)])} for id_ in ids):
        falls = catalog.falls_under(wanted)
        assert list(map(falls, ids)) == [not wanted.isdisjoint([id_, *catalog.ancestors(id_)]) for id_ in ids]
