"""What it takes to be a law, or a tendency. The manual's page on `--auto` gives the reasons."""

from math import log
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bufia_asp.index.arrays import Floats, Ints

EVIDENCE, SHARE, ODDS, REJECTED = 2.8, 0.003, 20.0, 0.005
FEWEST_EXPECTED = 4.0
"""However few classes there are. By chance, one gap in fifty is so deep."""
_OVERLAP = 40
"""Classes overlap, so many of them make one independent try. This was fitted, with `EVIDENCE`."""
RARE_IF_A_LAW = 0.08
"""By the counts of the whole list, a law occurs at most this share of the times expected."""
RARE_IN_THE_WORD, RARE_ON_A_TIER = 0.15, 0.7
"""A tendency occurs at most this share of the times that are expected."""
LARGEST_IN_A_TENDENCY = 2
"""The greatest size of its classes."""
_FEATURES_TO_A_LAW = 5
"""So many features cost as much as the law itself."""
_TO_ONE_LAW, _FEW_EXCEPTIONS = 0.6, 12
"""One law may have this share of all the exceptions that are allowed, and so many in any list."""


class Standards(NamedTuple):
    """Counts are among the witnesses."""

    law: float
    """How many occurrences must be expected, before their lack is a law and no accident."""
    exception: float
    """How many more must be expected for each that there is."""
    rejected: float
    """The share of the words that all laws together may reject."""
    evidence: float
    """What a law needs for each nat that it takes to choose a class."""
    most_exceptions: float
    """However much is expected."""

    @classmethod
    def of(
        cls,
        witnesses: int,
        *,
        brevity: float = 1,
        evidence: float = EVIDENCE,
        share: float = SHARE,
        odds: float = ODDS,
        rejected: float = REJECTED,
    ) -> "Standards":
        law = brevity * max(FEWEST_EXPECTED, share * witnesses)
        most = max(_FEW_EXCEPTIONS, _TO_ONE_LAW * rejected * witnesses)
        return cls(law, odds, rejected, brevity * evidence, most)

    def among(self, classes: int) -> "Standards":
        """The more classes a search may choose from, the deeper the gaps that it finds by luck."""
        return self._replace(law=max(self.law, self.evidence * log(classes / _OVERLAP)))

    def cost(self, features: "int | Ints | Floats") -> "float | Floats":
        return self.law * (1 + features / _FEATURES_TO_A_LAW)
