"""Slips that Python accepts in silence, so that the program would just do the wrong thing."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from types import FunctionType, MethodType

from torpedo_edu.language import _, languages, words
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.notation import without_accents


@cache
def command_names() -> dict[str, str]:
    """Every name of a ship's command or sensor, in every language, with its English name."""
    return {
        spelling: english
        for lang in languages()
        for english, names in words(lang)["commands"].items()
        for name in names
        for spelling in (name, without_accents(name))
    }


MOVES = ("forward", "turn_left", "turn_right")
# For each function's name, the parameters that a call must fill.
Functions = Mapping[str, Sequence[str]]


def first_slip(tree: ast.AST, functions: Functions, source: str) -> tuple[int, Advice] | None:
    """The line and the advice for the first slip. `functions` are those defined elsewhere."""
    found = list(_slips(tree, functions, source))
    if any(isinstance(node, ast.Tuple) for node in ast.walk(tree)):
        from torpedo_edu.mistakes.commas import stray_commas

        found += stray_commas(tree, source)
    if re.search(r"\binput\b|\.(upper|lower|strip)\b", source):
        from torpedo_edu.mistakes.texts import text_slips

        found += text_slips(tree)
    return min(found, default=None)


def bound_names(tree: ast.AST) -> dict[str, int]:
    """Each name that the program gives a value to, other than by `def`, with its first line."""
    found = [
        (node.lineno, node.id if isinstance(node, ast.Name) else node.arg)
        for node in ast.walk(tree)
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]
    return {name: line for line, name in sorted(found, reverse=True)}


def parameters_of(function: object) -> tuple[str, ...]:
    """Those that a call must fill. None are known of what is not written in Python."""
    if isinstance(function, MethodType):
        return parameters_of(function.__func__)[1:]
    if type(function) is not FunctionType:  # a `StandIn` would be loaded by the next line
        return ()
    code = function.__code__
    return code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]


def not_called(name: str, parameters: Sequence[str] = ()) -> Advice:
    """For a function that is named where it should be called."""
    message = _("A name alone does not run anything. Write {call}, with the brackets.")
    return Advice("not_called", message.format(call=f"{name}({', '.join(parameters)})"))


def blank_left() -> Advice:
    """For a starter's `___`."""
    return Advice("blank_left", _("There is still a blank here. Replace ___ with your own code."))


