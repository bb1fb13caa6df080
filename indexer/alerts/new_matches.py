"""Tells which matches of a saved search are new, and finds an announced passage again in today's index."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from indexer.alerts.fingerprints import Fingerprint, fingerprint, from_text, share, to_text
from indexer.alerts.model import Alert, Announcement, SavedSearch, SeenMeeting
from indexer.backends import fields
from indexer.backends.base import Facet
from indexer.backends.clauses import AnyOf, Bool
from indexer.corrections.model import now
from indexer.documents import MeetingDocument, Passage
from indexer.search.query.resolving import make_plan
from indexer.search.ranking.finding import Finder, RankedHit
from indexer.search.ranking.matches import SegmentMatches
from indexer.search.snapshot import MOST_VALUES, Snapshot

# A passage is old, and a meeting is another under a new id, if they share this much.
_SAME_TEXT = 0.5
# Passages are cut anew with their segments, so an announced one may now lie in two or three.
_SAME_PLACE = 0.25
# So many hashes change when one word is mended.
_RUNS_OF_A_WORD = 3
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]")
_SENTENCE_REACH = 150


class MatchedPassage(NamedTuple):
    """A passage of a matching segment. `fit` is 0 if it has nothing of the query itself."""

    found: RankedHit
    fingerprint: Fingerprint
    fit: float


class Matches:
    """What one saved search matches in one state of the index."""

    def __init__(self, search: SavedSearch, snapshot: Snapshot) -> None:
        self._search, self._snapshot = search, snapshot
        self._plan = make_plan(search.query, snapshot)
        self._all = {it.card.id: it for it in snapshot.reader.meetings()}
        matching = snapshot.counts(self._plan.matching(), Facet(fields.MEETING, MOST_VALUES))
        self.meetings = {id_: self._all[id_] for id_ in sorted(matching) if id_ in self._all}
        self._segments = lru_cache(maxsize=64)(self._read_segments)

    def changed(self, seen: Mapping[str, SeenMeeting]) -> list[str]:
        """The matching meetings whose text the search has not seen."""
        return [id_ for id_, it in self.meetings.items() if id_ not in seen or seen[id_].edition != _edition(it)]

    def gone(self, seen: Mapping[str, SeenMeeting]) -> list[SeenMeeting]:
        return [it for id_, it in seen.items() if id_ not in self._all]

    def after_reading(
        self, meeting_id: str, before: SeenMeeting | None, gone: Collection[SeenMeeting], is_sent: bool = False
    ) -> SeenMeeting:
        """With one more announcement for each segment in which a passage that matches is new."""
        meeting, segments = self.meetings[meeting_id], self._segments(meeting_id)
        if before and before.edition == _edition(meeting):
            return before
        text: Fingerprint = frozenset().union(*(it.fingerprint for segment in segments for it in segment))
        before = before or _predecessor(meeting, text, gone)
        known, announcements = (from_text(before.fingerprint), [*before.announcements]) if before else (frozenset(), [])
        for segment in segments:
            if new := [it for it in self._telling(segment) if not known or self._is_new(it, known)]:
                passage = to_text(max(new, key=lambda it: it.fit).fingerprint)
                # A feed that cannot write to the store must arrive at the same id each time.
                id_ = hashlib.sha256(ascii((self._search.id, meeting_id, len(announcements))).encode()).hexdigest()[:32]
                announcements.append(Announcement(id_, self._search.when if is_sent else now(), passage, is_sent))
        return SeenMeeting(meeting.card.date, _edition(meeting), to_text(known | text), tuple(announcements))

    def alerts(self, announcements: Iterable[tuple[str, Announcement]]) -> Iterator[Alert]:
        """In the index's present words. A passage that has been cut, removed or held back since gives none."""
        finder = Finder(self._plan, self._snapshot)
        for meeting_id, announcement in announcements:
            wanted = from_text(announcement.fingerprint)
            places = [
                (it.fit > 0, overlap, it.found)
                for segment in (self._segments(meeting_id) if meeting_id in self.meetings else ())
                for it in segment
                if (overlap := max(share(wanted, it.fingerprint), share(it.fingerprint, wanted))) >= _SAME_PLACE
            ]
            if places:
                hit = finder.hit(max(places, key=lambda place: place[:2])[2])
                yield Alert(announcement.id, self._search.name, announcement.when, hit)

    def _is_new(self, candidate: MatchedPassage, known: Fingerprint) -> bool:
        """The sentences that match decide, as a new segmenter may have put any others beside them."""
        evidence, passages, _ = candidate.found
        speakers = self._plan.values(fields.SPEAKERS)
        lines = evidence.lines([evidence.segment.passages[passages.start]])
        texts = [_sentence_at(line.text, *span) for line in lines for span in line.spans]
        texts = texts or [it.text for it in evidence.outcomes] or [it.text for it in lines if it.speaker in speakers]
        unknown = [it for it in map(fingerprint, texts or [it.text for it in lines]) if share(it, known) < _SAME_TEXT]
        if any(len(it - known) > _RUNS_OF_A_WORD for it in unknown):
            return True
        # A heading is too short to tell from a mended one, so the rest of its passage decides.
        passage = candidate.fingerprint
        return bool(unknown) and len(passage - known) > _RUNS_OF_A_WORD and share(passage, known) < _SAME_PLACE

    def _telling(self, segment: list[MatchedPassage]) -> list[MatchedPassage]:
        """The passages for which a segment is worth an alert. A search by date or series alone is met by any."""
        fitting = [it for it in segment if it.fit]
        return fitting if fitting or self._plan.is_question else segment

    def _read_segments(self, meeting_id: str) -> list[list[MatchedPassage]]:
        clause = Bool(filter=(self._plan.matching(), AnyOf(fields.MEETING, (meeting_id,))))
        return [
            [
                MatchedPassage(RankedHit(evidence, range(n, n + 1), 0.0), _fingerprint(it), self._fit(evidence, it))
                for n, it in enumerate(evidence.segment.passages)
            ]
            for evidence in (
                SegmentMatches(it, self._plan, self._snapshot) for it in self._snapshot.reader.scan(clause)
            )
        ]

    def _fit(self, evidence: SegmentMatches, passage: Passage) -> float:
        """A question matches on any one of its words, which is too little to tell anybody about."""
        counts = evidence.keyword_counts(passage.terms)
        if self._plan.is_question and 2 * sum(map(bool, counts)) <= len(counts):
            return 0.0
        return evidence.filter_fit(passage) + sum(n / (n + 0.3) for n in counts)


