"""The archive's own matters, and the subject under which it keeps each concept."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from annotate.concepts.aliases import TermUsage, learn_aliases
from annotate.concepts.catalog import TERM, Catalog, term_id
from annotate.concepts.profile import Profile
from annotate.concepts.surveys import OFFICIAL, PLACED, USES, WRITTEN, Survey
from annotate.ontology.areas import ARCHIVE_TERMS, PLACES, area_of
from annotate.ontology.graph import Ontology
from annotate.ontology.vocabulary import Vocabulary
from annotate.subjects.boilerplate import learn_boilerplate
from annotate.subjects.cues import cue_key
from annotate.subjects.model import model
from annotate.text.analysis import Ints
from annotate.text.english import usage
from annotate.text.phrases import Phrase
from annotate.text.words import fold

# A word in fewer of the blocks counts as rare. A small archive counts as if it had this many more blocks.
_COMMON, _UNSEEN_BLOCKS = 0.005, 20
_FEWEST_BLOCKS = 3
# In this many records, a heading is that of a standing item.
_STANDING = 6
# A term that this share of the records have tells none from another.
_EVERYWHERE = 0.85
# A name is the body's address or one of its departments if this share of its uses stand as such.
_OFFICIAL = 0.4
# The shares of a concept's blocks that bear out the subject which its words suggest, or give it another.
_CONFIRMING, _DECIDING = 0.25, 0.35
# A name is a place if this share of its uses follow `in`.
_PLACED = 0.12
_MOST_KINDS = 3
_TOWNS = f"{PLACES}.towns-and-regions"


class Collection(NamedTuple):
    """`places` has, for each survey, the numbers in `phrases` of its own. `counts` are the sums of the surveys'."""

    surveys: Sequence[Survey]
    places: Sequence[Ints]
    phrases: list[Phrase]
    counts: Ints


def learn_matters(profile: Profile, ontology: Ontology, collection: Collection) -> None:
    """Fills in the rest of a profile that already has its terms and senses."""
    _learn_aliases(profile, collection)
    habits = [(s.habits, place) for s, place in zip(collection.surveys, collection.places, strict=True) if s.habits]
    if not habits:
        return
    spread, blocks = Counter[str](), sum(each.blocks for each, _ in habits) + _UNSEEN_BLOCKS
    for each, _ in habits:
        spread.update(each.spread)
    profile.shares.update({w: round(min(n / blocks, 1), 3) for w, n in spread.items() if n > max(2, _COMMON * blocks)})
    profile.boilerplate.extend(learn_boilerplate([each.runs for each, _ in habits]))
    headings = Counter(heading for each, _ in habits for heading in each.headings)
    profile.headings.extend(sorted(h for h, n in headings.items() if n >= max(_STANDING, 0.02 * len(habits))))

    catalog, subjects = Catalog(ontology, Vocabulary(), profile), model().subjects
    ids = [catalog.term(p.lemma) if p.key in profile.terms else profile.senses.get(p.key) for p in collection.phrases]
    pairs = np.concatenate([place[each.filed[0]] * len(subjects) + each.filed[1] for each, place in habits])
    by_subject = np.bincount(pairs % len(subjects), minlength=len(subjects))
    for subject, count in zip(subjects, by_subject.tolist(), strict=True):
        area = area_of(subject)
        profile.areas[area] = round(profile.areas.get(area, 0) + count / max(len(pairs), 1), 4)
    filed: dict[str, Counter[str]] = defaultdict(Counter)
    placed: dict[str, float] = {}
    for pair, count in zip(*(column.tolist() for column in np.unique(pairs, return_counts=True)), strict=True):
        phrase, subject = divmod(pair, len(subjects))
        if (id_ := ids[phrase]) and id_ in profile.labels:
            filed[id_][subjects[subject]] += count
            placed.setdefault(id_, collection.counts.item(phrase, PLACED) / collection.counts.item(phrase, USES))
    _learn_homes(profile, catalog, filed, placed)


