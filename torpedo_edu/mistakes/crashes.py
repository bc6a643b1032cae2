"""Advice for errors that happen while a program runs."""

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Sized
from contextlib import suppress

from torpedo_edu.errors import excerpt
from torpedo_edu.grid import Cell
from torpedo_edu.guard.budget import too_big
from torpedo_edu.guard.limits import Exit
from torpedo_edu.language import _, ngettext
from torpedo_edu.mistakes.commas import comma_elsewhere
from torpedo_edu.mistakes.kinds import (
    copy_first,
    kind_of,
    list_or_set,
    no_value,
    whole_number_needed,
)
from torpedo_edu.mistakes.names import attribute_advice, hyphen_advice, name_advice, name_taken
from torpedo_edu.mistakes.plain import plain_advice
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.scanning import NAME
from torpedo_edu.mistakes.slips import MOVES, bound_names, command_names, not_called, parameters_of
from torpedo_edu.mistakes.spelling import closest
from torpedo_edu.mistakes.spot import UNKNOWN, Spot
from torpedo_edu.mistakes.trial import text_of

_MODULES = [
    "random",
    "math",
    "time",
    "statistics",
    "string",
    "collections",
    "itertools",
    "torpedo_edu",
]


def crash_advice(error: BaseException, spot: Spot) -> Advice:
    """The cause and the fix, or failing that Python's own words."""
    # Looking at the student's values may run their code, and that may fail in any way.
    with suppress(Exception):
        if advice := _known(error, spot):
            return advice
    said = type(error).__name__
    with suppress(Exception):
        said = f"{said}: {excerpt(error, 200)}".removesuffix(": ")
    message = _(
        "Python could not carry out this line. Use print() just above it to look at its values. "
        "Python's own words: {error}"
    )
    return Advice("crashed", message.format(error=said))


def _known(error: BaseException, spot: Spot) -> Advice | None:
    is_about_names = isinstance(error, NameError | AttributeError | TypeError)
    if is_about_names and (advice := hyphen_advice(spot)):
        return advice
    if advice := plain_advice(error, spot):
        return advice
    match error:
        case NameError():
            return name_advice(error, spot)
        case AttributeError():
            return attribute_advice(error, spot)
        case TypeError():
            return _call(str(error), spot) or _wrong_type(str(error), spot)
        case IndexError():
            return _index(spot)
        case KeyError(args=[key]):
            message = _("There is no {key} in here. Check the spelling, or test first with in.")
            return Advice("no_such_item", message.format(key=excerpt(repr(key))))
        case ZeroDivisionError():
            message = _(
                "Nothing can be divided by zero. Check with an if that the divisor is not 0."
            )
            return Advice("divide_by_zero", message)
        case MemoryError() | OverflowError() | RecursionError():
            return Advice(too_big().code, too_big().message)
        case RuntimeError() if str(error).endswith(" during iteration"):
            message = _(
                "A loop may not add to what it is going through, or take from it. "
                "Go through a copy: put list(…) round it."
            )
            return Advice("crashed", message)
        case ValueError():
            return _value(str(error), spot)
        case ImportError():
            return _import(error, spot)
        case AssertionError():
            message = _("What this assert claims is not true. Check the claim, then the code.")
            return Advice("test_failed", f"{message} {excerpt(error, 200)}".strip())
        case SystemExit() | Exit():
            message = _(
                "exit() is not needed here. Leave a loop with break, a function with return."
            )
            return Advice("exit", message)
    return None


