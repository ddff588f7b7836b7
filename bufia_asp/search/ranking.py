"""Orders that put the most useful constraint first: the one that bans the most that is left."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from bufia_asp.base import progress
from bufia_asp.factors.lattice import Floats, Ints, Inventory
from bufia_asp.factors.shapes import Shape, closure, embeddings
from bufia_asp.index.boxes import box, sums
from bufia_asp.index.windows import Windows
from bufia_asp.representations.model import Space
from bufia_asp.search.orders import Found, Reordering, Row

_BATCH = 48
KNOB = {}


def greedy(
    count: int, worth: Callable[[Ints], Floats], take: Callable[[int], None], least: float
) -> Iterator[int]:
    """Again and again, the candidate that is worth most, and of equals the first.

    Taking one seldom raises another's worth, so only those that might now lead are looked at again.
    """
    def measured(which: Ints) -> Floats:
        # Rounding keeps the last bits of a sum from settling a tie.
        return worth(which).astype(np.float32).astype(np.float64)

    left = np.arange(count)
    bounds = measured(left)
    while len(left := left[bounds[left] > least]):
        # The leaders are followed closely, until one of the others might lead.
        left = left[np.lexsort((left, -bounds[left]))]
        leaders = np.sort(left[: max(_BATCH, len(left) // 200)])
        bar = max(least, bounds[left[len(leaders)]] if len(leaders) < len(left) else least)
        while len(leaders):
            bounds[leaders] = measured(leaders)
            best = int(leaders[bounds[leaders].argmax()])
            if bounds[best] < bar or bounds[best] <= least:
                break
            bounds[best] = -np.inf
            take(best)
            yield best
            leaders = leaders[bounds[leaders] >= bar]


@dataclass
class Ranking(Reordering):
    """`counted` weighs forms by their parts' frequencies; otherwise only what occurs matters."""

    counted: bool
    space: Space
    windows: Callable[[Shape], Windows]

    def arrange(self, found: Found, inventory: Inventory) -> Iterable[Row]:
        candidates = list(super().arrange(found, inventory))
        top = self.space.shapes[-1]
        places = {s: list(embeddings(s, closure(top))) for s in self.space.shapes}
        owners, boxes = [], []
        for shape, ways in places.items():
            which = [i for i, row in enumerate(candidates) if row[0] is shape]
            own = np.array([candidates[i][1] for i in which], np.int64).reshape(-1, shape.width)
            for nodes in ways:
                boxes.append(np.full((len(own), top.width), inventory.empty))
                boxes[-1][:, nodes] = own
                owners += which
        order = np.argsort(owners, kind="stable")
        rows = np.concatenate(boxes)[order]
        starts = np.searchsorted(np.array(owners)[order], np.arange(len(candidates) + 1))
        member, weights = inventory.member.astype(np.float64), self._weights(inventory)

        def worth(which: Ints) -> Floats:
            sizes = starts[which + 1] - starts[which]
            picks = np.repeat(starts[which + 1] - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
            values = sums(member, weights, rows[picks])[:, 0]
            return np.bincount(np.repeat(np.arange(len(which)), sizes), values, len(which))

        def take(number: int) -> None:
            progress.report(f"ranking {len(candidates):,} candidates")
            for row in rows[starts[number] : starts[number + 1]]:
                weights[box(member, row)] = 0

        taken = set()
        for number in greedy(len(candidates), worth, take, 0):
            taken.add(number)
            yield candidates[number]
        yield from (row for number, row in enumerate(candidates) if number not in taken)

    def _weights(self, inventory: Inventory) -> Floats:
        return KNOB["weights"](self, inventory)
