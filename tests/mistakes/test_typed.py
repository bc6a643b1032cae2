"""A collection of beginners' errors. The advice is the same on every version of Python."""

import json
import re
from pathlib import Path

import pytest

from torpedo_edu.course.running import run_code
from torpedo_edu.mistakes import problem_title
from torpedo_edu.spaceship import World

TYPED = json.loads((Path(__file__).parents[1] / "cases/typed.json").read_text("utf-8"))["wrong"]


def problem_of(source, lang="en"):
    return run_code(source, World(), lang, seconds=0.2).problem


@pytest.mark.parametrize(("source", "line", "code", "fixed"), TYPED)
def test_an_error_gets_its_line_and_advice_of_its_own(source, line, code, fixed):
    problem = problem_of(source)
    assert (problem.line, problem.code) == (line, code), problem
    assert re.findall(r"Write: (.*)", problem.message) == ([fixed] if fixed else [])
    assert "own words: " not in problem.message and problem_title(code) != code
    for lang in ("hu", "es"):
        said = problem_of(source, lang).message
        assert said.split("\n")[0] != problem.message.split("\n")[0]
        assert said.endswith(fixed or "")


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("turn-left()", "with _"),
        ("print('I can't move')", "apostrophe"),
        ('print(,,szia")', "Two commas"),
        ('story = """The ship\nflies on', "three quotation marks"),
        ('wall = "/\\"', "backslash swallows"),
        ("fuel = 2,5\nprint(fuel + 1)", "point, not a comma"),
        ("steps = 3,", "Delete the comma"),
        ("n = 3\nprint(2(n + 1))", "write *"),
        ("tank = ½", "Type 1 / 2"),
        ("n = 3²", "Type ** 2"),
        ("n = ５", "Type 5"),
        ("```python\nforward()\n```", "Delete every line with ```"),
        ("fuel = 07", "cannot start with 0"),
        ("while:\n    forward()", "while needs a condition"),
        ("fuel + 1 = fuel", "left of ="),
        ('print(f"{cargo()")', "{ is never closed"),
    ],
)
def test_the_advice_names_the_cause(source, says):
    assert says in problem_of(source).message


def test_what_is_beyond_the_courses_keeps_the_place_and_pythons_words():
    with pytest.raises(SyntaxError) as pythons:
        compile("x = lambda 3", "", "exec")
    message = problem_of("x = lambda 3").message
    assert "x = lambda ▶3" in message and message.endswith(pythons.value.msg)


def test_each_of_two_errors_is_mended_in_its_turn():
    problem = problem_of("for i in range(2)\n    forward()\nif cargo() = 1:\n    pass")
    assert problem.line == 1 and problem.message.endswith("Write: for i in range(2):")


@pytest.mark.parametrize(
    "source",
    [
        *(f"print({name})" for name in ("tree", "done", "count", "cell", "hello", "sub", "whale")),
        *("turn()", "ship1 = 1\nprint(ship2)", "a = 1\nprint(b)"),
    ],
)
def test_no_keyword_or_unrelated_name_is_suggested(source):
    assert problem_of(source).code == "unknown_name"


@pytest.mark.parametrize(
    "source",
    [
        "size = 3,4\nwide, high = size",
        "size = 3,4\nprint(size[0])",
        "a, b = 2,5",
        "def pair():\n    return 0,1",
        "one = (3,)",
        "cells = []\ncells += 'A1',",
        "a = 3\nb = 1\na_b = 0\nprint(a-b)",
        "print('{}'.format(1), '{x}')",
    ],
)
def test_a_right_program_that_looks_like_a_slip_runs(source):
    assert problem_of(source) is None
