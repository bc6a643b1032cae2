"""Puzzles about a row of dice: following it, writing it and repairing it."""

import re
from functools import partial

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, Heading
from torpedo_edu.language import _, pgettext
from torpedo_edu.notation import tidy
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.puzzles import answers, figures, routes
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.printables.puzzles.routes import F, L, R, any_dice, clear_flight
from torpedo_edu.spaceship import Flight, Program, Rules, Ship, World, fly
from torpedo_edu.spaceship.world import EARTH


def where_ends(level: int, chance: StableRandom) -> Puzzle:
    """Follow dice to the end. At level 3 the edge stops the ship, and a turn is skipped."""
    while True:
        dice = any_dice(chance, 4 if level == 1 else 5, 1 if level == 1 else 2)
        flight = fly(World([routes.any_ship(chance)]), Program(dice))
        skipped = dice[len(flight.steps) :]
        if (len(flight.steps) > 2 and {R, L} & set(skipped)) if level == 3 else not flight.stopped:
            break
    question = _("Follow the dice from left to right. Draw the route. Where does the ship end?")
    return routes.where_it_ends(question, flight, lambda palette: figures.dice(dice, palette))


def _route(chance: StableRandom, count: int, turns: int) -> tuple[Program, World]:
    while True:
        program, flight = clear_flight(chance, lambda: Program(any_dice(chance, count, turns)))
        world = routes.strewn(flight)
        if program.slots[-1] is F and EARTH not in world.asteroids:
            return program, world


def write_route(level: int, chance: StableRandom) -> Puzzle:
    program, world = _route(chance, *((3, 1), (5, 1), (5, 2))[level - 1])
    if level == 1:
        world = World(world.ships, routes.cells_of(fly(world, program))[-1:])
    roll = chance.shuffled([*program.slots, R, L, chance.pick((F, R, L))])

    def drawing(palette: Palette) -> Picture:
        return figures.card(
            figures.space(world, palette),
            figures.words(_("Your roll:"), palette),
            figures.dice(roll, palette, len(roll) // 2),
            figures.words(_("Your program:"), palette),
            figures.slots(5, palette),
        )

    question = _("Collect every asteroid. Choose dice from the roll, and draw them in the slots.")
    check = partial(Rules(procedure_slots=0).check_program, roll=roll)
    return routes.to_collect(question, drawing, world, program, check, "R R F")


def bad_die(level: int, chance: StableRandom) -> Puzzle:
    while True:
        good, world = _route(chance, *((4, 1), (5, 2), (8, 3))[level - 1])
        at = chance.number(0, len(good.slots) - 1)
        wrong = chance.pick(die for die in (F, R, L) if die is not good.slots[at])
        bad = (*good.slots[:at], wrong, *good.slots[at + 1 :])
        if fly(world, Program(bad)).world.asteroids:
            break

    def drawing(palette: Palette) -> Picture:
        size = (5, 26) if level < 3 else (4, 28)
        return figures.card(
            figures.space(world, palette),
            figures.dice(bad, palette, *size),
            figures.words(_("Repaired:"), palette),
            figures.slots(len(bad), palette),
        )

    def check(given: Program) -> None:
        changed = sum(new is not old for new, old in zip(given.slots, bad, strict=False))
        if given.tray or len(given.slots) != len(bad) or changed > 1:
            message = _("Write the whole program again, with just one die changed.")
            raise RuleError("not_one_die", message)

    question = _(
        "The ship should collect every asteroid, but one die is wrong. Circle it and repair it."
    )
    remark = _("die {number} was wrong").format(number=at + 1)
    return routes.to_collect(question, drawing, world, good, check, "F R R F", remark)


def trace_table(level: int, chance: StableRandom) -> Puzzle:
    program, flight = clear_flight(chance, lambda: Program(any_dice(chance, 3 + level, level)))
    ships = [step.world.ships[0] for step in flight.steps]

    def drawing(palette: Palette) -> Picture:
        rows: list[list[str | Picture]] = [[pgettext("to roll", "Die"), *routes.pose_labels()]]
        tall = min(27, 147 // (len(program.slots) + 1))
        rows += [[figures.dice([die], palette, pitch=tall - 2), "", ""] for die in program.slots]
        table = figures.table(rows, (36, 42, 52), palette, tall)
        return figures.card(figures.space(flight.start, palette), table, figures.compass(palette))

    def judge(answer: str) -> Trial:
        # The headings may be left out, since they make for a lot of typing.
        parts = re.split(r"\b([a-z] ?[0-9]+)", tidy(answer))[1:]
        given = []
        for at, (cell, rest) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
            said = re.sub(r"[\W\d_]", "", rest)
            heading = Heading.parse(said) if said else ships[min(at, len(ships) - 1)].heading
            given.append(Ship(Cell.parse(cell), heading))
        trial = answers.in_order(given, ships, _("After a turn, the ship is on the same cell."))
        as_far = Flight(flight.start, 0, flight.steps[: len(given)])
        return Trial(trial.passed, trial.message, (as_far,))

    return Puzzle(
        _("Be the ship. After each die, write where you are and which way you face."),
        drawing,
        answers.listed([routes.pose(ship) for ship in ships]),
        judge,
        answers.how_to_type_cells(),
        lambda palette: figures.flown(flight, palette),
    )
