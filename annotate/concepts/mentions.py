"""How strongly a segment mentions each concept: the odds that it is worth showing to someone who asks for that."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import attrgetter

import numpy as np

from annotate.annotations import Tag
from annotate.concepts.catalog import Catalog
from annotate.text.vectors import DIMENSIONS, Vectors, unit, vectors
from annotate.text.words import fold
from annotate.traits import Trait, WordTable

# How much it counts that a concept suits the rest of its segment, and the likeness that changes nothing.
_SUITING, _USUAL_LIKENESS = 8.0, 0.25
_CONCEPTS = WordTable()
_SCORE = attrgetter("score")


def mentions_of(
    meant: Sequence[Sequence[tuple[str, float]]], strengths: Sequence[float], words: Sequence[tuple[str, ...]]
) -> tuple[Tag, ...]:
    """From each phrase's meanings with their shares, its odds, and its distinct spellings. The strongest first."""
    odds: dict[str, float] = {}
    raised: dict[str, tuple[str, ...]] = {}
    for meanings, strength, written in zip(meant, strengths, words, strict=True):
        for id_, share in meanings:
            if id_ in odds:
                odds[id_] += share * strength
                raised[id_] = tuple(dict.fromkeys(raised[id_] + written))
            else:
                odds[id_], raised[id_] = share * strength, written
    amounts = np.fromiter(odds.values(), float, len(odds))
    scores = np.maximum(np.round(amounts / (1 + amounts), 3), 0.001).tolist()
    # This skips the constructor written in Python, which takes four times as long.
    tags = map(tuple.__new__, repeat(Tag), zip(odds, scores, raised.values(), strict=True))
    return tuple(sorted(tags, key=_SCORE, reverse=True))


def with_subjects(mentions: Sequence[Tag], subjects: Sequence[Tag]) -> tuple[Tag, ...]:
    """A segment that is filed under a subject mentions it more than any that only has a word of it."""
    filed = {tag.id: tag._replace(score=round(0.9 + 0.09 * tag.score, 3)) for tag in subjects}
    others = (tag for tag in mentions if tag.id not in filed)
    return tuple(sorted([*filed.values(), *others], key=_SCORE, reverse=True))


def mention_weights(mentions: Sequence[Tag], catalog: Catalog) -> dict[str, float]:
    """From 0 to 1, for each mention and each ancestor. Many kinds outweigh one, and a lone word counts for little."""
    odds = {id_: score / max(1 - score, 1e-3) for id_, score, _ in mentions}
    own, ancestors, known = list(odds.items()), catalog.ancestors, odds.get
    for id_, amount in own:
        for ancestor in ancestors(id_):
            odds[ancestor] = known(ancestor, 0.0) + amount
    rows = _label_vectors(catalog)(_CONCEPTS.enter(list(odds)))
    directions, lengths = rows[:, 1:], rows[: len(own), 0]
    centre = (np.sqrt(np.array([amount for _, amount in own], np.float32)) * lengths) @ directions[: len(own)]
    likeness = directions @ unit(centre)
    # An index keeps a weight in a few steps, and the root spreads the odds over them.
    roots = np.sqrt(np.fromiter(odds.values(), float, len(odds)) * np.exp(_SUITING * (likeness - _USUAL_LIKENESS)))
    return dict(zip(odds, (roots / (2 + roots)).tolist(), strict=True))


@lru_cache(maxsize=2)
def _label_vectors(catalog: Catalog) -> Trait:
    def of_concepts(ids: list[str]) -> Vectors:
        """The length of each label's vector, then its direction."""
        rows = vectors([fold(catalog.label(id_)) for id_ in ids])
        lengths = np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(1e-6)
        return np.hstack([lengths, rows / lengths])

    return Trait(of_concepts, np.dtype((np.float32, DIMENSIONS + 1)))
