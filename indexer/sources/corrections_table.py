"""The table in which the user corrects titles, dates, series, kinds and links, and merges a speaker's spellings.

A row with a `file` corrects that file's meeting. A row with a `speaker` renames that speaker: in the row's file, or
everywhere if it has none. An empty cell changes nothing, and "-" removes a date, series or link.
"""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from annotate.errors import MinutebookError
from annotate.records import Meeting
from indexer.corrections.model import TABLE_ROW, Change, Correction, Detail, checked_detail
from indexer.readers.base import ReadOptions, Source
from indexer.readers.details import filenames
from indexer.readers.details.dates import find_date
from indexer.readers.reading import DEFAULTS, load, tidy
from indexer.readers.table import parse_table
from indexer.sources.origins import digest
from indexer.spreadsheet import csv_line, unguarded

_DETAILS: tuple[Detail, ...] = ("title", "date", "series", "kind", "recording")
_COLUMNS = ("file", *_DETAILS, "speaker", "rename to")


@dataclass(frozen=True)
class CorrectionsTable:
    """Rows are keyed by the end of a file's path, so they hold when the archive moves. The key "" is every file."""

    name: str
    saved: datetime.datetime
    details: dict[str, dict[Detail, str | None]] = field(default_factory=dict)
    speakers: dict[str, dict[str, str]] = field(default_factory=dict)

    def rows(self, files: Sequence[str], part: str | None, names: Collection[str]) -> list[Correction]:
        """The corrections of a meeting with these files and people. The first file and the longest key win."""
        found: dict[tuple[Change, str | None], tuple[str, str | None]] = {}
        for key in ("", *(key for path in reversed(files) for key in _keys(Path(path), part))):
            found |= {(detail, None): (key, value) for detail, value in self.details.get(key, {}).items()}
            found |= {("speaker", old): (key, new) for old, new in self.speakers.get(key, {}).items() if old in names}
        return [
            Correction(change, None, target, value, None, _row_id(key, change, target, value), self.name, self.saved)
            for (change, target), (key, value) in found.items()
        ]

    def unmatched(self, files: Iterable[Path]) -> list[str]:
        """The files that the table names but that are not among these."""
        known = {"", *(key for path in files for key in _keys(path, None))}
        named = self.details.keys() | self.speakers.keys()
        return sorted(key for key in named - known if "#" not in key or key.rpartition("#")[0] not in known)


def _row_id(key: str, *says: object) -> str:
    return f"{TABLE_ROW}{'file-' if key else ''}{digest(key, says)[:8]}"


def _keys(path: Path, part: str | None) -> list[str]:
    """The ends of a path, shortest first."""
    names = filenames.legible(path.as_posix()).split("/")
    return ["/".join(names[-n:]) + (f"#{part}" if part else "") for n in range(1, len(names) + 1)]


def read_corrections(path: Path, options: ReadOptions = DEFAULTS) -> CorrectionsTable:
    try:
        text = Source(path.name, load(path)).text
        corrections = CorrectionsTable(path.name, datetime.datetime.fromtimestamp(path.stat().st_mtime, datetime.UTC))
        table = parse_table(text, lambda header: len({_column(c) for c in header} & set(_COLUMNS)) > 1)
        if table is None:
            raise MinutebookError(f"it has no header with the columns {', '.join(_COLUMNS)}")
        for place, values in table.rows:
            cells = {_column(column): unguarded(tidy(str(value))) for column, value in values.items() if value}
            _add(corrections, cells, place, options)
    except MinutebookError as error:
        raise MinutebookError(f"{path}: {error}") from error
    return corrections


def _column(name: str) -> str:
    return name.lower().replace("_", " ")


def _add(corrections: CorrectionsTable, cells: dict[str, str], place: str, options: ReadOptions) -> None:
    key = cells.get("file", "").replace("\\", "/").removeprefix("./")
    details = {name: _detail(name, cells[name], place, options) for name in _DETAILS if cells.get(name)}
    if unknown := cells.keys() - {*_COLUMNS, "comment"}:
        raise MinutebookError(f"{place}: the column {min(unknown)!r} is not among {', '.join(_COLUMNS)}, comment")
    if details and not key:
        raise MinutebookError(f"{place}: it has a {next(iter(details))} but no file")
    if details:
        corrections.details.setdefault(key, {}).update(details)
    if cells.get("rename to"):
        if not cells.get("speaker"):
            raise MinutebookError(f"{place}: it has a new name but no speaker")
        corrections.speakers.setdefault(key, {})[cells["speaker"]] = cells["rename to"]


def _detail(name: str, value: str, place: str, options: ReadOptions) -> str | None:
    if name == "date" and value != "-":
        # A spreadsheet saves dates in its user's own spelling.
        written = find_date(value)
        days = written.settled(options.date_order).days if written else ()
        if len(days) != 1:
            raise MinutebookError(f"{place}: the date {value!r} is unclear: write 2025-03-04, or give --date-order")
        return days[0].isoformat()
    try:
        return checked_detail(name, value)[1]
    except MinutebookError as error:
        raise MinutebookError(f"{place}: {error}") from None


class Listing:
    """Collects the table's rows one meeting at a time, so that a dry run need not hold the archive's text."""

    def __init__(self) -> None:
        self._meetings: list[tuple[list[str], int, list[str]]] = []
        self._speakers: set[str] = set()

    def add(self, meeting: Meeting, root: Path, file: Path, part: str | None = None) -> None:
        details = [str(getattr(meeting, name) or "") for name in _DETAILS]
        self._meetings.append((_keys(file, part), len(file.relative_to(root).parts), details))
        self._speakers.update(turn.speaker for turn in meeting.turns if turn.speaker)

    def text(self) -> str:
        """CSV. Write it as "utf-8-sig", or Excel will garble the accents."""
        return "".join(map(csv_line, [_COLUMNS, *self._rows()]))

    def _rows(self) -> Iterator[list[str]]:
        uses = Counter(key for keys, _, _ in self._meetings for key in keys)
        for keys, depth, details in sorted(self._meetings, key=lambda entry: entry[0][-1]):
            yield [next((key for key in keys[depth:] if uses[key] == 1), keys[-1]), *details, "", ""]
        for name in sorted(self._speakers, key=lambda name: (name.casefold(), name)):
            yield ["", *[""] * len(_DETAILS), name, ""]
