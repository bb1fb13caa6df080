"""Who voted how, and how many: "AYES: Ash, Birch", "Cole dissenting", "Ash - yes", "carried 4-1"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from annotate.annotations import SIDES, Outcome, Result, Tally, Wording
from annotate.languages import Language, LazyPattern
from annotate.outcomes.screening import is_spoken
from annotate.outcomes.statements import Statement
from annotate.people.identity import may_be
from annotate.people.names import name_finder
from annotate.text.analysis import Text

# "(Y-4; N-1)" or "(Ayes: 5)", and the disposition in capitals that may follow.
# A pattern that opens with a plain character is searched for much faster.
_COUNT = r"\((?:Y-|(?:Aye|Yea)s[-: ]+)(\d+)(?:[^()]{0,40}?\bN\w{0,3}[-: ]+(\d+))?[^()]{0,80}\) ?"
_TALLY = re.compile(rf"{_COUNT}(?:{_COUNT})*(?:[A-Z]{{2,}}\b ?)*")
_ITEM_NUMBER = re.compile(r"(?<![^\s*-])(?<!No\. )(?<!the )\d{1,4}\.? (?=[A-Z][a-z]+ )")
# In characters: the longest item, and the longest line of a roll call.
_LONGEST_ITEM, _SHORT = 600, 60


class Division(NamedTuple):
    """The names and the numbers that one sentence gives for each side."""

    names: dict[str, list[str]]
    counts: dict[str, int]
    # The side whose list may go on in the next sentence.
    open_side: str | None


class VoteReader:
    """One language's ways to record a vote, from the tables `votes`, `voted` and `counts` of its file."""

    def __init__(self, language: Language) -> None:
        lists, self._names = language.pattern, name_finder(language)
        self._numbers = {word: value for value, word in enumerate(language.phrases("counts.numbers"))}
        number = rf"(\d{{1,3}}|{lists('counts.numbers')})"
        labels = "|".join(f"(?P<{side}>{lists(f'votes.{side}')})" for side in (*SIDES, "others"))
        marks, count = r"(?: ?[:|–—-])*", r"(?: ?\(?(?P<count>\d{1,3})\b(?![-/.]\d)\)?)?"
        self._label = LazyPattern(rf"\b(?:{labels})\b(?P<marks>{marks}{count}{marks}) ?", re.IGNORECASE)
        voted = "|".join(f"(?P<{side}>{lists(f'voted.{side}')})" for side in SIDES)
        self._voted = LazyPattern(rf"\b(?:{voted})(?!\w)", re.IGNORECASE)
        counted = rf"\b{number}(?: \(\d+\))? (?:{lists('counts.units')} )?(?:{voted})(?!\w)"
        self._counted = LazyPattern(counted, re.IGNORECASE)
        score = rf"{number}(?: ?[-–] ?| {lists('counts.between')} ){number}(?: ?[-–] ?(\d{{1,2}}))?"
        self._score = LazyPattern(rf"(?<![\w/.$£€-]){score}(?![\w/-]|[.:]\d)", re.IGNORECASE)
        self._plural = LazyPattern(lists("people.plurals"), re.IGNORECASE)

    def division(self, statement: Statement, open_side: str | None, present: Sequence[str]) -> Division:
        text = statement.text
        if statement.speaker and (answer := self._voted.fullmatch(text.strip(" ."))) and answer.lastgroup:
            return Division({answer.lastgroup: [statement.speaker]}, {}, None)
        going_on = {open_side: run} if open_side and (run := self._whole_list(text)) else {}
        if not (going_on or statement.cued or len(text) < _SHORT or text.count(",") > 1):
            return Division({}, {}, None)
        names, counts, open_side = self._after_labels(text, Division(going_on, {}, open_side if going_on else None))
        if not counts and statement.cued:
            counted = reversed([*self._counted.finditer(text)])
            counts = {next(side for side in SIDES if it[side]): self._number(it[1]) for it in counted}
        return Division(names or self._before_votes(text, present), counts, open_side)

    def score(self, text: str) -> dict[str, int]:
        """The numbers in "4-1", "4-1-2" or "four votes to one"."""
        found = self._score.search(text)
        return {side: self._number(it) for side, it in zip(SIDES, found.groups(), strict=True) if it} if found else {}

    def _whole_list(self, text: str) -> list[str]:
        run = self._names.run_from(text, 0)
        rest = text[run[-1].end :] if run else ""
        is_whole = not re.search(r"\b[a-z]{2}", rest) and not self._voted.match(rest.lstrip(" ,-–:"))
        return [name.text for name in run] if is_whole else []

    def _after_labels(self, text: str, division: Division) -> Division:
        """In "Ayes: Ash, Birch" and "For (2): Ash and Birch"."""
        names, counts, open_side = division
        for label in self._label.finditer(text):
            lead, rest = text[: label.start()].rstrip(), text[label.end() :]
            # "Ayes 3, Noes 2 (Ash, Birch)"
            counted = label["count"] and rest[:1] in ",.;(" and (counts or not lead)
            run = self._names.run_from(text, label.end() + bool(counted and rest.startswith("(")))
            opens = not lead or lead[-1] in ".;:)" or (label[0][:3].isupper() and lead[-1] not in "-–,(")
            marked = label["marks"].strip(" ()0123456789")
            lists = (
                marked or not rest or self._plural.match(rest) or (run and (run[0].titled or " " in label[0].strip()))
            )
            if ":" not in marked and not (counted or (opens and lists)):
                continue
            side = next((side for side in SIDES if label[side]), None)
            if side and run:
                names[side] = [*names.get(side, ()), *(name.text for name in run)]
            if side and label["count"]:
                counts[side] = int(label["count"])
            open_side = None if text[run[-1].end if run else label.end() :].strip(" ,") else side
        return Division(names, counts, open_side)

    def _before_votes(self, text: str, present: Sequence[str]) -> dict[str, list[str]]:
        """In "Ash and Birch voted against" and "Ash - yes". A name must be plainly one: "Rail Against Cuts" is not."""
        names: dict[str, list[str]] = {}
        votes, start = list(self._voted.finditer(text)), 0
        for vote in votes:
            lead, start = text[start : vote.start()].rstrip(" :(|–—-"), vote.end()
            plain = not present and (len(votes) > 1 or len(text) < _SHORT or " " in vote[0])
            for name in self._names.run_before(lead, len(lead)):
                if vote.lastgroup and (plain or name.titled or any(may_be(name.text, it) for it in present)):
                    names.setdefault(vote.lastgroup, []).append(name.text)
        return names

    def _number(self, word: str) -> int:
        return int(word) if word.isdigit() else self._numbers.get(word.lower(), 0)


