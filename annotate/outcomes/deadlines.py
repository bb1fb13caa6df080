"""When a task is due: the words that say so, and the day that they mean."""

import datetime
import re
from functools import cache

from annotate.languages import Language
from annotate.text.folding import fold

# Said on 4 March, "by 1 March" is a day that has just passed, and not one of next year.
_FARTHEST = datetime.timedelta(days=270)
# After a weekday, a day of the month or a week, though not an hour: "Friday the 24th", "Friday of next week".
_OTHER_WEEK = re.compile(
    r"(?i),? (?:the |den |le |el |of )?"
    r"(?:\d{1,2}(?!\d|[:.]\d\d(?![./]\d)| ?(?:[ap]\.?m|h|uhr|noon)\b)|(?:next )?week\b)"
)


def find_deadline(text: str, language: Language, met: datetime.date | None) -> tuple[str | None, datetime.date | None]:
    """There is a day only where the words and the meeting's date leave no doubt."""
    due = _deadline(language).search(text)
    try:
        return (due[0], _day(due, language, met)) if due else (None, None)
    except (ValueError, OverflowError):
        return due[0] if due else None, None


@cache
def _deadline(language: Language) -> re.Pattern[str]:
    lists = language.pattern
    months, weekdays, before = lists("months"), lists("weekdays"), lists("actions.before")
    day = r"\d{1,2}(?:[^\W\d]{1,2}|\.)?"
    in_words = (
        rf"(?:{weekdays},? )?(?:{lists('actions.articles')} )?"
        rf"(?:(?P<day>{day}) (?:of |de )?(?P<month>{months})|(?P<first_month>{months})\.? (?P<last_day>{day})\b)"
        r"(?:,? (?P<year>\d{4}))?"
    )
    in_figures = r"(?P<iso>\d{4}-\d\d-\d\d)|\d{1,2}[/.]\d{1,2}[/.]\d{2,4}"
    days = rf"{in_figures}|{in_words}|(?P<weekday>{weekdays})|{months}(?: \d{{4}})?"
    tomorrow = rf"(?:{before} )?(?P<tomorrow>{lists('actions.tomorrow')})"
    return re.compile(rf"\b(?:{lists('actions.soon')}|{tomorrow}|{before}:? (?:{days}))\b", re.IGNORECASE)


def _day(due: re.Match[str], language: Language, met: datetime.date | None) -> datetime.date | None:
    if due["iso"]:
        return datetime.date.fromisoformat(due["iso"])
    if month := language.meanings("months").get(fold(due["month"] or due["first_month"] or "")):
        day = int(re.sub(r"\D", "", due["day"] or due["last_day"]))
        if due["year"] or not met:
            return datetime.date(int(due["year"]), int(month), day) if due["year"] else None
        coming = datetime.date(met.year + ((int(month), day) < (met.month, met.day)), int(month), day)
        return coming if coming.year == met.year or coming - met <= _FARTHEST else None
    weekday = language.meanings("weekdays").get(fold(due["weekday"] or ""))
    if not met or not (weekday or due["tomorrow"]) or (weekday and _OTHER_WEEK.match(due.string, due.end())):
        return None
    # "By Friday", said on a Friday, may be today or in a week.
    days = (int(weekday) - met.weekday()) % 7 if weekday else 1
    return met + datetime.timedelta(days) if days else None
