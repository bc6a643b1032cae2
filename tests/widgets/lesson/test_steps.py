"""What the pupil view is told about a notebook, and the cards that it shows."""

import json

import pytest

from torpedo_edu.course import desk, find_lesson
from torpedo_edu.course.catalogue import kits_own
from torpedo_edu.course.file_names import notebook_paths
from torpedo_edu.course.progress import Progress
from torpedo_edu.folders import bundled
from torpedo_edu.language import languages
from torpedo_edu.widgets.lesson import step_cards
from torpedo_edu.widgets.lesson.keys import keys_for
from torpedo_edu.widgets.lesson.steps import plan

SOURCES = {each.id: each for each in kits_own()}


def built(id, lang="en"):
    file = bundled("notebooks") / notebook_paths([], lang)[id]
    return [
        {"id": cell["id"], "type": cell["cell_type"], "source": "".join(cell["source"])}
        for cell in json.loads(file.read_bytes())["cells"]
    ]


def steps_of(id, cells=None, lang="en"):
    return plan(SOURCES[id], lang, built(id, lang), cells or built(id, lang), Progress())["steps"]


def wake(kernel, lesson, task):
    kernel.run(f"from torpedo_edu import open_lesson\nopen_lesson({lesson!r})")
    step = next(step for step in steps_of(lesson) if step["task"] == task)
    return kernel.run(step["parts"][-1]["wake"])


@pytest.mark.parametrize("lang", languages())
def test_every_cell_but_a_lessons_first_stands_in_one_step_and_every_task_has_its_own(lang):
    for id, source in SOURCES.items():
        cells = built(id, lang)
        steps = steps_of(id, cells, lang)
        placed = sorted(part["cell"] for step in steps for part in step["parts"])
        assert placed == list(range(bool(source.steps), len(cells))), id
        assert [step["task"] for step in steps if step["task"]] == [t.id for t in source.steps]


@pytest.mark.parametrize("id", ["torpedo", "space", "class", "table"])
def test_a_games_page_opens_on_the_game_alone(id):
    game, *others = steps_of(id)
    rules = next(step for step in others if step["title"] in ("Rules", "Help"))
    assert (game["layout"], [part["role"] for part in game["parts"]]) == ("game", ["screen"])
    assert {part["role"] for part in rules["parts"]} == {"story"}


def test_nothing_that_was_written_in_a_cell_runs_by_itself():
    for id in SOURCES:
        cells = [cell | {"source": cell["source"] + "\nplanted()"} for cell in built(id)]
        cells.append({"id": "added", "type": "code", "source": "play_space(planted)"})
        woken = [part["wake"] for step in steps_of(id, cells) for part in step["parts"]]
        assert "planted" not in "".join(woken)
        cards = len(SOURCES[id].steps)
        assert sum(map(bool, woken)) == cards + bool(cards)


def test_a_task_keeps_its_step_whatever_became_of_its_task_line():
    cells = [cell | {"source": cell["source"].replace("%%task", "")} for cell in built("04-loops")]
    assert steps_of("04-loops", cells) == steps_of("04-loops")


def test_a_lesson_opens_at_the_first_unsolved_task_from_where_the_pupil_left(kernel):
    lesson, here = SOURCES["02-sequence"], desk.the_desk()

    def opens_at():
        return plan(lesson, "en", built(lesson.id), built(lesson.id), here.progress)["at"]

    here.choose("Anna")
    assert opens_at() == 0
    for at, onward in ((3, 4), (8, 0)):
        here.logbook.attempt(lesson.steps[at].key, lesson.steps[at].solution, None, False)
        assert opens_at() == onward
    for task in lesson.steps:
        here.logbook.attempt(task.key, task.solution, None, False)
    assert steps_of(lesson.id)[opens_at()]["layout"] == "finish"


def test_a_card_is_woken_unjudged_and_then_points_at_the_line_at_fault(kernel):
    card = wake(kernel, "04-loops", "first-typed-flight")
    assert (card.verdict, card.in_view.mark) == (None, "new")
    assert step_cards.run_task("first-typed-flight", "forward()\nforwrd()")
    assert (card.in_view.fault, card.in_view.mark) == (2, "begun")
    step_cards.run_task("first-typed-flight", "forward()\n" * 3)
    assert (card.in_view.fault, card.in_view.line, card.in_view.mark) == (0, 3, "solved")


def test_a_stopped_run_says_so_in_place_of_the_last_verdict(kernel, monkeypatch):
    def interrupted(_answer):
        raise KeyboardInterrupt

    card = wake(kernel, "04-loops", "first-typed-flight")
    card.run("forwrd()")
    monkeypatch.setattr(card, "_judge", interrupted)
    card.run("while True: pass")
    assert card.status.text.startswith("You stopped your program.")


def test_start_again_and_the_saved_answers_each_take_one_click(kernel, monkeypatch):
    card, sent = wake(kernel, "04-loops", "first-typed-flight"), []
    monkeypatch.setattr(card.in_view, "send", lambda letter: sent.append(letter["answer"]))
    for code in (card.task.solution, "turn_left()"):
        card.run(code)
    for action in ("again", "saved", "saved1"):
        card.act(action)
    assert sent == [card.task.starter, card.task.solution, "turn_left()"]


def test_yesterdays_bot_is_there_for_the_lessons_last_game(kernel):
    task = find_lesson("11-state").steps[-1]
    desk.the_desk().choose("Anna")
    desk.the_desk().logbook.attempt(task.key, task.solution, None, False)
    wake(kernel, "11-state", task.id)
    assert "my_bot" not in kernel.shell.user_ns
    step_cards.recall("play_torpedo(opponent=my_bot)")
    assert callable(kernel.shell.user_ns["my_bot"])


def test_the_keys_offer_what_the_lesson_has_met_so_far():
    lesson = SOURCES["04-loops"]
    first, later = (keys_for(lesson, lesson.task(number)) for number in ("4.2", "4.8"))
    assert [key.label for key in first] == ["forward()", "turn_left()", "turn_right()"]
    assert later[-1].before + "5" + later[-1].after == "for step in range(5):"
