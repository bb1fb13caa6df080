"""Changes to an index on a server, a batch of whole meetings at a time. See ledger.py for why they are atomic."""

import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from typing import Any

from indexer.backends import fields
from indexer.backends.base import Bundle
from indexer.backends.server import bulk
from indexer.backends.server.client import Client, ServerError
from indexer.backends.server.companion import Companion
from indexer.backends.server.generations import Generation, find_generation, replaced
from indexer.backends.server.ledger import Ledger
from indexer.backends.server.sources import bulk_deletion, bulk_item

# Every search reads the ledger, which lists the meetings of each batch under way.
_BATCH_MEETINGS = 200
_DELETIONS_A_REQUEST = 5000
# JSON's bytes for each byte of payload, roughly. `send_bulk` keeps the exact bound.
_EXPANSION = 8

# The documents of each meeting. One that is to be removed has none.
Batch = dict[str, list[dict[str, Any]]]


class ServerWriter:
    def __init__(self, client: Client, generation: Generation) -> None:
        self.failures: dict[str, str] = {}
        self._client = client
        self._generation = generation
        self._companion = Companion(client, generation)
        self._batch: Batch = {}
        self._batch_bytes = 0
        self._sending: Future[None] = Future()
        self._sending.set_result(None)
        self._saved_state: Any = None
        self._state: Any = None

    @contextmanager
    def session(self) -> Iterator["ServerWriter"]:
        """Saves at the end. After an error, the batch under way stays hidden until a later run clears it away."""
        with self._noticing_rebuilds():
            self._state = self._saved_state = self._companion.read(fields.STATE)
            self._sweep(self._companion.change_ledger(lambda ledger: ledger.expire(time.time())))
        try:
            yield self
        except Exception:
            wait([self._sending])
            raise
        self.checkpoint()

    def put(self, bundle: Bundle) -> None:
        self._batch[bundle.meeting_id] = documents = list(bundle.documents)
        self._batch_bytes += _EXPANSION * sum(len(document[fields.PAYLOAD]) for document in documents)
        if self._batch_bytes >= bulk.BULK_BYTES or len(self._batch) >= _BATCH_MEETINGS:
            self._send_in_background()

    def remove(self, meeting_id: str) -> None:
        self.put(Bundle(meeting_id, []))

    def set_state(self, state: Mapping[str, Any]) -> None:
        self._state = deepcopy(dict(state))

    def checkpoint(self) -> None:
        self._sending.result()
        with self._noticing_rebuilds():
            self._flush(self._take_batch())
            if self._state != self._saved_state:
                self._companion.change(fields.STATE, lambda theirs: merged(self._saved_state, self._state, theirs))
                self._companion.change_ledger(lambda ledger: replace(ledger, commits=ledger.commits + 1))
                self._saved_state = self._state

    def _take_batch(self) -> Batch:
        batch, self._batch, self._batch_bytes = self._batch, {}, 0
        return batch

    def _send_in_background(self) -> None:
        """One batch at a time, while the workers fill the next. Its error is raised by the next call that waits."""
        self._sending.result()
        batch = self._take_batch()
        self._sending = sending = Future[None]()

        def send() -> None:
            try:
                with self._noticing_rebuilds():
                    self._flush(batch)
                sending.set_result(None)
            except Exception as error:
                sending.set_exception(error)

        # Not an executor's thread, for which Ctrl-C would wait through all its retries.
        threading.Thread(target=send, daemon=True).start()

    def _flush(self, batch: Batch) -> None:
        if not batch:
            return
        meetings = list(map(fields.keyword, batch))
        end = self._companion.change_ledger(lambda ledger: ledger.reserve(meetings, time.time())).next_revision
        revisions = dict(enumerate(batch, end - len(batch)))
        refused = self._send({revision: batch[meeting] for revision, meeting in revisions.items()})
        self._client.refresh(self._generation.indexes)
        written = [revision for revision in revisions if revision not in refused]
        ledger = self._companion.change_ledger(
            lambda ledger: ledger.publish(written, refused, self._live(meetings, ledger), time.time())
        )
        for revision in written:
            self.failures.pop(revisions[revision], None)
        self.failures |= {revisions[revision]: cause for revision, cause in refused.items()}
        self._sweep(ledger, [n for n in ledger.in_state("overtaken") if ledger.hidden[n].meeting in meetings])

    def _send(self, documents: Mapping[int, list[dict[str, Any]]]) -> dict[int, str]:
        """Returns the revisions that the server refused, with its reasons."""
        generation = self._generation
        items, revisions = [], []
        for revision, parts in documents.items():
            for document in parts:
                index = generation.index if document[fields.TYPE] == fields.SEGMENT else generation.companion
                items.append(bulk_item(document | {fields.REVISION: revision}, generation.target(index)))
                revisions.append(revision)
        refused = bulk.send_bulk(self._client, items, **generation.write_parameters)
        return {revisions[place]: cause for place, cause in refused.items()}

    def _live(self, meetings: list[str], ledger: Ledger) -> dict[int, str]:
        """The revisions of these meetings that searches see."""
        wanted = [{"term": {fields.TYPE: fields.RECORD}}, {"terms": {fields.MEETING: meetings}}, ledger.visible()]
        body = {"query": {"bool": {"filter": wanted}}, "size": 10_000, "_source": [fields.REVISION, fields.MEETING]}
        hits = self._client.search(self._generation.companion, body)["hits"]["hits"]
        return {hit["_source"][fields.REVISION]: hit["_source"][fields.MEETING] for hit in hits}

    def _sweep(self, ledger: Ledger, overtaken: list[int] | None = None) -> None:
        """Deletes what is retired, by whichever writer, and takes it off the ledger only once it is seen to be gone."""
        retired = ledger.in_state("retired")
        if not retired and not overtaken:
            return
        self._client.refresh(self._generation.indexes)
        # An overtaken writer may still be adding documents, so only the retired ones are sure to run out.
        found = self._delete(retired + (overtaken or []))
        while found:
            found = self._delete(retired)
        self._companion.change_ledger(lambda latest: latest.forget(set(retired)))

    def _delete(self, revisions: list[int]) -> bool:
        """Deletes a page of the documents of these revisions. Returns whether there were any."""
        body = {"query": {"terms": {fields.REVISION: revisions}}, "size": _DELETIONS_A_REQUEST, "_source": False}
        hits = self._client.search(",".join(self._generation.indexes), body)["hits"]["hits"]
        if not hits:
            return False
        if refused := bulk.send_bulk(self._client, [bulk_deletion(hit["_index"], hit["_id"]) for hit in hits]):
            cause = f"replaced segments cannot be deleted ({min(refused.values())}); searches leave them out"
            raise ServerError(self._client.address, 400, cause)
        self._client.refresh(self._generation.indexes)
        return True

    @contextmanager
    def _noticing_rebuilds(self) -> Iterator[None]:
        try:
            yield
        except ServerError as error:
            if error.status == 404 and find_generation(self._client) not in (self._generation, None):
                raise replaced(self._client) from error
            raise


def merged(base: Any, ours: Any, theirs: Any) -> Any:
    """Our changes to the state on top of another indexer's, so that neither loses the folders that it added."""
    if theirs == base:
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        keys = merged(list(base), list(ours), list(theirs))
        return {key: merged(base.get(key), ours.get(key), theirs.get(key)) for key in keys}
    if isinstance(ours, list) and isinstance(theirs, list):
        base = base if isinstance(base, list) else []
        kept = [item for item in theirs if item in ours or item not in base]
        return kept + [item for item in ours if item not in base and item not in theirs]
    return ours
