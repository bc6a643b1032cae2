"""An answer is judged by itself, whatever else the notebook's cells have done."""

from torpedo_edu.course import desk


def begin(kernel, lesson, name="Ada"):
    kernel.run(f"from torpedo_edu import open_lesson\nopen_lesson({lesson!r})")
    desk.the_desk().choose(name)


def test_a_variable_from_another_cell_solves_no_task(kernel):
    begin(kernel, "04-loops")
    kernel.run("n = 5")
    verdict = kernel.task("change-the-count", "for step in range(n):\n    forward()").verdict
    assert not verdict.passed
    assert verdict.message.startswith("n comes from your other code")
    assert "into this answer" in verdict.message


def test_a_variable_left_by_the_last_task_has_no_value_in_the_next(kernel):
    begin(kernel, "06-variables")
    counting = "count = 0\nfor used in rolls:\n    count = count + 1\nprint(count)"
    assert kernel.task("count-the-rolls", counting).verdict.passed
    answer = "total = 0\nfor length in games:\n    total = total + length\n    count = count + 1\n"
    verdict = kernel.task("average-game", answer + "average = total // count").verdict
    assert verdict.line == 4
    assert verdict.message.startswith("count has no value yet")


def test_no_bot_is_borrowed_through_another_cell(kernel):
    begin(kernel, "12-evaluation")
    kernel.run("mine = bots.hunter")
    verdict = kernel.task("tournament-bot", "def my_bot(view):\n    return mine(view)").verdict
    assert not verdict.passed
    assert "mine comes from your other code" in verdict.message


def test_an_earlier_answer_serves_its_pupil_on_the_next_day_and_nobody_else(kernel):
    is_hit = "def is_hit(a, b):\n    print('by Ada')\n    return b in a"
    sunk = "def is_sunk(sub, shots):\n    return all([is_hit(shots, cell) for cell in sub])"
    begin(kernel, "08-lists")
    assert kernel.task("is-it-a-hit", is_hit).verdict.passed
    for name in ("Ada", "Bo"):
        kernel.restart()
        begin(kernel, "08-lists", name)
        verdict = kernel.task("is-it-sunk", sunk.replace("cell", name.lower())).verdict
        assert verdict.passed
        assert ("by Ada" in verdict.runs[0].output) == (name == "Ada")
