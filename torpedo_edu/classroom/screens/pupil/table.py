"""Space Heroes across computers: one ship each, and the server rolls the dice."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from torpedo_edu.classroom import Snapshot, Table, TableState
from torpedo_edu.classroom.screens.online import OnlineScreen
from torpedo_edu.classroom.screens.pupil.visit import Visit
from torpedo_edu.course.desk import the_desk
from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Game, Program
from torpedo_edu.spaceship.play.crews import Crew, CrewedGame
from torpedo_edu.storage import load_json, reading_record
from torpedo_edu.widgets.base.controls import Html, column, row, set_visible
from torpedo_edu.widgets.base.shell import KEEP_AFTER_SECONDS, title
from torpedo_edu.widgets.space.pane import GamePane

# The server has the game. The slotted dice and the clock are in this slot of the pupil's record.
SLOT = "turn/space-class"


class ServedMatch(CrewedGame):
    """A move goes to the server, and no other is taken until `game` shows it or it is refused."""

    def __init__(
        self,
        game: Game,
        ship: int,
        table: Table,
        screen: OnlineScreen,
        on_refusal: Callable[[], object],
    ) -> None:
        super().__init__(game)
        self.hints = game.rules.target is not None
        self._ship, self._table, self._screen, self._on_refusal = ship, table, screen, on_refusal
        self._sent_at: tuple[int, bool] | None = None

    def may_act(self, seat: int) -> bool:
        return seat == self._ship and self._sent_at != self._moment()

    def roll(self) -> None:
        self._send(self._table.roll)

    def fly(self, program: Program) -> None:
        self._send(lambda: self._table.fly(program))

    def _moment(self) -> tuple[int, bool]:
        return len(self.game.turns), self.game.rolled is not None

    def _send(self, move: Callable[[], object]) -> None:
        self._sent_at = self._moment()
        self._screen.send(f"move {self._table.id} {self._sent_at}", move, refused=self._refused)

    def _refused(self) -> None:
        self._sent_at = None
        self._on_refusal()


class RemoteTable:
    """The wait for the other players, and then the game's `pane`."""

    def __init__(self, visit: Visit, state: TableState) -> None:
        self._visit, self._screen = visit, visit.screen
        self._table = visit.pupil.table(state.id)
        self._logbook = the_desk().logbook
        self.pane: GamePane | None = None
        self._waiting: tuple[Html, Any] | None = None

    def show(self, snapshot: Snapshot) -> None:
        state = snapshot.tables[self._table.id]
        if state.phase == "over" and not (state.game and state.game.over):
            self._visit.open_lobby()
        elif state.game:
            self._show_game(state, state.game)
            self._describe(state, state.game.turn, snapshot.notices.get(state.id, ""))
        else:
            self._show_wait(state)

    def stop(self) -> None:
        if self.pane:
            self.pane.stop()
            self._keep()
            self.pane = None

    def start(self) -> None:
        self._send("start", self._table.start)

    def leave(self) -> None:
        self._send("leave", self._table.leave)
        self._visit.open_lobby()

    def _send(self, name: str, work: Callable[[], object]) -> None:
        self._screen.send(f"{name} {self._table.id}", work)

    def _leave_button(self) -> Any:
        return self._screen.button(_("Leave the game"), self.leave, "class-leave", "sign-out")

    def _show_wait(self, state: TableState) -> None:
        if not self._waiting:
            label = _("Start without the others")
            start = self._screen.button(label, self.start, "class-start", "rocket")
            self._waiting = Html(css="class-crews"), start
            heading = title(_("Space Heroes"), _("The game begins when all the players are here."))
            buttons = row(start, self._leave_button(), css="kit-centre")
            self._visit.turn_to(
                column(heading, self._waiting[0], buttons, css="class-page space-wait")
            )
        (crews, start), free = self._waiting, _("Free place")
        names = [*state.names, *[""] * (state.ships - len(state.names))]
        crews.html = "".join(
            f'<div class="class-card{" class-free" * (not name)}">'
            f"{to_svg(ship_picture(ship).scaled(2))}<b>{escape(name or free)}</b></div>"
            for ship, name in enumerate(names)
        )
        set_visible(start, state.seat == 0 and len(state.names) > 1)
        words = _("Waiting for players: {count} of {all} are here.")
        self._screen.status.say(words.format(count=len(state.names), all=state.ships))

    def _show_game(self, state: TableState, game: Game) -> None:
        seats = tuple(map(Crew, state.names))
        if not self.pane:
            match = ServedMatch(game, state.seat, self._table, self._screen, self._catch_up)
            match.seats = seats
            self._take_up(match)
            label = _("Back to the lobby")
            back = self._screen.button(label, self._visit.open_lobby, "class-done kit-primary")
            self.pane = GamePane(
                self._screen, match, [self._leave_button()], [back], self._keep_soon
            )
            self._visit.turn_to(self.pane.widget)
        self.pane.match.game, self.pane.match.seats = game, seats
        self.pane.catch_up()

    def _turn_of(self, game: Game) -> list[object]:
        return [self._visit.pupil.code, self._table.id, len(game.turns)]

    def _keep_soon(self) -> None:
        self._screen.after(KEEP_AFTER_SECONDS, self._keep, "keep")

    def _keep(self) -> None:
        if self.pane and self.pane.shown.rolled and self.pane.match.may_act(self.pane.shown.turn):
            so_far = self.pane.match.turn_so_far()
            self._logbook.keep(SLOT, json.dumps(so_far | {"turn": self._turn_of(self.pane.shown)}))

    def _take_up(self, match: ServedMatch) -> None:
        with suppress(KitError), reading_record():
            record = load_json(self._logbook.kept(SLOT))
            if record["turn"] == self._turn_of(match.game):
                match.take_up(record)

    def _catch_up(self) -> None:
        if self.pane:
            self.pane.catch_up()

    def _describe(self, state: TableState, turn: int, notice: str) -> None:
        gone = [name for name, left in zip(state.names, state.left, strict=True) if left]
        if notice == "dropped" and state.phase == "playing":
            back = partial(self._send, "back", lambda: self._visit.pupil.join_table(state.id))
            self._visit.note(_("You were away, so the others played on."), (_("Play on"), back))
        elif state.can_skip:
            words = _("{name} has not moved for a long time.").format(name=state.names[turn])
            skip = partial(self._send, "skip", self._table.skip)
            drop = partial(self._send, "drop", self._table.drop)
            self._visit.note(words, (_("Skip their turn"), skip), (_("Go on without them"), drop))
        elif notice == "skipped" and state.phase == "playing":
            self._visit.note(_("You were away, so your last turn was skipped."))
        elif state.phase == "playing" and not state.online[turn]:
            self._visit.note(_("{name} is not connected just now.").format(name=state.names[turn]))
        elif gone:
            self._visit.note(_("Left the game: {names}").format(names=", ".join(gone)))
        else:
            self._visit.note(_("Your ship: number {number}").format(number=state.seat + 1))
