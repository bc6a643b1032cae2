"""The built-in bots' means on a round's fleets, worked out in a process that spares the server.

Run as a module it reads a seed and a number of games, and prints the means.
"""

import asyncio
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from statistics import fmean

from torpedo_edu.chance import child_seed
from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server import contest
from torpedo_edu.classroom.server.room import Room
from torpedo_edu.submarines import Ocean, bots


class RivalProcess:
    """Make it on the server's event loop, where the scores are stored."""

    def __init__(self, room: Room) -> None:
        self._room, self._loop = room, asyncio.get_running_loop()
        self._round: int | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Unless the present round's scores are known, or under way."""
        round_ = contest.present_round(self._room)
        if round_["marks"] or self._round == round_["number"]:
            return
        self.stop()
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._round = round_["number"]
        threading.Thread(target=self._collect, args=(self._process, round_), daemon=True).start()

    def stop(self) -> None:
        if self._process:
            self._process.kill()

    def _collect(self, process: "subprocess.Popen[bytes]", round_: Record) -> None:
        said = process.communicate(json.dumps([round_["seed"], round_["games"]]).encode())[0]
        if process.returncode == 0:
            with suppress(RuntimeError):  # the server has stopped meanwhile
                self._loop.call_soon_threadsafe(
                    contest.keep_rival_scores, self._room, round_["number"], json.loads(said)
                )


def mean_shots(bot: bots.Bot, seed: int, games: int) -> float:
    shots = []
    for game, fleet in enumerate(contest.fleets(seed, games)):
        ocean = Ocean(fleet, child_seed(seed, "view", game))
        while not ocean.cleared:
            ocean.fire(bot(ocean.view))
        shots.append(len(ocean.shots))
    return fmean(shots)


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)
    seed, games = json.load(sys.stdin)
    means = {name: mean_shots(bot, seed, games) for name, bot in bots.LADDER.items()}
    with suppress(OSError):  # the server may have been killed meanwhile
        os.write(sys.stdout.fileno(), json.dumps(means).encode())


if __name__ == "__main__":
    main()
