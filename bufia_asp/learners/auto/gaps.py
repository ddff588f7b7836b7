"""The search's engine for laws.

It calls a factor absent if it is expected often enough to pay for a law and for each exception.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from bufia_asp.index.arrays import Bools, Floats, Ints, added
from bufia_asp.learners.auto.contingency import Contingency
from bufia_asp.learners.auto.valuation import Valuation
from bufia_asp.statistics.standards import Standards
from bufia_asp.tiers.classes import Row

_WIDENINGS = 3
"""The most rounds of widening. One class that widens may let another widen."""
_FOR_A_NODE = 2
"""Each segment past the second costs as much as so many features, since long gaps are many."""
_COVER, _GENERALITY = 0.3, 0.05
"""How much a wider class gains by taking in what is banned already, and rare segments. Both are
well below 1, so that they choose among classes which the evidence leaves about equal."""
_FOR_A_WITNESS = 6
"""The least that an exception among the witnesses costs, however many other forms obey."""
_OTHER_KIND = 0.1
"""What a class loses for each segment of another kind, such as a vowel among consonants."""


class Gaps(Valuation):
    def __init__(self, counts: Contingency, standards: Standards) -> None:
        super().__init__(counts.classes, counts.windows)
        self.counts, self.standards = counts, standards.among(len(counts.classes))
        dearer = standards._replace(law=counts.of_two_classes * standards.law)
        self._of_two_classes = dearer.among(len(counts.classes))

    def admits(self, rows: Ints) -> Bools:
        return self.counts.admits(rows)

    def cost(self, sizes: Sequence[int]) -> float:
        # There are so few factors of major classes, such as C C C, that their length is free.
        further = max(0, self.counts.shape.width - 2) if any(sizes) else 0
        standards = self._of_two_classes if np.count_nonzero(sizes) > 1 else self.standards
        return float(standards.cost(sum(sizes) + _FOR_A_NODE * further))

    def worth(self, row: Row) -> float:
        exceptions = self.counts.in_all_words[self.counts.within(row)].sum()
        return super().worth(row) if exceptions <= self.standards.most_exceptions else -1

    def values(self, sizes: Sequence[int]) -> Floats:
        """What banning each window is worth."""
        price = self.standards.exception * self.counts.strictness
        expected = self.counts.expected(narrow=sum(size > 0 for size in sizes))
        for_witnesses = min(price, _FOR_A_WITNESS) * self.counts.observed
        return expected - np.maximum(price * self.counts.in_all_words, for_witnesses)

    def widened(self, row: Row) -> list[int]:
        """The same law, with each class as wide as the words allow."""
        narrow, row = list(row), list(row)
        before: list[int] = []
        values = self.values(self.classes.sizes[row].tolist())
        for _ in range(_WIDENINGS):
            if row == before or not self.counts.widens:
                break
            before = row.copy()
            for slot in self._open_slots(row):
                row[slot] = self._widest(row, slot, values)
        return row if self.worth(row) > 0 else narrow

    def _open_slots(self, row: Row) -> list[int]:
        """Major classes stay so. But on a tier, a long law at an edge often holds anywhere."""
        narrow = [slot for slot, number in enumerate(row) if self.classes.sizes[number]]
        is_long_on_a_tier = len(row) > 2 and not self.classes.is_word
        return list(range(len(row))) if narrow and is_long_on_a_tier else narrow

    def _widest(self, row: Row, slot: int, values: Floats) -> int:
        """The best class for one slot, among those that keep every segment worth banning there."""
        classes, counts = self.classes, self.counts
        in_context = counts.within([*row[:slot], classes.empty, *row[slot + 1 :]])

        def by_symbol(of_windows: Floats) -> Floats:
            symbols = counts.windows[slot][in_context]
            return added(symbols, of_windows[in_context], len(classes.symbols))

        worth = by_symbol(values)
        own = classes.member[row[slot]]
        same_kind = np.isin(classes.kinds, classes.kinds[own])
        bonus = _GENERALITY * self._smoothed(row, slot) + _COVER * by_symbol(counts.unexplained)
        merits = classes.matrix @ (worth + bonus * same_kind).astype(np.float32)
        # Of classes that differ only in what other laws ban, the narrowest is the plainest.
        strays = classes.matrix @ ~same_kind
        merits -= self.standards.cost(classes.sizes) + _OTHER_KIND * strays

        needed = own & (worth > 0)
        merits[~classes.member[:, needed].all(axis=1)] = -np.inf
        return int(merits.argmax())

    def _smoothed(self, row: Row, slot: int) -> Floats:
        """How often each symbol would fill a slot of this factor, if the slots were independent.

        By the roots of their frequencies, rare segments count for enough not to be left out.
        """
        counts = self.counts
        shares = np.sqrt(added(counts.windows[slot], counts.observed, len(self.classes.symbols)))
        shares /= max(shares.sum(), 1)
        others = [number for place, number in enumerate(row) if place != slot]
        contexts = counts.observed.sum() * prod(self.classes.matrix[others] @ shares)
        return np.asarray(contexts * shares)
