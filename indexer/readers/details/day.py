"""Which of the dates at the top of a written record is the day of its meeting."""

import re
from collections.abc import Sequence

from annotate.languages import ANY_LANGUAGE, LazyPattern
from indexer.readers.details.dates import date_after, find_date, find_dates, with_weekday
from indexer.readers.details.top_lines import (
    AGENDA,
    HELD,
    MEETING,
    MINUTES,
    OTHER_MEETING,
    SUMMONS,
    opening,
    phrases,
    statements,
)

_OTHER_DAY = phrases("details.other_days")
_CALENDAR_WORD = phrases("months", "weekdays")
_LABELLED = LazyPattern(rf"(?:^|\n|\| |meeting ){ANY_LANGUAGE.pattern('details.date_labels')}\s*[:|]\s*(.+)", re.I)
_MINUTES = LazyPattern(rf"\bnotes\b|{MINUTES.pattern}", re.IGNORECASE)
_BODY = phrases("bodies", "details.meetings")
_LONGEST_LINE = 130


def meeting_day(paragraphs: Sequence[str], first_item: int) -> str | None:
    """The day that a notice summons to; or a labelled date; or the first that heads the record or says when it met."""
    head = opening(paragraphs)
    for place, line in enumerate(head):
        if _is_caption(line) and (_MINUTES.search(line) or (not place and _is_dated_title(line))):
            break
        if (summons := SUMMONS.search(line)) and _CALENDAR_WORD.search(rest := line[summons.end() :]):
            if OTHER_MEETING.search(line[: summons.start()]) and not AGENDA.search(" ".join(head[place:])):
                continue
            # A notice is a letter, and the date above it is the day on which it was sent.
            sent = next(filter(None, map(find_date, head[:place])), None)
            return _own_date(rest) or (date_after(rest, sent) if sent else None)
    for text in paragraphs[: max(first_item + 3, len(head))]:
        if (match := _LABELLED.search(text[:500])) and (date := _own_date(text[: match.end()].rpartition("\n")[2])):
            return _own_date(match[1]) or date
    early = statements(text[:600] for text in paragraphs[: first_item + 2])
    for line in (*head, *early):
        if (found := find_date(line)) and (date := _own_date(line)):
            before = line[: line.index(found.text)]
            short = len(line) < _LONGEST_LINE and (not line.endswith(".") or len(line) < len(found.text) + 30)
            if line in head and (short or _is_caption(before)):
                return date
            # Below the head, "Minutes of the meeting held on…" is the first item.
            held = HELD.search(line) and _BODY.search(line) and (line in head or not _MINUTES.search(before))
            if held or (short and len(before) < 12):
                return date
    return None


def _is_caption(text: str) -> bool:
    return bool(MEETING.search(text[:30])) and len(text) < 200


def _is_dated_title(line: str) -> bool:
    return not SUMMONS.search(line) and bool(_BODY.search(line) and _own_date(line))


def _own_date(line: str) -> str | None:
    """The first date that is not said to be another meeting's, or the day of something else."""
    for place, date in find_dates(line):
        before = line[:place]
        if OTHER_MEETING.search(before) or (_MINUTES.search(before) and _is_business(line[place:])):
            return None
        if not _OTHER_DAY.search(re.split(r"\d{4}|\d ?[ap]\.?m", before)[-1][-30:]):
            return with_weekday(before, date)
    return None


def _is_business(rest: str) -> bool:
    """As in "The minutes of 4 March 2025 were approved", but not in "… 2025, to be approved at the next meeting"."""
    match = OTHER_MEETING.search(rest)
    return match is not None and " " in match[0] and not rest[: match.start()].lower().endswith("to ")
