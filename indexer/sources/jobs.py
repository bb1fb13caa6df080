"""A job: some files or documents to read together. A source lists its jobs for a run."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from annotate.records import Meeting
from indexer.report import Entry
from indexer.sources.origins import Content, Origin
from indexer.sources.read_options import Choices


class SourceMeeting(NamedTuple):
    """A meeting with the id that it proposes, its files (the best first), and which of that file's meetings it is."""

    meeting: Meeting
    files: tuple[str, ...]
    part: str | None = None


class SourceReading(NamedTuple):
    meetings: Sequence[SourceMeeting]
    # The files that gave no meeting of their own.
    entries: Sequence[Entry] = ()
    notices: Sequence[str] = ()
    # Files that could be read, but of which nothing may be in the index.
    withheld: Sequence[str] = ()
    # False if something was left unread for want of a program, so that the next run tries again.
    is_complete: bool = True


@dataclass(frozen=True)
class SourceJob:
    """Files that are read together, or a document of another index."""

    root: str
    paths: tuple[str, ...]
    contents: Mapping[str, Content]
    fingerprint: str
    reader: Callable[[], SourceReading]
    # The stored meetings that came from these paths, by id. Those that have moved show their new paths.
    previous: Mapping[str, Origin] = field(default_factory=dict)

    @property
    def key(self) -> Hashable:
        return self.paths


@dataclass(frozen=True)
class SourceListing:
    """What is at the places given."""

    places: Sequence[str]
    jobs: Sequence[SourceJob]
    choices: Choices
    # Files that are not read at all.
    entries: Sequence[Entry] = ()
    # The ids of the meetings whose files were within the places, and have been deleted.
    gone: Sequence[str] = ()
    # Files and folders of which nothing may stay in the index: excluded ones, links that lead out, other indexes.
    withheld: Sequence[str] = ()
    notices: Sequence[str] = ()
    # The bytes of uploaded files, by the keys under which the store is to keep them.
    uploads: Mapping[str, bytes] = field(default_factory=dict)
