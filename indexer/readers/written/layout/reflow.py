"""Puts paragraphs together again where a converter has made one of each printed line, number and bullet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from annotate.languages import ANY_LANGUAGE
from indexer.readers.timed.cues import ends_sentence
from indexer.readers.written.blocks import Block, boxed
from indexer.readers.written.items.item_numbers import is_called, is_counter, split_number

_BULLET = re.compile(r"(?:[-*+–o](?:\s|$)|[•◦▪‣●○■·➢➤\uf020-\uf0ff])\s*")
_COMPOUND = re.compile(r"[A-Z]{0,4}\d{1,4}(?:[./]\d{1,4}){1,2}\.?")


def opened_by(line: str, indent: int) -> Block:
    """The paragraph or list entry that a line would start."""
    if (match := _BULLET.match(line)) and match.end() < len(line):
        return boxed(Block(line[match.end() :], "item", indent // 2, indent=indent))
    number, rest = split_number(line)
    if number and rest and is_counter(number):
        return boxed(Block(rest, "item", indent // 2, number, indent=indent))
    return boxed(Block(line, indent=indent))


def is_marker(text: str) -> bool:
    """Whether it is a bullet or a number and nothing more."""
    return _BULLET.fullmatch(text) is not None or split_number(text)[1] == ""


@cache
def _dangling() -> frozenset[str]:
    return ANY_LANGUAGE.words("items.dangling")


def breaks_off(line: str) -> bool:
    """Whether it ends where no sentence or title can, as with "of the", or in the middle of a list of names."""
    _, space, last = line.rpartition(" ")
    return bool(space) and (last in _dangling() or (line.count(",") > 2 and line[-1].isalpha()))


def reflowed(blocks: list[Block]) -> list[Block]:
    if any(block.size or block.speaker for block in blocks[:50]):
        return blocks
    width = None
    if not any(block.page for block in blocks[:50]):
        blocks = [part for block in _without_page_numbers(blocks) for part in _numbered_lines_apart(block)]
        width = _line_width(blocks)
    joined: list[Block] = []
    last = ""
    for block in blocks:
        if width and block.form == "heading" and block.level == 2:
            # The rule between two pages has made a heading of the line above it.
            block = block._replace(form="text", level=0)
        above = joined[-1] if joined else Block("", "heading")
        if above.form == "text" and not above.number and block.form == "text" and _marks(above.text, block):
            marked = opened_by(f"{above.text} {block.text}", 0)
            bold = block.bold and block.bold + len(marked.text) - len(block.text)
            joined[-1] = marked._replace(bold=bold, links=block.links, page=block.page)
        elif width and _wraps(above, last, block, width):
            bold = (
                above.bold + (not last.endswith("-")) + block.bold
                if block.bold and above.bold == len(above.text)
                else above.bold
            )
            hyphenated = last.endswith("-") and last[-2:-1].isalpha()
            text = above.text + "\n" * (not hyphenated) + block.text
            joined[-1] = above._replace(text=text, bold=bold, links=above.links + block.links)
        else:
            joined.append(block)
        last = block.text.rpartition("\n")[2]
    return joined


def _numbered_lines_apart(block: Block) -> Iterator[Block]:
    """A mere line break may be all that stands before an item."""
    if "\n" not in block.text and block.bold <= len(block.text):
        yield block
        return
    lines = block.text.split("\n")
    starts = [0] + [
        n
        for n, (above, line) in enumerate(pairwise(lines if not block.unspoken else ()), 1)
        if (ends_sentence(above) or len(above) < 40) and not breaks_off(above)
        if (parts := split_number(line))[1][:1].isupper() and (is_counter(parts[0]) or is_called(parts[0]))
    ]
    for start, end in pairwise([*starts, len(lines)]):
        text = "\n".join(lines[start:end])
        yield opened_by(text, 0) if start else block._replace(text=text, bold=min(block.bold, len(text)))


def _marks(text: str, below: Block) -> bool:
    """Whether it is the number or the bullet of the block below. "Item 3" alone is a heading in its own right."""
    if len(text) > 20 or below.number or not is_marker(text) or is_marker(below.text[:20]):
        return False
    if _COMPOUND.fullmatch(text) and below.text[0].isupper() and not below.unspoken:
        return True
    return (
        _BULLET.fullmatch(text) is not None
        or (is_counter(text) and len(text) < 7)
        or (is_called(text) and below.bold > 0)
    )


def _without_page_numbers(blocks: list[Block]) -> list[Block]:
    """Lone numbers that count up, pages apart, go with the line that the converter puts above each."""
    lone = [n for n, block in enumerate(blocks) if len(block.text) < 3 and block.text.isdecimal() and not block.number]
    steps = [int(blocks[b].text) - int(blocks[a].text) for a, b in pairwise(lone) if b - a > 6]
    broken = sum(blocks[n + 1].text[:1].islower() for n in lone if n + 1 < len(blocks))
    counting = 2 * sum(0 < step < 3 for step in steps) >= len(lone) > 1
    if not counting or not (broken or _line_width(blocks)):
        return blocks
    above = Counter(blocks[n - 1].text for n in lone if n)
    heads = {text for text, count in above.items() if count > max(1, len(lone) / 2) and len(text) > 20}
    dropped = set(lone)
    return [block for n, block in enumerate(blocks) if n not in dropped and block.text not in heads]


def _line_width(blocks: Sequence[Block]) -> int | None:
    """The width of a line, if paragraphs are lines: then many stop in mid-sentence, and the next goes on with it."""
    if any(block.form == "heading" and block.level != 2 for block in blocks):
        return None
    texts = [block.text for block in blocks if block.form == "text"]
    long = [(text, after) for text, after in pairwise(texts) if len(text) > 50]
    broken = [len(text) for text, after in long if len(text) < 140 and after[0].islower() and not ends_sentence(text)]
    capitalised = sum(text[0].isupper() for text in texts)
    if len(broken) < max(2, 0.15 * len(long)) or 4 * capitalised < len(texts):
        return None
    return sorted(broken)[len(broken) // 2]


def _wraps(above: Block, last: str, block: Block, width: int) -> bool:
    if above.form == "heading" or block.form != "text" or block.number:
        return False
    if ends_sentence(last) or last.endswith((":", ";")) or is_marker(block.text[:20]):
        return False
    if opened_by(block.text, 0).form != "text" or is_called(split_number(block.text)[0]):
        return False
    if block.text[0].islower() or breaks_off(last):
        return True
    # Capitals are wider.
    full = (len(last) + len(block.text.partition(" ")[0])) * (1.2 if last.isupper() else 1) > 0.85 * width
    return full and (above.bold == len(above.text)) == (block.bold > 0)
