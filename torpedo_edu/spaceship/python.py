"""A dice program written as Python."""

from typing import NamedTuple

from torpedo_edu.spaceship.dice import Die
from torpedo_edu.spaceship.program import Program

CALLS = {
    Die.FORWARD: "forward",
    Die.RIGHT: "turn_right",
    Die.LEFT: "turn_left",
    Die.PROCEDURE: "procedure",
}


class CodeLine(NamedTuple):
    """A line of Python, with the slot or the place in the tray of the die that it stands for."""

    text: str
    slot: int | None = None
    tray_slot: int | None = None


def python_lines(program: Program | str) -> list[CodeLine]:
    """One call for each die, with the tray as a `def`."""
    program = Program.parse(program)
    lines = []
    if program.tray or Die.PROCEDURE in program.slots:
        body = [CodeLine(f"    {CALLS[die]}()", None, at) for at, die in enumerate(program.tray)]
        lines = [CodeLine("def procedure():"), *(body or [CodeLine("    pass")]), CodeLine("")]
    return lines + [CodeLine(f"{CALLS[die]}()", slot) for slot, die in enumerate(program.slots)]


def to_python(program: Program | str) -> str:
    """The same program as Python source."""
    return "\n".join(line.text for line in python_lines(program))
