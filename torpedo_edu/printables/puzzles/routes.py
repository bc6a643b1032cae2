"""Ships and routes for puzzles, and the verdicts on a flight."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.language import _, pgettext
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.puzzle import Drawing, Puzzle, StableRandom, Trial
from torpedo_edu.spaceship import Die, Flight, Program, Ship, World, fly
from torpedo_edu.spaceship.world import EARTH, SIZE

F, R, L, P = Die.FORWARD, Die.RIGHT, Die.LEFT, Die.PROCEDURE
FREE_CELLS = [cell for cell in board_cells(SIZE) if cell != EARTH]


def any_ship(chance: StableRandom) -> Ship:
    """A ship anywhere but on Earth, which would hide under it."""
    return Ship(chance.pick(FREE_CELLS), chance.pick(Heading))


def any_dice(chance: StableRandom, count: int, turns: int) -> tuple[Die, ...]:
    """Dice with that many turns, no two of them in a row."""
    while True:
        turning = [chance.pick((R, L)) for _turn in range(turns)]
        dice = chance.shuffled(turning + [F] * (count - turns))
        if all(F in pair for pair in pairwise(dice)):
            return tuple(dice)


def cells_of(flight: Flight) -> list[Cell]:
    """Where the ship is after each step."""
    return [step.world.ships[0].cell for step in flight.steps]


def clear_flight(chance: StableRandom, make: Callable[[], Program]) -> tuple[Program, Flight]:
    """A program from `make`, flown from a place where nothing stops it."""
    while True:
        program = make()
        for _try in range(8):
            if not (flight := fly(World([any_ship(chance)]), program)).stopped:
                return program, flight


def strewn(flight: Flight) -> World:
    """The flight's first world, with an asteroid at each corner of the route and at its end."""
    cells = cells_of(flight)
    corners = [cell for cell, step in zip(cells, flight.steps, strict=True) if step.die is not F]
    marked = {*corners, cells[-1]} - {flight.start.ships[0].cell}
    return World(flight.start.ships, sorted(marked))


def pose(ship: Ship) -> str:
    return f"{ship.cell} {ship.heading.word}"


def pose_labels() -> list[str]:
    return [pgettext("of a ship", "Cell"), pgettext("of a ship", "Facing")]


def how_to_type_dice(example: str) -> str:
    """How to type a program. Give an example with two turns in a row, which no key has."""
    words = _("Type the dice's letters, like this: {example}")
    return words.format(example=Program.parse(example).spelled)


def collects_all(flight: Flight) -> Trial:
    if left := flight.world.asteroids:
        message = _("The ship missed these asteroids: {cells}.")
        return Trial(False, message.format(cells=answers.listed(left)), (flight,))
    return Trial(True, answers.right(), (flight,))


def to_collect(
    question: str,
    drawing: Drawing,
    world: World,
    key: Program,
    check: Callable[[Program], object],
    example: str,
    remark: str = "",
) -> Puzzle:
    """The puzzle of a program that leaves no asteroid. `check` refuses one that is not allowed."""

    def judge(answer: str) -> Trial:
        check(given := Program.parse(answer))
        return collects_all(fly(world, given))

    solved = partial(figures.flown, fly(world, key))
    remark = remark or _("other answers may work too")
    return Puzzle(question, drawing, key.spelled, judge, how_to_type_dice(example), solved, remark)


def where_it_ends(question: str, flight: Flight, shown: Drawing) -> Puzzle:
    """The puzzle of a flight's last cell and heading. `shown` draws the program."""
    end = flight.world.ships[0]

    def drawing(palette: Palette) -> Picture:
        answer = figures.blanks(pose_labels(), palette), figures.compass(palette)
        return figures.card(figures.space(flight.start, palette), shown(palette), *answer)

    def judge(answer: str) -> Trial:
        given = Ship.parse(answer)
        if given.cell != end.cell:
            message = _("The ship ends on another cell. Watch it fly: a turn does not move it.")
        elif given.heading != end.heading:
            message = _("The cell is right, but the ship faces another way.")
        else:
            return Trial(True, answers.right(), (flight,))
        return Trial(False, message, (flight,))

    how = _("Type the cell and the direction, like this: {example}")
    how = how.format(example=pose(Ship("B2", "north")))
    return Puzzle(question, drawing, pose(end), judge, how, partial(figures.flown, flight))


def spelled(dice: Sequence[Die]) -> str:
    """Dice in the letters of the user's language."""
    return Program(tuple(dice)).spelled
