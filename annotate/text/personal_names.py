"""The words that are people's names, which raise no concept: Mark, Bill, Mr Hill, and JH for Jane Hill."""

import re
from functools import lru_cache

import numpy as np

from annotate.text.analysis import Flags
from annotate.text.grammar import Grammar, after, before, is_one_of
from annotate.text.lexicon import Lexicon, Role, traits_of

_NAME_END = re.compile(r"[(|@\[/]|\s[-–]\s")
_NAME_WORD = re.compile(r"[^\W\d_]{2,}")


def find_people(grammar: Grammar) -> Flags:
    """For each token, whether it is part of a person's name."""
    tokens, role, joined, proper = grammar.text.tokens, grammar["role"], grammar.joined, grammar.proper
    capital = grammar["capital"] & ~grammar["stop"] & (role != Role.TITLE)
    bare = grammar.role_before != Role.DETERMINER
    dotted = grammar.after_gap(lambda gap: gap in (". ", ".")) & ~grammar.initial
    titled = (before(role) == Role.TITLE) & (joined | dotted)
    # "Grant funding" and "Mark the date" open a sentence, and "Victoria Park" is a place.
    ordinary = (grammar["noun"] + grammar["verb"] + grammar["other"] > 3) & ~grammar["person_sense"]
    continued = after(joined & capital)
    phrasal = grammar.initial & ordinary & ~continued & is_one_of(grammar.role_after, Role.NOUN, Role.DETERMINER)
    given = grammar["given"] & ~phrasal & ~(continued & after(ordinary & (grammar["noun"] > 8) & ~grammar["given"]))
    # "Bill 12" and "Bill C-14" are laws.
    number = role == Role.NUMBER
    given &= ~after(number & joined) & ~after(after(number & grammar.hyphened))
    surname = grammar["person_sense"] & proper & ~grammar["acronym"] & ~before(proper)
    present = _present(grammar)[tokens]
    person = capital & (titled | (bare & (given | surname | present) & ~(grammar.shouted & ordinary)))
    person |= present & grammar["unknown"]
    for _ in range(2):
        person |= before(person) & joined & capital & (~grammar["acronym"] | grammar.shouted)
    # A word that is mostly a name here is one where it stands alone too, unless it is an office (`Mr. Speaker`).
    mostly = np.bincount(tokens, person) * 2 >= np.bincount(tokens)
    office = (grammar["noun"] > 3) & ~grammar["given"] & ~grammar["person_sense"]
    person |= mostly[tokens] & capital & bare & ~phrasal & ~before(proper) & ~(office & continued)
    return np.asarray(person | _initials(grammar)[tokens])


def _present(grammar: Grammar) -> Flags:
    """For each form, whether it is in the name of someone at the meeting. A role such as `Project Manager` is not."""
    text, found = grammar.text, np.zeros(len(grammar.forms), bool)
    if names := set().union(*(_name_words(it, grammar.lexicon) for it in {*text.meeting.attendees, *text.speakers})):
        asked = np.flatnonzero(grammar.of_forms["capital"] | grammar.of_forms["unknown"])
        found[asked] = [grammar.forms[n].plain in names for n in asked.tolist()]
    return found


@lru_cache(maxsize=1 << 12)
def _name_words(speaker: str, lexicon: Lexicon) -> list[str]:
    forms = [lexicon.form(word.capitalize()) for word in _NAME_WORD.findall(_NAME_END.split(speaker)[0])]
    traits = traits_of(forms)
    if not (traits["given"] | traits["unknown"] | traits["person_sense"]).any():
        return []
    # Some records add an office or an employer to the name.
    personal = traits["given"] | ((traits["noun"] + traits["other"] < 3) & ~traits["name_sense"])
    personal[:2] |= traits["given"][0] or (len(forms) == 2 and traits["unknown"][1])
    return [form.plain for form, kept in zip(forms, personal, strict=True) if kept]


def _initials(grammar: Grammar) -> Flags:
    """For each form, whether the record gives it as the abbreviation of someone at the meeting: `Jane Hill (JH)`."""
    text, found = grammar.text, np.zeros(len(grammar.forms), bool)
    people = {*text.meeting.attendees, *text.speakers}
    surnames = {(name[0].upper(), name.split()[-1]) for name in people if " " in name.strip()}
    for at in np.flatnonzero(grammar["acronym"] & ~grammar.joined & before(grammar["capital"])).tolist():
        short = text.forms[text.tokens[at]]
        found[text.tokens[at]] |= (short[0], text.forms[text.tokens[at - 1]]) in surnames
    return found