def _call(said: str, spot: Spot) -> Advice | None:
    """For calling what is no function, or with the wrong number of values."""
    call = spot.node
    if not isinstance(call, ast.Call):
        return None
    if (function := spot.value(call.func)) is UNKNOWN:
        is_number = re.match("'(int|float)' object is not callable", said)
        return _not_a_function(call, 0, spot) if is_number else None
    name, given = ast.unparse(call.func), ", ".join(map(ast.unparse, call.args))
    if not callable(function):
        return _not_a_function(call, function, spot)
    if any(isinstance(arg, ast.Starred) for arg in call.args):
        return None
    try:
        signature = inspect.signature(function)
    except ValueError:
        return None
    with suppress(TypeError):
        signature.bind(*call.args, **{str(each.arg): each for each in call.keywords})
        return None
    if function is Cell and len(call.args) == 1:
        advice = Advice("bad_arguments", _("To make a cell from its name, use Cell.parse."))
        return spot.instead(advice, call.func, f"{name}.parse")
    if command_names().get(name) in MOVES and function.__module__.startswith("torpedo_edu"):
        message = _("{name}() takes nothing in its brackets. To repeat it, use a loop:")
        loop = f"for i in range({given if given.isdigit() else 3}):\n    {name}()"
        return Advice("bad_arguments", f"{message.format(name=name)}\n{loop}")
    needed = [key for key, each in signature.parameters.items() if each.default is each.empty]
    if not signature.parameters:
        message = _("{name}() takes nothing in its brackets. Leave them empty, or change its def.")
        if name in command_names():
            message = _("{name}() takes nothing in its brackets. Leave them empty.")
        return Advice("bad_arguments", message.format(name=name))
    message = ngettext(
        "{name} needs {count} value in its brackets, but got {given}. Call it like this: {fixed}",
        "{name} needs {count} values in its brackets, but got {given}. Call it like this: {fixed}",
        len(needed),
    )
    count, fixed = len(call.args) + len(call.keywords), f"{name}({', '.join(needed)})"
    return Advice(
        "bad_arguments", message.format(name=name, count=len(needed), given=count, fixed=fixed)
    )


def _not_a_function(call: ast.Call, value: object, spot: Spot) -> Advice:
    name, given = (
        text_of(spot.source, call.func),
        [text_of(spot.source, each) for each in call.args],
    )
    defined = [node.name for node in ast.walk(spot.tree) if isinstance(node, ast.FunctionDef)]
    was_function = name in (*dir(builtins), *command_names(), *defined)
    whole = text_of(spot.source, call)
    if len(given) == 1 and not was_function and isinstance(value, list | tuple | dict | str):
        advice = Advice("wrong_symbol", _("To pick an item, use square brackets."))
        return spot.instead(advice, call, f"{name}[{given[0]}]")
    is_product = whole != spot.text or not isinstance(call.func, ast.Name)
    if len(given) == 1 and not was_function and isinstance(value, int | float) and is_product:
        advice = Advice("missing_sign", _("To multiply, write * between the two."))
        at = whole.index("(", whole.index(name) + len(name))
        return spot.instead(advice, call, f"{whole[:at].rstrip()} * {whole[at:]}")
    bound = bound_names(spot.tree)
    if isinstance(call.func, ast.Name) and (was_function or given or name not in bound):
        return name_taken(name, spot)
    message = _("{name} is a value, not a function. Write it without the brackets.")
    return Advice("wrong_symbol", message.format(name=name))


def _import(error: ImportError, spot: Spot) -> Advice:
    advice = Advice(
        "unknown_module", _("Python cannot find what this line imports. Check the spelling.")
    )
    if isinstance(error, ModuleNotFoundError):
        typed, known = [error.name or ""], _MODULES
    else:
        typed, known = (
            re.findall(NAME, spot.text.partition(" import ")[2]),
            dir(sys.modules[error.name or ""]),
        )
    for name in typed:
        if name not in known and (meant := closest(name, known)):
            return spot.rewrite(advice, rf"\b{re.escape(name)}\b", meant)
    return advice


