"""Rewrites a program so that it can be stopped, with no signal or thread. It is no sandbox."""

import ast
from typing import Any, TypeVar

from torpedo_edu.guard import limits
from torpedo_edu.guard.clock import FOR, NO_LOOP, WHILE, tick

# Guarded code needs these among its globals or its builtins.
GUARD_NAMES: dict[str, Any] = {
    "__tick__": tick,
    "__calculate__": limits.calculate,
    "__operand__": limits.operand,
    "__tamed__": limits.tamed,
}
_SIGNS = {ast.Mult: "*", ast.Pow: "**", ast.LShift: "<<"}
_Node = TypeVar("_Node", bound=ast.AST)


class Guard(ast.NodeTransformer):
    """Adds the checks. Every added node stands at the place of the student's own."""

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        if _has_no_way_out(node):
            # It is endless whatever the loops inside it do, so their ticks blame it.
            for inner in ast.walk(node):
                match inner:
                    case ast.Call(ast.Name("__tick__"), [ast.Constant() as line, _kind]):
                        line.value = node.lineno
        node.body.insert(0, _tick_statement(node, WHILE))
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        source = node.iter
        self.generic_visit(node)
        # A loop ticks by itself, so it may count as far as it likes.
        if isinstance(source, ast.Call) and isinstance(source.func, ast.Call):
            wrapper = source.func
            if isinstance(wrapper.func, ast.Name) and wrapper.func.id == "__tamed__":
                source.func = wrapper.args[0]
        node.body.insert(0, _tick_statement(node, FOR))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, _call("__tick__", node.target, node.target.lineno, FOR))
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, _tick_statement(node, NO_LOOP))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        after_docstring = int(ast.get_docstring(node) is not None)
        node.body.insert(after_docstring, _tick_statement(node, NO_LOOP))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        check = _call("__tick__", node, node.lineno, NO_LOOP)
        node.body = _at(node.body, ast.BoolOp(ast.And(), [check, node.body]))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        sign = _risky_sign(node.left, node.op, node.right)
        return _call("__calculate__", node, node.left, sign, node.right) if sign else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        sign = _risky_sign(node.target, node.op, node.value)
        if sign and isinstance(node.target, ast.Name):
            before = _at(node.target, ast.Name(node.target.id, ast.Load()))
            node.value = _call("__operand__", node, before, sign, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "id", getattr(node.func, "attr", "")) in limits.RISKY_CALLS:
            node.func = _call("__tamed__", node.func, node.func)
        return node


def _has_no_way_out(loop: ast.While) -> bool:
    always = isinstance(loop.test, ast.Constant) and bool(loop.test.value)
    ways_out = ast.Break | ast.Return | ast.Raise | ast.Yield
    return always and not any(isinstance(node, ways_out) for node in ast.walk(loop))


def _risky_sign(left: ast.expr, sign: ast.operator, right: ast.expr) -> str | None:
    """Adding is risky only where it doubles a text or a list."""
    if isinstance(left, ast.Name) and isinstance(right, ast.Name) and left.id == right.id:
        return {**_SIGNS, ast.Add: "+"}.get(type(sign))
    return _SIGNS.get(type(sign))


def _tick_statement(node: ast.stmt | ast.ExceptHandler, kind: int) -> ast.stmt:
    return _at(node, ast.Expr(_call("__tick__", node, node.lineno, kind)))


def _call(name: str, place: ast.AST, *values: ast.expr | str | int) -> ast.Call:
    args = [
        value if isinstance(value, ast.expr) else _at(place, ast.Constant(value))
        for value in values
    ]
    return _at(place, ast.Call(_at(place, ast.Name(name, ast.Load())), args, []))


def _at(place: ast.AST, node: _Node) -> _Node:
    return ast.copy_location(node, place)