def _learn_aliases(profile: Profile, collection: Collection) -> None:
    is_term = np.array([phrase.key in profile.terms for phrase in collection.phrases])
    records = defaultdict(list)
    for record, place in enumerate(collection.places):
        for number in place[is_term[place]].tolist():
            records[number].append(record)
    uses = {}
    for number, own in records.items():
        phrase, counts = collection.phrases[number], collection.counts[number].tolist()
        uses[phrase.lemma] = TermUsage(profile.terms[phrase.key], counts[USES], frozenset(own), counts[WRITTEN] > 0)
    profile.aliases.update(learn_aliases(uses))
    for lemma in profile.aliases:
        profile.labels.pop(term_id(lemma), None)
    least = max(_EVERYWHERE * profile.meetings, 2 * _STANDING)
    standing = {profile.aliases.get(lemma, lemma) for lemma, use in uses.items() if len(use.records) >= least}
    official = collection.counts[:, OFFICIAL] >= _OFFICIAL * collection.counts[:, USES]
    standing |= {collection.phrases[n].lemma for n, own in records.items() if official[n] and len(own) >= _STANDING}
    # A body's own name, though not a word of it: the Harbour Committee does discuss the Harbour.
    series = Counter(each.habits.series for each in collection.surveys if each.habits)
    bodies = " | ".join(name for name, count in series.items() if count >= _STANDING)
    standing |= {lemma for lemma in uses if " " in lemma and f" {cue_key(lemma)} " in f" {bodies} "}
    profile.everywhere.extend(sorted(map(term_id, standing)))


def _learn_homes(
    profile: Profile, catalog: Catalog, filed: Mapping[str, Counter[str]], placed: Mapping[str, float]
) -> None:
    """`filed` counts the subjects of the blocks that name each concept."""
    doubtful = frozenset(profile.unsure)
    concepts = (id_ for id_ in filed if not catalog.is_own(id_))
    homes = {id_: _home(id_, filed[id_], placed[id_], id_ in doubtful, catalog) for id_ in concepts}
    profile.homes.update({id_: home for id_, home in homes.items() if home != catalog.subject(id_)})
    for id_, home in homes.items():
        if home and catalog.is_name(id_) and filed[id_][home] >= _FEWEST_BLOCKS:
            profile.leanings[id_] = round(filed[id_][home] / (filed[id_].total() + 2), 2)


def _home(id_: str, subjects: Counter[str], placed: float, doubtful: bool, catalog: Catalog) -> str | None:
    """What its words suggest, if the archive bears that out. Else a name goes where it is mostly used."""
    given, label, named = catalog.subject(id_), catalog.label(id_), catalog.is_name(id_)
    is_term, total, areas = id_.startswith(TERM), subjects.total(), Counter[str]()
    for subject, count in subjects.items():
        areas[area_of(subject)] += count
    [(main, most)] = areas.most_common(1)
    if given and given.startswith(PLACES) and not is_term:
        return given
    if (
        named
        and label.istitle()
        and not usage(fold(label.split()[0])).is_in_dictionary
        and placed >= _PLACED
        and most < 0.8 * total
    ):
        return _TOWNS
    cued = model().subjects_cued_by(label) or model().subjects_cued_by(label.rpartition(" ")[2] * is_term)
    for subject in sorted(cued, key=lambda subject: -subjects[subject])[:1]:
        if (subjects[subject] if named else areas[area_of(subject)]) >= _CONFIRMING * total:
            return subject
    if given and (subjects[given] if named else areas[area_of(given)]) >= _CONFIRMING * total:
        return given
    # The library is no matter of energy, however often its solar panels come up.
    if cued and not (is_term or named):
        return given
    # A broad concept would take all its kinds along.
    movable = doubtful and not catalog.children(id_)[_MOST_KINDS:] and most >= 2 * _DECIDING * total
    if (named or movable or not catalog.is_anchored) and total >= _FEWEST_BLOCKS and most >= _DECIDING * (total + 1):
        return max((subject for subject in subjects if area_of(subject) == main), key=subjects.__getitem__)
    if not is_term or total < _FEWEST_BLOCKS or not given or given.startswith(PLACES):
        return given
    return ARCHIVE_TERMS.id if named else None
