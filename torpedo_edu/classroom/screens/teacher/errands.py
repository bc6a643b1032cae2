"""Slow work done off the kernel's main thread, so that the notebook keeps answering."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from torpedo_edu.widgets.base.screen import Screen

Result = TypeVar("Result")
GLANCE_SECONDS = 0.05


class Errands:
    """One at a time and in order, so an older answer never follows a newer one."""

    def __init__(self, screen: Screen, name: str) -> None:
        self._screen, self._timer = screen, name
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._waiting: deque[tuple[Future[Any], Callable[[Future[Any]], object]]] = deque()

    def send(self, work: Callable[[], Result], then: Callable[[Future[Result]], object]) -> None:
        """`work` touches no widget. `then` gets its finished future, on the main thread."""
        self._waiting.append((self._thread.submit(copy_context().run, work), then))
        self._screen.after(GLANCE_SECONDS, self.collect, self._timer)

    def collect(self, wait: bool = False) -> None:
        """Hand over what has finished or, with `wait`, everything."""
        while self._waiting and (wait or self._waiting[0][0].done()):
            future, then = self._waiting.popleft()
            future.exception()
            self._screen.guarded(then)(future)
        if self._waiting:
            self._screen.after(GLANCE_SECONDS, self.collect, self._timer)

    def close(self) -> None:
        self._waiting.clear()
        self._thread.shutdown(wait=False, cancel_futures=True)
