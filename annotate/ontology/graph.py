"""A compiled ontology: noun concepts in an acyclic graph, and the words that name them."""

import io
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]


class Sense(NamedTuple):
    """A concept that a word may mean."""

    concept: int
    # How often a tagged corpus used the word so; 0 where unknown.
    frequency: int
    # Whether the ontology writes the word with a capital in this sense.
    capitalised: bool


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line ends as one array, which loads far faster than a pickle and runs no code."""
    return np.frombuffer("".join(f"{s}\n" for s in strings).encode(), np.uint8)


def unpack_strings(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


def pack_lists(name: str, lists: list[list[int]]) -> dict[str, NDArray[np.int32]]:
    """Lists of numbers as their values and their edges."""
    return {
        name: np.array([n for numbers in lists for n in numbers], np.int32),
        f"{name}_edges": np.array([0, *accumulate(map(len, lists))], np.int32),
    }


class Ontology:
    """Concepts are numbered from 0, parents before children. One with an empty label is anonymous."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = dict(arrays)
        self.name, self.language = unpack_strings(arrays["about"])
        self._ancestors: dict[int, frozenset[int]] = {}
        # These are several times quicker than numpy for one small slice at a time.
        self._views: dict[str, Any] = {name: array.data for name, array in self._arrays.items()}

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(np.load(io.BytesIO(data)))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, **self._arrays)
        return buffer.getvalue()

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Maps a saved ontology into memory, so that opening it reads next to nothing."""
        return cls({path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in sorted(folder.glob("*.npy"))})

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, array in self._arrays.items():
            np.save(folder / f"{name}.npy", array)

    def __len__(self) -> int:
        return len(self._arrays["parents_edges"]) - 1

    @cached_property
    def ids(self) -> list[str]:
        return unpack_strings(self._arrays["ids"])

    @cached_property
    def labels(self) -> list[str]:
        return unpack_strings(self._arrays["labels"])

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Concept numbers by id."""
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def lemmas(self) -> list[str]:
        """The lexicon, sorted. A lemma is its tokens, folded and joined by spaces."""
        return unpack_strings(self._arrays["lemmas"])

    @cached_property
    def lemma_numbers(self) -> dict[str, int]:
        return dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    @cached_property
    def roots(self) -> list[int]:
        return [int(n) for n in np.flatnonzero(np.diff(self._arrays["parents_edges"]) == 0)]

    def label(self, concept: int) -> str:
        return self._string("labels", concept)

    def gloss(self, concept: int) -> str:
        return self._string("glosses", concept)

    def lemma(self, number: int) -> str:
        return self._string("lemmas", number)

    def senses(self, lemma: str) -> list[Sense]:
        """What a lemma may mean, the commonest first."""
        number = self._lemma_number(lemma)
        if number is None:
            return []
        views = self._views
        own = slice(*views["senses_edges"][number : number + 2])
        return list(map(Sense, views["senses"][own], views["frequencies"][own], views["capitalised"][own]))

    def translations(self, language: str) -> list[tuple[str, str]]:
        """Its words in another language, each as written and with the id of a concept that it may mean."""
        packed = self._arrays.get(f"translations_{language}")
        lines = [] if packed is None else unpack_strings(packed)
        return [(written, id_) for written, _, id_ in (line.partition("\t") for line in lines)]

    def column(self, name: str) -> NDArray[Any]:
        """One of the compiler's arrays, for work on many words at once."""
        return self._arrays[name]

    def synonyms(self, concept: int) -> list[str]:
        return list(map(self.lemma, self._row("synonyms", concept)))

    def parents(self, concept: int) -> list[int]:
        return self._row("parents", concept)

    def children(self, concept: int) -> list[int]:
        return self._row("children", concept)

    def related(self, concept: int) -> list[int]:
        """Parts, wholes and other neighbours outside the hierarchy."""
        return self._row("related", concept)

    def domains(self, concept: int) -> list[int]:
        """The fields of knowledge in which the concept is used."""
        return self._row("domains", concept)

    def is_offensive(self, concept: int) -> bool:
        return bool(self._views["offensive"][concept])

    def is_instance(self, concept: int) -> bool:
        """Whether it is one person, place or thing, and not a kind."""
        return bool(self._views["instance"][concept])

    def descendant_count(self, concept: int) -> int:
        return int(self._views["descendants"][concept])

    def ancestors(self, concept: int) -> frozenset[int]:
        found = self._ancestors.get(concept)
        if found is None:
            parents = self.parents(concept)
            found = self._ancestors[concept] = frozenset(parents).union(*map(self.ancestors, parents))
        return found

    def _lemma_number(self, lemma: str) -> int | None:
        if "lemma_numbers" in vars(self):
            return self.lemma_numbers.get(lemma)
        count = len(self._arrays["senses_edges"]) - 1
        number = bisect_left(range(count), lemma, key=self.lemma)
        return number if number < count and self.lemma(number) == lemma else None

    def _string(self, name: str, number: int) -> str:
        """A search needs a few of them, and unpacking them all would take longer than the search."""
        if (edges := self._views.get(f"{name}_edges")) is None:
            ends = np.flatnonzero(self._arrays[name] == ord("\n"))
            edges = self._views[f"{name}_edges"] = np.append(0, ends + 1).data
        return str(self._views[name][edges[number] : edges[number + 1] - 1], "utf-8")

    def _row(self, name: str, number: int) -> list[int]:
        edges = self._views[f"{name}_edges"]
        row: list[int] = self._views[name][edges[number] : edges[number + 1]].tolist()
        return row
