"""A course file: what it says, and what follows from it."""

from pathlib import Path

import pytest

from torpedo_edu.course import lessons
from torpedo_edu.course.chosen import (
    choose_course,
    chosen_course,
    find_course,
    known_courses,
    routes,
)
from torpedo_edu.course.courses import parse_course, read_course
from torpedo_edu.errors import NotationError

SAMPLE = Path(__file__).parents[1] / "samples" / "course-v1.toml"
HEAD = 'format = 1\ntitle = "Mine"\n[[lesson]]\nid = "04-loops"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TORPEDO_EDU_FOLDER", str(tmp_path))
    return tmp_path


def test_a_course_orders_lessons_and_changes_no_number():
    ((_course, taught),) = routes(lessons(), read_course(SAMPLE))
    assert [lesson.number for lesson in taught] == [2, 1, 4]
    assert [task.number for task in taught[0].steps][:2] == ["2.1", "2.3"]
    assert [task.id for task in taught[1].steps if task.stretch] == ["your-fleet"]
    assert taught[0].task("first-flight").number == "2.2"


def test_a_course_is_read_back_as_it_was_written():
    for course in (read_course(SAMPLE), *known_courses()):
        assert parse_course(course.text(), Path(f"{course.id}.toml")) == course


def test_with_no_course_every_lesson_is_in_one_of_the_kits_two():
    found = routes(lessons(), chosen_course())
    assert [course.id for course, _taught in found] == ["cadets", "captains"]
    assert sum(len(taught) for _course, taught in found) == len(lessons())


def test_a_choice_stays_until_it_is_taken_back():
    choose_course(find_course(" KADÉTOK"))
    assert chosen_course().entries == find_course("cadets").entries
    choose_course(None)
    assert chosen_course() is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "course.toml:1: A newer"),
        ('format = 1\ntitle = "x"', "“[[lesson]]” is missing"),
        (HEAD + 'skiped = ["a"]', "course.toml:5: “skiped” is not known here. Did you mean"),
        (HEAD + 'core = ["a"]\nskipped = ["A "]', "course.toml:6: The task “a” can be only one"),
        (HEAD + '[[lesson]]\nid = "04-loops"', "course.toml:5: The lesson “04-loops” is in"),
        (HEAD + '[[lesson.can]]\nen = "I can."', "course.toml:5: “tasks” is missing"),
        (HEAD + f'[[lesson.can]]\ntasks = ["a"]\nen = "{"x" * 201}"', "200 characters"),
        (HEAD + "".join(f'[[lesson]]\nid = "{n}"\n' for n in range(100)), "at most 100 lessons"),
    ],
    ids=range(8),
)
def test_a_fault_names_its_line_and_its_cause(text, cause):
    with pytest.raises(NotationError) as refusal:
        parse_course(text)
    assert cause in refusal.value.message
