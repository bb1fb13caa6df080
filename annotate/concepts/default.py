"""The default extractor. It files a segment as a whole; its topics are then the salient nouns that fit there."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from annotate.annotations import Tagging
from annotate.concepts.catalog import Catalog
from annotate.concepts.meanings import Meaning, meanings_of
from annotate.concepts.mentions import mentions_of, with_subjects
from annotate.concepts.phrasing import MOST_IN_TWO, Phrasing, SalientPhrase
from annotate.concepts.profile import Profile
from annotate.concepts.salience import TopicCandidates, find_candidates
from annotate.concepts.surveys import examine
from annotate.concepts.titles import (
    AT_A_GLANCE,
    ends_formally,
    formal_title,
    headings_above,
    is_label,
    is_short,
    names_a_topic,
    opening_words,
    stands_alone,
    telling_part,
)
from annotate.concepts.topics import topics_of
from annotate.segmenters.sections import section_starts
from annotate.stages import Context
from annotate.subjects.boilerplate import Hashes, find_boilerplate
from annotate.subjects.filing import Filing, file_segments
from annotate.subjects.model import model
from annotate.text.analysis import Floats, Text
from annotate.text.language import is_foreign
from annotate.translations.tagging import tag_translated

# Only this many of a segment's best phrases are considered for its topics and its title.
SHORTLIST = 30
# A long heading says enough if it is this near its segment's gist. A mere label must be nearer.
_NEAR, _VERY_NEAR = 0.5, 0.75
# A segment of fewer words has too little to add to its heading.
_BRIEF = 30
# What a matter that is always about one subject adds to that subject's score.
_LEANING, _LEAST_LEANING = 6.0, 0.45


def extract(text: Text, runs: Sequence[range], context: Context) -> list[Tagging]:
    catalog = context.catalog
    if is_foreign(text, catalog.ontology.language):
        return tag_translated(text, runs, context)
    phrases, survey = examine(text, context)
    meanings = meanings_of(survey, context)
    headings = [heading or "" for heading in headings_above(text, runs)]
    repeated = find_boilerplate(text, _boilerplate(context.profile))
    candidates = find_candidates(text, runs, phrases, survey, meanings, context, repeated)
    written, ends = phrases.written(text, candidates.occurrences), [0, *candidates.uses.cumsum().tolist()]
    spellings = [(written[a],) if b - a == 1 else tuple(dict.fromkeys(written[a:b])) for a, b in pairwise(ends)]
    numbers, scores = candidates.phrase.tolist(), candidates.scores()
    meant = [meanings[number] for number in numbers]
    strengths = _strengths(text, runs, candidates).tolist()
    filings = [Filing()] * len(runs)
    starts = text.sentence_edges[[run.start for run in runs]]
    if not is_foreign(text, "en"):
        leanings = _leanings(candidates, meant, catalog)
        filings = file_segments(text, starts, headings, phrases.people, repeated | phrases.verbs, leanings, catalog)
    phrasing = Phrasing(text, starts, phrases, meanings, candidates.vectors, repeated, context.profile.shares)
    opened, places = section_starts(text), phrases.first[candidates.occurrences]
    taggings = []
    for n, (run, heading, filing) in enumerate(zip(runs, headings, filings, strict=True)):
        first, stop = candidates.edges[n : n + 2]
        order = first + np.argsort(-scores[first:stop], kind="stable")
        best = order[candidates.eligible[order]][:SHORTLIST].tolist()
        shares = np.exp(scores[best] - scores[best[:1]]).tolist()
        named = [(meant[row], share, spellings[row]) for row, share in zip(best, shares, strict=True)]
        raised = mentions_of(meant[first:stop], strengths[first:stop], spellings[first:stop])
        mentions = with_subjects((*raised, *filing.passing), filing.subjects)
        salient = [
            SalientPhrase(survey.phrases[numbers[row]].lemma, share, places[ends[row] : ends[row + 1]], vector)
            for row, share, vector in zip(best, shares, candidates.vector[best].tolist(), strict=True)
        ]
        if has_title := run.start in opened and stands_alone(heading, context.profile):
            brief = text.sentence_edges[run.stop] - starts[n] < _BRIEF
            headed = filing.routine or brief or _says_enough(phrasing, n, salient, heading)
        else:
            headed = filing.routine and run.start in opened
        title = "" if headed else formal_title(filing.formalities) or _phrase(phrasing, n, salient, heading)
        # One word more would only be a stray beside a heading that can stand alone.
        title = "" if has_title and " " not in title else title
        title = title or ("" if heading else opening_words(text, run))
        # "Present: Ana Ruiz, Bo Lind" is named by its label.
        title = title.partition(": ")[0] if filing.routine else title
        taggings.append(Tagging(title, topics_of(named, filing, catalog), mentions, beyond_heading=True))
    return taggings


def _says_enough(phrasing: Phrasing, segment: int, salient: Sequence[SalientPhrase], heading: str) -> bool:
    told = " ".join(telling_part(heading).split()[:AT_A_GLANCE])
    if is_short(told) and not (is_label(told) or ends_formally(told)):
        return True
    return phrasing.nearness(segment, salient, told) >= (_VERY_NEAR if is_label(told) else _NEAR)


def _phrase(phrasing: Phrasing, segment: int, salient: Sequence[SalientPhrase], heading: str) -> str:
    """It follows a short heading, and stands before a long one."""
    told = telling_part(heading)
    before = told if is_short(told) else ""
    room = AT_A_GLANCE - len(before.split()) * names_a_topic(before)
    return phrasing.title(segment, salient, before, min(room, MOST_IN_TWO))


def chosen_senses(text: Text, context: Context) -> dict[str, str]:
    """The ontology's concept that each of a record's nouns raises."""
    _, survey = examine(text, context)
    found = sorted(zip(survey.phrases, meanings_of(survey, context), strict=True), key=lambda pair: -pair[0].shape)
    listed = context.catalog.ontology.numbers
    return {phrase.lemma: id_ for phrase, meant in found for id_, _ in reversed(meant) if id_ in listed}


def _strengths(text: Text, runs: Sequence[range], candidates: TopicCandidates) -> Floats:
    """The odds that a segment is worth showing for a word: more uses, fewer other words, and an early use."""
    lengths = np.array([text.sentence_edges[run.stop] - text.sentence_edges[run.start] for run in runs])
    length = np.repeat(lengths, np.diff(candidates.edges))
    odds: Floats = candidates.uses / (1.5 + length / 200) * np.exp(1.5 * candidates.feature("early") - 0.5)
    return odds


@lru_cache(maxsize=2)
def _boilerplate(profile: Profile) -> Hashes:
    return np.array(profile.boilerplate, np.uint32)


def _leanings(candidates: TopicCandidates, meant: Sequence[Sequence[Meaning]], catalog: Catalog) -> Floats:
    """A segment that dwells on the landfill is about waste, even if it only speaks of the lease."""
    subjects, known = model().subjects, catalog.profile.leanings
    leanings = np.zeros((len(candidates.edges) - 1, len(subjects)))
    shares = np.array([known.get(meanings[0].id, 0.0) if meanings else 0.0 for meanings in meant])
    for row in np.flatnonzero((shares >= _LEAST_LEANING) & candidates.eligible).tolist():
        if (home := catalog.subject(meant[row][0].id)) in subjects:
            at = bisect_right(candidates.edges, row) - 1, subjects.index(home)
            leanings[at] = max(leanings[at], _LEANING * shares[row] * min(candidates.uses[row], 3) / 3)
    return leanings
