from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from indexer.readers.reading import read_drafts, read_record
from tests.support.records import read, said, saved, speakers, titles

ROOF, VAN = "The roof leaks and the slates are loose.", "The van is to be sold before the winter."


@pytest.mark.parametrize(
    ("suffix", "layout"),
    [
        ("md", "## {title}\n\n{body}\n\n"),
        ("md", "### {n}. {title}\n{body}\n\n"),
        ("md", "**{title}**\n\n{body}\n\n"),
        ("md", "**{title}**\n{body}\n\n"),
        ("md", "{n}. {title}\n   - {body}\n"),
        ("md", "{n}. **{title}:** {body}\n"),
        ("txt", "{n}. {title}\n{body}\n\n"),
        ("txt", "{n}) {title}\n\n{body}\n\n"),
        ("txt", "{n}. {title}. {body}\n\n"),
        ("txt", "{n}. {title} - {body}\n\n"),
        ("txt", "24/10{n} {title}\n{body}\n\n"),
        ("txt", "{n}\t{title}\n{body}\n\n"),
        ("txt", "Item {n}: {title}\n{body}\n\n"),
        ("txt", "{upper}\n{body}\n\n"),
        ("txt", "{title}\n--------\n{body}\n\n"),
        ("txt", "#topic {title}\n{body}\n"),
        ("txt", "FC/25/04{n} {title}\n{body}\n\n"),
        ("txt", "4{n}/24 {title}\n{body}\n\n"),
        ("txt", "2024-1{n} {title}\n{body}\n\n"),
        ("txt", "{letter}. {title}\n{body}\n\n"),
        ("txt", "1{n}:15 {title}\n{body}\n\n"),
        ("txt", "{upper}: {body}\n\n"),
        ("md", "**{title}:** {body}\n\n"),
        ("html", "<p>{n}. <b>{title}</b> {body}"),
        ("html", "<table><tr><th>No.<th>Topic<th>Discussion<tr><td>{n}<td>{title}<td>{body}</table>"),
        ("html", "<h3>{title}</h3><p>{body}"),
        ("html", "<p><b>{title}</b></p><p>{body}</p>"),
        ("html", "<table><tr><td>{n}.</td><td><p><b>{title}</b><p>{body}</td></tr></table>"),
    ],
)
def test_agenda_items_start_sections(suffix, layout):
    items = [(1, "Hall roof", ROOF), (2, "Old van", VAN)]
    body = "".join(layout.format(n=n, letter="_AB"[n], title=t, upper=t.upper(), body=b) for n, t, b in items)
    meeting = read(f"a.{suffix}", ("<p>" if suffix == "html" else "") + f"Parish minutes, 3 May 2024\n\n{body}")
    assert [title.capitalize() for title in titles(meeting)] == ["Hall roof", "Old van"]
    assert [meeting.turns[section.first_turn + 1].text for section in meeting.sections] == [ROOF, VAN]
    assert (meeting.title, str(meeting.date), meeting.kind) == ("Parish minutes, 3 May 2024", "2024-05-03", "minutes")
    assert not speakers(meeting)


@pytest.mark.parametrize(
    "subheading", ["### Conclusion", "## Conclusion", "**Conclusion**", "Conclusion:", "#### Action items"]
)
def test_a_subheading_stays_with_its_item(subheading):
    meeting = read(
        "a.md", f"# Notes\n## Roof\n{ROOF}\n\n{subheading}\n\n- Mend it\n- [ ] Ring Bo\n- [x] Pay\n## Van\n{VAN}"
    )
    assert titles(meeting) == ["Roof", "Van"]
    assert [turn.form for turn in meeting.turns[3:7]] == ["heading", "item", "task", "done"]


def test_a_list_inside_an_item_and_the_agenda_above_the_minutes_start_no_sections():
    meeting = read(
        "minutes.txt",
        f"Agenda\n1. Roof\n2. Van\n3. Fete\n\n"
        f"1. Roof\n{ROOF}\n1. Slates\n2. Nails\nBoth are dear.\n\n2. Van\n{VAN}\n\n3. Fete\n{ROOF}",
    )
    assert titles(meeting) == ["Roof", "Van", "Fete"]
    assert meeting.turns[meeting.sections[1].first_turn + 1].text == VAN


def test_marked_headings_keep_their_levels():
    meeting = read("a.md", f"# Club\n## Present\nAna Ruiz\n## Agenda\n### Roof\n{ROOF}\n## Money\n### Van\n{VAN}")
    assert meeting.sections == ((3, "Roof", "", 0), (6, "Money", "", 0), (7, "Van", "", 1))
    assert meeting.attendees == ("Ana Ruiz",)


def test_a_first_heading_with_peers_is_an_item_and_not_the_title():
    meeting = read("club.md", f"## Roof\n{ROOF}\n## Van\n{VAN}")
    assert (meeting.title, titles(meeting)) == ("club", ["Roof", "Van"])


