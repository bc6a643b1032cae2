"""A real kernel, after `open_lesson`."""

import os
import sys
import time

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

from torpedo_edu.folders import FOLDER_VARIABLE


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("kernel"))
    manager, client = start_new_kernel(cwd=folder, env=os.environ | {FOLDER_VARIABLE: folder})

    def run(cell, typed=(), pause=0):
        """All the text that the cell showed."""
        shown, answers = [], iter(typed)

        def keep(message):
            content = message["content"]
            shown.extend([content.get("text", ""), *content.get("traceback", [])])

        def answer(_request):
            time.sleep(pause)
            client.input(next(answers))

        client.execute_interactive(
            cell, timeout=120, output_hook=keep, stdin_hook=answer, allow_stdin=True
        )
        return "".join(shown)

    run("from torpedo_edu import open_lesson\nopen_lesson('04-loops', 'en', solved=True)")
    if sys.platform == "linux":
        kernel = psutil.Process(int(run("import os; print(os.getpid())")))
        kernel.rlimit(psutil.RLIMIT_AS, (kernel.memory_info().vms + 10**9,) * 2)
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_waiting_for_a_person_is_not_work(run):
    cell = "guess = 0\nwhile guess != 7:\n    guess = int(input('Guess: '))\nprint('done')"
    assert run(cell, "1237", pause=0.8) == "done\n"


@pytest.mark.parametrize(
    "cell",
    [
        "import time\nn = 3\nwhile n != 0:\n    time.sleep(1)\n    n = n - 1",
        "fleets = []\nfor seed in range(10000):\n    fleets.append(Fleet.random(seed))",
        "for seed in range(50):\n    benchmark(bots.hunter, games=20, seed=seed, progress=False)",
    ],
)
def test_sleeping_and_time_in_the_kit_are_not_work(run, cell):
    assert run(f"{cell}\nprint('done')") == "done\n"


@pytest.mark.parametrize(
    "growth",
    [
        "route = route + ' R ' + route",
        "route += route + route",
        "longer = f'{route} {route} {route} {route}'; route = longer",
        "route = '{0}{0}{0}'.format(route)",
        "route = ' '.join([route] * 30)",
        "route = route.replace('F', route + 'F')",
        "rows.append([0] * 1000000)",
        "rows.extend(rows)",
        "rows = rows + rows",
        "table[len(table)] = list(range(100000))",
    ],
)
def test_growth_of_any_kind_is_refused_with_the_kernel_under_500_mb(run, growth):
    assert "too big" in run(f"route, rows, table = 'F', [0], {{}}\nwhile True:\n    {growth}")
    if sys.platform == "linux":
        peak = run("print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])")
        assert int(peak) < 500_000


def test_a_bot_that_fills_the_memory_stops_no_tournament(run):
    run("notes = []\ndef greedy(view):\n    while True:\n        notes.append([0] * 100000)")
    run("table = tournament([greedy, bots.hunter], 20, progress=False)")
    assert run("print(sorted(len(each.failures) for each in table.results))") == "[0, 20]\n"
    assert int(run("print(len(notes)); notes.clear()")) * 800_000 < 350_000_000


@pytest.mark.parametrize("ending", ["", "exit()\n1 / 0", "quit()\n1 / 0"])
def test_a_task_passes_with_exit_and_after_random_seed_was_assigned_to(run, ending):
    run("import random\nrandom.seed = 42")
    run("%%task first-typed-flight\nturn_left()")
    assert run("finish_lesson()").count("✔") == 0
    run(f"%%task first-typed-flight\nforward()\nforward()\nforward()\n{ending}")
    assert run("finish_lesson()").count("✔") == 1


def test_exit_in_a_plain_cell_leaves_the_kernel_running(run):
    assert "not needed" in run("exit()")
    assert run("print(1)") == "1\n"


def test_a_benchmark_shows_its_bar_without_a_thread(run):
    cell = "import threading\nbenchmark(bots.hunter, 3)\nprint(threading.enumerate())"
    shown = run(cell)
    assert "MainThread" in shown and "TMonitor" not in shown
