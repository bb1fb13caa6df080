"""What one sentence says was decided: "RESOLVED", "it was agreed", "the amendment was lost"."""

import re
from functools import cache
from typing import Literal, NamedTuple, get_args

from annotate.annotations import Result
from annotate.languages import LazyPattern
from annotate.outcomes.formulas import WORD, Formulas
from annotate.text.folding import fold

_BREAK = re.compile(r"[,;:.()\[\]|]|\s[-–—]\s")
# "The quotation, which had been circulated, was accepted."
_ASIDE = re.compile(r"(?<=\w), [a-z][^,]*, $")
_VOTED_ON = ("motions.nouns", "motions.amendments")
# In characters: how near "amendment" stands to "motion" in "the amendment to the motion".
_ONE_PHRASE = 10
# In one sentence.
_MOST_RESULTS = 6


class Deciding(NamedTuple):
    """The words that record a decision. "assent" is that nobody objected."""

    how: Literal["label", "formula", "assent"]
    words: re.Match[str]


class Verdict(NamedTuple):
    """A result, and what the sentence says it is the result of."""

    result: Result
    subject: Literal["motion", "amendment"] | None
    words: str


def read_deciding(text: str, formulas: Formulas) -> Deciding | None:
    for label in _label(formulas).finditer(text):
        if _is_label(label, formulas):
            return Deciding("label", label)
    if found := formulas.any_of("motions.confirming").search(text):
        return Deciding("formula", found)
    found = formulas.any_of("motions.resolved").search(text)
    if found and formulas.is_now(text, found.start()) and not formulas.has(text, "motions.opinions"):
        if formulas.has(found[0], "motions.recalling"):
            return None
        # After a comma or an "and", a formula is the clerk's own again.
        clause = formulas.clauses(re.split(r"[,;]", text[: found.start() + 3])[-1])[-1]
        return None if formulas.has(clause, "motions.reporting") else Deciding("formula", found)
    found = formulas.any_of("motions.approved").search(text)
    rest = text[found.end() + 1 :] if found else ""
    recalled = formulas.starts(rest, "motions.recalling") or formulas.has(rest, "motions.earlier")
    if found and _is_own(found, formulas) and not (recalled or formulas.has(found[0], "motions.recalling")):
        return Deciding("formula", found)
    found = formulas.any_of("motions.unopposed").search(text)
    return Deciding("assent", found) if found and _is_own(found, formulas) else None


def read_verdicts(text: str, formulas: Formulas, moved: bool) -> tuple[Verdict, ...]:
    """`moved` says that the same sentence moves or seconds a motion."""
    words = list(_results(formulas).finditer(text))[-_MOST_RESULTS:]
    found = [verdict for word in words if (verdict := _verdict(word, formulas, moved))]
    if carried := formulas.any_of("motions.pair_carried").search(text):
        found.insert(0, Verdict("carried", None, carried[0]))
    # "Ash agreed to withdraw the motion" agrees nothing.
    return tuple([it for it in found if it.result == "withdrawn"] or found)


@cache
def _label(formulas: Formulas) -> LazyPattern:
    number = r"(?:-\d+| \d[\d/.-]{0,9}(?=:)| \([^()]{1,40}\))?"
    ending = r"(?:(?P<colon> ?:[-–\s]*| ?[-–—](?: |$)|\]:? )|[ ,;.]+|$)"
    return LazyPattern(rf"\b{formulas.language.pattern('motions.labels')}{number}{ending}", re.IGNORECASE)


@cache
def _results(formulas: Formulas) -> LazyPattern:
    groups = (f"(?P<{result}>{formulas.language.pattern(f'results.{result}')})" for result in get_args(Result))
    return LazyPattern(rf"\b(?:{'|'.join(groups)})(?!\w)", re.IGNORECASE)


def _is_label(label: re.Match[str], formulas: Formulas) -> bool:
    """It opens its sentence and has a colon or stands alone, or it is in capitals."""
    text, lead = label.string, label.string[: label.start()]
    marked = bool(label["colon"]) or label.end() == len(text)
    if formulas.ends(lead, "motions.drafts") or not formulas.is_now(text, label.start()):
        return False
    shouted = label[0][:6].isupper() and not text.isupper()
    return (marked and not WORD.search(lead)) or (
        shouted and (marked or not formulas.starts(label[0], "conclusions.one"))
    )


def _is_own(found: re.Match[str], formulas: Formulas) -> bool:
    """Whether the clerk says it of this meeting, and does not report that somebody said it."""
    lead = _ASIDE.sub("", found.string[: found.start()])
    return not formulas.has(lead, "motions.reporting") and formulas.is_now(lead, len(lead))


def _verdict(word: re.Match[str], formulas: Formulas, moved: bool) -> Verdict | None:
    """A word such as "lost" is a result in a clause that is all procedure, or that ends what is said of a motion."""
    text, words = word.string, formulas.language.words
    before, after = text[: word.start()], text[word.end() :]
    lead, rest = formulas.clauses(_BREAK.split(before)[-1])[-1], formulas.clauses(_BREAK.split(after)[0])[0]
    last = [fold(it) for it in lead.split() if not formulas.any_of("motions.adverbs").fullmatch(it)][-2:]
    if (last and last[-1] in words("motions.wishes")) or formulas.starts(rest.lstrip(), "motions.recalling"):
        return None
    # "That the by-law be read a third time and passed."
    if not last and formulas.ends(before, "people.links") and not word[0].isupper():
        earlier = formulas.clauses(_BREAK.split(before)[-1])[-2:][0]
        if formulas.has(earlier, "motions.subjunctives") and not formulas.has(earlier, "motions.seconding"):
            return None
    nouns = [*formulas.any_of(*_VOTED_ON).finditer(before)] or [*formulas.any_of(*_VOTED_ON).finditer(rest)]
    set_off = (word[0].isupper() and not text.isupper()) or (before.endswith((" - ", " – ", " | ")) and len(after) < 2)
    if not (nouns or set_off or moved or len(formulas.substance(text)) < 2) or not formulas.is_now(text, word.start()):
        return None
    reported, named = formulas.has(before, "motions.reporting"), formulas.has(f"{lead} {rest}", *_VOTED_ON)
    if formulas.substance(rest):
        # "Moved by Ash, seconded by Birch and carried 4-0 to buy it."
        in_passing = moved and bool(word["carried"]) and formulas.starts(word[0], "spoken.carried")
        fits = (named or in_passing) and not reported and not formulas.substance(lead)
    else:
        of_motion = bool(nouns) and not reported and not re.search("[;:]", before[nouns[-1].end() :])
        fits = set_off or named or of_motion or not formulas.substance(lead)
    result: Result = next(name for name in get_args(Result) if word[name])
    negated = not words("motions.negations").isdisjoint(last)
    if not fits or (negated and result != "carried"):
        return None
    return Verdict("lost" if negated else result, _subject(nouns, formulas), f"{lead}{word[0]}{rest}".strip())


def _subject(nouns: list[re.Match[str]], formulas: Formulas) -> Literal["motion", "amendment"] | None:
    if not nouns:
        return None
    phrase = " ".join(noun[0] for noun in nouns[-2:] if nouns[-1].start() - noun.end() < _ONE_PHRASE)
    return "amendment" if formulas.has(phrase, "motions.amendments") else "motion"
