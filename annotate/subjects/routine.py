"""Routine business, such as the roll call and the approval of the minutes, which has no subject."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from annotate.languages import ENGLISH
from annotate.subjects.boilerplate import in_headings
from annotate.subjects.cues import Found, cue_key
from annotate.subjects.evidence import Evidence, as_stretches, is_content
from annotate.subjects.model import ROUTINE, model
from annotate.text.analysis import Flags, Floats, Ints, Text, stretches_of

_HOLDER = re.compile(rf"(?i)\W*{ENGLISH.pattern('topics.holders')}s?\W*")
_NIL = re.compile(ENGLISH.pattern("topics.nil"))
# A sentence is a list of people if this share of its words are names.
_NAMES = 0.3
# Cues for a subject that overrule a routine heading, and those that overrule routine wording.
_STRONG_CUES, _SOME_CUES = 0.8, 0.5
# In content words: too few to say anything, and enough for an item that its heading does not announce.
_NEXT_TO_NOTHING, _SUBSTANTIAL = 8, 60
_LONGEST_FRONT_MATTER, _LONGEST_NIL, _LONGEST_STANDING_HEADING = 400, 16, 4


def formal_sentences(text: Text, found: Found, people: Flags) -> Flags:
    """The tokens of lists of people, and of sentences whose cues are mostly those of routine business."""
    count, sentences = text.sentence_count, text.token_sentences
    routine = model().votes[found.cue, ROUTINE] == 1
    balance = np.bincount(sentences[found.first], np.where(routine, found.length, -found.length), count)
    names = np.bincount(sentences, people, count) / np.diff(text.sentence_edges)
    return np.asarray(((balance > 0) | (names >= _NAMES))[sentences] & ~in_headings(text))


def find_routine(
    text: Text, starts: Ints, headings: Sequence[str], counted: Flags, evidence: Evidence, standing: Collection[str]
) -> Flags:
    """For each segment. `counted` marks the tokens that are left without names, formalities and boilerplate."""
    content = is_content(text)[text.tokens]
    segment = stretches_of(starts, len(content))
    left, words = (np.bincount(segment, flags, len(starts)) for flags in (content & counted, content))
    scores, cues = evidence.scores, evidence.cues[:, :ROUTINE].max(axis=1)
    lead = scores[:, ROUTINE] - scores[:, :ROUTINE].max(axis=1)
    # `Correspondence` and `Any other business` may hold real items.
    holder = np.array([bool(_HOLDER.fullmatch(heading)) for heading in headings], bool)
    headed = (_routine_share(headings) > 0.7) & ~holder
    # Much text that follows in a segment of its own is another item, whose heading was not seen.
    goes_on = np.array([False, *(above == below for above, below in pairwise(headings))])
    headed &= ~goes_on | (left < _SUBSTANTIAL)
    # What comes before a record's first item is its title and who was there.
    front = np.zeros(len(starts), bool)
    if text.meeting.kind != "transcript" and len(text.meeting.sections) > 2:
        front = np.logical_and.accumulate([not heading for heading in headings]) & (left < 0.8 * words)
        front &= words < _LONGEST_FRONT_MATTER
    overruled = (cues >= _STRONG_CUES) & (left >= _SUBSTANTIAL)
    worded = (lead > 0) & (cues < _SOME_CUES) & ((lead > 3) | (left < 0.6 * words) | (cues == 0))
    worded &= ~holder | (left < 2 * _NEXT_TO_NOTHING)
    # Talk opens and closes with greetings, which name a thing or two in passing.
    if text.meeting.kind == "transcript" and len(starts) > 2:
        worded[[0, -1]] |= ((lead > -2) & (left < _SUBSTANTIAL) & (evidence.cues[:, ROUTINE] > 0))[[0, -1]]
    empty = (left < _NEXT_TO_NOTHING) & (left < 0.5 * words) & (cues == 0)
    if text.meeting.kind != "agenda":
        # A standing item with nothing to report.
        said = np.bincount(segment, content & counted & ~in_headings(text), len(starts))
        empty |= (said < 3) & np.array([bool(heading) and cue_key(heading) in standing for heading in headings], bool)
        empty |= _nil_returns(text, starts, headings)
    return np.asarray(((headed | front) & ~overruled) | worded | empty)


def _nil_returns(text: Text, starts: Ints, headings: Sequence[str]) -> Flags:
    """The items under which the record only says that there was nothing: `Petitions. None received.`"""
    nil, below = np.zeros(len(starts), bool), ~in_headings(text)
    for n, (start, stop) in enumerate(pairwise([*starts.tolist(), len(text.tokens)])):
        if stop - start <= _LONGEST_NIL and 0 < len(headings[n].split()) <= _LONGEST_STANDING_HEADING:
            said = " ".join(text.folded[form] for form in text.tokens[start:stop][below[start:stop]].tolist())
            nil[n] = _NIL.fullmatch(said) is not None
    return nil


def _routine_share(headings: Sequence[str]) -> Floats:
    """The share of each heading's words that are cues of routine business."""
    titles, starts = as_stretches(headings)
    found, inside = model().cues.find(titles), np.zeros(len(titles.tokens), bool)
    for first, length, cue in zip(*found, strict=True):
        inside[first : first + length] = model().votes[cue, ROUTINE] > 0
    content = is_content(titles)[titles.tokens] | inside
    heading = stretches_of(starts, len(content))
    shares = np.bincount(heading, inside, len(starts)) / np.maximum(np.bincount(heading, content, len(starts)), 1)
    # `Confirmation of minutes of the Harbour Committee` is routine, whatever follows.
    formulas = found.first[(found.length > 2) & (model().votes[found.cue, ROUTINE] == 1)]
    shares[heading[formulas[formulas - starts[heading[formulas]] < 3]]] = 1
    return shares
