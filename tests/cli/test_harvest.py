"""Work that stands only in the cells of a folder that the first release made."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from torpedo_edu.cli.work_folder import fill_work_folder
from torpedo_edu.course.desk import Desk
from torpedo_edu.course.harvest import harvest
from torpedo_edu.course.sheets import Sheet
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.widgets.home.shelf import Shelf

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Zoé worked in lesson 4, and both she and Iván in lesson 5."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "work"))
    return shutil.copytree(SAMPLES / "work-folder-v1", tmp_path / "work")


def seen_by(name, folder, id):
    desk, book = Desk(), Shelf(folder, True).books("en")[id]
    desk.choose(name)
    cells = Sheet(book.lesson, book.built()["cells"], book.in_file(), desk.logbook).cells()
    return "\n".join(cell["source"] for cell in cells)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cells_go_once_to_the_only_pupil_who_did_the_lesson(folder, caplog, encoding):
    file = folder / "en/04-loops.ipynb"
    file.write_bytes(content := file.read_text(encoding="utf-8").encode(encoding))
    for _start in range(2):
        fill_work_folder(folder, "en")
    hers, his = (seen_by(name, folder, "04-loops") for name in ("Zoé", "Iván"))
    for typed in ("for lépés in range(7)", "Zoé was here"):
        assert (hers.count(typed), his.count(typed)) == (1, 0)
    assert caplog.text.count("04-loops.ipynb is now in the record of Zoé") == 1
    assert file.read_bytes() == content


def test_pupils_are_asked_about_a_notebook_that_two_have_worked_in(folder):
    fill_work_folder(folder, "en")
    assert "one of us" not in seen_by("Iván", folder, "05-procedures")
    desk = Desk()
    desk.choose("Iván")
    desk.logbook.keep(
        "cells/05-procedures",
        json.dumps([{"id": "x", "after": "cell-2", "type": "code", "source": "new one"}]),
    )
    (work,) = desk.unclaimed()
    desk.claim(work.key)
    hers, his = (seen_by(name, folder, "05-procedures") for name in ("Zoé", "Iván"))
    for typed in ("def whose()", "one of us", "new one"):
        assert typed in his and typed not in hers


def test_a_copy_of_a_notebook_replaces_no_draft(folder):
    text = (folder / "en/04-loops.ipynb").read_text(encoding="utf-8")
    (folder / "en/04-loops-2.ipynb").write_text(text.replace("range(7)", "range(8)"), "utf-8")
    harvest(folder)
    hers = seen_by("Zoé", folder, "04-loops")
    assert "lépés in range(7)" in hers and "lépés in range(8)" in hers


def test_untouched_damaged_and_annotated_notebooks_hold_no_work(tmp_path, caplog):
    with zipfile.ZipFile(SAMPLES / "release-v1.zip") as release:
        release.extractall(tmp_path)
    folder = tmp_path / "notebooks"
    notebook = json.loads((folder / "hu/04-ciklusok.ipynb").read_bytes())
    notebook["cells"].append({"id": "note", "cell_type": "markdown", "source": "Homework: 4.3"})
    (folder / "hu/04-ciklusok.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    for number, damage in enumerate([b"", b"[]", b'{"cells": [1]}', b"\xff\xfe{", b"[" * 99_999]):
        (folder / f"en/{number}.ipynb").write_bytes(damage)
    assert harvest(folder) == {}
    assert caplog.text.count("cannot be read as a notebook") == 5
