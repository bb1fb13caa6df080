"""Cuts blocks where a new speaker starts, and moves names and times out of the text."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from indexer.readers.private_chat import without_private_messages
from indexer.readers.speakers.cast import believer
from indexer.readers.speakers.labels import FIELDS, OFFICES, bare, is_field, is_handle, is_name, is_subject
from indexer.readers.speakers.marks import Layout, Mark, find_mark
from indexer.readers.speakers.narrative import is_formula, is_narrative, is_personal_speech
from indexer.readers.speakers.roster import entries
from indexer.readers.timed.cues import ends_sentence
from indexer.readers.written.blocks import Block

_RUN_IN = re.compile(r"(?<!\d\])(?<!\ds\])(?<!From)(?:(?<=[.?!\]”\"-]) ++|(?<=\S)  ++)(?=([A-Z][^:.?!\n]{0,88}): )")
_TITLED = re.compile(r"\b(?:(?i:Mr|Mrs|Ms|Dr|Cllr|Hon|Prof)|[A-Z])\.$")
_ENDS = re.compile(r"^\[(\w+)\] |\w\. .* ([a-z]+)$")
_LABEL = re.compile(r"(?:\d\d?[:.]\d\d )?([^:\n]{1,40}):(?:\s|$)")


class Dialogue(NamedTuple):
    blocks: list[Block]
    # The commonest of the layouts that were believed.
    layout: Layout | None
    private_messages: int


class _MarkedLine(NamedTuple):
    block: Block
    text: str
    first: bool
    mark: Mark | None


class _Piece(NamedTuple):
    """The lines of a block from one believed mark to the next."""

    block: Block
    mark: Mark | None
    lines: list[str]


def find_dialogue(blocks: Sequence[Block], attendees: Collection[str]) -> Dialogue:
    blocks, private = without_private_messages(blocks)
    lines = [
        _MarkedLine(block, line, not n, _mark(block, line, not n, attendees))
        for block in _run_in_speakers_apart(blocks)
        for n, line in enumerate(filter(None, map(str.strip, block.text.split("\n"))))
    ]
    lines = _without_row_ends(_names_below_times(lines))
    paragraphs = sum(
        line.block.form != "heading" if line.mark else line.first and line.block.form == "text" for line in lines
    )
    believed = believer([line.mark for line in lines], paragraphs, attendees)
    layouts = Counter(line.mark.layout for line in lines if line.mark and believed(line.mark))
    # A log has as many lines about who came and went as lines of talk.
    layout: Layout | None = max(layouts, key=lambda k: layouts[k] * (0.2 if k == "time" else 1), default=None)
    is_chat = layout == "chat" and len(layouts) == 1
    pieces: list[_Piece] = []
    for block, text, first, mark in lines:
        if mark and mark.layout == "stamped" and not believed(mark) and layout in ("time", "stamped"):
            mark = _time_only(mark, text)
        if mark and _follows_name(mark, pieces):
            mark = None
        if mark and believed(mark):
            opened = block if first else Block("", page=block.page)
            if mark.layout == "chat" and not is_chat:
                opened, mark = opened._replace(form="chat"), mark._replace(start=None)
            pieces.append(_Piece(opened, mark, [mark.text]))
        elif pieces and (above := pieces[-1].mark) and above.layout == "chat" and (is_chat or block.form != "heading"):
            pieces[-1].lines.append(f"{block.number} {text}".strip() if first else text)
        elif (
            first
            or (_has_label(text) and not _TITLED.search(pieces[-1].lines[-1][-8:]))
            or _ends_speech(pieces[-1], text)
        ):
            pieces.append(_Piece(block if first else Block("", links=block.links, page=block.page), None, [text]))
        else:
            pieces[-1].lines.append(text)
    layout = "colon" if layout == "chat" and not is_chat else layout
    return Dialogue(list(_attributed(_without_mutes(_times_first(pieces)))), layout, private)


def _names_below_times(lines: list[_MarkedLine]) -> list[_MarkedLine]:
    """Teams writes a cue's times, its speaker and its text on three lines. There the place makes the name."""
    times = [n for n, line in enumerate(lines) if line.mark and line.mark.layout == "time" and not line.mark.text]
    cues = [n for n, after in zip(times, [*times[1:], len(lines)], strict=False) if after - n > 2]
    if 2 * sum(bool((mark := lines[n + 1].mark) and mark.layout == "alone") for n in cues) <= max(len(cues), 2):
        return lines
    lines = [line._replace(mark=None) if line.mark and line.mark.layout == "alone" else line for line in lines]
    for n in cues:
        if is_handle(name := lines[n + 1].text) and ":" not in name and (is_name(name) or not ends_sentence(name)):
            lines[n + 1] = lines[n + 1]._replace(mark=Mark("alone", name, None, None, ""))
    return lines


