"""The one object that commands, pages and programs call. Its searching is here, and its changing in `editing/`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Literal

from annotate.annotations import Side
from annotate.errors import MinutebookError
from indexer.backends.base import Connection
from indexer.corrections.model import Correction, checked_text
from indexer.editing.adding import Adding
from indexer.editing.correcting import Correcting
from indexer.editing.removing import Removing
from indexer.editing.saved_searches import SavingSearches
from indexer.search.browse import concepts
from indexer.search.browse.concepts import SenseInArchive
from indexer.search.browse.exporting import export
from indexer.search.browse.facets import count_facets, count_undated
from indexer.search.browse.meeting_list import Neighbours, is_named, neighbours
from indexer.search.browse.outcome_lists import (
    Order,
    OutcomeList,
    action_test,
    matching_rows,
    motion_test,
    page_of,
)
from indexer.search.browse.people import Directory, People, PersonRecord
from indexer.search.browse.review import Review, own_spellings, review
from indexer.search.browse.subject_tables import Share, segment_table, shares
from indexer.search.browse.transcript import transcript
from indexer.search.browse.uses import Use, best_uses
from indexer.search.query.advice import advise, respell
from indexer.search.query.model import Query, Scope, Sort
from indexer.search.query.resolving import Plan, make_plan
from indexer.search.ranking.finding import Finder
from indexer.search.ranking.ranker import Ranker
from indexer.search.ranking.semantic import load_model
from indexer.search.results import (
    Answer,
    Concept,
    ConceptCount,
    ConceptDetails,
    Facets,
    History,
    MeetingEntry,
    Overview,
    Quote,
    Recap,
    Recaps,
    Results,
    Transcript,
)
from indexer.search.snapshot import Snapshot

_MOST_RESULTS = 10**9
_HITS_FOR_USES = 30


class Archive(Adding, Correcting, Removing, SavingSearches):
    """An index in a folder or on a server. It is safe to share between threads, and follows updates.

    A method that takes a query also takes its text alone. Whatever the user can mend raises `MinutebookError`.
    """

    def __init__(self, location: str | os.PathLike[str], connection: Connection | None = None) -> None:
        super().__init__(location, connection)
        # A page asks for hits, related terms and a summary in turn, and these share one ranking.
        self._recent = lru_cache(maxsize=4)(_new_finder)
        self._outcome_rows = lru_cache(maxsize=4)(matching_rows)
        self._directory = lru_cache(maxsize=1)(Directory)

    def overview(self) -> Overview:
        snapshot = self._snapshot()
        meetings = snapshot.reader.meetings()
        dates = [meeting.card.date for meeting in meetings if meeting.card.date]
        return Overview(
            name=self._backend.name,
            version=snapshot.reader.version,
            meeting_count=len(meetings),
            segment_count=snapshot.segment_count,
            word_count=sum(meeting.word_count for meeting in meetings),
            first_date=min(dates, default=None),
            last_date=max(dates, default=None),
        )

    def search(
        self,
        query: Query | str = "",
        *,
        limit: int = 10,
        offset: int = 0,
        sort: Sort = "relevance",
        facets: bool = True,
        semantic: bool = False,
        grouped: bool = False,
    ) -> Results:
        """One page of hits; with a limit of 0, only counts. `semantic` needs the extra of that name.

        If `grouped`, a segment's hits come together, and the limit and the offset count segments.
        """
        limit, offset = _page(limit, offset)
        finder = self._finder(query, sort, semantic)
        plan, snapshot = finder.plan, finder.snapshot
        hits = tuple(finder.hits(offset, limit, grouped=grouped)) if limit else ()
        counts = count_facets(plan, snapshot) if facets else Facets()
        results = Results(finder.total, finder.hit_count if limit else finder.total, hits, counts, tuple(plan.readings))
        if results.total or not limit:
            return replace(results, undated=count_undated(plan, snapshot))
        return replace(results, advice=advise(plan, snapshot), spelling=respell(plan, snapshot))

    def related_terms(self, query: Query | str) -> tuple[tuple[str, ...], ...]:
        """Groups of words that go with the query's in its results. Each can be added to the query's text."""
        from indexer.search.answers.related import related_terms

        finder = self._finder(query)
        return related_terms(finder.plan, finder.snapshot, *finder.best_passages())

    def distinctive_concepts(self, query: Query | str = "", *, limit: int = 8) -> tuple[ConceptCount, ...]:
        """The concepts that best set the results apart from the rest; with no query, good places to start."""
        return concepts.distinctive(*self._planned(query), limit)

    def answer(
        self, query: Query | str = "", *, words: int = 80, method: str = "default", semantic: bool = False
    ) -> Answer:
        """The sentences that answer a query, up to a number of words; or none, and the passages that come nearest."""
        from indexer.search.answers.summary import answer

        return answer(self._finder(query, semantic=semantic), words=words, method=method)

    def summarize(
        self, query: Query | str = "", *, words: int = 80, method: str = "default", semantic: bool = False
    ) -> tuple[Quote, ...]:
        """The sentences of `answer`."""
        return self.answer(query, words=words, method=method, semantic=semantic).sentences

    def history(self, query: Query | str, *, semantic: bool = False) -> History:
        """The dossier of a matter or a concept: each meeting that took it up, and where it stands."""
        from indexer.search.answers.history import history

        return history(*self._planned(query), semantic=semantic)

    def export_history(
        self, query: Query | str, *, format: Literal["markdown", "csv"] = "markdown", semantic: bool = False
    ) -> str:
        """A dossier as a document, or as a table with a row for each quotation."""
        from indexer.search.answers.history_export import export_history

        return export_history(self.history(query, semantic=semantic), format)

    def recap(self, meeting_id: str) -> Recap:
        """A line for each topic of a meeting, then its decisions and actions."""
        from indexer.search.answers.recap import recap

        return recap(meeting_id, self._snapshot())

    def recaps(self, query: Query | str = "", *, limit: int = 10, offset: int = 0) -> Recaps:
        """The recaps of the meetings that match, each with only its matching topics. `after` gives what is new."""
        from indexer.search.answers.recap import recaps

        return recaps(*self._planned(query), *_page(limit, offset))

    def export(
        self,
        query: Query | str = "",
        *,
        format: Literal["csv", "jsonl"] = "csv",
        sort: Sort = "relevance",
        site: str | None = None,
    ) -> Iterator[str]:
        """All the hits, a row at a time, line ends included. A query for outcomes gives a row for each outcome.

        With the address of the pages as `site`, each row has a `link` to its passage.
        """
        return export(self._finder(query), format, sort, site)

    def tree(self, query: Query | str = "", parent: str | None = None) -> tuple[ConceptCount, ...]:
        """The top of the concept tree, or one node's children, as far as the results have them."""
        return concepts.tree_nodes(*self._planned(query), parent)

    def find_concepts(self, name: str, *, scope: Scope = "mentions", limit: int = 10) -> tuple[ConceptCount, ...]:
        """The archive's concepts that a word or the start of a label may mean, the likeliest first."""
        return concepts.find(self._snapshot(), name, scope, limit)

    def describe(self, ids: Sequence[str]) -> tuple[Concept, ...]:
        """The label and definition of each id, at no cost. What is no id stands as its own label."""
        return tuple(map(self._snapshot().describe, ids))

    def concept(self, concept: str, *, scope: Scope = "mentions") -> ConceptDetails:
        """All about one concept, given as an id or a word."""
        return concepts.details(self._snapshot(), concept, scope)

    def uses(self, concept: str, *, limit: int = 3) -> tuple[Use, ...]:
        """Sentences that show how the records use a concept."""
        return best_uses(self.search(Query(concepts=(concept,)), limit=_HITS_FOR_USES, facets=False).hits, limit)

    def senses(self, word: str) -> tuple[Concept, ...]:
        """All that a word may mean, whether the archive uses it so or not: the choices for `choose_sense`."""
        return self.describe(self._snapshot().catalog.lookup(word))

    def explain(self, word: str) -> tuple[SenseInArchive, ...]:
        """A word's senses, with how often the archive has each, and which one it chose."""
        return tuple(concepts.explain(self._snapshot(), word))

    def subjects(self) -> tuple[Concept, ...]:
        """All the subjects under which a segment or a concept can be filed, by name."""
        catalog = self._snapshot().catalog
        subjects = self.describe([id_ for id_ in catalog.areas if catalog.filed_under(id_)])
        return tuple(sorted(subjects, key=lambda subject: subject.label))

    def shares(self, concepts: Sequence[str] = (), query: Query | str = "") -> tuple[Share, ...]:
        """Each concept's share of the segments of each month; by default, each subject's."""
        return shares(*self._planned(query), concepts)

    def segment_table(self, query: Query | str = "") -> Iterator[str]:
        """Lines of CSV: each segment that matches, with its subjects and concepts."""
        return segment_table(*self._planned(query))

    def neighbours(self, meeting_id: str) -> Neighbours:
        """The previous and the next meeting of its series."""
        snapshot = self._snapshot()
        if (meeting := snapshot.reader.meeting(meeting_id)) is None:
            raise snapshot.no_meeting(meeting_id)
        return neighbours(meeting.card, [it.card for it in snapshot.reader.meetings()])

    def meetings(self, name: str = "") -> tuple[MeetingEntry, ...]:
        """Newest first, and those without a date last. `name` is some words of a title, a series or a date."""
        meetings = sorted(self._snapshot().reader.meetings(), key=lambda it: it.card.date or date.min, reverse=True)
        return tuple(
            MeetingEntry(it.card, it.speakers, it.attendees, it.segment_count, it.word_count)
            for it in meetings
            if not name or is_named(it.card, name)
        )

    def meeting(self, meeting_id: str, query: Query | str = "") -> Transcript:
        """A meeting's outline and text, with the query's matches marked."""
        return transcript(meeting_id, *self._planned(query))

    def decisions(
        self,
        query: Query | str = "",
        *,
        results: Sequence[str] = (),
        mover: str | None = None,
        seconder: str | None = None,
        voter: str | None = None,
        vote: Side | None = None,
        sort: Order = "newest",
        limit: int | None = None,
        offset: int = 0,
    ) -> OutcomeList:
        """The decisions and motions in the items that the query matches. Each one meets all the other filters."""
        snapshot = self._snapshot()
        moved, seconded, voted = (self._directory(snapshot).test(it) if it else None for it in (mover, seconder, voter))
        test = motion_test(results, moved, seconded, voted, vote)
        return page_of(filter(test, self._outcome_rows(_as_query(query), snapshot, ("decision",))), limit, offset, sort)

    def actions(
        self,
        query: Query | str = "",
        *,
        due: date | None = None,
        sort: Order = "newest",
        limit: int | None = None,
        offset: int = 0,
    ) -> OutcomeList:
        """The actions in the items that the query matches: those of its `owners`, and those `due` by a day."""
        snapshot, query = self._snapshot(), _as_query(query)
        owned = self._directory(snapshot).test(*query.owners) if query.owners else None
        rows = self._outcome_rows(replace(query, owners=()), snapshot, ("action",))
        return page_of(filter(action_test(owned, due), rows), limit, offset, sort)

    def people(self, name: str = "", query: Query | str = "") -> People:
        """Everyone, or those whom a name may mean, counted within the meetings that the query matches."""
        return self._directory(self._snapshot()).people(name, _as_query(query))

    def person(self, name: str, query: Query | str = "") -> PersonRecord:
        """One person's meetings, motions, votes and actions."""
        return self._directory(self._snapshot()).record(name, _as_query(query))

    def merge_people(self, name: str, into: str, *, by: str | None = None) -> tuple[Correction, ...]:
        """Gives a person another's name, or a new one. A spelling that also means somebody else stays theirs."""
        new = checked_text("name", into)
        spellings = own_spellings(self.person(name), self.people().rows)
        return self._make(by, *(Correction("speaker", meeting, old, new) for meeting, old in spellings if old != new))

    def review(self) -> Review:
        """What most needs a look. It names the parts that are held back, so it is for editors only."""
        return review(self._snapshot(), self.held_parts(), self.people().rows, self.decisions().rows)

    def _snapshot(self) -> Snapshot:
        known, latest = self._known, super()._snapshot()
        if latest is not known:
            self._recent.cache_clear()
            self._outcome_rows.cache_clear()
        return latest

    def _planned(self, query: Query | str) -> tuple[Plan, Snapshot]:
        snapshot = self._snapshot()
        return make_plan(query, snapshot), snapshot

    def _finder(self, query: Query | str, sort: Sort = "relevance", semantic: bool = False) -> Finder:
        if semantic:
            load_model()
        return self._recent(self._snapshot(), _as_query(query), sort, semantic)


def _as_query(query: Query | str) -> Query:
    return Query(query) if isinstance(query, str) else query


def _new_finder(snapshot: Snapshot, query: Query, sort: Sort, semantic: bool) -> Finder:
    return Finder(make_plan(query, snapshot), snapshot, sort, Ranker(semantic=semantic))


def _page(limit: int, offset: int) -> tuple[int, int]:
    """No archive has more results than the cap, and a larger number overflows in slices and engines."""
    if limit < 0 or offset < 0:
        raise MinutebookError("the limit and the offset cannot be negative")
    return min(limit, _MOST_RESULTS), min(offset, _MOST_RESULTS)
