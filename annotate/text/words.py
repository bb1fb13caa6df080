"""What a word is, and the term under which it is indexed and searched."""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import cache, partial

import Stemmer

from annotate.languages import ENGLISH, Language, language_named
from annotate.memo import memoised
from annotate.text.folding import fold as fold

# Scripts without spaces between words: Thai, Lao, Burmese, Khmer, kana and Han; and Hangul, whose words carry their
# particles. Each character is a token, so that a word is found as a phrase with no dictionary.
UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3\u3005-\u3007\u3041-\u309f\u30a1-\u30fa"
    "\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
# A character's token takes in the vowels and marks that are written around it.
_LEADING = "\u0e40-\u0e44\u0ec0-\u0ec4"
_TRAILING = "\u0e30-\u0e3a\u0e47-\u0e4e\u0eb0-\u0ebc\u0ec8-\u0ecd\u102b-\u103e\u17b6-\u17d3\u3099\u309a\uff9e\uff9f"
# What `\w` leaves out of a word: accents, Hebrew and Arabic vowels, the vowel signs of Indic scripts, and joiners.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0df3\u200c\u200d"
_LETTER = rf"[^\W_{UNSPACED}]"
# After the apostrophe of l'école, qu'il or dell'acqua a new word starts.
_ELIDED = r"(?i:(?:(?<=\b[cdjlmnst].)|(?<=(?:qu|ll|un|st).))[aeiouyhàâäæèéêëìíîïòóôöœùúûü])"
# Most words, which the general pattern would match alike but more slowly.
_PLAIN = r"[A-Za-z]++(?=[ ,.]|$)"
# Keeps "don't", "38.101", "C++" and "C#" whole. Hyphens split, so that "EIP-7928" equals "EIP 7928".
TOKEN = re.compile(
    rf"({_PLAIN}|{_LETTER}++(?:[{_MARKS}]++{_LETTER}*+|['’](?!{_ELIDED})[^\W\d_{UNSPACED}]++|(?<=\d)[.,]\d++)*+"
    rf"(?:(?<=[A-Za-z])(?:\+\+|#)(?!\w))?|[{_LEADING}]?[{UNSPACED}][{_TRAILING}]*+)"
)
# Both engines refuse or drop very long terms.
LONGEST_TERM = 60
# 31,500 and 1,00,000; or 31.500 where the comma marks decimals. With no pence, .00 says nothing.
_AMOUNTS = {
    False: re.compile(r"(\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.00|(\.\d+))?"),
    True: re.compile(r"(\d{1,3}(?:\.\d{3})+|\d+)(?:,00|(,\d+))?"),
}


class _Stemming:
    """Turns the tokens of one language into terms."""

    def __init__(self, language: Language) -> None:
        self._stemmer, self._lock = Stemmer.Stemmer(language.phrases("text.stemmer")[0], 0), threading.Lock()
        self._amount = _AMOUNTS["," in language.phrases("text.decimal_mark")]
        self._is_english = language is ENGLISH

    def term(self, word: str) -> str:
        folded = "".join(fold(word).split())[:LONGEST_TERM] or "_"
        if folded[0].isdigit() and (amount := self._amount.fullmatch(folded)):
            digits = "".join(str(int(digit)) for digit in amount[1] if digit.isdecimal())
            return digits + (amount[2] or "").replace(",", ".")
        if self._is_english:
            folded = respell(folded)
        elif not word.isascii():
            # The other stemmers know their endings with accents on.
            folded = "".join(unicodedata.normalize("NFKC", word).lower().replace("’", "'").split())[:LONGEST_TERM]
        with self._lock:
            stem = str(self._stemmer.stemWord(folded)) or folded or "_"
        return stem if stem.isascii() else "".join(fold(stem).split()) or "_"


@memoised
def respell(word: str) -> str:
    """One spelling for a folded English word, whether it is written the British or the American way."""
    return _spellings()(word)


@cache
def _spellings() -> Callable[[str], str]:
    rules = {new: re.compile(ENGLISH.pattern(f"spelling.{new}")) for new in ENGLISH.keys("spelling")}

    def replacement(match: re.Match[str]) -> str:
        return next(new for new, rule in rules.items() if rule.match(match.string, match.start()))

    return partial(re.compile(ENGLISH.pattern("spelling")).sub, replacement)


@cache
def stemming_language(code: str) -> Language:
    """A language without a stemmer is treated as English, which suits the foreign words that its records may have."""
    language = language_named(code)
    return language if language.phrases("text.stemmer") else ENGLISH


@cache
def term_function(language: str) -> Callable[[str], str]:
    """Gives the one search term of a token: stemmed and folded, and never empty or with a space in it."""
    own = stemming_language(language)
    return memoised(_Stemming(own).term) if own.code == language else term_function(own.code)


term = term_function("en")


@cache
def stop_terms(language: str = "en") -> frozenset[str]:
    """The terms of a language's stop words."""
    return frozenset(terms(" ".join(language_named(language).phrases("stop.function_words")), language)).union(
        map(term_function(language), language_named(language).stop_words)
    )


@memoised
def term_set(text: str) -> frozenset[str]:
    """For a short English text that recurs, such as a concept's label."""
    return frozenset(terms(text))


def terms(text: str, language: str = "en") -> list[str]:
    """The search terms of a text, in order, stop words included."""
    return list(map(term_function(language), TOKEN.findall(text)))
