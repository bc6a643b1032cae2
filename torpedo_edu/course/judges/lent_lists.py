"""The lists that a task passes to a pupil's function, kept to see whether it spoils them."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from types import CodeType
from typing import Any

from torpedo_edu.course.judges.values import plain_value, shown
from torpedo_edu.language import _

_KEPT = "__lent__"


def lend(ask: str, names: dict[str, Any]) -> CodeType:
    """`ask`, compiled to pass fresh lists that stay in `names`."""
    code, lists = _split(ask)
    names[_KEPT] = deepcopy(lists)
    return code


def damage(ask: str, names: Mapping[str, Any]) -> str:
    """Says which list lost or gained items in the call, if one did. Sorting it is no harm."""
    for before, after in zip(_split(ask)[1], names.get(_KEPT, ()), strict=False):
        if plain_value(before, any_order=True) != plain_value(after, any_order=True):
            message = _(
                "The result is right, but your function changed the list that it was given: "
                "{before} became {after}. Only read that list, or work on a copy: list(…)."
            )
            return message.format(before=shown(before), after=shown(after))
    return ""


@lru_cache(maxsize=512)
def _split(ask: str) -> tuple[CodeType, list[Any]]:
    tree = ast.parse(ask, mode="eval")
    lists: list[Any] = []
    for at, argument in enumerate(
        given := tree.body.args if isinstance(tree.body, ast.Call) else []
    ):
        if isinstance(argument, ast.List):
            with suppress(ValueError):
                lists.append(ast.literal_eval(argument))
                given[at] = ast.parse(f"{_KEPT}[{len(lists) - 1}]", mode="eval").body
    return compile(tree, "<the task>", "eval"), lists
