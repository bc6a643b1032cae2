import math
import random
import runpy
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from torpedo_edu.arena import referee
from torpedo_edu.course import find_lesson, run_code
from torpedo_edu.guard.adopting import adopted
from torpedo_edu.guard.budget import Budget, outcome_of
from torpedo_edu.spaceship import World
from torpedo_edu.submarines import BotError, Fleet, View, benchmark, take_shot

SLOW_BOT = (Path(__file__).parents[1] / "cases" / "slow_bot.txt").read_text(encoding="utf-8")


def in_an_answer(source, _folder):
    return run_code(source).names


def in_a_script(source, folder):
    (folder / "script.py").write_text(source, encoding="utf-8")
    return runpy.run_path(str(folder / "script.py"))


def by_exec(source, _folder):
    exec(source, names := {})
    return names


@pytest.fixture(params=[in_an_answer, in_a_script, by_exec])
def define(request, tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "SECONDS_PER_TURN", 0.05)
    return lambda source: request.param(source, tmp_path)["bot"]


def test_the_same_bot_takes_the_same_steps_by_every_route_to_within_one_a_loop(define):
    bot = define(
        "def double(n):\n    return n + n\n"
        "def bot():\n    for i in range(500):\n        double(i)\n"
        "    while i < 999:\n        i += 1\n    return [n for n in range(500)]"
    )
    with adopted(bot):
        outcome_of(bot, budget := Budget())
    # Tracing and the versions of Python differ on how a loop begins and ends, by one step.
    assert budget.steps == pytest.approx(2000, abs=3)


@pytest.mark.parametrize(
    "source",
    [
        "def bot(view):\n    while True:\n        try:\n            while True: pass\n"
        "        except BaseException as error:\n            kept = error",
        "class Brain:\n    def think(self):\n        while True: pass\n"
        "brain = Brain()\ndef bot(view):\n    brain.think()",
        "import functools\n@functools.cache\ndef spin():\n    while True: pass\n"
        "def bot(view):\n    spin()",
        "def bot(view):\n    exec('while True: pass')",
        "def bot(view):\n    cells = [1]\n    for cell in cells:\n        cells.append(cell)",
        "from time import sleep\ndef bot(view):\n    while True:\n        sleep(60)",
        "import time\ndef bot(view):\n    while True:\n        time.sleep(60)",
        "big = list(range(10**5))\ndef bot(view):\n    while -1 not in big:\n        sorted(big)",
    ],
)
def test_an_endless_bot_is_stopped_wherever_it_was_defined(define, source):
    with pytest.raises(BotError) as caught:
        take_shot(define(source), View())
    assert caught.value.code == "never_ends"


def test_a_bot_and_a_debugger_are_left_as_they_were(define):
    bot, before = define("def bot(view):\n    return 'B7'"), sys.gettrace()
    code = bot.__code__
    sys.settrace(debugger := lambda *_event: None)
    try:
        assert take_shot(bot, View()) == "B7"
        assert sys.gettrace() is debugger and bot.__code__ is code
    finally:
        sys.settrace(before)


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    Fleet.random(1)",
        "n = 0\nwhile n != 10:\n    n += 3\n    sorted(big)",
        "n = 0\nwhile n < 10:\n    n += 1\n    n = 0\n    -1 in big",
        "n = 1\nwhile n < 10:\n    n *= 1\n    sorted(big)",
        "while big:\n    big.append(big.pop())\n    sorted(big)",
        "n = 0\nwhile n < 100:\n    n *= 2\n    sorted(big)",
        "n = 9\nwhile n >= 0:\n    n //= 2\n    sorted(big)",
        "todo = [1]\nwhile todo:\n    x = todo.pop()\n    todo.extend([x])\n    sorted(big)",
        "while can_move():\n    print(big)",
        "for n in range(10**9):\n    sorted(big)",
        "for n in big:\n    big.insert(0, n)",
    ],
)
def test_an_endless_loop_of_heavy_rounds_is_stopped_too(source):
    names = {"Fleet": Fleet, "big": list(range(10**5))}
    assert run_code(source, World(), names=names, seconds=0.05).problem.code == "never_ends"


