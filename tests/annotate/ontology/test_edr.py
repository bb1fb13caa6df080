import pytest

from annotate.errors import MinutebookError
from annotate.ontology.formats import open_ontology
from tests.support.ontologies import edr_concept, edr_word, ontology_cache, write_edr, write_quirky_edr  # noqa: F401


@pytest.fixture
def folder(tmp_path):
    return write_quirky_edr(tmp_path / "edr")


def meanings(ontology, word):
    return [(ontology.ids[sense.concept], sense.frequency) for sense in ontology.senses(word)]


def test_every_known_fault_is_reported(folder):
    _, summary = open_ontology(folder, "en")
    assert {fault.kind: fault.examples for fault in summary.faults} == {
        "children without a record": ["edr:fffffe -> edr:30f6bf"],
        "duplicates": ["edr:0f8a02"],
        "dangling links": ["edr:0f8a01 -> edr:ffffff", "unicorn -> edr:fffffd"],
        "cycles": ["edr:30f6ae -> edr:30f6c1"],
        "orphans": ["edr:0aaaaa"],
        "anonymous concepts": ["edr:30f6ae", "edr:30f6c1", "edr:0f8a03"],
    }
    assert (summary.concepts, summary.links, summary.roots, summary.depth) == (14, 12, 2, 5)


def test_the_hierarchy_survives_its_faults(folder):
    edr, _ = open_ontology(folder, "en")
    mouse = edr.numbers["edr:0f8a02"]
    assert (edr.labels[mouse], edr.gloss(mouse)) == ("mouse", "a small rodent")
    assert {edr.labels[n] for n in edr.ancestors(mouse)} == {
        "",
        "an animal that is kept for company",
        "animal",
        "concept",
    }


def test_senses_are_nouns_of_both_dictionaries_with_the_commonest_first(folder):
    edr, _ = open_ontology(folder, "en")
    assert meanings(edr, "mouse") == [("edr:2f0001", 9), ("edr:0f8a02", 5)]
    assert meanings(edr, "mice") == [("edr:0f8a02", 0)]
    assert meanings(edr, "supply") == [("edr:0ec944", 122)]
    assert meanings(edr, "tiger") == [("edr:0f8a05", 0)]


def test_unknown_part_of_speech_codes_keep_all_words_and_say_so(tmp_path):
    write_edr(tmp_path / "edr", [edr_concept("a1"), edr_concept("a2")], [("a1", "a2")], [edr_word("ox", "a2", "", "Z")])
    edr, summary = open_ontology(tmp_path / "edr", "en")
    assert meanings(edr, "ox") == [("edr:a2", 0)]
    assert "unknown parts of speech 1" in summary.brief()


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\r\n", b"\n"),
        lambda data: data.replace(b"\r\n", b"\t\r\n"),
        lambda data: data.decode("euc_jp").encode("utf-8-sig"),
        lambda data: data.replace(b'"', b""),
        lambda data: data.partition(b"\n")[2],
        lambda data: data.replace("説明".encode("euc_jp"), b"\xff\xa1"),
    ],
    ids=["unix", "trailing tab", "utf-8", "no quotes", "no copyright line", "vendor characters"],
)
def test_a_resaved_copy_reads_the_same(folder, tmp_path, resave):
    (copy := tmp_path / "copy").mkdir()
    for path in folder.iterdir():
        (copy / path.name.lower()).write_bytes(resave(path.read_bytes()))
    (original, summary), (resaved, resaved_summary) = open_ontology(folder, "en"), open_ontology(copy, "en")
    assert (resaved.labels, resaved.lemmas, resaved_summary) == (original.labels, original.lemmas, summary)


def test_a_cut_off_record_is_named(folder):
    with (folder / "CPC.DIC").open("ab") as file:
        file.write(b"CPC0000099\t3aa966")
    assert open_ontology(folder, "en")[1].faults[0].examples == ["CPC.DIC line 17"]


def test_a_missing_file_is_named(folder):
    (folder / "TCPC.DIC").unlink()
    with pytest.raises(MinutebookError, match=r"lacks TCPC\.DIC"):
        open_ontology(folder, "en")


def test_another_layout_is_refused(folder):
    (folder / "EWD.DIC").write_bytes((folder / "CPH.DIC").read_bytes())
    with pytest.raises(MinutebookError, match=r"EWD\.DIC: no line is an EDR record of 20"):
        open_ontology(folder, "en")
