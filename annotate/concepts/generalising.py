"""Broader concepts that sum up several of a segment's words: a lion, a giraffe and a parrot are animals."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from annotate.annotations import Tag
from annotate.concepts.catalog import Catalog
from annotate.ontology.areas import anchors_of
from annotate.ontology.graph import Ontology

FEWEST_KINDS = 3
# What a broader concept keeps of its kinds' scores.
_KEPT = 0.5
# A concept above more of the ontology than this, such as `artifact`, says nothing.
_BROADEST = 0.06
_FARTHEST_IN_A_THESAURUS = 2


def generalisations(named: Sequence[Tag], catalog: Catalog) -> list[Tag]:
    """The narrowest concept above each group of kinds, unless a broader one is above twice as many."""
    kinds: dict[str, list[Tag]] = defaultdict(list)
    for tag in named:
        for broader in _everyday_ancestors(catalog, tag.id):
            kinds[broader].append(tag)
    found = []
    groups = {id_: tags for id_, tags in kinds.items() if len(tags) >= FEWEST_KINDS}
    for id_, tags in groups.items():
        narrower = [len(others) for other, others in groups.items() if id_ in catalog.ancestors(other)]
        if len(tags) >= 2 * max(narrower, default=0):
            # The best kind speaks for itself; it is the others that the broader concept adds.
            score = _KEPT * (sum(tag.score for tag in tags[1:]) + min(tags[0].score, tags[1].score))
            found.append(Tag(id_, score, tuple(dict.fromkeys(word for tag in tags for word in tag.words))))
    return found


@lru_cache(maxsize=1 << 16)
def _everyday_ancestors(catalog: Catalog, id_: str) -> tuple[str, ...]:
    ontology = catalog.ontology
    if id_ not in ontology.numbers:
        return tuple(above for above in catalog.ancestors(id_) if above in catalog.vocabulary.concepts)
    ancestors = [above for above in catalog.ancestors(id_) if above in ontology.numbers]
    if not catalog.is_anchored:
        return tuple(above for above in ancestors[:_FARTHEST_IN_A_THESAURUS] if catalog.parents(above))
    subject = catalog.subject(id_)
    return tuple(a for a in ancestors if ontology.numbers[a] in _everyday(ontology) and catalog.subject(a) == subject)


@cache
def _everyday(ontology: Ontology) -> frozenset[int]:
    """The areas' anchors are words that everyone knows, as `vertebrate` and `edible fruit` are not."""
    words = (c for c in anchors_of(ontology) if " " not in ontology.label(c))
    return frozenset(c for c in words if ontology.descendant_count(c) < _BROADEST * len(ontology))
