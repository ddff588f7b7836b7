"""How much work a search is: for refusing it, and for saying how far it has come.

The measure is prefixes: factors without their last bundle. An engine settles that one at a stroke.
"""

from collections import Counter
from math import sqrt

from bufia_asp.base import limits, progress
from bufia_asp.base.errors import BufiaError
from bufia_asp.index.inventory import Block, Inventory
from bufia_asp.representations.model import Space
from bufia_asp.search.allowed import require_room


class Effort:
    def __init__(self, space: Space, inventory: Inventory, d: int | None) -> None:
        self.inventory = inventory
        self.kept = 0
        self._waiting = 0
        self._done = 0.0
        self._task = progress.Task(
            sum(
                shapes * self._work(slots, literals)
                for (slots, width), shapes in _kinds(space).items()
                for literals in range(slots * inventory.most + 1)
                if d is None or width + literals <= d
            )
        )

    def searched(self, block: Block, candidates: int) -> None:
        self._waiting += candidates
        require_few(self._waiting)
        share = len(block.firsts) / len(self.inventory)
        self._done += share * self._work(len(block.shape.slots), block.literals)
        size = block.shape.width + block.literals
        self._task.report(f"searching factors of size {size}: {self.kept:,} kept", self._done)

    def end_layer(self) -> None:
        self._waiting = 0
        require_few(self.kept)

    def _work(self, slots: int, literals: int) -> float:
        """By the prefixes that a last bundle can bring up to so many literals.

        Most of them are pruned: on real lexicons, the time follows the square root of their number.
        """
        least = max(0, literals - self.inventory.most)
        return sqrt(sum(self.inventory.tuples(max(0, slots - 1))[least : literals + 1]))


def require_feasible(space: Space, inventory: Inventory, d: int | None) -> None:
    """Refuse a search that has too many factors to begin."""
    prefixes = 0
    for (slots, width), shapes in _kinds(space).items():
        if slots:
            by_literals = inventory.tuples(slots - 1)
            prefixes += shapes * sum(by_literals[: None if d is None else max(0, d - width + 1)])
    if prefixes > limits.PREFIXES:
        raise BufiaError(
            f"with {len(inventory):,} bundles this search would extend {prefixes:.1e} factors, "
            f"and the limit is {limits.PREFIXES:.0e}; lower -k or -n, or bound the size with -d"
        )
    most = max((slots for slots, width in _kinds(space) if d is None or width <= d), default=0)
    require_room(len(inventory.symbols) ** most)


def require_few(candidates: int) -> None:
    if candidates > limits.CANDIDATES:
        raise BufiaError(
            f"more than {limits.CANDIDATES:,} candidates, which is the limit; lower -k, -n or -d"
        )


def _kinds(space: Space) -> Counter[tuple[int, int]]:
    """How many shapes have each number of slots and of nodes."""
    return Counter((len(shape.slots), shape.width) for shape in space.shapes)
