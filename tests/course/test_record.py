"""One pupil, one record: on a second day, beside a second pupil, and from a second computer."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import set_language
from torpedo_edu.classroom import Seat
from torpedo_edu.classroom.reports import make_report
from torpedo_edu.course.desk import Desk
from torpedo_edu.course.handin import read_handin, write_handin
from torpedo_edu.course.logbook import Logbook, students
from torpedo_edu.course.progress import Progress
from torpedo_edu.folders import FOLDER_VARIABLE, START_VARIABLE

SAMPLES = Path(__file__).parents[1] / "samples"
YEAR = 365 * 86_400


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv(START_VARIABLE, "monday")
    return Desk()


@pytest.mark.parametrize(
    "copy",
    [
        "{} (Lab 3's conflicted copy 2026-12-01).json",
        "{}-LAB-PC7.json",
        "{}.sync-conflict-20261201-101500-ABCDEFG.json",
        "{} (conflicted copy 2026-12-01 101500).json",
        "{} - Copy.JSON",
        "Copy of {}.json",
        "{}.json (1)",
    ],
)
def test_a_conflict_copy_is_merged_and_nothing_of_either_side_is_lost(tmp_path, copy):
    here = Logbook("Zoé", tmp_path / "here")
    here.keep("game/space", "begun")
    here.keep("draft/a/c", "first")
    shutil.copytree(tmp_path / "here", tmp_path / "there")
    there = Logbook("Zoé", tmp_path / "there")
    here.attempt("a/b", "short", None, star=True)
    here.keep("game/space", "")
    here.keep("draft/a/c", "here")
    there.attempt("a/b", "a longer one", None)
    there.attempt("a/d", "right", None)
    there.keep("draft/a/c", "there")
    shutil.copy(there.path, here.path.with_name(copy.format(here.path.stem)))

    book = Logbook("Zoé", tmp_path / "here")
    assert (book.key, book.path, students(tmp_path / "here")) == (here.key, here.path, ["Zoé"])
    assert [each.passed_answer for each in book.progress.tasks.values()] == ["short", "right"]
    assert {book.kept("draft/a/c"), *book.rivals("draft/a/c")} == {"here", "there"}
    book.keep("draft/a/c", "last")
    again = Logbook("Zoé", tmp_path / "here")
    assert (again.slots(), again.kept("draft/a/c")) == (["draft/a/c"], "last")


def test_one_name_begun_on_two_computers_is_one_pupil_under_either_key(tmp_path):
    books = [Logbook("Zoé", tmp_path / place) for place in "ab"]
    for book, task in zip(books, "xy", strict=True):
        book.attempt(task, "right", None)
    shutil.copy(books[1].path, books[0].path.with_name("copy.json"))
    for book in books:
        assert set(Logbook("", tmp_path / "a", book.key).progress.tasks) == {"x", "y"}


STEPS = st.tuples(
    st.integers(0, 2),
    st.sampled_from(["pass", "fail", "keep", "again", "sync"]),
    st.sampled_from(["", "a", "b b", "c"]),
    st.sampled_from([-5.0, 1e9, 1.8e9, 1e12]),
    st.integers(0, 2),
)


@given(st.lists(STEPS, max_size=15))
def test_copies_merge_alike_in_any_order_whatever_the_clocks_said(steps):
    books = [Logbook("Zoé", key="k", saving=False) for _computer in range(3)]
    with pytest.MonkeyPatch.context() as patch:
        for who, step, text, clock, number in steps:
            patch.setattr(time, "time", lambda clock=clock: clock)
            book = books[who]
            if step == "keep":
                book.keep("slot", text)
                assert book.kept("slot") == text
            elif step == "sync":
                book.change(books[number].progress.merged)
            elif step == "again":
                book.start_again("task")
            else:
                book.attempt("task", text, "wrong" if step == "fail" else None, number == 1, number)
                assert book.progress.of("task").answer == text
    copies = [Progress.from_json(book.progress.to_json()) for book in books]
    results = [reduce(Progress.merged, order) for order in itertools.permutations(copies)]
    results.append(results[0].merged(copies[0]))
    assert all(each.as_record() == results[0].as_record() for each in results)
    assert results[0].of("task").star == any(each.of("task").star for each in copies)


@pytest.mark.parametrize("error", [-70 * YEAR, -YEAR, YEAR, 9000 * YEAR])
def test_one_attempt_by_a_wrong_clock_pins_and_damages_nothing(tmp_path, monkeypatch, error):
    book, wrong = Logbook("Zoé", tmp_path), time.time() + error
    book.attempt("a/b", "first", "e")
    before = book.progress
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: wrong)
        book.attempt("a/b", "second", "e")
        book.attempt("a/c", "other", "e")
        book.keep("draft/a/b", "second")
    assert before.merged(book.progress).of("a/b").answer == "second"
    shutil.copy(book.path, book.path.with_name("a copy from that day.json"))
    book.attempt("a/b", "third", "e")
    book.keep("draft/a/b", "third")
    book = Logbook("Zoé", tmp_path)
    assert (book.progress.of("a/b").answer, book.kept("draft/a/b")) == ("third", "third")
    assert (book.progress.last_task(), book.take_notices()) == ("a/b", [])


@pytest.mark.parametrize(
    "better, worse",
    [
        (("star", None, True, 9), ("none", None, False, 3)),
        (("45", None, True, 45.2), ("46", None, True, 46)),
    ],
)
def test_a_better_answer_is_never_replaced_by_a_worse_one(tmp_path, better, worse):
    book = Logbook("Zoé", tmp_path)
    for answer in (worse, better, worse):
        record = book.attempt("a/b", *answer)
    assert (record.passed_answer, record.answer) == (better[0], worse[0])


READ_ONLY = """
import os
from torpedo_edu.course.desk import Desk
from torpedo_edu.language import _
_("Your name")
if os.getuid() == 0:
    os.setuid(65534)
