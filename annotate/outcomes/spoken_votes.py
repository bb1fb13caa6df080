"""Votes in a recording, from the chair's "the motion carries" back to the words that moved it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from annotate.annotations import SIDES, Outcome, Result, Tally, Votes, Wording
from annotate.outcomes.formulas import Formulas, after_gap
from annotate.outcomes.screening import sentences_with
from annotate.outcomes.votes import vote_reader
from annotate.people.identity import fuller_name
from annotate.text.analysis import Text

# In sentences: how long a debate may last, how near a second follows, and how long a roll call is.
_LONGEST_DEBATE, _SECONDED_WITHIN, _LONGEST_ROLL = 600, 6, 60


def spoken_votes(
    text: Text, written: Sequence[bool], formulas: Formulas, present: Sequence[str]
) -> Iterator[tuple[int, Outcome]]:
    """Each declared result, with the sentence at which its quotation starts. Captions mishear, so it is only likely."""
    earliest = 0
    for number in sentences_with(text, formulas.language.words("spoken.cues")):
        said, turn = text.sentence(number), text.sentence_turns[number]
        declared = _declaration(formulas).search(said)
        if not declared or said.endswith("?") or written[turn] or text.meeting.turns[turn].form == "paper":
            continue
        if not formulas.is_now(said, declared.start()):
            continue
        debate = range(max(earliest, number - _LONGEST_DEBATE), number)
        # A chair may say it twice.
        if len(debate) > 1 or not earliest:
            yield _Vote(text, formulas, present, debate).outcome(number, declared)
        earliest = number + 1


@cache
def _declaration(formulas: Formulas) -> re.Pattern[str]:
    lists = formulas.language.pattern
    results = "|".join(f"(?P<{result}>{lists(f'spoken.{result}')})" for result in get_args(Result))
    return re.compile(rf"\b{lists('spoken.motions')} (?:{results})\b", re.IGNORECASE)


class _Vote:
    """The sentences between one result and the next."""

    def __init__(self, text: Text, formulas: Formulas, present: Sequence[str], debate: range) -> None:
        self._text, self._formulas, self._present = text, formulas, present
        self._said = {number: text.sentence(number) for number in debate}
        self._sources: list[Wording] = []

    def outcome(self, number: int, declared: re.Match[str]) -> tuple[int, Outcome]:
        self._said[number] = declared.string
        moving = self._last("spoken.moving")
        worded = moving is not None and len(self._formulas.substance(self._said[moving])) > 1
        item = None if worded else self._last("spoken.items", before=moving)
        quoted = sorted({it for it in (item, moving, number) if it is not None})
        mover = self._named("mover", "spoken.moved_by", moving) if moving is not None else None
        seconder = self._named("seconder", "spoken.seconded_by", moving) if moving is not None else None
        result: Result = next(name for name in get_args(Result) if declared[name])
        if result == "carried" and moving is not None and self._formulas.has(self._said[moving], "motions.deferring"):
            result = "deferred"
        self._note("result", number, declared[0])
        counts = vote_reader(self._formulas.language).score(declared.string[declared.end() :][:30])
        is_plain = counts and (result != "lost" or counts["for"] <= counts["against"])
        votes = self._roll_call(max(number - _LONGEST_ROLL, quoted[-2] + 1 if len(quoted) > 1 else 0), number)
        return quoted[0], Outcome(
            "decision",
            "\n".join(self._said[it] for it in quoted),
            int(self._text.sentence_turns[quoted[0]]),
            recorded=False,
            result=result,
            mover=mover,
            seconder=seconder,
            votes=votes,
            tally=Tally(*map(counts.get, SIDES)) if is_plain else None,
            sources=tuple(self._sources),
        )

    def _last(self, formula: str, before: int | None = None) -> int | None:
        numbers = (it for it in reversed(self._said) if before is None or it <= before)
        return next((it for it in numbers if self._formulas.has(self._said[it], formula)), None)

    def _note(self, field: str, number: int, words: str) -> None:
        self._sources.append(Wording(field, int(self._text.sentence_turns[number]), words))

    def _named(self, role: str, formula: str, moving: int) -> str | None:
        """Whom the chair names just after the motion. In so quick an exchange a caption's speaker is often wrong."""
        found = {
            name.text: (number, said[name.start : name.end])
            for number in range(moving, moving + _SECONDED_WITHIN)
            for said in [self._said.get(number, "")]
            for it in self._formulas.any_of(formula).finditer(said)
            if (name := self._formulas.names.at(said, after_gap(said, it.end()))) and name.titled
        }
        if len(found) != 1:
            return None
        [(person, source)] = found.items()
        self._note(role, *source)
        return fuller_name(person, self._present)

    def _roll_call(self, first: int, result: int) -> Votes:
        """The clerk calls "Councilmember Ash?", and the next sentence is the answer."""
        sides: dict[str, str] = {}
        for number in range(first, result):
            called, answer = self._said.get(number, "").rstrip(".?"), self._said.get(number + 1, "").rstrip(".!")
            name = self._formulas.names.before(called, len(called))
            side = next((it for it in SIDES if self._formulas.any_of(f"spoken.{it}").fullmatch(answer)), None)
            if name and name.titled and side:
                sides[fuller_name(name.text, self._present)] = side
                self._note("votes", number + 1, answer)
        return Votes(*(tuple(name for name, its in sides.items() if its == side) for side in SIDES))
