"""Whether a paragraph is a title or starts with one, by its type and its shape."""

import re
from functools import cache
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE
from annotate.memo import memoised_by_line
from indexer.readers.timed.cues import ends_sentence
from indexer.readers.written.blocks import Block, is_short
from indexer.readers.written.layout.reflow import breaks_off

# How a title shows.
NONE, BY_SHAPE, BY_TYPE = range(3)

_LEAD = re.compile(r"(.{3,90}?)(?::\s|\s[-–—]\s(?!\d)|[–—](?!\s?\d)|(?<=\w{3})\.\s|\n(?![a-z]))\s*(?=\S)")
_CAPITALS = re.compile(r"[^a-zà-ÿ]{4,200}?(?=:\s|\s[-–—]\s+\S*[a-z]|\s(?:[A-Z][a-z]|A [a-z]))")
_SEPARATORS = ":.-–— \n"
_LONGEST = 300


class Title(NamedTuple):
    shown: int
    text: str = ""
    # What follows it in the same paragraph.
    rest: str = ""


def title_of(block: Block) -> Title:
    return Title(BY_TYPE, block.text) if block.form == "heading" else _title_in(block.text, block.bold)


@memoised_by_line
def _title_in(text: str, bold: int) -> Title:
    if is_capitals(text) or bold >= len(text.rstrip(_SEPARATORS)) > 0:
        head, _, rest = text.partition("\n")
        if len(text) < _LONGEST and not (ends_sentence(text) and len(text) > 110):
            return Title(BY_TYPE, text.rstrip(":"))
        return Title(BY_TYPE, head, rest) if _ends_early(head, rest) else Title(BY_TYPE)
    capitals = _CAPITALS.match(text)
    cut = bold or (capitals.end() if capitals and is_capitals(capitals[0]) else 0)
    head, rest = text[:cut].rstrip(_SEPARATORS), text[cut:].lstrip(_SEPARATORS)
    parted = text[len(head) : len(text) - len(rest)].strip(" ")
    if head and len(head) < _LONGEST and (parted or (not rest[:1].islower() and (bold or " " in head))):
        return Title(BY_TYPE, head, rest)
    if lead := _LEAD.match(text):
        head, rest = lead[1], text[lead.end() :]
        if _ends_early(head, rest) if "\n" in text[len(head) : lead.end()] else _is_run_in(head, text):
            return Title(BY_SHAPE, head, rest)
    if is_short(text) and not text[0].islower() and not text.endswith((",", ";")):
        return Title(BY_SHAPE, text.rstrip(":")) if not ends_sentence(text) or text.count(" ") < 4 else Title(NONE)
    return Title(NONE)


def _is_run_in(head: str, text: str) -> bool:
    whole = not head[0].islower() and not breaks_off(f" {head}")
    return whole and head.count(" ") < 8 and (ends_sentence(text) or not is_short(text))


def _ends_early(line: str, rest: str) -> bool:
    """Whether the line was ended by its writer, as there was room for the next word."""
    longest = max(map(len, rest.split("\n")))
    roomy = len(line) + len(rest.partition(" ")[0]) < max(55, 0.85 * longest)
    return bool(rest) and roomy and not breaks_off(line) and not line[0].islower()


def is_capitals(text: str) -> bool:
    """A few small letters, as in "McLEOD" and "4th", change nothing."""
    start = text[:_LONGEST]
    # The first line of prose has too many small letters already.
    if start[:1].upper() != start[:1] or 10 * sum(map(str.islower, start[:50])) >= len(start):
        return False
    return sum(map(str.isupper, start)) > max(2, 9 * sum(map(str.islower, start)))


def is_prose(text: str) -> bool:
    """As against a list of names, an address or a row of figures."""
    words = text.split(maxsplit=30)[:30]
    fewest = 1 if ends_sentence(text) and len(words) < 4 else max(2, 0.4 * len(words))
    return sum(word.islower() for word in words) >= fewest


@cache
def _procedure() -> re.Pattern[str]:
    return re.compile(rf"\W*{ANY_LANGUAGE.pattern('items.procedure')}\b", re.IGNORECASE)


@memoised_by_line
def is_procedure(text: str) -> bool:
    """Whether it starts as a step in dealing with an item does: "Moved by", "RESOLVED that", "CARRIED"."""
    return _procedure().match(text) is not None
