"""Finds people's names in a line of minutes, and gives them without their titles."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from annotate.languages import ANY_LANGUAGE, Language, LazyPattern
from annotate.memo import memoised
from annotate.text.english import is_given_name, usage
from annotate.text.folding import fold

CAPITAL = r"[^\W\d_a-zß-ÿа-я]"
# In characters: the longest name with its titles, and the longest list of names.
_LONGEST_NAME, _LONGEST_LIST = 70, 2000
# Uses in WordNet's tagged corpus.
_RARE = 1.5
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ADDRESS = re.compile(r"\S*@\S+")
_COLUMN = re.compile(r"[ ,]*(?:\||[-–—] )")
_SURNAME_FIRST = re.compile(rf"({CAPITAL}[\w'’-]+), ((?:{CAPITAL}\.)+)(?=[;,]|$| {CAPITAL}[\w'’-]+, {CAPITAL}\.)")
_HANDLE = re.compile(r"[a-z][\w.-]+")


class Name(NamedTuple):
    """A name without its titles, and where it stands with them."""

    text: str
    start: int
    end: int
    titled: bool


class NameFinder:
    """The names of one language's records: `Cllr. J. Smith`, `COUNCIL MEMBER SMITH`, `Smith (J)`, `the Mayor`."""

    def __init__(self, language: Language) -> None:
        lists = language.pattern
        # Until the language is known, "M." is an initial and not Monsieur.
        long_enough = r"(?=\w\w)" if language is ANY_LANGUAGE else ""
        courtesy = long_enough + lists("people.men", "people.women", "people.courtesies")
        title = rf"(?:{lists('people.ranks')}[ -]){{0,2}}{lists('people.titles', 'people.plurals')}"
        titles = rf"(?i:(?:{title}|{courtesy})(?:['’]s)?(?:[.:] ?| ))"
        self._offices = language.words("people.offices")
        self._others = language.words("people.not_names") | self._offices
        other = lists("people.not_names", "people.offices", "people.titles", "people.plurals")
        surname = rf"(?<=\w )(?i:{lists('people.surnames')})(?=[,;.]|$| \(| and)"
        allowed = rf"(?:(?={surname})|(?!(?i:{other}|{courtesy})(?![\w'’])))"
        word = rf"(?={CAPITAL}){allowed}[^\W\d_]+(?:(?:[-'’]|(?<=O)['’] )[^\W\d_]+)*"
        front = rf"(?:{CAPITAL}{{1,2}}\. ?|{word} |{lists('people.particles')} )"
        name = rf"(?P<name>{front}{{0,3}}{word}(?<=\w\w)(?!\w))(?: ?\((?P<initial>{CAPITAL})\.?\))?"
        whole = rf"(?<![\w'’/-])(?=\w)(?P<titles>{titles}{{0,3}}){name}"
        self._name = LazyPattern(whole)
        self._last = LazyPattern(rf"{whole}(?: ?\([^()]{{1,30}}\))?[ ,]*$")
        held = rf"(?:{lists('people.ranks')}[ -]){{0,2}}(?={lists('people.offices')}\b){lists('people.titles')}"
        office = rf"(?i:{lists('actions.articles')} )?(?P<office>(?={CAPITAL})(?i:{held}))\b"
        self._office, self._last_office = LazyPattern(office), LazyPattern(rf"\b{office}[ ,]*$")
        self._plural = re.compile(rf"\b{lists('people.plurals')}\b", re.IGNORECASE)
        self._courtesy = re.compile(rf"\b{courtesy}\b", re.IGNORECASE)
        self._gendered = re.compile(rf"\b{long_enough}{lists('people.men', 'people.women')}\b", re.IGNORECASE)
        self._separator = re.compile(rf"[,;|/:]|\s[-–—]\s|(?<=\w\w)\.(?= |$)|(?<!\S)(?i:{lists('people.links')})(?!\S)")
        self._joint = re.compile(rf"(?:[\s,;/]|\([^()]*\)|(?i:{lists('people.links')})(?!\S))*")

    def at(self, text: str, start: int) -> Name | None:
        """The name or office that starts here."""
        if found := self._name.match(text, start):
            return self._tidied(found)
        office = self._office.match(text, start)
        return office and Name(_cased(office["office"]), *office.span(), True)

    def before(self, text: str, end: int) -> Name | None:
        """The name or office that ends here."""
        start = max(0, end - _LONGEST_NAME)
        if found := self._last.compiled.search(text, start, end):
            return self._tidied(found)
        office = self._last_office.compiled.search(text, start, end)
        return office and Name(_cased(office["office"]), *office.span(), True)

    def within(self, text: str) -> Iterator[Name]:
        """Everything that is shaped like a name."""
        return map(self._tidied, self._name.compiled.finditer(text))

    def run_from(self, text: str, start: int) -> list[Name]:
        """The names that follow one another from here on: "Ash, Birch and Cole"."""
        names: list[Name] = []
        while found := self._name.match(text, self._skip(text, start)):
            names.append(self._tidied(found))
            start = found.end()
        return names

    def run_before(self, text: str, end: int) -> list[Name]:
        """The names that follow one another up to here."""
        names: list[Name] = []
        for name in reversed(list(self.within(text[:end]))):
            if self._skip(text, name.end) < end:
                break
            names.insert(0, name)
            end = name.start
        return names

    def listed(self, line: str) -> list[str]:
        """The people in a line of a roll, without the offices and departments that stand between them."""
        line = _ASIDE.sub(self._named_aside, _ADDRESS.sub(",", line[:_LONGEST_LIST].replace("_", " ")))
        line = _given_first(line)
        found = list(self._name.compiled.finditer(line))
        # Where most people have a title of their own, what has none is a department or a party.
        titled = [match["titles"] for match in found if match["titles"] and not self._plural.search(match["titles"])]
        formal = any(map(self._courtesy.search, titled)) or (bool(titled) and 2 * len(titled) >= len(found))
        people, in_series = [], False
        surnames = 2 * sum(" " not in match["name"] for match in found) > len(found) and (
            len(found) > 1 or line.count(" ") < 2
        )
        for match in found:
            name = self._tidied(match)
            # An everyday word is a surname only among surnames, or after a member's title: not in "Director Design".
            in_office = formal and fold(match["titles"].strip()) in self._offices
            if _is_everyday(name.text) and (
                (in_office and self._courtesy.search(line)) or not (name.titled or in_series or surnames)
            ):
                continue
            if name.titled:
                in_series = bool(self._plural.search(match["titles"])) or (
                    in_series and not self._courtesy.search(match["titles"])
                )
            if name.titled or (self._stands_alone(line, name) and (in_series or _is_personal(name.text, formal))):
                people += _unglued(name.text)
                # What follows a name in its row is a firm or a ward.
                if (
                    not formal
                    and not in_series
                    and _COLUMN.match(line, name.end)
                    and "," not in line[name.end :].strip(" ,|")
                ):
                    break
        parts = [part.strip() for part in line.split(",")]
        if len(parts) > 2 and all(part.count(" ") < 3 for part in parts):
            people += [part for part in parts if _HANDLE.fullmatch(part) and self._is_handle(part)]
        return people

    def is_person(self, text: str) -> bool:
        """Whether it is all a name, and no office or team such as "Roads Engineer" or "Human Resources"."""
        found = self._name.fullmatch(text)
        if found is None or (len(text) < 5 and text.isupper()):
            return False
        return bool(found["titles"]) or (_is_personal(text, formal=False) and not _is_everyday(text))

    def is_given(self, text: str) -> bool:
        """Whether it opens with a given name or an initial."""
        name = self.at(text, 0)
        return name is not None and _is_personal(name.text, formal=True)

    def _skip(self, text: str, start: int) -> int:
        joint = self._joint.match(text, start)
        return joint.end() if joint else start

    def _is_handle(self, word: str) -> bool:
        return word not in self._others and not usage(word).is_in_dictionary

    def _named_aside(self, aside: re.Match[str]) -> str:
        """Brackets hold a remark, unless they hold an initial or the name: "Town Clerk (Ms A. Ruiz)"."""
        if len(aside[1].rstrip(".")) == 1 and aside[1].isupper():
            return aside[0]
        return f"; {aside[1]};" if self._courtesy.match(aside[1]) else ","

    def _stands_alone(self, line: str, name: Name) -> bool:
        """Whether it fills its place in the list, but for an office beside a full name: "City Clerk Ana Ruiz"."""
        if line.startswith(":", name.end) and " " not in name.text:
            return False
        lead = self._separator.split(line[: name.start])[-1].split()
        rest = self._separator.split(line[name.end :])[0].split()
        beside = [word for word in (*lead[-1:], *rest[:1]) if any(map(str.isalpha, word))]
        if " " not in name.text and any(word[0].isdigit() for word in (*lead[-1:], *rest[:1])):
            return False
        if beside and all(fold(word) in self._offices for word in beside) and (" " in name.text or not rest):
            return not usage(fold(name.text.split()[0])).is_in_dictionary or is_given_name(name.text.split()[0])
        return not beside or ("." in name.text or (" " in name.text and is_given_name(name.text.split()[0])))

    def _tidied(self, found: re.Match[str]) -> Name:
        name = _spelt(found["name"])
        if found["initial"]:
            name = f"{found['initial']}. {name}"
        elif " " not in name and "." not in name and (courtesy := self._gendered.search(found["titles"])):
            name = f"{courtesy[0].capitalize()} {name}"
        return Name(
            name,
            found.start(),
            found.end("initial") + 1 if found["initial"] else found.end("name"),
            bool(found["titles"]),
        )


