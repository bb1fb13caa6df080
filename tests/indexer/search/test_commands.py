import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from annotate.errors import MinutebookError
from annotate.neural.cross_encoder import cross_encoder
from indexer.cli.main import main
from tests.support.searching import written


@pytest.fixture
def run(examples_location):
    return lambda *words: CliRunner().invoke(main, [*map(str, words), "--index", examples_location])


def rows(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_file_of_queries_is_answered_in_order(run, tmp_path):
    file = tmp_path / "queries.jsonl"
    file.write_text('\ufeff{"id": 7, "query": "culvert"}\n\n{"concepts": ["bird"]}\n{"query": "zzzz"}\n')
    first, second, third = rows(run("search", "--queries", file, "--json"))
    assert first["id"] == 7
    assert first["hits"][0]["lines"][0].keys() >= {"turn", "speaker", "start", "text"}
    assert second["facets"]["topics"][0].keys() >= {"id", "label", "count"}
    assert third["total"] == 0
    file.write_text('{"concepts": "bird"}')
    failed = run("search", "--queries", file)
    assert (failed.exit_code, len(failed.stderr.splitlines())) == (1, 1)
    assert "line 1" in failed.stderr


def test_plain_output_says_which_sense_and_why(run):
    result = run("search", "--concept", "bird", "--speaker", "Owen", "--after", "2024")
    assert "bird = bird (wn:" in result.stderr
    assert "Why: " in result.stdout
    assert run("search", "--after", "yesterday").exit_code == 2


def test_history_and_concepts(run):
    history = rows(run("history", "solar panels", "--json"))
    assert [row["date"] for row in history] == sorted(row["date"] for row in history)
    assert "RESOLVED" in history[0]["outcomes"][0]["text"]
    node = next(node for node in rows(run("concepts", "--json")) if node["has_children"])
    assert all(child["count"] <= node["count"] for child in rows(run("concepts", node["id"], "--json")))
    assert sum(sense["chosen"] for sense in rows(run("concepts", "dog", "--senses", "--json"))) == 1
    assert "> animal >" in run("concepts", "dog").stdout


@pytest.mark.parametrize("command", ["search", "summarize", "history"])
def test_semantic_ranking_says_what_to_install(run, monkeypatch, command):
    cross_encoder.cache_clear()
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    assert "the extra `semantic`" in run(command, "dog", "--semantic").stderr


def test_the_cross_encoder_finds_an_answer_in_other_words(tmp_path):
    try:
        cross_encoder()
    except MinutebookError as error:
        pytest.skip(str(error))
    records = {
        "a.md": "# Minutes\n\n## Hall\n\nMembers are to take the hall keys to the clerk before Monday.",
        "b.md": "# Minutes\n\n## Hall\n\nThieves broke into the hall on Sunday night and took the projector.",
    }
    archive, question = written(tmp_path, tmp_path / "index", records), "What did the robbers take from the hall?"
    plain, read = ({h.meeting.id: h.score for h in archive.search(question, semantic=it).hits} for it in (False, True))
    assert read["b"] - read["a"] > max(plain["b"] - plain["a"], 0) + 1
    assert "projector" in archive.summarize(question, semantic=True)[0].text
    assert archive.summarize("Who plays chess in the hall?", semantic=True) == ()
    assert len(archive.history("hall", semantic=True).rows) == 2


def test_a_search_imports_nothing_heavy(examples_location):
    script = "import sys; from indexer.cli.main import main; main(standalone_mode=False); print(*sys.modules)"
    arguments = ["search", "cost", "--concept", "energy", "--limit", "1", "--index", examples_location]
    ran = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True)
    heavy = {"networkx", "streamlit", "onnxruntime", "tqdm", "indexer.readers.reading", "annotate.annotator"}
    assert heavy.isdisjoint(ran.stdout.splitlines()[-1].split())


def test_export_is_whole_and_takes_no_paging(run):
    (results,) = rows(run("search", "year", "--json"))
    assert len(rows(run("search", "year", "--export", "jsonl"))) == results["hit_count"] > len(results["hits"])
    assert run("search", "year", "--export", "csv", "--offset", "3").exit_code == 2
