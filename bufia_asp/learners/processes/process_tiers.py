"""The tier on which a neighbour best predicts a change, as in Belth's (2024) D2L."""

from typing import NamedTuple

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.index.arrays import Bools, Floats, Ints, masks_of, membership
from bufia_asp.learners.processes.description_length import FOR_A_TIER, Prices
from bufia_asp.learners.processes.occurrences import LEFT, RIGHT, ChangeSites, PairedWords

_SITES = 600
"""So many sites of each kind show a tier well enough."""
_MOST_CLASSES = 5
"""In the definition of a tier. Each takes another pass over all the classes."""


class PricedTier(NamedTuple):
    mask: int
    price: float


def best_tier(
    words: PairedWords, prices: Prices, sites: ChangeSites, is_changed: Bools, targets: int
) -> PricedTier | None:
    """From the whole word, keep or add the class that helps most, and so on. The targets stay."""
    kinds = (np.flatnonzero(kind) for kind in (is_changed, ~is_changed))
    sample = np.concatenate([kind[:: 1 + len(kind) // _SITES] for kind in kinds])
    some, is_changed = ChangeSites(*(part[sample] for part in sites)), is_changed[sample]
    [kept] = membership([targets | BOUNDARY_BIT], len(words.table.symbols))
    best, least = None, np.inf
    for slot in (LEFT, RIGHT):
        screen = _Screen(prices, words.outwards(some, slot), is_changed, slot)
        tier, price = np.ones_like(kept), FOR_A_TIER
        [cost] = screen.costs(tier[None])
        for _ in range(_MOST_CLASSES):
            tiers = np.vstack([tier & (prices.member | kept), tier | prices.member])
            own_prices = price + np.tile(prices.in_tier, 2)
            costs = own_prices + screen.costs(tiers)
            number = int(costs.argmin())
            if costs[number] >= cost:
                break
            tier, price, cost = tiers[number], own_prices[number], costs[number]
            if cost < least:
                best, least = PricedTier(masks_of(tier[None])[0], price), cost
    return best


class _Screen:
    """What the sites cost, given the best single class of their neighbour on one side."""

    def __init__(self, prices: Prices, outwards: Ints, is_changed: Bools, slot: int) -> None:
        self.prices = prices
        self.outwards = outwards
        self.is_changed = is_changed
        self.seen = np.unique(outwards)
        # Classes that agree on the symbols seen, or are each other's complement, tell the same.
        cheapest_first = np.argsort(prices.in_slot[:, slot], kind="stable")
        member = prices.member[cheapest_first][:, self.seen]
        numbers = cheapest_first[_distinct_rows(member ^ member[:, :1])[0]]
        self.matrix, self.price = prices.matrix[numbers], prices.in_slot[numbers, slot]

    def costs(self, tiers: Bools) -> Floats:
        firsts, places = _distinct_rows(tiers[:, self.seen])
        nearest = self._nearest(tiers[firsts])
        changed, unchanged = (
            self._by_class(nearest[:, kind]) for kind in (self.is_changed, ~self.is_changed)
        )
        others = self.is_changed.sum() - changed, (~self.is_changed).sum() - unchanged
        costs = self.prices.of_exceptions(changed, unchanged) + self.prices.of_exceptions(*others)
        return np.asarray((costs + self.price).min(axis=1)[places])

    def _nearest(self, tiers: Bools) -> Ints:
        """For each tier and each site, the first symbol on the tier."""
        nearest = np.zeros((len(tiers), len(self.outwards)), dtype=np.int16)
        for column in self.outwards.T[::-1]:
            if column.any():
                np.copyto(nearest, column.astype(np.int16), where=tiers[:, column])
        return nearest.astype(np.int64)

    def _by_class(self, nearest: Ints) -> Ints:
        symbols = self.matrix.shape[1]
        cells = nearest + symbols * np.arange(len(nearest))[:, None]
        by_symbol = np.bincount(cells.ravel(), minlength=len(nearest) * symbols)
        return (by_symbol.reshape(-1, symbols).astype(np.float32) @ self.matrix.T).astype(np.int64)


def _distinct_rows(rows: Bools) -> tuple[Ints, Ints]:
    """The first of each distinct row, and which of those each row is."""
    packed = np.ascontiguousarray(np.packbits(rows, axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, places
