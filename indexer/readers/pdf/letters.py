"""The text of a PDF's page as a person reads it."""

import ctypes
import math
import re
from collections.abc import Iterator
from itertools import count, repeat
from typing import Any

from pypdfium2 import raw

from indexer.readers.pdf import garbled
from indexer.readers.pdf.concealed import Concealed
from indexer.readers.pdf.drawing import PageDrawing
from indexer.readers.pdf.typesetting import page_lines
from indexer.readers.visible import REDACTED, raised
from indexer.readers.written.layout.pages import PrintedLine
from indexer.readers.written.layout.printout import rewritten

_COVERED = "\ufdd0"
_COVERED_RUN = re.compile(f"{_COVERED}(?:[ {_COVERED}]*{_COVERED})?")
# An exponent, a footnote's mark or a date's "th", perhaps. PDFium may have put a space or a line break before it.
_ATTACHED = re.compile(r"(?<=\S)( |\r\n)?([-+−]?\d{1,3}(?!\d)|(?<![^\d\s])(?:st|nd|rd|th|er?)\b)")


def visible_lines(page: Any, drawing: PageDrawing, number: int) -> list[PrintedLine]:
    text_page = page.get_textpage()
    handle = text_page.raw
    codes = map(raw.FPDFText_GetUnicode, repeat(handle), range(text_page.count_chars()))
    letters = "".join([chr(code if code < 0x110000 else 0x10FFFF) for code in codes])
    concealed = Concealed(page, text_page, drawing, letters)
    covered, traceless = concealed.hidden()
    # What stands in place of a letter, by its index.
    swaps = garbled.unmapped(handle, letters) | ({} if drawing.is_scan else dict(_superscripts(handle, letters)))
    swaps |= dict.fromkeys(traceless | concealed.struck(), "") | dict.fromkeys(covered, _COVERED)
    if not swaps:
        return page_lines(text_page, number)
    text, meanings = _swapped(text_page, swaps)

    def spell(text: str) -> str:
        return " ".join(_COVERED_RUN.sub(REDACTED, garbled.with_ligatures(text.translate(meanings))).split())

    return [line for found in page_lines(text_page, number, text) if (line := rewritten(found, spell)).text]


def _swapped(text_page: Any, swaps: dict[int, str]) -> tuple[str, dict[int, str]]:
    """The page's text with a stand-in for each swap, so that no letter moves, and what the stand-ins mean."""
    units = [
        chr(unit) for unit in memoryview(text_page.get_text_range().encode("utf-16-le", "surrogatepass")).cast("H")
    ]
    wanted: dict[int, str] = {}
    for index, swap in sorted(swaps.items()):
        offset = raw.FPDFText_GetTextIndexFromCharIndex(text_page.raw, index)
        if 0 <= offset < len(units):
            wanted[offset] = swap
        elif swap == garbled.UNKNOWN and 0 <= (
            offset := raw.FPDFText_GetTextIndexFromCharIndex(text_page.raw, index + 1)
        ) < len(units):
            # PDFium leaves some codes out of the text.
            if not units[offset].isspace():
                wanted[offset] = swap + units[offset]
            elif offset:
                wanted[offset - 1] = wanted.get(offset - 1, units[offset - 1]) + swap
    used = set(units)
    free = (chr(code) for code in count(0xE000) if chr(code) not in used)
    stand_ins = dict(zip(set(wanted.values()), free, strict=False))
    for offset, swap in wanted.items():
        units[offset] = stand_ins[swap]
    text = "".join(units).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text, {ord(stand_in): swap for swap, stand_in in stand_ins.items()}


def _superscripts(handle: Any, letters: str) -> Iterator[tuple[int, str]]:
    place = 0
    while match := _ATTACHED.search(letters, place):
        base, (start, end) = match.start() - 1, match.span(2)
        place = start + 1
        if _is_raised(handle, start, base) and _is_raised(handle, end - 1, base):
            yield from dict.fromkeys(range(base + 1, end), "").items()
            yield start, raised(match[2], letters[max(0, base - 2) : base + 1])
            after = end + (2 if letters.startswith("\r\n", end) else letters.startswith(" ", end))
            if end < after < len(letters) and abs(_rise(handle, after, base)) < 0.1:
                yield from dict.fromkeys(range(end, after), "").items()
                yield end, "" if letters[after] in ".,;:)" else " "
            place = end


def _is_raised(handle: Any, index: int, base: int) -> bool:
    return _size(handle, index) < 0.9 * _size(handle, base) and 0.2 < _rise(handle, index, base) < 0.7


def _size(handle: Any, index: int) -> float:
    raw.FPDFText_GetMatrix(handle, index, matrix := raw.FS_MATRIX())
    return abs(float(raw.FPDFText_GetFontSize(handle, index))) * math.hypot(matrix.c, matrix.d)


def _rise(handle: Any, index: int, base: int) -> float:
    """How far a letter stands above another near it, as a share of the other's size."""
    x, y, base_x, base_y = (ctypes.c_double() for _ in range(4))
    raw.FPDFText_GetCharOrigin(handle, index, x, y)
    raw.FPDFText_GetCharOrigin(handle, base, base_x, base_y)
    size = _size(handle, base) or 1
    return (y.value - base_y.value) / size if 0 < x.value - base_x.value < 4 * size else math.inf
