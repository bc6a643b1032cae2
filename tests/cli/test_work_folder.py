import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu.cli import work_folder
from torpedo_edu.cli.work_folder import fill_work_folder, welcome_notebook
from torpedo_edu.storage import dump_record

SAMPLE = Path(__file__).parents[1] / "samples" / "copies-v1.json"
KIT = [
    "en/00 Welcome.ipynb",
    "hu/00 Üdv.ipynb",
    "hu/01 Torpedó.ipynb",
    "hu/pictures/ship.svg",
    "hu/.ipynb_checkpoints/old.ipynb",
    "teacher/hu/00 Tanár.ipynb",
]


def publish(source, edition, names=KIT):
    for name in names:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(edition)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "copies.json"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def source(tmp_path, monkeypatch):
    publish(tmp_path / "kit", b"first")
    monkeypatch.setattr(work_folder, "bundled", lambda name: tmp_path / "kit")
    return tmp_path / "kit"


@pytest.fixture
def work(tmp_path):
    return tmp_path / "Zoé és Iván"


def test_a_student_gets_one_language_and_no_answers(source, work):
    fill_work_folder(work, "hu")
    assert sorted(contents(work)) == KIT[1:4]
    assert welcome_notebook(work, "hu") == work / "hu/00 Üdv.ipynb"


def test_a_teacher_gets_both_and_starts_at_the_teachers_page(source, work):
    fill_work_folder(work, "hu", teacher=True)
    assert sorted(contents(work)) == [*KIT[1:4], KIT[5]]
    assert welcome_notebook(work, "hu", teacher=True) == work / KIT[5]


def test_a_language_with_no_notebooks_has_no_welcome(source, work):
    assert fill_work_folder(work, "es") == []
    assert welcome_notebook(work, "es") is None


def test_an_upgrade_renews_only_what_the_student_never_changed(source, work):
    fill_work_folder(work, "hu")
    (work / KIT[2]).write_bytes(b"my answers")
    assert fill_work_folder(work, "hu") == []
    publish(source, b"second", [*KIT, "hu/02 Új.ipynb"])
    assert fill_work_folder(work, "hu") == [work / KIT[2]]
    assert contents(work) == {
        KIT[1]: b"second",
        KIT[2]: b"my answers",
        KIT[3]: b"second",
        "hu/02 Új.ipynb": b"second",
    }
    assert fill_work_folder(work, "hu") == []


def test_a_file_that_was_there_before_the_kit_is_never_replaced(source, work):
    publish(work, b"mine", [KIT[1]])
    for edition in (b"first", b"second", b"third"):
        publish(source, edition)
        fill_work_folder(work, "hu")
        assert contents(work)[KIT[1]] == b"mine"


def test_a_deleted_notebook_comes_back_fresh(source, work):
    fill_work_folder(work, "hu")
    (work / KIT[1]).unlink()
    fill_work_folder(work, "hu")
    assert contents(work)[KIT[1]] == b"first"


def test_the_first_format_of_the_list_of_copies_still_opens(source, work):
    publish(work, b"first", [KIT[0]])
    (work / ".torpedo-edu").mkdir()
    shutil.copy(SAMPLE, work / ".torpedo-edu/copies.json")
    publish(source, b"second")
    fill_work_folder(work, "en")
    assert contents(work) == {KIT[0]: b"second"}


anything = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KIT), inner),
    max_leaves=4,
)


@given(
    st.binary() | anything.map(lambda files: dump_record("copies", 1, {"files": files}).encode())
)
def test_a_damaged_list_of_copies_costs_no_work(ledger):
    with tempfile.TemporaryDirectory() as scratch:
        source, work = Path(scratch, "kit"), Path(scratch, "work")
        publish(source, b"first", [KIT[0]])
        publish(work, b"mine", [KIT[0]])
        publish(work, ledger, [".torpedo-edu/copies.json"])
        fill_work_folder(work, "en", source=source)
        assert contents(work) == {KIT[0]: b"mine"}
