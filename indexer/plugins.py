"""Finds readers, segmenters, extractors and processors. The built-in ones are entry points like any other."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Literal

from annotate.errors import MinutebookError

Role = Literal["readers", "segmenters", "extractors", "processors"]
# Each look reads the metadata of every installed package.
_every_point = cache(entry_points)


@cache
def installed(role: Role) -> dict[str, EntryPoint]:
    """By name, in the order of their names."""
    return {it.name: it for it in sorted(_every_point().select(group=f"minutebook.{role}"), key=lambda it: it.name)}


def load(role: Role, name: str) -> Any:
    point = installed(role).get(name)
    if point is None:
        raise MinutebookError(f"{name!r} is not among the installed {role}: {', '.join(installed(role))}")
    try:
        return point.load()
    except Exception as error:
        raise MinutebookError(f"the plugin {name!r} ({point.value}) does not load: {error}") from error
