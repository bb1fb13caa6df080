"""What WordNet knows of English words: parts of speech, inflections and people's names. Used with any ontology."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotate.memo import memoised
from annotate.ontology.builtin import DATA, WORDNET, wordnet
from annotate.ontology.graph import Ontology, pack_strings, unpack_strings
from annotate.ontology.wordnet import records, tagged_counts
from annotate.text.words import fold

_PARTS = ("noun", "verb", "adj", "adv")
_NOUN, _VERB, _ADJECTIVE = range(3)
# Each ending of a part of speech, with what the base has in its place.
_ENDINGS = [
    (part, old, new)
    for part, changes in (
        (_NOUN, "s> ies>y ses>s xes>x zes>z ches>ch shes>sh men>man"),
        (_VERB, "s> ies>y es> ed>e ed> ing>e ing>"),
        (_ADJECTIVE, "er> er>e est> est>e"),
    )
    for old, new in (change.split(">") for change in changes.split())
]
_BY_LAST_LETTER = {old[-1]: [it for it in _ENDINGS if it[1][-1] == old[-1]] for _, old, _ in _ENDINGS}
# The weight of a sense that the tagged corpus never used, against one use.
_UNSEEN = 0.3


class Usage(NamedTuple):
    """How much a word form is used as each part of speech; all zero for a word that WordNet lacks."""

    singular: str
    noun: float
    verb: float
    adjective: float
    adverb: float

    @property
    def is_in_dictionary(self) -> bool:
        return any(self[1:])


class _English(NamedTuple):
    rows: dict[str, int]
    weights: np.ndarray
    # For nouns, verbs and adjectives: the base of each irregular form.
    irregular: list[dict[str, str]]
    given_names: frozenset[str]


def compile_english(source: Path, nouns: Ontology, target: Path) -> None:
    weights: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(_PARTS))
    for column, part in enumerate(_PARTS):
        for lemma, _, senses, *_ in map(str.split, records(source / f"index.{part}")):
            weights[lemma][column] += _UNSEEN * int(senses)
    for lemma, part, _, count in tagged_counts(source):
        weights[lemma][(0, 1, 2, 3, 2)[int(part) - 1]] += count
    words = [word for word in weights if word.isalnum()]
    np.savez(target / "english.npz", words=pack_strings(words), weights=np.array([weights[w] for w in words], "f4"))
    irregular = {part: dict(line.split()[:2] for line in records(source / f"{part}.exc")) for part in _PARTS}
    names = _given_names(nouns, {word for word in words if any(weights[word][1:])})
    (target / "english.json").write_text(json.dumps({"irregular": irregular, "names": names}))


def _given_names(nouns: Ontology, words: set[str]) -> list[str]:
    """The listed ones, and what opens a full name in WordNet and has no other use."""
    person = nouns.senses("person")[0].concept
    people = {c for c in range(len(nouns)) if nouns.is_instance(c) and person in nouns.ancestors(c)}
    opens = {name.split()[0] for concept in people for name in nouns.synonyms(concept) if " " in name}
    found = {w for w in opens - words if len(w) > 3 and all(sense.concept in people for sense in nouns.senses(w))}
    _, *listed = (DATA / "given-names.txt").read_text(encoding="utf-8").splitlines()
    return sorted(found.union(*map(str.split, listed)))


@cache
def _english() -> _English:
    saved, lists = np.load(WORDNET / "english.npz"), json.loads((WORDNET / "english.json").read_bytes())
    words = unpack_strings(saved["words"])
    rows = dict(zip(words, range(len(words)), strict=True))
    return _English(
        rows, saved["weights"], [lists["irregular"][part] for part in _PARTS[:3]], frozenset(lists["names"])
    )


def is_given_name(word: str) -> bool:
    return fold(word) in _english().given_names


def in_running_text(written: str) -> str:
    """Without a capital that only opens a sentence: `Solar` loses it, while `Welsh` and `eBay` keep theirs."""
    if not written[0].isupper() or not written[1:].islower():
        return written
    senses = wordnet().senses(fold(written))
    return written if senses and all(sense.capitalised for sense in senses) else written.lower()


def _inflections(word: str) -> list[tuple[int, str]]:
    """Each word that it may be a form of, after its part of speech."""
    found = []
    for part, old, new in _BY_LAST_LETTER.get(word[-1:], ()):
        if word.endswith(old) and len(word) > len(old) + 1 and (part != _NOUN or not word.endswith("ss")):
            found.append((part, word[: -len(old)] + new))
    for part, listed in enumerate(_english().irregular):
        if word in listed:
            found.append((part, listed[word]))
    return found


@memoised
def usage(word: str) -> Usage:
    """For a folded word."""
    english = _english()
    rows, weight = english.rows, english.weights.item
    row = rows.get(word)
    noun, verb, adjective, adverb = (0.0,) * 4 if row is None else english.weights[row].tolist()
    # A plural with a meaning of its own (`data`, `glasses`) keeps it if it is not much the rarer.
    singular, best = word, 2 * noun
    # A verb's count is spread over its forms, and so is an adjective's.
    noun, verb = 0.7 * noun, 0.4 * verb
    for part, base in _inflections(word):
        if (row := rows.get(base)) is None or base == word:
            continue
        if part == _VERB:
            verb = max(verb, 0.15 * weight(row, part))
        elif part == _ADJECTIVE:
            adjective = max(adjective, 0.05 * weight(row, part))
        elif part == _NOUN and weight(row, part) > best:
            singular, best = base, weight(row, part)
            noun = 0.4 * best
    return Usage(singular, noun, verb, adjective, adverb)


def singular_of(phrase: str) -> str:
    """A folded phrase with its last word in the singular."""
    head, _, last = phrase.rpartition(" ")
    return f"{head} {usage(last).singular}".strip()
