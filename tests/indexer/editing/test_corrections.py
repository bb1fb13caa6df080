"""Corrections show at once, last, and can be undone."""

import datetime
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.ingest.annotating import passes
from minutebook import Archive, MinutebookError, Query, Settings
from tests.support.ingest import archive, counts, index, run, said, stored, talk, write

MINUTES = """# Parks committee, 5 March 2024

## 1. Dogs

Dogs are running loose in the park, and a terrier bit a goat. The dog warden has had nine complaints.

RESOLVED: that the council build a fence around the playing field.

## 2. Kiosk

Bob Ray: The kiosk should sell coffee and tea, as the coffee in the town is dear.

RESOLVED: that the kiosk open on Sundays from Easter.

## 3. CONFIDENTIAL: Staff matters

The caretaker was dismissed for selling the mower.
"""


@pytest.fixture
def records(tmp_path):
    return write(archive(tmp_path / "records"), {"parks.md": MINUTES})


@pytest.fixture
def filled(records, tmp_path):
    index(tmp_path / "index", records)
    return Archive(tmp_path / "index")


@pytest.fixture
def annotated(monkeypatch):
    """The ids of the meetings that are annotated from now on."""
    ids, jobs = [], passes.stored_jobs
    monkeypatch.setattr(
        passes, "stored_jobs", lambda store, wanted, made: ids.extend(wanted) or jobs(store, wanted, made)
    )
    return ids


def chapter(archive, word):
    return next(it for it in archive.meeting("parks").chapters if any(word in line.text for line in it.lines))


def found(archive, query):
    return {hit.meeting.id for hit in archive.search(query).hits}


def test_every_correction_outlasts_all_that_can_happen_to_an_index(records, location, tmp_path):
    def check(archive):
        card = archive.meeting("parks").meeting
        assert (card.title, card.date, card.series) == ("Open spaces", datetime.date(2024, 3, 6), None)
        assert (card.kind, card.recording) == ("transcript", "https://example.org/1")
        assert found(archive, Query(speakers="Roberta Ray")) == {"dog", "coffee", "bridge"}
        assert chapter(archive, "terrier").title == "Loose dogs"
        assert [it.text for c in archive.meeting("parks").chapters for it in c.outcomes if "fence" in it.text] == []
        assert len(chapter(archive, "Sundays").outcomes) == 1
        assert archive.describe([coffee])[0].label == "hot drinks"
        assert found(archive, "mower") == {"parks"}
        assert [it.by for it in archive.corrections()] == ["Ann"] * 10

    index(location, records)
    archive = Archive(location)
    coffee = archive.concept("coffee").concept.id
    details = {"date": datetime.date(2024, 3, 6), "series": None, "kind": "transcript"}
    archive.correct_meeting("parks", by="Ann", title="Open spaces", recording="https://example.org/1", **details)
    archive.rename_speaker("Bob Ray", "Roberta Ray", by="Ann")
    archive.retitle_segment("parks", chapter(archive, "terrier").number, "Loose dogs", by="Ann")
    archive.dismiss_outcome("parks", "build a fence", by="Ann")
    archive.rename_concept("coffee", "hot drinks", by="Ann")
    archive.release("parks", by="Ann")
    check(archive)

    write(records, {"parks.md": MINUTES.replace("## 1.", "## Apologies\n\nThere were none.\n\n## 1.")})
    index(location, records)
    (records / "parks.md").rename(records / "open spaces.md")
    index(location, records, "--rebuild")
    check(archive)
    records.rename(tmp_path / "away")
    archive.reannotate(Settings(granularity=2))
    check(archive)
    archive.copy_to(tmp_path / "copy")
    Archive(tmp_path / "loaded").load_export(archive.export_index())
    for copy in Archive(tmp_path / "copy"), Archive(tmp_path / "loaded"):
        copy.reannotate()
        check(copy)


