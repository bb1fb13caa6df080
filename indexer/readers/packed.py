"""Files within a file, as in a ZIP. They are read as a folder is, so copies, chats and hidden files fare the same."""

import io
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field, fields, replace
from pathlib import Path, PurePath, PureWindowsPath

from annotate.errors import MinutebookError
from indexer.readers import limits
from indexer.readers.base import NotARecordError, Reader, Record, Source
from indexer.readers.cache import FileCache
from indexer.report import MissingProgramNotice, reworded

# Text packs to about a tenth, and a blank scan to a few hundredths.
_BOMB_RATIO = 200


@dataclass
class _Unpacking:
    """What a file and all that it holds have used of the limits."""

    suffixes: list[str] = field(default_factory=list)
    files: int = 0
    size: int = 0
    text: int = 0


_unpacking: ContextVar[_Unpacking | None] = ContextVar("unpacking", default=None)


def read(source: Source) -> list[Record]:
    try:
        records, notices = read_members(source, _members(zipfile.ZipFile(io.BytesIO(source.data))))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise MinutebookError("it is cut short or damaged" if source.data[:2] == b"PK" else "it is not a ZIP") from None
    if not records:
        raise NotARecordError("; ".join(["it holds no record", *notices[:3]]))
    return [replace(records[0], notices=notices), *records[1:]]


def _members(packed: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    from indexer.readers.registry import readers

    members = [member for member in packed.infolist() if member.filename and not member.is_dir()]
    limits.check_files(len(members))
    limits.check_size("unpacked, it", sum(member.file_size for member in members), limits.UNPACKED_BYTES)
    for member in members:
        path = PureWindowsPath(member.filename)
        if path.anchor or ".." in path.parts:
            raise MinutebookError(f"the path {member.filename!r} in it leads out of it")
        if member.flag_bits & 1:
            raise MinutebookError("it is encrypted: unpack it with its password")
        if member.file_size > max(10 * limits.MEGABYTE, _BOMB_RATIO * member.compress_size):
            raise MinutebookError(f"unpacked, {member.filename!r} is over {_BOMB_RATIO} times its packed size")
        # Python unpacks the others with no bound on what one step may give.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise MinutebookError("it is not packed by Deflate, the usual method: unpack it")
    for member in members:
        path = PureWindowsPath(member.filename)
        yield path.as_posix(), packed.open(member).read(member.file_size) if path.suffix.lower() in readers() else b""


def read_members(source: Source, members: Iterable[tuple[str, bytes]]) -> tuple[list[Record], list[str]]:
    """The records among them, each a part named by its path, and a notice for each file that gave none."""
    used = _unpacking.get() or _Unpacking()
    if source.suffix in used.suffixes:
        raise MinutebookError("an archive within an archive is not opened: unpack the outer one")
    token = _unpacking.set(used)
    used.suffixes.append(source.suffix)
    try:
        with tempfile.TemporaryDirectory(prefix="minutebook-") as scratch, FileCache(source.data).with_contents():
            # The file's name may give a date or a series, as a folder's does, and the scratch folder's must not.
            root = Path(scratch, "0", "0", "0", PurePath(source.name).stem.strip(". ") or "0")
            for name, content in members:
                used.files, used.size = used.files + 1, used.size + len(content)
                limits.check_files(used.files)
                limits.check_size("unpacked, it", used.size, limits.UNPACKED_BYTES)
                write_numbered(root / name, content)
            return _read_folder(root, source, used) if root.exists() else ([], [])
    finally:
        used.suffixes.pop()
        _unpacking.reset(token)


def write_numbered(path: Path, content: bytes) -> Path:
    """Returns where it went: the second file of one name, such as an attachment, gets a number."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        free, count = path, 1
        while free.exists():
            free = path.with_stem(f"{path.stem} ({(count := count + 1)})")
        free.write_bytes(content)
    except OSError as error:
        raise MinutebookError(f"{path.name[:80]!r} cannot be put in a temporary folder ({error.strerror})") from None
    return free


def _read_folder(root: Path, source: Source, used: _Unpacking) -> tuple[list[Record], list[str]]:
    from indexer.sources.discovery import discover
    from indexer.sources.groups import read_group

    discovery = discover([root], exclude=source.options.exclude)
    records: dict[str, Record] = {}
    reports, notices = list(discovery.skipped), list[str]()
    for group in discovery.groups:
        reading = read_group(group, source.options)
        reports += reading.files
        notices += reading.notices
        for found in reading.found:
            meeting = found.meeting
            used.text += sum(len(turn.text) for turn in meeting.turns)
            limits.check_size("unpacked, its text", used.text, limits.TEXT_BYTES)
            part = meeting.id if meeting.id not in records else meeting.id + found.files[0].suffix
            shared = {one.name: getattr(meeting, one.name) for one in fields(Record) if hasattr(meeting, one.name)}
            records[part] = Record(**shared, part=part)
    for report in reports:
        if report.status in ("skipped", "failed"):
            notice = f"{report.path} is not read: {report.reason}"
            notices.append(MissingProgramNotice(notice) if report.lacks_program else notice)
    return list(records.values()), [reworded(it, it.replace(f"{root}{os.sep}", "")) for it in notices]


READER = Reader((".zip",), read)
