"""The options that change an annotation, for every command that annotates."""

import functools
import math
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from annotate.errors import MinutebookError
from annotate.settings import Settings, TilingSettings
from indexer import plugins
from indexer.cli.options import Command, with_options
from indexer.cli.output import warn

_TILING = {f"tiling_{field.name}": field.name for field in fields(TilingSettings)}
_DEFAULT = Settings()


class _FiniteRange(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def _installed(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    role: plugins.Role = "segmenters" if param.name == "segmenter" else "extractors"
    if name is not None and name not in plugins.installed(role):
        raise click.BadParameter(f"{name!r} is not one of {', '.join(plugins.installed(role))}.")
    return name


def _ontology(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    # The index keeps the name, and may next be updated from another folder.
    return name if name in (None, _DEFAULT.ontology) else str(Path(name or "").resolve())


def _wordnets(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...] | None:
    if not names:
        return None
    from annotate.languages import code_named
    from annotate.translations.wordnets import find_wordnets

    # Fetched now, before any work starts.
    for wordnet in (each for name in names if name for each in find_wordnets(name)):
        warn(f"{wordnet.language}: {wordnet.title}; its licence: {wordnet.licence or 'not stated'}")
    return tuple(dict.fromkeys(code_named(name) or str(Path(name).resolve()) for name in names if name))


def _vocabulary(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    if not name:
        return name
    from annotate.ontology.vocabulary import parse_vocabulary
    from indexer.readers.base import Source
    from indexer.readers.reading import load

    try:
        text = Source(name, load(Path(name))).text
    except MinutebookError as error:
        raise MinutebookError(f"{name}: {error}") from error
    # Parsed now, while a fault can still be reported with the file's name.
    parse_vocabulary(text, name)
    return text


def _switch(name: str, help: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


_OPTIONS = (
    click.option(
        "--segmenter",
        metavar="NAME",
        callback=_installed,
        help="How to split records into topics: default, texttiling, none or a plugin's name.",
    ),
    click.option(
        "--extractor",
        metavar="NAME",
        callback=_installed,
        help="How to find concepts: default, cut or a plugin's name.",
    ),
    click.option(
        "--ontology",
        metavar="wordnet|PATH",
        callback=_ontology,
        help="The built-in WordNet (default), a SKOS file, an EDR folder or a WordNet database folder.",
    ),
    click.option(
        "--language", metavar="CODE", help=f"Use a thesaurus's labels in this language (default {_DEFAULT.language})."
    ),
    click.option(
        "--wordnet",
        "wordnets",
        metavar="LANGUAGE|PATH",
        multiple=True,
        callback=_wordnets,
        help="Give concepts to records in a language, such as fr, by its wordnet. It is fetched once; '' for none.",
    ),
    click.option(
        "--vocabulary", metavar="FILE", callback=_vocabulary, help="A TOML file of your own terms; '' for none."
    ),
    _switch("guess-decisions", "Take decisions from ordinary talk too. Many such guesses are wrong."),
    _switch("own-subjects", "Replace the built-in subjects by those of your thesaurus or vocabulary."),
    click.option(
        "--granularity",
        type=_FiniteRange(0, min_open=True),
        metavar="X",
        help=f"Higher gives more and shorter segments (default {_DEFAULT.granularity}).",
    ),
    click.option(
        "--cut-a",
        type=_FiniteRange(0, 1, min_open=True, max_open=True),
        metavar="A",
        help=f"With --extractor cut: higher gives more specific concepts (default {_DEFAULT.cut_a}).",
    ),
    click.option(
        "--tiling-window",
        type=click.IntRange(1),
        metavar="N",
        help=f"texttiling: words in a window (default {_DEFAULT.tiling.window}).",
    ),
    click.option(
        "--tiling-smoothing",
        type=click.IntRange(0),
        metavar="N",
        help=f"texttiling: rounds of smoothing (default {_DEFAULT.tiling.smoothing}).",
    ),
    click.option(
        "--tiling-threshold",
        type=_FiniteRange(0),
        metavar="X",
        help=f"texttiling: the lowest score that makes a boundary (default {_DEFAULT.tiling.threshold}).",
    ),
    _switch("tiling-sentence-edges", "texttiling: end windows at sentence ends."),
    _switch("tiling-overlap", "texttiling: let windows overlap."),
    _switch("tiling-concept-vectors", "texttiling: compare windows by their concepts."),
)
_NAMES = [field.name for field in fields(Settings) if field.name != "tiling"] + list(_TILING)


def annotation_options(command: Command) -> Command:
    """Adds the options, and passes the command `settings`: the defaults, changed by those that were given."""

    @functools.wraps(command)
    def with_settings(*args: Any, **options: Any) -> None:
        for name in _NAMES:
            del options[name]
        command(*args, settings=given_over(_DEFAULT), **options)

    return with_options(with_settings, _OPTIONS)


def given_over(settings: Settings) -> Settings:
    """Settings, such as an index's own, changed by the options that the running command was given."""
    options = click.get_current_context().params
    given = {name: options[name] for name in _NAMES if options[name] is not None}
    tiling = {field: given.pop(name) for name, field in _TILING.items() if name in given}
    return replace(settings, tiling=replace(settings.tiling, **tiling), **given)
