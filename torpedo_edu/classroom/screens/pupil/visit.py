"""A pupil's time in the class: it follows the server, and leads between lobby and games."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from torpedo_edu.classroom import Pupil, Snapshot
from torpedo_edu.classroom.screens.pupil.duel import RemoteDuel
from torpedo_edu.classroom.screens.pupil.lobby import Lobby
from torpedo_edu.classroom.screens.pupil.table import RemoteTable
from torpedo_edu.classroom.screens.pupil.wire import Wire

if TYPE_CHECKING:
    from torpedo_edu.classroom.screens.pupil.screen import PupilScreen

GameKey = tuple[str, int]


class Visit:
    """All that is shown comes from one thread's snapshots, so it can never step back in time."""

    def __init__(self, screen: "PupilScreen", wire: Wire, pupil: Pupil) -> None:
        self.screen, self.wire, self.pupil = screen, wire, pupil
        self.snapshot: Snapshot | None = None
        self.place: Lobby | RemoteDuel | RemoteTable | None = None
        self._shown: GameKey | None = None
        self._wanted: GameKey | None = None
        self.open_lobby()
        wire.watch(pupil.snapshot, self._hear, refused=screen.open_door)

    def open_lobby(self) -> None:
        """A game that is left this way goes on, and the lobby lists it."""
        self.stop()
        self.place = lobby = Lobby(self)
        self._shown = None
        self.screen.turn_to(lobby.widget)
        self.screen.note("")
        self._show()

    def go_to(self, kind: str, enter: Callable[[Pupil], int]) -> None:
        """Open or join a game on the server, and show it once a snapshot has it."""

        def entered(id: int) -> None:
            self._wanted = kind, id
            self._show()

        self.wire.send("enter", lambda: enter(self.pupil), entered)

    def stop(self) -> None:
        if self.place:
            self.place.stop()

    def _hear(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        # A game that begins, or that was on before a restart, calls its player from the lobby.
        if not self._shown and not self._wanted:
            begun = _under_way(snapshot) - (_under_way(before) if before else set())
            self._wanted = max(begun, key=lambda game: game[1], default=None)
        self._show()

    def _show(self) -> None:
        snapshot = self.snapshot
        self.screen.name_plate(snapshot.name if snapshot else self.pupil.name, bool(self._shown))
        if not snapshot:
            return
        if self._wanted and _holds(snapshot, self._wanted):
            (kind, id), self._wanted = self._wanted, None
            if self._shown != (kind, id):
                self.stop()
                self._shown = kind, id
                self.screen.name_plate(snapshot.name, in_game=True)
                self.screen.note("")
                self.place = (
                    RemoteDuel(self, snapshot.matches[id])
                    if kind == "match"
                    else RemoteTable(self, snapshot.tables[id])
                )
        if self._shown and not _holds(snapshot, self._shown):
            self.open_lobby()
        elif self.place:
            self.place.show(snapshot)


def _holds(snapshot: Snapshot, game: GameKey) -> bool:
    return game[1] in (snapshot.matches if game[0] == "match" else snapshot.tables)


def _under_way(snapshot: Snapshot) -> set[GameKey]:
    matches = [m for m in snapshot.matches.values() if m.phase in ("placing", "battle")]
    tables = [t for t in snapshot.tables.values() if t.phase == "playing" and not t.left[t.seat]]
    return {("match", each.id) for each in matches} | {("table", each.id) for each in tables}
