"""JSON Schemas of results as `public_json` writes them, worked out from their classes for the OpenAPI description."""

import dataclasses
import datetime
import inspect
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from annotate.annotations import SIDES

Schema = dict[str, Any]
# By the name of each class that `schema_of` has met.
COMPONENTS: dict[str, Schema] = {}
_PLAIN: dict[object, Schema] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
    datetime.date: {"type": "string", "format": "date"},
    datetime.datetime: {"type": "string", "format": "date-time"},
}


def returns(result: Any, status: int = 200, **more: Any) -> dict[str, Any]:
    """The options of a route that answers with a class, or with what a method of `Archive` gives, and `more` keys."""
    schema = schema_of(get_type_hints(result)["return"] if inspect.isfunction(result) else result)
    schema = {"allOf": [schema, _object(more)]} if more else schema
    return {"status_code": status, "responses": {status: {"content": {"application/json": {"schema": schema}}}}}


def schema_of(hint: Any) -> Schema:
    """A dictionary of names and types stands for an object."""
    if isinstance(hint, dict):
        return _object(hint)
    container, parts = get_origin(hint), get_args(hint)
    if container is Literal:
        return {"enum": list(parts)}
    if container in (Union, UnionType):
        return {"anyOf": list(map(schema_of, parts))}
    if container in (tuple, list):
        return {"type": "array", "items": schema_of(parts[0])}
    if not dataclasses.is_dataclass(hint) and not hasattr(hint, "_fields"):
        return _PLAIN.get(hint, {})
    if hint.__name__ not in COMPONENTS:
        COMPONENTS[hint.__name__] = {}
        written = hint.__doc__ and not hint.__doc__.startswith(f"{hint.__name__}(")
        COMPONENTS[hint.__name__] = _object(_keys(hint)) | ({"description": inspect.getdoc(hint)} if written else {})
    return {"$ref": f"#/components/schemas/{hint.__name__}"}


def _keys(kind: Any) -> dict[str, Any]:
    """The exceptions are those of `indexer.serialise`."""
    keys = get_type_hints(kind)
    match kind.__name__:
        case "MeetingEntry" | "Transcript":
            return get_type_hints(keys.pop("meeting")) | keys
        case "Outcome":
            return keys | {"label": str}
        case "Votes" | "Tally":
            return dict(zip(SIDES, keys.values(), strict=True))
        case "Correction":
            del keys["passage"]
            return keys | {"description": str}
        case "Report":
            return dict.fromkeys(kind((), ()).counts, int) | {"files": keys["entries"], "notices": keys["notices"]}
        case "Overview":
            del keys["name"]
    if dataclasses.is_dataclass(keys.get("meeting")):
        keys |= {"meeting": str, "meeting_title": str, "date": datetime.date | None}
    return keys


def _object(keys: dict[str, Any]) -> Schema:
    return {"type": "object", "properties": {key: schema_of(it) for key, it in keys.items()}, "required": list(keys)}
