"""Who a written record lists as present, as absent, or as having sent apologies."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from annotate.languages import Language, LazyPattern
from annotate.people.identity import may_be, parts_of
from annotate.people.names import CAPITAL, name_finder
from annotate.records import Turn

_SIDES = ("apologies", "absent", "present")
# Stands for the side of a label such as "Councillors:".
_TITLE = "title"
_LONGEST_TURN = 3000
_ITEM_NUMBER = re.compile(r"\W*(?:\w{0,4}\d[\w./-]*[.):]?|\(?[a-z]\)) +")
_ASIDE = re.compile(r"\([^()]*\)?|@\S+| [-–] [a-z][^,;]*")


class Roll(NamedTuple):
    """`absent` is everyone recorded as not there, and `apologies` those of them who said so."""

    present: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    apologies: tuple[str, ...] = ()


def read_roll(turns: Sequence[Turn], language: Language) -> Roll:
    """Someone who is listed both ways came late or left early, and so was present."""
    sides: dict[str, dict[str, None]] = {side: {} for side in _SIDES}
    for side, name in _reader(language).entries(turns):
        sides[side][name] = None
    present = sides["present"]
    absent = _fullest([name for name in sides["absent"] | sides["apologies"] if name not in present])
    apologies = [name for name in absent if any(may_be(it, name) for it in sides["apologies"])]
    return Roll(tuple(present), tuple(absent), tuple(apologies))


def _fullest(names: list[str]) -> list[str]:
    """Apologies are often given twice, the second time by surname."""
    return [name for name in names if not any(may_be(name, it) and not may_be(it, name) for it in names)]


def _in_full(name: str, everyone: list[str]) -> str:
    fuller = [it for it in everyone if may_be(name, it) and len(it) > len(name)]
    return fuller[0] if len({parts_of(it) for it in fuller}) == 1 else name


class _RollReader:
    def __init__(self, language: Language) -> None:
        lists = language.pattern
        self._names = name_finder(language)
        sides = "|".join(f"(?P<{side}>{lists(f'roll.{side}')})" for side in _SIDES)
        titles = lists("people.titles", "people.plurals", "people.men", "people.women", "people.courtesies")
        label = rf"\b(?:{sides}|(?P<group>{lists('roll.groups')}))\b"
        self._label = LazyPattern(label, re.I)
        self._side = LazyPattern(rf"\W*(?:{sides})\W*", re.I)
        # "Members present:", "Present (remotely)", "Apologies Cllr Ash", "Present 5 - Ash".
        tail = r"(?: \([^()]*\)| (?:were|was|via \w+|in person|remotely|online|virtually|at roll call))?"
        lead = rf"(?:(?!{lists('roll.nobody')} )[\w/&'’-]+[ /]){{0,4}}?"
        mark = rf"(?: ?[:|–—-]+ ?|\W*$|\.? (?={titles}\b|\d+ ?[-–]|(?-i:{CAPITAL}\.? {CAPITAL})))(?:\d+ ?[-–] ?)?"
        self._opening = LazyPattern(lead + label + tail + mark, re.I)
        self._inner = LazyPattern(rf"(?:{lists('roll.groups')} |also )?{label}{tail} ?: ?", re.I)
        self._status = LazyPattern(rf"(?:[|(:–—-] ?| )(?i:{sides})\)?(?= ?(?:[|,;.]|$))")
        self._attendance = LazyPattern(rf"\b{lists('roll.present')}\W*(?:/|{lists('people.links')}) ", re.I)
        self._group = LazyPattern(rf"\b{lists('people.plurals')}\b", re.I)
        self._in_sentence = {
            (side, where): LazyPattern(rf"\b{lists(f'roll.{side}_{where}')}(?!\w):?", re.I)
            for side in _SIDES
            for where in ("before", "after")
        }
        self._any_sentence = LazyPattern("|".join(it.pattern for it in self._in_sentence.values()), re.I)
        ayes = rf"(?:^\W*|[.:] ){lists('votes.for')} ?:|\w ?[-–] ?{lists('spoken.for')},"
        self._vote = LazyPattern(ayes, re.I)
        clause = rf"{CAPITAL}\w*\.?(?: {CAPITAL}\w*\.?){{0,2}} (?!{lists('people.links', 'people.particles')} )[a-z]"
        self._sentence_end = re.compile(rf"(?<=[a-z)]{{2}})\. (?={clause})")
        self._unfinished = re.compile(rf"(?:,|\b{titles}\.?|\b{lists('people.links')}|\b(?-i:{CAPITAL})\.?)$", re.I)
        self._small = (
            language.words("people.particles") | language.words("people.links") | language.words("details.name_links")
        )

    def entries(self, turns: Sequence[Turn]) -> Iterator[tuple[str, str]]:
        """Each name with its side. Somebody whom a sentence names in short may also be named in full."""
        listed, told = (list(self._people(lines)) for lines in self._lines(turns))
        yield from listed
        for side, name in told:
            yield side, _in_full(name, [other for its_side, other in listed + told if its_side == side])

    def _people(self, lines: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        for side, line in lines:
            statuses = list(self._status.finditer(line))
            start = 0
            for status in statuses:
                *earlier, last = self._names.listed(line[start : status.start()]) or [""]
                yield from ((side, name) for name in earlier if "|" not in line)
                if name := earlier[0] if earlier and "|" in line else last:
                    yield status.lastgroup or side, name
                start = status.end()
            yield from ((side, name) for name in self._names.listed(line[start:]))

    def _lines(self, turns: Sequence[Turn]) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """The lists of names, each with its side and with wrapped lines joined; and the names in sentences."""
        lines: list[tuple[str, str]] = []
        # What sentences say, such as "Mayor Ash called the meeting to order".
        told: list[tuple[str, str]] = []
        side: str | None = None
        columns: list[str | None] = []
        at_head, awaiting = True, False
        for above, turn, below in zip([Turn(""), *turns], turns, [*turns[1:], Turn("")], strict=False):
            text = turn.text[:_LONGEST_TURN]
            if vote := self._vote.search(text):
                told += self._in_prose(text[: vote.start()])
                break
            if number := _ITEM_NUMBER.match(text):
                text = text[number.end() :]
                if turn.form == "heading" or (side and not (self._names.at(text, 0) and self._is_list(below.text))):
                    side, at_head = None, at_head and turn.form != "heading"
            may_label = (self._label if at_head else self._side).may_match(text)
            if not (side or columns or may_label or self._any_sentence.may_match(f"{text} {below.text}")):
                continue
            cells = text.split(" | ")
            if len(cells) > 1 and all(heads := [self._side.fullmatch(cell) for cell in cells]):
                columns = [head and head.lastgroup for head in heads]
                continue
            if len(cells) == len(columns):
                lines += [(column, cell) for column, cell in zip(columns, cells, strict=True) if column]
                continue
            columns, before = [], len(lines)
            if (at_head or side) and self._has_status(text):
                side = side or "present"
                lines.append((side, text))
                continue
            # "Members:" labels nobody where it ends the sentence "It was sent to the".
            in_sentence = above.text.rpartition(" ")[2] in self._small and not self._is_list(above.text)
            for label, words in self._labelled(text, (at_head or side is not None) and not in_sentence):
                # In "Apologies: Councillors: Ash" the second label only says who.
                side = side if label == _TITLE and awaiting else "present" if label == _TITLE else label or side
                awaited, awaiting = awaiting, (awaiting or label is not None) and not words.strip()
                if not words.strip():
                    continue
                listed = self._first_sentence(words)
                if label and not self._is_list(listed) and self._opens_with_title(listed):
                    listed = self._leading_list(listed)
                goes_on = (
                    not label and 0 < before == len(lines) and lines[-1][0] == side and self._is_wrapped(lines[-1][1])
                )
                if (
                    not label
                    and side
                    and lines
                    and not awaited
                    and self._is_past(lines[-1][1], listed, listed != words)
                ):
                    side = None
                wraps = words[-1] not in ".:" or self._unfinished.search(words[-30:])
                whole = f"{words} {below.text}" if wraps else words
                if not side or not self._is_list(listed):
                    told += self._in_prose(whole)
                    side = side if label and words.endswith(":") else None
                elif not label and not (goes_on and turn.form == "text") and self._is_title(turn, below):
                    side = side if side == "present" and self._opens_with_title(below.text) else None
                elif goes_on and ":" not in listed:
                    lines[-1] = (side, f"{lines[-1][1]} {listed}"[:_LONGEST_TURN])
                else:
                    lines.append((side, listed))
                    told += self._in_prose(whole[len(listed) :] if listed != words else "")
        return lines, told

    def _is_past(self, last: str, text: str, leads_in: bool) -> bool:
        """Whether it names nobody by a title or a given name, and stands after a full stop or `leads_in` to prose."""
        ended = (last.endswith(".") or leads_in) and not (self._unfinished.search(last[-30:]) or text.endswith(":"))
        return ended and not any(it.titled or self._names.is_given(it.text) for it in self._names.within(text[:200]))

    def _has_status(self, text: str) -> bool:
        """Whether it is a row such as "Ann Ash | Mayor | Absent"."""
        name = self._names.at(text, 0) if self._status.search(text) else None
        personal = name and (name.titled or " " in name.text or "|" in text) and not self._group.search(text)
        return bool(personal and self._is_list(text) and not text.endswith(":"))

    def _labelled(self, text: str, at_head: bool) -> Iterator[tuple[str | None, str]]:
        """A turn's stretches, each with the side that its label gives."""
        opening = self._opening.match(text)
        if opening and self._opens_with_title(text):
            opening = None
        inner = self._inner.finditer(text, opening.end() if opening else 0) if ":" in text else ()
        labels = [*([opening] if opening else []), *inner]
        labels = [label for label in labels if at_head or not label["group"]]
        yield None, text[: labels[0].start() if labels else None]
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            side = next((side for side in _SIDES if label[side]), _TITLE if self._group.match(label[0]) else "present")
            # Under "Attendance and apologies", those who came are listed first.
            side = "present" if side == "apologies" and self._attendance.search(label[0]) else side
            yield side, text[label.end() : following.start() if following else None]

    def _in_prose(self, text: str) -> Iterator[tuple[str, str]]:
        """From "Apologies were received from Cllr Ash" and "Councillors Ash and Birch were absent"."""
        if not self._any_sentence.may_match(text):
            return
        for (side, where), formula in self._in_sentence.items():
            for found in formula.finditer(text):
                if where == "after":
                    names = self._names.run_before(text, found.start())
                    yield (
                        side,
                        text[names[0].start : names[-1].end]
                        if names and (names[0].titled or side != "present")
                        else "",
                    )
                else:
                    yield side, self._leading_list(text[found.end() :])

    def _leading_list(self, text: str) -> str:
        """Up to the first word that no list of names would hold."""
        words = self._first_sentence(text).split(" ")
        depth = 0
        for number, word in enumerate(words):
            if (
                not depth
                and word[:1].islower()
                and word not in self._small
                and not self._opens_with_title(" ".join(words[number:][:3]))
            ):
                return " ".join(words[:number])
            depth += word.count("(") - word.count(")")
        return " ".join(words)

    def _first_sentence(self, text: str) -> str:
        ends = (end.start() for end in self._sentence_end.finditer(text))
        return text[: next((end for end in ends if not self._unfinished.search(text, max(0, end - 20), end)), None)]

    def _is_list(self, text: str) -> bool:
        words = [word for word in _ASIDE.sub("", text).split() if word[0].isalpha() and word not in self._small]
        lower = sum(word.islower() for word in words)
        return 4 * lower <= len(words) or (text.count(",") > 1 and 2 * text.count(",") >= len(words))

    def _opens_with_title(self, text: str) -> bool:
        name = self._names.at(text, 0)
        return bool(name and name.titled and text[: name.end].casefold() != name.text.casefold())

    def _is_title(self, turn: Turn, below: Turn) -> bool:
        """A heading may look like one more name, but it is set as a heading, or has prose below it."""
        if self._opens_with_title(turn.text) or "," in turn.text:
            return False
        if turn.form == "text" and self._opens_with_title(below.text) and not self._names.is_given(turn.text):
            return True
        return turn.form == "heading" or (
            turn.form == "text" and not self._is_list(below.text) and "(" not in turn.text
        )

    def _is_wrapped(self, line: str) -> bool:
        return (
            bool(self._unfinished.search(line[-30:]))
            or line.count("(") > line.count(")")
            or (line.count(",") > 1 and line[-1] not in ".)")
        )


@cache
def _reader(language: Language) -> _RollReader:
    return _RollReader(language)
