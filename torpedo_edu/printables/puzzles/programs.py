"""Puzzles about plain programs: what they print, a missing line, a grid, and a game's loop."""

import json
import re
from collections.abc import Sequence

from torpedo_edu.course.console import Console
from torpedo_edu.course.running import Outcome, run_code
from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _
from torpedo_edu.pictures.console import console_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, stacked
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.figures import CARD, ROOMY_TYPE
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial

_BOATS = ("Orca", "Seal", "Delta", "Luna", "Nemo", "Kilo", "Echo", "Tango")
_ASK = 'input("? ")'
_SEA = 156


def what_prints(level: int, chance: StableRandom) -> Puzzle:
    """Strings and variables; then input and f-strings; then copies that are kept or lost."""
    (one, other), cell = chance.some(_BOATS, 2), chance.pick(board_cells(9))
    typed: list[str] = []
    if level == 1:
        prints = chance.shuffled(['print("boat")', "print(boat)"])
        lines = [f'boat = "{one}"', prints[0], f'boat = "{other}"', prints[1], "print(boat, 1)"]
    elif level == 2:
        first, second = chance.shuffled(["boat", "cell"])
        lines = [f"boat = {_ASK}", f"cell = {_ASK}", f'print(f"{{{first}}} {second}")']
        lines, typed = [*lines, 'print(f"{cell}-{boat}")'], [one, cell]
    else:
        first, second = chance.shuffled(['print(f"[{call}]")', "print(call)"])
        lines = [f"call = {_ASK}", "call.upper()", first, "call = call.upper()", second]
        typed = [f"{one.lower()}-{cell.lower()}"]
    question = _("What does the program print? Capitals count.")
    if typed:
        question = _("You type {answers}. What does the program print? Capitals count.")
    return _printing(question.format(answers=answers.listed(typed)), lines, typed)


def missing_line(level: int, chance: StableRandom) -> Puzzle:
    """Write the line that asks, the line that prints, or the line that tidies."""
    boats, cells = chance.some(_BOATS, 2), chance.some(board_cells(9), 2)
    word, name = chance.pick(["OK", "SOS", "OVER"]), chance.pick(["boat", "name", "call"])
    if level == 1:
        lines, gap = [f"{name} = {_ASK}", f'print("{word}", {name})'], 0
    elif level == 2:
        lines = [f"{name} = {_ASK}", f"cell = {_ASK}", f'print(f"{{cell}}: {{{name}}} {word}")']
        gap = 2
    else:
        lines, gap = [f"{name} = {_ASK}", f"{name} = {name}.strip().upper()"], 1
        lines.append(f'print(f"[{{{name}}}] {word}")')
        boats = [f"  {boat.lower()} " for boat in boats]
    tries = [[boat, cell][: 1 + (level == 2)] for boat, cell in zip(boats, cells, strict=True)]
    example = [*(("? ", each) for each in tries[0]), (_run(lines, tries[0]).output.strip(), "")]

    def drawing(palette: Palette) -> Picture:
        shown = [part for at, line in enumerate(lines) for part in _line(line, at == gap)]
        console = console_picture(example, _("For example"), palette).scaled(0.8)
        return stacked([figures.code(shown, palette, CARD, ROOMY_TYPE), console], 6)

    def judge(answer: str) -> Trial:
        for typed in tries:
            outcome = _run([*lines[:gap], answer.strip(), *lines[gap + 1 :]], typed)
            if outcome.problem:
                return Trial(False, outcome.problem.message)
            if outcome.output.strip() != (wanted := _run(lines, typed).output.strip()):
                message = _("It prints “{got}”, but it should print “{wanted}”.")
                return Trial(False, message.format(got=outcome.output.strip()[:80], wanted=wanted))
        return Trial(True, answers.right())

    return Puzzle(
        _("Write the missing line. It must work for any answers."),
        drawing,
        lines[gap],
        judge,
        _("Type one line of Python."),
        remark=_("or any line that does the same"),
        key_is_code=True,
    )