@cache
def vote_reader(language: Language) -> VoteReader:
    return VoteReader(language)


def tallied_items(text: Text) -> Iterator[tuple[int, Outcome]]:
    """Items whose only record is a count in brackets, each quoted from its number: "41 Name a street (Y-4; N-1)"."""
    previous = 0
    for tally in _TALLY.finditer(text.body):
        line = text.body.rfind("\n", 0, tally.start() - 1) + 1
        numbers = list(_ITEM_NUMBER.finditer(text.body, max(previous, tally.start() - _LONGEST_ITEM), tally.start()))
        start = numbers[-1].start() if numbers else max(previous, line)
        previous = tally.end()
        sentence = int(text.token_sentences[text.starts.searchsorted(start)])
        turn = int(text.sentence_turns[sentence])
        if not is_spoken(text.meeting.turns[turn]) and text.meeting.turns[turn].form != "paper":
            counts = Tally(int(tally[1]), int(tally[2]) if tally[2] else None)
            source = Wording("result", int(text.turn_edges.searchsorted(tally.start(), "right")) - 1, tally[0].strip())
            words = " ".join(text.body[start : tally.end()].split())
            carried = int(tally[1]) > (counts.against or 0) and not re.search("FAIL|DENIED", tally[0])
            result: Result = "carried" if carried else "lost"
            yield sentence, Outcome("decision", words, turn, True, result=result, tally=counts, sources=(source,))
