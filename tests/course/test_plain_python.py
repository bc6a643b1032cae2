"""Tasks with a console: typed answers, exact lines, a game's gist, and what `needs` knows."""

import pytest

from torpedo_edu.authoring.attack import attack
from torpedo_edu.authoring.proofing import faults
from torpedo_edu.course.catalogue import find_lesson, load
from torpedo_edu.course.judges.constructs import CONSTRUCTS, constructs_in
from torpedo_edu.course.judges.demands import NEEDS
from torpedo_edu.course.source import LessonError

GUESSING = """
import random
secret = random.randint(1, 8)
guess = 0
while guess != secret:
    guess = int(input("? "))
    if guess < secret:
        print("higher")
    elif guess > secret:
        print("lower")
print("hit")
"""
SAYS = """
says.en = ["higher", "lower", "hit|found"]
says.hu = ["nagyobb", "nem nagyobb", "talált"]
inputs = "seed = number(0, 999); typed = some(range(1, 9), 8)"
tries = 20
"""
TIDY = 'print(input("? ").upper())\nprint("OVER")'


@pytest.fixture
def task_of(tmp_path):
    def make(solution, keys):
        toml = f"format = 2\n[[task]]\nid = 'a'\nkind = 'python'\nsolution = '''{solution}'''\n"
        (tmp_path / "lesson.toml").write_text(toml + keys, encoding="utf-8")
        (tmp_path / "en.md").write_text("# L\n\n## A\n\nDo.\n\n```task a\n```\n", encoding="utf-8")
        return load(tmp_path).steps[0]

    return make


def test_exact_output_is_compared_line_by_line_and_the_first_difference_shown(task_of):
    task = task_of('print("*\\n**\\nDIVE")', "exact = true")
    for answer, said in {
        'print("* ** DIVE")': "line 1 is `* ** DIVE`, but it should be `*`",
        'print("*\\n**\\ndive")': "line 3 is `dive`, but it should be `DIVE`. Look at the capital",
        'print("*\\n* *\\nDIVE")': "line 2 is `*␣*`",
        'print(" *\\n**\\nDIVE")': "line 1 is `␣*`",
        'print("*\\n\\n**\\nDIVE")': "line 2 is (nothing)",
        'print("*\\n**")': "line 3 is missing",
        'print("*\\n**\\nDIVE\\n!")': "line 4 is one too many",
        'input()\nprint("*\\n**\\nDIVE")': "needs no input()",
    }.items():
        verdict = task.check(answer)
        assert not verdict.passed and said in verdict.message, answer
    assert task.check('print("* ")\nprint("**")\nprint("DIVE\\n")').passed


def test_how_a_question_is_put_never_counts_but_how_often_does(task_of):
    task = task_of(TIDY, 'exact = true\ncases = [{ typed = ["b7"] }, { typed = ["c1"] }]')
    for asking in (
        "x = input()",
        'print("Where?")\nx = input("> ")',
        'print("At", end="")\nx = input()',
    ):
        assert task.check(f'{asking}\nprint(x.upper())\nprint("OVER")').passed, asking
    assert "does not ask" in task.check('print("B7\\nOVER")').message
    assert "should ask no more" in task.check(f"{TIDY}\ninput()").message
    assert "The check typed: `c1`" in task.check('input()\nprint("B7\\nOVER")').message


def test_no_handler_keeps_a_program_going_that_waits_for_an_answer(task_of):
    task = task_of(TIDY, 'exact = true\ntyped = ["b7"]')
    stubborn = "while True:\n    try:\n        input()\n    except:\n        print('no')"
    assert task.check(stubborn).code == "wrong_output"


def test_a_guessing_game_is_judged_by_what_it_does_in_any_words_and_language(task_of):
    task = task_of(GUESSING, SAYS)
    chatty = """
from random import randrange
print("I will say higher or lower until you hit it.")
n = randrange(1, 9)
g = int(input("Guess, please: "))
while g != n:
    g = int(input(f"HIGHER than {g}! Guess: " if g < n else "Go lower. Guess: "))
print("You found it!")
"""
    hungarian = GUESSING.replace("higher", "Nagyobb!").replace("lower", "Nem nagyobb.")
    assert task.check(chatty).passed and task.check(hungarian.replace("hit", "TALALT")).passed
    explained = 'print("I say higher or lower")' + GUESSING
    asks_in_print = GUESSING.replace(
        "    guess = int", '    print("Higher or lower?")\n    guess = int'
    )
    assert task.check(explained).passed and task.check(asks_in_print).passed
    assert "should say `higher`" in task.check(GUESSING.replace("higher", "lower")).message
    assert "`talált`" in task.check(GUESSING.replace('print("hit")', ""), "hu").message
    for cheat in (
        GUESSING.replace("random.randint(1, 8)", "5"),
        GUESSING.replace('"higher"', '"higher lower"'),
        GUESSING.replace('"? "', '"higher or lower? "').replace('print("lower")', "pass"),
    ):
        assert not task.check(cheat).passed, cheat


def test_values_must_be_shown_whatever_is_said_around_them(task_of):
    solution = "name = input()\nprint(name, int(input()) * 2)"
    task = task_of(solution, 'values = true\ntyped = ["Zoé", "4"]')
    assert task.check('a = input()\nb = int(input())\nprint(f"{b} twice is {b * 2}, {a}!")').passed
    assert "`8`" in task.check("print(input(), input() * 2)").message
    assert "`Zoé`" in task.check("input()\nprint(int(input()) * 2)").message


