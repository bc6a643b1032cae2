"""Slowing down whoever guesses at the join code.

A whole class may share one address, so an address is never shut out. After too many wrong codes,
its attempts, right or wrong, queue up and are checked a few a second.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _

FREE_MISTAKES = 20
FORGIVEN_AFTER_SECONDS = 5.0
SECONDS_BETWEEN_CHECKS = 0.1
LONGEST_QUEUE_SECONDS = 3.0
MAX_ADDRESSES = 4096


@dataclass
class _Tally:
    forgiven_at: float = 0.0
    next_check: float = 0.0


class Guesses:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._tallies: OrderedDict[str, _Tally] = OrderedDict()

    def delay(self, address: str) -> float:
        """How long this attempt must wait for its check. Refused if the queue is full."""
        tally, now = self._tallies.get(address), self._clock()
        if not tally or tally.forgiven_at - now <= (FREE_MISTAKES - 1) * FORGIVEN_AFTER_SECONDS:
            return 0
        turn = max(tally.next_check, now) + SECONDS_BETWEEN_CHECKS
        if turn - now > LONGEST_QUEUE_SECONDS:
            raise too_many_guesses()
        tally.next_check = turn
        return turn - now

    def wrong(self, address: str) -> None:
        tally, now = self._tallies.setdefault(address, _Tally()), self._clock()
        longest = 2 * FREE_MISTAKES * FORGIVEN_AFTER_SECONDS
        tally.forgiven_at = min(max(tally.forgiven_at, now) + FORGIVEN_AFTER_SECONDS, now + longest)
        self._tallies.move_to_end(address)
        if len(self._tallies) > MAX_ADDRESSES:
            self._tallies.popitem(last=False)


def too_many_guesses() -> RuleError:
    message = _("Too many wrong codes were typed. Check the code, wait a moment, and try again.")
    return RuleError("too_many_guesses", message)
