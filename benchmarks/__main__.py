"""python -m benchmarks --data DIR --words 5e6 --words 50e6 [--server URL]"""

import platform
import secrets
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from annotate.records import Meeting
from benchmarks import archive, editing, engines, indexing, queries, stages
from benchmarks.measuring import Figure
from indexer.backends.opening import open_backend
from indexer.ingest.workers import available_cores

PARTS = ("stages", "index", "queries", "start", "edits", "large")


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True, help="The folder with qmsum/.")
@click.option("--words", type=click.FloatRange(1), multiple=True, help="An archive's size; repeatable.")
@click.option("--server", metavar="URL", help="Also measure on this server, such as http://localhost:9200.")
@click.option("--folder/--no-folder", default=True, help="Whether to measure the embedded index.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS, help="Only this; repeatable.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep archives here, and all indexes, for later runs.")
@click.option("--records", type=click.Path(exists=True, path_type=Path), multiple=True, help="Also index this folder.")
@click.option("--times", type=click.IntRange(1, 12), default=1, help="And then so many rounds of its text files.")
def main(
    data: Path,
    words: tuple[float, ...],
    server: str | None,
    folder: bool,
    parts: tuple[str, ...],
    keep: Path | None,
    records: tuple[Path, ...],
    times: int,
) -> None:
    """Print Minutebook's speed, memory and size as Markdown tables, each figure beside a peer's from the same run."""
    click.echo(f"{available_cores()} cores, {platform.platform()}, Python {platform.python_version()}")
    meetings, questions = archive.real_meetings(data), archive.real_questions(data)
    if "stages" in parts:
        _print("Single stages, on one core", stages.stage_figures(meetings))
    yake = stages.yake_rate(meetings) if records or "index" in parts else 0.0
    for own in records:
        _print(own.name, indexing.own_records(own, yake))
        if times > 1:
            with TemporaryDirectory() as rounds:
                _print(f"{times} times", indexing.own_records(archive.repeated(own, times, Path(rounds)), yake))
    # For each backend, the times for a word at the smallest size.
    smallest: dict[tuple[str, str], tuple[str, float]] = {}
    for size in sorted(map(int, words)) if set(parts) - {"stages"} else ():
        with ExitStack() as stack:
            work = (keep or Path(stack.enter_context(TemporaryDirectory()))).absolute() / str(size)
            corpus = archive.build(meetings, size, work / "records")
            if "large" in parts and size == int(max(words)):
                _print("One large record", indexing.one_large_record(corpus))
            locations = {"Folder": str(work / "index")} if folder else {}
            if server:
                locations["Server"] = (
                    f"{server.rstrip('/')}/minutebook-benchmark-{size if keep else secrets.token_hex(4)}"
                )
                if not keep:
                    stack.callback(engines.delete_from_server, locations["Server"])
            for backend, location in locations.items():
                figures = _figures(meetings, questions, corpus, location, parts, yake)
                sizes = f"{corpus.words:,} words in {len(corpus.files):,} meetings, {corpus.distinct_words:,} distinct"
                _print(f"{backend}: {sizes}", _with_scaling(figures, smallest, backend, corpus))


def _figures(
    meetings: list[Meeting],
    questions: list[str],
    corpus: archive.Corpus,
    location: str,
    parts: tuple[str, ...],
    yake: float,
) -> Iterator[Figure]:
    if "index" in parts:
        yield from indexing.first_run(corpus, location, yake)
    elif set(parts) - {"stages", "large"} and not open_backend(location).exists():
        raise click.UsageError("These parts need an index: add --part index, or --keep the folder of an earlier run.")
    if "queries" in parts:
        yield from queries.query_figures(meetings, questions, location)
    if "start" in parts:
        yield from queries.start_up(location)
    if "edits" in parts:
        yield from editing.edit_figures(corpus, location)


def _with_scaling(
    figures: Iterable[Figure], smallest: dict[tuple[str, str], tuple[str, float]], backend: str, corpus: archive.Corpus
) -> Iterator[Figure]:
    for figure in figures:
        if figure.measure.startswith(indexing.PER_WORD):
            peer, value = smallest.setdefault((backend, figure.measure), (f"at {corpus.words:,} words", figure.value))
            figure = figure._replace(peer=peer, peer_value=value)
        yield figure


def _print(title: str, figures: Iterable[Figure]) -> None:
    click.echo(f"\n### {title}\n\n| Measure | Minutebook | Peer | Ratio |\n| --- | --- | --- | --- |")
    for figure in figures:
        click.echo(figure.row())


if __name__ == "__main__":
    main()