def _wrong_type(said: str, spot: Spot) -> Advice:
    """The types are read from Python's message: they are its only part that never changes."""
    types = re.findall(r"""['"](\w+)['"]|concatenate (\w+)|not (?!\w+able)(\w+)$""", said)
    types = list(dict.fromkeys("".join(groups) for groups in types))
    kinds = [kind_of(each) for each in types]
    node = spot.node
    if isinstance(node, ast.Subscript) and callable(spot.value(node.value)):
        inside = text_of(spot.source, node).partition("[")[2][:-1]
        advice = Advice("wrong_symbol", _("A function needs round brackets, not square ones."))
        return spot.instead(advice, node, f"{ast.unparse(node.value)}({inside})")
    for name in re.findall(NAME, spot.text) if "tuple" in types else ():
        if name not in bound_names(spot.tree) and (
            comma := comma_elsewhere(name, spot.names.get(name))
        ):
            return comma
    if "NoneType" in types:
        return no_value()
    if "CellList" in types and ("assignment" in said or "deletion" in said):
        return copy_first()
    if kind_of("function") in kinds and (uncalled := _uncalled(spot)):
        return uncalled
    loop = re.search(r"\bfor\b.+?\bin\b\s*(.+?)\s*(?::|\]|$)", spot.text)
    if "iterable" in said and "int" in types and loop and "unpack" not in said:
        message = _("A loop cannot go through a number. Write range({number}) to repeat.")
        return Advice("wrong_type", message.format(number=loop[1]))
    if isinstance(node, ast.Compare) and {kind_of("list"), kind_of("int")} == {*kinds}:
        message = _("A list cannot be compared with a number. Count its items with len(…).")
        return Advice("wrong_type", message)
    if "in <string>" in said and "list" in types:
        message = _("The item stands before in, and the list after it. Swap the two.")
        return Advice("wrong_type", message)
    counted = "float" in types or not isinstance(node, ast.Subscript | ast.Compare)
    if "integer" in said and types and counted:
        return whole_number_needed(kinds[-1])
    if misused := list_or_set(said, kinds):
        return misused
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store) and "assign" in said:
        message = _("This is {kind}, and its parts cannot be changed. Make a new one instead.")
        return Advice("wrong_type", message.format(kind=kinds[0]))
    if isinstance(node, ast.Subscript):
        message = _(
            "Square brackets pick an item from a list, by its number: cells[0]. "
            "Check that a list stands before them, and a whole number inside."
        )
        return Advice("wrong_type", message)
    if {"str", "Cell", "_LenientCell"} & {*types} and {"int", "float"} & {*types}:
        message = _(
            "Text and a number cannot be mixed here. Turn the number into text with str(…), "
            "or the text into a number with int(…)."
        )
        return Advice("wrong_type", message)
    if "list" in types and "concatenate" in said:
        message = _("Only a list can be added to a list. To add one item, use .append(…).")
        return Advice("wrong_type", message)
    message = _("A value on this line is of the wrong sort. Look at the values with print().")
    if kinds:
        message += " " + _("Python found: {kinds}.").format(kinds=", ".join(kinds))
    return Advice("wrong_type", message)


def _uncalled(spot: Spot) -> Advice | None:
    """For a function that the line names without calling it, or that one of its variables holds."""
    for name in re.findall(r"(?<![\w.])[^\W\d][\w.]*(?![\w.]|\s*\()", spot.text):
        with suppress(SyntaxError):
            if inspect.isroutine(value := spot.value(ast.parse(name, mode="eval").body)):
                return not_called(name if "." in name else value.__name__, parameters_of(value))
    # A method of something that cannot be looked at here, as in Cell.parse(name).ring
    methods = re.findall(r"[)\]]\.(\w+)\b(?!\s*\()", spot.text)
    return next((not_called(name) for name in methods if callable(getattr(Cell, name, None))), None)


def _index(spot: Spot) -> Advice:
    items = spot.value(spot.node.value) if isinstance(spot.node, ast.Subscript) else None
    if isinstance(items, Sized) and len(items):
        message = _("There is no item with that number. Here they are numbered from 0 to {last}.")
        return Advice("no_such_item", message.format(last=len(items) - 1))
    message = _(
        "The list is empty or too short, so that item is not there. "
        "Check it first with an if, and remember that counting starts at 0."
    )
    return Advice("no_such_item", message)


def _value(said: str, spot: Spot) -> Advice | None:
    if "unpack" in said:
        message = _("The number of names here does not match the number of values. Count both.")
    elif "int_max_str_digits" in said:
        return Advice(too_big().code, too_big().message)
    elif re.search(r"\.(remove|index)\(", spot.text):
        message = _("That item is not in the list. Test first with: if item in items:")
    elif "empty" in said and re.search(r"\b(max|min)\(", spot.text):
        message = _("An empty list has no biggest or smallest item. Check it first with an if.")
    elif re.search(r"\b(int|float)\(", spot.text):
        message = _('This text is not a number. Only digits can be turned into one, like int("4").')
    else:
        return None
    return Advice("bad_value", message)
