"""What every lesson of the two courses promises, from the first in which pupils type."""

import re
from itertools import dropwhile

import pytest

from torpedo_edu.course import lessons
from torpedo_edu.course.chosen import routes
from torpedo_edu.pictures.palette import MONO
from torpedo_edu.pictures.shapes import Group, Text
from torpedo_edu.printables.handouts.source import Spot, Worksheet

TYPED = [
    lesson
    for _course, taught in routes(lessons(), None)
    for lesson in dropwhile(lambda each: all(t.kind != "python" for t in each.core), taught)
    if not lesson.test
]
each_typed_lesson = pytest.mark.parametrize("lesson", TYPED, ids=lambda lesson: lesson.id)


def code_in(shapes):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from code_in(shape.shapes)
        elif isinstance(shape, Text) and shape.code:
            yield shape.text


def statements(code):
    return {line for line in map(str.strip, code.split("\n")) if line and line[0] != "#"}


def test_the_courses_have_180_tasks_and_30_are_written_from_nothing():
    tasks = [task for lesson in lessons() for task in lesson.steps]
    written = [t for t in tasks if t.kind == "python"]
    assert len(tasks) >= 180
    assert sum(not statements(task.starter) for task in written) >= 30


def test_typing_starts_in_lesson_four():
    assert TYPED[0].id == "04-loops"


@each_typed_lesson
def test_the_exit_ticket_has_python_on_it_at_both_levels(lesson):
    usual = Worksheet.of(lesson, "en")
    for sheet in (usual, usual.easier()):
        count = sum(isinstance(part, Spot) and part.has_key for part in sheet.ticket)
        for letter, puzzles in sheet.variants(0, 2).items():
            ticket = puzzles[len(puzzles) - count :]
            code = [line for each in ticket for line in code_in(each.picture(MONO).shapes)]
            code += [getattr(each, "program", "") for each in ticket]
            assert re.search(r"[(=]", " ".join(code)), f"sheet {letter} has no Python"


@each_typed_lesson
def test_the_core_path_ends_with_a_program_written_from_nothing(lesson):
    # A project goes on with the pupil's own program, or with a mission that they made.
    if any(task.checklist for task in lesson.core):
        return
    last = lesson.core[-1]
    assert last.kind == "python"
    assert not statements(last.starter), last.id


@each_typed_lesson
def test_no_hint_spells_out_all_that_the_starter_lacks(lesson):
    for task in (each for each in lesson.steps if each.kind == "python"):
        lacking = statements(task.solution) - statements(task.starter)
        lacking = {line.removeprefix("return ") for line in lacking}
        for lang in lesson.languages:
            hints = " ".join(task.wording(lang).hints)
            assert not lacking or not all(line in hints for line in lacking), (task.id, lang)
