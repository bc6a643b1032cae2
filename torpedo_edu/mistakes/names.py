"""Advice for names that Python does not know: variables, functions and attributes."""

import ast
import keyword
import re
import sys
from collections.abc import Iterator
from inspect import ismodule
from itertools import combinations
from types import FunctionType

from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Cell, Heading
from torpedo_edu.language import _
from torpedo_edu.mistakes.kinds import copy_first, kind_of, no_value
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.scanning import NAME, without_texts
from torpedo_edu.mistakes.slips import (
    blank_left,
    bound_names,
    command_names,
    not_called,
    parameters_of,
)
from torpedo_edu.mistakes.spelling import BUILT_IN, closest, meant_keyword
from torpedo_edu.mistakes.spot import Spot

_CELL = r"[A-Ja-j](10|[1-9])"
_IPYTHONS = {"In", "Out", "exit", "quit", "get_ipython", "open"}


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
    meant = closest(name, _fitting(name, called, spot))
    if not called and _is_text(name) and meant not in bound_names(spot.tree):
        return _needs_quotes(spot)
    if name in sys.stdlib_module_names and f"{name}." in spot.text:
        message = _("Python must load {name} first. Put this line at the top: import {name}")
        return Advice("unknown_name", message.format(name=name))
    dotted = re.search(rf"\b{re.escape(name)}\.(\w+)", spot.text)
    if dotted and (joined := {f"{name}_{dotted[1]}", dotted[1]} & command_names().keys()):
        return _did_you_mean(dotted[0], max(joined))
    if not called and hasattr(type(spot.names.get("view")), name):
        return _did_you_mean(name, f"view.{name}")
    is_exact = keyword.iskeyword(name.lower()) or keyword.iskeyword(name.capitalize())
    if (is_exact or not meant) and (advice := _keyword_advice(name, spot)):
        return advice
    if meant:
        return _did_you_mean(name, meant)
    if called:
        message = _(
            "There is no command called {name}. Check its spelling. If it is your own function, "
            "write its def above this line."
        )
    else:
        message = _(
            "Python does not know the name {name}. If it is text, put it in quotation marks. "
            "If it is a variable, give it a value first."
        )
    if not _is_answer(spot):
        message += " " + _("If another cell makes it, run that cell first.")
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
            return not_called(owner.__name__, parameters_of(owner))
        return _did_you_mean(f"{owner.__name__}.{name}", f"{owner.__name__}_{name}")
    if type(owner).__name__ == "CellList" and hasattr(list, name):
        return copy_first()
    if name in ("length", "len", "size") and hasattr(owner, "__len__"):
        return _did_you_mean(f".{name}", "len(…)")
    is_cells_name = type(owner) is str and re.fullmatch(_CELL, owner)
    if is_cells_name and hasattr(Cell(1, 1), name) and isinstance(spot.node, ast.Attribute):
        message = _("This is only a cell's name, so it has no {name}. Make it a cell first.")
        advice, text = Advice("unknown_attribute", message.format(name=name)), spot.node.value
        return spot.instead(advice, text, f"Cell.parse({ast.unparse(text)})")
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
    line, frame = bound_names(spot.tree).get(name), spot.traceback and spot.traceback.tb_frame
    # A notebook keeps a variable after the line that made it is gone.
    is_kept = frame and name in frame.f_globals and not _is_answer(spot)
    if line or not is_kept:
        message = _(
            "{name} is used as a variable, so {name}() cannot be called any more. "
            "Give your variable another name."
        )
        if line:
            message += " " + _("It gets its value on line {line}.")
    else:
        message = _(
            "An earlier cell made {name} a variable, so {name}() cannot be called any more."
        )
    if frame and is_kept and name in frame.f_builtins:
        message += " " + _("To get {name}() back, run this line once in a cell: del {name}")
    elif is_kept and not line:
        message += " " + _("To get {name}() back, run the cell that defines or imports it again.")
    return Advice("name_taken", message.format(name=name, line=line))


