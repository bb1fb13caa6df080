"""Rows as CSV that a spreadsheet shows as text, and never runs."""

import csv
import io
from collections.abc import Iterable

from indexer.controls import printable

# A spreadsheet runs a cell that starts with one of these.
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_line(row: Iterable[object]) -> str:
    """A list becomes one cell, with semicolons between its entries."""
    cells = ("; ".join(value) if isinstance(value, list) else value for value in row)
    buffer = io.StringIO()
    csv.writer(buffer).writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return buffer.getvalue()


def _as_text(cell: str) -> str:
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA) else cell
