import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu.course.running import run_code
from torpedo_edu.mistakes import explain, problem_title
from torpedo_edu.spaceship import World
from torpedo_edu.submarines import Fleet, Ocean

CASES = json.loads((Path(__file__).parents[1] / "cases/mistakes.json").read_text(encoding="utf-8"))
WORLD = World(asteroids="C1")
VIEW = Ocean(Fleet.random(seed=1)).view

# What is typed, its line, its code, and a piece of the English message.
TYPED = [
    ("forward;", 1, "not_called", "forward()"),
    ("home = position\nprint(position() == home)", 1, "not_called", "position()"),
    ("for near in view.untried[0].ring:\n    pass", 1, "not_called", "ring()"),
    ("if can_move() == 'True':\n    pass", 1, "wrong_type", "without quotation marks"),
    ("while no can_move():\n    pass", 1, "misspelt", "while not can_move():"),
    ("if 1 < 2 és 2 < 3:\n    pass", 1, "misspelt", "1 < 2 and 2 < 3"),
    ("for y in range(2)\n    pass", 1, "missing_colon", "for y in range(2):"),
    ("sub = ['C2'; 'C3']", 1, "wrong_symbol", "['C2', 'C3']"),
    ("half = cargo() : 2", 1, "wrong_symbol", "cargo() / 2"),
    ("untried[0]", 1, "misspelt", "mean view.untried?"),
    ("view.untried.remove('A1')", 1, "wrong_type", "list(view.untried)"),
    ("view.random.shuffle(view.untried)", 1, "wrong_type", "list(view.untried)"),
    ("print(view.hits > 0)", 1, "wrong_type", "len(…)"),
    ("print(['A1'] in 'A1')", 1, "wrong_type", "Swap"),
    ("print([1, 2, 3][3 / 2])", 1, "wrong_type", "divide with //"),
    ("range('3')", 1, "wrong_type", "this is text. Leave out the quotation marks"),
    ("range([1, 2])", 1, "wrong_type", "this is a list. To count its items, use len"),
    ("view.known_water[0]", 1, "wrong_type", "Make it one with list(…)"),
    ("view.random.choice({'A1'})", 1, "wrong_type", "Make it one with list(…)"),
    ("view.untried - view.known_water", 1, "wrong_type", "taken from a list"),
    ("name = 'B2'\nname.row", 2, "unknown_attribute", "Write: Cell.parse(name).row"),
    ("from torpedo_edu.grid import Cell\nCell('C5')", 2, "bad_arguments", "Cell.parse('C5')"),
    ("if cargo > 1:\n    pass", 1, "not_called", "cargo()"),
    ("if heading == 'east':\n    pass", 1, "not_called", "heading()"),
    ("def hop():\n    forward()\nhop", 3, "not_called", "hop()"),
    ("def dark(cell):\n    pass\nif dark:\n    pass", 3, "not_called", "dark(cell)"),
    ("def dark(cell):\n    pass\n[c for c in 'ab' if dark]", 3, "not_called", "dark(cell)"),
    ("def twice(n):\n    pass\nsum(twice)", 3, "not_called", "twice(n)"),
    ("n = cargo\nprint(n + 1)", 1, "not_called", "cargo()"),
    ("forward()\nfoward()", 2, "misspelt", "mean forward?"),
    ("Turn_Left()", 1, "misspelt", "mean turn_left?"),
    ("turn.left()", 1, "misspelt", "mean turn_left?"),
    ("ship.forward()", 1, "misspelt", "mean forward?"),
    ("forward() * 3", 1, "bad_arguments", "for i in range(3): forward()"),
    ("forward 3", 1, "bad_arguments", "for i in range(3): forward()"),
    ("left()", 1, "misspelt", "mean turn_left?"),
    ("elöre()", 1, "misspelt", "mean előre?"),
    ("x = true", 1, "misspelt", "Write: x = True"),
    ("Print(1)", 1, "misspelt", "mean print?"),
    ("For i in range(2):\n    forward()", 1, "misspelt", "for i in range(2):"),
    ("whlie can_move()\n    forward()", 1, "misspelt", "while can_move():"),
    ("turn left()", 1, "misspelt", "turn_left()"),
    ("while can move():\n    forward()", 1, "misspelt", "while can_move():"),
    ("view.untired", 1, "misspelt", "mean untried?"),
    ("[].add(1)", 1, "misspelt", "mean append?"),
    ("view.banana", 1, "unknown_attribute", "untried"),
    ("for i in range(2)  # twice\n    forward()", 1, "missing_colon", "for i in range(2):"),
    ("if cargo():\n    pass\nelse\n    pass", 3, "missing_colon", "else:"),
    ("if cargo() then\n    pass", 1, "missing_colon", "if cargo():"),
    ("def hop:\n    pass", 1, "missing_brackets", "def hop():"),
    ("def hop\n    pass", 1, "missing_brackets", "def hop():"),
    ("print 'a = b'", 1, "missing_brackets", "print('a = b')"),
    ("for i in range 3:\n    pass", 1, "missing_brackets", "range(3)"),
    ("forward(\nforward()", 1, "unmatched_bracket", "never closed"),
    ("for i in range(2:\n    forward()", 1, "unmatched_bracket", "never closed"),
    ("x = [1, 2)", 1, "unmatched_bracket", "]"),
    ("forward())", 1, "unmatched_bracket", "no opening"),
    ('print("B4)', 1, "unclosed_quote", "never closed"),
    ("print(“B4”)", 1, "curly_quotes", 'print("B4")'),
    ('print("B4”)', 1, "curly_quotes", 'print("B4")'),
    ("print(„B4”)", 1, "curly_quotes", 'print("B4")'),
    ("if 1:\n\xa0\xa0forward()", 2, "odd_character", "??forward()"),
    ("forward()\nx = 1\0", 2, "odd_character", "invisible"),
    ("x = 3 – 1", 1, "odd_character", "Type -"),
    ("for i in range(2):\nforward()", 2, "indentation", "lines that repeat"),
    ("forward()\n  forward()", 2, "indentation", "too many spaces"),
    (" forward()", 1, "indentation", "too many spaces"),
    ("if 1:\n\tforward()\n        forward()", 3, "indentation", "tabs"),
    ("if 1:\n    forward()\n  forward()", 3, "indentation", "line up"),
    ("for i in range(2):\n    # your code\n", 1, "indentation", "Nothing follows"),
    ("while cargo() = 0:\n    forward()", 1, "wrong_symbol", "while cargo() == 0:"),
    ("if 1:\n    pass\nelse if 2:\n    pass", 3, "wrong_symbol", "elif 2:"),
    ("if cargo() => 1:\n    pass", 1, "wrong_symbol", ">= 1"),
    ("if !can_move():\n    pass", 1, "wrong_symbol", "if not can_move():"),
    ("n = 0\nn++", 2, "wrong_symbol", "n += 1"),
    ("n = 0\nn == 1", 2, "wrong_symbol", "single ="),
    ("if heading() == 'east' or 'west':\n    pass", 1, "wrong_symbol", "heading() == 'west'"),
    ("for i in range[2]:\n    pass", 1, "wrong_symbol", "range(2)"),
    ("cells = [1]\ncells(0)", 2, "wrong_symbol", "cells[0]"),
    ("view.untried()", 1, "wrong_symbol", "without the brackets"),
    ("forward():", 1, "wrong_symbol", "Write: forward()"),
    ("forward() forward()", 1, "syntax", "own line"),
    ("repeat 3:\n    forward()", 1, "syntax", "for i in range(3):"),
    ("x = [1 2]", 1, "missing_comma", "[1, 2]"),
    ("my steps = 2", 1, "bad_name", "my_steps = 2"),
    ("2nd = 2", 1, "bad_name", "digit"),
    ("class = 2", 1, "bad_name", "own words"),
    ("forward(3)", 1, "bad_arguments", "for i in range(3):\n    forward()"),
    ("def hop(n):\n    pass\nhop()", 3, "bad_arguments", "hop(n)"),
    ("def hop():\n    pass\nhop(2)", 3, "bad_arguments", "nothing in its brackets"),
    ("position() == B4", 1, "missing_quotes", '"B4"'),
    ("heading() == east", 1, "missing_quotes", '"east"'),
    ("heading() == 'eats'", 1, "unknown_heading", "east"),
    ("for i in 2:\n    forward()", 1, "wrong_type", "range(2)"),
    ("print('cargo: ' + cargo())", 1, "wrong_type", "str("),
    ("1 + 'a'", 1, "wrong_type", "str("),
    ("range('3')", 1, "wrong_type", "this is text"),
    ("range(4 / 2)", 1, "wrong_type", "decimal"),
    ("def f():\n    pass\nf() + 1", 3, "no_value", "return"),
    ("a = [1, 2]\na[2]", 2, "no_such_item", "0 to 1"),
    ("view.hits[0]", 1, "no_such_item", "empty"),
    ("{}['B4']", 1, "no_such_item", "'B4'"),
    ("int('B4')", 1, "bad_value", "not a number"),
    ("int('abc')", 1, "bad_value", "“abc”"),
    ("int(' ')", 1, "bad_value", "empty"),
    ("{'a': 1}['A']", 1, "no_such_item", "only 'a'"),
    ("tally = {}\ntally['a'] += 1", 2, "no_such_item", "first value"),
    ("tally = {}\ntally.append(1)", 2, "unknown_name", "scores[name] = 3"),
    ("d = {'a': 1}\nfor k, v in d:\n    pass", 2, "bad_value", "d.items()"),
    ("call = ''\ncall[0]", 2, "no_such_item", "text is empty"),
    ("'ABC'.index('z')", 1, "bad_value", "capitals"),
    ("' '.join([1])", 1, "wrong_type", "str("),
    ("['a'].join(' ')", 1, "unknown_name", "glue"),
    ("upper('a')", 1, "unknown_name", "text.upper()"),
    ("call = 'a'\ncall = call.upper", 2, "not_called", ".upper()"),
    ("call = input", 1, "not_called", "input()"),
    ("n = input()\nif n == 3:\n    pass", 2, "wrong_type", "int(input("),
    ("import random\nrandint(1, 6)", 2, "unknown_name", "random.randint("),
    ("import random\nrandom(1, 6)", 2, "wrong_type", "random.randint("),
    ("import random\nrandom.randint(6, 1)", 2, "bad_value", "smaller number"),
    ("return 1", 1, "misplaced", "def"),
    ("if 1:\n    break", 2, "misplaced", "loop"),
    ("if 1:\n    pass\nforward()\nelse:\n    pass", 4, "misplaced", "no if"),
    ("found.append(1)\nfound = []", 1, "not_set_yet", "found = []"),
    ("fuel = fuel - 2\nfuel = 11", 1, "not_set_yet", "fuel = 11"),
    ("n += 1", 1, "not_set_yet", "n = 0"),
    ("hop()\ndef hop():\n    pass", 1, "not_set_yet", "before its def"),
    ("n = 0\ndef f():\n    n += 1\nf()", 3, "not_set_yet", "global n"),
    ("def f():\n    n = 1\nf()\nprint(n)", 4, "not_set_yet", "inside the function f"),
    ("random.random()", 1, "unknown_name", "import random"),
    ("import randon", 1, "unknown_module", "import random"),
    ("for i in range(___):\n    pass", 1, "blank_left", "___"),
    ("if 1 ___ 2:\n    pass", 1, "blank_left", "___"),
    ("1 / cargo()", 1, "divide_by_zero", "zero"),
    ("input('?')", 1, "no_input", "variable"),
    ("forward = 3", 1, "name_taken", "command"),
    ("cargo = cargo()\ncargo()", 2, "name_taken", "line 1"),
    ("assert 1 == 2", 1, "test_failed", "not true"),
    ("9**9**9", 1, "too_big", "smaller"),
    ("[0] * 10**10", 1, "too_big", "smaller"),
    ("sum(range(10**12))", 1, "too_big", "smaller"),
    ("s = 'a'\nfor i in range(99):\n    s += s", 3, "too_big", "smaller"),
    ("def fly():\n    fly()\nfly()", 2, "never_ends", "fly keeps calling itself"),
    ("raise OSError('disk')", 1, "crashed", "OSError: disk"),
]


