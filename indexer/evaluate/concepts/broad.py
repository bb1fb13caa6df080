"""Whether a broad concept finds the news items that Reuters' editors filed under its narrower kinds."""

import json
import random
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from annotate.errors import MinutebookError
from annotate.settings import Settings
from indexer.archive import Archive
from indexer.backends.opening import open_backend
from indexer.evaluate.datasets import expecting
from indexer.evaluate.report import Row, Table, measured
from indexer.evaluate.reuters import NewsItem
from indexer.evaluate.search.metrics import ranking_measures
from indexer.evaluate.statistics import Estimate
from indexer.ingest.indexing import index_paths
from indexer.search.query.model import Query

HITS = 1000


def read_categories(path: Path, items: Sequence[NewsItem]) -> dict[str, set[str]]:
    """From JSON such as `{"cereal": ["wheat", "corn"]}`, each broad word and the numbers of the items under it."""
    with expecting(path, "categories"):
        categories = {
            word: {str(number) for number, item in enumerate(items) if item.topics.intersection(topics)}
            for word, topics in json.loads(path.read_bytes()).items()
        }
    if empty := [word for word, relevant in categories.items() if not relevant]:
        raise MinutebookError(f"{path}: no item has a topic that is listed under {empty[0]!r}")
    return categories


def broad_tables(
    items: Sequence[NewsItem], categories: Mapping[str, Collection[str]], settings: Settings
) -> list[Table]:
    """Indexes the items in a temporary folder, and searches it as a user would."""
    shuffled = random.Random(0).sample([str(number) for number in range(len(items))], min(HITS, len(items)))
    with tempfile.TemporaryDirectory() as scratch:
        records, location = Path(scratch) / "items", str(Path(scratch) / "index")
        records.mkdir()
        for number, item in enumerate(items):
            (records / f"{number}.txt").write_text(item.text, encoding="utf-8")
        index_paths([records], open_backend(location), settings)
        archive = Archive(location)
        scores = {
            word: {
                "concept": average_precision(_meetings(archive, Query(concepts=(word,))), relevant),
                "keyword": average_precision(_meetings(archive, Query(word)), relevant),
                "random order": average_precision(shuffled, relevant),
            }
            for word, relevant in categories.items()
        }
    means = [
        measured("concept", [{"MAP": it["concept"]} for it in scores.values()]),
        measured("keyword", [{"MAP": it["keyword"]} for it in scores.values()], "baseline"),
        measured("random order", [{"MAP": it["random order"]} for it in scores.values()], "control"),
    ]
    each = [Row(word, {name: Estimate(value) for name, value in it.items()}) for word, it in scores.items()]
    return [
        Table("Reuters, broad words", means, f"{len(categories)} words, {len(items):,} items, {HITS:,} hits a word."),
        Table("Reuters, average precision of each word", each),
    ]


def average_precision(ranked: Iterable[str], relevant: Collection[str]) -> float:
    """An item counts at its first hit."""
    return ranking_measures(list(dict.fromkeys(ranked)), dict.fromkeys(relevant, 1))["MAP"]


def _meetings(archive: Archive, query: Query) -> list[str]:
    if query.concepts and not archive.find_concepts(query.concepts[0]):
        return []
    return [hit.meeting.id for hit in archive.search(query, limit=HITS, facets=False).hits]
