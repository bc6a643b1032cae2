"""Has the built-in bots' scores worked out in another process, once for each round."""

import asyncio
import json
import subprocess
import sys
import threading
from contextlib import suppress

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server import contest, rival_scores
from torpedo_edu.classroom.server.room import Room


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
        command = [sys.executable, "-P", "-m", rival_scores.__name__]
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
