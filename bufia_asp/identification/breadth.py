"""Which grammars are considered, and how many random words a factor would rule out."""

from functools import lru_cache
from math import comb, expm1, log1p, prod
from typing import NamedTuple

from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import PRECEDENCE
from bufia_asp.index.packed import Classes, TierModel


class Limits(NamedTuple):
    """Which grammars are considered."""

    models: tuple[TierModel, ...]
    any_tier: int
    """Any tier of these symbols may be read by successor too."""
    k: int
    n: int
    described: str

    def anchored(self) -> "Limits":
        """With precedence that can also say what begins or ends the word."""
        models = (each._replace(anchored=each.relation == PRECEDENCE) for each in self.models)
        described = f"{self.described}, and by precedence with an edge of the word"
        return self._replace(models=tuple(models), described=described)


class RandomWords(NamedTuple):
    """Words of one length, in which each of so many segments is equally likely."""

    segments: int
    length: int

    def containing(self, model: TierModel, classes: Classes) -> float:
        """About what share of them contain a factor."""
        on_tier = (model.tier & ~BOUNDARY_BIT).bit_count()
        shares = [(mask & ~BOUNDARY_BIT).bit_count() / on_tier for mask in classes]
        total = 0.0
        # The first node and the last may each stand on a boundary, if its class has one.
        initial_boundaries = (0, 1) if classes[0] & BOUNDARY_BIT else (0,)
        final_boundaries = (0, 1) if classes[-1] & BOUNDARY_BIT else (0,)
        for initial in initial_boundaries:
            for final in final_boundaries:
                inner = shares[initial : len(classes) - final]
                if model.relation == PRECEDENCE:
                    total += self._with_subsequence(on_tier, len(inner), prod(inner))
                else:
                    fit, again = prod(inner), _overlap(classes, on_tier)
                    total += self.with_substring(on_tier, len(inner), fit, initial + final, again)
        return min(total, 1.0)

    def with_substring(
        self, on_tier: int, nodes: int, fit: float, boundaries: int, again: float = 0
    ) -> float:
        """Those with so many segments beside so many boundaries; `fit` is a window's chance.

        So large a share of matches, `again`, overlap an earlier one, and so add no word.
        """
        total = 0.0
        for kept, share in _binomial(max(self.length, nodes), on_tier / self.segments)[nodes:]:
            if boundaries == 0 and fit < 1:
                total += share * -expm1(log1p(-fit) + (kept - nodes) * log1p(-fit * (1 - again)))
            elif boundaries < 2 or kept == nodes:
                total += share * fit
        return total

    def _with_subsequence(self, on_tier: int, nodes: int, fit: float) -> float:
        """Each segment of a word may be the one that the match waits for."""
        awaited = fit ** (1 / max(nodes, 1)) * on_tier / self.segments
        return sum(share for _, share in _binomial(max(self.length, nodes), awaited)[nodes:])


def _overlap(classes: Classes, on_tier: int) -> float:
    """How likely a match is to overlap an earlier one, at the likeliest distance."""
    segments = [mask & ~BOUNDARY_BIT for mask in classes]
    if not all(segments):
        return 0
    likeliest = 0.0
    for shift in range(1, len(segments)):
        before = prod(mask.bit_count() / on_tier for mask in segments[:shift])
        pairs = zip(segments, segments[shift:], strict=False)
        shared = prod((known & wanted).bit_count() / known.bit_count() for known, wanted in pairs)
        likeliest = max(likeliest, before * shared)
    return likeliest


@lru_cache(maxsize=4096)
def _binomial(trials: int, chance: float) -> list[tuple[int, float]]:
    """Each number of successes, with its probability."""
    return [
        (wins, comb(trials, wins) * chance**wins * (1 - chance) ** (trials - wins))
        for wins in range(trials + 1)
    ]
