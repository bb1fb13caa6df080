"""The options that the evaluations share, and the output that they ask for."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from indexer.cli.options import Command
from indexer.cli.output import say, say_json
from indexer.evaluate.report import PLOT_SUFFIXES, Chart, Table, draw, json_of, require, text_of


def data_option(name: str, help: str) -> Callable[[Any], Any]:
    """A command's option that names a data set."""
    return click.option(f"--{name}", type=click.Path(exists=True, path_type=Path), help=help)


def checked_plot(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuses a plot that cannot be written before the work starts, not after."""
    if path is not None:
        if path.suffix.lower() not in PLOT_SUFFIXES:
            raise click.BadParameter(f"the name must end in one of {', '.join(PLOT_SUFFIXES)}")
        if not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {path.parent}")
        require("matplotlib")
    return path


def report_options(command: Command) -> Command:
    """Gives a command the arguments `as_json` and `plot`, for `show`."""
    plot = click.option(
        "--plot",
        type=click.Path(dir_okay=False, path_type=Path),
        callback=checked_plot,
        help="Draw the figures in this PNG, SVG or PDF file.",
    )
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON value a line.")(plot(command))


def show(parts: Sequence[Table | Chart], as_json: bool = False, plot: Path | None = None) -> None:
    """Prints the results, and draws them if a file is named."""
    if as_json:
        for part in parts:
            say_json(json_of(part))
    else:
        say("\n\n".join(text_of(part) for part in parts if isinstance(part, Table)))
    if plot:
        draw(parts, plot)
