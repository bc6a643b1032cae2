import errno
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import NotationError
from torpedo_edu.course.logbook import Logbook, students
from torpedo_edu.course.progress import Progress

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-v1.json"


def test_answers_attempts_hints_and_errors_outlive_the_kernel(tmp_path):
    book = Logbook("Győző Peña", tmp_path)
    book.attempt("a/b", "lépés = 1", "goal_missed")
    book.hint("a/b", 2)
    record = Logbook("gyozo  PENA", tmp_path).progress.of("a/b")
    assert (record.answer, record.attempts, record.hints) == ("lépés = 1", 1, 2)
    assert record.errors == {"goal_missed": 1}
    assert students(tmp_path) == ["Győző Peña"]


def test_a_pass_is_never_taken_away(tmp_path):
    book = Logbook("Zoé", tmp_path)
    book.attempt("a/b", "right", None, star=True)
    book.attempt("a/b", "wrong", "goal_missed")
    record = book.start_again("a/b")
    assert (record.passed, record.star, record.passed_answer) == (True, True, "right")
    assert record.answer == ""


@pytest.mark.parametrize("other", ["Iván", "../Zoé", "CON", "Зоя"])
def test_students_who_share_a_computer_have_their_own_files(tmp_path, other):
    Logbook("Zoé", tmp_path).attempt("a/b", "right", None)
    theirs = Logbook(other, tmp_path)
    assert not theirs.attempt("a/b", "wrong", "goal_missed").passed
    assert theirs.path.parent == tmp_path / "progress"


def test_two_open_notebooks_lose_none_of_each_others_attempts(tmp_path):
    def work(key):
        book = Logbook("Zoé", tmp_path)
        for _ in range(10):
            book.attempt(key, "", "goal_missed")
            book.attempt("both", "", "goal_missed")
        return book

    with ThreadPoolExecutor() as pool:
        books = list(pool.map(work, ["one", "two"]))
    tasks = [book.progress for book in books][-1].tasks
    assert {key: each.attempts for key, each in tasks.items()} == {"one": 10, "two": 10, "both": 20}


def test_a_damaged_file_is_kept_aside_and_reported(tmp_path):
    book = Logbook("Zoé", tmp_path)
    book.attempt("a/b", "right", None)
    for number in (1, 2):
        book.path.write_bytes(b"{damage %d" % number)
        assert book.progress.of("a/b").passed
        assert f"damaged-{number}" in book.take_notices()[0]
    kept = sorted(book.path.parent.glob("*.damaged-*"))
    assert [path.read_bytes() for path in kept] == [b"{damage 1", b"{damage 2"]


def test_a_file_from_a_newer_kit_is_left_alone(tmp_path):
    book = Logbook("Zoé", tmp_path)
    book.path.parent.mkdir()
    book.path.write_bytes(newer := SAMPLE.read_bytes().replace(b'"version": 1', b'"version": 9'))
    book.attempt("a/b", "right", None)
    assert "newer" in book.take_notices()[0]
    assert book.path.read_bytes() == newer


def test_what_a_full_disk_refused_is_saved_with_the_next_change(tmp_path, monkeypatch):
    book = Logbook("Zoé", tmp_path)
    book.attempt("first", "", None)

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        book.attempt("second", "", None)
    assert "No space" in book.take_notices()[0]
    assert list(Logbook("Zoé", tmp_path).progress.tasks) == ["first"]
    book.attempt("third", "", None)
    assert list(Logbook("Zoé", tmp_path).progress.tasks) == ["first", "second", "third"]


def test_a_kill_among_the_writes_loses_nothing_that_was_saved(tmp_path):
    code = (
        "import sys, pathlib; from torpedo_edu.course.logbook import Logbook\n"
        "book = Logbook('Zoe', pathlib.Path(sys.argv[1]))\n"
        "for _ in range(5000): print(book.attempt('a', 'x' * 9000, 'e').attempts, flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], stdout=subprocess.PIPE) as writer:
        saved = [int(writer.stdout.readline()) for _ in range(5)]
        time.sleep(0.01)
        writer.kill()
        saved += map(int, writer.stdout.read().split())
    book = Logbook("Zoe", tmp_path)
    assert book.progress.of("a").attempts - saved[-1] in (0, 1)
    assert book.take_notices() == []


def test_the_first_format_opens_whole():
    progress = Progress.from_json(SAMPLE.read_bytes())
    record = progress.of("02-sequence/first-flight")
    assert (progress.student, record.passed_answer, record.attempts) == ("Zoé", "F F", 2)
    assert json.loads(progress.to_json(version=1)) == json.loads(SAMPLE.read_bytes())
    assert progress.merged(progress) == progress


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.data(), VALUES)
def test_any_changed_field_gives_progress_or_our_own_error(data, value):
    record = json.loads(SAMPLE.read_bytes())
    holder = data.draw(st.sampled_from([record, record["tasks"], *record["tasks"].values()]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    try:
        progress = Progress.from_json(json.dumps(record))
    except NotationError as error:
        assert error.code
    else:
        assert Progress.from_json(progress.to_json().encode()) == progress
