"""Running notes: one document that holds meeting after meeting, each under its date."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE
from indexer.readers.details.dates import Written, find_date
from indexer.readers.details.front import OTHER_DAY, find_meeting_date
from indexer.readers.details.top_lines import phrases
from indexer.readers.written.blocks import Block

_WEEKDAY = phrases("weekdays")
_MEETINGS = ANY_LANGUAGE.words("details.meetings")
_FEWEST_WORDS = 5


class Sitting(NamedTuple):
    date: Written
    blocks: list[Block]


def sittings(blocks: Sequence[Block]) -> tuple[list[Block], list[Sitting]]:
    """What stands above the first meeting, and the meetings. There are none if the document is a single one."""
    alike: dict[object, dict[int, Written]] = defaultdict(dict)
    for place, block in enumerate(blocks):
        outer = block.form == "item" and not block.level and _holds_list(blocks, place)
        line = (outer or block.form in ("heading", "text")) and len(block.text) < 100 and not block.text.endswith(".")
        if line and not block.speaker and (date := find_date(block.text)) and not re.search(r"\d:\d|\n", block.text):
            words = re.findall(r"[^\W\d_]+", _WEEKDAY.sub("", block.text.replace(date.text, "")).lower())
            if not OTHER_DAY.search(" ".join(words)):
                # A heading that opens with its date, or names a meeting, may add what it likes.
                free = block.form == "heading" and (block.text.startswith(date.text) or _names_meeting(block, words))
                alike[block.form, block.level, block.bold > 0, *(() if free else words)][place] = date
    dates = max(alike.values(), key=len, default={})
    starts = list(dates)
    if len(starts) < 2 or not _parts_the_document(blocks, starts):
        return list(blocks), []
    found: dict[str, Sitting] = {}
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        found.setdefault(dates[start].key, Sitting(dates[start], [])).blocks.extend(_outdented(blocks[start:end]))
    # A lone date in plain type may as well be the next meeting's.
    fewest = 2 if blocks[starts[0]].form == "heading" else 3
    filled = sum(sum(len(b.text.split()) for b in sitting.blocks[1:20]) >= _FEWEST_WORDS for sitting in found.values())
    if filled < max(fewest, len(found) / 2):
        return list(blocks), []
    return list(blocks[: starts[0]]), list(found.values())


def _holds_list(blocks: Sequence[Block], place: int) -> bool:
    return any(block.form != "heading" and block.level > 0 for block in blocks[place + 1 : place + 2])


def _names_meeting(heading: Block, words: list[str]) -> bool:
    """A numbered heading such as "3. Minutes of the meeting of 4 May 2024" is an item."""
    return not heading.number and len(words) < 6 and not _MEETINGS.isdisjoint(words) and "minutes" not in words


def _outdented(blocks: Sequence[Block]) -> Sequence[Block]:
    """The list under a date that is itself a bullet."""
    if blocks[0].form != "item":
        return blocks
    return [b._replace(level=b.level - 1) if b.form != "heading" and b.level else b for b in blocks]


def _parts_the_document(blocks: Sequence[Block], starts: list[int]) -> bool:
    """As against a list of dates within one meeting's minutes."""
    above, first = blocks[: starts[0]], blocks[starts[0]]
    if find_meeting_date(above, len(above)) or 3 * sum(len(b.text) for b in above) > sum(len(b.text) for b in blocks):
        return False
    if first.form == "item":
        return sum(b.form == "item" and not b.level for b in blocks) - len(starts) < len(starts) / 3
    rivals = sum(b.form == "heading" and b.level <= first.level for b in blocks[max(1, starts[0] - 40) :])
    return first.form != "heading" or rivals - len(starts) < len(starts) / 3
