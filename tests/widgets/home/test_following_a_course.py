"""From the teacher's choice to what pupils, paper and reports show."""

import csv
import io

import pytest

from tests.course.test_courses import SAMPLE
from tests.widgets.home.test_questions import kernel, view  # noqa: F401
from torpedo_edu.classroom.reports import make_report
from torpedo_edu.classroom.reports.writing import report_csv, report_page
from torpedo_edu.course import desk, find_lesson
from torpedo_edu.course.chosen import choose_course, chosen_course, find_course
from torpedo_edu.course.handin import write_handin
from torpedo_edu.errors import RuleError
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.handouts.guide import guide_of
from torpedo_edu.printables.kit import chosen_lessons
from torpedo_edu.widgets.lesson.course_picker import CoursePicker
from torpedo_edu.widgets.lesson.progress_map import can_do, following

# ruff: noqa: F811


def solve(lesson, *ids):
    for id in ids:
        desk.the_desk().logbook.attempt(f"{lesson}/{id}", "x", None)


def test_the_map_and_the_steps_follow_and_a_lesson_ends_with_its_core(view):
    choose_course(find_course(SAMPLE))
    anna = view.ask("choose", name="Anna")
    cells = [each | {"type": each.get("type", "")} for each in view.cells(anna, "02-sequence")]
    steps = view.ask("steps", id="02-sequence", cells=cells)["steps"]
    numbers = [step["number"] + "+" * step["stretch"] for step in steps if step["task"]]
    assert numbers[:2] == ["1", "3"] and numbers[-1] == "9+"
    solve("02-sequence", *(s["task"] for s in steps if s["task"] and not s["stretch"]))
    home = view.ask("home", pupil=anna)
    (route,) = home["routes"]
    assert [(stop["number"], stop["done"]) for stop in route["stops"]] == [
        ("2", True),
        ("1", False),
        ("4", False),
    ]
    progress = desk.the_desk().progress
    assert home["onward"]["id"] == following(find_lesson("02-sequence"), progress).id
    assert home["onward"]["id"] == "01-coordinates"
    assert can_do(find_lesson("02-sequence"), progress).count("course-can") == 2


def test_a_damaged_course_file_is_named_and_keeps_nobody_from_work(view):
    (view.folder / "course.toml").write_text("format = 1\ntitel = 'x'", encoding="utf-8")
    home = view.ask("home")
    assert "course.toml:2" in home["notices"][0]
    assert len(home["routes"]) == 2


def test_the_teacher_adapts_a_course_and_can_take_each_change_back(view):
    picker = CoursePicker()
    for action in ("pick:cadets", "out:01-coordinates", "up:03-debugging", "add:08-lists"):
        picker.act(action)
        if action.startswith(("out", "add")):
            picker.act(action)  # a double click
    picker.act("skipped:04-loops/read-a-loop")
    assert "“for”" in picker.status.text
    ids = [each.id for each in chosen_course().entries]
    assert ids[:2] == ["03-debugging", "02-sequence"] and ids[-1] == "08-lists"
    assert CoursePicker().course.entry("04-loops").roles == {"read-a-loop": "skipped"}
    with pytest.raises(RuleError, match="at least one core task"):
        for task in find_lesson("02-sequence").steps:
            picker.act(f"stretch:{task.key}")
    while "Undo" in picker.tools.html:
        picker.act("undo")
    assert chosen_course() is None


def test_the_print_kit_and_its_guides_follow():
    printed = chosen_lessons(Order(course=find_course(SAMPLE)))
    assert [lesson.number for lesson in printed] == [2, 1, 4]
    guide = guide_of(printed[0], "en")
    assert "**Skipped:** 2.2." in guide.plan
    assert not [key for key in guide.task_keys if key.startswith("**2.2 ")]


def test_a_report_has_each_statement_by_pupil_and_by_class(view):
    choose_course(find_course(SAMPLE))
    for name, solved in {
        "Anna": ["where-will-it-stop", "on-the-spot"],
        "Bo": ["on-the-spot"],
    }.items():
        desk.the_desk().choose(name)
        solve("02-sequence", *solved)
        folder = write_handin(desk.the_desk().progress).parent
    report = make_report(folder)
    lines = list(csv.DictReader(io.StringIO(report_csv(report).decode("utf-8-sig"))))
    first, second = (skill.words for skill in report.overview.skills)
    assert [(line[first], line[second]) for line in lines] == [("1", ""), ("0", "")]
    assert not [heading for heading in lines[0] if "(2.2)" in heading]
    assert "1 / 2" in report_page(report)
