"""Patterns for a speaker's name and time at the start of a line. `dialogue` decides which to believe."""

import re
from typing import Literal, NamedTuple

from annotate.languages import LazyPattern
from annotate.memo import memoised_by_line
from indexer.readers.details.dates import MONTH
from indexer.readers.speakers.labels import is_handle, is_name
from indexer.readers.timed.times import TIME

# "irc", "chat" and "stamped" have a name and a time, or a name in angle brackets: little else looks like them.
# "colon" is "Name: text", "loose" is "Name - text", "Name 0:05 text" or "Mr. Li. Text", "alone" a name on a line of its
# own, and "time" a time without a name.
Layout = Literal["irc", "chat", "stamped", "colon", "loose", "alone", "time"]


class Mark(NamedTuple):
    layout: Layout
    name: str | None
    start: str | None
    end: str | None
    # The rest of the line.
    text: str
    # Brackets or a wide gap part the name from the time, as they do in no sentence.
    set_apart: bool = False
    in_list: bool = False


_DAY = r"(?:(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|(?i:" + MONTH + r") [ \d]\d)[T, ]{1,2})?"
_STAMP = rf"[\[(@]?{_DAY}(?P<start>{TIME})Z?(?: ?(?:-->|[-–]) ?(?P<end>{TIME}))?[\])]?"
_GAP = r"\s{0,8}+"
_NAME = r"(?P<name>[^\s:](?:[^:：]{0,88}[^\s:：])?)"
_OPENING_STAMP = LazyPattern(rf"{_STAMP}(?::?$|:?\s++(?:[-–—|] )?|(?<=[\])]))")
_CLOSING_STAMP = LazyPattern(rf"(?<=\s)(?=[\[(]){_STAMP}(?<=[\])])$")
# Matrix adds the server to the name.
_NICK = re.compile(r"<[ @+%~&]?(?P<name>[^\s<>/:]{1,40})(?::[\w.-]{1,60})?>(?:\s+|$)")
_LOGGED = LazyPattern(rf"(?i:{MONTH}) [ \d]\d \d\d:")
_LOOSE = LazyPattern(
    r"(?:(?P<name>[^\s:][^:]{0,40}?) [-–—] "
    r"|(?P<titled>(?:Mrs?\.|Ms\.|Dr\.|Chair(?:man|woman)?|Senator|Secretary)(?: [A-Z][\w'’-]+){1,2}|The Chair(?:man)?"
    r"|The (?:(?:Acting|ACTING|PRESIDING|VICE) )?[A-Z]{5,12}(?: pro tempore)?)"
    r"(?: of [A-Z][\w ]{2,20})?(?: \([^()]{1,60}\)| \[[^\[\]]{1,60}\])?\. )(?=\S)"
)
_CHAT = re.compile(rf"From\s+(?P<name>[^:]{{1,80}}?){_GAP}:(?:\s+|$)")
_COLON = re.compile(rf"(?:>> ?|\[\d+\] |Q\d+ +(?=[A-Z]))?{_NAME}{_GAP}(?::(?:\s+|$|(?=[^\W\d_]+(?: |$)))|：\s*)")
_BRACKETED = re.compile(r"\[(?P<name>[^\[\]]{1,60})\]:?(?:\s+|$)")
_NAME_AND_STAMP = LazyPattern(
    rf"(?P<name>[^\s:][^:]{{0,79}}?)(?:\s{{1,8}}+(?:[-–—|•·] )?|(?=[\[(])){_STAMP}"
    r"(?::\s+|:?$|(?:\t|  )\s*|(?<=[\])])\s+|(?<=:\d\d:\d\d) )"
)
_DATED = re.compile(r"(?:\b(?:19|20)\d\d|\bat|,)$")
_SECONDS = re.compile(r"\[ ?(\d{1,6}\.\d{1,3})s? ?(?:--?>|[-–]) ?(\d{1,6}\.\d{1,3})s?\]")
_NUMBERED_VOICE = re.compile(r"\((speaker \w{1,2})\)\s*", re.IGNORECASE)
_ASIDE_AND_COLON = re.compile(r"(?:[(\[][^:]{1,60}[)\]] ?)?:")
# A PDF leaves one space between the cells of a row.
_TABLE_ROW = LazyPattern(rf"(?P<name>[^\s:][^:]{{0,60}}?) (?P<start>{TIME}) ")
_HAS_TIME = re.compile(r":(?<=\d:)\d")


