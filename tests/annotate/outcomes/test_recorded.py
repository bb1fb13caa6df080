import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.annotations import AnnotatedMeeting, Segment
from annotate.languages import ENGLISH
from annotate.outcomes.actions import ActionReader
from annotate.outcomes.formulas import formulas_of
from annotate.outcomes.processor import attach_outcomes, find_outcomes
from annotate.records import Meeting, Section, Turn
from annotate.text.analysis import analyse
from annotate.text.words import terms


def recorded(*turns, kind="minutes", sections=()):
    turns = tuple(Turn(turn) if isinstance(turn, str) else turn for turn in turns)
    found = find_outcomes(analyse(Meeting("m", "m", turns, sections, kind=kind)))
    return [(outcome.kind, outcome.text, outcome.owner) for _, outcome in found if outcome.recorded]


def decision(text):
    return ("decision", text, None)


def heading(text):
    return Turn(text, form="heading")


def item(text):
    return Turn(text, form="item")


@pytest.mark.parametrize("label", ["Conclusion", "Conclusion/Resolution", "Resolution:", "DECISION", "4.2 Outcome"])
@pytest.mark.parametrize("end", [heading("Trees"), Turn("Thank you all.", "Ada")])
def test_a_conclusion_is_quoted_whole_and_no_further(label, end):
    found = recorded(heading(label), "Approved, if:", item("the quote holds"), end, "The oaks are well.")
    assert found == [decision("Approved, if:\nthe quote holds")]


def test_a_conclusion_ends_with_its_section():
    found = recorded(heading("Conclusion"), "Approved.", "Trees", sections=(Section(2, "Trees"),))
    assert found == [decision("Approved.")]


@pytest.mark.parametrize("below", [(), ("None.",), ("N/A",), ("-",)])
def test_an_empty_conclusion_is_no_outcome(below):
    assert recorded(heading("Conclusion"), *below, heading("Trees"), "The oaks are well.") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "RESOLVED that the fee be raised.",
        "RESOLVED: that the fee be raised.",
        "It was agreed to paint the hall.",
        "Members agreed that the hall should be painted.",
        "It was unanimously resolved that the lease be renewed.",
        "The committee voted to replace the slide.",
        "The minutes of the last meeting were approved.",
        "Cllr Dee moved that the road be closed. Cllr Fox seconded. The motion was lost.",
        "Motion to adopt the budget carried 5-2.",
    ],
)
def test_formulae_of_minutes(sentence):
    assert recorded(f"Members spoke at length. {sentence}") == [decision(sentence)]


@pytest.mark.parametrize(
    "turn",
    [
        "The leak has been resolved.",
        "Members agreed that the wait was too long.",
        "Members asked whether it was agreed to paint the hall.",
        "At the last meeting it was agreed to paint the hall.",
        "It was previously agreed that the hall be painted.",
        "The licence for the hall was recently approved.",
        "If the motion is carried, the road will close.",
        "The survey was carried out in May.",
        "The screen resolution: 4K.",
        "PROPOSED RESOLUTION: publish the draft",
        "TRANSACTION: the sale of the mower",
        "Recommended that the council take action.",
        Turn("Agreed: it is too dear.", "Ada"),
        Turn("It was agreed long ago, I think.", "Ada"),
        Turn("proposed #agreed we wait", "ada"),
    ],
)
def test_what_only_looks_like_an_outcome(turn):
    assert recorded(turn) == []


def test_a_result_brings_only_its_own_motion():
    vote = "Dee moved that dogs be kept on leads.\nThe motion was lost."
    assert recorded("Fox proposed a fence. It would be dear.", *vote.split("\n")) == [decision(vote)]


def test_roll_calls_in_lines_that_run_together():
    found = recorded("Parks Bureau 7 Lease the boathouse to the", "rowing club (Y-4; N-1) PASSED 8 Name a street (Y-5)")
    assert found == [
        decision("7 Lease the boathouse to the rowing club (Y-4; N-1) PASSED"),
        decision("8 Name a street (Y-5)"),
    ]


def test_a_closing_summary_adds_nothing_twice():
    turns = "RESOLUTION: publish it", heading("Summary of resolutions"), item("publish it"), item("meet in May")
    assert recorded(*turns) == [decision("publish it"), decision("meet in May")]


def test_a_table_of_actions():
    found = recorded(item("Action | Owner | Due"), Turn("Fell the elm | Ranger | May", form="task"), "Oaks are well.")
    assert found == [("action", "Fell the elm | Ranger | May", "Ranger")]


