"""Fits the weights of the ranking: python -m training.ranking QMSUM/train ARCHIVES QUESTIONS.jsonl

Discussions are learnt from QMSum's queries and relevant turns (Zhong et al., NAACL 2021; MIT licence).
Facts are learnt from model-labelled questions about the folders in ARCHIVES. With --check
nothing is saved: each archive is held out in turn, and each part is taken away in turn.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indexer.evaluate.qmsum import QmsumMeeting
from indexer.search.answers.short_answer import sentence_candidates
from indexer.search.query.model import Query
from indexer.search.query.resolving import make_plan
from indexer.search.ranking.finding import Finder
from indexer.search.ranking.ranker import WEIGHTS, fitted
from indexer.search.snapshot import Snapshot
from training import provenance
from training.judged import PROBED_QUESTIONS, JudgedQuestion, indexed, load_questions, probed_archive, qmsum_archives

BUDGET = 1000
# Far-off passages teach nothing, and take long.
PASSAGES = 200
# There are few judged facts, so their weights are held closer to 0.
PENALTIES = {"fact": 0.1, "sentence": 0.03, "other": 0.01}
# Of QMSum's questions that ask for no discussion, every so many join the facts. They teach that context counts.
EVERY = 5
_DISCUSSION = ["words", "neighbours", "weighting", "phrases", "segment", "speaker", "coverage", "feedback", "manner"]
PARTS = {
    "keywords": ["words", "neighbours", "phrases", "segment", "coverage"],
    "fact": ["relatives", "coverage", "segment", "time", "agenda", "signs"],
    "discussion": [*_DISCUSSION, "meeting"],
    "discussion in one meeting": _DISCUSSION,
}


class Case(NamedTuple):
    """Arrays have a value for each passage, or sentence. `features` are by part and name."""

    archive: str
    kind: str
    features: Mapping[str, Mapping[str, np.ndarray]]
    relevant: np.ndarray
    # For recall: the words of each passage, and how many relevant ones could be read.
    words: np.ndarray | None = None
    wanted: int = 0

    def matrix(self, parts: Sequence[str]) -> np.ndarray:
        return np.stack([values for part in parts for values in self.features[part].values()], axis=1, dtype=np.float32)


def features_of(finder: Finder, parts: Sequence[str], rows: np.ndarray | slice = slice(None)) -> dict:
    return {part: {name: values[rows] for name, values in finder.features.part(part)} for part in parts}


def qmsum_cases(archive: str, meetings: Sequence[QmsumMeeting], snapshot: Snapshot) -> Iterator[Case]:
    for it in meetings:
        for query in it.queries:
            for kind, meeting in ("discussion in one meeting", it.meeting.id), ("discussion", None):
                finder = Finder(make_plan(Query(query.text, meeting=meeting), snapshot), snapshot)
                if not len(pool := finder.pool):
                    continue
                named = dict([*finder.features.part("neighbours"), *finder.features.part("speaker")])
                rough = named["words mid"] + named["words near"] / 2 + named["speaker near"]
                rows = np.sort(np.argsort(-rough, kind="stable")[:PASSAGES])
                is_here = np.array([segment.meeting.id == it.meeting.id for segment in pool.segments])
                lines = [[(line.turn, line.text.count(" ") + 1) for line in pool.passages[row].lines] for row in rows]
                turns = query.turns
                relevant = np.array([sum(words for turn, words in each if turn in turns) for each in lines])
                words = np.array([sum(words for _, words in each) for each in lines])
                wanted = min(BUDGET, sum(it.meeting.turns[turn].text.count(" ") + 1 for turn in turns))
                is_fact = finder.kind == "fact" and not meeting
                features = features_of(finder, [*PARTS[kind], *PARTS["fact"] * is_fact], rows)
                yield Case(archive, kind, features, relevant * is_here[pool.segment_of[rows]], words, wanted)


def fact_case(question: JudgedQuestion, snapshot: Snapshot) -> Case:
    finder = Finder(make_plan(question.text, snapshot), snapshot)
    relevant = [
        question.is_answered(segment.meeting.id, " ".join(line.text for line in passage.lines))
        for segment in finder.pool.segments
        for passage in segment.passages
    ]
    return Case(question.archive, "fact", features_of(finder, PARTS["fact"]), np.array(relevant))


def sentence_case(question: JudgedQuestion, snapshot: Snapshot) -> Case:
    found = sentence_candidates(Finder(make_plan(question.text, snapshot), snapshot))
    relevant = [question.is_answered(it.segment.meeting.id, it.text) for it in found.statements]
    return Case(question.archive, "sentence", {"sentence": found.features}, np.array(relevant))


def fit(cases: Sequence[Case], parts: Sequence[str], kind: str) -> np.ndarray:
    """Newton's method on the cross-entropy between a softmax over passages and their shares of the answer."""
    cases = [case for case in cases if case.relevant.any()]
    features = np.concatenate([case.matrix(parts) for case in cases])
    target = np.concatenate([case.relevant / case.relevant.sum() for case in cases])
    sizes = [len(case.relevant) for case in cases]
    starts = np.cumsum(sizes) - sizes
    penalty = np.diag(PENALTIES.get(kind, PENALTIES["other"]) * len(cases) * (features.std(axis=0) + 0.1) ** 2)
    weights = np.zeros(features.shape[1])
    for step in (0.1, 0.2, 0.4, 0.7, 1, 1, 1, 1):
        shares = np.exp(features @ weights.astype(np.float32))
        shares /= np.repeat(np.add.reduceat(shares, starts), sizes)
        weighted = features * shares[:, None]
        means = np.add.reduceat(weighted, starts)
        slope = (shares - target).astype(np.float32) @ features + penalty @ weights
        weights -= step * np.linalg.solve(weighted.T @ features - means.T @ means + penalty, slope)
    return weights


