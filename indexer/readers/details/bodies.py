"""Finds the name of the body that met, and spells it one way: "FINANCE & STAFF SUB-CTTEE" and the like."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE, ENGLISH, LazyPattern
from annotate.memo import memoised_by_line
from annotate.text.words import fold
from indexer.readers.details.top_lines import HELD, MEETING, OTHER_MEETING

_LEVELS = ("councils", "districts", "committees", "subcommittees")
_LEVEL = {word: level for level, name in enumerate(_LEVELS) for word in ANY_LANGUAGE.words(f"bodies.{name}")}
_LINKS = ANY_LANGUAGE.words("details.name_links")
_TAILS = ANY_LANGUAGE.words("details.name_tails")
_PLACES = ANY_LANGUAGE.words("details.places")
_NOT_BODIES = ANY_LANGUAGE.words("details.not_bodies")
_OCCASIONS = ANY_LANGUAGE.words("details.occasions")
_QUALIFIERS = _OCCASIONS | ANY_LANGUAGE.words("details.usual")
_MEETINGS = ANY_LANGUAGE.words("details.meetings")
# Another language's month may be an English name, as in "Mayo County Council".
_AROUND = _MEETINGS.union(ANY_LANGUAGE.words("details.papers"), ENGLISH.words("months"), ENGLISH.words("weekdays"))
_IDLE = _AROUND | _LINKS
_TOKEN = re.compile(r"[^\W\d_]+(?:[-'./][^\W\d_]+)*(?:(?<=[sS])')?|\d\w*|\S")
_SPELLINGS = [
    (LazyPattern(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"(?<=\w)- (?=\w)", "-"),
        (r"’", "'"),
        (r" ?& ?", " and "),
        (r"\bc(?:ttee|mte|tte)\b", "Committee"),
        (r"\bsub[- ]committee", "Subcommittee"),
        (r"\bSt\.", "St"),
    )
]
_MEETING_OF = re.compile(r"(?i:meeting of (?:the )?)([^\W\d](?:[^\W\d]|[,&]| (?=[^\W\d]|&))+)")
# As in "O'Neil", "McKay" and "Elm-on-Sea".
_CAPITAL = re.compile(r"(?<!['\w])(?<!\w\w\.)(?!(?<=-)[a-z]{2,3}-|(?<=-)u(?:pon|nder)-)\w|(?<=\bo')\w|(?<=\bmc)\w")
_ONLY_AFTER = {"party": "working", "force": "task", "body": "governing"}
_LONGEST_NAME = 12


class Body(NamedTuple):
    words: tuple[str, ...]
    # A committee is narrower than its council, so where both are named it is the committee that met.
    level: int

    @property
    def name(self) -> str:
        return " ".join(self.words)


def find_body(top: Sequence[str], names: Sequence[str]) -> str | None:
    """From the statements at the top of the record, or else from the names of its file and folders, nearest first."""
    place = next((n for n, line in enumerate(top) if _says_what_met(line) and bodies_in(line)), len(top))
    # After "held" come the venue and the time, which may be the end of another body's meeting.
    stated = (bodies_in(HELD.split(top[place])[0]) or bodies_in(top[place])) if place < len(top) else []
    headed = [body for line in top[: place + 3] if len(line) < 130 for body in _bodies_alone(line)]
    named = _named(names, stated + headed, top)
    if any(len(body.words) > 1 for body in stated + named):
        # "In committee", or the end of a name that the page broke.
        stated = [body for body in stated if len(body.words) > 1]
    # A letterhead names the council whichever of its committees met, and under a notice it may name a department.
    rivals = [body for body in headed if len(body.words) > 1 or not (stated or named)] + ([] if stated else named)
    body = max(stated + rivals, key=lambda body: body.level, default=None)
    if body and body.level > 1:
        body = _of_its_district(body, stated or named)
    if body and len(body.words) == 1 and body.level > 1 and 0 < place < len(top):
        body = _under_its_name(body, top[place - 1])
    return body and _respelt(_in_full(body, top, headed + stated, named), named, top).name


def _of_its_district(body: Body, named: list[Body]) -> Body:
    """A council has several districts, and each may have a committee of the same name."""
    for district in (other for other in named if other.level == 1 and body in named):
        words = [fold(word) for word in district.words]
        place = district.words[words.index("of") + 1 :] if "of" in words else ()
        if place and place[0] not in body.words:
            return body._replace(words=(*place, *body.words))
    return body


def _under_its_name(body: Body, above: str) -> Body:
    """ "Minutes of the committee meeting" may stand under the line "Finance and Staffing"."""
    words = above.replace("&", " and ").replace(",", " ").split()
    proper = all(word[0].isupper() or word in _LINKS for word in words) and "".join(words).replace("-", "").isalpha()
    if proper and 1 < len(words) < 7 and (_AROUND | _NOT_BODIES).isdisjoint(map(fold, words)):
        return body._replace(words=(*map(_cased, words), *body.words))
    return body


def are_other_bodies(one: str | None, other: str | None) -> bool:
    """Whether both name a body, and neither name is the other's short form."""
    names = [{fold(word) for body in bodies_in(name or "") for word in body.words} for name in (one, other)]
    return not (names[0] <= names[1] or names[1] <= names[0])


