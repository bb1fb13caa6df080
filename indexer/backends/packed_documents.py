"""A meeting's documents on their way from a worker to an engine."""

import pickle
from collections.abc import Iterable, Sequence
from typing import Any

Document = dict[str, Any]


class PackedDocuments(Sequence[Document]):
    """Each is kept as bytes until it is read. As objects, a long record's would be a million small strings."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._packed = list(map(pickle.dumps, documents))

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, place: Any) -> Any:
        packed = self._packed[place]
        return list(map(pickle.loads, packed)) if isinstance(place, slice) else pickle.loads(packed)