def by_name(cases: Sequence[Case], parts: Sequence[str], kind: str) -> dict[str, dict[str, float]]:
    weights = iter(fit(cases, parts, kind).round(2).tolist())
    return {part: {name: next(weights) + 0.0 for name in cases[0].features[part]} for part in parts}


def merit(case: Case, scores: np.ndarray) -> float:
    """Recall within the budget for a discussion, and else the reciprocal rank of the answer."""
    order = np.argsort(-scores, kind="stable")
    if case.words is None:
        return float(case.relevant.any() / (1 + case.relevant[order].argmax()))
    words = case.words[order]
    return float(case.relevant[order] @ (np.clip(BUDGET - (words.cumsum() - words), 0, words) / words) / case.wanted)


def held_out(cases: Sequence[Case], parts: Sequence[str], kind: str) -> float:
    """Each archive counts alike."""
    means = []
    for archive in dict.fromkeys(case.archive for case in cases if case.kind == kind):
        weights = fit([case for case in cases if case.archive != archive], parts, kind)
        means.append(np.mean([merit(it, it.matrix(parts) @ weights) for it in cases if it.archive == archive]))
    return float(np.mean(means))


def training_sets(qmsum: Sequence[Case], facts: Sequence[Case]) -> dict[str, list[Case]]:
    """Keywords have no judgements of their own, and borrow those of discussions."""
    sets = {kind: [it for it in qmsum if it.kind == kind] for kind in ("discussion", "discussion in one meeting")}
    borrowed = [it for it in sets["discussion"] if "signs" in it.features][::EVERY]
    return {"keywords": sets["discussion"], "fact": [*facts, *borrowed], **sets}


def check(sets: Mapping[str, Sequence[Case]]) -> None:
    for kind in "fact", "discussion", "discussion in one meeting":
        whole = held_out(sets[kind], PARTS[kind], kind)
        print(f"{kind}: {whole:.3f}")
        for part in PARTS[kind]:
            without = held_out(sets[kind], [other for other in PARTS[kind] if other != part], kind)
            print(f"  without {part}: {without - whole:+.3f}", flush=True)


def save(weights: Mapping[str, Mapping]) -> None:
    WEIGHTS.write_text("{\n" + ",\n".join(f'"{kind}": {json.dumps(it)}' for kind, it in weights.items()) + "\n}\n")
    fitted.cache_clear()


def train(sets: Mapping[str, Sequence[Case]], questions: Sequence[JudgedQuestion], snapshots: Mapping) -> None:
    """Sentences are chosen from the best passages, so their weights are fitted second."""
    weights = {kind: by_name(cases, PARTS[kind], kind) for kind, cases in sets.items()}
    save(fitted() | weights)
    sentences = [sentence_case(it, snapshots[it.archive]) for it in questions]
    save(weights | {"sentence": by_name(sentences, ["sentence"], "sentence")})


def probe() -> provenance.Probe:
    found: dict[str, list] = {"settings": [BUDGET, PASSAGES, EVERY, *PENALTIES.values()]}
    with probed_archive() as snapshot:
        for text in PROBED_QUESTIONS:
            finder = Finder(make_plan(text, snapshot), snapshot)
            parts = features_of(finder, list(dict.fromkeys(part for parts in PARTS.values() for part in parts)))
            for part, features in (parts | {"sentence": sentence_candidates(finder).features}).items():
                for name, values in features.items():
                    found.setdefault(f"{part}: {name}", []).extend(values)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "qmsum", "archives", "questions":
        parser.add_argument(name, type=Path)
    parser.add_argument("--indexes", type=Path, help="keep the indexes in this folder, and use those that it has")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    questions = [it for it in load_questions(arguments.questions) if it.answers]
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.indexes or Path(scratch)
        qmsum = [case for archive in qmsum_archives(arguments.qmsum, folder) for case in qmsum_cases(*archive)]
        snapshots = {
            name: indexed(arguments.archives / name, folder / name) for name in {it.archive for it in questions}
        }
        sets = training_sets(qmsum, [fact_case(it, snapshots[it.archive]) for it in questions])
        if arguments.check:
            check(sets)
            return
        train(sets, questions, snapshots)
    archives = [arguments.archives / name for name in snapshots]
    data = {"QMSum train": [arguments.qmsum], "public archives": archives, "their questions": [arguments.questions]}
    provenance.record("ranking", WEIGHTS, probe(), data)


if __name__ == "__main__":
    main()
