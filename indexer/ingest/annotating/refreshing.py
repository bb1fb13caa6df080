"""Updates the search index from the store, by annotating the meetings that are out of date.

Any number of writers may do this at once. Each looks at the store again before and after it writes a batch, and goes
round again if what it wrote has been overtaken. So whichever writes last leaves the latest state.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from annotate.errors import MinutebookError
from annotate.settings import Settings
from indexer.backends.base import FORMAT_VERSION, Backend, Bundle, DamagedIndexError, Manifest, RivalIndexError
from indexer.codec import decode
from indexer.corrections.model import Correction
from indexer.ingest.annotating.configuring import changes
from indexer.ingest.annotating.publishing import Publisher
from indexer.ingest.annotating.staleness import StoreState, meetings_to_compare, touched_meetings
from indexer.ingest.workers import Failure
from indexer.options import RunOptions
from indexer.store.entries import Stamp, configuration_of
from indexer.store.store import Store

if TYPE_CHECKING:
    from indexer.ingest.annotating.passes import Passes
    from indexer.ingest.annotating.pipeline import Annotated

_MOST_ROUNDS = 50


class _OvertakenError(Exception):
    """The vocabulary or the profile has changed, so the workers annotate with the wrong one."""


class Refresher:
    def __init__(self, backend: Backend, store: Store, options: RunOptions) -> None:
        # By id: the meetings that were annotated, and those that could not be, with the reason.
        self.written: dict[str, Stamp] = {}
        self.failures: dict[str, str] = {}
        self.notices: list[str] = []
        self._backend, self._store, self._options = backend, store, options
        self._is_edit = self._is_overtaken = False
        # The meetings that may be out of date, or None for all.
        self._compared: Collection[str] | None = None

    def everything(self, renew: bool = False, own: Collection[str] | None = None) -> None:
        """`renew` learns the profile again and annotates every meeting, as other settings or a damaged index do.

        Where several indexers share the work, each names its `own` meetings, and leaves the others' new texts to them.
        """
        with self._backend.exclusive():
            version = self._backend.format()
            if version is None:
                self._create(own)
            elif renew or version < FORMAT_VERSION or self._must_be_replaced():
                self._replace()
            self._catch_up(own)

    def edited(self, ids: Collection[str], corrections: Sequence[Correction] = ()) -> None:
        """These meetings, and those that the corrections touch. What an indexer has yet to annotate is left to it."""
        if self._backend.exists():
            self._is_edit = True
            self._compared = meetings_to_compare(self._store, ids, corrections)
            self._catch_up(ids)
            return
        with self._backend.exclusive(wait=True):
            self.everything()

    def _must_be_replaced(self) -> bool:
        try:
            manifest = self._backend.reader().manifest()
        except DamagedIndexError:
            self._options.notify("The search index is damaged, and is made anew from the stored records.")
            return True
        names = changes(configuration_of(manifest), StoreState.of(self._store, ()).configuration)
        if names:
            self._options.notify(
                f"The settings differ from the index's ({', '.join(names)}): all its meetings are renewed."
            )
        return bool(names)

    def _create(self, own: Collection[str] | None) -> None:
        """The index is made empty and then filled, so that it can be searched meanwhile and a killed run continued."""
        state = StoreState.of(self._store)
        with ExitStack() as stack:
            passes, manifest = self._learn(stack, state)
            # Of several indexers that start together, the first to get here gives all of them their profile.
            with suppress(RivalIndexError, _OvertakenError):
                with self._backend.rebuild(manifest):
                    if self._backend.exists():
                        raise RivalIndexError
                self._publish(passes, self._stale(state, {}, own), state, manifest)

    def _replace(self) -> None:
        """Searches see the old index until the new one is whole."""
        state = StoreState.of(self._store)
        with ExitStack() as stack:
            passes, manifest = self._learn(stack, state)
            with self._backend.rebuild(manifest) as writer:
                # The second time is for what was edited during the first.
                for again in False, True:
                    state = StoreState.of(self._store) if again else state
                    stale = self._stale(state, self.written, None)
                    for id_ in set(stale) - state.shown.keys():
                        writer.remove(id_)
                    for meeting in self._annotated(passes, [id_ for id_ in stale if id_ in state.shown], state):
                        writer.put(meeting.product)
        self._note_refusals(writer.failures)

    def _learn(self, stack: ExitStack, state: StoreState) -> tuple["Passes", Manifest]:
        configuration = state.configuration
        ontology = self._store.ontology(configuration)
        settings = state.corrected_settings(ontology)
        passes = stack.enter_context(self._passes(Manifest(settings, b"", ontology, {}), len(state.shown)))
        learnt = passes.learn(state.shown, state.corrections)
        made_with = {"ontology": configuration.ontology_digest, "processors": list(configuration.processors)}
        made_with |= _vocabulary_state(settings, state.vocabulary_key)
        size = {"words": learnt.words, "meetings": len(state.shown)}
        return passes, Manifest(settings, learnt.profile, ontology, {**made_with, **size})

    def _catch_up(self, ids: Collection[str] | None) -> None:
        # The vocabularies that this writer has annotated with. The last other writer may not have seen those meetings.
        used: set[str] = set()
        for _ in range(_MOST_ROUNDS):
            self._is_overtaken = False
            with suppress(_OvertakenError, RivalIndexError):
                self._round(ids, used)
                if not self._is_overtaken:
                    return
        raise MinutebookError(f"{self._backend.name}: it changes faster than it can be annotated; run again")

    def _round(self, ids: Collection[str] | None, used: set[str]) -> None:
        reader, state = self._backend.reader(), StoreState.of(self._store, self._compared)
        in_force = manifest = reader.manifest()
        if self._compared is not None and (
            manifest.state.get("vocabulary_key") != state.vocabulary_key or used - {manifest.settings.vocabulary}
        ):
            self._compared, state = None, StoreState.of(self._store)
        # Other settings are a rebuild's to bring in, and their vocabulary with them.
        follows = not changes(configuration_of(manifest), state.configuration)
        if follows and manifest.state.get("vocabulary_key") != state.vocabulary_key:
            wanted = _vocabulary_state(state.corrected_settings(manifest.ontology), state.vocabulary_key)
            manifest = manifest.with_state({**manifest.state, **wanted})
        indexed = reader.meetings() if self._compared is None else filter(None, map(reader.meeting, self._compared))
        stamps = {it.card.id: decode(Stamp, it.stamp) for it in indexed}
        stale = set(self._stale(state, stamps, ids))
        for before in used | {in_force.settings.vocabulary}:
            stale |= touched_meetings(reader, before, manifest.settings)
        if leaving := stale - state.shown.keys():
            self._write(manifest, state, dict.fromkeys(leaving))
        if coming := sorted(stale - leaving):
            used.add(manifest.settings.vocabulary)
            with self._passes(manifest, len(coming), self._is_edit) as passes:
                self._publish(passes, coming, state, manifest)
        # Last, so that after a kill the touched meetings are still known to be due.
        if manifest.state != in_force.state:
            self._write(manifest, state, {}, manifest.state)

    def _stale(self, state: StoreState, stamps: Mapping[str, Stamp], ids: Collection[str] | None) -> list[str]:
        def is_due(id_: str) -> bool:
            """With `ids`, the new text of another meeting is due only if that has been corrected as well."""
            stamp, record = stamps.get(id_), state.shown.get(id_)
            if ids is None or id_ in ids or record is None:
                return not state.is_current(id_, stamp)
            return stamp is not None and not state.is_current(id_, replace(stamp, checksum=record.facts.checksum))

        return [id_ for id_ in {**state.shown, **stamps} if id_ not in self.failures and is_due(id_)]

    def _passes(self, manifest: Manifest, meetings: int, is_edit: bool = False) -> AbstractContextManager["Passes"]:
        # Imported late, as a run that finds nothing changed needs none of the stages.
        from indexer.ingest.annotating.passes import start_passes
        from indexer.ingest.annotating.pipeline import Pipeline

        pipeline = Pipeline(manifest.settings, manifest.ontology, manifest.profile or None)
        return start_passes(self._store, pipeline, meetings, self._options, is_edit)

    def _annotated(self, passes: "Passes", ids: Sequence[str], state: StoreState) -> Iterator["Annotated[Bundle]"]:
        for job, result in passes.run(type(passes.pipeline).bundle, ids, state.corrections, "Indexing") if ids else ():
            if isinstance(result, Failure):
                self.failures[job.record.id] = result.reason
            else:
                self.written[result.id] = result.stamp
                self.notices += result.notices
                yield result

    def _publish(self, passes: "Passes", ids: Sequence[str], state: StoreState, manifest: Manifest) -> None:
        write = partial(self._write, manifest, state)
        with Publisher(lambda batch: write({meeting.id: meeting for meeting in batch}), len(ids)) as publisher:
            for meeting in self._annotated(passes, ids, state):
                publisher.put(meeting)

    def _write(
        self,
        manifest: Manifest,
        planned: StoreState,
        batch: Mapping[str, "Annotated[Bundle] | None"],
        new_state: Mapping[str, Any] | None = None,
    ) -> None:
        """None takes a meeting out."""

        def still_right() -> list[str]:
            now = StoreState.of(self._store, batch)
            if now.vocabulary_key != planned.vocabulary_key:
                raise _OvertakenError
            return [id_ for id_, meeting in batch.items() if now.is_current(id_, meeting.stamp if meeting else None)]

        with self._backend.update() as writer:
            in_force = self._backend.reader().manifest()
            if in_force.profile != manifest.profile or changes(configuration_of(in_force), configuration_of(manifest)):
                raise _OvertakenError
            written = still_right()
            for id_ in written:
                if meeting := batch[id_]:
                    writer.put(meeting.product)
                else:
                    writer.remove(id_)
            if new_state:
                writer.set_state(new_state)
        self._note_refusals(writer.failures)
        self._is_overtaken |= len(written) < len(batch) or still_right() != written

    def _note_refusals(self, causes: Mapping[str, str]) -> None:
        self.failures |= {id_: f"the server refused it: {cause}" for id_, cause in causes.items()}


def _vocabulary_state(settings: Settings, key: str) -> dict[str, Any]:
    return {"vocabulary": settings.vocabulary, "vocabulary_key": key}
