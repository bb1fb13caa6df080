import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer import codec
from indexer.alerts.fingerprints import fingerprint, from_text, to_text
from indexer.backends.base import ReadOnlyError
from indexer.backends.embedded.tables import FolderTables
from minutebook import Archive, MinutebookError, Query, RunOptions, Settings
from tests.support.ingest import run, write

ONE = RunOptions(workers=1)
OLD = "The footbridge was last painted nine years ago, and the clerk will ask three firms for a price."
NEW = "An engineer has found rot in the deck of the footbridge, which is closed until Easter."
LATER = "Anglers have asked for a lamp beside the footbridge, as the towpath is very dark in winter."


def minutes(day, *items):
    items = [("Allotments", "Rents for the allotments stay as they are, and two plots are vacant."), *items]
    body = "".join(f"## {n}. {heading}\n\n{text}\n\n" for n, (heading, text) in enumerate(items, 1))
    return f"# Minutes of Elmby Parish Council\n\nDate: {day}\n\n{body}"


def texts(alerts):
    return [alert.hit.lines[-1].text for alert in alerts]


def following(location, folder):
    archive = Archive(location)
    archive.index(write(folder, {"january.md": minutes("2025-01-07", ("Repairs", OLD))}), options=ONE)
    archive.save_search("Bridge", "footbridge")
    archive.index(write(folder, {"march.md": minutes("2025-03-04", ("Survey", NEW))}), options=ONE)
    return archive


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "minutes"


@pytest.fixture
def archive(tmp_path, folder):
    return following(tmp_path / "index", folder)


def test_a_passage_is_announced_once_whatever_becomes_of_the_index(location, folder, tmp_path):
    archive = following(location, folder)
    assert texts(archive.alerts("bridge")) == [NEW]
    entries = [(it.id, it.when) for it in archive.feed("Bridge")]
    assert texts(archive.feed("Bridge")) == [NEW, OLD]

    def move():
        (folder / "2025").mkdir()
        (folder / "march.md").rename(folder / "2025/spring.md")
        archive.index(folder, options=RunOptions(prune=True, workers=1))

    def mend_a_word():
        write(folder, {"2025/spring.md": minutes("2025-03-04", ("Survey", NEW.replace("Easter", "Whitsun")))})
        archive.index(folder, options=ONE)

    for change in (
        lambda: archive.correct_meeting("march", title="Spring meeting", date="2025-03-05"),
        lambda: archive.reannotate(Settings(segmenter="none"), ONE),
        move,
        mend_a_word,
        lambda: archive.index(folder, options=RunOptions(rebuild=True, workers=1)),
        lambda: (archive.remove("january"), archive.alerts("Bridge"), archive.restore("january")),
    ):
        change()
        assert archive.alerts("Bridge") == ()
        assert [(it.id, it.when) for it in archive.feed("Bridge")] == entries

    search = archive.saved_search("Bridge")
    archive.copy_to(tmp_path / "copy")
    Archive(tmp_path / "loaded").load_export(b"".join(archive.export_index()).splitlines())
    assert not search.is_opened_by(Archive(tmp_path / "loaded").saved_search("Bridge").id)
    for copy in map(Archive, (tmp_path / "copy", tmp_path / "loaded")):
        assert copy.saved_search("Bridge").is_opened_by(search.id)
        assert copy.alerts("Bridge") == ()
        assert [(it.id, it.when) for it in copy.feed("Bridge")] == entries


def test_what_is_added_to_a_record_is_new_and_so_is_the_same_text_in_another_meeting(archive, folder):
    archive.alerts("Bridge")
    files = {
        "march.md": minutes("2025-03-04", ("Survey", NEW), ("Lighting", LATER)),
        "may.md": minutes("2025-05-06", ("Repairs", OLD)),
    }
    archive.index(write(folder, files), options=ONE)
    assert texts(archive.alerts("Bridge")) == [LATER, OLD]


@pytest.mark.parametrize("heading", ["Mower", "Insuring the mower"])
def test_a_heading_that_is_cut_into_another_passage_is_not_new(archive, folder, heading):
    items = ("Lighting", LATER), ("Survey", NEW), (heading, "Agreed.")
    archive.index(write(folder, {"may.md": minutes("2025-05-06", *items)}), options=ONE)
    archive.save_search("Mower", "mower")
    write(folder, {"may.md": minutes("2025-05-06", *items).replace("vacant", "free")})
    archive.index(folder, Settings(segmenter="none"), ONE)
    assert archive.alerts("Mower") == ()
    assert len(archive.feed("Mower")) == 1


