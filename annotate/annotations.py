"""What annotation adds to a meeting."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from annotate.records import Meeting


class Tag(NamedTuple):
    """A concept on a segment, and the words, as written there, that raised it.

    A topic's score ranks it within its segment. A mention's score, from 0 to 1, compares across segments.
    """

    id: str
    score: float
    words: tuple[str, ...]


class Tagging(NamedTuple):
    """An extractor's view of one segment. Tags come best first, and without their ancestors."""

    title: str
    topics: tuple[Tag, ...]
    mentions: tuple[Tag, ...]
    # Whether the title says something that the segment's heading leaves out, so that both should be shown.
    beyond_heading: bool = False


Result = Literal["carried", "lost", "withdrawn", "deferred"]
Side = Literal["for", "against", "abstain"]
SIDES: tuple[Side, ...] = get_args(Side)


@dataclass(frozen=True)
class Votes:
    """Who voted how, where the record names them."""

    in_favour: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    abstain: tuple[str, ...] = ()

    @property
    def by_side(self) -> dict[str, tuple[str, ...]]:
        """The names under "for", "against" and "abstain"."""
        return {"for": self.in_favour, "against": self.against, "abstain": self.abstain}


@dataclass(frozen=True)
class Tally:
    """How many voted each way. A number that the record does not give is None."""

    in_favour: int | None = None
    against: int | None = None
    abstain: int | None = None


@dataclass(frozen=True)
class Wording:
    """The words of the record that one field of an outcome was read from, and their turn."""

    field: str
    turn: int
    text: str


@dataclass(frozen=True)
class Outcome:
    """A decision or an action item, quoted from a turn. It is `recorded` if the record says so in words.

    A motion is a decision whatever its result. What the record does not state is None.
    """

    kind: Literal["decision", "action"]
    text: str
    turn: int
    recorded: bool
    owner: str | None = None
    result: Result | None = None
    mover: str | None = None
    seconder: str | None = None
    votes: Votes = Votes()
    tally: Tally | None = None
    # An action's deadline as written ("by Friday"), and as a date if the words leave no doubt.
    due: str | None = None
    due_date: datetime.date | None = None
    sources: tuple[Wording, ...] = ()

    @property
    def status(self) -> Literal["recorded", "presumed", "likely"]:
        """A result is presumed of a seconded motion that nobody opposed. What is picked out of talk is likely."""
        if self.recorded:
            return "recorded"
        return "presumed" if any(source.field == "presumption" for source in self.sources) else "likely"

    @property
    def label(self) -> str:
        """What every screen calls it, so that only a motion that carried reads as a decision."""
        if self.status == "presumed":
            return f"Motion, presumed {self.result}"
        name = self.kind.capitalize()
        if self.result not in (None, "carried"):
            name = "Deferred" if self.result == "deferred" else f"Motion {self.result}"
        elif self.result is None and any(source.field in ("motion", "mover") for source in self.sources):
            name = "Motion, result not recorded"
        return name if self.recorded else f"Likely {name.lower()}"


@dataclass(frozen=True)
class Segment:
    """One topic of a meeting. Two segments share a turn when their boundary falls inside it."""

    sentences: range
    first_turn: int
    last_turn: int
    title: str
    topics: tuple[Tag, ...]
    mentions: tuple[Tag, ...]
    # The title of the record's own section that holds this segment.
    heading: str | None = None
    outcomes: tuple[Outcome, ...] = ()


@dataclass(frozen=True)
class AnnotatedMeeting:
    """A meeting and the segments that cover it, in order."""

    meeting: Meeting
    segments: tuple[Segment, ...]
