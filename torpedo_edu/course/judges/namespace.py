"""The names that an answer starts with, and those that a task looks for in it."""

import ast
import inspect
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from torpedo_edu import submarines
from torpedo_edu.course.running import run_code
from torpedo_edu.course.scene import Scene
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.guard.sources import is_students
from torpedo_edu.language import _
from torpedo_edu.lazy import StandIn
from torpedo_edu.mistakes import Mistake, Problem
from torpedo_edu.submarines import Fleet, Mark, Ocean

# What every answer, and every cell of a lesson, may use without importing it.
# A ship lesson has no use for the bots and the arena, so they are loaded on use.
KIT_NAMES: dict[str, Any] = {"Cell": Cell, "Fleet": Fleet, "Mark": Mark, "Ocean": Ocean} | {
    "bots": StandIn(submarines, "bots", ModuleType),
    "benchmark": StandIn(submarines, "benchmark", FunctionType),
    "tournament": StandIn(submarines, "tournament", FunctionType),
}


def starting_names(
    setup: str, scene: Scene | None = None, earlier: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The kit's names, the scene's `view`, `earlier` ones, and all that the set-up code defines."""
    names = KIT_NAMES | ({"view": replace(scene.view)} if scene and scene.view else {})
    names |= earlier or {}
    if not setup.strip():
        return names
    outcome = run_code(setup, names=names)
    if outcome.problem:
        message = _("The lesson's own set-up code fails: {cause}")
        raise RuleError("bad_lesson", message.format(cause=outcome.problem.message))
    return names | public_names(outcome.names)


def public_names(names: Mapping[str, Any]) -> dict[str, Any]:
    """Without Python's own."""
    return {name: value for name, value in names.items() if not name.startswith("__")}


@lru_cache(maxsize=512)
def names_in(source: str) -> frozenset[str]:
    """The names that some code reads and does not set itself."""
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name | ast.arg)]
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    own = {
        n.arg if isinstance(n, ast.arg) else n.id
        for n in nodes
        if not isinstance(getattr(n, "ctx", None), ast.Load)
    }
    return frozenset(read - own)


def missing_at(source: str, line: int | None, names: Mapping[str, Any]) -> str:
    """A name on this line of a program that neither the program nor its `names` define."""
    lacking = names_in(source) - names.keys() - names["__builtins__"].keys()
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)]
    return next((node.id for node in nodes if node.lineno == line and node.id in lacking), "")


def require_names(source: str, names: Mapping[str, Any]) -> None:
    """Raise `Mistake` unless the answer's `names` have all that the task's `source` uses."""
    for name in sorted(names_in(source) - names.keys() - names["__builtins__"].keys()):
        from torpedo_edu.mistakes.spelling import closest

        message = _("The task looks for something called {name}, and your code has none.")
        if near := closest(name, names.keys() - KIT_NAMES.keys()):
            message += " " + _("Change {near} to {name}.")
        raise Mistake(Problem("missing_name", None, message.format(name=name, near=near)))
    for name, call in _calls_in(source):
        _require_parameters(call, names.get(name))


@lru_cache(maxsize=512)
def _calls_in(source: str) -> list[tuple[str, ast.Call]]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    return [(call.func.id, call) for call in calls if isinstance(call.func, ast.Name)]


def _require_parameters(call: ast.Call, function: object) -> None:
    if not isinstance(function, FunctionType) or not is_students(function.__code__.co_filename):
        return
    if call.keywords or any(isinstance(each, ast.Starred) for each in call.args):
        return
    try:
        inspect.signature(function).bind(*call.args)
    except TypeError:
        message = _("The task calls {call}. Names needed in the brackets of your def: {count}.")
        message = message.format(call=ast.unparse(call), count=len(call.args))
        raise Mistake(Problem("bad_arguments", None, message)) from None
