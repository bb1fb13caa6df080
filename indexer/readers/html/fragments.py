"""Follows HTML that comes a tag at a time, as it does in Markdown."""

import re
from typing import Literal

from indexer.readers.html.nesting import TAG
from indexer.readers.visible import REDACTED
from indexer.readers.written.blocks import Block

_NO_END = re.compile(r"br|hr|img|input|p|li|t[dhr]|script|style", re.IGNORECASE)

Effect = Literal["unseen", "covered", "raised"]


class Fragments:
    """`effect` is what the element that is open does to the text inside it, if anything."""

    def __init__(self, document: str) -> None:
        self.css = "\n".join(re.findall(r"(?is)<style[^<>]*+>([^<]*+)", document))
        self.effect: Effect | None = None
        self._closed = {name.lower() for name in re.findall(r"</([\w:-]+)", document)}
        self._name, self._depth = "", 0
        self._effects: dict[str, Effect | None] = {}

    def follow(self, html: str) -> None:
        for tag in TAG.finditer(html):
            self._follow(tag)

    def blocks(self, html: str) -> list[Block]:
        """Of a whole block of HTML, which an element that was opened above it may hide in part."""
        start = 0 if self.effect is None else None
        for tag in TAG.finditer(html):
            self._follow(tag)
            if start is None and self.effect is None:
                start = tag.end()
        return [] if start is None else self._parsed(html[start:])

    def _follow(self, tag: re.Match[str]) -> None:
        name = tag[2].lower()
        if self.effect and name == self._name:
            self._depth += -1 if tag[1] else 1
            self.effect = self.effect if self._depth else None
        # In "Vec<S>" no element is opened, as none is ever closed.
        elif not self.effect and not tag[1] and name in self._closed and not _NO_END.fullmatch(name):
            if tag[0] not in self._effects:
                self._effects[tag[0]] = self._try(tag[0], name)
            self.effect, self._name, self._depth = self._effects[tag[0]], name, 1

    def _parsed(self, html: str) -> list[Block]:
        from indexer.readers.html.walk import HtmlPage

        return HtmlPage(html, self.css).blocks()

    def _try(self, opening: str, name: str) -> Effect | None:
        shown = "".join(block.text for block in self._parsed(f"{opening}2</{name}>"))
        effects: dict[str, Effect] = {"": "unseen", REDACTED: "covered", "²": "raised"}
        return effects.get(shown)
