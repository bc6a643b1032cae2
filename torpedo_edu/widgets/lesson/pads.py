"""The ways to give an answer without typing in the cell. Each turns clicks into its text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

from torpedo_edu.course.judges.clicks import FleetJudge
from torpedo_edu.course.judges.predictions import PredictionJudge
from torpedo_edu.course.scene import Scene, cells_on
from torpedo_edu.course.verdict import Run, Verdict
from torpedo_edu.grid import Cell, Heading
from torpedo_edu.language import _
from torpedo_edu.spaceship import Die, Program, Rules
from torpedo_edu.submarines import Fleet
from torpedo_edu.widgets.base.controls import AnswerBox, Html, action_button, row, set_visible
from torpedo_edu.widgets.base.rack import CodePanel, DiceRack
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.player import Pointer

_HEADING_ICONS = dict(zip(Heading, ("up", "right", "down", "left"), strict=True))
_WAYS = {"ArrowUp": -1, "ArrowDown": 1, "up": -1, "down": 1}


class Pad:
    """`advice` says what to do, and `go` labels the button that sends the `answer`, if any."""

    def __init__(self, card: Card, scene: Scene, advice: str, go: str = "") -> None:
        self.card, self.scene, self.advice, self.go = card, scene, advice, go
        self.parts: list[Any] = []
        self.answer = ""

    def put(self, answer: str) -> None:
        """Show this answer, or raise a KitError if it cannot be shown."""
        self.answer = answer

    def light(self, run: Run, index: int | None) -> None:
        """Light the line or the die of this step."""

    def completed(self, answer: str) -> str:
        """The answer with all that its judge needs to know; or raise a KitError."""
        return answer

    def judged(self, answer: str, verdict: Verdict) -> None:
        """Keep what came of it."""

    def refresh(self) -> None:
        """Draw what depends on the pupil's record."""

    def edited(self) -> None:
        """Back to the start, as the last run no longer fits the answer."""
        self.card.calm()
        self.card.player.show(self.scene)
        self.light(Run(self.scene), None)
        self.card.say(self.advice)
        self.card.edited()


class CellPad(Pad):
    """Cells are picked on the board: one, or any number."""

    def __init__(self, card: Card, scene: Scene, several: bool) -> None:
        one = _("Click a cell on the board, then press Check.")
        many = _("Click the cells on the board, then press Check. Click one again to unmark it.")
        super().__init__(card, scene, many if several else one, _("Check"))
        self._several, self._cells = several, set[Cell]()
        self.pointer = Pointer(card.player, scene, self.pick, self.edited)

    def pick(self, cell: Cell) -> None:
        self.put(" ".join(self._cells ^ {cell}) if self._several else cell)
        self.edited()

    def put(self, answer: str) -> None:
        self._cells = set(cells_on(answer, self.scene.board_size))
        self.answer = " ".join(sorted(self._cells))

    def edited(self) -> None:
        self.card.calm()
        marked = (*self.scene.highlight, *self._cells)
        # A task's own frames would hide the student's, so the cursor shows the choice there.
        chosen = min(self._cells) if self.scene.highlight and len(self._cells) == 1 else None
        self.card.player.show(replace(self.scene, highlight=marked), self.pointer.cursor or chosen)
        self.light(Run(self.scene), None)
        # Naming the cells would give away a task that asks where a named cell is.
        count = _("Marked: {count}.").format(count=len(self._cells))
        self.card.say(f"{self.advice} {count}" if self._several and self._cells else self.advice)
        self.card.edited()


class ChoicePad(Pad):
    """A heading or a number is picked from a row of buttons."""

    def __init__(self, card: Card, scene: Scene, choices: dict[str, tuple[str, str]]) -> None:
        super().__init__(card, scene, _("Choose your answer, then press Check."), _("Check"))
        self._choices = choices
        self._buttons = Html(css="course-choices", on_action=card.guarded(self.pick))
        self.parts = [self._buttons]

    def pick(self, choice: str) -> None:
        self.put(choice)
        self.edited()

    def put(self, answer: str) -> None:
        self.answer = answer
        self._buttons.html = "".join(
            button(choice, *face, pressed=choice == answer)
            for choice, face in self._choices.items()
        )


class TextPad(Pad):
    """A line of text is typed on the card. An `eager` one tells the card of each key."""

    eager = False

    def __init__(self, card: Card, scene: Scene) -> None:
        super().__init__(card, scene, _("Type what it will print, with spaces between the lines."))
        self.entry = AnswerBox(_("Check"), card.guarded(self._typed), card.guarded(self._enter))
        self.entry.ask(_("Your answer"), _("Your answer"))
        self.parts = [self.entry]

    def put(self, answer: str) -> None:
        self.answer = " ".join(answer.split())
        self.entry.write(self.answer)

    def _typed(self) -> None:
        if self.eager:
            self.answer = self.entry.text
            self.edited()

    def _enter(self) -> None:
        self.answer = self.entry.text
        self.card.act("go")


class DicePad(Pad):
    """The rack, and beside it the same program as Python."""

    def __init__(
        self, card: Card, scene: Scene, supply: Iterable[Die], rules: Rules, python: bool = True
    ) -> None:
        advice = _("Click dice to put them in the slots, or to take them out. Then press Fly!")
        super().__init__(card, scene, advice, _("Fly!"))
        self._supply = tuple(supply)
        self.rack = DiceRack(card, rules, self._supply, self._set)
        self.code = CodePanel(css="course-code", window=10)
        set_visible(self.code, python)
        self.parts = [row(self.rack, self.code, css="space-bench course-bench")]

    def put(self, answer: str) -> None:
        program = Program.parse(answer)
        self.rack.deal(self._supply, program)
        self.code.show_program(program)
        self.answer = str(program)

    def light(self, run: Run, index: int | None) -> None:
        flight = run.scene.flight
        if flight and run.scene.program and run.scene.program != self.rack.program:
            # A typed answer may hold more dice than were offered.
            extra = Counter(run.scene.program.dice) - Counter(self._supply)
            self._supply += tuple(extra.elements())
            self.put(str(run.scene.program))
        step = flight.steps[index] if flight and index is not None else None
        places = (step.slot, step.tray_slot) if step else (None, None)
        self.rack.light(*places)
        self.code.light_die(*places)

    def _set(self, program: Program) -> None:
        self.answer = str(program)
        self.code.show_program(program)
        self.edited()


