"""Rolling for the set-up and for a turn. Real dice that are typed in replace the rolled ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, board_cells, cell_on_board, parse_cells
from torpedo_edu.language import _
from torpedo_edu.spaceship.dice import Die, parse_dice
from torpedo_edu.spaceship.rules import Rules
from torpedo_edu.spaceship.world import EARTH, SIZE, World

Typed = str | Iterable[str] | None


@dataclass(frozen=True)
class Roll:
    """The movement dice, and the cell that the letter and number dice name."""

    dice: tuple[Die, ...]
    asteroid: Cell

    @property
    def fuel(self) -> int:
        """How many fuel symbols it shows."""
        return self.dice.count(Die.FUEL)


def set_up(
    rules: Rules, players: int, chance: Random, asteroids: Typed, big_asteroids: Typed
) -> World:
    """One asteroid for each player. Big ones avoid the ships, Earth and each other."""
    ships = rules.starts[:players]
    taken = {EARTH, *(ship.cell for ship in ships)}
    free = [cell for cell in board_cells(SIZE) if cell not in taken]
    first = players if rules.first_asteroids is None else rules.first_asteroids
    small = _typed_cells(asteroids, [_any_cell(chance) for _asteroid in range(first)])
    big = _typed_cells(big_asteroids, chance.sample(free, rules.big_asteroids))
    world = World(ships, small, big)
    for cell in big:
        if cell not in free or big.count(cell) > 1:
            message = _("{cell} is taken, so no big asteroid can start there. Roll again.")
            raise RuleError("cell_taken", message.format(cell=cell))
    return world


def roll_dice(rules: Rules, chance: Random, dice: Typed, asteroid: str | None) -> Roll:
    """The movement dice, and the letter and number dice. Typing the one leaves the other alone."""
    faces, cell = tuple(chance.choices(rules.faces, k=rules.dice)), _any_cell(chance)
    return Roll(
        faces if dice is None else _typed_dice(dice, rules),
        cell if asteroid is None else cell_on_board(asteroid, SIZE),
    )


def _any_cell(chance: Random) -> Cell:
    return chance.choice(board_cells(SIZE))


def _typed_cells(typed: Typed, rolled: list[Cell]) -> tuple[Cell, ...]:
    cells = tuple(rolled) if typed is None else parse_cells(typed)
    if len(cells) != len(rolled):
        message = _("Number of cells given: {given}. The set-up needs {wanted}.")
        raise RuleError("wrong_dice_count", message.format(given=len(cells), wanted=len(rolled)))
    return cells


def _typed_dice(typed: str | Iterable[str], rules: Rules) -> tuple[Die, ...]:
    dice = parse_dice(typed)
    if len(dice) != rules.dice:
        message = _("Number of dice given: {given}. The game uses {wanted}.")
        raise RuleError("wrong_dice_count", message.format(given=len(dice), wanted=rules.dice))
    for die in dice:
        if die not in rules.faces:
            message = _("The dice of this game have no “{die}” face.")
            raise RuleError("no_such_face", message.format(die=die.word))
    return dice
