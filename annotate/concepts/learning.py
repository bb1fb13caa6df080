"""Learns a collection's profile from the surveys of its records."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

import numpy as np

from annotate.concepts.catalog import term_id
from annotate.concepts.matters import Collection, learn_matters
from annotate.concepts.profile import Profile
from annotate.concepts.senses import weigh_senses
from annotate.concepts.surveys import BLOCKS, COLUMNS, USES, Survey, survey
from annotate.concepts.terms import LEAST_FIT, is_jargon, is_sure, is_technical, is_term, term_label
from annotate.ontology.areas import subjects_of
from annotate.ontology.graph import Ontology
from annotate.stages import Context
from annotate.text.analysis import Flags, Floats, Ints
from annotate.text.phrases import Phrase, Shape
from annotate.text.vectors import DIMENSIONS, Vectors, unit
from annotate.text.words import fold
from annotate.traits import sorted_set

__all__ = ["SAMPLE_WORDS", "Survey", "learn_profile", "survey"]

# More text than this hardly changes the profile, and would only delay the first result.
SAMPLE_WORDS = 2_000_000
MOST_THEMES = 8
_RECORDS_PER_THEME = 8
# Groups of records whose centres are closer than this are one theme.
_SAME_THEME = 0.9
# The weight of a word's uses under other themes.
_ELSEWHERE = 0.03
_SMALL_COLLECTION = 300_000
_LEAST_USES_FOR_A_LABEL = 1.0


@dataclass(slots=True)
class _SenseUses:
    """A phrase's uses in one sense, and sums over those uses."""

    uses: float = 0.0
    fit: float = 0.0
    confirmation: float = 0.0
    technical: float = 0.0


_Votes = dict[int, _SenseUses]


class _Entry(NamedTuple):
    phrase: Phrase
    counts: list[int]
    spelling: str | None
    votes: _Votes


def learn_profile(surveys: Iterable[Survey], context: Context) -> Profile:
    surveyed = [each for each in surveys if each.phrases]
    if not surveyed:
        return Profile()
    numbers: dict[Phrase, int] = {}
    places = [np.array([numbers.setdefault(p, len(numbers)) for p in each.phrases]) for each in surveyed]
    phrases, counts = list(numbers), np.zeros((len(numbers), len(COLUMNS)), np.int64)
    spellings: dict[int, list[str]] = defaultdict(list)
    for each, place in zip(surveyed, places, strict=True):
        counts[place] += each.counts
        for number, written in each.spellings.items():
            spellings[place.item(number)].append(written)
    profile = Profile(len(surveyed), sum(s.words for s in surveyed), sum(s.blocks for s in surveyed))
    shapes = np.array([phrase.shape for phrase in phrases])
    # Rare words would be most of a large collection's profile, and are seldom its topics.
    rare = (shapes == Shape.IDENTIFIER) | ((shapes != Shape.PAIR) & (profile.words < _SMALL_COLLECTION))
    kept = (counts[:, USES] > 1) | rare
    votes = _learn_senses(profile, context.catalog.ontology, surveyed, places, phrases, kept)
    rows = dict(zip(np.flatnonzero(kept).tolist(), counts[kept].tolist(), strict=True))
    entries = [
        _Entry(phrases[n], row, mode(spellings[n]) if n in spellings else None, votes[n]) for n, row in rows.items()
    ]
    _learn_words(profile, context.catalog.ontology, entries)
    learn_matters(profile, context.catalog.ontology, Collection(surveyed, places, phrases, counts))
    return profile


def _learn_words(profile: Profile, ontology: Ontology, entries: list[_Entry]) -> None:
    """Fills in what each phrase is, how often it occurs, and the word that names each concept."""
    uses = Counter[str]()
    for entry in entries:
        uses[entry.phrase.lemma] += entry.counts[USES]
    names: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    sure: set[int] = set()
    # Its editors chose its labels, while WordNet's first synonym is often not the everyday one.
    is_thesaurus = subjects_of(ontology) is None
    for phrase, counts, spelling, votes in entries:
        key, shape = phrase.key, phrase.shape
        main = max(votes, key=lambda concept: votes[concept].uses, default=None)
        if main is not None and _is_meant(ontology, phrase, counts[USES], main, votes[main]):
            profile.senses[key] = ontology.ids[main]
            for concept, vote in votes.items():
                if is_sure(vote.confirmation, counts[USES]):
                    sure.add(concept)
                own, written = ontology.labels[concept], term_label(phrase, counts, spelling)
                proper = shape == Shape.ACRONYM or (shape == Shape.NAME and not own.islower())
                label = own if is_thesaurus or fold(own) == phrase.lemma else written if proper else phrase.lemma
                if concept == main or vote.uses >= _LEAST_USES_FOR_A_LABEL:
                    names[ontology.ids[concept]][label] += vote.uses
        elif main is not None if shape == Shape.NOUN else is_term(phrase, counts, spelling, uses.__getitem__):
            profile.terms[key] = term_label(phrase, counts, spelling)
            names[term_id(phrase.lemma)][profile.terms[key]] += counts[USES]
        elif shape == Shape.PAIR:
            continue
        elif counts[USES] > 4:
            profile.refused.append(key)
        profile.counts[key] = [counts[USES], counts[BLOCKS]]
    for id_, used in names.items():
        profile.labels[id_] = max(used, key=used.__getitem__)
        if id_ in ontology.numbers and ontology.numbers[id_] not in sure:
            profile.unsure.append(id_)