class CodePad(Pad):
    """Python that was typed in the cell. It is shown only while a flight runs through it."""

    def __init__(self, card: Card, scene: Scene, window: int = 10) -> None:
        advice = _("Write your program, then run it.")
        super().__init__(card, scene, advice)
        self.code = CodePanel(css="course-code course-numbered", window=window)
        self.parts = [self.code]

    def light(self, run: Run, index: int | None) -> None:
        set_visible(self.code, bool(run.lines))
        self.code.show(run.code, run.lines[index] if run.lines and index is not None else None)


class FleetPad(Pad):
    """Submarines are moved from the dock to the grid."""

    def __init__(self, card: Card, judge: FleetJudge) -> None:
        from torpedo_edu.widgets.base.placing import Placing  # most lessons never need it

        super().__init__(card, Scene(), "")
        self.placing = Placing(card, judge.rules, self._ready, marked=judge.scenes[0].highlight)
        self.parts = [self.placing]

    def put(self, answer: str) -> None:
        fleet = Fleet.parse(answer, self.placing.rules) if answer else ()
        self.placing.lay_out(dict(enumerate(fleet)))
        self.answer = answer

    def edited(self) -> None:
        self.card.calm()
        self.placing.refresh()

    def _ready(self, fleet: Fleet) -> None:
        self.answer = str(fleet)
        self.card.act("go")


def prediction_pad(card: Card, judge: PredictionJudge) -> Pad:
    """The pad that suits the question. It shows no flight, which would be the answer."""
    scene = replace(judge.scenes[0], flight=None)
    if judge.question == "cell":
        return CellPad(card, scene, several=False)
    if judge.question == "heading":
        faces = {str(way): (way.word, f"arrow-{icon}") for way, icon in _HEADING_ICONS.items()}
        return ChoicePad(card, scene, faces)
    if judge.question == "cargo" and scene.world:
        most = max(5, len(scene.world.asteroids) + scene.world.ships[0].cargo)
        return ChoicePad(card, scene, {str(n): (str(n), "") for n in range(most + 1)})
    return TextPad(card, scene)


class AskedProgram:
    """The dice or the code that a prediction is about. It lights up once it is answered."""

    def __init__(self, card: Card, judge: PredictionJudge, python: bool) -> None:
        program = None if judge.code else judge.scenes[0].program
        self._dice = None
        if program:
            rules = Rules(slots=len(program.slots), procedure_slots=len(program.tray))
            self._dice = DicePad(card, judge.scenes[0], program.dice, rules, python)
            self._dice.put(str(program))
            self._dice.rack.enable(False)
            self.part = self._dice.parts[0].add_class("course-asked")
        else:
            self.part = CodePanel(judge.code, "course-code course-numbered", window=40)

    def light(self, run: Run, index: int | None) -> None:
        if self._dice:
            self._dice.light(run, index)
        else:
            self.part.light(run.lines[index] if run.lines and index is not None else None)


class LinesPad(Pad):
    """Lines are known by their first place, so that a late click cannot move another."""

    def __init__(self, card: Card, scene: Scene) -> None:
        advice = _("Drag the lines into order, or move them with the arrows. Then press Check.")
        super().__init__(card, scene, advice, _("Check"))
        self._lines: list[str] = []
        self._order: list[int] = []
        self._list = Html(
            css="course-lines",
            on_action=card.guarded(lambda action: self.move(action, action.split(":")[0])),
            on_key=card.guarded(self.move),
            on_drop=card.guarded(lambda action, place: self.drop(action, int(place))),
        )
        self.parts = [self._list]

    def put(self, answer: str) -> None:
        self._lines = answer.splitlines()
        self._order = list(range(len(self._lines)))
        self.answer = answer
        self._draw()

    def move(self, action: str, way: str) -> None:
        """Move the line of "line:2" one place "up" or "down"."""
        if way in _WAYS:
            self.drop(action, self._order.index(int(action.split(":")[1])) + _WAYS[way])

    def drop(self, action: str, place: int) -> None:
        """Put the line of "line:2" in this place."""
        line = int(action.split(":")[1])
        self._order.remove(line)
        self._order.insert(max(0, place), line)
        self.answer = "\n".join(self._lines[each] for each in self._order)
        self.edited()

    def light(self, run: Run, index: int | None) -> None:
        self._draw(run.lines[index] if index is not None and index < len(run.lines) else None)

    def _draw(self, lit: int | None = None) -> None:
        rows = []
        for place, line in enumerate(self._order):
            arrows = "".join(
                action_button(f"{way}:{line}", sign, "", 'tabindex="-1"', label)
                for way, label, sign in (("up", _("Move up"), "▲"), ("down", _("Move down"), "▼"))
            )
            code = escape(self._lines[line])
            code = action_button(f"line:{line}", code, "course-line", "data-drag")
            css, number = "course-lit" * (place + 1 == lit), f"<span>{place + 1}</span>"
            rows.append(f'<li data-drop="{place}" class="{css}">{number}{code}{arrows}</li>')
        self._list.html = f"<ol>{''.join(rows)}</ol>"
