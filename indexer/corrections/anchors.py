"""Ties a correction to the words of a passage, so that it outlives an edit of the file and a new segmenter."""

import re
from collections.abc import Sequence
from itertools import pairwise

# Enough to tell a passage from its like, and to stand as an example of its subject.
_ANCHOR_WORDS = 80
_LEAST_SHARE = 0.5


def anchor(text: str) -> str:
    """The opening of a passage, which holds its heading."""
    return " ".join(text.split()[:_ANCHOR_WORDS])


def find_anchor(quoted: str, texts: Sequence[str]) -> int | None:
    """The place of the text that holds most of the anchor, if that is half or more. The shorter wins a tie."""
    shares = [(share(quoted, text), -len(text), -place) for place, text in enumerate(texts)]
    best = max(shares, default=None)
    return -best[2] if best and best[0] >= _LEAST_SHARE else None


def share(part: str, whole: str) -> float:
    """How many of one text's word pairs another has, from 0 to 1."""
    wanted = word_pairs(part)
    return len(wanted & word_pairs(whole)) / len(wanted) if wanted else float(part.strip() in whole)


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text.casefold())))
