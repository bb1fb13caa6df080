"""The sentence that answers a question about a fact, with just enough around it; or none, if the record has none."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from annotate.summaries.signs import sign
from annotate.text.analysis import Floats
from indexer.backends import fields
from indexer.search.answers.quotable import QuotableSentence, shortened, statements_of
from indexer.search.query.patterns import spaced_terms
from indexer.search.ranking.finding import Finder
from indexer.search.ranking.ranker import fitted
from indexer.search.ranking.semantic import load_model
from indexer.search.results import Quote

# The sentences of so many of the best passages, and of their neighbours, are weighed.
_PASSAGES = 8
# The share of a sentence's chance that goes to the next one, and to the one before.
_RUNS_ON = 0.15
_LEADS_IN = 0.1
# Against the best sentence's chance. What is less likely would be padding.
_LEAST_CHANCE = 0.1
_MOST_PLACES = 3
# Scores within this of each other are about as likely.
_AS_LIKELY = 0.7
# A decision without its reason only repeats a question that asks why. Not fitted, as few judged questions do.
_BARE_DECISION = 3.0
_FEWEST_WORDS = 5
_READ_BY_MODEL = 12
_MODEL_WEIGHT = 0.2


class AnswerCandidates(NamedTuple):
    """Sentences in the order of the record. Arrays have a value for each."""

    statements: list[QuotableSentence]
    features: dict[str, Floats]


def short_answer(finder: Finder, words: int) -> list[Quote]:
    """The best place first. Another place is quoted only if it is nearly as likely to hold the answer."""
    found = sentence_candidates(finder)
    if not (said := found.statements):
        return []
    weights = fitted()["sentence"]["sentence"]
    scores = np.sum([weights[name] * values for name, values in found.features.items()], axis=0)
    if finder.question.sign == "reason":
        scores -= _BARE_DECISION * _has_sign(said, "settling") * (1 - _has_sign(said, "reason"))
    if speakers := finder.plan.values(fields.SPEAKERS):
        scores[[it.line.speaker not in speakers for it in said]] = -np.inf
    if finder.ranker.semantic:
        scores = _read_by_model(finder, said, scores)
    if np.isinf(scores.max()):
        return []
    if finder.question.recency:
        scores = _of_one_meeting(said, scores, finder.question.recency)
    chances = np.exp(scores - scores.max())
    # An answer often runs on into the next sentence, and needs the one before to be understood.
    follows = np.array([n > 0 and _adjoins(said[n - 1], said[n]) for n in range(len(said))])
    chances += (_RUNS_ON * np.roll(chances, 1) * follows + _LEADS_IN * np.roll(chances * follows, -1)) * (chances > 0)
    return list(_quotes(finder, said, _chosen(said, chances, int(scores.argmax()), words), words))


def _chosen(said: Sequence[QuotableSentence], chances: Floats, best: int, words: int) -> list[int]:
    """The best sentence, then those that give most chance of the answer for the words that they take."""
    chosen, left = [best], words - _cost(said[best])
    if best and _adjoins(said[best - 1], said[best]) and sign("leaning", _language(said[best])).match(said[best].text):
        chances[best - 1] = max(chances[best - 1], chances[best] / 2)
    order = np.argsort(-chances / [it.length + 20 for it in said], kind="stable").tolist()
    waiting = [n for n in order if chances[n] >= _LEAST_CHANCE * chances[best] and said[n].line.form != "heading"]
    places = 1
    while waiting := [
        n for n in waiting if _cost(said[n]) <= left and not any(_repeats(said[n], said[it]) for it in chosen)
    ]:
        beside = [n for n in waiting if any(abs(n - it) == 1 and said[n].segment is said[it].segment for it in chosen)]
        # A sentence from elsewhere has to make sense alone.
        apart = {n for n in waiting if places < _MOST_PLACES and said[n].length > _FEWEST_WORDS}
        if (taken := next((n for n in waiting if n in beside or n in apart), None)) is None:
            break
        chosen.append(taken)
        left -= _cost(said[taken])
        places += taken not in beside
    return chosen


def _repeats(first: QuotableSentence, second: QuotableSentence) -> bool:
    one, other = set(first.terms.split()), set(second.terms.split())
    return len(one & other) >= 0.8 * len(one)


def _of_one_meeting(said: Sequence[QuotableSentence], scores: Floats, recency: int) -> Floats:
    """Of the meetings with a likely answer, only the latest (or the earliest) counts: the others are out of date."""
    days = np.array(
        [recency * it.segment.meeting.date.toordinal() if it.segment.meeting.date else -np.inf for it in said]
    )
    return np.where(days == days[scores >= scores.max() - _AS_LIKELY].max(), scores, -np.inf)


def _cost(statement: QuotableSentence) -> int:
    """The speaker's name has to be read too."""
    return statement.length + len((statement.line.speaker or "").split())


def _language(statement: QuotableSentence) -> str:
    return statement.segment.meeting.language


def _quotes(finder: Finder, said: Sequence[QuotableSentence], chosen: Sequence[int], words: int) -> Iterator[Quote]:
    """Sentences of one segment stay together and in order, and those that follow each other in a turn are one quote."""
    if _cost(best := said[chosen[0]]) > words:
        if (room := words - _cost(best) + best.length) >= _FEWEST_WORDS:
            yield best.quote(_best_part(finder, best, room))
        return
    places = list(dict.fromkeys(id(said[n].segment) for n in chosen))
    ordered = sorted(chosen, key=lambda n: (places.index(id(said[n].segment)), n))
    for _, run in groupby(
        enumerate(ordered), lambda it: (it[1] - it[0], id(said[it[1]].segment), said[it[1]].line.turn)
    ):
        own = [said[n] for _, n in run]
        text = " ".join(it.text for it in own)
        outcomes = (it for it in own[0].segment.outcomes if it.turn == own[0].line.turn and it.text[:40] in text)
        yield own[0].quote(text, next(outcomes, None))


