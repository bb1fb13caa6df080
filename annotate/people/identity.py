"""Which names are one person: `J. Smith`, `Smith` and `JOHN SMITH`, where nobody else could be meant."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE
from annotate.text.folding import fold

_REMARK = re.compile(r"\s*[(\[|].*|\s[-–—/]\s.*|,.*")
_WORD = re.compile(r"[^\W_]+")
# How alike two surnames must be for one to be offered as a misspelling of the other.
_ALIKE = 0.85
# Two series whose rolls share this many surnames draw on the same members.
_COLLEAGUES = 5


class NameParts(NamedTuple):
    """A name's folded words. A single word is taken as the surname."""

    given: tuple[str, ...]
    surname: str
    # "men" or "women" where a title says so.
    sex: str | None


class MeetingNames(NamedTuple):
    """The names in one meeting's record. Those on its `roll` are different people."""

    series: str | None
    roll: Sequence[str]
    others: Sequence[str]


@lru_cache(maxsize=1 << 14)
def parts_of(name: str) -> NameParts:
    plain = re.sub(r"['’]\s?", "", fold(_REMARK.sub("", name) or name))
    words = _WORD.findall(_titles().sub("", plain) or plain)
    title = plain.split(" ")[0].rstrip(".")
    sex = next((it for it in ("men", "women") if len(title) > 1 and title in ANY_LANGUAGE.words(f"people.{it}")), None)
    # "Speaker 2" and "Grad B" have no surname that another name could share.
    if not words or len(words[-1]) == 1 or words[-1][0].isdigit():
        return NameParts((), plain, None)
    *given, surname = words
    return NameParts(tuple(given), surname, sex)


@lru_cache(maxsize=1)
def _titles() -> re.Pattern[str]:
    """A single letter is an initial, though "M." is a title in French."""
    titles = ANY_LANGUAGE.pattern("people.titles", "people.men", "people.women", "people.courtesies")
    return re.compile(rf"^(?:(?:{ANY_LANGUAGE.pattern('people.ranks')}[ -])*(?=\w\w){titles}\.? )+", re.IGNORECASE)


def may_be(short: str, full: str) -> bool:
    """Whether the first name could be a shorter way, or just another way, to write the second."""
    a, b = parts_of(short), parts_of(full)
    if a.surname != b.surname or (a.sex and b.sex and a.sex != b.sex) or len(a.given) > len(b.given):
        return False
    # A surname of several words: "van Dam" for "Ada van Dam".
    if a.given and a.given == b.given[-len(a.given) :] and (len(a.given[0]) > 1 or a.given[0] == "o"):
        return True
    return all(x == y or (len(x) == 1 and y.startswith(x)) for x, y in zip(a.given, b.given, strict=False))


def person_called(name: str, present: Iterable[str]) -> str | None:
    """The one person present whom a name, a first name or initials mean."""
    found = people_called(name, present)
    return found[0] if len({parts_of(it) for it in found}) == 1 else None


def people_called(name: str, present: Iterable[str]) -> list[str]:
    """All those present whom it could mean."""
    name, present = name.lstrip("@"), tuple(present)
    wanted = parts_of(name)
    found = [it for it in present if parts_of(it) == wanted] or [
        it for it in present if may_be(name, it) or (not wanted.given and wanted.surname in parts_of(it).given[:1])
    ]
    if not found and name.isupper():
        found = [it for it in present if "".join(word[0] for word in it.split()) == name]
    return found


def fuller_name(name: str, present: Iterable[str]) -> str:
    """The name of the one person present who is meant, unless this name says more."""
    person = person_called(name, present) if name else None
    return person if person and not (may_be(person, name) and len(person) < len(name)) else name


