"""Holds back whoever guesses at the class code or at a card, and nobody else."""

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
# How many wrong secrets are free for one name, and after how many seconds one is forgiven. One
# address can never use up the allowance of all, so it cannot lock a classmate out.
FROM_ONE_ADDRESS, FROM_ALL_ADDRESSES = (5, 60.0), (30, 10.0)


@dataclass
class _Tally:
    forgiven_at: float = 0.0
    next_check: float = 0.0


class Guesses:
    """Slows down whoever guesses at the join code.

    A whole class may share one address, so an address is never shut out. After too many wrong
    codes, its attempts, right or wrong, queue up and are checked a few a second.
    """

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


class CardGuesses:
    """A card's secret is short, so wrong ones are counted for each name, and soon refused."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._forgiven_at: dict[tuple[str, str | None], float] = {}

    def check(self, name: str, address: str) -> None:
        """Refuse this attempt, right or wrong, if there were too many."""
        for key, (free, seconds) in _allowances(name, address):
            if self._forgiven_at.get(key, 0) - self._clock() > (free - 1) * seconds:
                message = _(
                    "Too many wrong secrets were typed for this name. "
                    "Wait a minute, or ask your teacher for a new secret."
                )
                raise RuleError("too_many_guesses", message)

    def wrong(self, name: str, address: str) -> None:
        now = self._clock()
        self._forgiven_at = {key: at for key, at in self._forgiven_at.items() if at > now}
        for key, (_free, seconds) in _allowances(name, address):
            self._forgiven_at[key] = self._forgiven_at.get(key, now) + seconds

    def forgive(self) -> None:
        self._forgiven_at.clear()


def _allowances(name: str, address: str) -> list[tuple[tuple[str, str | None], tuple[int, float]]]:
    return [((name, address), FROM_ONE_ADDRESS), ((name, None), FROM_ALL_ADDRESSES)]
