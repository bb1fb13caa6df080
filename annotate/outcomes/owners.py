"""Who is to carry out a task: a person, an office or a handle."""

import re
from collections.abc import Sequence
from functools import cache

from annotate.languages import Language, LazyPattern
from annotate.outcomes.formulas import Formulas
from annotate.people.identity import fuller_name, people_called, person_called
from annotate.text.folding import fold

_HANDLE = re.compile(r"(?<![\w/])@[^\W\d_][\w-]*")
_TRAILING = re.compile(r"(?:[(\[]|\s[-–—]\s)([^()\[\]]{2,40}?)[)\]]?\.?$")
_LEADING = re.compile(r"([^\W\d_][\w .'’-]{0,40}?)(?:[:,]| [-–—]>?) \w")
_LAST_WORD = re.compile(r"@?([^\W\d_][\w'’-]*)[ ,]*$")
# In characters.
_LONGEST_OWNER = 90


class Owners:
    """Finds owners among the people of one meeting, and in the words of its language. Each is given as written."""

    def __init__(self, formulas: Formulas, present: Sequence[str]) -> None:
        self._formulas, self._present, self._words = formulas, present, formulas.language.words

    def ending(self, lead: str, anyone: bool = False) -> str | None:
        """The owner with whom a text ends. If `anyone`, that may be a name that is neither titled nor on the roll."""
        lead = lead[-_LONGEST_OWNER:].rstrip(" ,")
        word = _LAST_WORD.search(lead, lead.rfind(" ") + 1)
        last = fold(word[1]) if word else ""
        initials = word and word[1].isupper() and person_called(word[1], self._present)
        if word and (last in self._words("actions.pronouns") or word[0].startswith("@") or initials):
            return word[0]
        if word and word[1].islower() and not self._formulas.has(last, "people.offices", "actions.everyone"):
            return None
        name = self._formulas.names.before(lead, len(lead))
        ordinary = last in self._words("actions.tasks") or last in self._formulas.language.stop_words
        if name and name.titled and self._formulas.ends(lead[: name.start], "actions.articles"):
            return lead[lead.rfind(" ", 0, name.start - 1) + 1 :]
        if name and (name.titled or people_called(name.text, self._present) or (anyone and not ordinary)):
            return lead[name.start :]
        office = _office(self._formulas.language).search(lead)
        if not office:
            return None
        first, _, rest = office[0].partition(" ")
        return rest if self._formulas.opens_wording(first) and rest else office[0]

    def with_partners(self, lead: str, owner: str) -> str:
        """The owner with whom a text ends, and those named with them: "Cllrs Ash and Birch"."""
        lead = lead[-_LONGEST_OWNER:]
        names = self._formulas.names.run_before(lead, len(lead))
        known = len(names) > 1 and all(people_called(name.text, self._present) for name in names)
        joined = known and self._formulas.ends(lead[: names[-1].start], "people.links")
        return lead[names[0].start :] if joined else owner

    def is_owner(self, words: str, anyone: bool = False) -> bool:
        """Whether the words name one owner or several, and say nothing else."""
        parts = [part.strip() for piece in re.split("[,/]", words) for part in self._formulas.clauses(piece)]
        return len(words) < _LONGEST_OWNER and all(part and self.ending(part, anyone) == part for part in parts)

    def leading(self, text: str) -> str | None:
        """In "Ada: call the bank", and in a note of what Ada said."""
        found = _LEADING.match(text)
        return found[1] if found and self.is_owner(found[1]) else None

    def marked(self, text: str) -> str | None:
        """In "Call (owner: Ada)", "Ada: call", "Call (Ada)" or "Call @ada"."""
        if label := self._formulas.any_of("actions.owner_labels").search(text):
            stated = re.match(r"\s*:\s*([^,;()\[\]\n]+)", text[label.end() :])
            if stated:
                return stated[1].strip(" .")
        # Brackets hold all kinds of remark, so only someone known counts there.
        trailing, handle = _TRAILING.search(text), _HANDLE.search(text)
        bracketed = trailing[1] if trailing and self.is_owner(trailing[1]) else None
        return self.leading(text) or bracketed or (handle[0] if handle else None)

    def person(self, written: str) -> str:
        """Without a title or an article, and under the name that the roll gives."""
        several = self._formulas.names.run_from(written, 0)
        if len(several) > 1 and several[-1].end == len(written):
            people = [person_called(name.text, self._present) for name in several]
            if all(people):
                return " / ".join(filter(None, people))
        name = self._formulas.names.at(written, 0)
        article = self._formulas.any_of("actions.articles").match(written)
        # In "the Director Infrastructure" the last word is no surname.
        is_whole = name and name.end == len(written) and not article
        plain = name.text if name and is_whole else written[article.end() if article else 0 :]
        return fuller_name(plain.lstrip(" @"), self._present)


@cache
def _office(language: Language) -> LazyPattern:
    """As in "the Senior Engineer", "staff" and "the Head of Parks, West Division"."""
    capital, offices = r"(?-i:[A-Z])[\w/]*", language.pattern("people.offices", "actions.everyone")
    words = rf"(?: (?:{language.pattern('people.links')} )?{capital}){{1,4}}"
    field = rf"(?:(?: {language.pattern('details.name_tails')}|,){words})?"
    article = rf"(?:\b{language.pattern('actions.articles')} )?"
    return LazyPattern(rf"{article}\b(?:{capital} ){{0,3}}{offices}{field}$", re.IGNORECASE)
