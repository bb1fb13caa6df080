"""Finds the parts of a record that are headed as confidential or as a closed session, or announced as one."""

import re
from collections.abc import Sequence
from functools import cache

from annotate.languages import ANY_LANGUAGE
from annotate.records import Meeting, Section, Turn
from indexer.readers.closed_talk import closed_talk
from indexer.readers.particulars import SUM, has_particulars
from indexer.readers.written.items.item_numbers import split_number
from indexer.readers.written.items.titles import is_prose

_LONGEST_HEADING = 160
# A heading's parts: "Part II – Confidential", "Staffing (closed session)".
_SEPARATOR = re.compile(r"[:;,()\[\]*|–—]|\s[-/]\s|\.\s")
_SENTENCE_END = re.compile(r"(?<=[a-z\d).][a-z\d)][.?!])(?<!Mrs\.)(?<!Gov\.)\s+(?=[A-Z])(?!(?:Stats?|Code|Rev|Gen)\b)")


def closed_parts(meeting: Meeting) -> list[range]:
    """The runs of turns, each from its heading on. A public note that the meeting was closed for a time is not one."""
    turns = meeting.turns
    parts: list[range] = []
    for place, turn in enumerate(turns):
        if (parts and place < parts[-1].stop) or not _is_closed_heading(turn):
            continue
        part = range(place, _end(meeting, place))
        # An agenda announces its closed items to the public.
        announced = meeting.kind == "agenda" and not _heads_record(meeting, place)
        if not announced and turn.form != "paper" and _tells_business(turns[place + 1 : part.stop], turn):
            parts.append(part)
    joined: list[range] = []
    for part in sorted([*parts, *closed_talk(meeting)], key=lambda it: it.start):
        if joined and part.start < joined[-1].stop:
            part = range(joined[-1].start, max(joined.pop().stop, part.stop))
        joined.append(part)
    return joined


@cache
def _pattern(template: str, *names: str) -> re.Pattern[str]:
    return re.compile(template.format(*(ANY_LANGUAGE.pattern(f"closed.{name}") for name in names)), re.IGNORECASE)


def _pieces(turn: Turn) -> list[str]:
    """Of what may be a heading, less its number."""
    if turn.speaker or turn.start is not None or (len(turn.text) > _LONGEST_HEADING and turn.form != "heading"):
        return []
    return [piece for part in _SEPARATOR.split(split_number(turn.text)[1]) if (piece := part.strip(" .-_=#"))]


def _is_mark(piece: str) -> bool:
    mark = _pattern(r"(?:{0}\s+)*{1}(?:\s+(?:{0}|{1}))*(?:\s+{2}\b.*)?", "fillers", "marks", "details")
    return mark.fullmatch(piece) is not None


def is_closed_mark(line: str) -> bool:
    """Whether it is a page header such as "Confidential" or "Elm Council – not for publication"."""
    return any(map(_is_mark, _pieces(Turn(line.strip()))))


def _is_closed_heading(turn: Turn) -> bool:
    pieces = _pieces(turn)
    if turn.form == "heading":
        return any(map(_is_mark, pieces)) and not _reopens(turn)
    if turn.form == "item" or (pieces and turn.text.endswith(".") and is_prose(turn.text)):
        return bool(pieces) and _is_mark(pieces[0]) and len(pieces) > 1
    return bool(pieces) and (_is_mark(pieces[0]) or _is_mark(pieces[-1])) and not _reopens(turn)


def _reopens(turn: Turn) -> bool:
    """Whether it is a heading such as "Open session", or starts by saying that the public came back."""
    if any(_pattern(r"{0}(?:\s+{1})*", "open", "fillers").fullmatch(piece) for piece in _pieces(turn)):
        return True
    opening = _SENTENCE_END.split(turn.text[:300], maxsplit=1)[0]
    return not turn.speaker and _pattern(r"\b{0}\b", "returns").search(opening) is not None


def _heads_record(meeting: Meeting, place: int) -> bool:
    return place < 12 and all(section.first_turn > place for section in meeting.sections[:2] if section.first_turn)


def _end(meeting: Meeting, place: int) -> int:
    """An item ends at the next item. A heading that only divides the record holds until the public is back."""
    turns = meeting.turns
    # A paragraph may tell of the closed business before it tells of the return.
    returns = _pattern(r"\b{0}\b", "returns")
    below = enumerate(turns[place + 1 :], place + 1)
    ends = (
        n + (not _reopens(turn))
        for n, turn in below
        if _reopens(turn) or (not turn.speaker and returns.search(turn.text))
    )
    back = next(ends, len(turns))
    later = [section for section in meeting.sections if place < section.first_turn < back]
    own = next((section for section in reversed(meeting.sections) if section.first_turn <= place), None)
    divides = all(
        _is_mark(piece) or _pattern("(?:{0} ?)+", "fillers").fullmatch(piece) for piece in _pieces(turns[place])
    )
    # A paragraph that opens with the mark may go on to say that nothing came of the session.
    if turns[place].form != "heading" and _pattern(r"\b{0}\b", "nothing").search(turns[place].text):
        return place + 1
    if own is None or not later:
        return back
    if divides and _divides(turns, place, own, later[0]):
        return back
    return next((section.first_turn for section in later if section.level <= own.level), back)


def _divides(turns: Sequence[Turn], place: int, own: Section, following: Section) -> bool:
    """Whether the items below belong to it, though they are set as its equals."""
    if own.first_turn == place and following.level > own.level:
        return False
    if _pattern(r"\b{0}\b", "divisions").search(turns[place].text):
        return True
    beside = own.first_turn == place and bool(own.number) == bool(following.number)
    own_text = " ".join(turn.text for turn in turns[place + 1 : following.first_turn])
    return not own_text or not (beside or _pattern(r"\b{0}\b", "nothing").search(own_text))


def _tells_business(body: Sequence[Turn], heading: Turn | None = None) -> bool:
    """Whether a sentence says more than that the meeting was closed, on what grounds and by whose vote."""
    formula = _pattern(r"(?<!\w)(?:{0}|{1})(?!\w)", "formulas", "returns")
    # "Confidential: the clerk was warned." is its own heading.
    if heading and heading.form != "heading" and heading.text.endswith(".") and is_prose(heading.text):
        body = [heading._replace(text=_SEPARATOR.split(heading.text, maxsplit=1)[-1]), *body]
    grounds = False
    for turn in body:
        if turn.form == "heading" or (grounds and (turn.form == "item" or split_number(turn.text)[0])):
            continue
        sentences = _SENTENCE_END.split(turn.text)
        said = [it for it in sentences if not formula.search(it) and has_particulars(it)]
        if any(it.count(" ") > 2 and (is_prose(it) or SUM.search(it)) for it in said):
            return True
        grounds = not said and not turn.text.endswith(".")
    return False
