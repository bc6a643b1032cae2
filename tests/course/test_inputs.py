"""Answers are held against the solution on generated inputs, and must really use what is asked."""

import re
from hashlib import sha256

import pytest

from torpedo_edu.course.lesson import read_lesson
from torpedo_edu.course.source import LessonError


@pytest.fixture
def tasks(tmp_path_factory):
    """Python tasks t1, t2… The keys of the first begin at line 5."""

    def make(*tables):
        folder = tmp_path_factory.mktemp("lesson")
        named = {f"t{number}": table for number, table in enumerate(tables, 1)}
        toml = [f'[[task]]\nid = "{id}"\nkind = "python"\n{keys}\n' for id, keys in named.items()]
        (folder / "lesson.toml").write_text("format = 1\n" + "".join(toml), encoding="utf-8")
        words = [f"## Title\n\nDo it.\n\n```task {id}\n```\n" for id in named]
        (folder / "en.md").write_text("# Lesson\n\n" + "\n".join(words), encoding="utf-8")
        steps = read_lesson(folder).steps
        return steps if tables[1:] else steps[0]

    return make


def keys(**values):
    return "\n".join(
        f"{key} = '''{value}'''" if isinstance(value, str) else f"{key} = {str(value).lower()}"
        for key, value in values.items()
    )


SUNK = keys(
    inputs="sub = submarine(6); shots = some(sub + cells(6))",
    ask="sunk(sub, shots)",
    solution="def sunk(sub, shots):\n    return all(cell in shots for cell in sub)",
)
FLY = "def fly(n):\n    for step in range(n):\n        forward()\n"
ANYWHERE = 'world = world("A1", "east", "everywhere")'


def test_a_difference_is_shown_on_the_smallest_input_with_its_sea(tasks):
    verdict = tasks(SUNK).check("def sunk(sub, shots):\n    return sub[0] in shots")
    assert verdict.message == 'sunk(["A1", "B1"], ["A1"]) gives True, but it should give False.'
    scene = verdict.runs[-1].scene
    assert [str(each) for each in scene.submarines] == ["A1-B1"]
    assert scene.view["A1"] == "hit"


def test_an_argument_is_no_global_variable(tasks):
    verdict = tasks(SUNK).check("def sunk(a, b):\n    return all(cell in shots for cell in a)")
    assert verdict.code == "unknown_name"


@pytest.mark.parametrize(
    "edge",
    [
        "x == []",
        "len(x) == 1",
        "len(x) == 9",
        "0 in x",
        "-500 in x",
        "900 in x",
        "len(x) > 1 and len(set(x)) == 1",
        "len(x) > 2 and x[0] == max(x) > x[1]",
        "len(x) > 2 and x[-1] == max(x) > x[0]",
    ],
)
def test_the_edges_are_among_the_inputs(tasks, edge):
    task = tasks(keys(inputs="x = numbers(-500, 900, (0, 9))", ask="y", solution="y = False"))
    assert task.check(f"y = {edge}").code == "wrong_value"


def test_the_inputs_are_the_same_on_every_python(tasks):
    inputs = "a = numbers(); f = fleet(); s = some({'x', 'y', 'z'}); view = sea(); c = cell()"
    task = tasks(keys(inputs=inputs, prints=True, solution="print(a, f, s, list(view), c)"))
    task.check(task.solution)
    (generated,) = task.judge.trial._generated.values()
    printed = "".join(case.prints for case in generated.cases.values())
    assert sha256(printed.encode()).hexdigest()[:12] == "8eda4ea72288"


def test_a_program_starts_from_the_variables_and_its_output_is_compared(tasks):
    solution = "print(sum(games) // len(games))"
    task = tasks(keys(inputs="games = numbers(1, 12, (1, 6))", prints=True, solution=solution))
    assert task.check("n = len(games)\nprint(int(sum(games) / n))\ngames.clear()").passed
    assert task.check("print(round(sum(games) / len(games)))").message == (
        "It prints “2”, but it should print “1”.\nTried with: games = [2, 1]"
    )


