"""Finds a meeting's date in a line of text or a path. It never guesses between day and month."""

import contextlib
import datetime
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE, LazyPattern, language_named
from annotate.memo import memoised_by_line
from annotate.text.detection import detect_language
from annotate.text.words import fold
from indexer.readers.base import DateOrder
from indexer.report import DateNotice

_MONTHS = ANY_LANGUAGE.meanings("months")
MONTH = rf"(?<![^\W\d_])(?:{ANY_LANGUAGE.pattern('months')})(?![^\W\d_])"
_NAME = rf"(?P<month>{MONTH})"
# A pattern is searched for much faster if it opens with a character, and only then looks behind.
_ONE_OR_TWO = r"\d(?<!\d\d)\d?"
# Scanning turns a raised "th" into a mark.
_DAY = rf"(?P<day>{_ONE_OR_TWO})(?!\d)(?: ?(?:st|nd|rd|th)\b|st|nd|rd|th|er|[\"”“™°º'’*?]{{1,2}})?"
_YEAR = r"(?P<year>(?:1[6-9]|20)(?<!\d{3})\d\d)(?!\d)"
_GAP = r"[-\s_.,/]{0,3}"
_SPELLINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}(?P<gap>[-_./ ])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)(?![\d:])",
        r"(?P<year>(?:19|20)(?<!\d{3})\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\d{4}|\d{6})?(?!\d)",
        rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]",
        rf"{_DAY}(?: day)?(?: of| de)?{_GAP}{_NAME}(?: del?)?{_GAP}{_YEAR}",
        rf"{_NAME}{_GAP}(?:the )?{_DAY}(?: \d\d:\d\d:\d\d(?: [a-z]{{3,4}})?)?{_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}{_NAME}{_GAP}{_DAY}(?!:)",
        rf"{_DAY}(?P<gap>[-/ ]){_NAME}(?P=gap)(?P<year>\d\d)(?![\d:]|\.\d| ?[ap]\.?m\b)",
        rf"(?P<day>{_ONE_OR_TWO}){_NAME}(?P<year>\d\d)(?!\d)",
        rf"(?P<either>{_ONE_OR_TWO})(?P<gap>[-_./]|\. )(?P<other>\d\d?)(?P=gap){_YEAR}",
        r"(?P<either>\d(?<![\d/.]\d)\d?)/(?P<other>\d\d?)/(?P<year>\d\d)(?![\d/])",
        # With dots or dashes this is as often a time or a version, so it must stand alone or be called a date.
        r"(?P<either>\d(?:(?<=^.)|(?<=date: .)|(?<=, .)|(?<= on .))\d?)"
        r"(?P<gap>[-.])(?P<other>\d\d?)(?P=gap)(?P<year>\d\d)\W*$",
    )
]
# Every spelling has one of these, and most text has none.
_HINT = re.compile(r"\d(?:\d{3}|[-/.]\d\d?[-/.]\d|[-/ ]?[A-Za-z]{3,9}[-/ ]?\d\d)")
_DAY_AND_MONTH = [LazyPattern(p, re.IGNORECASE) for p in (_NAME + _GAP + _DAY, _DAY + _GAP + _NAME)]
_WEEKDAYS = ANY_LANGUAGE.meanings("weekdays")
_WEEKDAY = LazyPattern(rf"\b({ANY_LANGUAGE.pattern('weekdays')})\W{{1,3}}(?:the )?$", re.IGNORECASE)
# Days between a notice and its meeting.
_USUAL_NOTICE, _LONGEST_NOTICE = 14, 60
_YEAR_ALONE = re.compile(_YEAR)
_SPAN = re.compile(r"(?:19|20)(\d\d) ?[-–_] ?(?:19|20)?(\d\d)(?!\d)")


class Written(NamedTuple):
    """A date as it was written, and the days that it may mean: two for 03/04/2025, day first."""

    text: str
    days: tuple[datetime.date, ...]

    @property
    def key(self) -> str:
        """Tells apart the meetings of one file, in their ids."""
        return str(self.days[0]) if len(self.days) == 1 else self.text.replace("/", "-")

    def settled(self, order: DateOrder | None) -> "Written":
        return self._replace(days=self.days[:1] if order == "dmy" else self.days[-1:]) if order else self


@memoised_by_line
def find_date(text: str) -> Written | None:
    """The first full date in the text."""
    return next((date for _, date in find_dates(text)), None)


def find_dates(text: str) -> Iterator[tuple[int, Written]]:
    """Each full date in the text, after its place."""
    if not _HINT.search(text):
        return
    found = [
        (match.start(), rank, Written(match[0], days))
        for rank, spelling in enumerate(_SPELLINGS)
        for match in spelling.finditer(text)
        if (days := _days(match.groupdict()))
    ]
    end = 0
    for start, _, date in sorted(found):
        if start >= end:
            end = start + len(date.text)
            yield start, date


def date_after(text: str, earlier: Written) -> str | None:
    """The day and month in the text, such as "9th December", with the year that puts them soon after another date."""
    for match in filter(None, (spelling.search(text) for spelling in reversed(_DAY_AND_MONTH))):
        for year in (earlier.days[0].year, earlier.days[0].year + 1):
            for day in _days({**match.groupdict(), "year": str(year)}):
                if any(0 <= (day - start).days <= _LONGEST_NOTICE for start in earlier.days):
                    return with_weekday(text[: match.start()], Written(str(day), (day,)))
    return None


def with_weekday(before: str, date: Written) -> str:
    """The date's text, with the day of the week if that ends the text before it."""
    return f"{match[1]} {date.text}" if (match := _WEEKDAY.search(before[-20:])) else date.text


