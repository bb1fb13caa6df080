"""What a summary draws on: the best passages of a query's results, and the query in the summarizer's terms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

import numpy as np

from annotate.annotations import Outcome
from annotate.records import Turn
from annotate.summaries.material import STOP_TERMS, RetrievedPassage, SummaryRequest
from annotate.text.analysis import Floats
from annotate.text.words import terms
from indexer.backends import fields
from indexer.documents import Passage, SegmentDocument
from indexer.search.query.patterns import spaced_terms
from indexer.search.query.resolving import Plan
from indexer.search.query.speakers import named_in
from indexer.search.ranking.matches import SegmentMatches
from indexer.search.ranking.pool import Pool
from indexer.search.snapshot import Snapshot

PASSAGES = 20
_TITLE_CONCEPTS = 3
# Words or phrases, each as a passage holds its terms.
Runs = tuple[str, ...]


class SummarySource(NamedTuple):
    request: SummaryRequest
    # In the order in which they were said.
    excerpts: list[RetrievedPassage]
    # Each excerpt's row in the pool.
    rows: list[int]


def gather(plan: Plan, snapshot: Snapshot, pool: Pool, scores: Floats, words: int) -> SummarySource:
    """`scores` ranks the pool's passages. A longer summary draws on more of them."""
    count = max(PASSAGES, words // 10)
    taken = {row: float(scores[row]) for row in np.argsort(-scores, kind="stable")[:count].tolist()}
    best = {int(pool.segment_of[row]): score for row, score in reversed(taken.items())}
    evidence = {number: SegmentMatches(pool.segments[number], plan, snapshot) for number in best}
    decisions = {}
    for number, score in best.items():
        segment, decided = pool.segments[number], _decisions(evidence[number])
        for row, passage in enumerate(segment.passages, int(pool.segment_starts[number])):
            decisions[row] = tuple(_starting_in(passage, decided))
            # A conclusion need not repeat the words by which its item was found.
            if any(decision.recorded for decision in decisions[row]):
                taken[row] = score
    rows = sorted(taken)
    coverage = _coverage(plan, snapshot, evidence, max(best, key=best.__getitem__))
    excerpts = [
        RetrievedPassage(
            tuple(Turn(it.text, it.speaker, it.start, form=it.form) for it in pool.passages[row].lines),
            taken[row],
            pool.segments[pool.segment_of[row]].meeting.id,
            decisions[row],
            coverage[int(pool.segment_of[row])],
            pool.segments[pool.segment_of[row]].meeting.language,
        )
        for row in rows
    ]
    segments = [pool.segments[pool.segment_of[row]] for row in rows]
    kinds = [_runs(evidence.values(), n) for n in range(len(plan.concepts))]
    return SummarySource(_request(plan, excerpts, kinds, _title(plan, snapshot, segments)), excerpts, rows)


def _coverage(plan: Plan, snapshot: Snapshot, evidence: Mapping[int, SegmentMatches], best: int) -> dict[int, float]:
    """For each segment: the share of the keywords that it has, rare ones first, and how much it names each concept."""
    weights = [snapshot.rarity(keyword.patterns[0].terms).max() ** 2 for keyword in plan.keywords]
    shares = {}
    for number, each in evidence.items():
        title = spaced_terms(each.segment.title, each.segment.meeting.language)
        said = "".join([title, *(passage.terms for passage in each.segment.passages)])
        named = [sum(tag.score for tag in tags) ** 0.5 for tags in each.tags]
        shares[number] = np.array([np.sign(each.keyword_counts(said)) @ weights, *named]) + 1e-6
    return {number: float(min(1, *(share / shares[best]))) for number, share in shares.items()}


def _runs(segments: Iterable[SegmentMatches], concept: int) -> Runs:
    """The words found under one of the query's concepts."""
    words = ((word, it.segment.meeting.language) for it in segments for tag in it.tags[concept] for word in tag.words)
    return tuple(dict.fromkeys(starmap(spaced_terms, words)))


def _decisions(evidence: SegmentMatches) -> list[Outcome]:
    """Those that a filter asks for; or else the decisions that, with their heading, name most of the query."""

    segment = evidence.segment

    def is_on_subject(outcome: Outcome) -> bool:
        named = evidence.subject_counts(
            spaced_terms(f"{segment.heading or ''} {outcome.text}", segment.meeting.language)
        )
        return not named or sum(map(bool, named)) > len(named) / 2

    asked = evidence.outcomes or [it for it in evidence.segment.outcomes if it.kind == "decision"]
    return list(filter(is_on_subject, asked))


def _starting_in(passage: Passage, decisions: Sequence[Outcome]) -> Iterator[Outcome]:
    places = {line.turn: place for place, line in enumerate(passage.lines)}
    return (replace(decision, turn=places[decision.turn]) for decision in decisions if decision.turn in places)


def _title(plan: Plan, snapshot: Snapshot, segments: Sequence[SegmentDocument]) -> tuple[str, ...]:
    topics = Counter(tag.id for segment in segments for tag in segment.topics).most_common(_TITLE_CONCEPTS)
    concepts = [id_ for senses in plan.concepts for id_ in senses] or [id_ for id_, _ in topics]
    labels = terms(" ".join(snapshot.describe(id_).label for id_ in concepts))
    return tuple(dict.fromkeys(term for term in labels if term not in STOP_TERMS))


def _request(
    plan: Plan, excerpts: Sequence[RetrievedPassage], kinds: Sequence[Runs], title: tuple[str, ...]
) -> SummaryRequest:
    """`kinds` has the words found under each of the query's concepts."""
    turns = [turn for excerpt in excerpts for turn in excerpt.turns]
    named = named_in(plan.query.text, {turn.speaker for turn in turns if turn.speaker and plan.is_question})
    language = excerpts[0].language
    names = set(terms(" ".join(named.words), language))
    patterns = [pattern for keyword in plan.keywords for pattern in keyword.patterns]
    keywords = [term for pattern in patterns for term in pattern.terms if term not in names]
    if prefixes := tuple(pattern.terms[-1] for pattern in patterns if pattern.open):
        said = (term for it in excerpts for turn in it.turns for term in terms(turn.text, it.language))
        keywords += [term for term in said if term.startswith(prefixes)]
    subjects = [*(tuple(pattern.needle for pattern in keyword.patterns) for keyword in plan.keywords), *kinds]
    only = frozenset(plan.values(fields.SPEAKERS))
    asks_for_outcomes = bool(plan.values(fields.OUTCOMES) or plan.values(fields.OWNERS))
    return SummaryRequest(
        keywords=tuple(dict.fromkeys(keywords or [term for runs in kinds for run in runs for term in run.split()])),
        title=title,
        speakers=named.speakers | only,
        wording=tuple(terms(plan.query.text, language)),
        subjects=() if plan.is_question else tuple(subjects),
        only=only,
        outcomes_only=asks_for_outcomes and any(excerpt.decisions for excerpt in excerpts),
    )
