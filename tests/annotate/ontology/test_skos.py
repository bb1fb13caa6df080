import codecs

import pytest

from annotate.errors import MinutebookError
from annotate.ontology.formats import open_ontology
from tests.support.ontologies import ontology_cache, write_turtle  # noqa: F401

METALS = """
:scheme a skos:ConceptScheme; skos:prefLabel "Goods"@en .
:metal a skos:Concept; skos:prefLabel "P.12  Metals"@en, "Metall"@de; skos:narrower :lead; skos:inScheme :scheme .
:lead a skos:Concept; skos:prefLabel "Lead (Metal)"@en, "Blei"@de; skos:hiddenLabel "Plumbum"@en; skos:related :al .
:al skos:prefLabel "Aluminium"@en-GB; skos:altLabel "Aluminum"@en-US; skos:broader :metal;
    skos:definition "A light\\nmetal."@en, "Ein Leichtmetall."@de .
"""
METALS_XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE rdf:RDF [<!ENTITY ex "http://example.org/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <skos:Concept rdf:about="&ex;metal">
    <skos:prefLabel xml:lang="en">Metals</skos:prefLabel>
    <skos:narrower><skos:Concept rdf:about="#soft lead"><skos:prefLabel>Lead</skos:prefLabel></skos:Concept>
    </skos:narrower>
  </skos:Concept>
</rdf:RDF>
"""


@pytest.fixture
def read(tmp_path):
    return lambda statements, language="en": open_ontology(write_turtle(tmp_path / "t.ttl", statements), language)


def meanings(ontology, word):
    return [ontology.labels[sense.concept] for sense in ontology.senses(word)]


def test_links_count_from_either_end(read):
    metals, summary = read(METALS)
    metal, lead, aluminium = (metals.numbers[f"http://example.org/{name}"] for name in ("metal", "lead", "al"))
    assert (metals.parents(lead), metals.parents(aluminium)) == ([metal], [metal])
    assert (metals.related(lead), metals.related(aluminium)) == ([aluminium], [lead])
    assert metals.gloss(aluminium) == "A light metal."
    assert summary.brief().startswith("SKOS: concepts 3, links 2")
    assert not summary.faults


@pytest.mark.parametrize(
    ("word", "label"),
    [("metal", "Metals"), ("lead", "Lead (Metal)"), ("plumbum", "Lead (Metal)"), ("aluminum", "Aluminium")],
)
def test_every_kind_of_label_is_a_word(read, word, label):
    assert meanings(read(METALS)[0], word) == [label]


def test_a_concept_without_a_label_in_the_language_is_anonymous(read):
    metals, summary = read(METALS, "DE")
    assert (metals.language, metals.lemmas) == ("de", ["blei", "metall"])
    assert summary.brief().endswith("anonymous concepts 1")


def test_a_missing_language_names_those_present(read):
    with pytest.raises(MinutebookError, match="no concept has a label in 'fi'; choose one of de, en, en-"):
        read(METALS, "fi")


def test_the_regional_form_asked_for_is_shown(read):
    colour = ':c a skos:Concept; skos:prefLabel "Color"@en-US, "Colour"@en-GB .'
    assert [read(colour, language)[0].labels for language in ("en-US", "en_GB")] == [["Color"], ["Colour"]]


def test_only_a_notation_is_taken_off_a_label(read):
    thesaurus, _ = read("""
        :a a skos:Concept; skos:prefLabel "W Sectors"; skos:notation "W" .
        :b a skos:Concept; skos:prefLabel "W boson" .
        :c a skos:Concept; skos:prefLabel "802.11 networks" .
        :d a skos:Concept; skos:prefLabel "R&amp;D" .""")
    assert sorted(thesaurus.labels) == ["802.11 networks", "R&D", "Sectors", "W boson"]


def test_skos_xl_labels_are_read(read):
    thesaurus, _ = read(':c a skos:Concept; xl:prefLabel [xl:literalForm "Maize"@en]; xl:altLabel :x, :missing .')
    assert meanings(thesaurus, "maize") == ["Maize"]


def test_a_deprecated_concept_is_never_raised_but_still_links(read):
    thesaurus, _ = read(METALS + ':old skos:prefLabel "Old"; owl:deprecated true; skos:narrower :metal .')
    assert not thesaurus.senses("old")
    assert [thesaurus.labels[root] for root in thesaurus.roots] == [""]


def test_faults_are_reported_and_coped_with(read):
    faulty = ":metal skos:broader :al, :gone; skos:narrower :lost . :tin a skos:Concept; skos:prefLabel 'Tin' ."
    assert (
        read(METALS + faulty)[1].brief().endswith("children without a record 1, dangling links 1, cycles 1, orphans 1")
    )


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_rdf_xml_with_entities_and_relative_addresses(tmp_path, mark):
    (path := tmp_path / "metals.RDF").write_bytes(mark + METALS_XML.encode())
    metals, _ = open_ontology(path, "en")
    assert metals.ids == ["http://example.org/metal", "file:///metals.RDF#soft%20lead"]
    assert metals.parents(1) == [0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("t.ttl", b"<a> <b> ;;", "not valid Turtle: .*line 1"),
        ("t.ttl", b'<a> <b> "\xff" .', "not valid Turtle"),
        ("t.ttl", b"", "no SKOS concept"),
        ("t.rdf", METALS_XML.encode()[:-14], "not valid RDF/XML"),
        ("t.rdf", METALS_XML.partition("<skos:narrower>")[0].encode(), "not valid RDF/XML"),
        ("t.csv", b"a,b", r"a thesaurus ends in \.ttl"),
    ],
    ids=["syntax", "encoding", "empty", "cut in a tag", "cut between tags", "another format"],
)
def test_a_bad_file_gives_one_line(tmp_path, name, data, cause):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(MinutebookError, match=f"{name}: .*{cause}") as error:
        open_ontology(path, "en")
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("name", "concepts", "word", "label"),
    [
        ("stw-skos.ttl", 6244, "beverage", "Beverages"),
        ("physh_skos_compat.ttl", 3925, "plasmon", "Plasmons"),
        ("yso-archaeology.rdf", 130, "shipwreck", "shipwrecks (objects)"),
    ],
)
def test_published_thesauri(data, name, concepts, word, label):
    thesaurus, _ = open_ontology(data / "skos" / name, "en")
    assert len(thesaurus) == concepts
    assert label in meanings(thesaurus, word)


@pytest.mark.parametrize(("encoding", "label"), [("ISO-8859-1", "Métaux"), ("UTF-16", "Métaux"), ("Shift_JIS", "金属")])
def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path, encoding, label):
    (path := tmp_path / "t.rdf").write_bytes(
        METALS_XML.replace("UTF-8", encoding).replace("Metals", label).encode(encoding)
    )
    assert label in open_ontology(path, "en")[0].labels


def test_an_unknown_encoding_is_named(tmp_path):
    (path := tmp_path / "t.rdf").write_text(METALS_XML.replace("UTF-8", "runic"))
    with pytest.raises(MinutebookError, match=r"t\.rdf.*unknown encoding: runic"):
        open_ontology(path, "en")


@pytest.mark.parametrize(
    "link",
    [
        ":tin :kindOf :metal . :kindOf {sub} :under . :under {sub} skos:broader .",
        ":metal :hasKind :tin . :hasKind {sub} skos:narrower .",
        ":tin <http://purl.org/iso25964/skos-thes#broaderGeneric> :metal .",
    ],
)
def test_a_sub_property_links_as_its_parent_does(read, link):
    labels = ':tin a skos:Concept; skos:prefLabel "Tin"@en . :metal a skos:Concept; skos:prefLabel "Metal"@en .\n'
    ontology, _ = read(labels + link.format(sub="<http://www.w3.org/2000/01/rdf-schema#subPropertyOf>"))
    assert ontology.parents(ontology.labels.index("Tin")) == [ontology.labels.index("Metal")]
