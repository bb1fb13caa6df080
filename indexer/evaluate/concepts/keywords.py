"""The report's Inspec protocol, and F at 5 and 10, for the published cut and the default extractor."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from annotate.concepts.catalog import Catalog
from annotate.errors import MinutebookError
from annotate.ontology.compiler import lemma_key
from annotate.ontology.graph import Ontology
from annotate.stages import Context, make_context
from annotate.text.analysis import Floats, Text
from annotate.text.english import singular_of
from annotate.text.nouns import find_nouns
from annotate.text.words import terms
from indexer import plugins
from indexer.evaluate.concepts import metrics
from indexer.evaluate.inspec import Abstract
from indexer.evaluate.report import Chart, Role, Row, Table, measured
from indexer.evaluate.statistics import Estimate

# Andrews and Rajman's figures, with EDR, by `a`.
PUBLISHED_EXACT = {
    0.6: (0.054, 0.026, 0.030),
    0.7: (0.054, 0.009, 0.015),
    0.8: (0.062, 0.008, 0.014),
    0.9: (0.071, 0.014, 0.021),
}
PUBLISHED_SOFT = {
    0.6: (0.937, 0.866, 0.764, 0.781),
    0.7: (0.940, 0.865, 0.779, 0.790),
    0.8: (0.949, 0.867, 0.837, 0.826),
    0.9: (0.960, 0.866, 0.912, 0.870),
}
THRESHOLDS = [*(step / 20 for step in range(20)), 0.97, 0.99]
RANKS = (5, 10)


class MethodOutput(NamedTuple):
    """One method's concept ids for each abstract, best first."""

    name: str
    role: Role
    topics: list[list[str]]


def make_runs(texts: Sequence[Text], context: Context) -> list[MethodOutput]:
    """The cut for each `a`, the extractor of the settings, a baseline, and controls that have not read the text."""
    settings, ontology = context.settings, context.catalog.ontology
    cuts = {
        a: _extracted(texts, make_context(replace(settings, extractor="cut", cut_a=a), ontology, context.profile))
        for a in sorted({*PUBLISHED_SOFT, settings.cut_a})
    }
    runs = [MethodOutput(f"cut, a={a}", "method", topics) for a, topics in cuts.items()]
    if settings.extractor != "cut":
        runs.append(MethodOutput(settings.extractor, "method", _extracted(texts, context)))
    cut, draw = cuts[settings.cut_a], random.Random(0)
    named = [id_ for id_, label in zip(ontology.ids, ontology.labels, strict=True) if label]
    half = len(texts) // 2
    return [
        *runs,
        MethodOutput("ten commonest nouns", "baseline", [_commonest_nouns(text, ontology) for text in texts]),
        MethodOutput("random concepts", "control", [draw.sample(named, len(topics)) for topics in cut]),
        # Neighbours in the data set often come from one issue of a journal.
        MethodOutput("cut of another abstract", "control", cut[half:] + cut[:half]),
    ]


def _extracted(texts: Sequence[Text], context: Context) -> list[list[str]]:
    extract = plugins.load("extractors", context.settings.extractor)
    return [
        [tag.id for tag in extract(text, [range(text.sentence_count)], context)[0].topics]
        if text.sentence_count
        else []
        for text in texts
    ]


def _commonest_nouns(text: Text, ontology: Ontology) -> list[str]:
    """Each in its first sense."""
    nouns = find_nouns(text, ontology)
    commonest = Counter(nouns.lemma.tolist()).most_common(max(RANKS))
    return list(dict.fromkeys(ontology.ids[ontology.senses(nouns.lemmas[n])[0].concept] for n, _ in commonest))


def published_protocol(
    abstracts: Sequence[Abstract], runs: Sequence[MethodOutput], catalog: Catalog, judge: Ontology
) -> list[Table | Chart]:
    """`judge` is the ontology in which keywords are looked up and similarity is measured."""
    references = {n: found for n, it in enumerate(abstracts) if (found := reference_concepts(it.controlled, judge))}
    if not references:
        raise MinutebookError("no abstract has more than half of its keywords in the ontology")
    similarity = metrics.Similarity(judge)
    exact, soft, curves = [], [], {}
    for name, role, topics in runs:
        produced = {n: [_counterpart(id_, catalog, judge) for id_ in topics[n]] for n in references}
        matches = [metrics.match_probabilities(produced[n], references[n], similarity) for n in references]
        exact.append(measured(name, [metrics.exact_scores(produced[n], references[n]) for n in references], role))
        soft.append(measured(name, [metrics.soft_scores(*match) for match in matches], role))
        curves[name] = _threshold_curve(matches)
    kept = f"{len(references):,} of {len(abstracts):,} abstracts have over half of their controlled keywords listed."
    return [
        Table("Inspec, exact match", [*exact, *_published(PUBLISHED_EXACT, exact[0])], kept),
        Table(
            "Inspec, soft match",
            [*soft, *_published(PUBLISHED_SOFT, soft[0])],
            "Read these against the controls: the measure gives much even to unrelated concepts.",
        ),
        Chart("Inspec, soft match as the threshold rises from 0 to 0.99", "recall", "precision", curves),
    ]


def reference_concepts(keywords: Sequence[str], ontology: Ontology) -> list[int]:
    """All senses of the keywords; none unless more than half of them are in the lexicon."""
    found = [senses for keyword in keywords if (senses := _senses(keyword, ontology))]
    return sorted({concept for senses in found for concept in senses}) if 2 * len(found) > len(keywords) else []


def _senses(phrase: str, ontology: Ontology) -> list[int]:
    key = lemma_key(phrase)
    senses = ontology.senses(singular_of(key)) or ontology.senses(key)
    return [sense.concept for sense in senses]


def _counterpart(id_: str, catalog: Catalog, judge: Ontology) -> int | None:
    """The same concept, or else the first sense of its label; failing both, its nearest ancestor's."""
    for candidate in (id_, *catalog.ancestors(id_)):
        if candidate in judge.numbers:
            return judge.numbers[candidate]
        if candidate not in catalog.areas and (senses := _senses(catalog.label(candidate), judge)):
            return senses[0]
    return None


def _threshold_curve(matches: Sequence[tuple[Floats, Floats]]) -> list[tuple[float, float]]:
    points = []
    for threshold in THRESHOLDS:
        scores = [metrics.above_threshold(*match, threshold) for match in matches]
        if precisions := [precision for precision, _ in scores if precision is not None]:
            points.append((fmean(recall for _, recall in scores), fmean(precisions)))
    return points


def _published(figures: Mapping[float, Sequence[float]], like: Row) -> list[Row]:
    return [
        Row(f"cut with EDR, a={a}", dict(zip(like.figures, map(Estimate, values), strict=True)), "published")
        for a, values in figures.items()
    ]


def keyword_table(abstracts: Sequence[Abstract], runs: Sequence[MethodOutput], catalog: Catalog) -> Table:
    """The usual measure of keyword extraction: a concept is right if its label is a free keyword, after stemming."""
    keywords = {n: {tuple(terms(k)) for k in it.uncontrolled} for n, it in enumerate(abstracts) if it.uncontrolled}
    rows = []
    for name, role, topics in runs:
        labels = {n: [tuple(terms(catalog.label(id_))) for id_ in topics[n]] for n in keywords}
        cases = [{f"F@{rank}": metrics.f_at(rank, labels[n], keywords[n]) for rank in RANKS} for n in keywords]
        rows.append(measured(name, cases, role))
    return Table("Inspec, labels against the uncontrolled keywords", rows, f"{len(keywords):,} abstracts.")
