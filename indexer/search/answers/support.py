"""Decides whether the best passages are relevant enough to be quoted as a question's answer."""

import numpy as np

from indexer.search.ranking.finding import Finder
from indexer.search.ranking.semantic import load_model, passage_text

_PASSAGES = 3
# The share of a question that must lie within a few lines, by its number of keywords: half of two is met by chance.
_LEAST_FOR_A_FACT = (0.8, 0.8, 0.7, 0.57, 0.5)
# The share of a discussion's subject that must lie within a segment.
_LEAST_FOR_A_DISCUSSION = 0.25
# What a sum, a date or whatever is wanted adds to the share; and what stands for it if nothing in particular is.
_SIGN = 0.3
_NO_SIGN = 0.2
# With the cross-encoder: the least log odds, and what the whole question's words add to them.
_LEAST_LOGIT = 1.0
_WORDS_WEIGHT = 5.0


def has_answer(finder: Finder) -> bool:
    pool, scores = finder.best_passages()
    seen, rows = finder.features.seen, np.argsort(-scores, kind="stable")[:_PASSAGES]
    if finder.kind != "fact":
        held = np.stack([pool.best_by(pool.segment_of, column)[rows] for column in seen.held.T], axis=1)
        return bool((np.maximum(held, seen.known[rows]) @ seen.shares).max() >= _LEAST_FOR_A_DISCUSSION)
    if _names_a_stranger(finder):
        return False
    signs = dict(finder.features.part("signs"))
    shares = seen.closest + (_SIGN * (signs["sum"] + signs["other sign"]) if finder.question.sign else _NO_SIGN)
    if not finder.ranker.semantic:
        return bool(shares[rows].max() >= _LEAST_FOR_A_FACT[: len(seen.words)][-1])
    logits = load_model().scores(finder.plan.query.text, [passage_text(pool, row) for row in rows])
    return bool(logits.max() + _WORDS_WEIGHT * shares[rows].max() >= _LEAST_LOGIT)


def _names_a_stranger(finder: Finder) -> bool:
    """Whether the question has a proper name that no record has. Other words have synonyms, but a name has none."""
    seen, text = finder.features.seen, finder.plan.query.text.strip()
    is_name = [it.text.isalpha() and it.text[0].isupper() and not text.startswith(it.text) for it in seen.plan.keywords]
    # In a question with every word in capitals, they tell nothing.
    if not any(word.islower() for word in text.split()):
        return False
    is_unknown = (np.maximum(seen.held, seen.known).max(axis=0) == 0) & ~seen.is_date
    return bool((is_unknown & is_name).any())
