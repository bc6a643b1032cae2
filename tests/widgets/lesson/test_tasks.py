import pytest

from torpedo_edu import Cell
from torpedo_edu.course import desk, find_lesson
from torpedo_edu.pictures import sea
from torpedo_edu.widgets.base import screen

RIGHT = "while cargo() == 0:\n    forward()"


@pytest.fixture
def bar(kernel):
    return kernel.open()


def test_an_untouched_notebook_raises_nothing_and_saves_nothing(kernel, bar):
    for task in bar.lesson.steps:
        card = kernel.task(task.id, task.starter if task.kind == "python" else "# Click.")
        assert kernel.result.success
        assert card.status.text and "kit-bad" not in card.status.html
    assert kernel.run("finish_lesson()")
    assert not (kernel.folder / "progress").exists()


def test_every_kind_of_task_takes_a_typed_answer_and_gives_it_back(kernel, bar):
    desk.the_desk().choose("Zoé")
    for task in bar.lesson.steps:
        assert "kit-good" in kernel.task(task.id, task.solution).status.html, task.id
    kernel.restart()
    kernel.open().name.choose("Zoé")
    for task in bar.lesson.steps:
        card = kernel.task(task.id)
        assert "Solved" in card.head.html
        if task.kind != "python":
            assert card.pad.answer.split() == task.solution.split()


@pytest.mark.parametrize("typed", ["<b>?</b>", "Z99", "P = = ;", "F " * 400, "'''"])
def test_nonsense_gets_a_verdict_in_every_kind_of_task(kernel, bar, typed):
    for task in bar.lesson.steps:
        card = kernel.task(task.id, typed)
        tone = "kit-plain" if task.kind in ("predict", "call") else "kit-bad"
        assert not card.verdict.passed and tone in card.status.html, task.id
        assert card.status.text and "<b>?" not in card.status.html, task.id


def test_a_starter_flies_without_a_scolding_or_an_attempt(kernel, bar):
    card = kernel.task("worlds", "# my note\nforward()  \n")
    assert "starting program" in card.status.text and "B1" in card.status.text
    assert kernel.record("worlds").attempts == 0


def test_a_faulty_starter_that_neither_flies_nor_prints_says_what_is_wrong(kernel):
    kernel.run("from torpedo_edu import open_lesson\nopen_lesson('11-state')")
    card = kernel.task("repair-the-ring", find_lesson("11-state").task("repair-the-ring").starter)
    assert "starting program" in card.status.text and '"B1")) gives True' in card.status.text


def test_the_card_opens_on_the_world_that_failed_and_lights_the_running_line(kernel, bar):
    card = kernel.task("worlds", "forward()\nprint('<hi>')\nforward()")
    assert "D1" in card.player.surface.picture.description
    assert "&lt;hi&gt;" in card.printout.html
    card.player.press("back")
    assert card.pad.code.line == 1
    card.player.press("run:0")
    assert "cargo 1" in card.player.surface.picture.description


def test_an_error_quotes_the_students_own_line(kernel, bar):
    card = kernel.task("worlds", "forward()\nfoward(2**3**4)")
    assert "Line 2: <code>foward(2**3**4)</code>" in card.status.html


def test_a_flight_that_ends_in_an_error_ends_with_the_faulty_line_lit(kernel, bar):
    assert kernel.task("worlds", "forward()\nfoward()").pad.code.line == 2


def test_the_flight_is_kept_back_until_a_second_prediction_is_made(kernel, bar):
    card = kernel.task("cell")
    assert card.player.playback.film is None
    tries = ("C1", "A1", False), ("C1", "A1", False), ("B1", "C2", False), ("C2", "C2", True)
    for cell, ends, passed in tries:
        card.pad.pick(Cell.parse(cell))
        assert "Ship 1: A1" in card.player.surface.picture.description
        card.act("go")
        assert f"Ship 1: {ends}" in card.player.surface.picture.description
        assert kernel.record("cell").passed == passed


def test_asking_for_the_form_of_a_prediction_is_no_try(kernel, bar):
    card = kernel.task("cell", "C1 or C2")
    assert "one cell" in card.status.text and "kit-bad" not in card.status.html
    assert kernel.record("cell").attempts == 0


def test_the_verdict_waits_for_the_landing_but_is_saved_at_once(kernel, bar, monkeypatch):
    monkeypatch.setattr(screen, "_animation", True)
    card = kernel.task("dice")
    card.pad.put("F F")
    card.act("go")
    assert kernel.record("dice").star and "Solved" not in card.head.html
    kernel.task("worlds", RIGHT)  # only one board moves at a time
    assert "star" in card.status.text and "Solved" in card.head.html


def test_the_text_above_leaves_out_only_what_the_card_shows_too(kernel):
    kernel.run('from torpedo_edu import open_lesson\nopen_lesson("06-variables", "en")')
    tasks = ("follow-the-marker", "one-number-two-sides", "doses-of-medicine")
    assert [kernel.task(id).in_view.repeated for id in tasks] == [["code"], ["picture"], []]