def hyphen_advice(spot: Spot) -> Advice | None:
    """For turn-left(), which Python reads as a subtraction."""
    for found in re.finditer(rf"(?<![\w.]){NAME}(?: ?- ?\w+)+", without_texts(spot.text)):
        parts = re.split(" ?- ?", found[0])
        for start, end in combinations(range(len(parts) + 1), 2):
            if end - start < 2 or all(_is_number(spot, each) for each in parts[start:end]):
                continue
            joined = "_".join(parts[start:end])
            known = [each for each in _fitting(joined, False, spot) if "_" in each]
            if meant := joined if joined in spot.names else closest(joined, known):
                reason = _("A name cannot hold a space or a dash. Join its words with _.")
                typed = r"\b" + " ?- ?".join(parts[start:end]) + r"\b"
                if meant in command_names():
                    typed, meant = typed + r"(?: *\(\))?", f"{meant}()"
                return spot.rewrite(Advice("misspelt", reason), typed, meant)
    return None


def _is_answer(spot: Spot) -> bool:
    """An answer is judged by itself, so no other cell can help it."""
    return spot.filename.startswith("<answer")


def _is_number(spot: Spot, name: str) -> bool:
    return name.isdigit() or isinstance(spot.names.get(name), int | float)


def _fitting(name: str, called: bool, spot: Spot) -> Iterator[str]:
    """The names that could stand where this one does."""
    dotted = re.search(rf"\b{re.escape(name)}\.(\w+)", spot.text)
    frame = spot.traceback and spot.traceback.tb_frame
    own = {*frame.f_globals, *frame.f_locals} - _IPYTHONS if frame else set()
    for each, value in spot.names.items():
        if each not in own and each not in BUILT_IN and each not in command_names():
            continue
        if called or dotted:
            fits = hasattr(value, dotted[1]) if dotted else callable(value)
        else:
            is_command = each in command_names() or isinstance(value, FunctionType)
            fits = not (callable(value) or ismodule(value)) or (is_command and len(name) > 3)
        if fits:
            yield each


def _keyword_advice(name: str, spot: Spot) -> Advice | None:
    """For retrun(x), brake and true, which Python takes for names."""
    starts = re.search(rf"(?:^|: *){re.escape(name)}\b(?! *[-+]?=)", spot.text)
    among = ("return", "break", "continue", "pass", "assert") if starts else ()
    meant = meant_keyword(name, (*among, "True", "False", "None"))
    if not meant:
        return None
    reason = _("Python's own words must be spelt exactly: {word}.").format(word=meant)
    advice = Advice("misspelt", reason)
    mended = spot.rewrite(advice, rf"(?<![\w.]){re.escape(name)}\b", meant)
    return None if mended == advice else mended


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
    message = _("{name} has no value yet. Give it one before this line, for example: {line}")
    line = f"{name} = {_starting_value(name, spot)}"
    return Advice("not_set_yet", message.format(name=name, line=line))


def _starting_value(name: str, spot: Spot) -> str:
    """One that the program itself gives it somewhere, since 0 does not suit a list or a tank."""
    for node in ast.walk(spot.tree):
        match node:
            case ast.Assign([ast.Name(box)], value) if box == name:
                if not any(isinstance(part, ast.Name) for part in ast.walk(value)):
                    return excerpt(ast.unparse(value), 80)
    return "0"


def _is_text(name: str) -> bool:
    try:
        is_cell = re.fullmatch(_CELL, name)
        return bool(is_cell or (len(name) > 2 and Heading.parse(name)))
    except NotationError:
        return False


def _needs_quotes(spot: Spot) -> Advice:
    def quoted(found: re.Match[str]) -> str:
        is_unknown = found[0] not in spot.names and found[0] not in bound_names(spot.tree)
        return f'"{found[0]}"' if is_unknown and _is_text(found[0]) else found[0]

    reason = _("Cells and directions are text, so they need quotation marks.")
    return spot.rewrite(Advice("missing_quotes", reason), rf"(?<![\w.]){NAME}\b(?![(.])", quoted)
