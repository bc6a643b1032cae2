"""What a lesson may ask of a program's shape, beyond what it does."""

import ast

from torpedo_edu.language import _

CONSTRUCTS: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.comprehension),
    "while": (ast.While,),
    "loop": (ast.For, ast.While, ast.comprehension),
    "if": (ast.If, ast.IfExp),
    "def": (ast.FunctionDef,),
    "parameter": (ast.arg,),
    "variable": (ast.Assign, ast.AugAssign),
    "list": (ast.List, ast.ListComp),
    "return": (ast.Return,),
    "assert": (ast.Assert,),
}
_MAY_IDLE = (ast.For, ast.While, ast.If, ast.FunctionDef)


def mentions(tree: ast.AST, construct: str, called_by_task: set[str]) -> bool:
    """Whether the program has it. An empty loop or an unused function does not count."""
    read = called_by_task | {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in ast.walk(tree):
        if not isinstance(node, CONSTRUCTS[construct]):
            continue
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
        "if": _("Now do it with an if."),
        "def": _("Now make a function with def, and call it."),
        "parameter": _("Now give your function a parameter, and use it."),
        "variable": _("Now do it with a variable."),
        "list": _("Now do it with a list."),
        "return": _("Now give the answer back with return."),
        "assert": _("Now do it with assert."),
    }[construct]


def length(tree: ast.AST) -> int:
    """In lines, if each statement had its own. Comments, blank lines and else: are free."""
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    notes = [n for n in statements if isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant)]
    return len(statements) - len(notes)