def test_wrapped_lines_are_joined_and_whole_ones_are_not():
    wrapped = "The roof of the hall leaks and the slates of the\nEast wing are loose, as the surveyor wrote in\n"
    wrapped += "May.\nNobody objected."
    assert [len(turn.text.split()) for turn in read("a.txt", wrapped).turns] == [21, 2]
    assert len(read("a.txt", f"{ROOF}\n{VAN}\n{ROOF}").turns) == 3


def test_markdown_front_matter_links_and_struck_text():
    meeting = read(
        "a.md",
        "---\ntitle: Club\ndate: 2024-05-03\n---\n[Watch the recording](https://example.org/v)\n\n"
        "We keep ~~the van~~ `Vec<T>` &amp; [the *hall*](https://example.org).<!-- hm -->",
    )
    assert (meeting.title, str(meeting.date), meeting.recording) == ("Club", "2024-05-03", "https://example.org/v")
    assert meeting.turns[-1].text == "We keep Vec<T> & the hall."


def test_a_table_of_actions_gives_tasks():
    meeting = read("a.md", "| Owner | Action |\n|--|--|\n| Bo | Ring the roofer |")
    assert [(turn.form, turn.text) for turn in meeting.turns] == [("task", "Ring the roofer (Owner: Bo)")]


def test_html_without_the_sites_own_parts():
    meeting = read(
        "a.html",
        "<title>Club, 3 May 2024</title><nav>Home</nav><script>x()</script>"
        "<div class=cookie-bar>Accept</div><header><ul><li><a href=/bins>Bins</a></ul></header>"
        "<main><p>R&amp;D is <del>not </del>d<i>ea</i>r."
        "<ul><li><input type=checkbox> Ring Bo<ul><li>Soon</ul></ul><p hidden>No</main><div>Cookies</div>",
    )
    assert [(t.form, t.text) for t in meeting.turns] == [
        ("text", "R&D is dear."),
        ("task", "Ring Bo"),
        ("item", "Soon"),
    ]
    assert (meeting.title, str(meeting.date)) == ("Club, 3 May 2024", "2024-05-03")


def test_word_with_tracked_changes_numbering_and_tables():
    document = docx.Document()
    document.add_heading("Club minutes", 0)
    details = document.add_table(1, 2).rows[0].cells
    details[0].text, details[1].text = "Date", "14 February 2025"
    document.add_paragraph("Roof", "List Number")
    changed = document.add_paragraph("We buy ")._p
    changed.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>tiles</w:delText></w:r></w:del>"))
    changed.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>slates.</w:t></w:r></w:ins>"))
    document.add_paragraph("Van", "List Number")
    document.add_paragraph(VAN, "List Bullet")
    meeting = read_record("a.docx", saved(document))
    assert (meeting.title, str(meeting.date), titles(meeting)) == ("Club minutes", "2025-02-14", ["Roof", "Van"])
    assert [(t.form, t.text) for t in meeting.turns[3:]] == [
        ("text", "We buy slates."),
        ("heading", "2. Van"),
        ("item", VAN),
    ]


def test_teams_word_transcript():
    document = docx.Document()
    for text in (
        "Refit-20250410_140212-Meeting Recording",
        "April 10, 2025, 2:02PM",
        "12m 30s",
        "Dana W started transcription",
        "\nWhitfield, Dana   0:04\nIt will not fit.\nWe measured.",
        "\nLuis Ortega   11:20\nMove it.",
    ):
        document.add_paragraph(text)
    meeting = read_record("a.docx", saved(document))
    assert (meeting.title, str(meeting.date), meeting.kind) == ("Refit", "2025-04-10", "transcript")
    assert said(meeting)[2:] == [
        ("Whitfield, Dana", 4, "It will not fit. We measured."),
        ("Luis Ortega", 680, "Move it."),
    ]


def test_word_numbers_are_those_that_word_shows():
    document = docx.Document()
    rules = document.part.numbering_part.element
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="decimal"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, start, text in [(0, 41, "25/%1"), (1, 1, "%1.%2")]
    )
    rules.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    first, again = rules.add_num(90), rules.add_num(90)
    again.add_lvlOverride(0).add_startOverride(43)
    for used, level, text in [
        (first, 0, "Roof"),
        (first, 1, ROOF),
        (first, 1, ROOF),
        (again, 0, "Van"),
        (again, 1, VAN),
    ]:
        numbered = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = level, used.numId
    meeting = read_record("minutes.docx", saved(document))
    assert [turn.text.split()[0] for turn in meeting.turns] == ["25/41", "41.1", "41.2", "25/43", "43.1"]
    assert titles(meeting) == ["Roof", "Van"]


def test_numbered_items_lie_inside_lettered_ones():
    meeting = read(
        "minutes.txt", f"A. Reports\n{ROOF}\nB. New Business\n1. Roof\n{ROOF}\n2. Van\n{VAN}\nC. Close\n{VAN}"
    )
    assert [section[1:] for section in meeting.sections] == [
        ("Reports", "A", 0),
        ("New Business", "B", 0),
        ("Roof", "1", 1),
        ("Van", "2", 1),
        ("Close", "C", 0),
    ]


