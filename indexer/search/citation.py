"""How a place in a record is cited."""

from collections.abc import Iterable
from pathlib import PureWindowsPath
from urllib.parse import urlencode

from annotate.records import Turn
from indexer import documents
from indexer.documents import MeetingCard
from indexer.search.results import Hit, Line, Quote


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def cite(meeting: MeetingCard, line: Line | documents.PassageLine) -> str:
    """Meeting, date, speaker, the time or else the page or else the turn, and the file's name."""
    if line.start is not None:
        place = f"at {clock(line.start)}"
    else:
        place = f"turn {line.turn}" if line.page is None else f"page {line.page}"
    parts = (meeting.title, meeting.date.isoformat() if meeting.date else "undated", line.speaker, place)
    # Citations are published, and folders are the server's own business. This class knows both kinds of slash.
    file = PureWindowsPath(meeting.source).name if meeting.source else meeting.id
    return f"{', '.join(part for part in parts if part)} ({file})"


def link(site: str, meeting_id: str, segment: int, turn: int) -> str:
    """The address of a passage in the pages that `minutebook ui` serves at `site`."""
    return f"{site.rstrip('/')}/meeting?{urlencode({'id': meeting_id, 'segment': segment, 'turn': turn})}"


def hit_link(site: str | None, hit: Hit) -> str | None:
    return link(site, hit.meeting.id, hit.segment, hit.turn) if site else None


def quoted(lines: Iterable[Line | Quote | Turn]) -> str:
    """As plain text, each line after its speaker."""
    return "\n".join(f"{line.speaker}: {line.text}" if line.speaker else line.text for line in lines)
