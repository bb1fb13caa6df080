"""Reads a SKOS thesaurus, as https://www.w3.org/TR/skos-reference/ defines it."""

import codecs
import html
import re
from collections import defaultdict
from itertools import product
from pathlib import Path
from urllib.parse import quote
from xml.parsers import expat

from annotate.errors import MinutebookError, missing_extra
from annotate.languages import code_named
from annotate.ontology.checking import SourceOntology
from annotate.ontology.compiler import SourceConcept, SourceWord
from annotate.ontology.labels import Label, label_words
from annotate.ontology.summary import faults_of

MEDIA_TYPES = {
    **dict.fromkeys([".ttl", ".nt", ".n3"], "text/turtle"),
    **dict.fromkeys([".rdf", ".xml", ".owl", ".skos"], "application/rdf+xml"),
}
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_SUB_PROPERTY = "http://www.w3.org/2000/01/rdf-schema#subPropertyOf"
# Sub-properties of broader and narrower that files use without declaring them: ISO 25964's, and Getty's.
_KNOWN_LINKS = re.compile(
    r"(?:http://purl\.org/iso25964/skos-thes|http://vocab\.getty\.edu/ontology)#"
    r"(broader|narrower)(?:Generic|Partitive|Instantial|Preferred)?"
)
_DECLARED = re.compile(rb"<\?xml[^>]*?encoding\s*=\s*[\"']([\w.:-]+)")
_GROUPINGS = {f"{_SKOS}{name}" for name in ("ConceptScheme", "Collection", "OrderedCollection")}


class _Statements:
    """The statements of a file that matter here, by predicate and subject."""

    def __init__(self, path: Path) -> None:
        try:
            import pyoxigraph as rdf
        except ImportError as error:
            raise missing_extra(f"{path}: reading a thesaurus", "skos") from error
        self.links: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.texts: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
        syntax = rdf.RdfFormat.from_media_type(MEDIA_TYPES[path.suffix.lower()])
        try:
            data = _as_utf8(path.read_bytes())
            if syntax == rdf.RdfFormat.RDF_XML:
                # The RDF parser takes a file that breaks off between two tags for a whole one.
                expat.ParserCreate().Parse(data, True)
            # Lenient, as published thesauri have spaces in their addresses. The base leaves out the file's
            # folder, so that relative ids survive a move.
            for subject, predicate, value, _ in rdf.parse(
                data, syntax, base_iri=f"file:///{quote(path.name)}", lenient=True
            ):
                if not isinstance(value, rdf.Literal):
                    self.links[predicate.value][_id(subject)].append(_id(value))
                elif predicate.value.startswith((_SKOS, _SKOS_XL, _DEPRECATED)):
                    self.texts[predicate.value][_id(subject)].append((value.language or "", value.value))
        except (SyntaxError, ValueError, LookupError, expat.ExpatError) as error:
            cause = " ".join(str(error).split())
            raise MinutebookError(f"{path}: not valid {syntax.name if syntax else 'RDF'}: {cause}") from error
        for name in ("broader", "narrower"):
            for link in self._sub_properties(name):
                for child, targets in self.links[link].items():
                    self.links[_SKOS + name][child] += targets

    def _sub_properties(self, name: str) -> list[str]:
        known = (link for link in self.links if (match := _KNOWN_LINKS.fullmatch(link)) and match[1] == name)
        found = [_SKOS + name, *known]
        for link in found:
            found += [sub for sub, above in self.links[_SUB_PROPERTY].items() if link in above and sub not in found]
        return found[1:]

    def literals(self, subject: str, name: str) -> list[tuple[str, str]]:
        """Language and text of each value of a SKOS property, given directly or through SKOS-XL."""
        forms = self.texts[f"{_SKOS_XL}literalForm"]
        labels = self.links[_SKOS_XL + name].get(subject, [])
        return [*self.texts[_SKOS + name].get(subject, []), *(form for label in labels for form in forms[label])]

    def in_language(self, subject: str, name: str, language: str) -> list[str]:
        """The exact language first, then its other regional forms, then text without a language."""
        found = [
            (tag.lower() != language, not tag, " ".join(html.unescape(text).split()))
            for tag, text in self.literals(subject, name)
            if text.strip() and tag.lower().partition("-")[0] in ("", language.partition("-")[0])
        ]
        return [text for _, _, text in sorted(found)]

    def concepts(self) -> list[str]:
        """Many files leave the type unsaid, or give only a subclass of their own."""
        types = self.links[_TYPE]
        typed = {subject for subject, classes in types.items() if f"{_SKOS}Concept" in classes}
        labelled = {*self.texts[f"{_SKOS}prefLabel"], *self.links[f"{_SKOS_XL}prefLabel"]}
        placed = {
            id_
            for name in ("broader", "narrower", "inScheme", "topConceptOf")
            for subject, targets in self.links[_SKOS + name].items()
            for id_ in (subject, *targets)
        }
        untyped = {id_ for id_ in labelled & placed if _GROUPINGS.isdisjoint(types.get(id_, ()))}
        # A blank node gets another name at each reading, so an index could not refer to it.
        return sorted(id_ for id_ in typed | untyped if not id_.startswith("_:"))

    def both_ways(self, name: str, inverse: str) -> dict[str, list[str]]:
        """A link may be stated from either end, or from both."""
        targets = defaultdict(set, {subject: set(ids) for subject, ids in self.links[_SKOS + name].items()})
        for subject, ids in self.links[_SKOS + inverse].items():
            for id_ in ids:
                targets[id_].add(subject)
        return {subject: sorted(ids) for subject, ids in targets.items()}


