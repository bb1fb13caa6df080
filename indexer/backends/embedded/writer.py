"""Changes to a folder's index. Each commit is atomic."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import tantivy

from indexer.backends import fields
from indexer.backends.base import Bundle
from indexer.backends.embedded.faults import explained
from indexer.backends.embedded.schema import to_documents
from indexer.backends.payloads import single_document

_HEAP_BYTES = 96_000_000


class FolderWriter:
    def __init__(self, name: str, index: tantivy.Index, folder: Path) -> None:
        self._name = name
        self._folder = folder
        self._changed = False
        with self._writing():
            # One thread keeps up with many annotating processes, and leaves them the other cores.
            self._writer = index.writer(_HEAP_BYTES, num_threads=1)
            # A kill during a commit leaves files under the very names that the next commit wants.
            self._writer.garbage_collect_files()

    @property
    def failures(self) -> Mapping[str, str]:
        """tantivy takes every document, or fails as a whole."""
        return {}

    def put(self, bundle: Bundle) -> None:
        self.replace(fields.MEETING, bundle.meeting_id, bundle.documents)

    def remove(self, meeting_id: str) -> None:
        self.replace(fields.MEETING, meeting_id, [])

    def set_state(self, state: Mapping[str, Any]) -> None:
        self.replace(fields.TYPE, fields.STATE, [single_document(fields.STATE, dict(state))])

    def replace(self, field: str, value: str, documents: Iterable[dict[str, Any]]) -> None:
        with self._writing():
            self._changed = True
            self._writer.delete_documents_by_term(field, fields.keyword(value))
            for document in to_documents(documents):
                self._writer.add_document(document)

    def checkpoint(self) -> None:
        if self._changed:
            with self._writing():
                self._writer.commit()
            self._changed = False
            self._share()

    @contextmanager
    def session(self) -> Iterator["FolderWriter"]:
        """Commits at the end. After an error, what followed the last checkpoint is dropped."""
        try:
            yield self
            self.checkpoint()
        except BaseException:
            with suppress(ValueError):
                self._writer.rollback()
                self._writer.garbage_collect_files()
            raise
        finally:
            # This also frees tantivy's lock. A merge that fails loses nothing.
            with suppress(ValueError):
                self._writer.wait_merging_threads()
            self._share()

    def _share(self) -> None:
        """Lets whoever may read the folder search it. tantivy saves its lists for their owner alone."""
        with suppress(OSError):
            mode = self._folder.stat().st_mode & 0o666
            (self._folder / "meta.json").chmod(mode)
            (self._folder / ".managed.json").chmod(mode)

    def _writing(self) -> AbstractContextManager[None]:
        return explained(self._name, "cannot be written (is the disk full?), and stays as last saved")