def test_an_error_names_the_input_that_caused_it(tasks):
    task = tasks(keys(inputs="x = numbers()", ask="top(x)", solution="top = lambda x: sum(x)"))
    verdict = task.check("def top(x):\n    return x[0] + sum(x[1:])")
    assert (verdict.line, verdict.message.splitlines()[-1]) == (2, "Tried with: top([])")


def test_an_answer_flies_in_generated_worlds(tasks):
    solution = "while can_move():\n    forward()"
    inputs = "world = world(ships=(0, 2))"
    task = tasks(keys(world="> . *", inputs=inputs, ask="position()", solution=solution))
    assert "all 21 worlds" in task.check(solution).message
    verdict = task.check("while cargo() < 1:\n    forward()")
    assert "new one" in verdict.message
    assert not verdict.runs[-1].scene.world.asteroids


def test_any_result_that_the_task_accepts_is_right(tasks):
    solution = "def bot(view):\n    return view.untried[0]"
    accept = "result in view.untried"
    task = tasks(keys(inputs="view = sea(4)", ask="bot(view)", accept=accept, solution=solution))
    assert task.check("def bot(view):\n    return view.untried[-1].lower()").passed
    verdict = task.check("def bot(view):\n    return 'A1'")
    assert "not right here" in verdict.message
    assert list(verdict.runs[-1].scene.view) == ["A1"]


@pytest.mark.parametrize(
    ("inputs", "line", "says"),
    [
        ("x = numbr()", 5, "Did you mean “number”?"),
        ("\ny = 1\nx = number(", 7, "never closed"),
        ("\ny = 1\nx = number(5, 1)", 7, "high"),
        ("x = numbers(size=3)", 5, "size"),
        ("x = numbers(length='3')", 5, "length = (1, 3)"),
        ("x = number", 5, "Write number(), with brackets."),
        ("x = 3", 5, "fewer than two"),
        ("x = number(); assert x > 10", 5, "fewer than two"),
        ("x = world()", 5, "x cannot be given"),
        ("x = number(-1, 1)", 5, "the solution fails with x = -1"),
        ("while True: x = 1", 5, "never ends"),
    ],
)
def test_a_mistake_in_the_inputs_is_told_with_its_line(tasks, inputs, line, says):
    try:
        task = tasks(keys(inputs=inputs, ask="y", solution="y = 1 / (x + 1)"))
        message = task.check(task.solution).message
    except LessonError as error:
        message = error.message
    assert f"lesson.toml:{line}: inputs: " in message
    assert says in message


@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("go = fly\ndef twice(n):\n    go(n + n)", True),
        ("def twice(n):\n    for step in range(2 * n):\n        forward()", False),
        ("def twice(n):\n    fly(0)\n    for step in range(2 * n):\n        forward()", False),
        ("def twice(n):\n    go = fly\n    for step in range(2 * n):\n        forward()", False),
    ],
)
def test_a_function_counts_as_used_only_if_it_does_some_of_the_work(tasks, answer, passes):
    inputs, solution = f"n = number(0, 2); {ANYWHERE}", "def twice(n):\n    fly(n)\n    fly(n)"
    task = tasks(keys(setup=FLY, uses=["fly"], inputs=inputs, then="twice(n)", solution=solution))
    assert task.check(answer).code == (None if passes else "needs_construct")


def test_a_variable_that_steers_is_given_other_values(tasks):
    solution = "far = 4\nfly(far)\nturn_right()\nfly(far)"
    inputs, world = f"far = number(1, 5); {ANYWHERE}", "> . . . *\n.\n.\n.\n. . . . *"
    task = tasks(keys(setup=FLY, uses=["far"], world=world, inputs=inputs, solution=solution))
    assert task.check(solution).passed
    verdict = task.check("far = 4\nfly(far)\nturn_right()\nfly(4)")
    assert verdict.runs[-1].code.startswith("far = 5\n")
    assert not verdict.passed


