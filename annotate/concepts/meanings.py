"""What each phrase of one record means, from the record itself, the profile and the user's vocabulary."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from annotate.concepts.profile import Profile
from annotate.concepts.senses import weigh_senses
from annotate.concepts.surveys import CAPITAL, USES, Survey
from annotate.concepts.terms import LEAST_FIT, is_term
from annotate.stages import Context
from annotate.text.phrases import Shape
from annotate.text.stopwords import OFFICES
from annotate.text.vectors import DIMENSIONS, Vectors

# A sense less likely than this is no mention.
LEAST_SHARE = 0.2
# Whoever speaks of wheat the grain speaks of wheat the plant, this much.
_KIN_SHARE = 0.6
# A word that the archive has made its own is still a faint mention of its ordinary sense.
_JARGON_SHARE = 0.3
# The record's own say in a word's sense, against that of all the records like it.
_OWN_SAY = 0.3


class Meaning(NamedTuple):
    id: str
    share: float


def meanings_of(survey: Survey, context: Context) -> list[list[Meaning]]:
    """For each phrase, the likeliest first. Many phrases mean nothing."""
    profile, overrides, term = context.profile, context.catalog.overrides, context.catalog.term
    meanings, fits = _senses(survey, context)
    counts, refused, noun = survey.counts.tolist(), _refused(profile), Shape.NOUN
    uses: dict[str, int] = defaultdict(int)
    for (lemma, _), row in zip(survey.phrases, counts, strict=True):
        uses[lemma] += row[USES]
    for number, (phrase, row) in enumerate(zip(survey.phrases, counts, strict=True)):
        lemma, shape = phrase
        if lemma in overrides.stopped:
            meanings[number] = []
        elif pinned := overrides.meanings.get(lemma):
            meanings[number] = [Meaning(pinned, 1.0)]
        elif 2 * row[CAPITAL] > row[USES] and lemma.rpartition(" ")[2] in OFFICES and not context.catalog.is_thesaurus:
            # The Deputy Clerk is no lawman.
            meanings[number] = []
        elif shape == noun:
            if lemma in profile.terms:
                doubted = (Meaning(id_, _JARGON_SHARE * share) for id_, share in meanings[number][:1])
                meanings[number] = [Meaning(term(lemma), 1.0), *doubted]
        elif (key := phrase.key) not in profile.senses:
            if key in profile.terms:
                meanings[number] = [Meaning(term(lemma), 1.0)]
            elif key in refused:
                meanings[number] = []
            elif fits.get(number, -1.0) < LEAST_FIT:
                found = is_term(phrase, row, survey.spellings.get(number), uses.__getitem__)
                meanings[number] = [Meaning(term(lemma), 1.0)] if found else []
    if overrides.hidden:
        return [[meaning for meaning in each if meaning.id not in overrides.hidden] for each in meanings]
    return meanings


def _senses(survey: Survey, context: Context) -> tuple[list[list[Meaning]], dict[int, float]]:
    ontology, profile = context.catalog.ontology, context.profile
    phrases = [survey.phrases[n] for n in survey.listed.tolist()]
    uses = survey.counts[survey.listed, USES].astype(float)
    senses = weigh_senses(ontology, phrases, uses, survey.contexts.astype(np.float32), survey.centre)
    scores = senses.scores()
    if profile.themes:
        evidence = profile.evidence[int((theme_vectors(profile) @ survey.centre).argmax())]
        pooled, edges = scores.tolist(), senses.edges.tolist()
        for number, phrase in enumerate(phrases):
            if known := evidence.get(phrase.key):
                pooled[edges[number] : edges[number + 1]] = known
        scores = _OWN_SAY * scores + (1 - _OWN_SAY) * np.array(pooled)
    shares, owners = senses.probabilities(scores), senses.owners
    best, among_kin = np.zeros(len(phrases)), np.zeros(len(shares))
    np.maximum.at(best, owners, shares)
    np.maximum.at(among_kin, senses.kin, shares)
    shares = np.maximum(shares, _KIN_SHARE * among_kin[senses.kin] * (senses.penalties == 0))
    kept = np.flatnonzero((shares >= LEAST_SHARE) | ((shares == best[owners]) & (shares > 0)))
    kept = kept[np.argsort(-shares[kept], kind="stable")]
    meanings: list[list[Meaning]] = [[] for _ in survey.phrases]
    numbers, ids = survey.listed[owners[kept]].tolist(), map(ontology.ids.__getitem__, senses.concepts[kept].tolist())
    for number, meaning in zip(numbers, zip(ids, shares[kept].tolist(), strict=True), strict=True):
        meanings[number].append(tuple.__new__(Meaning, meaning))
    # Backwards, so that each phrase is left with the fit of its likeliest sense.
    return meanings, dict(zip(numbers[::-1], senses.fit()[kept[::-1]].tolist(), strict=True))


@lru_cache(maxsize=2)
def theme_vectors(profile: Profile) -> Vectors:
    return np.array(profile.themes, np.float32).reshape(-1, DIMENSIONS)


@lru_cache(maxsize=2)
def _refused(profile: Profile) -> frozenset[str]:
    return frozenset(profile.refused)
