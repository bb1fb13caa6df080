"""Invented minutes in the practice of several countries, read through the real reader."""

import datetime

import pytest

from annotate.annotations import Tally, Votes
from annotate.outcomes.processor import find_outcomes
from annotate.text.analysis import analyse
from indexer.readers.reading import read_record

HEAD = """Minutes of the Elmford Council meeting held on 6 May 2024

Present: Councillors Ann Ash, Ben Birch, Cy Cole, Di Dunn and Ed Eyre

1. Harbour lights

The harbour lights have been dark since the storm.

"""
TAIL = "\n\n2. Library\n\nThe librarian gave her report.\n"


def outcomes(body, kind="decision"):
    meeting = read_record("minutes.txt", (HEAD + body.replace("\n", "\n\n") + TAIL).encode())
    found = [outcome for _, outcome in find_outcomes(analyse(meeting))]
    for source in (source for outcome in found for source in outcome.sources if source.field != "motion"):
        assert source.text in " ".join(turn.text for turn in meeting.turns[source.turn :][:3])
    return [outcome for outcome in found if outcome.kind == kind]


def surname(name):
    return name and name.split()[-1]


MOVED = [
    # Britain
    "It was proposed by Cllr Ash, seconded by Cllr Birch and RESOLVED that new lamps be bought.",
    "RESOLVED: To buy new lamps. Proposed Cllr Ash, seconded Cllr Birch, all in favour.",
    "RESOLVED: To buy new lamps.\nProposed: Cllr Ash\nSeconded: Cllr Birch",
    "It was agreed to buy new lamps (proposed by Cllr. A. Ash, seconded by Cllr. B. Birch).",
    "Cllr Ash proposed that new lamps be bought. This was seconded by Cllr Birch and agreed unanimously.",
    "Cllr Ash proposed buying new lamps, Cllr Birch seconded. All agreed.",
    "Councillor Ash proposed, and Councillor Birch seconded, that new lamps be bought, and this was passed.",
    "Council resolved to buy new lamps. Prop: AA Sec: BB. Carried.",
    "It was MOVED by Councillor Ash and SECONDED by Councillor Birch that:\nNew lamps be bought.\n"
    "Members spoke of the cost.\nOn being put to the vote, the motion was declared CARRIED.\n"
    "RESOLVED that new lamps be bought.",
    "Councillor Ash moved, seconded by Councillor Birch, that new lamps be bought.\nUpon a vote it was\n"
    "RESOLVED - That new lamps be bought.",
    "Proposed by Cllr Ash and seconded by Cllr Birch. Resolved: that new lamps be bought.",
    "The purchase of new lamps was approved. Proposer: Cllr Ash; Seconder: Cllr Birch.",
    # Ireland
    "Proposed by Councillor Ash;\nSeconded by Councillor Birch;\nAnd Resolved:\n“That new lamps be bought.”",
    "On the proposal of Cllr. Ash, seconded by Cllr. Birch, it was agreed to buy new lamps.",
    "On the PROPOSAL of Cllr. Ash SECONDED by Cllr. Birch the purchase of new lamps was ADOPTED.",
    "It was proposed by Councillor A. Ash and seconded by Councillor B. Birch “That new lamps be bought.” "
    "The motion was put and carried.",
    "The following motion in the name of Councillor Ash was considered:\nThat this Council buy new lamps.\n"
    "The motion was proposed by Councillor Ash, seconded by Councillor Birch.\nA report was read.\n"
    "Resolved on the proposal of Councillor Ash, seconded by Councillor Birch that the motion be agreed.",
    "The plan for new lamps was proposed by Councillor Ash, seconded by Councillor Birch and AGREED.",
    # The United States
    "Motion by Ash, second by Birch to buy new lamps. Motion carried 5-0.",
    "Motion by Ash/Birch to buy new lamps. Motion carried.",
    "A motion was made by Council Member Ash, seconded by Mayor Pro Tem Birch, to buy new lamps. "
    "The motion carried by the following vote:\nAye: 5 - Ash, Birch, Cole, Dunn, and Eyre",
    "Commissioner Ash made a motion to buy new lamps. Commissioner Birch seconded the motion. The motion passed.",
    "COUNCILMEMBER ASH MOVED TO BUY NEW LAMPS. COUNCILMEMBER BIRCH SECONDED THE MOTION. THE MOTION CARRIED.",
    "Ash moved, Birch seconded, to buy new lamps. All ayes.",
    "Ash moved and Birch seconded a motion to buy new lamps; motion carried unanimously.",
    "Upon motion duly made by Ms. Ash and seconded by Mr. Birch, the Board voted 5-0 to buy new lamps.",
    "On a motion by Trustee Ash, seconded by Trustee Birch, the purchase of new lamps was unanimously approved.",
    "MOTION: To buy new lamps.\nMOVED: Ash\nSECOND: Birch\nVOTE: 5-0",
    "Motion to buy new lamps made by Ash, seconded by Birch. Voting Yea: Ash, Birch, Cole.",
    "Motion: Councilor Ash moved to buy new lamps.\nSecond: Councilor Birch\nVote: Unanimous",
    "The purchase of new lamps\nRESULT: APPROVED [UNANIMOUS]\nMOVER: Ann Ash, Councilmember\n"
    "SECONDER: Ben Birch, Vice Mayor\nAYES: Ash, Birch, Cole",
    "M/S/C (Ash/Birch) to buy new lamps.",
    "Moved by Ash, supported by Birch, to buy new lamps. MOTION CARRIED.",
    "Ash/Birch moved to buy new lamps. Carried 5-0.",
    "Mr. Ash moved to buy new lamps, which was seconded by Mr. Birch and passed by a vote of 4 to 1.",
    "Alderman Ash offered the following resolution and moved its adoption:\nWHEREAS, the pier is dark; and\n"
    "WHEREAS, boats have been lost;\nNOW, THEREFORE, BE IT RESOLVED that the City buy new lamps.\n"
    "Seconded by Alderman Birch.\nAdopted.",
    "Councilmember Ash, seconded by Councilmember Birch, moved to buy new lamps. The motion carried 5-0.",
    "ACTION: Motion to buy new lamps by Ash, second by Birch. Motion carried 5-0.",
    "VOTED: To buy new lamps. (Ash/Birch 5-0)",
    "Ash motioned to buy new lamps; Birch 2nd. Motion passes.",
    # Canada
    "(Ash/Birch)\nThat new lamps be bought.\nCARRIED",
    "Moved by Councillor Ash\nSeconded by Councillor Birch\nTHAT Council buy new lamps.\nCARRIED",
    "Moved By A. Ash Seconded By B. Birch That staff buy new lamps. Carried (5 to 0)",
    "2024-117 MOVED BY COUNCILLOR ASH, SECONDED BY COUNCILLOR BIRCH that new lamps be bought. CARRIED UNANIMOUSLY",
    "MOVED by Deputy Mayor Ash, seconded by Councillor Birch\nTHAT Council:\n1. Thank the harbour master; and\n"
    "2. Buy new lamps.\nMOTION PUT AND PASSED.",
    "117/24 ASH/BIRCH: That new lamps be bought. CARRIED.",
    "THAT new lamps be bought.\nMoved by: Councillor Ash\nSeconded by: Councillor Birch\nCarried",
]


