"""The contexts of one change, by separate and conquer (Pagallo & Haussler 1990).

A context is narrowed a class at a time, for as long as that shortens the description of the words.
Then the sites that it covers are set aside, and the next is sought.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.index.arrays import Bools, Ints, membership
from bufia_asp.learners.processes.description_length import FOR_A_CONTEXT, FOR_SKIPPING, Prices
from bufia_asp.learners.processes.occurrences import FAR_SLOTS, SLOTS

Environment = tuple[int, ...]
"""A class for each slot."""

_BEAM = 3
"""So many contexts are narrowed further at each step. More miss less, and take longer."""
_SPARE = 4
"""Each gives so many times as many narrower ones, since several may cover the same sites."""
_MOST_CLASSES, _MOST_CONTEXTS = 4, 4
"""The classes in a context, and the contexts of a change. They bound the work and the wording."""


class Contexts(NamedTuple):
    environments: tuple[Environment, ...]
    cost: float
    """Of the contexts and of all the exceptions."""


class _PartialContext(NamedTuple):
    total: float
    """The cost of all the sites that are left, if this context is taken."""
    price: float
    environment: Environment
    changed: int
    unchanged: int


class ContextSearch:
    def __init__(self, prices: Prices, neighbours: Ints, is_changed: Bools) -> None:
        self.prices = prices
        self.symbols = prices.member.shape[1]
        keys = np.ravel_multi_index(
            (*neighbours.T, is_changed), (self.symbols,) * len(SLOTS) + (2,)
        )
        _, firsts, self.counts = np.unique(keys, return_index=True, return_counts=True)
        self.rows, self.is_changed = neighbours[firsts], is_changed[firsts]

    def contexts(self, anywhere: Environment) -> Contexts:
        """Each is some part of the context `anywhere`."""
        left = np.ones(len(self.rows), dtype=bool)
        environments: list[Environment] = []
        spent = 0.0
        while len(environments) < _MOST_CONTEXTS and (best := self._best(anywhere, left)):
            environments.append(best.environment)
            left &= ~covered([best.environment], self.rows, self.symbols)
            spent += best.total - self._cost_of(left)
        return Contexts(tuple(environments), spent + self._cost_of(left))

    def _tally(self, rows: Bools) -> tuple[Ints, Ints]:
        return self.counts[rows & self.is_changed].sum(), self.counts[rows & ~self.is_changed].sum()

    def _cost_of(self, rows: Bools) -> float:
        return float(self.prices.of_exceptions(*self._tally(rows)))

    def _best(self, anywhere: Environment, left: Bools) -> _PartialContext | None:
        """The context that saves most, of those where the change is the rule and no one-off."""
        best, least = None, self._cost_of(left)
        beam = [_PartialContext(least, FOR_A_CONTEXT, anywhere, 0, 0)]
        for _ in range(_MOST_CLASSES):
            drafts = sorted(
                each for draft in beam for each in self._narrowed(draft, left, anywhere)
            )
            for draft in drafts:
                if draft.changed > max(1, draft.unchanged) and draft.total < least:
                    best, least = draft, draft.total
            hopeful = (draft for draft in drafts if draft.unchanged and draft.price < least)
            # Of the contexts that cover as many sites of each kind, the cheapest will do.
            distinct: dict[tuple[int, int], _PartialContext] = {}
            for draft in hopeful:
                distinct.setdefault((draft.changed, draft.unchanged), draft)
            beam = list(distinct.values())[:_BEAM]
        return best

    def _narrowed(
        self, draft: _PartialContext, left: Bools, anywhere: Environment
    ) -> Iterator[_PartialContext]:
        """The best few contexts that have one more class."""
        prices = self.prices
        inside = left & covered([draft.environment], self.rows, self.symbols)
        changed, unchanged = (
            self._by_class(inside & kind) for kind in (self.is_changed, ~self.is_changed)
        )
        all_changed, all_unchanged = self._tally(left)
        skips = [
            s in FAR_SLOTS and draft.environment[FAR_SLOTS[s]] == anywhere[FAR_SLOTS[s]]
            for s in SLOTS
        ]
        own_prices = draft.price + prices.in_slot + FOR_SKIPPING * np.array(skips)
        totals = own_prices + prices.of_exceptions(changed, unchanged)
        totals += prices.of_exceptions(all_changed - changed, all_unchanged - unchanged)
        # The change must be commoner inside the context than outside, and the class must narrow it.
        is_useful = changed * all_unchanged > unchanged * all_changed
        is_useful &= unchanged < self._tally(inside)[1]
        useful = np.flatnonzero(is_useful)
        for cell in useful[
            np.argsort(totals.flat[useful], kind="stable")[: _SPARE * _BEAM]
        ].tolist():
            number, slot = divmod(cell, len(SLOTS))
            environment = list(draft.environment)
            environment[slot] &= prices.masks[number]
            price = own_prices[number, slot]
            counts = int(changed.flat[cell]), int(unchanged.flat[cell])
            yield _PartialContext(totals.flat[cell], price, tuple(environment), *counts)

    def _by_class(self, rows: Bools) -> Ints:
        """How many of these sites have each class in each slot."""
        cells = self.rows[rows] * len(SLOTS) + np.array(SLOTS)
        weights = np.repeat(self.counts[rows], len(SLOTS))
        by_symbol = np.bincount(cells.ravel(), weights, self.symbols * len(SLOTS))
        by_class = self.prices.matrix @ by_symbol.reshape(-1, len(SLOTS)).astype(np.float32)
        return by_class.astype(np.int64)


def covered(environments: Sequence[Environment], neighbours: Ints, symbols: int) -> Bools:
    """Which rows of neighbours are in one of the contexts."""
    found = np.zeros(len(neighbours), dtype=bool)
    for environment in environments:
        found |= membership(environment, symbols)[SLOTS, neighbours].all(axis=1)
    return found