def _as_utf8(data: bytes) -> bytes:
    """The RDF parser reads nothing else. A file declares its encoding by a byte order mark, or in its XML."""
    declared = _DECLARED.match(data)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else declared[1].decode() if declared else "utf-8-sig")
    return re.sub(r"\A<\?xml\s[^>]*>", "", text).encode()


def _id(node: object) -> str:
    return re.sub(r"\s", lambda space: quote(space[0]), str(node).removeprefix("<").removesuffix(">"))


def read_skos(path: Path, language: str) -> SourceOntology:
    """A concept that is deprecated, or has no label in the language, is anonymous."""
    language = language.lower().replace("_", "-")
    statements = _Statements(path)
    ids = statements.concepts()
    if not ids:
        raise MinutebookError(f"{path}: holds no SKOS concept")
    parents = statements.both_ways("broader", "narrower")
    related = statements.both_ways("related", "related")
    deprecated = {id_ for id_, values in statements.texts[_DEPRECATED].items() if values[0][1] in ("true", "1")}

    entries = []
    labels = []
    for id_ in ids:
        notations = [text for _, text in statements.literals(id_, "notation")]
        preferred, other, hidden = (
            [] if id_ in deprecated else statements.in_language(id_, name, language)
            for name in ("prefLabel", "altLabel", "hiddenLabel")
        )
        labels += [Label(_without_notation(text, notations), id_, text in preferred) for text in (*preferred, *other)]
        labels += [Label(text, id_, False) for text in hidden]
        notes = [text for name in ("definition", "scopeNote") for text in statements.in_language(id_, name, language)]
        shown = _without_notation([*preferred, *other, ""][0], notations)
        entries.append(SourceConcept(id_, shown, " ".join(notes), parents.get(id_, ()), related.get(id_, ())))
    if not labels:
        tags = sorted({tag for id_ in ids for tag, _ in statements.literals(id_, "prefLabel")})
        advice = f"; choose one of {', '.join(tags)} with --language" if tags else ""
        raise MinutebookError(f"{path}: no concept has a label in {language!r}{advice}")

    lost = [f"{child} -> {parents[child][0]}" for child in sorted(parents.keys() - set(ids))]
    faults = faults_of("children without a record", "dropped", lost)
    primary = language.partition("-")[0]
    translations = _translations(statements, [id_ for id_ in ids if id_ not in deprecated], primary)
    return SourceOntology("skos", primary, entries, label_words(labels, primary), tuple(faults), translations)


def _translations(statements: _Statements, ids: list[str], primary: str) -> dict[str, list[SourceWord]]:
    """The labels in each other language, without a notation or a qualifier in brackets."""
    words = defaultdict(list)
    for id_, name in product(ids, ("prefLabel", "altLabel", "hiddenLabel")):
        notations = [text for _, text in statements.literals(id_, "notation")]
        for tag, text in statements.literals(id_, name):
            if (code := tag.lower().partition("-")[0]) not in ("", primary):
                written = _without_notation(html.unescape(text), notations).partition(" (")[0]
                words[code_named(code) or code].append(SourceWord(written, id_))
    return words


def _without_notation(label: str, notations: list[str]) -> str:
    """`V.05 Money` is `Money`. A plain word or number counts as a notation only if the concept says that it is."""
    first, _, rest = label.partition(" ")
    is_notation = first.rstrip(".:") in notations or re.fullmatch(r"[A-Z](\.\d+)+|\d+(\.\d+){2,}", first)
    return (is_notation and rest.lstrip("-–: ")) or label