@pytest.mark.parametrize("line_end", ["\n", " "], ids=["in lines", "run together"])
@pytest.mark.parametrize("body", MOVED)
def test_a_motion_that_carried(body, line_end):
    [motion] = outcomes(body.replace("\n", line_end))
    assert (motion.result, surname(motion.mover), surname(motion.seconder)) == ("carried", "Ash", "Birch")
    assert "new lamps" in motion.text.lower()


MOTION = "Councillor Ash moved that new lamps be bought. Councillor Birch seconded.\n"


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("The motion was lost.", "lost"),
        ("DEFEATED", "lost"),
        ("Motion failed 2-3.", "lost"),
        ("The motion did not carry.", "lost"),
        ("NOT CARRIED", "lost"),
        ("The motion was not approved.", "lost"),
        ("On being put to the vote the proposal fell.", "lost"),
        ("The motion was defeated by three votes to two.", "lost"),
        ("For: 2 Against: 3", "lost"),
        ("There voted 2 in favour and 3 against.", "lost"),
        ("Ayes: Ash, Birch\nNoes: Cole, Dunn, Eyre", "lost"),
        ("Ayes: Ash, Birch, Cole\nNays: Dunn, Eyre\nThe motion failed to reach the two thirds that it needed.", "lost"),
        ("Motion lost on a tie vote.", "lost"),
        ("After debate, Councillor Ash withdrew her motion.", "withdrawn"),
        ("With the consent of the seconder the motion was withdrawn.", "withdrawn"),
        ("Councillor Ash agreed to withdraw the motion.", "withdrawn"),
        ("The motion was tabled until June.", "deferred"),
        ("It was agreed to defer the matter until June.", "deferred"),
        ("Councillor Cole moved to table the motion, seconded by Councillor Dunn. Motion carried.", "deferred"),
        ("Councillor Cole spoke against it.", None),
        ("The vote was 2-2.", None),
    ],
)
def test_a_motion_that_did_not_carry_never_reads_as_agreed(ending, result):
    [motion] = [it for it in outcomes(MOTION + ending) if "new lamps" in it.text]
    assert (motion.result, motion.mover) == (result, "Ann Ash")
    assert motion.label != "Decision"


