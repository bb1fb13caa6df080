import json

import pytest
from click.testing import CliRunner

from indexer.cli.main import main
from indexer.evaluate.ami import load_ami
from indexer.evaluate.qmsum import load_qmsum
from indexer.evaluate.reuters import NewsItem
from indexer.evaluate.segments.cases import ami_cases, choi_cases, qmsum_cases, record_cases, reuters_cases
from indexer.readers.reading import read_record
from tests.support.agendas import paragraphs

TOPICS = [[turn.text for turn in paragraphs(topic, 240, length=12)] for topic in range(10)]


def evaluate(*arguments):
    return CliRunner().invoke(main, ["evaluate", "segments", *map(str, arguments)])


def figures(*arguments):
    result = evaluate(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [
        {row["name"]: {name: it["mean"] for name, it in row["figures"].items()} for row in json.loads(line)["rows"]}
        for line in result.stdout.splitlines()
    ]


@pytest.fixture
def choi(tmp_path):
    (tmp_path / "0.ref").write_text("==========\n".join(["", *("\n".join(it) + "\n" for it in TOPICS[:4]), ""]))
    return tmp_path


def test_a_perfect_split_scores_perfectly_and_the_baseline_does_not(choi):
    assert choi_cases(choi)[0].boundaries == [20, 40, 60]
    [table] = figures("--choi", choi, "--proposals")
    assert table["default"] == table["evenly spaced"] == {"pk": 0, "windowdiff": 0, "f1": 1, "segments": 4}
    assert table["no boundaries"]["pk"] == pytest.approx(30 / 70)
    assert table["random"]["segments"] == 4
    assert "texttiling, window 60, concept vectors" in table


def test_the_chosen_segmenter_and_options_are_measured(choi):
    [table] = figures("--choi", choi, "--segmenter", "none", "--tiling-window", 20, "--tiling-threshold", 1)
    assert table["none"] == table["texttiling, window 20"] == table["no boundaries"]


def test_reuters_items_are_joined_by_five_and_ten_for_each_window(tmp_path):
    items = [{"id": n, "title": "T", "body": " ".join(it), "topics": []} for n, it in enumerate(TOPICS)]
    (tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, items)))
    five, ten = figures("--reuters", tmp_path)
    assert (five["default"]["segments"], ten["default"]["segments"], ten["default"]["word_pairs"]) == (5, 10, 0)
    assert all(f"texttiling, window {window}" in five for window in (10, 40, 60, 80))


def test_nothing_marks_the_joins_between_news_items():
    [case] = reuters_cases([NewsItem("1", "T", "Oil rose.\n    Gas fell\n Reuter\n\x03", frozenset())] * 2, 2)
    assert (case.text.body, case.boundaries) == ("Oil rose. Gas fell. Oil rose. Gas fell.\n", [4])


def test_a_records_headings_are_hidden_and_become_its_boundaries():
    [case] = record_cases([read_record("m.md", b"# Minutes\n\n## Swans\n\nThey nest.\n\n## Bees\n\nThey swarm.\n")])
    assert (case.text.body.split(), case.boundaries) == (["They", "nest.", "They", "swarm."], [2])
    assert not case.text.meeting.sections


def test_qmsum_spans_are_inclusive_and_near_edges_are_one_boundary(tmp_path):
    spans = [[["0", "3"]], [["5", "9"], ["15", "99"]]]
    (tmp_path / "Product").mkdir()
    labelled = {
        "meeting_transcripts": [{"speaker": "A", "content": "{gap}" if n == 9 else "Yes ."} for n in range(20)],
        "topic_list": [{"topic": "T", "relevant_text_span": it} for it in spans],
        "specific_query_list": [{"query": "Q", "answer": "A", "relevant_text_span": [["2", "3"]]}],
    }
    (tmp_path / "Product/m.json").write_text(json.dumps(labelled))
    [meeting], [case] = load_qmsum(tmp_path), qmsum_cases(tmp_path)
    assert (meeting.domain, meeting.queries[0].turns) == ("Product", {2, 3})
    assert case.boundaries == [4, 10, 15]
    # The wordless turn 9 keeps its number.
    assert case.units_at(case.text.sentence_edges[[9]]) == [10]


def test_only_amis_main_topics_count(tmp_path):
    topics = [(0, 0, 3), (1, 2, 3), (0, 4, 5)]
    labelled = {
        "speakers": {"A": {"role": "PM"}},
        "utterances": [{"speaker": "A", "start": n, "end": n + 1, "text": "Yes."} for n in range(6)],
        "topics": [{"type": "T", "description": None, "depth": d, "first": a, "last": b} for d, a, b in topics],
        "summary": {"decisions": ["Sell it."]},
    }
    (tmp_path / "m.json").write_text(json.dumps(labelled))
    assert ami_cases(tmp_path)[0].boundaries == [4]
    assert load_ami(tmp_path)[0].decisions == ("Sell it.",)


@pytest.mark.parametrize("kind", ["qmsum", "ami", "choi", "reuters", "records"])
@pytest.mark.parametrize("content", [None, "Just a line.", "[]", "{}"])
def test_other_data_gets_one_line_that_names_it(tmp_path, kind, content):
    path = tmp_path
    if content:
        path = tmp_path / "data.txt"
        path.write_text(content)
    result = evaluate(f"--{kind}", path)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 1
    assert str(path) in line


def test_a_data_set_is_needed():
    assert evaluate().exit_code == 2


def test_the_shipped_model_holds_its_quality(data):
    qmsum, ami, choi = figures("--qmsum", data / "qmsum/val", "--ami", data / "ami/val", "--choi", data / "choi")
    assert qmsum["default"]["pk"] < 0.33
    assert qmsum["default"]["f1"] > 0.5
    assert ami["default"]["pk"] < ami["no boundaries"]["pk"] - 0.05
    assert choi["default"]["pk"] < 0.14
