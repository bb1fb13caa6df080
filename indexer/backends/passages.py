"""Cuts a segment into the passages that hits show."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from annotate.text.analysis import Text
from indexer.documents import Passage, line_of

PASSAGE_WORDS = 100


class PassageCutter:
    """Holds one meeting's arrays as lists, which are quicker than numpy for many small look-ups."""

    def __init__(self, text: Text) -> None:
        self._text, turns = text, text.meeting.turns
        self._terms: list[str] = text.term_array[text.tokens].tolist()
        self._sentence_edges: list[int] = text.sentence_edges.tolist()
        self._turn_edges: list[int] = text.turn_edges.tolist()
        self._whole_turns = list(map(line_of, zip(range(len(turns)), *zip(*turns, strict=True), strict=True)))

    def passages(self, sentences: range) -> tuple[Passage, ...]:
        return tuple(self._passage(first, stop) for first, stop in pairwise(self._cuts(sentences)))

    def _cuts(self, sentences: range) -> list[int]:
        """The sentence edges nearest to an even split, so that no short passage is left over at the end."""
        edges = self._sentence_edges
        start, words = edges[sentences.start], edges[sentences.stop] - edges[sentences.start]
        count = round(words / PASSAGE_WORDS)
        cuts = {sentences.start, sentences.stop}
        for number in range(1, count):
            ideal = start + words * number / count
            after = bisect_left(edges, ideal, sentences.start, sentences.stop)
            cuts.add(after if edges[after] - ideal <= ideal - edges[after - 1] else after - 1)
        return sorted(cuts)

    def _passage(self, first: int, stop: int) -> Passage:
        terms = " ".join(self._terms[self._sentence_edges[first] : self._sentence_edges[stop]])
        start, end = self._text.sentence_offsets[first], self._text.sentence_offsets[stop]
        edges = self._turn_edges
        lines = self._whole_turns[bisect_right(edges, start) - 1 : bisect_left(edges, end)]
        # Only the first and the last can be parts of turns.
        for place in 0, -1:
            turn = lines[place].turn
            opens, closes = edges[turn], edges[turn + 1] - 1
            if start > opens or end < closes:
                lines[place] = lines[place]._replace(text=self._text.body[max(start, opens) : min(end, closes)])
        return Passage(tuple(lines), f" {terms} ")
