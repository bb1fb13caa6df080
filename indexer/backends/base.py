"""The interface that the embedded index and the servers share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any, Literal, NamedTuple, Protocol

from annotate.errors import MinutebookError
from annotate.settings import Settings
from indexer.backends.clauses import Clause
from indexer.backends.tables import Tables
from indexer.documents import MeetingDocument, SegmentDocument

FORMAT_VERSION = 2
# Servers page no deeper than this, so no backend does.
DEEPEST_MATCH = 10_000


class MissingIndexError(MinutebookError):
    def __init__(self, name: str, has_records: bool = False) -> None:
        absent = "there is no index here; make one with `minutebook index PATH`"
        lost = "its search index is missing or unfinished; `minutebook reannotate` makes it from the stored records"
        super().__init__(f"{name}: {lost if has_records else absent}")


class DamagedIndexError(MinutebookError):
    """A file of the index is not as it was written."""


class ReadOnlyError(MinutebookError):
    """This user, or this disk, allows no change to the index."""


class OlderFormatError(MinutebookError):
    """The index must be upgraded before it is searched or changed."""

    def __init__(self, name: str, version: int) -> None:
        super().__init__(f"{name}: the index has format {version}; `minutebook reannotate` upgrades it")


class RivalIndexError(MinutebookError):
    """Another indexer made or replaced the index while this one was filling its own."""


def check_format(name: str, version: object) -> int:
    """The version, if it is this one or an older one."""
    if not isinstance(version, int) or not 1 <= version <= FORMAT_VERSION:
        raise MinutebookError(
            f"{name}: the index has format {version}, and this Minutebook reads format {FORMAT_VERSION}; "
            "upgrade Minutebook, or index the records into another location"
        )
    return version


@dataclass(frozen=True)
class Connection:
    """How to reach a server, and how to lay out a new index on it."""

    api_key: str | None = field(default=None, repr=False)
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    ca_file: str | None = None
    # None keeps the layout of the index that is replaced, or else takes the default.
    shards: int | None = None
    replicas: int | None = None


@dataclass(frozen=True)
class Manifest:
    """How a search index was annotated."""

    settings: Settings
    # `Profile.to_bytes()`.
    profile: bytes
    # `Ontology.to_bytes()`, or None for the built-in WordNet.
    ontology: bytes | None
    # What can change while the index stands, as JSON.
    state: Mapping[str, Any]

    def with_state(self, state: Mapping[str, Any]) -> "Manifest":
        """The vocabulary is the one setting that changes without a rebuild, so the state has the last word on it."""
        settings = replace(self.settings, vocabulary=state.get("vocabulary", self.settings.vocabulary))
        return replace(self, settings=settings, state=state)


class Bundle(NamedTuple):
    """One meeting as flat documents with the fields of `mappings/`. Workers make it, and it pickles cheaply.

    Its segments come first, in order, and its record last.
    """

    meeting_id: str
    documents: Sequence[dict[str, Any]]


@dataclass(frozen=True)
class Facet:
    """Exact counts of a keyword field: of the `values` given, or else of the `size` commonest."""

    field: str
    size: int = 20
    values: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Request:
    """A search among segments. Ties go by meeting id and segment number; meetings without a date come last.

    Matches past `DEEPEST_MATCH` are counted but not returned. In date order their scores are 0.
    """

    clause: Clause
    limit: int = 0
    offset: int = 0
    order: Literal["score", "newest", "oldest"] = "score"
    facets: Mapping[str, Facet] = field(default_factory=dict)


class Match(NamedTuple):
    score: float
    segment: SegmentDocument


@dataclass(frozen=True)
class Response:
    total: int
    matches: list[Match]
    # Commonest first, then by value. Values that no match has are left out.
    facets: dict[str, dict[str, int]]


class IndexReader(Protocol):
    """A view of an index, safe to share between threads."""

    @property
    def version(self) -> str:
        """Differs between any two states of the index, so that callers can key caches by it."""

    def manifest(self) -> Manifest: ...

    def search(self, request: Request) -> Response: ...

    def scan(self, clause: Clause) -> Iterator[SegmentDocument]:
        """Every matching segment, by meeting id and number, in bounded memory."""

    def frequencies(self, field: str, values: Sequence[str]) -> list[int]:
        """For each term, how many segments hold it."""

    def similar_terms(self, term: str) -> dict[str, int]:
        """Other terms of the text within two edits (fewer for short terms), with their frequencies."""

    def meetings(self) -> list[MeetingDocument]:
        """By id."""

    def meeting(self, meeting_id: str) -> MeetingDocument | None: ...


class Writer(Protocol):
    """Changes whole meetings: a reader sees all of one version of a meeting, or none of it."""

    def put(self, bundle: Bundle) -> None:
        """Adds or replaces a meeting."""

    def remove(self, meeting_id: str) -> None: ...

    def set_state(self, state: Mapping[str, Any]) -> None: ...

    def checkpoint(self) -> None:
        """Makes the work so far survive a kill. A rebuild still shows nothing until it ends."""

    @property
    def failures(self) -> Mapping[str, str]:
        """The meetings that the engine refused, with its reason. Complete once the writer has closed."""


class Backend(Protocol):
    """One location: a search index, and beside it the tables that it is derived from."""

    @property
    def name(self) -> str:
        """The location, without any secret."""

    def exists(self) -> bool:
        """Raises if the location holds something that Minutebook did not make."""

    def format(self) -> int | None:
        """That of the search index, if there is one."""

    def tables(self) -> Tables:
        """They outlive every rebuild."""

    def payloads(self, document_type: str) -> Iterator[bytes]:
        """What the search index stores, in any format, by meeting and number. For migrations."""

    def exclusive(self, wait: bool = False) -> AbstractContextManager[None]:
        """Keeps other indexers out of a folder. `update` stays open to them, and a server takes any number."""

    def reader(self) -> IndexReader:
        """The latest state. Cheap when nothing has changed."""

    def update(self) -> AbstractContextManager[Writer]:
        """Changes the index in place."""

    def rebuild(self, manifest: Manifest) -> AbstractContextManager[Writer]:
        """Fills a new index, which takes the place of any old one only if the block ends without an error."""


def commonest(counts: Mapping[str, int], size: int | None = None) -> dict[str, int]:
    """Counts in the order that a Response promises."""
    return dict(sorted(filter(itemgetter(1), counts.items()), key=lambda item: (-item[1], item[0]))[:size])
