"""Puzzles among walls: three cards for a maze, conditions with `and`, and missions to test."""

from dataclasses import replace

from torpedo_edu.course import run_code
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, Rect, stacked
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.printables.puzzles import answers, figures, routes
from torpedo_edu.printables.puzzles.figures import SMALL_BOARD, WIDE_PANEL
from torpedo_edu.printables.puzzles.puzzle import Drawing, Puzzle, StableRandom, Trial
from torpedo_edu.printables.puzzles.routes import F, L, R
from torpedo_edu.spaceship import Board, Die, Flight, Ship, World
from torpedo_edu.spaceship.play.mazes import maze
from torpedo_edu.spaceship.play.own_mission import OwnMission

_HAND_ON_THE_WALL = """for card in range({times}):
  if clear_{hand}():
    turn_{hand}()
    forward()
  elif can_move():
    forward()
  else:
    turn_{other}()"""
_SENSORS = ("can_move()", "clear_left()", "clear_right()")


def three_cards(palette: Palette, hand: Die = R) -> Picture:
    """The way out of a maze, with this hand on the wall. The first card that fits is played."""
    side = _("Is the right side clear?") if hand is R else _("Is the left side clear?")
    cards = [(side, [hand, F]), (_("Can the ship move?"), [F])]
    cards += [(_("Neither of them?"), [L if hand is R else R])]
    rows = []
    for number, (question, dice) in enumerate(cards, 1):
        words, shown = figures.words(question, palette, 90), figures.dice(dice, palette, pitch=22)
        frame = Rect(0.5, 0.5, WIDE_PANEL - 1, 43, palette.paper, palette.ink, 1, 6)
        parts = figures.badge(number, palette).at(3, 13), words.at(24, 22 - words.height / 2)
        shapes = (frame, *parts, shown.at(WIDE_PANEL - shown.width - 2, 12))
        rows.append(Picture(WIDE_PANEL, 44, shapes, f"{number}: {question} {shown.description}."))
    return stacked(rows, 2)


def follow_maze(level: int, chance: StableRandom) -> Puzzle:
    """Play the three cards. Level 2 is longer, with either hand, and level 3 is in Python."""
    times, hand = (5, 7, 6)[level - 1], R if level == 1 else chance.pick((R, L))
    sides = ("right", "left") if hand is R else ("left", "right")
    code = _HAND_ON_THE_WALL.format(times=times, hand=sides[0], other=sides[1])
    while True:
        flight = _flown(code, maze(5 if level == 1 else 6, chance.number(0, 10**6)))
        cells = routes.cells_of(flight)
        played = {step.die for step in flight.steps} == {F, R, L}
        if played and flight.start.board.earth not in cells and len(set(cells)) > 3:
            break
    if level == 3:
        question = _("Follow the program and draw the route. Where does the ship end?")
        return _ending(question, flight, lambda p: figures.code(code.split("\n"), p, WIDE_PANEL))
    question = _("Play the first card that fits, {count} times. Where does the ship end?")
    return _ending(question.format(count=times), flight, lambda p: three_cards(p, hand))


def which_is_true(level: int, chance: StableRandom) -> Puzzle:
    """Level 1 has `not`, level 2 has `and`, and level 3 both."""

    def condition() -> str:
        parts = chance.some(_SENSORS, 1 if level == 1 else 2)
        return " and ".join("not " * (level != 2 and chance.number(0, 1)) + each for each in parts)

    while True:
        world, offered = _scattered(chance, 4, 6), [condition() for _each in range(3)]
        values = [run_code(f"value = {each}", world).names["value"] for each in offered]
        different = len({frozenset(each.split(" and ")) for each in offered}) == 3
        if sum(values) == 1 and different and (level == 2 or "not" in offered[values.index(True)]):
            break

    def drawing(palette: Palette) -> Picture:
        texts = [each.replace(" and ", " and\n").split("\n") for each in offered]
        plates = [figures.code(lines, palette, WIDE_PANEL - 22) for lines in texts]
        numbers = [figures.badge(number, palette) for number in (1, 2, 3)]
        rows = [figures.side_by_side(pair, 4) for pair in zip(numbers, plates, strict=True)]
        return _card(world, palette, *rows)

    def judge(choice: int) -> Trial:
        hint = _("That one is False. Sit in the ship: left and right are the pilot's.")
        return Trial(values[choice], answers.right() if values[choice] else hint)

    question = _("Which condition is True for this ship?")
    return answers.one_of(3, values.index(True), question, drawing, judge)


