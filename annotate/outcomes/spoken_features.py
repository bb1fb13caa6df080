"""The features that tell whether a spoken sentence is a decision or an action."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from annotate.outcomes.frames import FramedSentence, cued_sentences, framed
from annotate.text.analysis import Text
from annotate.text.stopwords import FUNCTION_WORDS, STOP_WORDS
from annotate.text.vectors import Vectors, unit, vectors
from annotate.text.words import term

_CLASSES = {
    "condition": "if unless whether when once until whenever assuming suppose depending otherwise case",
    "hedge": "maybe perhaps might probably possibly could would hopefully hope guess dunno either",
    "clause": "what which how why where who whatever as like since because cause",
    "sum-up": "so okay then alright therefore basically",
    "past": "last previous previously earlier before ago yesterday was were had",
    "procedure": "lunch break coffee agenda presentation presentations present slide slides screen meeting discuss"
    " discussion talk start first next move through look see question questions round minute moment second decide"
    " decision decisions vote finish ahead back item topic evaluation plan time step steps phase",
    "deadline": "today tomorrow tonight week month monday tuesday wednesday thursday friday saturday"
    " sunday after later soon offline",
    "paperwork": "email mail minutes notes summary report document folder letter list link draft version copy issue",
    "rhetoric": "continue always ensure hard closely our every people",
    "vague": "something thing things stuff way kind sort some same those these",
    "contrast": "but although however",
    "alternative": "or",
    "habit": "currently already usually normally still now",
    "opinion": "think opinion personally suggest prefer recommend believe",
    "person": "him her them everyone everybody",
}
_CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words.split()}
_GENERIC = {
    "decision": STOP_WORDS | set(_CLASS_OF),
    "action": STOP_WORDS | {word for word, name in _CLASS_OF.items() if name not in ("paperwork", "procedure")},
}
_ASSENT = frozenset({"okay", "ok", "yeah", "yes", "yep", "right", "alright", "agreed", "good", "great", "sure", "fine"})
_DISSENT = frozenset({"no", "but", "well", "or", "why"})
# In words from the frame, and in characters before the sentence.
_NEAR = 5
_LATELY = 1200
# In sentences, and in words.
_RUN = 15
_OPENING = 25
_AROUND = 10
_LONG_TURN = 30
_FIRM_FRAMES = ("agreed", "choice", "upshot", "course")
_LOOSE_FRAMES = ("plan", "upshot", "course", "outlook")
_MONOLOGUE = 0.8


class OutcomeFeatures(NamedTuple):
    candidate: FramedSentence
    features: list[str]
    # The sentence's folded words, less stop words.
    content: list[str]

    @property
    def meaning(self) -> Vectors:
        """With a vector, what is learnt of one word carries over to its like."""
        return unit(vectors(self.content).sum(axis=0))


def with_evidence(
    text: Text, decided: Mapping[str, float], kinds: Collection[str] = ("decision", "action")
) -> Iterator[OutcomeFeatures]:
    """Each framed sentence that names something, and the features that hold for it.

    `decided` says of a term in how many training meetings it was part of a decision.
    """
    cued, frame_of = cued_sentences(text), cache(partial(framed, text))
    found = map(frame_of, cued if "decision" in kinds else cued_sentences(text, only_actions=True))
    chair = _chair(text)
    # In a hearing or a debate people make speeches, and "we will" is a claim more often than a decision.
    style = ["long turns"] if len(text.tokens) > _LONG_TURN * len(text.meeting.turns) else []
    for candidate in (it for it in found if it and it.frame.kind in kinds):
        at, frame = candidate.sentence, candidate.frame
        words = candidate.before + candidate.after
        content = [word for word in words + candidate.cue if word not in STOP_WORDS]
        # "I'll have a look" and "we'll do that" do not say what, and "the motion is carried" needs no more.
        if frame.name != "ruling" and _GENERIC[frame.kind].issuperset(words):
            continue
        # Decisions come in runs.
        near = map(frame_of, cued[bisect(cued, at - _RUN - 1) : bisect(cued, at + _RUN)])
        others = sum(it.frame.name in _FIRM_FRAMES for it in near if it and it.sentence != at)
        features = [*style, *_steps("firm nearby", others, (1, 2, 4)), *_wording(candidate, text), *_reply(at, text)]
        if text.meeting.turns[text.sentence_turns[at]].speaker == chair:
            features.append("by the chair")
        elif frame.name in _LOOSE_FRAMES and _holds_the_floor(at, text):
            # Someone who presents their work says "we will use" of what is only proposed.
            continue
        if frame.kind == "decision":
            features += _subject([decided.get(each, 0) for each in set(map(term, content))])
        yield OutcomeFeatures(candidate, list(dict.fromkeys(features)), content)


def _chair(text: Text) -> str | None:
    """Whoever says most as the meeting opens."""
    said: Counter[str | None] = Counter()
    for turn, words in zip(text.sentence_turns[:_OPENING], np.diff(text.sentence_edges[: _OPENING + 1]), strict=True):
        said[text.meeting.turns[turn].speaker] += words
    return max(said, key=said.__getitem__, default=None)


def _holds_the_floor(sentence: int, text: Text) -> bool:
    """Whether its speaker says nearly everything around this sentence."""
    near = slice(max(sentence - _AROUND, 0), sentence + _AROUND + 1)
    turns, speaker = text.meeting.turns, text.meeting.turns[text.sentence_turns[sentence]].speaker
    own = [turns[turn].speaker == speaker for turn in text.sentence_turns[near].tolist()]
    lengths = np.diff(text.sentence_edges[near.start : near.stop + 1])
    return bool(lengths @ own > _MONOLOGUE * lengths.sum())


def _steps(name: str, value: float, levels: tuple[float, ...]) -> list[str]:
    return [f"{name} {level}" for level in levels if value >= level]


def _subject(meetings: list[float]) -> list[str]:
    """Whether the words are of the kind that decisions are about."""
    features = _steps("share decided", sum(n >= 3 for n in meetings) / max(len(meetings), 1), (0.3, 0.6, 0.9))
    for least in (3, 8, 20):
        features += _steps(f"words decided {least} times", sum(n >= least for n in meetings), (1, 2, 4))
    return features


def _wording(candidate: FramedSentence, text: Text) -> list[str]:
    before, cue, after = candidate.before, candidate.cue, candidate.after
    subjects = [word for word in after if word not in STOP_WORDS and word not in _CLASS_OF and len(word) > 2]
    at = text.sentence_offsets[candidate.sentence]
    lately = text.body[max(at - _LATELY, 0) : at]
    sentence = text.sentence(candidate.sentence)
    features = [
        f"frame {candidate.frame.name}",
        f"verb {cue[-1]} {after[0] if after and after[0] in FUNCTION_WORDS else ''}",
        *(f"cue {word}" for word in cue),
        *(f"opens with {word}" for word in (before or cue)[:1] if word in STOP_WORDS),
        *(f"before {word}" for word in before[-1:] if word in STOP_WORDS),
        *(f"after {word}" for word in after[:2] if word in STOP_WORDS),
        *(f"near {_CLASS_OF[word]}" for word in before[-_NEAR:] if word in _CLASS_OF),
        *(f"then {_CLASS_OF[word]}" for word in after[:_NEAR] if word in _CLASS_OF),
        *(f"has {_CLASS_OF[word]}" for word in before + after if word in _CLASS_OF),
        *_steps("says", len(subjects), (1, 2, 4, 8)),
        *_steps("tail", len(after), (8, 16)),
        *_steps("broken words", sum(len(word) < 3 and word not in STOP_WORDS for word in before + after), (1, 2)),
        *_steps("lead", len(before), (1, 3, 8)),
        *_steps("progress", candidate.sentence / text.sentence_count, (0.1, 0.5, 0.85)),
    ]
    if any(word in lately for word in subjects[:3]):
        features.append("was under discussion")
    if sum(word in lately for word in subjects[:8]) > 1:
        features.append("was much discussed")
    if all(word in STOP_WORDS for word in before):
        features.append("opens the sentence")
    if any(word in subjects for word in after[:3]):
        features.append("names its subject")
    if before and before[-1] not in STOP_WORDS and f"{before[-1]}," not in sentence:
        features.append("describes a noun")
    if not sentence.endswith((".", "!")):
        features += ["unfinished", *_steps("unfinished after", len(after), (4, 8))]
    if (after or cue)[-1] in FUNCTION_WORDS:
        features.append("ends on a function word")
    if len(text.meeting.turns[text.sentence_turns[candidate.sentence]].text) > 300:
        features.append("in a speech")
    return features


def _reply(sentence: int, text: Text) -> list[str]:
    """How the next sentence opens, if it is someone else's."""
    if sentence + 1 == text.sentence_count:
        return []
    speaker, following = (text.meeting.turns[turn].speaker for turn in text.sentence_turns[sentence : sentence + 2])
    word = text.folded[text.tokens[text.sentence_edges[sentence + 1]]]
    if speaker == following:
        return []
    return ["assent"] if word in _ASSENT else ["dissent"] if word in _DISSENT else []
