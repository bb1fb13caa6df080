"""A run: reads a source's records into the store, and then updates the search index from the store."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from indexer.backends.base import FORMAT_VERSION, Backend
from indexer.backends.opening import is_url, open_backend
from indexer.ingest.annotating.configuring import changes, choose_configuration
from indexer.ingest.annotating.refreshing import Refresher
from indexer.ingest.storing.intake import Intake, as_updated
from indexer.ingest.storing.saving import Saver
from indexer.ingest.upkeep.permissions import restrict
from indexer.ingest.upkeep.purging import finish_purges
from indexer.ingest.upkeep.status import renewal_advice
from indexer.ingest.upkeep.upgrading import open_store
from indexer.options import ReadChoices, RunOptions, Wanted
from indexer.report import DateNotice, Entry, Report
from indexer.sources.folders import find_files
from indexer.sources.jobs import SourceListing
from indexer.sources.origins import Origin, is_missing, is_upload, shown_path
from indexer.sources.read_options import Choices
from indexer.sources.uploads import outdated_uploads
from indexer.store.entries import CorrectionsInForce
from indexer.store.migrations import migrate
from indexer.store.store import Remembered, Store

# Given the stored meetings' origins and the remembered choices, says what there is to read.
Source = Callable[[Mapping[str, Origin], Remembered], SourceListing]
_PLAIN, _AS_BEFORE = RunOptions(), ReadChoices()
_MANY_MEETINGS = 500


def index_paths(
    paths: Iterable[Path | str],
    backend: Backend,
    settings: Wanted = None,
    options: RunOptions = _PLAIN,
    choices: ReadChoices = _AS_BEFORE,
) -> Report:
    """Reads the files that are new or changed. Without settings, an archive keeps its own."""
    own_folder = None if is_url(backend.name) else Path(backend.name)
    with Run(backend, settings, options) as run:
        run.take_in(lambda stored, remembered: find_files(paths, choices, stored, remembered, own_folder))
        return run.finish()


def reannotate(backend: Backend, settings: Wanted = None, options: RunOptions = _PLAIN) -> Report:
    """Learns the profile again and renews every meeting, from the store."""
    with Run(backend, settings, options) as run:
        if run.store.configuration() is None:
            backend.reader()
        return run.finish(renew=True)


@contextmanager
def temporary_store(name: str) -> Iterator[Store]:
    with TemporaryDirectory(prefix="minutebook-") as folder:
        yield Store(name, open_backend(folder).tables())


class Run(ExitStack):
    """An upload is an edit: it takes its turn beside an indexer. Any other run has a folder to itself."""

    def __init__(self, backend: Backend, settings: Wanted, options: RunOptions, is_edit: bool = False) -> None:
        super().__init__()
        self._backend, self._settings, self._options, self._is_edit = backend, settings, options, is_edit
        self._entries: list[Entry] = []
        self._notices: list[str] = []
        self._failures: dict[str, str] = {}
        self._has_begun = self._has_read = False
        self._record_count = 0

    def __enter__(self) -> "Run":
        with ExitStack() as stack:
            backend, options = self._backend, self._options
            version = backend.format()
            if options.dry_run and version and version < FORMAT_VERSION:
                self.store = stack.enter_context(temporary_store(backend.name))
                migrate(version, backend.payloads, self.store)
            else:
                if version and not (options.dry_run or self._is_edit):
                    stack.enter_context(backend.exclusive())
                self.store = open_store(backend, options)
            self._before = self.store.configuration()
            self._configuration, self._ontology = choose_configuration(self._settings, self.store, options.notify)
            self.push(stack.pop_all())
        return self

    def take_in(self, source: Source, options: RunOptions | None = None) -> None:
        options = options or self._options
        records, remembered = self.store.records(), self.store.choices()
        inventory = source({id_: record.origin for id_, record in records.items()}, remembered)
        chosen = {place: it for place, it in inventory.choices.by_place.items() if it != remembered.get(place)}

        def before_writing() -> None:
            self._begin()
            if chosen:
                self.store.remember(chosen)
                chosen.clear()
            if not is_url(self._backend.name) and (due := [p for job in unchecked for p in job.paths]):
                unchecked.clear()
                self._notices += filter(None, [restrict(Path(self._backend.name), due)])

        read_before = {record.origin.fingerprint for record in records.values()}
        unchecked = [job for job in inventory.jobs if job.fingerprint not in read_before or options.rebuild]
        saver = Saver(self.store, records, None if options.dry_run else before_writing)
        intake = Intake(saver, inventory, options)
        intake.run()
        if self._before and chosen and not options.dry_run:
            before_writing()
        self._entries += intake.entries
        self._record_count = len(saver.records)
        self._has_read |= bool(intake.read)
        self._explain(intake, saver)

    def finish(self, renew: bool = False) -> Report:
        """Nothing is made where no meeting could be read."""
        before, options = self._before, self._options
        if not self._is_edit and before:
            spool = Path(self.enter_context(TemporaryDirectory(prefix="minutebook-")))
            self.take_in(
                lambda *known: self._outdated_uploads(spool, *known), replace(options, rebuild=False, prune=False)
            )
        if options.dry_run and before and changes(before, self._configuration):
            self._entries = as_updated(self._entries, self.store.records())
        if not options.dry_run and (before or self._has_begun):
            self._begin()
            self._refresh(renew or (options.rebuild and self._has_read))
        return self.report()

    def report(self) -> Report:
        entries = (entry._replace(path=shown_path(entry.path)) for entry in self._entries)
        ordered = sorted(entries, key=lambda it: (it.path, it.meeting or ""))
        return Report(tuple(ordered), tuple(self._notices)).with_failures(self._failures)

    def _begin(self) -> None:
        """Before the first write. The settings go first, so that the store is whole from then on."""
        if self._has_begun:
            return
        if not self._is_edit:
            self.enter_context(self._backend.exclusive())
        if self._configuration != self._before and not (self._is_edit and self.store.configuration()):
            self.store.configure(self._configuration, self._ontology)
        self._has_begun = True

    def _outdated_uploads(self, spool: Path, stored: Mapping[str, Origin], remembered: Remembered) -> SourceListing:
        choices = Choices(remembered, (), _AS_BEFORE)
        return SourceListing((), outdated_uploads(spool, stored, choices, self.store.contents), choices)

    def _explain(self, intake: Intake, saver: Saver) -> None:
        """Says what is held back, and is quiet about a doubtful date that a correction has settled."""
        corrections = CorrectionsInForce(self.store.corrections() if intake.read else ())
        settled = []
        for record in (saver.records[id_] for id_ in intake.read if id_ in saver.records):
            path = shown_path(record.origin.path)
            if any(it.change == "date" for it in corrections.of(record)):
                settled.append(f"{path}: ")
            advice = f"is held back as confidential; `minutebook correct release {record.id!r}` lets it in"
            held = [] if record.removal else corrections.held_back(record)
            self._notices += [f"{path}: the part {part.heading!r} {advice}" for part in held]
        self._notices += [
            it for it in intake.notices if not (isinstance(it, DateNotice) and it.startswith((*settled,)))
        ]

    def _refresh(self, renew: bool) -> None:
        refresher = Refresher(self._backend, self.store, self._options)
        listed = {entry.meeting for entry in self._entries if entry.meeting}
        if self._is_edit:
            refresher.edited(listed)
        elif not finish_purges(self.store, refresher):
            refresher.everything(renew, None if renew else self._share_of_work(listed))
        self._entries = as_updated(self._entries, refresher.written)
        others = [id_ for id_ in refresher.written | refresher.failures if id_ not in listed]
        self._entries += [Entry(it.origin.path, "updated", None, it.id) for it in self.store.records(others).values()]
        self._failures = refresher.failures
        self._notices += dict.fromkeys(refresher.notices)
        reader = self._backend.reader()
        # Counting the words lists every meeting, which in a large archive takes longer than adding one.
        learnt_from = reader.manifest().state.get("meetings", 0)
        if learnt_from < _MANY_MEETINGS or self._record_count > 1.1 * learnt_from:
            self._notices += filter(None, [renewal_advice(reader)])

    def _share_of_work(self, listed: set[str]) -> set[str] | None:
        """None for all meetings. On a server, other files are left to the indexers that are given them."""
        if not is_url(self._backend.name):
            return None
        others = {id_: it.origin for id_, it in self.store.records().items() if id_ not in listed}
        return listed | {id_ for id_, it in others.items() if not it.files or is_upload(it.path) or is_missing(it.path)}
