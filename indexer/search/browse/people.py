"""The people of an archive: the meetings that each attended, and what they said, moved, voted and owe."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from annotate.errors import MinutebookError
from annotate.languages import ANY_LANGUAGE
from annotate.people.identity import Identities, MeetingNames, may_be, parts_of
from annotate.people.names import name_finder
from annotate.records import PAPERS
from indexer.backends import fields as index_fields
from indexer.backends.base import Facet
from indexer.documents import MeetingCard
from indexer.search.browse.outcome_lists import NameTest, OutcomeRow, matching_rows
from indexer.search.query.model import Query
from indexer.search.query.resolving import make_plan
from indexer.search.query.speakers import bearers
from indexer.search.snapshot import MOST_VALUES, Snapshot, did_you_mean
from indexer.spreadsheet import csv_line

_MEETING_ROLES = ("attended", "absent", "apologies", "spoke")
_OUTCOME_ROLES = ("moved", "seconded", "voted_for", "voted_against", "abstained", "actions")
# A recogniser numbers the voices anew in each recording.
_NUMBERED_VOICE = re.compile(r"(?i)(?:speaker|spk)[ _]?\d+")
_VOTER_ROLES = frozenset(_OUTCOME_ROLES[2:5])


@dataclass(frozen=True)
class Person:
    """Somebody under their fullest name, with how many meetings or outcomes they have a part in."""

    name: str
    # Every way in which the records write the name.
    spellings: tuple[str, ...]
    # Others who may be the same person. Nothing is merged until a correction says so.
    may_be: tuple[str, ...]
    first_date: datetime.date | None
    last_date: datetime.date | None
    attended: int
    absent: int
    apologies: int
    spoke: int
    moved: int
    seconded: int
    voted_for: int
    voted_against: int
    abstained: int
    actions: int


@dataclass(frozen=True)
class People:
    """Those who attended most come first."""

    rows: tuple[Person, ...]

    def csv(self) -> str:
        """The rows for a spreadsheet, below a line of column names."""
        names = [it.name for it in fields(Person)]
        cells = ([getattr(person, name) for name in names] for person in self.rows)
        return csv_line(names) + "".join(
            csv_line(list(it) if isinstance(it, tuple) else it for it in row) for row in cells
        )


@dataclass(frozen=True)
class PersonRecord:
    """What lies behind a person's counts, newest first. `said` finds their speech, if they spoke."""

    person: Person
    attended: tuple[MeetingCard, ...]
    absent: tuple[MeetingCard, ...]
    apologies: tuple[MeetingCard, ...]
    spoke: tuple[MeetingCard, ...]
    moved: tuple[OutcomeRow, ...]
    seconded: tuple[OutcomeRow, ...]
    voted_for: tuple[OutcomeRow, ...]
    voted_against: tuple[OutcomeRow, ...]
    abstained: tuple[OutcomeRow, ...]
    actions: tuple[OutcomeRow, ...]
    said: Query | None


@dataclass
class _Roles:
    """The meetings and outcomes in which one person has a part, by role."""

    spellings: set[str] = field(default_factory=set)
    voices: set[str] = field(default_factory=set)
    meetings: dict[str, dict[str, MeetingCard]] = field(default_factory=lambda: defaultdict(dict))
    outcomes: dict[str, list[OutcomeRow]] = field(default_factory=lambda: defaultdict(list))


