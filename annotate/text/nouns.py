"""The nouns of a text that the ontology knows, by longest match."""

from typing import NamedTuple

import numpy as np

from annotate.ontology.graph import Ontology
from annotate.text.analysis import Ints, Text, numbered
from annotate.text.grammar import Grammar, after
from annotate.text.lexicon import lexicon_of

_LONGEST_COMPOUND = 6


class Nouns(NamedTuple):
    """One entry an occurrence, in the order of the text. `lemma` is a number in `lemmas`."""

    first: Ints
    length: Ints
    lemma: Ints
    lemmas: list[str]


def find_nouns(text: Text, ontology: Ontology) -> Nouns:
    grammar = Grammar(text, lexicon_of(ontology, frozenset()))
    compounds = find_compounds(grammar)
    single = grammar["listed"] & grammar.is_noun
    for first, length, _ in compounds:
        single[first : first + length] = False
    tokens = text.tokens.tolist()
    found = sorted([*compounds, *((at, 1, grammar.forms[tokens[at]].lemma) for at in np.flatnonzero(single).tolist())])
    lemmas, lemma = numbered([lemma for _, _, lemma in found])
    return Nouns(np.array([n[0] for n in found], np.int64), np.array([n[1] for n in found], np.int64), lemma, lemmas)


def find_compounds(grammar: Grammar) -> list[tuple[int, int, str]]:
    """First token, length and lemma of each entry of several words. They do not overlap."""
    lexicon, forms = grammar.lexicon, grammar.forms
    tokens, stop, joined = grammar.text.tokens, grammar["stop"], grammar.joined
    starts = np.flatnonzero(grammar["opens"] & after(joined))
    seconds = lexicon.compounds(grammar.text.rows.take(tokens[starts])).tolist()
    found, free = [], 0
    for first, sizes, two in zip(starts.tolist(), seconds, tokens[starts + 1].tolist(), strict=True):
        if not sizes or first < free or not ((form := forms[two]).plain in sizes or form.lemma in sizes):
            continue
        size = max(sizes.get(form.plain, 0), sizes.get(form.lemma, 0))
        longest, phrase = None, forms[tokens[first]].plain
        for last in range(first + 1, min(first + min(size, _LONGEST_COMPOUND), len(tokens))):
            if not joined[last]:
                break
            form = forms[tokens[last]]
            for lemma in (f"{phrase} {form.lemma}", f"{phrase} {form.plain}"):
                # WordNet has nouns such as "take off" and "going over", which in speech are verbs.
                if lemma in lexicon and (not stop[last] or lemma in lexicon.extra):
                    longest = (first, last + 1 - first, lemma)
                    break
            phrase = f"{phrase} {form.plain}"
        if longest:
            found.append(longest)
            free = first + longest[1]
    return found
