"""Two ways to tally windows, and to add up a tally over classes.

A tally has an axis for each slot that is still to be filled. The search works on many at once, so
each is flattened into a row. Without a tolerance only presence matters, and a bit is enough.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bufia_asp.index.arrays import Bits, Bools, Ints, any_bits, distinct, pack, unpack

Tallies = NDArray[Any]


class Presence:
    """Some classes, for tallies that have a bit for each window."""

    _add: np.ufunc = np.bitwise_or

    def __init__(self, member: Bools, tolerance: int) -> None:
        self.member = member
        self.symbols = member.shape[1]
        self.tolerance = tolerance

    def of_windows(self, rows: Ints, counts: Ints) -> Tallies:
        *others, last = rows[counts > 0].T
        tally = np.zeros((*[self.symbols] * len(others), (self.symbols + 63) // 64), np.uint64)
        np.bitwise_or.at(
            tally, (*others, last // 64), np.uint64(1) << (last % 64).astype(np.uint64)
        )
        return tally

    def of_cells(self, cells: Bits) -> Tallies:
        """A tally in which each marked cell is present."""
        return cells

    def total(self, tallies: Tallies) -> Tallies:
        return np.asarray(self._add.reduce(tallies, axis=0, dtype=tallies.dtype))

    def exceeds(self, rival: Tallies, own: Tallies) -> Bools:
        """For each row, whether the rival has more of some window that is absent from `own`."""
        return any_bits(np.asarray(rival & ~own))

    def alive(self, own: Tallies, rivals: list[Tallies]) -> Ints:
        """The prefixes that can still become absent while every rival stays present."""
        alive = np.ones(len(own), dtype=bool)
        for rival in rivals:
            alive &= self.exceeds(rival, own)
        return np.flatnonzero(alive)

    def fill(self, tallies: Tallies) -> Tallies:
        """Fill the next slot with each class: a row for each class and tally, in that order."""
        by_symbol = tallies.reshape(len(tallies), self.symbols, -1).transpose(1, 0, 2)
        unions = np.zeros((1 + self.symbols, *by_symbol.shape[1:]), dtype=tallies.dtype)
        unions[1:] = by_symbol
        for left, right in self._halves:
            halves = unions
            unions = halves.take(left, axis=0)
            self._add(unions, halves.take(right, axis=0), out=unions)
        return unions.reshape(-1, by_symbol.shape[2])

    def present(self, tallies: Tallies) -> Bits:
        """Fill the last slot: for each tally, a bit for each class that makes a present factor."""
        found = np.zeros((len(tallies), (len(self.member) + 63) // 64), dtype=np.uint64)
        for table, byte in zip(self._by_byte, tallies.view(np.uint8).T, strict=False):
            found |= table.take(byte, axis=0)
        return found

    @cached_property
    def _halves(self) -> list[tuple[Ints, Ints]]:
        """Each class as the union of two halves, each half likewise, down to single symbols.

        Classes share most of their parts, so a class costs about three unions, whatever its size.
        Part 0 is empty, and the parts of the last step are the classes.
        """
        # Symbols that are in the same classes go side by side, so that more parts are shared.
        largest = np.argsort(self.member.sum(axis=1), kind="stable")[-64:]
        order = np.lexsort(self.member[largest])
        parts = np.where(self.member[:, order], 1 + order, 0)
        steps: list[tuple[Ints, Ints]] = []
        while True:
            if parts.shape[1] % 2:
                parts = np.pad(parts, ((0, 0), (0, 1)))
            if parts.shape[1] == 2:
                return [*steps, (parts[:, 0].copy(), parts[:, 1].copy())]
            bound = int(parts.max()) + 1
            pairs = np.append(parts[:, 0::2] * bound + parts[:, 1::2], 0)
            unique, which = distinct(pairs, bound**2)
            steps.append((unique // bound, unique % bound))
            parts = which[:-1].reshape(len(parts), -1)

    @cached_property
    def _by_byte(self) -> list[Bits]:
        """For each eight symbols and each set of them, the classes that hold one of the set."""
        classes = pack(self.member.T)
        tables = []
        for start in range(0, self.symbols, 8):
            table = np.zeros_like(classes[:1])
            for holding in classes[start : start + 8]:
                table = np.concatenate([table, table | holding])
            tables.append(table)
        return tables


class CappedCounts(Presence):
    """The same, for tallies that count each window until it is past the tolerance."""

    _add = np.add

    def of_windows(self, rows: Ints, counts: Ints) -> Tallies:
        tally = np.zeros((self.symbols,) * rows.shape[1], self._type)
        tally[tuple(rows.T)] = np.minimum(counts, self.tolerance + 1)
        return tally

    def of_cells(self, cells: Bits) -> Tallies:
        return np.asarray(unpack(cells, self.symbols) * self._type.type(self.tolerance + 1))

    def total(self, tallies: Tallies) -> Tallies:
        return self._capped(super().total(tallies))

    def exceeds(self, rival: Tallies, own: Tallies) -> Bools:
        return np.asarray((rival > own).any(axis=1))

    def fill(self, tallies: Tallies) -> Tallies:
        return self._capped(super().fill(tallies))

    def present(self, tallies: Tallies) -> Bits:
        return pack(tallies.astype(self._weights.dtype) @ self._weights.T > self.tolerance)

    def _capped(self, sums: Tallies) -> Tallies:
        return np.asarray(np.minimum(sums, self.tolerance + 1, out=sums))

    @cached_property
    def _type(self) -> np.dtype[Any]:
        """The smallest that holds a sum over a class, or over two tallies."""
        return np.min_scalar_type(max(2, self.symbols) * (self.tolerance + 1))

    @cached_property
    def _weights(self) -> Tallies:
        # Single precision is quicker, and exact for sums up to this.
        return self.member.astype(np.float32 if self.tolerance < 2**23 else np.float64)
