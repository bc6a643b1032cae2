"""Puzzles about searching the sea, and about what the marks tell."""

import re
from collections.abc import Iterable
from functools import partial

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.language import _
from torpedo_edu.notation import tidy
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, beside
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.fleets import any_fleet
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.submarines import Submarine, bots
from torpedo_edu.submarines.ocean import shot_at

SIZE = 6


def _diagonals(every: int, shift: int = 0) -> list[Cell]:
    return [cell for cell in board_cells(SIZE) if (cell.column + cell.row + shift) % every == 0]


def count_shots(level: int, chance: StableRandom) -> Puzzle:
    """Count a search's shots: row by row to a hit, to the last wreck, or in a pattern."""
    pattern = _diagonals(2) if level == 3 else list(board_cells(SIZE))
    while True:
        fleet = any_fleet(chance, SIZE, (3, 2))
        hits = [at for at, cell in enumerate(pattern, 1) if cell in fleet.cells]
        if hits[0] > 4:
            break
    shots = pattern[: hits[-1] if level == 2 else hits[0]]
    shaded = pattern if level == 3 else []
    question = (
        _("A bot shoots row by row: A1, B1, C1 and so on. Count its shots, up to its first hit."),
        _("A bot shoots row by row: A1, B1, C1 and so on. How many shots sink the whole fleet?"),
        _("A bot shoots row by row, at the shaded cells only. Count up to its first hit."),
    )[level - 1]

    def judge(answer: str) -> Trial:
        given = answers.read_numbers(answer)
        view = shot_at(fleet, pattern[: int(min(max(given[0], 0), len(pattern)))]).view
        sea = partial(figures.sea, SIZE, submarines=fleet, view=view, shaded=shaded)
        hint = _("This is the sea after that many shots.")
        return answers.in_order(given, [len(shots)], hint, sea)

    return Puzzle(
        question,
        lambda p: figures.card(
            figures.sea(SIZE, p, fleet, shaded=shaded), figures.blanks([_("Shots:")], p)
        ),
        str(len(shots)),
        judge,
        _("Type one number."),
        lambda p: figures.sea(SIZE, p, fleet, shot_at(fleet, shots).view, shaded=shaded),
        _("the last is at {cell}").format(cell=shots[-1]),
    )


def _berths(starts: Iterable[Cell], length: int) -> list[Submarine]:
    return [Submarine(cell, length, across) for cell in starts for across in (True, False)]


def _hiding_place(pattern: list[Cell], length: int) -> Submarine | None:
    berths = _berths(board_cells(SIZE), length)
    hidden = (each for each in berths if each.end.on_board(SIZE) and not set(each) & set(pattern))
    return next(hidden, None)


def sure_pattern(level: int, chance: StableRandom) -> Puzzle:
    """Pick the pattern that must hit a submarine of 2, 3 or 4, with the fewest shots."""
    length = level + 1
    shift = chance.number(0, 11)
    best, sparse = _diagonals(length, shift), _diagonals(length + 1, shift)
    stripes = [cell for cell in board_cells(SIZE) if (cell.row + shift) % length == 0]
    third = chance.pick([stripes, _diagonals(max(2, length - 1), shift)]) if level > 1 else stripes
    patterns = chance.shuffled([best, sparse, third])

    def drawing(palette: Palette) -> Picture:
        boards = [figures.sea(SIZE, palette, shaded=each, side=104) for each in patterns]
        return beside(figures.numbered(boards, palette), 8)

    def judge(choice: int) -> Trial:
        chosen = patterns[choice]
        if hidden := _hiding_place(chosen, length):
            message = _("A submarine can hide from that pattern, here: {cells}.")
            sea = partial(figures.sea, SIZE, submarines=[hidden], shaded=chosen)
            return Trial(False, message.format(cells=hidden), drawing=sea)
        if len(chosen) > len(best):
            return Trial(False, _("That one is sure to hit, but another needs fewer shots."))
        return Trial(True, answers.right())

    question = _(
        "Which pattern is sure to hit a submarine of length {length}, with the fewest shots?"
    )
    return answers.one_of(
        3,
        patterns.index(best),
        question.format(length=length),
        drawing,
        judge,
        lambda palette: figures.sea(SIZE, palette, shaded=best),
        _("shots: {count}").format(count=len(best)),
    )


