"""Puzzles about loops and procedures."""

import re

from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.notation import tidy, without_accents
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, beside, stacked
from torpedo_edu.printables.puzzles import answers, figures, routes
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.printables.puzzles.routes import F, L, P, R, any_dice, clear_flight
from torpedo_edu.spaceship import Die, Flight, Program, Rules, World, fly, shortest_program
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.spaceship.python import CALLS

_MOST_REPEATS = 20


def _looped(chance: StableRandom, length: int, times: int) -> tuple[tuple[Die, ...], Flight]:
    """A loop's body that is no repeat itself, and its flight."""
    while True:
        program, flight = clear_flight(
            chance, lambda: Program(any_dice(chance, length, chance.number(1, length // 2)) * times)
        )
        body = program.slots[:length]
        if body[: length // 2] * 2 != body:
            return body, flight


def find_repeat(level: int, chance: StableRandom) -> Puzzle:
    length, times = chance.pick(
        (((2, 3), (2, 4), (3, 2)), ((3, 3), (3, 4), (4, 2)), ((4, 3), (4, 4), (5, 3)))[level - 1]
    )
    body, flight = _looped(chance, length, times)

    def drawing(palette: Palette) -> Picture:
        # No row's length may give the repeat away.
        across = 6 if length == 5 or length * times == 6 else 5
        long = figures.dice(body * times, palette, across, figures.PANEL / across)
        board = figures.space(flight.start, palette, flight)
        return figures.card(board, long, figures.empty_loop(palette))

    def judge(answer: str) -> Trial:
        count, dice = _read_loop(answer)
        tried = (fly(flight.start, Program(dice * count)),)
        if dice * count != body * times:
            message = _("Your loop gives other dice: {dice}.")
            return Trial(False, message.format(dice=routes.spelled(dice * count)), tried)
        if count < times:
            return Trial(False, _("That works, but a shorter piece repeats too."), tried)
        return Trial(True, answers.right(), tried)

    how = _("Type how many times, then the dice, like this: {example}")
    return Puzzle(
        _("Find the piece that repeats, and circle it each time. Write the program as a loop."),
        drawing,
        f"{times} × {routes.spelled(body)}",
        judge,
        how.format(example=f"5 x {routes.spelled((F, L))}"),
        lambda palette: figures.loop(times, body, palette),
    )


def _read_loop(answer: str) -> tuple[int, tuple[Die, ...]]:
    typed = without_accents(tidy(answer))
    counts = re.findall(r"[0-9]+", typed)
    if len(counts) != 1 or len(counts[0]) > 2 or int(counts[0]) > _MOST_REPEATS:
        message = _("Say how many times to repeat, with one number up to {limit}.")
        raise NotationError("no_repeat_count", message.format(limit=_MOST_REPEATS))
    # Pupils copy the words of the printed frame. Hungarian adds a suffix to the number.
    label = re.findall(r"[a-z]{3,}", without_accents(_("Repeat {count} times:").lower()))
    noise = "|".join([*label, "sz[eo]r", "[0-9x×*:]"])
    return int(counts[0]), parse_dice(re.sub(noise, " ", typed))[:_MOST_REPEATS]


def unroll_loop(level: int, chance: StableRandom) -> Puzzle:
    """Write out a loop die by die. At level 3 a die stands before it, and one after."""
    length, times = chance.pick((((2, 2), (2, 3)), ((3, 2), (3, 3)), ((2, 3), (2, 4)))[level - 1])
    while True:
        body = any_dice(chance, length, 1)
        before, after = ((chance.pick((F, R, L)),) if level == 3 else () for _end in range(2))
        dice = before + body * times + after
        if not (flight := fly(World([routes.any_ship(chance)]), Program(dice))).stopped:
            break

    def drawing(palette: Palette) -> Picture:
        parts = [figures.loop(times, body, palette)]
        if level == 3:
            parts = [figures.dice(before, palette), *parts, figures.dice(after, palette)]
        return beside([stacked(parts, 4), figures.slots(10, palette, 5, 180)], 16)

    def judge(answer: str) -> Trial:
        given = Program(answer)
        hint = _("Only the dice inside the frame repeat, all of them each time.")
        trial = answers.in_order(given.slots, dice, hint)
        return Trial(trial.passed, trial.message, (fly(flight.start, given),))

    return Puzzle(
        _("Write this program without the loop, die by die. Some slots may stay empty."),
        drawing,
        routes.spelled(dice),
        judge,
        routes.how_to_type_dice("R R F"),
        lambda palette: figures.dice(dice, palette, 6),
    )


def fly_loop(level: int, chance: StableRandom) -> Puzzle:
    """Follow a loop to its end. At level 3 it is written in Python."""
    length, times = chance.pick((((2, 2), (2, 3)), ((3, 3), (4, 2)), ((3, 3), (4, 3)))[level - 1])
    body, flight = _looped(chance, length, times)
    lines = [f"for i in range({times}):", *(f"    {CALLS[die]}()" for die in body)]
    return routes.where_it_ends(
        _("Follow the loop and draw the route. Where does the ship end?"),
        flight,
        lambda p: figures.code(lines, p) if level == 3 else figures.loop(times, body, p),
    )


def _with_tray(chance: StableRandom, slots: int, calls: int, tray: int) -> Program:
    others = [chance.pick((F, R, L)) for _slot in range(slots - calls)]
    return Program(
        chance.shuffled([P] * calls + others), any_dice(chance, tray, chance.number(0, 1))
    )


def _wasteful(flight: Flight) -> bool:
    return bool(re.search("[RL]{2}", "".join(step.die for step in flight.steps)))


def fly_tray(level: int, chance: StableRandom) -> Puzzle:
    shape = ((3, 2, 2), (4, 2, 3), (5, 3, 3))[level - 1]
    while True:
        program, flight = clear_flight(chance, lambda: _with_tray(chance, *shape))
        if not _wasteful(flight):
            break
    question = _("Each P runs the whole tray. Draw the route. Where does the ship end?")
    return routes.where_it_ends(question, flight, lambda p: figures.program(program, p))


def fit_route(level: int, chance: StableRandom) -> Puzzle:
    """Fit a route that is too long for five slots. Level 3 does not show the long program."""
    shape = ((3, 3, 2), (4, 2, 3), (5, 3, 3))[level - 1]
    if level == 1:
        shape = chance.pick((shape, (2, 2, 3), (3, 3, 3)))
    while True:
        program, flight = clear_flight(chance, lambda: _with_tray(chance, *shape))
        world, long = routes.strewn(flight), [step.die for step in flight.steps]
        tidy_route = long[-1] is F and not _wasteful(flight)
        if tidy_route and shortest_program(world, Rules(procedure_slots=0)) is None:
            break

    def drawing(palette: Palette) -> Picture:
        given = [figures.dice(long, palette, 4 if len(long) == 6 else 5)] if level < 3 else []
        told = figures.words(_("Your program:"), palette)
        board = figures.space(world, palette, flight)
        return figures.card(board, *given, told, figures.program(None, palette))

    question = _(
        "This route is too long for five slots. Use P and the tray to collect every asteroid."
    )
    check = Rules().check_program
    return routes.to_collect(question, drawing, world, program, check, "P R R; P = F F")
