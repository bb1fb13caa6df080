"""Puts annotated meetings into the search index in batches, so that other writers get their turn between them."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self

from indexer.backends.base import Bundle

if TYPE_CHECKING:
    from indexer.ingest.annotating.pipeline import Annotated

# A batch ends at either. The time is the most annotating that a kill can cost.
BATCH_SECONDS = 5.0
_BATCH_WORDS = 500_000
_MOST_WAITING = 200


class Publisher:
    """It writes in a thread, while the workers go on. An error there is raised by the next call here."""

    def __init__(self, write: Callable[[Sequence["Annotated[Bundle]"]], None], expected: int) -> None:
        self._write, self._left = write, expected
        self._waiting: queue.Queue[Annotated[Bundle] | None] = queue.Queue(_MOST_WAITING)
        self._error: Exception | None = None
        # A daemon, as Ctrl-C must not wait for a server's retries.
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None or issubclass(kind, Exception):
            self._waiting.put(None)
            self._thread.join()
        if kind is None and self._error:
            raise self._error

    def put(self, meeting: "Annotated[Bundle]") -> None:
        if self._error:
            raise self._error
        self._waiting.put(meeting)

    def _serve(self) -> None:
        goes_on = True
        while goes_on:
            batch, goes_on = self._next_batch()
            try:
                if batch and not self._error:
                    self._write(batch)
            except Exception as error:
                self._error = error

    def _next_batch(self) -> tuple[list["Annotated[Bundle]"], bool]:
        """And whether more may follow."""
        batch, words, meeting = [], 0, self._waiting.get()
        end = time.monotonic() + BATCH_SECONDS
        while meeting:
            batch.append(meeting)
            words += meeting.words
            self._left -= 1
            # The last batch is written with the workers idle, so it had better be small.
            nearly_done = words >= _BATCH_WORDS // 5 and 0 < 4 * self._left <= len(batch)
            if words >= _BATCH_WORDS or nearly_done or time.monotonic() >= end:
                return batch, True
            try:
                meeting = self._waiting.get(timeout=max(0.0, end - time.monotonic()))
            except queue.Empty:
                return batch, True
        return batch, False
