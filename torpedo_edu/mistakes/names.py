"""Advice for names that Python does not know: variables, functions and attributes."""

import ast
import keyword
import re
import sys
from types import FunctionType

from torpedo_edu.errors import NotationError
from torpedo_edu.grid import Heading
from torpedo_edu.language import _
from torpedo_edu.mistakes.kinds import copy_first, kind_of, no_value
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.slips import blank_left, bound_names, command_names, not_called
from torpedo_edu.mistakes.spelling import closest
from torpedo_edu.mistakes.spot import Spot


def name_advice(error: NameError, spot: Spot) -> Advice:
    """For a name with no value."""
    quoted = re.search(r"'(\w+)'", str(error))
    name = error.name or (quoted[1] if quoted else "?")
    nodes = list(ast.walk(spot.tree))
    called = bool(re.search(rf"\b{re.escape(name)}\s*\(", spot.text))
    if re.fullmatch("_{3,}", name):
        return blank_left()
    if isinstance(error, UnboundLocalError) and name in spot.names:
        if called:
            return name_taken(name, spot)
        message = _(
            "{name} was made outside this function, so the function cannot change it. "
            "Pass it in and return the new value, or start the function with: global {name}"
        )
        return Advice("not_set_yet", message.format(name=name))
    if any(isinstance(node, ast.FunctionDef) and node.name == name for node in nodes):
        message = _("{name} is used before its def. Move the whole def above this line.")
        return Advice("not_set_yet", message.format(name=name))
    if name in bound_names(spot.tree):
        return _not_set(name, spot)
    if not called and (re.fullmatch(r"[A-Ja-j](10|[1-9])", name) or _is_heading(name)):
        return _needs_quotes(name)
    if name in sys.stdlib_module_names and f"{name}." in spot.text:
        message = _("Python must load {name} first. Put this line at the top: import {name}")
        return Advice("unknown_name", message.format(name=name))
    dotted = re.search(rf"\b{re.escape(name)}\.(\w+)", spot.text)
    if dotted and (joined := {f"{name}_{dotted[1]}", dotted[1]} & command_names().keys()):
        return _did_you_mean(dotted[0], max(joined))
    if not called and hasattr(type(spot.names.get("view")), name):
        return _did_you_mean(name, f"view.{name}")
    if meant := closest(name, [*spot.names, *keyword.kwlist]):
        return _did_you_mean(name, meant)
    if called:
        message = _(
            "There is no command called {name}. Check its spelling. If it is your own function, "
            "write its def above this line, or run the cell that holds it."
        )
    else:
        message = _(
            "Python does not know the name {name}. If it is text, put it in quotation marks. "
            "If it is a variable, give it a value first, or run the cell that does."
        )
    return Advice("unknown_name", message.format(name=name))


def attribute_advice(error: AttributeError, spot: Spot) -> Advice | None:
    """For a name after a dot."""
    owner, name = error.obj, error.name
    if name is None:
        return None
    if owner is None:
        return no_value()
    if isinstance(owner, FunctionType):
        if f"{owner.__name__}_{name}" not in spot.names:
            return not_called(owner.__name__)
        return _did_you_mean(f"{owner.__name__}.{name}", f"{owner.__name__}_{name}")
    if type(owner).__name__ == "CellList" and hasattr(list, name):
        return copy_first()
    if name in ("length", "len", "size") and hasattr(owner, "__len__"):
        return _did_you_mean(f".{name}", "len(…)")
    known = [each for each in dir(owner) if not each.startswith("_")]
    if meant := closest(name, known):
        return _did_you_mean(name, meant)
    message = _("The value before the dot is {kind}. It has no {name}. It does have: {names}")
    own = [each for each in known if not hasattr(str, each)] or known
    return Advice(
        "unknown_attribute",
        message.format(kind=kind_of(type(owner).__name__), name=name, names=", ".join(own[:12])),
    )


def name_taken(name: str, spot: Spot) -> Advice:
    """For a call to a name that holds a value."""
    message = _(
        "{name} is used as a variable, so {name}() cannot be called any more. "
        "Give your variable another name."
    )
    if line := bound_names(spot.tree).get(name):
        message += " " + _("It gets its value on line {line}.").format(line=line)
    return Advice("name_taken", message.format(name=name))


def _did_you_mean(name: str, meant: str) -> Advice:
    message = _("Python does not know {name}. Did you mean {meant}?")
    if name.lower() == meant.lower():
        message += " " + _("Capital and small letters are different to Python.")
    return Advice("misspelt", message.format(name=name, meant=meant))


def _not_set(name: str, spot: Spot) -> Advice:
    for function in ast.walk(spot.tree):
        if (
            isinstance(function, ast.FunctionDef)
            and name in bound_names(function)
            and not function.lineno <= (spot.line or 0) <= (function.end_lineno or 0)
        ):
            message = _(
                "{name} only exists inside the function {function}. "
                "Hand it out with return, or move this line into the function."
            )
            return Advice("not_set_yet", message.format(name=name, function=function.name))
    message = _("{name} has no value yet. Give it one before this line, for example: {name} = 0")
    return Advice("not_set_yet", message.format(name=name))


def _is_heading(name: str) -> bool:
    try:
        return len(name) > 2 and bool(Heading.parse(name))
    except NotationError:
        return False


def _needs_quotes(name: str) -> Advice:
    message = _('Cells and directions are text, so they need quotation marks. Write: "{name}"')
    return Advice("missing_quotes", message.format(name=name))
