import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from annotate import traits
from annotate.text.vectors import group_sums, weighted_sums
from annotate.traits import WordTable, trait


def some_words(draw):
    return ["".join(draw.choices("abc", k=draw.randint(0, 5))) for _ in range(draw.randint(0, 80))]


def test_traits_are_right_while_tables_fill_up_and_threads_share_them(monkeypatch):
    monkeypatch.setattr(traits, "_ROWS", 60)
    table, backwards = WordTable(), trait(lambda word: word[::-1], object)
    ends_in_a = trait(lambda word: word.startswith("a"), bool, backwards)

    def check(seed):
        draw = random.Random(seed)
        records = [(words, table.enter(words)) for words in (some_words(draw) for _ in range(40))]
        for words, rows in draw.sample(records, len(records)):
            assert rows.words().tolist() == words
            assert ends_in_a(rows).tolist() == [word.endswith("a") for word in words]

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(check, range(12)))


def test_a_trait_is_worked_out_once_for_each_word_that_is_asked_for():
    asked, table = [], WordTable()
    length = trait(lambda word: asked.append(word) or len(word), int)
    table.enter(["unasked"])
    assert length(table.enter(["mill", "road", "mill"])).tolist() == [4, 4, 4]
    assert length(table.enter(["road", "bridge"])).tolist() == [4, 6]
    assert asked == ["mill", "road", "bridge"]


@pytest.mark.parametrize("count", [0, 1, 7, 512, 513, 3000])
def test_sums_by_group_are_those_of_a_plain_loop(count):
    draw = np.random.default_rng(count)
    table, items = draw.normal(size=(50, 6)).astype(np.float32), draw.integers(50, size=count)
    groups, weights = np.sort(draw.integers(40, size=count)), draw.random(count)
    weighted, plain = np.zeros((2, 40, 6))
    for item, group, weight in zip(items, groups, weights, strict=True):
        weighted[group] += weight * table[item]
        plain[group] += table[item]
    np.testing.assert_allclose(weighted_sums(table, items, groups, weights, 40), weighted, atol=1e-4)
    filled, sizes = np.unique(groups, return_counts=True)
    np.testing.assert_allclose(group_sums(table[items], sizes), plain[filled], atol=1e-4)
