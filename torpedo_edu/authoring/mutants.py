"""A solution with one of a beginner's mistakes in it: a mutant."""

import ast
from collections.abc import Iterator, Mapping
from copy import copy, deepcopy
from itertools import pairwise
from typing import NamedTuple, TypeVar

from torpedo_edu.language import _
from torpedo_edu.spaceship import Program

_Node = TypeVar("_Node", bound=ast.AST)
_SIGNS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Lt: ("<=", ">"),
    ast.LtE: ("<", ">="),
    ast.Gt: (">=", "<"),
    ast.GtE: (">", "<="),
    ast.Eq: ("!=",),
    ast.NotEq: ("==",),
    ast.In: ("not in",),
    ast.NotIn: ("in",),
    ast.Add: ("-",),
    ast.Sub: ("+",),
    ast.Mult: ("+",),
    ast.Div: ("//",),
    ast.FloorDiv: ("/",),
    ast.Mod: ("//",),
}
_MIXED_UP = {"turn_left": "turn_right", "turn_right": "turn_left", "min": "max", "max": "min"}
_MIXED_UP |= {"any": "all", "all": "any"}
_FORGOTTEN = ("abs", "sorted", "round", "set", "int", "str")
_TIDYING = ("upper", "lower", "strip")
_OVER_ALL_ITEMS = ("sum", "min", "max", "sorted")


class Mutant(NamedTuple):
    """`key` tells the change in code alone, so it outlasts comments and edits to other lines."""

    source: str
    line: int
    mistake: str
    key: str


def python_mutants(solution: str, constants: Mapping[int, str]) -> Iterator[Mutant]:
    """`constants` has a value that a variable really had, by its place in `ast.walk`."""
    tree = ast.parse(solution)
    nodes = list(ast.walk(tree))
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    for place, node in enumerate(nodes):
        if isinstance(node, ast.stmt):
            for mistake, change, changed in _statement_mistakes(node, parents[node]):
                source = _with(tree, nodes.index(parents[node]), changed)[0]
                yield Mutant(source, node.lineno, mistake, change)
        if not isinstance(node, ast.expr) or not _stands_alone(node):
            continue
        around = list(_around(node, parents))
        statement = next(each for each in around if isinstance(each, ast.stmt))
        changes = [*_expression_mistakes(node), *_item_mistakes(node, around)]
        if place in constants:
            changes.append((_("a constant in place of a variable"), constants[place]))
        for mistake, code in changes:
            source, copies = _with(tree, place, ast.parse(code, mode="eval").body)
            key = f"{_head(statement)} -> {_head(copies[nodes.index(statement)])}"
            yield Mutant(source, node.lineno, mistake, key)


def swapped_lines(solution: str) -> Iterator[Mutant]:
    """For a task whose lines are put in order: each pair of neighbours, the other way round."""
    lines = solution.split("\n")
    for at, (one, other) in enumerate(pairwise(lines)):
        if one.strip() and other.strip() and one != other:
            source = "\n".join([*lines[:at], other, one, *lines[at + 2 :]])
            key = f"swap {one.strip()} / {other.strip()}"
            yield Mutant(source, at + 1, _("two lines in the wrong order"), key)


def dice_mutants(solution: str) -> Iterator[Mutant]:
    """Each die left out, and each turn made the other way."""
    text = str(Program.parse(solution))
    for at, die in enumerate(text):
        if die in "FRLP" and not text[at + 1 :].lstrip().startswith("="):
            changes = [(_("a dropped die"), "")]
            if die in "RL":
                changes.append((_("one thing taken for another"), "L" if die == "R" else "R"))
            for mistake, other in changes:
                source = " ".join(f"{text[:at]}{other}{text[at + 1 :]}".split())
                yield Mutant(source, 1, mistake, f"{text} -> {source}")


def _expression_mistakes(node: ast.expr) -> Iterator[tuple[str, str]]:
    sign, off_by_one, part = _("a wrong sign"), _("off by one"), _("a dropped part")
    match node:
        case ast.Compare(ops=operators):
            for at, operator in enumerate(operators):
                for other in _SIGNS.get(type(operator), ()):
                    changed = deepcopy(node)
                    changed.ops[at] = ast.parse(f"a {other} b").body[0].value.ops[0]  # type: ignore[attr-defined]
                    yield sign, ast.unparse(changed)
        case ast.BinOp(left, operator, right):
            for other in _SIGNS.get(type(operator), ()):
                yield sign, f"{_code(left)} {other} {_code(right)}"
            if isinstance(operator, ast.FloorDiv):
                yield sign, f"round({_code(left)} / {_code(right)})"
        case ast.BoolOp(operator, values):
            other = " or " if isinstance(operator, ast.And) else " and "
            yield _("“and” and “or” mixed up"), other.join(map(_code, values))
            for value in values:
                rest = [each for each in values if each is not value]
                yield part, ast.unparse(ast.BoolOp(operator, rest))
        case ast.UnaryOp(ast.Not(), operand):
            yield part, _code(operand)
        case ast.Constant(bool(value)):
            yield _("one thing taken for another"), str(not value)
        case ast.Constant(int(value)):
            yield from ((off_by_one, str(value + step)) for step in (1, -1))
        case ast.Call(ast.Name(name), [only], []) if name in _FORGOTTEN:
            yield part, _code(only)
        case ast.Call(ast.Attribute(text, method), [], []) if method in _TIDYING:
            yield part, _code(text)
        case ast.Name(name, ast.Load()) if name in _MIXED_UP:
            yield _("one thing taken for another"), _MIXED_UP[name]
        case ast.Attribute(value, "ring"):
            yield _("only neighbours"), f"{_code(value)}.neighbours"