def _named(names: Sequence[str], known: list[Body], top: Sequence[str]) -> list[Body]:
    """Those in the nearest name that has any. Initials, such as "JPC", stand for the end of a name that is known."""
    printed = [*bodies_in(" ".join(line for line in top if len(line) < 60)), *known]
    ends = {"".join(word[0] for word in b.words[-size:]): b.words[-size:] for b in printed for size in (2, 3, 4)}
    for place, name in enumerate(names):
        spelt = " ".join(word for short in _unslugged(name).split() for word in ends.get(short, (short,)))
        # A folder called "board" is a series as it stands.
        if found := [
            body for body in bodies_in(spelt, cased=False) if len(body.words) > 1 or (not place and body.name in name)
        ]:
            return found
    # "Meeting of the Governors" names a body, though it has none of the usual words.
    for match in filter(None, (_MEETING_OF.search(_unslugged(name)) for name in names if not known)):
        words = [word for word in _TOKEN.findall(match[1].replace("&", "and")) if word != ","]
        if all(word[0].isupper() or word in _LINKS for word in words) and _AROUND.isdisjoint(map(fold, words)):
            return [Body(tuple(map(_cased, words)), 2)]
    return []


def find_occasion(lines: Sequence[str]) -> str | None:
    """What sets the meeting apart from the body's others: "special meeting", "work session"."""
    for line in filter(_says_what_met, map(_unslugged, lines)):
        words = [fold(word) for word in _TOKEN.findall(line[:200])]
        if noun := next((word for word in words if word in _MEETINGS), None):
            before = words[: words.index(noun)]
            # "General" in "General Purposes Committee" is part of the name.
            beside = [w for w, after in zip(before, words[1:], strict=False) if w in _OCCASIONS and _qualifies(after)]
            if beside or noun == "workshop":
                return " ".join(dict.fromkeys([*beside, "meeting" if noun == "mtg" else noun]))
    return None


def _qualifies(word: str) -> bool:
    return word in _MEETINGS or word in _QUALIFIERS or word in _LEVEL or word in _PLACES


def _says_what_met(line: str) -> bool:
    return bool(MEETING.search(line) or HELD.search(line)) and not OTHER_MEETING.search(line)


def _unslugged(name: str) -> str:
    name = name.replace("_", " ")
    return name if name.count(" ") > 1 else re.sub(r"[-.]|(?<=[a-z])(?=[A-Z][a-z])", " ", name)


def _bodies_alone(line: str) -> list[Body]:
    """Those of a line that says little else, as a letterhead's does."""
    found = bodies_in(line)
    rest = [
        word
        for word in map(fold, _TOKEN.findall(line))
        if word.isalpha() and word not in _AROUND and word not in _LINKS
    ]
    sentence = any(word.islower() and word not in _LINKS and word.isalpha() for word in line.split())
    office = not _NOT_BODIES.isdisjoint(rest)
    return [] if sentence or office or len(rest) > sum(len(body.words) for body in found) + 4 else found


def bodies_in(text: str, cased: bool = True) -> list[Body]:
    """If the text is `cased`, a name's words have capitals."""
    return list(_bodies_in(text[:400], cased))


@memoised_by_line
def _bodies_in(text: str, cased: bool) -> Sequence[Body]:
    if _LEVEL.keys().isdisjoint(re.findall(r"\w+", fold(text))):
        return []
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)

    def may_be_in_name(token: str) -> bool:
        word = fold(token)
        proper = token[0].isupper() or (not cased and token[0].isalpha()) or word in _LEVEL
        return word in _LINKS or token == "," or (proper and word not in _AROUND)

    runs = (list(run) for inside, run in groupby(_TOKEN.findall(text), may_be_in_name) if inside)
    return [body for run in runs for body in _split(run) if len(body.words) <= _LONGEST_NAME]


def _split(run: list[str]) -> Iterator[Body]:
    """The names in a run of words such as "Planning Committee of Elmford Town Council"."""
    words = [fold(word) for word in run] + [""]
    # In "District Council" and "Partnership Board" it is the last word that counts.
    heads = [n for n, word in enumerate(words) if word in _LEVEL and not _is_modifier(word, words[n + 1])]
    heads = [n for n in heads if _ONLY_AFTER.get(words[n], words[n - 1]) == words[n - 1]]
    start = 0
    for head, later in zip(heads, [*heads[1:], None], strict=False):
        end = head + 1
        if words[end] in _TAILS:
            stop = later or len(run)
            end = next((n for n in range(end + 1, stop) if words[n] in (",", "on", "for") and n > head + 2), stop)
            if later:
                # "Board of Health of Elmford Council" ends at its second link, "Board of Elmford Council" at its first.
                end = next((n for n in range(head + 2, end) if words[n] in _TAILS), head + 1)
        if words[head + 1] not in _NOT_BODIES and start <= head:
            yield _tidied(run[start:head], run[head], run[head + 1 : end])
        start = end


