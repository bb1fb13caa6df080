"""Reads what is new or changed into the store, and notes what became of each file."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from indexer.ingest.storing.arrivals import Arrival, Delivery, read_job
from indexer.ingest.storing.leaving import check_places_are_there, leaving
from indexer.ingest.storing.matching import Matcher
from indexer.ingest.storing.saving import Newcomer, Saver
from indexer.ingest.storing.table_rows import changed_rows, unused_rows
from indexer.ingest.workers import Failure, Workers, worker_count
from indexer.options import RunOptions
from indexer.report import Entry, Status, counted
from indexer.sources.jobs import SourceJob, SourceListing
from indexer.sources.origins import Origin, shown_path
from indexer.store.entries import StoredRecord

# The most reading that a kill can cost.
SAVE_SECONDS = 5.0


class Intake:
    def __init__(self, saver: Saver, inventory: SourceListing, options: RunOptions) -> None:
        self.entries, self.notices = list(inventory.entries), list(inventory.notices)
        # The meetings that were read in this run.
        self.read: list[str] = []
        self._saver, self._inventory, self._options = saver, inventory, options
        self._newcomers: list[Newcomer] = []
        self._leaving: dict[str, str] = {}

    def run(self) -> None:
        inventory, options, records = self._inventory, self._options, self._saver.records
        # A faulty table stops the run before it has changed anything.
        for job in inventory.jobs:
            inventory.choices.table(job.paths[0], job.root)
        indexed = {id_: record.origin for id_, record in records.items() if not record.removal}
        if options.prune or (options.rebuild and indexed):
            check_places_are_there(inventory, indexed, "--prune" if options.prune else "--rebuild")
        elif gone := [id_ for id_ in inventory.gone if id_ in indexed]:
            self.notices.append(f"The files of {counted(len(gone))} have gone; --prune takes the meetings out.")
        self._leaving = leaving(inventory, indexed, options)
        due = [job for job in inventory.jobs if options.rebuild or not self._is_unchanged(job)]
        self._read(list(filter(self._is_ready, due)))
        if options.rebuild and indexed and not self.read and not inventory.withheld:
            self.notices.append("No record could be read, so the index stays as it was.")
            return
        for id_, reason in self._leaving.items():
            self._drop(id_, reason)
        self._saver.flush()
        self._apply_table()

    def _is_unchanged(self, job: SourceJob) -> bool:
        """If so, it is entered as that."""
        records = [it for id_ in job.previous if not (it := self._saver.records[id_]).is_dropped]
        if not records or any(
            (it.origin.fingerprint, it.origin.siblings) != (job.fingerprint, len(records)) for it in records
        ):
            return False
        self.entries += [*(_entry(record, "unchanged") for record in records), *records[0].origin.others]
        return True

    def _is_ready(self, job: SourceJob) -> bool:
        """If not, it is entered as skipped, and the index keeps what it has of it."""
        is_ready = self._options.is_ready
        if is_ready is None or all(map(is_ready, job.contents)):
            return True
        self.entries += [Entry(path, "skipped", "it is still being written") for path in job.paths]
        return False

    def _read(self, jobs: Sequence[SourceJob]) -> None:
        saved, progress = time.monotonic(), self._options.progress
        # Even one file gets a worker, as a parser that crashes on it would otherwise end this run and every later one.
        with Workers(None, worker_count(self._options.workers, len(jobs))) as workers:
            progress("Reading", 0, len(jobs))
            for done, (job, result) in enumerate(workers.map(read_job, jobs), 1):
                if isinstance(result, Failure):
                    result = Delivery((), [Entry(path, "failed", result.reason) for path in job.paths])
                self._enter(job, result)
                if time.monotonic() - saved > SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()
                progress("Reading", done, len(jobs))
        self._save()

    def _enter(self, job: SourceJob, delivery: Delivery) -> None:
        saver, inventory = self._saver, self._inventory
        prunes = self._options.prune or self._options.rebuild
        matching = Matcher(job, delivery, saver.records, saver.text_of, inventory.withheld, prunes).match()
        self.entries += delivery.entries
        self.notices += delivery.notices
        saver.keep_uploads(
            {it.stamp: inventory.uploads[it.stamp] for it in job.contents.values() if it.stamp in inventory.uploads}
        )
        for id_ in matching.overwritten:
            self._detach(id_)
        fingerprint = job.fingerprint if delivery.is_complete else ""
        successors: dict[int, str | Newcomer] = {}
        for number, arrival in enumerate(delivery.arrivals):
            shared = job.contents, fingerprint, len(delivery.arrivals), tuple(delivery.entries)
            origin = Origin(job.root, arrival.files, arrival.part, *shared)
            if number in matching.refused:
                self.entries.append(Entry(arrival.files[0], "skipped", matching.refused[number]))
            elif number in matching.known:
                successors[number] = id_ = matching.known[number]
                self._update(id_, arrival, replace(origin, former=job.previous[id_].former))
            else:
                successors[number] = self._add(arrival, origin)
        for id_, number in matching.joined.items():
            if number in successors:
                self.entries.append(_entry(saver.records[id_], "removed", "its file is now part of another meeting"))
                saver.join(id_, successors[number])
        for id_, reason in matching.dropped.items():
            self._drop(id_, reason)
        for id_, reason in matching.kept.items():
            if not saver.records[id_].removal:
                self._notice(saver.records[id_], f"{reason}; the index keeps {id_!r} as it was last read")

    def _add(self, arrival: Arrival, origin: Origin) -> Newcomer:
        holder = self._saver.records.get(arrival.id)
        if holder and self._options.rebuild and (holder.id in self._leaving or self._is_forgotten(holder)):
            # After a rebuild the ids are those of a new index.
            reason = self._leaving.pop(holder.id, None)
            renamed = self._saver.rename(holder.id)
            if reason:
                self._drop(renamed, reason)
            self._save()
        self._newcomers.append(self._saver.add(arrival.id, origin, arrival.facts, arrival.text))
        return self._newcomers[-1]

    def _is_forgotten(self, record: StoredRecord) -> bool:
        return record.is_dropped and not any(record.id in job.previous for job in self._inventory.jobs)

    def _update(self, id_: str, arrival: Arrival, origin: Origin) -> None:
        before = self._saver.records[id_]
        self._saver.update(id_, origin, arrival.facts, arrival.text)
        self.read.append(id_)
        differs = self._options.rebuild or before.facts.checksum != arrival.facts.checksum
        status: Status = "added" if before.is_dropped else "updated" if differs else "unchanged"
        moved = f"it was {shown_path(before.origin.path)}" if before.origin.path != origin.path else None
        self.entries.append(_entry(self._saver.records[id_], status, moved))

    def _detach(self, id_: str) -> None:
        record = self._saver.records[id_]
        origin = Origin(record.origin.root, former=(*record.origin.former, record.origin.path))
        self._saver.change(id_, lambda present: present and replace(present, origin=origin))
        if not record.removal:
            self._notice(record, f"it holds another meeting now; the index keeps {id_!r}, which --prune would take out")

    def _drop(self, id_: str, reason: str) -> None:
        if not self._saver.records[id_].removal:
            self.entries.append(_entry(self._saver.records[id_], "removed", reason))
            self._saver.drop(id_, reason)

    def _save(self) -> None:
        self._saver.flush()
        for newcomer in self._newcomers:
            record = newcomer.record
            self.read.append(record.id)
            self.entries.append(_entry(record, "added"))
            if record.id != newcomer.wanted:
                self._notice(record, f"its id is {record.id!r}, because another meeting has {newcomer.wanted!r}")
        self._newcomers = []

    def _apply_table(self) -> None:
        changed = changed_rows(self._inventory, self._saver.records)
        corrected = {id_: it for id_, it in changed.items() if it.table_rows != self._saver.records[id_].table_rows}
        for id_, record in changed.items():
            self._saver.change(id_, partial(_with_rows, record))
        self._saver.flush()
        self.entries = as_updated(self.entries, corrected)
        self.notices += unused_rows(self._inventory, self._saver.records)

    def _notice(self, record: StoredRecord, text: str) -> None:
        self.notices.append(f"{shown_path(record.origin.path)}: {text}")


def as_updated(entries: Sequence[Entry], ids: Mapping[str, object]) -> list[Entry]:
    """For meetings whose files are unchanged, but which are annotated again."""
    return [it._replace(status="updated") if it.status == "unchanged" and it.meeting in ids else it for it in entries]


def _entry(record: StoredRecord, status: Status, reason: str | None = None) -> Entry:
    if record.removal and not record.is_dropped:
        status, reason = "skipped", f"it was {record.removal.cause}; `minutebook restore` lets it back in"
    return Entry(record.origin.path, status, reason, record.id)


def _with_rows(new: StoredRecord, record: StoredRecord | None) -> StoredRecord | None:
    if record is None or record.is_purged:
        return record
    return replace(record, table_rows=new.table_rows, unedited_rows=new.unedited_rows)
