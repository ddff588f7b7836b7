"""The weighted rules by which a grammar scores words. See docs/reference/notation.md."""

from collections.abc import Sequence
from typing import NamedTuple

from bufia_asp.factors.bundles import ANY, Bundle

PRIOR = 0.5
"""The precision of the Gaussian prior on each weight, which is 1 over its variance."""
MOST_RULES = 400
"""The most that are learned. A file may have more."""

HEAVIEST = 1000

OTHER = Bundle(name="other")
"""The segments that no rule lists, as one outcome. The tables of format 2 had a cell for it."""


class Environment(NamedTuple):
    """The classes of the last symbols on a tier, the latest last. With none, it is everywhere."""

    before: tuple[Bundle, ...] = ()
    tier: Bundle = ANY

    @classmethod
    def of(cls, tier: Bundle, steps: Sequence[int], classes: Sequence[Bundle]) -> "Environment":
        """With these classes so many steps back, and anything at the other steps."""
        at = dict(zip(steps, classes, strict=True))
        return cls(tuple(at.get(back, ANY) for back in range(max(steps, default=0), 0, -1)), tier)


class ScoreRule(NamedTuple):
    """In its environment, it adds its weight to each symbol of the target that might come next."""

    weight: float
    target: Bundle
    environment: Environment = Environment()
