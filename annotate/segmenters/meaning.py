"""Word vectors summed over blocks of text, so that related words count as one topic without repeating."""

import numpy as np

from annotate.segmenters.windows import running, sides
from annotate.text.analysis import Floats, Ints, Text, stretches_of
from annotate.text.vectors import form_vectors, weighted_sums

# The vectors' first dimensions carry the most.
_DIMENSIONS = 48


def running_vectors(text: Text, edges: Ints, positions: Ints, terms: Ints) -> Floats:
    """At each edge, the sum of the vectors of the content words before it, each less the text's mean."""
    forms = text.tokens[positions]
    weights = np.ones(len(text.forms), np.float32)
    weights[forms] = np.bincount(terms)[terms] ** -0.25
    table = form_vectors(text)[:, :_DIMENSIONS] * weights[:, None]
    table -= np.bincount(forms, minlength=len(table)).astype(np.float32) @ table / max(len(forms), 1)
    blocks = stretches_of(np.searchsorted(positions, edges[:-1]), len(positions))
    return running(weighted_sums(table, forms, blocks, 1.0, len(edges) - 1))


def distances(totals: Floats, width: int) -> Floats:
    """At each inner edge, the cosine distance between the `width` blocks on either side."""
    first, cut, end = sides(len(totals) - 1, width)
    left, right = totals[cut] - totals[first], totals[end] - totals[cut]
    apart: Floats = 1 - np.vecdot(left, right) / (np.sqrt(np.vecdot(left, left) * np.vecdot(right, right)) + 1e-6)
    return apart
