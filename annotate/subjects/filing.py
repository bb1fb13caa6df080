"""Files each segment of a record under its subjects."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotate.annotations import Tag
from annotate.concepts.catalog import TERM, Catalog
from annotate.concepts.profile import Profile
from annotate.ontology.areas import area_of
from annotate.subjects.evidence import Evidence, as_stretches, weigh
from annotate.subjects.likeness import Precedents
from annotate.subjects.model import ROUTINE, model
from annotate.subjects.routine import find_routine, formal_sentences
from annotate.text.analysis import Flags, Floats, Ints, Text

MOST_SUBJECTS = 3
_HEADING = 0.3
# The say of the record's other segments in the area: on a programmers' call, `gas` is no fuel.
_RECORD, _SPECIALISED, _UNSEEN_BLOCKS = 2.0, 2.0, 50
# A further subject needs this share of the best one's probability, or a high score of its own.
_FURTHER, _HIGH = 0.2, 5.5
# Less probable than this, a subject is a guess. One with this share of the best is still a fit home for a topic.
_LEAST, _PLAUSIBLE = 0.15, 0.01
# A segment that is more like a filed passage than this leans to its subject, by this much for a perfect copy.
_LEAST_LIKENESS, _PRECEDENT = 0.12, 40.0
# With so much from the examples, they overrule the model. It takes more to give routine business a subject.
_TAUGHT, _NEAR_COPY = 6.0, 16.0
# What a further subject needs in cues, and the score of one that is only mentioned.
_MANY_CUES, _PASSING = 0.3, 2.0
# A segment's meaning alone speaks for a subject that scores this, in standard deviations.
_CLEAR = 3.0
_MOST_WORDS = 6
# A concept from another subject only loses a tie to one that fits.
_MISFIT = 0.99
ARRANGEMENTS = "area:meetings-and-planning.meetings-and-committees"
# A cue's number, and its words as they are written.
_Cue = tuple[int, str]


class Filing(NamedTuple):
    """Routine business has no subjects, and neither has a segment that says too little."""

    subjects: tuple[Tag, ...] = ()
    routine: bool = False
    # The subjects that it touches on, those above included.
    plausible: frozenset[str] = frozenset()
    # For routine business, the first words that show it: `roll call`.
    formalities: tuple[str, ...] = ()
    # Further subjects that it names in passing, scored as mentions.
    passing: tuple[Tag, ...] = ()

    def fit(self, id_: str, catalog: Catalog) -> float:
        """How well a concept suits the segment's subjects, from 0 to 1."""
        subject = catalog.filed_under(id_)
        if self.routine or (len(self.subjects) == 1 and self.subjects[0].id == ARRANGEMENTS != subject):
            return 0.0
        if subject is None or subject in self.plausible or catalog.is_own(id_) or id_ in catalog.overrides.moved:
            return 1.0
        if not self.subjects:
            return 0.0 if catalog.has_scheme else 1.0
        near = any(area_of(subject) == area_of(tag.id) for tag in self.subjects)
        return 1.0 if near or id_.startswith(TERM) else _MISFIT


def file_passages(passages: Sequence[str], headings: Sequence[str], catalog: Catalog) -> list[Filing]:
    """For the segments of one record, given as English words."""
    text, starts = as_stretches(passages)
    unmarked, leanings = np.zeros(len(text.tokens), bool), np.zeros((len(starts), len(model().subjects)))
    return file_segments(text, starts, headings, unmarked, unmarked, leanings, catalog)


