"""The base of `Archive`: opens its location for searching or for a change."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from annotate.errors import MinutebookError
from indexer.backends.base import Backend, Connection, IndexReader, OlderFormatError, ReadOnlyError
from indexer.backends.opening import connection_from_environment, is_url, open_backend
from indexer.corrections.model import Correction
from indexer.options import RunOptions
from indexer.search.snapshot import Snapshot

if TYPE_CHECKING:
    from indexer.store.store import Store

# For work that the caller did not ask for, such as an upgrade. Logging shows it on stderr unless told otherwise.
LOGGED = RunOptions(notify=lambda line: logging.getLogger("minutebook").warning("%s", line))


class Location:
    def __init__(self, location: str | os.PathLike[str], connection: Connection | None = None) -> None:
        self._backend, self._connection = open_backend(location, connection), connection
        self._upgraded: Backend | None = None
        self._known: Snapshot | None = None

    @property
    def name(self) -> str:
        """The location without any secret. It is known even if the index cannot be opened."""
        return self._backend.name

    def exists(self) -> bool:
        """Whether there is an index at the location yet."""
        return self._backend.exists()

    def _connection_for(self, other: str | os.PathLike[str]) -> Connection:
        """For a second location. The credentials of one server are sent to no other."""
        connection = self._connection or connection_from_environment()
        if not (is_url(other) and is_url(self.name)):
            return connection

        from indexer.backends.server.address import parse_address

        if parse_address(str(other), connection).server == parse_address(self.name, connection).server:
            return connection
        return replace(connection, api_key=None, user=None, password=connection.password if "@" in str(other) else None)

    def _searchable(self) -> Backend:
        """In today's format: the index itself, or the copy of one that is older and read-only."""
        try:
            self._backend.reader()
        except OlderFormatError:
            from indexer.ingest.upkeep.upgrading import upgraded

            self._upgraded = self._upgraded or upgraded(self._backend, LOGGED)
            return self._upgraded
        return self._backend

    def _reader(self) -> IndexReader:
        try:
            return self._backend.reader()
        except OlderFormatError:
            return self._searchable().reader()

    def _snapshot(self) -> Snapshot:
        reader, known = self._reader(), self._known
        if known is None or known.reader.version != reader.version:
            known = self._known = Snapshot(reader)
        return known

    def _store(self, writing: bool = True) -> "Store":
        from indexer.ingest.upkeep.upgrading import open_store

        backend = self._searchable()
        if writing and backend is not self._backend:
            raise ReadOnlyError(f"{self._backend.name}: it is read-only, and can be searched but not changed")
        return open_store(backend, LOGGED)

    def _refresh(self, store: "Store", *ids: str, corrections: Sequence[Correction] = ()) -> None:
        """Makes searches show what has just been changed in the store."""
        from indexer.ingest.annotating.refreshing import Refresher

        refresher = Refresher(self._backend, store, LOGGED)
        refresher.edited(ids, corrections)
        for id_, reason in refresher.failures.items():
            raise MinutebookError(f"the change is saved, but {id_} cannot be annotated again: {reason}")
