"""From the blocks of any written record, be it text, Markdown, HTML, Word or PDF, to its turns and sections."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath

from annotate.records import Kind, Section, Turn
from indexer.readers import private_chat
from indexer.readers.base import Record, Source
from indexer.readers.details import filenames, front
from indexer.readers.details.attendees import find_attendees, find_roll
from indexer.readers.details.dates import find_date
from indexer.readers.speakers import roster
from indexer.readers.speakers.dialogue import find_dialogue, with_continuations
from indexer.readers.timed.cues import ends_sentence, joined
from indexer.readers.timed.times import timeline
from indexer.readers.written import chatter
from indexer.readers.written.blocks import TITLE, Block
from indexer.readers.written.chat import chat_messages
from indexer.readers.written.items.headings import with_headings
from indexer.readers.written.items.outline import find_sections, is_date
from indexer.readers.written.layout.reflow import reflowed
from indexer.readers.written.running import sittings


def read_blocks(written: Iterable[Block], source: Source) -> list[Record]:
    """One record, or one for each day of running notes."""
    stem = PurePath(source.name).stem
    blocks = reflowed(
        [b._replace(text=b.text.replace("\xa0", " ")) if "\xa0" in b.text else b for b in written if b.text.strip()]
    )
    above, days = (blocks, []) if source.whole or find_date(stem) else sittings(blocks)
    if not days:
        return [_record(blocks, stem)]
    title = front.find_title([*above, Block("…")], formal=False)[0] if above else None
    records: list[Record] = []
    for date, (heading, *body) in days:
        # What stands above the first meeting is kept with it.
        opening = [] if records else [block._replace(form="text") for block in above]
        record = _record([heading._replace(form="heading", level=TITLE), *opening, *body], stem)
        named = None if is_date(heading.text, 12) else heading.text.replace(date.text, "").strip(" ,:|-–—()")
        records.append(replace(record, title=named or title, date=date.text, part=date.key))
    return records


def _record(written: list[Block], stem: str) -> Record:
    written = chatter.meetbot_minutes(written)
    roll = find_roll(written)
    attendees = find_attendees(written, roll)
    blocks, layout, private = find_dialogue(chatter.without_tool_lines(written), attendees)
    notices = private_chat.notice(private)
    if layout == "chat":
        turns, clock = _turns(list(chat_messages(blocks)), of_day=False)
        return Record(turns, date=_opening_date(written), kind="chat", clock=clock, notices=notices)
    log = chatter.irc_log(blocks) if layout == "irc" or _has_commands(blocks) else chatter.Log(blocks)
    formal = front.is_formal(log.blocks, stem)
    agenda = not attendees and (filenames.kind_of(stem) or front.kind_in(None, log.blocks)) == "agenda"
    blocks = with_headings(chatter.with_topics(log.blocks), formal, attendees, agenda)
    names = _full_names(blocks, layout) if layout else {}
    blocks = with_continuations(blocks, formal)
    title, title_places = (log.title, []) if log.title else front.find_title(blocks, formal)
    sections = find_sections(blocks, title_places)
    turns, clock = _turns(blocks, of_day=layout == "irc")
    first_item = sections[0].first_turn if sections else 12
    if layout == "time" and not any(turn.speaker for turn in turns):
        # Captions copied from a player: a scrap of a sentence lasts until the next.
        turns = [
            turn if turn.end or ends_sentence(turn.text) else turn._replace(end=after.start)
            for turn, after in zip(turns, [*turns[1:], Turn("")], strict=False)
        ]
    record = Record(
        roster.spelt_out(turns, names),
        [Section(0, "Attendance"), *sections] if sections and _is_roll(blocks[:first_item], attendees) else sections,
        title=title,
        date=log.date or front.find_meeting_date(blocks, first_item) or _opening_date(written),
        kind=_kind(stem, title, blocks, bool(sections and attendees)),
        recording=front.find_recording(blocks),
        attendees=roll.present,
        absent=roll.absent,
        apologies=roll.apologies,
        clock=clock,
        notices=notices,
    )
    return joined(record) if any(turn.end is not None for turn in turns) else record


def _is_roll(opening: Sequence[Block], attendees: Sequence[str]) -> bool:
    """Whether all above the first item is a long list of who came, whose firms and titles are no topic."""
    text = " ".join(block.text for block in opening)
    return sum(name in text for name in attendees[:500]) >= max(8, text.count(" ") / 10)


def _has_commands(blocks: Sequence[Block]) -> bool:
    return any(block.speaker and block.text.startswith(("#startmeeting", "#topic ")) for block in blocks)


def _full_names(blocks: Sequence[Block], layout: str) -> dict[str, str]:
    """For the speakers who go by an abbreviation or a surname, or who have their office after their name."""
    written = [block.text for block in blocks if not block.speaker and block.form != "heading"]
    lines = [line for text in written for line in (text.replace("\n", " "), *text.split("\n"))]
    # A tool gives each name the same way every time, and it may be "van der Berg, Jan".
    typed = [block.speaker for block in blocks if block.speaker] if layout in ("colon", "loose") else []
    return roster.introduced(typed) | roster.abbreviations(lines)


def _turns(blocks: Sequence[Block], of_day: bool) -> tuple[list[Turn], float | None]:
    seconds, clock = timeline([time for block in blocks for time in (block.start, block.end)], of_day)
    turns = [
        Turn(_numbered(block), block.speaker, start, end, block.page, block.form)
        for block, start, end in zip(blocks, seconds[::2], seconds[1::2], strict=True)
    ]
    return turns, clock


def _numbered(block: Block) -> str:
    """People cite "minute 24/101" and "item 5.1", so only a list's own count is dropped."""
    counter = block.form not in ("text", "heading") and len(block.number) <= 3 and block.number.endswith((".", ")"))
    return block.text if counter or block.speaker or not block.number else f"{block.number} {block.text}"


def _opening_date(written: Sequence[Block]) -> str | None:
    """Logs put the day before each time, or on a line that opens the log."""
    line = written[0].text[:60].lstrip("[(") if written else ""
    date = find_date(line)
    if date and (
        line.startswith(("--- Log opened", "**** BEGIN LOG")) or (line.startswith(date.text) and ":" in line[:25])
    ):
        return date.text
    return None


def _kind(stem: str, title: str | None, blocks: Sequence[Block], itemised: bool) -> Kind:
    """`itemised` says that the record lists its attendees and has sections, as no transcript does."""
    spoken = 2 * sum(len(b.text) for b in blocks if b.speaker or b.start) > sum(len(b.text) for b in blocks)
    named = filenames.kind_of(stem)
    if named == "chat" and not spoken:
        named = None
    if not named and sum(bool(b.speaker and b.start and b.form == "text") for b in blocks) > 1:
        return "transcript"
    said = front.kind_in(title, blocks)
    if said == "agenda" and len({block.speaker for block in blocks}) > 2:
        said = "minutes"  # They were typed into the agenda.
    return named or said or ("transcript" if spoken and not itemised else "minutes")
