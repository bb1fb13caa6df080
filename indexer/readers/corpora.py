"""QMSum and AMI, the research corpora. Their topics and summaries are labels to test against, and are never read."""

import datetime
import re
from typing import Any

from annotate.errors import MinutebookError
from annotate.records import Turn
from indexer.readers.base import Record

_MARKER = re.compile(r"\{[a-z]+\} ?")
_SPELT = re.compile(r"_(?<=[A-Z]_)")
_LOOSE = re.compile(r" (?=[.,?!;:'n])(?=[.,?!;:](?![^\s\"])|'(?:s|re|m|ll|ve|d)\b|n't\b)")
_QUOTED = re.compile(r'" (?<!\S" )([^"]*?) "')
# Taking a marker out leaves its punctuation behind.
_STRANDED = re.compile(r"[.,](?<=[.,?!][.,])(?<!\.\.)(?<![A-Z]\.,)")
AMI_ROLES = {"PM": "Project Manager", "ID": "Industrial Designer", "UI": "User Interface", "ME": "Marketing"}


def as_written(text: str) -> str:
    """Turns "the L_C_D_ {disfmarker} it 's a mock - up ." into "the LCD it's a mock-up."."""
    if "{" in text:
        text = _MARKER.sub("", text)
    if "_" in text:
        text = _SPELT.sub("", text)
    text, spaced = _LOOSE.subn("", text)
    # Only text that was split into tokens has hyphens and quotes set apart. Elsewhere " - " is a dash.
    if spaced:
        text = _STRANDED.sub("", text.replace(" - ", "-")).lstrip("., ")
        if '"' in text:
            text = _QUOTED.sub(r'"\1"', text)
    return text


def qmsum(document: dict[str, Any]) -> Record:
    _check(document["meeting_transcripts"], "content")
    turns = [Turn(as_written(turn["content"]), turn.get("speaker")) for turn in document["meeting_transcripts"]]
    return Record(turns, kind="transcript")


def ami(document: dict[str, Any]) -> Record:
    _check(document["utterances"], "text")
    names = {key: AMI_ROLES.get(speaker.get("role"), key) for key, speaker in document["speakers"].items()}
    turns = [
        Turn(as_written(said["text"]), names.get(said["speaker"], said["speaker"]), said.get("start"), said.get("end"))
        for said in document["utterances"]
    ]
    return Record(turns, date=_ami_date(document.get("date") or ""), kind="transcript")


def _check(turns: list[Any], key: str) -> None:
    for number, turn in enumerate(turns, 1):
        if not isinstance(turn, dict) or not isinstance(turn.get(key), str):
            raise MinutebookError(f'turn {number} has no "{key}"')


def _ami_date(text: str) -> datetime.date | str:
    """The corpus puts the day first."""
    for spelling in ("%d-%m-%y", "%d-%m-%Y"):
        try:
            return datetime.datetime.strptime(text, spelling).date()
        except ValueError:
            continue
    return text
