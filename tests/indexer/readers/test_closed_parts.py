import pytest

from indexer.readers.closed_parts import closed_parts
from indexer.readers.reading import read_record
from tests.support.records import pdf

TOP = "Elm Parish Council\n\nMinutes of the meeting held on 4 March 2024\n\n"
OPEN = "1. Roof\n\nThe roof leaks above the stage.\n\n2. Van\n\nThe van will be sold in May.\n\n"
SECRET = "The warden was given a secret warning for lateness."
AFTER = "The fete is on the first Saturday of June."


def held(text, name="minutes.txt"):
    meeting = read_record(name, text if isinstance(text, bytes) else text.encode())
    return " ".join(meeting.turns[n].text for part in closed_parts(meeting) for n in part)


@pytest.mark.parametrize(
    "heading",
    [
        "3. Confidential",
        "3. CLOSED SESSION",
        "3. Staffing (confidential)",
        "3. Confidential: staffing",
        "3. In Camera",
        "3. Executive Session – Personnel",
        "3. Land purchase - NOT FOR PUBLICATION",
    ],
)
def test_a_closed_item_ends_at_the_next_item(heading):
    text = held(f"{TOP}{OPEN}{heading}\n\n{SECRET}\n\n4. Fete\n\n{AFTER}")
    assert SECRET in text
    assert "fete" not in text.lower()
    assert "van" not in text


@pytest.mark.parametrize(
    "heading", ["PART II – CONFIDENTIAL", "CONFIDENTIAL MINUTES", "Closed session", "Part B: Exempt items"]
)
@pytest.mark.parametrize("back", ["OPEN SESSION", "The council returned to open session at 9 pm."])
def test_a_dividing_heading_holds_every_item_until_the_public_is_back(heading, back):
    closed = f"3. Staff\n\n{SECRET}\n\n4. Land\n\nWe will offer up to £9,000 for the field."
    text = held(f"{TOP}{OPEN}{heading}\n\n{closed}\n\n{back}\n\n5. Fete\n\n{AFTER}")
    assert SECRET in text
    assert "£9,000" in text
    assert AFTER not in text
    assert "van" not in text


def test_marked_headings_hold_their_subheadings():
    text = held(f"# Club\n## Roof\nIt leaks.\n## Closed session\n### Staff\n{SECRET}\n## Fete\n{AFTER}", "a.md")
    assert text == f"Closed session Staff {SECRET}"


@pytest.mark.parametrize("top", ["CONFIDENTIAL", "Minutes of the closed session held on 4 March 2024"])
def test_a_record_that_is_headed_so_is_held_whole(top):
    text = held(f"Elm Parish Council\n\n{top}\n\n{OPEN}")
    assert "roof leaks" in text
    assert "sold in May" in text


@pytest.mark.parametrize(
    "item",
    [
        "3. Closed Session\n\nThe council went into closed session at 8.10 pm. No reportable action was taken.",
        "3. Executive Session\n\nMs Ruiz moved to enter executive session on a lawsuit. The motion carried 5-0.",
        "3. In Camera\n\nThat Council go in camera to consider:\n\na) a matter about an identifiable person\n\nCARRIED",
        "3. Confidential items\n\nNone.",
        "3. Closed Session\n\nMr Ash moved to go into closed session. Ms Birch seconded and all were in favor.",
        "3. Confidential matters\n\nIt was resolved to move into Closed Council.\n\nOpen Council resumed at 5 pm.",
        "3. Closed Session\n\nMr Ash moved to close the meeting to bargain. Ms Birch moved to reopen the meeting.",
        "3. Nonpublic Session\n\nThe board came out of nonpublic session at 8 pm and voted to seal the minutes.",
        "3. Executive Session\n\nThe board met in executive session. Those attending were the board and its lawyer.",
        "3. Executive Session\n\nAn executive session was not needed.",
        "3. Executive Session\n\nThe purpose of the session was to weigh a lease. The session lasted about an hour.",
        "3. Executive Session\n\nMs Birch recused herself. Another session is scheduled for the next meeting.",
        "3. Exclusion of the press and public\n\nIt was resolved to exclude the press and public.",
        "3. Report from closed session\n\nThe council agreed to settle the claim.",
        "3. Confidential computing\n\nThe group will write a guide to it.",
        "3. Shredding\n\nConfidential waste is collected monthly.",
    ],
)
def test_a_public_note_is_no_closed_part(item):
    assert held(f"{TOP}{OPEN}{item}\n\n4. Fete\n\n{AFTER}") == ""


@pytest.mark.parametrize(
    "secret",
    [
        SECRET,
        "The manager reported that the staff member had been suspended.",
        "The attorney advised the board to settle the litigation.",
        "Legal advice is that the council would lose.",
    ],
)
def test_a_note_of_the_closure_does_not_make_what_follows_it_public(secret):
    text = f"{TOP}{OPEN}3. Closed session\n\nThe council went into closed session at 8 pm. {secret}"
    assert secret in held(text)


@pytest.mark.parametrize(
    ("words", "closed"),
    [
        ("The Chair reminded members of their duty.", True),
        ("The council went into closed session at 8 pm.", True),
        ("The council went into closed session at 8 pm. It returned to open session at 9 pm.", False),
        ("No reportable action was taken.", False),
        ("None.", False),
    ],
)
def test_the_items_below_an_unnumbered_heading_are_closed_unless_its_note_ends_the_session(words, closed):
    assert (SECRET in held(f"{TOP}{OPEN}CLOSED SESSION\n\n{words}\n\n3. Staff\n\n{SECRET}")) == closed


def test_a_page_header_may_be_all_that_marks_the_closed_pages():
    first = ["Minutes of the meeting", "", "1. Roof", "The roof leaks.", "2. Van", "The van will be sold in May."]
    closed = [["CONFIDENTIAL", "", "3. Staff", SECRET], ["CONFIDENTIAL", "", "4. Land", "We will offer up to 9,000."]]
    assert (
        held(pdf([first, *closed]), "minutes.pdf")
        == f"CONFIDENTIAL 3. Staff {SECRET} 4. Land We will offer up to 9,000."
    )