class Identities:
    """Each name of an archive under the fullest name of its bearer.

    A name joins a fuller one if that is the only one that it could stand for: in its own meeting, or else in its
    series, or else in the archive. For that last step a bare surname needs a series that has the same members.
    Two names on one roll are never one person.
    """

    def __init__(self, meetings: Mapping[str, MeetingNames]) -> None:
        self._meetings = meetings
        self._bearers: dict[str, dict[str, set[str | None]]] = defaultdict(lambda: defaultdict(set))
        self._apart: set[frozenset[NameParts]] = set()
        self._known: dict[tuple[str, str | None], str] = {}
        self._members: dict[str | None, set[str]] = defaultdict(set)
        for record in meetings.values():
            self._members[record.series].update(parts_of(name).surname for name in record.roll)
            namesakes = defaultdict(set)
            for name in (*record.roll, *record.others):
                self._bearers[parts_of(name).surname][name].add(record.series)
            for name in record.roll:
                namesakes[parts_of(name).surname].add(parts_of(name))
            self._apart |= {frozenset(pair) for names in namesakes.values() for pair in combinations(names, 2)}

    def person(self, name: str, meeting: str) -> str:
        """Who this name is in this meeting."""
        record = self._meetings[meeting]
        if name not in record.roll:
            name = person_called(name, record.roll) or name
        if (key := (name, record.series)) not in self._known:
            self._known[key] = self._fullest(*key)
        return self._known[key]

    def doubts(self, people: Iterable[str]) -> dict[str, list[str]]:
        """For each of these people, the others whom they may be: a namesake, a first name or a near spelling."""
        groups = defaultdict(list)
        for name in people:
            parts = parts_of(name)
            for key in {parts.surname[:2], *parts.given[:1]} | ({parts.surname} if not parts.given else set()):
                groups[key].append(name)
        doubts: dict[str, set[str]] = defaultdict(set)
        for names in groups.values():
            for a, b in combinations(names, 2):
                if not self._are_apart(a, b) and (_resembles(a, b) or _resembles(b, a)):
                    doubts[a].add(b)
                    doubts[b].add(a)
        return {name: sorted(others) for name, others in doubts.items()}

    def _are_apart(self, a: str, b: str) -> bool:
        return frozenset((parts_of(a), parts_of(b))) in self._apart

    def _share_members(self, a: str | None, b: str | None) -> bool:
        """As a council and its committees do."""
        return len(self._members[a] & self._members[b]) >= _COLLEAGUES

    def _fullest(self, name: str, series: str | None) -> str:
        bearers = self._bearers[parts_of(name).surname]
        fuller = [it for it in bearers if may_be(name, it) and not self._are_apart(name, it)]
        near = [it for it in fuller if series in bearers[it] or parts_of(it) == parts_of(name)]
        if not parts_of(name).given:
            if not any(parts_of(it).given for it in near):
                near += [it for it in fuller if any(self._share_members(series, other) for other in bearers[it])]
            best = _covering(near) or name
            return self._fullest(best, series) if parts_of(best).given else best
        return _covering(fuller) or _covering(near) or name


def _covering(names: Sequence[str]) -> str | None:
    """The name that all the others could stand for, in its plainest spelling."""
    best = max(names, key=_fullness, default=None)
    return best if best and all(may_be(name, best) for name in names) else None


def _fullness(name: str) -> tuple[int, int, bool, bool, int, str]:
    parts = parts_of(name)
    plain = not name.isupper() and not name.islower()
    return len(parts.given), len("".join(parts.given)), plain, not parts.given and bool(parts.sex), -len(name), name


def _resembles(short: str, full: str) -> bool:
    a, b = parts_of(short), parts_of(full)
    if a.sex and b.sex and a.sex != b.sex:
        return False
    if may_be(short, full) or (not a.given and len(a.surname) > 1 and a.surname in b.given[:1]):
        return True
    if a.surname == b.surname:
        return bool(a.given and b.given) and len(a.given[0]) > 1 and a.given[0][:2] == b.given[0][:2]
    alike = a.given == b.given and min(len(a.surname), len(b.surname)) > 4 and not a.surname[-1].isdigit()
    return alike and SequenceMatcher(None, a.surname, b.surname).ratio() >= _ALIKE
