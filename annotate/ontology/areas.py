"""Everyday subject areas above WordNet, whose own top (`abstraction`, `artifact`) is useless for browsing."""

import re
import tomllib
import zlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotate.ontology.builtin import DATA, WORDNET
from annotate.ontology.compiler import lemma_key
from annotate.ontology.graph import Ontology

SCHEME = DATA / "subjects.toml"


class Area(NamedTuple):
    """An area such as Money, or one of its subjects such as Grants."""

    id: str
    label: str
    parent: str | None
    # What else people call it.
    names: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()


ARCHIVE_TERMS = Area("area:terms", "This archive's terms", None)
PLACES = "area:places"


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(SCHEME.read_text(encoding="utf-8"))


@cache
def areas() -> tuple[Area, ...]:
    """Areas and subjects, in the order of subjects.toml."""

    def area(id_: str, parent: str | None, table: dict[str, Any]) -> Area:
        names = tuple(filter(None, table.get("names", "").split(", ")))
        return Area(id_, table["label"], parent, names, tuple(table.get("anchors", "").split()))

    found = []
    for name, table in _tables().items():
        if "label" in table:
            found.append(area(top := f"area:{name}", None, table))
            found += [area(f"{top}.{key}", top, value) for key, value in table.items() if isinstance(value, dict)]
    return tuple(found)


def area_of(subject: str) -> str:
    """The id of the area above a subject, or of the area itself."""
    return subject.partition(".")[0]


def placements_file() -> Path:
    """Named after the anchors, so that an edit of the scheme never meets stale numbers."""
    anchors = repr([[area.anchors for area in areas()], _tables()["nowhere"]])
    return WORDNET / f"subjects-{zlib.crc32(anchors.encode()):08x}.npy"


def resolve(ontology: Ontology, anchor: str) -> int | None:
    word, _, hint = (lemma_key(part) for part in anchor.partition("/"))
    for sense in ontology.senses(word):
        kinds = (sense.concept, *ontology.ancestors(sense.concept))
        if not hint or any(hint in ontology.synonyms(kind) for kind in kinds):
            return sense.concept
    return None


def anchors_of(ontology: Ontology) -> set[int]:
    anchors = (anchor for subject in areas() for anchor in subject.anchors)
    return {concept for anchor in anchors if (concept := resolve(ontology, anchor)) is not None}


def place_concepts(ontology: Ontology) -> NDArray[np.int16]:
    """For each concept, the number in `areas()` of its subject, or -1."""
    nearest: dict[int, tuple[int, int]] = {}
    listed = [*enumerate(area.anchors for area in areas()), (-1, _tables()["nowhere"]["anchors"].split())]
    for number, anchors in listed:
        for anchor in anchors:
            if (concept := resolve(ontology, anchor)) is not None:
                nearest.setdefault(concept, (0, number))
    for concept in range(len(ontology)):
        if concept not in nearest and (above := [nearest[p] for p in ontology.parents(concept) if p in nearest]):
            distance, number = min(above)
            nearest[concept] = (distance + 1, number)
    subjects = np.full(len(ontology), -1, np.int16)
    for concept in range(len(ontology)):
        # A field of knowledge, such as law, places the abstract words that no anchor is above.
        if known := [nearest[c] for c in (concept, *ontology.domains(concept)) if c in nearest]:
            subjects[concept] = known[0][1]
    return subjects


@cache
def subjects_of(ontology: Ontology) -> NDArray[np.int16] | None:
    """None for an ontology that is not a WordNet: a thesaurus has top concepts of its own."""
    if ontology.name == "wn" and placements_file().exists():
        return np.asarray(np.load(placements_file(), mmap_mode="r"))
    return place_concepts(ontology) if re.fullmatch(r"wn([0-9a-f]{8})?", ontology.name) else None
