import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.annotations import Tally, Votes
from annotate.outcomes.frames import FRAMES, cued_sentences, spoken_words
from annotate.outcomes.processor import find_outcomes
from annotate.records import Meeting, Turn
from annotate.settings import Settings
from annotate.text.analysis import analyse
from indexer.ingest.annotating.pipeline import annotate_meetings

BEFORE = (
    Turn("The lifeguard contract for the pool is dear.", "Ada Okoro"),
    Turn("On Mondays the pool is empty, and one contract is cheaper.", "Ben Li"),
) * 3
AFTER = (Turn("Okay.", "Ben Li"), *[Turn("That is how it is.", "Ben Li")] * 4)


def found(*turns, guess=True):
    return [outcome for _, outcome in find_outcomes(analyse(Meeting("m", "m", (*BEFORE, *turns, *AFTER))), guess)]


def test_decisions_are_guessed_only_if_asked():
    meeting = Meeting("m", "m", (*BEFORE, Turn("We have decided to close the pool on Mondays.", "Ben Li"), *AFTER))
    for guess in False, True:
        [annotated] = annotate_meetings([meeting], Settings(guess_decisions=guess))
        assert sum(len(segment.outcomes) for segment in annotated.segments) == guess


def test_a_vote_by_voice():
    said = (
        "Item 4 is a resolution to mend the pool roof. Motion to approve. Motion from Mr. Li, second from Ms. Okoro. "
        "It leaks badly. All in favor? Aye. The motion carries. That motion carries."
    )
    [vote] = found(Turn(said, start=5.0), guess=False)
    assert vote.text == "Item 4 is a resolution to mend the pool roof.\nMotion to approve.\nThe motion carries."
    assert (vote.result, vote.mover, vote.seconder, vote.recorded) == ("carried", "Ben Li", "Ada Okoro", False)


def test_a_transcript_without_names_or_times_is_no_minutes():
    said = "I think you know the contract was approved. I'll pass on mine. I move to close the pool. Motion carries."
    outcomes = find_outcomes(analyse(Meeting("m", "m", (Turn(said),), kind="minutes")))
    assert [(it.text, it.recorded) for _, it in outcomes] == [("I move to close the pool.\nMotion carries.", False)]


def test_a_vote_by_roll_call():
    said = (
        "I move that we close the pool on Mondays. If the motion passes, we save money. Call the roll. "
        "Councilmember Li? Aye. Councilmember Okoro? No. Mayor Wu. No. Motion fails 1 to 2."
    )
    [vote] = found(Turn(said, start=5.0), guess=False)
    assert (vote.result, vote.votes, vote.tally) == ("lost", Votes(("Ben Li",), ("Ada Okoro", "Wu")), Tally(1, 2))
    assert vote.text.startswith("I move that we close the pool")


@pytest.mark.parametrize(
    ("said", "kind", "owner"),
    [
        ("So we go with the cheaper lifeguard contract.", "decision", None),
        ("Let's agree to close the pool on Mondays.", "decision", None),
        ("We've, um, decided to sell the old bandstand.", "decision", None),
        ("The motion is carried.", "decision", None),
        ("I'll send the contract to the council tomorrow.", "action", "Ada Okoro"),
        ("Ben will write to the lifeguard agency.", "action", "Ben Li"),
        ("Ben, you'll check the contract by Friday.", "action", "Ben Li"),
    ],
)
def test_what_is_settled_aloud_is_likely_and_never_recorded(said, kind, owner):
    [outcome] = found(Turn(said, "Ada Okoro"))
    assert (outcome.kind, outcome.turn, outcome.owner, outcome.recorded) == (kind, len(BEFORE), owner, False)


def test_a_sentence_that_a_listener_splits_is_quoted_whole():
    turns = (
        Turn("We have decided to close the pool", "Ada Okoro"),
        Turn("Yeah.", "Ben Li"),
        Turn("on Mondays.", "Ada Okoro"),
    )
    assert [outcome.text for outcome in found(*turns)] == ["We have decided to close the pool on Mondays."]


@pytest.mark.parametrize(
    "said",
    [
        "Any objections?",
        "So we go with the cheaper lifeguard contract?",
        "If we go with the cheaper lifeguard contract, we save money.",
        "Should we go with the cheaper lifeguard contract",
        "We have not decided to close the pool on Mondays.",
        "Last week we decided to close the pool on Mondays.",
        "Let's go for lunch.",
        "We'll have a look at the next slide.",
        "I'll ask the question again.",
        "Nobody will buy a season ticket.",
        "That is why we decided to close the pool on Mondays.",
        "Maybe we go with the cheaper lifeguard contract.",
        "The motion is carried over.",
        "I'll have a look tomorrow.",
        "So we'll do that.",
    ],
)
def test_what_settles_nothing(said):
    assert found(Turn(said, "Ada Okoro")) == []


def test_a_repeat_is_no_second_decision():
    assert len(found(*[Turn("We agreed to close the pool on Mondays.", "Ben Li")] * 2)) == 1


def test_a_presenter_only_proposes():
    plan = "So we're going to use a rubber case and a kinetic battery."
    talk = "There is much to be said about the parts of it. " * 10
    assert found(Turn(talk * 3, "Ada Okoro"), Turn(f"{talk}{plan} {talk}", "Cy Wu")) == []
    assert [outcome.text for outcome in found(Turn(plan, "Cy Wu"))] == [f"W{plan[4:]}"]


def test_captions_without_speakers_are_speech():
    [outcome] = found(Turn("Um, we agreed to to close the pool on Mondays.", start=61.0))
    assert (outcome.text, outcome.recorded) == ("We agreed to close the pool on Mondays.", False)


def test_a_scribe_overrules_guesses_of_the_same_kind():
    spoken = Turn("We agreed to close the pool on Mondays. I'll send the contract to the council tomorrow.", "Ben Li")
    outcomes = found(spoken, Turn("Decision: the pool stays open."))
    assert [(outcome.kind, outcome.recorded) for outcome in outcomes] == [("action", False), ("decision", True)]


@settings(max_examples=500)
@given(
    st.sampled_from(["so we", "we're", "we'll", "we've", "I'm", "let's", "it's", "Ben", "so the pool is", "we are"]),
    st.sampled_from(["", "just", "going to", "gonna", "will", "not"]),
    st.sampled_from(["go with", "using", "keep", "decided", "send", "be", "don't need", "approved", "sticking to"])
    | st.sampled_from(["went with", "got rid of", "agree", "focus on", "follow up", "e mail", "come", "do some"]),
)
def test_the_quick_gate_lets_every_frame_through(subject, link, verb):
    text = analyse(Meeting("m", "m", (Turn(f"{subject} {link} {verb} tiles", "Ada"),)))
    said = f" {' '.join(spoken_words(text, 0))} "
    kinds = {frame.kind for frame in FRAMES if frame.pattern.search(said)}
    assert cued_sentences(text) or not kinds
    assert cued_sentences(text, only_actions=True) or "action" not in kinds
