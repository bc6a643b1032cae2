"""An answer whose %%task line was deleted still finds its task."""

import html
import re

import pytest

from torpedo_edu.course import find_lesson, lessons
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.notebooks import lesson_notebook
from torpedo_edu.jupyter import outputs
from torpedo_edu.widgets.lesson.notebook import saved_world
from torpedo_edu.widgets.lesson.task_card import FlightCard, TaskCard
from torpedo_edu.widgets.lesson.which_task import WhichTask, likely_tasks

TOUCH = find_lesson("09-testing").task("repair-the-touch")
FLIGHT = find_lesson("04-loops").task("first-typed-flight")


def begin(kernel, task):
    the_desk().choose("Zoé")
    kernel.run(f'from torpedo_edu import open_lesson\nopen_lesson("{task.lesson_id}", "en")')


def run(kernel, code, **metadata):
    """All the screens that the cell showed. JupyterLab sends a cell's id and metadata along."""
    kernel.shell.parent_header, kernel.shell.rl_next_input = {"metadata": metadata}, None
    before = set(outputs._screens)
    kernel.run(code)
    return [each for each in outputs._screens if each not in before]


def built_cell(task):
    cells = lesson_notebook(find_lesson(task.lesson_id), "en").cells
    cell = next(cell for cell in cells if cell.source.startswith(f"%%task {task.id}\n"))
    return {"cellId": cell.id, **cell.metadata}


@pytest.mark.parametrize("task", [TOUCH, FLIGHT], ids=["lesson 9", "ship"])
@pytest.mark.parametrize("left", ["", "%%task\n"], ids=["no line", "no name"])
def test_a_tasks_own_cell_is_judged_and_gets_its_line_back(kernel, task, left):
    begin(kernel, task)
    (card,) = run(kernel, left + task.solution, **built_cell(task))
    assert card.task.key == task.key and the_desk().progress.of(task.key).passed
    assert kernel.shell.rl_next_input == f"%%task {task.id}\n{task.solution}"


def test_a_cell_of_the_first_release_is_known_once_it_has_run_with_its_line(kernel):
    begin(kernel, FLIGHT)
    cell = {"cellId": "cell-7", "deletable": False}
    run(kernel, f"%%task {FLIGHT.id}\nturn_left()", **cell)
    assert run(kernel, "woken = 1", cellId="cell-7") == []
    (card,) = run(kernel, FLIGHT.solution, **cell)
    assert card.verdict.passed and kernel.shell.rl_next_input.startswith("%%task")


def test_an_answer_in_an_unknown_cell_is_checked_with_one_click(kernel):
    begin(kernel, TOUCH)
    (question,) = run(kernel, TOUCH.solution)
    assert question.likely[0].key == TOUCH.key and not the_desk().progress.of(TOUCH.key).attempts
    question.act(TOUCH.id)
    assert question.card.verdict.passed and the_desk().progress.of(TOUCH.key).passed
    (card,) = run(kernel, TOUCH.solution)
    assert isinstance(card, TaskCard) and kernel.shell.rl_next_input.startswith("%%task")


def test_an_unknown_cell_never_flies_in_the_last_tasks_world(kernel):
    begin(kernel, FLIGHT)
    run(kernel, f"%%task {FLIGHT.id}\n{FLIGHT.solution}")
    question, flight = run(kernel, "turn_left()")
    assert isinstance(question, WhichTask) and isinstance(flight, FlightCard)
    assert flight.pad.scene.world == saved_world() != FLIGHT.judge.scenes[0].world
    assert all(task.id in question.choices.html for task in question.lesson.steps)


@pytest.mark.parametrize(
    "code", ["def touch(one, other)\n    pass", "%%task\nx = 1", "# Run this cell, then answer."]
)
def test_a_broken_or_bare_answer_is_asked_about_too(kernel, code):
    begin(kernel, TOUCH)
    assert [type(each) for each in run(kernel, code)] == [WhichTask]


@pytest.mark.parametrize("code", ["n = 5", "print(2 + 2)", "import random", "Fleet.random(1)"])
def test_a_scratch_cell_is_left_in_peace(kernel, code):
    begin(kernel, TOUCH)
    assert run(kernel, code, cellId="mine") == [] and kernel.shell.rl_next_input is None


def test_known_wrong_answers_are_nearly_all_likened_to_their_tasks(kernel):
    """Unlike starters and solutions, these are not among the texts that it is compared with."""
    answers = [
        (lesson, task, answer)
        for lesson in lessons()
        for task in lesson.steps
        for answer in task.wrong.values()
        if task.kind == "python"
    ]
    missed = [
        answer for lesson, task, answer in answers if task not in likely_tasks(lesson, answer)
    ]
    assert len(missed) < len(answers) * 0.1, missed


def test_a_card_shows_the_line_to_write_sign_for_sign(kernel):
    begin(kernel, FLIGHT)
    (card,) = run(kernel, f"%%task {FLIGHT.id}\nprint(3**2 + 4**2, '\\\\'")
    shown = html.unescape(re.sub("<.*?>", "", card.status.html))
    assert shown.endswith("Write: print(3**2 + 4**2, '\\\\')")


def test_a_hidden_builtin_comes_back_when_the_advice_is_followed(kernel, capsys):
    begin(kernel, TOUCH)
    for cell in ["sum = 0", "total = 0\nprint(sum([3, 4]))"]:
        kernel.run(cell)
    advice = capsys.readouterr().out
    assert "another name" not in advice
    kernel.run(re.search("del sum", advice)[0])
    kernel.run("print(sum([3, 4]))")
    assert capsys.readouterr().out == "7\n"
