"""What a shooter knows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from types import MappingProxyType
from typing import Any

from torpedo_edu.chance import child_seed
from torpedo_edu.grid import Cell, board_cells, cell_on_board
from torpedo_edu.language import pgettext
from torpedo_edu.lazy import remembered
from torpedo_edu.submarines.rules import CLASSIC, Rules
from torpedo_edu.submarines.submarine import Submarine


class Mark(StrEnum):
    """The answer to a shot. It equals its English name."""

    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"

    @property
    def word(self) -> str:
        """What the players call out, in the user's language."""
        return {
            Mark.MISS: pgettext("mark", "miss"),
            Mark.HIT: pgettext("mark", "hit"),
            Mark.SUNK: pgettext("mark", "sunk"),
        }[self]

    def __repr__(self) -> str:
        return f"Mark.{self.name}"


class CellList(tuple[Cell, ...]):
    """Cannot be changed, but shows, compares and adds as the list that a pupil takes it for."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __add__(self, other: Any) -> Any:
        return [*self, *other] if isinstance(other, list | CellList) else tuple(self) + other

    def __radd__(self, other: Any) -> Any:
        return [*other, *self] if isinstance(other, list) else other + tuple(self)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(frozen=True)
class View:
    """The marks, in the order shot, and the wrecks. It holds no reference to the fleet."""

    rules: Rules = CLASSIC
    marks: Mapping[Cell, Mark] = field(default_factory=dict, hash=False)
    wrecks: tuple[Submarine, ...] = ()
    seed: int = field(default=0, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "marks", MappingProxyType(dict(self.marks)))

    def _later(self, marks: dict[Cell, Mark]) -> "View":
        """A later view with the same wrecks. It keeps what was worked out from those."""
        later = object.__new__(View)
        known = later.__dict__
        known.update(self.__dict__)
        known["marks"] = MappingProxyType(marks.copy())
        del known["untried"], known["hits"]
        known.pop("random", None)
        return later

    def __getitem__(self, cell: str) -> Mark | None:
        """The cell's mark, or None if it is untried."""
        return self.marks.get(cell_on_board(cell, self.rules.size))

    def __contains__(self, cell: str) -> bool:
        """Whether the cell has been shot at."""
        return Cell.parse(cell) in self.marks

    def __iter__(self) -> Iterator[Cell]:
        """The cells shot at, in order."""
        return iter(self.marks)

    @property
    def size(self) -> int:
        """The length of the board's side."""
        return self.rules.size

    @remembered
    def untried(self) -> tuple[Cell, ...]:
        """The cells not yet shot at, in reading order."""
        marks = self.marks
        return CellList([cell for cell in board_cells(self.size) if cell not in marks])

    @remembered
    def hits(self) -> tuple[Cell, ...]:
        """The cells that are hit and not sunk, in the order shot."""
        hit = Mark.HIT
        return CellList([cell for cell, mark in self.marks.items() if mark is hit])

    @remembered
    def sunk(self) -> tuple[Cell, ...]:
        """The cells of all the wrecks."""
        return CellList([cell for wreck in self.wrecks for cell in wreck])

    @remembered
    def afloat(self) -> tuple[int, ...]:
        """The lengths of the submarines not yet sunk, longest first."""
        lengths = list(self.rules.fleet)
        for wreck in self.wrecks:
            lengths.remove(wreck.length)
        return tuple(lengths)

    @remembered
    def known_water(self) -> frozenset[Cell]:
        """The rings around the wrecks, where the rules allow no submarine."""
        if self.rules.may_touch:
            return frozenset()
        return frozenset().union(*[wreck.ring(self.rules.size) for wreck in self.wrecks])

    @remembered
    def random(self) -> Random:
        """Chance for a bot. It depends on the seed and the shot's number, so games resume alike."""
        return Random(child_seed(self.seed, len(self.marks)))

    def __reduce__(self) -> tuple[type["View"], tuple[object, ...]]:
        return View, (self.rules, dict(self.marks), self.wrecks, self.seed)

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.display import svg_of

        return svg_of(self)
