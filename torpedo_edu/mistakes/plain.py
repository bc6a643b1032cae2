"""Advice for what goes wrong in plain programs: with typed text, dictionaries and chance."""

import ast
import re

from torpedo_edu.errors import excerpt
from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.spot import Spot


def plain_advice(error: BaseException, spot: Spot) -> Advice | None:
    """None where the general advice is as good."""
    said, node = str(error), spot.node
    owner = spot.value(node.value) if isinstance(node, ast.Subscript | ast.Attribute) else None
    match error:
        case ValueError():
            return _value(said, spot)
        case KeyError(args=[key]) if isinstance(owner, dict):
            return _key(key, owner, spot)
        case IndexError() if owner == "":
            message = _("This text is empty, so it has no letter to pick. Check its len(…) first.")
            return Advice("no_such_item", message)
        case AttributeError(name="append", obj=dict()):
            message = _("A dictionary has no append. Add an entry like this: scores[name] = 3")
            return Advice("unknown_name", message)
        case AttributeError(name="join", obj=list()):
            message = _('The glue comes first, and the list goes in the brackets: " ".join(row)')
            return Advice("unknown_name", message)
        case NameError(name="randint" | "choice" | "shuffle" as name):
            message = _("{name} belongs to random. After import random, write: random.{name}(…)")
            return Advice("unknown_name", message.format(name=name))
        case NameError(name="upper" | "lower" | "strip" as name) if f"{name}(" in spot.text:
            message = _("{name} goes after the text, with a dot: text.{name}()")
            return Advice("unknown_name", message.format(name=name))
        case TypeError() if said.startswith("sequence item"):
            message = _("join can glue only texts. Turn each number into text with str(…).")
            return Advice("wrong_type", message)
        case TypeError() if said.startswith("'module' object") and "random(" in spot.text:
            message = _("random is a box of tools. Pick one, such as: random.randint(1, 6)")
            return Advice("wrong_type", message)
    return None


def _value(said: str, spot: Spot) -> Advice | None:
    if found := re.fullmatch(r"invalid literal for int\(\) with base 10: ['\"](.*)['\"]", said):
        message = _("“{text}” is not a number that int() can read. It needs digits only, like 42.")
        if not found[1].strip():
            message = _("The text is empty, so it is not a number. int() needs digits, like 42.")
        return Advice("bad_value", message.format(text=excerpt(found[1])))
    if said.startswith("empty range") and "randint" in spot.text:
        return Advice("bad_value", _("In randint, the smaller number comes first: randint(1, 6)"))
    if said == "substring not found":
        message = _("index did not find that in the text. Check first with in, and mind capitals.")
        return Advice("bad_value", message)
    loop = re.match(r"\s*for \w+, *\w+ in (\w+):", spot.text)
    if "unpack" in said and loop and isinstance(spot.names.get(loop[1]), dict):
        message = _("A loop over a dictionary gives only its keys. For both, use {name}.items()")
        return Advice("bad_value", message.format(name=loop[1]))
    return None


def _key(key: object, entries: dict[object, object], spot: Spot) -> Advice:
    words = {"key": excerpt(repr(key))}
    message = _("There is no {key} in here. Check the spelling, or test first with in.")
    alike = [each for each in entries if str(each).casefold() == str(key).strip().casefold()]
    if alike:
        message = _("There is no {key} in here, only {near}. A key must match exactly.")
        words["near"] = excerpt(repr(alike[0]))
    elif re.search(r"\] *\+= |\] *= *\w+\[.*\] *\+", spot.text):
        message = _("There is no {key} in here yet, so nothing to add to. Give it a first value.")
    return Advice("no_such_item", message.format(**words))
