"""Compares what a student's code gives with what an author wrote in TOML."""

import re
import reprlib
from collections.abc import Hashable
from typing import Any

from torpedo_edu.grid import Cell
from torpedo_edu.submarines.view import CellList

_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxtuple = _BRIEF.maxset = _BRIEF.maxfrozenset = 14


def plain_value(value: Any, any_order: bool, depth: int = 0) -> Hashable:
    """Lists, tuples and sets compare alike, and so do a Cell and its text."""
    if isinstance(value, dict):
        value = sorted(value.items(), key=shown)
    if isinstance(value, list | tuple | set | frozenset) and depth < 4 and len(value) <= 1000:
        items = [plain_value(item, any_order, depth + 1) for item in value]
        unordered = any_order or isinstance(value, set | frozenset)
        return tuple(sorted(items, key=shown) if unordered else items)
    if isinstance(value, str):
        return value.upper() if re.fullmatch(r"[a-z][0-9]{1,2}", value) else "".join(value)
    if isinstance(value, float):
        return round(value, 6)
    return value if value is None or isinstance(value, int) else type(value).__name__


def same(got: Hashable, wanted: Hashable) -> bool:
    """Equal, except that 1 is not True."""
    return got == wanted and isinstance(got, bool) == isinstance(wanted, bool)


def shown(value: Any) -> str:
    """As Python writes it, cut short."""
    if isinstance(value, float):
        value = round(value, 6)
    try:
        return _BRIEF.repr(list(value) if isinstance(value, CellList) else value)
    except ValueError:  # Python will not print a huge number
        return type(value).__name__


def is_cell(value: object, size: int) -> bool:
    """Whether a plain value names a cell of the board."""
    named = isinstance(value, str) and re.fullmatch(r"[A-Z][0-9]{1,2}", value)
    return bool(named) and Cell.parse(str(value)).on_board(size)
