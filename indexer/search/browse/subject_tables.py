"""For researchers: every segment with its subjects and concepts, and each subject's share by month."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from indexer.backends import fields
from indexer.backends.base import Facet
from indexer.backends.clauses import AnyOf, Bool
from indexer.search.query.resolving import Plan
from indexer.search.snapshot import MOST_VALUES, Snapshot
from indexer.spreadsheet import csv_line

SEGMENT_COLUMNS = (
    *("meeting", "meeting_title", "date", "series", "kind", "segment", "first_turn", "last_turn", "title", "words"),
    *("area", "subject", "subject_id", "other_subjects", "concepts", "concept_ids"),
)
SHARE_COLUMNS = ("month", "subject", "subject_id", "segments", "total", "share")


@dataclass(frozen=True)
class Share:
    """Of the `total` segments of a month (`2025-03`), the `count` that are under a subject or a concept."""

    id: str
    label: str
    month: str
    count: int
    total: int

    @property
    def share(self) -> float:
        return self.count / self.total


def segment_table(plan: Plan, snapshot: Snapshot) -> Iterator[str]:
    """CSV, with a row for each segment. The subject's cells are empty for routine business."""
    catalog = snapshot.catalog
    yield csv_line(SEGMENT_COLUMNS)
    for segment in snapshot.reader.scan(plan.matching()):
        card, ids = segment.meeting, [tag.id for tag in segment.topics]
        subjects, concepts = (
            [id_ for id_ in ids if id_ in catalog.areas],
            [id_ for id_ in ids if id_ not in catalog.areas],
        )
        main: Sequence[str] = ("", "", "")
        if subjects:
            main = catalog.label(catalog.chains(subjects[0])[0][0]), catalog.label(subjects[0]), subjects[0]
        words = sum(passage.terms.count(" ") - 1 for passage in segment.passages)
        yield csv_line(
            (
                *(card.id, card.title, card.date, card.series, card.kind),
                *(segment.number, segment.first_turn, segment.last_turn, segment.title, words, *main),
                *(list(map(catalog.label, subjects[1:])), list(map(catalog.label, concepts)), concepts),
            )
        )


def shares(plan: Plan, snapshot: Snapshot, concepts: Sequence[str] = ()) -> tuple[Share, ...]:
    """A row for each concept and each month that has a meeting, zeros included. By default, of every subject in use."""
    catalog, by_month = snapshot.catalog, Facet(fields.MONTH, MOST_VALUES)
    subjects = (id_ for id_, area in catalog.areas.items() if area.parent and catalog.filed_under(id_))
    own = (id_ for id_ in snapshot.tree("topics").children(None) if catalog.is_own(id_))
    ids = [snapshot.senses(each)[0] for each in concepts] or [
        id_ for id_ in (*subjects, *own) if id_ in snapshot.totals(fields.TOPICS)
    ]
    totals, rows = sorted(snapshot.counts(plan.matching(), by_month).items()), list[Share]()
    for id_ in ids:
        counts = snapshot.counts(Bool(filter=(plan.matching(), AnyOf(fields.TOPICS, (id_,)))), by_month)
        rows += (Share(id_, catalog.label(id_), month, counts.get(month, 0), total) for month, total in totals)
    return tuple(rows)


def share_table(rows: Sequence[Share]) -> Iterator[str]:
    yield csv_line(SHARE_COLUMNS)
    for row in rows:
        yield csv_line((row.month, row.label, row.id, row.count, row.total, round(row.share, 4)))
