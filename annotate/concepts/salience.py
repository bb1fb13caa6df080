"""How much each phrase says about each segment that holds it. training/topics.py fits the weights."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from annotate.concepts.catalog import TERM, Catalog, term_id, term_lemma
from annotate.concepts.meanings import Meaning, theme_vectors
from annotate.concepts.profile import Profile
from annotate.concepts.surveys import BLOCK, BLOCKS, USES, Survey
from annotate.concepts.titles import headings_above
from annotate.concepts.weights import weights
from annotate.languages import ENGLISH
from annotate.memo import memoised
from annotate.ontology.areas import PLACES, resolve
from annotate.ontology.graph import Ontology
from annotate.stages import Context
from annotate.subjects.boilerplate import in_headings
from annotate.subjects.cues import cue_key
from annotate.text.analysis import Flags, Floats, Ints, Text
from annotate.text.english import usage
from annotate.text.phrases import Phrase, Phrases, Shape
from annotate.text.stopwords import OFFICES, PROCEDURE_HEADS, PROCEDURE_NOUNS, word_set
from annotate.text.vectors import Vectors, dots, vectors, weighted_sums

FEATURES = (
    *("uses", "rarity", "rare uses", "share", "opening", "central", "theme", "early", "announced", "spread"),
    *("telling", "letters", "placed", "sure", "pair", "name", "unknown"),
)
# Not fitted: the training meetings have no headings, and their titles reward words such as `discussion`.
_IN_HEADING, _OWN, _IN_PASSING, _MODIFIER = 1.5, 1.0, -1.0, -1.0
# A topic is named as it is opened: a word this far into a segment counts half.
_OPENING_WORDS = 100
_ANNOUNCING = word_set("""
    about agenda ask discuss discussing item move moving next present presentation presenting question questions
    start talk talking topic
