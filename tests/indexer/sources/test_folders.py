import datetime
import pickle
from dataclasses import replace

import pytest

import minutebook
from annotate.errors import MinutebookError
from indexer.corrections.applying import corrected_meeting
from indexer.sources.corrections_table import Listing, read_corrections
from indexer.sources.discovery import discover
from indexer.sources.groups import read_group

ROOF = "The roof of the hall leaks and the slates of the east wing are loose as the surveyor wrote in May."
VAN = "We sell the van before winter because nobody drives it and its insurance has doubled."


def vtt(first, second="Thank you."):
    return f"WEBVTT\n\n00:05.000 --> 00:09.000\nAna: {first}\n\n01:00.000 --> 01:02.000\nBo: {second}\n"


@pytest.fixture
def archive(tmp_path):
    def write(files):
        for name, text in files.items():
            path = tmp_path / "club" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "club"

    return write


def read_all(root, **patterns):
    """The meetings by id, and each file's status and reason by its path."""
    discovery = discover([root], **patterns)
    readings = [pickle.loads(pickle.dumps(read_group(g))) for g in discovery.groups]
    reports = [*discovery.skipped, *(report for reading in readings for report in reading.files)]
    files = {report.path.relative_to(root).as_posix(): f"{report.status}: {report.reason}" for report in reports}
    assert len(files) == len(reports)
    return {meeting.id: meeting for reading in readings for meeting in reading.meetings}, files


def test_a_meetings_folder(archive):
    files = {
        "transcript.vtt": vtt(ROOF.replace("May", "may bee")),
        "transcript_corrected.vtt": vtt(ROOF),
        "chat.txt": "00:00:30\tCy:\tWhich wing?",
        "transcript_cl.vtt": vtt(VAN),
        "chat_cl.txt": "00:02:00\tCy:\tWhich van?",
        "tldr.json": "{}",
        "audio.m4a": "",
        "slides.pdf": "broken",
    }
    meetings, reports = read_all(archive({f"board/2026-07-13_087/{name}": text for name, text in files.items()}))
    main, breakout = meetings["board/2026-07-13_087/transcript"], meetings["board/2026-07-13_087/transcript_cl"]
    assert [(t.form, t.text) for t in main.turns] == [("text", ROOF), ("chat", "Which wing?"), ("text", "Thank you.")]
    assert [turn.text for turn in breakout.turns] == [VAN, "Thank you.", "Which van?"]
    assert (main.series, str(main.date), main.title) == ("board", "2026-07-13", "Board 087")
    assert (len(meetings), len(reports)) == (2, len(files))
    assert reports["board/2026-07-13_087/transcript.vtt"].startswith("skipped: a copy of transcript_corrected.vtt")
    assert reports["board/2026-07-13_087/slides.pdf"] == "failed: it is not a PDF"


def test_one_stem_is_read_from_the_copy_with_speakers_and_times(archive):
    meetings, reports = read_all(archive({"talk.txt": f"{ROOF} Thank you.", "talk.en.vtt": vtt(ROOF)}))
    assert (list(meetings), meetings["talk"].turns[0].speaker) == (["talk"], "Ana")
    assert reports["talk.txt"].startswith("skipped: a copy")


@pytest.mark.parametrize(
    ("worse", "better"), [("a DRAFT.md", "a signed.txt"), ("a.txt", "a v2.md"), ("a_v2.txt", "a_v10.txt")]
)
def test_a_later_version_is_read(archive, worse, better):
    [meeting] = read_all(archive({worse: ROOF, better: f"{ROOF} Agreed."}))[0].values()
    assert meeting.source.endswith(better)


def test_a_correction_that_was_broken_off_is_reported(archive):
    [group] = discover(
        [archive({"a.txt": f"{ROOF} {VAN} It rained on the day.", "a_edited.txt": f"{ROOF} {VAN}"})]
    ).groups
    [notice] = read_group(group).notices
    assert notice.endswith("a_edited.txt: it has 36 words and is read in place of a.txt, which has 41")


def test_running_notes_in_two_formats_are_read_once(archive):
    notes = f"## 3 May 2024\n{ROOF}\n## 10 May 2024\n{VAN}"
    [group] = discover([archive({"a.md": notes, "a.txt": notes})]).groups
    assert [meeting.id for meeting in read_group(group).meetings] == ["a/2024-05-03", "a/2024-05-10"]


