"""Single operations that would hang or fill the memory, where no tick could stop them."""

import builtins
import itertools
import math
import operator
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from torpedo_edu.errors import RuleError
from torpedo_edu.guard.clock import FOR, running_budget, tick
from torpedo_edu.language import _

MAX_ITEMS = 10_000_000
MAX_BITS = 1_000_000
MAX_FACTORIAL = 50_000
RISKY_CALLS = frozenset(
    {"range", "count", "cycle", "repeat", "pow", "factorial", "sleep", "input", "exit", "quit"}
)
_OPERATORS = {"*": operator.mul, "**": operator.pow, "<<": operator.lshift, "+": operator.add}
_SEQUENCES = (str, list, tuple, bytes)


def calculate(left: Any, sign: str, right: Any) -> Any:
    """The result of the operation, unless it would be huge."""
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
    elif sign == "+":
        items = 2 * len(left) if isinstance(left, _SEQUENCES) else 0
    elif sign == "*":
        many, times = (right, left) if isinstance(left, int) else (left, right)
        items = len(many) * times if isinstance(many, _SEQUENCES) and isinstance(times, int) else 0
    if bits > MAX_BITS or items > MAX_ITEMS:
        raise too_big()
    return right


def tamed(function: Any) -> Any:
    """A safe stand-in for one of Python's risky functions. Any other is given back."""
    if function is range:
        return _range
    if function is pow:
        return _pow
    if function is math.factorial:
        return _factorial
    if any(function is each for each in (itertools.count, itertools.cycle, itertools.repeat)):
        return _ticking(function)
    # Python's own exit() closes the keyboard input, and IPython's shuts the kernel down.
    if type(function).__name__ in ("Quitter", "ExitAutocall", "ZMQExitAutocall"):
        return sys.exit
    if running_budget.get() and function is time.sleep:
        return lambda seconds: None
    if running_budget.get() and function is builtins.input:
        return _input
    return function


def too_big() -> RuleError:
    """The refusal of a huge number, text or list."""
    message = _("This makes a number or a list too big for the computer. Use smaller numbers.")
    return RuleError("too_big", message)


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


def _ticking(endless: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    def start(*args: Any, **kwargs: Any) -> Iterator[Any]:
        line = sys._getframe(1).f_lineno
        return filter(lambda _item: tick(line, FOR), endless(*args, **kwargs))

    return start


def _input(*_prompt: object) -> NoReturn:
    message = _(
        "Nobody can type while this program runs, so input() cannot be used. "
        "Put the value in a variable instead, like: steps = 3"
    )
    raise RuleError("no_input", message)
