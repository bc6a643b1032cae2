"""The sorts of value, in a child's words."""

import re

from torpedo_edu.language import _, pgettext
from torpedo_edu.mistakes.problem import Advice


def kind_of(type_name: str) -> str:
    """Words for a type, such as "a list"."""
    return {
        "int": pgettext("kind of value", "a whole number"),
        "float": pgettext("kind of value", "a decimal number"),
        "str": pgettext("kind of value", "text"),
        "bool": pgettext("kind of value", "True or False"),
        "list": pgettext("kind of value", "a list"),
        "tuple": pgettext("kind of value", "a fixed list (tuple)"),
        "dict": pgettext("kind of value", "a dictionary"),
        "set": pgettext("kind of value", "a set"),
        "function": pgettext("kind of value", "a function"),
        "Cell": pgettext("kind of value", "a cell"),
    }.get(_PLAIN_TYPES.get(type_name, type_name), type_name)


def no_value() -> Advice:
    """For None where a value is needed."""
    message = _(
        "A value on this line is None, which means “nothing”. Does one of your functions lack "
        "a return? Commands such as forward() and append() give nothing back either."
    )
    return Advice("no_value", message)


def copy_first() -> Advice:
    """For changing one of a view's lists."""
    message = _(
        "The lists of a view cannot be changed. Make your own copy first, for example: "
        "cells = list(view.untried)"
    )
    return Advice("wrong_type", message)


def whole_number_needed(kind: str) -> Advice:
    """For a count or an index of another `kind`."""
    cure = {
        kind_of("float"): _("To get a whole number, divide with // and not with /."),
        kind_of("str"): _("Leave out the quotation marks, or turn the text into one with int(…)."),
        kind_of("list"): _("To count its items, use len(…)."),
    }.get(kind, "")
    message = _("A whole number is needed here, but this is {kind}.").format(kind=kind)
    return Advice("wrong_type", f"{message} {cure}".strip())


def list_or_set(said: str, kinds: list[str]) -> Advice | None:
    """For what lists and sets cannot do. A pupil meets a set in `view.known_water`."""
    if "for -" in said and kinds[:1] == [kind_of("list")]:
        message = _(
            "Nothing can be taken from a list with -. Go through it with for, "
            "and append the items that you want to a new list."
        )
    elif kind_of("set") in kinds and re.search("subscriptable|concatenate", said):
        message = _("This is a set, and a list is needed here. Make it one with list(…).")
    else:
        return None
    return Advice("wrong_type", message)


_PLAIN_TYPES = {
    "_LenientCell": "Cell",
    "_LenientHeading": "str",
    "CellList": "list",
    "frozenset": "set",
    "method": "function",
    "builtin_function_or_method": "function",
}