@pytest.mark.parametrize(
    "ending", ["The motion died for lack of a second.", "There was no seconder.", "It was not seconded."]
)
def test_a_motion_without_a_second(ending):
    [motion] = outcomes(f"Councillor Ash moved to buy new lamps. {ending}")
    assert (motion.result, motion.seconder) == ("lost", None)


@pytest.mark.parametrize(
    "body",
    [
        "Moved by Ash\nSeconded by Birch\nBE IT RESOLVED THAT new lamps be bought.\nDEFEATED",
        "Moved by Councillor Ash that the lamps by-law be read a third time and passed.\nDEFEATED",
        "Moved by Councillor Ash that the lamps be ordered, and approved.\nLost.",
        "Council voted against buying new lamps.",
    ],
)
def test_wording_that_sounds_agreed_and_was_lost(body):
    [motion] = outcomes(body)
    assert motion.result == "lost"


@pytest.mark.parametrize(
    ("endings", "results"),
    [
        (("The amendment was lost.", "The original motion was then put and carried."), ["carried", "lost"]),
        (("CARRIED", "The motion as amended was DEFEATED."), ["lost", "carried"]),
        (("The amendment having been lost, the motion was put and CARRIED.", ""), ["carried", "lost"]),
        (("Amendment carried 3-2.", "Main motion carried 5-0."), ["carried", "carried"]),
    ],
)
def test_an_amendment_has_its_own_result(endings, results):
    amendment = "Councillor Cole moved an amendment to mend the old ones first, seconded by Councillor Dunn.\n"
    found = outcomes(MOTION + amendment + "\n".join(endings))
    assert [(it.mover, it.result) for it in found] == list(zip(["Ann Ash", "Cy Cole"], results, strict=True))


@pytest.mark.parametrize(
    "vote",
    [
        "AYES: Ash, Birch, Cole\nNOES: Dunn\nABSTAIN: Eyre\nABSENT: None\nMotion carried.",
        "Roll call: Ayes: Councilors Ash, Birch and Cole. Nays: Councilor Dunn. Abstain: Eyre. Motion carried.",
        "The motion carried by the following vote:\nYes: 3 - Ash, Birch, Cole\nNo: 1 - Dunn\nAbstained: 1 - Eyre",
        "For (3): Councillor Ash, Councillor Birch, and Councillor Cole\nAgainst (1): Councillor Dunn\n"
        "Abstain (1): Councillor Eyre\nCarried (3 to 1)",
        "A vote was taken:\nFor\nCouncillors Ash, Birch, Cole. (3)\nAgainst\nCouncillor Dunn. (1)\n"
        "Abstentions: Councillor Eyre\nThe Mayor declared the motion carried.",
        "Roll call vote: Ash - yes; Birch - yes; Cole - yes; Dunn - no; Eyre - abstain. Motion passed.",
        "Ash, aye; Birch, aye; Cole, aye; Dunn, nay; Eyre, abstained. The motion carried.",
        "Ash: Aye\nBirch: Aye\nCole: Aye\nDunn: Nay\nEyre: Abstain\nMotion carried.",
        "Councillors Ash, Birch and Cole voted in favour. Councillor Dunn voted against. Councillor Eyre abstained.",
        "Motion carried with Ash, Birch and Cole voting aye, Dunn dissenting and Eyre abstaining.",
    ],
)
def test_who_voted_how(vote):
    [motion] = outcomes(MOTION + vote)
    assert motion.votes == Votes(("Ann Ash", "Ben Birch", "Cy Cole"), ("Di Dunn",), ("Ed Eyre",))
    assert motion.result == "carried"


