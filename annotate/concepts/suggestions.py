"""Suggests other concepts when the one that was asked for is not in the archive."""

from collections.abc import Collection
from difflib import get_close_matches
from itertools import islice

from annotate.concepts.catalog import Catalog
from annotate.ontology.compiler import lemma_key
from annotate.subjects.model import model
from annotate.text.english import usage
from annotate.text.vectors import unit, vectors

MOST = 3
_LEAST_LIKENESS, _SAME_SUBJECT = 0.5, 0.2
_MOST_COMPARED = 5000


def suggest(word: str, used: Collection[str], catalog: Catalog) -> list[str]:
    """Labels of concepts in use (commonest first): near in meaning for a real word, and in spelling for a slip."""
    key, ids = lemma_key(word), list(islice(used, _MOST_COMPARED))
    ids = [id_ for id_ in ids if id_ in catalog.profile.labels or id_ in catalog.areas or catalog.is_own(id_)]
    labels = [catalog.label(id_) for id_ in ids]
    keys = list(map(lemma_key, labels))
    subjects = [id_ for id_ in model().subjects_cued_by(word) if id_ in used]
    if not subjects and not all(usage(part).is_in_dictionary for part in key.split()):
        written = dict(zip(keys, labels, strict=True))
        near = [written[match] for match in get_close_matches(key, written, MOST, 0.75)]
        return near or get_close_matches(key, [w for w in catalog.ontology.lemmas if w[:1] == key[:1]], MOST, 0.75)
    likeness = (unit(vectors(keys)) @ unit(vectors([key]))[0]).tolist()
    scores = {
        label: like + _SAME_SUBJECT * (catalog.subject(id_) in subjects)
        for id_, label, its, like in zip(ids, labels, keys, likeness, strict=True)
        if its != key
    }
    near = sorted((label for label in scores if scores[label] >= _LEAST_LIKENESS), key=lambda label: -scores[label])
    return list(dict.fromkeys([*map(catalog.label, subjects[:1]), *near]))[:MOST]
