"""Finds what a recording caught of a closed session that is only announced in speech."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise, product

from annotate.languages import ANY_LANGUAGE
from annotate.records import Meeting, Turn
from indexer.readers.particulars import has_particulars

# In characters: how soon a vote follows its motion, or a stopped recording is heard to go on.
_SOON = 1000
# In seconds. A silence this long is the session itself, with the recorder off.
_PAUSE = 600
# A sentence with so many particular words tells of business, even if it also thanks someone.
_PLENTY = 5
_SPOKEN = ("text", "chat")
_SENTENCE = re.compile(r"[^.?!]+(?:(?<=\d)\.\d[^.?!]*)*")


def closed_talk(meeting: Meeting) -> Iterator[range]:
    """The runs of turns between an announcement and the return, unless they hold only the coming and going."""
    turns = [turn for turn in meeting.turns if turn.form in _SPOKEN]
    if meeting.kind != "transcript" and 2 * sum(bool(turn.speaker) for turn in turns) <= len(turns):
        return
    # Captions break a sentence anywhere, so the turns are read as one text.
    text = " ".join([turn.text for turn in turns])
    if not (announced := sorted(set(_announcements(text)))):
        return
    spoken = [n for n, turn in enumerate(meeting.turns) if turn.form in _SPOKEN]
    starts = list(accumulate((len(turn.text) + 1 for turn in turns), initial=0))
    for start, stop in _sessions(text, announced, [starts[n] for n in _after_pauses(turns)]):
        first, last = bisect_right(starts, start - 1) - 1, bisect_right(starts, stop) - 1
        # The turns that announce and return stay public, unless they say more.
        if not _tells_business(text[start : min(starts[first + 1], stop)]):
            first += 1
        if not _tells_business(text[max(starts[last], start) : stop]) and stop < len(text):
            last -= 1
        if first <= last and _tells_business(text[start:stop]):
            yield range(spoken[first], spoken[last] + 1)


@cache
def _cue(name: str) -> re.Pattern[str]:
    pattern = ANY_LANGUAGE.pattern(f"closing.{name}").replace("@", ANY_LANGUAGE.pattern("closing.sessions"))
    return re.compile(rf"\b{pattern}\b", re.IGNORECASE)


def _after_pauses(turns: Sequence[Turn]) -> list[int]:
    times = ((one.end or one.start, other.start) for one, other in pairwise(turns))
    return [n for n, (end, start) in enumerate(times, 1) if end is not None and start and start - end >= _PAUSE]


def _clues(text: str) -> Iterator[int]:
    """Where a closed session is named. The patterns are slow, so they are tried only there."""
    # These bytes keep the text's offsets, and are quick to search.
    plain = text.encode("latin-1", "replace").lower()
    for stem, names in _names_by_stem():
        at = -1
        while (at := plain.find(stem, at + 1)) >= 0:
            if any(map(plain[max(at - 25, 0) : at + 25].__contains__, names)):
                yield at


@cache
def _names_by_stem() -> list[tuple[bytes, list[bytes]]]:
    stems, *names = (
        [it.encode("latin-1") for it in ANY_LANGUAGE.phrases(f"closing.{name}")]
        for name in ("stems", "sessions", "exclusions")
    )
    return [(stem, [name for name in chain(*names) if stem in name]) for stem in stems]


def _said(name: str, text: str, span: tuple[int, int], *, may_wait: bool = False) -> Iterator[re.Match[str]]:
    """Where a cue tells what is happening, and not what would happen, or what `may_wait` until later."""
    for found in _cue(name).finditer(text, *span):
        is_supposed = _cue("supposing").search(text, max(found.start() - 60, 0), found.start() + 1)
        if _cue("now").search(found[0]) or not (is_supposed or (may_wait and _cue("later").match(text, found.end()))):
            yield found


def _announcements(text: str) -> Iterator[tuple[int, bool]]:
    """Where each closed session would start, and whether it surely does."""
    for name, at in product(("entered", "proposed"), _clues(text)):
        for found in _said(name, text, (max(at - 300, 0), at + 100), may_wait=True):
            grounds = _cue("grounds").match(text, found.end())
            start = (grounds or found).end()
            result = _cue("results").search(text, start, start + _SOON) if name == "proposed" else None
            if not (result and _cue("results.lost").fullmatch(result[0])):
                yield result.end() if result else start, name == "entered" or bool(result)


def _sessions(text: str, announced: Sequence[tuple[int, bool]], pauses: Sequence[int]) -> Iterator[tuple[int, int]]:
    """One whose end is never announced lasts to the end of the recording."""
    stop, rest = 0, (announced[0][0], len(text))
    returns = [found.start() for found in _said("left", text, rest)]
    resumptions = sorted([*pauses, *(found.start() for found in _said("resumed", text, rest))])
    plans = [found.start() for found in _said("leaving", text, rest, may_wait=True)]
    for (start, is_sure), (following, _) in pairwise([*announced, (len(text) + 1, True)]):
        back = next((at for at in returns if at >= start), len(text) + 1)
        if start < stop or not (is_sure or back < following):
            continue
        # "Welcome back" may also be said behind closed doors, so it counts only if no return is announced.
        hints = [at for at in resumptions if start <= at < start + _SOON][:1] or [at for at in plans if at >= start]
        stop = back if back < following else max((at for at in hints if at < following), default=back)
        yield start, min(stop, len(text))


def _tells_business(talk: str) -> bool:
    for sentence in _SENTENCE.findall(talk):
        least = _PLENTY if _cue("housekeeping").search(sentence) or len(sentence.split()) < 4 else 1
        if has_particulars(sentence, least):
            return True
    return False
