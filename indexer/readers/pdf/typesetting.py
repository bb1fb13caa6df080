"""The lines of a PDF's page as they are set: where each stands, how large it is, and how much of it is emphasised."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import raw

from indexer.readers.written.layout.pages import PrintedLine

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx", re.IGNORECASE)
# Printer drivers call their fonts "CIDFont+F2" or "TT3A5o00".
_UNNAMED_FONT = re.compile(rb"(?:[A-Za-z]+\+)?[A-Z]{1,4}\d\w*")
_ITALIC = 1 << 6
_WORD = re.compile(r"\S+")
_LETTERS = re.compile(r"[^\W\d_]{2}[^\W\d_.)/]")
# A page with more drawn objects is a map or a chart.
_MOST_OBJECTS = 5000


class _Letter(NamedTuple):
    """In points, along and down the lines, whichever way the page is turned."""

    left: float
    depth: float
    size: float


class _Rule(NamedTuple):
    left: float
    right: float
    depth: float


def page_lines(text_page: Any, page: int, text: str | None = None) -> list[PrintedLine]:
    """In the file's own order. `text` is the page's text, in which letters may have been swapped one for one."""
    found = list(_lines(text_page.get_text_range() if text is None else text))
    handle, fonts = text_page.raw, Counter[bytes]()
    for start, line in found:
        fonts[_font(handle, start)[0]] += len(line)
    usual = max(fonts, key=fonts.__getitem__, default=b"")
    rules = list(_rules(text_page.page.raw))
    lines = []
    for start, line in found:
        first, last = _letter(handle, start), _letter(handle, start + _units(line) - 1)
        # A bullet or a raised "th" has a size and a height of its own.
        middle = _letter(handle, start + _units(line[: max(line.find(" "), 0) + 1]))
        size = max(first.size, middle.size) if line[0].isalnum() else middle.size
        right = last.left + last.size / 2
        under = [r for r in rules if -0.5 < r.depth - first.depth < size / 3 and first.left - 3 < r.left]
        under = [rule for rule in under if rule.right < right + size]
        bold = _emphasised(handle, start, line, usual, under)
        # PDFium joins two lines at a hyphen.
        drop = last.depth - first.depth if "\ufffe" in line else 0
        starts = _word_starts(handle, start, line, first)
        lines.append(PrintedLine(line, page, bold, first.depth, first.left, right, size, drop, starts))
    return lines


def _lines(text: str) -> Iterator[tuple[int, str]]:
    offset = 0
    for whole in text.split("\n"):
        if line := whole.strip():
            yield offset + len(whole) - len(whole.lstrip()), line
        offset += _units(whole) + 1


def _units(text: str) -> int:
    """PDFium counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _letter(handle: Any, offset: int) -> _Letter:
    index = raw.FPDFText_GetCharIndexFromTextIndex(handle, offset)
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(handle, index, x, y)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    # Italics may be made by slanting, so the direction comes from the baseline.
    width = math.hypot(matrix.a, matrix.b) or 1
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    along, down = x.value * matrix.a + y.value * matrix.b, x.value * matrix.b - y.value * matrix.a
    return _Letter(along / width, down / width, size or 1)


def _word_starts(handle: Any, start: int, text: str, first: _Letter) -> tuple[float, ...]:
    """None on a page that is turned."""
    x, y, starts = ctypes.c_double(), ctypes.c_double(), []
    for word in _WORD.finditer(text):
        offset = start + (word.start() if text.isascii() else _units(text[: word.start()]))
        raw.FPDFText_GetCharOrigin(handle, raw.FPDFText_GetCharIndexFromTextIndex(handle, offset), x, y)
        starts.append(x.value)
    return tuple(starts) if abs(starts[0] - first.left) < 0.1 else ()


def _font(handle: Any, offset: int) -> tuple[bytes, int]:
    """Its name and its flags."""
    name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
    index = raw.FPDFText_GetCharIndexFromTextIndex(handle, offset)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    return name.value, flags.value


def _is_stroked(handle: Any, offset: int) -> bool:
    """Where a font has no bold face, its letters are drawn with an outline."""
    drawn = raw.FPDFText_GetTextObject(handle, raw.FPDFText_GetCharIndexFromTextIndex(handle, offset))
    return bool(drawn and raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE)


def _rules(page: Any) -> Iterator[_Rule]:
    """The thin level strokes, of which underlines are made."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    count = raw.FPDFPage_CountObjects(page)
    for number in range(count if count < _MOST_OBJECTS else 0):
        drawn = raw.FPDFPage_GetObject(page, number)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
            if top.value - bottom.value < 3 < right.value - left.value:
                yield _Rule(left.value, right.value, -(top.value + bottom.value) / 2)


def _emphasised(handle: Any, start: int, text: str, usual: bytes, underlines: list[_Rule]) -> int:
    """How many characters at the start are bold or underlined. An item's number is often plain before its title."""
    end = 0
    for word in _WORD.finditer(text, 0, 300):
        offset = start + _units(text[: word.start()])
        font, flags = _font(handle, offset)
        bold = _BOLD_FONT.search(font) or (font != usual and _UNNAMED_FONT.fullmatch(font) and not flags & _ITALIC)
        bold = bold or _is_stroked(handle, offset)
        left = _letter(handle, offset).left + 1 if underlines else 0
        if bold or any(rule.left < left < rule.right for rule in underlines):
            end = word.end()
        elif word.start() or _LETTERS.search(word[0]):
            break
    return end
