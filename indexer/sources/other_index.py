"""Takes the records from another index on a server."""

import pickle
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from annotate.errors import MinutebookError
from indexer.backends.foreign import ForeignIndex, ForeignRecord
from indexer.options import ReadChoices
from indexer.readers.base import NotARecordError, ReadOptions
from indexer.readers.details.dates import choose_date
from indexer.readers.reading import read_drafts, tidy
from indexer.report import Entry, reworded
from indexer.sources.jobs import SourceJob, SourceListing, SourceMeeting, SourceReading
from indexer.sources.origins import Content, Origin, digest
from indexer.sources.read_options import Choices
from indexer.sources.reader_version import reader_version


def find_documents(
    source: ForeignIndex,
    spool: Path,
    date_order: str | None,
    stored: Mapping[str, Origin],
    remembered: Mapping[str, Mapping[str, str]],
) -> SourceListing:
    """Each document is a meeting with the document's id. They wait in `spool`, as they may not all fit in memory."""
    choices = Choices(remembered, [source.name], ReadChoices(date_order=date_order))
    options = choices.options(source.name)
    unseen = {origin.path: id_ for id_, origin in stored.items() if origin.root == source.name}
    jobs: dict[str, SourceJob] = {}
    for record in source.records():
        url = f"{source.name}/_doc/{quote(record.id, safe='')}"
        if url in jobs:
            raise MinutebookError(f"{source.name}: two of its indexes have a document {record.id!r}; name one index")
        file = spool / str(len(jobs))
        file.write_bytes(pickle.dumps(record))
        content = Content(digest(*record))
        previous = {id_: stored[id_]} if (id_ := unseen.pop(url, None)) else {}
        fingerprint = digest(content, options, reader_version())
        reader = partial(_read_document, file, url, options)
        jobs[url] = SourceJob(source.name, (url,), {url: content}, fingerprint, reader, previous)
    return SourceListing([source.name], [jobs[url] for url in sorted(jobs)], choices, gone=list(unseen.values()))


def _read_document(file: Path, url: str, options: ReadOptions) -> SourceReading:
    record: ForeignRecord = pickle.loads(file.read_bytes())
    try:
        draft = read_drafts(
            Path("record.txt"), record.text.encode(errors="replace"), replace(options, encoding="utf_8"), whole=True
        )[0]
    except NotARecordError as error:
        return SourceReading((), [Entry(url, "skipped", str(error))])
    date, notices = choose_date(record.date, None, options.date_order) if record.date else (None, list(draft.notices))
    stated = draft.meeting.title if draft.meeting.title.lower() != "record" else record.id
    meeting = replace(
        draft.meeting,
        id=tidy(record.id),
        title=tidy(record.title or stated),
        date=date or draft.meeting.date,
        series=None,
        source=url,
    )
    return SourceReading([SourceMeeting(meeting, (url,))], (), [reworded(it, f"{url}: {it}") for it in notices])
