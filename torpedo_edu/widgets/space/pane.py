"""A game being played: it shows whatever its match has done, and passes the clicks on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.spaceship import Game, Program, fly
from torpedo_edu.spaceship.game import Turn
from torpedo_edu.spaceship.play.crews import CrewedGame
from torpedo_edu.spaceship.rolling import Roll
from torpedo_edu.spaceship.simulation.pilots import Pilot, pilot_program
from torpedo_edu.widgets.base.controls import Html, Tone, column, row, set_visible
from torpedo_edu.widgets.base.rack import CodePanel, DiceRack
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space import signs
from torpedo_edu.widgets.space.board import Board
from torpedo_edu.widgets.space.commentary import roll_words
from torpedo_edu.widgets.space.piloting import ask_pilot

PAUSE_SECONDS = 1.2  # to take in a roll or a flight that somebody else made
DEAL_SECONDS = 0.05  # the dice take the browser longest, so the board goes ahead of them


class GamePane:
    """Put `widget` on the screen, and call `catch_up` then and whenever `match.game` changes.

    `tools` stand under the dice during play, and `endings` under the result. `on_move()` follows
    each change that is worth keeping: a roll, a die in a slot, a flight, a second of the clock.
    """

    _hinted: bool

    def __init__(
        self,
        screen: Screen,
        match: CrewedGame,
        tools: Sequence[Any],
        endings: Sequence[Any],
        on_move: Callable[[], object] = bool,
    ) -> None:
        self._on_move = on_move
        self.screen, self.match, rules = screen, match, match.game.rules
        self.rack = DiceRack(screen, rules, on_change=self._arranged)
        self.board = Board(screen, match, self.rack, self._stepped, self._landed)
        self.code, self._result = CodePanel(), Html(css="space-result")
        self._cell_dice = Html(css="space-cell-dice")
        self._clock = signs.Countdown(screen, rules.time_limit, self._ticked, self._time_is_up)
        self.preview = screen.switch(
            _("Show the path"), False, lambda _on: self._draw_plan(), "space-preview"
        )
        step = partial(self.fly, stepping=True)
        self.buttons = {
            "roll": screen.button(_("Roll"), self.roll, "space-roll kit-primary", "dice"),
            "fly": screen.button(_("Fly!"), self.fly, "space-fly kit-primary", "rocket"),
            "step": screen.button(_("Step"), step, "space-step kit-repeats", "step-forward"),
            "hint": screen.button(_("Hint"), self.hint, "space-hint", "lightbulb"),
            "clear": screen.button(_("Clear"), self.clear, "space-clear", "undo"),
        }
        roll, *others = self.buttons.values()
        set_visible(self.buttons["hint"], match.hints)
        board = self.board
        self._desk = column(
            board.crews,
            row(roll, self._cell_dice, self._clock, board.drift, board.goal, css="space-line"),
            row(self.rack, self.code, css="space-bench"),
            row(*others),
            row(self.preview, screen.animation_switch(), *tools, css="space-tools"),
            css="space-desk",
        )
        self._end = column(self._result, row(*endings), css="space-desk space-ending")
        left = column(board.surface, board.gauge, css="space-left")
        self.widget = board.stage(left, self._desk, self._end)
        self._start_from(match.game)

    def catch_up(self) -> None:
        """Show the next thing that the match has done and the screen has not, or else wait."""
        if self.busy:
            return
        game, shown = self.match.game, self.shown
        if game.turns[: len(shown.turns)] != shown.turns:
            self._start_from(game)
        turn = next(iter(game.turns[len(self.shown.turns) :]), None)
        if not self.shown.rolled and (roll := turn.roll if turn else game.rolled):
            self._show_roll(roll, watching=turn is not None)
        elif turn:
            self._show_flight(turn)
        elif not self._waiting or self._allowed != self.match.may_act(self.shown.turn):
            self._wait()

    def roll(self) -> None:
        if self._is_mine() and not self.shown.rolled:
            self.match.roll()
            self.catch_up()

    def fly(self, stepping: bool = False) -> None:
        """Fly what is in the slots, or go on after a step. `stepping` takes one die at a time."""
        playback = self.board.playback
        if playback.film:
            self._stepping = stepping
            if stepping:
                self._offer("step", "fly")
                playback.step()
            else:
                self._offer("step")
                playback.play()
        elif self._is_arranging():
            self.match.fly(self.rack.program)
            self._stepping |= stepping
            self.catch_up()

    def hint(self) -> None:
        """First what can be collected, and at the second press how."""
        if not self._is_arranging():
            return
        program = pilot_program(self.shown, "optimal")
        flight = fly(self.shown.world, program, self.shown.turn)
        if self._hinted:
            self._place(program)
        path = flight if self._hinted else None
        self.board.show_world(self.shown.world, path=path, highlight=signs.hint_cells(flight))
        self._say(signs.hint_words(flight, revealed=self._hinted))
        self._hinted = bool(program.slots)
        self._on_move()

    def clear(self) -> None:
        if self._is_arranging():
            self.rack.place("")
            self._arranged(Program())

    def stop(self) -> None:
        """Call this before the pane leaves the screen."""
        self.board.stop()
        self._clock.stop()
        self.screen.cancel("pause")

    def _start_from(self, game: Game) -> None:
        self.stop()
        self.shown = copy(game)
        self.busy = self._waiting = self._stepping = self._hinted = self._taken_over = False
        self._allowed = False
        self._news = self._late = ""
        self.board.show_world(game.world)
        self._deal(game.rolled)
        with suppress(KitError):  # the dice may be others by now, if the game is kept elsewhere
            self._place(self.match.arranged)
        set_visible(self._desk, True)
        set_visible(self._end, False)
        self.board.mark_over(False)

    def _place(self, program: Program) -> None:
        self.rack.place(program)
        self.code.show_program(program)
        self.match.arranged = program

    def _is_mine(self) -> bool:
        """Whether a person at this screen has the move."""
        seat = self.shown.turn
        by_person = self._taken_over or not self.match.seats[seat].pilot
        return self._waiting and by_person and not self.shown.over and self.match.may_act(seat)

    def _is_arranging(self) -> bool:
        return self._is_mine() and self.shown.rolled is not None

    def _wait(self) -> None:
        game, name = self.shown, self.match.name(self.shown.turn)
        self._waiting, self._allowed = True, self.match.may_act(game.turn)
        self.board.show_game(game)
        pilot = self.match.seats[game.turn].pilot
        if game.over:
            self._show_end()
        elif not self._is_mine():
            self._offer()
            self._clock.stop()
            self.rack.enable(False)
            self._say(self._news, _("{name} is playing.").format(name=name))
            if pilot and self.match.may_act(game.turn):
                self.screen.after(PAUSE_SECONDS, lambda: self._let_play(pilot), "pause")
        elif game.rolled:
            self.rack.enable(True)
            self._offer("fly", "step", "hint", "clear")
            self._say(self._news, signs.arranging_words(name, self.rack.program, game))
            if (seconds := self.match.seconds_left()) is not None:
                self._clock.start(seconds)
        else:
            self._offer("roll")
            self._say(self._news, _("{name}, it is your turn: press Roll.").format(name=name))

    def _let_play(self, pilot: Pilot) -> None:
        try:
            if self.shown.rolled:
                self.match.fly(ask_pilot(self.shown, pilot))
            else:
                self.match.roll()
        except KitError as error:
            self._taken_over = True
            self._wait()
            words = _("The computer pilot failed. {error} Play this turn for it.")
            self._say(words.format(error=error.message[:300]), tone="bad")
        else:
            self.catch_up()

    def _show_roll(self, roll: Roll, watching: bool) -> None:
        before = self.shown.world
        self.shown.roll(roll.dice, roll.asteroid)
        self._news, self.busy, self._waiting, self._hinted = roll_words(roll), True, False, False
        self.match.arranged, self.match.clock = Program(), None
        self.board.land(before, self.shown.world, roll.asteroid)
        self._on_move()
        self.screen.pause(DEAL_SECONDS, lambda: self._show_dice(roll, watching), "pause")

    def _show_dice(self, roll: Roll, watching: bool) -> None:
        self.busy, self._waiting = False, not watching
        with self.rack.hold_sync():
            self.rack.enable(self._is_mine())
            self._deal(roll)
        if watching:
            self.board.show_game(self.shown)
            self._say(f"{self.match.name(self.shown.turn)}:", self._news)
            self._pause()
        else:
            self._wait()

    def _deal(self, roll: Roll | None) -> None:
        dice, waiting = (roll.dice, 0) if roll else ((), self.shown.rules.dice)
        self.rack.enabled &= roll is not None and not self.busy and self._waiting
        tumble = self.screen.animated and roll is not None
        self.rack.deal(dice, ship=self.shown.turn, waiting=waiting, tumble=tumble)
        self._cell_dice.html = signs.cell_dice(roll.asteroid if roll else None)
        self.board.drift.html = ""
        self.code.show_program("")

    def _show_flight(self, turn: Turn) -> None:
        self.stop()
        self.busy, self._waiting, self._taken_over = True, False, False
        self.shown.fly(turn.program, [step.face for step in turn.drift])
        self.code.show_program(turn.program)
        self.board.load(turn)
        self.fly(self._stepping)
        self._on_move()

    def _stepped(self, index: int | None) -> None:
        self.code.light_die(*self.board.running)
        if index is not None:
            more = self._stepping and index + 1 < self.board.playback.length
            next_up = _("Press Step for the next move, or Fly for all the rest.") if more else ""
            self._say(self._late, self.board.words(index), next_up)

    def _landed(self) -> None:
        turn = self.shown.turns[-1]
        self.board.stop()
        self.rack.light()
        self.code.light_die()
        self._news, self._late = f"{self._late} {self.board.summary(turn)}".lstrip(), ""
        self.busy = self._stepping = False
        if self.match.game.rolled or len(self.match.game.turns) > len(self.shown.turns):
            self._say(self._news)
            self._pause()
        else:
            self.catch_up()

    def _pause(self) -> None:
        def go_on() -> None:
            self.busy = False
            self.catch_up()

        self.busy = True
        self._offer()
        self.screen.after(PAUSE_SECONDS, go_on, "pause")

    def _show_end(self) -> None:
        self._result.html = signs.result(self.match, self.shown)
        set_visible(self._end, True)
        set_visible(self._desk, False)
        self.board.mark_over(True)
        self._offer()
        news = (_("Game over."), signs.ending(self.shown), signs.verdict(self.match, self.shown))
        self._say(*news, tone="good" if self.shown.winners else "plain")

    def _arranged(self, program: Program) -> None:
        self.match.arranged = program
        self.code.show_program(program)
        self._draw_plan()
        self._say(signs.arranging_words(self.match.name(self.shown.turn), program, self.shown))
        self._on_move()

    def _draw_plan(self) -> None:
        game = self.shown
        if self._is_arranging() and game.rolled:
            plan = fly(game.world, self.rack.program, game.turn) if self.preview.value else None
            self.board.show_world(game.world, path=plan, highlight=[game.rolled.asteroid])

    def _ticked(self, left: float) -> None:
        self.match.clock = left
        self._on_move()

    def _time_is_up(self) -> None:
        self._late = _("Time is up!")
        self.fly()

    def _offer(self, *live: str) -> None:
        """New buttons come alive first, so that the keyboard's focus has somewhere to go."""
        for name in sorted(self.buttons, key=lambda name: name not in live):
            self.buttons[name].disabled = name not in live

    def _say(self, *sentences: str, tone: Tone = "plain") -> None:
        self.screen.status.say(" ".join(filter(None, sentences)), tone)
