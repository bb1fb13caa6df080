"""Text whose font does not say which letters it draws, and its repair from the dictionary or by OCR."""

import re
from difflib import SequenceMatcher
from itertools import compress, count, product, repeat
from typing import Any

from pypdfium2 import raw

from indexer.readers.speakers.labels import is_dictionary_word
from indexer.readers.written.layout.pages import PrintedLine

UNKNOWN = "\ufffd"

_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl", "ti", "tt", "ft", "tti", "tf")
_HAS_UNKNOWN = re.compile(f"(?<![A-Za-z{UNKNOWN}])[A-Za-z]*+{UNKNOWN}[A-Za-z{UNKNOWN}]*+")
# No language writes a word like this: with no vowel, with capitals at random, or with symbols inside.
_ODD_WORD = re.compile(
    r"^[b-df-hj-np-tv-xz]{4,}$|[a-z][A-Z]+[a-z]+[A-Z]|[A-Za-z][#$%*+<=>\\^{|}~¶][A-Za-z]|[B-DF-HJ-NP-TV-XZ]{6}"
)
_NO_LETTER = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff]")


def unmapped(handle: Any, letters: str) -> dict[int, str]:
    """What to put for each letter for which PDFium has only the font's own code."""
    errors = map(raw.FPDFText_HasUnicodeMapError, repeat(handle), range(len(letters)))
    lost = {*compress(count(), errors), *(null.start() for null in re.finditer("\0", letters))}
    if not lost:
        return {}
    # Some fonts' own codes are ASCII.
    words = re.findall(r"[A-Za-z]{3,}", "".join(letter if n in lost else " " for n, letter in enumerate(letters)))
    if 2 * sum(map(is_dictionary_word, words[:200])) > len(words[:200]):
        lost = {n for n in lost if not letters[n].isprintable()}
    padded = f"\n{letters} "
    alone = {n for n in lost if padded[n] in " \n" and padded[n + 2] in " \r" and not lost & {n - 1, n + 1}}
    return dict.fromkeys(lost - alone, UNKNOWN) | {n: "•" for n in alone if padded[n] == "\n"}


def with_ligatures(text: str) -> str:
    """Fills in "fi" and its like where only one of them makes a word."""
    return _HAS_UNKNOWN.sub(lambda word: _filled(word[0]), text) if UNKNOWN in text else text


def _filled(word: str) -> str:
    pieces = word.split(UNKNOWN)
    if len(pieces) > 3 or not any(pieces):
        return word
    tried = (word.replace(UNKNOWN, "{}").format(*fills) for fills in product(_LIGATURES, repeat=len(pieces) - 1))
    fitting = list(filter(is_dictionary_word, tried))
    # Else it may be a mark of punctuation after a whole word.
    if not fitting and pieces[1:] == [""] and is_dictionary_word(pieces[0]):
        return pieces[0]
    return fitting[0] if len(fitting) == 1 else word


def needs_ocr(lines: list[PrintedLine]) -> bool:
    return any(UNKNOWN in line.text for line in lines) or _is_nonsense(lines)


def _is_nonsense(lines: list[PrintedLine]) -> bool:
    """A font may also name the wrong letters."""
    words = [word for line in lines for word in line.text.split() if len(word) > 3][:200]
    odd = sum(bool(_ODD_WORD.search(word) or _NO_LETTER.search(word)) for word in words)
    return odd > max(3, len(words) / 4)


def merged(lines: list[PrintedLine], seen: list[PrintedLine], is_scan: bool) -> list[PrintedLine]:
    """A page from its text and from what OCR saw. The text's sound words stand, as OCR may misread a figure."""
    text = "".join(line.text for line in lines)
    if is_scan or 2 * text.count(UNKNOWN) > len(text) or _is_nonsense(lines):
        return seen if 2 * sum(len(line.text) for line in seen) > len(text) else lines
    return [_repaired(line, seen) if UNKNOWN in line.text else line for line in lines]


def _repaired(line: PrintedLine, seen: list[PrintedLine]) -> PrintedLine:
    level = [one for one in seen if -line.size / 2 < (one.depth or 0) - (line.depth or 0) < line.drop + line.size / 2]
    beside = [one.text for one in level if one.left < line.right and line.left < one.right + line.size]
    own, other = line.text.split(), " ".join(beside).split()
    words = []
    for _, start, end, first, last in SequenceMatcher(None, own[:200], other[:200], autojunk=False).get_opcodes():
        words += other[first:last] if UNKNOWN in "".join(own[start:end]) and first < last else own[start:end]
    text = " ".join(words + own[200:])
    if line.bold >= len(line.text):
        return line._replace(text=text, bold=len(text))
    return line._replace(text=text, bold=len(" ".join(text.split()[: len(line.text[: line.bold].split())])))
