"""Slips with typed answers and strings that Python accepts in silence."""

import ast
from collections.abc import Iterator

from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice

_METHODS = ("upper", "lower", "strip")


def text_slips(tree: ast.AST) -> Iterator[tuple[int, Advice]]:
    """A method or `input` without its brackets, and an answer that is compared with a number."""
    nodes = list(ast.walk(tree))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    called = {ast.unparse(call.func) for call in calls}
    used = {id(call.func) for call in calls} | {id(k.value) for c in calls for k in c.keywords}
    stores = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    stores += [node.arg for node in nodes if isinstance(node, ast.arg)]
    values = [(ast.unparse(n.targets[0]), n.value) for n in nodes if isinstance(n, ast.Assign)]

    def is_always(node: ast.expr, *functions: str) -> bool:
        """Whether it is such a call, or a variable that never holds anything else."""
        if isinstance(node, ast.Name):
            given = [value for name, value in values if name == node.id]
            return 0 < len(given) == stores.count(node.id) and all(
                not isinstance(each, ast.Name) and is_always(each, *functions) for each in given
            )
        return isinstance(node, ast.Call) and ast.unparse(node.func) in functions

    def is_number(node: ast.expr) -> bool:
        written = isinstance(node, ast.Constant) and type(node.value) is int
        return written or is_always(node, "int", "random.randint", "randint")

    for node in nodes:
        match node:
            case ast.Attribute(text, method, ast.Load()) if method in _METHODS:
                if id(node) not in used and ast.unparse(text) != "str":
                    yield node.lineno, _without_brackets(f".{method}()")
            case ast.Assign([ast.Name(box)], ast.Name("input")) if box not in called:
                yield node.lineno, _without_brackets("input()")
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]) if any(
                is_always(one, "input") and is_number(other)
                for one, other in ((left, right), (right, left))
            ):
                message = _(
                    'input() always gives text, and the text "7" never equals the number 7. '
                    "Turn the answer into a number: int(input(…))"
                )
                yield node.lineno, Advice("wrong_type", message)


def _without_brackets(call: str) -> Advice:
    message = _("A name alone does not run anything. Write {call}, with the brackets.")
    return Advice("not_called", message.format(call=call))
