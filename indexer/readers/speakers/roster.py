"""Lists of people, and the abbreviations that they give for them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from annotate.records import Turn
from indexer.readers.speakers.labels import bare, is_name

_SHORT = r"[A-Z][A-Za-z]?[A-Z][A-Z\d]{0,2}"
_ABBREVIATION = re.compile(_SHORT)
_BRACKETED = re.compile(rf"([^,;:|()\[\]\n]{{2,60}})[(\[]({_SHORT})(?:[,;][^()]{{0,40}})?[)\]]")
_IN_BRACKETS = re.compile(rf"[(\[]{_SHORT}[,;)\]]")
_CELLS = re.compile(r"[|\t,;=:]| [-–—] |  ")
_LEAD = re.compile(r"^(?:[-*+•]|and\b|&)\s*")
_HELD_OFFICE = re.compile(r"(The [^()]+) \(([^() ]+ [^()]+)\)")
# More people than this under one abbreviation makes it their organisation.
_MOST_SPELLINGS = 2


def is_abbreviation(text: str) -> bool:
    return _ABBREVIATION.fullmatch(text) is not None


def entries(line: str) -> list[tuple[str, str]]:
    """The abbreviations and names in "Ana Ruiz (AR), Bo Li (BL)", "Ana Ruiz | AR | Acme" or "AR = Ana Ruiz"."""
    if not _ABBREVIATION.search(line):
        return []
    if _IN_BRACKETS.search(line):
        found = [(short, _LEAD.sub("", name.strip())) for name, short in _BRACKETED.findall(line[:10_000])]
        return [(short, name) for short, name in found if _is_person(name)]
    cells = [_LEAD.sub("", cell.strip()) for cell in _CELLS.split(line) if cell.strip()] if len(line) < 150 else []
    pairs = [(cells[0], cells[1]), (cells[1], cells[0])] if len(cells) > 1 else []
    return [(short, name) for short, name in pairs if is_abbreviation(short) and " " in name and _is_person(name)]


def _is_person(name: str) -> bool:
    return not is_abbreviation(name) and name.count(" ") < 5 and is_name(name)


def abbreviations(lines: Iterable[str]) -> dict[str, str]:
    """The name for each abbreviation. Of two spellings the first counts."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for line in lines:
        for short, name in entries(line):
            names[short][name] = None
    return {short: next(iter(found)) for short, found in names.items() if len(found) <= _MOST_SPELLINGS}


def introduced(speakers: Iterable[str]) -> dict[str, str]:
    """Verbatim reports give "Ana Ruiz, Director of Parks" once, and "Ruiz" from then on."""
    labels = list(dict.fromkeys(speakers))
    names = {label: bare(label) for label in labels if "," in label and " " in bare(label) and label.count(" ") > 2}
    names |= _office_holders(labels)
    owners: dict[str, set[str]] = defaultdict(set)
    for label in labels:
        if len(owners.get(label, ())) == 1:
            names[label] = min(owners[label])
        elif " " in bare(label) and is_name(label) and not label[-1].isdigit():
            owners[bare(label).split()[-1]].add(names.get(label, label))
    return {label: name for label, name in names.items() if len(owners.get(label, ())) < 2}


def _office_holders(labels: list[str]) -> dict[str, str]:
    """Parliaments give "The Convener (Ana Ruiz)" and "Bo Li (Lothian) (Lab)" once, then "The Convener" and "Bo Li"."""
    holders: dict[str, set[str]] = defaultdict(set)
    names = {}
    for label in labels:
        if (held := _HELD_OFFICE.fullmatch(label)) and _is_person(held[2]):
            names[label] = held[2]
            holders[held[1]].add(held[2])
        elif label.endswith(")") and " " in bare(label):
            holders[bare(label)].add(label)
    for short in holders:
        [holder, *others] = holders[short]
        if not others and (short in labels or (holder.endswith(")") and _is_person(short))):
            names |= {holder: short} if holder.endswith(")") else {short: holder}
    return names


def in_one_case(speakers: Iterable[str]) -> dict[str, str]:
    """For each name, its spelling in mixed case if the record also has that: "ANA RUIZ" is "Ana Ruiz"."""
    spellings: dict[str, list[str]] = defaultdict(list)
    for name in speakers:
        spellings[name.casefold()].append(name)
    return {
        name: min(same, key=lambda it: (it.isupper() or it.islower(), it))
        for same in spellings.values()
        for name in same
    }


def spelt_out(turns: Sequence[Turn], names: Mapping[str, str]) -> tuple[Turn, ...]:
    """A remark after an abbreviation, as in "AR (in the chat)", makes no other speaker."""
    labels = {turn.speaker for turn in turns if turn.speaker}
    plain = {label: names.get(label) or names.get(label.partition(" (")[0]) for label in labels}
    return renamed(turns, {label: name for label, name in plain.items() if name})


def renamed(turns: Sequence[Turn], names: Mapping[str, str]) -> tuple[Turn, ...]:
    return tuple(turn._replace(speaker=name) if (name := names.get(turn.speaker or "")) else turn for turn in turns)
