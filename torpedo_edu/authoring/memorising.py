"""Watches a solution on a task's listed cases, to write answers that know only those by heart."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from torpedo_edu.authoring.mutants import Mutant
from torpedo_edu.course.judges.cases import Case
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.judges.talks import Talk
from torpedo_edu.course.running import Outcome
from torpedo_edu.grid import Cell
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _

_SHIP = "position(), heading(), cargo()"
_MEASURES = ("len", "cargo", "position", "heading")
_LONGEST_CONSTANT = 200
# Where no case is listed, so many generated ones are watched.
_STAND_INS = 3
_KNOWS_THE_ANSWERS = """
def input(prompt="", ask=input, heard=[]):
    heard.append(ask(prompt))
    assert tuple(heard) in [script[: len(heard)] for script in {scripts}]
    return heard[-1]
"""


class Memory:
    """`constants` has the first value of each variable that is read, by its place in `ast.walk`."""

    def __init__(self, judge: PythonJudge) -> None:
        self.constants: dict[int, str] = {}
        self._judge, self._tree, self._asked = judge, ast.parse(judge.solution), judge.asked
        cases = [case for case in judge.cases if not case.inputs]
        if not cases and judge.cases:
            cases = judge.trial.every_case()[-_STAND_INS:]
        # All that the program does with its answers is watched, wherever it asks for them.
        cases = [replace(c, only_defines=False) if isinstance(c, Talk) else c for c in cases]
        self._given = sorted({n for case in cases for n in (*_assigned(case.given), *case.values)})
        self._scripts = sorted(case.typed for case in cases)
        self._worlds = {case.scene.world for case in cases}
        ship = [_SHIP] * all(self._worlds)
        self._opening = f"at_first = repr([{', '.join(self._given + ship)}])"
        self._situation = f"at_first + repr([{''.join(ship)}])"
        self._calls: dict[str, set[str]] = defaultdict(set)
        self._situations: set[str] = set()
        with isolated():
            self._runs = [self._watch(case) for case in cases]

    def mutants(self) -> Iterator[Mutant]:
        """Each is right on the listed cases, or on the first of them, and gives up on any other."""
        mistake = _("a memorised result")
        for at, function in enumerate(self._tree.body):
            if isinstance(function, ast.FunctionDef) and (seen := self._calls[function.name]):
                tree = deepcopy(self._tree)
                guard = f"if repr([{_parameters(function)}]) not in {sorted(seen)}: return None"
                tree.body[at].body[:0] = ast.parse(guard).body  # type: ignore[attr-defined]
                key = f"memorise {function.name}"
                yield Mutant(ast.unparse(tree), function.lineno, mistake, key)
        if any(self._scripts):
            source = _KNOWS_THE_ANSWERS.format(scripts=self._scripts) + self._judge.solution
            yield Mutant(source, 1, mistake, "memorise the typed answers")
        if any(self._calls.values()):
            return
        if len(self._situations) > 1 or self._given:
            guard = f"assert {self._situation} in {sorted(self._situations)}"
            source = f"{self._opening}\n{self._judge.solution}\n{guard}"
            yield Mutant(source, 1, mistake, "memorise all cases")
        if self._given or len(self._worlds) > 1:
            yield Mutant(self._replayed(self._runs[0]), 1, mistake, "memorise the first case")

    def _watch(self, case: Case) -> Outcome:
        names = self._judge.trial.inherited({}) | {
            "note_value": self._note_value,
            "note_call": lambda name, values: self._calls[name].add(repr(values)),
            "note_situation": self._situations.add,
        }
        source = (
            f"{self._opening}\n{self._watched()}\nnote_situation({self._situation})\n{case.then}"
        )
        return case.run(f"{source}\nnote_value(-1, ({case.ask}))", self._judge.setup, names)[0]

    def _watched(self) -> str:
        tree = deepcopy(self._tree)
        places = {node: place for place, node in enumerate(ast.walk(tree))}
        variables, asked = _assigned(self._judge.solution) | set(self._given), self._asked

        class Watching(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                self.generic_visit(node)
                match node:
                    case ast.FunctionDef(name) if name in asked and _parameters(node):
                        node.body[:0] = ast.parse(
                            f"note_call({name!r}, [{_parameters(node)}])"
                        ).body
                        return node
                    case ast.Name(name, ast.Load()) if name in variables:
                        pass
                    case ast.Call(ast.Name(name)) if name in _MEASURES:
                        pass
                    case _:
                        return node
                return ast.Call(ast.Name("note_value"), [ast.Constant(places[node]), node], [])

        return ast.unparse(Watching().visit(tree))

    def _note_value(self, place: int, value: Any) -> Any:
        if place not in self.constants and (code := _written(value)):
            self.constants[place] = code
        return value

    def _replayed(self, run: Outcome) -> str:
        commands = {"F": "forward()", "R": "turn_right()", "L": "turn_left()"}
        lines = [commands[step.die.value] for step in run.flight.steps] if run.flight else []
        for name in sorted(self._asked & _assigned(self._judge.solution)):
            lines.append(f"{name} = {_written(run.names.get(name))}")
        return "\n".join([*lines, f"print({run.output!r})"])


def _written(value: object, depth: int = 0) -> str | None:
    """Code that gives the value, if it is a small and plain one."""
    if isinstance(value, Cell):
        return f"Cell.parse('{value}')"
    if isinstance(value, list | tuple) and depth < 3 and len(value) < _LONGEST_CONSTANT:
        items = [_written(item, depth + 1) for item in value]
        return f"[{', '.join(map(str, items))}]" if all(items) else None
    if type(value) in (bool, int, float) and abs(value) < 10**12:  # type: ignore[arg-type]
        return repr(value)
    return repr(str(value)) if isinstance(value, str) and len(value) < _LONGEST_CONSTANT else None


def _assigned(source: str) -> set[str]:
    return {
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    }


def _parameters(function: ast.FunctionDef) -> str:
    return ", ".join(node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg))
