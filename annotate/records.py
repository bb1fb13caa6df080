"""A meeting as a reader delivers it."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple

# A "document" is a paper that records no meeting, such as a policy or a report.
Kind = Literal["transcript", "minutes", "agenda", "chat", "document"]
# The kinds that do not tell what happened at a meeting.
PAPERS = ("agenda", "document")
# "text" is speech or a paragraph, "item" an entry in a list, "task" an unticked box and "done" a ticked one.
# "paper" is from an agenda or another paper kept with the meeting: it was not said, and decides nothing.
Form = Literal["text", "heading", "item", "task", "done", "chat", "paper"]


class Turn(NamedTuple):
    """One speaker's stretch of speech, or a paragraph of a written record. Times are seconds."""

    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    page: int | None = None
    form: Form = "text"


class Section(NamedTuple):
    """An agenda item that the record itself marks. It starts a segment and names it."""

    first_turn: int
    title: str
    # As people cite it: "7", "4(b)" or "23/145".
    number: str = ""
    # 0 for an item, 1 for a sub-item of the last item before it, and so on.
    level: int = 0


@dataclass(frozen=True)
class Meeting:
    """One record. A subheading such as "Conclusion" is a heading turn that starts no section."""

    id: str
    title: str
    turns: tuple[Turn, ...]
    sections: tuple[Section, ...] = ()
    date: datetime.date | None = None
    kind: Kind = "transcript"
    series: str | None = None
    recording: str | None = None
    source: str | None = None
    attendees: tuple[str, ...] = ()
    # Everyone recorded as not there, and those of them who sent apologies.
    absent: tuple[str, ...] = ()
    apologies: tuple[str, ...] = ()
    # An ISO 639 code. When it is None, annotation detects the language.
    language: str | None = None