def test_undoing_everything_gives_back_what_was_read(filled):
    before, catalog = filled.meeting("parks"), filled._snapshot().catalog
    dog, subject = filled.concept("dog").concept.id, next(id_ for id_ in catalog.areas if "money" in id_)
    filled.correct_meeting("parks", title="Open spaces", language="French")
    filled.undo("2")
    filled.hide_concept("coffee")
    filled.refile_concept(dog, subject)
    filled.choose_sense("kiosk", dog)
    filled.refile_segment("parks", chapter(filled, "terrier").number, subject)
    filled.confirm_outcome("parks", "Sundays")
    filled.release("parks", 1)
    assert subject in filled._snapshot().catalog.ancestors(dog)
    assert subject in [topic.id for topic in chapter(filled, "terrier").topics]
    assert "coffee" not in [topic.label for it in filled.meeting("coffee").chapters for topic in it.topics]
    assert "Sundays" in str(filled.search(Query(concepts=dog)).hits)
    for correction in filled.corrections():
        filled.undo(correction.id, by="Bo")
    assert filled.meeting("parks") == before
    assert [it.undone_by == "Bo" for it in filled.corrections()] == [True, False, *[True] * 6]


def test_only_the_meetings_that_a_change_touches_are_annotated(filled, records, annotated, tmp_path):
    def touched(change, *arguments, **keywords):
        annotated.clear()
        change(*arguments, **keywords)
        return set(annotated)

    assert touched(filled.correct_meeting, "dog", title="Dogs") == {"dog"}
    assert touched(filled.rename_speaker, "Ann Lee", "Anne Lee") == {"dog", "coffee", "bridge"}
    assert touched(filled.rename_concept, "coffee", "hot drinks") == {"coffee", "parks"}
    vocabulary = '[concepts.span]\nlabel = "crossing"\nsynonyms = ["bridge"]\n'
    assert touched(filled.index, records, Settings(vocabulary=vocabulary)) == {"bridge"}
    assert found(filled, Query(concepts="user:span")) == {"bridge"}
    assert touched(filled.index, records) == set()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.correct_meeting("prks", title="x"), "did you mean 'parks'"),
        (lambda it: it.correct_meeting("parks", title="Fine", date="03/04/2025"), "write it as 2025-03-04"),
        (lambda it: it.correct_meeting("parks", recording="javascript:alert(1)"), "not an http"),
        (lambda it: it.correct_meeting("parks", title=" "), "the title must have"),
        (lambda it: it.correct_meeting("parks", venue="Hall"), "not one of a meeting's details"),
        (lambda it: it.rename_speaker("Nobody", "Ann"), "nobody is called"),
        (lambda it: it.refile_concept("dog", "dog"), "cycle"),
        (lambda it: it.retitle_segment("parks", 99, "x"), "no segment 99"),
        (lambda it: it.dismiss_outcome("parks", "the"), "2 decisions or actions have"),
        (lambda it: it.release("dog"), "no part of it is held back"),
        (lambda it: it.undo("7"), "there is no correction"),
    ],
)
def test_a_wrong_correction_is_refused_and_not_stored(filled, change, cause):
    with pytest.raises(MinutebookError, match=cause):
        change(filled)
    assert filled.corrections() == ()


def test_writers_at_the_same_moment_lose_nothing(records, location):
    index(location, records)
    changes = [(id_, detail) for id_ in ("dog", "coffee") for detail in ("title", "series")]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda it: Archive(location).correct_meeting(it[0], **{it[1]: f"New {it[1]}"}), changes))
    assert sorted(it.id for it in Archive(location).corrections()) == list("1234")
    assert {(it.title, it.series) for id_, it in stored(location).items() if id_ in ("dog", "coffee")} == {
        ("New title", "New series")
    }


def test_a_closed_part_is_held_back_from_everything_until_it_is_released(records, tmp_path):
    folder = tmp_path / "index"
    assert ["Staff matters" in it for it in index(folder, records)["notices"]] == [True]
    assert "mower" not in said(folder)["parks"] + run("annotate", records, "--json").stdout
    assert "Staff matters" in run("status", "--held", "--index", folder).stdout
    Archive(tmp_path / "loaded").load_export(Archive(folder).export_index())
    assert Archive(tmp_path / "loaded").held_parts() == ()
    run("reannotate", "--index", tmp_path / "loaded")
    assert said(tmp_path / "loaded") == said(folder)
    run("correct", "release", "parks", "--index", folder)
    assert "mower" in said(folder)["parks"]
    assert Archive(folder).held_parts() == ()


