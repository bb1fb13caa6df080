"""Makes, lists and undoes corrections. Each is checked, then stored, and shows in searches when its method returns."""

import datetime
from dataclasses import replace

from annotate.errors import MinutebookError
from indexer.backends import fields
from indexer.backends.clauses import AnyOf
from indexer.corrections.anchors import anchor
from indexer.corrections.held_back import HeldPart
from indexer.corrections.model import Change, Correction, checked_detail, checked_text, current_user, now
from indexer.documents import SegmentDocument
from indexer.editing.location import Location
from indexer.search.citation import quoted
from indexer.store.entries import CorrectionsInForce, StoredRecord


class Correcting(Location):
    """`by` says who makes a change; by default it is the user who runs the program."""

    def correct_meeting(
        self, meeting_id: str, *, by: str | None = None, **details: str | datetime.date | None
    ) -> tuple[Correction, ...]:
        """Sets `title`, `date`, `series`, `kind`, `recording` or `language`. None takes away a date, series or link."""
        self._record(meeting_id)
        checked = (checked_detail(name, value) for name, value in details.items())
        return self._make(by, *(Correction(detail, meeting_id, None, value) for detail, value in checked))

    def rename_speaker(self, old: str, new: str, *, meeting_id: str | None = None, by: str | None = None) -> Correction:
        """In one meeting, or in all. Giving one person the name of another merges them."""
        if meeting_id is not None:
            self._record(meeting_id)
        meetings = [it for it in self._reader().meetings() if meeting_id in (None, it.card.id)]
        names = {name for it in meetings for name in it.stamp.get("names", ())}
        names.update(it.value for it in self.corrections() if it.change == "speaker")
        if old not in names:
            raise MinutebookError(f"nobody is called {old!r}{f' in {meeting_id}' if meeting_id else ''}")
        return self._make(by, Correction("speaker", meeting_id, old, checked_text("name", new)))[0]

    def rename_concept(self, concept: str, label: str, *, by: str | None = None) -> Correction:
        """A concept is named by its id, or by a word that means only one in this archive."""
        return self._make(
            by, Correction("concept-label", None, self._concept_id(concept), checked_text("label", label))
        )[0]

    def hide_concept(self, concept: str, *, by: str | None = None) -> Correction:
        """What lay below it moves up to its parents."""
        return self._make(by, Correction("concept-hidden", None, self._concept_id(concept)))[0]

    def refile_concept(self, concept: str, parent: str, *, by: str | None = None) -> Correction:
        """Files it under a subject or another concept."""
        below, above = self._concept_id(concept), self._concept_id(parent)
        return self._make(by, Correction("concept-parent", None, below, above))[0]

    def choose_sense(self, word: str, concept: str, *, by: str | None = None) -> Correction:
        """Says which concept a word means everywhere in the archive."""
        return self._make(by, Correction("sense", None, checked_text("word", word), self._concept_id(concept)))[0]

    def retitle_segment(self, meeting_id: str, number: int, title: str, *, by: str | None = None) -> Correction:
        """`number` is a hit's `segment` or a chapter's `number`."""
        segment = self._segment(meeting_id, number)
        return self._make(by, _about(segment, "segment-title", segment.title, checked_text("title", title)))[0]

    def refile_segment(self, meeting_id: str, number: int, subject: str, *, by: str | None = None) -> Correction:
        """Files a segment under a subject. The segments most like it may follow at once, and others at `reannotate`."""
        segment, catalog = self._segment(meeting_id, number), self._snapshot().catalog
        subjects = [id_ for id_ in catalog.lookup(subject) if id_ in catalog.areas]
        if not subjects:
            raise MinutebookError(f"there is no subject {subject!r}; `minutebook concepts` lists them")
        return self._make(by, _about(segment, "segment-subject", segment.title, subjects[0]))[0]

    def confirm_outcome(
        self, meeting_id: str, words: str, *, number: int | None = None, by: str | None = None
    ) -> Correction:
        """Marks the decision or action with these words as recorded. `number` is its segment's, if two are alike."""
        return self._make(by, self._about_outcome("outcome-confirmed", meeting_id, words, number))[0]

    def dismiss_outcome(
        self, meeting_id: str, words: str, *, number: int | None = None, by: str | None = None
    ) -> Correction:
        """Says that the words are no decision or action. They stay searchable text."""
        return self._make(by, self._about_outcome("outcome-dismissed", meeting_id, words, number))[0]

    def held_parts(self) -> tuple[HeldPart, ...]:
        """The parts that are headed as confidential, and kept out of searches until they are released."""
        store = self._store(writing=False)
        corrections = CorrectionsInForce(store.corrections())
        return tuple(
            HeldPart(record.id, record.facts.closed_parts.index(part) + 1, part.heading, part.word_count)
            for record in store.records().values()
            for part in ([] if record.removal else corrections.held_back(record))
        )

    def held_text(self, meeting_id: str, number: int) -> tuple[str, ...]:
        """The paragraphs of a held part, for whoever decides on its release."""
        from indexer.store.packing import unpacked

        record, store = self._record(meeting_id), self._store(writing=False)
        texts = store.contents(filter(None, [record.text_key])).values()
        if not texts or not 0 < number <= len(record.facts.closed_parts):
            raise MinutebookError(f"{meeting_id}: no part {number} of it is held back")
        part = record.facts.closed_parts[number - 1]
        turns = unpacked(record, *texts).turns[part.first_turn : part.end_turn]
        return tuple(quoted([turn]) for turn in turns)

    def release(self, meeting_id: str, number: int | None = None, *, by: str | None = None) -> tuple[Correction, ...]:
        """Lets one of a meeting's held parts into searches, or all of them."""
        record = self._record(meeting_id)
        held = CorrectionsInForce(self._store().corrections()).held_back(record)
        parts = [
            part for place, part in enumerate(record.facts.closed_parts, 1) if part in held and number in (None, place)
        ]
        if not parts:
            raise MinutebookError(f"{meeting_id}: no part {'' if number is None else f'{number} '}of it is held back")
        return self._make(by, *(Correction("release", meeting_id, it.heading, None, it.passage) for it in parts))

    def corrections(self, meeting_id: str | None = None) -> tuple[Correction, ...]:
        """Of one meeting or of the archive, oldest first, with those that were undone and the rows of a table."""
        store = self._store(writing=False)
        records = store.records(None if meeting_id is None else [meeting_id])
        rows = {row.id: row for record in records.values() for row in record.table_rows if not record.removal}
        own = [it for it in store.corrections() if it.meeting in records or (it.meeting is None and not meeting_id)]
        shown = [it for it in own if not (it.meeting and records[it.meeting].removal)]
        return tuple(sorted([*rows.values(), *shown], key=lambda correction: correction.when))

    def undo(self, correction_id: str, *, by: str | None = None) -> Correction:
        """Takes a correction back. It stays in the list, with who undid it and when."""
        found = next((it for it in self.corrections() if it.id == str(correction_id)), None)
        if found is None:
            raise MinutebookError(f"there is no correction {correction_id!r}; `minutebook corrections` lists them")
        if found.is_table_row:
            raise MinutebookError(f"that is a row of {found.by}: take it out there, and run `minutebook index`")
        undone = found if found.undone_by else replace(found, undone_by=by or current_user(), undone_when=now())
        store = self._store()
        store.change_corrections([found.id], lambda it: it if it.undone_by else replace(undone, meeting=it.meeting))
        self._refresh(store, *filter(None, [found.meeting]), corrections=[found])
        return undone

    def _make(self, by: str | None, *corrections: Correction) -> tuple[Correction, ...]:
        from indexer.ingest.annotating.staleness import check_vocabulary

        store = self._store()
        signed = [replace(it, by=by or current_user(), when=now()) for it in corrections]
        check_vocabulary(store, signed, self._reader().manifest())
        made = store.add_corrections(signed)
        self._refresh(store, *{it.meeting for it in made if it.meeting}, corrections=made)
        return tuple(made)

    def _record(self, meeting_id: str) -> StoredRecord:
        record = self._store().records([meeting_id]).get(meeting_id)
        if record is None or record.removal:
            raise self._snapshot().no_meeting(meeting_id)
        return record

    def _concept_id(self, concept: str) -> str:
        snapshot = self._snapshot()
        senses = snapshot.senses(concept)
        if len(senses) > 1:
            choices = "; ".join(f"{it.id} ({it.definition or it.label})" for it in map(snapshot.describe, senses))
            raise MinutebookError(f"{concept!r} has several meanings here, so give an id: {choices}")
        return senses[0]

    def _segments(self, meeting_id: str) -> list[SegmentDocument]:
        self._record(meeting_id)
        return list(self._reader().scan(AnyOf(fields.MEETING, (meeting_id,))))

    def _segment(self, meeting_id: str, number: int) -> SegmentDocument:
        segments = self._segments(meeting_id)
        if not 0 <= number < len(segments):
            raise MinutebookError(f"{meeting_id}: it has no segment {number}; its {len(segments)} are numbered from 0")
        return segments[number]

    def _about_outcome(self, change: Change, meeting_id: str, words: str, number: int | None) -> Correction:
        segments = self._segments(meeting_id) if number is None else [self._segment(meeting_id, number)]
        found = [
            (s, it) for s in segments for it in s.outcomes if words.strip() and words.casefold() in it.text.casefold()
        ]
        found = [(segment, it) for segment, it in found if it.text == words] or found
        if len({(segment.number, it.text) for segment, it in found}) != 1:
            count = f"{len(found)} decisions or actions have" if found else "no decision or action has"
            raise MinutebookError(f"{meeting_id}: {count} the words {words!r}")
        segment, outcome = found[0]
        return _about(segment, change, outcome.text, outcome.kind)


def _about(segment: SegmentDocument, change: Change, target: str, value: str) -> Correction:
    text = " ".join(line.text for passage in segment.passages for line in passage.lines)
    return Correction(change, segment.meeting.id, target, value, anchor(text))
