"""Finds the fleets that an answer writes down, so that the pupil sees them on the sea."""

from contextlib import suppress
from typing import Any

from torpedo_edu.course.scene import Scene
from torpedo_edu.errors import KitError
from torpedo_edu.grid import Cell
from torpedo_edu.submarines import Submarine
from torpedo_edu.submarines.rules import CLASSIC

MAX_FLEETS, MAX_ITEMS = 7, 30


class Sketchbook:
    """`name` is a variable that holds a fleet, or a function whose first argument is one."""

    def __init__(self, name: str, size: int) -> None:
        self._name, self._size = name, size or CLASSIC.size
        self._passed: list[Scene] = []
        self._watcher: object = None

    def watch(self, names: dict[str, Any]) -> None:
        """From now on, note what the function is given."""
        if callable(function := names.get(self._name)) and function is not self._watcher:

            def watcher(*args: Any, **options: Any) -> Any:
                fleets = (*args, *options.values())[:1]
                self._passed = [*self._passed, *map(self._scene, fleets)][-MAX_FLEETS:]
                return function(*args, **options)

            watcher.__name__ = watcher.__qualname__ = self._name
            names[self._name] = self._watcher = watcher

    def scenes(self, names: dict[str, Any]) -> list[Scene]:
        """The latest comes last."""
        value = names.get(self._name)
        return self._passed if value is None or callable(value) else [self._scene(value)]

    def _scene(self, fleet: object) -> Scene:
        """The cells of what is no submarine are pointed at, and what is no cell is left out."""
        submarines, strays, size = [], [], self._size
        for given in _items(fleet):
            cells = []
            for name in _items(given):
                with suppress(KitError):
                    if isinstance(name, str) and (cell := Cell.parse(name)).on_board(CLASSIC.size):
                        cells.append(cell)
                        size = max(size, cell.column, cell.row)
            try:
                submarines.append(Submarine.parse(cells))
            except KitError:
                strays += cells
        return Scene(size=size, submarines=tuple(submarines), highlight=tuple(strays))


def _items(value: object) -> list[object]:
    return [*value[:MAX_ITEMS]] if isinstance(value, list | tuple) else [value]
