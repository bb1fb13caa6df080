"""Phrases in which people decide or take on a task, such as "we will". Only sentences with one are scored."""

import re
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from annotate.outcomes.screening import is_spoken
from annotate.text.analysis import Text, folded_forms
from annotate.text.stopwords import FILLERS, FUNCTION_WORDS, word_set
from annotate.traits import trait

_SPELT_OUT = {
    **{f"{who}'ll": f"{who} will" for who in ("i", "we", "you", "it", "that", "he", "she", "they", "there")},
    **{f"{who}'re": f"{who} are" for who in ("we", "you", "they")},
    **{f"{what}'s": f"{what} is" for what in ("it", "that", "there", "he", "she")},
    "i'm": "i am",
    "we've": "we have",
    "let's": "let us",
    "gonna": "going to",
    "wanna": "want to",
    "won't": "will not",
    "don't": "do not",
    "shall": "will",
    "ok": "okay",
}
_SOON = r"(?:(?:just|also|all|now|then|only|still|not|definitely|certainly|actually|basically|probably|already) ){0,2}"
_WILL = r"(?:will|(?:am|are|is) (?:not |just |also |only |definitely )?going to)"
_SETTLE = (
    r"(?:go(?:ing)? (?:for|with|ahead with)|stick(?:ing)? (?:with|to)|choos(?:e|ing)|opt(?:ing)? for|settle (?:on|for))"
)
_SETTLED = (
    r"(?:decided|agreed?|chose|chosen|settled|opted|concluded|picked|selected|(?:went|gone) (?:for|with)"
    r"|stuck to|dropped|scrapped|ruled out|got rid of)"
)
_CHANGE = (
    r"(?:keep(?! \w* ?in mind)|drop|skip|scrap|leave|get rid of|(?<!not )forget|remove"
    r"|use|include|add|make(?! sure)|put|have(?! to)|take"
    r"|adopt|accept|approve|reject|postpone|defer|delay|cancel|merge|ship|launch|buy|switch|freeze|proceed with"
    r"|move forward|agree|target|aim|do|need|stay with|lose|ditch|ignore|eliminate|focus on|concentrate on|sell|build)"
)
_CHANGING = r"(?:using|keeping|dropping|skipping|leaving|having|making|putting|getting rid of|targeting|aiming|doing)"
_TASK = (
    r"(?:send|e ?mail|mail|write|circulate|forward|share|post|publish|draft|prepare|check|look (?:into|up)|take a look"
    r"|find out|follow up|reach out|get back|get in touch|contact|call|ask|ping|talk (?:to|with)|speak (?:to|with)"
    r"|work(?:ing)?|investigate|review|update|fix|create|open|file|submit|set up|arrange|schedule|book|order|buy"
    r"|organi[sz]e|put|make sure|provide|report|bring|raise|chase|test|run|add|take care|let \w+ know"
    r"|take that(?! as| to mean)"
    r"|have a look|look \w+ up|do (?:it|that|some)|make (?:a|the|th[eo]se|them)|get (?:\w+ ){1,3}(?:done|ready|out)"
    r"|get (?:a |some )?quotes?|ring|phone|apply|pay|merge|release|launch|implement|finish)"
)


class Frame(NamedTuple):
    kind: Literal["decision", "action"]
    name: str
    pattern: re.Pattern[str]


def _frame(kind: Literal["decision", "action"], name: str, pattern: str) -> Frame:
    return Frame(kind, name, re.compile(rf" {pattern}(?= )"))