@cache
def name_finder(language: Language) -> NameFinder:
    return NameFinder(language)


@memoised
def _spelt(name: str) -> str:
    return _cased(re.sub(r"(?<=['’]) ", "", re.sub(r"\.(?=\w\w)", ". ", name)))


def _cased(name: str) -> str:
    """SMITH and McCABE are written as names are. Initials such as JH stay."""
    if len(name) < 4 or not re.sub(r"\bMa?c", "", name).isupper():
        return name
    return re.sub(r"\bMc(\w)", lambda it: f"Mc{it[1].upper()}", name.title())


def _given_first(line: str) -> str:
    """Turns a list of "Ash, A." about, and "Ash, Ann" on a line of its own."""
    if _SURNAME_FIRST.match(line.lstrip()):
        return _SURNAME_FIRST.sub(r"\2 \1,", line)
    surname, _, given = line.partition(", ")
    return (
        f"{given} {surname}" if line.count(" ") == 1 and is_given_name(given) and not is_given_name(surname) else line
    )


def _is_everyday(name: str) -> bool:
    return " " not in name and usage(fold(name)).is_in_dictionary and not is_given_name(name)


def _is_personal(name: str, formal: bool) -> bool:
    """A given name or an initial makes a person anywhere."""
    words = name.split()
    if "." in name or len(words[0]) == 1 or (len(words) > 1 and is_given_name(words[0])):
        return True
    # The dictionary has many names too, but with hardly any uses.
    uses = [sum(usage(fold(word))[1:]) for word in words]
    return not formal and (len(words) == 1 or min(uses) == 0 or max(uses) < _RARE)


def _unglued(name: str) -> list[str]:
    """Columns of names may have run together: "Ana Ruiz Bo Li", "A. Ruiz B. Li"."""
    words = name.split()
    if (
        len(words) == 4
        and len(words[1].rstrip(".")) > 1
        and (len(words[2].rstrip(".")) == 1 or is_given_name(words[2]))
    ):
        return [" ".join(words[:2]), " ".join(words[2:])]
    return [name]
