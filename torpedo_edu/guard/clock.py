"""Time limits for guarded code, which calls `tick` in every loop, function and handler."""

import inspect
import sys
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import takewhile
from time import perf_counter
from types import FrameType

from torpedo_edu.mistakes.problem import NeverEnds
from torpedo_edu.mistakes.sources import callers, is_students

# A tick carries its loop's line and one of these. Functions and handlers tick as NO_LOOP.
NO_LOOP, FOR, WHILE = range(3)

WATCH_SECONDS = 0.15
FREE_SECONDS = 1.6
SAMPLE_SECONDS = 0.005
LONGEST_ROUND = 0.05
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Budget:
    """The time that one program may take.

    In its last moments the loops are watched: the outermost that still goes round is to blame.
    """

    def __init__(self, seconds: float) -> None:
        self.watch = min(WATCH_SECONDS, seconds / 5)
        self.left = seconds - self.watch
        self.deadline = 0.0
        self.halted: BaseException | None = None
        self._suspects: set[tuple[bool, int, int, str]] = set()
        self._watched_since: float | None = None

    def resume(self) -> None:
        """Start the clock."""
        self.deadline = perf_counter() + self.left

    def pause(self) -> None:
        """Stop the clock, and keep what time is left."""
        self.left = self.deadline - perf_counter()

    def hurry(self) -> None:
        """Skip to the last moments."""
        self.deadline = min(self.deadline, perf_counter())

    def halt(self, reason: BaseException) -> BaseException:
        """From now on every tick raises `reason`, so no `except` can keep the program going."""
        self.halted = self.halted or reason
        self.deadline = 0.0
        return self.halted.with_traceback(None)

    def overtime(self, frame: FrameType, line: int, kind: int) -> None:
        """Take note of a tick after the deadline, and raise once the watch is over."""
        if self.halted:
            raise self.halt(self.halted)
        depth = sum(1 for _frame in callers(frame))
        self._suspects.add((kind == NO_LOOP, depth, line, frame.f_code.co_filename))
        self._watched_since = self._watched_since or perf_counter()
        if perf_counter() - self._watched_since > self.watch:
            *_rank, line, filename = min(self._suspects)
            raise self.halt(NeverEnds(filename, line))


@dataclass
class _Stay:
    last_seen: float
    seconds: float = 0.0


class _FreeClock:
    """Limits guarded code that runs with no budget: in a notebook cell, a benchmark or a callback.

    Each entry into the student's code is timed alone, by sampling, so a bot may be called any
    number of times. A slow round of a `for` counts for little: it is waiting for the kit.
    """

    def __init__(self) -> None:
        self.next_sample = 0.0
        self._stays: dict[FrameType, _Stay] = {}
        self._overdue: tuple[FrameType, Budget] | None = None

    def sample(self, frame: FrameType, line: int, kind: int) -> None:
        stack = list(callers(frame))
        if self._overdue and self._overdue[0] in stack:
            self._overdue[1].overtime(frame, line, kind)
            return
        now = perf_counter()
        own = takewhile(lambda caller: is_students(caller.f_code.co_filename), stack)
        entry = [frame, *own][-1]
        self._stays = {each: stay for each, stay in self._stays.items() if each in stack}
        stay = self._stays.setdefault(entry, _Stay(now))
        waited, stay.last_seen = now - stay.last_seen, now
        in_full = kind == WHILE and not entry.f_code.co_flags & _RESUMABLE
        stay.seconds += waited if in_full else min(waited, LONGEST_ROUND)
        self._overdue = (entry, Budget(FREE_SECONDS)) if stay.seconds > FREE_SECONDS else None
        self.next_sample = 0.0 if self._overdue else now + SAMPLE_SECONDS


running_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)
_free_clock = _FreeClock()


def tick(line: int, kind: int) -> bool:
    """Raise if the time is up. Otherwise True, so that it can stand in a comprehension's `if`."""
    if budget := running_budget.get():
        if perf_counter() > budget.deadline:
            budget.overtime(_students_frame(), line, kind)
    elif perf_counter() > _free_clock.next_sample:
        _free_clock.sample(_students_frame(), line, kind)
    return True


def _students_frame() -> FrameType:
    frame = sys._getframe(2)
    return next((each for each in callers(frame) if is_students(each.f_code.co_filename)), frame)
