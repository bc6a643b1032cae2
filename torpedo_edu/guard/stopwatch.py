"""Runs a student's bot in a thread of its own, and stops it when it thinks too long.

The caller's thread only watches, so it stays in charge whatever the bot does: a bot that sleeps is
left behind, and the notebook's stop button cannot be swallowed by a bare `except`.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from types import FrameType
from typing import NoReturn

SECONDS_PER_SHOT = 1.0
SECONDS_PER_IMPORT = 20.0
LEAST_SECONDS = 0.03
TICK = 0.01


class OutOfTime(BaseException):
    """Raised inside a bot that thinks too long."""

    def __del__(self) -> None:
        # It is dropped when an `except` has swallowed it: raise another on the very next line.
        frame: FrameType | None = sys._getframe().f_back
        if isinstance(threading.current_thread(), _BotThread):
            while frame and frame.f_code is not _BotThread.run.__code__:
                frame.f_trace = _raise_again
                frame = frame.f_back
            sys.settrace(lambda *_event: None)


class Stopwatch:
    """Times one bot's shots. Once it has run out, it allows only ten times the longest good one."""

    def __init__(self) -> None:
        self.laps = 0
        self._longest = 0.0
        self._has_run_out = False

    def run(self, work: Callable[[], None]) -> list[FrameType] | None:
        """Do the work, which adds to `laps` at each shot. If time runs out: where it stood."""
        thread = _BotThread(work)
        thread.start()
        try:
            if not self._outlasts(thread):
                return None
            self._has_run_out = True
            return thread.frames()
        finally:
            thread.stop()

    def _outlasts(self, thread: "_BotThread") -> bool:
        limit = SECONDS_PER_SHOT
        if self._has_run_out:
            limit = min(limit, max(LEAST_SECONDS, 10 * self._longest))
        lap, worked, waited = self.laps, 0.0, 0.0
        while True:
            work_before, wait_before = time.process_time(), time.monotonic()
            if thread.done.wait(TICK):
                return False
            if lap != self.laps:
                self._longest = max(self._longest, worked)
                lap, worked, waited = self.laps, 0.0, 0.0
                continue
            # Work counts, not the clock, as the computer may be busy with something else. One
            # long tick proves nothing either: a laptop slept, or Python collected garbage.
            worked += min(time.process_time() - work_before, 2 * TICK)
            waited += min(time.monotonic() - wait_before, 0.25)
            # A library's first import may be slow, and would be left broken if it were cut short.
            late = worked > limit or waited > 0.5 + 1.5 * limit
            if late and (waited > SECONDS_PER_IMPORT or not thread.is_importing()):
                return True


class _BotThread(threading.Thread):
    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self.work, self.context = work, copy_context()
        self.done = threading.Event()
        self.working = True

    def run(self) -> None:
        try:
            try:
                self.context.run(self.work)
            finally:
                self.working = False
        except OutOfTime:
            pass
        sys.settrace(None)
        self.done.set()

    def frames(self) -> list[FrameType]:
        """Where it stands, from the innermost call outwards."""
        frames, frame = [], sys._current_frames().get(self.ident or 0)
        while frame:
            frames.append(frame)
            frame = frame.f_back
        return frames

    def is_importing(self) -> bool:
        return any("importlib._bootstrap" in frame.f_code.co_filename for frame in self.frames())

    def stop(self) -> None:
        for _attempt in range(5):
            if self.working:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident or 0), ctypes.py_object(OutOfTime)
                )
            if self.done.wait(2 * TICK):
                return


def _raise_again(frame: FrameType, event: str, argument: object) -> NoReturn:
    raise OutOfTime
