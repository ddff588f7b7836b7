"""What it costs to state a process, and to list its exceptions, in nats (Rissanen 1978)."""

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, WB
from bufia_asp.factors.pair_table import NOTHING, UNDERLYING, PairTable
from bufia_asp.index.arrays import Floats, Ints, membership
from bufia_asp.wording.naming import literal_cost

FOR_A_CONTEXT = 2.0
"""Beside its classes, so that one context is better than two with the same classes between them."""
FOR_A_TIER = 1.0
"""Beside its classes, so that the word is better than a tier that does no more."""
FOR_A_MAJOR_TIER = 3.0
"""The vowels, or the consonants: about a literal, and so less than any tier that is sought."""
FOR_A_FAR_SLOT = 1.5
"""A neighbour is a likelier trigger than the segment beyond it."""
FOR_SKIPPING = 4.0
"""Phonology does not count, so a tier is better than "two segments back, whatever is between"."""
_FOR_A_LITERAL = 3.0
"""Times its cost to a reader, which is about 1.2. That picks one of some forty literals."""
_FOR_A_SEGMENT = 7.0
"""As much as two literals, lest a few related words make a context of one segment."""
_FOR_A_COMPLEMENT = 0.5
"""Of two names for one class, the one without a negation is better."""
_FOR_UNDERLYING_ON_THE_LEFT = 0.5
_FOR_SURFACE_ON_THE_RIGHT = 6.0
"""Contexts should look at the surface on the left, and at the underlying form on the right.

The surface form can then be worked out from left to right, so there is just one.
"""


class Prices:
    """The classes of which contexts and tiers are the intersections, and the price of each."""

    def __init__(self, table: PairTable, brevity: float, sites: int) -> None:
        left = _prices(table, extras=(_FOR_UNDERLYING_ON_THE_LEFT, 0))
        right = _prices(table, extras=(0, _FOR_SURFACE_ON_THE_RIGHT))
        self.masks = list(left)
        self.member = membership(self.masks, len(table.symbols))
        self.matrix = self.member.astype(np.float32)
        near = np.array([[left[mask], right[mask]] for mask in self.masks])
        by_slot = [near[:, 0], near[:, 0] + FOR_A_FAR_SLOT, near[:, 1], near[:, 1] + FOR_A_FAR_SLOT]
        self.in_slot = brevity * np.column_stack(by_slot)
        """A row for each class, and a column for each slot."""
        self.in_tier = brevity * near.min(axis=1)
        self._log_factorials = np.append(0, np.cumsum(np.log(np.arange(1, sites + 2))))

    def of_exceptions(self, changed: Ints, unchanged: Ints) -> Floats:
        """The nats that say how many of some sites have the change, and which."""
        logs = self._log_factorials
        return np.asarray(logs[changed + unchanged + 1] - logs[changed] - logs[unchanged])


def _prices(table: PairTable, extras: tuple[float, float]) -> dict[int, float]:
    """With so much more for a class of the underlying side, and for one of the surface."""
    offers = [(BOUNDARY_BIT, _FOR_A_LITERAL)]
    for side, (prefix, extra) in enumerate(zip((UNDERLYING, ""), extras, strict=True)):
        for literal in table.base.literals:
            if literal[1:] != WB:
                mask = table.literals[literal[0] + prefix + literal[1:]]
                offers.append((mask, _FOR_A_LITERAL * literal_cost(literal) + extra))
        for segment in (*table.base.segments, NOTHING):
            offers.append((table.having(side, [segment]), _FOR_A_SEGMENT + extra))
    offers += [(table.everything & ~mask, price + _FOR_A_COMPLEMENT) for mask, price in offers]
    prices: dict[int, float] = {}
    for mask, price in offers:
        if mask not in (0, table.everything):
            prices[mask] = min(price, prices.get(mask, price))
    return prices
