"""The teacher's side: starting and finding the class server, and seeing the class."""

import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.data_folder import LOG, USUAL_NAME, Note, is_held, prepare
from torpedo_edu.classroom.games import Leaderboard
from torpedo_edu.classroom.missions import ClassMissions
from torpedo_edu.classroom.protocol import LOOPBACK, ServerAway
from torpedo_edu.course.progress import VERSION, Progress
from torpedo_edu.errors import RuleError
from torpedo_edu.folders import typed_path, work_folder
from torpedo_edu.language import _, get_language

START_SECONDS = 60
STOP_SECONDS = 10
NAMES_AT_ONCE = 200
# On Windows, a kernel that restarts ends all its descendants. So the server is the child of this
# program, which ends at the server's first line of output.
GO_BETWEEN = (
    "import subprocess, sys; "
    "subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE).stdout.readline()"
)


@dataclass(frozen=True)
class Member:
    """A pupil, as the teacher sees them. Times are seconds since 1970, on the server's clock."""

    id: int
    name: str
    online: bool
    removed: bool
    joined: float
    progress: Progress | None
    progress_arrived: float | None


@dataclass(frozen=True)
class GameUnderWay:
    """A match or a table. `moves` counts shots or flights; `turn` names who is awaited."""

    id: int
    kind: Literal["match", "table"]
    phase: str
    names: tuple[str, ...]
    moves: int
    turn: str | None
    changed: float


@dataclass(frozen=True)
class GameResult:
    """A finished match or table. A lost mission has no `winners`."""

    kind: Literal["match", "table"]
    names: Sequence[str]
    winners: Sequence[str]
    resigned: bool
    ended: float


@dataclass(frozen=True)
class ClassState:
    """The class at one moment, `now` on the server's clock.

    `reached`: the pupils who have called since the server started. `browsers`: it serves the site,
    or soon will. `site` is how far that is, or what went wrong.
    """

    now: float
    pupils: tuple[Member, ...]
    games: tuple[GameUnderWay, ...]
    reached: Sequence[int] = ()
    browsers: bool = False
    site: str = ""
    results: Sequence[GameResult] = ()


@dataclass(frozen=True)
class Card:
    """With this name and secret, a pupil gets their seat and their work on any device."""

    id: int
    name: str
    secret: str = field(repr=False)


