"""What a question asks for, besides its keywords: the kind of answer, and the time of the meeting."""

import datetime
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from annotate.languages import ENGLISH, language_named
from annotate.text.vectors import nearest_words
from annotate.text.words import TOKEN, fold, stop_terms, term
from indexer.search.query.patterns import Keyword
from indexer.search.query.resolving import Plan
from indexer.search.snapshot import Snapshot

# The cosine from which a word may stand for a keyword, and how many such words are looked for.
_LEAST_LIKENESS = 0.5
_MOST_RELATIVES = 12
_YEAR = re.compile(r"(?:19|20)\d\d")
_DAY = re.compile(r"([12]?\d|3[01])(?:st|nd|rd|th|er)?")
_ISO_DATE = re.compile(r"\b((?:19|20)\d\d)-(0[1-9]|1[0-2])(?:-([0-3]\d))?\b")


class NamedDate(NamedTuple):
    """As much of a date as a question gives, and the folded words that give it."""

    year: int | None
    month: int | None
    day: int | None
    words: frozenset[str]

    def fit(self, date: datetime.date | None) -> float:
        """1 for a meeting on that date. One shortly after may report on it, and one before may plan for it."""
        if date is None:
            return 0.0
        if self.month is None:
            return 1.0 if date.year == self.year else 0.3 * (date.year + 1 == self.year)
        months = (date.year - (self.year or date.year)) * 12 + date.month - self.month
        return 0.3 * (abs(months) == 1) if months else 1.0 if self.day in (None, date.day) else 0.4


@dataclass(frozen=True)
class Question:
    """Keywords are a question that wants nothing in particular."""

    # The names of the language's `[wants]` lists that it matches, in their order.
    wants: tuple[str, ...] = ()
    date: NamedDate | None = None
    # 1 if it asks for the latest word on a matter, and -1 for the earliest.
    recency: int = 0
    # The folded words that ask so.
    recency_words: frozenset[str] = frozenset()
    # For each keyword, the terms that may stand for it, each with a strength from 0 to 1.
    relatives: tuple[dict[str, float], ...] = ()

    # Folded words, such as "cost" or "decided", that name the kind of answer. The answer itself need not have them.
    asking_words: frozenset[str] = frozenset()
    # Without its setting: "What did she think of the keypad when discussing the style?" asks about the keypad.
    proper: str = ""

    @property
    def sign(self) -> str | None:
        """The list of `[signs]` that an answer is likely to match."""
        return next((it for it in self.wants if it in ("reason", "money", "number", "time", "person")), None)

    @property
    def is_open(self) -> bool:
        """Whether it asks about a discussion, which no one sentence answers."""
        return "discussion" in self.wants

    @property
    def is_pointed(self) -> bool:
        """Whether a sum, a number, a date or a name would answer it."""
        return self.sign not in (None, "reason") and "discussion" not in self.wants


def read_question(plan: Plan, snapshot: Snapshot) -> Question:
    if not plan.is_question:
        return Question(relatives=({},) * len(plan.keywords))
    text, codes = plan.query.text.strip(), snapshot.languages
    wants = {name: found for name in ENGLISH.keys("wants") if (found := _cue(f"wants.{name}", codes).findall(text))}
    asking = frozenset(fold(cue.split()[-1]) for cues in wants.values() for cue in cues)
    asking |= {word for cue in wants.get("outcome", ()) for word in fold(cue).split()}
    # "Why was it approved?" knows the outcome already.
    if "reason" in wants:
        wants.pop("outcome", None)
    latest = _cue("recency.latest", codes).findall(text) + _cue("recency.latest_phrases", codes).findall(text)
    earliest = _cue("recency.earliest", codes).findall(text)
    words = frozenset(TOKEN.findall(fold(" ".join(latest + earliest))))
    # The word vectors are English.
    relatives = tuple(_relatives(keyword) if "en" in codes else {} for keyword in plan.keywords)
    setting = _cue("recency.setting", codes).search(text, 1)
    return Question(
        wants=tuple(wants),
        date=_named_date(text, codes),
        recency=bool(latest) - bool(earliest),
        recency_words=words,
        relatives=relatives,
        asking_words=asking,
        proper=text[: setting.start()] if setting else text,
    )


@cache
def _cue(name: str, codes: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(language_named(code).pattern(name) for code in codes)})\b", re.IGNORECASE)


def _named_date(text: str, codes: tuple[str, ...]) -> NamedDate | None:
    if iso := _ISO_DATE.search(text):
        return NamedDate(int(iso[1]), int(iso[2]), int(iso[3]) if iso[3] else None, frozenset([iso[0]]))
    months = {word: int(number) for code in codes for word, number in language_named(code).meanings("months").items()}
    written = TOKEN.findall(text)
    said = list(map(fold, written))
    years = [word for word in said if _YEAR.fullmatch(word)]
    year = int(years[0]) if len(set(years)) == 1 else None
    for at, word in enumerate(said):
        if word not in months:
            continue
        beside = said[at + 1 : at + 2] + said[max(at - 2, 0) : at][::-1]
        day = next(filter(None, map(_DAY.fullmatch, beside)), None)
        # "may" and "mar" are other words too.
        if len(word) > 3 or day or _YEAR.fullmatch("".join(said[at + 1 : at + 2])) or (at and written[at].istitle()):
            words = frozenset([word, *(years if year else ()), *([day[0]] if day else ())])
            return NamedDate(year, months[word], int(day[1]) if day else None, words)
    return NamedDate(year, None, None, frozenset(years)) if year else None


@lru_cache(maxsize=1 << 10)
def _relatives(keyword: Keyword) -> dict[str, float]:
    """Such as "repair" for "fix". A name or a number has none."""
    if not keyword.text.isalpha() or not keyword.text.islower():
        return {}
    own = {pattern.terms[0] for pattern in keyword.patterns if len(pattern.terms) == 1}
    found: dict[str, float] = {}
    for word, cosine in nearest_words(fold(keyword.text), _LEAST_LIKENESS, _MOST_RELATIVES).items():
        if term(word) not in own and term(word) not in stop_terms():
            found.setdefault(term(word), min((cosine - 0.35) * 2, 0.9))
    return found