def test_a_row_of_the_table_is_listed_and_stays_with_its_meeting(records, tmp_path):
    folder = tmp_path / "index"
    index(folder, write(records, {"minutebook.csv": "file,title\ndog.txt,Dog wardens\n"}))
    (row,) = Archive(folder).corrections()
    assert (row.meeting, row.by, row.value) == ("dog", "minutebook.csv", "Dog wardens")
    assert "take it out there" in run("undo", row.id, "--index", folder, status=1).stderr
    (records / "dog.txt").rename(records / "march.txt")
    write(records, {"dog.txt": talk("flood barrier")})
    for _ in range(2):
        index(folder, records)
        assert [id_ for id_, it in stored(folder).items() if it.title == "Dog wardens"] == ["dog"]
        assert "flood" in said(folder)["dog-2"]
    assert counts(index(folder, write(records, {"minutebook.csv": "file,title\n"})))["updated"] == 1
    assert Archive(folder).corrections() == ()


def test_the_commands_make_list_and_undo(filled, tmp_path):
    def command(*arguments):
        return run(*arguments, "--index", tmp_path / "index").stdout

    assert "dog: the title is Dogs" in command("correct", "meeting", "dog", "--title", "Dogs")
    command("correct", "speaker", "Bob Ray", "Rob Ray", "--meeting", "dog")
    command("correct", "concept", "coffee", "--label", "java")
    command("correct", "sense", "kiosk", "dog")
    command("correct", "segment", "dog", 0, "--title", "A dog")
    command("correct", "outcome", "parks", "fence", "dismiss")
    assert "undone" in command("undo", 1)
    listed = [json.loads(line) for line in command("corrections", "--json").splitlines()]
    assert [it["change"] for it in listed] == [
        "title",
        "speaker",
        "concept-label",
        "sense",
        "segment-title",
        "outcome-dismissed",
    ]
    assert filled.meeting("dog").meeting.title != "Dogs"
    assert filled.meeting("dog").speakers == ("Ann Lee", "Rob Ray")


def test_a_cell_of_the_table_that_nobody_edited_holds_nothing_fast(records, tmp_path):
    folder, table = tmp_path / "index", tmp_path / "table.csv"
    index(folder, records, "--dry-run", "--corrections", table)
    index(folder, records, "--corrections", table)
    assert Archive(folder).corrections() == ()
    for _ in range(2):
        index(folder, write(records, {"parks.md": MINUTES.replace("5 March", "6 March")}))
        assert str(stored(folder)["parks"].date) == "2024-03-06"


def test_a_release_lets_in_only_the_words_that_were_released(tmp_path):
    opening = "The officer took members through the report and its appendices, and answered their questions. " * 6

    def minutes(*secrets):
        closed = (f"## Confidential\n\n{opening}{it}\n\n## Open session\n\nThe hall needs paint.\n\n" for it in secrets)
        index(tmp_path / "index", write(tmp_path / "records", {"a.md": f"# Minutes\n\n{''.join(closed)}"}))
        return {word for word in ("mower", "caretaker", "bribe") if word in said(tmp_path / "index")["a"]}

    sale, dismissal = "The mower was sold to a farmer.", "The caretaker was dismissed for theft."
    assert minutes(dismissal, sale) == set()
    Archive(tmp_path / "index").release("a", 2)
    assert minutes(dismissal, sale) == minutes(sale.replace(" was", "\nwas")) == {"mower"}
    assert minutes(dismissal) == minutes(f"{sale} He had paid a bribe for it.") == set()


@pytest.mark.parametrize(("meeting_id", "renamed"), [("dog", {"dog"}), (None, {"bridge", "coffee", "dog"})])
def test_the_next_edit_finishes_a_correction_that_was_stopped(filled, monkeypatch, meeting_id, renamed):
    with monkeypatch.context() as stopped:
        stopped.setattr(filled, "_refresh", lambda *_, **__: None)
        filled.rename_speaker("Bob Ray", "Noel Day", meeting_id=meeting_id)
    assert found(filled, Query(speakers=("Noel Day",))) == set()
    filled.correct_meeting("parks", title="Parks")
    assert found(filled, Query(speakers=("Noel Day",))) == renamed