# The first that fits is taken.
FRAMES = (
    _frame("decision", "agreed", rf"we (?:have |are |had )?{_SOON}{_SETTLED}"),
    _frame(
        "decision",
        "ruling",
        rf"(?:(?:decision|consensus|conclusion) (?:here |now )?is|we have (?:\w+ )?(?:consensus|agreement)"
        rf"|(?:is|are|been) {_SOON}(?:decided|agreed|approved|settled|adopted|carried))",
    ),
    _frame("decision", "choice", rf"(?:we (?:{_WILL} (?:have to )?|are )?|let us ){_SOON}{_SETTLE}"),
    _frame("action", "promise", rf"i {_WILL} {_SOON}(?:try (?:to|and) |go ahead and )?{_TASK}"),
    _frame("decision", "plan", rf"(?:we {_WILL}|let us) {_SOON}{_CHANGE}"),
    _frame("action", "joint", rf"we {_WILL} {_SOON}{_TASK}"),
    _frame("action", "charge", rf"(?!(?:it|that|this|which|they|i|we|there) )\w+ {_WILL} {_SOON}(?:be )?{_TASK}"),
    _frame(
        "decision",
        "upshot",
        rf"(?:so|okay|then) (?:we {_SOON}(?:keep|drop|skip|leave|use|want|do not need)"
        rf"|(?:it|the \w+(?: \w+)?) {_WILL} {_SOON}(?:be|have))",
    ),
    _frame(
        "decision", "course", rf"we (?:are {_SOON}{_CHANGING}|{_SOON}(?:use|keep|drop|skip|do not (?:need|want|use)))"
    ),
    _frame(
        "decision",
        "outlook",
        rf"(?:it|there|(?:the|our) \w+(?: \w+){{0,2}}) {_WILL} {_SOON}(?:be|have|come|include|use)",
    ),
)
# What comes just before a frame may suppose it, ask it without a question mark, or recall it.
_UNSETTLED = re.compile(
    r" (?:(?:if|unless|whether|until|suppose|assuming)(?: \S+){0,3}|once|when|do|did|are|have|should|will|can)$"
    r"| (?:(?:last|previous) (?:time|meeting|call|week|year)|yesterday)\b"
)
# A frame in a reason, an indirect question or a guess settles nothing: "because we use", "why we chose".
_SUBORDINATE = re.compile(r" (?:because|cause|since|given|why|how|what|which|whatever|maybe|perhaps)(?: \S+){0,2}$")
# In words. A longer sentence rambles, and is no use as a quotation.
_LONGEST = 50
_UNDECIDED = re.compile(r"^ we .*not (?:\w+ )?(?:decided|agreed|chosen|settled)|not (?:\w+ )?(?:decided|settled)")
# Every frame has a word of the first list, or a lead such as "we" or "will" shortly before one of its verbs.
_ALONE = word_set("decided agreed decision consensus conclusion agreement approved settled adopted carried")
_WILLS = {"will", "shall", "won't", "gonna", "let's", "let", *(word for word in _SPELT_OUT if word.endswith("'ll"))}
_AFTER_WE = """
    go going stick sticking choose choosing opt opting settle keep keeping drop dropping skip skipping leave leaving
    use using want wanna need having making putting getting targeting aiming doing agree chose chosen opted concluded
    picked selected went gone stuck dropped scrapped ruled rid
"""
_TASK_VERBS = set(re.findall("[a-z]{2,}", _TASK)) - FUNCTION_WORDS | word_set("have do email organise organize working")
_AFTER_WILL = set(re.findall("[a-z]{2,}", f"{_SETTLE} {_CHANGE}")) - FUNCTION_WORDS | _TASK_VERBS | {"be", "come"}
_CUE, _WE, _WE_VERB, _WILL_WORD, _WILL_VERB, _TASK_VERB, _GOING, _TO = (1 << bit for bit in range(8))
_HOLDERS = {
    _CUE: _ALONE,
    _WE: ("let's", "we", "we're", "we've", "we'll"),
    _WE_VERB: _AFTER_WE.split(),
    _WILL_WORD: _WILLS,
    _WILL_VERB: _AFTER_WILL,
    _TASK_VERB: _TASK_VERBS,
    _GOING: ("going",),
    _TO: ("to",),
}
_ROLES = {
    word: sum(role for role, holders in _HOLDERS.items() if word in holders)
    for word in chain.from_iterable(_HOLDERS.values())
}
_roles = trait(lambda word: _ROLES.get(word, 0), np.uint8, folded_forms)
# In words, fillers included.
_VERB_REACH = 4


class FramedSentence(NamedTuple):
    """A spoken sentence in a frame: its words, folded and without fillers, before, in and after the frame."""

    sentence: int
    frame: Frame
    before: list[str]
    cue: list[str]
    after: list[str]


def framed(text: Text, sentence: int) -> FramedSentence | None:
    """Questions, conditions and what is recalled from another day are left out."""
    if not is_spoken(text.meeting.turns[text.sentence_turns[sentence]]) or "?" in text.sentence(sentence):
        return None
    said = f" {' '.join(spoken_words(text, sentence))} "
    for frame in FRAMES:
        if match := frame.pattern.search(said):
            before, after = said[: match.start()], said[match.end() :]
            is_aside = frame.kind == "decision" and _SUBORDINATE.search(before)
            if is_aside or _UNSETTLED.search(before) or _UNDECIDED.search(match[0]):
                return None
            return FramedSentence(sentence, frame, before.split(), match[0].split(), after.split())
    return None


def spoken_words(text: Text, sentence: int) -> list[str]:
    """A sentence's words, without fillers and stammers, and with contractions spelt out."""
    tokens = text.tokens[text.sentence_edges[sentence] : text.sentence_edges[sentence + 1]].tolist()
    words = [word for word in map(text.folded.__getitem__, tokens) if word not in FILLERS]
    return [_SPELT_OUT.get(word, word) for word, last in zip(words, ["", *words], strict=False) if word != last]


def cued_sentences(text: Text, only_actions: bool = False) -> list[int]:
    """A quick gate, which spares most sentences the patterns."""
    roles = text.of_tokens(_roles)
    padded = np.append(roles, np.zeros(_VERB_REACH + 1, np.uint8))
    ahead = np.bitwise_or.reduce([padded[step:][: len(roles)] for step in range(1, _VERB_REACH + 1)])
    will = roles & _WILL_WORD > 0
    will[1:] |= (roles[:-1] & _GOING > 0) & (roles[1:] & _TO > 0)
    cued = will & (ahead & (_TASK_VERB if only_actions else _WILL_VERB) > 0)
    if not only_actions:
        cued |= (roles & _CUE > 0) | ((roles & _WE > 0) & (ahead & _WE_VERB > 0))
    sentences = np.flatnonzero(np.bincount(text.token_sentences[cued]))
    return list(sentences[np.diff(text.sentence_edges)[sentences] <= _LONGEST].tolist())
