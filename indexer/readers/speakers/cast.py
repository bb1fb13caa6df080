"""Decides from the whole record which of its labels, such as "Ana:", are speakers' names.

One line cannot tell "Fish: Aye" from "Budget: 400". A record can: its speakers keep to one layout, come back, take
turns, or are listed as present.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from indexer.readers.speakers.labels import (
    OFFICES,
    bare,
    is_dictionary_word,
    is_field,
    is_handle,
    is_name,
    is_personal,
    is_subject,
    may_be_subject,
)
from indexer.readers.speakers.marks import Mark
from indexer.readers.speakers.roster import is_abbreviation
from indexer.readers.written.items.titles import is_procedure

Believer = Callable[[Mark], bool]

_CHAT_TITLE_LINES = 6
_CLAUSE = re.compile(r"\b(?:is|was|are|the|for|to|of|in|on|and|said|says|asked|see|from)\b", re.IGNORECASE)
_LINK = re.compile(r"<?https?://\S+")
_ISSUE = re.compile(r"#\d+\)?$")


def believer(marks: Sequence[Mark | None], paragraphs: int, attendees: Collection[str]) -> Believer:
    """`marks` has an entry for each line. `attendees` are names and their abbreviations."""
    # "**Ana** said that ..." is a sentence about her, unless most such lines go on with a capital.
    run_in = Counter(mark.text[0].isupper() for mark in marks if mark and mark.layout == "alone" and mark.text)

    def is_told(mark: Mark) -> bool:
        return (
            mark.layout == "alone" and mark.text != "" and not mark.text[0].isupper() and run_in[False] >= run_in[True]
        )

    marks = [None if mark and is_told(mark) else mark for mark in marks]
    found = [mark for mark in marks if mark]
    layouts = Counter(mark.layout for mark in found)
    # Minutes may have the chat pasted below them.
    opens_with_chat = any(mark and mark.layout == "chat" for mark in marks[:_CHAT_TITLE_LINES])
    if opens_with_chat and layouts["chat"] >= layouts["stamped"] + layouts["irc"]:
        return lambda mark: mark.layout == "chat"
    logged = sum(mark.layout == "irc" and mark.start is not None for mark in found)
    if logged > 0.3 * paragraphs:
        return lambda mark: mark.layout == "irc" or (mark.start is not None and mark.name is None)
    known = {part.casefold() for name in attendees for part in (name, *name.split())}
    stamped = _stamped_names(found, paragraphs, known)
    colon = _colon_names([m for m in found if m.layout == "colon"], paragraphs, known)
    if layouts["stamped"] > layouts["colon"] and stamped:
        colon &= stamped
    # A name that is believed in one letter case is believed in any.
    folded = {name.casefold() for name in colon if " " in name}
    colon |= {mark.name for mark in found if mark.layout == "colon" and mark.name and mark.name.casefold() in folded}
    alone = (
        _lone_names(marks, known)
        if not (stamped or colon) or layouts["alone"] > layouts["colon"] + layouts["stamped"]
        else set()
    )
    loose = Counter(mark.name or "" for mark in found if mark.layout == "loose")
    if stamped or colon or loose.total() < 0.4 * paragraphs or not _take_turns(loose):
        # "AR - I agree." is said by AR, and "Ana Ruiz - Treasurer" is not.
        loose = Counter(name for name in loose if is_abbreviation(name) and name.casefold() in known)
    names = {"stamped": stamped | colon, "colon": colon | stamped, "alone": alone, "loose": set(loose)}
    times = [mark.start for mark in found if mark.start]
    timed = len(times) >= max(2, 0.3 * paragraphs) and _is_recorded(times[0])
    spoken = bool(stamped or colon or alone or loose)

    def believed(mark: Mark) -> bool:
        if mark.layout == "time":
            return timed or (spoken and not mark.text)
        if mark.layout == "irc":
            return spoken or layouts["irc"] >= max(2, 0.3 * paragraphs)
        return mark.layout == "chat" or (mark.name in names.get(mark.layout, ()) and not is_told(mark))

    return believed


def _stamped_names(marks: list[Mark], paragraphs: int, known: set[str]) -> set[str]:
    """A name with a time. An agenda's timetable looks the same, but none of its entries comes back."""
    stamped = [mark for mark in marks if mark.layout == "stamped" and mark.name and not is_field(mark.name)]
    if 2 * sum(mark.layout == "time" and bool(mark.text) for mark in marks) >= len(stamped):
        # Most times are followed by speech, so "Good Morning" after one is speech too.
        stamped = [mark for mark in stamped if mark.text]
    counts = Counter(mark.name or "" for mark in stamped)
    names = {name for name in counts if is_name(name)}
    dense = len(stamped) >= 0.25 * paragraphs
    apart = [mark for mark in marks if mark.set_apart and mark.name]
    if dense and 2 * len(apart) > len(stamped) and (_take_turns(counts) or not any(map(is_subject, counts))):
        # A tool wrote these, so a name is whatever its owner typed, and a time that ends a sentence is no mark.
        return {mark.name or "" for mark in apart} | {name for name in names if counts[name] > 1}
    if _take_turns(counts) or any(count > 2 for count in counts.values()):
        return names | {name for name, n in counts.items() if dense and (n > 1 or len(name.split()) < 3)}
    if stamped and _is_recorded(stamped[0].start or "") and len(stamped) >= 0.2 * paragraphs:
        return names | {mark.name or "" for mark in apart}
    return {name for name in names if name.casefold() in known}


