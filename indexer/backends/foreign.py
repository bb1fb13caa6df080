"""Reads records from a server's index that another program made, and never writes to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from annotate.errors import MinutebookError
from indexer.backends.base import Connection
from indexer.backends.server.address import parse_address
from indexer.backends.server.client import Client

# Records are whole meetings, so a page of them is large.
PAGE_RECORDS = 20
# The caller annotates between pages.
_KEEP_ALIVE = "30m"
_ISO_DAY = "strict_date"


@dataclass(frozen=True)
class ForeignFields:
    """Names of fields. A dot leads into an object."""

    text: str
    title: str | None = None
    date: str | None = None


class ForeignRecord(NamedTuple):
    """A document's `_id` and fields. Several values of the text are joined as paragraphs; a missing text is empty."""

    id: str
    text: str
    title: str | None
    # As the document spells it, or in ISO form where it holds a timestamp as a number.
    date: str | None


class ForeignIndex:
    def __init__(self, url: str, fields: ForeignFields, connection: Connection) -> None:
        self._client = Client(parse_address(url, connection), connection)
        self._fields = fields
        self._index = self._client.address.index
        # Without any secret.
        self.name = str(self._client.address)

    def records(self) -> Iterator[ForeignRecord]:
        """Every document as it was when the reading began, or else an error."""
        names = [name for name in (self._fields.text, self._fields.title, self._fields.date) if name]
        body: dict[str, Any] = {"size": PAGE_RECORDS, "sort": ["_doc"], "_source": names}
        if self._fields.date in self._date_fields(names):
            # Only the server knows the format of its own dates, which may be day first or a count of seconds.
            body["docvalue_fields"] = [{"field": self._fields.date, "format": _ISO_DAY}]
        client = self._client.patient()
        # A scroll is the one way to page that needs no unique field and that both products share.
        page = client.search(self._index, body, scroll=_KEEP_ALIVE)
        total, seen = page["hits"]["total"]["value"], 0
        try:
            while page["hits"]["hits"]:
                yield from map(self._record, page["hits"]["hits"])
                seen += len(page["hits"]["hits"])
                onward = {"scroll": _KEEP_ALIVE, "scroll_id": page["_scroll_id"]}
                page = client.complete(client.request("POST", "/_search/scroll", onward))
        finally:
            with suppress(MinutebookError):
                client.request_once("DELETE", "/_search/scroll", {"scroll_id": [page["_scroll_id"]]})
        # A page whose reply was lost is not sent again.
        if seen != total:
            raise MinutebookError(f"{self.name}: only {seen} of {total} documents arrived; run again")

    def _date_fields(self, names: list[str]) -> list[str]:
        """Those of the names that are mapped as dates. Raises for one that the index does not have."""
        known = self._client.request("GET", f"/{self._index}/_field_caps", fields="*")["fields"]
        for name in names:
            # A field may be stored without being mapped.
            if name not in known and not self._is_stored(name):
                listed = ", ".join(sorted(field for field in known if not field.startswith("_"))[:30])
                raise MinutebookError(f"{self.name}: there is no field '{name}'; the fields are: {listed}")
            if {"object", "nested"} & set(known.get(name, ())):
                inner = ", ".join(sorted(field for field in known if field.startswith(f"{name}.")))
                raise MinutebookError(f"{self.name}: '{name}' is an object; name one of its fields: {inner}")
        return [
            name
            for name in names
            if known.get(name) and all("date" in kind and spec["aggregatable"] for kind, spec in known[name].items())
        ]

    def _is_stored(self, name: str) -> bool:
        hits = self._client.search(self._index, {"size": PAGE_RECORDS, "_source": [name]})["hits"]["hits"]
        return any(_values(hit.get("_source"), name) for hit in hits)

    def _record(self, hit: Any) -> ForeignRecord:
        source, fields = hit.get("_source"), self._fields
        titles = _values(source, fields.title) if fields.title else []
        dates = _values(source, fields.date) if fields.date else []
        # The server's reading is in UTC, which would move an evening meeting in America to the next day.
        if dates and not re.match(r"\d{4}-\d\d-\d\d", dates[0]):
            dates = hit.get("fields", {}).get(fields.date, dates)
        text = "\n\n".join(_values(source, fields.text))
        return ForeignRecord(hit["_id"], text, next(iter(titles), None), next(iter(dates), None))


def _values(source: object, path: str) -> list[str]:
    """A server treats {"a.b": 1}, {"a": {"b": 1}} and {"a": [{"b": 1}]} alike."""
    if isinstance(source, list):
        return [value for item in source for value in _values(item, path)]
    if isinstance(source, dict):
        inner = [(key, item) for key, item in source.items() if f"{path}.".startswith(f"{key}.")]
        return [value for key, item in inner for value in _values(item, path[len(key) + 1 :])]
    return [] if path or source is None else [str(source)]