def _slips(tree: ast.AST, functions: Functions, source: str) -> Iterator[tuple[int, Advice]]:
    def instead(node: ast.expr | ast.stmt, text: str, code: str, reason: str) -> tuple[int, Advice]:
        from torpedo_edu.mistakes.trial import offer_for

        return node.lineno, offer_for(Advice(code, reason), source, node, text)

    nodes = list(ast.walk(tree))
    variables = bound_names(tree)
    defined = {
        node.name: [each.arg for each in node.args.args]
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }
    parameters = {"print": (), **functions, **defined}
    callables = parameters.keys() - variables.keys()
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load) and id(name) not in called}
    for name in names:
        if re.fullmatch("_{3,}", name.id):
            yield name.lineno, blank_left()
    for node in nodes:
        for value in _used_as_values(node):
            # A piece of a hyphenated name, as in fordulj-balra, is explained when it runs.
            if _is_hyphenated(node, callables):
                continue
            if isinstance(value, ast.Name) and value.id in callables:
                yield value.lineno, not_called(value.id, parameters[value.id])
        match node:
            case ast.Assign([ast.Name(move)], ast.Constant()) if (
                command_names().get(move) in MOVES and move in functions and move not in read
            ):
                message = _(
                    "{name} is a command, so it cannot be given a value with =. "
                    "Write {name}() once for each step, or repeat it with a for loop."
                )
                yield node.lineno, Advice("name_taken", message.format(name=move))
            case ast.BinOp(ast.Call(ast.Name(move)), ast.Mult(), times) | ast.BinOp(
                times, ast.Mult(), ast.Call(ast.Name(move))
            ) if command_names().get(move) in MOVES and move not in defined:
                reason = _("A command takes no number. To repeat it, put it in a loop.")
                fixed = f"for i in range({ast.unparse(times)}): {move}()"
                yield instead(node, fixed, "bad_arguments", reason)
            case ast.Assign([ast.Name(box)], ast.Name(sensor)) if (
                command_names().get(sensor, MOVES[0]) not in MOVES
                and sensor in callables
                and all(id(name) not in called for name in names if name.id == box)
            ):
                yield node.lineno, not_called(sensor)
            case ast.Compare(ast.Call(ast.Name(sensor)), _, [ast.Constant("True" | "False")]) if (
                sensor in command_names()
            ):
                message = _("True and False are not text. Write them without quotation marks.")
                yield node.lineno, Advice("wrong_type", message)
            case ast.Expr(ast.Compare(ast.Name(), [ast.Eq()], [_value])):
                message = _("== only compares. To give a variable a value, write a single =.")
                yield node.lineno, Advice("wrong_symbol", message)
            case ast.BoolOp(
                ast.Or(), [ast.Compare(left, [ast.Eq()], [_one]), ast.Constant(str()), *_] as sides
            ):
                start = f"{ast.unparse(left)} == "
                whole = [
                    start * isinstance(each, ast.Constant) + ast.unparse(each) for each in sides
                ]
                reason = _("The words “and” and “or” need a whole comparison on each side.")
                yield instead(node, " or ".join(whole), "wrong_symbol", reason)
            case ast.If(ast.Tuple([])) | ast.While(ast.Tuple([])):
                message = _(
                    "{word} needs a condition before the colon, for example: {word} fuel > 0:"
                )
                word = type(node).__name__.lower()
                yield node.lineno, Advice("unfinished", message.format(word=word))
            case ast.AnnAssign(ast.Name(box), ast.Constant() | ast.List() as value, None):
                if box == "print":
                    reason, text = _("Round brackets are missing."), "print({})"
                else:
                    reason = _("To give a variable a value, write = after its name.")
                    text = box + " = {}"
                yield instead(node, text.format(ast.unparse(value)), "wrong_symbol", reason)
            case ast.Call(ast.Name("print" | "input"), [ast.Constant(str(text)) as said, *_]) if (
                shown := re.findall(r"\{(\w+)(?:\.\w+\(\))*\}", text)
            ) and set(shown) <= variables.keys():
                reason = _("To show a variable's value in a text, put f before the quotation mark.")
                typed = ast.get_source_segment(source, said) or ""
                yield instead(said, f"f{typed}", "missing_sign", reason)


def _used_as_values(node: ast.AST) -> list[ast.expr]:
    """The places in `node` where a function itself makes no sense."""
    match node:
        case (
            ast.Expr(ast.Tuple(values)) | ast.BoolOp(values=values) | ast.comprehension(ifs=values)
        ):
            return values
        case ast.Expr(value) | ast.UnaryOp(operand=value) | ast.FormattedValue(value):
            return [value]
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            return [test]
        case ast.BinOp(left, _, right) | ast.Compare(left, [ast.cmpop()], [right]):
            return [left, right] if not _compares_functions(node) else []
        case ast.Call(ast.Name("print" | "range" | "str" | "int"), values):
            return values
    return []


def _is_hyphenated(node: ast.AST, known: Collection[str]) -> bool:
    is_difference = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
    return is_difference and ast.unparse(node).replace(" - ", "_").partition("(")[0] in known


def _compares_functions(node: ast.AST) -> bool:
    """`move == forward` may be meant, where `move` holds a command."""
    match node:
        case ast.Compare(ast.Name(), [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [right]):
            return isinstance(right, ast.Name) and command_names().get(right.id, MOVES[0]) in MOVES
    return False