def _best_part(finder: Finder, statement: QuotableSentence, words: int) -> str:
    """Of a sentence that is too long: the stretch with most of the question and the sign that it wants."""
    said, seen, wanted = statement.text.split(), finder.features.seen, finder.question.sign

    def worth(start: int) -> float:
        text = " ".join(said[start : start + words])
        has_sign = bool(wanted and sign(wanted, _language(statement)).search(text))
        return float(seen.shares @ seen.strengths(spaced_terms(text, _language(statement)))) + has_sign

    starts = range(len(said) - words + 1)
    worths = list(map(worth, starts))
    # Among equals, the middle one has some room on both sides.
    equals = [start for start in starts if worths[start] == max(worths)]
    start = 0 if 0 in equals else equals[len(equals) // 2]
    return "…" * (start > 0) + shortened(" ".join(said[start:]), words)


def _read_by_model(finder: Finder, said: Sequence[QuotableSentence], scores: Floats) -> Floats:
    """The likeliest sentences gain by the cross-encoder's log odds. None of them falls below one that was not read."""
    best = [n for n in np.argsort(-scores, kind="stable")[:_READ_BY_MODEL].tolist() if np.isfinite(scores[n])]
    texts = [" ".join(filter(None, (said[n].segment.heading, said[n].line.speaker, said[n].text))) for n in best]
    logits = load_model().scores(finder.plan.query.text, texts)
    better = scores.copy()
    better[best] += _MODEL_WEIGHT * (logits - logits.min(initial=np.inf))
    return better


def sentence_candidates(finder: Finder) -> AnswerCandidates:
    pool, scores = finder.best_passages()
    seen, question = finder.features.seen, finder.question
    best = np.argsort(-scores, kind="stable")[:_PASSAGES].tolist()
    around = {n for row in best for n in (row - 1, row, row + 1) if 0 <= n < len(pool)}
    around = {n for n in around if any(abs(n - row) < 2 and pool.segment_of[n] == pool.segment_of[row] for row in best)}
    said: list[QuotableSentence] = []
    rows: list[int] = []
    for number, own in groupby(sorted(around), lambda row: int(pool.segment_of[row])):
        start = int(pool.segment_starts[number])
        found = statements_of(pool.segments[number], [row - start for row in own])
        said += found
        rows += [start + it.passage for it in found]
    if not said:
        return AnswerCandidates([], {})
    follows = np.array([n > 0 and _adjoins(said[n - 1], said[n]) for n in range(len(said))])
    held = np.array([seen.strengths(it.terms) for it in said])
    known = seen.known[rows]
    known[:, seen.is_name] = np.array([it.line.speaker in seen.named.speakers for it in said])[:, None]
    before, after = _carried(held, follows, 0.85), _carried(held[::-1], np.roll(follows, -1)[::-1], 0.7)[::-1]
    close = np.maximum.reduce([held, known, before, after]) @ seen.shares
    wanted = _has_sign(said, question.sign)
    settles = _has_sign(said, None if question.sign == "reason" else "settling")
    lengths = np.array([it.length for it in said])
    nearby = np.maximum.reduce([scores[rows], *(_neighbour(finder, rows, step) - 1 for step in (-1, 1))])
    features = {
        "passage": (scores[rows] - scores.max()).clip(-8) / 4,
        "nearby": (nearby - scores.max()).clip(-8) / 4,
        "own": held @ seen.shares,
        "before": np.maximum(before, known) @ seen.shares,
        "close": close,
        "sum": wanted * close * (question.sign == "money"),
        "kind": wanted * close * (question.sign != "money"),
        "settles asked": settles * close * ("outcome" in question.wants),
        "settles": settles * close,
        "asks": np.array([it.text.endswith("?") for it in said], float),
        "heading": np.array([it.line.form == "heading" for it in said], float),
        "length": np.log(lengths.clip(1, 30)) / 3,
        "speaker": known[:, seen.is_name].max(axis=1, initial=0),
    }
    return AnswerCandidates(said, features)


def _adjoins(first: QuotableSentence, second: QuotableSentence) -> bool:
    return first.segment is second.segment and second.passage - first.passage <= 1


def _neighbour(finder: Finder, rows: Sequence[int], step: int) -> Floats:
    pool, scores = finder.best_passages()
    others = (np.array(rows) + step).clip(0, len(pool) - 1)
    return np.asarray(np.where(pool.segment_of[others] == pool.segment_of[rows], scores[others], scores.min()))


def _carried(held: Floats, follows: Floats, fading: float) -> Floats:
    """What the sentences before each one have of the keywords, fading with distance."""
    carried = np.zeros(held.shape)
    for n in np.flatnonzero(follows).tolist():
        carried[n] = fading * np.maximum(held[n - 1], carried[n - 1])
    return carried


def _has_sign(said: Sequence[QuotableSentence], name: str | None) -> Floats:
    return np.array([bool(name and sign(name, it.segment.meeting.language).search(it.text)) for it in said], float)
