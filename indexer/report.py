"""The report of a run: what became of every file."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["added", "updated", "unchanged", "removed", "skipped", "failed", "joined"]
# The first four count meetings, the others files. A chat that "joined" its transcript is part of that meeting.
COUNTED: tuple[Status, ...] = ("added", "updated", "unchanged", "removed", "skipped", "failed")

Notify = Callable[[str], object]
# Is told the name of a stage, how many of its records are done, and how many it has.
Progress = Callable[[str, int, int], object]


class DateNotice(str):
    """A doubt about a meeting's date. It is dropped if another file or a correction gives the date."""


class MissingProgramNotice(str):
    """Something was left unread for want of a program."""


def reworded(notice: str, text: str) -> str:
    """The text, as the same kind of notice."""
    return type(notice)(text)


def silent(*_: object) -> None:
    """For a caller who wants no notices and no progress."""


def counted(number: int, noun: str = "meeting") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Entry(NamedTuple):
    """A file that holds several meetings has an entry for each."""

    path: str
    status: Status
    reason: str | None = None
    meeting: str | None = None


@dataclass(frozen=True)
class Report:
    entries: tuple[Entry, ...]
    notices: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(entry.status for entry in self.entries)
        return {status: found[status] for status in COUNTED}

    def with_failures(self, reasons: Mapping[str, str]) -> "Report":
        """For meetings, by id, that were read but could not be annotated or indexed."""
        failed = (
            it._replace(status="failed", reason=reasons[it.meeting]) if it.meeting and it.meeting in reasons else it
            for it in self.entries
        )
        return Report(tuple(failed), self.notices)

    @property
    def failed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.status == "failed"]
