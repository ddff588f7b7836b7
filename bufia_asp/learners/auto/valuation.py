"""The search with a value on each window: it finds the factors that are worth their cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

import numpy as np

from bufia_asp.factors.shapes import Shape, string
from bufia_asp.index.arrays import Bools, Floats, Ints, added
from bufia_asp.index.inventory import Block, Guide, Inventory
from bufia_asp.representations.model import Space
from bufia_asp.search import orders
from bufia_asp.search.bottom_up import search
from bufia_asp.search.selection import KeepAll
from bufia_asp.tiers.classes import Row, TierClasses

_MOST_FACTORS, _CANDIDATES = 30_000_000, 30
"""Bounds on the work: the factors that are summed at once, and those of them that are passed on."""


class Valuation(ABC):
    """An engine of the search, for which a factor is absent if it is worth stating.

    `windows` has a row for each slot and a column for each window, in the tier's numbers.
    """

    def __init__(self, classes: TierClasses, windows: Ints) -> None:
        self.classes = classes
        self.windows = windows
        self.shape = string(len(windows))

    @abstractmethod
    def values(self, sizes: Sequence[int]) -> Floats:
        """What each window adds to the worth of a factor whose classes have these sizes."""

    @abstractmethod
    def cost(self, sizes: Sequence[int]) -> float: ...

    @abstractmethod
    def admits(self, rows: Ints) -> Bools:
        """Which of these factors may be stated at all."""

    def worth(self, row: Row) -> float:
        sizes = self.classes.sizes[list(row)].tolist()
        total = self.values(sizes)[self.classes.within(row, self.windows)].sum()
        return float(np.float32(total - self.cost(sizes)))

    def found(self, order: "Strongest", most: int | None) -> Iterator[list[int]]:
        """The search's factors, whose classes have a size of at most `most` together."""
        size = None if most is None else self.shape.width + most
        space = Space([self.shape], forms=[])
        factors = search(space, self.classes, self, order=order, selection=order, d=size)
        return map(self.classes.row, factors)

    def best(self, most: int) -> list[int] | None:
        return next(self.found(Strongest(self), most), None)

    def occurs(self, shape: Shape) -> bool:
        return True

    def present(self, shape: Shape, factors: Ints) -> Bools:
        return np.array([self.worth(row) <= 0 for row in factors.tolist()], dtype=bool)

    def absent(self, block: Block, guide: Guide) -> Iterator[Ints]:
        """For each way to share out the literals, the strongest few."""
        slots = len(block.shape.slots)
        for sizes in product(range(self.classes.most + 1), repeat=slots):
            choices = [self.classes.of_size[size] for size in sizes]
            if sum(sizes) != block.literals or not 0 < prod(map(len, choices)) <= _MOST_FACTORS:
                continue
            least = self.cost(sizes)
            # The slots with the fewest classes are filled first.
            order = np.argsort([len(each) for each in choices], kind="stable")
            windows, values = self.windows[order], self.values(sizes)
            found = list(self._boxes(windows, values, [choices[i] for i in order], least))
            if found:
                rows = np.concatenate([rows for rows, _ in found])[:, np.argsort(order)]
                sums = np.concatenate([sums for _, sums in found])
                rows = rows[np.argsort(-sums, kind="stable")]
                yield rows[self.admits(rows)][:_CANDIDATES]

    def _boxes(
        self, windows: Ints, values: Floats, choices: Sequence[Ints], least: float
    ) -> Iterator[tuple[Ints, Floats]]:
        """Rows of the choices whose windows' values add up to more than `least`, and those sums."""
        matrix, symbols = self.classes.matrix, len(self.classes.symbols)
        if len(choices) == 1:
            sums = matrix[choices[0]] @ added(windows[0], values, symbols)
            yield choices[0][sums > least, None], sums[sums > least]
        elif len(choices) == 2:
            table = added(windows[0] * symbols + windows[1], values, symbols**2)
            lines = matrix[choices[0]] @ table.reshape(symbols, symbols).astype(np.float32)
            hopeful = np.maximum(lines, 0).sum(axis=1) > least
            sums = lines[hopeful] @ matrix[choices[1]].T
            first, second = np.nonzero(sums > least)
            rows = np.column_stack([choices[0][hopeful][first], choices[1][second]])
            yield rows, sums[first, second]
        else:
            hopes = matrix[choices[0]] @ added(windows[0], np.maximum(values, 0), symbols)
            for number in choices[0][hopes > least].tolist():
                kept = self.classes.member[number][windows[0]]
                for rows, sums in self._boxes(windows[1:, kept], values[kept], choices[1:], least):
                    if len(rows):
                        yield np.insert(rows, 0, number, axis=1), sums


class Strongest(orders.SizeOrder, KeepAll):
    """The search's order and its selection rule: all sizes at once, and the strongest first."""

    def __init__(self, valuation: Valuation) -> None:
        self.valuation = valuation

    def layers(
        self, blocks: Iterable[tuple[orders.Turn, Block]], inventory: Inventory
    ) -> Iterator[orders.Layer]:
        yield orders.Layer(0, [block for _, block in blocks])

    def arrange(self, found: orders.Found, inventory: Inventory) -> Iterator[orders.Row]:
        worth = self.valuation.worth
        rows = [(worth(row), shape, row) for shape, rows in found for row in rows.tolist()]
        for before, shape, row in sorted(rows, key=lambda each: -each[0]):
            # One that overlaps a factor that was just kept has lost some of its worth.
            if worth(row) >= before > 0:
                yield shape, row

    def guide(self, shape: Shape, stage: int, order: orders.SizeOrder) -> Guide:
        return Guide()

    def keeps(self, shape: Shape, row: Sequence[int]) -> bool:
        return True
