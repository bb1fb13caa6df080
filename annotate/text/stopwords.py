"""English words that say nothing of a subject, for the stages that know only English. All are folded, none stemmed."""

from annotate.languages import ENGLISH


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS = ENGLISH.words("stop.fillers")
FUNCTION_WORDS = ENGLISH.words("stop.function_words")
STOP_WORDS = ENGLISH.stop_words
CHAT_NOUNS = ENGLISH.words("stop.chat_nouns")
PROCEDURE_NOUNS = ENGLISH.words("stop.procedure_nouns") | ENGLISH.words("stop.procedure_phrases")
CHAT_ADJECTIVES = ENGLISH.words("stop.chat_adjectives")
OFFICES = ENGLISH.words("topics.offices")
PROCEDURE_HEADS = ENGLISH.words("topics.procedure")
