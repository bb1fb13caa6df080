"""What the names of files and folders say about a meeting."""

import re
import unicodedata
from pathlib import PurePath

from annotate.memo import memoised_by_line
from annotate.records import Kind
from indexer.readers.details.dates import MONTH, Written, date_of_path, find_date

# Words that say which file of a meeting this is, and not which meeting.
_NOT = r"(?:not|non|un|pre|to.?be|for|awaiting|pending)[-_ ]?(?:yet[-_ ])?"
_FINISHED = (
    r"corrected|edited|revised|reviewed|proofread|cleaned|clean|fixed|final|finali[sz]ed|approved|approval|signed"
    r"|amended|confirmed|adopted|ratified|official"
)
_RAW = rf"{_NOT}(?:{_FINISHED})|raw|drafts?|provisional|auto|orig|original|old|superseded"
_REDACTED = r"redacted|redactions?|anonymi[sz]ed|saniti[sz]ed|censored|public[-_ ](?:version|copy)"
_PRIVATE = r"confidential|private|internal|restricted|non.?public"
_ROLES = (
    rf"{_RAW}|{_FINISHED}|(?:{_NOT})?(?:{_REDACTED})|transcript(?:ion)?|(?:closed.)?captions?|subtitles|cc|chat"
    r"|meeting.saved(?:.new)?|copy(?: of)?|version"
    r"|asr|whisperx?(?:[-_.](?:cpp|tiny|base|small|medium|large|turbo|v\d))*"
)
_VERSION = r"[-_ ](?:v|rev) ?(\d\d?)$"
_ROLE = re.compile(
    rf"(?<![a-z])(?:{_ROLES})(?![a-z])|newchat|\.(?:log|en(?:-[a-z]{{2,4}})?)(?=\.|$)| \(\d\)$|{_VERSION}",
    re.IGNORECASE,
)
# The gap that "MinutesRedacted" lacks.
_JOINED_ROLE = re.compile(rf"(?=[A-Z])(?<=[a-z]{{4}})(?=(?i:{_RAW}|{_FINISHED}|{_REDACTED}|unredacted)(?![a-z]))")
_KIND = re.compile(
    r"(?<![a-z])(?:(?:new)?chat(?=.{0,12}$)|agenda|minutes|mins|transcript|captions)(?![a-z])|newchat",
    re.IGNORECASE,
)
# A folder that sorts papers by their kind or format says nothing of which meeting they belong to.
_SHELF = re.compile(
    r"(?:(?:minutes|agendas?|notes|transcripts?|captions|recordings?|audio|video|meetings?|papers|documents|docs|files"
    r"|attachments|summar(?:y|ies)|votes|originals|public|notices|pdfs?|text|txt|uploads|archived?|and)(?![a-z])"
    r"|[\W_])*+",
    re.IGNORECASE,
)
# Papers that go with a meeting's record, and are none themselves.
_SIDE_PAPERS = r"summary|recap|digest|tldr|preview|attachments?|packet"
_VOTES = r"votes?|voting"
_CHAPTERS = r"chapters|timestamps"
_NO_LABEL = re.compile(
    rf"{_SIDE_PAPERS}|{_VOTES}|{_PRIVATE}|public|agenda|minutes|mins|notes|notice|meeting|mtg|recording|audio|video"
    rf"|{_CHAPTERS}|of|the|for|and"
)
_PLAIN_TITLE = re.compile(r"|minutes|notes|agenda|meeting|recording|audio|video|index|log", re.IGNORECASE)
# What Zoom and Meet put after the date.
_HOUR = r"(?: (?:at )?\d\d[._]\d\d(?:[._]\d\d)?(?: (?:[A-Z]{1,3}T|UTC)(?:[-+][\d_]+)?)?)?"
_YEARS = re.compile(r"[-_ ]*(?<!\d)(?:19|20)\d\d(?:[-–_]\d\d(?:\d\d)?)?$|^(?:19|20)\d\d(?:[-–_]\d{2,4})?[-_ ]+")
_NOT_HELD = re.compile(r"\b(?:backup|export|download|scan)(?:s|ed|ned)?\b", re.IGNORECASE)
_CALENDAR = re.compile(
    rf"(?:{MONTH}|fy|q|h|w|week|day|(?:meeting|session|call)(?=\W?\d)|no|st|nd|rd|th|[\W\d_])*+", re.IGNORECASE
)


def legible(name: str) -> str:
    """A name from the file system, which may be in NFD or not be Unicode at all."""
    return unicodedata.normalize("NFC", name.encode(errors="surrogateescape").decode(errors="replace"))


@memoised_by_line
def core(stem: str) -> str:
    """What is left to tell meetings apart: "cl" of "transcript_cl", and "board" of "board_corrected.en"."""
    stem = _JOINED_ROLE.sub(" ", stem)
    return re.sub(r"[-_. ]{2,}", " ", _ROLE.sub("", stem).replace("()", "")).strip("-_. ")


@memoised_by_line
def label(name: str) -> tuple[str, ...]:
    """The words of a name that say which meeting it is, apart from its day: "parks" of "2024-04-09 Parks agenda"."""
    date, name = find_date(name), name.removesuffix(".info")
    words = re.findall(r"[^\W_]+", core(name.replace(date.text, " ") if date else name).casefold())
    return tuple(word for word in words if not _NO_LABEL.fullmatch(word))


def is_side_paper(stem: str) -> bool:
    return _is_called(_SIDE_PAPERS, stem)


def is_votes(stem: str) -> bool:
    return _is_called(_VOTES, stem)