@pytest.mark.parametrize(
    ("ending", "tally"),
    [
        ("Motion carried 4-1.", Tally(4, 1)),
        ("Carried 3-1-1", Tally(3, 1, 1)),
        ("It was carried by four votes to one.", Tally(4, 1)),
        ("The motion was carried, with 3 in favour, 1 against and 1 abstention.", Tally(3, 1, 1)),
        ("Resolution 24-117 was adopted.", None),
    ],
)
def test_tallies(ending, tally):
    assert [it.tally for it in outcomes(MOTION + ending)] == [tally]


def test_a_seconded_motion_carries_only_where_the_clerk_notes_no_results():
    second = "Councillor Cole moved that the pier be painted. Councillor Dunn seconded.\n"
    assert [it.result for it in outcomes(MOTION + second)] == ["carried", "carried"]
    assert [it.result for it in outcomes(second + "Carried.\n" + MOTION)] == ["carried", None]


def test_words_of_a_motion_are_not_taken_for_votes():
    [motion] = outcomes(MOTION + "It follows Recommendation No. 1 of Sailors Against Darkness.\nCarried.")
    assert (motion.votes, motion.tally) == (Votes(), None)


def test_a_motion_set_in_bold_keeps_its_numbered_clauses():
    lines = ["Moved by Ash, seconded by Birch", "BE IT RESOLVED THAT Council:", "1. Shut the pier; and", "2. Sell it."]
    text = HEAD + "".join(f"**{line}**\n\n" for line in (*lines, "DEFEATED"))
    [(_, motion)] = find_outcomes(analyse(read_record("minutes.md", text.encode())))
    assert (motion.result, "Sell it" in motion.text) == ("lost", True)


def test_the_votes_for_rival_nominees_are_not_those_of_the_last():
    nominations = "".join(
        f"Proposed by Councillor {mover}; Seconded by Councillor Eyre.\n“That Councillor {nominee} be elected Mayor.”\n"
        for mover, nominee in (("Ash", "Birch"), ("Cole", "Dunn"))
    )
    lists = "For Councillor Birch\nCouncillors Ash, Birch and Eyre (3)\nFor Councillor Dunn\nCouncillor Cole (1)\n"
    found = outcomes(f"{nominations}{lists}The Clerk declared Councillor Ben Birch elected.")
    assert [(it.result, it.votes.in_favour) for it in found] == [("carried", ()), ("lost", ())]


def test_two_words_in_brackets_move_nothing():
    assert outcomes("(Fishing/Tourism)") == []


def test_a_matter_that_is_to_be_considered_again_is_deferred():
    assert outcomes("RESOLVED: That the lamps be considered again at the next meeting.")[0].result == "deferred"


@pytest.mark.parametrize(("lead", "owners"), [("Zorblat", ["Zorblat"]), ("Lamps", [])])
def test_a_nickname_may_be_given_a_task(lead, owners):
    assert [it.owner for it in outcomes(f"{lead} to follow up next week.", "action")] == owners


def test_rival_nominations():
    nominations = "".join(
        f"Proposed by Councillor {mover}; Seconded by Councillor Eyre.\n“That Councillor {nominee} be elected Mayor.”\n"
        for mover, nominee in (("Ash", "Birch"), ("Cole", "Dunn"))
    )
    found = outcomes(nominations + "A vote was taken.\nThe Clerk declared Councillor Di Dunn elected.")
    assert [(it.mover, it.result) for it in found] == [("Ann Ash", "lost"), ("Cy Cole", "carried")]