class Directory:
    """Everyone in one state of an index. It reads all meetings and outcomes once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        meetings = [it for it in snapshot.reader.meetings() if it.card.kind not in PAPERS]
        meetings.sort(key=lambda it: it.card.date or datetime.date.min, reverse=True)
        rows = matching_rows(Query(), snapshot, ("decision", "action"))
        named = [(row, role, name) for row in rows for role, name in _roles(row)]
        others = defaultdict(list)
        for row, _, name in named:
            others[row.meeting.id].append(name)
        names_by_meeting = {
            it.card.id: MeetingNames(it.card.series, (*it.attendees, *it.absent), (*it.speakers, *others[it.card.id]))
            for it in meetings
        }
        self._identities = Identities(names_by_meeting)
        self._people: dict[str, _Roles] = defaultdict(_Roles)
        for it in meetings:
            lists = ((*it.attendees, *it.speakers), it.absent, it.apologies, it.speakers)
            for role, names in zip(_MEETING_ROLES, lists, strict=True):
                for name in names:
                    parts = self._parts(name, it.card.id)
                    parts.meetings[role][it.card.id] = it.card
                    parts.voices.update([name] if role == "spoke" else ())
        for row, role, name in named:
            self._parts(name, row.meeting.id).outcomes[role].append(row)

    def people(self, name: str, query: Query) -> People:
        """Those whom a name may mean, or else all, counted within the meetings that a query matches."""
        within = self._meetings(query)
        found = (self._person(it, within) for it in (self._named(name) if name else self._persons()))
        active = [it for it in found if any(getattr(it, role) for role in (*_MEETING_ROLES, *_OUTCOME_ROLES))]
        return People(tuple(sorted(active, key=lambda it: (-it.attended, it.name))))

    def record(self, name: str, query: Query) -> PersonRecord:
        found = self._named(name)
        if len(found) != 1:
            near = found or get_close_matches(name, self._people, 3)
            problem = "may mean several people" if found else "is nobody in this archive"
            raise MinutebookError(f"{name!r} {problem}{did_you_mean(near[:8])}")
        within, voices = self._meetings(query), tuple(sorted(self._people[found[0]].voices))
        meetings, outcomes = self._lists(found[0], within)
        lists: dict[str, Any] = {**meetings, **outcomes}
        return PersonRecord(self._person(found[0], within), **lists, said=Query(speakers=voices) if voices else None)

    def test(self, *names: str | None) -> NameTest | None:
        """Tells whether a name in a meeting is one of these people, however that record writes it."""
        if not any(names):
            return None
        wanted = {person for name in names if name for person in self._named(name)}
        return lambda written, meeting: any(self._identities.person(it, meeting) in wanted for it in _each(written))

    @cached_property
    def _doubts(self) -> dict[str, list[str]]:
        return self._identities.doubts(self._people)

    def _persons(self) -> Iterator[str]:
        """An office that owes a task, or a voice such as "Speaker 2", is listed only when it is asked for by name."""
        names = name_finder(ANY_LANGUAGE)
        for name, parts in self._people.items():
            if _NUMBERED_VOICE.fullmatch(name):
                continue
            if parts.meetings or parts.outcomes.keys() & _VOTER_ROLES or names.is_person(name):
                yield name

    def _parts(self, name: str, meeting: str) -> _Roles:
        parts = self._people[self._identities.person(name, meeting)]
        parts.spellings.add(name)
        return parts

    def _named(self, name: str) -> list[str]:
        if name in self._people:
            return [name]
        same = [it for it in self._people if parts_of(it) == parts_of(name)]
        shorter = [it for it in self._people if may_be(name, it)]
        longer = (it for it in self._people if parts_of(it).given and may_be(it, name))
        return sorted(same or shorter or bearers(name, self._people) or longer)

    def _meetings(self, query: Query) -> set[str] | None:
        if query == Query():
            return None
        clause = make_plan(query, self._snapshot).matching()
        return set(self._snapshot.counts(clause, Facet(index_fields.MEETING, MOST_VALUES)))

    def _lists(
        self, name: str, within: set[str] | None
    ) -> tuple[dict[str, tuple[MeetingCard, ...]], dict[str, tuple[OutcomeRow, ...]]]:
        parts = self._people[name]
        return (
            {
                role: tuple(it for it in parts.meetings.get(role, {}).values() if within is None or it.id in within)
                for role in _MEETING_ROLES
            },
            {
                role: tuple(it for it in parts.outcomes.get(role, ()) if within is None or it.meeting.id in within)
                for role in _OUTCOME_ROLES
            },
        )

    def _person(self, name: str, within: set[str] | None) -> Person:
        meetings, outcomes = self._lists(name, within)
        cards = [
            *(it for each in meetings.values() for it in each),
            *(it.meeting for each in outcomes.values() for it in each),
        ]
        dates = [card.date for card in cards if card.date]
        return Person(
            name,
            tuple(sorted(self._people[name].spellings)),
            tuple(self._doubts.get(name, ())),
            min(dates, default=None),
            max(dates, default=None),
            *map(len, (*meetings.values(), *outcomes.values())),
        )


def _roles(row: OutcomeRow) -> Iterator[tuple[str, str]]:
    it = row.outcome
    lists = (_each(it.mover), _each(it.seconder), *it.votes.by_side.values(), _each(it.owner))
    return ((role, name) for role, names in zip(_OUTCOME_ROLES, lists, strict=True) for name in names)


def _each(names: str | None) -> Iterable[str]:
    """A task may have several owners: "Ash and Birch"."""
    return filter(None, re.split(rf" ?/ ?| {ANY_LANGUAGE.pattern('people.links')} ", names or ""))
