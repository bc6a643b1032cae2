"""A program that is taken home, or a bot that leaves its lesson, brings what it borrows."""

import pytest

from torpedo_edu.course import find_lesson
from torpedo_edu.course.definitions import borrowed
from torpedo_edu.course.projects import whole_program

NEXT = "def count():\n    global n\n    n = n + 1\n    return n"


@pytest.mark.parametrize(
    ("sources", "code"),
    [
        (["low, high = 1, 2"], "high"),
        (["n: int = 2"], "n"),
        (["n = 1\nn = n + 1"], "n"),
        (["n = 1\nm = n + 1\nn = 5"], "m"),
        ([f"n = 1\n{NEXT}"], "count()"),
        (["n = 1\ndef count():\n    global n\n    n += 1"], "count() or globals()['n']"),
        (["def f():\n    return n\nn = 1", "n = 2"], "f()"),
        (["from functools import cache\n@cache\ndef f():\n    return 2"], "f.__wrapped__()"),
        (["n = 2", "n = ("], "n"),
    ],
)
def test_borrowed_names_mean_what_they_did_after_their_sources_ran(sources, code):
    names = {}
    exec(borrowed(code, sources), names)
    assert eval(code, names) == 2


def test_nothing_is_brought_that_is_replaced_given_or_the_programs_own():
    sources = ["a = 1\nb = 1\nc = 1\nunused = 1\nprint(a)", "# Mine\na = 2"]
    assert borrowed("b = 3\nprint(a, b, c)", sources, given=["c"]) == "# Mine\na = 2"


def test_a_game_taken_home_has_the_variables_that_an_earlier_answer_set_in_one_line(capsys):
    task = find_lesson("23-own-torpedo").task("the-game")
    show = "LEFT, RIGHT = '[', ']'\ndef show(sea):\n    print(LEFT + RIGHT)"
    exec(whole_program(task, "show([])", {"23-own-torpedo/show-the-sea": show}), {})
    assert capsys.readouterr().out == "[]\n"
