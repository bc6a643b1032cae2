"""Puzzles about naming cells."""

import re
from functools import partial

from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Cell, board_cells, cell_on_board
from torpedo_edu.language import _, languages, using_language
from torpedo_edu.notation import tidy, without_accents
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.fleets import any_fleet
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.submarines import Mark
from torpedo_edu.submarines.ocean import shot_at

SIGNS = "★♥♣♦♠"


def name_cells(level: int, chance: StableRandom) -> Puzzle:
    size, count = 4 + 2 * level, 2 + level
    columns, rows = (chance.some(range(1, size + 1), count) for _axis in range(2))
    cells = list(map(Cell, columns, rows))
    signs = dict(zip(cells, SIGNS, strict=False))

    def judge(answer: str) -> Trial:
        given = answers.read_cells(answer, size)
        hint = _("The letter is above the cell, and the number is at its left.")
        sea = partial(figures.sea, size, signs=signs, framed=given)
        return answers.in_order(given, cells, hint, sea)

    return Puzzle(
        _("Where is each sign? Write its cell: first the letter, then the number."),
        lambda p: figures.card(figures.sea(size, p, signs=signs), figures.blanks(SIGNS[:count], p)),
        answers.listed(cells),
        judge,
        answers.how_to_type_cells(),
        lambda palette: figures.sea(size, palette, signs=signs),
    )


def mark_cells(level: int, chance: StableRandom) -> Puzzle:
    size, lengths = ((6, (5,)), (8, (4, 3)), (10, (5, 4, 3)))[level - 1]
    while True:
        fleet = any_fleet(chance, size, lengths)
        gap = chance.pick(chance.pick(fleet).cells[1:-1])
        named = chance.shuffled(sorted(fleet.cells - {gap}))
        if _gaps(named, size) == [gap]:
            break

    def drawing(palette: Palette) -> Picture:
        side, room = figures.BOARD, figures.PANEL
        if size == 10:
            side, room = figures.BIG_BOARD, figures.NARROW_PANEL
        told = figures.words(answers.listed(named), palette, room, bold=True)
        gap = figures.blanks([_("Gap:")], palette, room)
        return figures.card(figures.sea(size, palette, side=side), told, gap)

    def judge(answer: str) -> Trial:
        given = cell_on_board(answer, size)
        hint = _("The gap lies between two shaded cells.")
        sea = partial(figures.sea, size, shaded=named, framed=[given])
        return answers.in_order([given], [gap], hint, sea)

    return Puzzle(
        _("Shade these cells. A submarine appears with a gap in it. Which cell is the gap?"),
        drawing,
        gap,
        judge,
        _("Type one cell, like this: {example}").format(example="B2"),
        lambda p: figures.sea(size, p, shaded=named, framed=[gap]),
    )


def _gaps(shaded: list[Cell], size: int) -> list[Cell]:
    return [
        cell
        for cell in board_cells(size)
        for ends in (("north", "south"), ("east", "west"))
        if cell not in shaded and all(cell.step(end, size) in shaded for end in ends)
    ]


def answer_shots(level: int, chance: StableRandom) -> Puzzle:
    size, lengths = ((6, (3, 2)), (6, (3, 2, 1)), (8, (4, 3, 2, 1)))[level - 1]
    fleet = any_fleet(chance, size, lengths)
    longest, *_others, shortest = fleet
    doomed = shortest if level < 3 else fleet.submarines[1]
    struck = [*doomed, *chance.some(longest, 1 if level == 1 else 2)]
    near = sorted({cell for submarine in fleet for cell in submarine.ring(size)})
    shots = chance.shuffled(struck + chance.some(near, 3 + level - len(struck)))
    ocean = shot_at(fleet, ())
    marks = [ocean.fire(cell) for cell in shots]

    def solved(palette: Palette) -> Picture:
        return figures.sea(size, palette, fleet, ocean.view)

    def judge(answer: str) -> Trial:
        hint = _("A submarine sinks only when its last cell is hit.")
        trial = answers.in_order(_read_marks(answer), marks, hint)
        return Trial(True, trial.message, (), solved) if trial.passed else trial

    return Puzzle(
        _("This is your fleet. Answer each shot in turn: miss, hit or sunk?"),
        lambda p: figures.card(figures.sea(size, p, fleet), figures.blanks(shots, p)),
        answers.listed([mark.word for mark in marks]),
        judge,
        _("Type one answer for each shot: miss, hit or sunk."),
        solved,
    )


def _read_marks(answer: str) -> list[Mark]:
    """The marks' words in any language, or their first letters in the user's."""
    known = {mark.word[0].lower(): mark for mark in Mark}
    for lang in languages():
        with using_language(lang):
            known |= {without_accents(mark.word).lower(): mark for mark in Mark}
    # A pupil may copy the shots too, and the Hungarian for a miss is two words.
    typed = " ".join(re.findall(r"\b[^\W\d_]+\b", without_accents(tidy(answer))))
    said = re.findall("|".join([*(word for word in known if " " in word), r"\w+"]), typed)
    if strangers := [word for word in said if word not in known]:
        message = _("“{text}” is not an answer to a shot. Write miss, hit or sunk.")
        raise NotationError("unknown_mark", message.format(text=excerpt(strangers[0])))
    return [known[word] for word in said]
