"""Tasks in a written record: who is to do what, and by when."""

import datetime
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from annotate.annotations import Outcome, Wording
from annotate.languages import Language, LazyPattern
from annotate.memo import memoised
from annotate.outcomes.deadlines import find_deadline
from annotate.outcomes.formulas import WORD, Formulas
from annotate.outcomes.owners import Owners
from annotate.outcomes.statements import MARKER, Statement, quoted
from annotate.outcomes.verdicts import read_deciding
from annotate.people.identity import people_called
from annotate.text.english import usage
from annotate.text.folding import fold

_CLAUSE_END = re.compile(r"(?:^\W*|[,;:.)–-] +)$")
# In sentences: how far a labelled task may run. In characters: the shortest task before its label.
_LABEL_REACH, _SHORTEST_TASK = 4, 20


class ActionReader:
    """Reads the tasks of one meeting, by the table `actions` of its language."""

    def __init__(self, formulas: Formulas, present: Sequence[str], date: datetime.date | None) -> None:
        self._formulas, self._language, self._date = formulas, formulas.language, date
        self._present, self._owners = present, Owners(formulas, present)

    def read(self, statements: Sequence[Statement], decided: Mapping[int, bool]) -> Iterator[tuple[int, Outcome]]:
        """Each task with its sentence. `decided` has the sentences of motions, and whether each motion carried."""
        taken, is_cue = 0, _cue_test(self._language)
        # A label below a task, as from a column of actions, replaces what its own words gave.
        tasks: dict[int, Outcome] = {}
        for number, statement in enumerate(statements):
            if number < taken or not any(map(is_cue, statement.text.split())):
                continue
            label = self.label_in(statement.text)
            # Some clerks head a motion "ACTION:".
            if label and (label.start() or number not in decided):
                taken, first, action = self._labelled(statements, number, label)
                tasks[first.sentence] = action
            elif statement.form != "heading" and decided.get(number, True) and not statement.text.endswith("?"):
                in_decision = number in decided
                above = statement if statement.opens_turn else statements[number - 1]
                found = self._assigned(statement, above, in_decision) or self._unassigned(statement, in_decision)
                if found:
                    # Of a decision, only the task is quoted again.
                    text = statement.text[found[0] if in_decision else 0 :]
                    tasks[statement.sentence] = self._action(text, statement.turn, found[1])
        yield from tasks.items()

    def marked(self, text: str, turn: int, owner: str | None = None) -> Outcome:
        """A task that the record marks as one, so that whoever opens it is its owner: "ada to call the bank"."""
        link = _link(self._language).search(text)
        lead = text[: link.start()] if link else ""
        ordinary = self._language.words("actions.tasks") | self._language.stop_words
        is_handle = re.fullmatch(r"@?[a-z][\w-]*", lead) and lead not in ordinary
        opens = is_handle or (self._owners.is_owner(lead, anyone=True) and not self._is_pronoun(lead))
        return self._action(text, turn, owner or (lead if opens else self._owners.marked(text)))

    def label_in(self, text: str) -> re.Match[str] | None:
        """A label is in capitals, or has a colon and opens its sentence, a bracket or a cell."""
        for label in _label(self._language).finditer(text):
            lead = text[: label.start()]
            if not text[label.end() :].strip(" .") or self._formulas.ends(lead, "motions.drafts", "bodies"):
                continue
            opens = not WORD.search(lead) or (label[0][0].isupper() and lead.endswith(("(", "[", "- ", "– ", "| ")))
            if (label[0][:4].isupper() and not text.isupper()) or (opens and label["colon"]):
                return label
        return None

    def _action(self, text: str, turn: int, owner: str | None) -> Outcome:
        due, day = find_deadline(text, self._language, self._date)
        sources = tuple(Wording(field, turn, words) for field, words in (("owner", owner), ("due", due)) if words)
        person = self._owners.person(owner) if owner else None
        return Outcome("action", text, turn, True, person, due=due, due_date=day, sources=sources)

    def _labelled(
        self, statements: Sequence[Statement], number: int, label: re.Match[str]
    ) -> tuple[int, Statement, Outcome]:
        """The number of the sentence after a labelled task, its first sentence, and the task."""
        statement, end = statements[number], number + 1
        owner = statement.text[label.end() :].strip(" .)]")
        # "Action: Clerk" names who is to do what stands before it.
        if self._owners.is_owner(owner, anyone=True):
            task = statements[number if label.start() > _SHORTEST_TASK else max(0, number - 1) : end]
            return end, task[0], self._action(quoted(task), task[0].turn, owner)
        for below in statements[end : number + _LABEL_REACH]:
            if below.opens_turn or self.label_in(below.text) or read_deciding(below.text, self._formulas):
                break
            end += 1
        given = label["owner"] if self._owners.is_owner(label["owner"] or "", anyone=True) else None
        return end, statement, self.marked(quoted(statements[number:end])[label.end() :], statement.turn, given)

    def _assigned(self, statement: Statement, above: Statement, in_decision: bool) -> tuple[int, str | None] | None:
        """Where a task that somebody has starts in a sentence, and the words for its owner."""
        text, formulas, stop_words = statement.text, self._formulas, self._language.stop_words
        for link in _link(self._language).finditer(text):
            lead = text[: link.start()].rstrip(" ,")
            asked = link["to"] and (link["task"] or formulas.any_of("actions.asks").may_match(lead))
            any_verb = link["undertakes"] or (link["should"] and in_decision) or asked
            any_verb = any_verb or self._is_promise(link, lead)
            if not (any_verb or (link["will"] and link["task"])) or fold(link["other"] or "") in stop_words:
                continue
            owner = self._owners.ending(lead) or (self._noted(statement, lead) if link["will"] else None)
            owner = owner or (_nickname(lead) if link["to"] and link["task"] else None)
            if owner and not statement.speaker and fold(owner) in self._language.words("actions.selves"):
                continue
            if not owner or not formulas.is_now(text, link.start()) or formulas.has(link[0], "motions.recalling"):
                continue
            if not self._is_pronoun(owner) and lead.endswith(owner):
                owner = self._owners.with_partners(lead, owner)
            start = len(lead) - len(owner) if lead.endswith(owner) else 0
            opens = _CLAUSE_END.search(lead[:start]) or MARKER.fullmatch(lead[:start])
            # "Ada, to clarify, ..." notes what she said.
            assigns = opens and (link["task"] or self._is_promise(link, lead)) and text[len(lead)] != ","
            if link["to"] and not assigns and not formulas.ends(lead[:start][-30:], "actions.asks"):
                continue
            # "Members agreed to" is a decision, and "members were asked to" a task.
            if (
                link["undertakes"]
                and formulas.ends(owner, "actions.everyone")
                and not formulas.has(link[0], "actions.asks")
            ):
                continue
            if not self._is_pronoun(owner):
                return start, owner
            # "She would open on Sundays" undertakes something only if she is known and it is reported of her.
            subject = self._subject(statement, above)
            if subject or start or not link["will"]:
                return 0, subject
        return None

    def _is_promise(self, link: re.Match[str], lead: str) -> bool:
        """What somebody present "will" do, or is "to" do, is a task, whatever the verb."""
        if not self._formulas.starts(link["will"] or link["to"] or "", "actions.promises"):
            return False
        verb = link["other"] or ""
        is_deed = (
            verb.islower()
            and bool(link["will"] or usage(verb).verb)
            and verb not in self._language.words("actions.states")
        )
        name = self._formulas.names.before(lead, len(lead)) if is_deed else None
        return name is not None and bool(people_called(name.text, self._present))

    def _unassigned(self, statement: Statement, in_decision: bool) -> tuple[int, None] | None:
        """The same for a task that is requested or resolved, but given to nobody."""
        lists = ("actions.requests", "actions.errands") if in_decision else ("actions.requests",)
        found = self._formulas.any_of(*lists).search(statement.text)
        return (0, None) if found and self._formulas.is_now(statement.text, found.start()) else None

    def _noted(self, statement: Statement, lead: str) -> str | None:
        """Whoever is meant in "Ada, happy to help", "Ada: will call the bank" or "Ada saw it and will call"."""
        if self._formulas.ends(lead, "people.links") and (name := self._formulas.names.at(lead, 0)):
            return self._owners.ending(lead[: name.end])
        if lead.rstrip(" ") and not statement.text[: len(lead) + 1].endswith((",", ":")):
            return None
        return statement.speaker or self._owners.leading(statement.text)

    def _subject(self, statement: Statement, above: Statement) -> str | None:
        """Whom "he" means: whoever is speaking, or the only person in the sentence before."""
        name = self._formulas.names.at(statement.text, 0)
        named = statement.text[: name.end] if name and name.titled else None
        people = [it for it in self._formulas.names.within(above.text) if it.titled]
        if not named and len(people) == 1 and not people[0].start:
            named = above.text[: people[0].end]
        return statement.speaker or named or self._owners.leading(statement.text)

    def _is_pronoun(self, words: str) -> bool:
        return fold(words) in self._language.words("actions.pronouns")