@pytest.mark.parametrize("chat", ["Chat", "Chat Transcript"])
def test_meets_files(archive, chat):
    stem = "Club (2025-03-04 10_02 GMT+1) - "
    files = {f"{stem}Transcript.vtt": vtt(ROOF), f"{stem}{chat}.sbv": "00:00:30.000,00:00:33.000\nCy: Hm."}
    [meeting] = read_all(archive(files))[0].values()
    assert (meeting.title, str(meeting.date), meeting.turns[1].form) == ("Club", "2025-03-04", "chat")


@pytest.mark.parametrize(
    ("path", "date"),
    [
        ("2023/minutes 14May23", "2023-05-14"),
        ("minutes_05142024", "2024-05-14"),
        ("2024/240514 minutes", "2024-05-14"),
        ("2024-25/Jan 14", "None"),
        ("backup 2022-01-01/2019/notes", "None"),
    ],
)
def test_a_path_gives_the_right_day_or_none(archive, path, date):
    assert [str(meeting.date) for meeting in read_all(archive({f"{path}.txt": ROOF}))[0].values()] == [date]


def test_zooms_cloud_files(archive):
    stem = "GMT20240503-100000_Recording"
    files = {
        f"{stem}.transcript.vtt": vtt(ROOF),
        f"{stem}.cc.vtt": vtt(ROOF),
        f"{stem}newChat.txt": "00:00:30\tCy:\tHm.",
    }
    [meeting] = read_all(archive(files))[0].values()
    assert (str(meeting.date), len(meeting.turns)) == ("2024-05-03", 3)


def test_a_chat_in_times_of_day_follows_a_transcript_in_elapsed_time(archive):
    [meeting] = read_all(archive({"x/transcript.vtt": vtt(ROOF), "x/chat.txt": "14:00:30 From Cy to Everyone: Hm."}))[
        0
    ].values()
    assert [turn.start for turn in meeting.turns] == [5, 60, None]


@pytest.mark.parametrize(
    "names",
    [
        ["a.txt", "b.txt"],
        ["2021-03/mar-9.txt", "2021-03/mar-10.txt"],
        ["x/a.txt", "y/a.txt"],
        ["2021-03-09/agenda.txt", "2021-03-09/minutes.txt"],
        ["2021-03-09/2021-03-01.txt", "2021-03-09/2021-03-02.txt"],
        [f"export 2021-03-09/{n}.txt" for n in range(40)],
    ],
)
def test_elsewhere_even_identical_files_are_separate_meetings(archive, names):
    assert set(read_all(archive(dict.fromkeys(names, ROOF)))[0]) == {name.removesuffix(".txt") for name in names}


def test_patterns_and_hidden_folders(archive):
    root = archive(dict.fromkeys(["a.txt", "b.MD", "old/c.txt", ".git/d.txt", "~$a.docx", "README.md"], ROOF))
    meetings, reports = read_all(root, exclude=["old/"])
    assert set(meetings) == {"a", "b"}
    assert reports[".git"].startswith("skipped: a hidden folder")
    assert reports["old"] == "skipped: a folder excluded by 'old/'"
    assert set(read_all(root, include=["*.md"])[0]) == {"b"}
    assert set(read_all(root, include=[".git"])[0]) == {".git/d"}
    discovery = discover([root, root / ".git", root / "a.txt"])
    found = sorted(path.name for group in discovery.groups for path in group.files)
    assert found == ["README.md", "a.txt", "b.MD", "c.txt", "d.txt"]
    assert root / ".git" not in [report.path for report in discovery.skipped]


def test_links_and_missing_paths(archive):
    root = archive({"x/a.txt": ROOF})
    (root / "x/loop").symlink_to(root)
    (root / "gone.txt").symlink_to(root / "nowhere")
    meetings, reports = read_all(root)
    assert list(meetings) == ["x/a"]
    assert [reports[name].split(":")[0] for name in ("x/loop", "gone.txt")] == ["skipped", "failed"]
    assert [report.status for report in discover([root / "nowhere"]).skipped] == ["failed"]


@pytest.mark.parametrize(
    ("folder", "series"), [("2021/03", "club"), ("parks/2021/March", "parks"), ("Board 2021/Q1", "Board")]
)
def test_the_series_is_the_nearest_folder_that_is_no_date(archive, folder, series):
    assert [meeting.series for meeting in read_all(archive({f"{folder}/a.txt": ROOF}))[0].values()] == [series]


@pytest.mark.parametrize("place", ["delegates.txt", "admin/delegates.txt"])
def test_a_list_of_names_spells_out_what_the_record_does_not(archive, place):
    notes = "Present: Bo Li (BL)\n\nAR: It leaks.\n\nBL: Mend it."
    meetings, reports = read_all(
        archive({place: "Ana Ruiz (AR)\nBea Lund (BL)\n", "2021/a.md": notes, "members.md": ROOF})
    )
    assert [turn.speaker for turn in meetings["2021/a"].turns] == [None, "Ana Ruiz", "Bo Li"]
    assert (set(meetings), reports[place].startswith("skipped: a list of names")) == ({"2021/a", "members"}, True)