def open_the_way(level: int, chance: StableRandom) -> Puzzle:
    """Exactly one wall, taken away, makes the mission solvable."""
    size = 4 + level
    while True:
        world = _scattered(chance, size, size**2 * 2 // 5, rocks=1 + level)
        walls = () if _solvable(world) else world.board.walls
        keys = [wall for wall in walls if _solvable(_without(world, wall))]
        if len(keys) == 1:
            break

    def drawing(palette: Palette) -> Picture:
        return _card(world, palette, figures.blanks(routes.pose_labels()[:1], palette, WIDE_PANEL))

    def judge(answer: str) -> Trial:
        hint = _("Can the ship reach every asteroid then? It cannot slip between two corners.")
        return answers.in_order(answers.read_cells(answer, size), keys, hint)

    def solved(palette: Palette) -> Picture:
        return world_picture(_without(world, keys[0]), highlight=keys, palette=palette).scaled(0.5)

    question = _("The ship cannot reach every asteroid. Which one wall must go?")
    how = _("Type the cells, like this: {example}").format(example="H8")
    return Puzzle(question, drawing, keys[0], judge, how, solved)


def wall_to_wall(level: int, chance: StableRandom) -> Puzzle:
    """Follow a program that flies from wall to wall: two legs, three, or four."""
    turn = chance.pick(("turn_right()", "turn_left()"))
    lines = [f"for leg in range({level + 1}):", "  while can_move():", "    forward()", f"  {turn}"]
    while True:
        flight = _flown("\n".join(lines), _scattered(chance, 6, 7))
        legs = "".join(step.die for step in flight.steps).replace("L", "R").split("R")[:-1]
        if all(legs) and len(set(routes.cells_of(flight))) > 2 * len(legs):
            break
    question = _("Follow the program and draw the route. Where does the ship end?")
    return _ending(question, flight, lambda p: figures.code(lines, p, WIDE_PANEL))


def _scattered(chance: StableRandom, size: int, walls: int, rocks: int = 0) -> World:
    start, *cells = chance.some(board_cells(size), 1 + walls + rocks)
    return World([Ship(start, chance.pick(Heading))], cells[walls:], (), Board(size, cells[:walls]))


def _without(world: World, wall: Cell) -> World:
    return replace(world, board=replace(world.board, walls=world.board.walls - {wall}))


def _solvable(world: World) -> bool:
    try:
        return bool(OwnMission(world))
    except RuleError:
        return False


def _flown(code: str, world: World) -> Flight:
    return run_code(code, world).flight or Flight(world, 0, ())


def _card(world: World, palette: Palette, *parts: Picture) -> Picture:
    board = figures.space(world, palette, side=SMALL_BOARD)
    return figures.side_by_side([board, stacked(parts, 4)], 6)


def _ending(question: str, flight: Flight, shown: Drawing) -> Puzzle:
    end = flight.world.ships[0].cell

    def drawing(palette: Palette) -> Picture:
        line = figures.blanks(routes.pose_labels()[:1], palette, WIDE_PANEL)
        return _card(flight.start, palette, shown(palette), line)

    def judge(answer: str) -> Trial:
        hint = _("The ship ends on another cell. Watch it fly: a turn does not move it.")
        cells = answers.read_cells(answer, flight.start.board.size)
        return replace(answers.in_order(cells, [end], hint), flights=(flight,))

    how = _("Type the cells, like this: {example}").format(example="H8")
    return Puzzle(question, drawing, end, judge, how, lambda p: figures.flown(flight, p))
