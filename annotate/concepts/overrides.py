"""The user's vocabulary, with the words in it resolved to concept ids."""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter

from annotate.ontology.compiler import lemma_key
from annotate.ontology.vocabulary import Example, Vocabulary
from annotate.text.english import singular_of


def _spellings(word: str) -> list[str]:
    """As given, and in the singular, which is how a text's nouns are looked up."""
    key = lemma_key(word)
    return [key, singular_of(key)]


class Overrides:
    def __init__(
        self,
        vocabulary: Vocabulary,
        known: Callable[[str], bool],
        meant: Callable[[str], str | None],
        subject_named: Callable[[str], str | None],
    ) -> None:
        # The concept that a lemma always raises.
        self.meanings: dict[str, str] = {
            lemma: id_
            for id_, concept in vocabulary.concepts.items()
            for name in (concept.label, *concept.synonyms)
            for lemma in _spellings(name)
        }

        def resolve(entry: str, name: str) -> str:
            if known(name):
                return name
            meanings = () if ":" in name else (self.meanings.get(lemma) or meant(lemma) for lemma in _spellings(name))
            if found := next(filter(None, meanings), None) or subject_named(name):
                return found
            cause = (
                f"{name!r} is no concept id and no word of the ontology (a term of the archive is written term:WORD)"
            )
            raise vocabulary.fault(entry, cause)

        def resolve_subject(entry: str, name: str) -> str:
            """Here `Roads` is the subject, and not the noun."""
            own = known(name) or any(lemma in self.meanings for lemma in _spellings(name))
            return (not own and subject_named(name)) or resolve(entry, name)

        for word, name in vocabulary.senses.items():
            self.meanings |= dict.fromkeys(_spellings(word), resolve(f"senses.{word}", name))
        self.parents = {
            id_: [resolve(f"concepts.{id_.removeprefix('user:')}.parents", name) for name in concept.parents]
            for id_, concept in vocabulary.concepts.items()
        }
        self.moved = {
            resolve(f"parents.{name}", name): resolve_subject(f"parents.{name}", parent)
            for name, parent in vocabulary.parents.items()
        }
        self.examples = tuple(
            Example(text, resolve_subject(f"example {number}: subject", subject))
            for number, (text, subject) in enumerate(vocabulary.examples, 1)
        )
        self.labels = {id_: concept.label for id_, concept in vocabulary.concepts.items()}
        self.labels |= {resolve(f"rename.{name}", name): label for name, label in vocabulary.rename.items()}
        self.hidden = frozenset(resolve("hide", name) for name in vocabulary.hide)
        self.stopped = frozenset(lemma for word in vocabulary.stop for lemma in _spellings(word))
        try:
            TopologicalSorter(self.parents).prepare()
        except CycleError as error:
            cycle = [id_.removeprefix("user:") for id_ in error.args[1]]
            raise vocabulary.fault(f"concepts.{cycle[0]}.parents", f"they form a cycle: {' > '.join(cycle)}") from error
