"""All the results of a query, as CSV or JSON Lines."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, get_args

from annotate.errors import MinutebookError
from indexer.backends import fields
from indexer.search.browse.outcome_lists import COLUMNS as OUTCOME_COLUMNS
from indexer.search.browse.outcome_lists import rows_of, with_links
from indexer.search.citation import quoted
from indexer.search.query.model import Sort
from indexer.search.ranking.finding import Finder
from indexer.spreadsheet import csv_line

_PLACE = ("meeting", "meeting_title", "date", "segment", "title", "turn")
HIT_COLUMNS = (*_PLACE, "start", "speakers", "text", "topics", "outcomes", "score", "citation")


def export(finder: Finder, format: str, sort: Sort = "relevance", site: str | None = None) -> Iterator[str]:
    """The finder ranks by relevance, so that a sort changes the order of the rows and nothing else."""
    if format not in ("csv", "jsonl"):
        raise MinutebookError(f"results are exported as csv or jsonl, not {format!r}")
    if sort not in get_args(Sort):
        raise MinutebookError(f"results are sorted by relevance, newest or oldest, not {sort!r}")
    of_outcomes = finder.plan.values(fields.OUTCOMES) or finder.plan.values(fields.OWNERS)
    columns: tuple[str, ...]
    columns, rows = (OUTCOME_COLUMNS, _outcomes(finder)) if of_outcomes else (HIT_COLUMNS, _hits(finder))
    if sort != "relevance":
        rows = iter(sorted(rows, key=partial(_place_in_time, newest_first=sort == "newest")))
    columns, rows = with_links(columns, rows, site)
    if format == "jsonl":
        return (json.dumps(dict(zip(columns, row, strict=True)), default=str) + "\n" for row in rows)
    return map(csv_line, chain([columns], rows))


def _place_in_time(row: tuple[Any, ...], *, newest_first: bool) -> tuple[Any, ...]:
    meeting, _, date, segment, _, turn, *_ = row
    return date is None, date.toordinal() * (-1 if newest_first else 1) if date else 0, meeting, segment, turn


def _hits(finder: Finder) -> Iterator[tuple[Any, ...]]:
    for hit in finder.hits():
        card = hit.meeting
        yield (
            *(card.id, card.title, card.date, hit.segment, hit.title, hit.turn, hit.lines[0].start),
            list(dict.fromkeys(line.speaker for line in hit.lines if line.speaker)),
            quoted(hit.lines),
            [topic.label for topic in hit.topics],
            [f"{it.label.lower()}: {it.text}" for it in hit.outcomes],
            hit.score,
            hit.citation,
        )


def _outcomes(finder: Finder) -> Iterator[tuple[Any, ...]]:
    seen = set()
    for evidence, *_ in finder.found():
        segment, card = evidence.segment, evidence.segment.meeting
        if (card.id, segment.number) in seen:
            continue
        seen.add((card.id, segment.number))
        yield from (row.cells() for row in rows_of(segment, evidence.outcomes))
