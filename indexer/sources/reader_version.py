"""Tells one version of the readers from another, so that better readers get to read the old records again."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from indexer import plugins
from indexer.sources.origins import checksum, digest

_PACKAGES = ("indexer.readers", "indexer.sources", "annotate.languages", "annotate.people", "annotate.text")


@cache
def reader_version() -> str:
    """A digest of the code itself, as a number would have to be raised by hand. A plugin counts by its release."""
    specs = filter(None, map(find_spec, _PACKAGES))
    folders = [Path(folder) for spec in specs for folder in spec.submodule_search_locations or ()]
    files = [file for folder in folders for file in sorted(folder.rglob("*")) if file.suffix in (".py", ".toml")]
    points = plugins.installed("readers").values()
    releases = [(point.value, point.dist and point.dist.version) for point in points if not _is_built_in(point.value)]
    return digest(checksum(b"".join(file.read_bytes() for file in files)), releases)


def _is_built_in(target: str) -> bool:
    return target.startswith("indexer.readers.")
