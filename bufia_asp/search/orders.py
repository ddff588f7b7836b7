"""Orders: the layers in which the search proceeds, and the turn of each candidate in a layer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from bufia_asp.base import limits
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import Shape
from bufia_asp.index.arrays import Ints
from bufia_asp.index.inventory import Block, Inventory, Ranks

Row = tuple[Shape, Sequence[int]]
"""A factor, with its bundles given by their numbers in the inventory."""

Turn = tuple[int, int]
"""A stage, and a step within it. Blocks with one turn are searched together."""

Found = Sequence[tuple[Shape, Ints]]
FactorKey = Callable[[Factor], Any]

_CELLS = 1 << 22


class Layer(NamedTuple):
    stage: int
    """The size or the width that the layer's factors share."""
    blocks: list[Block]


class SizeOrder:
    """By size, then bundle by bundle. The paper's order."""

    stratified = True
    """Whether the subfactors of every factor are in earlier layers."""
    keeps_first = True
    """Whether the first bundle of a class always comes before the others."""

    def bundle_key(self, ranks: Ranks) -> Ranks:
        """The end of a bundle sorts after every literal."""
        return (*ranks, 2 * limits.FEATURES + limits.SEGMENTS + 2)

    def stage(self, shape: Shape, literals: int) -> int:
        return shape.width + literals

    def layers(self, blocks: Iterable[tuple[Turn, Block]], inventory: Inventory) -> Iterator[Layer]:
        """A stage is cut by first bundle, so that what was just selected prunes the next cut."""
        for (stage, _), same in groupby(blocks, lambda pair: pair[0]):
            whole = [block for _, block in same]
            slots = max(len(block.shape.slots) for block in whole)
            step = max(1, _CELLS // len(inventory.symbols) ** max(0, slots - 1))
            for start in range(0, len(inventory) if slots else 1, step):
                firsts = range(start, min(start + step, len(inventory)))
                yield Layer(stage, [block._replace(firsts=firsts) for block in whole])
                # A shape without slots has no first bundle, and is searched just once.
                whole = [block for block in whole if block.shape.slots]

    def arrange(self, found: Found, inventory: Inventory) -> Iterable[Row]:
        found = [(shape, rows) for shape, rows in found if len(rows)]
        if not found:
            return
        numbers = {shape: i for i, shape in enumerate(dict.fromkeys(shape for shape, _ in found))}
        shapes = list(numbers)
        slots = [len(shape.slots) for shape in shapes]
        # A row for each factor: its bundles, -1 for the slots that it lacks, and its shape.
        table = np.full((sum(len(rows) for _, rows in found), max(slots) + 1), -1, dtype=np.int32)
        end = 0
        for shape, rows in found:
            start, end = end, end + len(rows)
            table[start:end, : rows.shape[1]] = rows
            table[start:end, -1] = numbers[shape]
        table = table[np.lexsort(table.T[::-1])]
        for start in range(0, len(table), 10_000):
            for row in table[start : start + 10_000].tolist():
                yield shapes[row[-1]], row[: slots[row[-1]]]


class WidthOrder(SizeOrder):
    """By width, then bundle by bundle, fewer literals first."""

    stratified = False

    def bundle_key(self, ranks: Ranks) -> Ranks:
        return (len(ranks), *ranks)

    def stage(self, shape: Shape, literals: int) -> int:
        return shape.width


class Reordering(SizeOrder):
    """The base of orders that need to see every candidate first: one layer holds them all."""

    stratified = False

    def layers(self, blocks: Iterable[tuple[Turn, Block]], inventory: Inventory) -> Iterator[Layer]:
        yield Layer(0, [cut for layer in super().layers(blocks, inventory) for cut in layer.blocks])

    def arrange(self, found: Found, inventory: Inventory) -> Iterable[Row]:
        sizes = inventory.sizes.tolist()
        rows = super().arrange(found, inventory)
        return sorted(rows, key=lambda row: row[0].width + sum(map(sizes.__getitem__, row[1])))


@dataclass
class KeyOrder(Reordering):
    """The user's order: by a key of each factor. Ties keep the paper's order."""

    key: FactorKey
    keeps_first = False

    def arrange(self, found: Found, inventory: Inventory) -> Iterable[Row]:
        rows = super().arrange(found, inventory)
        return sorted(rows, key=lambda row: self.key(inventory.factor(*row)))