def _is_meant(ontology: Ontology, phrase: Phrase, uses: int, concept: int, vote: _SenseUses) -> bool:
    common = phrase.shape == Shape.NOUN
    # In ordinary talk a common noun is believed even where its surroundings say little for it.
    if common and vote.technical < 0.8 * vote.uses:
        return True
    jargon = is_jargon(ontology, phrase, concept, uses, vote.confirmation / vote.uses)
    return not jargon and (common or vote.fit >= LEAST_FIT * vote.uses)


def _learn_senses(
    profile: Profile,
    ontology: Ontology,
    surveys: Sequence[Survey],
    places: Sequence[Ints],
    phrases: list[Phrase],
    kept: Flags,
) -> dict[int, _Votes]:
    """Fills in the themes and their evidence, and returns each phrase's votes."""
    listed = sorted_set(np.concatenate([place[each.listed] for each, place in zip(surveys, places, strict=True)]))
    listed = listed[kept[listed]]
    row_of = np.full(len(phrases), len(listed))
    row_of[listed] = np.arange(len(listed))
    centres, theme_of = _themes(np.stack([each.centre for each in surveys]))
    # The last row collects the words that are not kept.
    contexts = np.zeros((len(centres), len(listed) + 1, DIMENSIONS), np.float32)
    used = np.zeros((len(centres), len(listed) + 1))
    for each, place, theme in zip(surveys, places, theme_of.tolist(), strict=True):
        rows = row_of[place[each.listed]]
        contexts[theme, rows] += each.contexts
        used[theme, rows] += each.counts[each.listed, USES]

    votes: dict[int, _Votes] = defaultdict(lambda: defaultdict(_SenseUses))
    everywhere = contexts.sum(axis=0)
    for theme, centre in enumerate(centres):
        rows = np.flatnonzero(used[theme, :-1])
        here = [phrases[n] for n in listed[rows].tolist()]
        pooled = contexts[theme, rows] + np.float32(_ELSEWHERE) * everywhere[rows]
        senses = weigh_senses(ontology, here, used[theme, rows], pooled, centre)
        scores: Floats = senses.scores()
        shares = senses.probabilities(scores)
        rounded, spans = np.round(scores, 1).tolist(), pairwise(senses.edges.tolist())
        often = (used[theme, rows] > 2).tolist()
        profile.themes.append(np.round(centre.astype(float), 3).tolist())
        profile.evidence.append(
            {p.key: rounded[a:b] for p, (a, b), kept in zip(here, spans, often, strict=True) if kept and b - a > 1}
        )
        likely = np.flatnonzero(shares > 0.1)
        owners = rows[senses.owners[likely]]
        amounts = shares[likely] * used[theme, owners]
        technical = is_technical([each for each, its in zip(surveys, theme_of, strict=True) if its == theme])
        sums = amounts, amounts * senses.fit()[likely], amounts * senses.confirmation()[likely]
        columns = (listed[owners], senses.concepts[likely], *sums)
        for number, concept, amount, fit, confirmation in zip(*(column.tolist() for column in columns), strict=True):
            vote = votes[number][concept]
            vote.uses += amount
            vote.fit += fit
            vote.confirmation += confirmation
            vote.technical += amount * technical
    return votes


def _themes(records: Vectors) -> tuple[Vectors, Ints]:
    """Spherical k-means with no random start: the groups are split one by one along their main axis."""
    theme_of = np.zeros(len(records), np.int64)
    centres = unit(records.sum(axis=0, keepdims=True))
    for new in range(1, min(MOST_THEMES, 1 + len(records) // _RECORDS_PER_THEME)):
        loosest = np.bincount(theme_of, 1 - np.einsum("ij,ij->i", records, centres[theme_of])).argmax()
        members = np.flatnonzero(theme_of == loosest)
        spread = records[members] - records[members].mean(axis=0)
        trial = theme_of.copy()
        trial[members[spread @ np.linalg.eigh(spread.T @ spread)[1][:, -1] > 0]] = new
        for _ in range(5):
            found = unit(np.stack([records[trial == theme].sum(axis=0) for theme in range(new + 1)]))
            trial = (records @ found.T).argmax(axis=1)
        if np.triu(found @ found.T, 1).max() > _SAME_THEME or len(np.unique(trial)) <= new:
            break
        centres, theme_of = found, trial
    return centres, theme_of
