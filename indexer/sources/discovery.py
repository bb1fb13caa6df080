"""Walks the paths that the user gave and groups the files that may be one meeting. No file is opened."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, NamedTuple

from indexer.readers.details import filenames
from indexer.readers.registry import readers, why_unread
from indexer.sources.links import why_not_followed
from indexer.sources.path_hints import filed_together, folder_of

# "read": a meeting's text came from it. "joined": a chat, an agenda or notes, added to the meeting of another file.
Status = Literal["read", "joined", "skipped", "failed"]

_NAME_LIST = re.compile(r"abbreviations|attendees|delegates|initials|members|participants|people|roster|speakers")
_NAME_LIST_SUFFIXES = (".txt", ".md", ".csv", ".tsv")
_HOUSEKEEPING = re.compile(r"licen[cs]e|copying|contributing|code_of_conduct")
# Either makes a folder an index.
_INDEX_FILES = ("minutebook.json", "records.sqlite")


class FileReport(NamedTuple):
    """What became of a file, or of a folder that was not entered. The reason does not repeat the path."""

    path: Path
    status: Status
    reason: str = ""
    # It must not be indexed although it could be read, so an index should drop what it holds of it.
    withheld: bool = False
    lacks_program: bool = False


@dataclass(frozen=True)
class FileGroup:
    """Files to read together. Paths are absolute. They may turn out to be one meeting, or several."""

    # The folder that the user gave, or the one that holds a file given directly. Ids start below it.
    root: Path
    files: tuple[Path, ...]
    # Lists such as delegates.txt that may spell out the speakers' abbreviations, nearest first.
    name_lists: tuple[Path, ...] = ()
    # The files that the user gave directly. They are read even if they look like a cover page or an export.
    named: tuple[Path, ...] = ()
    # The patterns that exclude files, if one of these holds others.
    exclude: tuple[str, ...] = ()


@dataclass(frozen=True)
class Discovery:
    """Every file is in one group or in `skipped`, where a path that is missing or unreadable has failed."""

    groups: tuple[FileGroup, ...]
    skipped: tuple[FileReport, ...]


def discover(
    paths: Iterable[Path | str],
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    excluded_before: Mapping[str, Sequence[str]] | None = None,
) -> Discovery:
    """Patterns are matched against each name, and against the path below the folder given.

    `excluded_before` has the patterns of earlier runs, by the folder that they were given for.
    """
    # Outer folders first, so that a file named twice gets the same id whatever the order.
    places = sorted({Path(os.path.abspath(path)) for path in paths})  # noqa: PTH100 (links keep their names)
    walk = _FolderWalk(places, include, exclude, excluded_before or {})
    found: dict[Path, list[Path]] = defaultdict(list)
    for path in places:
        if not os.path.isdir(path):  # noqa: PTH112 (never raises)
            if walk.takes(path, path.parent, named=True):
                found[path.parent].append(path)
        elif reason := walk.why_excluded(path, path):
            walk.withhold(path, f"a folder {reason}")
        else:
            found[path] += walk.folder(path)
    groups = [group for root, files in found.items() for group in _groups(root, files, set(places))]
    return Discovery(tuple(map(walk.with_exclusions, groups)), tuple(walk.skipped.values()))


def is_name_list(path: Path) -> bool:
    return path.suffix.lower() in _NAME_LIST_SUFFIXES and bool(_NAME_LIST.fullmatch(path.stem.lower()))


class _FolderWalk:
    def __init__(
        self, places: list[Path], include: Sequence[str], exclude: Sequence[str], before: Mapping[str, Sequence[str]]
    ) -> None:
        self.include, self.exclude = include, exclude
        self.before = {Path(place): patterns for place, patterns in before.items() if patterns}
        # Where links may lead, and the name by which each such place is reached.
        self.inside = {_real(place): place for place in places}
        self.skipped: dict[Path, FileReport] = {}
        self.seen: set[Path] = set()
        self.entered: set[Path] = set()

    def folder(self, root: Path) -> Iterator[Path]:
        waiting, links = [root], list[Path]()
        # Links wait, so that a folder that is reached both ways goes by its own name.
        while waiting or links:
            folder = (waiting or links).pop()
            if _real(folder) in self.entered:
                if folder != root:
                    self.leave(folder, "a link to a folder that is read already")
                continue
            self.entered.add(_real(folder))
            self.skipped.pop(folder, None)
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
            except OSError as error:
                self.leave(folder, f"the folder cannot be opened ({error.strerror})", "failed")
                continue
            if folder != root and any(entry.name in _INDEX_FILES for entry in entries):
                self.withhold(folder, "an index of Minutebook")
                continue
            inner: list[Path] = []
            for entry in entries:
                path = folder / entry.name
                is_plain_file = entry.is_file(follow_symlinks=False)
                if is_plain_file or not os.path.isdir(path):  # noqa: PTH112
                    if self.takes(path, root, named=False, is_plain_file=is_plain_file):
                        yield path
                elif self.enters(path, root):
                    (links if entry.is_symlink() else inner).append(path)
            waiting += reversed(inner)

    def enters(self, folder: Path, root: Path) -> bool:
        named = any(folder.name in pattern.split("/") for pattern in self.include)
        target = _real(folder)
        if reason := self.why_excluded(folder, root):
            self.withhold(folder, f"a folder {reason}")
        elif (folder.name.startswith(".") or folder.name == "__MACOSX") and not named:
            self.leave(folder, "a hidden folder: give its own path to have it read")
        elif self.own_name(target):
            return True
        elif reason := why_not_followed(folder, target, root):
            self.withhold(folder, reason)
        else:
            self.inside[target] = folder
            return True
        return False

    def takes(self, path: Path, root: Path, named: bool, is_plain_file: bool = False) -> bool:
        if path in self.seen:
            return False
        suffix = path.suffix.lower()
        exists = is_plain_file or os.path.exists(path)  # noqa: PTH110
        is_link = not is_plain_file and os.path.islink(path)  # noqa: PTH114
        if reason := self.why_excluded(path, root):
            self.withhold(path, reason)
        elif named and not exists:
            self.leave(path, "there is no such file or folder", "failed")
        elif not named and self.include and not _matching(self.include, path.relative_to(root).as_posix()):
            self.leave(path, "no --include pattern matches it")
        elif not named and path.name.startswith((".", "~$")):
            self.leave(path, "a hidden or temporary file")
        elif not exists and (not suffix or suffix in readers()):
            self.leave(path, "a link to something that is missing", "failed")
        elif suffix not in readers():
            self.leave(path, why_unread(suffix))
        elif not named and is_link and not self.own_name(_real(path)):
            self.withhold(path, "a link to a file outside: give that file's path to have it read")
        elif not named and _HOUSEKEEPING.fullmatch(path.stem.lower()):
            self.leave(path, "it describes the folder: give its own path to have it read")
        elif not (is_plain_file or path.is_file()):
            self.leave(path, "not a regular file")
        else:
            self.seen.add(path)
            self.skipped.pop(path, None)
            return True
        return False

    def own_name(self, target: Path) -> Path | None:
        """The path by which a link's target is reached without the link, or None if it lies outside."""
        place = next((place for place in (target, *target.parents) if place in self.inside), None)
        return place and self.inside[place] / target.relative_to(place)

    def why_excluded(self, path: Path, root: Path) -> str | None:
        """What is excluded is so by any link to it as well."""
        if not (self.exclude or self.before):
            return None
        for name in {path, self.own_name(_real(path)) or path}:
            for place, patterns in ((root, self.exclude), *self.before.items()):
                if place in name.parents and (pattern := _matching(patterns, name.relative_to(place).as_posix())):
                    return f"excluded by {pattern!r}"
        return None

    def with_exclusions(self, group: FileGroup) -> FileGroup:
        """A path such as "old.zip/closed" is given from the packed file on."""
        packed = [path for path in group.files if path.suffix.lower() in (".zip", ".eml")]
        if not packed:
            return group
        earlier = [patterns for place, patterns in self.before.items() if place in packed[0].parents]
        patterns = {re.sub(r"(?i).*\.(?:zip|eml)/", "", one) for given in (self.exclude, *earlier) for one in given}
        return replace(group, exclude=tuple(sorted(patterns)))

    def leave(self, path: Path, reason: str, status: Status = "skipped") -> None:
        self.skipped[path] = FileReport(path, status, reason)

    def withhold(self, path: Path, reason: str) -> None:
        self.skipped[path] = FileReport(path, "skipped", reason, withheld=True)


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise at a loop."""
    return Path(os.path.realpath(path))


def _matching(patterns: Sequence[str], relative: str) -> str | None:
    """The first pattern that matches a name in the path, the path, or a folder on the way. Case does not count."""
    if not patterns:
        return None
    names = filenames.legible(relative).casefold().split("/")
    places = names + ["/".join(names[:end]) for end in range(2, len(names) + 1)]
    for pattern in patterns:
        plain = filenames.legible(pattern).casefold().removeprefix("./").strip("/")
        if any(fnmatchcase(place, p) for place in places for p in (plain, plain.replace("**/", ""))):
            return pattern
    return None


def _groups(root: Path, files: list[Path], named: set[Path]) -> Iterator[FileGroup]:
    folders: dict[Path, list[Path]] = defaultdict(list)
    for path in files:
        folders[folder_of(path)].append(path)
    lists = {folder: own for folder, paths in folders.items() if (own := tuple(filter(is_name_list, paths)))}
    # A list beside records is for them and the folders below. A list in a folder of its own is for all.
    general = [path for folder, own in lists.items() if len(own) == len(folders[folder]) for path in own][:5]
    for together in filed_together(root, files):
        above = dict.fromkeys(folder for path in together for folder in path.parents) if lists else ()
        near = [path for folder in above for path in lists.get(folder, ())]
        name_lists = tuple(dict.fromkeys(near + general))
        yield FileGroup(root, tuple(together), name_lists, tuple(path for path in together if path in named))