def _is_recorded(first_time: str) -> bool:
    """A recording counts seconds, from zero. A timetable does neither."""
    return first_time.count(":") == 2 or int(first_time.partition(":")[0]) < 5


def _take_turns(counts: Counter[str]) -> bool:
    return len(counts) > 1 and 2 * sum(count for count in counts.values() if count > 1) >= counts.total()


def _colon_names(marks: list[Mark], paragraphs: int, known: set[str]) -> set[str]:
    # What only ever stands before a link is its caption.
    captions = {m.name for m in marks} - {m.name for m in marks if not _LINK.fullmatch(m.text)}
    marks = [mark for mark in marks if mark.name not in captions or str(mark.name).casefold() in known]
    counts = Counter(mark.name or "" for mark in marks)
    # A label with nothing after it heads a list, unless that is how this record names its speakers.
    above_text = 2 * sum(not mark.text for mark in marks) >= len(marks)
    saying = Counter(mark.name or "" for mark in marks if (_is_speech(mark.text) if mark.text else above_text))
    # "Presenter: Ana Ruiz" names somebody, where "Chair: Order, please" is somebody.
    speaking = {name: n for name, n in counts.items() if name.lower() not in OFFICES or 2 * saying[name] >= n}
    names = Counter({name: n for name, n in speaking.items() if is_name(name)})
    typed = {name for name in speaking if name not in names and is_handle(name) and not is_field(name)}
    nicks = {name for name in typed if name[0].islower() and " " not in name}
    handles = Counter({name: counts[name] for name in typed if _is_nick(name, counts[name], saying[name])})
    if handles.total() < 0.1 * names.total() and len(marks) < 0.8 * paragraphs:
        handles.clear()
    everyone = names + handles
    share = everyone.total() / max(paragraphs, 1)
    listed = {name for name in (*names, *typed) if bare(name).casefold() in known and (name in names or saying[name])}
    # "Ash, seconded by Birch, moved as follows:" is a sentence about Ash.
    listed = {name for name in listed if name in names or "," not in name}
    # Where people speak in paragraphs, the label of a bullet is its subject.
    in_prose = Counter(mark.name or "" for mark in marks if not mark.in_list)
    prose = 2 * sum(in_prose[name] for name in everyone) > everyone.total()
    subjects = {name for name, n in names.items() if n == 1 and prose and not in_prose[name] and may_be_subject(name)}
    if not _take_turns(everyone) and 2 * sum(map(may_be_subject, everyone)) > len(everyone):
        subjects |= {
            name
            for name, n in names.items()
            if n < 3 and (is_subject(name) or not (is_personal(name) or is_abbreviation(name)))
        }
    # "- Frontend: ..." and "- Docs: ..." come back under each heading, as people would.
    bulleted = not any(in_prose[name] or is_personal(name) or is_abbreviation(name) for name in everyone)
    if bulleted and not listed and 3 * sum(map(is_dictionary_word, everyone)) >= len(everyone):
        return set()
    # Among people who go by nicknames, so may one who speaks only once.
    listed |= {nick for nick in nicks if handles and in_prose[nick] and saying[nick]}
    talk = sum(saying[name] for name in everyone) >= 0.4 * everyone.total()
    if share >= 0.5 and everyone.total() > 1 and (talk or _take_turns(everyone)):
        unknown = {name for name in counts if not name.strip("?")}
        values = {name for name in names if talk and not saying[name] and name.istitle() and " " not in name}
        return (
            (set(everyone) - values - subjects)
            | listed
            | unknown
            | (nicks if handles.total() > names.total() else set())
        )
    recurring = {name for name, count in everyone.items() if count > 1 and (name in names or saying[name] > 2)}
    comebacks = sum(counts[name] for name in recurring)
    if talk and recurring and len(everyone) > 1 and (share * len(recurring) >= 0.3 or comebacks >= 10):
        once = {name for name in names if saying[name] and (share >= 0.3 or " " in name or is_abbreviation(name))}
        surnames = {word for name in once for word in bare(name).split()}
        return ((recurring | once | (set(names) & surnames)) - subjects) | listed
    listed = {name for name in listed if bare(name).casefold() in known}
    unlisted = {name for name in names if in_prose[name] and saying[name] and not is_subject(name)}
    return listed | unlisted if len(listed) > 1 else listed


