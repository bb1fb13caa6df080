"""Finds the letters of a PDF that a person cannot read, or that are struck out."""

import ctypes
import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

from indexer.readers.pdf.drawing import Box, PageDrawing, Picture, address, area, grey

_DARK = 70
# Shades of grey, of 255, that the eye does not tell apart.
_FLAT = 24
# Past this many shapes a page is a map, and all its letters are looked at rather than each shape.
_MOST_SHAPES = 500


class Concealed:
    """Letters are given by their index on the page. The page is drawn only if something lies on or behind one."""

    def __init__(self, page: Any, text_page: Any, drawing: PageDrawing, letters: str) -> None:
        self._page, self._text, self._drawing, self._letters = page, text_page.raw, drawing, letters

    @cached_property
    def _boxes(self) -> NDArray[np.float64]:
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        sides = [ctypes.pointer(side) for side in (left, right, bottom, top)]
        boxes = [
            (left.value, bottom.value, right.value, top.value)
            if not letter.isspace() and raw.FPDFText_GetCharBox(self._text, index, *sides)
            else (math.nan,) * 4
            for index, letter in enumerate(self._letters)
        ]
        return np.array(boxes).reshape(-1, 4)

    @cached_property
    def _centres(self) -> NDArray[np.float64]:
        return ((self._boxes[:, :2] + self._boxes[:, 2:]) / 2).T.copy()

    @cached_property
    def _picture(self) -> Picture:
        return Picture(self._page, 2)

    def _inside(self, box: Box, margin: float = 0) -> list[int]:
        left, bottom, right, top = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
        x, y = self._centres
        return list(map(int, np.flatnonzero((left <= x) & (x <= right) & (bottom <= y) & (y <= top))))

    def _touches_text(self, box: Box) -> bool:
        return bool(raw.FPDFText_GetBoundedText(self._text, box[0], box[3], box[2], box[1], None, 0))

    def struck(self) -> set[int]:
        found = {index for box in self._drawing.struck for index in self._inside(box)}
        strokes = self._drawing.strokes
        for stroke in (
            filter(self._touches_text, strokes) if len(strokes) < _MOST_SHAPES else strokes[: 20 * _MOST_SHAPES]
        ):
            found.update(self._struck_by(stroke))
        return found

    def _struck_by(self, stroke: Box) -> list[int]:
        """It runs through the middle of letters, and ends near where they do, as a table's rule does not."""
        along = int(stroke[3] - stroke[1] > stroke[2] - stroke[0])
        start, end, level = stroke[along], stroke[2 + along], (stroke[1 - along] + stroke[3 - along]) / 2
        origin, matrix, crossed, size = (ctypes.c_double(), ctypes.c_double()), raw.FS_MATRIX(), [], 0.0
        for index in self._inside(stroke, 12):
            if start <= self._centres[along, index] <= end:
                raw.FPDFText_GetCharOrigin(self._text, index, *origin)
                raw.FPDFText_GetMatrix(self._text, index, matrix)
                up = (matrix.d, matrix.c)[along] * raw.FPDFText_GetFontSize(self._text, index)
                if abs(up) > 1 and 0.15 < (level - origin[1 - along].value) / up < 0.5:
                    crossed.append(index)
                    size = abs(up)
        if not crossed or end - start < 0.2 * size:
            return []
        places = self._centres[along, crossed]
        snug = places.min() - start < 2 * size and end - places.max() < 2 * size
        return crossed if snug and end - start < 2 * size * len(crossed) else []

    def hidden(self) -> tuple[set[int], set[int]]:
        """The letters that something covers, and those of which the page shows no trace."""
        drawing = self._drawing
        covered = {index for box in drawing.redactions for index in self._inside(box)}
        if len(drawing.shapes) > _MOST_SHAPES:
            shapes = sorted(drawing.shapes, key=lambda shape: -area(shape.box))[: 4 * _MOST_SHAPES]
        else:
            shapes = [shape for shape in drawing.shapes if self._touches_text(shape.box)]
        # For each letter that may be hidden, the order of the last shape that lies on it or behind it.
        tops = {index: -1.0 for box in drawing.faint for index in self._inside(box, 1)}
        for shape in shapes:
            if not (inside := self._inside(shape.box)):
                continue
            tops.update({index: max(tops.get(index, -1), shape.order) for index in inside})
            # A box may bear a label, such as the ground for the redaction.
            if not shape.is_image and self._dark_share(shape.box) > 0.75:
                under = (i for i in inside if self._order(i) < shape.order or self._ink(i) < _DARK)
                covered.update(i for i in under if self._dark_share(self._patch(i, 1.5, 4)) > 0.55)
        traceless = set[int]()
        for index, top in tops.items():
            if self._letters[index].isalnum() and (shade := self._flat_shade(index)) is not None:
                if shade < _DARK and self._is_unreadable(index, top, shade):
                    covered.add(index)
                elif not self._is_ocr_text(index) and self._is_unreadable(index, top, shade):
                    (covered if self._order(index) < top and shade < 255 - _FLAT else traceless).add(index)
        return self._as_words(covered), self._as_words(traceless - covered)

    def _is_unreadable(self, index: int, top: float, shade: float) -> bool:
        """A letter also leaves no mark where this machine lacks its font."""
        unpainted = self._owner(index) in self._drawing.unpainted
        return unpainted or self._order(index) < top or abs(self._ink(index) - shade) < 2 * _FLAT

    def _is_ocr_text(self, index: int) -> bool:
        """It lies unseen on or under a scan, and only roughly where its letters are."""
        if not self._is_scan:
            return False
        return self._owner(index) in self._drawing.unpainted or self._order(index) < self._last_image

    @cached_property
    def _is_scan(self) -> bool:
        return self._drawing.is_scan

    @cached_property
    def _last_image(self) -> float:
        return max(shape.order for shape in self._drawing.shapes if shape.is_image)

    def _flat_shade(self, index: int) -> float | None:
        """The shade in a letter's place, if there is only one."""
        pixels = self._picture.within(self._patch(index, 0.8, 1.5))
        if not pixels.size:
            return 255
        if pixels.max() - pixels.min() < _FLAT or (self._is_scan and (pixels < _DARK).mean() > 0.95):
            return float(pixels.mean())
        return None

    def _patch(self, index: int, scale: float, least: float) -> Box:
        """A letter's box, scaled. An "l" gets some of the paper beside it."""
        left, bottom, right, top = self._boxes[index]
        longer = max(right - left, top - bottom)
        wide, high = (max(scale * side, scale * longer / 2, least) / 2 for side in (right - left, top - bottom))
        x, y = self._centres[:, index]
        return x - wide, y - high, x + wide, y + high

    def _dark_share(self, box: Box) -> float:
        pixels = self._picture.within(box)
        return float((pixels < _DARK).mean()) if pixels.size else 0

    def _as_words(self, found: set[int]) -> set[int]:
        """A cover may just miss a word's first or last letter, and a lone thin letter may seem covered by chance."""
        words, start, text = set[int](), 0, self._letters
        for end in (n for n, letter in enumerate(text + " " if found else "") if letter.isspace()):
            hit = [n for n in range(start, end) if n in found]
            letters = [n for n in range(start, end) if text[n].isalnum()]
            if len(hit) > 1 or (hit and len(letters) < 2):
                before, after = [n for n in letters if n < hit[0]], [n for n in letters if n > hit[-1]]
                first, last = start if len(before) < 2 else hit[0], after[0] if len(after) == 1 else hit[-1]
                # A comma between two hidden words is hidden too.
                words.update(range(first, end if len(after) < 2 and found & {end + 1, end + 2} else last + 1))
            start = end + 1
        return words

    def _owner(self, index: int) -> int:
        return address(raw.FPDFText_GetTextObject(self._text, index))

    def _order(self, index: int) -> float:
        return self._drawing.orders.get(self._owner(index), math.inf)

    def _ink(self, index: int) -> float:
        red, green, blue, opacity = (ctypes.c_uint() for _ in range(4))
        raw.FPDFText_GetFillColor(self._text, index, red, green, blue, opacity)
        return grey(red.value, green.value, blue.value)
