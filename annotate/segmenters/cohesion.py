"""Utiyama and Isahara's (2001) cost of a segment: the length of its words when spelt with its own word counts."""

from typing import TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from annotate.text.analysis import Floats, Ints, Text, numbered

Number = TypeVar("Number", np.int64, np.float64)
# In blocks: the longest segment that is weighed.
REACH = 128
_ROWS_AT_A_TIME, _ALL = 2048, slice(None)
# A word's 11th repeat saves about as much as its 10th, so the repeats between these are not looked up.
_REPEATS = np.array([1, 2, 3, 4, 6, 9, 14, 24])


def content_terms(text: Text) -> tuple[Ints, Ints]:
    """The positions of the tokens that are no stop words, and a number for the term of each."""
    positions = np.flatnonzero(~text.is_stop[text.tokens])
    content, numbers = np.flatnonzero(~text.is_stop), np.zeros(len(text.forms), np.int64)
    numbers[content] = numbered(text.term_array[content].tolist())[1]
    return positions, numbers[text.tokens[positions]]


def spelling_costs(blocks: Ints, terms: Ints, count: int, reach: int, vocabulary: float) -> Floats:
    """`costs[last, n]` for the segment of `n + 1` blocks that ends with block `last`, given each word's block.

    A segment of m words, of which f are the word w, costs m log(m + vocabulary) - sum of f log(f + 1).
    The second part is summed over pairs of a word and its earlier uses, which takes linear time.
    """
    # numpy sorts numbers of 16 bits in linear time.
    order = np.argsort(terms.astype(np.min_scalar_type(terms.max(initial=0))), kind="stable")
    terms, places = terms[order], blocks[order]
    saved = (_REPEATS + 1) * np.log(_REPEATS + 2) - _REPEATS * np.log(_REPEATS + 1)
    savings, cells = np.zeros((count, reach)), places * reach
    for repeat, gain in zip(_REPEATS, np.diff(saved, prepend=np.log(2)), strict=True):
        apart = places[repeat:] - places[:-repeat]
        near = np.flatnonzero((terms[repeat:] == terms[:-repeat]) & (apart < reach))
        np.add.at(savings.ravel(), (cells[repeat:] + apart).take(near), gain)
    np.cumsum(savings, axis=1, out=savings)
    for length in range(1, min(reach, count)):
        savings[1:, length] += savings[:-1, length - 1]
    edges = np.searchsorted(blocks, np.arange(count + 1))
    sizes = np.arange(min(len(blocks), reach * np.diff(edges).max(initial=0)) + 1)
    spelt, costs = sizes * np.log((sizes + vocabulary) / 2), savings
    for rows in in_parts(count):
        np.subtract(spelt.take(run_lengths(edges, reach, rows)), savings[rows], out=costs[rows])
    return costs


def in_parts(count: int) -> list[slice]:
    """For work on a row of costs for each block, of which a long record has many megabytes."""
    return [slice(start, start + _ROWS_AT_A_TIME) for start in range(0, count, _ROWS_AT_A_TIME)]


def run_lengths(edges: NDArray[Number], reach: int, rows: slice = _ALL) -> NDArray[Number]:
    """`lengths[last, n]` for the `n + 1` blocks that end with block `last`, or as many as there are."""
    padded = np.concatenate([np.full(reach - 1, edges[0]), edges[:-1]])
    lengths: NDArray[Number] = edges[1:, None][rows] - sliding_window_view(padded, reach)[rows, ::-1]
    return lengths


def cheapest_split(costs: Floats) -> list[int]:
    """The blocks, but the first, that open a segment in the split of least total cost."""
    count, reach = costs.shape
    # Kept back to front, so that the totals that a row needs are one slice.
    totals = np.full(count + reach, np.inf)
    totals[count] = 0
    opens = [0]
    for last, row in enumerate(costs):
        options = totals[count - last : count - last + reach] + row
        length = int(options.argmin())
        totals[count - last - 1] = options[length]
        opens.append(last - length)
    found = [opens[-1]]
    while found[-1]:
        found.append(opens[found[-1]])
    return found[-2::-1]
