"""Searches for the fewest repairs that make a line good Python, and that make sense."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.repairs import attempts, repairs
from torpedo_edu.mistakes.scanning import NAME, Attempt, without_texts
from torpedo_edu.mistakes.signs import sign_attempts
from torpedo_edu.mistakes.slips import bound_names, command_names
from torpedo_edu.mistakes.spelling import BUILT_IN
from torpedo_edu.mistakes.trial import LONGEST_LINE, fault_in, margin, tree_of, with_line, writing

MOST_REPAIRS, MOST_LINES_BUILT_ON = 3, 12
# It keeps the search quick in a long program.
MOST_CHARACTERS_COMPILED = 400_000
_TAKE_ONE = ("len", "abs", "int", "float", "str", "input", "append", "parse")
_TAKE_NO_TRUTH = (*_TAKE_ONE[:2], "int", "range", "input", "parse", "max", "min", "round")


class _Doubts(NamedTuple):
    """What speaks against a mended line, the gravest first."""

    leaves_an_error: bool
    is_idle: bool
    strange_names: int


def mend(source: str, at: int, only_whole: bool = False) -> Advice | None:
    """What is wrong on line `at`, and the line to write; None if that is not clear.

    Unless `only_whole`, the program may still have an error on another line.
    """
    line = source.split("\n")[at - 1].strip()
    if len(line) > LONGEST_LINE:
        return None
    found = _Search(source, at).mended(line)
    found = [each for each in found if not (only_whole and each[0].leaves_an_error)]
    if not found:
        return None
    doubts, made = min(found, key=lambda each: each[0])
    # Where a missing sign could stand in two places, only the student knows which.
    rivals = [
        other[-1] for each, other in found if each == doubts and other[0].code == made[0].code
    ]
    if made[-1].is_guess and len({_meaning(each.line) for each in rivals}) > 1:
        return None
    reasons = " ".join(dict.fromkeys(each.reason for each in made))
    return writing(Advice(made[0].code, reasons), made[-1].line)


def _meaning(line: str) -> str:
    tree = tree_of(line)
    return ast.dump(tree) if tree else line


class _Search:
    def __init__(self, source: str, at: int) -> None:
        self.source, self.at = source, at
        others = without_texts(with_line(source, at, ""))
        own = set(re.findall(NAME, others)) - set(keyword.kwlist)
        self.known = {*own, *BUILT_IN, *command_names(), "view", "Cell", "Fleet"}
        self.functions = {*BUILT_IN, *command_names(), *re.findall(rf"\bdef ({NAME})", others)}
        self.functions |= {*_TAKE_ONE, "choice", "randint"}
        whole = source.split("\n")[at - 1]
        self.line, self.is_inner = whole.strip(), bool(margin(whole))
        self.allowance = MOST_CHARACTERS_COMPILED

    def mended(self, line: str) -> list[tuple[_Doubts, tuple[Attempt, ...]]]:
        """The lines that work after one repair; failing that after two, and so on."""
        table, seen = repairs(self.known), {line, ""}
        waiting: list[tuple[Attempt, ...]] = [()]
        found = []
        for _round in range(MOST_REPAIRS):
            starts, waiting = waiting[:MOST_LINES_BUILT_ON], []
            for made in starts:
                text = made[-1].line if made else line
                for each in (*sign_attempts(text, self.known), *attempts(text, table)):
                    if each.line in seen:
                        continue
                    seen.add(each.line)
                    if doubts := self._doubts(each):
                        found.append((doubts, (*made, each)))
                    elif not each.is_guess:
                        waiting.append((*made, each))
            if found:
                break
        return found if self.allowance > 0 else []

    def _doubts(self, attempt: Attempt) -> _Doubts | None:
        """None if it will not do at all."""
        alone, bare = tree_of(attempt.line), without_texts(attempt.line)
        if alone and any(_nonsense(alone, self.functions)):
            return None
        # Indented, is_dark(cell): is more likely to lack an if than a def.
        if self.is_inner and bare.startswith("def ") and self.line in attempt.line[1:]:
            return None
        if self.allowance <= 0 or (not alone and self.source.count("\n") < 2):
            return None
        self.allowance -= len(self.source)
        fault = fault_in(with_line(self.source, self.at, attempt.line))
        if fault and not (alone and self._is_another(fault, attempt)):
            return None
        own = bound_names(alone).keys() if alone else set()
        names = set(re.findall(rf"(?<![\w.]){NAME}", bare)) - self.known - own
        if alone:
            names = {node.id for node in ast.walk(alone) if isinstance(node, ast.Name)} & names
        return _Doubts(bool(fault), bool(alone and _is_idle(alone)), len(names))

    def _is_another(self, fault: SyntaxError, attempt: Attempt) -> bool:
        """Whether what still stops the program is no fault of the mended line."""
        if isinstance(fault, IndentationError):
            return attempt.line.endswith(":") or abs((fault.lineno or 0) - self.at) > 1
        return fault.lineno is not None and abs(fault.lineno - self.at) > attempt.is_guess


def _is_idle(tree: ast.Module) -> bool:
    """Whether the line works out a value and throws it away."""
    return any(
        isinstance(node, ast.Expr) and not isinstance(node.value, ast.Call)
        for node in ast.walk(tree)
    )


def _nonsense(tree: ast.Module, functions: Collection[str]) -> Iterator[bool]:
    """What compiles, and could only fail or mislead when it runs."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), values):
                compares = any(isinstance(each, ast.Compare | ast.BoolOp) for each in values)
                yield name in _TAKE_ONE and len(values) != 1 and bool(values or name != "input")
                yield name in _TAKE_NO_TRUTH and compares
                yield name == "range" and not values
                yield any(isinstance(each, ast.Tuple) for each in values)
                yield name in command_names() and compares
            case ast.BinOp(ast.Tuple()) | ast.BinOp(right=ast.Tuple()):
                yield True
            case ast.Call() | ast.AnnAssign(value=None) | ast.Subscript(slice=ast.Tuple()):
                yield True
            case ast.Subscript(ast.Name(name) | ast.Attribute(attr=name), index):
                yield isinstance(index, ast.Compare | ast.BoolOp)
                yield name in functions
            case ast.For(iter=ast.Name(name)):
                yield name == "range" or (name.startswith("range") and name[5:].isdigit())
            case ast.For(iter=ast.BinOp(ast.Call(ast.Name("range")))):
                yield True
            case ast.Assign(value=ast.Tuple([first, *_]) as both) if len(node.targets) == 1:
                is_bare = first.col_offset == both.col_offset
                yield is_bare and isinstance(node.targets[0], ast.Name)
            case ast.FunctionDef(name):
                yield name in command_names() or name in vars(builtins)
