"""Which language a record is in."""

from annotate.text.words import TOKEN, fold

# Characters, from the start, the middle and the end of a long record.
_SAMPLE = 1000
_ENGLISH_SHARE = 0.7
# The detector's names that are not ISO 639-1, or not what users would call the language.
_CODES = {"iw": "he", "jw": "jv", "nn": "no", "sco": "en", "un": "en", "xx": "en"}


def detect_language(body: str) -> str:
    """An ISO 639 code. Text that is not clearly in another language is English, as terse notes and tables are."""
    # Imported late, as a search does not need it.
    import pycld2

    if len(body) > 3 * _SAMPLE:
        body = " ".join(body[start : start + _SAMPLE] for start in (0, (len(body) - _SAMPLE) // 2, len(body) - _SAMPLE))
    sample = " ".join(body.split())
    if not sample.isprintable():
        # The detector refuses control characters.
        sample = "".join(filter(str.isprintable, sample))
    is_reliable, _, ((_, name, *_), *_) = pycld2.detect(sample, isPlainText=True)
    code: str = name.partition("-")[0]
    code = _CODES.get(code, code)
    return code if code == "en" or (is_reliable and not _has_english_words(sample)) else "en"


def _has_english_words(sample: str) -> bool:
    """A list of foreign names can mislead the detector, so only the words in lower case count here."""
    # Imported late, as it loads WordNet.
    from annotate.text.english import usage
    from annotate.text.stopwords import STOP_WORDS

    # Nearly any two letters are an abbreviation in the dictionary.
    words = [fold(word) for word in TOKEN.findall(sample) if len(word) > 2 and word.isalpha() and word == word.lower()]
    listed = sum(word in STOP_WORDS or usage(word).is_in_dictionary for word in words)
    return listed > _ENGLISH_SHARE * len(words) and _is_mostly_latin(sample)


def _is_mostly_latin(sample: str) -> bool:
    return 2 * len(sample.encode("ascii", "ignore")) > len(sample.encode())
