"""Rows as CSV that a spreadsheet shows as text, and never runs."""

import csv
import io
import re
from collections.abc import Iterable

from indexer.controls import printable

# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe stands before it.
_NEEDS_GUARD = re.compile(r"''|['\s]*[-=+@＝＋－＠]")


def csv_line(row: Iterable[object]) -> str:
    """A list becomes one cell, with semicolons between its entries."""
    cells = ("; ".join(value) if isinstance(value, list) else value for value in row)
    buffer = io.StringIO()
    csv.writer(buffer).writerow(_guarded(cell) if isinstance(cell, str) else cell for cell in cells)
    return buffer.getvalue()


def _guarded(cell: str) -> str:
    cell = printable(cell)
    return f"'{cell}" if _NEEDS_GUARD.match(cell) else cell


def unguarded(cell: str) -> str:
    """A cell's own text, without the apostrophe that `csv_line` may have put before it."""
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