def problem_of(source, lang="en"):
    return run_code(source, WORLD, lang, names={"view": VIEW}, seconds=0.2).problem


@pytest.mark.parametrize(("source", "line", "code", "says"), TYPED)
def test_a_mistake_gets_its_line_its_cause_and_its_fix(source, line, code, says):
    problem = problem_of(source)
    assert (problem.line, problem.code) == (line, code), problem
    assert says in problem.message
    assert problem.source_line == source.split("\n")[line - 1]


@pytest.mark.parametrize("lang", ["hu", "es"])
def test_every_mistake_is_explained_in_the_students_language(lang):
    for source, line, code, _says in TYPED:
        problem = problem_of(source, lang)
        assert (problem.line, problem.code) == (line, code)
        assert problem.message != problem_of(source).message


@pytest.mark.parametrize("case", CASES["wrong"], ids=lambda case: case["source"])
def test_the_listed_mistakes_are_found_on_their_line(case):
    problem = problem_of(case["source"])
    assert problem.line == case["line"]
    assert (problem.code == "never_ends") == case["kind"].startswith("never ends")


@pytest.mark.parametrize("case", CASES["right"], ids=lambda case: case["kind"])
def test_the_listed_right_programs_collect_the_asteroid(case):
    outcome = run_code(case["source"], WORLD)
    assert (outcome.problem, outcome.flight.collected) == (None, 1)


def test_every_code_has_a_title_and_an_unknown_one_stays_as_it_is():
    codes = {code for _source, _line, code, _says in TYPED}
    assert {code for code in codes if problem_title(code) == code} == set()
    assert problem_title("an_authors_own") == "an_authors_own"


def test_an_error_in_a_function_outside_any_run_is_explained_at_its_line():
    def bot(view):
        return view.untired[0]

    with pytest.raises(AttributeError) as caught:
        bot(VIEW)
    problem = explain(caught.value)
    assert problem.source_line.strip() == "return view.untired[0]"
    assert "untried" in problem.message


PIECES = [*"()[]:=\"'“,.#!+\\\n\t \0\xa0\x0c\ud800", "    ", "for ", "if ", "else", "def ", " in "]
PIECES += ["forward", "range", "x", "2", "print", "___", "return ", "cargo()", '"1"', "'''"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_runs_or_gets_a_problem(source):
    problem = problem_of(source)
    assert problem is None or (problem.message and "Traceback" not in problem.message)