def test_approved_minutes_that_replace_a_draft_announce_only_what_they_add(archive):
    archive.alerts("Bridge")
    archive.remove("march")
    archive.add(minutes("2025-03-04", ("Survey", NEW), ("Lighting", LATER)).encode(), "approved.md")
    assert texts(archive.alerts("Bridge")) == [LATER]


def test_a_held_part_is_announced_when_it_is_released_and_leaves_the_feed_when_held_again(archive, folder):
    archive.alerts("Bridge")
    closed = minutes("2025-03-04", ("Survey", NEW), ("Confidential: closed session", LATER))
    archive.index(write(folder, {"march.md": closed}), options=ONE)
    assert archive.alerts("Bridge") == ()
    (release,) = archive.release("march")
    assert texts(archive.alerts("Bridge")) == [LATER]
    archive.undo(release.id)
    assert texts(archive.feed("Bridge")) == [NEW, OLD]


def test_nothing_of_a_record_is_stored_and_a_purge_erases_even_its_fingerprint(archive):
    archive.alerts("Bridge")
    store, (search,) = archive._store(), archive.saved_searches()
    assert not any(word in str(codec.encode(store.seen_meetings(search.id))) for word in ("engineer", "Survey"))
    archive.purge("march")
    assert list(store.seen_meetings(search.id)) == ["january"]
    assert texts(archive.feed("Bridge")) == [OLD]
    archive.delete_search(search.id)
    assert archive.saved_searches() == ()
    assert store.seen_meetings(search.id) == {}


def test_a_failed_delivery_is_made_again_and_callers_at_once_share_nothing(archive):
    def refuse(alerts):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        archive.alerts("Bridge", refuse)
    with ThreadPoolExecutor(6) as pool:
        assert texts(alert for alerts in pool.map(archive.alerts, ["Bridge"] * 6) for alert in alerts) == [NEW]


def test_a_feed_that_cannot_write_has_the_ids_that_are_stored_later(archive, monkeypatch):
    def refuse(self, writes):
        raise ReadOnlyError("read-only")

    with monkeypatch.context() as patch:
        patch.setattr(FolderTables, "write", refuse)
        entries = archive.feed("Bridge")
    assert texts(entries) == [NEW, OLD]
    assert [it.id for it in archive.alerts("Bridge")] == [entries[0].id]


def test_filters_are_saved_and_a_question_needs_most_of_its_words(archive):
    query = Query("footbridge", after=datetime.date(2025, 2, 1), kinds=["minutes"])
    archive.save_search("Spring", query, by="Ann")
    assert (archive.saved_search("spring").query, archive.saved_search("spring").by) == (query, "Ann")
    assert texts(archive.feed("Spring")) == [NEW]
    archive.save_search("Question", "When was the footbridge painted?")
    assert texts(archive.feed("Question")) == [OLD]
    with pytest.raises(MinutebookError, match="already"):
        archive.save_search("BRIDGE", "towpath")
    with pytest.raises(MinutebookError, match="no concept"):
        archive.save_search("Nonsense", Query(concepts=["qqqzzz"]))
    assert [it.name for it in archive.saved_searches()] == ["Bridge", "Question", "Spring"]


@given(st.text())
def test_a_fingerprint_ignores_wrapping_and_is_stored_whole(text):
    assert from_text(to_text(fingerprint(text))) == fingerprint(text.replace(" ", "\n  "))


def test_the_commands_print_what_is_new_and_otherwise_nothing(archive, tmp_path):
    where = "--index", tmp_path / "index"
    assert "/feeds/" in run("searches", "--save", "A gone meeting", "rents", "--meeting", "january", *where).stdout
    assert "Bridge (text: footbridge)" in run("searches", *where).stdout
    archive.remove("january")
    done = run("alerts", "--site", "https://minutes.example", *where, status=1)
    assert done.stdout.startswith("Bridge: 1 new passage")
    assert f"| {NEW}" in done.stdout
    assert "https://minutes.example/meeting?id=march" in done.stdout
    assert "A gone meeting: there is no meeting 'january'" in done.stderr
    run("searches", "--delete", "a gone meeting", *where)
    assert run("alerts", *where).output == ""
