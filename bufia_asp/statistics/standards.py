"""What it takes to be a law, or a tendency."""

from math import log
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bufia_asp.index.arrays import Floats, Ints

EVIDENCE = 2.8
"""What a law needs for each nat that it takes to choose a class. Most laws choose two."""
SHARE = 0.003
"""In a long list, a law must matter to this share of the witnesses. It keeps the grammar brief."""
ODDS = 20.0
"""How many more cases must be expected for each exception. Less lets tendencies pass for laws."""
REJECTED = 0.005
"""The share of the words that all laws together may reject. It leaves room for loans and slips."""
FEWEST_EXPECTED = 4.0
"""However few classes there are. By chance, one gap in fifty is so deep."""
_OVERLAP = 40
"""Classes overlap, so many of them make one independent try. This was fitted, with `EVIDENCE`."""
RARE_IF_A_LAW = 0.08
"""By the counts of the whole list, a law occurs at most this share of the times expected."""
RARE_IN_THE_WORD, RARE_ON_A_TIER = 0.15, 0.7
"""A tendency occurs at most this share of the times that are expected. The bar is stricter in the
word, where many pairs of neighbours are somewhat rare."""
LARGEST_IN_A_TENDENCY = 2
"""The greatest size of its classes. A mere tendency must be simple to be worth stating."""
_FEATURES_TO_A_LAW = 5
"""So many features cost as much as the law itself. Fewer favour laws with plain classes."""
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
        brevity: float,
        evidence: float,
        share: float,
        odds: float,
        rejected: float,
    ) -> "Standards":
        law = brevity * max(FEWEST_EXPECTED, share * witnesses)
        most = max(_FEW_EXCEPTIONS, _TO_ONE_LAW * rejected * witnesses)
        return cls(law, odds, rejected, brevity * evidence, most)

    @classmethod
    def usual(cls, witnesses: int) -> "Standards":
        return cls.of(
            witnesses, brevity=1, evidence=EVIDENCE, share=SHARE, odds=ODDS, rejected=REJECTED
        )

    def among(self, classes: int) -> "Standards":
        """The more classes a search may choose from, the deeper the gaps that it finds by luck."""
        return self._replace(law=max(self.law, self.evidence * log(classes / _OVERLAP)))

    def cost(self, features: "int | Ints | Floats") -> "float | Floats":
        return self.law * (1 + features / _FEATURES_TO_A_LAW)
