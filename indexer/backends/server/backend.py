"""An index on a server."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from annotate.errors import MinutebookError
from indexer.backends import fields
from indexer.backends.base import (
    FORMAT_VERSION,
    Connection,
    IndexReader,
    Manifest,
    MissingIndexError,
    OlderFormatError,
    RivalIndexError,
    Writer,
)
from indexer.backends.clauses import AnyOf, Bool
from indexer.backends.payloads import manifest_documents, single_document
from indexer.backends.server import generations
from indexer.backends.server.address import parse_address
from indexer.backends.server.bulk import send_bulk
from indexer.backends.server.client import Client, ServerError
from indexer.backends.server.generations import Generation, find_generation
from indexer.backends.server.ledger import Ledger
from indexer.backends.server.reader import ServerReader, latest_view
from indexer.backends.server.sources import bulk_item
from indexer.backends.server.tables import ServerTables
from indexer.backends.server.writer import ServerWriter


class ServerBackend:
    def __init__(self, url: str, connection: Connection) -> None:
        self._connection = connection
        self._client = Client(parse_address(url, connection), connection)
        self._reader: ServerReader | None = None
        self.name = str(self._client.address)

    def exists(self) -> bool:
        return find_generation(self._client) is not None

    def format(self) -> int | None:
        generation = find_generation(self._client)
        return generation.format if generation else None

    def tables(self) -> ServerTables:
        generation = find_generation(self._client)
        return ServerTables(self._client.patient(), generations.replicas_for(generation, self._connection))

    def payloads(self, document_type: str) -> Iterator[bytes]:
        view = latest_view(self._client)
        if document_type in (fields.SEGMENT, fields.RECORD):
            return view.stored(document_type, Bool())
        return view.companion.parts(document_type, least=0)

    def exclusive(self, wait: bool = False) -> AbstractContextManager[None]:
        return nullcontext()

    def reader(self) -> IndexReader:
        view, reader = latest_view(self._client), self._reader
        self._check_is_upgraded(view.generation)
        if reader is None or reader.version != view.version:
            self._reader = reader = ServerReader(view, reader)
        return reader

    def update(self) -> AbstractContextManager[Writer]:
        generation = find_generation(self._client)
        if generation is None:
            raise MissingIndexError(self.name)
        self._check_is_upgraded(generation)
        return ServerWriter(self._client.patient(), generation).session()

    @contextmanager
    def rebuild(self, manifest: Manifest) -> Iterator[Writer]:
        old = find_generation(self._client)
        new = generations.name_generation(self._client.address.index)
        client = self._client.patient()
        try:
            generations.create_generation(client, new, old, self._connection)
            self._describe(client, new, manifest)
            with ServerWriter(client, new).session() as writer:
                yield writer
            if old and writer.failures:
                self._check_nothing_is_lost(writer.failures)
        except BaseException as error:
            self._discard(new)
            # A rival that ends first deletes this rebuild's indexes, taking them for what a kill has left.
            if isinstance(error, ServerError) and error.status:
                generations.check_unchanged(client, old)
            raise
        try:
            generations.swap_generation(client, new, old)
        except RivalIndexError:
            # After any other error the swap may have happened, so the new indexes are left for a later rebuild.
            self._discard(new)
            raise

    def _check_is_upgraded(self, generation: Generation) -> None:
        if generation.format < FORMAT_VERSION:
            raise OlderFormatError(self.name, generation.format)

    def _describe(self, client: Client, generation: Generation, manifest: Manifest) -> None:
        documents = [
            *manifest_documents(manifest),
            single_document(fields.STATE, dict(manifest.state)),
            single_document(fields.LEDGER, Ledger().to_json()),
        ]
        items = [bulk_item(document, generation.target(generation.companion)) for document in documents]
        if refused := send_bulk(client, items, refresh="true", **generation.write_parameters):
            raise MinutebookError(f"{self.name}: the server refused the index's profile: {min(refused.values())}")

    def _check_nothing_is_lost(self, failures: dict[str, str]) -> None:
        """A meeting that could be found before a rebuild can be found after it."""
        view = latest_view(self._client)
        for id_, cause in failures.items():
            if any(view.stored(fields.RECORD, AnyOf(fields.MEETING, (id_,)))):
                raise MinutebookError(f"{self.name}: the server refused {id_} ({cause}), so the old index stays")

    def _discard(self, generation: Generation) -> None:
        with suppress(MinutebookError):
            generations.delete_indexes(self._client, generation.indexes)