def test_a_pupil_may_try_their_function_out_above_the_tasks_call(task_of):
    task = task_of(
        "def shout(word):\n    print(word.upper())", "exact = true\nthen = 'shout(\"a\")'"
    )
    assert task.check(f'{task.solution}\nshout("test")\nshout(input())').passed


def test_an_author_can_play_against_the_answer(task_of):
    varies = "len({str(run_with([4], seed).words[1]) for seed in range(30)})"
    task = task_of(GUESSING, f'says = ["higher", "lower", "hit"]\nask = "{varies}"\nexpect = 3')
    assert task.check(GUESSING.replace("randint(1, 8)", "random() * 8 // 1 + 1")).passed
    verdict = task.check(GUESSING.replace("random.randint(1, 8)", "5"))
    assert not verdict.passed and verdict.runs[-1].again().output == "higher\n"


def test_the_attack_finds_what_listed_answers_leave_untested(task_of):
    found = "".join(attack(task_of(TIDY, 'exact = true\ntyped = ["B7"]')).survivors)
    assert "memorise the typed answers" in found and "-> print(input('? '))" in found


def test_words_must_be_given_for_each_language_alike(task_of):
    with pytest.raises(LessonError, match="says"):
        task_of(GUESSING, SAYS.replace('"nagyobb", ', ""))


def test_a_task_can_continue_only_an_earlier_one(task_of, tmp_path):
    task_of(TIDY, 'exact = true\ntyped = ["a"]\ncontinues = "a"')
    assert any("“a” is not known" in each for each in faults(tmp_path))


# Each prints the sign of a number: once really using the construct, once only mentioning it.
SIGN = "n = int(input())\nprint((n > 0) - (n < 0))\n"
REALLY = {
    "elif": ("if n > 0: s = 1\nelif n < 0: s = -1", "if n > 99: pass\nelif n > 99: s = 5"),
    "else": ("if n > 0: s = 1\nelse: s = -(n < 0)", "if n > 99: s = 1\nelse: t = 1"),
    "and": ("s = int(n >= 0 and n != 0) - (n < 0)", "t = n and 1"),
    "not": ("s = (not n <= 0) - (n < 0)", "t = not n"),
    "nested loop": (
        "for a in (0, 1):\n    for b in (0, 1):\n        s = ((n > 0) - (n < 0)) * b",
        "for a in (0, 1):\n    for b in (0, 1):\n        t = b",
    ),
    "dict": ("s = {True: 1, False: 0}[n > 0] - (n < 0)", "t = {}"),
    "f-string": ('s = f"{(n > 0) - (n < 0)}"', 't = f"{n}"'),
    "import": ("import math\ns = int(math.copysign(n != 0, n))", "import math"),
    "comment": ("s = (n > 0) - (n < 0)  # the sign", 't = "# no comment"  #'),
}


@pytest.mark.parametrize("construct", REALLY)
def test_a_construct_counts_only_if_it_makes_a_difference(task_of, construct):
    used, idle = REALLY[construct]
    solution = f"n = int(input())\ns = 0\n{used}\nprint(s)"
    cases = ", ".join(f'{{ typed = ["{n}"] }}' for n in (-3, 0, 4))
    task = task_of(solution, f'exact = true\nneeds = ["{construct}"]\ncases = [{cases}]')
    assert task.check(solution).passed and construct in constructs_in(solution)
    assert task.check(f"{SIGN}{idle}").code == task.check(SIGN).code == "needs_construct"


def test_a_programs_constructs_are_listed_by_the_names_of_needs():
    assert set(NEEDS) == set(CONSTRUCTS)
    assert constructs_in(GUESSING) == {
        *("import", "variable", "while", "loop", "comparison", "int", "input", "if", "elif"),
        "print",
    }
    assert constructs_in("if a:\n    b\nelse:\n    if c: d") == {"if", "else"}
    assert constructs_in("if (") == set()


def test_exact_lines_may_not_wait_until_every_question_is_answered():
    task = next(t for t in find_lesson("22-code-book").steps if t.id == "live-scoreboard")
    late = task.solution.replace("print(boat, hits[boat])", 'lines.append(f"{boat} {hits[boat]}")')
    verdict = task.check(f"lines = []\n{late}\nfor line in lines:\n    print(line)\n")
    assert not verdict.passed
    assert "sooner: before question 2" in verdict.message


@pytest.mark.parametrize("asking", ['input("? ")', 'input("Boat: ")', 'print("Boat?") or input()'])
def test_a_wrong_line_before_a_question_is_called_wrong_and_not_missing(task_of, asking):
    solution = 'for n in range(3):\n    input("? ")\n    print(n)'
    task = task_of(solution, 'exact = true\ncases = [{ typed = ["a", "b", "c"] }]')
    answer = f"for n in range(3):\n    {asking}\n    print(n * n * n - n + min(n, 1) * 7)"
    assert "line 2 is `7`, but it should be `1`" in task.check(answer).message


@pytest.mark.parametrize("items", ["{1: 2}", "{1}"])
def test_a_loop_that_grows_its_own_dictionary_or_set_is_told_so(task_of, items):
    answer = f"d = {items}\nfor k in d:\n    d |= {items.replace('1', 'k + 1')}"
    assert "Go through a copy" in task_of("print(1)", "exact = true").check(answer).message