""")
_NO_TOPICS = OFFICES | PROCEDURE_HEADS
# A number that the archive has fewer times than this is a reference, and no name.
_FEWEST_FOR_A_NUMBER = 4
_EVERYWHERE = 0.1
_MONTHS = ENGLISH.meanings("months")
# The built-in background counts as this many blocks. It estimates a word's frequency from WordNet's tagged corpus.
_BACKGROUND_BLOCKS = 40
_TAGGED_WORDS = 250_000


class TopicCandidates(NamedTuple):
    """A row for each phrase of each segment: those of segment `n` run from `edges[n]` to `edges[n + 1]`."""

    edges: list[int]
    phrase: Ints
    uses: Ints
    features: Floats
    # The occurrences, in the order of the rows.
    occurrences: Ints
    # What the training meetings cannot teach.
    adjustments: Floats
    # Whether it may be a topic. Job titles, reference numbers, procedure and boilerplate may not.
    eligible: Flags
    # The vectors of the phrases, and which of them each row has.
    vectors: Vectors
    vector: Ints

    def scores(self) -> Floats:
        return self.features @ weights("topics", FEATURES) + self.adjustments

    def feature(self, name: str) -> Floats:
        return self.features[:, FEATURES.index(name)]


def find_candidates(
    text: Text,
    runs: Sequence[range],
    phrases: Phrases,
    survey: Survey,
    meanings: list[list[Meaning]],
    context: Context,
    repeated: Flags,
) -> TopicCandidates:
    """`repeated` marks the tokens of boilerplate."""
    size = max(len(survey.phrases), 1)
    shapes = np.array([phrase.shape for phrase in survey.phrases], np.int64)
    means = np.fromiter(map(bool, meanings), bool, len(meanings))
    starts, ends = text.sentence_edges[[run.start for run in runs]], text.sentence_edges[[run.stop for run in runs]]
    segments = np.searchsorted(starts, phrases.first, side="right") - 1
    # A pair that is no term may still make a title.
    wanted = means | ((shapes == Shape.PAIR) & (survey.counts[:, USES] > 1))
    kept = np.flatnonzero(wanted[phrases.number] & (segments >= 0) & (phrases.first < ends[segments]))
    keys = segments[kept] * size + phrases.number[kept]
    order = np.argsort(keys, kind="stable")
    occurrences = kept[order]
    keys, opens, uses = np.unique(keys[order], return_index=True, return_counts=True)
    segment, phrase = np.divmod(keys, size)
    edges = np.searchsorted(segment, np.arange(len(runs) + 1)).tolist()

    numbers = np.flatnonzero(wanted)
    meaning, vector = vectors([survey.phrases[n].lemma for n in numbers.tolist()]), numbers.searchsorted(phrase)
    length = np.sqrt(np.vecdot(meaning, meaning))[vector]
    rarity, everywhere, letters, placed, sure, procedure = _of_phrases(survey, numbers, meanings, context)[phrase].T
    shape = shapes[phrase]
    single = shape != Shape.PAIR
    weight = rarity * single * (1 - procedure)
    rows, at = np.repeat(np.arange(len(phrase)), uses), phrases.first[occurrences]
    sentences, earliness = text.token_sentences[at], 1 / (1 + (at - starts[segment][rows]) / _OPENING_WORDS)
    announced = np.bincount(text.token_sentences, text.among(_ANNOUNCING))[sentences] > 0
    themes = theme_vectors(context.profile)
    theme = themes[(themes @ survey.centre).argmax()] if len(themes) > 0 else np.zeros_like(survey.centre)
    columns = {
        "uses": np.log(uses),
        "rarity": rarity,
        "rare uses": np.log(uses) * rarity,
        "share": np.log(uses / everywhere),
        "opening": _centrality(meaning, vector, np.bincount(rows, earliness) * weight, segment),
        "central": _centrality(meaning, vector, np.sqrt(uses) * weight, segment),
        "theme": (meaning @ theme)[vector] / np.maximum(length, 1e-6),
        "early": earliness[opens],
        "announced": np.log1p(np.bincount(rows, announced * earliness)),
        "spread": (at[opens + uses - 1] - at[opens]) / np.maximum(ends - starts, 1)[segment],
        "telling": np.log(length + 0.05),
        "letters": np.log(letters),
        "placed": placed,
        "sure": sure,
        "pair": ~single,
        "name": (shape == Shape.NAME) | (shape == Shape.ACRONYM),
        "unknown": (shape == Shape.UNKNOWN) | (shape == Shape.IDENTIFIER),
    }
    features = np.stack([columns.pop(name) for name in FEATURES], axis=1, dtype=float)
    # A caption's heading comes from the agenda, and is not in its text.
    above = [f" {cue_key(heading or '')} " for heading in headings_above(text, runs)]
    keys_of = (
        {n: f" {cue_key(survey.phrases[n].lemma)} " for n in numbers.tolist()} if any(map(str.strip, above)) else {}
    )
    named = (
        [keys_of[p] in above[s] for s, p in zip(segment.tolist(), phrase.tolist(), strict=True)] if keys_of else False
    )
    in_heading = in_headings(text)[at[opens]] | named
    # In a long segment, a word that is said once is not its subject.
    passing = (uses == 1) * ~in_heading * np.minimum((ends - starts) / BLOCK, 1)[segment]
    adjustments = _IN_HEADING * in_heading + _IN_PASSING * passing
    # "Office computers" are not about an office.
    adjustments += _MODIFIER * (np.bincount(rows, phrases.runs_on[occurrences], len(phrase)) == uses)
    fresh = np.bincount(rows, ~repeated[at], len(phrase)) / uses
    reference = (shape == Shape.IDENTIFIER) & (everywhere < _FEWEST_FOR_A_NUMBER)
    defined = context.catalog.vocabulary.concepts
    users = np.array([bool(it) and it[0].id in defined for it in meanings] if defined else np.zeros_like(means), bool)
    eligible = (fresh > 0) & (users[phrase] | ~(reference | (procedure > 0)))
    adjustments += np.log(np.maximum(fresh, 0.01)) + _OWN * users[phrase]
    return TopicCandidates(edges, phrase, uses, features, occurrences, adjustments, eligible, meaning, vector)


def _centrality(meanings: Vectors, vector: Ints, amounts: Floats, segment: Ints) -> Floats:
    """How like the weighted sum of its segment's phrases each phrase is."""
    totals = weighted_sums(meanings, vector, segment, amounts, segment.max(initial=0) + 1)
    # Most of a phrase's own part is taken out of the sum, or a lone rare word would seem central.
    along, part, square = dots(meanings, vector, totals, segment), 0.7 * amounts, np.vecdot(meanings, meanings)[vector]
    rest = np.vecdot(totals, totals)[segment] - 2 * part * along + part**2 * square
    return np.asarray((along - part * square) / np.sqrt(np.maximum(rest * square, 1e-9)))


