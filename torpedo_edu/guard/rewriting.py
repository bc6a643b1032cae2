"""Rewrites a program so that it can be stopped, with no signal or thread. It is no sandbox."""

import ast
from collections import Counter
from itertools import count
from typing import Any, TypeVar

from torpedo_edu.guard import limits
from torpedo_edu.guard.budget import caught, each_of, open_loop, open_round, step

# Guarded code needs these among its globals or its builtins.
GUARD_NAMES: dict[str, Any] = {
    "__step__": step,
    "__caught__": caught,
    "__each_of__": each_of,
    "__open_loop__": open_loop,
    "__open_round__": open_round,
    "__listable__": limits.listable,
    "__sized__": limits.sized,
    "__calculate__": limits.calculate,
    "__operand__": limits.operand,
    "__tamed__": limits.tamed,
}
# A loop that doubles or halves its way to an end gets there this soon, or never.
SCALING_ROUNDS = 32
_SIGNS = {ast.Mult: "*", ast.Pow: "**", ast.LShift: "<<"}
_loop_numbers = count()
_Node = TypeVar("_Node", bound=ast.AST)


class Guard(ast.NodeTransformer):
    """Adds the checks. Every added node stands at the place of the student's own."""

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        is_open = _is_vast(node.test) or not _counts_to_its_end(node)
        free_rounds = SCALING_ROUNDS if _scales_its_test(node) else 0
        self.generic_visit(node)
        always = isinstance(node.test, ast.Constant) and node.test.value
        if always and not _has(node, ast.Break, ast.Return, ast.Raise, ast.Yield):
            # It is endless whatever the loops inside it do, so their steps blame it.
            for inner in ast.walk(node):
                match inner:
                    case ast.Call(ast.Name("__step__" | "__open_round__"), [line, *_]):
                        vars(line)["value"] = node.lineno
        return _counted(node, is_open, free_rounds)

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        source = node.iter
        is_open = (
            _is_vast(source)
            or _name(source) in ("count", "cycle", "repeat", "iter")
            or (
                isinstance(source, ast.Name)
                and (f"len({source.id})", 1) in map(_move, ast.walk(node))
            )
        )
        self.generic_visit(node)
        # A loop counts its own steps, so it may go as far as it likes.
        match source:
            case ast.Call(ast.Call(ast.Name("__tamed__"), [function])):
                source.func = function
        return _counted(node, is_open)

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        self.generic_visit(node)
        # One that only picks items makes nothing new, so memory needs no look in between.
        if isinstance(node.elt, ast.Name) and not (loop := node.generators[-1]).is_async:
            del loop.ifs[0]
            loop.iter = _call("__each_of__", loop.iter, loop.iter, loop.target.lineno)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, _call("__step__", node.target, node.target.lineno))
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, _statement("__caught__", node, node.lineno))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        after_docstring = int(ast.get_docstring(node) is not None)
        node.body.insert(after_docstring, _statement("__step__", node, node.lineno, False))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        check = _call("__step__", node, node.lineno, False)
        node.body = _at(node.body, ast.BoolOp(ast.And(), [check, node.body]))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        sign = _SIGNS.get(type(node.op))
        return _call("__calculate__", node, node.left, sign, node.right) if sign else node

    def visit_Assign(self, node: ast.Assign | ast.Return) -> ast.AST:
        multiplies = node.value and _repeats_a_name(node.value)
        self.generic_visit(node)
        if node.value and multiplies:
            node.value = _call("__sized__", node.value, node.value)
        return node

    visit_Return = visit_Assign

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        multiplies = _repeats_a_name(node)
        self.generic_visit(node)
        if multiplies:
            node.value = _call("__sized__", node.value, node.value)
        sign = _SIGNS.get(type(node.op))
        if sign and isinstance(node.target, ast.Name):
            before = _at(node.target, ast.Name(node.target.id, ast.Load()))
            node.value = _call("__operand__", node, before, sign, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        doubles = _name(node) == "extend" and _repeats_a_name(node)
        self.generic_visit(node)
        if doubles and node.args and not isinstance(more := node.args[0], ast.Starred):
            node.args[0] = _call("__sized__", more, more)
        if _name(node) in limits.RISKY_CALLS:
            node.func = _call("__tamed__", node.func, node.func)
        match node:
            case ast.Call(
                ast.Name("list" | "tuple" | "set" | "sorted"), [ast.Call() | ast.Name() as made, *_]
            ):
                node.args[0] = _call("__listable__", made, made, node.lineno)
        return node


def _counted(loop: ast.While | ast.For, is_open: bool, free_rounds: int = 0) -> list[ast.stmt]:
    # A generator's loop goes round only when it is asked to.
    if not is_open or _has(loop, ast.Yield, ast.Await):
        loop.body.insert(0, _statement("__step__", loop, loop.lineno))
        return [loop]
    number = next(_loop_numbers)
    loop.body.insert(0, _statement("__open_round__", loop, loop.lineno, number))
    return [_statement("__open_loop__", loop, number, free_rounds), loop]


def _counts_to_its_end(loop: ast.While) -> bool:
    """Whether it is a `for` in disguise: each round moves one side of its < or > to the other."""
    test = loop.test
    for statement in loop.body if isinstance(test, ast.Constant) else ():
        match statement:
            case ast.If(ast.Compare(low, [ast.Eq() | ast.Gt() | ast.GtE()], [high]), [ast.Break()]):
                test = ast.Compare(low, [ast.Lt()], [high])
    match test:
        case ast.Compare(low, [ast.Lt() | ast.LtE()], [high]) | ast.Compare(
            high, [ast.Gt() | ast.GtE()], [low]
        ):
            wanted = {(ast.unparse(low), 1), (ast.unparse(high), -1)}
        case ast.Name(name):
            wanted = {(name, -1), (f"len({name})", -1)}
        case _:
            return False
    sides = {side for side, _way in wanted}
    moves = {move for inner in ast.walk(loop) if (move := _move(inner)) and move[0] in sides}
    plain = [each for each in loop.body if isinstance(each, ast.Expr | ast.Assign | ast.AugAssign)]
    always = wanted & {_move(inner) for each in plain for inner in ast.walk(each)}
    return bool(always) and moves <= wanted and not _has(loop, ast.Continue)


def _scales_its_test(loop: ast.While) -> bool:
    """Whether each round multiplies or divides a name in its condition."""
    tested = {inner.id for inner in ast.walk(loop.test) if isinstance(inner, ast.Name)}
    for statement in loop.body:
        match statement:
            case ast.AugAssign(ast.Name(name), sign) | ast.Assign(
                [ast.Name(name)], ast.BinOp(op=sign)
            ) if name in tested and isinstance(sign, ast.Mult | ast.FloorDiv):
                return True
    return False


def _is_vast(node: ast.AST) -> bool:
    """Whether it names a number that no loop has the steps to reach."""
    match node:
        case ast.Constant(int(number)):
            return number >= 10**7
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))):
            return bool(base ** min(power, 30) >= 10**7)
    return any(map(_is_vast, ast.iter_child_nodes(node)))


