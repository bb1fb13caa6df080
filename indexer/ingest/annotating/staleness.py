"""Finds the meetings whose copy in the search index is out of date with the store."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from annotate.errors import MinutebookError
from annotate.settings import Settings
from indexer.backends import fields
from indexer.backends.base import Facet, IndexReader, Manifest, Request
from indexer.corrections.model import Correction
from indexer.corrections.vocabulary import bears_on_vocabulary, corrected_vocabulary, like_examples, touched_by
from indexer.sources.origins import digest
from indexer.store.entries import Configuration, CorrectionsInForce, Stamp, StoredRecord
from indexer.store.store import Store

# So many of the segments most like a re-filed one are annotated again at once. `reannotate` does the others.
_LIKE_SEGMENTS = 15
_MOST_MEETINGS = 1_000_000
_RECENT_CORRECTIONS = 3
# More meetings than this are listed sooner than they are looked up.
_MOST_SINGLY = 50


@dataclass(frozen=True)
class StoreState:
    """The store at one moment, without the texts."""

    configuration: Configuration
    corrections: CorrectionsInForce
    records: Mapping[str, StoredRecord]

    @classmethod
    def of(cls, store: Store, ids: Collection[str] | None = None) -> "StoreState":
        """Of all meetings, or of those given, and of any whose text is an example in the vocabulary."""
        configuration = store.configuration()
        if configuration is None:
            raise MinutebookError(f"{store.name}: its stored records have been deleted meanwhile; run again")
        corrections = CorrectionsInForce(store.corrections())
        examples = {it.meeting for it in corrections.all if it.meeting and bears_on_vocabulary(it)}
        return cls(configuration, corrections, store.records(None if ids is None else [*{*ids, *examples}]))

    @cached_property
    def shown(self) -> dict[str, StoredRecord]:
        """The meetings that belong in the search index."""
        return {id_: record for id_, record in self.records.items() if self.corrections.shows(record)}

    @cached_property
    def concept_corrections(self) -> list[Correction]:
        """An example is a meeting's own words, so it goes when the meeting does."""
        found = filter(bears_on_vocabulary, self.corrections.all)
        return [it for it in found if it.meeting is None or it.meeting in self.shown]

    @property
    def vocabulary_key(self) -> str:
        """Differs whenever the corrected vocabulary does, and costs nothing to work out."""
        return digest(self.configuration.settings.vocabulary, [it.id for it in self.concept_corrections])

    def corrected_settings(self, ontology: bytes | None) -> Settings:
        settings = self.configuration.settings
        if not self.concept_corrections:
            return settings

        from indexer.ingest.annotating.pipeline import Pipeline

        concept = Pipeline(settings, ontology).annotator.context.catalog.concept
        text = corrected_vocabulary(settings.vocabulary, self.concept_corrections, lambda id_: bool(concept(id_)))
        return replace(settings, vocabulary=text)

    def is_current(self, id_: str, stamp: Stamp | None) -> bool:
        """Whether the search index is right to hold the meeting with this stamp, or, for None, to lack it."""
        record = self.shown.get(id_)
        return self.corrections.is_current(stamp, record) if stamp and record else stamp is None and record is None


def meetings_to_compare(store: Store, ids: Collection[str], corrections: Sequence[Correction]) -> set[str] | None:
    """Those that an edit may have put out of date, or None for all. It also finishes a recent one that was killed."""
    recent = sorted(store.corrections(), key=lambda it: it.undone_when or it.when)[-_RECENT_CORRECTIONS:]
    concerned = {*ids, *(it.meeting for it in (*corrections, *recent) if it.meeting)}
    renames_everywhere = any(it.change == "speaker" and not it.meeting for it in (*corrections, *recent))
    return None if renames_everywhere or len(concerned) > _MOST_SINGLY else concerned


def check_vocabulary(store: Store, corrections: Sequence[Correction], manifest: Manifest) -> None:
    """Raises for new corrections that would leave the vocabulary unusable, as by filing a concept under itself."""
    if any(map(bears_on_vocabulary, corrections)):
        from indexer.ingest.annotating.pipeline import Pipeline

        state = StoreState.of(store, [it.meeting for it in corrections if it.meeting])
        state = replace(state, corrections=CorrectionsInForce([*state.corrections.all, *corrections]))
        Pipeline(state.corrected_settings(manifest.ontology), manifest.ontology, manifest.profile).load()


def touched_meetings(reader: IndexReader, before: str, after: Settings) -> set[str]:
    """Those whose annotation a change of the vocabulary may alter."""
    if before == after.vocabulary:
        return set()

    from indexer.ingest.annotating.pipeline import Pipeline

    manifest = reader.manifest()
    catalog = Pipeline(after, manifest.ontology, manifest.profile).annotator.context.catalog
    request = Request(touched_by(before, after.vocabulary, catalog), facets={"": Facet(fields.MEETING, _MOST_MEETINGS)})
    keywords = reader.search(request).facets[""]
    touched = {it.card.id for it in reader.meetings() if fields.keyword(it.card.id) in keywords}
    for clause in like_examples(before, after.vocabulary):
        touched.update(match.segment.meeting.id for match in reader.search(Request(clause, _LIKE_SEGMENTS)).matches)
    return touched
