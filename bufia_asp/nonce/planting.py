"""Putting a factor into a licit word, the stem, with the fewest changes of segments."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.index.arrays import Bools, Floats, Ints, membership
from bufia_asp.index.bans import Ban, Projection
from bufia_asp.index.groups import Concatenation
from bufia_asp.index.position_machines import shortest_cases
from bufia_asp.statistics.ngrams import Ngrams

STEMS = 250
_CANDIDATES = 8000
"""About how many words are made for all the bans together."""
_FEWEST_TRIES, _MOST_TRIES = 2, 40
_CASES = 8
"""So many of the ways to violate a ban on syllables are tried."""
_BLOCK = 500
_NOTHING = -1
_COST_OF_DELETING = 0.9
"""A little less than a change of segment, which costs 1 to 2."""
_JITTER = 0.5
"""The most that chance adds to a cost, so that the examples do not all have one stem."""
_SHARPNESS = 3
"""Segments are drawn by this power of their probability, which smoothing has flattened."""
_AGAINST_RARE = 5
"""What a rare segment loses in log probability."""


class Sites(NamedTuple):
    """Places in the stems: for each site, those of a factor's slots, and one to delete."""

    windows: Ints
    deleted: Ints


class Planter:
    """`licit` has at least one word. Its bigrams say which segment suits a place."""

    def __init__(self, table: FeatureTable, licit: Sequence[str], rare: Collection[int]) -> None:
        self.table = table
        self.size = len(table.symbols)
        self.random = np.random.default_rng(0)
        self.rare = rare
        self.stems = licit[:STEMS]
        self.text = Concatenation.of(self.stems)
        self.log_bigrams = np.log(Ngrams(licit, self.size, order=2).bigrams())

    def candidates(self, bans: Sequence[Ban]) -> Iterator[tuple[str, int]]:
        """Words, each with the constraint that it is meant to violate, the least changed first."""
        bans = [
            c for ban in bans for c in (shortest_cases(ban, _CASES) if ban.placement else [ban])
        ]
        tries = min(_MOST_TRIES, max(_FEWEST_TRIES, _CANDIDATES // max(1, len(bans))))
        alike: dict[tuple[Projection, int], list[Ban]] = {}
        required: dict[int, int] = {}
        for ban in bans:
            if ban.required:
                required[ban.constraint] = required.get(ban.constraint, 0) | ban.classes[-1]
            else:
                alike.setdefault((ban.projection, len(ban.classes)), []).append(ban)
        for (tier, width), same in alike.items():
            sites = self._sites(tier, width)
            if not len(sites.windows):
                continue
            for start in range(0, len(same), _BLOCK):
                yield from self._with_factors(same[start : start + _BLOCK], sites, tries)
        for number, needed in required.items():
            yield from ((code, number) for code in self._without(needed, tries))

    def _windows(self, tier: Projection, width: int) -> Ints:
        """The places in the stems of each stretch of so many neighbours on a tier."""
        places = np.flatnonzero(self.text.on(tier, self.size))
        windows = places[np.arange(len(places) - width + 1)[:, None] + np.arange(width)]
        words = np.searchsorted(self.text.ends, windows, side="right")
        return np.asarray(windows[words[:, 0] == words[:, -1]])

    def _sites(self, tier: Projection, width: int) -> Sites:
        """Where a factor might be put. Two neighbours can also meet by losing what parts them."""
        windows = self._windows(tier, width)
        deleted = np.full(len(windows), _NOTHING)
        if width == 2 and tier.mask | BOUNDARY_BIT == self.table.everything:
            triples = self._windows(tier, 3)
            triples = triples[self.text.symbols[triples[:, [0, 2]]].any(axis=1)]
            windows = np.concatenate([windows, triples[:, [0, 2]]])
            deleted = np.concatenate([deleted, triples[:, 1]])
        return Sites(windows, deleted)

    def _with_factors(
        self, bans: Sequence[Ban], sites: Sites, tries: int
    ) -> Iterator[tuple[str, int]]:
        """For each ban, the stems that come closest to it, each changed so as to contain it."""
        masks = zip(*(ban.classes for ban in bans), strict=True)
        slots = [membership(own, self.size) for own in masks]
        owners, chosen = _cheapest(self._costs(slots, sites), tries)
        windows, deleted = sites.windows[chosen], sites.deleted[chosen]
        new = [self._fitting(slot[owners], at) for slot, at in zip(slots, windows.T, strict=True)]
        ends, starts = self.text.ends.tolist(), [0, *self.text.ends.tolist()]
        changes = zip(
            windows.tolist(), np.column_stack(new).tolist(), deleted.tolist(), strict=True
        )
        for owner, (places, symbols, gone) in zip(owners.tolist(), changes, strict=True):
            stem = bisect_right(ends, places[0])
            code = list(self.stems[stem])
            for place, symbol in zip(places, symbols, strict=True):
                code[place - starts[stem]] = chr(symbol)
            if gone != _NOTHING:
                del code[gone - starts[stem]]
            yield "".join(code), bans[owner].constraint

    def _costs(self, slots: Sequence[Bools], sites: Sites) -> Floats:
        """For each ban and site."""
        costs = self.random.random(len(sites.windows)) * _JITTER
        costs[sites.deleted != _NOTHING] += _COST_OF_DELETING
        for slot, places in zip(slots, sites.windows.T, strict=True):
            prices = np.where(slot, 0, 1 + self._oddness(slot))
            # No boundary can be changed, or made.
            prices[~slot[:, 0], 0] = inf
            prices[~slot[:, 1:].any(axis=1), 1:] = inf
            costs = costs + prices[:, self.text.symbols[places]]
        return costs

    def _oddness(self, classes: Bools) -> Floats:
        """For each class and symbol, from 0 to 1: how unlike the class the symbol behaves."""
        # The Bhattacharyya coefficient of what follows each two symbols.
        following = np.exp(self.log_bigrams / 2)
        likeness = following @ following.T
        return np.asarray(
            1 - classes @ likeness / np.maximum(1, classes.sum(axis=1, keepdims=True))
        )

    def _fitting(self, classes: Bools, places: Ints) -> Ints:
        """For each place, its symbol if that is in the class, or else a member that suits it."""
        symbols = self.text.symbols
        left, right = symbols.take(places - 1, mode="wrap"), symbols.take(places + 1, mode="wrap")
        merits = _SHARPNESS * (self.log_bigrams[left] + self.log_bigrams.T[right])
        merits += self.random.gumbel(size=merits.shape)
        merits[:, list(self.rare)] -= _AGAINST_RARE
        merits[~classes] = merits[:, 0] = -inf
        stays = classes[np.arange(len(places)), symbols[places]]
        return np.where(stays, symbols[places], merits.argmax(axis=1))

    def _without(self, needed: int, tries: int) -> list[str]:
        """Some stems, with other segments in place of those that a requirement needs."""
        [inside] = membership([needed], self.size)
        inside[0] = False
        symbols = self.text.symbols.copy()
        places = np.flatnonzero(inside[symbols])
        if inside[1:].all():
            return []
        symbols[places] = self._fitting(np.tile(~inside, (len(places), 1)), places)
        words = np.split(symbols, self.text.ends[:tries])[:-1]
        return ["".join(map(chr, word.tolist())) for word in words]


def _cheapest(costs: Floats, most: int) -> tuple[Ints, Ints]:
    """The rows and columns of the lowest finite costs in each row, the lowest first."""
    most = min(most, costs.shape[1])
    rows = np.repeat(np.arange(len(costs)), most)
    columns = np.argpartition(costs, most - 1, axis=1)[:, :most].ravel()
    lowest = costs[rows, columns]
    order = np.lexsort((lowest, rows))
    order = order[np.isfinite(lowest[order])]
    return rows[order], columns[order]