def test_the_table_is_written_edited_and_obeyed_after_a_move(archive, tmp_path):
    root = archive({"a.vtt": vtt(ROOF), "=b.vtt": vtt(VAN)})
    listing = Listing()
    for name, meeting in read_all(root)[0].items():
        listing.add(meeting, root, root / f"{name}.vtt")
    table = listing.text()
    assert ",'=b," in table
    (tmp_path / "t.csv").write_text(table)
    rows = read_corrections(tmp_path / "t.csv").rows([str(root / "=b.vtt")], None, ["Bo"])
    assert {row.change: row.value for row in rows} == {"title": "=b", "series": "club", "kind": "transcript"}
    edited = table.replace("a.vtt,a,,club", "a.vtt,Roof,3 May 2024,-").replace(",Bo,", ",Bo,Ana").replace(",", ";")
    (tmp_path / "t.csv").write_text(edited, encoding="utf-16")
    corrections, moved = read_corrections(tmp_path / "t.csv"), tmp_path / "moved/club/a.vtt"
    meeting = corrected_meeting(read_all(root)[0]["a"], corrections.rows([str(moved)], None, ["Ana", "Bo"]))
    assert (meeting.title, meeting.date, meeting.series) == ("Roof", datetime.date(2024, 5, 3), None)
    assert {turn.speaker for turn in meeting.turns} == {"Ana"}
    assert corrections.unmatched([moved]) == ["club/=b.vtt"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("file,date\na.txt,03/04/2025", "line 2: the date '03/04/2025' is unclear"),
        ("file,recording\na.txt,javascript:x", "line 2: the recording"),
        ("file,title,serie\na.txt,x,y", "line 2: the column 'serie'"),
        ("file,title\n,x", "line 2: it has a title but no file"),
        ("hello", "it has no header"),
    ],
)
def test_a_fault_in_the_table_is_named(table, cause, tmp_path):
    (tmp_path / "t.csv").write_text(table)
    with pytest.raises(MinutebookError, match=f"t.csv: {cause}"):
        read_corrections(tmp_path / "t.csv")


def test_real_calls(data):
    meetings = read_all(data / "archives/calls")[0].values()
    assert (len(meetings), {meeting.series for meeting in meetings}) == (14, {"acdt", "focil"})
    assert all(meeting.date and any(turn.form == "chat" for turn in meeting.turns) for meeting in meetings)
    assert sum(meeting.source.endswith("_corrected.vtt") for meeting in meetings) == 13
    assert all(str(meeting.date) in meeting.id for meeting in meetings)
    assert len({(meeting.series, meeting.date) for meeting in meetings}) == 13


def test_a_search_by_first_name_finds_the_turns_marked_with_initials(data, tmp_path):
    notes = data / "archives/standards/meetings/2021-04/apr-21.md"
    minutebook.index(notes, tmp_path / "index")
    hits = minutebook.Archive(tmp_path / "index").search(minutebook.Query(speakers="Waldemar")).hits
    found = [line.text for hit in hits for line in hit.lines if line.speaker == "Waldemar Horwat"]
    marked = [line for line in notes.read_text(encoding="utf-8").splitlines() if line.startswith("WH: ")]
    assert any(line[4:30] in text for line in marked for text in found)


def test_real_standards(data):
    meetings = read_all(data / "archives/standards")[0].values()
    assert len({meeting.date for meeting in meetings} - {None}) == len(meetings) == 13
    speakers = {turn.speaker for meeting in meetings for turn in meeting.turns}
    assert speakers & {"Waldemar Horwat", "WH", "Presenter"} == {"Waldemar Horwat"}


@pytest.mark.parametrize("title", ["=1+1", "＝1+1", "-3 degrees", "'=quoted", "'Tis the season", "''Twice"])
def test_a_title_comes_back_from_the_table_as_it_was_and_is_no_formula_in_it(archive, tmp_path, title):
    root, listing = archive({"a.vtt": vtt(ROOF)}), Listing()
    listing.add(replace(read_all(root)[0]["a"], title=title), root, root / "a.vtt")
    assert "a.vtt,'" in listing.text()
    (tmp_path / "t.csv").write_text(listing.text(), encoding="utf-8")
    assert read_corrections(tmp_path / "t.csv").rows([str(root / "a.vtt")], None, ())[0].value == title