def _is_procedure(lemma: str) -> bool:
    return lemma in PROCEDURE_NOUNS or lemma.rpartition(" ")[2] in _NO_TOPICS


@lru_cache(maxsize=2)
def _everywhere(profile: Profile) -> frozenset[str]:
    return frozenset(profile.everywhere)


@lru_cache(maxsize=2)
def _measures(ontology: Ontology) -> tuple[int | None, int | None]:
    return resolve(ontology, "unit_of_measurement"), resolve(ontology, "time_period")


def _is_measure(id_: str, catalog: Catalog) -> bool:
    """Such as `pound` or `night`. A time with a name or a subject, such as `Christmas`, may well be a topic."""
    ontology = catalog.ontology
    if not catalog.is_anchored or (concept := ontology.numbers.get(id_)) is None:
        return False
    (measure, period), above = _measures(ontology), ontology.ancestors(concept)
    return measure in above or (period in above and not catalog.subject(id_) and ontology.label(concept).islower())


def _says_nothing(id_: str, blocks: int, catalog: Catalog) -> bool:
    """The name of the body, of one of its parts, or of its town; or a measure."""
    profile = catalog.profile
    if id_.startswith(TERM):
        words, everywhere = term_lemma(id_).split(), _everywhere(profile)
        if (
            words[-1] in _NO_TOPICS
            or words[0] in _MONTHS
            or (
                catalog.is_name(id_)
                and not everywhere.isdisjoint((id_, term_id(" ".join(words[-2:])) if len(words) > 2 else id_))
            )
        ):
            return True
    if _is_measure(id_, catalog):
        return True
    common = profile.meetings >= 5 and blocks >= _EVERYWHERE * (profile.blocks + _BACKGROUND_BLOCKS)
    return common and (catalog.subject(id_) or "").startswith(PLACES)


@lru_cache(maxsize=2)
def _facts(catalog: Catalog) -> Callable[[tuple[Phrase, str | None]], bytes]:
    def packed(meant: tuple[Phrase, str | None]) -> bytes:
        """What holds in every record for a phrase in one sense, as six floats."""
        phrase, id_ = meant
        uses, blocks = catalog.profile.counts.get(phrase.key, (0, 0))
        background = 0.0 if " " in phrase.lemma else sum(usage(phrase.lemma)[1:])
        placed = id_ is not None and catalog.subject(id_) is not None
        procedure = _is_procedure(phrase.lemma) or (id_ is not None and _says_nothing(id_, blocks, catalog))
        return struct.pack("6d", uses, blocks, background, len(phrase.lemma), placed, procedure)

    return memoised(packed)


def _of_phrases(survey: Survey, numbers: Ints, meanings: list[list[Meaning]], context: Context) -> Floats:
    """Rarity, uses in the collection, letters, a place in the tree, the share of its sense, and being procedure."""
    profile, facts = context.profile, _facts(context.catalog)
    best = [meanings[n][0] if meanings[n] else (None, 1.0) for n in numbers.tolist()]
    meant = zip(map(survey.phrases.__getitem__, numbers.tolist()), [id_ for id_, _ in best], strict=True)
    rows = np.frombuffer(b"".join(map(facts, meant))).reshape(-1, 6)
    uses, blocks, background, letters, placed, procedure = rows.T
    others = letters, placed, np.array([share for _, share in best]), procedure
    # A record that the profile has not seen speaks for itself.
    uses, blocks = np.maximum(uses, survey.counts[numbers, USES]), np.maximum(blocks, survey.counts[numbers, BLOCKS])
    expected = -np.expm1(-(background + 1) * BLOCK / _TAGGED_WORDS) * _BACKGROUND_BLOCKS
    total = max(profile.blocks, survey.blocks) + _BACKGROUND_BLOCKS
    # Rarity is capped so that it means the same in a small archive and in a large one.
    rarity = -np.log((blocks + expected) / total + 0.004)
    found = np.zeros((len(survey.phrases), 6))
    found[numbers] = np.stack([np.maximum(rarity, 0.05), uses, *others], axis=1)
    return found
