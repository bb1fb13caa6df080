"""Tells a sentence that gives away closed business from one that only says there was some."""

import re

from annotate.languages import ANY_LANGUAGE, ENGLISH
from annotate.outcomes.formulas import formulas_of

SUM = re.compile(r"[$£€]\s?\d")


def has_particulars(sentence: str, least: int = 1) -> bool:
    """Whether it has a sum of money, or at least so many words beyond the general ones that a public note uses.

    One word more may be the secret: "suspended".
    """
    words = formulas_of(ENGLISH).substance(sentence) - ANY_LANGUAGE.words("closed.general")
    return len(words) >= least or bool(SUM.search(sentence))
