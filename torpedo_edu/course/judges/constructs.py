"""What a lesson may ask of a program's shape, beyond what it does."""

import ast
import io
import tokenize
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from torpedo_edu.language import _

_LOOPS = (ast.For, ast.While, ast.comprehension)
_MAY_IDLE = (ast.For, ast.While, ast.If, ast.FunctionDef)


def _is(*kinds: type) -> Callable[[Any], bool]:
    return lambda node: isinstance(node, kinds)


def _calls(*names: str) -> Callable[[Any], bool]:
    def calls(node: Any) -> bool:
        function = node.func if isinstance(node, ast.Call) else None
        return getattr(function, "id", getattr(function, "attr", "")) in names

    return calls


def _has_sign(*signs: type) -> Callable[[Any], bool]:
    def has(node: Any) -> bool:
        found = getattr(node, "ops", None) or [getattr(node, "op", None)]
        return any(isinstance(each, signs) for each in found)

    return has


def elif_of(node: Any) -> ast.If | None:
    """The `elif` that follows an `if`. An `if` under an `else:` starts further in."""
    match node:
        case ast.If(orelse=[ast.If() as next]) if next.col_offset == node.col_offset:
            return next
    return None


def inner_loops(node: Any) -> Iterator[Any]:
    """The loops inside a loop."""
    if isinstance(node, ast.For | ast.While) or hasattr(node, "generators"):
        outer = getattr(node, "generators", [node])[0]
        yield from (n for n in ast.walk(node) if isinstance(n, _LOOPS) and n is not outer)


# Whether a node is one. A comment leaves no node.
CONSTRUCTS: dict[str, Callable[[Any], bool]] = {
    "for": _is(ast.For, ast.comprehension),
    "while": _is(ast.While),
    "loop": _is(*_LOOPS),
    "nested loop": lambda node: any(inner_loops(node)),
    "break": _is(ast.Break),
    "if": _is(ast.If, ast.IfExp),
    "elif": lambda node: elif_of(node) is not None,
    "else": lambda node: isinstance(node, ast.If) and bool(node.orelse) and not elif_of(node),
    "and": _has_sign(ast.And),
    "or": _has_sign(ast.Or),
    "not": _has_sign(ast.Not, ast.NotIn),
    "comparison": _has_sign(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    "in": _has_sign(ast.In, ast.NotIn),
    "def": _is(ast.FunctionDef),
    "parameter": _is(ast.arg),
    "return": _is(ast.Return),
    "variable": _is(ast.Assign, ast.AugAssign),
    "list": _is(ast.List, ast.ListComp),
    "index": _is(ast.Subscript),
    "len": _calls("len"),
    "append": _calls("append"),
    "dict": lambda node: isinstance(node, ast.Dict | ast.DictComp) or _calls("dict")(node),
    "print": _calls("print"),
    "input": _calls("input"),
    "int": _calls("int"),
    "f-string": _is(ast.FormattedValue),
    "text method": _calls("upper", "lower", "strip", "split", "join", "replace"),
    "import": _is(ast.Import, ast.ImportFrom),
    "assert": _is(ast.Assert),
    "comment": lambda _node: False,
}


def constructs_in(source: str) -> set[str]:
    """All that a program uses, by the names of `needs`. Empty if Python cannot read it."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    found = {name for name, is_one in CONSTRUCTS.items() if any(map(is_one, nodes))}
    return found | ({"comment"} if comments_in(source) else set())


def comments_in(source: str) -> set[str]:
    """Those that say something."""
    found = set()
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                found.add(token.string.strip("# \t"))
    return {each for each in found if any(map(str.isalpha, each))}


def mentions(tree: ast.AST, construct: str, called_by_task: set[str]) -> bool:
    """Whether the program has it. An empty loop or an unused function does not count."""
    read = called_by_task | {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in filter(CONSTRUCTS[construct], ast.walk(tree)):
        body = [*node.body, *getattr(node, "orelse", ())] if isinstance(node, _MAY_IDLE) else [node]
        name = getattr(node, "name", None) or getattr(node, "arg", None)
        if not all(isinstance(each, ast.Pass) for each in body) and (not name or name in read):
            return True
    return False


def request_for(construct: str) -> str:
    """Asks for the construct."""
    return {
        "for": _("Now do it with a for loop."),
        "while": _("Now do it with a while loop."),
        "loop": _("Now do it with a loop."),
        "nested loop": _("Now do it with a loop inside a loop."),
        "if": _("Now do it with an if."),
        "comparison": _("Now do it with a comparison, such as < or ==."),
        "def": _("Now make a function with def, and call it."),
        "parameter": _("Now give your function a parameter, and use it."),
        "variable": _("Now do it with a variable."),
        "list": _("Now do it with a list."),
        "index": _("Now pick the item with square brackets."),
        "dict": _("Now do it with a dictionary."),
        "f-string": _('Now do it with an f-string, such as f"Hello {name}".'),
        "text method": _("Now do it with a text method, such as .upper()."),
        "comment": _("Now add a comment of your own: a # and a few words."),
        "return": _("Now give the answer back with return."),
    }.get(construct) or _("Now do it with `{word}`.").format(word=construct)


def length(tree: ast.AST) -> int:
    """In lines, if each statement had its own. Comments, blank lines and else: are free."""
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    notes = [n for n in statements if isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant)]
    return len(statements) - len(notes)
