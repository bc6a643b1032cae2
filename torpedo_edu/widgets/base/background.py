"""Work in the background: coroutines on the kernel's event loop, so the notebook keeps answering.

A job may touch widgets. What would hold the loop up, it hands to `blocking` and awaits.
"""

import asyncio
import atexit
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError, Future
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

Result = TypeVar("Result")
Guard = Callable[[Callable[..., object]], Callable[..., object]]


class Background:
    """Named jobs. With a screen's `guarded`, they speak its language and it shows their errors."""

    def __init__(self, guarded: Guard = lambda action: action) -> None:
        self._guarded = guarded
        self.jobs: dict[str, asyncio.Task[object]] = {}

    def start(self, name: str, job: Callable[[], Coroutine[Any, Any, object]]) -> bool:
        """False if a job of this name is under way, so that a second click does nothing."""

        def begin() -> None:
            self.jobs[name] = event_loop().create_task(job())
            self.jobs[name].add_done_callback(ended)

        def ended(task: asyncio.Task[object]) -> None:
            if self.jobs.get(name) is task:
                del self.jobs[name]
            if not task.cancelled():
                self._guarded(task.result)()

        if free := name not in self.jobs:
            self._guarded(begin)()
        return free

    def stop(self, *names: str) -> None:
        """These jobs, or all. A blocking call runs to its end, and its answer is dropped."""
        for name in names or list(self.jobs):
            if task := self.jobs.pop(name, None):
                task.cancel()


def blocking(work: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
    """Begin `work`, which touches no widget, at once: even while a cell keeps the loop busy."""
    result: Future[Result] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work(*arguments))
        except Exception as error:
            result.set_exception(error)

    try:
        # Python waits for an executor's threads when it exits, which would hold up a restart.
        threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    except RuntimeError:  # a browser has no threads
        run()
    return asyncio.wrap_future(result, loop=event_loop())


def relayed(action: Callable[..., object]) -> Callable[..., None]:
    """Lets a job's blocking work call `action`. Once the job is stopped, that ends the work."""
    loop, job, context = event_loop(), asyncio.current_task(), copy_context()
    thread = threading.current_thread()

    def relay(*arguments: object) -> None:
        if job is None or job.done():
            raise CancelledError
        if threading.current_thread() is thread:  # a browser's loop is held up by the work
            action(*arguments)
        else:
            loop.call_soon_threadsafe(action, *arguments, context=context)

    return relay


def event_loop() -> asyncio.AbstractEventLoop:
    """The kernel's. Outside a kernel, jobs wait on a spare one until somebody runs it."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return _spare_loop()


@cache
def _spare_loop() -> asyncio.AbstractEventLoop:
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    atexit.register(runner.close)
    return runner.get_loop()
