"""What can be told about a word form without its context. It is worked out once for each form."""

import re
import struct
from bisect import bisect_left
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotate.memo import memoised
from annotate.ontology.graph import Ontology
from annotate.text.english import is_given_name, usage
from annotate.text.stopwords import CHAT_ADJECTIVES, STOP_WORDS, word_set
from annotate.text.words import fold
from annotate.traits import Trait, trait


class Role(IntEnum):
    """The kinds of word that tell a neighbouring noun from a verb."""

    OTHER = 0
    DETERMINER = 1
    PREPOSITION = 2
    SUBJECT = 3
    OBJECT = 4
    MODAL = 5
    TO = 6
    BE = 7
    ADJECTIVE = 8
    NOUN = 9
    NUMBER = 10
    TITLE = 11


_ROLES = {
    word: role
    for role, words in {
        Role.DETERMINER: "the a an this these those my our your their its his some any no every each another",
        Role.PREPOSITION: "of in on for with by about from at into through between without within against under per",
        Role.SUBJECT: "i we you they he she who we're you're they're i'm we've i've you've they've",
        Role.OBJECT: "it them me us him something anything",
        Role.MODAL: "will would can could should shall might may must cannot can't won't don't doesn't didn't not "
        "wouldn't couldn't shouldn't let's gonna wanna i'll we'll you'll they'll it'll i'd we'd you'd please ll",
        Role.TO: "to",
        Role.BE: "is are was were be been being am it's that's isn't aren't",
        Role.TITLE: "mr mrs ms miss dr prof professor sir dame madam lord lady councillor councilor councilman "
        "councilwoman councilmember cllr commissioner mayor senator alderman judge rev president minister",
    }.items()
    for word in words.split()
}
_NUMBERS = word_set("""
    zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion
""")
_PLURAL = re.compile(r"..[^suiaoj]s$")
_ACRONYM = re.compile(r"[A-Z][A-Z0-9]{1,7}s?")
_NOT_A_NOUN = re.compile(r".*(?:ly|ed|able|ible|ish|ous|ful|less|ive|ical|wise|'.*)|\d.*|.*(.)\1\1.*")
# What stands next to a person's name, and seldom next to a thing's.
_OF_PEOPLE = word_set("""
    thanks hi hey hello sorry ask asked asks said says saying mentioned suggested thinks wants wanted noted replied
    explained moved seconded agreed pointed raised proposed presented spoke wrote who
""")
_OF_PLACES = word_set("avenue boulevard close creek drive hall hill lane park place road square street valley way")
_LONGEST_WORD = 25
_PERSON_KINDS = ("person", "spiritual being", "imaginary being")


class Form(NamedTuple):
    """`lemma` is the singular; `traits` is a packed record of TRAITS: joining bytes is the fastest way to an array."""

    plain: str
    lemma: str
    traits: bytes


_FLAGS = (
    *("stop", "capital", "acronym", "listed", "unknown", "given", "name_sense", "person_sense"),
    *("opens", "modifies", "ing", "of_people", "rare", "upper", "cased", "possessive", "placing"),
    "of_places",
)
TRAITS = np.dtype([("role", "u1"), ("noun", "f4"), ("verb", "f4"), ("other", "f4"), *((flag, "?") for flag in _FLAGS)])
_pack = struct.Struct(f"=Bfff{len(_FLAGS)}?").pack


def traits_of(forms: Iterable[Form]) -> NDArray[np.void]:
    return np.frombuffer(b"".join([form.traits for form in forms]), TRAITS)


