"""Follows each motion through a written record, from its mover to its result."""

from collections.abc import Iterator, Sequence

from annotate.annotations import SIDES, Outcome, Tally, Votes, Wording
from annotate.outcomes.formulas import Formulas
from annotate.outcomes.implied import add_implied_results
from annotate.outcomes.motion_text import wording_above, wording_below
from annotate.outcomes.statements import Statement, quoted
from annotate.outcomes.steps import Motion, Step
from annotate.outcomes.verdicts import Verdict
from annotate.outcomes.votes import vote_reader
from annotate.people.identity import fuller_name, may_be, person_called
from annotate.people.names import Name

# More votes than this, and than there are people present, are a reference such as "24-117".
_LARGEST_BODY = 25
# In characters: the part of a wording that says whether it puts the matter off.
_OPERATIVE = 300
# The most motions that are pending at one time.
_MOST_OPEN = 12


class MotionReader:
    """Reads one record. Motions stay open until their agenda item ends, as an amendment may come between."""

    def __init__(self, statements: Sequence[Statement], formulas: Formulas, present: Sequence[str]) -> None:
        self._formulas, self._present = formulas, present
        self._steps = [Step(number, statement, formulas) for number, statement in enumerate(statements)]
        self._all: list[Motion] = []
        self._open: list[Motion] = []
        # The side whose list of voters may go on in the next sentence.
        self._open_side: str | None = None

    def read(self) -> Iterator[tuple[list[int], Outcome]]:
        """Each decision, with the numbers of the sentences that it quotes."""
        number = 0
        while number < len(self._steps):
            number = self._read(self._steps[number]).number + 1
        motions = [it for it in self._all if it.result or it.seconding or it.counts or it.moved == "formally"]
        add_implied_results(motions, self._steps, self._formulas)
        for motion in motions:
            above = wording_above(self._steps, motion)
            if motion.substance or above or motion.seconding:
                yield [step.number for step in (*above, *motion.quoted)], self._outcome(motion, above)

    def _read(self, step: Step) -> Step:
        """Takes in one sentence and any wording that it introduces. Returns the last sentence taken."""
        # A step of procedure that was set like a heading opens no item.
        if step.opens_item and not ((step or step.starts("votes")) and not step.moves and not step.substance):
            self._open, self._open_side = [], None
        if step.decides and step.verdicts and not step.substance and not self._introduces(step):
            step.decides = None
        motion = self._motion_of(step)
        end = self._add(motion, step) if motion else step
        # In "It was agreed that the plan is approved" no motion is voted on.
        plain = motion is not None and step.decides is not None and not motion.moved and bool(step.substance)
        # Nor does "Be it resolved that" declare a result: the motion may yet be lost.
        formula = step.decides.words[0].strip(" ,;:.-–") if step.decides else None
        for verdict in step.verdicts:
            if not (verdict.result == "carried" and (plain or (formula and formula in verdict.words))):
                self._declare(motion or self._voted_on(step, verdict), step, verdict)
        if self._open and end is step:
            self._read_votes(step, motion)
        return end

    def _introduces(self, step: Step) -> bool:
        """Whether a bare "Resolved" heads a wording, and is not the result of the one above it."""
        if step.decides and self._formulas.opens_wording(step.text[step.decides.words.end() :]) and step.is_labelled:
            return True
        if any(verdict.result != "carried" for verdict in step.verdicts) or step is self._steps[-1]:
            return False
        below = self._steps[step.number + 1]
        if step.text.endswith((":", "-", "–")) or below.opens_wording:
            return True
        return step.has("motions.heads") and not (step.text.endswith(".") or below.opens_item or self._pending())

    def _pending(self) -> list[Motion]:
        return [motion for motion in self._open if not motion.result]

    def _motion_of(self, step: Step) -> Motion | None:
        """The motion that a sentence moves, seconds or decides: one that is open, or a new one."""
        # In "Amendments proposed by letter" a word only looks like a name.
        if step.moves == "loosely" and step.substance and not (step.seconds or self._is_known(step.mover)):
            step.moves = step.mover = None
        # Nor is "(Arts/Sport)" a mover and a seconder.
        is_aside = step.seconder and step.text.startswith("(") and "/" in step.text and not step.verdicts
        if is_aside and not (self._is_known(step.mover) or self._is_known(step.seconder)):
            return None
        if step.moves:
            amends = step.has("motions.amendments") and bool(self._pending())
            return self._moved_again(step, amends) or self._moved_late(step, amends) or self._new(step, amends)
        if step.decides:
            return self._decided(step) or self._new(step)
        if not step.seconds:
            return None
        unseconded = (it for it in reversed(self._open) if not it.seconding and (it.moved or it.is_near(step)))
        return next(unseconded, None) or (self._new(step) if step.seconder else None)

    def _is_known(self, name: Name | None) -> bool:
        return name is not None and (name.titled or not self._present or bool(person_called(name.text, self._present)))

    def _new(self, step: Step, amends: bool = False) -> Motion:
        motion = Motion(step, amends)
        self._open = [*self._open[-_MOST_OPEN:], motion]
        self._all.append(motion)
        return motion

    def _awaits_wording(self, step: Step) -> bool:
        """Whether the wording stands below a mover and any seconder."""
        later = (it for it in self._steps[step.number + 1 : step.number + 4] if it.moves or not it.seconds)
        below = next(later, None)
        if below is None:
            return False
        return below.opens_wording or below.text.endswith(":") or (below.is_labelled and not below.verdicts)

    def _moved_again(self, step: Step, amends: bool) -> Motion | None:
        """A record may name a motion's mover again, as when it is put to the vote."""
        bare = not step.substance and not self._awaits_wording(step)
        for motion in reversed(self._open):
            if not step.mover or not self._is_same(motion.names.get("mover", ""), step.mover.text):
                continue
            is_open = not motion.result or (bare and not motion.decided and motion.is_near(step))
            same_kind = amends == motion.amends or not (step.substance or amends)
            if is_open and same_kind and (bare or not motion.substance or motion.is_worded_as(step)):
                return motion
        return None

    def _moved_late(self, step: Step, amends: bool) -> Motion | None:
        """The last motion, if this sentence only adds its mover, or adds the wording to a notice of it."""
        if not self._open or amends:
            return None
        last, awaits = self._open[-1], self._awaits_wording(step)
        if not last.moved:
            same_turn = last.last.statement.turn == step.statement.turn
            first_resolution = len(self._open) == 1 and any(it.is_labelled for it in last.quoted)
            is_next = awaits and not same_turn and not (first_resolution and not last.last.opens_wording)
            return last if last.is_near(step) and not step.substance and not is_next else None
        unworded = not last.substance or (len(last.quoted) == 1 and last.last.opens_item)
        if last.result or (last.seconding and step.mover):
            return None
        adds_mover = not last.seconding and ((not step.substance and not awaits) or last.is_worded_as(step))
        return last if adds_mover or (unworded and last.is_near(step) and not step.mover) else None

    def _decided(self, step: Step) -> Motion | None:
        """The open motion that "it was resolved" settles, unless that is a decision of its own."""
        for motion in reversed(self._open):
            if motion.decided or motion.result not in (None, "carried"):
                continue
            if motion.is_worded_as(step):
                return motion
            if not motion.moved and not motion.seconding:
                continue
            if not motion.result and (step.is_labelled or not step.substance) and not step.has("motions.deferring"):
                return motion
            # "The motion was carried" may lead to "RESOLVED:", but after "CARRIED" a new matter starts.
            restates = not step.substance and motion.last.verdicts and not motion.last.text.isupper()
            if motion.is_near(step) and (restates or not motion.substance):
                return motion
        return None

    def _add(self, motion: Motion, step: Step) -> Step:
        """Notes what a sentence says, and takes the wording that it introduces. Returns the last sentence taken."""
        repeated = bool(step.moves and motion.moved and motion.substance and not step.decides)
        if step.moves and motion.moved != "formally":
            motion.moved = step.moves
        if step.seconds:
            motion.seconding = motion.seconding or step
        for role, name in ("mover", step.mover), ("seconder", step.seconder):
            if name and not self._is_same(motion.names.get(role, ""), name.text):
                motion.names[role] = fuller_name(name.text, self._present)
                motion.note(role, step, step.text[name.start : name.end])
        gives_wording = bool(step.moves or step.decides or not motion.substance)
        motion.last = step
        # A seconder's speech is no part of the motion.
        if gives_wording or not step.substance:
            self._quote(motion, step)
        if not gives_wording or (repeated and not step.substance):
            return step
        for below in wording_below(self._steps, step, motion):
            motion.last = below
            motion.amends |= below.has("motions.amendments") and len(self._pending()) > 1
            if not below.starts("motions.recitals"):
                self._quote(motion, below)
            # "THAT the road be closed CARRIED"
            for verdict in below.verdicts:
                if verdict.words.split()[-1].isupper() or (verdict.result != "carried" and verdict.subject):
                    self._declare(motion, below, verdict)
        return motion.last

    def _quote(self, motion: Motion, step: Step) -> None:
        motion.quote(step)
        motion.substance |= step.substance
        if step.decides:
            motion.decided = True
            if not motion.result:
                words = step.decides.words
                rejects = self._formulas.has(
                    step.text[words.start() : words.end() + len(" against")], "motions.rejecting"
                )
                motion.settle("lost" if rejects else "carried", step, words[0])

    def _is_same(self, a: str, b: str) -> bool:
        a, b = fuller_name(a, self._present), fuller_name(b, self._present)
        return bool(a) and (may_be(a, b) or may_be(b, a))

    def _voted_on(self, step: Step, verdict: Verdict) -> Motion | None:
        """The motion that a result is about. If none is open, that is whatever stands above the result."""
        latest = max(self._open, key=lambda it: it.last.number, default=None)
        # A resolution may yet be voted down, but not by a remark about something else.
        revocable = latest if verdict.subject or not step.substance else None
        undeclared = [it for it in reversed(self._open) if not it.declared and (not it.result or it is revocable)]
        # "Cole proposed a fence" may stand between a motion and its result.
        undeclared.sort(key=lambda it: it.moved == "loosely" and not it.seconding)
        fitting = [it for it in undeclared if not verdict.subject or it.amends == (verdict.subject == "amendment")]
        if latest and latest.result == verdict.result and latest.is_near(step) and len(step.substance) < 2:
            # The same result is said twice, unless another motion is waiting for it.
            said_of_latest = latest.last is step or not any(it.subject for it in latest.last.verdicts)
            if not fitting or not verdict.subject or (said_of_latest and latest.amends == fitting[0].amends):
                return latest
        # A result on a line of its own overrules a word in the wording above it.
        if latest and latest.last.moves and latest.last.number == step.number - 1 and not (fitting or step.substance):
            return latest
        found = next(iter(fitting or undeclared), None)
        if found and not (
            found.decided and not found.moved and len(step.substance) > 3 and verdict.result == "carried"
        ):
            return found
        if (
            verdict.result in ("lost", "withdrawn")
            and not verdict.subject
            and " " in verdict.words
            and not verdict.words.isupper()
        ):
            return None
        motion = self._new(step)
        motion.substance |= step.substance
        return motion

    def _declare(self, motion: Motion | None, step: Step, verdict: Verdict) -> None:
        if motion is None:
            return
        # "Motion failed, all in favour of a new site" is lost.
        if not (motion.declared and motion.last is step and motion.result != "carried"):
            motion.settle(verdict.result, step, verdict.words)
        motion.declared, motion.last = True, step
        motion.quote(step)

    def _read_votes(self, step: Step, own: Motion | None) -> None:
        """Votes belong to the motion just spoken of, or else to the last that is pending."""
        latest, pending = max(self._open, key=lambda it: it.last.number), self._pending()
        near = step.number - latest.last.number <= 1 if pending else latest.is_near(step)
        if not near and not pending:
            return
        motion, votes = own or (latest if near else pending[-1]), vote_reader(self._formulas.language)
        names, counts, self._open_side = votes.division(step.statement, self._open_side, self._present)
        if not counts and (step.verdicts or (step.statement.cued and len(step.substance) < 2)):
            own_wording = step.verdicts and motion.quoted[0] is step
            counts = votes.score(step.text[step.text.find(step.verdicts[-1].words) if own_wording else 0 :])
            # "Lost by six votes to four" gives the larger number first, whichever side had it.
            reversed_order = counts and motion.result == "lost" and counts["for"] > counts["against"]
            if reversed_order or sum(counts.values()) > max(_LARGEST_BODY, len(self._present)):
                counts = {}
        if not (names or counts or self._open_side):
            return
        for side, voters in names.items():
            people = (fuller_name(name, self._present) for name in voters)
            motion.voters[side] = list(dict.fromkeys([*motion.voters.get(side, ()), *people]))
        motion.counts = counts | motion.counts
        motion.sources.append(Wording("votes", step.statement.turn, step.text))
        motion.last = step

    def _outcome(self, motion: Motion, above: list[Step]) -> Outcome:
        first = [*above, *motion.quoted][0]
        text = quoted(step.statement for step in (*above, *motion.quoted))[self._label_length(first) :].strip()
        # A later clause may put off a detail of what is decided now.
        operative = next((step.text for step in motion.quoted if step.substance), text)
        defers = self._formulas.has(operative[:_OPERATIVE], "motions.deferring") or any(
            step.has("motions.deferring") for step in motion.quoted if not step.substance
        )
        unsettled = motion.moved and not motion.result and not motion.names
        return Outcome(
            "decision",
            text,
            first.statement.turn + (first.is_labelled and self._label_length(first) == len(first.text) > 0),
            recorded=not motion.presumed,
            result="deferred" if defers and motion.result == "carried" else motion.result,
            mover=motion.names.get("mover"),
            seconder=motion.names.get("seconder"),
            votes=Votes(*(tuple(motion.voters.get(side, ())) for side in SIDES)),
            tally=Tally(*map(motion.counts.get, SIDES)) if motion.counts else None,
            sources=(*([Wording("motion", first.statement.turn, first.text)] if unsettled else []), *motion.sources),
        )

    def _label_length(self, step: Step) -> int:
        """A label is left out, unless the wording needs it to be a sentence: "RESOLVED: that the fee be raised"."""
        if not step.decides or not step.is_labelled or step.moves or step.seconds or ":" not in step.decides.words[0]:
            return 0
        label = step.decides.words
        rest = step.text[label.end() :]
        needed = rest[:1].islower() and self._formulas.opens_wording(rest)
        return 0 if needed or self._formulas.substance(step.text[: label.start()]) else label.end()