def test_a_slow_redraw_does_not_turn_a_double_click_into_two(kernel, bar, monkeypatch):
    card, now = kernel.task("click"), [100]
    monkeypatch.setattr("torpedo_edu.widgets.lesson.player.monotonic", lambda: now[-1])
    monkeypatch.setattr(card.pad, "edited", lambda: now.append(now[-1] + 1))
    for _click in range(2):
        card.pad.pointer.press(*sea.cell_centre(10, "B2"))
    assert card.pad.answer == "B2"


def test_a_double_click_marks_a_cell_once(kernel, bar):
    card = kernel.task("click")
    for cell in ("B2", "B2", "C2"):
        card.pad.pointer.press(*sea.cell_centre(10, cell))
    assert card.pad.answer == "B2 C2"


def test_a_bots_game_can_be_stepped_through_with_the_fleet_shown(kernel, bar):
    player = kernel.task("bot", bar.lesson.task("bot").solution).player
    player.press("rewind")
    player.press("step")
    described = player.surface.picture.description
    assert "Submarines:" in described and described.endswith(": A1.")


def test_hints_come_one_at_a_time_and_are_counted(kernel, bar):
    card = kernel.task("dice")
    card.act("hint")
    assert "Look at" in card.note.html and "forward" not in card.note.html
    card.act("hint")
    assert "<code>forward()</code>" in card.note.html
    card.act("hint")
    assert (kernel.record("dice").hints, kernel.record("dice").attempts) == (2, 0)


def test_starting_again_brings_the_starter_back_and_keeps_the_pass(kernel, bar):
    card = kernel.task("dice", "F F")
    card.act("again")
    assert card.pad.answer == kernel.task("dice").pad.answer == "F R"
    kernel.task("worlds", RIGHT).act("again")
    kernel.task("worlds", RIGHT)
    assert kernel.shell.rl_next_input == "%%task worlds\nforward()"
    assert kernel.record("dice").passed and kernel.record("worlds").answer == RIGHT


def test_starting_again_never_replaces_code_that_was_typed_since(kernel, bar):
    kernel.task("worlds", "turn_left()").act("again")
    kernel.task("worlds", RIGHT)
    assert not getattr(kernel.shell, "rl_next_input", None)


def test_a_duplicated_cell_counts_once_and_takes_no_pass_away(kernel, bar):
    kernel.task("worlds", RIGHT)
    kernel.task("worlds", RIGHT)
    assert kernel.record("worlds").attempts == 1
    card = kernel.task("worlds", "turn_left()")
    card.act("saved")
    assert kernel.record("worlds").passed and f"%%task worlds\n{RIGHT}" in card.note.html
    bar.act("answers")
    assert RIGHT in bar._panel.html


def test_ordinary_cells_get_an_answers_names_and_answers_get_nobodys(kernel, bar):
    kernel.run("def hop():\n    forward()\ncargo = 7")
    assert not kernel.task("worlds", "while cargo() == 0:\n    hop()").verdict.passed
    assert kernel.task("worlds", "n = 5\nwhile cargo() == 0:\n    forward()").verdict.passed
    assert kernel.shell.user_ns["n"] == 5
    assert not kernel.task("worlds", f"print(n)\n{RIGHT}").verdict.passed
    verdict = kernel.task("value", "def corner():\n    return 'F' + str(n + 1)").verdict
    assert verdict.message.startswith("n comes from your other code")


def test_an_unknown_task_gets_a_suggestion_and_none_of_our_code(kernel, bar, capsys):
    kernel.task("world", "forward()")
    said = capsys.readouterr().out
    assert "Did you mean “worlds”?" in said and "get_ipython" not in said


@pytest.mark.parametrize(("lesson", "shown"), [("02-sequence", "none"), (None, "")])
def test_dice_appear_as_python_only_after_the_first_lessons(kernel, bar, lesson, shown):
    tasks = (find_lesson(lesson) if lesson else bar.lesson).steps
    if lesson:
        kernel.run(f"open_lesson({lesson!r})")
    card = kernel.task(next(task.id for task in tasks if task.kind == "dice"))
    assert card.pad.code.layout.display == shown


def test_the_solved_edition_prints_a_line_for_each_task_and_saves_nothing(kernel, capsys):
    kernel.open(', "en", solved=True')
    kernel.task("click", "B2 C2")
    kernel.task("fleet", "B1-C1 E5")
    capsys.readouterr()
    assert kernel.run("finish_lesson()") is None
    assert capsys.readouterr().out.splitlines()[:3] == [
        "✔ 7.1 The click task",
        "✖ 7.2 The fleet task: The fleet is legal, but no submarine lies on: A1.",
        "○ 7.3 The cell task: not run",
    ]
    assert not (kernel.folder / "progress").exists()
