"""Finds meetings in the list of all of them: by what the list shows, and by their place in a series."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from annotate.records import PAPERS
from annotate.text.words import fold
from indexer.documents import MeetingCard

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_NUMBERS = re.compile(r"\d+(?:[-/.]\d+)+")
_WORDS = re.compile(r"\d+|[^\W\d_]+")


@dataclass(frozen=True)
class Neighbours:
    """The meetings of a series just before and after one. An agenda or a policy is no meeting."""

    previous: MeetingCard | None
    next: MeetingCard | None


def neighbours(card: MeetingCard, cards: Sequence[MeetingCard]) -> Neighbours:
    if not card.date:
        return Neighbours(None, None)

    def place(it: MeetingCard) -> tuple[datetime.date, str]:
        return it.date or datetime.date.min, it.id

    series = [it for it in cards if it.date and it.series == card.series and it.kind not in PAPERS]
    # An agenda's own meeting is neither before nor after it.
    others = [it for it in series if it.date != card.date or card.kind not in PAPERS]
    return Neighbours(
        max((it for it in others if place(it) < place(card)), key=place, default=None),
        min((it for it in others if place(it) > place(card)), key=place, default=None),
    )


def is_named(card: MeetingCard, name: str) -> bool:
    """Whether each word starts a word of its title, series, kind or date. A number has to be whole, as 3 is not 13."""
    typed, day = _ORDINAL.sub("", fold(name)), card.date
    if name.strip() == card.id:
        return True
    known = fold(f"{card.title} {card.series or ''} {card.kind} {f'{day.day} {day:%B %Y}' if day else 'no date'}")
    words = {word.lstrip("0") for word in _WORDS.findall(known)}
    for numbers in _NUMBERS.findall(typed):
        if numbers not in known and numbers not in card.id and not (day and _is_day(numbers, day)):
            return False
    # A file's name often holds the month as a number, which "3 June" must not take for its day.
    named = {word for word in _WORDS.findall(fold(card.id)) if not word.isdecimal()}
    return all(
        word.lstrip("0") in words if word.isdecimal() else any(it.startswith(word) for it in words | named)
        for word in _WORDS.findall(_NUMBERS.sub(" ", typed))
    )


def _is_day(numbers: str, day: datetime.date) -> bool:
    """The year first, with or without the day; or last, with the day and the month either way round."""
    typed = [it.lstrip("0") for it in _WORDS.findall(numbers)]
    year, month, date = map(str, (day.year, day.month, day.day))
    orders = ([date, month], [month, date], [month])
    return typed in ([year, month], [year, month, date], *([*it, y] for it in orders for y in (year, year[2:])))