def test_initials_and_names_of_products_are_no_item_numbers():
    meeting = read("minutes.md", "**ES2020 Status**\n\nA. Ruiz spoke.\n\n**RFC 12 Review**\n\nD. Li spoke.")
    assert titles(meeting)[-1] == "RFC 12 Review"
    assert "A. Ruiz spoke." in [turn.text for turn in meeting.turns]


def test_votes_and_run_in_titles_are_no_speakers():
    votes = "MOTION: Ruiz moved it.\nSECOND: Li\nAYES: Ruiz, Li\nABSTAIN: None\n\n"
    meeting = read("minutes.txt", f"CALL TO ORDER: It began.\n\nROOF: {ROOF}\n\n{votes}VAN: {VAN}\n\n{votes}")
    assert (titles(meeting), speakers(meeting)) == (["CALL TO ORDER", "ROOF", "VAN"], set())


@pytest.mark.parametrize("header", ["", "<tr><th>Item<th>Discussion<th>Action"])
def test_a_column_of_owners_says_nothing(header):
    rows = "".join(f"<tr><td>{n}.<td><p><b>Shed {n}</b><p>{ROOF}<td>{who}" for n, who in enumerate(["AR", "BL"] * 2, 1))
    meeting = read("minutes.html", f"<table>{header}{rows}</table>")
    assert (titles(meeting), speakers(meeting)) == (["Shed 1", "Shed 2", "Shed 3", "Shed 4"], set())


def test_a_bold_letterhead_is_the_title_and_no_item():
    meeting = read("a.md", f"**Elm Council**\n\n**Minutes**\n\nPresent: Ana Ruiz, Bo Li\n\n**Roof**\n\n{ROOF}")
    assert (meeting.title, titles(meeting), meeting.attendees) == (
        "Elm Council, Minutes",
        ["Roof"],
        ("Ana Ruiz", "Bo Li"),
    )


@pytest.mark.parametrize(("name", "heading"), [("a.md", "## {}"), ("a.md", "**Tue {}**"), ("a.txt", "{} | Club")])
def test_running_notes_are_a_meeting_a_day(name, heading):
    days = {"03/18/2025": ROOF, "03/11/2025": VAN, "03/04/2025": "Nobody came to it at all."}
    text = "Club\n\n" + "".join(f"{heading.format(day)}\n\n{body}\n\n" for day, body in days.items())
    meetings = [draft.meeting for draft in read_drafts(Path(name), text.encode())]
    assert [(m.id, m.title, m.date.day) for m in meetings] == [(f"a/2025-03-{d:02}", "Club", d) for d in (18, 11, 4)]
    assert [meeting.turns[-1].text for meeting in meetings] == list(days.values())
    assert set(days.values()) <= {turn.text for turn in read(name, text).turns}


@pytest.mark.parametrize(
    "text",
    [
        f"# Club, 4 March 2025\n## 11 March 2025\n{ROOF}\n## 18 March 2025\n{VAN}",
        f"# Club\n## Roof\n{ROOF}\n{ROOF}\n## Plans\n### 11 March 2025\n{ROOF}\n### 18 March 2025\n{VAN}",
        f"4 March 2025\n\n{ROOF}\n\nNext meeting\n\n1 April 2025\n\n{VAN}",
    ],
)
def test_dates_within_one_meeting_do_not_part_it(text):
    assert len(read_drafts(Path("a.md"), text.encode())) == 1


@pytest.mark.parametrize(
    ("opening", "second", "numbers"),
    [
        ('<ol type="A">', "<li>", ["A", "B"]),
        ('<ol type="I" start="4">', "<li>", ["IV", "V"]),
        ("<ol>", '<li value="3">', ["1", "3"]),
    ],
)
def test_items_of_a_web_page_have_the_numbers_that_it_shows(opening, second, numbers):
    page = f"<h1>Minutes</h1>{opening}<li><b>Roof</b><p>{ROOF}</p>{second}<b>Van</b><p>{VAN}</p></ol>"
    assert [section.number for section in read_record("a.html", page.encode()).sections] == numbers


@pytest.mark.parametrize("days", [("Monday", "Tuesday", "Friday"), ("Montag", "Dienstag", "Freitag")])
def test_running_notes_may_name_the_weekday_in_any_language(days):
    notes = "".join(f"**{day}, 2024-03-0{n}**\n\n{ROOF}\n\n" for day, n in zip(days, (4, 5, 8), strict=True))
    assert [draft.meeting.date.day for draft in read_drafts(Path("notes.md"), notes.encode())] == [4, 5, 8]


@pytest.mark.parametrize(
    ("times", "minutes"),
    [
        (("11:50", "12:55", "1:05"), [0, 65, 75]),
        (("11:50", "12:55", "13:05"), [0, 65, 75]),
        (("23:50", "0:55", "1:05"), [0, 65, 75]),
    ],
)
def test_times_of_day_run_on_past_noon_and_midnight(times, minutes):
    rows = "".join(f"{time}:00,{name},{ROOF}\n" for time, name in zip(times, ("Ana", "Bo", "Ana"), strict=True))
    turns = read_record("a.csv", f"time,speaker,text\n{rows}".encode()).turns
    assert [turn.start / 60 for turn in turns] == minutes
