"""A program: the dice in a ship's slots, and in the procedure tray beside it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import tidy, without_accents
from torpedo_edu.spaceship.dice import Die, parse_dice, spell


@dataclass(frozen=True, init=False)
class Program:
    """Each P in the slots runs the whole tray."""

    slots: tuple[Die, ...]
    tray: tuple[Die, ...]

    def __init__(self, slots: str | Iterable[str] = (), tray: str | Iterable[str] = ()) -> None:
        object.__setattr__(self, "slots", parse_dice(slots))
        object.__setattr__(self, "tray", parse_dice(tray))
        if Die.FUEL in self.dice:
            raise RuleError("fuel_in_program", _("Fuel dice go to the gauge, not into a program."))
        if Die.PROCEDURE in self.tray:
            raise RuleError("procedure_in_tray", _("The procedure tray cannot hold a P."))

    @classmethod
    def parse(cls, text: "str | Program | Iterable[str]") -> "Program":
        """Read "F F R", or with a tray "P R P; P = F F"."""
        if isinstance(text, Program):
            return text
        if isinstance(text, list | tuple):
            return cls(text)
        before, *after = re.split(r"[=:]+", without_accents(tidy(text)))
        if not after:
            return cls(before)
        name = re.search(r"(?:\b[^\W\d_]{4,20}|p)$", before.rstrip())
        slots, tray = before[: name.start()] if name else "", after[0]
        named = parse_dice(name.group()) if name else ()
        if len(after) > 1 or named[-1:] != (Die.PROCEDURE,):
            message = _("Write the tray once, after the slots, like this: {example}")
            raise NotationError("bad_tray", message.format(example=cls("PRP", "FF").spelled))
        if not parse_dice(slots) and len(named) == 1:
            # The tray came first, as a definition does in Python.
            tray, slots = [*re.split(r"[;\n]", tray.strip(), maxsplit=1), ""][:2]
        return cls(parse_dice(slots) + named[:-1], tray)

    @property
    def dice(self) -> tuple[Die, ...]:
        """All the dice that it uses, in the slots and the tray."""
        return self.slots + self.tray

    @property
    def spelled(self) -> str:
        """Like `str()`, in the letters of the user's language."""
        return spell(self.slots) + (f"; P = {spell(self.tray)}" if self.tray else "")

    def moves(self) -> Iterator[tuple[Die, int, int | None]]:
        """Each move in order, with the slot and the place in the tray that it comes from."""
        for slot, die in enumerate(self.slots):
            if die is Die.PROCEDURE:
                yield from ((inner, slot, place) for place, inner in enumerate(self.tray))
            else:
                yield die, slot, None

    def __str__(self) -> str:
        return " ".join(self.slots) + (f"; P = {' '.join(self.tray)}" if self.tray else "")

    def __repr__(self) -> str:
        return f"Program.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.display import svg_of

        return svg_of(self)