def test_a_label_within_a_list_takes_one_entry():
    found = recorded(item("action items:"), item("book the hall"), item("Roof: the survey is late"))
    assert found == [("action", "book the hall", None)]


def test_labels_share_a_paragraph():
    found = recorded("The roof leaks. Decision: mend it. Not before May. ACTION: Clerk to get quotes.")
    assert found == [decision("mend it. Not before May."), ("action", "Clerk to get quotes.", "Clerk")]


@pytest.mark.parametrize(("opening", "quoted"), [("RESOLVED:", ""), ("It was agreed to:", "It was agreed to:\n")])
def test_a_colon_brings_its_list(opening, quoted):
    found = recorded(opening, "(a) buy paint;", "(b) hire a ladder.", "The chair left.")
    assert found == [decision(f"{quoted}(a) buy paint;\n(b) hire a ladder.")]


def test_only_unticked_boxes_are_actions():
    boxes = Turn("Ada to ring the bank", form="task"), item("no progress"), Turn("Bo to pay", form="done")
    assert recorded(heading("Action items"), *boxes) == [("action", "Ada to ring the bank", "Ada")]


def test_meetbot_commands_can_be_undone():
    lines = ["#action bo to edit #175", "hm, no", "#undo", "#action bo to edit #181", "#agreed We wait a week"]
    found = recorded(*(Turn(line, "ada") for line in lines), kind="chat")
    assert found == [("action", "bo to edit #181", "bo"), decision("We wait a week")]


def test_an_agenda_decides_nothing():
    turns = heading("Decision"), "Approve the budget.", heading("Roof"), "ACTION: Clerk to report."
    assert len(recorded(*turns)) == 2
    assert recorded(*turns, kind="agenda") == []


@pytest.mark.parametrize(
    ("action", "owner"),
    [
        ("Ada to ring the bank", "Ada Okoro"),
        ("The Clerk will write to them", "Clerk"),
        ("Ring the bank (Ada)", "Ada Okoro"),
        ("Ring the bank. Owner: Finn Dale", "Finn Dale"),
        ("Ring the bank, @finn", "finn"),
        ("Ring the bank (urgent)", None),
        ("Write to the landlord", None),
        ("Send the plans to Ada", None),
        ("Someone to ring the bank", None),
        ("Bo to ring the bank", "Bo"),
    ],
)
def test_owners(action, owner):
    assert ActionReader(formulas_of(ENGLISH), ("Ada Okoro", "Bo Li", "Bo Marsh"), None).marked(action, 0).owner == owner


def test_outcomes_of_one_turn_go_to_their_own_segments():
    text = analyse(Meeting("m", "m", (Turn("It was agreed to paint. Trees. It was agreed to prune."),), kind="minutes"))
    segments = tuple(Segment(run, 0, 0, "", (), ()) for run in (range(1), range(1, 3)))
    attached = attach_outcomes(AnnotatedMeeting(text.meeting, segments), text).segments
    assert [[it.text for it in segment.outcomes] for segment in attached] == [
        ["It was agreed to paint."],
        ["It was agreed to prune."],
    ]


pieces = ["Conclusion", "Actions", "ACTION:", "RESOLVED", "#agreed", "#undo", "motion carried.", "Ada to", "pay", ":"]
pieces += ["so we'll go with", "I'll send", "um", "\n", "."]
pieces += ["Moved by Ada", "seconded by Bo", "That", "AYES:", "LOST", "amendment", "4-1", "by 31 June", "no objections"]
texts = st.lists(st.sampled_from(pieces), max_size=4).map(" ".join)
forms = st.sampled_from(["text", "heading", "item", "task"])


@given(st.lists(st.builds(Turn, texts, st.sampled_from([None, "Ada"]), form=forms), max_size=8))
def test_every_outcome_is_a_quotation_from_its_turn_on(turns):
    text = analyse(Meeting("m", "m", tuple(turns), kind="minutes"))
    for sentence, outcome in find_outcomes(text):
        assert sentence < text.sentence_count
        remaining = iter(terms(" ".join(turn.text for turn in turns[outcome.turn :])))
        assert terms(outcome.text)
        assert all(term in remaining for term in terms(outcome.text))


@pytest.mark.parametrize("aside", ["(Ages 5-11)", "(Ages: 12 and up)", "(Arts 3 and 4)", "(Acts 2)"])
def test_only_a_count_of_votes_in_brackets_is_a_decision(aside):
    assert recorded(f"Open the summer club {aside}") == []
    assert recorded("Open the summer club (Ayes: 5)") == [decision("Open the summer club (Ayes: 5)")]
    assert recorded("The hall is cold.", Turn("Open the summer club (Ayes: 5)", form="paper")) == []
