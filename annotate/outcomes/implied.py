"""Infers a motion's result where the record states none: from the count, an election or the clerk's habit."""

from collections.abc import Sequence
from itertools import takewhile

from annotate.outcomes.formulas import Formulas
from annotate.outcomes.steps import Motion, Step
from annotate.people.identity import may_be

# A record that declares the result of fewer of its seconded motions than this notes only the exceptions.
_DECLARES_RESULTS = 0.5
# In sentences.
_LONGEST_ITEM = 200


def add_implied_results(motions: Sequence[Motion], steps: Sequence[Step], formulas: Formulas) -> None:
    seconded = [motion for motion in motions if motion.seconding]
    notes_exceptions = sum(motion.declared for motion in seconded) < _DECLARES_RESULTS * len(seconded)
    deferrals = {it.quoted[0] for it in motions if it.result == "carried" and it.quoted[0].has("motions.deferring")}
    for motion in motions:
        ayes, noes = (motion.counts.get(side, len(motion.voters.get(side, ()))) for side in ("for", "against"))
        # In an election every vote is for somebody, and the lists below the last nomination are not its own.
        if ayes and not (noes or motion.declared) and _settle_election(motion, _debate(motion, steps), formulas):
            motion.voters, motion.counts = {}, {}
            motion.sources = [it for it in motion.sources if it.field != "votes"]
        elif ayes and ayes != noes and not motion.declared:
            motion.settle("carried" if ayes > noes else "lost", motion.last, motion.last.text)
        if motion.result or not motion.seconding or ayes:
            continue
        debate = _debate(motion, steps)
        if _settle_election(motion, debate, formulas):
            continue
        if deferral := next((step for step in debate if step in deferrals), None):
            motion.settle("deferred", deferral, deferral.text)
        elif _is_done(motion):
            motion.settle("carried", motion.seconding, motion.seconding.text)
        elif notes_exceptions and not noes and not any(step.has("motions.dissent") for step in debate):
            motion.result, motion.presumed = "carried", True
            motion.note("presumption", motion.seconding, motion.seconding.text)


def _debate(motion: Motion, steps: Sequence[Step]) -> list[Step]:
    start = motion.quoted[-1].number + 1
    return list(takewhile(lambda step: not step.opens_item, steps[start : start + _LONGEST_ITEM]))


def _is_done(motion: Motion) -> bool:
    """As in "On the proposal of Ash, seconded by Birch, Cole was nominated"."""
    return motion.quoted[0].has("motions.done") and not motion.quoted[0].has("motions.dissent")


def _settle_election(motion: Motion, debate: Sequence[Step], formulas: Formulas) -> bool:
    """Of rival nominations, the one carries whose nominee is declared elected."""
    nominees = (
        name.text
        for step in motion.quoted
        if (nomination := formulas.any_of("motions.nominating").search(step.text))
        for name in formulas.names.within(step.text[: nomination.start()])
        if name.titled and name not in (step.mover, step.seconder)
    )
    nominee = next(nominees, None)
    for step in debate if nominee else ():
        declared = formulas.any_of("motions.elected").search(step.text)
        if nominee and declared and (winner := formulas.names.before(step.text, declared.start())):
            won = may_be(winner.text, nominee) or may_be(nominee, winner.text)
            motion.settle("carried" if won else "lost", step, step.text)
            return True
    return False
