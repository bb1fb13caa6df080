"""Makes an archive of any size from QMSum's real meetings.

Plain copies would flatter every cache and the index's dictionary. So after the first round, each copy has its rare
words swapped for others from a pool that keeps growing: WordNet's nouns, which raise new concepts, and coined words.
"""

import datetime
import json
import os
import random
import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from pathlib import Path

from annotate.ontology.builtin import wordnet
from annotate.records import Meeting
from indexer.readers.reading import read_file

_RARE_USES = 10
# Heaps' law: the vocabulary of English text grows with about the square root of its length.
_POOL_AT_ONE_WORD, _GROWTH = 30, 0.5
_SERIES = 12
_TEXT_SUFFIXES = (".html", ".md", ".srt", ".txt", ".vtt")
_YEAR = re.compile(rb"(?<!\d)20[012]\d(?!\d)")


@dataclass(frozen=True)
class Corpus:
    folder: Path
    files: list[Path]
    # Of the spoken text, split at spaces.
    words: int
    # In lower case, of four letters or more.
    distinct_words: int
    size: int


def real_meetings(data: Path) -> list[Meeting]:
    """Shuffled, so that any first few are of all kinds."""
    return list(map(read_file, _shuffled_files(data)))


def real_questions(data: Path) -> list[str]:
    """The first that QMSum asks about a part of each meeting."""
    lists = (json.loads(file.read_bytes())["specific_query_list"] for file in _shuffled_files(data))
    return [questions[0]["query"] for questions in lists if questions]


def _shuffled_files(data: Path) -> list[Path]:
    files = sorted((data / "qmsum").glob("*/*/*.json"))
    if not files:
        raise SystemExit(f"{data}: there are no meetings in qmsum/SPLIT/DOMAIN/")
    random.Random(0).shuffle(files)
    return files


def as_text(meeting: Meeting) -> str:
    return "".join(f"{turn.speaker}: {turn.text}\n" for turn in meeting.turns if turn.text)


def word_count(meeting: Meeting) -> int:
    return sum(len(turn.text.split()) for turn in meeting.turns)


def build(meetings: list[Meeting], words: int, folder: Path) -> Corpus:
    pieces = [re.split(r"\b([a-z]{4,})\b", as_text(meeting)) for meeting in meetings]
    uses = Counter(word for parts in pieces for word in parts[1::2])
    rare = [[n for n in range(1, len(parts), 2) if uses[parts[n]] <= _RARE_USES] for parts in pieces]
    sizes = list(map(word_count, meetings))
    draw = random.Random(0)
    nouns = [lemma for lemma in wordnet().lemmas if lemma.isalpha() and lemma not in uses]
    draw.shuffle(nouns)

    files, written, vocabulary = [], 0, set()
    for number in count():
        if written >= words:
            break
        source = number % len(meetings)
        parts = pieces[source].copy()
        if number < len(meetings):
            vocabulary.update(parts[1::2])
        else:
            swaps: dict[str, str] = {}
            pool = int(_POOL_AT_ONE_WORD * written**_GROWTH)
            for place in rare[source]:
                parts[place] = swaps.setdefault(parts[place], _pool_word(draw.randrange(pool), nouns))
            vocabulary.update(swaps.values())
        day = datetime.date(2015, 1, 1) + datetime.timedelta(days=number * 7 // _SERIES)
        file = folder / f"committee-{chr(ord('a') + number % _SERIES)}" / f"{day} meeting.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        # Those of an earlier run keep their times, by which its index knows them.
        if not file.exists():
            file.write_text("".join(parts), encoding="utf-8")
        files.append(file)
        written += sizes[source]
    return Corpus(folder, files, written, len(vocabulary), sum(file.stat().st_size for file in files))


def repeated(records: Path, times: int, folder: Path) -> Path:
    """A folder's text files, so many times. Each round lies 30 years earlier, or it would be taken for a copy."""
    for round_, file in product(range(times), (it for it in records.rglob("*") if it.suffix in _TEXT_SUFFIXES)):
        earlier = partial(_YEAR.sub, lambda year, back=30 * round_: b"%d" % (int(year[0]) - back))
        copy = folder / str(round_) / os.fsdecode(earlier(bytes(file.relative_to(records))))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(earlier(file.read_bytes()))
    return folder


def _pool_word(number: int, nouns: list[str]) -> str:
    if number % 4 == 0 and number // 4 < len(nouns):
        return nouns[number // 4]
    syllables = []
    while number or len(syllables) < 3:
        number, rest = divmod(number, 70)
        syllables.append("bdfgklmnprstvz"[rest // 5] + "aeiou"[rest % 5])
    return "".join(syllables)
