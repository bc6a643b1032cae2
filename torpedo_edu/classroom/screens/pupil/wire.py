"""A screen's calls to the class server: made on threads, and answered on the kernel's own."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from torpedo_edu.classroom import ServerAway
from torpedo_edu.language import _, using_language
from torpedo_edu.widgets.base.screen import Screen

Result = TypeVar("Result")
RETRY_SECONDS = 0.5


class _HungUp(Exception):
    pass


class Wire:
    """`on_away` gets words for the screen when the server is lost, and "" when it is back.

    The threads are daemons, so a call that is still waiting never holds up a kernel's restart.
    """

    def __init__(self, screen: Screen, on_away: Callable[[str], object]) -> None:
        self._screen, self._on_away = screen, on_away
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._closed, self._context = threading.Event(), copy_context()
        self._under_way: set[str] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):  # outside a kernel, only `deliver` hands answers over
            self._loop = asyncio.get_running_loop()

    def watch(
        self,
        look: Callable[[Result | None], Result],
        then: Callable[[Result], object],
        refused: Callable[[], object] = bool,
        rest: float = 0,
    ) -> None:
        """Look again and again, until a refusal. `look` gets its last result, None after a gap."""

        def keep_looking() -> None:
            last = None
            while not self._closed.is_set():
                try:
                    seen = look(last)
                except ServerAway as error:
                    last = None
                    self.wait_out(error)
                    continue
                self.hand_over(partial(self._on_away, ""))
                if seen is not last:
                    self.hand_over(partial(then, seen))
                last = seen
                self._closed.wait(rest)

        self.send("watch", keep_looking, refused=refused)

    def send(
        self,
        name: str,
        work: Callable[[], Result],
        then: Callable[[Result], object] = bool,
        refused: Callable[[], object] = bool,
        patient: bool = True,
    ) -> bool:
        """Start `work`, which touches no widget, unless work of this name is under way.

        If `patient`, it is repeated until the server answers. An error goes on the status line,
        after `refused` has been called.
        """
        if name in self._under_way or self._closed.is_set():
            return False

        def succeed(result: Result) -> None:
            self._under_way.discard(name)
            then(result)

        def fail(error: Exception) -> None:
            self._under_way.discard(name)
            refused()
            raise error

        def run() -> None:
            with using_language(self._screen.language):
                try:
                    result = self._insist(work) if patient else work()
                except Exception as error:
                    self.hand_over(partial(fail, error))
                else:
                    self.hand_over(partial(succeed, result))

        self._under_way.add(name)
        threading.Thread(None, run, f"class-{name}", daemon=True).start()
        return True

    def hand_over(self, action: Callable[[], object]) -> None:
        """From any thread: have this done on the kernel's, if the wire is still open then."""
        self._inbox.put(action)
        if self._loop:
            with suppress(RuntimeError):  # the kernel is shutting down
                self._loop.call_soon_threadsafe(self.deliver, context=self._context.copy())

    def deliver(self, wait: float = 0) -> None:
        """Do what has been handed over, waiting up to `wait` seconds for the first."""
        with suppress(Empty):
            while not self._closed.is_set():
                self._screen.guarded(self._inbox.get(timeout=wait))()
                wait = 0

    def wait_out(self, error: ServerAway) -> None:
        """On a thread: say that the server is away, and rest before the next try."""
        words = _("The class server does not answer. Nothing is lost: we go on when it is back.")
        words = words if error.code == "server_away" else error.message
        self.hand_over(partial(self._on_away, words))
        self.stop_if_closed(RETRY_SECONDS)

    def stop_if_closed(self, within: float = 0) -> None:
        """On a thread: end long work that nobody waits for any more."""
        if self._closed.wait(within):
            raise _HungUp

    def close(self) -> None:
        """No more answers arrive. Each thread ends with the call that it is in."""
        self._closed.set()

    def _insist(self, work: Callable[[], Result]) -> Result:
        while True:
            try:
                return work()
            except ServerAway as error:
                self.wait_out(error)
