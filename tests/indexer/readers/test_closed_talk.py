import re

import pytest

import minutebook
from annotate.languages import ANY_LANGUAGE
from indexer.readers.closed_parts import closed_parts
from indexer.readers.reading import read_record

BEFORE = ["The roof of the library leaks above the stage.", "Then we shall have it mended in May."]
SECRETS = ["The warden has been suspended.", "We could offer up to $90,000 for the orchard."]
AFTER = ["The fete is on the first Saturday of June.", "The brass band has been booked for it."]
VOTE = ["Second.", "All in favor?", "Aye.", "The motion carries."]
MOTION = "I move that we go into executive session under section 4.2 to discuss the purchase of a quarry."
BACK = "We are back in open session."


def dialogue(lines):
    return "\n".join(f"{('Ana Ruiz', 'Bo Lind')[n % 2]}: {line}" for n, line in enumerate(lines))


def captions(lines, pause_before=None):
    cues, time = ["WEBVTT"], 0
    for line in lines:
        time += 1800 if line == pause_before else 5
        cues.append(f"{time // 60:02}:{time % 60:02}.000 --> {time // 60:02}:{time % 60:02}.900\n{line}")
    return "\n\n".join(cues)


def held(text):
    meeting = read_record("call.vtt" if text.startswith("WEBVTT") else "call.txt", text.encode())
    return " ".join(meeting.turns[n].text for part in closed_parts(meeting) for n in part)


@pytest.mark.parametrize(
    "opening",
    [
        ["We are now in closed session."],
        ["Okay, we're in executive session at 7:45."],
        ["The committee is now in camera."],
        ["The board will now recess into closed session to confer with its lawyer about the bridge."],
        ["I call the closed session to order."],
        ["This meeting is now closed to the public."],
        ["The press and public have now left."],
        ["We will now meet in private."],
        ["Let's move into private session."],
        [MOTION, *VOTE],
        ["I propose that under the Act of 1960 the press and public be excluded.", "Seconded.", "That is carried."],
        ["Wir sind jetzt im nichtöffentlichen Teil."],
        ["Nous sommes maintenant à huis clos."],
        ["Estamos ahora en sesión cerrada."],
    ],
)
def test_the_talk_after_an_announcement_is_closed(opening):
    assert held(dialogue([*BEFORE, *opening, *SECRETS, BACK, *AFTER])) == " ".join(SECRETS)


@pytest.mark.parametrize(
    "back",
    [
        "The time is 8:40 and we're back in public session.",
        "I move that we come out of executive session.",
        "We will now reconvene in open session.",
        "That concludes the closed session.",
        "I make a motion to return to open session.",
        "Okay, we'll go back into open session.",
        "The council has returned to open session.",
    ],
)
def test_it_ends_at_the_return(back):
    lines = [*BEFORE, "We are now in closed session.", *SECRETS, back, *AFTER]
    assert held(dialogue(lines)) == " ".join(SECRETS)


@pytest.mark.parametrize(
    "aside",
    [
        "Welcome back, everyone.",
        "When we are back in open session we must vote on this.",
        "Before we return to open session, there is one more thing.",
        "We will reconvene in open session in an hour.",
        "Last month we met in closed session on this.",
        "As we are in closed session, I can be frank.",
    ],
)
def test_talk_of_a_return_does_not_end_it(aside):
    text = held(dialogue([*BEFORE, "We are now in closed session.", aside, *SECRETS, BACK, *AFTER]))
    assert text == " ".join([aside, *SECRETS])


@pytest.mark.parametrize("opening", [["We are now in closed session."], [MOTION, *VOTE]])
def test_a_recorder_that_was_left_running_is_closed_to_its_end(opening):
    assert held(dialogue([*BEFORE, *opening, *SECRETS])) == " ".join(SECRETS)


def test_a_turn_that_announces_or_returns_is_closed_if_it_says_more():
    lines = [f"We are now in closed session, and {SECRETS[0]}", f"{SECRETS[1]} {BACK}"]
    assert held(dialogue([*BEFORE, *lines, *AFTER])) == " ".join(lines)


@pytest.mark.parametrize("width", range(3, 12))
def test_captions_may_break_anywhere_and_have_no_punctuation(width):
    said = " ".join([*BEFORE * 20, "We are now in closed session.", *SECRETS * 6, BACK, *AFTER * 20])
    words = re.sub(r"[.,]", "", said).lower().split()
    text = held(captions(" ".join(words[at : at + width]) for at in range(0, len(words), width)))
    assert (text.count("suspended"), text.count("orchard")) == (6, 6)
    # Only what shares a turn with closed talk goes with it.
    assert max(text.count("roof"), text.count("fete")) < 10


@pytest.mark.parametrize(
    "between",
    [
        [MOTION, *VOTE, "We are now in closed session. Please stop the recording.", BACK],
        [MOTION, *VOTE, "Would the audience kindly wait in the lobby?", "Okay, we're back."],
        [MOTION, "Second.", "Mr. Ash?", "Yes.", "Ms. Birch?", "Yes.", "It passes.", "I reconvene this meeting."],
        [MOTION, *VOTE, "The board met in executive session and agreed to buy the quarry.", BACK],
        ["We will now go into closed session.", "Recording stopped.", "Recording in progress."],
        [MOTION, "Second.", "All in favor?", "No.", "The motion fails."],
        ["I move that we go into closed session at the end of the meeting.", *VOTE],
        ["We have two hearings, and then we will go into closed session."],
        ["We will meet in closed session next Tuesday."],
        ["When we are in closed session, nobody can check on us."],
        ["The council has concluded its closed meeting. I move that we certify it.", *VOTE],
        ["I move that only matters in the motion convening the closed meeting were heard.", *VOTE],
        ["The public hearing is now closed."],
    ],
)
def test_a_session_that_was_not_recorded_leaves_everything_public(between):
    assert held(dialogue([*BEFORE, *between, *AFTER])) == ""


def test_a_long_silence_is_the_session_unless_a_return_follows():
    lines = [*BEFORE, "We are now in closed session."]
    assert held(captions([*lines, *AFTER], pause_before=AFTER[0])) == ""
    assert SECRETS[0] in held(captions([*lines, *SECRETS, BACK, *AFTER], pause_before=SECRETS[0]))


def test_the_business_between_two_sessions_is_public():
    stopped, recorded = [MOTION, *VOTE, "We're back."], [MOTION, *VOTE, *SECRETS, BACK]
    assert held(dialogue([*stopped, *BEFORE, *recorded, *AFTER])) == " ".join(SECRETS)


def test_every_name_of_a_closed_session_has_a_stem_that_is_searched_for():
    names = ANY_LANGUAGE.phrases("closing.sessions") + ANY_LANGUAGE.phrases("closing.exclusions")
    assert [name for name in names if not any(stem in name for stem in ANY_LANGUAGE.phrases("closing.stems"))] == []


def test_it_is_not_found_until_it_is_released(tmp_path):
    (tmp_path / "call.txt").write_text(dialogue([*BEFORE, "We are now in closed session.", *SECRETS, BACK, *AFTER]))
    report = minutebook.index(tmp_path / "call.txt", tmp_path / "index", workers=1)
    archive = minutebook.Archive(tmp_path / "index")
    assert any("held back" in notice for notice in report.notices)
    assert [archive.search(word).total for word in ("orchard", "roof", "fete")] == [0, 1, 1]
    archive.release("call")
    assert archive.search("orchard").total == 1
