"""Where in the student's code an error happened, and what the names there stood for."""

import ast
import dis
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import TracebackType
from typing import Any

from torpedo_edu.guard.sources import is_students, line_of, source_of
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.scanning import Replacement, in_code
from torpedo_edu.mistakes.trial import offer, offer_for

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

    @property
    def source(self) -> str:
        return source_of(self.filename)

    def rewrite(self, advice: Advice, pattern: str, replacement: Replacement) -> Advice:
        """The advice, with this line as it reads after a replacement, if that compiles."""
        line = "".join(self.source.split("\n")[(self.line or 1) - 1 : self.line])
        return offer(advice, self.source, self.line, in_code(pattern, replacement, line))

    def instead(self, advice: Advice, node: ast.expr, text: str) -> Advice:
        """The same, with other text for one piece of the line."""
        return offer_for(advice, self.source, node, text) if node.lineno == self.line else advice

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
            return ast.parse(self.source)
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
            case ast.Dict(keys):
                return {key.value: UNKNOWN for key in keys if isinstance(key, ast.Constant)}
        return UNKNOWN


def spots(error: BaseException) -> list[Spot]:
    """The student's frames that the error passed through, outermost first."""
    found, traceback = [], error.__traceback__
    while traceback:
        if is_students(traceback.tb_frame.f_code.co_filename):
            found.append(Spot(traceback))
        traceback = traceback.tb_next
    return found
