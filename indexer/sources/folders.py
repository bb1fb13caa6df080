"""From the paths that the user gave to jobs, each paired with the stored meetings that came from it."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from annotate.errors import MinutebookError
from indexer.corrections.anchors import share
from indexer.options import ReadChoices
from indexer.readers.base import ReadOptions
from indexer.readers.reading import read_drafts
from indexer.report import Entry, MissingProgramNotice
from indexer.sources.discovery import FileGroup, FileReport, discover
from indexer.sources.groups import read_group
from indexer.sources.jobs import SourceJob, SourceListing, SourceMeeting, SourceReading
from indexer.sources.moves import follow_moves
from indexer.sources.origins import Content, Origin, content_of, digest, is_gone, is_missing, is_within, path_text
from indexer.sources.read_options import TABLE_NAME, Choices
from indexer.sources.reader_version import reader_version

# The share of its word pairs that a text keeps through an edit. Two meetings of one body share many, but not as many.
SAME_TEXT = 0.85


def find_files(
    paths: Iterable[Path | str],
    given: ReadChoices,
    stored: Mapping[str, Origin],
    remembered: Mapping[str, Mapping[str, str]],
    own_folder: Path | None = None,
) -> SourceListing:
    """`own_folder` is the index's, which may well lie among the records."""
    paths = list(paths)
    places = [path_text(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (links keep their names)
    choices = Choices(remembered, places, given)
    groups, entries, withheld = _discover(paths, given, choices, own_folder)
    known = {path: content for origin in stored.values() for path, content in origin.contents.items()}
    names = cache(path_text)
    files = {names(file): file for group in groups for file in group.files + group.name_lists}
    contents = {name: content_of(file, known.get(name)) for name, file in files.items()}
    roots = {names(file): names(group.root) for group in groups for file in group.files}

    moves = follow_moves(stored, {path: contents[path] for path in roots}, roots, partial(_are_alike, files))
    excluded = choices.excluded
    for old, new in moves.items():
        choices.follow(old, new, roots[new])
    if choices.excluded != excluded:
        # The folder has moved, and what was excluded in it still is.
        return find_files(paths, given, stored, choices.by_place, own_folder)

    previous, absent = _by_present_file(stored, moves, roots)
    jobs = []
    for group in groups:
        own = tuple(map(names, group.files))
        options = replace(choices.options(own[0]), exclude=group.exclude)
        used = {name: contents[name] for name in (*own, *map(names, group.name_lists))}
        fingerprint = digest([(name, content.digest) for name, content in used.items()], options, reader_version())
        before = {id_: origin for name in own for id_, origin in previous.get(name, ())}
        jobs.append(SourceJob(roots[own[0]], own, used, fingerprint, partial(read_files, group, options), before))

    here = {id_: it for id_, it in absent.items() if any(is_within(it.path, place) for place in places)}
    gone = [id_ for id_, origin in here.items() if all(map(is_gone, origin.files))]
    unreachable = [origin.path for id_, origin in here.items() if id_ not in gone and is_missing(origin.path)]
    cause = "it lies behind a dead link or in an empty folder, where a drive may be unmounted, so --prune leaves it"
    return SourceListing(places, jobs, choices, entries, gone, withheld, [f"{path}: {cause}" for path in unreachable])


def read_files(group: FileGroup, options: ReadOptions) -> SourceReading:
    reading = read_group(group, options)
    meetings = [SourceMeeting(one.meeting, tuple(map(path_text, one.files)), one.part) for one in reading.found]
    withheld = [path_text(report.path) for report in reading.files if report.withheld]
    partly_read = any(isinstance(notice, MissingProgramNotice) for notice in reading.notices)
    is_complete = not (partly_read or any(report.lacks_program for report in reading.files))
    return SourceReading(meetings, entries_of(reading.files), reading.notices, withheld, is_complete)


def _are_alike(files: Mapping[str, Path], edited: str, backup: str) -> bool:
    try:
        now, before = (
            " ".join(turn.text for draft in read_drafts(files[name]) for turn in draft.meeting.turns)
            for name in (edited, backup)
        )
    except MinutebookError:
        return False
    return share(before, now) >= SAME_TEXT


def entries_of(reports: Iterable[FileReport]) -> list[Entry]:
    return [Entry(path_text(it.path), it.status, it.reason) for it in reports if it.status != "read"]


def _discover(
    paths: Sequence[Path | str], given: ReadChoices, choices: Choices, own_folder: Path | None
) -> tuple[list[FileGroup], list[Entry], list[str]]:
    """Without Minutebook's own files."""
    discovery = discover(paths, given.include, [p for p in given.exclude if p], choices.excluded)
    tables = {chosen.get("corrections") for chosen in choices.by_place.values()}
    index = path_text(os.path.abspath(own_folder)) if own_folder else None  # noqa: PTH100
    groups, entries = [], entries_of(discovery.skipped)
    for group in discovery.groups:
        files = []
        for file, name in zip(group.files, map(path_text, group.files), strict=True):
            if file.name == TABLE_NAME or name in tables:
                entries.append(Entry(name, "skipped", "the table of corrections"))
            elif not (index and is_within(name, index)):
                files.append(file)
        if files:
            groups.append(group if len(files) == len(group.files) else replace(group, files=tuple(files)))
    withheld = [path_text(report.path) for report in discovery.skipped if report.withheld]
    return groups, [entry for entry in entries if not (index and is_within(entry.path, index))], withheld


def _by_present_file(
    stored: Mapping[str, Origin], moves: Mapping[str, str], present: Mapping[str, str]
) -> tuple[dict[str, list[tuple[str, Origin]]], dict[str, Origin]]:
    """Each stored meeting under the best of its files that is present, and those that have none."""
    previous, absent, taken = defaultdict(list), {}, set(moves.values())
    for id_, origin in stored.items():
        if origin.files and origin.path in moves:
            new = moves[origin.path]
            contents: dict[str, Content] = {new: origin.contents[origin.path]}
            former = (*(path for path in origin.former if path not in (origin.path, new)), origin.path)
            previous[new].append((id_, replace(origin, files=(new,), contents=contents, former=former)))
        elif path := next((path for path in origin.files if path in present), None):
            # Where another meeting's file was moved over this one's, the job finds that this one is no more.
            previous[path].append((id_, replace(origin, files=(), former=(path,)) if path in taken else origin))
        else:
            absent[id_] = origin
    return previous, absent