def is_chapters(stem: str) -> bool:
    """yt-dlp keeps a video's chapters in NAME.info.json."""
    return stem.endswith(".info") or _has(_CHAPTERS, stem)


def _is_called(words: str, stem: str) -> bool:
    """In a long name the word is part of the subject, as in "Special meeting to pass a vote of thanks to Ana Ruiz"."""
    return _has(words, stem) and not _has("minutes|mins", stem) and len(label(stem)) <= 4


def paper_name(stem: str) -> str:
    """What the name calls the paper: "Agenda attachments" for "2024-04-09-agenda-attachments"."""
    words = re.findall(rf"(?<![a-z])(?:{_SIDE_PAPERS}|{_VOTES}|agenda|minutes|notes)(?![a-z])", core(stem).lower())
    return " ".join(words).capitalize()


def polish(stem: str) -> int:
    """1 for a corrected copy, -1 for a raw one, 0 if the name does not say. A "final draft" is a draft."""
    return -1 if _has(_RAW, stem) else int(_has(_FINISHED, stem))


def redaction(name: str) -> int:
    """1 for a redacted copy, -1 for one that says it is not, 0 if the name does not say."""
    return -1 if _has(rf"{_NOT}(?:{_REDACTED})", name) else int(_has(_REDACTED, name))


def audience(stem: str) -> int:
    """1 for a file that is named as public, -1 for one that is named as private, 0 if the name does not say."""
    return -1 if _has(_PRIVATE, stem) else int(_has("public|published", stem))


def _has(words: str, name: str) -> bool:
    return re.search(rf"(?<![a-z])(?:{words})(?![a-z])", _JOINED_ROLE.sub(" ", name), re.IGNORECASE) is not None


def is_shelf(name: str) -> bool:
    """Whether a folder's name, such as "Approved minutes" or "pdf", only says what kind of file is in it."""
    return _SHELF.fullmatch(core(name)) is not None


def is_telling(stem: str) -> bool:
    """Whether a file's name says more than its kind and date."""
    name = core(stem)
    return not _PLAIN_TITLE.fullmatch(name) and not _CALENDAR.fullmatch(name) and not name.startswith("GMT")


def telling_names(path: PurePath) -> list[str]:
    """The names that may say which body met, nearest first: the file's, a dated folder's and that of the series."""
    folders = [folder for folder in path.parents if not is_shelf(folder.name)]
    end = next((place + 1 for place, folder in enumerate(folders) if not _is_dated(folder)), None)
    return [legible(name) for name in (core(path.stem), *(folder.name for folder in folders[:end]))]


def _is_dated(folder: PurePath) -> bool:
    return bool(_CALENDAR.fullmatch(folder.name) or date_of_path(folder))


def is_period(folder: PurePath) -> bool:
    """Whether the folder is named for a time: "2024", "March", "Minutes 2024" or "2024-03-05 Board"."""
    return _is_dated(folder) or is_shelf(_YEARS.sub("", folder.name))


def version(stem: str) -> int:
    """2 for "minutes v2", and 0 if the name has none."""
    return int(match[1]) if (match := re.search(_VERSION, stem, re.IGNORECASE)) else 0


def kind_of(stem: str) -> Kind | None:
    said = (
        " ".join(_KIND.findall(_JOINED_ROLE.sub(" ", stem)))
        .lower()
        .replace("chat transcript", "chat")
        .replace("mins", "minutes")
    )
    said = said.replace("captions", "transcript")
    kinds: tuple[Kind, ...] = ("transcript", "minutes", "agenda", "chat")
    return next((kind for kind in kinds if kind in said), None)


def series_of(path: PurePath) -> str | None:
    """The nearest folder whose name is not a date, a number or a kind of file."""
    names = (_YEARS.sub("", folder.name) for folder in path.parents if not _is_dated(folder))
    return next((legible(name) for name in names if not is_shelf(name)), None)


def title_of(path: PurePath) -> str:
    """The stem, or for a stem such as "transcript" the folders that say which meeting it is."""
    name, folder = core(path.stem), path.parent.name
    if is_shelf(folder) and date_of_path(path.parent.parent):
        folder = path.parent.parent.name
    if not folder or not (_PLAIN_TITLE.fullmatch(name) or (name != path.stem and len(name) <= 3)):
        return _without_date(name if name and name != path.stem and not name.isdigit() else path.stem)
    series = series_of(path) if _CALENDAR.fullmatch(folder) else None
    return _without_date(" ".join(filter(None, (series, folder, name))))


def _without_date(name: str) -> str:
    """The date is shown beside the title, so "2024-04-09-parks-committee" is "Parks committee"."""
    date = find_date(name)
    undated = re.sub(rf"\(?{re.escape(date.text)}{_HOUR}\)?| \d{{9,11}}$", " ", name) if date else name
    words = re.findall(r"[^-_\s]+", undated) if date and len(date.days) == 1 else []
    title = " ".join(word for word in words if word.strip(".,()"))
    if not re.search(r"[^\W\d]{3}", title) or title.startswith("GMT"):
        return legible(name)
    return legible(title[0].upper() + title[1:] if words[0].islower() else title)


def date_of_name(path: PurePath) -> Written | None:
    return date_of_path(path.with_name(path.stem))


def date_of_folder(path: PurePath) -> Written | None:
    """From the file's folder or the one above. The day of a backup is no meeting's."""
    folders = (f for f in (path.parent, path.parent.parent) if not _NOT_HELD.search(f.name.replace("_", " ")))
    return next(filter(None, map(date_of_path, folders)), None)
