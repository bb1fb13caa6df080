"""Who speaks when: runs of speech, the chair, and pauses."""

from dataclasses import dataclass

import numpy as np

from annotate.text.analysis import Flags, Floats, Ints, Text, numbered


@dataclass(frozen=True, eq=False)
class Voices:
    """A run is what one speaker says until another speaks, however many captions it fills."""

    # For each sentence: its run, and whether it was typed in the chat while others spoke.
    runs: Ints
    asides: Flags
    # In tokens, with one more entry than there are runs.
    run_edges: Ints
    run_speakers: Ints
    # For each speaker: their share of the runs, and of the phrases that announce an item.
    share: Floats
    chairing: Floats

    def absences(self) -> tuple[Ints, Ints]:
        """For each run, the words since its speaker last spoke, and until they next do."""
        earlier, later = repeats(self.run_speakers)
        since, until = self.run_edges[:-1].copy(), self.run_edges[-1] - self.run_edges[1:]
        since[later] = until[earlier] = self.run_edges[later] - self.run_edges[earlier + 1]
        return since, until


def find_voices(text: Text, announces: Flags) -> Voices:
    """`announces` marks the tokens at which an item is announced."""
    speakers = numbered([turn.speaker or "" for turn in text.meeting.turns])[1][text.sentence_turns]
    asides = text.sentences_in("chat")
    asides &= asides.mean() < 0.5
    # A message in the chat takes the floor from nobody.
    speakers = speakers[np.maximum.accumulate(np.arange(len(speakers)) * ~asides)]
    opens = np.diff(speakers, prepend=-1) != 0
    edges = np.append(text.sentence_edges[:-1][opens], len(text.tokens))
    share = np.bincount(speakers[opens]) / opens.sum()
    chairing = share + np.bincount(speakers[text.token_sentences[announces]], minlength=len(share))
    return Voices(opens.cumsum() - 1, asides, edges, speakers[opens], share, chairing / chairing.sum())


def pauses(text: Text) -> Floats:
    """The seconds of silence before each sentence; 0 within a turn, and where the record does not say."""
    turns = text.meeting.turns
    silence = np.zeros(len(turns))
    if any(turn.end for turn in turns):
        starts, ends = np.array([turn.start for turn in turns], float), np.array([turn.end for turn in turns], float)
        # Speech overlaps, so silence starts when the last voice stops. A turn with no end leaves it unknown.
        silence[1:] = starts[1:] - np.maximum(ends, np.fmax.accumulate(ends))[:-1]
    seconds: Floats = np.nan_to_num(silence).clip(0, 30)[text.sentence_turns]
    return seconds * (np.diff(text.sentence_turns, prepend=-1) > 0)


def repeats(items: Ints) -> tuple[Ints, Ints]:
    """The pairs of positions at which an item occurs and next occurs."""
    order = np.argsort(items, kind="stable")
    same = np.flatnonzero(np.diff(items[order]) == 0)
    return order[same], order[same + 1]
