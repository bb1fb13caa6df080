"""Gathers the text of a page's elements into blocks."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from indexer.readers import limits
from indexer.readers.html import furniture
from indexer.readers.html.nesting import shallow
from indexer.readers.html.styles import Look, Styles, is_hidden, is_struck
from indexer.readers.visible import BLACK, WHITE, add_run, list_number
from indexer.readers.written.blocks import Block, from_runs
from indexer.readers.written.layout.pages import text_lines
from indexer.readers.written.layout.plain import plain_blocks
from indexer.readers.written.tables import from_table

_UNSEEN = "head title script style template noscript noembed noframes nav svg iframe select datalist rt rp"
_BLOCKS = """
    address article aside blockquote caption center dd details div dl fieldset figcaption figure form header hr
    main p section summary td th tr
"""
_UNSEEN_TAGS, _BLOCK_TAGS = frozenset(_UNSEEN.split()), frozenset(_BLOCKS.split())
_LIST_STYLES: dict[str | None, str] = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
# A style sheet sets these apart from what follows.
_COLUMN = re.compile(r"time|speaker|\bwho\b|name\b|author|nick", re.IGNORECASE)


class HtmlPage:
    """A parsed page, with its styles. `css` is a style sheet from outside it."""

    def __init__(self, text: str, css: str = "") -> None:
        self.tree = LexborHTMLParser(shallow(text))
        self.styles = Styles(self.tree, css)
        self.switched = furniture.switched_ids(self.tree)

    @property
    def title(self) -> str:
        title = self.tree.css_first("head > title")
        return title.text() if title else ""

    def blocks(self) -> list[Block]:
        furniture.drop_what_follows_main(self.tree)
        return _BlockCollector(self, 0).blocks_of(self.tree.root, self.styles.page_look) if self.tree.root else []

    def look(self, node: LexborNode, around: Look) -> Look | None:
        """None if the element is no part of the record: hidden, struck out, or the site's."""
        tag, attributes = node.tag or "-", node.attributes
        if not tag[0].isalpha() or tag in _UNSEEN_TAGS or (tag == "button" and not furniture.is_panel_title(node)):
            return None
        style = self.styles.of(node, attributes)
        if is_struck(style) or furniture.is_menu(node, _names(attributes)):
            return None
        look = around.within(style) if style else around
        if tag in ("html", "body"):
            # Pages hide these until their scripts have run.
            return look._replace(invisible=False)
        if (style and is_hidden(style)) or look.invisible > around.invisible:
            if furniture.is_panel(node, self.switched):
                return look._replace(invisible=around.invisible)
            return None if is_hidden(style) else look
        # A few words on black, in whatever colour the site gives its text, are blacked out.
        return look._replace(ink=BLACK) if look.ink is None and look.ground == BLACK and tag == "span" else look


def _count(node: LexborNode, attribute: str, otherwise: int) -> int:
    given = (node.attributes.get(attribute) or "")[:9]
    return int(given) if given.isdecimal() else otherwise


def _names(attributes: dict[str, str | None]) -> str:
    return f"{attributes.get('id') or ''} {attributes.get('class') or ''}"


