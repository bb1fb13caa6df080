"""Reuters-21578: news items with the topics that editors filed them under."""

import html
import json
import re
from pathlib import Path
from typing import NamedTuple

from indexer.evaluate.datasets import data_files, expecting

# Shorter items are mostly tables of figures.
FEWEST_WORDS = 100


class NewsItem(NamedTuple):
    id: str
    title: str
    body: str
    topics: frozenset[str]

    @property
    def text(self) -> str:
        """Headlines are in capitals, which would read as acronyms."""
        return f"{self.title.capitalize()}.\n\n{' '.join(self.body.split())}\n"


def read_reuters(path: Path) -> list[NewsItem]:
    """JSON lines, or the published `.sgm` files, of which the longer items that have a topic are taken."""
    published = path.suffix == ".sgm" or (path.is_dir() and any(path.rglob("*.sgm")))
    items = []
    for file in data_files(path, "*.sgm" if published else "*.jsonl", "Reuters"):
        with expecting(file, "Reuters"):
            items += _published(file) if published else _json_lines(file)
    return items


def _json_lines(file: Path) -> list[NewsItem]:
    rows = [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]
    return [
        NewsItem(str(row["id"]), row["title"].strip(), row["body"].strip(), frozenset(row["topics"])) for row in rows
    ]


def _published(file: Path) -> list[NewsItem]:
    """The files are SGML with control characters, which no XML parser takes."""

    def inside(tag: str, text: str) -> list[str]:
        return re.findall(f"<{tag}>(.*?)</{tag}>", text, re.DOTALL)

    items = []
    for id_, item in re.findall(r'<REUTERS [^>]*NEWID="(\d+)">(.*?)</REUTERS>', file.read_text("latin-1"), re.DOTALL):
        title, body, topics = ("".join(inside(tag, item)) for tag in ("TITLE", "BODY", "TOPICS"))
        items.append(NewsItem(id_, html.unescape(title), html.unescape(body), frozenset(inside("D", topics))))
    return [item for item in items if item.topics and len(item.body.split()) >= FEWEST_WORDS]
