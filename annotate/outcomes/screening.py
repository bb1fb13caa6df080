"""Finds the few sentences that are worth a closer look, at the cost of one look-up for each distinct word."""

from annotate.records import Turn
from annotate.text.analysis import Text


def is_spoken(turn: Turn) -> bool:
    """Captions may have times and no speakers."""
    return turn.speaker is not None or turn.start is not None


def sentences_with(text: Text, words: frozenset[str]) -> list[int]:
    """The sentences that hold any of these folded words."""
    return list(dict.fromkeys(text.token_sentences[text.among(words)].tolist()))
