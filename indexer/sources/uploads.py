"""Records that were given as bytes. The store keeps the bytes, so that better readers can read them again."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from annotate.errors import MinutebookError
from indexer.options import ReadChoices
from indexer.readers.base import ReadOptions
from indexer.readers.packed import write_numbered
from indexer.report import Entry
from indexer.sources.discovery import FileGroup, discover
from indexer.sources.folders import entries_of, read_files
from indexer.sources.jobs import SourceJob, SourceListing, SourceReading
from indexer.sources.origins import UPLOAD, Content, Origin, checksum, digest, is_upload, shown_path
from indexer.sources.read_options import Choices
from indexer.sources.reader_version import reader_version

_LONGEST_NAME_BYTES = 255


def find_uploads(
    files: Iterable[tuple[str, bytes]],
    spool: Path,
    given: ReadChoices,
    new_key: Callable[[], str],
    stored: Mapping[str, Origin],
    remembered: Mapping[str, Mapping[str, str]],
) -> SourceListing:
    """Files that are uploaded together are grouped as those of a folder are. `spool` holds them while they are read."""
    known = {path: content for it in stored.values() for path, content in it.contents.items() if is_upload(path)}
    contents: dict[str, Content] = {}
    uploads, paths, entries = {}, {}, []
    for name, data in files:
        try:
            path = f"{UPLOAD}{checksum(data)}/{_relative_name(name)}"
            if path not in contents:
                paths[_spool(spool, path, data)] = path
                contents[path] = known.get(path) or Content(checksum(data), new_key())
                uploads[contents[path].stamp] = data
        except MinutebookError as error:
            entries.append(Entry(name, "failed", str(error)))
    choices = Choices(remembered, contents, given)
    jobs, skipped = _jobs(spool, paths, contents, choices, stored)
    return SourceListing(list(contents), jobs, choices, entries + skipped, uploads=uploads)


def outdated_uploads(
    spool: Path,
    stored: Mapping[str, Origin],
    choices: Choices,
    load: Callable[[Iterable[str]], Mapping[str, bytes]],
) -> list[SourceJob]:
    """The uploads that an earlier version of the readers read. One whose bytes the store lacks stays as it is."""
    outdated = {
        tuple(origin.contents): origin.contents
        for origin in stored.values()
        if any(map(is_upload, origin.contents)) and origin.fingerprint != _fingerprint(origin.contents, choices)
    }
    jobs = []
    for number, contents in enumerate(outdated.values()):
        found = load(content.stamp for content in contents.values())
        if all(content.stamp in found for content in contents.values()):
            folder = spool / str(number)
            paths = {_spool(folder, path, found[content.stamp]): path for path, content in contents.items()}
            jobs += _jobs(folder, paths, contents, choices, stored)[0]
    return jobs


def _relative_name(name: str) -> str:
    """Folders may say what the body or the date is, so they stay, but none may lead upwards."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    too_long = any(len(part.encode(errors="replace")) > _LONGEST_NAME_BYTES for part in parts)
    if not parts or too_long or not "".join(parts).replace("\xa0", "").replace("\u202f", "").isprintable():
        raise MinutebookError("this cannot be the name of a file")
    return "/".join(parts)


def _spool(folder: Path, path: str, data: bytes) -> Path:
    """Where the file now lies, below the folder."""
    return write_numbered(folder / shown_path(path), data).relative_to(folder)


def _jobs(
    folder: Path,
    paths: Mapping[Path, str],
    contents: Mapping[str, Content],
    choices: Choices,
    stored: Mapping[str, Origin],
) -> tuple[list[SourceJob], list[Entry]]:
    def below(files: Iterable[Path]) -> tuple[Path, ...]:
        return tuple(file.relative_to(folder) for file in files)

    discovery, jobs = discover([folder]), []
    for found in discovery.groups:
        files, lists = below(found.files), below(found.name_lists)
        # One file that is sent alone is meant, whatever it looks like.
        group = FileGroup(Path(), files, lists, files if len(paths) == 1 else ())
        own = tuple(paths[file] for file in files)
        used = {paths[file]: contents[paths[file]] for file in files + lists}
        previous = {id_: origin for id_, origin in stored.items() if not set(own).isdisjoint(origin.files)}
        reader = partial(_read, folder, group, choices.options(own[0]), {str(file): paths[file] for file in files})
        jobs.append(SourceJob("", own, used, _fingerprint(used, choices), reader, previous))
    return jobs, entries_of(it._replace(path=it.path.relative_to(folder)) for it in discovery.skipped)


def _fingerprint(contents: Mapping[str, Content], choices: Choices) -> str:
    return digest(sorted(contents), choices.options(next(iter(contents))), reader_version())


def _read(folder: Path, group: FileGroup, options: ReadOptions, paths: Mapping[str, str]) -> SourceReading:
    # In a worker. From inside, the temporary folder's name cannot be taken for a series or end up in a citation.
    with contextlib.chdir(folder):
        reading = read_files(group, options)
    return reading._replace(
        meetings=[it._replace(files=tuple(paths[file] for file in it.files)) for it in reading.meetings],
        entries=[it._replace(path=paths[it.path]) for it in reading.entries],
        withheld=[paths[file] for file in reading.withheld],
    )
