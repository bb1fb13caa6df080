"""Scores how well a sentence represents the talk or the text around it."""

import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from annotate.languages import language_named
from annotate.summaries.signs import sign
from annotate.text.analysis import Floats
from annotate.text.words import stop_terms, terms
from indexer.search.answers.quotable import QuotableSentence
from indexer.search.snapshot import Snapshot

# What each sign, or flaw, multiplies a sentence's worth by.
_SIGNS = {"settling": 1.35, "news": 1.3, "time": 1.2, "courtesy": 0.3, "skipping": 0.3}
_FLAWS = {re.compile(r"\?\W*$"): 0.6, re.compile(r"[,;…-]$"): 0.8, re.compile(":$"): 0.4, re.compile(r"\w://"): 0.4}
_FEWEST_WORDS = 6
_FEWEST_TERMS = 3
# In words, either side.
_AROUND = 250
_SPECIFIC = re.compile(r"(?<=\s)(?!I\b)(?:[A-Z]\w|\w*\d)")
_NUMBER = re.compile(r"\s\W?\d")
_MOST_SPECIFICS = 5


def content(statement: QuotableSentence) -> set[str]:
    """Its terms that say something of a subject."""
    return set(statement.terms.split()) - _empty_terms(statement.segment.meeting.language)


def worths(statements: Sequence[QuotableSentence], snapshot: Snapshot) -> Floats:
    """A sentence is worth its names and numbers, and the rare words that it shares with the sentences around it."""
    speakers = {(it.line.speaker or "", it.segment.meeting.language) for it in statements}
    people = {term for name, language in speakers for term in terms(name, language)}
    contents = [content(it) - people for it in statements]
    ends = np.cumsum([it.length for it in statements]).tolist()
    places: dict[str, list[int]] = defaultdict(list)
    for held, end in zip(contents, ends, strict=True):
        for term in held:
            places[term].append(end)
    weights = dict(zip(places, (snapshot.rarity(list(places)) + 0.5).tolist(), strict=True))

    def worth(statement: QuotableSentence, held: set[str], end: int) -> float:
        uses = {term: bisect(places[term], end + _AROUND) - bisect(places[term], end - _AROUND) for term in held}
        shared = math.fsum(weights[term] * math.log(count + 0.3) for term, count in uses.items())
        # In minutes, capitals mostly mark the movers and the officers.
        specifics = len((_SPECIFIC if statement.is_spoken else _NUMBER).findall(statement.text))
        return math.pow(shared * (1 + min(specifics, _MOST_SPECIFICS)), 0.4) * form(statement)

    return np.array(list(map(worth, statements, contents, ends)))


def form(statement: QuotableSentence) -> float:
    """1 for a plain statement; more for a decision or news, and less for a question, a scrap or a greeting."""
    text, language = statement.text, statement.segment.meeting.language
    if statement.line.form == "heading" or not content(statement) or (statement.is_spoken and text.isupper()):
        return 0.0
    is_scrap = statement.length < _FEWEST_WORDS or len(content(statement)) < _FEWEST_TERMS
    factor = 0.4 if is_scrap else 0.7 if statement.line.form == "chat" else 1.0
    factor *= 0.8 if sign("leaning", language).match(text) else 1
    factor *= math.prod(weight for name, weight in _SIGNS.items() if sign(name, language).search(text))
    return factor * math.prod(weight for flaw, weight in _FLAWS.items() if flaw.search(text))


@cache
def _empty_terms(code: str) -> frozenset[str]:
    lists = ("stop.chat_nouns", "stop.procedure_nouns", "stop.chat_adjectives")
    words = " ".join(word for name in lists for word in language_named(code).phrases(name))
    return stop_terms(code).union(terms(words, code))
