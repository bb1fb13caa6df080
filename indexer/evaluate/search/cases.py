"""Queries with the turns that answer them, and TREC files."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from annotate.errors import MinutebookError
from annotate.text.words import TOKEN
from indexer.backends import fields
from indexer.backends.clauses import AnyOf
from indexer.evaluate.datasets import expecting
from indexer.evaluate.qmsum import load_qmsum
from indexer.evaluate.search.metrics import Place
from indexer.search.query.json_lines import read_query_lines
from indexer.search.query.model import Query
from indexer.search.snapshot import Snapshot

Spans = Sequence[tuple[str, range]]


class JudgedQuery(NamedTuple):
    id: str
    query: Query
    # The words of each relevant turn. None are known of a query that only qrels judge.
    turns: Mapping[Place, int]
    # By TREC document id.
    segments: Mapping[str, int]

    @property
    def meetings(self) -> list[str]:
        return sorted({meeting for meeting, _ in self.turns})


def document_id(meeting: str, segment: int) -> str:
    return f"{quote(meeting, errors='replace')}#{segment}"


def word_count(text: str) -> int:
    return len(TOKEN.findall(text))


def load_cases(path: Path, snapshot: Snapshot) -> list[JudgedQuery]:
    """A `.jsonl` file of judgements, or else QMSum's files."""

    @cache
    def words_of(meeting: str) -> dict[tuple[int, int], int]:
        """By segment and turn."""
        words: Counter[tuple[int, int]] = Counter()
        for segment in snapshot.reader.scan(AnyOf(fields.MEETING, (meeting,))):
            for line in (line for passage in segment.passages for line in passage.lines):
                words[segment.number, line.turn] += word_count(line.text)
        if not words:
            raise MinutebookError(f"{path}: in the index, {snapshot.no_meeting(meeting)}")
        return words

    def case(id_: str, query: Query, spans: Spans) -> JudgedQuery:
        """A segment is relevant if it has a quarter of the answer, or is half answer, or has the most of it."""
        turns: Counter[Place] = Counter()
        held: Counter[str] = Counter()
        sizes: Counter[str] = Counter()
        for meeting in dict.fromkeys(meeting for meeting, _ in spans):
            judged = [span for other, span in spans if other == meeting]
            for (segment, turn), words in words_of(meeting).items():
                document = document_id(meeting, segment)
                sizes[document] += words
                if words and any(turn in span for span in judged):
                    turns[meeting, turn] += words
                    held[document] += words
        if not spans:
            return JudgedQuery(id_, query, {}, {})
        if not turns:
            raise MinutebookError(f"{path}: no relevant turn of query {id_} has any words in the index")
        enough = min(held.total() / len(spans) / 4, max(held.values()))
        return JudgedQuery(
            id_, query, turns, {it: 1 for it, words in held.items() if words >= min(enough, sizes[it] / 2)}
        )

    judged = (
        list(read_query_lines(path, Query(), _judgement)) if path.suffix == ".jsonl" else _read_qmsum(path, snapshot)
    )
    if len({id_ for id_, _, _ in judged}) < len(judged):
        raise MinutebookError(f"{path}: two queries have the same id")
    return [case(*each) for each in judged]


def read_run(path: Path) -> dict[str, list[str]]:
    """Each query's documents, by score as trec_eval orders them."""
    scored = defaultdict(list)
    with expecting(path, "TREC run"):
        for query, _, document, _, score, _ in filter(None, map(str.split, path.read_text("utf-8-sig").splitlines())):
            scored[query].append((float(score), document))
    return {query: list(dict.fromkeys(it for _, it in sorted(rows, reverse=True))) for query, rows in scored.items()}


def read_qrels(path: Path) -> dict[str, dict[str, int]]:
    grades: dict[str, dict[str, int]] = defaultdict(dict)
    with expecting(path, "TREC qrels"):
        for query, _, document, grade in filter(None, map(str.split, path.read_text("utf-8-sig").splitlines())):
            grades[query][document] = int(grade)
    return dict(grades)


def write_trec(folder: Path, cases: Sequence[JudgedQuery], run: Mapping[str, Sequence[str]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    qrels = (f"{case.id} 0 {document} {grade}\n" for case in cases for document, grade in case.segments.items())
    (folder / "qrels.txt").write_text("".join(qrels), "utf-8")
    rows = (f"{id_} Q0 {it} {rank} {-rank} minutebook\n" for id_ in run for rank, it in enumerate(run[id_], 1))
    (folder / "run.txt").write_text("".join(rows), "utf-8")


def _judgement(row: dict[str, Any], query: Query, number: int) -> tuple[str, Query, Spans]:
    id_, spans = row.get("id"), []
    for span in row.get("relevant", []) if isinstance(row.get("relevant", []), list) else [None]:
        match span:
            case {"meeting": str(meeting), "first_turn": int(first), "last_turn": int(last)} if 0 <= first <= last:
                spans.append((meeting, range(first, last + 1)))
            case _:
                raise ValueError("relevant must be a list of objects with meeting, first_turn and last_turn")
    # A TREC file's columns are split at spaces.
    return "_".join(str(number if id_ is None else id_).split()), query, spans


def _read_qmsum(path: Path, snapshot: Snapshot) -> list[tuple[str, Query, Spans]]:
    """An index's ids start with the folders that the files were in."""
    ids = {id_.rpartition("/")[2]: id_ for id_ in snapshot.totals(fields.MEETING)}
    return [
        (query.id, Query(query.text), [(ids.get(it.meeting.id, it.meeting.id), span) for span in query.spans])
        for it in load_qmsum(path)
        for query in it.queries
    ]