def shown_order(texts: Iterable[str]) -> DateOrder | None:
    """In a file that has 04/13/2025, and nothing to the contrary, 05/06/2025 is in May."""
    orders: set[DateOrder] = set()
    for date in filter(None, map(find_date, texts)):
        if (match := re.match(r"(\d\d?)\W+(\d\d?)\W", date.text)) and max(int(match[1]), int(match[2])) > 12:
            orders.add("dmy" if int(match[1]) > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


def customary_order(texts: Iterable[str]) -> DateOrder | None:
    """In German or French minutes, 05/06/2025 is in June."""
    language = language_named(detect_language("\n".join(texts)))
    return "dmy" if "dmy" in language.words("text.date_order") else None


def date_of_path(path: PurePath) -> Written | None:
    """The date that a path's last part gives, alone or with its folders: 2021-03/mar-9, 2021/03/09, 2021/March/9."""
    if not any(map(str.isdigit, path.name)):
        return None
    return find_date(path.name) or _run_together(path.name) or next(_completed(path), None)


def _run_together(name: str) -> Written | None:
    """05142024. In running text this would more likely be an account's number."""
    match = re.search(r"(?<!\d)(?P<either>\d\d)(?P<other>\d\d)(?P<year>(?:19|20)\d\d)(?!\d)", name)
    return Written(match[0], days) if match and (days := _days(match.groupdict())) else None


def _completed(path: PurePath) -> Iterator[Written]:
    folders = "/".join(path.parts[-3:-1])
    years = _YEAR_ALONE.findall(folders)
    # Under a council's or a school's year, such as 2024-25, "Jan 14" may be in either.
    span = _SPAN.search(folders)
    if not years or (span and int(span[2]) == (int(span[1]) + 1) % 100 > 12):
        return
    if (match := re.search(rf"(?<!\d){years[-1][2:]}(?P<month>\d\d)(?P<day>\d\d)(?!\d)", path.name)) and (
        days := _days({**match.groupdict(), "year": years[-1]})
    ):
        yield Written(match[0], days)
    for spelling in _DAY_AND_MONTH:
        if (match := spelling.search(path.name)) and (days := _days({**match.groupdict(), "year": years[-1]})):
            yield Written(f"{match[0]} {years[-1]}", days)
    if match := re.match(r"(\d\d?)[-_.](\d\d?)(?!\d)", path.name):
        # Under a year, 03-09 continues the year-month-day order unless it cannot.
        days = _days({"year": years[-1], "either": match[1], "other": match[2]})
        if days:
            yield Written(f"{years[-1]}/{match[0]}", days[-1:])
    elif match := re.match(r"\d\d?(?!\d)", path.name):
        month = re.search(rf"{_YEAR}[-_./ ](?P<month>\d\d?|{MONTH})(?:[-_ ]{MONTH})?$", folders, re.IGNORECASE)
        month = month or re.search(rf"{_NAME}{_GAP}{_YEAR}$", folders, re.IGNORECASE)
        if month and (days := _days({**month.groupdict(), "day": match[0]})):
            yield Written(f"{month[0]}/{match[0]}", days)


def _days(parts: dict[str, str]) -> tuple[datetime.date, ...]:
    year = int(parts["year"])
    if year < 100:
        year += 2000 if year < 69 else 1900  # As POSIX has it.
    if "either" in parts:
        readings = [(int(parts["other"]), int(parts["either"])), (int(parts["either"]), int(parts["other"]))]
    else:
        month = parts["month"]
        readings = [(int(_MONTHS.get(fold(month), month)), int(parts["day"]))]
    days = []
    for month_and_day in dict.fromkeys(readings):
        with contextlib.suppress(ValueError):
            days.append(datetime.date(year, *month_and_day))
    return tuple(days)


def choose_date(
    content: datetime.date | str | None,
    name: Written | None,
    order: DateOrder | None,
    folder: Written | None = None,
    ahead: bool = False,
) -> tuple[datetime.date | None, list[str]]:
    """The content's date before the file name's and the folder's, and what the user should be told about them.

    An agenda is written `ahead` of its meeting, so a date in it shortly before its name's is the day it was sent.
    """
    place, stated = next(find_dates(str(content or "")), (0, None))
    notices = [f"{content!r} is not a date that can be read"] if content and not stated else []
    path = name or folder
    stated, path = stated and stated.settled(order), path and path.settled(order)
    if stated and (weekday := _WEEKDAY.search(str(content)[:place])):
        stated = _on_weekday(stated, path, int(_WEEKDAYS[fold(weekday[1])]))
    elif stated and name and ahead and 0 < (name.days[0] - stated.days[0]).days <= _USUAL_NOTICE:
        stated = None
    first = stated or path
    if first is None:
        return None, notices
    days = first.days
    if stated and path:
        days = tuple(day for day in stated.days if day in path.days) or stated.days
        # Papers are filed under the later meeting that took them up.
        if days[0] not in path.days and (name or days[0] > max(path.days)):
            notices.append(
                DateNotice(f"its content is dated {stated.text} but its path {path.text}; the content counts")
            )
    if len(days) > 1:
        doubt = f"{first.text} may be {days[0]} or {days[1]}, so it has no date: give --date-order dmy or mdy"
        return None, [*notices, DateNotice(doubt)]
    return days[0], notices


def _on_weekday(stated: Written, path: Written | None, weekday: int) -> Written:
    """The day of the week settles 03/04/2025, and shows up a slip that the path has not, such as the old year."""
    if fitting := tuple(day for day in stated.days if day.weekday() == weekday):
        return stated._replace(days=fitting)
    slip = stated.days[0]
    for day in path.days if path else ():
        differences = (day.year != slip.year) + (day.month != slip.month) + (day.day != slip.day)
        if day.weekday() == weekday and differences == 1:
            return stated._replace(days=(day,))
    return stated
