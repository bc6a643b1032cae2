"""One kind of name, from the lessons to the class and its reports."""

import json
import shutil
import time
from pathlib import Path

import pytest

from torpedo_edu import NotationError
from torpedo_edu.classroom import join
from torpedo_edu.classroom.reports import make_report
from torpedo_edu.classroom.seats import seat_of
from torpedo_edu.course.desk import Desk
from torpedo_edu.course.handin import write_handin
from torpedo_edu.course.logbook import Logbook, students
from torpedo_edu.course.progress import Progress
from torpedo_edu.folders import FOLDER_VARIABLE

SAMPLE = Path(__file__).parent.parent / "samples" / "spellings-v1"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "work"))
    return shutil.copytree(SAMPLE, tmp_path / "work")


@pytest.mark.parametrize("typed", ["Anna-Lena", "Anna Lena", "annalena", "ANNA–LÉNA."])
def test_two_stored_spellings_open_as_one_pupil_with_nothing_lost(folder, typed):
    files = set(folder.rglob("*.json"))
    desk = Desk()
    desk.choose(typed)
    assert {key: record.passed_answer for key, record in desk.progress.tasks.items()} == {
        "one/a": "F F",
        "one/b": "L",
        "one/both": "F R",
    }
    assert desk.progress.of("one/a").star and desk.progress.of("one/both").errors == {"crash": 1}
    desk.logbook.attempt("two/a", "R", None)
    assert Logbook("Anna-Lena").progress.tasks == Logbook("Anna Lena").progress.tasks
    assert Logbook("Anna-Lena").progress.of("two/a").passed
    assert len(students()) == 2 and set(folder.rglob("*.json")) == files


def test_two_spellings_are_one_pupil_in_a_report(folder):
    (folder / "list.csv").write_text("Name\nAnna-Lena Weber\n", encoding="utf-8")
    report = make_report(folder / "hand-ins", folder / "list.csv")
    assert [row.solved for row in report.overview.rows] == [3]
    assert not report.attendance.missing and not report.attendance.unsure


def test_handing_in_again_replaces_the_stored_file(folder):
    before = set((folder / "hand-ins").iterdir())
    stored = make_report(min(before)).handins.pupils[0]
    assert write_handin(stored) in before


def test_a_stored_name_that_would_be_refused_today_still_opens(folder, refused):
    desk = Desk()
    desk.choose("???")
    assert desk.progress.of("one/a").passed
    assert refused(desk.choose, "!!!", kind=NotationError) == "no_name"


@pytest.mark.parametrize("name", ["María de los Ángeles Fernández-Ruiz", "🚀"])
def test_a_name_that_works_in_lessons_works_in_class(folder, server, name):
    desk = Desk()
    desk.choose(name)
    assert join(server.url, server.code, name).snapshot().name == desk.student == name
    assert seat_of(name.replace("-", " ")).name == name


def test_the_first_releases_clients_send_and_get_version_1(bench):
    secret, first = bench.pupil("Zoé"), (SAMPLE.parent / "progress-v1.json").read_text("utf-8")
    bench(secret, "send_progress", progress=first)
    assert json.loads(bench(bench.teacher, "progress", pupil="Zoé")) == json.loads(first)


@pytest.mark.parametrize("first_clock", [500.0, 5e9])
def test_the_teacher_sees_the_latest_answer_from_a_second_computer(bench, monkeypatch, first_clock):
    secret = bench.pupil("Zoé")
    for clock, answers in ((first_clock, "abc"), (900.0, "d")):
        monkeypatch.setattr(time, "time", lambda clock=clock: clock)
        book = Logbook("Zoé", saving=False)
        book.keep("draft/one/a", "private")
        for answer in answers:
            book.attempt("one/a", answer, "crash")
            bench(secret, "send_progress", progress=book.progress.to_json())
    seen = Progress.from_json(bench(bench.teacher, "progress", pupil="Zoé", version=2))
    assert (seen.of("one/a").answer, seen.slots) == ("d", {})
