import gc
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.records import Meeting, Turn
from annotate.text.analysis import LONGEST_SENTENCE, analyse, once_for_each_text
from annotate.text.english import usage
from annotate.text.language import is_foreign
from annotate.text.words import term, terms
from annotate.traits import sorted_set


def text_of(*turns):
    return analyse(Meeting("", "", tuple(map(Turn, turns))))


def test_sentences_end_at_stops_and_turns_but_not_at_abbreviations():
    text = text_of('Dr. Lee paid £3.50. "Why?" she asked', "", "and left")
    found = [text.sentence(number) for number in range(text.sentence_count)]
    assert found == ["Dr. Lee paid £3.50.", '"Why?"', "she asked", "and left"]


def test_a_line_without_punctuation_still_has_sentences():
    assert text_of("word " * 10 * LONGEST_SENTENCE).sentence_count == 10


@pytest.mark.parametrize(
    ("one", "other"), [("Cafés", "cafe"), ("EIP-7928", "eip 7928"), ("40,000", "40000"), ("don’t", "don't")]
)
def test_spellings_of_one_word_have_one_term(one, other):
    assert terms(one) == terms(other)


def test_identifiers_stay_whole():
    assert terms("C++, C# and 38.101") == ["c++", "c#", "and", "38.101"]


@given(st.text(min_size=1))
def test_a_term_is_one_word(word):
    assert term(word).split() == [term(word)]


@pytest.mark.parametrize(("plural", "singular"), [("geese", "goose"), ("buses", "bus"), ("glass", "glass")])
def test_singulars(plural, singular):
    assert usage(plural).singular == singular


@pytest.mark.parametrize(
    ("words", "foreign"),
    [
        ("Der Rat hat den Haushalt für das kommende Jahr ohne weitere Aussprache einstimmig beschlossen", True),
        ("The council passed the budget for the coming year, and nobody spoke against it", False),
        ("Budget approved. Roof repairs delayed. Bus subsidy cut. Library hours extended next spring", False),
        ("Shr 10 cts vs 8 cts. Revs 12.5 mln vs 9.1 mln. Avg shrs 4.2 mln vs 3.9 mln. Qtly div 2 cts", False),
    ],
)
def test_another_language_is_noticed(words, foreign):
    assert is_foreign(text_of(words), "en") == foreign


@given(st.lists(st.integers(-5, 5)))
def test_a_sorted_set_has_each_number_once(numbers):
    assert sorted_set(np.array(numbers, np.int64)).tolist() == sorted(set(numbers))


def test_a_result_is_kept_only_while_its_text_lives():
    doubled = once_for_each_text(lambda text: text.tokens * 2)
    text, other = text_of("one two one"), text_of("three")
    result = weakref.ref(doubled(text))
    assert doubled(text) is result()
    assert (doubled(text).tolist(), doubled(other).tolist()) == ([0, 2, 0], [0])
    del text
    gc.collect()
    assert result() is None
