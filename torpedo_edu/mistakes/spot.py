"""Where in the student's code an error happened, and what the names there stood for."""

import ast
import dis
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import TracebackType
from typing import Any

from torpedo_edu.guard.sources import is_students, line_of, source_of

UNKNOWN: Any = object()


@dataclass(frozen=True)
class Spot:
    """One of the student's frames in a traceback. With none, it knows nothing."""

    traceback: TracebackType | None = None

    @property
    def filename(self) -> str:
        return self.traceback.tb_frame.f_code.co_filename if self.traceback else ""

    @property
    def function(self) -> str:
        return self.traceback.tb_frame.f_code.co_name if self.traceback else ""

    @property
    def line(self) -> int | None:
        return self.traceback.tb_lineno if self.traceback else None

    @property
    def text(self) -> str:
        return line_of(self.filename, self.line).strip()

    @cached_property
    def names(self) -> dict[str, Any]:
        """The student's variables and functions, with Python's built-in ones."""
        if not self.traceback:
            return {}
        frame = self.traceback.tb_frame
        return {**frame.f_builtins, **frame.f_globals, **frame.f_locals}

    @cached_property
    def tree(self) -> ast.Module:
        """The whole program; empty if its text is lost."""
        try:
            return ast.parse(source_of(self.filename))
        except (SyntaxError, ValueError, RecursionError):
            return ast.Module([], [])

    @cached_property
    def node(self) -> ast.AST | None:
        """The innermost piece of code that spans exactly what failed."""
        if not self.traceback:
            return None
        positions = self.traceback.tb_frame.f_code.co_positions()
        failed = next(islice(positions, self.traceback.tb_lasti // 2, None), None)
        found = [
            node
            for node in ast.walk(self.tree)
            if failed == tuple(getattr(node, part, -1) for part in dis.Positions._fields)
        ]
        return found[-1] if found else None

    def value(self, node: ast.AST) -> Any:
        """What `node` stands for, if that can be told without calling the student's functions."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.names.get(name, UNKNOWN)
            case ast.Attribute(owner, name) if (value := self.value(owner)) is not UNKNOWN:
                return getattr(value, name, UNKNOWN)
            case ast.List(items):
                return [self.value(item) for item in items]
        return UNKNOWN


def spots(error: BaseException) -> list[Spot]:
    """The student's frames that the error passed through, outermost first."""
    found, traceback = [], error.__traceback__
    while traceback:
        if is_students(traceback.tb_frame.f_code.co_filename):
            found.append(Spot(traceback))
        traceback = traceback.tb_next
    return found