def _move(node: ast.AST) -> tuple[str, int] | None:
    """What a statement changes, and which way: 1 is up, -1 is down, and 0 is anywhere."""
    match node:
        case ast.Call(ast.Attribute(items, "append" | "insert" | "pop" as how)):
            return f"len({ast.unparse(items)})", -1 if how == "pop" else 1
        case ast.Call(ast.Attribute(items, "extend")):
            return f"len({ast.unparse(items)})", 0
        case ast.AugAssign(target, sign, amount):
            pass
        case ast.Assign([ast.Name(name) as target], ast.BinOp(ast.Name(same), sign, amount)) if (
            name == same
        ):
            pass
        case ast.Assign([target]):
            return ast.unparse(target), 0
        case _:
            return None
    is_fixed = isinstance(amount, ast.Constant) and isinstance(amount.value, int) and amount.value
    ways: dict[type, int] = {ast.Add: 1, ast.Sub: -1}
    return ast.unparse(target), ways.get(type(sign), 0) if is_fixed else 0


def _repeats_a_name(node: ast.AST) -> bool:
    """Only then can one statement make a value several times as long."""
    names = Counter(inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return max(names.values(), default=0) > 1


def _has(node: ast.AST, *kinds: type) -> bool:
    return any(isinstance(inner, kinds) for inner in ast.walk(node))


def _name(call: ast.AST) -> str:
    function = getattr(call, "func", None)
    return getattr(function, "id", getattr(function, "attr", ""))


def _statement(name: str, place: ast.AST, *values: int) -> ast.stmt:
    return _at(place, ast.Expr(_call(name, place, *values)))


def _call(name: str, place: ast.AST, *values: ast.expr | str | int) -> ast.Call:
    args = [
        value if isinstance(value, ast.expr) else _at(place, ast.Constant(value))
        for value in values
    ]
    return _at(place, ast.Call(_at(place, ast.Name(name, ast.Load())), args, []))


def _at(place: ast.AST, node: _Node) -> _Node:
    return ast.copy_location(node, place)
