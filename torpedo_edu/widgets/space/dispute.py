"""Settles a dispute: any flight again, step by step, with the rule behind each step."""

from collections.abc import Callable, Sequence

import ipywidgets

from torpedo_edu.language import _
from torpedo_edu.spaceship.game import Turn
from torpedo_edu.widgets.base.controls import column, row, set_visible
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space.board import Board
from torpedo_edu.widgets.space.commentary import flight_words, turn_remarks


class Dispute:
    """It borrows the board until `done` is pressed, and changes nothing in the game."""

    def __init__(self, screen: Screen, board: Board, done: Callable[[], object]) -> None:
        self._screen, self._board = screen, board
        self._turns: Sequence[Turn] = ()
        self.is_open = False
        self.choice = ipywidgets.Dropdown(description=_("Flight"), _dom_classes=["space-flight"])
        self.choice.observe(screen.guarded(lambda _change: self._load()), "value")
        back = board.playback.button("back", "space-back")
        step = board.playback.button("step", "space-step kit-primary kit-next")
        self.widget = column(
            row(step, back, screen.button(_("Back to the game"), done, "space-return")), self.choice
        )

    def open(self, turns: Sequence[Turn]) -> None:
        """Begin with the latest flight."""
        name, self._turns = self._board.match.name, turns
        self.choice.options = [
            (f"#{at + 1} – {name(turn.flight.ship)}: {turn.program.spelled or '–'}", at)
            for at, turn in enumerate(turns)
        ]
        self.choice.value = len(turns) - 1
        self.is_open = True
        self._screen.status.add_class("space-ruling")
        set_visible(self.widget, True)
        self._load()

    def close(self) -> None:
        """Hide the controls."""
        self.is_open = False
        self._screen.status.remove_class("space-ruling")
        set_visible(self.widget, False)

    def explain(self, index: int | None) -> None:
        """Say what a step did, and by which rule."""
        board, turn = self._board, self._turns[self.choice.value]
        if index is not None:
            # The last remark is the one that people argue about.
            rule = turn_remarks(turn, index)[-1].rule
            words = f"{index + 1}/{board.playback.length}. {board.words(index)}\n{rule}"
        elif turn.flight.steps:
            words = _("Press Step to follow the flight.")
            words = f"{flight_words(turn.flight, turn.drift)} {words}"
        else:
            words = _("House rule: an empty program is a pass, and an empty tray does nothing.")
        self._screen.status.say(words)

    def _load(self) -> None:
        if self.is_open:
            self._board.load(self._turns[self.choice.value])
