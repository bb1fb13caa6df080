import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.errors import MinutebookError
from annotate.text.words import terms
from indexer.cli.main import main
from indexer.search.answers.summary import METHODS

QUERIES = ["solar panels", "Why are the ash trees being felled?", "concept:dog", "bee*", "speaker:Owen", "", "the"]


@pytest.fixture
def run(examples_location):
    return lambda *words: CliRunner().invoke(main, ["summarize", *map(str, words), "--index", examples_location])


@settings(max_examples=15)
@given(query=st.sampled_from(QUERIES), words=st.integers(1, 300), method=st.sampled_from(list(METHODS)))
def test_quotes_keep_to_the_budget_and_were_said_where_they_say(archive, query, words, method):
    quotes = archive.summarize(query, words=words, method=method)
    assert sum(len(f"{quote.speaker or ''} {quote.text}".split()) for quote in quotes) <= words
    places = [(quote.meeting.date, quote.turn) for quote in quotes]
    assert places == sorted(places) or archive.answer(query, method=method).kind == "answer"
    for quote in quotes:
        lines = [line for chapter in archive.meeting(quote.meeting.id).chapters for line in chapter.lines]
        [said] = {(line.speaker, line.start) for line in lines if line.turn == quote.turn}
        assert said == (quote.speaker, quote.start)
        remaining = iter(terms(" ".join(line.text for line in lines if line.turn == quote.turn)))
        assert all(term in remaining for term in terms(quote.text))


@pytest.mark.parametrize("method", METHODS)
def test_a_question_is_answered_from_the_right_place(archive, method):
    quotes = archive.summarize("How long will the panels take to pay back their cost?", method=method)
    assert any("eight or nine years" in quote.text for quote in quotes)


def test_keywords_get_the_decisions_of_several_meetings(archive):
    resolved = [quote for quote in archive.summarize("solar panels") if quote.text.startswith("RESOLVED")]
    assert len({quote.meeting.id for quote in resolved}) > 1


@pytest.mark.parametrize("method", METHODS)
def test_a_speaker_filter_quotes_nobody_else(archive, method):
    assert {quote.speaker for quote in archive.summarize("swans speaker:Owen", method=method)} == {"Owen Pryce"}


def test_an_outcome_filter_quotes_only_outcomes(archive):
    quotes = archive.summarize("outcome:action meeting:council/2024-02-13-town-council")
    assert quotes
    assert all(quote.outcome.kind == "action" for quote in quotes)


@pytest.mark.parametrize("wrong", [{"words": 0}, {"words": 10**6}, {"method": "best"}])
def test_what_cannot_be_asked(archive, wrong):
    with pytest.raises(MinutebookError, match="summary"):
        archive.summarize("kiosk", **wrong)


def test_the_command_cites_each_sentence(run):
    printed = run("Why are the ash trees being felled?").stdout
    assert "Owen Pryce: We've got eleven ash trees along there and seven have dieback." in printed
    assert "2024-04-09, Owen Pryce, at 0:" in printed


def test_a_file_of_queries_gets_an_answer_a_line(run, tmp_path):
    file = tmp_path / "queries.jsonl"
    meeting = "finance/2024-11-19-finance-committee"
    file.write_text(f'{{"id": 1, "query": "zzzz"}}\n{{"id": 2, "query": "kiosk", "meeting": "{meeting}"}}\n')
    nothing, kiosk = map(json.loads, run("--queries", file, "--json").stdout.splitlines())
    assert nothing == {"id": 1, "kind": "summary", "sentences": [], "nearest": []}
    assert {sentence["meeting"] for sentence in kiosk["sentences"]} == {meeting}
    assert kiosk["sentences"][0].keys() >= {"turn", "speaker", "start", "text", "citation"}


def test_an_empty_summary_says_why(run):
    assert "Nothing matches" in run("zzzz").stderr
    assert "more --words" in run("solar panels speaker:Helen", "--words", 2).stderr
