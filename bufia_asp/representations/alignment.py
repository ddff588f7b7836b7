"""Aligning an underlying form with its surface form, by the edit distance of their features."""

from collections.abc import Collection, Sequence
from functools import cache

from bufia_asp.factors.features import WB, FeatureTable
from bufia_asp.factors.names import standard_literals, vowels_and_consonants
from bufia_asp.factors.pair_table import NOTHING, Pair

# Costs are whole numbers, so that ties are exact and always fall the same way.
_GAP = 100
_CHANGE = 40
_FOR_ALL_FEATURES = 150
"""Segments that differ in every feature are still a little closer than two gaps."""
_VOWEL_AND_SONORANT = 60
"""A vowel may become a glide or a liquid. It is never aligned with an obstruent."""
_INFEASIBLE = 10_000


class Aligner:
    """With `feasible` pairs, it uses others only where it must."""

    def __init__(self, table: FeatureTable, feasible: Collection[Pair] | None = None) -> None:
        rows = [row for name, row in zip(table.features, table.rows, strict=True) if name != WB]
        self.values = {s: [row[i] for row in rows] for i, s in enumerate(table.segments)}
        self.vowels = table.spell((vowels_and_consonants(table) or (0, 0))[0])
        self.obstruents = table.spell(standard_literals(table).get("-sonorant", 0))
        self.feasible = feasible
        self.cost = cache(self._cost)

    def align(self, underlying: Sequence[str], surface: Sequence[str]) -> list[Pair]:
        if len(underlying) == len(surface):
            pairs = list(zip(underlying, surface, strict=True))
            if sum(map(self.cost, pairs)) < 2 * _GAP:  # Any other alignment has two gaps.
                return pairs
        # The least cost of aligning what follows each two places, with the pair to begin with.
        best: dict[tuple[int, int], tuple[int, Pair]] = {}
        for i in range(len(underlying), -1, -1):
            for j in range(len(surface), -1, -1):
                below, above = underlying[i : i + 1], surface[j : j + 1]
                # In a tie a gap comes first, as it is mostly the first of two vowels that goes.
                ways = [((NOTHING, s), (i, j + 1)) for s in above]
                ways += [((u, NOTHING), (i + 1, j)) for u in below]
                ways += [((u, s), (i + 1, j + 1)) for u in below for s in above]
                costs = [(self.cost(pair) + best[rest][0], pair) for pair, rest in ways]
                best[i, j] = min(costs, key=lambda way: way[0], default=(0, (NOTHING, NOTHING)))
        pairs, i, j = [], 0, 0
        while i < len(underlying) or j < len(surface):
            pairs.append(best[i, j][1])
            i, j = i + (pairs[-1][0] != NOTHING), j + (pairs[-1][1] != NOTHING)
        return pairs

    def _cost(self, pair: Pair) -> int:
        below, above = pair
        if below == above:
            return 0
        cost = 0 if self.feasible is None or pair in self.feasible else _INFEASIBLE
        if NOTHING in pair:
            return cost + _GAP
        # To fill in an unspecified value changes nothing.
        both = list(zip(self.values[below], self.values[above], strict=True))
        differing = sum(u not in ("0", s) for u, s in both)
        cost += _CHANGE + (_FOR_ALL_FEATURES * differing // len(both) if both else _CHANGE)
        if (below in self.vowels) != (above in self.vowels):
            is_far = below in self.obstruents or above in self.obstruents
            cost += 2 * _GAP if is_far else _VOWEL_AND_SONORANT
        return cost
