"""Takes fillers and repeats out of speech. No word is added, changed or moved."""

import re

from annotate.text.stopwords import FILLERS, STOP_WORDS

# In capitals it is an acronym ("ER"), after a number a unit or a digit ("5 mm", "one oh one").
_SOUND = "|".join(f"[{word[0]}{word[0].upper()}]{word[1:]}" for word in sorted(FILLERS, key=len, reverse=True))
_NUMBERS = (
    "zero oh one two three four five six seven eight nine ten twenty thirty forty fifty sixty seventy eighty ninety"
)
_NUMBER = re.compile(rf"(?:\d|\b(?:{'|'.join(_NUMBERS.split())}|hundred))$", re.IGNORECASE)
_FILLER = re.compile(rf"(,? ?)(?<![^\s,])((?:{_SOUND})(?:-(?:{_SOUND}))*)(?:,|(?=[\s.?!…]|$))")
_ASIDE = re.compile(r"(?:^|,) ?(?:you know|I mean|like),(?= )", re.IGNORECASE)
_OPENER = re.compile(
    r"(?:(?:okay|ok|yeah|yep|alright|all right|well|right|now|anyway|like|you know)[,…] |(?:okay|yeah|and) "
    r"|I mean,? |so,? (?!many|much|far|long|that\b))+",
    re.IGNORECASE,
)
_REPEAT = re.compile(r"(?<!\S)((?:[^\W\d_][\w']* ){0,3}[^\W\d_][\w']*)([,…]?) (\1)(?![\w'’-])", re.IGNORECASE)
# A word broken off: "th the". After a noun a letter may be a name: "plan b brings".
_FALSE_START = re.compile(r"(?<!\S)([b-df-hj-np-tv-z]{1,3})[-…]? (?=\1[a-z])")
# These can end one clause and open the next: "if we buy it, it breaks", "what it is is cheap".
_MAY_DOUBLE = frozenset({"it", "you", "that", "this", "is", "had", "do", "her", "in", "on", "there", "not"})


def tidy(sentence: str, language: str = "en") -> str:
    """One spoken sentence, as it would be minuted word for word. Only in English: "er" and "um" are German words."""
    if language != "en":
        return " ".join(sentence.split())
    text = " ".join(_FILLER.sub(_without_filler, sentence).split()).lstrip(",.… ")
    text = _FALSE_START.sub(_without_false_start, _ASIDE.sub("", text)).strip()
    while (shorter := _REPEAT.sub(_said_once, text)) != text:
        text = shorter
    if opener := _OPENER.match(text):
        text = text[opener.end() :]
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.islower() and not sentence[:1].islower() else text


def _without_filler(match: re.Match[str]) -> str:
    if match[2] in ("mm", "oh") and _NUMBER.search(match.string[: match.start()]):
        return match[0]
    goes_on = match.string[match.end() :].startswith(" ")
    return "," if goes_on and match[1].startswith(",") and not match[0].endswith(",") else ""


def _without_false_start(match: re.Match[str]) -> str:
    before = match.string[: match.start()].lower().split()[-1:]
    return "" if not before or before[0] in STOP_WORDS or before[0].endswith(",") else match[0]


def _said_once(match: re.Match[str]) -> str:
    first, pause, second = match.groups()
    words = second.lower().split()
    is_name = second[0].isupper() and words[0] not in STOP_WORDS
    is_grammar = bool(pause) and not STOP_WORDS.issuperset(words)
    is_meant = second in _MAY_DOUBLE and (pause == "," or second in ("had", "is", "do", "that", "not"))
    return match[0] if is_name or is_grammar or is_meant or _NUMBER.search(second) else first