class _BlockCollector:
    """Gathers text until an element ends the block."""

    def __init__(self, page: HtmlPage, depth: int) -> None:
        self.page, self.depth = page, depth
        self.blocks: list[Block] = []
        self.runs: list[tuple[str, bool]] = []
        self.links: list[str] = []
        self.like = Block("")
        self.lists = -1
        self.preformatted = False

    def blocks_of(self, node: LexborNode, around: Look) -> list[Block]:
        if look := self.page.look(node, around):
            self.children(node, look)
        self.flush()
        return self.blocks

    def flush(self) -> None:
        if self.preformatted:
            return
        block = from_runs(self.runs, self.like._replace(links=tuple(self.links)))
        if block.text:
            # Two line breaks in a row are how some pages end a paragraph.
            first, *others = re.split(r"\n ?\n\s*", block.text)
            self.blocks += [block._replace(text=first), *map(Block, others)]
            self.like = Block("")
        self.runs, self.links = [], []

    def children(self, node: LexborNode, look: Look) -> None:
        self.depth += 1
        limits.check_nesting(self.depth)
        for child in node.iter(include_text=True):
            self.child(child, look)
        self.depth -= 1

    def child(self, node: LexborNode, around: Look) -> None:
        if node.tag == "-text":
            self.text(node.text(), around)
        elif look := self.page.look(node, around):
            self.element(node, node.tag or "", look)

    def text(self, text: str, look: Look) -> None:
        blended = look.blended
        if look.invisible or look.tiny or (blended and look.ground == WHITE):
            text = " " * text.isspace()
        if not self.preformatted:
            text = re.sub(r"\s+", " ", text)
            text = text.lstrip(" ") if self.runs and self.runs[-1][0].endswith(" ") else text
        add_run(self.runs, text, look.bold, covered=blended, superscript=look.raised)

    def element(self, node: LexborNode, tag: str, look: Look) -> None:
        attributes = node.attributes
        if tag == "br":
            self.runs.append(("\n", False))
        elif tag == "input" and attributes.get("type") == "checkbox":
            self.runs.append(("[x] " if "checked" in attributes else "[ ] ", False))
        elif tag in ("ul", "ol", "table", "pre", "footer", "dt") and not self.preformatted:
            self.flush()
            self.depth += 1
            limits.check_nesting(self.depth)
            self.structure(node, tag, look)
            self.depth -= 1
        elif tag in _BLOCK_TAGS or re.fullmatch(r"h[1-6]|li", tag):
            if tag != "dd":
                self.flush()
            if tag not in _BLOCK_TAGS:
                self.like = Block("", "item") if tag == "li" else Block("", "heading", int(tag[1]))
            self.children(node, look)
            self.flush()
            self.like = self.like if tag in _BLOCK_TAGS else Block("")
        else:
            if tag == "a" and (link := attributes.get("href")):
                self.links.append(link)
            self.children(node, look)
            if _COLUMN.search(_names(attributes)) and node.next is not None and node.next.tag == tag:
                self.runs.append(("\t", False))

    def structure(self, node: LexborNode, tag: str, look: Look) -> None:
        if tag == "table":
            return self.table(node, look)
        if tag in ("ul", "ol"):
            return self.items(node, look, numbered=tag == "ol")
        inner = _BlockCollector(self.page, self.depth - 1)
        inner.preformatted = tag == "pre"
        inner.children(node, look)
        inner.flush()
        if tag == "pre":
            self.blocks += plain_blocks(text_lines("".join(text for text, _ in inner.runs)))
        elif tag == "dt":
            self.runs.append((" ".join(block.text for block in inner.blocks).rstrip(":") + ": ", False))
        else:
            self.blocks += [block for block in inner.blocks if not furniture.is_small_print(block)]
        return None

    def table(self, node: LexborNode, look: Look) -> None:
        rows = []
        for part in node.iter():
            if part.tag == "caption":
                self.blocks += _BlockCollector(self.page, self.depth).blocks_of(part, look)
            elif group := self.page.look(part, look):
                for row in part.iter():
                    if row.tag == "tr" and (shown := self.page.look(row, group)):
                        rows.append(
                            [_BlockCollector(self.page, self.depth).blocks_of(cell, shown) for cell in row.iter()]
                        )
        self.blocks += from_table(rows)

    def items(self, node: LexborNode, look: Look, numbered: bool) -> None:
        number, style = _count(node, "start", 1), _LIST_STYLES.get(node.attributes.get("type"), "")
        self.lists += 1
        for item in node.iter(include_text=True):
            if item.tag != "li":
                self.child(item, look)
            elif shown := self.page.look(item, look):
                number = _count(item, "value", number)
                self.like = Block("", "item", self.lists, f"{list_number(number, style)}." if numbered else "")
                self.children(item, shown)
            # An item that is struck out keeps its number, and a hidden one has none.
            number += item.tag == "li" and not is_hidden(self.page.styles.of(item, item.attributes))
            self.flush()
            self.like = Block("")
        self.lists -= 1
