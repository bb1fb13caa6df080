"""Whole `index` commands: a first run, one that finds nothing changed, and the memory for one large record."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.archive import Corpus
from benchmarks.engines import index_plainly, size_on_disk
from benchmarks.measuring import MINUTEBOOK, Figure, command_seconds, cost_of, largest_process, seconds
from minutebook import Archive

_PEER_FILES = 600
_LARGE_WORDS = 800_000
PER_WORD = "Indexing time for a word"


def first_run(corpus: Corpus, location: str, yake: float) -> Iterator[Figure]:
    spent, used, peak, own, yardstick = cost_of(MINUTEBOOK, "index", corpus.folder, "--index", location, "--rebuild")
    sample = corpus.files[:_PEER_FILES]
    share = sum(file.stat().st_size for file in sample) / corpus.size
    with TemporaryDirectory() as folder:
        plain = corpus.words * share / seconds(lambda: index_plainly(sample, Path(folder)))
    yield Figure("Indexing, whole command", corpus.words / spent, "words/s", "YAKE", yake)
    yield Figure("Indexing, whole command", corpus.words / spent, "words/s", "tantivy, keywords only", plain)
    yield Figure(f"{PER_WORD}, by the clock", 1e6 * spent / corpus.words, "µs")
    yield Figure(f"{PER_WORD}, by the yardstick", 1e6 * spent / corpus.words / yardstick, "millionths")
    yield Figure("Processor time for a word, without a server's", 1e6 * used / corpus.words, "µs")
    yield Figure("Peak memory, all processes", peak / 1e6, "MB")
    yield Figure("The same, without mapped files", own / 1e6, "MB")
    yield Figure("Index on disk", size_on_disk(location) / 1e6, "MB", "the plain text", corpus.size / 1e6)
    again = command_seconds(MINUTEBOOK, "index", corpus.folder, "--index", location, runs=3)
    yield Figure("Indexing again, nothing changed", again, "s", "the first run", spent)


def one_large_record(corpus: Corpus) -> Iterator[Figure]:
    """The archive's first meetings as one transcript."""
    with TemporaryDirectory() as folder:
        record, words = Path(folder, "large.txt"), 0
        with record.open("wb") as joined:
            for text in (file.read_bytes() for file in corpus.files if words < _LARGE_WORDS):
                joined.write(text)
                words += len(text.split())
        peak = largest_process(MINUTEBOOK, "index", record, "--index", Path(folder, "index"))
    yield Figure(f"Peak memory of the largest process, for one record of {words:,} words", peak / 1e6, "MB")


def own_records(records: Path, yake: float) -> Iterator[Figure]:
    """A first run on any folder. Minutes, PDFs and small files cost in other places than transcripts do."""
    with TemporaryDirectory() as folder:
        cost = cost_of(MINUTEBOOK, "index", records, "--index", folder)
        overview = Archive(folder).overview()
    name = f"Indexing {overview.word_count:,} words in {overview.meeting_count:,} records"
    yield Figure(name, overview.word_count / cost.seconds, "words/s", "YAKE", yake)
    for_a_word = 1e6 * cost.seconds / overview.word_count
    yield Figure(f"{PER_WORD}, by the clock", for_a_word, "µs")
    yield Figure(f"{PER_WORD}, by the yardstick", for_a_word / cost.yardstick_seconds, "millionths")
    yield Figure("Peak memory, all processes", cost.peak_bytes / 1e6, "MB")
