import json
import sys

import click
import pytest
from click.testing import CliRunner

from annotate.errors import MinutebookError
from indexer.cli.commands.evaluate.options import report_options, show
from indexer.evaluate.report import Chart, Row, Table, measured
from indexer.evaluate.statistics import Estimate

PARTS = [
    Table("Cost in $ and ^$", [measured("ours", [{"f": 0}, {"f": 1}]), Row("theirs", {"p": Estimate(1)}, "published")]),
    Chart("Curve", "x", "y", {"ours": [(0, 1), (1, 0)]}),
]


@click.command()
@report_options
def command(as_json, plot):
    show(PARTS, as_json, plot)


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def test_a_table_aligns_its_figures_and_marks_what_is_missing():
    assert run().output.splitlines()[1:] == [
        "                    f                     p",
        "ours                0.500 [0.000, 1.000]  -",
        "theirs (published)  -                     1.000",
    ]


def test_json_has_one_part_a_line():
    table, chart = map(json.loads, run("--json").output.splitlines())
    assert table["rows"][0] == {"name": "ours", "role": "method", "figures": {"f": {"mean": 0.5, "low": 0, "high": 1}}}
    assert chart["lines"] == {"ours": [[0, 1], [1, 0]]}


def test_a_plot_holds_every_part(tmp_path):
    assert run("--plot", tmp_path / "plot.svg").exit_code == 0
    drawn = (tmp_path / "plot.svg").read_text()
    assert all(label in drawn for label in ("Cost in $ and ^$", "theirs (published)", "Curve"))


@pytest.mark.parametrize("name", ["plot.doc", "plot", "absent/plot.png"])
def test_a_plot_that_cannot_be_written_is_refused_before_the_work(tmp_path, name):
    result = run("--plot", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    error = run("--plot", tmp_path / "plot.png").exception
    assert isinstance(error, MinutebookError)
    assert "the extra `evaluate`" in str(error)


def test_no_cases_is_an_error_and_not_a_figure():
    with pytest.raises(MinutebookError, match="no labelled case"):
        measured("ours", [])
