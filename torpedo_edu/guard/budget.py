"""Counts a pupil's work in steps: rounds of loops, and calls. See docs/contributor/guard.md."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import takewhile
from time import perf_counter, process_time
from types import FrameType
from typing import Any, TypeVar

from torpedo_edu.errors import RuleError
from torpedo_edu.guard.sources import callers, is_students
from torpedo_edu.language import _

SECONDS = 1.5
STEPS_A_SECOND = 2_400_000
WATCHED_STEPS = 20_000
MB = 2**20
MOST_GROWTH, LEAST_GROWTH, FULL_KERNEL = 100 * MB, 25 * MB, 325 * MB
LOOK_SECONDS = 0.005
_Value = TypeVar("_Value")
_ration = ContextVar("ration", default=sys.maxsize)


class NeverEnds(BaseException):
    """Stops a program whose steps are used up. It is no `Exception`, so few handlers catch it."""

    def __init__(self, filename: str = "", line: int | None = None) -> None:
        super().__init__(filename, line)
        self.filename = filename
        self.line = line


def too_big() -> RuleError:
    """The refusal of a huge number, text or list."""
    message = _(
        "This makes a number, a text or a list too big for the computer. "
        "Use smaller numbers, or do not let it keep growing."
    )
    return RuleError("too_big", message)


class Room:
    """How far the process may grow from the first look on. What an import takes is free."""

    def __init__(self) -> None:
        self._modules = self._most = 0

    def is_full(self, excused: int = 0) -> bool:
        used = memory_held() - excused
        if self._modules != len(sys.modules):
            self._modules = len(sys.modules)
            self._most = used + max(LEAST_GROWTH, min(MOST_GROWTH, FULL_KERNEL - used))
        return used > self._most

    def stays_full(self, excused: int) -> bool:
        """Also once the remains of earlier runs are cleared away."""
        if not self.is_full(excused):
            return False
        gc.collect()
        return self.is_full(excused)


class Budget:
    """What one program or shot may use: about `seconds` of an ordinary computer's work."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self.steps = 0
        self.limit = self.check_at = min(int(seconds * STEPS_A_SECOND), _ration.get())
        self.look_at = perf_counter() + LOOK_SECONDS
        self.halted: BaseException | None = None
        self.loops: dict[object, tuple[float, float | None]] = {}
        self.free_rounds: dict[int, int] = {}
        self._suspects: list[tuple[bool, int, int, str]] = []
        self._room = Room()

    def renew(self) -> int:
        """Start counting afresh, and tell how many steps were taken."""
        steps, self.steps = self.steps, 0
        self._suspects.clear()
        return steps

    def halt(self, reason: BaseException) -> BaseException:
        """From now on every step raises `reason`, so no `except` can keep the program going."""
        self.halted = self.halted or reason
        self.check_at = -1
        return self.halted.with_traceback(None)

    def check(self, frame: FrameType, line: int, is_loop: bool) -> None:
        """Raise if a limit is passed. The clock says when to look, and never what is found."""
        if self.halted:
            raise self.halt(self.halted)
        if perf_counter() > self.look_at:
            if self._room.is_full():
                raise self.halt(too_big())
            self.look_at = perf_counter() + LOOK_SECONDS
        if self.steps > self.limit:
            # The last steps are watched: the outermost loop that still goes round is to blame.
            depth = sum(1 for _frame in callers(frame))
            self._suspects.append((not is_loop, depth, line, frame.f_code.co_filename))
            if len(self._suspects) > WATCHED_STEPS or self.steps > 2 * self.limit:
                *_rank, line, filename = min(self._suspects)
                raise self.halt(NeverEnds(filename, line))

    def time_loop(self, loop: object, frame: FrameType, line: int, seconds: float) -> None:
        """Stop a loop with no end in sight whose rounds are too heavy for steps to tell."""
        due, began = self.loops.get(loop, (0.0, None))
        if (now := perf_counter()) > due:
            # The first round is left out, as it may have libraries to load.
            worked = process_time() if due else None
            self.loops[loop] = now + LOOK_SECONDS, began or worked
            if began and worked and worked - began > seconds * _slowness():
                self.stop_at(frame, line)

    def stop_at(self, frame: FrameType, line: int) -> None:
        raise self.halt(NeverEnds(frame.f_code.co_filename, line))


