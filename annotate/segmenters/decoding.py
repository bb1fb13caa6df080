"""Chooses the best split from the odds of single boundaries. `edges` are the candidates and both ends."""

import math
from itertools import pairwise

import numpy as np

from annotate.segmenters.cohesion import run_lengths
from annotate.segmenters.windows import running
from annotate.text.analysis import Floats, Ints

# The logarithms of a segment's length over the meeting's mean, at which the length prior is given.
LENGTH_KNOTS = np.array([-3.0, -2, -1, 0, 1, 2])
# Neighbouring candidates share much of their evidence, which would otherwise count twice.
_TRUST = 0.92
_COST_UNIT = 50
# As shares of the mean length: how far a candidate's support reaches, and how near two boundaries may be.
_SUPPORT = 0.3
_APART = 0.4
# Without this extra weight on a candidate's own chance, a boundary would drift from its cue.
_OWN_WEIGHT = 0.15
_THRESHOLD = 0.4
_SHORTEST = 60


def segment_scores(edges: Ints, odds: Floats, costs: Floats, weights: Floats) -> Floats:
    """`scores[last, n]`: the log weight of the segment of `n + 1` blocks that ends with block `last`.

    `costs` are the segments' spelling costs. The first weight is theirs, and the rest are for LENGTH_KNOTS.
    """
    reach = costs.shape[1]
    mean = edges[-1] / (1 + np.exp(-np.logaddexp(0, -odds)).sum())
    lengths = np.log(run_lengths(edges, reach) / mean)
    # A meeting's opening and closing are often brief, so they are not held to be too short.
    lengths[-1] = lengths[-1].clip(min=0)
    np.fill_diagonal(lengths, lengths.diagonal().clip(min=0))
    scores: Floats = np.interp(lengths, LENGTH_KNOTS, weights[1:])
    del lengths
    # Every split pays for each block once, so taking that off changes no choice and keeps the numbers small.
    cohesion = (run_lengths(running(costs[:, 0]), reach) - costs) / _COST_UNIT
    scores += weights[0] * cohesion.clip(-100, 100, out=cohesion)
    scores[:-1] += _TRUST * odds.clip(-20, 20)[:, None]
    return scores


def path_sums(scores: Floats) -> tuple[Floats, Floats]:
    """For each edge, the log of the summed weight of all ways to split what lies before it, and what lies after."""
    count, reach = scores.shape
    weights = np.zeros((count + reach, reach))
    np.exp(scores, out=weights[:count])
    # `by_first[first, n]` is `weights[first + n, n]`.
    by_first = np.lib.stride_tricks.sliding_window_view(weights, reach, axis=0).diagonal(axis1=1, axis2=2)
    return _forward(weights[:count]), _forward(by_first[count - 1 :: -1].copy())[::-1]


def _forward(weights: Floats) -> Floats:
    count, reach = weights.shape
    # Kept back to front, so that the sums that a row needs are one slice.
    sums = np.zeros(count + reach)
    sums[count] = 1
    logs, scale = [0.0], 0.0
    for place, row in zip(range(count, 0, -1), weights, strict=True):
        sums[place - 1] = total = row.dot(sums[place : place + reach])
        logs.append(scale + math.log(total))
        # Plain sums are much faster than sums of logarithms, but must be brought back before they overflow.
        if not 1e-50 < total < 1e50:
            sums[place - 1 : place + reach] /= total
            scale = logs[-1]
    return np.array(logs)


def boundary_chances(scores: Floats) -> Floats:
    """The probability of each candidate, over all splits."""
    before, after = path_sums(scores)
    chances: Floats = np.exp(before + after - after[0])[1:-1]
    return chances


def choose(edges: Ints, chances: Floats, longest: int, granularity: float = 1.0) -> list[int]:
    """The candidates near which a boundary is likely, and the best of the rest where a segment is too long.

    People seldom agree on the very sentence, so this beats the single likeliest split: three weak candidates
    close together make one good boundary.
    """
    mean = min(edges[-1] / (1 + chances.sum()), longest)
    support = _support(edges[1:-1], chances, mean)
    chosen = _with_limit(edges, support, _strongest(edges, support, mean, _THRESHOLD), longest)
    if granularity == 1:
        return chosen
    mean /= max(granularity, 1)
    support = _support(edges[1:-1], chances, mean)
    wanted = max(round(min((len(chosen) + 1) * granularity, len(edges))) - 1, 0)
    return _with_limit(edges, support, _strongest(edges, support, mean, 0)[:wanted], longest)


def _strongest(edges: Ints, support: Floats, mean: float, threshold: float) -> list[int]:
    """Best first, and none close to a better one."""
    places, apart = edges[1:-1], max(_APART * mean, _SHORTEST)
    free = (places >= _SHORTEST) & (edges[-1] - places >= _SHORTEST)
    firsts, stops = np.searchsorted(places, [places - apart, places + apart])
    chosen = []
    for best in np.argsort(-support, kind="stable")[: np.count_nonzero(support >= threshold)].tolist():
        if free[best]:
            chosen.append(best)
            free[firsts[best] : stops[best]] = False
    return chosen


def _with_limit(edges: Ints, support: Floats, chosen: list[int], longest: int) -> list[int]:
    """Splits each segment that is too long at the best candidate away from its ends."""
    places, added = edges[1:-1], []
    stretches = list(pairwise([0, *sorted(places[chosen].tolist()), int(edges[-1])]))
    while stretches:
        start, end = stretches.pop()
        margin = (end - start) // 5
        first, stop = np.searchsorted(places, [start + margin, end - margin]).tolist()
        if end - start > longest and first < stop:
            added.append(first + int(support[first:stop].argmax()))
            stretches += [(start, places[added[-1]]), (places[added[-1]], end)]
    return sorted(chosen + added)


def _support(places: Ints, chances: Floats, mean: float) -> Floats:
    """For each place, the chances at and around it, each weighted by how near it is."""
    sums, radius = (1 + _OWN_WEIGHT) * chances, max(_SUPPORT * mean, 1)
    for step in range(1, len(places)):
        nearness = (1 - (places[step:] - places[:-step]) / radius).clip(min=0)
        if not nearness.any():
            break
        sums[step:] += nearness * chances[:-step]
        sums[:-step] += nearness * chances[step:]
    return sums
