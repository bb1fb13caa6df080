"""Everything in a text that may name a concept: nouns, unknown words, identifiers, names and pairs of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple, Self

import numpy as np

from annotate.text.analysis import Flags, Ints, Text
from annotate.text.grammar import Grammar, after, before, is_one_of
from annotate.text.lexicon import Form, Lexicon, Role
from annotate.text.nouns import find_compounds
from annotate.text.personal_names import find_people
from annotate.text.stopwords import CHAT_ADJECTIVES, CHAT_NOUNS, STOP_WORDS
from annotate.traits import Trait, sorted_set, trait

_LONGEST_NAME = 4
_LONGEST_KEY = 80
_GLUED = re.compile(r"([a-z]{2,})(\d{3,})")
_CHAT = CHAT_NOUNS | CHAT_ADJECTIVES
_CHAT_OR_STOP = _CHAT | STOP_WORDS
_digits = trait(lambda form: min(len(form), 9) * form.isdecimal(), np.int8)


class Shape(IntEnum):
    NOUN = 0  # in the lexicon
    NAME = 1  # in the lexicon, and capitalised
    ACRONYM = 2  # in the lexicon, though seldom in the sense meant
    UNKNOWN = 3
    IDENTIFIER = 4  # EIP-7928
    PAIR = 5  # a noun with the word that modifies it, or a run of capitalised words


# Phrases come by the hundred thousand, and an enum is slow to look in.
SHAPES, _CAPITALISED = tuple(Shape), (Shape.NAME, Shape.ACRONYM)


class Phrase(NamedTuple):
    lemma: str
    shape: Shape

    @property
    def key(self) -> str:
        """What the profile files it under. `China` and `china` are different words."""
        return self.lemma.upper() if self.shape in _CAPITALISED else self.lemma


def as_phrases(pairs: Iterable[tuple[str, Shape]]) -> list[Phrase]:
    """Skips the constructor written in Python, which takes four times as long."""
    return list(map(tuple.__new__, repeat(Phrase), pairs))


@dataclass(frozen=True, eq=False)
class Phrases:
    """The arrays have one entry an occurrence, in the order of the text. A pair overlaps its own nouns."""

    distinct: list[Phrase]
    number: Ints
    first: Ints
    length: Ints
    # Whether the words around it suit a thing, and whether they suit a person.
    thing: Flags
    person: Flags
    # Whether a noun follows, as one does if this is only the start of a longer term.
    runs_on: Flags
    # These have one entry a token: whether it is in a person's name or an address, whether it may be in a noun phrase,
    # and whether only a space or a hyphen parts it from the one before.
    people: Flags
    nominal: Flags
    joined: Flags
    # And whether it is a noun of the lexicon that here stands as a verb: "we will park there".
    verbs: Flags

    @classmethod
    def none(cls, tokens: int) -> Self:
        numbers, flags = np.zeros(0, np.int64), np.zeros(0, bool)
        return cls([], numbers, numbers, numbers, flags, flags, flags, *[np.zeros(tokens, bool)] * 4)

    def written(self, text: Text, occurrences: Ints) -> list[str]:
        return text.written(self.first[occurrences], self.length[occurrences])


def find_phrases(text: Text, lexicon: Lexicon) -> Phrases:
    grammar = Grammar(text, lexicon)
    forms, tokens = grammar.forms, text.tokens
    person, proper = find_people(grammar), grammar.proper
    numbers: dict[tuple[str, Shape], int] = {}
    # The phrase that starts at each token, and its length.
    starting = np.full(len(tokens), -1)
    length = np.ones(len(tokens), np.int64)
    taken = grammar.in_address.copy()

    def number_of(lemma: str, shape: Shape) -> int:
        return numbers.setdefault((lemma, shape), len(numbers)) if len(lemma) <= _LONGEST_KEY else -1

    def take(first: int, size: int, number: int) -> None:
        starting[first], length[first], taken[first : first + size] = number, size, True

    for first, size, lemma in (*find_compounds(grammar), *_closed_up(grammar)):
        named = proper[first + size - 1] and grammar["capital"][first]
        chat = _CHAT_OR_STOP.issuperset(lemma.split()) and lemma not in lexicon.extra
        if (named or not person[first]) and not taken[first : first + size].any():
            take(first, size, -1 if chat else number_of(lemma, Shape.NAME if named else Shape.NOUN))
    for first in np.flatnonzero(_opens_identifier(grammar) & ~taken & ~person).tolist():
        take(first, 2, number_of(f"{forms[tokens[first]].lemma} {forms[tokens[first + 1]].plain}", Shape.IDENTIFIER))

    shapes = np.full(len(tokens), int(Shape.NOUN))
    # A capitalised word keeps its common senses (`the Minister`) unless it is a name or stands like one.
    alone = (
        (grammar.role_before != Role.DETERMINER)
        & ~before(proper)
        & ~after(proper)
        & ~after(grammar["role"] == Role.NUMBER)
    )
    shapes[(proper & (alone | grammar["name_sense"])) | (grammar["name_sense"] & (grammar["noun"] < 3))] = Shape.NAME
    # A longer word in capitals is stressed (`RESOLVED`, `ACTION`).
    shapes[grammar["acronym"] & ~grammar.shouted & (grammar["rare"] | grammar["name_sense"])] = Shape.ACRONYM
    shapes[grammar["unknown"]] = Shape.UNKNOWN
    nouns = grammar["listed"] & (grammar.is_noun | (proper & ~after(proper) & (grammar["other"] == 0)))
    # `Welsh` before a noun is an adjective, and no breed of cattle.
    nouns &= ~(grammar["name_sense"] & (grammar["other"] > 0) & (grammar["noun"] < 3) & _before_a_noun(grammar))
    # No corn is sold in the Corn Hall.
    nouns &= ~(grammar["capital"] & ~grammar["name_sense"] & after(proper & grammar.joined & grammar["of_places"]))
    # An adjective with a capital and no noun after it names something: "a proposal called Temporal".
    nouns |= grammar["unknown"] | (proper & alone & grammar["modifies"] & ~grammar["name_sense"] & ~grammar["acronym"])
    single = np.flatnonzero(nouns & ~taken & ~person)
    kinds, kind_of = np.unique(tokens[single] * len(Shape) + shapes[single], return_inverse=True)
    form_of, shape_of = np.divmod(kinds, len(Shape))
    words = np.empty(len(kinds), object)
    for shape in sorted_set(shape_of).tolist():
        words[shape_of == shape] = _words(lexicon, shape)(text.rows.take(form_of[shape_of == shape]))
    numbered = [numbers.setdefault(word, len(numbers)) if word else -1 for word in words.tolist()]
    starting[single] = np.array(numbered, np.int64)[kind_of]

    words_at = np.flatnonzero(starting >= 0)
    pairs = _pairs(grammar, words_at, length[words_at], person | grammar.in_address)
    lemmas, pair = [lemma for lemma, _ in numbers], Shape.PAIR
    pair_numbers = [
        number_of(" ".join([*[forms[n].plain for n in tokens[start:head].tolist()], lemmas[number]]), pair)
        for start, head, number in zip(*pairs.tolist(), starting[pairs[1]].tolist(), strict=True)
    ]
    number = np.concatenate([starting[words_at], np.array(pair_numbers, np.int64)])
    sizes = np.concatenate([length[words_at], pairs[1] + length[pairs[1]] - pairs[0]])
    firsts = np.concatenate([words_at, pairs[0]])
    order = np.argsort(firsts, kind="stable")
    order = order[number[order] >= 0]
    firsts, sizes = firsts[order], sizes[order]
    lasts = firsts + sizes - 1
    thing, like_person = grammar.like_a_thing, grammar.like_a_person
    runs_on = after((starting >= 0) & grammar.joined & grammar.is_noun)[lasts]
    cues = thing[firsts], like_person[firsts] | like_person[lasts], runs_on
    people = person | grammar.in_address | ((grammar["role"] == Role.TITLE) & after(person))
    nominal = (taken | nouns | grammar["modifies"] | (proper & ~grammar["stop"])) & ~people
    nominal &= ~text.of_tokens(_is_chat(lexicon)) | taken | proper
    # "traffic calming", "road widening"
    gerund = grammar["ing"] & ~grammar["stop"] & grammar.joined & before(nouns & ~people)
    gerund &= ~is_one_of(
        grammar.role_after, Role.DETERMINER, Role.OBJECT, Role.TO, Role.NUMBER, Role.ADJECTIVE, Role.NOUN
    )
    verbs = grammar["listed"] & ~grammar["ing"] & ~nouns & ~taken & (grammar["verb"] > grammar["other"])
    verbs &= (grammar.role_after != Role.NOUN) & ~grammar.proper
    # An adjective needs a noun after it.
    nominal &= taken | nouns | proper | after(nominal & grammar.joined)
    nominal |= gerund & before(nominal)
    return Phrases(as_phrases(numbers), number[order], firsts, sizes, *cues, people, nominal, grammar.joined, verbs)


def _closed_up(grammar: Grammar) -> list[tuple[int, int, str]]:
    """Hyphened words that the lexicon has as one: `by-law` is `bylaw`."""
    forms, tokens = grammar.forms, grammar.text.tokens
    seconds = np.flatnonzero(grammar.hyphened & grammar.joined).tolist()
    words = ((at - 1, 2, forms[tokens[at - 1]].plain + forms[tokens[at]].lemma) for at in seconds)
    return [word for word in words if len(word[2]) > 4 and word[2].isalpha() and word[2] in grammar.lexicon]


@lru_cache(maxsize=2)
def _is_chat(lexicon: Lexicon) -> Trait:
    return trait(lambda form: form.lemma in _CHAT and form.lemma not in lexicon.extra, bool, lexicon.forms)


@lru_cache(maxsize=2 * len(Shape))
def _words(lexicon: Lexicon, shape: int) -> Trait:
    """The phrase that a form is where it stands in this shape, if any."""
    return trait(lambda form: _word(form, shape, lexicon), object, lexicon.forms)


def _word(form: Form, shape: int, lexicon: Lexicon) -> tuple[str, Shape] | None:
    if len(form.lemma) > _LONGEST_KEY:
        return None
    if form.lemma in lexicon.extra:
        return form.lemma, Shape.NOUN
    if form.lemma in _CHAT or form.plain in _CHAT:
        return None
    if shape == Shape.UNKNOWN and (glued := _GLUED.fullmatch(form.plain)):
        return " ".join(glued.groups()), Shape.IDENTIFIER
    # Wales is not the plural of wale.
    return form.plain if shape == Shape.NAME and form.plain in lexicon else form.lemma, SHAPES[shape]


def _before_a_noun(grammar: Grammar) -> Flags:
    return np.asarray(after(grammar.joined & ~grammar["stop"] & (grammar.is_noun | grammar["modifies"])))


def _opens_identifier(grammar: Grammar) -> Flags:
    digits = grammar.text.of_tokens(_digits)
    acronym = grammar["acronym"] & ~grammar.shouted & ~grammar["stop"] & grammar["rare"]
    return np.asarray(
        ((acronym | grammar["unknown"]) & after(grammar.hyphened & (digits > 0)))
        | (acronym & after(grammar.joined & (digits > 2)))
    )


def _pairs(grammar: Grammar, first: Ints, length: Ints, barred: Flags) -> Ints:
    """The first token of each pair, above the first token of its head."""
    # For each token that ends a possible modifier, where that modifier starts.
    modifier = np.where(
        (grammar["modifies"] | (grammar["capital"] & grammar["listed"])) & ~barred,
        np.arange(len(grammar.joined)),
        -1,
    )
    modifier[first + length - 1] = first
    named = grammar["capital"] & ~grammar["stop"] & ~barred & (grammar["role"] != Role.TITLE)
    starts = before(modifier, -1)[first]
    for _ in range(_LONGEST_NAME - 2):
        longer = (starts > 0) & grammar.proper[first] & grammar.proper[starts] & grammar.joined[starts]
        starts -= longer & before(named & grammar.proper)[starts]
    # "Block-level access" and "anti-racism strategy" are not about a level's access or racism's strategy.
    starts -= (starts > 0) & grammar.hyphened[starts]
    tokens = grammar.text.tokens
    kept = (
        (starts >= 0)
        & ~grammar.hyphened[starts]
        & ~barred[starts]
        & grammar.joined[first]
        & (first + length - starts <= _LONGEST_NAME)
    )
    kept &= (tokens[first] != tokens[starts]) & (tokens[first] != tokens[first - 1]) & ~grammar["possessive"][first - 1]
    return np.stack([starts[kept], first[kept]])
