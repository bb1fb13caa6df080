"""What a user installs: the sdist, a wheel built from it, and a run far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent


def call(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MINUTEBOOK"))}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_sdist_installs_and_works_outside_the_checkout(tmp_path, examples):
    call(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=ROOT)
    (sdist,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if "/data/wordnet/" in name or "/.venv/" in name]
        archive.extractall(tmp_path / "unpacked", filter="data")
    (source,) = (tmp_path / "unpacked").iterdir()
    leftover = Path("annotate/data/wordnet/subjects-of-an-earlier-build.npy")
    (source / leftover).parent.mkdir()
    (source / leftover).touch()

    # pip builds the wheel in an environment of its own, with only the declared build requirements.
    home = tmp_path / "environment"
    venv.create(home, with_pip=True)
    python, minutebook = home / "bin" / "python", home / "bin" / "minutebook"
    call(python, "-m", "pip", "install", "--no-deps", "--no-compile", source, cwd=tmp_path)
    # The dependencies are borrowed. The .pth files beside them, which lead to the checkout, are not run.
    site = next(home.glob("lib/*/site-packages"))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    work = tmp_path / "work"
    shutil.copytree(examples, work / "records")
    code = "import annotate, indexer, mappings, minutebook, ui; print(*annotate.__path__, *ui.__path__, sep='\\n')"
    assert [Path(line).parent for line in call(python, "-c", code, cwd=work).splitlines()] == [site, site]
    account = json.loads(call(minutebook, "index", "records", "--json", cwd=work))
    assert account["added"] >= 6
    assert json.loads(call(minutebook, "search", "--concept", "animal", "--json", cwd=work))["hits"]
    assert json.loads(call(minutebook, "summarize", "bus", "--json", cwd=work))["sentences"]

    def files(top):
        paths = (path for name in ("annotate", "indexer", "mappings", "ui") for path in (top / name).rglob("*"))
        return {path.relative_to(top) for path in paths if path.is_file() and "__pycache__" not in path.parts}

    assert leftover not in files(site)
    assert files(ROOT) - files(site) == set()
    assert (site / "annotate/data/wordnet/LICENSE").is_file()
