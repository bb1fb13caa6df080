"""All the concepts of an index, by id: the ontology's, the subject areas, the collection's terms and the user's."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from annotate.concepts.overrides import Overrides
from annotate.concepts.profile import Profile
from annotate.memo import memoised
from annotate.ontology.areas import ARCHIVE_TERMS, PLACES, Area, areas, subjects_of
from annotate.ontology.compiler import lemma_key
from annotate.ontology.graph import Ontology
from annotate.ontology.vocabulary import Vocabulary
from annotate.text.english import singular_of, usage

TERM = "term:"
# A thesaurus with much multiple inheritance has exponentially many chains.
MOST_CHAINS = 12
# Ordinary words and prefixes that WordNet lacks.
_DERIVED = re.compile(r".+(?:ation|ial|ing|ment|ity|ness)|pre|non|re|co|sub|multi")


class CatalogEntry(NamedTuple):
    id: str
    label: str
    definition: str


def term_id(lemma: str) -> str:
    return TERM + lemma.lower().replace(" ", "-")


def term_lemma(id_: str) -> str:
    return id_.removeprefix(TERM).replace("-", " ")


class Catalog:
    """Anonymous and hidden concepts are passed over: their children hang from their parents."""

    def __init__(self, ontology: Ontology, vocabulary: Vocabulary, profile: Profile, *, scheme: bool = True) -> None:
        """Without the `scheme`, the only subjects are those of the thesaurus and the vocabulary."""
        self.ontology, self.vocabulary, self.profile, self.has_scheme = ontology, vocabulary, profile, scheme
        self._subjects = subjects_of(ontology) if scheme else None
        # A WordNet's concepts are placed by anchors. A thesaurus has top concepts of its own.
        self.is_anchored, self.is_thesaurus = self._subjects is not None, ontology.name == "skos"
        self.areas: dict[str, Area] = {area.id: area for area in (*(areas() if scheme else ()), ARCHIVE_TERMS)}
        self.overrides = Overrides(vocabulary, self._known, self._meant, self._subject_named)
        self.subject = memoised(self._subject)
        self.filed_under = memoised(self._filed_under)
        self.label = memoised(self._label)
        self.ancestors = memoised(self._ancestors)
        self.chains = memoised(self._chains)
        self._lineage = memoised(self._find_lineage)
        self._broader = memoised(self._find_broader)
        for id_, parent in self.overrides.moved.items():
            if id_ == parent or id_ in self._stated_ancestors(parent):
                raise vocabulary.fault(f"parents.{id_}", f"{parent} lies under it, so they would form a cycle")

    def concept(self, id_: str) -> CatalogEntry | None:
        if not self._known(id_):
            return None
        if id_ in self.vocabulary.concepts:
            definition = self.vocabulary.concepts[id_].definition
        elif id_ in self.areas:
            definition = ", ".join(area.label for area in self.areas.values() if area.parent == id_)
        elif id_.startswith(TERM):
            definition = "a term found in this archive"
        else:
            definition = self.ontology.gloss(self.ontology.numbers[id_]).split('; "')[0]
        return CatalogEntry(id_, self.label(id_), definition)

    def parents(self, id_: str) -> tuple[str, ...]:
        """With its subject, if it is the highest concept there."""
        broader, subject = self._broader(id_), self.subject(id_)
        return (*broader, subject) if subject and all(self.subject(b) != subject for b in broader) else broader

    def children(self, id_: str) -> tuple[str, ...]:
        found = list(self._added_children.get(id_, ()))
        if (number := self.ontology.numbers.get(id_)) is not None:
            for child in map(self.ontology.ids.__getitem__, self.ontology.children(number)):
                if id_ in self._stated(child):
                    found += [child] if self._shown(child) else self.children(child)
        return tuple(dict.fromkeys(found))

    def _subject(self, id_: str) -> str | None:
        """The one area directly above a concept. The nearest anchor wins, so it is not inherited like a parent."""
        if id_ in self.areas:
            return None
        moved = self.overrides.moved
        if id_ in moved:
            subject = moved[id_] if moved[id_] in self.areas else self.subject(moved[id_])
        elif id_ in self.ontology.numbers:
            anchored = self._anchored(id_)
            subject = self.profile.homes.get(id_, anchored) if self.has_scheme else None
            # The kinds of a concept go where it goes.
            lineage = self._stated_ancestors(id_) if moved else ()
            if above_it := next((a for a in lineage if a in moved and self._anchored(a) == anchored), None):
                subject = self.subject(above_it)
        elif self.has_scheme and id_ in self.profile.homes and not self._is_under_moved(id_):
            subject = self.profile.homes[id_]
        else:
            above: list[str | None] = list(self._broader(id_))
            if id_.startswith(TERM) and self._subjects is not None:
                # "School transport" is about schools if its head has no place.
                nouns = (w for w in term_lemma(id_).split()[-2::-1] if usage(w).noun > usage(w).adjective)
                modifiers = (self.profile.senses.get(usage(word).singular) for word in nouns)
                above += (modifier for modifier in modifiers if modifier and self.filed_under(modifier))
            places = [place for a in above if a and (place := a if a in self.areas else self.subject(a))]
            # The concepts of a thesaurus or a vocabulary hold what hangs from them.
            loose = ARCHIVE_TERMS.id if self.is_name(id_) and (self.is_anchored or not above) else None
            subject = places[0] if places else loose
        return None if subject in self.overrides.hidden else subject

    def _is_under_moved(self, id_: str) -> bool:
        return bool(self.overrides.moved) and not self.overrides.moved.keys().isdisjoint(self._stated_ancestors(id_))

    def _anchored(self, id_: str) -> str | None:
        number = self.ontology.numbers.get(id_)
        placed = -1 if self._subjects is None or number is None else int(self._subjects[number])
        return areas()[placed].id if placed >= 0 else None

    def _filed_under(self, id_: str) -> str | None:
        """Its subject, or itself if it is one. None for a place or a loose term, which suits any segment."""
        subject = id_ if id_ in self.areas else self.subject(id_)
        return None if subject is None or subject.startswith((PLACES, ARCHIVE_TERMS.id)) else subject

    def topic_ancestors(self, id_: str, topics: Collection[str]) -> tuple[str, ...]:
        """What a segment with these topics comes under by having this one.

        The cost of a road does not make it an item of finance. So where a segment has been filed, a concept takes it to
        no other subject, unless the user put the concept there.
        """
        subject = self.filed_under(id_)
        free = subject in (None, id_) or subject in topics or self.areas.keys().isdisjoint(topics)
        if free or self.is_own(id_) or self._is_under_moved(id_):
            return self.ancestors(id_)
        return tuple(above for above in self.ancestors(id_) if above not in self.areas)

    def falls_under(self, wanted: Collection[str]) -> Callable[[str], bool]:
        """Tells whether a concept is one of these, or has one among its ancestors."""
        # Finding a term's subject is slow, and leads only to areas.
        by_subject = self.overrides.moved or not self.areas.keys().isdisjoint(wanted)

        @memoised
        def falls(id_: str) -> bool:
            if by_subject:
                return id_ in wanted or any(above in wanted for above in self.ancestors(id_))
            return id_ in wanted or any(map(falls, self._broader(id_)))

        return falls

    def term(self, lemma: str) -> str:
        """The id of a term, by any of its spellings."""
        return term_id(self.profile.aliases.get(lemma, lemma))

    def is_name(self, id_: str) -> bool:
        """Whether it is a term for one thing, as `Mill Road`, `EIP-7928` and `devnet` are, and `road sign` is not."""
        if not id_.startswith(TERM):
            return False
        label = self.label(id_)
        # Capitals throughout are a heading's, unless the word is short or unknown.
        if not label.islower() and not (label.isupper() and len(label) > 5):
            return True
        return not all(usage(word).is_in_dictionary or _DERIVED.fullmatch(word) for word in lemma_key(label).split())

    def is_shown(self, id_: str) -> bool:
        return self._known(id_) and self._shown(id_)

    def is_own(self, id_: str) -> bool:
        """Whether the user supplied it, in a vocabulary or a thesaurus."""
        return id_ in self.vocabulary.concepts or (self.is_thesaurus and id_ in self.ontology.numbers)

    def chain(self, id_: str, ancestor: str) -> tuple[str, ...]:
        """The shortest way from a concept up to one of its ancestors, with both ends; empty if it is none."""
        if id_ == ancestor:
            return (id_,)
        steps = (*self._broader(id_), self.subject(id_))
        ways = [self.chain(s, ancestor) for s in steps if s and (s == ancestor or ancestor in self.ancestors(s))]
        return (id_, *min(ways, key=len)) if ways else ()

    def lookup(self, word: str) -> list[str]:
        """All that an id, a word or a label may mean, the likeliest first. Any word may be a term of the archive."""
        if self._known(word):
            return [word]
        key = lemma_key(word)
        if not key:
            return []
        singular = singular_of(key)
        lemmas = list(dict.fromkeys([key, singular, key.removesuffix("s")]))
        if self.ontology.senses(closed := singular.replace(" ", "")) and not self.ontology.senses(singular):
            lemmas.insert(0, closed)
        chosen = [self.overrides.meanings.get(lemma) or self._named.get(lemma) for lemma in lemmas]
        chosen += [self.term(w) if w in self.profile.terms else self.profile.senses.get(w) for w in lemmas]
        senses = [s.concept for lemma in lemmas[:2] for s in self.ontology.senses(lemma)]
        listed = [self.ontology.ids[n] for n in senses if not self.ontology.is_offensive(n)]
        found = (id_ for id_ in (*chosen, *listed, *map(self.term, lemmas)) if id_ and self._shown(id_))
        return list(dict.fromkeys(found))

    def sense(self, word: str) -> str | None:
        """What the collection mostly means by a word, or else its first sense."""
        key = lemma_key(word)
        lemmas = key, singular_of(key)
        return next(
            (id_ for lemma in lemmas if (id_ := self.overrides.meanings.get(lemma) or self._meant(lemma))), None
        )

    def _known(self, id_: str) -> bool:
        own = id_ in self.areas or id_ in self.vocabulary.concepts or (id_.startswith(TERM) and id_ != TERM)
        return own or id_ in self.ontology.numbers

    def _shown(self, id_: str) -> bool:
        number = self.ontology.numbers.get(id_)
        return id_ not in self.overrides.hidden and (number is None or bool(self.ontology.label(number)))

    def _meant(self, lemma: str) -> str | None:
        for key in (lemma, lemma.upper()):
            if key in self.profile.terms:
                return self.term(lemma)
            if key in self.profile.senses:
                return self.profile.senses[key]
        senses = (s.concept for s in self.ontology.senses(lemma) if not self.ontology.is_offensive(s.concept))
        return next(map(self.ontology.ids.__getitem__, senses), None)

    def _label(self, id_: str) -> str:
        if label := self.overrides.labels.get(id_) or self.profile.labels.get(id_):
            return label
        if id_ in self.areas:
            return self.areas[id_].label
        if (number := self.ontology.numbers.get(id_)) is not None:
            return self.ontology.label(number) or id_
        words = term_lemma(id_).split()
        if len(words) == 2 and words[1].isdecimal():
            return f"{self.label(term_id(words[0]))}-{words[1]}"
        return " ".join(words) if id_.startswith(TERM) else id_

    def _find_broader(self, id_: str) -> tuple[str, ...]:
        found: list[str] = []
        for parent in filter(None, self._stated(id_)):
            found += [parent] if self._shown(parent) else self._broader(parent)
        return tuple(dict.fromkeys(found))

    def _stated(self, id_: str) -> Iterable[str | None]:
        """Its parents, shown or not. A concept of the ontology that is moved to a subject is still what it was."""
        number, moved = self.ontology.numbers.get(id_), self.overrides.moved.get(id_)
        if moved and (number is None or moved not in self.areas):
            return [moved]
        if id_ in self.areas:
            return [self.areas[id_].parent]
        if id_.startswith(TERM):
            return [self._head(term_lemma(id_).split())]
        if number is not None:
            return map(self.ontology.ids.__getitem__, self.ontology.parents(number))
        return self.overrides.parents.get(id_, ())

    def _stated_ancestors(self, id_: str) -> list[str]:
        """The concept and all above it, nearest first. It ends even where the vocabulary has made a cycle."""
        found = [id_]
        for each in found:
            above = dict.fromkeys([*self._stated(each), self.overrides.moved.get(each)])
            found += [parent for parent in above if parent and parent not in found]
        return found

    def _subject_named(self, name: str) -> str | None:
        return self._subject_names.get(lemma_key(name))

    def _head(self, words: list[str]) -> str | None:
        if len(words) == 2 and words[1].isdecimal():
            return term_id(words[0])
        for start in range(1, len(words)):
            head = self._meant(" ".join(words[start:]))
            # A short form stands for the long one, which is no kind of itself.
            if head and not (head.startswith(TERM) and len(term_lemma(head).split()) >= len(words)):
                number = self.ontology.numbers.get(head)
                # Qualifications Wales is not a kind of Wales.
                return None if number is not None and self.ontology.is_instance(number) else head
        return None

    def _ancestors(self, id_: str) -> tuple[str, ...]:
        """Nearest first; the areas come last."""
        found, subject = self._lineage(id_), self.subject(id_)
        return tuple(dict.fromkeys([*found, subject, *self._broader(subject)])) if subject else found

    def _find_lineage(self, id_: str) -> tuple[str, ...]:
        found = list(self._broader(id_))
        if len(found) == 1:
            return *found, *self._lineage(*found)
        for ancestor in found:
            found += [above for above in self._broader(ancestor) if above not in found]
        return tuple(found)

    def _chains(self, id_: str) -> list[tuple[str, ...]]:
        """From a root down to the concept. The chain from its area comes first."""

        def upwards(concept: str, subject: str | None) -> Iterator[tuple[str, ...]]:
            above = [b for b in self._broader(concept) if subject is None or self.subject(b) == subject]
            if not above:
                yield (*(self.chains(subject)[0] if subject else ()), concept)
            for parent in above:
                yield from ((*chain, concept) for chain in upwards(parent, subject))

        subject = self.subject(id_)
        placed = list(islice(upwards(id_, subject), 1)) if subject else []
        plain = islice(upwards(id_, None), MOST_CHAINS) if self._broader(id_) or not subject else ()
        return list(dict.fromkeys([*placed, *plain]))

    @cached_property
    def _subject_names(self) -> dict[str, str]:
        """Areas and subjects by their labels and other names."""
        others = {lemma_key(name): id_ for id_, area in reversed(self.areas.items()) for name in area.names}
        return others | {lemma_key(area.label): id_ for id_, area in self.areas.items()}

    @cached_property
    def _named(self) -> dict[str, str]:
        """Concepts by the labels that the lexicon lacks."""
        return self._subject_names | {lemma_key(label): id_ for id_, label in self.overrides.labels.items()}

    @cached_property
    def _added_children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for id_ in dict.fromkeys([*self.areas, *self.vocabulary.concepts, *self.overrides.moved, *self.profile.labels]):
            if self._shown(id_):
                for parent in self.parents(id_):
                    children[parent].append(id_)
        return children