def sent(seen: SeenMeeting | None, ids: Collection[str], is_sent: bool) -> SeenMeeting | None:
    if seen is None:
        return None
    marked = (replace(it, is_sent=is_sent) if it.id in ids else it for it in seen.announcements)
    return replace(seen, announcements=tuple(marked))


def _predecessor(meeting: MeetingDocument, text: Fingerprint, gone: Iterable[SeenMeeting]) -> SeenMeeting | None:
    """The meeting that has left the index for this one, as a draft does for the approved minutes."""
    day = meeting.card.date
    same_day = (it for it in gone if None in (day, it.date) or day == it.date)
    return next((it for it in same_day if share(from_text(it.fingerprint), text) >= _SAME_TEXT), None)


def _sentence_at(text: str, start: int, end: int) -> str:
    before, after = text[max(start - _SENTENCE_REACH, 0) : start], text[end : end + _SENTENCE_REACH]
    sentence = _SENTENCE_END.split(before)[-1] + text[start:end] + _SENTENCE_END.split(after)[0]
    # As in "3. Mower", where the full stop ends no sentence.
    return sentence if len(sentence.split()) > 2 else before + text[start:end] + after


def _edition(meeting: MeetingDocument) -> str:
    """Releasing a held part changes the number of words, but not the record."""
    return f"{meeting.stamp.get('checksum', '')}/{meeting.word_count}"


def _fingerprint(passage: Passage) -> Fingerprint:
    """A line of one or two words has a hash of its own."""
    texts = [line.text for line in passage.lines]
    return fingerprint(" ".join(texts)).union(*(fingerprint(it) for it in texts if len(it) < _SENTENCE_REACH))
