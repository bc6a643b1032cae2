"""What a bot shares with the notebook: chance, printing and `input`. All are put back after."""

import builtins
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any, NoReturn, TextIO, cast

import numpy.random

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _

MAX_LINES, MAX_CHARACTERS = 100, 5000

# The generators and streams belong to the whole program, so one bot runs at a time.
_one_at_a_time = threading.Lock()
_inside: ContextVar[bool] = ContextVar("inside", default=False)


def seed_global_chance(seed: int) -> None:
    """Make `random` and `numpy.random` repeat. Call it only inside `bot_surroundings`."""
    random.seed(seed)
    numpy.random.seed(seed % 2**32)


@contextmanager
def bot_surroundings() -> Iterator[None]:
    """Inside, a bot's flood of prints is cut short, and its use of chance leaves no trace."""
    # A bot may ask the referee for another bot's shot, and must not wait for itself.
    with nullcontext() if _inside.get() else _one_at_a_time:
        entered = _inside.set(True)
        state, numpy_state, ask = random.getstate(), numpy.random.get_state(False), builtins.input
        builtins.input = _refuse_input
        try:
            with (
                redirect_stdout(cast(TextIO, _Rationed(sys.stdout))),
                redirect_stderr(cast(TextIO, _Rationed(sys.stderr))),
            ):
                yield
        finally:
            _inside.reset(entered)
            builtins.input = ask
            random.setstate(state)
            numpy.random.set_state(numpy_state)


class _Rationed:
    """A stream that takes only so much from other threads than the one that made it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._owner = stream, threading.get_ident()
        self._lines, self._characters = MAX_LINES, MAX_CHARACTERS

    def write(self, text: str) -> int:
        if threading.get_ident() == self._owner:
            return self._stream.write(text)
        if self._lines > 0 and self._characters > 0:
            shown = "".join(text[: self._characters].splitlines(keepends=True)[: self._lines])
            self._lines -= shown.count("\n")
            self._characters -= len(shown)
            if self._lines <= 0 or self._characters <= 0:
                shown += "\n" + _("The bot prints a lot, so the rest is not shown.") + "\n"
            self._stream.write(shown)
        return len(text)

    def flush(self) -> None:
        if threading.get_ident() == self._owner:
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise RuleError("no_input", _("A bot cannot use input(). It must choose a cell by itself."))
