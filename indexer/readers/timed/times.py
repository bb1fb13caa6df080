"""Times as records write them, and the choice between time elapsed and time of day."""

import re
from collections.abc import Sequence
from typing import NamedTuple

DAY = 86_400
TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,7})?(?![\d])(?: ?[AaPp]\.?[Mm]\b\.?)?"
_PARTS = re.compile(r"(\d+):(\d\d?)(?::(\d\d?))?(?:[.,](\d+))?\s?(?:([ap])\.?m\.?)?", re.IGNORECASE)
# No recording runs this long before its first word, so a first time past it is a time of day.
_EARLIEST_HOUR = 5
_USUAL_HOUR = 8
_LONGEST_DAY = 9


class Timeline(NamedTuple):
    """Seconds by time as written, and the time of day that they count from, if they were times of day."""

    seconds: list[float | None]
    clock: float | None


def elapsed(text: str) -> float | None:
    """Reads "1:02:15", "2:15.5" and "00:00:04,500". None if the text is no such time."""
    match = _PARTS.fullmatch(text)
    if match is None:
        return None
    first, second, third, fraction, _ = match.groups()
    whole = int(first) * 60 + int(second)
    return round((whole * 60 + int(third) if third else whole) + float(f"0.{fraction or 0}"), 3)


def timeline(times: Sequence[str | None], of_day: bool = False) -> Timeline:
    """Elapsed times as written. Times of day are counted from the first, and across midnight."""
    matches = [_PARTS.fullmatch(time) if time else None for time in times]
    known = [match for match in matches if match]
    if not known or not (of_day or _are_times_of_day(known)):
        return Timeline([elapsed(time) if time else None for time in times], None)
    origin = previous = _time_of_day(known[0])
    # With no am or pm and no hour above 12, the clock may well go from 12:59 to 1:00.
    hours = [int(match[1]) for match in known]
    turns_over = min(hours) > 0 and max(hours) <= 12 and hours[-1] < hours[0]
    cycle = DAY / 2 if turns_over and not any(match[5] for match in known) else DAY
    seconds: list[float | None] = []
    for match in matches:
        if match:
            # The nearest such time to the one before, so that lines a little out of order do not add a day.
            previous += (_time_of_day(match) - previous + cycle / 4) % cycle - cycle / 4
        seconds.append(max(0.0, round(previous - origin, 3)) if match else None)
    return Timeline(seconds, origin)


def _are_times_of_day(times: list[re.Match[str]]) -> bool:
    if any(time[5] for time in times):
        return True
    first, last = int(times[0][1]), int(times[-1][1])
    # 10:02.5 can only be minutes and seconds.
    if first < _EARLIEST_HOUR or not all(int(t[1]) < 24 and (t[3] or not t[4]) for t in times):
        return False
    if times[0][3] or all(int(time[2]) % 5 == 0 for time in times):
        return True
    # 6:03 to 21:40 would be a long day, and is a short recording.
    return first >= _USUAL_HOUR and (last - first) % 24 <= _LONGEST_DAY


def _time_of_day(time: re.Match[str]) -> float:
    hour = int(time[1])
    if time[5]:
        hour = hour % 12 + (12 if time[5] in "pP" else 0)
    return hour * 3600 + int(time[2]) * 60 + int(time[3] or 0) + float(f"0.{time[4] or 0}")