def _is_nick(name: str, count: int, sayings: int) -> bool:
    """A longer one must come back more often, as sentences also open with "the point is:"."""
    words = len(bare(name).split())
    if words == 1:
        return count > 1 and sayings > 0 and name[0].isalpha()
    return words < 4 and sayings > 1 and (count > 4 or not is_subject(name)) and not _CLAUSE.search(name)


def _is_speech(text: str) -> bool:
    """As against a value, such as a name, a sum, a link or the title of a ticket."""
    if text[-1] in ".?!…":
        return True
    wordy = sum(word.islower() for word in text[:80].split()) > 1
    return wordy and not text[0].isdigit() and not _ISSUE.search(text, len(text) - 8)


def _lone_names(marks: Sequence[Mark | None], known: set[str]) -> set[str]:
    """A name on its own line. So is a heading, but headings neither take turns nor stand next to a time."""
    counts: Counter[str] = Counter()
    timed: Counter[str] = Counter()
    for before, mark, after in zip([None, *marks], marks, [*marks[1:], None], strict=False):
        if mark and mark.name and is_procedure(mark.name):
            continue
        if mark and mark.layout == "alone" and mark.name and (mark.text or not (after and after.layout == "alone")):
            counts[mark.name] += 1
            timed[mark.name] += any(m is not None and m.layout == "time" and not m.text for m in (before, after))
    if timed.total() >= max(2, 0.6 * counts.total()):
        return {name for name in counts if timed[name]}
    if _take_turns(counts) and counts.total() >= max(0.15 * len(marks), max(counts.values()) / 0.75):
        leading = next((mark.name for mark in marks[:1] if mark), None)
        return {name for name, count in counts.items() if count > 1 or not (name == leading or may_be_subject(name))}
    listed = {name for name in counts if name.casefold() in known}
    return listed if sum(counts[name] for name in listed) >= max(2, 0.25 * len(marks)) else set()
