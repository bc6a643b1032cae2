"""A decimal comma, or one at the end of a line, makes a tuple where one value was meant."""

import ast
import re
from collections.abc import Iterator

from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.trial import offer_for, text_of

_TAKE_NUMBERS = ("print", "range", "int", "float", "round", "abs", "str")


def stray_commas(tree: ast.AST, source: str, crashed: bool = False) -> Iterator[tuple[int, Advice]]:
    """`size = 3,4` may be a pair: it is blamed if it is used as a number, or a tuple `crashed`."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.Assign([ast.Name() | ast.Subscript()], ast.Tuple([_, *_]) as both)
                | ast.AugAssign(value=ast.Tuple([_, *_]) as both)
                | ast.Return(ast.Tuple([_, *_]) as both)
            ):
                text = text_of(source, both)
            case _:
                continue
        is_number = all(map(_is_sum, both.elts))
        if len(both.elts) == 1 and text.endswith(","):
            if is_number or crashed or not isinstance(node, ast.AugAssign):
                advice = Advice("stray_comma", _trailing())
                line = both.end_lineno or both.lineno
                yield line, offer_for(advice, source, both, text[:-1].rstrip())
            continue
        fixed, count = re.subn(r"(?<![\w.])(\d+),(\d+)(?![\w.]|,\d)", r"\1.\2", text)
        is_bare = both.col_offset == both.elts[0].col_offset or text[-1:].isdigit()
        if count == len(both.elts) - 1 and is_bare and (crashed or _as_number(node, both, tree)):
            yield both.lineno, offer_for(Advice("stray_comma", _decimal()), source, both, fixed)


def comma_elsewhere(name: str, value: object) -> Advice | None:
    """For a tuple that the failing cell did not make."""
    if type(value) is not tuple or not all(type(each) is int for each in value):
        return None
    message = _("{name} holds {value}, because of a comma where it got its value. Mend that line.")
    reason = {1: _trailing(), 2: _decimal()}.get(len(value))
    said = f"{message.format(name=name, value=value)} {reason}"
    return Advice("stray_comma", said) if reason else None


def _trailing() -> str:
    return _("Delete the comma at the end of the line. It turns the value into a kind of list.")


def _decimal() -> str:
    return _("A decimal number is written with a point, not a comma.")


def _is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) or type(getattr(node, "value", None)) in (int, float)


def _as_number(statement: ast.AST, both: ast.Tuple, tree: ast.AST) -> bool:
    scaled = [each for each in both.elts if isinstance(each, ast.BinOp)]
    if any(isinstance(each.op, ast.Mult | ast.Div) for each in scaled):
        return True
    if not isinstance(statement, ast.Assign):
        return isinstance(statement, ast.AugAssign)
    name = getattr(statement.targets[0], "id", None)
    uses = [
        parent
        for parent in ast.walk(tree)
        if parent is not statement
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.Name) and node.id == name
    ]
    return bool(uses) and all(map(_takes_a_number, uses))


def _takes_a_number(node: ast.AST) -> bool:
    match node:
        case ast.Compare(left, _, others) | ast.BinOp(left, _, others):
            sides = [left, *(others if isinstance(others, list) else [others])]
            is_member = any(isinstance(op, ast.In | ast.NotIn) for op in getattr(node, "ops", []))
            is_equal = any(isinstance(op, ast.Eq | ast.NotEq) for op in getattr(node, "ops", []))
            if is_member or any(isinstance(side, ast.Tuple) for side in sides):
                return False
            return not is_equal or any(map(_is_sum, sides))
        case ast.Call(ast.Name(name)):
            return name in _TAKE_NUMBERS
    return isinstance(node, ast.AugAssign | ast.FormattedValue)
