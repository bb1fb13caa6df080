"""Tells a speaker's name from any other label that stands before a colon."""

import re
from functools import lru_cache

from annotate.languages import ANY_LANGUAGE
from annotate.text.english import is_given_name, usage

FIELDS = ANY_LANGUAGE.words("labels.words")
_WHOLE_LABEL = re.compile(ANY_LANGUAGE.pattern("labels.whole"), re.IGNORECASE)
_ALSO_NAMES = {"ai", "aye", "con", "due", "link", "nay", "place", "re", "tel", "monday", "friday", "sunday"}
# These head a list of officers as often as they stand for whoever speaks.
_OFFICES = """
    chair chairs chairman chairperson chairwoman champion champions clerk facilitator host moderator owner presenter
    secretary staff treasurer members notetaker author to by
"""
OFFICES = frozenset(_OFFICES.split())
_PARTICLES = "al bin da de del della den der di dos du el ibn la le of ten ter the van von y for and &"
_PARTICLE = frozenset(_PARTICLES.split())
_LINKS = frozenset(("to", "from", "with", "on", "at"))
_TITLE_WORDS = """
    mr mrs ms miss dr prof sir dame lord lady rev cllr councillor councilor councilmember councilman councilwoman
    alderman commissioner mayor senator trustee director chair chairman chairwoman president judge speaker
"""
_TITLES = frozenset(_TITLE_WORDS.split())
# Uses in WordNet's tagged corpus.
_EVERYDAY = 1.5
_ASIDE = re.compile(r"\s?[(\[](?:[^()\[\]]|\([^()]*\))*+[)\]]")
_NAME_WORD = re.compile(r"[^\W\d_][\w.'’/&-]*|\d{1,3}|#\d+")


def bare(label: str) -> str:
    """Without an affiliation: "Ana Ruiz (Guest)" and "Ana Ruiz, Treasurer" are "Ana Ruiz"."""
    return _ASIDE.sub("", label).partition(",")[0].strip()


@lru_cache(maxsize=4096)
def is_field(label: str) -> bool:
    """Whether it labels a part of the record, as "Note", "Action item 3" and "Those present were" do."""
    words = re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", bare(label).lower().replace("n.b", "nb").replace("p.s", "ps"))
    if not words:
        return False
    if _WHOLE_LABEL.fullmatch(bare(label)):
        return True
    ends = {words[0], words[-1]} - (_ALSO_NAMES if len(words) > 1 else set())
    return not FIELDS.isdisjoint(ends) or not {"present", "attendance"}.isdisjoint(words)


@lru_cache(maxsize=4096)
def is_name(label: str) -> bool:
    """Whether it is shaped like a name in running text: a few words with capitals, perhaps with an affiliation."""
    words = bare(label).split()
    return (
        0 < len(words) <= 6
        and not words[0][0].islower()
        and words[0][0].isalpha()
        and not words[-1].islower()
        and all(word in _PARTICLE or (_NAME_WORD.fullmatch(word) and not word.islower()) for word in words)
        and all(part.strip()[:1].isupper() for part in _ASIDE.sub("", label).split(",")[1:])
        and not (len(words) > 4 and label.isupper())
        and not is_field(label)
    )


def is_dictionary_word(label: str) -> bool:
    return usage(label.lower()).is_in_dictionary


def is_personal(label: str) -> bool:
    """Whether it has a given name, or opens with a title."""
    words = bare(label).lower().split()
    return bool(words) and (words[0].rstrip(".") in _TITLES or any(map(is_given_name, words)))


def is_subject(label: str) -> bool:
    """Whether it is made of everyday words, as "Frost Damage" is. So is "Mayor Hill", so this is only a hint."""
    words = bare(label).lower().replace("'s", "").replace("’s", "").split()
    uses = [sum(usage(word)[1:]) for word in words if word not in _PARTICLE and word not in _LINKS]
    return bool(uses) and min(uses) > 0 and max(uses) > _EVERYDAY and not any(map(is_given_name, words))


def may_be_subject(label: str) -> bool:
    """A weaker hint: it ends in an everyday word, as "Kubernetes Migration" does, and opens with no title or name."""
    words = bare(label).split()
    return not is_personal(label) and (is_subject(label) or (len(words) > 1 and is_subject(words[-1])))


@lru_cache(maxsize=4096)
def is_handle(label: str) -> bool:
    """Whether it could be what somebody typed as their name in a call, which is nearly anything short."""
    words = bare(label).split()
    short = 0 < len(words) <= 7 or 0 < len(words) < 2 * sum(word[0].isupper() for word in words)
    return short and label.lower() not in FIELDS and not label.endswith(("?", "!"))
