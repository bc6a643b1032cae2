"""The odds for each cell, from many imagined fleets that fit all that is known.

All the fleets are laid out side by side, as arrays of bit masks: first a submarine across each hit,
then the rest. A fleet weighs the product of the choices it had, which undoes the bias of placing
one submarine after another. At the end each submarine is lifted in turn, and counted in every
berth that the others leave free, so a hundred fleets tell as much as thousands would.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.submarines.bots.berths import Berth, all_berths
from torpedo_edu.submarines.view import Mark, View

# Masks have one row for each 64 cells of the board, and one column for each berth or fleet.
Array = NDArray[Any]


class _Berths(NamedTuple):
    cells: Array
    claim: Array  # the cells, with the ring if submarines may not touch
    numbers: Array  # their places in `all_berths`


class Odds:
    """How likely each berth is to hold a submarine, and what follows for the cells."""

    def __init__(self, view: View, berths: dict[int, _Berths], shares: dict[int, Array]) -> None:
        self._view, self._berths, self._shares = view, berths, shares

    @property
    def hit(self) -> dict[Cell, float]:
        """For each untried cell, the chance of a submarine on it."""
        return {cell: min(chance, 1.0) for cell, chance in self.on(lambda _length: 1).items()}

    def on(self, worth: Callable[[int], float]) -> dict[Cell, float]:
        """For each untried cell, the average worth of what lies on it, judged by its length."""
        return self._spread([berths.cells for berths in self._berths.values()], worth)

    def beside(self, worth: Callable[[int], float]) -> dict[Cell, float]:
        """The same for what lies next to it. Nothing counts where submarines may touch."""
        return self._spread([each.claim ^ each.cells for each in self._berths.values()], worth)

    def across(self, hit: Cell) -> dict[Berth, float]:
        """The berths that the submarine hit at this cell may have, each with its chance."""
        size, chances = self._view.size, {}
        mask = _mask([hit], size)
        for length, berths in self._berths.items():
            every, shares = all_berths(length, size), self._shares[length]
            for place in np.flatnonzero((berths.cells & mask).any(axis=0) & (shares > 0)):
                chances[every[berths.numbers[place]]] = round(float(shares[place]), 12)
        return chances

    def _spread(self, masks: list[Array], worth: Callable[[int], float]) -> dict[Cell, float]:
        shares = np.concatenate([each * worth(length) for length, each in self._shares.items()])
        totals = _per_cell(np.hstack(masks), shares).round(9).tolist()
        spread = dict(zip(board_cells(self._view.size), totals, strict=False))
        for cell in self._view.marks:
            del spread[cell]
        return spread


def weigh_fleets(view: View, fleets: int, seed: int) -> Odds | None:
    """The odds from this many imagined fleets, or None if none of them could be completed."""
    if not view.afloat:
        return None
    hits = _mask(view.hits, view.size)
    by_length = {length: _open_berths(view, length, hits) for length in sorted({*view.afloat})}
    options = [by_length[length] for length in view.afloat]
    if not all(berths.cells.size for berths in options):
        return None
    layouts = _Layouts(options, fleets, np.random.default_rng(seed))
    for hit in view.hits:
        layouts.explain(_mask([hit], view.size))
    for submarine in range(len(options)):
        layouts.place(submarine)
    if not layouts.weights.any():
        return None
    shares = {length: np.zeros(len(berths.numbers)) for length, berths in by_length.items()}
    for submarine, length in enumerate(view.afloat):
        shares[length] += layouts.shares(submarine, hits)
    return Odds(view, by_length, shares)


class _Layouts:
    """Many fleets in the making. One that gets stuck has a weight of 0."""

    def __init__(self, options: list[_Berths], fleets: int, chance: np.random.Generator) -> None:
        self.options, self.chance = options, chance
        words = len(options[0].cells)
        self.weights = np.ones(fleets)
        self.cells = np.zeros((len(options), words, fleets), np.uint64)
        self.taken = np.zeros((words, fleets), np.uint64)
        self.placed = np.zeros((len(options), fleets), bool)

    def explain(self, hit: Array) -> None:
        """Lay some submarine across this hit, in each fleet that has none there yet."""
        fleets = np.flatnonzero(~(self.taken & hit).any(axis=0))
        if not fleets.size:
            return
        across = [(berths.cells & hit).any(axis=0) for berths in self.options]
        owners = np.repeat(np.arange(len(across)), [each.sum() for each in across])
        pairs = list(zip(self.options, across, strict=True))
        cells = np.hstack([berths.cells[:, keep] for berths, keep in pairs])
        claims = np.hstack([berths.claim[:, keep] for berths, keep in pairs])
        free = _apart(self.taken[:, fleets], claims) & ~self.placed[owners][:, fleets].T
        fleets, picks = self._choose(fleets, free)
        self.cells[owners[picks], :, fleets] = cells[:, picks].T
        self.taken[:, fleets] |= cells[:, picks]
        self.placed[owners[picks], fleets] = True

    def place(self, submarine: int) -> None:
        """Lay this submarine in each fleet that still lacks it."""
        berths, fleets = self.options[submarine], np.flatnonzero(~self.placed[submarine])
        fleets, picks = self._choose(fleets, _apart(self.taken[:, fleets], berths.claim))
        self.cells[submarine][:, fleets] = chosen = berths.cells[:, picks]
        self.taken[:, fleets] |= chosen

    def shares(self, submarine: int, hits: Array) -> Array:
        """The chance of each of this submarine's berths."""
        berths, own = self.options[submarine], self.cells[submarine]
        free = _apart(self.taken ^ own, berths.claim)
        if hits.any():
            free &= _apart(own & hits, ~berths.cells)
        each = self.weights / self.weights.sum() / np.maximum(free.sum(axis=1), 1)
        return np.asarray(np.einsum("f,fb->b", each, free))

    def _choose(self, fleets: Array, free: Array) -> tuple[Array, Array]:
        """The fleets that have a free berth, and one of those berths for each."""
        counts = free.sum(axis=1)
        self.weights[fleets] *= counts
        self.weights /= self.weights.max() or 1  # a large fleet's product would overflow
        # Fractions spread evenly from 0 to 1 leave less to luck than independent ones would.
        even = (self.chance.permutation(len(counts)) + self.chance.random()) / max(len(counts), 1)
        nth = counts.cumsum() - counts + (even * counts).astype(int)
        able = counts > 0
        return fleets[able], np.flatnonzero(free)[nth[able]] % max(free.shape[1], 1)