def next_shot(level: int, chance: StableRandom) -> Puzzle:
    """List the best next shots: beside one hit, at the ends of two, then near a wreck."""
    while True:
        fleet = any_fleet(chance, SIZE, (4, 2))
        long, short = fleet
        at = chance.number(0, 2)
        hits = long.cells[at : at + (2 if level == 2 else 1)]
        water = [cell for cell in board_cells(SIZE) if cell not in fleet.cells]
        wreck = short.cells if level == 3 else ()
        view = shot_at(fleet, [*chance.some(water, 5), *wreck, *hits]).view
        wanted = sorted(bots.line_ends(view) or bots.beside_hits(view))
        ruled_out = [cell for cell in hits[0].neighbours(SIZE) if cell in view.known_water]
        teaches = level < 3 or any(cell not in view for cell in ruled_out)
        possible = {*hits, *bots.open_water(view)}
        room = [set(berth) for berth in _berths(possible, 4) if set(berth) <= possible]
        # A careful pupil would rightly leave out a cell where the submarine has no room.
        if teaches and all(any({*hits, cell} <= berth for berth in room) for cell in wanted):
            break

    def sea(palette: Palette, framed: list[Cell]) -> Picture:
        return figures.sea(SIZE, palette, view=view, framed=framed)

    return Puzzle(
        _("A submarine is hit, but not sunk. List every cell beside a hit where it may go on."),
        lambda palette: figures.card(sea(palette, []), figures.blanks(["", ""], palette)),
        answers.listed(wanted),
        answers.cells_are(wanted, SIZE, sea),
        answers.how_to_type_cells(),
        lambda palette: sea(palette, wanted),
    )


def known_water(level: int, chance: StableRandom) -> Puzzle:
    """Shade the rings around one, two or three wrecks, and count the cells."""
    size, lengths = ((6, (chance.number(2, 3),)), (6, (3, 1)), (8, (4, 2, 1)))[level - 1]
    fleet = any_fleet(chance, size, lengths)
    view = shot_at(fleet, sorted(fleet.cells)).view
    water = sorted(view.known_water)

    def sea(palette: Palette, shaded: list[Cell]) -> Picture:
        return figures.sea(size, palette, view=view, shaded=shaded)

    def judge(answer: str) -> Trial:
        if re.search(r"\b[a-z] ?[0-9]", tidy(answer)):
            return answers.cells_are(water, size, sea)(answer)
        hint = _("Count the corners too, and count no cell twice.")
        return answers.in_order(answers.read_numbers(answer), [len(water)], hint)

    return Puzzle(
        _("Submarines never touch. Shade every cell that must be water. How many are there?"),
        lambda p: figures.card(sea(p, []), figures.blanks([_("Shaded:")], p)),
        str(len(water)),
        judge,
        _("Type one number."),
        lambda palette: sea(palette, water),
    )


def follow_strategy(level: int, chance: StableRandom) -> Puzzle:
    """Follow hunt and target to the letter. Level 3 skips the cells that touch a wreck."""
    count = 3 + level
    while True:
        fleet = any_fleet(chance, SIZE, (3, 2))
        first = chance.pick(fleet.submarines[level != 2])
        ocean, skipped = shot_at(fleet, [first]), False
        start = ocean.view
        for _shot in range(count):
            view = ocean.view
            near = sorted(cell for hit in view.hits for cell in hit.neighbours(SIZE))
            order = [cell for cell in [*near, *view.untried] if cell not in view]
            allowed = [cell for cell in order if level < 3 or cell not in view.known_water]
            skipped |= allowed[0] != order[0]
            ocean.fire(allowed[0])
        if ocean.view.wrecks and skipped == (level == 3):
            break
    shots = list(ocean.shots[1:])
    steps = [
        _("If a hit is not sunk, try a cell that shares a side with a hit."),
        _("If not, try any new cell."),
        *([_("Skip cells that touch a wreck.")] if level == 3 else []),
    ]

    def drawing(palette: Palette) -> Picture:
        board = figures.sea(SIZE, palette, fleet, start, side=figures.SMALL_BOARD)
        rules = figures.choices(steps, palette, figures.WIDE_PANEL)
        return figures.card(board, rules, figures.blanks([""], palette, figures.WIDE_PANEL))

    def numbered(cells: list[Cell], palette: Palette) -> Picture:
        signs = {cell: str(number) for number, cell in enumerate(cells[:count], 1)}
        return figures.sea(SIZE, palette, fleet, start, signs=signs)

    def judge(answer: str) -> Trial:
        given = answers.read_cells(answer, SIZE)
        hint = _("Take the top cell first. In one row, take the left one.")
        return answers.in_order(given, shots, hint, lambda palette: numbered(given, palette))

    question = _(
        "Write the next {count} shots. Given a choice, take the top cell, then the left one."
    )
    return Puzzle(
        question.format(count=count),
        drawing,
        answers.listed(shots),
        judge,
        answers.how_to_type_cells(),
        lambda palette: numbered(shots, palette),
    )
