"""Which of a segment's salient phrases become its topics."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from annotate.annotations import Tag
from annotate.concepts.catalog import Catalog
from annotate.concepts.generalising import generalisations
from annotate.ontology.areas import PLACES
from annotate.subjects.filing import Filing
from annotate.text.words import term_set

MOST_CONCEPTS = 5
_VAGUE, _SURE = 0.8, 0.6
# A phrase's meanings with their shares, how much it says about its segment, and its spellings.
Salient = tuple[Sequence[tuple[str, float]], float, tuple[str, ...]]


def topics_of(phrases: Iterable[Salient], filing: Filing, catalog: Catalog) -> tuple[Tag, ...]:
    """The best concepts that fit the segment's subjects, and then the subjects."""
    merged: dict[str, Tag] = {}
    for meanings, salience, words in phrases:
        if sense := _fitting_sense(meanings, filing, catalog):
            _merge(merged, Tag(sense[0], salience * sense[1], words))
    for tag in generalisations([tag for tag in merged.values() if not _is_place(tag.id, catalog)], catalog):
        if filing.fit(tag.id, catalog) == 1:
            _merge(merged, tag)
    for tag in filing.subjects:
        merged.pop(tag.id, None)
    chosen: list[Tag] = []
    said: list[frozenset[str]] = []
    for tag in sorted(merged.values(), key=attrgetter("score"), reverse=True):
        # What the user defined is never passed over.
        is_own = catalog.is_own(tag.id)
        if len(chosen) >= MOST_CONCEPTS and not is_own:
            continue
        stems = term_set(catalog.label(tag.id))
        # `cell` adds nothing after `solar cell`.
        if is_own or not any(stems <= other for other in said):
            chosen.append(tag._replace(score=round(tag.score, 3)))
            said.append(stems)
    own_first = sorted(chosen, key=lambda tag: not catalog.is_own(tag.id))[:MOST_CONCEPTS]
    return (*(tag for tag in chosen if tag in own_first), *filing.subjects)


def _fitting_sense(meanings: Sequence[tuple[str, float]], filing: Filing, catalog: Catalog) -> tuple[str, float] | None:
    """With how well it fits. A sense that belongs to another subject is believed only where the word has no other."""
    best, most = None, 0.0
    for id_, share in meanings:
        if share > most and (fit := filing.fit(id_, catalog)) * share > most and (fit == 1 or share >= _SURE):
            best, most = (id_, fit), fit * share
    if best is None:
        return None
    id_, fit = best
    # A noun that no subject has, such as `basis`, is seldom what anything is about.
    vague = catalog.is_anchored and catalog.subject(id_) is None and id_ in catalog.ontology.numbers
    return id_, _VAGUE if vague else fit


def _is_place(id_: str, catalog: Catalog) -> bool:
    return (catalog.subject(id_) or "").startswith(PLACES)


def _merge(tags: dict[str, Tag], tag: Tag) -> None:
    if known := tags.get(tag.id):
        score = max(known.score, tag.score) + min(known.score, tag.score) / 2
        tag = Tag(tag.id, score, tuple(dict.fromkeys([*known.words, *tag.words])))
    tags[tag.id] = tag
