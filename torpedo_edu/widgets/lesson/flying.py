"""The card under a cell that flies the ship outside a task."""

from contextlib import suppress
from html import escape

from torpedo_edu.course import run_code, to_dice
from torpedo_edu.course.judges.flights import ending, line_place
from torpedo_edu.course.judges.namespace import public_names
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run, sentences
from torpedo_edu.errors import KitError
from torpedo_edu.jupyter.kernel import Names
from torpedo_edu.language import _
from torpedo_edu.pictures.dice import program_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Flight, World
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.pads import CodePad

MAX_DICE_SHOWN = 20


class FlightCard(Card):
    """Nothing is judged or saved. A short program is also shown as dice."""

    def __init__(self, source: str, world: World, names: Names, in_lesson: bool) -> None:
        super().__init__("course-flight")
        self.pad = CodePad(self, Scene(world), window=8)
        self.lay_out(*self.pad.parts)
        self.head.html = self.asleep + "<h3>" + escape(_("Free play")) + "</h3>"
        start = names.all()
        outcome = run_code(source, world, names=start)
        defined = public_names(outcome.names).items()
        names.join({name: value for name, value in defined if start.get(name) is not value})
        flight = outcome.flight or Flight(world, 0, ())
        where = line_place(outcome.lines[-1] if outcome.lines else None)
        if outcome.problem:
            self.say(str(outcome.problem), "bad")
        else:
            self.say(flight_words(flight, where))
        self.player.load(
            [Run(Scene(world, flight=flight), source, outcome.lines, output=outcome.output)]
        )
        if in_lesson:
            note = _(
                "This cell is free play, so it is not checked. To answer a task, write in the "
                "task's own cell, under its %%task line."
            )
            self.note.html = f'<p class="course-slip">{escape(note)}</p>'
        elif not outcome.problem:
            self._show_dice(source)

    def _show_dice(self, source: str) -> None:
        with suppress(KitError):
            program = to_dice(source)
            if 0 < len(program.dice) <= MAX_DICE_SHOWN:
                dice = to_svg(program_picture(program).scaled(0.8))
                label = escape(_("The same with dice:"))
                self.note.html = f"<p><b>{label}</b></p>{dice}"


def flight_words(flight: Flight, where: str) -> str:
    """Where the ship ended, and what it carries."""
    cargo = _("Cargo: {count}.").format(count=flight.world.ships[0].cargo)
    return sentences(ending(flight, where), cargo)
