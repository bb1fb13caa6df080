"""Reads the title, date, kind and recording link from the top of a written record."""

import re
from collections.abc import Sequence

from annotate.languages import ANY_LANGUAGE, LazyPattern
from annotate.records import Kind
from indexer.readers.details.attendees import LISTED, find_roll
from indexer.readers.details.dates import find_date
from indexer.readers.details.day import meeting_day
from indexer.readers.details.top_lines import AGENDA, MINUTES, phrases
from indexer.readers.speakers.labels import OFFICES, is_field
from indexer.readers.written.blocks import GUESSED, TITLE, Block
from indexer.readers.written.items.outline import is_date, is_frame, is_subheading

_TOP = 40
_KINDS = ANY_LANGUAGE.pattern("kinds")
_MEETING = LazyPattern(
    rf"\b(?:{_KINDS}|meeting|notes|transcript|(?<!roll )call(?! to)|session|committee|council|board)\b", re.I
)
_OPENED = phrases("details.opened")
_FORMAL = LazyPattern(
    rf"(?<![\d] )\b{_KINDS}\b(?! (?:later|ago|after|before))|\bmeeting (?:notes|summary)\b"
    r"|^(?:present|attendees|apologies|in attendance)\b",
    re.IGNORECASE | re.MULTILINE,
)
_TITLED = re.compile(r"(?:meeting title|title|subject|meeting|topic)\s*:\s*(\S.{0,150})", re.IGNORECASE)
OTHER_DAY = phrases("details.other_meetings", "details.other_days")
_TOOL_SUFFIX = re.compile(r"\s[-–] Transcript$|[-_]\d{8}_\d{6}(?:UTC)?-Meeting (?:Recording|Transcript)$")
_STATUS = re.compile(
    r"\W*(?:(?:draft|unapproved|confidential|approved|agenda and minutes)|(?<=\W)notes)\W*", re.IGNORECASE
)
# The top of a page whose line breaks were lost.
_MASTHEAD = re.compile(r"[A-Z][A-Z ,.'&-]{5,100}?\b(?:MINUTES|AGENDA)\b(?! OF)")
_LINK = re.compile(r"https?://[^\s<>]*[^\s<>.,;)\]]")
_RECORDING = re.compile(r"\b(?:recording|video|webcast|livestream|watch|audio)\b", re.IGNORECASE)
_PLAYER = re.compile(r"https?://(?:[\w-]+\.)*(?:youtu\.be/|youtube\.com/(?:watch|live)|vimeo\.com/|zoom\.us/rec/)")


def is_formal(blocks: Sequence[Block], stem: str) -> bool:
    """Whether the record calls itself minutes or an agenda, in its name or near the top, or opens as minutes do."""
    lines = (
        b.text if len(b.text) < 120 and not b.text.endswith(".") else b.text[:20] for b in blocks[:12] if not b.speaker
    )
    opened = any(_OPENED.search(block.text[:300]) for block in _unspoken(blocks[:12]))
    return opened or any(map(_FORMAL.search, (stem.replace("_", " "), *lines)))


def find_title(blocks: Sequence[Block], formal: bool) -> tuple[str | None, list[int]]:
    """The title, and the places of the blocks that hold it."""
    top = _unspoken(blocks[:8])
    if top and len(top[0].text) > 130 and (masthead := _MASTHEAD.match(top[0].text)):
        return masthead[0], []
    # A day, "Notes" or "DRAFT" may stand above the title.
    above = next((place for place, block in enumerate(top[:4]) if not _says_nothing(block.text)), 0)
    if above and not blocks[above].number:
        title, places = _title(blocks[above:], top[above:], False)
        if places and (top[above].form != "heading" or top[above].level <= 2):
            return title, [*range(above), *(above + place for place in places)]
    return _title(blocks, top, formal)


def _says_nothing(text: str) -> bool:
    return len(text) < 50 and (_STATUS.fullmatch(text) is not None or is_date(text, 12))


