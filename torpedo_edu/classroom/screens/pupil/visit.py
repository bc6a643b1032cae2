"""A pupil's time in the class: it follows the server, and leads between lobby and games."""

from collections.abc import Callable
from html import escape
from typing import Any, Protocol

from torpedo_edu.classroom import MatchState, Pupil, Snapshot, TableState
from torpedo_edu.classroom.screens.pupil.online import OnlineScreen
from torpedo_edu.language import _
from torpedo_edu.widgets.base.confirmation import Confirmation
from torpedo_edu.widgets.base.controls import Html, row, set_visible

GameKey = tuple[str, int]


class Place(Protocol):
    """The lobby, or a game."""

    def show(self, snapshot: Snapshot) -> None: ...

    def stop(self) -> None: ...


class Visit:
    """All that is shown comes from one job's snapshots, so it can never step back in time.

    `place_for` makes a game's place, and for None the lobby.
    """

    def __init__(
        self,
        screen: OnlineScreen,
        pupil: Pupil,
        place_for: Callable[["Visit", MatchState | TableState | None], Place],
        sign_out: Callable[[], object],
    ) -> None:
        self.screen, self.pupil = screen, pupil
        self._place_for, self._sign_out = place_for, sign_out
        self.snapshot: Snapshot | None = None
        self.place: Place | None = None
        self._shown: GameKey | None = None
        self._wanted: GameKey | None = None
        self.question = Confirmation(screen)
        self._plate, self._note = Html(css="class-plate"), Html(css="class-note", role="status")
        self._offered: Callable[[], object] = bool
        self._offer = screen.button("", lambda: self._offered(), "class-take kit-primary")
        self._lobby = screen.button(_("Lobby"), self.open_lobby, "class-to-lobby", "bars")
        self._out = screen.button(_("Sign out"), sign_out, "class-out", "sign-out")
        self._bar = row(
            self._plate, self._note, self._offer, self._lobby, self._out, css="class-bar"
        )
        self.open_lobby()
        screen.background.start("watch", self._follow)

    def turn_to(self, part: Any) -> None:
        self.question.drop()
        self.screen.show(self._bar, self.screen.away, part, self.question.box)

    def note(self, words: str, label: str = "", action: Callable[[], object] = bool) -> None:
        """News of the other players, with a button if there is a `label`."""
        self._note.html, self._offer.description, self._offered = escape(words), label, action
        set_visible(self._offer, bool(label))

    def open_lobby(self) -> None:
        """A game that is left this way goes on, and the lobby lists it."""
        self._move_to(None)
        self._show()

    def go_to(self, kind: str, enter: Callable[[Pupil], int]) -> None:
        """Open or join a game on the server, and show it once a snapshot has it."""

        def entered(id: int) -> None:
            self._wanted = kind, id
            self._show()

        self.screen.send("enter", lambda: enter(self.pupil), entered)

    def stop(self) -> None:
        if self.place:
            self.place.stop()

    async def _follow(self) -> None:
        try:
            await self.screen.watch(self.pupil.snapshot, self._hear)
        except Exception:
            self._sign_out()
            raise

    def _hear(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        # A game that begins, or that was on before a restart, calls its player from the lobby.
        if not self._shown and not self._wanted:
            begun = _under_way(snapshot) - (_under_way(before) if before else set())
            self._wanted = max(begun, key=lambda game: game[1], default=None)
        self._show()

    def _show(self) -> None:
        snapshot = self.snapshot
        if snapshot and self._wanted and _state(snapshot, self._wanted):
            game, self._wanted = self._wanted, None
            if game != self._shown:
                self._move_to(game)
        name = escape(snapshot.name if snapshot else self.pupil.name)
        self._plate.html = f'<i class="fa fa-user" aria-hidden="true"></i> <b>{name}</b>'
        if snapshot and self._shown and not _state(snapshot, self._shown):
            self.open_lobby()
        elif snapshot and self.place:
            self.place.show(snapshot)

    def _move_to(self, game: GameKey | None) -> None:
        self.stop()
        self.note("")
        set_visible(self._lobby, game is not None)
        set_visible(self._out, game is None)
        state = _state(self.snapshot, game) if self.snapshot and game else None
        self._shown, self.place = game, self._place_for(self, state)


def _state(snapshot: Snapshot, game: GameKey) -> MatchState | TableState | None:
    return (snapshot.matches if game[0] == "match" else snapshot.tables).get(game[1])


def _under_way(snapshot: Snapshot) -> set[GameKey]:
    matches = [m for m in snapshot.matches.values() if m.phase in ("placing", "battle")]
    tables = [t for t in snapshot.tables.values() if t.phase == "playing" and not t.left[t.seat]]
    return {("match", each.id) for each in matches} | {("table", each.id) for each in tables}
