"""A segment's title: its heading, or a phrase of its own that reads like an agenda line."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from annotate.annotations import Tagging
from annotate.concepts.profile import Profile
from annotate.languages import ANY_LANGUAGE, ENGLISH, LazyPattern
from annotate.memo import memoised
from annotate.segmenters.sections import section_starts
from annotate.subjects.cues import cue_key
from annotate.text.analysis import Text
from annotate.text.words import TOKEN, fold

MOST_WORDS = 7
# In words: what a reader takes in of a title at a glance, and a heading that leaves room for a phrase in that.
AT_A_GLANCE, _SHORT_HEADING = 10, 6
_LONGEST_LABEL, _EARLY_SENTENCES = 3, 5
ARTICLES = ENGLISH.words("topics.articles")
_SMALL_WORDS = ARTICLES | ENGLISH.words("topics.links") | ENGLISH.words("topics.loose_links")
_ONLY_A_NUMBER = re.compile(r"(?i)(?:(?:agenda |minute )?(?:item|minute|no|topic)\.? ?)?#?\d[\d./-]*[a-z]?\W*")
_ABOUT = "on|regarding|concerning|about"
_BY_SOMEONE = LazyPattern(
    rf"(?i)\s*\b{ANY_LANGUAGE.pattern('topics.by_someone')}\b(?:(?!\s(?:{_ABOUT}|to|for|[-–—])\s)[^:–—()])*"
)
_HOLDERS = LazyPattern(rf"(?i)\b{ANY_LANGUAGE.pattern('topics.holders', 'items.words')}s?\b")
_FORMAL = LazyPattern(rf"(?i)\b{ENGLISH.pattern('topics.procedure', 'topics.offices', 'topics.leads')}(?:['’]?s)?\b")
_LEAD_ENDS = re.compile(
    rf"(?i)(?:\s(?:{_ABOUT}|of|approving|authori[sz]ing|execute|enter into|consider)(?: an?| the)?:?|:)\s+"
)
_DEPARTMENT = LazyPattern(rf"(?i)(?:[\w&,]+ ){{1,4}}{ENGLISH.pattern('topics.departments')}: ")
# Brackets may nest once, and a heading that was cut short may leave them open.
_ASIDE = re.compile(r"\s[-–— ]*\((?:[^()]|\([^()]*\))*(?:\)|$)")


def headings_above(text: Text, runs: Sequence[range]) -> list[str | None]:
    """The title of the record's own section that holds each run of sentences."""
    headings = section_starts(text)
    opened = sorted(headings)
    return [headings[opened[n - 1]] if (n := bisect_right(opened, run.start)) else None for run in runs]


def names_a_topic(heading: str) -> bool:
    """`Item 4`, `Correspondence` and `Question submitted by Councillor Hill` do not."""
    rest = _HOLDERS.sub(" ", _BY_SOMEONE.sub(" ", heading))
    return any(len(word) > 1 and word[0].isalpha() and fold(word) not in _SMALL_WORDS for word in TOKEN.findall(rest))


def is_label(heading: str) -> bool:
    """A few bare nouns, such as `Support Services`. `Bees on the allotments` was written for its item."""
    words = fold(heading).split()
    return len(words) <= _LONGEST_LABEL and _SMALL_WORDS.isdisjoint(words)


def ends_formally(heading: str) -> bool:
    """`Officers in attendance` and `Update from the director` tell of the meeting, and may not of the matter."""
    return _FORMAL.fullmatch(heading.rpartition(" ")[2]) is not None


def is_short(heading: str) -> bool:
    """Short enough to stand before a phrase."""
    return len(heading.split()) <= _SHORT_HEADING


@memoised
def telling_part(heading: str) -> str:
    """Without the person or department that raised the item. A long heading also loses its asides and formula."""
    if (department := _DEPARTMENT.match(heading)) and _says_more_than_formulas(heading[department.end() :]):
        heading = heading[department.end() :]
    if (nameless := _BY_SOMEONE.sub("", heading)) != heading:
        # The name took the space before a bracket with it.
        nameless = re.sub(r"\b\(", " (", nameless)
        if _says_more_than_formulas(_ASIDE.sub("", nameless)):
            heading = _without_lead(nameless.strip(" :–—-"))
    if is_short(heading):
        return heading
    bare = _ASIDE.sub("", heading)
    return _without_lead(bare if _says_more_than_formulas(bare) else heading)


def _without_lead(heading: str) -> str:
    """A heading may take ten words to come to the point: `Public hearing and council action on a ...`."""
    for link in reversed(list(_LEAD_ENDS.finditer(heading))):
        if not _says_more_than_formulas(heading[: link.start()]) and _says_more_than_formulas(heading[link.end() :]):
            return capitalised(heading[link.end() :])
    return heading


def _says_more_than_formulas(heading: str) -> bool:
    return names_a_topic(_FORMAL.sub(" ", _HOLDERS.sub(" ", heading)))


def formal_title(formalities: Sequence[str]) -> str:
    """For routine business without a heading: `Roll call and pledge of allegiance`."""
    telling = dict.fromkeys(" ".join(words.lower().split()) for words in formalities if " " in words or len(words) > 8)
    return capitalised(" and ".join(list(telling)[:2]))


def stands_alone(heading: str, profile: Profile) -> bool:
    """Whether a heading says enough. One that most meetings have, such as `Finance`, does not say what was new."""
    told = telling_part(heading)
    return names_a_topic(told) and not _BY_SOMEONE.search(told) and cue_key(heading) not in profile.headings


def under_heading(heading: str | None, tagging: Tagging, opens_it: bool, profile: Profile) -> str:
    """A heading is its first segment's title, if it says enough. Who asked or moved is never the title."""
    if not heading:
        return tagging.title
    told, title = telling_part(heading), tagging.title
    if not title or (opens_it and stands_alone(heading, profile) and not tagging.beyond_heading):
        return told
    if _ONLY_A_NUMBER.fullmatch(heading):
        return f"{heading}: {title}"
    if _BY_SOMEONE.search(told) or not (opens_it or names_a_topic(told)):
        return title
    if is_short(told):
        return f"{told}: {title}"
    words = told.removesuffix("…").split()
    return f"{title} ({' '.join(words[:AT_A_GLANCE])}{' …' * (len(words) > AT_A_GLANCE)})"


def opening_words(text: Text, run: range) -> str:
    """For a segment that names nothing: the start of its longest early sentence, as the first may be only `Yes`."""
    sentence = max(map(text.sentence, run[:_EARLY_SENTENCES]), key=len)
    return " ".join(sentence[:200].split()[: MOST_WORDS - 1]).rstrip(".,;: ")


def capitalised(title: str) -> str:
    # eBay and iPhone keep their spelling.
    return title if not title or not title.split()[0].islower() else title[0].upper() + title[1:]
