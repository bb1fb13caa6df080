"""A view of an index on a server.

It shows the index as it was when the view was made. A server keeps no replaced documents, so once a meeting has been
replaced or the index rebuilt, the view moves on to the latest state, and repeats any read that the change overlapped.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from annotate.errors import MinutebookError
from indexer.backends import fields, payloads
from indexer.backends.base import Manifest, MissingIndexError, Request, Response
from indexer.backends.clauses import AnyOf, Bool, Clause
from indexer.backends.server.client import Client, ServerError
from indexer.backends.server.companion import Companion
from indexer.backends.server.generations import find_generation, successor
from indexer.backends.server.ledger_view import LedgerView
from indexer.documents import MeetingDocument, SegmentDocument

T = TypeVar("T")
_MOST_REPEATS = 50


def latest_view(client: Client) -> LedgerView:
    generation = find_generation(client)
    while generation:
        try:
            return LedgerView(client, generation, Companion(client, generation).ledger())
        except ServerError:
            failed, generation = generation, successor(client, generation)
            if generation == failed:
                raise
    raise MissingIndexError(str(client.address))


class ServerReader:
    def __init__(self, view: LedgerView, earlier: "ServerReader | None") -> None:
        self.version = view.version
        self._view = view
        # All of a manifest but its state is fixed for the life of an index, and can be large.
        self._fixed: dict[str, Manifest] = earlier._fixed if earlier else {}

    def manifest(self) -> Manifest:
        return self._manifest

    def search(self, request: Request) -> Response:
        return self._whole(lambda view: view.search(request))

    def scan(self, clause: Clause) -> Iterator[SegmentDocument]:
        after = None
        while True:
            segments, after = self._whole(partial(LedgerView.next_meetings, clause=clause, after=after))
            yield from segments
            if after is None:
                return

    def frequencies(self, field: str, values: Sequence[str]) -> list[int]:
        return self._whole(lambda view: view.frequencies(field, values)) if values else []

    def similar_terms(self, term: str) -> dict[str, int]:
        return self._whole(lambda view: view.similar_terms(term)) if term else {}

    def meetings(self) -> list[MeetingDocument]:
        return list(self._meetings)

    def meeting(self, meeting_id: str) -> MeetingDocument | None:
        return self._whole(lambda view: next(view.records(AnyOf(fields.MEETING, (meeting_id,))), None))

    @cached_property
    def _meetings(self) -> list[MeetingDocument]:
        return self._whole(lambda view: list(view.records(Bool())))

    @cached_property
    def _manifest(self) -> Manifest:
        return self._whole(self._read_manifest)

    def _read_manifest(self, view: LedgerView) -> Manifest:
        fixed = self._fixed.get(view.ledger.identity)
        if fixed is None:
            fixed = payloads.unpack_manifest(view.companion.parts(fields.MANIFEST), {})
            self._fixed = {view.ledger.identity: fixed}
        return fixed.with_state(view.companion.read(fields.STATE))

    def _whole(self, read: Callable[[LedgerView], T]) -> T:
        """The result of a read during which nothing that it could see was deleted."""
        for _ in range(_MOST_REPEATS):
            view = self._view
            try:
                result = read(view)
                ledger = view.companion.ledger()
            except ServerError as error:
                if not error.status or successor(view.client, view.generation) == view.generation:
                    raise
                self._view = latest_view(view.client)
                continue
            if view.ledger.still_holds(ledger):
                return result
            self._view = replace(view, ledger=ledger)
        raise MinutebookError(f"{view.client.address}: the index changes faster than it can be read; try again")