class Teacher:
    """The teacher's hold on a running server. A pupil is given by id, or by name."""

    def __init__(self, data: Path, note: Note) -> None:
        self.data = data
        self.url, self.code, self.lan = note.url, note.code, note.lan
        self.projector_url = note.projector_url
        self._connection = Connection(f"http://{LOOPBACK}:{note.port}", note.secret)
        self._progress: dict[int, tuple[float, Progress]] = {}

    def state(self) -> ClassState:
        """Pupils, their progress and the games. Only progress that has changed is fetched."""
        record = self._connection.ask("class")
        pupils = [
            Member(**row, progress=self._progress_of(row["id"], row["progress_arrived"]))
            for row in record["pupils"]
        ]
        games = [GameUnderWay(**row | {"names": tuple(row["names"])}) for row in record["games"]]
        more = {key: record[key] for key in ("reached", "browsers", "site") if key in record}
        more["results"] = tuple(GameResult(**row) for row in record.get("results", ()))
        return ClassState(record["now"], tuple(pupils), tuple(games), **more)

    def enrol(self, names: Sequence[str]) -> None:
        """Give each of these names a seat and a card, unless it has one."""
        for first in range(0, len(names), NAMES_AT_ONCE):
            self._connection.ask("enrol", names=names[first : first + NAMES_AT_ONCE])

    def cards(self) -> tuple[Card, ...]:
        """Everybody's, by name."""
        return tuple(Card(**row) for row in self._connection.ask("cards"))

    def renew(self, pupil: int | str) -> str:
        """Give a pupil a new secret. The old one is void, and their devices are signed out."""
        return str(self._connection.tell("renew", pupil=pupil))

    def rename(self, pupil: int | str, name: str) -> None:
        """Give a pupil another name. Their seat and their games stay."""
        self._connection.tell("rename", pupil=pupil, name=name)

    def remove(self, pupil: int | str) -> None:
        """Shut a pupil out. They resign their games; their name and progress are kept."""
        self._connection.tell("remove", pupil=pupil)

    def readmit(self, pupil: int | str) -> None:
        """Let a pupil back in. For 15 minutes the next to join under that name gets the seat."""
        self._connection.tell("readmit", pupil=pupil)

    def erase(self, pupil: int | str) -> None:
        """Delete a pupil for good: name, progress and tournament entries."""
        self._connection.tell("erase", pupil=pupil)

    def tell_mark(self, pupil: int | str, work: str, text: str) -> None:
        """Pass a mark on. It reaches the pupil's devices when they next call."""
        self._connection.tell("mark", pupil=pupil, work=work, text=text)

    def leaderboard(self) -> Leaderboard:
        """The class tournament as it stands."""
        return Leaderboard.from_record(self._connection.ask("leaderboard", unfinished=True))

    def new_round(self, games: int = 50, tries: int | None = None) -> None:
        """Begin the tournament again on fresh fleets. With `tries=1` it is a fair final."""
        self._connection.tell("new_round", games=games, tries=tries)

    @property
    def missions(self) -> ClassMissions:
        """The missions that pupils have sent to the class."""
        return ClassMissions(self._connection)

    @property
    def running(self) -> bool:
        """Whether a server holds the data folder."""
        return is_held(self.data)

    def stop(self) -> None:
        """Stop the server. Everything is kept for the next start."""
        if self.running:
            self._connection.ask("stop")
        give_up = time.monotonic() + STOP_SECONDS
        while self.running and time.monotonic() < give_up:
            time.sleep(0.05)

    def _progress_of(self, pupil: int, arrived: float | None) -> Progress | None:
        if arrived is None:
            return None
        if pupil not in self._progress or self._progress[pupil][0] != arrived:
            text = self._connection.ask("progress", pupil=pupil, version=VERSION)
            self._progress[pupil] = (arrived, Progress.from_json(text))
        return self._progress[pupil][1]

    def __repr__(self) -> str:
        return _("Address: {address}   Code: {code}").format(address=self.url, code=self.code)


def find_server(data: Path | str | None = None) -> Teacher | None:
    """The server that runs on this data folder, however it was started, or None."""
    folder = _data_folder(data)
    try:
        return Teacher(folder, Note.read(folder)) if is_held(folder) else None
    except FileNotFoundError:
        return None


def start_server(
    data: Path | str | None = None, port: int | None = None, lan: bool = False
) -> Teacher:
    """Find the server, or start it in a process of its own that outlives this kernel."""
    folder = _data_folder(data)
    if teacher := find_server(folder):
        if lan and not teacher.lan:
            message = _("The class server is running for this computer only. Stop it first.")
            raise RuleError("already_running", message)
        return teacher
    prepare(folder)
    _launch(folder, port, lan)
    if teacher := find_server(folder):
        return teacher
    said = (folder / LOG).read_text(encoding="utf-8", errors="replace").strip()
    raise RuleError("server_not_started", said.rpartition("\n")[2] or _not_started())


def _launch(folder: Path, port: int | None, lan: bool) -> None:
    """Returns once the server has announced itself, or has given up."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", "torpedo_edu", "class", "--json"]
    command += [f"--data={folder}", f"--lang={get_language()}"]
    command += [f"--port={port}"] * (port is not None) + ["--lan"] * lan
    # Interrupting the kernel must not reach the server.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    try:
        with (folder / LOG).open("wb") as log:
            subprocess.run(
                [sys.executable, "-I", "-c", GO_BETWEEN, *command],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=True,
                creationflags=flags,
                timeout=START_SECONDS,
            )
    except subprocess.TimeoutExpired:
        # The server ends too, when it finds nobody to announce itself to.
        raise ServerAway("server_not_started", _not_started()) from None


def _not_started() -> str:
    return _("The class server did not start. Run “torpedo-edu class” in a terminal to see why.")


def _data_folder(data: Path | str | None) -> Path:
    return typed_path(data or work_folder() / USUAL_NAME).resolve()
