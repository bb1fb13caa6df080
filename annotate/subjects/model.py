"""The subject classifier, fitted on annotate/data/subject-examples.

In each area's file, `# name` opens a subject, `: a, b` lists its cues, and any other line is a sentence about it.
"""

import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotate.ontology.areas import SCHEME, areas
from annotate.ontology.builtin import DATA, WORDNET
from annotate.ontology.graph import pack_strings, unpack_strings
from annotate.subjects.cues import Cues, cue_key, is_usable
from annotate.text.analysis import numbered
from annotate.text.stopwords import STOP_WORDS
from annotate.text.vectors import DIMENSIONS, Vectors, unit, vectors
from annotate.text.words import TOKEN, fold

EXAMPLES = DATA / "subject-examples"
# Two more columns follow the subjects': routine business, and the words that any item may have.
ROUTINE = -2
_RIDGE = 6.0
# In the fit, against a sentence: one cue, and all of a subject's cues together.
_ONE_CUE, _ALL_CUES = 0.25, 3.0
_PHRASE = 1.5
# Words that no one subject has seen may still be like those of its area, whose subjects therefore share evidence.
_SIBLINGS = 0.4


class SubjectModel(NamedTuple):
    subjects: list[str]
    # The number of each subject's area.
    areas: np.ndarray
    cues: Cues
    # For each cue: how much it says, and its share for each column.
    strengths: Vectors
    votes: Vectors
    # For each cue, the columns in which it has a share. The two that are no subjects count from the end.
    columns: list[list[int]]
    # From a text's unit vector to a score for each column, in standard deviations.
    weights: Vectors

    def subjects_cued_by(self, phrase: str) -> list[str]:
        number = self.cues.numbers.get(cue_key(phrase))
        return [] if number is None else [self.subjects[n] for n in self.columns[number] if n >= 0]


@cache
def model() -> SubjectModel:
    saved = fitted_file()
    arrays = np.load(saved) if saved.exists() else fit_examples()
    subjects, keys = unpack_strings(arrays["subjects"]), unpack_strings(arrays["cues"])
    votes = np.zeros((len(keys), len(subjects) - ROUTINE), np.float32)
    rows, columns = arrays["votes"]
    votes[rows, columns] = 1
    votes[rows, columns] = votes.sum(axis=1)[rows] ** -0.7
    strengths = np.array([_PHRASE if " " in key else 1 for key in keys], np.float32)
    listed: list[list[int]] = [[] for _ in keys]
    for row, column in sorted(set(zip(rows.tolist(), columns.tolist(), strict=True))):
        listed[row].append(column if column < len(subjects) else column - votes.shape[1])
    return SubjectModel(subjects, arrays["areas"], Cues(keys), strengths, votes, listed, arrays["weights"])


def fitted_file() -> Path:
    """Installation saves the fit. It is named after the examples, so that an edit of them never meets a stale one."""
    sources = b"".join(path.read_bytes() for path in (*sorted(EXAMPLES.glob("*.txt")), SCHEME))
    return WORDNET / f"classifier-{zlib.crc32(sources):08x}.npz"


def fit_examples() -> dict[str, np.ndarray]:
    cues, sentences = _examples()
    parents = {area.id: area.parent for area in areas() if area.id in cues}
    columns = [*parents, "area:routine.routine", "area:filler.filler"]
    keyed = [(cue_key(cue), n) for n, id_ in enumerate(columns) for cue in cues[id_] if is_usable(cue)]
    keys, rows = numbered([key for key, _ in keyed])
    texts = [(sentence, n, 1.0) for n, id_ in enumerate(columns) for sentence in sentences[id_]]
    texts += [(cue, n, _ONE_CUE) for n, id_ in enumerate(columns) for cue in cues[id_]]
    texts += [(" ".join(cues[id_]), n, _ALL_CUES) for n, id_ in enumerate(columns) if cues[id_]]
    area, weights = numbered(list(map(str, parents.values())))[1], _fit(texts)
    together = area[:, None] == area
    weights[:, :ROUTINE] += _SIBLINGS * weights[:, :ROUTINE] @ (together / np.sqrt(together.sum(axis=0)))
    return {
        "subjects": pack_strings(parents),
        "areas": area,
        "cues": pack_strings(keys),
        "votes": np.array([rows, [n for _, n in keyed]]),
        "weights": weights,
    }


def _examples() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    cues: dict[str, list[str]] = defaultdict(list)
    sentences, id_ = defaultdict(list), ""
    for path in sorted(EXAMPLES.glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("# "):
                id_ = f"area:{path.stem}.{line[2:]}"
            elif line.startswith(": "):
                cues[id_] += line[2:].split(", ")
            else:
                sentences[id_].append(line)
    return cues, sentences


def _fit(texts: list[tuple[str, int, float]]) -> Vectors:
    """Ridge regression from each text's vector to its column. A subject with many examples counts little more."""
    # Each bag opens with the empty word, whose vector is zero, as reduceat cannot sum nothing.
    bags = [dict.fromkeys(["", *(w for w in TOKEN.findall(fold(text)) if w not in STOP_WORDS)]) for text, _, _ in texts]
    words, numbers = numbered([word for bag in bags for word in bag])
    rows = unit(np.add.reduceat(vectors(words)[numbers], np.cumsum([0, *map(len, bags[:-1])])))
    column, weight = np.array([it[1] for it in texts]), np.array([it[2] for it in texts], np.float32)
    weighted = rows * (weight / np.bincount(column, weight)[column] ** 0.7)[:, None].astype(np.float32)
    targets = np.eye(column.max() + 1, dtype=np.float32)[column]
    fitted = np.linalg.solve(weighted.T @ rows + _RIDGE * np.eye(DIMENSIONS), weighted.T @ targets).astype(np.float32)
    return np.asarray((fitted - fitted.mean(axis=1, keepdims=True)) / (rows @ fitted).std())
