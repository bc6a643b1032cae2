"""How long a shot takes with a class on the server, and whether any is lost.

    python benchmarks/classroom_load.py

It starts its own server on loopback, in a temporary folder, and takes about a minute. Pupils are
threads of this process, using the real client; each also waits for news, as an open screen does.
Afterwards the server is killed and restarted, and every acknowledged shot must be there.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import psutil

from torpedo_edu.classroom import ServerAway, join
from torpedo_edu.grid import board_cells
from torpedo_edu.submarines import Fleet

CELLS = board_cells(10)
FLEET = Fleet.parse("A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10")


@contextmanager
def server(folder, *options):
    command = [sys.executable, "-m", "torpedo_edu", "class", "--json", "--data", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline()) | {"process": psutil.Process(process.pid)}
        finally:
            process.kill()


def battle(opener, other):
    match = opener.open_match()
    sides = (match, other.join_match(match.id))
    for side in sides:
        side.place(FLEET)
    return sides


def watch(pupil, done):
    snapshot = None
    with suppress(ServerAway):
        while not done.is_set():
            snapshot = pupil.snapshot(snapshot)


def play(sides, shots, wait_for_shot):
    """Each shot's cell, mark and seconds."""
    log = []
    for number in range(shots):
        wait_for_shot(number)
        cell, began = CELLS[number // 2], time.perf_counter()
        log.append((cell, sides[number % 2].fire(cell), time.perf_counter() - began))
    return log


def measure(title, games, shots, timing, goal):
    done = threading.Event()
    with tempfile.TemporaryDirectory() as name:
        data = Path(name, "data")
        with server(data, "--port=0") as where:
            pupils = [
                join(where["url"], where["code"], f"Pupil {number}", Path(name, str(number)))
                for number in range(2 * games)
            ]
            battles = [battle(*pair) for pair in zip(pupils[::2], pupils[1::2], strict=True)]
            for pupil in pupils:
                threading.Thread(target=watch, args=(pupil, done), daemon=True).start()
            waits, work = timing(games), -sum(where["process"].cpu_times()[:2])
            with ThreadPoolExecutor(games) as pool:
                logs = list(pool.map(play, battles, [shots] * games, waits))
            work += sum(where["process"].cpu_times()[:2])
            done.set()
        with server(data):
            kept = [
                {(each.player, *each[1:]) for each in sides[0].state().shots} for sides in battles
            ]
    lost = sum(
        (number % 2, cell, mark) not in stored
        for log, stored in zip(logs, kept, strict=True)
        for number, (cell, mark, _seconds) in enumerate(log)
    )
    times = [1000 * seconds for log in logs for _cell, _mark, seconds in log]
    p95 = quantiles(times, n=20)[-1]
    print(
        f"{title}: {len(times)} shots, median {median(times):.0f} ms, "
        f"p95 {p95:.0f} ms (goal {goal}), {lost} lost; "
        f"server CPU {1000 * work / len(times):.1f} ms a shot"
    )
    return p95 < goal and not lost


def all_at_once(games):
    """In each game, one pupil fires at the same instant, twice a second."""
    signal = threading.Barrier(games, action=lambda: time.sleep(0.5), timeout=30)
    return [lambda _number: signal.wait()] * games


def every_two_seconds(games):
    """Two pupils who each fire every two seconds make one shot a second in their game."""
    start = time.monotonic() + 2

    def waiter(offset):
        return lambda number: time.sleep(max(0, start + offset + number - time.monotonic()))

    return [waiter(game / games) for game in range(games)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shots", type=int, choices=range(2, 121), default=20, metavar="2..120")
    shots = parser.parse_args().shots
    met = [
        measure("30 pupils firing at once", 30, shots, all_at_once, goal=100),
        measure("300 pupils, a shot every 2 s each", 150, shots, every_two_seconds, goal=250),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