def _nickname(lead: str) -> str | None:
    """In "Zorp to call the bank", a word that no dictionary has is somebody, though the roll names them otherwise."""
    return lead if lead.isalpha() and lead.istitle() and not usage(fold(lead)).is_in_dictionary else None


@cache
def _cue_test(language: Language) -> Callable[[str], bool]:
    """Whether a word may point to a task. In a language that lists none, any may."""
    cues = language.words("actions.cues")
    return memoised(lambda word: not cues or not cues.isdisjoint(re.findall(r"\w+", word.lower())))


@cache
def _label(language: Language) -> LazyPattern:
    ending = r"(?:[- ]\d{1,3})?(?: ?\((?P<owner>[^()]{2,40})\)(?=:))?(?:(?P<colon> ?:[-–\s]*| ?[-–—] |\]:? )| )"
    return LazyPattern(rf"\b{language.pattern('actions.labels')}{ending}", re.IGNORECASE)


@cache
def _link(language: Language) -> re.Pattern[str]:
    """The words between an owner and a task, with the task's verb."""
    lists = language.pattern
    adverb = rf"(?:{lists('actions.adverbs')} )?"
    links = "|".join(f"(?P<{name}>{lists(f'actions.{name}')})" for name in ("undertakes", "will", "to", "should"))
    verb = rf"(?:(?P<task>{lists('actions.tasks')})\b|(?P<other>\w+))"
    return re.compile(rf"(?:^| ){adverb}(?:{links}) {adverb}{verb}", re.IGNORECASE)