def _apart(fleets: Array, berths: Array) -> Array:
    """For each fleet and each berth, whether their masks share no cell."""
    shared = fleets[0][:, None] & berths[0]
    for word in range(1, len(fleets)):
        shared |= fleets[word][:, None] & berths[word]
    return np.asarray(shared == 0)


def _open_berths(view: View, length: int, hits: Array) -> _Berths:
    """Those that avoid misses and wrecks, touch no other hit, and are not sunk already."""
    cells, claim, numbers = _all_berths(length, view.size, view.rules.may_touch)
    clash = cells & _blocked(view) | (claim ^ cells) & hits
    keep = ~clash.any(axis=0) & (cells & ~hits).any(axis=0)
    return _Berths(cells.compress(keep, axis=1), claim.compress(keep, axis=1), numbers[keep])


@lru_cache(maxsize=1)
def _blocked(view: View) -> Array:
    spent = [cell for cell, mark in view.marks.items() if mark != Mark.HIT]
    return _mask([*spent, *view.known_water], view.size)


@lru_cache(maxsize=32)
def _all_berths(length: int, size: int, may_touch: bool) -> _Berths:
    berths = all_berths(length, size)
    cells = np.hstack([_mask(berth.cells, size) for berth in berths])
    rings = np.hstack([_mask(() if may_touch else berth.ring, size) for berth in berths])
    return _Berths(cells, cells | rings, np.arange(len(berths)))


def _mask(cells: Iterable[Cell], size: int) -> Array:
    bits = sum({1 << (cell.row - 1) * size + cell.column - 1 for cell in cells})
    words = -(-size * size // 64)
    return np.frombuffer(bits.to_bytes(8 * words, "little"), "<u8")[:, None]


def _per_cell(masks: Array, shares: Array) -> Array:
    """For each cell, the sum of the shares of the berths whose mask holds it."""
    likely = shares > 0
    packed = np.ascontiguousarray(masks[:, likely].T, "<u8").view(np.uint8)
    bits = np.unpackbits(packed, axis=1, bitorder="little")
    # Not a matrix product: that starts threads, which crawl on a busy computer.
    return np.asarray(np.einsum("b,bc->c", shares[likely], bits))
