"""The results of an evaluation: tables of figures, as text, as JSON and as a plot."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from annotate.errors import MinutebookError, missing_extra
from indexer.evaluate.statistics import Estimate, estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A baseline is a simple method to beat. A control knows nothing of the text, or all: it shows a measure's range.
Role = Literal["method", "baseline", "control", "published"]
PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_COLOURS = {"method": "#1f6fb2", "baseline": "#8a8f98", "control": "#c9ccd1", "published": "#d98c1f"}


@dataclass(frozen=True)
class Row:
    """One method's figures, by the name of the measure."""

    name: str
    figures: Mapping[str, Estimate]
    role: Role = "method"


@dataclass(frozen=True)
class Table:
    """Methods compared on the same cases. The note says how many there were and how to read the figures."""

    title: str
    rows: Sequence[Row]
    note: str = ""
    digits: int = 3

    @property
    def measures(self) -> list[str]:
        return list(dict.fromkeys(measure for row in self.rows for measure in row.figures))


@dataclass(frozen=True)
class Chart:
    """Named lines of (x, y) points. They are in the JSON and the plot, and not in the text."""

    title: str
    x_label: str
    y_label: str
    lines: Mapping[str, Sequence[tuple[float, float]]]


def measured(
    name: str, cases: Sequence[Mapping[str, float]], role: Role = "method", groups: Sequence[Hashable] | None = None
) -> Row:
    """A row from each case's value of each measure. `groups` is as for `estimate`."""
    if not cases:
        raise MinutebookError(f"there is no labelled case to measure {name!r} on")
    return Row(name, {measure: estimate([case[measure] for case in cases], groups) for measure in cases[0]}, role)


def require(module: str) -> ModuleType:
    """A module of the `evaluate` extra."""
    try:
        return import_module(module)
    except ImportError as error:
        raise missing_extra("this", "evaluate") from error


def new_figure(width: float, height: float) -> "Figure":
    """A figure, in inches, that needs no screen and reads no dollar sign in a title as mathematics."""
    require("matplotlib").rcParams["text.parse_math"] = False
    figure: Figure = require("matplotlib.figure").Figure(figsize=(width, height), layout="constrained")
    return figure


def json_of(part: Table | Chart) -> dict[str, object]:
    if isinstance(part, Chart):
        return {"title": part.title, "x": part.x_label, "y": part.y_label, "lines": dict(part.lines)}
    rows = [
        {"name": row.name, "role": row.role, "figures": {name: it._asdict() for name, it in row.figures.items()}}
        for row in part.rows
    ]
    return {"title": part.title, "note": part.note, "rows": rows}


def text_of(table: Table) -> str:
    def cell(figure: Estimate | None) -> str:
        if figure is None:
            return "-"
        mean, low, high = (f"{value or 0:.{table.digits}f}" for value in figure)
        return mean if figure.low is None else f"{mean} [{low}, {high}]"

    cells = [["", *table.measures]]
    cells += [[_label(row), *(cell(row.figures.get(name)) for name in table.measures)] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in cells]
    return "\n".join(filter(None, [table.title, *lines, table.note]))


def _label(row: Row) -> str:
    return row.name if row.role == "method" else f"{row.name} ({row.role})"


def draw(parts: Sequence[Table | Chart], path: Path) -> None:
    heights = [1.2 + 0.3 * len(part.rows) if isinstance(part, Table) else 4 for part in parts]
    columns = max([3, *(len(part.measures) for part in parts if isinstance(part, Table))])
    figure = new_figure(3 + 2.2 * columns, sum(heights))
    panels = figure.subfigures(len(parts), 1, squeeze=False, height_ratios=heights)[:, 0]
    for part, panel in zip(parts, panels, strict=True):
        panel.suptitle(part.title)
        if isinstance(part, Chart):
            _draw_lines(part, panel.subplots())
            continue
        row_of_axes = panel.subplots(1, len(part.measures), sharey=True, squeeze=False)[0]
        for measure, axes in zip(part.measures, row_of_axes, strict=True):
            _draw_bars(part.rows, measure, axes)
    figure.savefig(path)


def _draw_bars(rows: Sequence[Row], measure: str, axes: "Axes") -> None:
    for place, row in enumerate(rows):
        if figure := row.figures.get(measure):
            axes.barh(-place, figure.mean, color=_COLOURS[row.role])
            if figure.low is not None and figure.high is not None:
                axes.hlines(-place, figure.low, figure.high, color="black")
    axes.set_yticks(range(0, -len(rows), -1), map(_label, rows))
    axes.set_xlabel(measure)


def _draw_lines(chart: Chart, axes: "Axes") -> None:
    for name, points in chart.lines.items():
        axes.plot([x for x, _ in points], [y for _, y in points], marker=".", label=name)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.legend()