desk = Desk()
desk.resume(desk.pupils()[0].key)
desk.logbook.attempt("a/c", "right", None)
desk.logbook.keep("bot", "new")
print(*desk.progress.tasks, desk.logbook.kept("bot"), *desk.logbook.take_notices())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a folder's mode means nothing there")
def test_a_read_only_folder_shows_progress_and_says_that_it_cannot_save(tmp_path):
    Logbook("Zoé", tmp_path).attempt("a/b", "right", None)
    for path in [*tmp_path.rglob("*"), tmp_path]:
        path.chmod(0o555)
    options = {"cwd": tmp_path, "env": os.environ | {FOLDER_VARIABLE: "."}}
    said = subprocess.check_output([sys.executable, "-c", READ_ONLY], text=True, **options)
    assert said.startswith("a/b a/c new Your progress could not be saved")
    assert list(Logbook("Zoé", tmp_path).progress.tasks) == ["a/b"]


def test_the_next_run_sweeps_up_what_a_kill_left(tmp_path):
    (tmp_path / "progress").mkdir()
    for name in (".0123456789ab.tmp", "mine.tmp"):
        (tmp_path / "progress" / name).touch()
    Logbook("Zoé", tmp_path).keep("bot", "x")
    assert [path.name for path in tmp_path.rglob("*.tmp")] == ["mine.tmp"]


def test_two_annas_stay_apart_here_and_in_a_report_and_a_rename_moves_nothing(desk, tmp_path):
    for task in ("a/b", "a/c"):
        desk.add("Anna")
        desk.logbook.attempt(task, "right", None)
        write_handin(desk.progress)
    key = desk.key
    desk.rename("Anna K")
    write_handin(desk.progress)
    desk.choose("Anna 2")
    assert not desk.progress.tasks
    desk.resume(key)
    assert (desk.student, list(desk.progress.tasks)) == ("Anna K", ["a/c"])
    handed = make_report(tmp_path / "hand-ins").handins.pupils
    assert {each.student: list(each.tasks) for each in handed} == {
        "Anna": ["a/b"],
        "Anna K": ["a/c"],
    }


def test_work_without_a_name_waits_for_whoever_says_that_it_is_theirs(desk):
    desk.logbook.attempt("a/b", "right", None)
    desk.logbook.keep("game/torpedo", "under way")
    desk = Desk()
    assert not desk.progress.tasks and desk.logbook.kept("game/torpedo") == "under way"
    desk.choose("Iván")
    desk.claim(desk.unclaimed()[0].key, mine=False)
    assert not (desk.unclaimed() or desk.progress.tasks or desk.logbook.slots("game/"))
    desk.choose("Zoé")
    key = desk.key
    desk.claim(desk.unclaimed()[0].key)
    assert desk.progress.of("a/b").passed and desk.progress.key == key
    desk.choose("Bea")
    assert not desk.unclaimed()


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
def test_there_is_always_a_new_name_to_pick(desk, lang):
    set_language(lang)
    for _child in range(10):
        desk.choose(desk.suggested_names()[0])
    assert len(desk.pupils()) == 10


def test_the_second_formats_open_whole(desk, tmp_path):
    text = (SAMPLES / "progress-v2.json").read_text(encoding="utf-8")
    record = Progress.from_json(text)
    assert json.loads(record.to_json()) == json.loads(text)
    assert (
        read_handin((SAMPLES / "hand-in-v2.json").read_bytes()).kept("bot")
        == record.kept("bot")
        != ""
    )
    assert Seat.from_json((SAMPLES / "seat-v2.json").read_bytes()).belongs_to(record)
    (tmp_path / "progress").mkdir()
    shutil.copy(SAMPLES / "progress-v2.json", tmp_path / "progress")
    shutil.copy(SAMPLES / "desk-v2.json", tmp_path / "progress/desk.state")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: record.of("02-sequence/first-flight").last_at)
        desk.follow()
    assert desk.student == "Zoé"