@pytest.mark.parametrize(
    "body",
    [
        "It was resolved to buy new lamps.",
        "It was RESOLVED:\nThat new lamps be bought.",
        "RESOLVED –\nThat new lamps be bought.",
        "Resolved that new lamps be bought.",
        "The Committee AGREED to buy new lamps.",
        "Councillors unanimously agreed to buy new lamps.",
        "The quotation for new lamps was accepted.",
        "To consider buying new lamps. Agreed.",
        "New lamps would cost £400 - approved.",
        "Resolved 24/12: new lamps to be bought",
        "Councillors voted in favour of buying new lamps.",
        "The quotation for new lamps, which had been circulated, was accepted.",
        "The minutes of the last meeting, at which new lamps had been shown, were signed as a true record.",
        "The Council had no objection to new lamps.",
        "By consensus, the Council chose new lamps.",
        "It was moved and seconded\nTHAT new lamps be bought.\nCARRIED",
        "Councillor Ash moved that new lamps be bought.\nCARRIED UNANIMOUSLY",
        "The plan is to buy new lamps.\nNo objections.",
    ],
)
def test_plain_decisions(body):
    [decision] = outcomes(body)
    assert decision.result == "carried"
    assert "new lamps" in decision.text.lower()


@pytest.mark.parametrize("marks", [("a)", "b)", "c)"), ("1.1", "1.2", "1.3"), ("(i)", "(ii)", "(iii)"), ("•",) * 3])
def test_no_entry_of_a_resolved_list_goes_missing(marks):
    entries = ["to buy new lamps", "to paint the pier", "that the fee stay as it is"]
    found = outcomes("It was resolved:\n" + "\n".join(map(" ".join, zip(marks, entries, strict=True))))
    assert all(any(entry in it.text for it in found) for entry in entries)


@pytest.mark.parametrize(
    "body",
    [
        "The Clerk reported that the grant was approved by the county.",
        "Mr Fox moved to the village in March.",
        "The deputation then withdrew.",
        "The bid failed.",
        "The conservation officer has no objection to the lamps.",
        "The proposed Harbour Road scheme was shown.",
        "Councillor Ash proposed a visit to the pier.",
        "RECOMMENDED: That new lamps be approved.",
        "At its meeting on 3 April the committee resolved to buy new lamps.",
        "The Clerk tabled a report.",
        "A resident said that she had no objection to the lamps.",
        "If the motion is lost, the pier stays dark.",
        "The second phase starts in June.",
        "The notice was dated Tuesday, 2nd October, 2018.",
    ],
)
def test_what_is_no_decision(body):
    assert outcomes(body) == []


@pytest.mark.parametrize(
    ("body", "owner", "due", "day"),
    [
        ("Clerk to write to the harbour master by Friday.", "Clerk", "by Friday", (5, 10)),
        ("Cllr Ash agreed to write to the harbour master before 3 June.", "Ann Ash", "before 3 June", (6, 3)),
        ("Clerk to write to the harbour master by Friday 5pm.", "Clerk", "by Friday", (5, 10)),
        ("Clerk to write to the harbour master by Friday the 24th.", "Clerk", "by Friday", None),
        ("Clerk to write to the harbour master by Friday 24.05.2024.", "Clerk", "by Friday", None),
        ("Clerk to write to the harbour master by Friday of next week.", "Clerk", "by Friday", None),
        ("Clerk to write to the harbour master by 1 May.", "Clerk", "by 1 May", None),
        ("The Town Clerk was asked to write to the harbour master.", "Town Clerk", None, None),
        ("Council directed staff to write to the harbour master by June 3rd.", "staff", "by June 3rd", (6, 3)),
        ("RESOLVED that the Clerk should write to the harbour master.", "Clerk", None, None),
        ("A letter will go to the harbour master.\nAction: Cllr Birch", "Ben Birch", None, None),
        ("A letter will go to the harbour master. ACTION: BB", "Ben Birch", None, None),
        ("Cy will ask the harbour master before the next meeting.", "Cy Cole", "before the next meeting", None),
        ("Mr Fox said that he would contact the harbour master.", "Mr Fox", None, None),
        ("Members requested that the harbour master be contacted.", None, None, None),
    ],
)
def test_actions(body, owner, due, day):
    [action] = outcomes(body, "action")
    assert "harbour master" in action.text
    assert (action.owner, action.due, action.due_date) == (owner, due, day and datetime.date(2024, *day))


@pytest.mark.parametrize(
    "body",
    [
        "The letter was sent to the Clerk to read.",
        "Cllr Ash would like more light.",
        "The lamps will cost more next year.",
        "The Clerk had agreed to write last year.",
        "Moved by Ash, seconded by Birch, that the Clerk be instructed to buy lamps. DEFEATED",
    ],
)
def test_what_is_no_action(body):
    assert outcomes(body, "action") == []
