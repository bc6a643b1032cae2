"""From a pupil's work to the teacher's mark, and back."""

import csv
import io
import shutil
from dataclasses import replace
from pathlib import Path

import pdfplumber
import pytest

from tests.classroom.screens.test_class_screen import screen, seen
from torpedo_edu.classroom import find_server, join
from torpedo_edu.classroom.reporting import Link
from torpedo_edu.classroom.reports import make_report
from torpedo_edu.classroom.reports.markbook import Markbook
from torpedo_edu.classroom.reports.writing import report_csv, report_page
from torpedo_edu.classroom.seats import saved_seats
from torpedo_edu.course import exam, find_lesson
from torpedo_edu.course.handin import read_handin, write_handin
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.marks import Marking, unseen
from torpedo_edu.errors import NotationError

__all__ = ["screen"]
QUIZ, PROJECT = find_lesson("cadet-quiz"), "30-asking/my-patrol"


def pupil(folder, name, right=2):
    logbook = Logbook(name, folder / name)
    for usual in QUIZ.steps[:right]:
        task = exam.variant_for(usual, logbook.progress)
        exam.give_answer(logbook, task, task.solution, task.check(task.solution))
    return logbook


def table(folder):
    text = report_csv(make_report(folder / "hand-ins")).decode("utf-8-sig")
    return {line["Pupil"]: line for line in csv.DictReader(io.StringIO(text))}


def open_first(view, key):
    view.choose(f"task {view._overview.rows[0].id} {key}")
    return view.form


def test_with_no_network_a_mark_reaches_the_spreadsheet_a_slip_and_the_pupil(screen, tmp_path):
    shutil.copytree(Path(__file__).parent / "30-asking", tmp_path / "en/.lessons/30-asking")
    anna, bence = pupil(tmp_path, "Anna"), pupil(tmp_path, "Bence")
    anna.attempt(PROJECT, "print('<mine>')", "to_tick")
    for each in (anna, bence):
        write_handin(each.progress, tmp_path)
    screen.open_tab("hand-ins")
    seen(screen)
    view = screen.handins.progress
    form = open_first(view, PROJECT)
    assert "&lt;mine&gt;" in seen(screen) and "It ends where it began" in seen(screen)
    form.mark.value, form.comment.value = " 7,5 ", "=1+1 <b>good"
    form.save(onward=True)
    assert (view.pupil, form.mark.value) == (1, "")
    form.mark.value = "B"
    view.choose("back")

    lines = table(tmp_path)
    assert [lines[name]["Mark: 30.3 My patrol"] for name in lines] == ["'7,5", "B"]
    assert lines["Anna"]["Comment: 30.3 My patrol"] == "'=1+1 <b>good"
    assert lines["Anna"]["Score: Starting quiz: cadets"] == "2"
    assert "&lt;b&gt;good" in report_page(make_report(tmp_path / "hand-ins"))

    view.give_back()
    assert "7,5" in pdfplumber.open(tmp_path / "marks/slips.pdf").pages[0].extract_text()
    (file,) = (tmp_path / "marks/for-pupils").glob("Anna-*")
    anna.change(read_handin(file.read_bytes()).merged)
    assert unseen(anna.progress) == {"30-asking"} and anna.progress.of(PROJECT).answer
    assert "&lt;b&gt;good" in Marking.shown(anna, PROJECT) and not unseen(anna.progress)


def test_a_pupils_record_cannot_forge_a_mark_or_borrow_one(screen, tmp_path):
    anna, bence = pupil(tmp_path, "Anna"), pupil(tmp_path, "Bence")
    Markbook().give(anna.progress, QUIZ.id, Marking("5"))
    bence.keep(f"mark/{QUIZ.id}", Marking("5").text())
    write_handin(anna.progress, tmp_path)
    write_handin(replace(bence.progress, keys=(anna.key,)), tmp_path)
    marks = {name: line["Mark: Starting quiz: cadets"] for name, line in table(tmp_path).items()}
    assert marks == {"Anna": "'5", "Bence": ""}


def test_the_teacher_is_told_of_work_that_changed_after_its_mark(screen, tmp_path):
    anna = pupil(tmp_path, "Anna")
    Markbook().give(anna.progress, QUIZ.id, Marking("2", "More!"))
    write_handin(pupil(tmp_path, "Anna", right=3).progress, tmp_path)
    comment = table(tmp_path)["Anna"]["Comment: Starting quiz: cadets"]
    assert comment == "More! (changed since it was marked)"


def test_the_class_server_brings_a_mark_and_reopens_a_test(screen, tmp_path):
    screen.start()
    seen(screen)
    teacher, anna = find_server(), pupil(tmp_path, "Anna")
    exam.finish(anna, QUIZ)
    join(teacher.url, teacher.code, "Anna", tmp_path)
    link = Link(saved_seats(tmp_path)[0])
    link.exchange(anna)
    screen.open_tab("class")
    assert ">2/5<" in seen(screen)
    form = open_first(screen.progress, QUIZ.steps[0].key)
    form.mark.value = "3"
    form.reopen()
    seen(screen)
    link.exchange(anna)
    assert Marking.of(anna.progress, QUIZ.id).mark == "3"
    assert not exam.is_finished(QUIZ.id, anna.progress)
    screen.save()
    assert "'3" in (teacher.data / "class-report.csv").read_text(encoding="utf-8-sig")


def test_a_damaged_file_of_marks_is_named_and_kept(tmp_path):
    book = Markbook(
        shutil.copy(Path(__file__).parents[1] / "samples/marks-v1.json", tmp_path / "m")
    )
    assert book.entries()[0].marking == Marking("7,5", "Szép munka!")
    book.path.write_bytes(damaged := book.path.read_bytes()[:-20])
    with pytest.raises(NotationError, match="damaged"):
        book.give(pupil(tmp_path, "Anna").progress, QUIZ.id, Marking("5"))
    assert book.path.read_bytes() == damaged


def test_a_mark_that_is_too_long_is_refused():
    with pytest.raises(NotationError, match="at most 20"):
        Marking.typed("5" * 21, "")
