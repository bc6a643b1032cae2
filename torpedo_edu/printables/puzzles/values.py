"""Puzzles about values: variables that change, and lists of cells."""

import json
import re
from typing import Any

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.language import _
from torpedo_edu.notation import tidy
from torpedo_edu.pictures.dice import DIE
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, stacked
from torpedo_edu.pictures.space import BOARD, fuel_picture
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.fleets import any_fleet
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.spaceship import Die, Game, Rules
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.submarines import Submarine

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
        _("Type the numbers in order, with spaces."),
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


def _cell_list(
    question: str, size: int, shown: list[Submarine], signs: dict[Cell, str], wanted: list[Cell]
) -> Puzzle:
    def board(palette: Palette, framed: list[Cell]) -> Picture:
        return figures.sea(size, palette, shown, signs=signs, framed=framed)

    return Puzzle(
        question,
        lambda p: figures.card(board(p, []), figures.blanks(["[", "", "", ""], p)),
        json.dumps(wanted),
        answers.cells_are(wanted, size, board),
        answers.how_to_type_cells(),
        lambda palette: board(palette, wanted),
        _("in any order"),
    )


def list_cells(level: int, chance: StableRandom) -> Puzzle:
    """Write a submarine as a list: the only one, the longest, or a whole fleet."""
    size, lengths = ((6, (chance.number(3, 4),)), (10, (5, 4, 3, 2)), (8, (3, 2, 2, 1)))[level - 1]
    fleet = list(any_fleet(chance, size, lengths))
    question = (
        _('Write the submarine as a list of its cells, like ["A1", "B1"].'),
        _('Write the longest submarine as a list of its cells, like ["A1", "B1"].'),
        _('Write one list of all the cells of this fleet, like ["A1", "B1"].'),
    )[level - 1]
    wanted = [cell for submarine in fleet[: 4 if level == 3 else 1] for cell in submarine]
    return _cell_list(question, size, fleet, {}, wanted)


def neighbours(level: int, chance: StableRandom) -> Puzzle:
    """List a cell's neighbours: in open water, at the edge, then with the corners too."""
    cell = chance.pick(
        cell for cell in board_cells(8) if (len(cell.neighbours(8)) == 4) == (level == 1)
    )
    if level < 3:
        question = _("List the cells that share a side with the star's cell.")
        return _cell_list(question, 8, [], {cell: "★"}, cell.neighbours(8))
    question = _("List the cells that touch the star's cell, at a side or a corner.")
    return _cell_list(question, 8, [], {cell: "★"}, cell.ring(8))


def list_index(level: int, chance: StableRandom) -> Puzzle:
    """Work out indexes and lengths: from 0, after `append`, then in a list of lists."""
    long, short = (list(submarine) for submarine in any_fleet(chance, 9, (4, 2)))
    first, second = chance.some(range(3), 2)
    if level == 1:
        lines = [f"sub = {json.dumps(long)}"]
        asked = [f"sub[{first}]", f"sub[{second + (second == 2)}]", "len(sub)"]
    elif level == 2:
        lines = [f"sub = {json.dumps(long[:3])}", f'sub.append("{long[3]}")']
        asked = [f"sub[{first}]", "sub[-1]", "len(sub)", f"sub[{second}]"]
    else:
        lines = [f"fleet = [{json.dumps(long)},", f"         {json.dumps(short)}]"]
        asked = [f"fleet[0][{first}]", f"fleet[1][{second % 2}]", "len(fleet)", "len(fleet[0])"]
    names: dict[str, Any] = {}
    exec("\n".join(lines), names)
    values = [str(eval(expression, names)) for expression in asked]

    def drawing(palette: Palette) -> Picture:
        shown = figures.code(lines, palette, figures.CARD)
        return stacked([shown, figures.blanks(asked, palette, figures.CARD - 100)], 4)

    def judge(answer: str) -> Trial:
        given = re.findall(r"\b[A-Z]?[0-9]+|\b[A-Z] [0-9]+", tidy(answer).upper())
        hint = _("Places in a list are counted from 0.")
        return answers.in_order([each.replace(" ", "") for each in given], values, hint)

    return Puzzle(
        _("What is the value of each expression?"),
        drawing,
        answers.listed(values),
        judge,
        _("Type the values in order, like this: {example}").format(example="B2 C5 7"),
    )
