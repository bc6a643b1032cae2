"""A pupil's time in the class: it follows the server, and leads between the lobby and the games."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import zip_longest
from typing import Any, Protocol

from torpedo_edu.classroom import MatchState, Pupil, Snapshot, TableState
from torpedo_edu.classroom.reporting import hear_name
from torpedo_edu.classroom.screens.online import Confirmation, OnlineScreen, game_title
from torpedo_edu.folders import IN_BROWSER
from torpedo_edu.language import _
from torpedo_edu.spaceship.play.crews import Crew, CrewedGame
from torpedo_edu.widgets.base.controls import (
    Html,
    row,
    set_visible,
)
from torpedo_edu.widgets.space.signs import verdict

GameKey = tuple[str, int]
Choice = tuple[str, Callable[[], object]]


class Place(Protocol):
    """The lobby, or a game."""

    def show(self, snapshot: Snapshot) -> None: ...

    def stop(self) -> None: ...


class Visit:
    """All that is shown comes from one job's snapshots, so it can never step back in time.

    `place_for` makes a game's place or, for None, the lobby.
    """

    def __init__(
        self,
        screen: OnlineScreen,
        pupil: Pupil,
        place_for: Callable[["Visit", MatchState | TableState | None], Place],
        sign_out: Callable[..., object],
    ) -> None:
        self.screen, self.pupil = screen, pupil
        self._place_for, self._sign_out = place_for, sign_out
        self.snapshot: Snapshot | None = None
        self.place: Place | None = None
        self._shown: GameKey | None = None
        self._wanted: GameKey | None = None
        self.question = Confirmation(screen)
        self._plate, self._note = Html(css="class-plate"), Html(css="class-note", role="status")
        self._offered: tuple[Choice, ...] = ()
        self._offers = [
            screen.button("", partial(self._take, at), css)
            for at, css in enumerate(("class-take kit-primary", "class-take-other"))
        ]
        self._lobby = screen.button(_("Lobby"), self.open_lobby, "class-to-lobby", "bars")
        self._out = screen.button(_("Sign out"), sign_out, "class-out", "sign-out")
        self._bar = row(
            self._plate, self._note, *self._offers, self._lobby, self._out, css="class-bar"
        )
        self.open_lobby()
        screen.background.start("watch", self._follow)

    def turn_to(self, part: Any) -> None:
        self.question.drop()
        self.screen.show(self._bar, self.screen.away, part, self.question.box)

    def note(self, words: str, *choices: Choice) -> None:
        """News of the other players, with up to two buttons."""
        self._note.html, self._offered = escape(words), choices
        for button, choice in zip_longest(self._offers, choices):
            button.description = choice[0] if choice else ""
            set_visible(button, bool(choice))

    def _take(self, at: int) -> None:
        for _label, action in self._offered[at : at + 1]:
            action()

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
            await self.screen.watch(self.pupil.news, self._hear)
        except Exception as error:
            self._sign_out(getattr(error, "code", "") == "removed")
            raise

    def _hear(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if not before or before.name != snapshot.name:
            hear_name(self.pupil.secret, snapshot.name)
        # A game that begins, or that was on before a restart, calls its player from the lobby.
        if not self._shown and not self._wanted:
            begun = _under_way(snapshot) - (_under_way(before) if before else set())
            self._wanted = max(begun, key=lambda game: game[1], default=None)
        elsewhere = (_under_way(before) if before else set()) - {self._shown}
        self._show()
        ended = [state for game in sorted(elsewhere) if (state := _state(snapshot, game))]
        if news := [_ending(each) for each in ended if each.phase == "over"]:
            self.screen.status.say("\n".join(news))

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
        # On a shared device the top bar signs out, and takes the work away too.
        set_visible(self._out, game is None and not IN_BROWSER)
        state = _state(self.snapshot, game) if self.snapshot and game else None
        self._shown, self.place = game, self._place_for(self, state)


def _state(snapshot: Snapshot, game: GameKey) -> MatchState | TableState | None:
    return (snapshot.matches if game[0] == "match" else snapshot.tables).get(game[1])


def _under_way(snapshot: Snapshot) -> set[GameKey]:
    matches = [m for m in snapshot.matches.values() if m.phase in ("placing", "battle")]
    tables = [t for t in snapshot.tables.values() if t.phase == "playing" and not t.left[t.seat]]
    return {("match", each.id) for each in matches} | {("table", each.id) for each in tables}


def _ending(state: MatchState | TableState) -> str:
    """How a game ended, for a pupil who was not looking at it."""
    if isinstance(state, MatchState) and state.won is not None:
        if state.ending == "resigned":
            words = _("{name} has resigned.") if state.won else _("You have resigned.")
        else:
            words = _("You have beaten {name}!") if state.won else _("{name} has sunk your fleet.")
        return f"{game_title('match')}: {words.format(name=state.opponent)}"
    if isinstance(state, TableState) and state.game and state.game.over:
        match = CrewedGame(state.game)
        match.seats = tuple(map(Crew, state.names))
        return f"{game_title('table')}: {verdict(match, state.game)}"
    return _("A game that nobody went on with has ended.")
