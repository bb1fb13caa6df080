"""Searches as Atom feeds (RFC 4287). All that comes from a record is plain text in them."""

import datetime
import uuid
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, HTTPException, Query, Request, Response

from indexer.api.parameters import Filters, Served
from indexer.controls import printable
from indexer.search.citation import hit_link, quoted
from indexer.search.results import Hit

ENTRIES = 50
_NEVER = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_TYPE = "application/atom+xml"
_ATOM: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {_TYPE: {}}}}}
# A feed reader can send no token, so a saved search's id stands for one.
saved, unsaved = APIRouter(tags=["feeds"]), APIRouter(tags=["feeds"])


class FeedEntry(NamedTuple):
    key: str
    when: datetime.datetime
    hits: Sequence[Hit]


@saved.get("/feeds/{search_id}", **_ATOM)
def saved_feed(archive: Served, request: Request, search_id: str) -> Response:
    """The passages that a saved search has found, the latest first. It needs no token."""
    search = next((it for it in archive.saved_searches() if it.is_opened_by(search_id)), None)
    if search is None:
        raise HTTPException(404, "there is no such feed")
    entries = [FeedEntry(it.id, it.when, [it.hit]) for it in archive.feed(search.id, limit=ENTRIES)]
    return _atom(request, search_id, search.name, entries)


@unsaved.get("/feed", **_ATOM)
def feed(archive: Served, request: Request, given: Annotated[Filters, Query()]) -> Response:
    """Any search, without saving it: an entry for each of the newest meetings that match."""
    key, meetings = given.model_dump_json(exclude_defaults=True), dict[str, list[Hit]]()
    for hit in archive.search(given.query(), limit=100, sort="newest", facets=False).hits:
        meetings.setdefault(hit.meeting.id, []).append(hit)
    entries = [FeedEntry(f"{key}{id_}", _day(hits[0]), hits[:5]) for id_, hits in meetings.items()]
    title = ", ".join(filter(None, [given.q, *given.concept, *given.topic, *given.speaker, *given.series]))
    return _atom(request, key, title or "Meetings", entries[:ENTRIES])


def _atom(request: Request, key: str, title: str, entries: Sequence[FeedEntry]) -> Response:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _describe(feed, key, title, max((it.when for it in entries), default=_NEVER))
    SubElement(feed, "link", rel="self", href=_xml(str(request.url)))
    SubElement(SubElement(feed, "author"), "name").text = "Minutebook"
    for it in entries:
        entry, first = SubElement(feed, "entry"), it.hits[0]
        meeting = f"{first.meeting.title}, {first.meeting.date or 'undated'}"
        _describe(entry, it.key, f"{first.title} ({meeting})", it.when)
        if link := hit_link(request.app.state.site, first):
            SubElement(entry, "link", rel="alternate", href=link)
        SubElement(entry, "content", type="text").text = _xml("\n\n".join(map(_passage, it.hits)))
    return Response(tostring(feed, "utf-8", xml_declaration=True), media_type=f"{_TYPE}; charset=utf-8")


def _describe(element: Element, key: str, title: str, when: datetime.datetime) -> None:
    SubElement(element, "id").text = uuid.uuid5(uuid.NAMESPACE_URL, ascii(key)).urn
    SubElement(element, "title", type="text").text = _xml(" ".join(title.split()))
    SubElement(element, "updated").text = when.isoformat(timespec="seconds")


def _passage(hit: Hit) -> str:
    return f"{quoted(hit.lines)}\n— {hit.citation}"


def _day(hit: Hit) -> datetime.datetime:
    return datetime.datetime.combine(hit.meeting.date, _NEVER.timetz()) if hit.meeting.date else _NEVER


def _xml(text: str) -> str:
    """XML has no way to write these two, nor most control characters."""
    return printable(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
