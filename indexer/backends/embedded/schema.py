"""tantivy's schema and documents, derived from `mappings/`."""

import datetime
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import tantivy

from indexer.backends import fields
from mappings import definition

# tantivy sorts by a single field, so each order of a Request gets one that spells out its ties.
SORT_FIELDS = {"score": "by_id", "oldest": "by_oldest", "newest": "by_newest"}
# The meeting id as a number, since only numbers can be read quickly for many matches.
MEETING_HASH = "meeting_hash"


@cache
def _properties() -> dict[str, dict[str, Any]]:
    properties = definition()["mappings"]["properties"]
    return {name: spec for name, spec in properties.items() if spec.get("meta", {}).get("only") != "server"}


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name, spec in _properties().items():
        match spec["type"]:
            case "keyword":
                fast = spec.get("doc_values", True)
                builder.add_text_field(name, fast=fast, tokenizer_name="raw", index_option="basic")
            case "text":
                builder.add_text_field(name, tokenizer_name="whitespace")
            case "integer":
                builder.add_integer_field(name, fast=True)
            case "binary":
                builder.add_bytes_field(name, stored=True)
            case other:
                raise NotImplementedError(f"no tantivy type for {other}")
    for name in SORT_FIELDS.values():
        builder.add_text_field(name, fast=True, tokenizer_name="raw", index_option="basic")
    builder.add_integer_field(MEETING_HASH, fast=True)
    return builder.build()


def meeting_hash(meeting: str) -> int:
    return int.from_bytes(hashlib.blake2b(meeting.encode(), digest_size=8).digest(), signed=True)


def to_documents(flats: Iterable[dict[str, Any]]) -> Iterator[tantivy.Document]:
    """A meeting's record rides on its last segment, since tantivy's BM25 would count it as an empty text."""
    last = None
    for flat in flats:
        if last is not None and flat[fields.TYPE] == fields.RECORD:
            last.add_text(fields.TYPE, fields.RECORD)
            last.add_bytes(fields.PAYLOAD, flat[fields.PAYLOAD])
            continue
        if last is not None:
            yield last
        last = _to_document(flat)
    if last is not None:
        yield last


def _to_document(flat: dict[str, Any]) -> tantivy.Document:
    values = {name: flat[name] for name in _properties() if name in flat}
    payload = values.pop(fields.PAYLOAD)
    if flat[fields.TYPE] == fields.SEGMENT:
        values |= _sort_keys(flat)
    document = tantivy.Document.from_dict(values, schema())
    document.add_bytes(fields.PAYLOAD, payload)
    return document


def _sort_keys(flat: dict[str, Any]) -> dict[str, Any]:
    place = f"{flat[fields.MEETING]}\0{flat[fields.NUMBER]:07}"
    oldest = newest = "undated"
    if fields.DATE in flat:
        oldest = flat[fields.DATE]
        newest = f"{(datetime.date.max - datetime.date.fromisoformat(oldest)).days:07}"
    return {
        SORT_FIELDS["score"]: place,
        SORT_FIELDS["oldest"]: oldest + place,
        SORT_FIELDS["newest"]: newest + place,
        MEETING_HASH: meeting_hash(flat[fields.MEETING]),
    }