def file_segments(
    text: Text,
    starts: Ints,
    headings: Sequence[str],
    people: Flags,
    ignored: Flags,
    leanings: Floats,
    catalog: Catalog,
) -> list[Filing]:
    """The segments start at these tokens, and `people` marks names. Other tokens that say nothing are `ignored`.

    `leanings` is what the archive's own matters add to each segment's score for each subject.
    """
    fitted, shares = model(), catalog.profile.shares
    found = fitted.cues.find(text)
    titles, title_starts = as_stretches(headings)
    above = weigh(titles, title_starts, fitted.cues.find(titles), np.ones(len(titles.tokens), bool), shares)
    counted = ~(people | ignored | formal_sentences(text, found, people))
    own = weigh(text, starts, found, counted, shares)
    whole = Evidence(own.meaning + _HEADING * above.meaning, own.cues + _HEADING * above.cues)
    routine = find_routine(text, starts, headings, counted, whole, catalog.profile.headings)
    ids, lifts = _lifts(text, starts, ~(people | ignored), catalog)

    def widened(columns: NDArray[Any], fill: float = 0) -> NDArray[Any]:
        """With a column for each subject of the user's own."""
        return np.hstack([columns, np.full((len(starts), len(ids) - len(fitted.subjects)), fill, columns.dtype)])

    scores = _in_their_record(whole.scores[:, :ROUTINE] + leanings, catalog.profile)
    # A subject of the user's own starts as one that has nothing against it.
    probabilities = widened(_softmax(scores), 0.01) * np.exp(lifts)
    probabilities[:, len(fitted.subjects) :] *= lifts[:, len(fitted.subjects) :] > 0
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    backed = widened(whole.cues[:, :ROUTINE] + leanings) + lifts > 0
    taught = lifts.max(axis=1)
    high = widened((scores >= _HIGH) & (whole.cues[:, :ROUTINE] >= _MANY_CUES)) & (taught[:, None] < _TAUGHT)
    firm = (widened(whole.meaning[:, :ROUTINE]) >= _CLEAR) | (widened(leanings) + lifts > 1)
    edges = np.searchsorted(found.first, [*starts, len(text.tokens)]).tolist()
    spelt = list(zip(found.cue.tolist(), text.written(found.first, found.length), strict=True))
    is_counted, ranked = counted[found.first].tolist(), np.argsort(-probabilities, kind="stable")[:, :8].tolist()
    filings = []
    for n, (row, order) in enumerate(zip(probabilities, ranked, strict=True)):
        within = slice(edges[n], edges[n + 1])
        if routine[n] and taught[n] < _NEAR_COPY:
            filings.append(Filing(routine=True, formalities=_words(_by_column(spelt[within])[ROUTINE])))
            continue
        order = [s for s in order if row[s] >= _PLAUSIBLE * row[order[0]] or high[n, s]]
        least = max(_FURTHER * row[order[0]], _LEAST)
        chosen = [s for s in order if backed[n, s] and (high[n, s] or row[s] >= least)]
        # With no cue, the meaning alone has to be clear.
        if order[0] not in chosen and row[order[0]] > (0.5 if chosen else 0.4):
            chosen.insert(0, order[0])
        cues = _by_column(compress(spelt[within], is_counted[within]))
        # One word, such as `court` or `driver`, does not put a segment in a second area.
        chosen = [
            s for s in chosen if area_of(ids[s]) == area_of(ids[chosen[0]]) or firm[n, s] or len(dict(cues[s])) > 1
        ]
        tags = (Tag(ids[s], round(float(row[s]), 3), _words(cues[s])) for s in chosen[:MOST_SUBJECTS])
        shown = (tag for tag in tags if catalog.is_shown(tag.id))
        named = np.flatnonzero((own.cues[n, :ROUTINE] > 0) & (scores[n] >= _PASSING)).tolist()
        passing = (
            Tag(ids[s], round(min(float(scores[n, s]) / 12, 0.7), 3), _words(cues[s]))
            for s in named
            if s not in chosen[:MOST_SUBJECTS] and catalog.is_shown(ids[s]) and taught[n] < _TAUGHT
        )
        filings.append(Filing(tuple(shown), plausible=frozenset(ids[s] for s in order), passing=tuple(passing)))
    return filings


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _in_their_record(scores: Floats, profile: Profile) -> Floats:
    """The more an archive keeps to one area, the more it takes to file a segment in one that it hardly has."""
    area, names = model().areas, dict.fromkeys(map(area_of, model().subjects))
    trust = profile.blocks / (profile.blocks + _UNSEEN_BLOCKS) if profile.areas else 0.0
    usual = trust * np.array([profile.areas.get(name, 0.0) for name in names]) + (1 - trust) / len(names)
    by_area = _softmax(scores) @ np.eye(len(names))[area]
    others = (by_area.sum(axis=0) - by_area + 3 * usual) / (len(scores) + 2)
    say = _RECORD + _SPECIALISED * max(usual.max() - 0.4, 0)
    priors = say * np.log(np.minimum(others, 3 * usual + 0.02) + 0.01)
    return np.asarray(scores + (priors - priors.max(axis=1, keepdims=True))[:, area])


def _lifts(text: Text, starts: Ints, counted: Flags, catalog: Catalog) -> tuple[list[str], Floats]:
    """The model's subjects, then any others that the examples name; and what the examples add to each."""
    examples = catalog.overrides.examples
    ids = list(dict.fromkeys([*model().subjects, *(example.subject for example in examples)]))
    lifts = np.zeros((len(starts), len(ids)))
    if not examples:
        return ids, lifts
    gains = _PRECEDENT * np.maximum(_precedents(catalog).likeness(text, starts, counted) - _LEAST_LIKENESS, 0)
    for column, example in zip(gains.T, examples, strict=True):
        subject = ids.index(example.subject)
        lifts[:, subject] = np.hypot(lifts[:, subject], column)
    return ids, np.minimum(lifts, _PRECEDENT)


@lru_cache(maxsize=2)
def _precedents(catalog: Catalog) -> Precedents:
    return Precedents([example.text for example in catalog.overrides.examples], catalog.profile.shares)


def _by_column(cues: Iterable[_Cue]) -> dict[int, list[_Cue]]:
    """The cues that vote for each subject, and for ROUTINE."""
    found, columns = defaultdict(list), model().columns
    for cue in cues:
        for column in columns[cue[0]]:
            found[column].append(cue)
    return found


def _words(cues: Sequence[_Cue]) -> tuple[str, ...]:
    """The first of them, as they are written."""
    return tuple(dict.fromkeys([written for _, written in cues[: 3 * _MOST_WORDS]]))[:_MOST_WORDS]
