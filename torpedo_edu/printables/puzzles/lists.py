"""Puzzles about lists of cells."""

import json
import re
from typing import Any

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.language import _
from torpedo_edu.notation import tidy
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, stacked
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.printables.puzzles.small_fleets import any_fleet
from torpedo_edu.submarines import Submarine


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
