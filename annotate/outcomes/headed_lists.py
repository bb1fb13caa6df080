"""Outcomes that stand under a heading of their own, as a list or a table: "Conclusion", "Action items"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from annotate.annotations import Outcome, Wording
from annotate.languages import Language, LazyPattern
from annotate.outcomes.actions import ActionReader
from annotate.outcomes.formulas import Formulas
from annotate.outcomes.movers import read_moving
from annotate.outcomes.screening import is_spoken
from annotate.outcomes.statements import LONGEST, MARKER
from annotate.outcomes.verdicts import Verdict, read_deciding, read_verdicts
from annotate.records import Meeting, Turn

_LONGEST_LABEL = 60
# Prose that runs on below a conclusion is no longer the conclusion.
_MOST_PARAGRAPHS = 6
# A table's row is one turn, with this between its cells.
_BAR = " | "
Entry = tuple[int, Turn]


def listed_outcomes(
    meeting: Meeting, formulas: Formulas, actions: ActionReader
) -> Iterator[tuple[range, list[Outcome]]]:
    """The turns of each labelled list, and the outcomes in it."""
    opening = {section.first_turn for section in meeting.sections}
    for number, turn in enumerate(meeting.turns):
        if len(turn.text) > _LONGEST_LABEL or is_spoken(turn) or turn.form == "paper":
            continue
        label = _label(formulas.language).fullmatch(turn.text)
        if not label or not (turn.form in ("heading", "text") or label["colon"] or label["columns"]):
            continue
        below = _turns_below(meeting, number, opening, formulas.language)
        entries = [(n, meeting.turns[n]) for n in below if _says_something(meeting.turns[n].text, formulas)]
        # Motions in due form are read as such, whatever heads them.
        if any(read_moving(entry.text[:LONGEST], formulas).seconds for _, entry in entries):
            continue
        if label["actions"]:
            outcomes = _actions(entries, turn.text, formulas, actions)
        elif label["decisions"] or label["columns"]:
            rows = entries[1:] if entries and _is_header(entries[0][1].text) else entries
            outcomes = [_decision([row], formulas) for row in rows]
        else:
            outcomes = [_decision(entries, formulas)] if entries else []
        yield range(number, below.stop), outcomes


@cache
def _label(language: Language) -> re.Pattern[str]:
    kinds = "|".join(
        f"(?P<{kind}>{language.pattern(f'conclusions.{kind}')})" for kind in ("one", "decisions", "actions")
    )
    return re.compile(rf"[\W\d]*(?:{kinds})\s*(?:(?P<colon>:-?)|(?P<columns>\|.*))?\s*", re.IGNORECASE)


def _turns_below(meeting: Meeting, label: int, opening: set[int], language: Language) -> range:
    """What a label introduces: up to the next heading, label or speech. Only a heading introduces several blocks."""
    turns, paragraphs = meeting.turns, 0
    for number in range(label + 1, len(turns)):
        turn = turns[number]
        paragraphs += turn.form == "text"
        if turns[label].form == "heading":
            overrun = paragraphs > _MOST_PARAGRAPHS
        elif turns[label].form == "item" and turn.form == "item" and "|" not in turns[label].text:
            # Turns do not say how deep a list is nested, so only the first entry is surely below the label.
            overrun = number > label + 1
        else:
            overrun = number > label + 1 and turn.form == "text" and not MARKER.match(turn.text)
        if (
            overrun
            or is_spoken(turn)
            or turn.form == "heading"
            or number in opening
            or _label(language).fullmatch(turn.text)
        ):
            return range(label + 1, number)
    return range(label + 1, len(turns))


def _says_something(text: str, formulas: Formulas) -> bool:
    words = re.sub(r"^\W+|\W+$", "", text[:_LONGEST_LABEL])
    return bool(words) and not formulas.any_of("conclusions.nothing").fullmatch(words)


def _is_header(row: str) -> bool:
    return _BAR in row and all(cell.count(" ") < 2 and not re.search(r"\d", cell) for cell in row.split(_BAR))


def _decision(entries: Sequence[Entry], formulas: Formulas) -> Outcome:
    """It has a result only if it states one, in its last line or at the start of its last cell."""
    (first, _), (last, ending) = entries[0], entries[-1]
    cell = ending.text.split(_BAR)[-1][:LONGEST]
    openings = (" ".join(cell.split()[:length]) for length in (2, 1) if _BAR in ending.text)
    verdict = next((found[-1] for it in (cell, *openings) if (found := read_verdicts(it, formulas, False))), None)
    if not verdict and (deciding := read_deciding(cell, formulas)) and deciding.words.start() == 0:
        defers = formulas.has(cell, "motions.deferring")
        verdict = Verdict("deferred" if defers else "carried", None, deciding.words[0].strip())
    outcome = Outcome("decision", "\n".join(turn.text for _, turn in entries), first, True)
    return (
        replace(outcome, result=verdict.result, sources=(Wording("result", last, verdict.words),))
        if verdict
        else outcome
    )


def _actions(entries: Sequence[Entry], header: str, formulas: Formulas, reader: ActionReader) -> list[Outcome]:
    """Where some entries are boxes, the others are remarks on them."""
    first = entries[0][1].text if entries else ""
    if _BAR not in header and _is_header(first) and formulas.has(first, "conclusions.owner_columns"):
        header, entries = first, entries[1:]
    boxed = any(turn.form in ("task", "done") for _, turn in entries)
    actions = []
    for number, turn in entries:
        if (boxed and turn.form != "task") or formulas.starts(turn.text, "conclusions.progress"):
            continue
        owner, due = (_cell(turn.text, header, formulas.any_of(f"conclusions.{it}_columns")) for it in ("owner", "due"))
        action = reader.marked(turn.text, number, owner)
        if due and not action.due:
            action = replace(action, due=due, sources=(*action.sources, Wording("due", number, due)))
        actions.append(action)
    return actions


def _cell(row: str, header: str, column: LazyPattern) -> str | None:
    cells, names = row.split(_BAR), header.split(_BAR)
    if len(cells) != len(names) or len(cells) == 1:
        return None
    return next((cell for cell, name in zip(cells, names, strict=True) if column.match(name)), None)
