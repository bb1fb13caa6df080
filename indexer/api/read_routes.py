"""The read-only routes: search, summaries, meetings, concepts and lists."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from annotate.annotations import Result, Side
from indexer.api.parameters import Filters, Offset, PageParameters, Period, Served, Strict, Text, last_day
from indexer.api.replies import reply
from indexer.api.schemas import returns
from indexer.archive import Archive
from indexer.search.browse.people import Person
from indexer.search.query.model import Scope, Sort
from indexer.search.results import Facets, MeetingEntry

router = APIRouter(tags=["reading"])


class Search(Filters):
    limit: int = Field(10, ge=0, le=100, description="How many hits.")
    offset: Offset = 0
    sort: Sort = "relevance"
    facets: bool = Field(True, description="Whether to count the facets.")


class TreeParameters(Filters):
    parent: Text | None = Field(None, description="The concept whose children are wanted.")


class ConceptParameters(Strict):
    name: Text = Field(description="A word, an id, or the start of a label.", examples=["energy"])
    scope: Scope = "mentions"


class SummaryParameters(Filters):
    words: int = Field(80, ge=1, le=500, description="The most words.")


class Recapped(Filters):
    limit: int = Field(10, ge=0, le=20, description="How many meetings.")
    offset: Offset = 0


class Motions(PageParameters, Filters):
    result: list[Result] = Field([], description="Any of them.")
    mover: Text | None = None
    seconder: Text | None = None
    voter: Text | None = Field(None, description="Motions on which this person's vote is recorded.")
    vote: Side | None = Field(None, description="How that person voted, or anyone.")


class Tasks(PageParameters, Filters):
    due: Period | None = Field(None, description="Actions that are due by this day, month or year.")


class Names(PageParameters, Filters):
    name: Text = Field("", description="Only those whom this name may mean.")


@router.get("/", **returns(Archive.overview))
def overview(archive: Served) -> Response:
    """The archive's size and dates. `version` changes whenever its contents do."""
    return reply(archive.overview())


@router.get("/search", **returns(Archive.search, id=type(None)))
def search(archive: Served, request: Request, given: Annotated[Search, Query()]) -> Response:
    """Passages by keyword and concept, as `minutebook search --json` prints them."""
    page = given.model_dump(include={"limit", "offset", "sort", "facets"})
    return reply(archive.search(given.query(), semantic=request.app.state.semantic, **page), id=None)


@router.get("/facets", **returns(Facets))
def facets(archive: Served, given: Annotated[Filters, Query()]) -> Response:
    """How many matching segments each topic, speaker, series and month has."""
    return reply(archive.search(given.query(), limit=0).facets)


@router.get("/tree", **returns(Archive.tree))
def tree(archive: Served, given: Annotated[TreeParameters, Query()]) -> Response:
    """One level of the concept tree, counted under the query."""
    return reply(archive.tree(given.query(), given.parent))


@router.get("/concepts", **returns(Archive.find_concepts))
def concepts(archive: Served, given: Annotated[ConceptParameters, Query()]) -> Response:
    """The archive's concepts that a name may mean, the likeliest first."""
    return reply(archive.find_concepts(given.name, scope=given.scope))


@router.get("/answer", **returns(Archive.answer, id=type(None)))
def answer(archive: Served, request: Request, given: Annotated[SummaryParameters, Query()]) -> Response:
    """The cited sentences that answer a query; or none, and the nearest passages."""
    found = archive.answer(given.query(), words=given.words, semantic=request.app.state.semantic)
    return reply(found, id=None)


@router.get("/history", **returns(Archive.history))
def history(archive: Served, request: Request, given: Annotated[Filters, Query()]) -> Response:
    """Each meeting that took a matter up, oldest first, and where it stands."""
    return reply(archive.history(given.query(), semantic=request.app.state.semantic))


@router.get("/recaps", **returns(Archive.recaps))
def recaps(archive: Served, given: Annotated[Recapped, Query()]) -> Response:
    """The matching meetings in short, newest first."""
    return reply(archive.recaps(given.query(), limit=given.limit, offset=given.offset))


@router.get("/meetings", **returns({"total": int, "rows": list[MeetingEntry]}))
def meetings(archive: Served, given: Annotated[PageParameters, Query()]) -> Response:
    """Newest first."""
    rows = archive.meetings()
    return reply({"total": len(rows), "rows": rows[given.offset :][: given.limit]})


@router.get("/meetings/{meeting_id:path}", **returns(Archive.meeting))
def meeting(archive: Served, meeting_id: str, given: Annotated[Filters, Query()]) -> Response:
    """A meeting's outline and text, with the query's matches marked."""
    return reply(archive.meeting(meeting_id, given.query()))


@router.get("/decisions", **returns(Archive.decisions))
def decisions(archive: Served, given: Annotated[Motions, Query()]) -> Response:
    """The decisions and motions in the items that match, newest first."""
    filters = given.model_dump(include={"mover", "seconder", "voter", "vote", "limit", "offset"})
    return reply(archive.decisions(given.query(), results=given.result, **filters))


@router.get("/actions", **returns(Archive.actions))
def actions(archive: Served, given: Annotated[Tasks, Query()]) -> Response:
    """The actions in the items that match, newest first."""
    return reply(archive.actions(given.query(), due=last_day(given.due), limit=given.limit, offset=given.offset))


@router.get("/people", **returns({"total": int, "rows": list[Person]}))
def people(archive: Served, given: Annotated[Names, Query()]) -> Response:
    """Who attended, spoke, moved, voted and owes what, within the meetings that match."""
    rows = archive.people(given.name, given.query()).rows
    return reply({"total": len(rows), "rows": rows[given.offset :][: given.limit]})


@router.get("/people/{name:path}", **returns(Archive.person))
def person(archive: Served, name: str, given: Annotated[Filters, Query()]) -> Response:
    """One person's meetings, motions, votes and actions."""
    return reply(archive.person(name, given.query()))
