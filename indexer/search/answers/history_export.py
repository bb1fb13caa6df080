"""A matter's history as Markdown or CSV."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from annotate.annotations import Outcome
from annotate.errors import MinutebookError
from indexer.controls import printable
from indexer.documents import MeetingCard
from indexer.search.results import History, Quote
from indexer.spreadsheet import csv_line

COLUMNS = (
    *("date", "meeting", "meeting_title", "title", "entry", "text"),
    *("result", "mover", "seconder", "owner", "amount", "citation"),
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~!$]|(?<=\w):(?=//)")


def export_history(history: History, format: str) -> str:
    if format == "csv":
        return "".join(map(csv_line, (COLUMNS, *_table(history))))
    if format == "markdown":
        return "\n\n".join(_blocks(history)) + "\n"
    raise MinutebookError(f"a history is exported as markdown or csv, not {format!r}")


def outcome_details(outcome: Outcome) -> str:
    """Its label, and whom the record names: "Decision (moved by Ana, seconded by Bo)"."""
    people = {"moved by": outcome.mover, "seconded by": outcome.seconder, "for": outcome.owner}
    named = ", ".join(f"{role} {name}" for role, name in people.items() if name)
    return f"{outcome.label} ({named})" if named else outcome.label


def day(meeting: MeetingCard) -> str:
    return meeting.date.isoformat() if meeting.date else "undated"


def _table(history: History) -> Iterator[tuple[Any, ...]]:
    def quoted(quote: Quote, title: str | None, entry: str, amount: str | None = None) -> tuple[Any, ...]:
        card = quote.meeting
        return card.date, card.id, card.title, title, entry, quote.text, None, None, None, None, amount, quote.citation

    for row in history.rows:
        if row.turning_point:
            yield quoted(row.turning_point, row.title, "Turning point")
        for it in row.outcomes:
            place = (row.meeting.date, row.meeting.id, row.meeting.title, row.title)
            yield *place, it.label, it.text, it.result, it.mover, it.seconder, it.owner, None, row.citation
        yield from (quoted(each.quote, row.title, "Sum", each.amount) for each in row.sums)
    yield from (quoted(quote, quote.heading, "Passing mention") for quote in history.mentions)


def _blocks(history: History) -> Iterator[str]:
    yield f"# {_plain(history.subject)}"
    if history.names:
        yield f"Also followed as: {_plain('; '.join(history.names))}"
    if not history.rows:
        yield "No meeting discussed this."
    for title, quote in ("Where it stands", history.standing), ("Last decision", history.last_decision):
        if quote:
            yield f"## {title}, {day(quote.meeting)}"
            yield _quotation(quote)
    for row in history.rows:
        yield f"## {day(row.meeting)}: {_plain(row.title)}"
        yield f"Source: {_plain(row.citation)}"
        if row.turning_point:
            yield _quotation(row.turning_point)
        entries = [f"- **{_plain(outcome_details(it))}:** {_plain(it.text)}" for it in row.outcomes]
        for quote, sums in groupby(row.sums, lambda it: it.quote):
            entries.append(f"- **{_plain(', '.join(it.amount for it in sums))}:** {_plain(quote.text)}")
        if entries:
            yield "\n".join(entries)
    if history.mentions:
        yield "## Mentioned in passing"
        yield "\n".join(f"- “{_plain(it.text)}” {_plain(it.citation)}" for it in history.mentions)


def _quotation(quote: Quote) -> str:
    label = f"**{_plain(outcome_details(quote.outcome))}:** " if quote.outcome else ""
    return f"> {label}“{_plain(quote.text)}”\n>\n> — {_plain(quote.citation)}"


def _plain(text: str) -> str:
    """A record's text stays text: no link, image, tag or new block."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
