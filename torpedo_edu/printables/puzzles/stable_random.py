"""Chance for puzzles, which must come out the same for as long as a printed code is about."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


class StableRandom:
    """Built on `Random.random` alone: Python promises to keep no other method's sequence."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def number(self, lowest: int, highest: int) -> int:
        """A whole number; both ends are possible."""
        return lowest + int(self._random() * (highest - lowest + 1))

    def pick(self, items: Iterable[T]) -> T:
        """One of the items. They must come in a fixed order, so never give it a set."""
        listed = list(items)
        return listed[self.number(0, len(listed) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in any order."""
        return sorted(items, key=lambda _item: self._random())

    def some(self, items: Iterable[T], count: int) -> list[T]:
        """That many different items."""
        return self.shuffled(items)[:count]
