"""The numbers that clerks give to items: "7.", "(b)", "IV.", "4(b)", "19.03.5", "FC.12/24", "2021-117", "Item 3:"."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE, language_codes, language_named
from annotate.memo import memoised_by_line
from annotate.text.folding import fold

_PREFIX = r"(?:[A-Z]{1,5}[./-]){0,2}[A-Z][A-Z&]{0,5}[./-]?|[A-Z][A-Z&]{0,3} |[A-Z][a-z]{1,3}[./]?"
_COUNTED = f"(?:{_PREFIX})?" + r"\d{1,8}(?:(?:[./:-]| / )(?:[A-Z]{1,4}[./-]?)?\d{1,6}){0,4}"
_YEARS = r" ?\(\d\d(?:\d\d)?[/-]\d\d(?:\d\d)?\)"
_LETTER = r"(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
_SUFFIX = rf"{_YEARS}|\.? ?\({_LETTER}\)| [a-z](?=\))|\.?[A-Za-z](?![A-Za-z])(?:\.\d\d?)?"
_CORE = rf"{_COUNTED}(?:{_SUFFIX})?|\(\d\d?(?=\))|[(\[]\d{{1,4}}/\d{{1,4}}(?=[)\]])|\(?{_LETTER}(?=[.)])"
_TOKEN = re.compile(r"\d+|[A-Za-z]+")
_ROMAN = {"i": 1, "v": 5, "x": 10}


class Number(NamedTuple):
    """One way to read a number. "19.03.5" has the shape "#.#.#" and the values (19, 3, 5)."""

    shape: str
    values: tuple[int, ...]


@cache
def _pattern() -> re.Pattern[str]:
    word = rf"(?i:{ANY_LANGUAGE.pattern('items.words')})(?:\.? (?i:no|nr|n°|nº))?[.:]? ?#?"
    ordinal = rf"(?i:{ANY_LANGUAGE.pattern('items.ordinals')})(?=[.:]| ?[-–—])"
    close = r"\.?[º°]\.?[-)]?|\.?\)|\]|\.-|[.:*/]|\s?[-–—](?=\s)"
    return re.compile(rf"(?P<word>{word})?(?P<core>{ordinal}|{_CORE})(?P<close>{close})?")


@cache
def _ordinals() -> dict[str, int]:
    lists = (language_named(code).phrases("items.ordinals") for code in language_codes())
    return {fold(word): value for words in lists for value, word in enumerate(words, 1)}


@memoised_by_line
def split_number(text: str) -> tuple[str, str]:
    """What may be a number at the start, and the rest. Only its place in a sequence can show that it is one."""
    match = _pattern().match(text)
    if match is None:
        return "", text
    rest = text[match.end() :]
    # "3.Finance" lacks its space, but "U.S." and "3rd" are no numbers.
    joined = match["close"] and rest[:1].isupper() and rest[:2].isalpha()
    joined = joined and (len(match[0]) > 2 or match["core"].isdigit() or match["close"] == ")")
    return (match[0], rest.lstrip()) if not rest or rest[0].isspace() or joined else ("", text)


def is_counter(number: str) -> bool:
    """Whether it is closed as only a list's number is: "3.", "(b)", "iv)". "B." may be an initial."""
    return number.endswith((".", ")")) and not number[0].isupper()


def is_called(number: str) -> bool:
    """Whether a word says that it is an item's, as in "Item 3" and "TOP 3"."""
    match = _pattern().match(number)
    return bool(match and match["word"])


def bare_number(number: str) -> str:
    """As people cite it: "3" for "Item 3:", "b" for "(b)"."""
    match = _pattern().match(number)
    core = match["core"] if match else number
    return core.lstrip("([") + ")" * ("(" in core[1:] and not core.endswith(")"))


@lru_cache(maxsize=4096)
def readings(number: str) -> tuple[Number, ...]:
    """There are two for "i." and "V.", which are letters or Roman numerals."""
    match = _pattern().match(number)
    if match is None:
        return ()
    core = match["core"].removesuffix(".0")
    if value := _ordinals().get(fold(core)):
        return (Number("first", (value,)),)
    found = [Number("item " * bool(match["word"]), ())]
    end = 0
    for token in _TOKEN.finditer(core):
        between, end, text = core[end : token.start()].strip(), token.end(), token[0]
        if text.isdigit():
            parts = [("#", int(text))]
        elif not token.start() and end < len(core):
            parts = [(text, 0)]
        else:
            parts = _letter_values(text) or [(text, 0)]
        found = [Number(n.shape + between + shape, (*n.values, value)) for n in found for shape, value in parts]
    # A stop after the number comes and goes, but a bracket tells one list from another.
    return tuple(n._replace(shape=n.shape + ")" * (")" in (match["close"] or ""))) for n in found)


def _letter_values(text: str) -> list[tuple[str, int]]:
    letter, roman = ("A", "I") if text.isupper() else ("a", "i")
    found = [(letter, ord(text.lower()) - ord("a") + 1)] if len(text) == 1 else []
    if values := [_ROMAN.get(char, 0) for char in text.lower()] * (not text.lower().strip("ivx")):
        found.append((roman, sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))))
    return found


def step(before: Number, after: Number) -> int:
    """How far the count has moved on: 1 from "23/145" to "23/146" and from "5.3" to "6.1". 0 if it has not."""
    changed = [n for n, (a, b) in enumerate(zip(before.values, after.values, strict=True)) if a != b]
    if not changed:
        return 0
    first = changed[0]
    if before.shape == "#:#":
        return int(after.values > before.values or before.values[0] == 12)
    moved = after.values[first] - before.values[first]
    # The parts after the one that counts begin again, unless it is a running number before its year.
    again = all(value <= 1 for value in after.values[first + 1 :])
    running = len(changed) == 1 and (len(after.values) == 2 or before.shape.count("#") < 3 or first > 0)
    return max(moved, 0) if again or (running and before.shape != "#.#") or len(changed) == 1 == moved else 0
