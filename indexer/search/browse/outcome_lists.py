"""An archive's decisions or actions, a row for each. All the filters of a list apply to one and the same outcome."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal, get_args

from annotate.annotations import Outcome, Result, Side
from annotate.errors import MinutebookError
from indexer.backends import fields
from indexer.documents import MeetingCard, SegmentDocument
from indexer.search.citation import cite, link
from indexer.search.query.model import Query
from indexer.search.query.resolving import make_plan
from indexer.search.snapshot import Snapshot
from indexer.spreadsheet import csv_line

Order = Literal["newest", "oldest", "due"]
# Tells whether a name, as one meeting's record writes it, is the person who is asked for.
NameTest = Callable[[str | None, str], bool]
COLUMNS = (
    *("meeting", "meeting_title", "date", "segment", "title", "turn", "kind", "status", "owner", "text", "citation"),
    *("result", "mover", "seconder", "for", "against", "abstain", "count_for", "count_against", "count_abstain"),
    *("due", "due_date"),
)


@dataclass(frozen=True)
class OutcomeRow:
    """A decision or an action, with the meeting and the item in which it stands."""

    meeting: MeetingCard
    segment: int
    title: str
    outcome: Outcome
    citation: str

    def cells(self) -> tuple[object, ...]:
        """Its values, in the order of `COLUMNS`."""
        card, it = self.meeting, self.outcome
        return (
            *(card.id, card.title, card.date, self.segment, self.title, it.turn),
            *(it.kind, it.status, it.owner, it.text, self.citation),
            *(it.result, it.mover, it.seconder, *map(list, it.votes.by_side.values())),
            *(astuple(it.tally) if it.tally else (None, None, None)),
            *(it.due, it.due_date),
        )


@dataclass(frozen=True)
class OutcomeList:
    """One page of rows. `total` counts all that match."""

    total: int
    rows: tuple[OutcomeRow, ...]

    def csv(self, site: str | None = None) -> str:
        """The rows for a spreadsheet, below a line of column names. With the pages' address, each has a `link`."""
        columns, rows = with_links(COLUMNS, (row.cells() for row in self.rows), site)
        return "".join(map(csv_line, [columns, *rows]))


def with_links(
    columns: tuple[str, ...], rows: Iterator[tuple[Any, ...]], site: str | None
) -> tuple[tuple[str, ...], Iterator[tuple[Any, ...]]]:
    if not site:
        return columns, rows
    places = [columns.index(name) for name in ("meeting", "segment", "turn")]
    return (*columns, "link"), ((*row, link(site, *(row[place] for place in places))) for row in rows)


def rows_of(segment: SegmentDocument, outcomes: Iterable[Outcome]) -> Iterator[OutcomeRow]:
    lines = {line.turn: line for passage in segment.passages for line in passage.lines}
    for outcome in outcomes:
        citation = cite(segment.meeting, lines.get(outcome.turn, segment.passages[0].lines[0]))
        yield OutcomeRow(segment.meeting, segment.number, segment.title, outcome, citation)


def matching_rows(query: Query, snapshot: Snapshot, kinds: Sequence[str]) -> list[OutcomeRow]:
    """The outcomes of these kinds in the items that a query matches."""
    plan = make_plan(replace(query, outcomes=tuple(kinds)), snapshot)
    owners = plan.values(fields.OWNERS)
    rows = [
        row
        for segment in snapshot.reader.scan(plan.matching())
        for row in rows_of(
            segment, (it for it in segment.outcomes if it.kind in kinds and (not owners or it.owner in owners))
        )
    ]
    return sorted(rows, key=lambda row: -(row.meeting.date or datetime.date.min).toordinal())


def motion_test(
    results: Sequence[str] | str,
    mover: NameTest | None,
    seconder: NameTest | None,
    voter: NameTest | None,
    side: Side | None,
) -> Callable[[OutcomeRow], bool]:
    """Whether one motion meets all these conditions."""
    results = (results,) if isinstance(results, str) else results
    for value, allowed in (*((it, get_args(Result)) for it in results), (side or "for", get_args(Side))):
        if value not in allowed:
            raise MinutebookError(f"{value!r} is not one of: {', '.join(allowed)}")

    def passes(row: OutcomeRow) -> bool:
        it, meeting = row.outcome, row.meeting.id
        voters = [name for key, names in it.votes.by_side.items() if side in (None, key) for name in names]
        return (
            (not results or it.result in results)
            and (not mover or mover(it.mover, meeting))
            and (not seconder or seconder(it.seconder, meeting))
            and (any(voter(name, meeting) for name in voters) if voter else not side or bool(voters))
        )

    return passes


def action_test(owner: NameTest | None, due: datetime.date | None) -> Callable[[OutcomeRow], bool]:
    """Whether one action is this person's, and due by this day."""

    def passes(row: OutcomeRow) -> bool:
        day = row.outcome.due_date
        return (not owner or owner(row.outcome.owner, row.meeting.id)) and (not due or (day is not None and day <= due))

    return passes


def page_of(rows: Iterable[OutcomeRow], limit: int | None, offset: int, sort: Order = "newest") -> OutcomeList:
    """The rows come newest first. Those without the date that is sorted by go last."""
    if sort not in get_args(Order):
        raise MinutebookError(f"{sort!r} is not one of: {', '.join(get_args(Order))}")
    if sort != "newest":
        last = datetime.date.max
        rows = sorted(rows, key=lambda row: (row.outcome.due_date if sort == "due" else row.meeting.date) or last)
    if offset < 0 or (limit or 0) < 0:
        raise MinutebookError("the limit and the offset cannot be negative")
    kept = tuple(rows)
    return OutcomeList(len(kept), kept[offset:][:limit])
