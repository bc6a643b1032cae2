"""An author's `inputs`: a line or two of Python that makes another input at every run."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any

from torpedo_edu.course.judges.generators import WORDS, Choices, Chooser, Words
from torpedo_edu.course.judges.values import is_cell
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.source import LessonError, Place, unknown
from torpedo_edu.errors import KitError
from torpedo_edu.grid import Cell, parse_cells
from torpedo_edu.guard.budget import Budget, NeverEnds, outcome_of
from torpedo_edu.guard.rewriting import GUARD_NAMES, Guard
from torpedo_edu.language import _
from torpedo_edu.spaceship import Board, Ship, World
from torpedo_edu.spaceship.board import ANY_BOARD
from torpedo_edu.submarines import Mark, Rules, View

_FILE = "<inputs>"
_OF_THE_SCENE = {"world": World, "view": View, "goal": str}


@dataclass(frozen=True)
class Input:
    """The variables that one run of `inputs` set, and their picture."""

    choices: Choices
    values: Mapping[str, Any]
    scene: Scene


class Inputs:
    """`names` are those of the lesson's set-up. `place` is that of the source's first line."""

    def __init__(self, source: str, place: Place, names: Mapping[str, Any]) -> None:
        tree = ast.parse(source)
        for node in ast.walk(tree):
            # Renamed, so that `cell = cell()` does not hide the word from the next line.
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in WORDS:
                vars(node.func)["id"] = f"__{vars(node.func)['id']}__"
        self._code = compile(Guard().visit(tree), _FILE, "exec")
        kit = {"World": World, "Ship": Ship, "Board": Board}
        self._place, self._names = place, {**kit, **names, **GUARD_NAMES}

    def make(self, chooser: Chooser) -> Input | None:
        """None if an `assert` refuses it."""
        words = Words(chooser)
        start = self._names | {f"__{word}__": getattr(words, word) for word in WORDS}
        names = dict(start)
        failure = outcome_of(lambda: exec(self._code, names), Budget(0.1))
        if isinstance(failure, AssertionError):
            return None
        if failure:
            raise self._fault(failure)
        values = {
            name: value
            for name, value in names.items()
            if not name.startswith("_") and (name not in start or start[name] is not value)
        }
        with self._place.blamed():
            scene = self._scene(values, words)
        values = {name: value for name, value in values.items() if name not in _OF_THE_SCENE}
        return Input(chooser.made, values, scene)

    def _scene(self, values: Mapping[str, Any], words: Words) -> Scene:
        for name, value in values.items():
            if name in _OF_THE_SCENE and isinstance(value, _OF_THE_SCENE[name]):
                continue
            if name in _OF_THE_SCENE or not _is_plain(value):
                message = _(
                    "inputs: {name} cannot be given to an answer. Use numbers, texts, cells and "
                    "lists of them, world = world() or view = sea(). Start other names with _."
                )
                raise self._place.fault(message.format(name=name))
        board = values["world"].board if "world" in values else ANY_BOARD
        goal = board.open_cell(values["goal"]) if "goal" in values else None
        view = values.get("view")
        size = view.size if view else words.side
        if "world" in values or not size:
            return Scene(values.get("world"), goal)
        submarines = tuple(words.submarines)
        shots = values.get("shots")
        if not view and isinstance(shots, list) and all(is_cell(each, size) for each in shots):
            marks = dict.fromkeys(parse_cells(shots), Mark.MISS)
            for submarine in submarines:
                mark = Mark.SUNK if set(submarine) <= marks.keys() else Mark.HIT
                marks |= {cell: mark for cell in submarine if cell in marks}
            view = View(Rules(size, (1,)), marks)
        single = [value for value in values.values() if is_cell(value, size)]
        return Scene(size=size, submarines=submarines, view=view, highlight=parse_cells(single))

    def _fault(self, error: BaseException) -> LessonError:
        frames = walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == _FILE] or [1]
        if isinstance(error, NameError) and error.name in WORDS:
            cause = _("Write {name}(), with brackets.").format(name=error.name)
        elif isinstance(error, NameError):
            cause = unknown(error.name or "", list(WORDS))
        elif isinstance(error, NeverEnds):
            cause = _("This never ends.")
        else:
            cause = error.message if isinstance(error, KitError) else str(error)
        place = self._place._replace(line=self._place.line + lines[-1] - 1)
        return place.fault(f"inputs: {cause.removeprefix('Words.')}")


def size_of(choices: Choices) -> tuple[int, int]:
    """Fewer items count first, then numbers nearer to zero."""
    items = [item for call in choices for item in call]
    return len(items), sum(abs(number) for item in items for number in item)


def simpler(choices: Choices) -> Iterator[Choices]:
    """Choices that may make a smaller input, the boldest first."""
    for at in range(max(map(len, choices), default=0)):
        # Lists that belong together lose the same item.
        yield tuple(call[:at] + call[at + 1 :] if call[1:] else call for call in choices)
    for number, call in enumerate(choices):
        for at in range(len(call)):
            yield (*choices[:number], call[:at] + call[at + 1 :], *choices[number + 1 :])
    spots = [
        (number, at, place)
        for number, call in enumerate(choices)
        for at, item in enumerate(call)
        for place in range(len(item))
    ]
    # Numbers that are equal or close may have to stay so: those in one place move together first.
    together = [[spot for spot in spots if spot[2] == place] for place in range(4)]
    for group in filter(None, together + [[spot] for spot in spots]):
        least = min((choices[number][at][place] for number, at, place in group), key=abs)
        sign = -1 if least < 0 else 1
        far = abs(least)
        steps = dict.fromkeys((far, far - 1, far - 2, far - 3, far // 2, far // 4, 2, 1))
        for step in (step for step in steps if 0 < step <= far):
            lists = [[list(item) for item in call] for call in choices]
            for number, at, place in group:
                lists[number][at][place] -= sign * step
            yield tuple(tuple(map(tuple, call)) for call in lists)


def literal(value: Any) -> str:
    """Python that makes the value again."""
    if isinstance(value, Cell):
        return f'Cell.parse("{value}")'
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, str):
        return f'"{value}"' if value.isalnum() else repr(str(value))
    return repr(value)


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, int | float | str)
