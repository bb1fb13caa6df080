"""Reads a group of files into meetings, with a report on each file. Values in and out can be pickled."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from annotate.errors import MinutebookError
from annotate.records import Meeting
from indexer.readers.base import NotARecordError, ReadOptions, Source, WithheldError
from indexer.readers.details import filenames
from indexer.readers.programs import MissingProgramError
from indexer.readers.reading import DEFAULTS, Draft, load, meeting_id, read_drafts
from indexer.readers.speakers import roster
from indexer.report import DateNotice, reworded
from indexer.sources.chapters import read_chapters
from indexer.sources.copies import Copies, find_copies, redacted_twins
from indexer.sources.discovery import FileGroup, FileReport, Status, is_name_list
from indexer.sources.joining import MeetingFiles, gather, joined, role_of
from indexer.sources.non_records import check_not_cover, check_not_export
from indexer.sources.path_hints import meeting_folder
from indexer.sources.vote_tables import read_votes


@dataclass(frozen=True)
class MeetingWithFiles:
    """A meeting, and the files that it stands for: the best copy first, then other copies and added files."""

    meeting: Meeting
    files: tuple[Path, ...]
    # Tells apart the meetings of a file that holds several.
    part: str | None = None


@dataclass(frozen=True)
class GroupContents:
    """`files` has one report for each file of the group. A notice is a line that starts with its file's path."""

    found: tuple[MeetingWithFiles, ...]
    files: tuple[FileReport, ...]
    notices: tuple[str, ...]

    @property
    def meetings(self) -> tuple[Meeting, ...]:
        return tuple(found.meeting for found in self.found)


def read_group(group: FileGroup, options: ReadOptions = DEFAULTS) -> GroupContents:
    """Never raises for a bad file. Ids are proposals: two meetings may ask for the same one."""
    reports = {path: _unredacted(path, twin) for path, twin in redacted_twins(group.files).items()}
    parts: dict[str | None, list[Draft]] = defaultdict(list)
    for path in (path for path in group.files if path not in reports):
        try:
            for draft in _drafts(path, path in group.named, options):
                parts[draft.part].append(draft)
        except MinutebookError as error:
            status: Status = "skipped" if isinstance(error, NotARecordError) else "failed"
            withheld, lacks_program = isinstance(error, WithheldError), isinstance(error, MissingProgramError)
            reports[path] = FileReport(path, status, str(error), withheld, lacks_program)
    gatherings = [gathering for drafts in parts.values() for gathering in gather(find_copies(drafts))]
    found, notices = [], []
    for gathering in gatherings:
        best, own_reports = gathering.main.best, _reports_on(gathering)
        if (role := role_of(best)) in ("votes", "chapters") and all(
            turn.form == "paper" for turn in best.meeting.turns
        ):
            reports |= {
                r.path: FileReport(r.path, "skipped", f"{role}, with no record of their meeting") for r in own_reports
            }
            continue
        # A file that gave one of its meetings was read, though the others are copies.
        reports.update({r.path: r for r in own_reports if r.status == "read" or r.path not in reports})
        meeting = replace(joined(gathering), id=_id(gathering, gatherings, group.root))
        meeting = _spelt_out(meeting, group, options)
        files = tuple(report.path for report in own_reports if not report.withheld)
        found.append(MeetingWithFiles(meeting, files, best.part))
        for text in (gathering.main, *gathering.added):
            # The date of a file that was added to another does not count.
            settled = meeting.date is not None and (text.best is not best or best.meeting.date is None)
            own = [notice for notice in text.best.notices if not (settled and isinstance(notice, DateNotice))]
            notices += [reworded(it, f"{text.best.meeting.source}: {it}") for it in (text.shortfall, *own) if it]
    return GroupContents(tuple(found), tuple(reports[path] for path in group.files), tuple(notices))


def _drafts(path: Path, named: bool, options: ReadOptions) -> list[Draft]:
    data = load(path)
    if is_name_list(path) and _name_list(data, options):
        raise NotARecordError("a list of names, used to spell out the speakers' abbreviations")
    if not named:
        check_not_export(path, data)
    if chapters := read_chapters(path, data, options):
        return [chapters]
    try:
        drafts = read_drafts(path, data, options)
    except NotARecordError:
        if votes := read_votes(path, data, options):
            return [votes]
        raise
    if not named:
        check_not_cover(path, drafts)
    return drafts


def _reports_on(gathering: MeetingFiles) -> list[FileReport]:
    best = gathering.main.best.path
    reports = [FileReport(best, "read"), *_copies(gathering.main)]
    for text in gathering.added:
        reason = f"the {role_of(text.best)} of {filenames.legible(best.name)}"
        reports += [FileReport(text.best.path, "joined", reason), *_copies(text)]
    return reports


def _copies(text: Copies) -> list[FileReport]:
    reason = f"a copy of {filenames.legible(text.best.path.name)}, which is read in its place"
    others = [FileReport(copy.path, "skipped", reason) for copy in text.others]
    return others + [_unredacted(copy.path, text.best.path) for copy in text.unredacted]


def _unredacted(path: Path, twin: Path) -> FileReport:
    return FileReport(path, "skipped", f"it shows what {filenames.legible(twin.name)} leaves out", withheld=True)


def _id(gathering: MeetingFiles, gatherings: list[MeetingFiles], root: Path) -> str:
    """The folder, if its papers make up this one meeting. Or else the plainest name among the copies."""
    best = gathering.main.best
    folder = meeting_folder(best.path)
    has_papers = any(role_of(text.best) != "chat" for text in gathering.added)
    if has_papers and folder and root in folder.parents and not best.part:
        rivals = [other.main.best for other in gatherings if other is not gathering]
        if not any(meeting_folder(rival.path) == folder and rival.meeting.kind != "document" for rival in rivals):
            return filenames.legible(folder.relative_to(root).as_posix())
    beside = (draft.path for draft in gathering.main.all if meeting_folder(draft.path) == folder)
    path = min(beside, key=lambda path: (len(path.stem), path.stem))
    return meeting_id(path.relative_to(root), best.part)


def _spelt_out(meeting: Meeting, group: FileGroup, options: ReadOptions) -> Meeting:
    if not group.name_lists or not any(turn.speaker for turn in meeting.turns):
        return meeting
    names: dict[str, str] = {}
    for path in reversed(group.name_lists):
        try:
            names |= _name_list(load(path), options)
        except MinutebookError:
            continue  # Its own group reports it.
    return replace(meeting, turns=roster.spelt_out(meeting.turns, names))


@lru_cache(maxsize=8)
def _name_list(data: bytes, options: ReadOptions) -> dict[str, str]:
    """Empty unless most of the lines give a name and its abbreviation: members.md may well be minutes."""
    lines = [line.replace('"', "") for line in Source("", data, options).text.split("\n") if line.strip()]
    return roster.abbreviations(lines) if 2 * sum(bool(roster.entries(line)) for line in lines) >= len(lines) else {}
