"""The cells that a view hands to a bot."""

from typing import Any

from torpedo_edu.grid import Cell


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
