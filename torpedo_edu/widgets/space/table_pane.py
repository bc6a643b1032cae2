"""The companion while a game goes on: it asks for the real dice, and shows what they do."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.pictures.dice import die_picture, drift_picture
from torpedo_edu.pictures.space import cell_at
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Drift, Program, fly
from torpedo_edu.spaceship.dice import parse_dice, parse_drift, spell
from torpedo_edu.spaceship.game import Turn
from torpedo_edu.spaceship.play.table_game import (
    Awaited,
    CrewedTable,
    TableGame,
    cells_in,
    drift_in,
)
from torpedo_edu.widgets.base.controls import (
    AnswerBox,
    Html,
    action_button,
    column,
    dropdown,
    row,
    set_visible,
)
from torpedo_edu.widgets.base.rack import DiceRack
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space import signs
from torpedo_edu.widgets.space.board import Board
from torpedo_edu.widgets.space.commentary import flight_words, turn_remarks

CELL_QUESTIONS = (Awaited.FIRST_ASTEROIDS, Awaited.BIG_ASTEROIDS, Awaited.ASTEROID)


class TablePane:
    """Clicks only write the answer's text, so that clicking and typing are one and the same."""

    def __init__(self, screen: Screen, match: CrewedTable, save: Any, new: Any) -> None:
        self.screen, self.match = screen, match
        rules, guarded = match.game.rules, screen.guarded
        self.rack = DiceRack(screen, rules, on_change=self._arranged)
        self.board = board = Board(screen, self.match, self.rack, self._stepped, self._landed)
        board.surface.listen(press=guarded(self._pressed))
        self.entry: AnswerBox = AnswerBox(_("OK"), guarded(self._typed), guarded(self.confirm))
        self._faces = Html(css="space-faces", on_action=guarded(self.add))
        self._result = Html(css="space-result")
        self.dispute = Dispute(screen, board, lambda: self._ask(match.typed))
        self._undo = screen.button(_("Undo"), self.undo, "space-undo", "undo")
        self._replay = screen.button(_("Settle a dispute"), self.replay, "space-dispute", "gavel")
        self._save = save
        self._tools = row(self._undo, self._replay, self._save, new, css="space-table-tools")
        self._top = column(
            board.crews, row(board.gauge, board.goal, css="space-line"), css="space-state"
        )
        desk = column(
            self._top,
            self._result,
            screen.status,
            row(self.rack, self._faces, board.drift, css="space-bench"),
            self.entry,
            self.dispute.widget,
            self._tools,
            css="space-desk",
        )
        self.widget = board.stage(board.surface, desk)
        self._ask(match.typed)

    @property
    def table(self) -> TableGame:
        return self.match.table

    def confirm(self) -> None:
        before, self.match.table = self.table, self.table.answer(self.entry.text)
        turns = self.table.game.turns
        if len(turns) == len(before.game.turns):
            self._ask()
            return
        turn = turns[-1]
        self._ask(news=self.board.summary(turn))
        self.board.load(turn)
        self.board.playback.play()

    def undo(self) -> None:
        """Ask the last question again, with its answer ready to be put right."""
        if self.table.before:
            answer, self.match.table = self.table.last_answer, self.table.before
            self._ask(answer)

    def replay(self) -> None:
        """Go through the flights step by step."""
        for part in (self.entry, self._faces, self._tools, self._result):
            set_visible(part, False)
        for part in (self._top, self.rack):
            set_visible(part, True)
        self.board.mark_over(False)
        self.dispute.open(self.table.game.turns)

    def add(self, word: str) -> None:
        """Add a die or a cell to the answer; with "", take the last one away."""
        table, text = self.table, self.entry.text
        if table.question in CELL_QUESTIONS:
            words: Sequence[str] = cells_in(f"{text} {word}")[-table.wanted :]
        elif table.question is Awaited.DRIFT:
            words = [face.letter for face in drift_in(text) + parse_drift(word)]
        elif table.question is Awaited.DICE:
            words = [die.letter for die in parse_dice(text) + parse_dice(word)][: table.wanted]
        else:
            return
        self.entry.write(" ".join(words if word else words[:-1]))
        self._typed()

    def _ask(self, text: str = "", news: str = "") -> None:
        table, question = self.table, self.table.question
        self.match.game = table.game
        self.dispute.close()
        self._undo.disabled, self._replay.disabled = not table.before, not table.game.turns
        self._save.disabled = not table.is_set_up
        self._result.html = "" if question else signs.result(self.match, table.game)
        self._faces.html = self._face_buttons()
        self.board.drift.html = ""
        for part in (self._tools, self._result):
            set_visible(part, True)
        for part in (self.entry, self._faces, self._top, self.rack):
            set_visible(part, question is not None)
        self.board.mark_over(question is None)
        prompt, example = self._prompt()
        self.screen.status.say(f"{news} {prompt}".strip())
        self.entry.ask(prompt, example, text)
        self._typed()

    def _prompt(self) -> tuple[str, str]:
        """What to ask, and an example of an answer."""
        table = self.table
        match table.question:
            case Awaited.FIRST_ASTEROIDS:
                words = _("Where are the first asteroids? Click or type the cells ({count}).")
                example = "C3 D4"
            case Awaited.BIG_ASTEROIDS:
                words = _("Where are the big asteroids? Click or type the cells ({count}).")
                example = "E4"
            case Awaited.DICE:
                words = _("{name} rolls. Click or type what the dice show ({count}).")
                example = spell(parse_dice("F F R L P fuel")) + " …"
            case Awaited.ASTEROID:
                return _("Where does the new asteroid land? Click or type the cell."), "B2"
            case Awaited.PROGRAM:
                words = _("{name} flies. Click the dice in order, or type the program.")
                example = Program("PRP", "FF").spelled
            case Awaited.DRIFT:
                words = _("Roll the drift die for each big asteroid. Click or type what it shows.")
                example = f"+2 {Drift.NORTH.letter} {Drift.WEST.letter}"
            case None:
                return _("Game over.") + " " + signs.ending(table.game), ""
        return words.format(name=self.match.name(table.game.turn), count=table.wanted), example

    def _face_buttons(self) -> str:
        if self.table.question is Awaited.DICE:
            faces = {die.letter: die_picture(die) for die in self.table.game.rules.faces}
        elif self.table.question is Awaited.DRIFT:
            faces = {face.letter: drift_picture(face) for face in Drift}
        else:
            return ""
        buttons = [
            action_button(letter, to_svg(picture), "kit-repeats", label=picture.description)
            for letter, picture in faces.items()
        ]
        erase = action_button("", "⌫", "kit-repeats", label=_("Take the last die away"))
        return "".join(buttons) + erase

    def _typed(self) -> None:
        """Show the answer so far. While it cannot be read, the last one that could stays up."""
        table, text = self.table, self.entry.text
        game, world = table.game, table.world
        self.board.show_game(game)
        with suppress(KitError), self.rack.hold_sync():
            self.rack.enable(table.question is Awaited.PROGRAM)
            dice = (
                parse_dice(text)[: table.wanted] if table.question is Awaited.DICE else table.dice
            )
            self.rack.deal(dice, table.program, ship=game.turn, waiting=game.rules.dice - len(dice))
            if table.question is Awaited.PROGRAM:
                self.rack.place(text)
        marks: dict[str, object] = {}
        with suppress(KitError):
            if table.question in CELL_QUESTIONS:
                cells = cells_in(text)
                if table.question is Awaited.BIG_ASTEROIDS:
                    world = replace(world, big_asteroids=tuple(cells))
                else:
                    world = replace(world, asteroids=(*world.asteroids, *cells))
                marks = {"highlight": cells}
            elif table.question is Awaited.DRIFT:
                flight = fly(world, table.program or "", table.game.turn)
                self.board.drift.html = signs.drift_dice(drift_in(text))
                world, marks = flight.world, {"path": flight}
        self.board.show_world(world, **marks)
        self.match.typed = text

    def _arranged(self, program: Program) -> None:
        self.entry.write(program.spelled)
        self.match.typed = self.entry.text

    def _pressed(self, x: float, y: float) -> None:
        cell = cell_at(x, y)
        if cell and self.table.question in CELL_QUESTIONS and not self.dispute.is_open:
            self.add(cell)

    def _stepped(self, index: int | None) -> None:
        if self.dispute.is_open:
            self.dispute.explain(index)

    def _landed(self) -> None:
        if not self.dispute.is_open:
            self.rack.light()
            self.board.show_game(self.table.game)


class Dispute:
    """It borrows the board until `done` is pressed, and changes nothing in the game."""

    def __init__(self, screen: Screen, board: Board, done: Callable[[], object]) -> None:
        self._screen, self._board = screen, board
        self._turns: Sequence[Turn] = ()
        self.is_open = False
        self.choice = dropdown(_("Flight"), (), "space-flight")
        self.choice.observe(screen.guarded(lambda _change: self._load()), "value")
        back = board.playback.button("back", "space-back")
        step = board.playback.button("step", "space-step kit-primary kit-focus")
        self.widget = column(
            row(step, back, screen.button(_("Back to the game"), done, "space-return")),
            self.choice,
            css="space-settling",
        )

    def open(self, turns: Sequence[Turn]) -> None:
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
            words = f"{flight_words(turn.flight, turn.drift, board.match.names)} {words}"
        else:
            words = _("House rule: an empty program is a pass, and an empty tray does nothing.")
        self._screen.status.say(words)

    def _load(self) -> None:
        if self.is_open:
            self._board.load(self._turns[self.choice.value])