def _item_mistakes(node: ast.expr, around: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Those that depend on what the expression is for: a count, an index, or items to go over."""
    code, first, last = _code(node), _("only the first item"), _("only the last item")
    counts = False
    match around[0]:
        case ast.Call(ast.Name("range")) as call:
            counts = node in call.args
        case ast.Subscript(slice=index) if index is node:
            counts = True
            if not isinstance(node, ast.Constant | ast.UnaryOp):
                yield from ((first, "0"), (last, "-1"))
    if counts and not isinstance(node, ast.Constant):
        yield from ((_("off by one"), f"{code} {sign} 1") for sign in "+-")
    if not _is_gone_over(node, around[0]):
        return
    yield first, f"list({code})[:1]"
    loop = around[0]
    if isinstance(loop, ast.For | ast.comprehension) and not _reads(around, loop.target):
        return  # it only counts its rounds, so one item is as good as another
    yield last, f"list({code})[-1:]"
    yield from ((_("off by one"), f"list({code})[{kept}]") for kept in ("1:", ":-1"))
    if isinstance(loop, ast.For | ast.comprehension) and (outer := _outer_loop(loop, around)):
        place = f"list({_code(outer.iter)}).index({_code(outer.target)})"
        for near in (f"list({code})[{place} + 1:][:1]", f"[list({code})[{place} - 1]]"):
            yield _("only neighbours"), near


def _is_gone_over(node: ast.expr, parent: ast.AST) -> bool:
    match parent:
        case ast.For(iter=items) | ast.comprehension(iter=items):
            return items is node
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[items]):
            return items is node
        case ast.Call(ast.Name(name), [items]):
            return items is node and name in _OVER_ALL_ITEMS
    return False


def _reads(around: list[ast.AST], target: ast.expr) -> bool:
    """Whether the statement that holds a loop ever looks at the loop's variable."""
    statement = next(each for each in around if isinstance(each, ast.stmt))
    names = {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
    return any(
        isinstance(each, ast.Name) and each.id in names and isinstance(each.ctx, ast.Load)
        for each in ast.walk(statement)
    )


def _outer_loop(loop: ast.AST, around: list[ast.AST]) -> ast.For | ast.comprehension | None:
    for node in around[1:]:
        if isinstance(node, ast.For):
            return node
        for outer, inner in pairwise(getattr(node, "generators", ())):
            if inner is loop:
                return outer  # type: ignore[no-any-return]
    return None


def _statement_mistakes(node: ast.stmt, parent: ast.AST) -> Iterator[tuple[str, str, ast.AST]]:
    """Each with its key, and the changed parent."""
    field, block = next((f, b) for f, b in ast.iter_fields(parent) if _holds(b, node))
    at, head = block.index(node), _head(node)

    def becomes(*statements: ast.stmt, swallowed: int = 0) -> ast.AST:
        changed = [*block[: at - swallowed], *statements, *block[at + 1 :]] or [ast.Pass()]
        return _altered(parent, field, changed)

    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.FunctionDef() | ast.ClassDef():
            return
        case ast.If(body=body) | ast.For(body=body) | ast.While(body=body):
            yield _("a dropped line"), f"drop {head}", becomes(*body)
        case _:
            yield _("a dropped line"), f"drop {head}", becomes()
    if isinstance(node, ast.While):
        once = ast.If(node.test, node.body, node.orelse)
        yield _("one thing taken for another"), f"{head} -> {_head(once)}", becomes(once)
    if isinstance(node, ast.Return) and at:
        for depth, loop in enumerate(_returning_early(block[at - 1], node), 1):
            key = "indent " * depth + head
            yield _("an early return"), key, becomes(loop, node, swallowed=1)


def _returning_early(loop: ast.stmt, leaving: ast.Return) -> Iterator[ast.stmt]:
    """The loop with the `return` that follows it pushed inside: one step, two steps, and so on."""
    if isinstance(loop, ast.For | ast.While):
        bodies = [[*loop.body, leaving]]
        bodies += ([*loop.body[:-1], each] for each in _returning_early(loop.body[-1], leaving))
        yield from (_altered(loop, "body", body) for body in bodies)


def _altered(node: _Node, field: str, block: list[ast.stmt]) -> _Node:
    altered = copy(node)
    setattr(altered, field, block)
    return altered


def _with(tree: ast.Module, place: int, new: ast.AST) -> tuple[str, list[ast.AST]]:
    """The source with one node replaced, and its nodes in the places of the old ones."""
    copies = list(ast.walk(deepcopy(tree)))

    class Replacing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return new if node is copies[place] else self.generic_visit(node)

    return ast.unparse(Replacing().visit(copies[0])), copies


def _around(node: ast.AST, parents: Mapping[ast.AST, ast.AST]) -> Iterator[ast.AST]:
    while node in parents:
        yield (node := parents[node])


def _stands_alone(node: ast.expr) -> bool:
    """`*items` and `1:3` do not, so they cannot be put in brackets."""
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    return not any(isinstance(each, ast.Starred | ast.Slice) for each in parts)


def _holds(block: object, node: ast.AST) -> bool:
    return isinstance(block, list) and node in block


def _head(statement: ast.AST) -> str:
    return ast.unparse(statement).strip().split("\n")[0].removesuffix(":")


def _code(node: ast.AST) -> str:
    return f"({ast.unparse(node)})"
