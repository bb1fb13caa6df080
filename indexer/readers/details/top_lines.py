"""The top of a written record, down to the list of who came or the first item, as whole lines and sentences."""

import re
from collections.abc import Iterable

from annotate.languages import ANY_LANGUAGE, LazyPattern
from annotate.memo import memoised_by_line
from annotate.text.words import fold
from indexer.readers.details.dates import find_date


def phrases(*names: str) -> LazyPattern:
    """Finds the phrases of these lists of the language files, as whole words."""
    return LazyPattern(rf"(?<!\w){ANY_LANGUAGE.pattern(*names)}(?!\w)", re.IGNORECASE)


MINUTES, AGENDA = phrases("kinds.minutes"), phrases("kinds.agenda")
MEETING = LazyPattern(rf"\b(?:notes|{ANY_LANGUAGE.pattern('kinds', 'details.meetings')})\b", re.IGNORECASE)
HELD = phrases("details.held")
SUMMONS = phrases("details.summons")
OTHER_MEETING = phrases("details.other_meetings")

_LINKS = ANY_LANGUAGE.words("details.name_links")
_BODIES = ANY_LANGUAGE.words("bodies")
_WEEKDAYS = ANY_LANGUAGE.words("weekdays")
_BUSINESS = re.compile(
    r"(?:item )?0?1[.):]?\s+[^\W\d]{3,}(?<!street)(?<!road)(?!.*\b\d{4}\b)"
    r"|(?:\w+ ){0,2}(?:present|attendees|apologies)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[a-z]{4}[.!?])(?<!Sept\.)(?<!Tues\.)(?<!Thurs\.) (?=[A-Z])")
_FINISHED = re.compile(r"[.:!?\d](?:(?<=[^\W\d]{3}\D)|(?<=\d{4})(?:\W\d\d)*\W*)$")
_MOST_CHARACTERS = 3000
_HEAD_OF_PAGE = 500
# A line this long that ends in no full stop was probably broken by the margin.
_FULL_LINE = 48


def opening(paragraphs: Iterable[str]) -> list[str]:
    top, size = list[str](), 0
    for text in paragraphs:
        if size > _MOST_CHARACTERS or (top and _BUSINESS.match(text[:200])):
            break
        # A paragraph that long is a whole page or a whole speech, and only its start can be a heading.
        top.append(text if len(text) < _MOST_CHARACTERS else text[:_HEAD_OF_PAGE])
        size += len(text) + 20
    lines = statements(top)
    # In a notice the business follows the word "Agenda", numbered or not.
    summons = next((place for place, line in enumerate(lines) if SUMMONS.search(line)), len(lines))
    return lines[: next((n + 1 for n in range(summons, len(lines)) if fold(lines[n]).endswith("agenda")), None)]


def statements(paragraphs: Iterable[str]) -> list[str]:
    """Joins the lines of a heading or sentence that the page broke, and parts the sentences of a paragraph."""
    whole: list[str] = []
    for text in filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)):
        if whole and _runs_on(whole[-1], text):
            whole[-1] += f" {text}"
        else:
            whole.append(text)
    return [sentence for text in whole for sentence in _SENTENCE_END.split(text)]


@memoised_by_line
def _runs_on(line: str, below: str) -> bool:
    last, first = fold(line.rpartition(" ")[2].rstrip(",")), fold(below.partition(" ")[0])
    if last in _LINKS or last in _WEEKDAYS or line.endswith("&") or (line.endswith("-") and last != "-"):
        return True
    if len(below) == 4 and below.isdecimal() and re.search(r"\d\w{0,2},$", line):
        return True
    if not (MEETING.search(line) or SUMMONS.search(line)) or _FINISHED.search(line):
        return False
    broken = (len(line) > _FULL_LINE and not find_date(line)) or (first in _LINKS - {"the"}) or fold(below) in _BODIES
    # Justified capitals may come out a word or two to a line.
    broken = broken or (" OF " in line and f"{line}{below}".isupper() and below.count(" ") < 2)
    return broken or below[0].islower() or bool(HELD.search(below[:40]) and not MEETING.search(below))
