"""Single operations that would hang or fill the memory, where no step could stop them."""

import builtins
import itertools
import math
import operator
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NoReturn

from torpedo_edu.errors import RuleError
from torpedo_edu.guard.budget import OPEN_BUDGET, each_of, running_budget, spend, step, too_big
from torpedo_edu.language import _

MAX_ITEMS = 10_000_000
MAX_BITS = 1_000_000
MAX_FACTORIAL = 50_000
RISKY_CALLS = frozenset(
    {"range", "count", "cycle", "repeat", "pow", "factorial", "sleep", "input", "exit", "quit"}
    | {"join", "replace", "ljust", "rjust", "center", "zfill"}
)
_OPERATORS = {"*": operator.mul, "**": operator.pow, "<<": operator.lshift}
_SMALL = 2**64
_SEQUENCES = (str, list, tuple, bytes)
REAL_SLEEP = time.sleep


class Exit(BaseException):
    """`exit()` in a notebook's cell. IPython would keep a SystemExit to itself."""


def calculate(left: Any, sign: str, right: Any) -> Any:
    """The result of the operation, unless it would be huge."""
    if sign == "*" and type(left) is int is type(right) and abs(left) < _SMALL > abs(right):
        return left * right  # by far the commonest, so it is spared two calls
    return _OPERATORS[sign](left, operand(left, sign, right))


def operand(left: Any, sign: str, right: Any) -> Any:
    """`right` itself, unless the result of the operation would be huge."""
    bits = items = 0
    if isinstance(left, int) and isinstance(right, int):
        if sign == "*":
            bits = left.bit_length() + right.bit_length()
        elif sign == "**":
            bits = max(left.bit_length() - 1, 0) * right
        elif sign == "<<":
            bits = right
    elif sign == "*":
        many, times = (right, left) if isinstance(left, int) else (left, right)
        items = len(many) * times if isinstance(many, _SEQUENCES) and isinstance(times, int) else 0
    if bits > MAX_BITS or items > MAX_ITEMS:
        raise too_big()
    return right


def sized(value: Any) -> Any:
    """`value` itself, unless it has grown huge."""
    if isinstance(value, _SEQUENCES) and len(value) > MAX_ITEMS:
        raise too_big()
    return value


def listable(items: Any, line: int) -> Any:
    """`items` itself, unless it is a range whose numbers would fill the memory once listed."""
    if isinstance(items, range) and step(line, False) and items[MAX_ITEMS // 4 :]:
        raise too_big()
    return items


def tamed(function: Any) -> Any:
    """A safe stand-in for one of Python's risky functions. Any other is given back."""
    if isinstance(getattr(function, "__self__", None), str) and function.__name__ != "count":
        return partial(_make_text, function)
    if function is range:
        return _range
    if function is pow:
        return _pow
    if function is math.factorial:
        return _factorial
    if any(function is each for each in (itertools.count, itertools.cycle, itertools.repeat)):
        return _counted(function)
    # Python's own exit() closes the keyboard input, and IPython's shuts the kernel down.
    in_a_cell = running_budget.get() is OPEN_BUDGET
    if function is sys.exit or type(function).__name__.endswith(("Quitter", "ExitAutocall")):
        return _exit if in_a_cell else sys.exit
    if function is builtins.input:
        if not in_a_cell:
            return _input
        OPEN_BUDGET.renew()  # somebody is there, and can stop it
    return sleep if function is REAL_SLEEP else function


def sleep(seconds: Any, /) -> None:
    """Only a notebook's cell really waits. A task or a bot goes straight on."""
    if running_budget.get() is OPEN_BUDGET:
        REAL_SLEEP(seconds)
    spend(10)


def unattended_input(*prompt: object) -> str:
    """While a program is checked or a bot plays, only a console has answers."""
    if hasattr(type(sys.stdout), "ask"):
        return _input(*prompt)
    raise RuleError("no_input", _("A bot cannot use input(). It must choose a cell by itself."))


def _exit(*_status: object) -> NoReturn:
    raise Exit


def _make_text(method: Any, *args: Any, **options: Any) -> Any:
    text, size = method.__self__, 0
    match method.__name__, args:
        case "join", [Iterable() as parts]:
            args = (parts := list(parts),)
            size = sum(len(text) + len(part) for part in parts if isinstance(part, str))
        case "replace", [str(old), str(new)]:
            size = text.count(old) * len(new)
        case _, [int(width), *_]:
            size = width
    if size > MAX_ITEMS:
        raise too_big()
    return method(*args, **options)


def _range(*limits: int) -> range:
    numbers = range(*limits)
    if numbers[MAX_ITEMS:]:
        raise too_big()
    return numbers


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return calculate(base, "**", exp) if mod is None else pow(base, exp, mod)


def _factorial(number: int) -> int:
    if number > MAX_FACTORIAL:
        raise too_big()
    return math.factorial(number)


def _counted(endless: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    def start(*args: Any, **kwargs: Any) -> Iterator[Any]:
        return iter(each_of(endless(*args, **kwargs), sys._getframe(1).f_lineno))

    return start


def _input(*prompt: object) -> str:
    if ask := getattr(type(sys.stdout), "ask", None):  # a console
        return str(ask(sys.stdout, *prompt))
    message = _(
        "Nobody can type while this program runs, so input() cannot be used. "
        "Put the value in a variable instead, like: steps = 3"
    )
    raise RuleError("no_input", message)
