"""Infers from a file's folder and name which meeting it belongs to. No file is opened."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from pathlib import Path

from indexer.readers.details import filenames
from indexer.readers.details.dates import date_of_path

# A dated folder with more records than this is a day's export or backup, not one meeting's folder.
_MOST_FILES_OF_A_MEETING = 30
_shared_path = lru_cache(maxsize=256)(Path)


def filed_together(root: Path, files: list[Path]) -> Iterator[list[Path]]:
    """The files of one day, or else of one name, whichever folders sort them by kind or by date."""
    sizes = Counter(map(meeting_folder, files))
    by_meeting: dict[Hashable, list[Path]] = defaultdict(list)
    for path in files:
        folder = meeting_folder(path)
        date = filenames.date_of_name(path)
        if not date and folder and sizes[folder] <= _MOST_FILES_OF_A_MEETING:
            date = date_of_path(folder)
        by_meeting[(_home(folder_of(path), root, True), date.days) if date else _by_name(path, root)].append(path)
    for together in by_meeting.values():
        parts: dict[Hashable, list[Path]] = defaultdict(list)
        for path in together:
            crowded = len(together) > _MOST_FILES_OF_A_MEETING
            parts[(meeting_folder(path) or _by_name(path, root)) if crowded else None].append(path)
        yield from parts.values()


def folder_of(path: Path) -> Path:
    """As `path.parent`, but one object for all the files of a folder, since a new path is slow to hash."""
    return _shared_path(*path.parts[:-1])


def meeting_folder(path: Path) -> Path | None:
    """The dated folder that holds the file, perhaps in a subfolder such as "transcript"."""
    return _dated(folder_of(path))


@lru_cache(maxsize=256)
def _dated(folder: Path) -> Path | None:
    if folder.name and filenames.is_shelf(folder.name):
        return _dated(folder.parent)
    return folder if date_of_path(folder) else None


def label(path: Path) -> frozenset[str]:
    """The words that tell the file's meeting from others of that day: those of its name and of its dated folder."""
    folder, named = meeting_folder(path), filenames.date_of_name(path)
    filed = folder and date_of_path(folder)
    # Minutes may lie in the folder of the later meeting that approved them.
    own = folder.name if folder and filed and (not named or named.days == filed.days) else ""
    return frozenset((*filenames.label(path.stem), *filenames.label(own)))


def _by_name(path: Path, root: Path) -> Hashable:
    return _home(folder_of(path), root, False), filenames.label(path.stem)


@lru_cache(maxsize=256)
def _home(folder: Path, root: Path, dated: bool) -> tuple[str, ...]:
    """The names of the folders below the root, less those of a kind of file and, for a `dated` file, of a time."""
    if folder == root or not folder.name:
        return ()
    sorts = filenames.is_shelf(folder.name) or (dated and filenames.is_period(folder))
    return (*_home(folder.parent, root, dated), *(() if sorts else (folder.name,)))
