"""Converts an annotated meeting to an engine's documents, and back."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from annotate.annotations import AnnotatedMeeting
from annotate.concepts.mentions import mention_weights
from annotate.records import Meeting, Turn
from annotate.text.analysis import Text
from annotate.text.words import terms
from indexer.backends import fields
from indexer.backends.base import Bundle
from indexer.backends.fields import keyword
from indexer.backends.packed_documents import PackedDocuments
from indexer.backends.passages import PassageCutter
from indexer.backends.payloads import pack_meeting, pack_segment
from indexer.documents import MeetingCard, MeetingDocument, SegmentDocument

if TYPE_CHECKING:
    from annotate.concepts.catalog import Catalog


def bundle(annotated: AnnotatedMeeting, text: Text, catalog: "Catalog", stamp: Mapping[str, Any]) -> Bundle:
    return bundle_documents(*documents_of(annotated, text, stamp), catalog)


def documents_of(
    annotated: AnnotatedMeeting, text: Text, stamp: Mapping[str, Any]
) -> tuple[MeetingDocument, list[SegmentDocument]]:
    """The meeting as a backend will return it."""
    meeting = annotated.meeting
    card = MeetingCard(
        *(meeting.id, meeting.title, meeting.date, meeting.kind, meeting.series, meeting.recording, meeting.source),
        language=text.language.code,
    )
    cutter = PassageCutter(text)
    segments = [
        SegmentDocument(
            card,
            number,
            segment.first_turn,
            segment.last_turn,
            segment.title,
            segment.heading,
            segment.topics,
            segment.mentions,
            segment.outcomes,
            cutter.passages(segment.sentences),
        )
        for number, segment in enumerate(annotated.segments)
    ]
    speakers = _distinct(turn.speaker for turn in meeting.turns)
    wordless = () if segments else meeting.turns
    record = MeetingDocument(
        card,
        meeting.sections,
        meeting.attendees,
        tuple(speakers),
        len(segments),
        len(text.tokens),
        stamp,
        wordless,
        absent=meeting.absent,
        apologies=meeting.apologies,
    )
    return record, segments


def bundle_documents(meeting: MeetingDocument, segments: Sequence[SegmentDocument], catalog: "Catalog") -> Bundle:
    """Every searched field follows from what is stored, so an index can be copied without annotating it again."""
    card = meeting.card
    record = {fields.TYPE: fields.RECORD, fields.MEETING: keyword(card.id), fields.PAYLOAD: pack_meeting(meeting)}
    shared = {fields.MEETING: card.id, fields.MEETING_TITLE: card.title, fields.KIND: card.kind}
    shared[fields.LANGUAGE] = card.language
    if card.series:
        shared[fields.SERIES] = card.series
    if card.date:
        shared |= {fields.DATE: card.date.isoformat(), fields.MONTH: card.date.isoformat()[:7]}
    shared = {name: keyword(value) for name, value in shared.items()}
    documents = (shared | _segment_fields(segment, catalog) for segment in segments)
    return Bundle(card.id, PackedDocuments(chain(documents, [record])))


def restore(meeting_document: MeetingDocument, segments: Iterable[SegmentDocument]) -> Meeting:
    """Exactly the meeting that was bundled, given all its segments in order."""
    lines = (line for segment in segments for passage in segment.passages for line in passage.lines)
    turns = []
    for _, group in groupby(lines, attrgetter("turn")):
        parts = list(group)
        turns.append(Turn("".join([part.text for part in parts]), *parts[0][2:]))
    card = meeting_document.card
    return Meeting(
        id=card.id,
        title=card.title,
        turns=tuple(turns) or meeting_document.wordless_turns,
        sections=meeting_document.sections,
        date=card.date,
        kind=card.kind,
        series=card.series,
        recording=card.recording,
        source=card.source,
        attendees=meeting_document.attendees,
        absent=meeting_document.absent,
        apologies=meeting_document.apologies,
    )


def _segment_fields(segment: SegmentDocument, catalog: "Catalog") -> dict[str, Any]:
    lines = [line for passage in segment.passages for line in passage.lines]
    speakers = _distinct([line.speaker for line in lines if line.text])
    weights = mention_weights(segment.mentions, catalog)
    topics = [tag.id for tag in segment.topics]
    above = _distinct([concept for id_ in topics for concept in (id_, *catalog.topic_ancestors(id_, topics))])
    body = "".join([passage.terms[1:] for passage in segment.passages])
    return {
        fields.TYPE: fields.SEGMENT,
        fields.NUMBER: segment.number,
        fields.TITLE: keyword(segment.title),
        fields.TEXT: "\n".join([line.text for line in lines]).encode(errors="replace").decode(),
        # As separate values, so that no phrase runs from one into the next.
        fields.TERMS: [" ".join(terms(segment.title, segment.meeting.language)), body],
        fields.SPEAKER_TERMS: list(map(_name_terms, speakers)),
        fields.SPEAKERS: list(map(keyword, speakers)),
        fields.TOPICS: above,
        fields.TOPIC_PATHS: _distinct([path for id_ in topics for top, path in _paths(catalog, id_) if top in above]),
        fields.MENTIONS: list(weights),
        fields.MENTION_LEVELS: fields.mention_levels(weights),
        fields.OUTCOMES: _distinct(outcome.kind for outcome in segment.outcomes),
        fields.OWNERS: list(map(keyword, _distinct(outcome.owner for outcome in segment.outcomes))),
        fields.PAYLOAD: pack_segment(segment),
    }


@lru_cache(maxsize=1 << 14)
def _paths(catalog: "Catalog", concept: str) -> list[tuple[str, str]]:
    """A topic's readable chains, each with its subject or else its root."""
    chains = catalog.chains(concept)
    tops = ([id_ for id_ in ids if id_ in catalog.areas or id_ == ids[0]][-1] for ids in chains)
    return [(top, keyword("/".join(map(catalog.label, ids)))) for top, ids in zip(tops, chains, strict=True)]


@lru_cache(maxsize=1 << 12)
def _name_terms(name: str) -> str:
    return " ".join(terms(name))


def _distinct(values: Iterable[str | None]) -> list[str]:
    return [value for value in dict.fromkeys(values) if value]