class Lexicon:
    """An ontology's words, and any that the user adds."""

    def __init__(self, ontology: Ontology, extra: frozenset[str]) -> None:
        self.ontology, self.extra = ontology, extra
        self.form = memoised(self._form)
        self.forms = trait(self.form, object)
        self.traits = Trait(traits_of, TRAITS, self.forms)
        self.compounds = trait(lambda form: self._compounds(form.plain), object, self.forms)
        self._sorted = ontology.lemmas, sorted(extra)
        self._people = frozenset(s.concept for kind in _PERSON_KINDS for s in ontology.senses(kind)[:1])

    def __contains__(self, lemma: str) -> bool:
        return lemma in self.ontology.lemma_numbers or lemma in self.extra

    def _compounds(self, word: str) -> dict[str, int]:
        """For the second word of each compound that this one opens, the words in the longest such compound."""
        found: dict[str, int] = {}
        for lemmas in self._sorted:
            at = bisect_left(lemmas, opening := f"{word} ")
            while at < len(lemmas) and lemmas[at].startswith(opening):
                words = lemmas[at].split(" ")
                found[words[1]] = max(len(words), found.get(words[1], 0))
                at += 1
        return found

    def is_person(self, concept: int) -> bool:
        """One particular person, god or character."""
        return self.ontology.is_instance(concept) and not self._people.isdisjoint(self.ontology.ancestors(concept))

    def _opened(self, word: str) -> str:
        """`timezone` is `time zone`."""
        return next((two for at in range(3, len(word) - 2) if (two := f"{word[:at]} {word[at:]}") in self), word)

    def _form(self, written: str) -> Form:
        plain = fold(written)
        acronym = bool(_ACRONYM.fullmatch(written.removesuffix("'s"))) and plain not in ("ok", "okay", "am", "pm")
        stop = plain.removesuffix("'s") in STOP_WORDS and not (acronym and plain in ("us", "who"))
        if not stop:
            plain = plain.removesuffix("'s")
        singular, noun, verb, adjective, adverb = usage(plain)
        written_uses = noun + verb + adjective + adverb
        english = written_uses > 0
        if acronym and written.endswith("s"):
            singular = plain = plain.removesuffix("s") if "'" not in written else plain
        elif acronym and len(plain) <= 3:
            singular = plain
        elif not english and _PLURAL.search(plain):
            singular = plain[:-1]
        lemma = plain if singular != plain and singular not in self and plain in self else singular
        if not english and written.islower() and lemma not in self and len(lemma) < _LONGEST_WORD:
            lemma = self._opened(lemma)
        capital = written[0].isupper()
        names = [s.concept for s in self.ontology.senses(plain) if s.capitalised] if capital else []
        person = bool(names) and self.is_person(names[0])
        number = plain[:1].isdigit() or plain in _NUMBERS
        role = Role.NUMBER if number else _ROLES.get(plain, 0) if stop or capital else 0
        if not role and not stop and max(noun, adjective) >= max(verb, adverb):
            role = Role.ADJECTIVE if adjective > noun else Role.NOUN
        # Stray letters are broken-off words, not vitamins or chemical elements.
        word = not stop and not number and (len(plain) > 2 or acronym or plain == "tv")
        listed = lemma in self.extra or (word and lemma in self)
        # A longer English word in capitals is only stressed: `RESOLVED`.
        short = acronym and len(plain) <= 4
        unknown = word and not listed and (short or (not english and (acronym or not _NOT_A_NOUN.fullmatch(plain))))
        if not english or acronym or lemma in self.extra:
            noun = max(noun, verb + adjective + adverb + 1)
        flags = (
            stop,
            capital,
            acronym,
            listed,
            unknown,
            capital and not acronym and is_given_name(plain),
            bool(names) and not person,
            person,
            not stop and len(plain) > 1 and not number,
            word and role == Role.ADJECTIVE and plain not in CHAT_ADJECTIVES,
            plain.endswith("ing"),
            plain in _OF_PEOPLE,
            len(plain) <= 3 or written_uses < 1,
            written.isupper(),
            written.lower() != written.upper(),
            written.endswith(("'s", "’s")),
            plain in ("in", "on", "into"),
            plain in _OF_PLACES,
        )
        return Form(plain, lemma, _pack(role, noun, verb, adjective + adverb, *flags))


@lru_cache(maxsize=4)
def lexicon_of(ontology: Ontology, extra: frozenset[str]) -> Lexicon:
    return Lexicon(ontology, extra)
