"""One state of an index, with caches of what is derived from it."""

from collections import Counter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from typing import get_args

import numpy as np

from annotate.concepts.catalog import TERM, Catalog
from annotate.concepts.profile import Profile
from annotate.concepts.tree import Tree
from annotate.errors import MinutebookError
from annotate.languages import code_named
from annotate.ontology.builtin import wordnet
from annotate.ontology.graph import Ontology
from annotate.ontology.vocabulary import parse_vocabulary
from annotate.records import Kind
from annotate.settings import Settings
from annotate.stages import Context, make_context
from annotate.text.analysis import Floats
from annotate.text.words import fold, terms
from indexer.backends import fields
from indexer.backends.base import Facet, IndexReader, Request
from indexer.backends.clauses import AnyOf, Between, Bool, Clause, TermSequence
from indexer.search.query.speakers import bearers
from indexer.search.query.usage import ArchiveUsage
from indexer.search.results import Concept

SCOPE_FIELDS = {"topics": fields.TOPICS, "mentions": fields.MENTIONS}
# Servers refuse more than 65,535 buckets.
MOST_VALUES = 40_000
_SAMPLED_SEGMENTS = 20
DATED = Between(fields.DATE, "0", None)
UNDATED = Bool(must_not=(DATED,))
_CLOSED_FIELDS = {fields.KIND: get_args(Kind), fields.OUTCOMES: ("decision", "action")}


def describe(catalog: Catalog, id_: str) -> Concept:
    return Concept(*(catalog.concept(id_) or (id_, id_, "")))


@lru_cache(maxsize=1)
def _context(settings: Settings, ontology: bytes | None, profile: bytes) -> Context:
    """Most changes of an index leave these alone, and with them all that the catalog has worked out."""
    return make_context(settings, Ontology.from_bytes(ontology) if ontology else wordnet(), Profile.from_bytes(profile))


