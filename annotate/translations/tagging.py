"""Tags a record through a glossary. Senses are weighed in the ontology's language, for which there are word vectors."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from annotate.annotations import Tag, Tagging
from annotate.concepts.catalog import Catalog
from annotate.concepts.mentions import mentions_of, with_subjects
from annotate.concepts.titles import opening_words
from annotate.ontology.graph import Ontology
from annotate.stages import Context
from annotate.subjects.filing import Filing, file_passages
from annotate.text.analysis import Floats, Text
from annotate.text.stopwords import CHAT_NOUNS, PROCEDURE_NOUNS
from annotate.text.vectors import Vectors, unit, vectors
from annotate.text.words import TOKEN, fold
from annotate.translations.glossary import Noun, glossary_for

TOPICS = 5
# In tokens, from one noun of a title to the next.
_TITLE_REACH = 4
# What counts for a sense: how common it is in English, that it suits the segment, and that it suits the word's others.
_COMMON, _SUITING, _CENTRAL = 0.7, 8.0, 3.0
_LEAST_SHARE = 0.25
# With fewer nouns than this, one wrong sense would decide a segment's subject.
_FEWEST_NOUNS = 3
_IN_A_PHRASE = re.compile(r"[\w '’-]*")
_EMPTY = CHAT_NOUNS | PROCEDURE_NOUNS


class _NounUsage(NamedTuple):
    """A segment's noun: how often it occurs, its spellings, and its likely concepts with their shares."""

    times: int
    spellings: tuple[str, ...]
    meanings: list[tuple[str, float]]


def tag_translated(text: Text, runs: Sequence[range], context: Context) -> list[Tagging]:
    """Without a glossary for its language, a segment gets only a title."""
    glossary = glossary_for(text.language, context)
    found = [[noun for sentence in run for noun in glossary.nouns(text, sentence)] if glossary else [] for run in runs]
    spread = Counter(senses for nouns in found for senses in {noun.senses for noun in nouns})
    taggings = []
    catalog = context.catalog
    weighed = [_weighed(nouns, catalog) for nouns in found]
    # The subject is judged from the English labels of the nouns.
    labels = [
        [catalog.label(use.meanings[0][0]) for use in uses.values() for _ in range(use.times)] for uses in weighed
    ]
    labels = [[label for label in each if fold(label) not in _EMPTY] for each in labels]
    filings = [Filing()] * len(runs)
    if catalog.ontology.language == "en" and any(labels):
        passages = [", ".join(each) if len(set(each)) >= _FEWEST_NOUNS else "" for each in labels]
        filings = file_passages(passages, [""] * len(runs), catalog)
    for run, nouns, uses, filing in zip(runs, found, weighed, filings, strict=True):
        length = int(text.sentence_edges[run.stop] - text.sentence_edges[run.start])
        _, spellings, meanings = zip(*uses.values(), strict=True) if uses else ((), (), ())
        mentions = mentions_of(meanings, [use.times / (1.5 + length / 200) for use in uses.values()], spellings)
        topics = _topics([(use, np.log(1 + len(runs) / spread[key])) for key, use in uses.items()], context.catalog)
        title = _phrase(text, nouns, topics[0].words) if topics else opening_words(text, run)
        topics = () if filing.routine else (*topics, *filing.subjects)
        taggings.append(Tagging(title[:1].upper() + title[1:], topics, with_subjects(mentions, filing.subjects)))
    return taggings


def _phrase(text: Text, nouns: Sequence[Noun], spellings: Sequence[str]) -> str:
    """A noun, with a neighbour if only small words join them: "toiture de l'école"."""
    for left, right in pairwise(nouns):
        if (left.written in spellings or right.written in spellings) and right.token - left.token <= _TITLE_REACH:
            start, end = int(text.starts[left.token]), int(text.starts[right.token])
            between = text.body[start + len(left.written) : end]
            if _IN_A_PHRASE.fullmatch(between) and text.language.stop_words.issuperset(
                map(fold, TOKEN.findall(between))
            ):
                return text.body[start:end] + right.written
    return spellings[0]


def _weighed(nouns: Sequence[Noun], catalog: Catalog) -> dict[tuple[int, ...], _NounUsage]:
    written: dict[tuple[int, ...], list[str]] = {}
    for noun in nouns:
        written.setdefault(noun.senses, []).append(noun.written)
    candidates = [_candidates(senses, catalog.ontology) for senses in written]
    expected = [_shares(scores) @ meanings for scores, meanings in candidates]
    whole = sum(expected)
    uses = {}
    for (senses, words), (scores, meanings), own in zip(written.items(), candidates, expected, strict=True):
        shares = _shares(scores + _SUITING * (meanings @ unit((whole - own).astype(np.float32))))
        likely = [n for n in np.argsort(-shares, kind="stable") if shares[n] >= min(_LEAST_SHARE, shares.max())]
        meant = [(id_, float(shares[n])) for n in likely for id_ in _shown(senses[n], catalog)]
        if meant:
            uses[senses] = _NounUsage(len(words), tuple(dict.fromkeys(words)), meant)
    return uses


def _topics(uses: Sequence[tuple[_NounUsage, float]], catalog: Catalog) -> tuple[Tag, ...]:
    """A topic is said often here and seldom in the record's other segments, is a telling word, and has a sure sense."""
    tags: dict[str, Tag] = {}
    for use, rarity in uses:
        id_, share = use.meanings[0]
        if (label := fold(catalog.label(id_))) not in _EMPTY:
            telling = float(np.linalg.norm(vectors([label]))) / len(label.split() or " ") ** 0.5
            score = float(np.log1p(use.times) * rarity * share * telling)
            tags[id_] = max(tags.get(id_, Tag(id_, 0, ())), Tag(id_, score + 1e-6, use.spellings))
    best = sorted(tags.values(), key=lambda tag: -tag.score)[:TOPICS]
    return tuple(tag._replace(score=round(tag.score / best[0].score, 3)) for tag in best)


@lru_cache(maxsize=1 << 15)
def _candidates(senses: tuple[int, ...], ontology: Ontology) -> tuple[Floats, Vectors]:
    """Each sense's score before any context, and its direction."""
    names = [(*ontology.synonyms(n)[:4], *(ontology.labels[above] for above in ontology.parents(n))) for n in senses]
    meanings = unit(vectors(fold(" ".join(each)) for each in names))
    tagged = [
        sum(it.frequency for word in ontology.synonyms(n) for it in ontology.senses(word) if it.concept == n)
        for n in senses
    ]
    return _COMMON * np.log1p(tagged) + _CENTRAL * (meanings @ unit(meanings.sum(axis=0))), meanings


def _shares(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max())
    shares: Floats = odds / odds.sum()
    return shares


def _shown(concept: int, catalog: Catalog) -> tuple[str, ...]:
    """A concept that the user has hidden raises nothing, and an anonymous one its parent."""
    id_ = catalog.ontology.ids[concept]
    if id_ in catalog.overrides.hidden:
        return ()
    return (id_,) if catalog.ontology.labels[concept] else catalog.parents(id_)[:1]
