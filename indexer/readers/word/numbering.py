"""The numbers that Word shows before paragraphs. The file holds only the rules for counting them."""

import re
from typing import Any

from indexer.readers.visible import list_number
from indexer.readers.word.styles import StyleSheet, W, is_on, value


class ParagraphNumbers:
    """Counts a document's numbered paragraphs as they come."""

    def __init__(self, rules: Any, styles: StyleSheet) -> None:
        """`rules` is the root of the numbering part, or None."""
        self._styles = styles
        schemes = {} if rules is None else {one.get(W + "abstractNumId"): one for one in rules.iter(W + "abstractNum")}
        # A scheme may only point to a list style, which another scheme defines.
        defining = {value(scheme, "w:styleLink"): key for key, scheme in schemes.items()}
        self._lists: dict[str, tuple[str | None, Any]] = {}
        for used in () if rules is None else rules.iter(W + "num"):
            key = value(used, "w:abstractNumId")
            if key in schemes and (linked := value(schemes[key], "w:numStyleLink")):
                key = defining.get(linked, key)
            self._lists[used.get(W + "numId")] = key, used
        self._levels = {key: _levels(scheme) for key, scheme in schemes.items()}
        # Lists of one scheme count on from each other, unless one says where it starts again.
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next(self, paragraph: Any) -> tuple[int | None, str]:
        """Its depth if it is in a list, and its number, as in "41.", "25/041" or "2.1". A bullet has none."""
        list_id = self._styles.setting(paragraph, "w:pPr/w:numPr/w:numId") or "0"
        if list_id == "0":
            return None, ""
        scheme, used = self._lists.get(list_id, (None, None))
        own = {} if used is None else _levels(used)
        levels = self._levels.get(scheme, {}) | own
        style = value(paragraph, "w:pPr/w:pStyle")
        styled = next((depth for depth, level in levels.items() if style and value(level, "w:pStyle") == style), 0)
        depth = _whole(self._styles.setting(paragraph, "w:pPr/w:numPr/w:ilvl"), styled)
        if depth not in levels:
            return min(depth, 8), ""
        before = self._counts.get(scheme, {})
        counts = self._counts[scheme] = {d: n for d, n in before.items() if not _restarts(levels.get(d), d, depth)}
        counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        if (list_id, depth) not in self._begun:
            self._begun.add((list_id, depth))
            again = value(used, f"w:lvlOverride[@w:ilvl='{depth}']/w:startOverride")
            counts[depth] = _whole(again, counts[depth])
        legal = is_on(value(levels[depth], "w:isLgl"))

        def shown(slot: re.Match[str]) -> str:
            level = levels.get(above := int(slot[1]) - 1, levels[depth])
            return list_number(counts.get(above, _start(level)), "" if legal else value(level, "w:numFmt") or "")

        pattern = value(levels[depth], "w:lvlText") or ""
        return depth, re.sub(r"%(\d)", shown, pattern[:40]).strip() if "%" in pattern else ""


def _levels(parent: Any) -> dict[int, Any]:
    return {_whole(level.get(W + "ilvl"), 0): level for level in parent.iter(W + "lvl")}


def _whole(text: str | None, otherwise: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else otherwise


def _start(level: Any) -> int:
    return _whole(value(level, "w:start"), 1)


def _restarts(level: Any, its_depth: int, after: int) -> bool:
    """A level starts again after any above it, unless it names the last such level, counted from 1."""
    return after < min(its_depth, _whole(None if level is None else value(level, "w:lvlRestart"), its_depth))