def _title(blocks: Sequence[Block], top: Sequence[Block], formal: bool) -> tuple[str | None, list[int]]:
    places = [place for place, block in enumerate(top) if block.form == "heading" and block.level == TITLE][:1]
    for first in range(0 if places else len(top) if formal else min(1, len(top))):
        if _is_title(blocks, first):
            letterhead = _letterhead(top, first)
            # Below a paragraph, such as a notice to the public, only a line that names a meeting is a title.
            if not first or any(_MEETING.search(top[place].text) for place in letterhead):
                places = letterhead
                break
    if not places:
        return next((match[1] for block in top if (match := _TITLED.fullmatch(block.text))), None), []
    title = _TOOL_SUFFIX.sub("", ", ".join(top[place].text for place in places))
    return (re.split(r",?\s(?i:held)\s", title)[0] if len(title) > 80 else title), places


def _letterhead(top: Sequence[Block], first: int) -> list[int]:
    """It may name the body on one line and the meeting on a later one."""
    if top[first].form == "text" or top[first].level == GUESSED:
        for place in range(first, min(first + 3, len(top))):
            block = top[place]
            if not _is_line(block) or not (block.form == "text" or block.level == GUESSED):
                break
            if re.search(rf"(?i)\b(?:{_KINDS}|meeting)\b", block.text):
                return list(range(first, place + 1))
    return [first]


def _unspoken(blocks: Sequence[Block]) -> Sequence[Block]:
    return blocks[: next((place for place, block in enumerate(blocks) if block.speaker or block.start), len(blocks))]


def _is_line(block: Block) -> bool:
    label, colon, _ = block.text.partition(": ")
    labelled = bool(colon) and label.count(" ") < 2 and (is_field(label) or label.lower() in OFFICES)
    return (
        len(block.text) < 130
        and not block.number
        and not labelled
        and not block.text.endswith((".", ",", ":", "?", "!"))
    )


def _is_title(blocks: Sequence[Block], place: int) -> bool:
    block = blocks[place]
    if any(b.form != "text" for b in blocks[:place]) or is_subheading(block.text) or LISTED.match(block.text):
        return False
    if block.form == "text":
        last = block.text.split()[-1]
        broken_off = block.text[0].islower() or (place > 0 and last.islower())
        return len(blocks) > 1 and _is_line(block) and not broken_off and not is_frame(block.text)
    if block.form != "heading" or block.number or is_frame(block.text):
        return False
    # A first heading with peers is the first item, unless it names a meeting or a day.
    peers = any(
        b.form == "heading" and b.level <= block.level and not is_frame(b.text) and not b.text.startswith(block.text)
        for b in blocks[place + 1 :]
    )
    return not peers or bool(_MEETING.search(block.text) or find_date(block.text[:200]))


def find_meeting_date(blocks: Sequence[Block], first_item: int) -> str | None:
    return meeting_day([f"{block.number} {block.text}".strip() for block in _unspoken(blocks[:_TOP])], first_item)


def kind_in(title: str | None, blocks: Sequence[Block]) -> Kind | None:
    """What the title says. A line that says only "Agenda" counts if no attendees are listed, as in minutes they are."""
    said = (title or "").lower()
    top = [block.text.lower().strip(": ") for block in blocks[:12] if not block.number]
    if any(line.endswith((" - transcript", " – transcript")) for line in top[:2]):
        return "transcript"
    if (
        MINUTES.search(said)
        or re.search(r"\bnotes\b", said)
        or any(map(MINUTES.fullmatch, top))
        or "meeting minutes" in top
    ):
        return "minutes"
    if AGENDA.search(said) or (any(b.text == "AGENDA" for b in blocks[:12]) and not find_roll(blocks).present):
        return "agenda"
    return None


def find_recording(blocks: Sequence[Block]) -> str | None:
    """A link near the top that is called a recording, or that stands alone and leads to a video site."""
    above = ""
    for block in _unspoken(blocks[:_TOP]):
        text = block.text[:300]
        for link in (*block.links, *_LINK.findall(text)):
            words = _LINK.sub("", text).strip() or above
            called = (
                len(words) < 60
                and _RECORDING.search(words)
                and not re.search(r"(?i)\b(?:join|conference|call|previous|last)\b", words)
            )
            if link.startswith("http") and (called or (_PLAYER.match(link) and text == link and block in blocks[:4])):
                return link
        above = text
    return None
