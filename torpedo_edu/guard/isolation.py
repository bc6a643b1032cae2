"""What a pupil's code shares with the kit: output, chance and modules. All are put back after."""

import builtins
import io
import math
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any, TextIO

from torpedo_edu.guard import limits
from torpedo_edu.guard.budget import spend
from torpedo_edu.language import _

MAX_OUTPUT, MAX_LINES = 4_000, 100
# The generator behind `random.seed` and its like, which a pupil may have assigned to already.
_CHANCE: random.Random = vars(random)["_inst"]
_NUMPY_CHANCE = "numpy.random.mtrand"
_INTACT = {module: dict(vars(module)) for module in (random, math, statistics)}


class Printout(io.TextIOBase):
    """Keeps the start of what is printed, passes that on to any `stream`, and drops a flood."""

    encoding = "utf-8"

    def __init__(
        self, stream: TextIO | None = None, characters: int = MAX_OUTPUT, lines: int = MAX_LINES
    ) -> None:
        self.stream, self.text, self.cut = stream, "", False
        self._characters, self._lines = characters, lines

    def write(self, text: str) -> int:
        spend(2 + len(text) // 50)
        if text and not self.cut:
            shown, whole = len(self.text), self.text + text[: self._characters + 1]
            self.text = "".join(whole[: self._characters].splitlines(True)[: self._lines])
            if self.text != whole:
                self.cut = True
                self.text += "\n" + _("… and so on. The rest is too long to show.") + "\n"
            if self.stream:
                self.stream.write(self.text[shown:])
        return len(text)

    def flush(self) -> None:
        if self.stream and not self.cut and not self.stream.closed:
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def mend_modules() -> None:
    """Undo slips such as `random.seed = 42`."""
    for module, names in _INTACT.items():
        vars(module).update(names)


def seed_global_chance(seed: int) -> None:
    """Make `random` and `numpy.random` repeat. Call it only inside `isolated`."""
    mend_modules()
    _CHANCE.seed(seed)
    if mtrand := sys.modules.get(_NUMPY_CHANCE):
        mtrand.seed(seed % 2**32)


@contextmanager
def isolated(numpy: bool = True) -> Iterator[None]:
    """Inside, a flood of prints is cut short, nothing waits, and chance leaves no trace.

    NumPy takes a fifth of a second to load, which code that cannot use `numpy` is spared.
    """
    mtrand = import_module(_NUMPY_CHANCE) if numpy else sys.modules.get(_NUMPY_CHANCE)
    state, numpy_state = _CHANCE.getstate(), mtrand and mtrand.get_state(False)
    waits = builtins.input, time.sleep
    builtins.input, time.sleep = limits.unattended_input, limits.sleep
    try:
        with redirect_stdout(Printout(sys.stdout)), redirect_stderr(Printout(sys.stderr)):
            yield
    finally:
        builtins.input, time.sleep = waits
        mend_modules()
        _CHANCE.setstate(state)
        if mtrand:
            mtrand.set_state(numpy_state)
