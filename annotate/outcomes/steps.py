"""Each sentence's part in the life of a motion, and a motion as far as it has been read."""

from dataclasses import dataclass, field
from functools import cached_property

from annotate.annotations import Result, Wording
from annotate.memo import memoised_by_line
from annotate.outcomes.formulas import Formulas
from annotate.outcomes.movers import Moving, read_moving
from annotate.outcomes.statements import Statement
from annotate.outcomes.verdicts import Deciding, Verdict, read_deciding, read_verdicts

# In sentences: how near two steps count as together.
NEAR = 2
_NOTHING = Moving(), None, ()


@memoised_by_line
def _read(text: str, formulas: Formulas) -> tuple[Moving, Deciding | None, tuple[Verdict, ...]]:
    moving = read_moving(text, formulas)
    if text.endswith("?"):
        # A question may propose something, but it moves and decides nothing.
        return (moving, None, ()) if moving.moves == "loosely" else _NOTHING
    return moving, read_deciding(text, formulas), read_verdicts(text, formulas, bool(moving.moves or moving.seconds))


class Step:
    """A sentence, with whatever it moves, seconds, decides or declares. It is true if it does any of these."""

    def __init__(self, number: int, statement: Statement, formulas: Formulas) -> None:
        self.number, self.statement, self.text, self._formulas = number, statement, statement.text, formulas
        moving, self.decides, self.verdicts = _read(self.text, formulas) if statement.cued else _NOTHING
        self.moves, self.mover, self.seconds, self.seconder = moving

    def __bool__(self) -> bool:
        return bool(self.moves or self.seconds or self.decides or self.verdicts)

    @cached_property
    def substance(self) -> frozenset[str]:
        """The words that say what it is about. Who raised no objection is no part of that."""
        if self.decides and self.decides.how == "assent":
            return self._formulas.substance(self._formulas.any_of("motions.assenting").sub("", self.text))
        return self._formulas.substance(self.text)

    @cached_property
    def opens_wording(self) -> bool:
        return self._formulas.opens_wording(self.text)

    @property
    def is_labelled(self) -> bool:
        return self.decides is not None and self.decides.how == "label"

    @property
    def opens_item(self) -> bool:
        return self.statement.opens_item is not None

    def has(self, *lists: str) -> bool:
        return self._formulas.has(self.text, *lists)

    def starts(self, *lists: str) -> bool:
        return self._formulas.starts(self.text, *lists)


@dataclass(eq=False)
class Motion:
    """A motion or a plain decision."""

    # The latest sentence that said anything of it, and those that are quoted.
    last: Step
    amends: bool = False
    quoted: list[Step] = field(default_factory=list)
    substance: set[str] = field(default_factory=set)
    moved: str | None = None
    seconding: Step | None = None
    # By role: "mover" and "seconder".
    names: dict[str, str] = field(default_factory=dict)
    result: Result | None = None
    # Whether a formula such as "resolved" settles it, and whether its result is declared in so many words.
    decided: bool = False
    declared: bool = False
    # Whether its result rests only on its having been seconded.
    presumed: bool = False
    # By side: "for", "against" and "abstain".
    voters: dict[str, list[str]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    sources: list[Wording] = field(default_factory=list)

    def is_near(self, step: Step) -> bool:
        return step.number - self.last.number <= NEAR

    def is_worded_as(self, step: Step) -> bool:
        """Whether a sentence repeats its wording."""
        shorter = min(len(self.substance), len(step.substance))
        return shorter > 0 and len(self.substance & step.substance) > 0.6 * shorter

    def quote(self, step: Step) -> None:
        if step not in self.quoted:
            self.quoted.append(step)

    def note(self, name: str, step: Step, words: str) -> None:
        """Keeps the words that a field was read from, in place of any earlier ones."""
        self.sources = [*(it for it in self.sources if it.field != name), Wording(name, step.statement.turn, words)]

    def settle(self, result: Result, step: Step, words: str) -> None:
        self.result = result
        self.note("result", step, words.strip(" ,;:-–"))
