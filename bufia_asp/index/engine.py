"""Finding absent factors without asking clingo.

Window counts form an array with an axis for each slot. Choosing a bundle for the first slot sums
that axis over the bundle's class, and so on, slot by slot. Beside these counts travel *rivals*:
arrays that an absent factor must still match, such as the windows of each subfactor, or the
forms that are not yet banned. A prefix is abandoned once a rival has nothing left to offer.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from bufia_asp.factors.lattice import Block, Bools, Guide, Ints, Inventory, membership
from bufia_asp.factors.shapes import Shape
from bufia_asp.index.windows import WindowIndex, Windows

Counts = NDArray[np.float32]

_CELLS = 1 << 18


class IndexEngine:
    def __init__(
        self, inventory: Inventory, windows: Callable[[Shape], Windows], tolerance: int
    ) -> None:
        self.inventory = inventory
        self.windows = windows
        self.tolerance = tolerance
        self.symbols = len(inventory.symbols)
        self._member = inventory.member.astype(np.float32)
        self._table_member = membership(inventory.masks, len(inventory.table.symbols))
        self._of_size = [np.flatnonzero(inventory.sizes == n) for n in range(inventory.most + 1)]
        self._sparse: dict[Shape, tuple[Ints, Ints, Ints]] = {}

    def occurs(self, shape: Shape) -> bool:
        if isinstance(self.windows, WindowIndex) and not self.tolerance:
            return self.windows.occurs(shape)
        return int(self.windows(shape).counts.sum()) > self.tolerance

    def present(self, shape: Shape, factors: Ints) -> Bools:
        if self.tolerance:
            return self.windows(shape).totals(self._table_member, factors) > self.tolerance
        return self.windows(shape).first(self._table_member, factors) >= 0

    def absent(self, block: Block, guide: Guide) -> Iterator[Ints]:
        shape, literals, firsts = block
        slots = len(shape.slots)
        for size in self._sizes(literals, slots):
            bundles = self._of_size[size]
            bundles = bundles[(bundles >= firsts.start) & (bundles < firsts.stop)]
            if not len(bundles):
                continue
            counts = self._begin(shape, bundles)
            if guide.avoid is not None:
                counts += self._mark(guide.avoid, bundles)
            rivals = [] if guide.seek is None else [counts + self._mark(guide.seek, bundles)]
            if guide.minimal:
                parents = self.inventory.parents[bundles, :size]
                rivals += [self._begin(shape, column) for column in parents.T]
            alive = self._alive(counts, rivals, slots == 1)
            arrays = [array[alive] for array in (counts, *rivals)]
            yield from self._extend(bundles[alive, None], arrays, literals - size, slots - 1, guide)

    def _extend(
        self, prefixes: Ints, arrays: list[Counts], literals: int, slots: int, guide: Guide
    ) -> Iterator[Ints]:
        """The absent factors that give these prefixes so many more literals and slots."""
        if not slots or not len(prefixes):
            yield prefixes.reshape(len(prefixes), prefixes.shape[1] + slots)
            return
        rest = self.symbols ** (slots - 1)
        for size in self._sizes(literals, slots):
            bundles = self._of_size[size]
            member = self._member[bundles]
            parents = self.inventory.parents[bundles, : size if guide.minimal else 0]
            looser = [self._member[column] for column in parents.T]
            step = max(1, _CELLS // (len(bundles) * rest))
            for start in range(0, len(prefixes), step):
                batch = [array[start : start + step] for array in arrays]
                counts, *rivals = (_sum_over(member, array) for array in batch)
                rivals += [_sum_over(parent, batch[0]) for parent in looser]
                alive = np.flatnonzero(self._alive(counts, rivals, slots == 1))
                if len(alive):
                    prefix, bundle = np.divmod(alive, len(bundles))
                    longer = np.column_stack([prefixes[start + prefix], bundles[bundle]])
                    kept = [array[alive] for array in (counts, *rivals) if slots > 1]
                    yield from self._extend(longer, kept, literals - size, slots - 1, guide)

    def _alive(self, counts: Counts, rivals: list[Counts], last: bool) -> Bools:
        free = counts <= self.tolerance
        if last:
            for rival in rivals:
                free &= rival > self.tolerance
            return free[:, 0]
        alive = np.ones(len(counts), dtype=bool) if rivals else free.any(axis=1)
        for rival in rivals:
            alive &= ((rival > counts) & free).any(axis=1)
        return np.asarray(alive)

    def _sizes(self, literals: int, slots: int) -> range:
        """How many of these literals the next of these slots can take."""
        most = self.inventory.most
        return range(max(0, literals - most * (slots - 1)), min(most, literals) + 1)

    def _begin(self, shape: Shape, bundles: Ints) -> Counts:
        """For each bundle in the first slot, the counts of the other slots' symbols."""
        cells = self.symbols ** (len(shape.slots) - 1)
        if shape not in self._sparse:
            rows, counts = self.windows(shape)
            numbers = np.ravel_multi_index(
                tuple(self.inventory.local[rows].T), (self.symbols,) * len(shape.slots)
            )
            capped = np.minimum(counts, self.tolerance + 1)
            self._sparse[shape] = np.asarray(numbers // cells), np.asarray(numbers % cells), capped
        first, rest, counts = self._sparse[shape]
        result = np.empty((len(bundles), cells), dtype=np.float32)
        for row, member in zip(result, self.inventory.member[bundles], strict=True):
            matched = member[first]
            row[:] = np.bincount(rest[matched], counts[matched], cells)
        return result

    def _mark(self, cells: Bools, bundles: Ints) -> Counts:
        """The same for marked cells, each of which counts as present."""
        flat = cells.reshape(self.symbols, -1)
        marked = np.array([flat[self.inventory.members[b]].any(axis=0) for b in bundles])
        return np.asarray(marked * np.float32(self.tolerance + 1))


def _sum_over(member: Counts, arrays: Counts) -> Counts:
    """Sum each array's first axis over each class: a row for each array and class."""
    if arrays.shape[1] == member.shape[1]:
        return (arrays @ member.T).reshape(-1, 1)
    summed = member @ arrays.reshape(len(arrays), member.shape[1], -1)
    return summed.reshape(len(arrays) * len(member), -1)