class Snapshot:
    def __init__(self, reader: IndexReader) -> None:
        self.reader = reader
        self.totals = lru_cache(maxsize=None)(self._totals)
        self.tree = lru_cache(maxsize=None)(self._tree)
        self.senses = lru_cache(maxsize=1024)(self._senses)
        self.falls_under = lru_cache(maxsize=32)(self._falls_under)
        self.describe = lru_cache(maxsize=1 << 14)(self._describe)

    @cached_property
    def context(self) -> Context:
        manifest = self.reader.manifest()
        return _context(manifest.settings, manifest.ontology, manifest.profile)

    @property
    def catalog(self) -> Catalog:
        return self.context.catalog

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """Those of the archive's records, the commonest first."""
        counts = self.totals(fields.LANGUAGE)
        return tuple(sorted(counts, key=lambda code: (-counts[code], code != "en"))) or ("en",)

    @cached_property
    def usage(self) -> ArchiveUsage:
        manifest = self.reader.manifest()
        synonyms = parse_vocabulary(manifest.settings.vocabulary).synonyms
        if manifest.ontology and self.catalog.is_thesaurus:
            thesaurus = self.catalog.ontology
            synonyms += tuple(tuple(names) for n in range(len(thesaurus)) if len(names := thesaurus.synonyms(n)) > 1)
        return ArchiveUsage(self.reader, self.languages, synonyms)

    @cached_property
    def has_undated(self) -> bool:
        return self.count(UNDATED) > 0

    @cached_property
    def segment_count(self) -> int:
        return self.count(Bool())

    @cached_property
    def labels(self) -> dict[str, str]:
        """Of the concepts in use, commonest first: folded, and with a space before every word."""
        ids = self.totals(fields.MENTIONS) | self.totals(fields.TOPICS)
        return {id_: f" {fold(self.catalog.label(id_))}" for id_ in ids}

    def count(self, clause: Clause) -> int:
        return self.reader.search(Request(clause)).total

    def counts(self, clause: Clause, facet: Facet) -> dict[str, int]:
        return self.reader.search(Request(clause, facets={"": facet})).facets[""]

    def rarity(self, terms: Sequence[str]) -> Floats:
        """The inverse segment frequency of each term."""
        held = np.array(self.reader.frequencies(fields.TERMS, terms), float)
        rarity: Floats = np.log((self.segment_count + 1) / (held + 0.5))
        return rarity

    def values_named(self, field: str, name: str) -> tuple[str, ...]:
        """The values of a field that a name, or a part of one, means. A name that means none finds nothing."""
        if allowed := _CLOSED_FIELDS.get(field):
            if name.lower() not in allowed:
                raise MinutebookError(f"{name!r} is not one of: {', '.join(allowed)}")
            return (name.lower(),)
        if field == fields.LANGUAGE:
            return (code_named(name) or name.lower(),)
        if field == fields.MEETING and self.reader.meeting(name):
            return (name,)
        found = bearers(name, self.totals(field))
        if not found and field == fields.MEETING:
            raise self.no_meeting(name)
        return tuple(found or [name])

    def near_concepts(self, word: str) -> list[str]:
        """The labels to offer for a concept that the archive lacks."""
        from annotate.concepts.suggestions import suggest

        return suggest(word, self.totals(fields.TOPICS) | self.totals(fields.MENTIONS), self.catalog)

    def no_meeting(self, meeting_id: str) -> MinutebookError:
        near = get_close_matches(meeting_id, self.totals(fields.MEETING), 3)
        return MinutebookError(f"there is no meeting {meeting_id!r}{did_you_mean(near)}")

    def _describe(self, id_: str) -> Concept:
        return describe(self.catalog, id_)

    def _totals(self, field: str) -> dict[str, int]:
        """The whole archive's count of each value of a field."""
        return self.counts(Bool(), Facet(field, MOST_VALUES))

    def _tree(self, scope: str) -> Tree:
        top = self.tree("topics").children(None) if scope == "mentions" else ()
        return Tree(self.catalog, self.totals(scope_field(scope)), self.segment_count, top)

    def _falls_under(self, senses: tuple[str, ...]) -> Callable[[str], bool]:
        return self.catalog.falls_under(set(senses))

    def _senses(self, concept: str) -> tuple[str, ...]:
        """An id itself, or those senses of a word that the index uses; if it uses none, the likeliest."""
        meant = self.catalog.lookup(concept)
        if meant == [concept]:
            return (concept,)
        counts = self.reader.frequencies(fields.MENTIONS, meant)
        used = tuple(id_ for id_, count in zip(meant, counts, strict=True) if count)
        used = used or self._raised_by(concept)
        # The catalog takes any word for a possible term.
        if senses := used or tuple(id_ for id_ in meant if not id_.startswith(TERM))[:1]:
            return senses
        raise MinutebookError(f"there is no concept {concept!r}{did_you_mean(self.near_concepts(concept))}")

    def _raised_by(self, word: str) -> tuple[str, ...]:
        """The concept that a word of another language mostly raises in the archive's records."""
        raised: Counter[str] = Counter()
        for language in self.languages:
            if language != self.catalog.ontology.language and (stems := terms(word, language)):
                clause = Bool(filter=(TermSequence(fields.TERMS, tuple(stems)), AnyOf(fields.LANGUAGE, (language,))))
                for _, segment in self.reader.search(Request(clause, _SAMPLED_SEGMENTS)).matches:
                    tags = (tag for tag in segment.mentions if any(terms(it, language) == stems for it in tag.words))
                    raised.update(tag.id for tag in islice(tags, 1))
        return tuple(id_ for id_, _ in raised.most_common(1))


def scope_field(scope: str) -> str:
    if scope not in SCOPE_FIELDS:
        raise MinutebookError(f"the scope is topics or mentions, not {scope!r}")
    return SCOPE_FIELDS[scope]


def did_you_mean(names: Sequence[str]) -> str:
    return f"; did you mean {' or '.join(map(repr, names))}?" if names else ""