@pytest.mark.parametrize(
    "loop",
    [
        "for seed in range(200):\n    Fleet.random(seed)",
        "seed = 0\nwhile seed < 200:\n    Fleet.random(seed)\n    seed = seed + 1",
        "fleets = []\nwhile len(fleets) < 200:\n    fleets.append(Fleet.random())",
        "games = 1\nwhile games < 99:\n    benchmark('hunter', games)\n    games *= 2",
        "games = 64\nwhile games:\n    benchmark('hunter', games)\n    games = games // 2",
        "todo = [1, 2, 3, 4, 5]\nwhile todo:\n    print(benchmark('hunter', 20, todo.pop()).mean)",
        "[benchmark('hunter', 5, seed, progress=False) for seed in range(10)]",
    ],
)
def test_time_in_the_kit_is_free_in_a_loop_that_counts_to_its_end(loop):
    names = {"Fleet": Fleet, "benchmark": benchmark}
    assert run_code(loop, names=names, seconds=0.001).problem is None


@pytest.mark.slow
def test_a_good_but_slow_bot_passes_with_progress_shown(capsys):
    assert find_lesson("12-evaluation").task("tournament-bot").check(SLOW_BOT).passed
    assert "Games" in capsys.readouterr().err


def test_a_slip_that_damages_a_module_is_undone():
    seed = random.seed
    assert not run_code("import math, random\nrandom.seed = 42\nmath.sqrt = 2").problem
    assert random.seed is seed and math.sqrt(4) == 2


def python(program):
    command = [sys.executable, "-c", program]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def test_a_paused_computer_gives_the_same_verdict():
    child = python(
        "from torpedo_edu.course import run_code\n"
        "source = 'say()\\nn = 0\\nwhile n != 400_000:\\n    n += 1'\n"
        "import os\n"
        "print(run_code(source, names={'say': lambda: os.write(1, b'go\\n')}).problem)"
    )
    with child:
        assert child.stdout.readline() == "go\n"
        time.sleep(0.03)
        psutil.Process(child.pid).suspend()
        time.sleep(3)
        psutil.Process(child.pid).resume()
        assert child.stdout.read() == "None\n"


def test_bots_need_no_thread_ctypes_or_psutil():
    with python(
        "import sys, threading, numpy.random\n"
        "sys.modules['psutil'] = sys.modules['ctypes'] = threading.Thread.start = None\n"
        "from torpedo_edu.submarines import tournament\n"
        "def stuck(view):\n    while True: pass\n"
        "table = tournament([stuck, 'hunter'], 2)\n"
        "print(sorted(len(each.failures) for each in table.results))"
    ) as child:
        assert child.stdout.read() == "[0, 2]\n"


@pytest.mark.parametrize(
    "growth",
    ["kept.extend(kept)", "kept.append('x' * 100_000)", "while True: kept.append('x' * 9999)"],
)
def test_a_bot_that_keeps_memory_between_games_is_stopped_and_told_why(growth):
    with python(
        "import psutil\n"
        "from torpedo_edu.course import run_code\n"
        "from torpedo_edu.submarines import tournament\n"
        f"source = 'kept = [1]\\ndef bot(view):\\n    ' + {growth!r}\n"
        "bot = run_code(source + '\\n    return view.untried[0]').names['bot']\n"
        "table = tournament([bot, 'hunter'], 100, progress=False)\n"
        "print(psutil.Process().memory_info().rss // 2**20)\n"
        "print(min(len(each.failures) for each in table.results), 'too big' in str(table))"
    ) as child:
        assert int(child.stdout.readline()) < 500
        assert child.stdout.read() == "0 True\n"


def test_endless_recursion_is_stopped_also_under_except():
    source = "def f():\n    try:\n        f()\n    except:\n        f()\nf()"
    assert run_code(source).problem.code == "never_ends"


def test_a_huge_range_may_be_summed_but_not_listed():
    assert run_code("total = sum(range(9_000_000))").problem is None
    assert run_code("many = range(9_000_000)\ncells = list(many)").problem.code == "too_big"


def test_a_loop_that_counts_up_to_its_break_is_not_charged_for_the_kits_time():
    source = "n = 0\nwhile True:\n    Fleet.random(n)\n    n += 1\n    if n == 500:\n        break"
    assert run_code(source, names={"Fleet": Fleet}, seconds=0.01).problem is None