@memoised_by_line
def find_mark(line: str, bold: int = 0) -> Mark | None:
    """`bold` is the length of the line's bold start."""
    stamp = _OPENING_STAMP.match(line) if line[0] in "[(@0123456789" or _LOGGED.match(line) else None
    if stamp:
        return _after_stamp(line[stamp.end() :], stamp, "\t" in stamp[0], max(0, bold - stamp.end()))
    if line[0] == "[" and (match := _SECONDS.match(line)):
        return find_mark(f"[{_as_time(match[1])} --> {_as_time(match[2])}]{line[match.end() :]}")
    if line[0] == "<" and (match := _NICK.match(line)):
        return Mark("irc", match["name"], None, None, line[match.end() :])
    timed = _HAS_TIME.search(line, 0, 100)
    if timed and (match := _NAME_AND_STAMP.match(line)):
        name = match["name"].removeprefix("[").removesuffix("]") if match["name"][0] == "[" else match["name"]
        if is_handle(name) and not _DATED.search(name):
            gap = line[match.end("name") :].startswith(("  ", "\t"))
            apart = gap or name != match["name"] or bold == match.end("name")
            return Mark("stamped", name, match["start"], match["end"], line[match.end() :], set_apart=apart)
    mark = _named(line, bold)
    if timed and not (mark and mark.text) and (match := _TABLE_ROW.match(line)) and is_name(match["name"]):
        return Mark("loose", match["name"], match["start"], None, line[match.end() :])
    if mark and mark.text:
        if (stamp := _OPENING_STAMP.match(mark.text)) and (mark.text[0] in "[(" or stamp.end() == len(mark.text)):
            return Mark("stamped", mark.name, stamp["start"], stamp["end"], mark.text[stamp.end() :])
        if line[-1] in "])" and (stamp := _CLOSING_STAMP.compiled.search(mark.text, max(0, len(mark.text) - 50))):
            return Mark("stamped", mark.name, stamp["start"], stamp["end"], mark.text[: stamp.start()].rstrip())
    return mark


def _as_time(seconds: str) -> str:
    minutes, rest = divmod(float(seconds), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{rest:06.3f}"


def _after_stamp(rest: str, stamp: re.Match[str], tabbed: bool, bold: int) -> Mark:
    start, end = stamp["start"], stamp["end"]
    if match := _NICK.match(rest):
        return Mark("irc", match["name"], start, end, rest[match.end() :])
    if rest.startswith(("-!- ", "* ", "*** ", "=== ")):  # What an IRC client has to say.
        return Mark("time", None, start, end, rest)
    if match := _CHAT.match(rest):
        return Mark("chat", match["name"], start, end, rest[match.end() :])
    if tabbed and (match := re.match(r"([^\t]{1,80}):(?:\t|$)", rest)):
        return Mark("chat", match[1].strip(), start, end, rest[match.end() :])
    if match := re.match(r"([^\t:]{1,60})\t", rest):
        if not any(map(str.isalnum, match[1])):  # WeeChat's "-->" and "*".
            return Mark("time", None, start, end, rest)
        return Mark("stamped", match[1].strip().lstrip("@+"), start, end, rest[match.end() :], set_apart=True)
    if match := _NUMBERED_VOICE.match(rest):
        return Mark("stamped", match[1].title(), start, end, rest[match.end() :])
    mark = _named(rest, bold) if rest else None
    if mark and mark.layout != "loose" and is_handle(mark.name or ""):
        return Mark("stamped", mark.name, start, end, mark.text)
    return Mark("time", None, start, end, rest)


def _named(line: str, bold: int) -> Mark | None:
    if line[0] == "[" and (match := _BRACKETED.match(line)) and is_name(match["name"]):
        return Mark("colon" if ":" in match[0] else "alone", match["name"], None, None, line[match.end() :])
    if 0 < bold < min(len(line), 60) and line[bold] in " \t" and is_name(name := line[:bold].rstrip(" .-–—")):
        rest = line[bold:].lstrip(" \t-–—")
        # "**Ana** (Chair): ..." has a colon after all.
        if rest and not _ASIDE_AND_COLON.match(rest) and ":" not in name:
            return Mark("alone", name, None, None, rest)
    if (":" in line[:100] or "：" in line[:30]) and (match := _COLON.match(line)):
        name = match["name"]
        name = name[1:-1] if len(name) > 2 and name[0] == "[" and name[-1] == "]" else name
        return Mark("colon", name, None, None, line[match.end() :])
    if len(line) < 60 and (line[-1].isalnum() or line[-1] == ")") and is_name(line):
        return Mark("alone", line, None, None, "")
    if (match := _LOOSE.match(line)) and (match["titled"] or is_name(match["name"])):
        return Mark("loose", match["titled"] or match["name"], None, None, line[match.end() :])
    return None
