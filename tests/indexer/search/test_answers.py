import datetime
import json

import pytest
from click.testing import CliRunner

from indexer.cli.main import main
from indexer.search.ranking.question import _named_date
from minutebook import MinutebookError
from tests.support.searching import FILLER, text_of, written


def minutes(*items, title="Minutes"):
    return f"# {title}\n\n" + "".join(f"## {heading}\n\n{text}\n\n" for heading, text in items)


RECORDS = {
    "2023-05-09-minutes.md": minutes(("Warden", "Ida Moss was elected warden of the common for the year.")),
    "2024-05-14-minutes.md": minutes(("Warden", "Abe Kerr was elected warden of the common for the year.")),
    "2025-05-13-minutes.md": minutes(("Warden", "Una Bell was elected warden of the common for the year.")),
    "2025-06-10-agenda.md": minutes(("Weir", "The repair of the weir at the old mill."), title="Agenda"),
    "2025-06-10-minutes.md": minutes(
        ("Weir", f"The repair of the weir at the old mill was considered. {FILLER}"),
        ("Bandstand", f"The bandstand roof was discussed at length. Repairing the roof would come to £4,200. {FILLER}"),
        ("Lido", f"The lido had many visitors. {FILLER} The lido shut in August because a pump had burnt out."),
        ("Bins", f"The trash is collected on Fridays. {FILLER}"),
        ("Post", f"The post is collected on Mondays. {FILLER}"),
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("answers")


@pytest.fixture(scope="module")
def parish(folder):
    return written(folder, folder / "index", RECORDS)


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("Who is the current warden?", "Una Bell"),
        ("Who was elected warden in 2024?", "Abe Kerr"),
        ("Who was elected warden on 9 May?", "Ida Moss"),
        ("Who was originally elected warden?", "Ida Moss"),
        ("How much would it cost to fix the bandstand?", "£4,200"),
        ("Why did the lido shut?", "a pump had burnt out"),
        ("When is the garbage collected?", "Fridays"),
    ],
)
def test_the_first_hit_and_the_first_quote_hold_the_answer(parish, question, wanted):
    answer = parish.answer(question, words=25)
    assert (answer.kind, answer.nearest) == ("answer", ())
    assert wanted in answer.sentences[0].text
    assert wanted in text_of(parish.search(question).hits[0])


@pytest.mark.parametrize("verb", ["demolished", "approved for demolition"])
def test_why_gets_the_reason_and_not_the_decision(tmp_path, verb):
    text = f"The boathouse has dry rot in every beam.\n\nRESOLVED: that the boathouse be {verb}."
    archive = written(tmp_path, tmp_path / "index", {"a.md": minutes(("Boathouse", text), ("Post", FILLER))})
    assert "dry rot" in archive.summarize(f"Why was the boathouse {verb}?", words=12)[0].text


def test_minutes_come_before_the_agenda_that_announces_them(parish):
    kinds = [hit.meeting.kind for hit in parish.search("What about the repair of the weir at the old mill?").hits]
    assert kinds[0] == "minutes"
    assert "agenda" in kinds


@pytest.mark.parametrize(
    "question", ["How much did the skating rink cost to repair?", "Was Zoltan elected warden of the common?"]
)
def test_no_answer_is_given_where_the_record_has_none(parish, folder, question):
    answer = parish.answer(question)
    assert answer.sentences == ()
    assert answer.nearest == parish.search(question, limit=3).hits != ()
    ran = CliRunner().invoke(main, ["summarize", question, "--index", str(folder / "index")])
    assert ran.stdout == ""
    assert "No answer was found" in ran.stderr
    assert answer.nearest[0].citation in ran.stderr


def test_a_sentence_that_is_too_long_is_cut_around_the_answer(tmp_path):
    padding = "and members also heard of many other things " * 6
    records = {"a.md": minutes(("Report", f"The clerk spoke {padding}and the new mower cost £900 {padding}at last."))}
    [quote] = written(tmp_path, tmp_path / "index", records).summarize("How much did the mower cost?", words=12)
    assert "mower cost £900" in quote.text
    assert quote.text[0] == quote.text[-1] == "…"
    assert len(quote.text.split()) == 12


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("what happened in March 2019", (2019, 3, None)),
        ("the vote on January 13", (None, 1, 13)),
        ("the call of 5th of June 2024", (2024, 6, 5)),
        ("what was said on 2024-06-05", (2024, 6, 5)),
        ("the budget in 2017", (2017, None, None)),
        ("who may vote", None),
        ("May dogs swim there?", None),
        ("from 2017 to 2019", None),
    ],
)
def test_the_date_that_a_question_names(text, date):
    named = _named_date(text, ("en",))
    assert (named and named[:3]) == date


def test_a_recap_has_a_line_for_each_topic_and_then_the_outcomes(tmp_path):
    call = (
        "Ana: Good morning everyone, welcome to the Harbour Board call of Tuesday.\n"
        "Bo: The dredger finished the north channel on Friday, so the channel is open to ships.\n"
        "Ana: Thank you very much, Bo Lind, for the dredger and channel report.\n"
    )
    records = {
        "2025-01-07.txt": call,
        "2025-02-04-agenda.md": minutes(("Slipway", "To consider the slipway."), title="Agenda"),
        "2025-02-04-minutes.md": minutes(
            ("Slipway", "The slipway has cracked along its whole length.\n\nRESOLVED: that the slipway be closed."),
            ("Moorings", "Twelve moorings stand empty this winter.\n\nACTION: Clerk to advertise the moorings."),
        ),
    }
    archive = written(tmp_path, tmp_path / "index", records)
    page = archive.recaps()
    assert page.total == 2
    minuted, spoken = page.recaps
    assert minuted == archive.recap("2025-02-04-minutes")
    assert [(it.title, it.quotes[0].text[:14]) for it in minuted.topics if it.quotes] == [
        ("Slipway", "The slipway ha"),
        ("Moorings", "Twelve mooring"),
    ]
    assert ["be closed" in it.text for it in minuted.decisions] == ["advertise" in it.text for it in minuted.actions]
    assert [it.outcome.kind for it in (*minuted.decisions, *minuted.actions)] == ["decision", "action"]
    assert [quote.speaker for topic in spoken.topics for quote in topic.quotes] == ["Bo"]

    assert archive.recaps("after:2025-02").recaps == (minuted,)
    assert archive.recaps(limit=10**30, offset=1).recaps == (spoken,)
    assert [it.title for it in archive.recaps("moorings").recaps[0].topics] == ["Moorings"]
    assert archive.answer("meeting:2025-02-04-minutes").kind == "recap"
    with pytest.raises(MinutebookError, match="no meeting"):
        archive.recap("2025-02-05")
    ran = CliRunner().invoke(main, ["recap", "--after", "2025-02", "--json", "--index", str(tmp_path / "index")])
    assert json.loads(ran.stdout)["date"] == str(datetime.date(2025, 2, 4))


@pytest.mark.parametrize("command", ["search", "recap"])
@pytest.mark.parametrize("option", ["--limit", "--offset"])
def test_a_huge_page_is_no_error(examples_location, command, option):
    ran = CliRunner().invoke(main, [command, "solar", option, "9" * 30, "--index", examples_location])
    assert (ran.exit_code, ran.exception) == (0, None)
