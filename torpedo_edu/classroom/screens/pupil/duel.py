"""Torpedo against a classmate. The server's state of the match decides which part shows."""

from functools import partial
from typing import Any

from torpedo_edu.arena.standpoint import Standpoint
from torpedo_edu.classroom import MatchState, Offer, Pupil, Snapshot
from torpedo_edu.classroom.screens.pupil.visit import Visit
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.submarines import Duel, Fleet
from torpedo_edu.widgets.base.controls import set_visible
from torpedo_edu.widgets.base.placing import Placing
from torpedo_edu.widgets.torpedo.battle import Battle
from torpedo_edu.widgets.torpedo.ending import Ending
from torpedo_edu.widgets.torpedo.game import PAUSE_SECONDS


class RemoteDuel:
    """`widget` is the placing, the battle or the ending."""

    def __init__(self, visit: Visit, state: MatchState) -> None:
        self._visit, self._screen, self.state = visit, visit.screen, state
        self._match = visit.pupil.match(state.id)
        self.widget: Any = None
        self._quit: Any = None
        self._name = ""
        self._drawn: object = None
        self._flying: tuple[int, Cell] | None = None  # the shots before it, and its aim
        self._ending = False

    def show(self, snapshot: Snapshot) -> None:
        state = self.state = snapshot.matches[self.state.id]
        self._name = snapshot.name
        if state.phase == "over":
            self._finish()
        elif state.fleet:
            self._show_battle(state.fleet)
        elif not self.widget:
            placing = Placing(self._screen, state.rules, self.place, buttons=[self._quit_button()])
            self._turn_to(placing)
        if self._visit.place is self:
            self._describe(snapshot)

    def stop(self) -> None:
        self._screen.cancel("turn")

    def place(self, fleet: Fleet) -> None:
        self._screen.send(f"place {self.state.id}", lambda: self._match.place(fleet))

    def fire(self, cell: Cell) -> None:
        """One shot a turn, however long the server takes to tell of it."""
        shots = len(self.state.shots)
        if not self._flying or self._flying[0] != shots:
            self._flying = shots, cell
            self._screen.send(
                f"fire {self.state.id} {shots}",
                lambda: self._match.fire(cell),
                refused=lambda: setattr(self, "_flying", None),
            )
        words = _("Your torpedo is on its way to {cell}…")
        self._screen.status.say(words.format(cell=self._flying[1]))

    def quit(self) -> None:
        """Withdraw a duel that nobody has joined; otherwise ask first."""
        if self.state.phase == "open":
            self._resign()
        else:
            self._visit.question.ask(_("Resign, and let your opponent win?"), self._resign)

    def _resign(self) -> None:
        self._screen.send(f"resign {self.state.id}", self._match.resign)

    def _turn_to(self, part: Any) -> None:
        self.widget = part
        self._visit.turn_to(part)

    def _quit_button(self) -> Any:
        self._quit = self._screen.button("", self.quit, "class-resign", "flag")
        return self._quit

    def _show_battle(self, fleet: Fleet) -> None:
        state = self.state
        # Drawing again would wipe the status line, where the player reads their aim.
        facts = state.phase, len(state.shots), state.opponent
        if facts == self._drawn:
            return
        self._drawn, waiting = facts, state.phase in ("open", "placing")
        views, their_name = (state.view, state.opponent_view), state.opponent or "?"
        standpoint = Standpoint(fleet, *views, state.my_turn, their_name, waiting=waiting)
        if isinstance(self.widget, Battle):
            self.widget.show(standpoint)
        else:
            buttons = [self._quit_button()]
            self._turn_to(Battle(self._screen, standpoint, self.fire, coach=None, buttons=buttons))
        if not state.opponent:
            self._screen.status.say(_("Your fleet is ready. Waiting for a classmate to join…"))

    def _finish(self) -> None:
        if self._ending:
            return
        self._ending, state = True, self.state
        self._visit.question.drop()
        if state.won is None or not (state.fleet and state.opponent_fleet):
            self._visit.open_lobby()
            if state.won is not None:
                self._screen.status.say(self._resigned().format(name=state.opponent))
        elif state.ending == "sunk" and isinstance(self.widget, Battle):
            self._show_battle(state.fleet)
            set_visible(self._quit, False)
            self._screen.pause(2 * PAUSE_SECONDS, self._show_end, "turn")
        else:
            self._show_end()

    def _show_end(self) -> None:
        state, button = self.state, self._screen.button
        assert state.fleet and state.opponent_fleet
        order = -1 if state.seat else 1
        first, second = (state.fleet, state.opponent_fleet)[::order]
        duel = Duel(first, second, seed=state.id)
        for shot in state.shots:
            duel.fire(shot.cell)
        names = (self._name, state.opponent or "?")[::order]
        winner = state.seat if state.won else 1 - state.seat
        rematch = partial(self._visit.go_to, "match", lambda _pupil: self._match.rematch().id)
        again = button(_("Rematch"), rematch, "class-rematch kit-primary kit-focus", "repeat")
        self._turn_to(Ending(self._screen, duel, names, state.seat, winner=winner, buttons=[again]))

    def _resigned(self) -> str:
        return _("{name} has resigned.") if self.state.won else _("You have resigned.")

    def _describe(self, snapshot: Snapshot) -> None:
        state, note = self.state, ""
        if self._quit:
            self._quit.description = _("Withdraw") if state.phase == "open" else _("Resign")
        # Only the later of two who wait is asked, so they cannot both move to the other's duel.
        earlier = [each for each in snapshot.lobby if each.kind == "match" and each.id < state.id]
        if state.phase == "open" and not state.opponent and earlier:
            note = _("{name} is waiting for an opponent too.").format(name=earlier[0].names[0])
            return self._visit.note(note, (_("Join"), lambda: self._move_to(earlier[0])))
        if state.rematch_offered:
            note = _("{name} wants a rematch!")
        elif state.phase == "over":
            note = self._resigned() if state.ending == "resigned" else ""
        elif state.phase == "open":
            asked = _("You have asked for a rematch. No answer yet.")
            note = asked if state.opponent else _("Your duel is in the lobby for all to see.")
        elif not state.opponent_online:
            note = _("{name} is not connected just now.")
        elif state.phase == "placing":
            note = _("{name} is ready.") if state.opponent_placed else _("{name} is here.")
        self._visit.note(note.format(name=state.opponent))

    def _move_to(self, offer: Offer) -> None:
        def move(pupil: Pupil) -> int:
            joined = pupil.join_match(offer.id)
            if self._match.state().phase == "open":
                self._match.resign()
            if self.state.fleet and self.state.rules == offer.rules:
                joined.place(self.state.fleet)
            return joined.id

        self._visit.go_to("match", move)
