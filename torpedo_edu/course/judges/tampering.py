"""Whether an answer really uses something: it does if it stops working when that is spoilt."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from torpedo_edu.course.judges.constructs import CONSTRUCTS, elif_of, inner_loops
from torpedo_edu.grid import Cell

# Whether a program, with these extra names, still passes every case.
Works = Callable[[str, Mapping[str, Any]], bool]
MAX_IFS = 12
_Change = Callable[[Any], ast.AST | list[ast.stmt] | None]


def uses_name(source: str, wanted: Iterable[str], works: Works) -> bool:
    """Each time that it reads one of these names, such as `fuel` or `view.hits`, it is misled."""
    names = set(wanted)

    def misread(node: ast.AST) -> ast.AST | None:
        is_read = isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        return _call("__spoilt__", node) if is_read and ast.unparse(node) in names else None

    spoilt = _changed(source, misread)
    if "__spoilt__" not in spoilt:
        return False
    commands: set[object] = set()
    return not all(works(spoilt, {"__spoilt__": _spoiler(up, commands)}) for up in (True, False))


def uses_construct(source: str, construct: str, asked: set[str], works: Works) -> bool:
    """A loop must repeat, an `if` must go both ways, and anything else must make a difference."""
    nodes = list(ast.walk(ast.parse(source)))
    if construct == "parameter":
        return uses_name(source, [n.arg for n in nodes if isinstance(n, ast.arg)], works)
    if construct == "variable":
        statements = [n for n in nodes if isinstance(n, ast.Assign | ast.AugAssign)]
        parts = [part for each in statements for part in ast.walk(each)]
        names = {n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        return bool(names & asked) or uses_name(source, names, works)
    if construct in ("if", "elif"):
        ifs = nodes if construct == "if" else map(elif_of, nodes)
        tests = [n.test for n in ifs if isinstance(n, ast.If | ast.IfExp)][:MAX_IFS]
        return any(not any(works(each, {}) for each in _decided(source, test)) for test in tests)
    tools = {"__first__": lambda items: islice(items, 1)}
    if construct == "nested loop":
        inner = {_loop_place(each) for node in nodes for each in inner_loops(node)}
        once = _changed(source, lambda n: _idle(n, "loop") if _loop_place(n) in inner else None)
        return not works(once, tools)
    if construct in ("and", "or"):
        is_one = CONSTRUCTS[construct]
        sides = (_changed(source, partial(_side, is_one, at)) for at in (0, -1))
        return not any(works(each, tools) for each in sides)
    return not works(_changed(source, lambda node: _idle(node, construct)), tools)


def _side(is_one: Callable[[Any], bool], at: int, node: Any) -> ast.expr | None:
    return node.values[at] if is_one(node) else None


def _loop_place(node: Any) -> tuple[int | None, ...] | None:
    if isinstance(node, ast.While):
        return node.lineno, node.col_offset
    return _place(node.target) if isinstance(node, ast.For | ast.comprehension) else None


def _decided(source: str, test: ast.expr) -> Iterator[str]:
    """The program with this test always true, and with it always false."""
    for value in (True, False):

        def decide(node: ast.AST, value: bool = value) -> None:
            if isinstance(node, ast.If | ast.IfExp) and _place(node.test) == _place(test):
                node.test = ast.Constant(value)

        yield _changed(source, decide)


def _place(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def _idle(node: ast.AST, construct: str) -> ast.AST | None:
    match construct, node:
        case "for" | "loop", ast.For() | ast.comprehension():
            node.iter = _call("__first__", node.iter)
        case "while" | "loop", ast.While(test, body, orelse):
            once = ast.If(test, body, [])
            target, one = ast.Name("__once__", ast.Store()), ast.Constant("1")
            return ast.For(target, one, [once], orelse)
        case "def", ast.FunctionDef():
            node.body = [ast.Pass()]
        case "return", ast.Return():
            node.value = None
        case "assert", ast.Assert():
            return ast.Pass()
        case "break", ast.Break():
            return ast.Pass()
        case "import", ast.Import() | ast.ImportFrom():
            return ast.Pass()
        case "else", ast.If() if CONSTRUCTS["else"](node):
            node.orelse = []
        case "not", ast.UnaryOp(ast.Not(), operand):
            return operand
        case "not", ast.Compare(ops=[ast.NotIn()]):
            node.ops = [ast.In()]
        case "f-string", ast.FormattedValue():
            return ast.Constant("?")
        case _, ast.List(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Del()):
            pass
        case "index", ast.Subscript(ctx=ast.Store()):
            return ast.Name("__nowhere__", ast.Store())
        case _, ast.expr() if CONSTRUCTS[construct](node):
            return ast.Constant(None)
    return None


def _spoiler(up: bool, commands: set[object]) -> Callable[[Any], Any]:
    """Changes a value and keeps its type, so that merely mentioning it raises no error.

    A function's result is changed. One that gives nothing is noted in `commands`, to be skipped.
    """

    def spoilt(value: Any) -> Any:
        if isinstance(value, bool):
            return not value
        if isinstance(value, int | float):
            return value + 1 if up else value - 1
        if isinstance(value, Cell):
            return value.neighbours(26)[0 if up else -1]
        if isinstance(value, str):
            return value[:-1] + ("1" if up else "2")
        if isinstance(value, list | tuple | set | frozenset):
            items = list(value)
            kind = type(value) if isinstance(value, list | set | frozenset) else tuple
            return kind([spoilt(item) for item in items] if up else [])
        if not callable(value):
            return value if up else None

        def call(*args: Any, **options: Any) -> Any:
            key = getattr(value, "__qualname__", None)
            if not up and key in commands:
                return None
            if (result := value(*args, **options)) is None:
                commands.add(key)
            return spoilt(result)

        return call

    return spoilt


def _changed(source: str, change: _Change) -> str:
    class Changer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            return change(self.generic_visit(node)) or node

    return ast.unparse(ast.fix_missing_locations(Changer().visit(ast.parse(source))))


def _call(name: str, value: Any) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [value], [])
