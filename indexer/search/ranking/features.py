"""Ranking features of a passage. Each is a number for every passage of a pool, mostly from 0 to 1."""

from collections.abc import Iterator

import numpy as np

from annotate.summaries.signs import sign
from annotate.text.analysis import Floats
from annotate.text.words import terms
from indexer.search.ranking.keyword_positions import KERNELS, WINDOWS, KeywordPositions

Feature = tuple[str, Floats]
# Signs are looked for only in so many passages, those with most of the question.
_READ_FOR_SIGNS = 80


def scaled(values: Floats) -> Floats:
    """The best passage gets 1."""
    shares: Floats = values / np.maximum(values.max(axis=0), 1e-9)
    return shares


def windows(name: str, values: Floats, *wanted: str) -> Iterator[Feature]:
    """Features from an array with a column for each window."""
    return ((f"{name} {window}", values[:, list(WINDOWS).index(window)]) for window in wanted)


class Features:
    """Each method that yields features is one part of the ranking, which can be measured without the others."""

    def __init__(self, seen: KeywordPositions) -> None:
        self.seen, self.pool, self.plan, self.question = seen, seen.pool, seen.plan, seen.question
        self._bm25 = scaled(seen.presence @ seen.weights)
        self._parts: dict[str, list[Feature]] = {}

    def part(self, name: str) -> list[Feature]:
        """Worked out once, however many rankings ask."""
        if name not in self._parts:
            self._parts[name] = list(getattr(self, name)())
        return self._parts[name]

    def words(self) -> Iterator[Feature]:
        """BM25."""
        yield from windows("words", self._bm25, "own")

    def neighbours(self) -> Iterator[Feature]:
        """BM25 over the passages around."""
        yield from windows("words", self._bm25, "near", "mid", "far", "before")
        yield from windows("strong passages", scaled(self.seen.spread(self._bm25[:, 0] ** 2)), "far")

    def weighting(self) -> Iterator[Feature]:
        """The same, by the words of the question proper, and by those that say most."""
        seen = self.seen
        is_asked = np.array([keyword.text in self.question.proper for keyword in self.plan.keywords])
        yield from windows("focus", scaled(seen.presence @ (seen.weights * is_asked)), "near", "mid")
        weights = np.exp(seen.local_rarity / 5 + seen.specificity / 3) * seen.is_subject
        yield from windows(
            "specific", seen.presence @ weights / (3 * seen.is_subject.sum() ** 0.4), "own", "mid", "far"
        )

    def relatives(self) -> Iterator[Feature]:
        """BM25 in which a word near a keyword counts a little: "repair" for "fix"."""
        seen = self.seen
        presence = seen.presence_of(seen.counts + seen.like_counts)
        yield from windows("with relatives", scaled(presence @ seen.shares), "own", "near", "mid")

    def coverage(self) -> Iterator[Feature]:
        """How much of the question a passage has, and has within a few lines, counting its heading and its meeting."""
        seen = self.seen
        yield "held", np.maximum(seen.held, seen.known) @ seen.shares
        yield "closest", seen.closest

    def phrases(self) -> Iterator[Feature]:
        """Two of the query's words as it has them: side by side, or with one between."""
        said = terms(self.plan.query.text, self.pool.segments[0].meeting.language)
        keywords = zip(self.plan.keywords, self.seen.is_subject, strict=True)
        subjects = {keyword.patterns[0].terms[0] for keyword, is_subject in keywords if is_subject}
        runs = {tuple(said[at : at + size]) for size in (2, 3) for at in range(len(said) - size + 1)}
        found = np.zeros(len(self.pool))
        for run in sorted(run for run in runs if run[0] in subjects and run[-1] in subjects):
            counts = self.pool.count(f" {' '.join(run)} ")
            found += counts / (counts + 1) * self.seen.rarity_here(counts > 0)
        sums = self.seen.spread(found)
        yield from windows("phrases", sums / (sums.max(axis=0) + 1), "mid")

    def segment(self) -> Iterator[Feature]:
        """The whole segment's match, and its best passage's."""
        pool = self.pool
        counts, lengths = pool.sum_by(pool.segment_of, self.seen.counts), pool.sum_by(pool.segment_of, pool.lengths)
        yield "segment words", scaled(counts / (counts + 0.4 + lengths[:, None] / 1000) @ self.seen.weights)
        yield "segment peak", pool.best_by(pool.segment_of, self._bm25[:, 1])

    def speaker(self) -> Iterator[Feature]:
        """How much of the talk is by a person whom the question names."""
        share, spread = self.seen.speaker_share, self.seen.spread
        yield from windows("speaker", spread(share) / KERNELS.sum(axis=0), "near")
        yield from windows("speaker says it", scaled(spread(share * self._bm25[:, 0])), "mid")
        yield "rare speaker", np.sqrt(share) * (1 - share.mean()) ** 4
        yield "meeting has speaker", self.pool.best_by(self.pool.meeting_of, share) ** 0.25

    def feedback(self) -> Iterator[Feature]:
        """The cosine with the passages that look best so far, which finds a discussion's other words."""
        rows, columns, counts = self.pool.bag
        held = np.bincount(columns)[columns]
        values = (1 + np.log(counts)) * np.log((len(self.pool) + 1) / (held + 0.5)) * (held > 1)
        values /= np.sqrt(np.bincount(rows, values**2) + 1e-9)[rows]
        guess = self._bm25[:, 1] + self._bm25[:, 2] + self.seen.speaker_share / 2
        votes = values * np.exp(6 * (guess - guess.max()))[rows]
        likeness = np.bincount(rows, values * (np.bincount(columns, votes)[columns] - votes), len(self.pool))
        yield from windows("feedback", scaled(self.seen.spread(likeness.astype(float))), "mid")

    def meeting(self) -> Iterator[Feature]:
        """The whole meeting's match, for its length."""
        pool = self.pool
        counts = pool.sum_by(pool.meeting_of, self.seen.counts)
        yield "meeting words", scaled(counts / (counts + 2) @ self.seen.weights)
        yield "meeting size", scaled(np.log1p(pool.sum_by(pool.meeting_of, np.ones(len(pool)))))

    def manner(self) -> Iterator[Feature]:
        """A discussion is an exchange more than a speech, and a meeting's opening only announces it."""
        pool = self.pool
        yield "turns", np.log1p([len(passage.lines) for passage in pool.passages]) / 3
        opening = np.array([segment.number == 0 for segment in pool.segments])[pool.segment_of]
        yield "opening", opening * 0.85 ** (np.arange(len(pool)) - pool.segment_starts[pool.segment_of])

    def time(self) -> Iterator[Feature]:
        """Whether the meeting has the date that the question names, and how late it is among those that may answer."""
        pool, question, closest = self.pool, self.question, self.seen.closest
        yield "named date", self.seen.date_fit * (1 if question.date and question.date.month else 0.5)
        dates = (segment.meeting.date for segment in pool.segments)
        days = np.array([date.toordinal() if date else 0 for date in dates])[pool.segment_of]
        odds = np.exp(8 * (closest - closest.max())) * (days > 0)
        order = np.argsort(days, kind="stable")
        earlier = np.append(0, odds[order].cumsum()) / max(odds.sum(), 1e-9)
        lateness = (earlier[days[order].searchsorted(days)] + earlier[days[order].searchsorted(days, "right")]) / 2
        lateness[days == 0] = 0.5
        yield "latest", lateness * question.recency
        yield "recent", lateness * (not question.date and not question.recency)

    def agenda(self) -> Iterator[Feature]:
        """An agenda only announces what the minutes tell."""
        is_agenda = np.array([segment.meeting.kind == "agenda" for segment in self.pool.segments], float)
        yield "agenda", is_agenda[self.pool.segment_of]

    def signs(self) -> Iterator[Feature]:
        """The kind of thing asked for, such as a sum, a date or a reason, and words of settling, near the keywords."""
        wanted = self._near_sign(self.question.sign)
        settles = self._near_sign(None if self.question.sign == "reason" else "settling")
        yield "sum", wanted * (self.question.sign == "money")
        yield "other sign", wanted * (self.question.sign != "money")
        yield "settles as asked", settles * ("outcome" in self.question.wants)
        yield "settles", settles

    def _near_sign(self, name: str | None) -> Floats:
        pool, found = self.pool, np.zeros(len(self.pool))
        for row in np.argsort(-self.seen.closest, kind="stable")[:_READ_FOR_SIGNS].tolist() if name else ():
            text, steps = " ".join(line.text for line in pool.passages[row].lines), self.seen.closeness[row]
            signs = sign(name, pool.segments[pool.segment_of[row]].meeting.language).finditer(text)
            found[row] = max((steps[it.start() * len(steps) // len(text)] for it in signs), default=0)
        return found
