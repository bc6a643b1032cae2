"""A fleet, and the rules for laying it out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from torpedo_edu.chance import seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, cell_on_board
from torpedo_edu.language import _
from torpedo_edu.submarines.layouts import random_layout
from torpedo_edu.submarines.rules import CLASSIC, Rules, rules_or_classic
from torpedo_edu.submarines.submarine import Submarine, parse_submarines


@dataclass(frozen=True, init=False)
class Fleet:
    """All of a player's submarines, legally placed, longest first."""

    submarines: tuple[Submarine, ...]
    rules: Rules

    def __init__(
        self, submarines: Iterable[Submarine | str | Iterable[str]], rules: Rules | None = None
    ) -> None:
        rules = rules_or_classic(rules)
        placed: list[Submarine] = []
        if isinstance(submarines, str) or not isinstance(submarines, Iterable):
            submarines = parse_submarines(submarines)
        for given in submarines:
            submarine = Submarine.parse(given)
            check_berth(submarine, placed, rules)
            placed.append(submarine)
        _check_lengths(placed, rules)
        placed.sort(key=lambda each: (-each.length, each.start.column, each.start.row))
        object.__setattr__(self, "submarines", tuple(placed))
        object.__setattr__(self, "rules", rules)

    @classmethod
    def parse(cls, text: "str | Fleet", rules: Rules | None = None) -> "Fleet":
        """Read a fleet such as "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"."""
        if isinstance(text, Fleet):
            return text if rules in (None, text.rules) else cls(text.submarines, rules)
        return cls(text if isinstance(text, list | tuple) else parse_submarines(text), rules)

    @classmethod
    def random(cls, seed: int | None = None, rules: Rules | None = None) -> "Fleet":
        """Any legal layout, each as likely as any other unless the board is very crowded."""
        return cls(random_layout(rules_or_classic(rules), Random(seed_or_new(seed))), rules)

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Every cell that holds a submarine."""
        return frozenset(cell for submarine in self for cell in submarine)

    def __iter__(self) -> Iterator[Submarine]:
        return iter(self.submarines)

    def __len__(self) -> int:
        return len(self.submarines)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        rules = "" if self.rules == CLASSIC else f", {self.rules}"
        return f"Fleet.parse({str(self)!r}{rules})"

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.display import svg_of

        return svg_of(self)


def check_berth(submarine: Submarine, others: Iterable[Submarine], rules: Rules = CLASSIC) -> None:
    """Refuse a submarine that lies over the edge, on another, or touching another."""
    cell_on_board(submarine.start, rules.size)
    cell_on_board(submarine.end, rules.size)
    near = [other for other in others if _distance(submarine, other) <= rules.gap]
    if not near:
        return
    first, second = min(
        ((theirs, ours) for other in near for theirs in other for ours in submarine),
        key=lambda pair: abs(pair[0].column - pair[1].column) + abs(pair[0].row - pair[1].row),
    )
    if first == second:
        code, message = "overlap", _("Two submarines overlap at {first}.")
    elif first.column == second.column or first.row == second.row:
        code, message = "touching", _("Two submarines touch: {first} and {second}.")
    else:
        code, message = "touching", _("Two submarines touch at a corner: {first} and {second}.")
    raise RuleError(code, message.format(first=first, second=second))


def _distance(one: Submarine, other: Submarine) -> int:
    """In king's moves between their nearest cells; 0 or less when they overlap."""
    start, end, other_start, other_end = one.start, one.cells[-1], other.start, other.cells[-1]
    return max(
        start.column - other_end.column,
        other_start.column - end.column,
        start.row - other_end.row,
        other_start.row - end.row,
    )


def _check_lengths(placed: list[Submarine], rules: Rules) -> None:
    lengths = Counter(submarine.length for submarine in placed)
    missing, extra = Counter(rules.fleet) - lengths, lengths - Counter(rules.fleet)
    faults = []
    if missing:
        message = _("The fleet lacks submarines of these lengths: {lengths}.")
        faults.append(message.format(lengths=", ".join(map(str, missing.elements()))))
    for length, count in extra.items():
        spare = [str(submarine) for submarine in placed if submarine.length == length][-count:]
        message = _("There are too many submarines of length {length}: {submarines}.")
        faults.append(message.format(length=length, submarines=", ".join(spare[:5])))
    if faults:
        raise RuleError("missing_submarine" if missing else "extra_submarine", " ".join(faults))
