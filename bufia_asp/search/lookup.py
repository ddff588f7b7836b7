"""Whether factors match some marked cell: quick when they come in order, and share prefixes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bufia_asp.index.arrays import Bits
from bufia_asp.index.inventory import Inventory


class Lookup:
    """It keeps the cells that are left after each bundle of the latest factor.

    Those of the last two slots are Python numbers, one *line* for each symbol of the first of the
    two, because NumPy is slow on so few. What is cleared reaches the cells on `settle`.
    """

    def __init__(self, inventory: Inventory, cells: Bits) -> None:
        self.cells = cells
        self._inventory = inventory
        self._prefix: Sequence[int] | None = None
        self._levels = [cells]
        self._lines: list[int] = []
        self._cleared = 0
        """How many of the levels do not yet know what was cleared."""
        self._bundle: int | None = None
        self._symbols: Sequence[int] = ()
        self._line = self._last = 0

    def matches(self, row: Sequence[int]) -> bool:
        if row[:-2] != self._prefix:
            self._move(row[:-2])
        bundle = row[-2] if len(row) > 1 else -1
        if bundle != self._bundle:
            self._bundle = bundle
            self._symbols = self._inventory.listed[bundle] if len(row) > 1 else [0]
            line = 0
            lines = self._lines
            for symbol in self._symbols:
                line |= lines[symbol]
            self._line = line
        self._last = self._inventory.local_masks[row[-1]] if row else 1
        return self._line & self._last != 0

    def clear(self) -> None:
        """Unmark the cells of the factor that `matches` saw last."""
        others = ~self._last
        lines = self._lines
        for symbol in self._symbols:
            lines[symbol] &= others
        self._line &= others
        self._cleared = len(self._levels)

    def settle(self) -> None:
        """Bring the cells up to date, and allow others to change them."""
        self._rise(0)
        self._prefix = None

    def _move(self, prefix: Sequence[int]) -> None:
        shared = 0
        for old, new in zip(self._prefix or (), prefix, strict=False):
            if old != new:
                break
            shared += 1
        self._rise(shared)
        for bundle in prefix[shared:]:
            part = self._levels[-1].take(self._inventory.classes[bundle], axis=0)
            self._levels.append(np.bitwise_or.reduce(part))
        self._prefix, self._bundle = prefix, None
        self._lines = [int.from_bytes(line, "little") for line in self._plane().tolist()]

    def _rise(self, depth: int) -> None:
        """Give up all but so many bundles of the prefix."""
        if self._prefix is None:
            return
        if self._cleared == len(self._levels):
            plane = self._plane()
            plane[:] = [line.to_bytes(plane.itemsize, "little") for line in self._lines]
            self._cleared -= 1
        while len(self._levels) > depth + 1:
            left = self._levels.pop()
            if self._cleared == len(self._levels):
                # The level was the union of these rows, so it lacks only what was cleared.
                bundle = self._prefix[len(self._levels) - 1]
                self._levels[-1][self._inventory.classes[bundle]] &= left
                self._cleared -= 1

    def _plane(self) -> NDArray[np.void]:
        """The cells of the last two slots, with each line as one run of bytes."""
        lines = self._levels[-1].reshape(-1, self.cells.shape[-1])
        return lines.view(f"V{lines[0].nbytes}")[:, 0]
