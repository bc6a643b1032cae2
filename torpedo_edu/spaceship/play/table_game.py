"""Follows a game on the table, one answer at a time, and can take any answer back."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce
from typing import Any

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, cell_on_board, parse_cells
from torpedo_edu.language import _, get_language
from torpedo_edu.spaceship import Die, Drift, Game, Program, Rules, World
from torpedo_edu.spaceship.dice import parse_dice, parse_drift, spell
from torpedo_edu.spaceship.play.crews import Crew, CrewedGame
from torpedo_edu.spaceship.world import EARTH, SIZE


class Awaited(StrEnum):
    """What the table has to tell next."""

    FIRST_ASTEROIDS = "first asteroids"
    BIG_ASTEROIDS = "big asteroids"
    DICE = "dice"
    ASTEROID = "asteroid"
    PROGRAM = "program"
    DRIFT = "drift"


@dataclass(frozen=True)
class TableGame:
    """A moment of the game. `answer` gives the next one, which remembers this as its `before`.

    Until the set-up is answered, `game` holds stand-ins for the asteroids: show `world`.
    """

    game: Game
    asks: Awaited = Awaited.FIRST_ASTEROIDS
    dice: tuple[Die, ...] = ()
    program: Program | None = None
    before: "TableGame | None" = field(default=None, repr=False, compare=False)
    last_answer: str = ""

    @classmethod
    def set_up(cls, players: int, rules: Rules | None = None) -> "TableGame":
        """The empty board."""
        table = cls(Game(players, rules, seed=0))
        return table if table.game.start.asteroids else replace(table.answer(""), before=None)

    @classmethod
    def retold(cls, game: Game) -> "TableGame":
        """A saved game, answer by answer, so that Undo still reaches every one of them."""
        table, start = cls.set_up(game.players, game.rules), game.start
        answers = [" ".join(cells) for cells in (start.asteroids, start.big_asteroids) if cells]
        for turn in game.turns:
            answers += [spell(turn.roll.dice), turn.roll.asteroid, turn.program.spelled]
            if game.rules.big_asteroids:
                answers.append(" ".join(step.face.letter for step in turn.drift))
        if game.rolled:
            answers += [spell(game.rolled.dice), game.rolled.asteroid]
        return reduce(cls.answer, answers, table)

    @property
    def is_set_up(self) -> bool:
        """Whether `game` holds the real first asteroids."""
        return self.asks not in (Awaited.FIRST_ASTEROIDS, Awaited.BIG_ASTEROIDS)

    @property
    def question(self) -> Awaited | None:
        """None when the game is over."""
        return None if self.game.over else self.asks

    @property
    def world(self) -> World:
        """The board as far as the table has told it."""
        world = self.game.world
        if self.asks is Awaited.FIRST_ASTEROIDS:
            return World(world.ships)
        return World(world.ships, world.asteroids) if self.asks is Awaited.BIG_ASTEROIDS else world

    @property
    def wanted(self) -> int:
        """How many cells or dice the answer needs, where that is fixed."""
        return {
            Awaited.FIRST_ASTEROIDS: len(self.game.start.asteroids),
            Awaited.BIG_ASTEROIDS: self.game.rules.big_asteroids,
            Awaited.DICE: self.game.rules.dice,
        }.get(self.asks, 1)

    def answer(self, text: str) -> "TableGame":
        """Nothing is ever rolled here: an answer that is missing or wrong is refused."""
        if self.game.over:
            raise RuleError("game_over", _("The game is over."))
        game, rules = copy(self.game), self.game.rules
        after = replace(self, game=game, before=self, last_answer=text)
        match self.asks:
            case Awaited.FIRST_ASTEROIDS:
                asks = Awaited.BIG_ASTEROIDS if rules.big_asteroids else Awaited.DICE
                return replace(after, game=Game(game.players, rules, 0, text), asks=asks)
            case Awaited.BIG_ASTEROIDS:
                game = Game(game.players, rules, 0, game.start.asteroids, text)
                return replace(after, game=game, asks=Awaited.DICE)
            case Awaited.DICE:
                copy(game).roll(text, EARTH)
                return replace(after, dice=parse_dice(text), asks=Awaited.ASTEROID)
            case Awaited.ASTEROID:
                game.roll(self.dice, text)
                return replace(after, asks=Awaited.PROGRAM)
            case Awaited.PROGRAM if rules.big_asteroids:
                rules.check_program(program := Program.parse(text), self.dice)
                return replace(after, program=program, asks=Awaited.DRIFT)
            case Awaited.PROGRAM:
                game.fly(text)
            case Awaited.DRIFT:
                game.fly(self.program or "", drift_in(text))
        return replace(after, dice=(), program=None, asks=Awaited.DICE)


class CrewedTable(CrewedGame):
    """A game on the table with its crews, and the answer that is being `typed`."""

    typed = ""

    def __init__(
        self, game: Game, seats: Sequence[Crew] = (), table: TableGame | None = None
    ) -> None:
        super().__init__(game, seats)
        self.table = table or TableGame.retold(game)

    def turn_so_far(self) -> dict[str, object]:
        table = self.table
        told = {Awaited.ASTEROID: " ".join(table.dice), Awaited.DRIFT: str(table.program)}
        return {"table": {"asks": table.asks, "told": told.get(table.asks), "typed": self.typed}}

    def take_up(self, record: Mapping[str, Any]) -> None:
        """Before the set-up is answered, the saved game holds stand-ins: those are taken back."""
        if "table" not in record:
            return
        asks, told, typed = (record["table"][part] for part in ("asks", "told", "typed"))
        if told is not None:
            self.table = self.table.answer(told)
        while self.table.asks is not Awaited(asks) and self.table.before and not self.game.turns:
            self.table = self.table.before
        self.game, self.typed = self.table.game, str.strip(typed)


def drift_in(text: str) -> tuple[Drift, ...]:
    """The drift dice of an answer, in the letters of the die that the screen shows."""
    return parse_drift(text, lang=get_language())


def cells_in(text: str) -> list[Cell]:
    """The cells of an answer, which must all be on the board."""
    return [cell_on_board(cell, SIZE) for cell in parse_cells(text)]
