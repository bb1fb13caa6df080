"""Keeps compiled ontologies in the user's cache folder, one file each, named by what went into them."""

import hashlib
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from annotate.ontology.graph import Ontology
from annotate.ontology.summary import Summary

_PACKAGE = Path(__file__).parent.parent


def cache_file(sources: list[Path], language: str) -> Path:
    """The code that compiles is part of the name, so that an upgrade never meets a stale file."""
    code = [*sorted(_PACKAGE.glob("ontology/*.py")), _PACKAGE / "text" / "words.py", _PACKAGE / "text" / "folding.py"]
    key = hashlib.sha256(language.encode())
    for path in (*sources, *code):
        with path.open("rb") as file:
            key.update(bytes(Path(path.name)) + hashlib.file_digest(file, "sha256").digest())
    return user_cache_path("minutebook") / "ontologies" / key.hexdigest()[:32]


def fetch(file: Path) -> tuple[Ontology, Summary] | None:
    """A damaged file counts as missing."""
    try:
        summary, _, arrays = file.read_bytes().partition(b"\n")
        return Ontology.from_bytes(arrays), Summary.from_json(summary)
    except (OSError, EOFError, ValueError, TypeError, zipfile.BadZipFile, zlib.error):
        return None


def store(file: Path, ontology: Ontology, summary: Summary) -> None:
    """Where the cache cannot be written, the next run only has to compile again."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch) / file.name
            draft.write_bytes(summary.to_json() + b"\n" + ontology.to_bytes())
            draft.replace(file)
