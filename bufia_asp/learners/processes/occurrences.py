"""Where a segment occurs in the words, what it becomes there, and what stands around it."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.features import members
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.factors.words import Corpus
from bufia_asp.index.arrays import Bools, Ints, membership
from bufia_asp.index.groups import Concatenation

LEFT, FAR_LEFT, RIGHT, FAR_RIGHT = SLOTS = range(4)
"""The neighbours that a context can speak of. Beyond the edge of a word, each is the boundary."""
FAR_SLOTS = {FAR_LEFT: LEFT, FAR_RIGHT: RIGHT}
"""Each with the slot that stands between."""


class ChangeSites(NamedTuple):
    """Places where a change might happen."""

    before: Ints
    after: Ints
    """The positions on either side of each."""
    outcomes: Ints
    """The pair that stands there; or 0, for a gap in which nothing was inserted."""


class PairedWords:
    """Of the distinct words, laid end to end. A word's frequency is no evidence of a process."""

    def __init__(self, corpus: Corpus, table: PairTable) -> None:
        self.table = table
        self.symbols, ends = Concatenation.of(sorted(set(corpus.codes)))
        lengths = np.diff(ends, prepend=0)
        self.firsts, self.lasts = np.repeat(ends - lengths, lengths), np.repeat(ends - 1, lengths)
        """For each position, those of its word's boundaries."""
        self.counts = np.bincount(self.symbols, minlength=len(table.symbols))

    def count(self, pairs: int) -> int:
        return int(self.counts[list(members(pairs))].sum())

    def is_in(self, mask: int, symbols: Ints) -> Bools:
        [member] = membership([mask], len(self.table.symbols))
        return np.asarray(member[symbols])

    def sites(self, underlying: Collection[str]) -> ChangeSites:
        """Those of some segments or, for `NOTHING`, all the gaps between segments."""
        is_own = self.is_in(self.table.having(0, underlying), self.symbols)
        own = np.flatnonzero(is_own)
        if NOTHING not in underlying:
            return ChangeSites(own - 1, own + 1, self.symbols[own])
        gaps = np.flatnonzero(~is_own[:-1] & ~is_own[1:] & (self.lasts[:-1] == self.lasts[1:]))
        outcomes = np.concatenate([self.symbols[own], np.zeros_like(gaps)])
        return ChangeSites(
            np.concatenate([own - 1, gaps]), np.concatenate([own + 1, gaps + 1]), outcomes
        )

    def neighbours(self, sites: ChangeSites, tier: int) -> Ints:
        """A row for each site, with the symbol on the tier in each of the `SLOTS`."""
        on_tier = np.flatnonzero(self.is_in(tier, self.symbols))
        left = np.searchsorted(on_tier, sites.before, side="right") - 1
        right = np.searchsorted(on_tier, sites.after)
        places = on_tier.take(np.column_stack([left, left - 1, right, right + 1]), mode="clip")
        return self._within_words(places, sites)

    def outwards(self, sites: ChangeSites, slot: int) -> Ints:
        """A row for each site, with all the symbols on one side of it, the nearest first."""
        steps = np.arange((self.lasts - self.firsts).max())
        places = sites.before[:, None] - steps if slot == LEFT else sites.after[:, None] + steps
        return self._within_words(places, sites)

    def _within_words(self, places: Ints, sites: ChangeSites) -> Ints:
        first, last = self.firsts[sites.before, None], self.lasts[sites.before, None]
        return np.asarray(self.symbols[np.clip(places, first, last)])