def _without_row_ends(lines: list[_MarkedLine]) -> list[_MarkedLine]:
    """A name with nothing below it but the next item ends a table's row, or signs the record. It opens no speech."""
    kept = []
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        lone = line.mark and line.mark.layout == "alone" and not line.mark.text and line.block.form != "heading"
        ends = after is None or (after.first and (after.block.number or after.block.form == "heading"))
        kept.append(line._replace(mark=None) if lone and ends and not (after and after.mark) else line)
    return kept


def _follows_name(mark: Mark, pieces: list[_Piece]) -> bool:
    """Whatever stands right below a speaker's name is what they said, be it only "Okay" or "Ana: your turn"."""
    empty = [piece.mark for piece in takewhile(lambda piece: piece.lines == [""], pieces[:-3:-1])]
    above = next((mark for mark in empty if mark and mark.name), None)
    if above is None or not above.name or above.layout == "irc":
        return False
    return mark.layout in ("alone", "loose") or (mark.layout == "colon" and above.layout == "stamped")


def _mark(block: Block, line: str, first: bool, attendees: Collection[str]) -> Mark | None:
    if block.speaker or block.unspoken or block.form in ("task", "done"):
        return None
    mark = find_mark(line, block.bold if first else 0)
    if not mark or (mark.text in attendees and entries(line)):
        return None
    # A wrapped line may end one list and open the next, "Ash. Voting nay:", and a tag may lead to a name.
    if (
        mark.layout == "colon"
        and (ends := _ENDS.search(mark.name or ""))
        and ends[ends.lastindex or 0].lower() in FIELDS
    ):
        return None
    if block.form == "heading":
        return mark if mark.layout in ("stamped", "time", "alone") and not mark.text else None
    # The last words of a wrapped paragraph may look like a name.
    trailing = not first and not mark.text and block.text.endswith(line)
    if mark.layout == "alone" and (block.form == "item" or trailing):
        return None
    return mark._replace(in_list=True) if block.form == "item" else mark


def _time_only(mark: Mark, line: str) -> Mark | None:
    """What seemed a name after the time is the start of the text."""
    place = line.find(mark.name or "")
    return mark._replace(layout="time", name=None, text=line[place:]) if line.find(mark.start or "") < place else None


def _ends_speech(piece: _Piece, line: str) -> bool:
    """Whether the clerk's words start on this line, though no blank line stands above them."""
    spoken = piece.mark and piece.mark.name and not piece.mark.start and ends_sentence(piece.lines[-1])
    return bool(spoken and line[0].isupper() and (is_formula(line) or is_narrative(line, likely=False)))


def _has_label(text: str) -> bool:
    match = ":" in text and _LABEL.match(text)
    name = match[1] if match else ""
    return name[:1].isupper() and name.count(" ") < 4 and (is_field(name) or name.lower() in OFFICES)


def _times_first(pieces: list[_Piece]) -> list[_Piece]:
    """Some tools put each turn's time below it. Then the record ends with one, and every turn has one."""
    marks = {place: piece.mark for place, piece in enumerate(pieces) if piece.mark}
    names, times = list(marks)[::2], list(marks)[1::2]
    if len(names) != len(times) or not all(marks[place].name and not marks[place].start for place in names):
        return pieces
    if times and times[-1] == len(pieces) - 1 and not any(marks[p].name or any(pieces[p].lines) for p in times):
        for name, time in zip(names, times, strict=True):
            pieces[name : time + 1] = [pieces[time], *pieces[name:time]]
    return pieces