@pytest.mark.parametrize(
    ("need", "real", "idle"),
    [
        ("for", "for n in 1, 2:\n    y += 1", "for n in range(1):\n    y = 2"),
        ("loop", "y = sum(1 for n in 'ab')", "for n in range(3):\n    z = 1\ny = 2"),
        ("while", "while y < 2:\n    y += 1", "while y < 2:\n    y = 2"),
        ("if", "for n in 1, 2:\n    if n > 1:\n        y += n", "if y == 0:\n    y = 2"),
        ("def", "def f():\n    return 2\ny = f()", "def f():\n    return 2\nf()\ny = 2"),
        (
            "parameter",
            "def f(n):\n    return n\ny = f(2)",
            "def f(n):\n    m = n\nf(2)\ny = 2",
        ),
        ("list", "y = len([5, 6])", "z = [5]\ny = 2"),
        ("return", "def f():\n    return 2\ny = f()", "def f():\n    return 2\ny = 2"),
    ],
)
def test_a_construct_that_makes_no_difference_is_not_what_a_task_needs(tasks, need, real, idle):
    task = tasks(keys(needs=[need], given="y = 0", ask="y", expect=2, solution=real))
    assert task.check(real).passed
    assert task.check(idle).code == "needs_construct"


def test_an_earlier_answer_is_the_pupils_own_if_it_passes_and_else_the_solution(tasks):
    double = "def double(n):\n    return 2 * n"
    four = "def four(n):\n    return double(double(n))"
    first, named, unnamed = tasks(
        keys(inputs="n = number()", ask="double(n)", solution=double),
        keys(after=["t1"], inputs="n = number()", ask="four(n)", solution=four),
        keys(ask="four(1)", expect=4, solution=f"{double}\n{four}"),
    )
    own = {first.key: "spare = 4\ndef double(n):\n    print('mine')\n    return n + n"}
    assert "mine" in named.check(four, passed=own).runs[0].output
    assert named.check(four).passed
    assert named.check(four, passed={first.key: "def double(n):\n    return 2"}).passed
    assert named.check("def four(n):\n    return spare * n", passed=own).code == "unknown_name"
    assert unnamed.check(four, passed=own).code == "unknown_name"


def test_only_an_earlier_task_can_be_built_on(tasks):
    with pytest.raises(LessonError, match=r"lesson.toml:5: “t1” is not known"):
        tasks(keys(after=["t1"], ask="y", expect=2, solution="y = 2"))


TUNNEL = """while not on_earth():
    if clear_left():
        turn_left()
    elif clear_right():
        turn_right()
    forward()"""


def test_a_pilot_that_only_turns_one_way_is_shown_a_small_maze_that_beats_it(tasks):
    inputs = "world = maze(forks=False); goal = world.board.earth"
    task = tasks(keys(inputs=inputs, solution=TUNNEL))
    assert task.check(task.solution).passed
    verdict = task.check(TUNNEL.replace("clear_right()", "False"))
    assert verdict.code in ("stopped_by_wall", "stopped_by_edge")
    assert verdict.runs[-1].scene.board_size == 4


def test_generated_worlds_keep_their_size_and_their_walls(tasks):
    inputs = "world = world(size=9, walls=(20, 30), asteroids='everywhere')"
    task = tasks(keys(inputs=inputs, solution="while can_move():\n    forward()"))
    verdict = task.check("while position().step(heading(), 9):\n    forward()")
    assert verdict.code == "stopped_by_wall" and "a wall is in its way" in verdict.message
    assert verdict.runs[-1].scene.board_size == 9


def test_a_function_may_change_its_list_where_the_solution_does(tasks):
    keys = 'inputs = "pile = numbers(length=(1, 4))"\nask = "take(pile)"\nsolution = '
    popping = "def take(pile):\n return pile.pop()"
    assert tasks(f'{keys}"""{popping}"""').check(popping).passed
    assert not tasks(f'{keys}"def take(pile): return pile[-1]"').check(popping).passed


def test_a_pass_is_not_shown_on_the_empty_input(tasks):
    task = tasks('inputs = "row = numbers()"\nask = "size(row)"\nsolution = "size = len"')
    assert re.match(r"size\(\[\d+, \d", task.check("size = len").message)
