"""The lesson folders and notebooks of the first release run unchanged."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from torpedo_edu.cli import main

RELEASE = Path(__file__).parents[2] / "samples" / "release-v1.zip"
with zipfile.ZipFile(RELEASE) as archive:
    # The other languages' notebooks differ only in their prose, so one of each kind will do.
    SAMPLED = re.compile(r"/en/|hu/(04-|bot|papir)|solutions/04-")
    NOTEBOOKS = {
        name: json.loads(archive.read(name))
        for name in archive.namelist()
        if name.endswith(".ipynb") and SAMPLED.search(name)
    }


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_released_notebook_runs_from_top_to_bottom(name, kernel, capsys):
    cells = [cell for cell in NOTEBOOKS[name]["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        capsys.readouterr()
        kernel.run("".join(cell["source"]))
        assert kernel.result.success, capsys.readouterr()
    if "/solutions/" in name:
        signs = [line[0] for line in capsys.readouterr().out.splitlines()]
        assert [sign for sign in signs if sign != "○"] == ["✔"] * len(
            cells[-1]["outputs"][0]["text"]
        )


@pytest.mark.slow
def test_the_released_lesson_folders_check_and_build(tmp_path, capsys):
    with zipfile.ZipFile(RELEASE) as archive:
        archive.extractall(tmp_path)
        shipped = {name for name in archive.namelist() if name.endswith(".ipynb")}
    lessons, out = str(tmp_path / "lessons"), tmp_path / "built" / "notebooks"
    assert main(["lesson", "check", lessons, "--quick"]) == 0
    assert main(["lesson", "check", f"{lessons}/09-testing", "--lang", "en"]) == 0
    assert re.search(r"^Warning: .*the-no-touch-check.*neighbours", capsys.readouterr().err, re.M)
    assert main(["lesson", "build", lessons, "--out", str(out)]) == 0
    assert {path.relative_to(out.parent).as_posix() for path in out.rglob("*.ipynb")} == shipped