def _without_mutes(pieces: list[_Piece]) -> list[_Piece]:
    """What seemed the name of somebody who then never says a word is text after all."""
    speaking = set()
    name = None
    for block, mark, lines in pieces:
        name = (mark and mark.name) or (None if block.form == "heading" and not mark else name)
        if any(lines):
            speaking.add(name)
    return [
        _Piece(p.block, None, [p.mark.name]) if p.mark and p.mark.name and p.mark.name not in speaking else p
        for p in pieces
    ]


def _attributed(pieces: list[_Piece]) -> Iterator[Block]:
    """A name or time on a line of its own goes to the text that follows."""
    speaker = start = end = None
    for block, mark, lines in pieces:
        text = "\n".join(lines).strip()
        if mark:
            speaker = mark.name or speaker
            start, end = (mark.start, mark.end) if mark.start else (start, end)
            block = block._replace(form="text" if block.form == "heading" else block.form, bold=0)
        if not text:
            continue
        if block.form == "heading":
            yield block._replace(text=text)
            speaker = None
        elif text == block.text and not (speaker or start or end or block.end):
            yield block
        else:
            yield block._replace(text=text, speaker=speaker or block.speaker, start=start or block.start, end=end)
            speaker = start = end = None


def _run_in_speakers_apart(blocks: Sequence[Block]) -> Sequence[Block]:
    """Text that has lost its line breaks runs on: "... second? Fritz: Second. Adams: Call the vote."."""
    found = [
        [
            m
            for m in _RUN_IN.finditer(text)
            if is_name(m[1]) and not _TITLED.search(text, max(0, m.start() - 5), m.start())
        ]
        if text.find(": ", 12) > 0
        else []
        for text in (block.text for block in blocks)
    ]
    counts = Counter(bare(match[1]) for matches in found for match in matches)
    if sum(count for count in counts.values() if count > 1) < max(4, 0.1 * len(blocks)):
        return blocks
    apart = []
    for block, matches in zip(blocks, found, strict=True):
        cuts = [m.end() for m in matches if counts[bare(m[1])] > 1 or len(m[0]) > 1]
        apart.append(
            block._replace(text="\n".join(block.text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)))
        )
    return apart


def _may_be_anothers(text: str) -> bool:
    """Words left without a speaker do less harm than words put in the wrong mouth."""
    label = _LABEL.match(text)
    return label is not None and (is_name(label[1]) or " " not in label[1]) and not is_subject(label[1])


def with_continuations(blocks: list[Block], formal: bool) -> list[Block]:
    """Where most of a record is attributed, a paragraph without a name is still the last speaker's.

    In a `formal` record whose speeches seldom run to a second paragraph, it is more likely the clerk's.
    """
    prose = [block for block in blocks if block.form == "text"]
    named = [block for block in prose if block.speaker]
    if len(named) < 0.25 * len(prose) and 2 * sum(len(b.text) for b in named) < sum(len(b.text) for b in prose):
        return blocks
    run_on = sum(not block.speaker and is_personal_speech(block.text) for block in prose)
    clerkly = formal and run_on < 0.15 * len(named) + 1
    carried = []
    speaker = start = None
    for block in blocks:
        aside = block.text[0] in "([" and block.text[-1] in ")]"
        anothers = _has_label(block.text) or _may_be_anothers(block.text) or is_formula(block.text)
        anothers = anothers or bool(
            speaker and not block.speaker and not block.start and is_narrative(block.text, clerkly)
        )
        if block.speaker or block.form == "heading" or anothers:
            speaker, start = (block.speaker, block.start) if block.form == "text" else (None, None)
        elif block.form == "text" and not aside:
            block = block._replace(speaker=speaker, start=block.start or start)
        carried.append(block)
    return carried
