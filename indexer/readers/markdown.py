"""Markdown: CommonMark with tables, task boxes and front matter."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from indexer.readers import limits
from indexer.readers.base import Reader, Record, Source
from indexer.readers.visible import add_run
from indexer.readers.written.blocks import Block, boxed, from_runs
from indexer.readers.written.tables import from_table

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

    from indexer.readers.html.fragments import Fragments

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:.*\n(?:.*\n){0,100}?)(?:---|\.\.\.)[ \t]*\n")
# Brackets nested deeper stay text. The time that they take grows with this.
_INLINE_NESTING = 10
_PLAIN = Block("")
_PROSE = ("", "text", "txt", "irc", "log")
_ANCHOR = re.compile(r" \{#[^{}\s]+\}$")
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_BOLD_LINE = re.compile(r"\*\*(?!\s)([^*_`\[<&\\~\n]+)(?<!\s)\*\*")
# Lines that start as no other kind of block can, down to a blank one.
_PARAGRAPH = re.compile(r"(?:(?!\d+[.)]\s)(?:[^\W_]|[(“\"]|\*\*[^\s*]).*\n)++(?= *\n)")
_HTML_TAG = re.compile(
    r"(?i)<!--|</?(?:[abipsu]|em|strong|span|code|su[bp]|img|kbd|del|strike|ins|font|mark|small|div|ruby|r[pt])[\s/>]"
)


def read(source: Source) -> list[Record]:
    from indexer.readers.written.document import read_blocks

    matter = _FRONT_MATTER.match(source.text)
    records = read_blocks(_blocks(source.text[matter.end() if matter else 0 :]), source)
    if not matter:
        return records
    stated = {key.lower(): value.strip("\"' ") for key, value in re.findall(r"(?m)^(\w+):(.*)", matter[1])}
    details: dict[str, Any] = {key: stated[key] for key in ("title", "date", "series", "recording") if stated.get(key)}
    if len(records) > 1:
        details.pop("date", None)
    return [replace(record, **details) for record in records]


@cache
def _parser(nesting: int) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": nesting}).enable(["table", "strikethrough"])
    # Most paragraphs hold no markup, and parsing inside them is most of the cost, so `_inline` does it on demand.
    parser.core.ruler.disable(["inline", "text_join"])
    parser.block.ruler.before("table", "plain_paragraph", _plain_paragraph)
    return parser


def _plain_paragraph(state: "StateBlock", line: int, _end: int, _silent: bool) -> bool:
    """Saves trying every other rule on each line of the commonest block."""
    paragraph = None if state.level else _PARAGRAPH.match(state.src, state.bMarks[line])
    if paragraph:
        state.push("inline", "", 0).content = paragraph[0].strip()
        state.line = line + paragraph[0].count("\n")
    return bool(paragraph)


def _blocks(text: str) -> Iterator[Block]:
    from indexer.readers.html.fragments import Fragments

    references: dict[str, Any] = {}
    html = Fragments(text)
    like, depth = _PLAIN, -1
    rows: list[list[list[Block]]] = []
    for token in _parser(limits.NESTING + 5).parse(text, references):
        limits.check_nesting(token.level)
        match token.type:
            case "heading_open":
                like = Block("", "heading", int(token.tag[1]))
            case "list_item_open":
                depth += 1
                like = Block("", "item", depth, token.info + token.markup if token.info else "")
            case "list_item_close":
                if like.number:
                    # A converter has put the number on a line of its own.
                    yield Block(like.number)
                depth -= 1
                like = _PLAIN
            case "tr_open":
                rows.append([])
            case "table_close":
                yield from from_table(rows)
                rows = []
            case "inline" if rows:
                cell = _inline(token.content, _PLAIN, references, html)
                rows[-1].append([cell] if cell.text else [])
            case "inline":
                content = _ANCHOR.sub("", token.content) if like.form == "heading" else token.content
                block = _inline(content, like, references, html)
                # A rule under a paragraph makes it a heading by the standard, but not by its writer's wish.
                yield block._replace(form="text") if like.form == "heading" and "\n" in block.text else block
                like = _PLAIN
            case "fence" | "code_block" if html.effect is None:
                yield Block(token.content.strip(), unspoken=token.info.strip() not in _PROSE)
            case "html_block":
                yield from html.blocks(token.content)


def _inline(text: str, like: Block, references: dict[str, Any], html: "Fragments") -> Block:
    if html.effect is None and not _MARKUP.search(text):
        return boxed(like._replace(text=text.strip()))
    if html.effect is None and (line := _BOLD_LINE.fullmatch(text)):
        return boxed(like._replace(text=line[1], bold=len(line[1])))
    parser = _parser(_INLINE_NESTING)
    tokens: list[Token] = []
    parser.inline.parse(text, parser, references, tokens)
    runs: list[tuple[str, bool]] = []
    links = []
    bold = struck = 0
    for token in tokens:
        if token.type == "html_inline":
            html.follow(token.content)
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "s":
            struck += token.nesting
        elif token.type == "link_open":
            links.append(str(token.attrs["href"]))
        elif token.tag == "br" or token.content.lower() in ("<br>", "<br/>", "<br />"):
            runs.append(("\n", False))
        elif not struck and html.effect != "unseen" and not _is_markup(token):
            add_run(
                runs, token.content, bold > 0, covered=html.effect == "covered", superscript=html.effect == "raised"
            )
    return from_runs(runs, like._replace(links=tuple(links)))


def _is_markup(token: "Token") -> bool:
    return token.type == "image" or (token.type == "html_inline" and _HTML_TAG.match(token.content) is not None)


READER = Reader((".md", ".markdown"), read)
