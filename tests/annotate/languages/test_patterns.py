import random
import re
import sys

import pytest

from annotate.languages import LazyPattern, language_codes, language_named

PIECES = ["a", "b", "I", "ss", "ß", " ", "[ab]", r"\w", r"\b", "(?!a)", "(?<=b)", "(?=ab)", "(?-i:A)", "^", "$", "(?!)"]


def random_pattern(rng, depth=0):
    def piece():
        if depth > 1 or rng.random() < 0.7:
            return rng.choice(PIECES)
        choices = "|".join(random_pattern(rng, depth + 1) for _ in range(rng.randint(1, 3)))
        return f"{rng.choice(['(', '(?:', '(?>'])}{choices}){rng.choice(['', '', '?', '{0,2}?', '{1,2}', '{2}'])}"

    return "".join(piece() for _ in range(rng.randint(0, 4)))


def test_it_finds_what_a_compiled_pattern_finds():
    rng = random.Random(0)
    for _ in range(1500):
        source, flags = random_pattern(rng), rng.choice([0, re.IGNORECASE])
        lazy, compiled = LazyPattern(source, flags), re.compile(source, flags)
        for _ in range(20):
            text = "".join(rng.choices("aAbB iIİıſsßẞ", k=rng.randint(0, 8)))
            assert [it.span() for it in lazy.finditer(text)] == [it.span() for it in compiled.finditer(text)]
            assert bool(lazy.search(text)) == bool(compiled.search(text))
            assert (lazy.sub("-", text), lazy.split(text)) == (compiled.sub("-", text), compiled.split(text))


def test_no_letter_is_missed_in_another_case():
    letters = "".join(it for it in map(chr, range(sys.maxunicode + 1)) if it.lower() != it or it.upper() != it)
    for letter in letters:
        lazy = LazyPattern(re.escape(letter), re.IGNORECASE)
        assert all(map(lazy.may_match, lazy.compiled.findall(letters)))


@pytest.mark.parametrize("code", language_codes())
def test_a_text_without_clues_is_passed_over_without_compiling(code):
    lazy = LazyPattern(rf"\b{language_named(code).pattern('results.lost')}\b", re.IGNORECASE)
    assert lazy.search("The pier needs paint.") is None
    assert "compiled" not in vars(lazy)
