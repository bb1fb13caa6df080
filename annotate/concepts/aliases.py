"""The terms of an archive that name the same thing as another: its other spellings, its initials, a mishearing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from annotate.subjects.cues import cue_key
from annotate.text.english import usage

_ALIKE = str.maketrans("cqgzdbv", "kkkstpf")
# `devnet 3` is a kind of `devnet`, as `devnet3` would not be.
_GLUED = re.compile(r"[a-z]\d+$")
_FEWEST_SOUNDS = 4
_FEWEST_INITIALS = 3


class TermUsage(NamedTuple):
    """How an archive uses a term: how often, in which records, and whether any of those was written by a person."""

    label: str
    uses: int
    records: frozenset[int]
    written: bool


def learn_aliases(terms: Mapping[str, TermUsage]) -> dict[str, str]:
    """For each lemma that gives way, the lemma that stands for it."""
    same: dict[str, str] = {}
    for main, *others in _groups(terms, _spelling):
        same |= dict.fromkeys(others, main)
    for main, *others in _groups({t: use for t, use in terms.items() if t not in same}, _sound):
        same |= {other: main for other in others if _is_mishearing(other, main, terms)}
    for lemma, use in terms.items():
        short = lemma.partition(" ")[2]
        # `Snyder Trail` is short for `George Snyder Trail`, but `Development Plan` is not for one town's.
        free = " " in short and short in terms and short not in same and lemma not in same and use.label.istitle()
        if free and not usage(short.split()[0]).is_in_dictionary and 2 * use.uses > terms[short].uses:
            same[short] = lemma
    names = defaultdict(list)
    for lemma in terms:
        if lemma not in same and len(words := lemma.split()) >= _FEWEST_INITIALS:
            names["".join(word[0] for word in words)].append(lemma)
    for lemma, use in terms.items():
        if use.label.isupper() and lemma not in same:
            # Letters alone would match by chance, so some record must have both.
            fitting = [name for name in names.get(lemma, ()) if not use.records.isdisjoint(terms[name].records)]
            if fitting:
                same[lemma] = max(fitting, key=lambda name: terms[name].uses)
    for lemma in same:
        while same[lemma] in same:
            same[lemma] = same[same[lemma]]
    return same


def _groups(terms: Mapping[str, TermUsage], key: Callable[[str], str]) -> Iterator[list[str]]:
    """Those that share a key. What a person wrote comes first, and then the commonest."""
    groups = defaultdict(list)
    for lemma in sorted(
        terms, key=lambda lemma: (bool(_GLUED.search(lemma)), not terms[lemma].written, -terms[lemma].uses, lemma)
    ):
        groups[key(lemma)].append(lemma)
    return (group for shared, group in groups.items() if shared and len(group) > 1)


def _spelling(lemma: str) -> str:
    # EIP-1-23 is not EIP-12-3.
    return re.sub(r"(?<!\d) | (?!\d)", "", cue_key(lemma))


def _sound(lemma: str) -> str:
    consonants = re.sub(r"[aeiouyhw ]", "", lemma.replace("sch", "s").replace("ph", "f").replace("x", "ks")).translate(
        _ALIKE
    )
    sounds = re.sub(r"(\D)\1+", r"\1", consonants)
    return sounds if len(sounds) >= _FEWEST_SOUNDS else ""


def _is_mishearing(heard: str, meant: str, terms: Mapping[str, TermUsage]) -> bool:
    """Only captions mishear, and two ordinary words that sound alike are two words."""
    differing = set(heard.split()) ^ set(meant.split())
    if terms[heard].written or (
        terms[meant].label.islower() and all(usage(word).is_in_dictionary for word in differing)
    ):
        return False
    trusted = terms[meant].written or terms[meant].uses >= 4 * terms[heard].uses
    return trusted and SequenceMatcher(None, heard, meant).ratio() >= 0.75
