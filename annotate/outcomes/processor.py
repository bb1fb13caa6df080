"""The ingest stage that attaches decisions and action items to their segments."""

from bisect import bisect_right
from dataclasses import replace
from typing import Literal

from annotate.annotations import AnnotatedMeeting, Outcome
from annotate.languages import ENGLISH
from annotate.outcomes.actions import ActionReader
from annotate.outcomes.formulas import Formulas, formulas_of
from annotate.outcomes.headed_lists import listed_outcomes
from annotate.outcomes.motions import MotionReader
from annotate.outcomes.scribe_marks import marked_outcomes
from annotate.outcomes.speech import likely_outcomes
from annotate.outcomes.spoken_votes import spoken_votes
from annotate.outcomes.statements import statements_of, written_turns
from annotate.outcomes.votes import tallied_items
from annotate.people.identity import person_called
from annotate.records import PAPERS
from annotate.text.analysis import Text

# An outcome, after the number of its first sentence.
Placed = tuple[int, Outcome]


def attach_outcomes(annotated: AnnotatedMeeting, text: Text) -> AnnotatedMeeting:
    """Gives each segment the outcomes that start in it."""
    return _attached(annotated, find_outcomes(text))


def attach_guessed_decisions(annotated: AnnotatedMeeting, text: Text) -> AnnotatedMeeting:
    """Gives a meeting that has no decisions those that its talk suggests."""
    has_any = any(it.kind == "decision" for segment in annotated.segments for it in segment.outcomes)
    return annotated if has_any else _attached(annotated, _likely(text, "decision"))


def find_outcomes(text: Text, guess_decisions: bool = False) -> list[Placed]:
    """A meeting's outcomes in order."""
    if not _can_decide(text):
        return []
    formulas = formulas_of(text.language if text.language.phrases("motions.labels") else ENGLISH)
    present, written = _present(text), written_turns(text)
    found = _recorded(text, written.copy(), formulas, present)
    # Where someone kept the record of a kind of outcome, the speech would only add noise.
    if not any(outcome.kind == "decision" for _, outcome in found):
        found += list(spoken_votes(text, written, formulas, present)) or (
            _likely(text, "decision") if guess_decisions else []
        )
    if not any(outcome.kind == "action" for _, outcome in found):
        found += _likely(text, "action")
    return sorted(found, key=lambda pair: pair[0])


def _attached(annotated: AnnotatedMeeting, found: list[Placed]) -> AnnotatedMeeting:
    starts = [segment.sentences.start for segment in annotated.segments]
    added: list[list[Outcome]] = [[] for _ in starts]
    for sentence, outcome in found:
        added[bisect_right(starts, sentence) - 1].append(outcome)
    segments = (
        replace(segment, outcomes=tuple(sorted((*segment.outcomes, *own), key=lambda it: it.turn))) if own else segment
        for segment, own in zip(annotated.segments, added, strict=True)
    )
    return replace(annotated, segments=tuple(segments))


def _can_decide(text: Text) -> bool:
    """An agenda or a report only proposes."""
    return text.meeting.kind not in PAPERS and text.sentence_count > 0


def _present(text: Text) -> tuple[str, ...]:
    roll = text.meeting.attendees
    return *roll, *(name for name in text.speakers if not person_called(name, roll))


def _likely(text: Text, kind: Literal["decision", "action"]) -> list[Placed]:
    if text.language is not ENGLISH or not _can_decide(text):
        return []
    return list(likely_outcomes(text, _present(text), kind))


def _recorded(text: Text, written: list[bool], formulas: Formulas, present: tuple[str, ...]) -> list[Placed]:
    actions = ActionReader(formulas, present, text.meeting.date)
    lists = list(listed_outcomes(text.meeting, formulas, actions))
    marked = list(marked_outcomes(text, written, formulas, actions))
    for turn in [*(turn for turns, _ in lists for turn in turns), *(outcome.turn for outcome in marked)]:
        written[turn] = False
    found = [(_first_sentence(text, outcome), outcome) for outcome in marked]
    if any(written):
        statements = statements_of(text, written, formulas.language.words("motions.cues"))
        motions = list(MotionReader(statements, formulas, present).read())
        decided = {n: it.recorded and it.result in ("carried", "deferred") for numbers, it in motions for n in numbers}
        taken = {statements[number].sentence for number in decided}
        found += [(statements[numbers[0]].sentence, outcome) for numbers, outcome in motions]
        found += [pair for pair in tallied_items(text) if pair[0] not in taken]
        found += actions.read(statements, decided)
    # A closing summary repeats what stands under its own item.
    said = {outcome.text for _, outcome in found}
    return found + [(_first_sentence(text, it), it) for _, listed in lists for it in listed if it.text not in said]


def _first_sentence(text: Text, outcome: Outcome) -> int:
    return min(int(text.sentence_turns.searchsorted(outcome.turn)), text.sentence_count - 1)
