import subprocess
import sys

import pytest

from annotate.errors import MinutebookError
from annotate.ontology.builtin import wordnet
from annotate.ontology.loading import load_ontology
from annotate.settings import Settings
from tests.support.ontologies import ontology_cache, write_turtle  # noqa: F401

TIN = ':tin a skos:Concept; skos:prefLabel "Tin"@en, "Zinn"@de .'


@pytest.fixture
def tin(tmp_path):
    return write_turtle(tmp_path / "tin.ttl", TIN)


def labels(path, language="en"):
    return load_ontology(Settings(ontology=str(path), language=language)).labels


def test_the_default_is_wordnet_and_says_nothing():
    assert load_ontology(Settings(), pytest.fail) is wordnet()


def test_the_default_imports_no_loader():
    script = "import sys, annotate.ontology.loading; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_source_is_compiled_once_and_summarised_each_time(tin, monkeypatch):
    lines = []
    load_ontology(Settings(ontology=str(tin)), lines.append)
    monkeypatch.setitem(sys.modules, "pyoxigraph", None)
    assert load_ontology(Settings(ontology=str(tin)), lines.append).labels == ["Tin"]
    assert lines == [f"{tin}: SKOS: concepts 1, links 0, words 1, roots 0, depth 1; orphans 1"] * 2


def test_the_missing_extra_is_named(tin, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyoxigraph", None)
    with pytest.raises(MinutebookError, match=r"the extra `skos`"):
        labels(tin)


def test_another_language_or_content_is_compiled_anew(tin):
    assert (labels(tin), labels(tin, "de")) == (["Tin"], ["Zinn"])
    assert labels(write_turtle(tin, TIN.replace("Tin", "Tan"))) == ["Tan"]


@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.999])
def test_a_damaged_cache_is_replaced(tin, ontology_cache, kept):  # noqa: F811
    labels(tin)
    [file] = ontology_cache.iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[: int(len(whole) * kept)])
    assert labels(tin) == ["Tin"]
    assert len(file.read_bytes()) == len(whole)


def test_a_cache_that_cannot_be_written_is_no_error(tin, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tin))
    assert labels(tin) == ["Tin"]


def test_a_wordnet_folder_gets_ids_of_its_own(tmp_path):
    (tmp_path / "data.noun").write_text(
        "  1 A licence\n00000010 03 n 01 thing 0 000 | an object\n"
        "00000050 03 n 01 tin_can 0 001 @ 00000010 n 0000 | a container\n"
    )
    (tmp_path / "index.noun").write_text("thing n 1 0 1 0 00000010\ntin_can n 1 1 @ 1 0 00000050\n")
    ontology = load_ontology(Settings(ontology=str(tmp_path)))
    [sense] = ontology.senses("tin can")
    assert [ontology.labels[n] for n in ontology.ancestors(sense.concept)] == ["thing"]
    assert not ontology.ids[0].startswith("wn:")


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such ontology"), (".", "neither WordNet .* nor EDR")])
def test_a_wrong_path_says_what_is_wanted(tmp_path, name, cause):
    with pytest.raises(MinutebookError, match=cause):
        labels(tmp_path / name)


def test_an_absurdly_deep_hierarchy_is_refused(tmp_path):
    chain = "".join(f':c{n} a skos:Concept; skos:prefLabel "c{n}"; skos:broader :c{n - 1} .' for n in range(500))
    with pytest.raises(MinutebookError, match="500 concepts deep"):
        labels(write_turtle(tmp_path / "chain.ttl", chain))
