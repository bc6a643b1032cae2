"""`lesson check` names the beginners' mistakes that a task lets through."""

import pytest

from torpedo_edu.authoring.attack import attack, mutants
from torpedo_edu.cli import main
from torpedo_edu.course.lesson import read_lesson
from torpedo_edu.guard import budget

TEXT = "# Weak\n\n## Weak\n\nDo it.\n\n```task weak\nhint: One.\nhint: Two.\n```\n"
ADULT = '''
size = 4
solution = """
def adult(age):
    # From the birthday on.
    return age >= 18
"""
cases = [{ ask = "adult(17)", expect = false }, { ask = "adult(19)", expect = true }]
'''
PAIRS = '''
solution = """
def clash(items, gap):
    for one in items:
        for other in items:
            if one != other and abs(one - other) < gap:
                return True
    return False
"""
cases = [{ ask = "clash([1, 5], 2)", expect = false }]
'''
SPIN = r"""
solution = "while not asteroid_ahead():\n    turn_right()\nforward()"
world = "* >"
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "13-weak").mkdir()
    return tmp_path / "13-weak"


def weak(folder, keys, kind="python", format=1):
    toml = f'format = {format}\n[[task]]\nid = "weak"\nkind = "{kind}"{keys}'
    (folder / "lesson.toml").write_text(toml, encoding="utf-8")
    (folder / "en.md").write_text(TEXT, encoding="utf-8")
    return read_lesson(folder).steps[0]


@pytest.mark.parametrize(
    ("mistake", "line", "change"),
    [
        ("a wrong sign", 9, "abs(one - other) <= gap"),
        ("off by one", 7, "in list(items)[1:]"),
        ("a dropped line", 10, "drop return True"),
        ("a dropped part", 9, "and one - other < gap"),
        ("“and” and “or” mixed up", 9, "one != other or abs"),
        ("only the first item", 7, "in list(items)[:1]"),
        ("only the last item", 8, "other in list(items)[-1:]"),
        ("only neighbours", 8, ".index(one) - 1]"),
        ("an early return", 11, "indent indent return False"),
        ("a constant in place of a variable", 9, "abs(one - other) < 2"),
        ("a memorised result", 6, "memorise clash"),
    ],
)
def test_each_kind_of_mistake_is_made_and_named_with_its_line(folder, mistake, line, change):
    task = weak(folder, PAIRS)
    (mutant, *_) = (each for each in mutants(task) if change in each.key)
    assert mutant.mistake == mistake
    said = f"lesson.toml:{line}: “weak” still passes with a mistake ({mistake}): {mutant.key}\n"
    named = any(said in survivor for survivor in attack(task).survivors)
    assert named == task.check(mutant.source).passed
    assert named or "other or" in change or "and one" in change


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        ('\nsolution = "y = x * 2"\ngiven = "x = 3"\nask = "y"\nexpect = 6', "the first case"),
        ('\nsolution = "while can_move(): forward()"\nworlds = ["> *", ". > *"]', "all cases"),
    ],
)
def test_a_program_without_functions_is_memorised_too(folder, keys, key):
    assert any(f"memorise {key}" in each for each in attack(weak(folder, keys)).survivors)


@pytest.mark.parametrize("listed", [True, False])
def test_generated_inputs_catch_what_the_listed_cases_let_through(folder, listed):
    keys = ADULT if listed else ADULT[: ADULT.index("cases")]
    result = attack(weak(folder, f'{keys}inputs = "age = number(0, 30)"\nask = "adult(age)"'))
    assert (result.tried, result.survivors) == (7, ())


def test_a_solution_in_any_python_can_be_attacked(folder):
    keys = '''
solution = """
import math
def f(first, *rest, limit=(1, 3)):
    try:
        total = sum(n for n in range(*limit) for m in rest[1:] if (k := n) < m <= 9)
    except ValueError:
        total = 0
    match first:
        case int(0) | 1:
            return f"{total:>{2}}"
    return {**{"a": lambda x: not x}, "b": math.pi // 1}["b"]
"""
cases = [{ ask = "f(1, 2, 3)", expect = " 3" }]
'''
    named = "".join(attack(weak(folder, keys)).survivors)
    assert "m <= 9" in named
    assert "memorise f" in named


def test_a_die_that_the_solution_does_not_need_is_named(folder):
    (survivor,) = attack(weak(folder, '\nworld = "> *"\nsolution = "F F"', "dice")).survivors
    assert "lesson.toml:6: " in survivor
    assert "F F -> F\n" in survivor


@pytest.mark.parametrize(("format", "status"), [(1, 0), (2, 1)])
def test_a_survivor_is_a_fault_from_format_2_on(folder, capsys, format, status):
    weak(folder, ADULT, format=format)
    assert main(["lesson", "check", str(folder), "--lang", "hu"]) == status
    shown = capsys.readouterr()
    assert "1/1 weak: Kipróbált hibák: " in shown.out
    assert "lesson.toml:9: „weak”: egy hibás megoldás is átmegy (rossz jel)" in shown.err
    assert ("Figyelmeztetés" in shown.err) == (format == 1)
    assert main(["lesson", "check", str(folder), "--quick"]) == 0


def test_the_printed_mark_silences_its_mistake_and_outlasts_harmless_edits(folder):
    (survivor,) = attack(weak(folder, SPIN)).survivors
    mark = survivor.splitlines()[-1].replace("…", "Either way round will do.")
    edited = SPIN.replace('"while', r'"# Look round.\n\nwhile').replace("right()", "right( )")
    result = attack(weak(folder, edited + mark))
    assert (result.survivors, result.bad_marks) == ((), ())


@pytest.mark.parametrize(
    ("mark", "says"),
    [
        ('"drop forward()" = "It is fine."', "Delete this mark"),
        ('"no such thing" = "It is fine."', "Delete this mark"),
        ('"turn_right() -> turn_left()" = "…"', "why"),
        ('"turn_right() -> turn_left()" = true', "why"),
    ],
)
def test_a_stale_mark_or_one_without_a_reason_is_a_fault(folder, capsys, mark, says):
    weak(folder, f"{SPIN}equivalent.{mark}")
    assert main(["lesson", "check", str(folder), "--lang", "en"]) == 1
    fault = capsys.readouterr().err.splitlines()[0]
    assert "lesson.toml:7: " in fault
    assert says in fault


def test_an_endless_mutant_gets_few_steps_but_a_slow_right_one_gets_enough(folder, monkeypatch):
    keys = r"""
solution = "n = 0\nwhile n < 9000:\n    n = n + 1"
ask = "n >= 9000"
expect = true
"""
    task, halted, halt = weak(folder, keys), [], budget.Budget.halt
    monkeypatch.setattr(budget.Budget, "halt", lambda *args: halted.append(args[0]) or halt(*args))
    assert any("n <= 9000" in survivor for survivor in attack(task).survivors)
    assert 0 < max(each.steps for each in halted) < budget.Budget().limit / 10


def test_a_fault_in_the_inputs_is_named_with_its_own_line_only(folder, capsys):
    weak(folder, '\nsolution = "first = row[0]"\nask = "first"\ninputs = "row = numbers()"')
    assert main(["lesson", "check", str(folder), "--lang", "en"]) == 1
    (fault,) = (line for line in capsys.readouterr().err.splitlines() if "inputs:" in line)
    assert fault.count("lesson.toml:") == 1