def _is_modifier(word: str, after: str) -> bool:
    return after in _LEVEL and (word, after) != ("district", "board") and (word != "council" or after == "council")


def _tidied(before: list[str], head: str, after: list[str]) -> Body:
    level = _LEVEL[fold(head)]
    before, after = ([word for word in words if word != ","] for words in (before, after))
    while before and (fold(before[0]) in _LINKS or _is_qualifier(before, head)):
        before = before[1:]
    while before and fold(before[-1]) in _QUALIFIERS - {"budget", "study"}:
        before = before[:-1]
    while after and fold(after[-1]) in _LINKS | _QUALIFIERS | {"no"}:
        after = after[:-1]
    if level > 1:
        # "Elmford County Board" needs its place, but "Elmford County Board of Health" does not.
        before = _without_place([*before, head])[:-1] if before and after else _without_place(before)
        after = after[: next((n for n, word in enumerate(after) if n > 1 and fold(word) == "of"), None)]
        # The next line of a letterhead may run on: "Board of Trustees Village of Elmford".
        after = after[:-1] if len(after) > 2 and fold(after[-1]) in _PLACES and fold(after[-2]).endswith("s") else after
    if match := _governed([word for word in after[1:] if fold(word) != "the"] or before):
        # "Council of the City of Elmford" is "Elmford City Council".
        kind, place = match
        before, after = ([*place, kind], []) if not level else (before, [])
    return Body(tuple(map(_cased, [*before, head, *after])), level)


def _is_qualifier(before: list[str], head: str) -> bool:
    """ "Special" in "Special Finance Committee", but not "General" in "General Purposes Committee"."""
    word = fold(before[0])
    naming = word in ("general", "budget", "emergency", "open", "work", "study") and _LEVEL[fold(head)] > 1
    return word in _QUALIFIERS and not naming


def _without_place(words: list[str]) -> list[str]:
    """A committee's name is the same with or without "Elmford County" or "City of Elmford" before it."""
    folded = [fold(word) for word in words] + [""]
    if folded[0] in _PLACES and folded[1] == "of" and len(words) > 2:
        return words[3:]
    places = [n for n in range(1, len(words) - 1) if folded[n] in _PLACES and folded[n + 1] not in _NOT_BODIES | _LINKS]
    return words[places[-1] + 1 :] if places else words


def _governed(words: Sequence[str]) -> tuple[str, list[str]] | None:
    """The two parts of "City of Elmford"."""
    if len(words) > 2 and fold(words[0]) in _PLACES and fold(words[1]) == "of":
        return words[0], [word for word in words[2:] if fold(word) != fold(words[0])]
    return None


def _cased(word: str) -> str:
    if fold(word) in _LINKS:
        return word.lower()
    if word.isupper() and len(word) <= 4 and not re.search("[AEIOUY]", word) and word != "ST":
        return word
    return _CAPITAL.sub(lambda match: match[0].upper(), word.lower())


def _in_full(body: Body, top: Sequence[str], printed: list[Body], named: list[Body]) -> Body:
    """ "The Parish Council" is the one in the letterhead, and "City Council" that of the city named there."""
    fuller = [other for other in printed + named if other.words[-len(body.words) :] == body.words]
    unplaced = all(fold(word) in _PLACES for word in body.words[:-1])
    if not unplaced:
        named = named if body.level > 1 else []
        # The rest of a name may be on the line above.
        page = fold(" ".join(top)).replace(",", "").replace("&", "and")
        fuller = [other for other in fuller if other in named and fold(" ".join(other.words[:3])) in page]
    body = max([body, *fuller], key=lambda other: len(other.words))
    if not body.level and all(fold(word) in _PLACES for word in body.words[:-1]):
        for line in top:
            words = re.split(r",| [-–|] | No\b", line)[0].split()
            words = words[next((n for n, word in enumerate(words) if fold(word) in _PLACES), 0) :]
            words = words[: next((n for n, w in enumerate(words) if fold(w) in _AROUND | _QUALIFIERS), None)]
            if len(line) < 80 and len(words) < 6 and (match := _governed(words)):
                return Body(tuple(map(_cased, [*match[1], match[0], body.words[-1]])), 0)
    return body


def _respelt(body: Body, named: list[Body], top: Sequence[str]) -> Body:
    """A name that scanning or typing has damaged gives way to the file's, unless the page has it twice."""
    for other in named:
        near = other != body and SequenceMatcher(None, fold(other.name), fold(body.name)).ratio() > 0.88
        if near and fold(" ".join(top)).count(fold(body.name)) < 2:
            return other
    return body