class OpenBudget(Budget):
    """For a notebook's cells and callbacks: each entry into the pupil's code gets a budget."""

    def __init__(self) -> None:
        super().__init__()
        self.check_at = 0
        self._entries: dict[FrameType, Budget] = {}

    def renew(self) -> int:
        self._entries.clear()
        self.loops.clear()
        self.check_at = 0
        return super().renew()

    def check(self, frame: FrameType, line: int, is_loop: bool) -> None:
        budget = self._budget_of(frame)
        budget.steps += self.steps
        self.steps = self.check_at = 0
        budget.check(frame, line, is_loop)
        self.check_at = min(1000, budget.limit - budget.steps)
        self.look_at = budget.look_at

    def stop_at(self, frame: FrameType, line: int) -> None:
        self.check_at = 0
        self._budget_of(frame).stop_at(frame, line)

    def _budget_of(self, frame: FrameType) -> Budget:
        stack = list(callers(frame))
        entry = [frame, *takewhile(lambda each: is_students(each.f_code.co_filename), stack)][-1]
        self._entries = {each: self._entries[each] for each in stack if each in self._entries}
        if entry not in self._entries:
            self._entries[entry] = Budget(self.seconds)
        return self._entries[entry]


OPEN_BUDGET = OpenBudget()
running_budget: ContextVar[Budget] = ContextVar("budget", default=OPEN_BUDGET)
_running = running_budget.get


@contextmanager
def rationed(steps: int) -> Iterator[None]:
    """Inside, each new budget has at most this many steps, so an endless loop ends sooner."""
    before = _ration.set(steps)
    try:
        yield
    finally:
        _ration.reset(before)


def outcome_of(work: Callable[[], _Value], budget: Budget) -> _Value | BaseException:
    """What the work gives or raises. Even `exit()` ends only the work; the stop button ends all."""
    running = running_budget.set(budget)
    try:
        value = work()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return budget.halted or error
    finally:
        running_budget.reset(running)
    return budget.halted or value


def step(line: int, is_loop: bool = True) -> bool:
    """Count one step. It gives True, so that it can stand in a comprehension's `if`."""
    budget = _running()
    budget.steps += 1
    if budget.steps > budget.check_at or perf_counter() > budget.look_at:
        budget.check(_students_frame(), line, is_loop)
    return True


def each_of(items: Iterable[_Value], line: int) -> Iterable[_Value]:
    """A step for each item. Those of a short tuple, such as a view's cells, are counted at once."""
    if isinstance(items, tuple) and len(items) < 1000:
        _running().steps += len(items)
        return items
    return filter(lambda _item: step(line), items)


def open_loop(loop: int, free_rounds: int) -> None:
    """A loop with no end in sight begins. It is timed once its `free_rounds` are over."""
    budget = _running()
    budget.loops.pop(loop, None)
    budget.free_rounds[loop] = free_rounds


def open_round(line: int, loop: int) -> None:
    """It goes round."""
    step(line)
    budget = _running()
    if budget.free_rounds.get(loop):
        budget.free_rounds[loop] -= 1
    else:
        budget.time_loop(loop, sys._getframe(1), line, budget.seconds)


def caught(line: int) -> None:
    """A handler begins. With the stack full, each of its steps is thousands of times slower."""
    _running().steps += 50_000 if isinstance(sys.exception(), RecursionError) else 0
    step(line, False)


def spend(steps: int) -> None:
    """Charge for something that the pupil's code asked for."""
    _running().steps += steps


def _students_frame() -> FrameType:
    frame = sys._getframe(2)
    return next((each for each in callers(frame) if is_students(each.f_code.co_filename)), frame)


@cache
def _slowness() -> float:
    """How many times slower than an ordinary computer this one is."""
    times = []
    for _attempt in range(5):
        start = perf_counter()
        sum(number % 7 for number in range(10_000))
        times.append(perf_counter() - start)
    return max(1.0, min(times) / 0.0008)


def memory_held() -> int:
    """The bytes that this process holds; 0 where nothing tells. A browser puts its own here."""
    return int(process.memory_info().rss) if (process := _process()) else 0


@cache
def _process() -> Any:
    try:
        import psutil
    except ImportError:
        return None
    return psutil.Process()
