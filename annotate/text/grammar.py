"""Grammatical traits of each token, from its form and its neighbours."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotate.text.analysis import Flags, Text
from annotate.text.lexicon import Form, Lexicon, Role


def _odds(**by_role: float) -> NDArray[np.float32]:
    return np.array([by_role.get(role.name.lower(), 1.0) for role in Role], np.float32)


# How much likelier a noun is than a verb, given the word before or after.
_AFTER = _odds(
    determiner=30, preposition=6, subject=0.01, object=0.2, modal=0.01, to=0.15, be=0.3, adjective=6, noun=2, number=4
)
_BEFORE = _odds(determiner=0.1, object=0.1, be=5, modal=4, preposition=1.5, adjective=0.15)
_JOINS = re.compile(r" ?[-‐‑]?| +")
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+|\b[\w.+-]{1,64}@\w[\w.-]+")


def before(values: NDArray[Any], fill: Any = 0) -> NDArray[Any]:
    """Each token's predecessor's value."""
    moved = np.empty_like(values)
    moved[:1], moved[1:] = fill, values[:-1]
    return moved


def after(values: NDArray[Any], fill: Any = 0) -> NDArray[Any]:
    moved = np.empty_like(values)
    moved[:-1], moved[-1:] = values[1:], fill
    return moved


def is_one_of(roles: NDArray[Any], *wanted: Role) -> Flags:
    return np.array([role in wanted for role in Role]).take(roles)


def _may_have_address(text: str) -> bool:
    return "@" in text or "://" in text or "www." in text


class Grammar:
    """Arrays with one entry a token."""

    def __init__(self, text: Text, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self.forms: list[Form] = lexicon.forms(text.rows).tolist()
        self.of_forms = lexicon.traits(text.rows)
        self._spread: dict[str, NDArray[Any]] = {}
        self.initial = np.zeros(len(text.tokens), bool)
        self.initial[text.sentence_edges[:-1]] = True
        # Whether only a space or a hyphen parts a token from the one before.
        self.joined = self.after_gap(_JOINS.fullmatch) & ~self.initial
        self.role_before = before(self["role"]) * self.joined
        self.role_after = after(self["role"] * self.joined)

    def __getitem__(self, trait: str) -> NDArray[Any]:
        if trait not in self._spread:
            self._spread[trait] = self.of_forms[trait].take(self.text.tokens)
        return self._spread[trait]

    def after_gap(self, test: Callable[[str], object]) -> Flags:
        """Whether the stretch before each token passes a test."""
        return np.array(list(map(test, self.text.gaps)), bool).take(self.text.gap_before)

    @cached_property
    def is_noun(self) -> Flags:
        context = _AFTER.take(self.role_before) * _BEFORE.take(self.role_after)
        context[self["ing"] & (self.role_before == Role.BE)] *= 0.1
        modifying = np.where(self.role_after == Role.NOUN, 1.5, np.where(self.role_before == Role.DETERMINER, 0.4, 1))
        found: Flags = (self["noun"] * context > self["verb"]) & (self["noun"] > self["other"] * modifying)
        return found

    @cached_property
    def shouted(self) -> Flags:
        """In a sentence written in capitals, where they mark no acronym."""
        sentences = self.text.token_sentences
        capitals = np.bincount(sentences, self["upper"] & ~self["unknown"])
        found: Flags = ((capitals >= 2) & (capitals > 0.7 * np.bincount(sentences, self["cased"])))[sentences]
        return found

    @cached_property
    def proper(self) -> Flags:
        """Capitalised where only a name would be."""
        free = self.initial | self.shouted | self.text.sentences_in("heading")[self.text.token_sentences]
        opens_clause = self.after_gap(lambda gap: ":" in gap)
        telling = self["capital"] & ~self["stop"] & ~free & ~opens_clause
        # Elsewhere, a word is a name if the record mostly uses it as one, or if it has hardly another use.
        seen = np.bincount(self.text.tokens, telling, len(self.forms)) > 0
        lower = set(self.text.forms)
        seen[seen] = [self.forms[n].plain not in lower for n in np.flatnonzero(seen).tolist()]
        return np.asarray(telling | seen[self.text.tokens] | (self["acronym"] & ~self.shouted & ~self["stop"]))

    @cached_property
    def hyphened(self) -> Flags:
        return self.after_gap(lambda gap: gap == "-")

    @cached_property
    def in_address(self) -> Flags:
        """Part of a URL or an e-mail address."""
        text, inside = self.text, np.zeros(len(self.text.tokens), bool)
        turns = text.meeting.turns if _may_have_address(text.body) else ()
        for start, turn in zip(text.turn_edges.tolist(), turns, strict=False):
            if _may_have_address(turn.text):
                for found in _ADDRESS.finditer(text.body, start, start + len(turn.text)):
                    first, stop = np.searchsorted(text.starts, found.span())
                    inside[first:stop] = True
        return inside

    @cached_property
    def like_a_thing(self) -> Flags:
        """Where a person's name or a broken-off word would seldom stand."""
        modified = is_one_of(self.role_before, Role.DETERMINER, Role.ADJECTIVE) & ~before(self["unknown"])
        placed = before(self["placing"])
        modifies = after(self.joined & self.is_noun & self["listed"] & ~self["capital"]) & ~self["possessive"]
        return np.asarray(modified | (placed & self.joined & ~self["possessive"]) | modifies)

    @cached_property
    def like_a_person(self) -> Flags:
        commas = self.after_gap(lambda gap: "," in gap)
        addressed = (commas | self.initial) & after(commas | self.initial, True) & self["capital"]
        return np.asarray(addressed | before(self["of_people"]) | after(self["of_people"] & self.joined))
