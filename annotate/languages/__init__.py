"""All that depends on a record's language. Each language is one data file in this folder, named by its ISO 639 code."""

from annotate.languages.lists import ANY_LANGUAGE, ENGLISH, Language, code_named, language_codes, language_named
from annotate.languages.patterns import LazyPattern

__all__ = ["ANY_LANGUAGE", "ENGLISH", "Language", "LazyPattern", "code_named", "language_codes", "language_named"]
