"""Puzzles about values that change."""

from typing import Any

from torpedo_edu.language import _
from torpedo_edu.pictures.dice import DIE
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, stacked
from torpedo_edu.pictures.space import BOARD, fuel_picture
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom
from torpedo_edu.spaceship import Die, Game, Rules
from torpedo_edu.spaceship.dice import parse_dice

_FACES = parse_dice("F F R L P fuel")


def fuel_marker(level: int, chance: StableRandom) -> Puzzle:
    """Follow the fuel marker over some rolls. At level 3 the last would take it below 0."""
    start = 11 if level < 3 else chance.number(7, 9)
    while True:
        rolls = [[chance.pick(_FACES) for _die in range(10)] for _roll in range(3 + (level > 1))]
        burnt = [roll.count(Die.FUEL) for roll in rolls]
        if sum(burnt[:-1]) < start and (sum(burnt) > start if level == 3 else 3 < sum(burnt) < 11):
            break
    game, readings = Game(players=1, rules=Rules(fuel=start), seed=0), []
    for roll in rolls:
        game.roll(dice=roll)
        readings.append(game.fuel)
        if not game.over:
            game.fly("")

    def drawing(palette: Palette, solved: bool = False) -> Picture:
        rows: list[list[str | Picture]] = [[_("The roll"), _("Fuel left")]]
        rows += [
            [figures.dice(roll, palette, 10, DIE / 2), str(left) * solved]
            for roll, left in zip(rolls, readings, strict=True)
        ]
        track = fuel_picture(start, palette=palette).scaled(figures.CARD / BOARD)
        return stacked([track, figures.table(rows, (246, 82), palette, 31)], 6)

    return Puzzle(
        _("Each fuel die moves the marker down by one. Write where it stands after each roll."),
        drawing,
        answers.listed(readings),
        answers.numbers_are(readings, _("Go on from the last number. Fuel never goes below 0.")),
        answers.how_to_type_numbers(len(readings)),
        lambda palette: drawing(palette, solved=True),
    )


def trace_variables(level: int, chance: StableRandom) -> Puzzle:
    """Trace fuel and cargo through lines of Python. Level 2 copies a value, and 3 has a loop."""
    lines = [f"fuel = {chance.number(9, 12)}", f"cargo = {chance.number(0, 2)}"]
    burn, gain = f"fuel = fuel - {chance.number(1, 2)}", f"cargo = cargo + {chance.number(1, 3)}"
    if level == 1:
        lines += [*chance.shuffled([burn, gain]), f"fuel = fuel - {chance.number(2, 4)}"]
    elif level == 2:
        lines += [gain, *chance.shuffled([burn, "fuel = fuel - cargo", "cargo = cargo + 1"])]
    else:
        lines += [f"for i in range({chance.number(3, 4)}):", f"    {burn}", f"    {gain}"]
    values: dict[str, Any] = {}
    exec("\n".join(lines), values)
    last = [values["fuel"], values["cargo"]]

    def drawing(palette: Palette) -> Picture:
        rows = [["fuel", "cargo"], *[["", ""]] * 6]
        table = figures.table(rows, (66, 66), palette, 27)
        return figures.side_by_side([figures.code(lines, palette, 186), table])

    return Puzzle(
        _("Follow the lines, and write each new value in the table. What are the last values?"),
        drawing,
        f"fuel = {last[0]}, cargo = {last[1]}",
        answers.numbers_are(last, _("Work out the right side first, with the newest values.")),
        _("Type the last value of fuel, then of cargo."),
        lambda palette: figures.code(lines, palette, 186),
    )
