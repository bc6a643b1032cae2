import sys

import pytest

from torpedo_edu.course.commands import COMMANDS, forward
from torpedo_edu.course.running import ENDLESS_STEPS_KEPT, run_code
from torpedo_edu.errors import KitError
from torpedo_edu.guard.isolation import MAX_OUTPUT
from torpedo_edu.mistakes import Mistake
from torpedo_edu.spaceship import World, fly

WORLD = World(asteroids="C1")


def test_python_flies_as_the_dice_do_and_each_step_has_its_line():
    outcome = run_code("def hop():\n    forward()\nhop()\nhop()\njobbra()", WORLD)
    assert outcome.world == fly(WORLD, "F F R").world
    assert outcome.lines == (2, 2, 5)


def test_a_stop_skips_the_rest_even_under_a_bare_except():
    source = "while True:\n    try:\n        forward()\n    except:\n        turn_left()"
    outcome = run_code(source, WORLD)
    assert (outcome.problem, outcome.flight.stopped, outcome.lines[-1]) == (None, "edge", 3)
    assert str(outcome.world.ships[0]) == "F1 east"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("while True:\n    for i in range(3):\n        turn_left()", 1),
        ("while True:\n    while True:\n        pass", 1),
        ("while can_move():\n    while True:\n        pass", 2),
        ("for i in range(3):\n    while True:\n        pass", 2),
        ("def f():\n    for i in range(9):\n        pass\nwhile True:\n    f()", 4),
        ("while 1:\n    try:\n        print(1)\n    finally:\n        continue", 1),
        ("import time\nwhile True:\n    time.sleep(60)", 2),
        ("import itertools\nsum(itertools.count())", 2),
        ("for i in range(10**12):\n    pass", 1),
        ("def f(n):\n    return n and f(n - 1) + f(n - 1)\nf(99)", 1),
    ],
)
def test_an_endless_program_stops_at_its_outermost_endless_loop(source, line):
    outcome = run_code(source, WORLD, seconds=0.25)
    assert (outcome.problem.code, outcome.problem.line) == ("never_ends", line)
    assert len(outcome.lines) == len(outcome.flight.steps) <= ENDLESS_STEPS_KEPT
    assert len(outcome.output) < MAX_OUTPUT


@pytest.mark.parametrize(
    "source",
    [
        "assert heading() == 'east' and heading() == 'Kelet' and heading() != 'sur'",
        "assert position() == 'a1' and position() in {'A1'} and position().row == 1",
        "assert position() != 'Earth' and heading() != '' and not position() != 'a 1'",
        "cargo = 0\ncargo += 1\nif cargo:\n    print(cargo)",
        "for move in [forward, turn_left]:\n    if move == forward:\n        move()",
        "import time\ntime.sleep(60)",
        "exit()\n1 / 0",
        "def f():\n    'Doc'\nassert f.__doc__ == 'Doc' and 2**3 * 2 == 16",
        "a = b = [1]\na *= 2\nassert b == [1, 1]",
        "\ufeffforward()",
    ],
)
def test_a_right_program_is_left_alone(source):
    assert run_code(source, WORLD).problem is None


def test_calls_share_the_output_and_leave_the_given_names_alone():
    names, screen = {"extra": 1}, sys.stdout
    outcome = run_code("def add(n):\n    print(n)\n    return n + extra", names=names)
    assert [outcome.call("add", 1), outcome.call(outcome.names["add"], 2)] == [2, 3]
    assert (outcome.output, names, outcome.flight) == ("1\n2\n", {"extra": 1}, None)
    assert sys.stdout is screen


@pytest.mark.parametrize(
    ("body", "code"),
    [("1 / 0", "divide_by_zero"), ("while 1: pass", "never_ends"), ("exit()", "exit")],
)
def test_a_failing_call_raises_its_problem(body, code):
    outcome = run_code(f"def bot():\n    {body}", seconds=0.2)
    with pytest.raises(Mistake) as caught:
        outcome.call("bot")
    assert (caught.value.problem.code, caught.value.problem.line) == (code, 2)


def test_many_calls_that_use_up_the_time_are_too_slow_and_not_endless():
    outcome = run_code("def bot():\n    sum(range(100))", seconds=0.001)
    with pytest.raises(Mistake) as caught:
        for _ in range(10**7):
            outcome.call("bot")
    assert caught.value.code == "too_slow"


def test_a_problem_in_an_earlier_answer_is_put_at_the_line_that_called_it():
    earlier = run_code("\n\n\ndef hop():\n    forward()\n    foward()")
    outcome = run_code("\nhop()", WORLD, names=earlier.names)
    assert (outcome.problem.line, outcome.lines) == (2, (2,))
    assert "foward()" in outcome.problem.message


def test_commands_need_a_run_and_a_world():
    assert COMMANDS["elore"] is COMMANDS["előre"] is COMMANDS["avanza"] is forward
    assert run_code("forward()").problem.code == "no_ship"
    with pytest.raises(KitError, match="no ship to fly"):
        forward()