def grid_places(level: int, chance: StableRandom) -> Puzzle:
    """From sea[row][column] to a cell's name; then back; then through a loop."""
    cells = chance.some([cell for cell in board_cells(5) if cell.row != cell.column], 3)
    if level == 2:
        labels = [f"{cell}:  sea" for cell in cells]
        key = answers.listed([_place(cell) for cell in cells])
        numbers = [number - 1 for cell in cells for number in (cell.row, cell.column)]
        return Puzzle(
            _("Write each cell's two indexes. C1 is sea[0][2]."),
            lambda p: figures.card(figures.sea(5, p, side=_SEA), figures.blanks(labels, p, 166)),
            key,
            answers.numbers_are(numbers, _("The row comes first, and both count from 0.")),
            _("Type the numbers in order, with spaces."),
        )
    lines = [f'sea{_place(cell)} = "X"' for cell in cells]
    if level == 3:
        fixed, start, across = chance.number(0, 4), chance.number(0, 2), chance.number(0, 1)
        moving = f"i + {start}" if start else "i"
        place = f"[{fixed}][{moving}]" if across else f"[{moving}][{fixed}]"
        lines = ["for i in range(3):", f'    sea{place} = "X"']
        pairs = [(start + i + 1, fixed + 1) for i in range(3)]
        cells = [Cell(*pair) if across else Cell(*pair[::-1]) for pair in pairs]

    def board(palette: Palette, framed: list[Cell]) -> Picture:
        return figures.sea(5, palette, framed=framed, side=_SEA)

    return Puzzle(
        _("Draw an X where the program puts one. C1 is sea[0][2]."),
        lambda p: figures.card(board(p, []), figures.code(lines, p, 166, ROOMY_TYPE)),
        answers.listed(cells),
        answers.cells_are(cells, 5, board),
        answers.how_to_type_cells(),
        lambda palette: figures.sea(5, palette, signs=dict.fromkeys(cells, "X"), side=_SEA),
    )


def game_loop(level: int, chance: StableRandom) -> Puzzle:
    """Play a small game by hand: to the end, with few torpedoes, and with a shot fired twice."""
    first, second, *water = chance.some(board_cells(5), 7)
    shots = chance.shuffled([first, second, *water[: chance.number(1, 3)]])
    if level == 3:
        shots = [*chance.shuffled([first, first, *water[: chance.number(1, 2)]]), second]
    shots += water[3:][: 6 - len(shots)]
    limit = f" and shots < {chance.number(3, 4)}" if level == 2 else ""
    lines = [f"fleet = {json.dumps([first, second])}", "hits = 0", "shots = 0"]
    lines += [f"while hits < 2{limit}:", "    shots = shots + 1", f"    if {_ASK} in fleet:"]
    lines += ["        hits = hits + 1", "print(hits, shots)"]
    question = _("You type {answers}, for as long as it asks. What does it print?")
    return _printing(question.format(answers=answers.listed(shots)), lines, shots)


def _printing(question: str, lines: list[str], typed: Sequence[str]) -> Puzzle:
    printed = _run(lines, typed).output.splitlines()

    def drawing(palette: Palette) -> Picture:
        line = 116 if max(map(len, printed)) > 3 else 56
        room = figures.blanks([""] * len(printed), palette, line)
        plate = figures.code(lines, palette, CARD - line - 10, ROOMY_TYPE)
        return figures.side_by_side([plate, room])

    def judge(answer: str) -> Trial:
        given, wanted = (re.findall(r"[^\s,;/]+", text) for text in (answer, key))
        return answers.in_order(given, wanted, _("Follow the program one line at a time."))

    key = " / ".join(printed)
    how = _("Type what it will print, with spaces between the lines.")
    remark = _("/ starts a new line") * (len(printed) > 1)
    return Puzzle(question, drawing, key, judge, how, remark=remark)


def _run(lines: Sequence[str], typed: Sequence[str]) -> Outcome:
    with isolated(numpy=False):
        return run_code("\n".join(lines), seconds=0.1, console=Console(map(str, typed)))


def _line(line: str, missing: bool) -> list[str]:
    """A gap is two lines high, for handwriting."""
    return ["", "_" * 40] if missing else [line]


def _place(cell: Cell) -> str:
    return f"[{cell.row - 1}][{cell.column - 1}]"
