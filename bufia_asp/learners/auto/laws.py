"""Finding laws with the search, and revising them once all are found."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import Shape
from bufia_asp.factors.words import Corpus
from bufia_asp.index.bans import Ban
from bufia_asp.index.inventory import Block, Inventory
from bufia_asp.index.violations import all_violations
from bufia_asp.learners.auto.contingency import Contingency
from bufia_asp.learners.auto.gaps import Gaps
from bufia_asp.learners.auto.valuation import Strongest
from bufia_asp.search import orders
from bufia_asp.statistics.standards import Standards
from bufia_asp.tiers.classes import Row

_FOR_A_MIRROR_IMAGE = 0.5
"""The share of a new law's evidence that the other order needs, since its classes are given."""


class Pattern(NamedTuple):
    """A law or a tendency, while it is being learned."""

    counts: Contingency
    row: Row

    @property
    def tier(self) -> int:
        return self.counts.classes.tier_mask

    @property
    def factors(self) -> list[Factor]:
        return self.counts.factors(self.row)

    def bans(self, number: int) -> list[Ban]:
        table, tier = self.counts.classes.table, self.tier
        return [
            Ban(number, tier, plain.shape, tuple(table.extension(b) & tier for b in plain.bundles))
            for factor in self.factors
            for plain in factor.instances(table)
        ]


class _BySize(Strongest):
    """By size, and within a size the strongest first. Each law is widened, and then respected."""

    def __init__(self, gaps: Gaps) -> None:
        super().__init__(gaps)
        self.gaps = gaps
        self.kept = 0

    def layers(
        self, blocks: Iterable[tuple[orders.Turn, Block]], inventory: Inventory
    ) -> Iterator[orders.Layer]:
        """A law changes what the others are worth, so a layer is searched until it gives none."""
        for (stage, _), block in blocks:
            before = -1
            while before < self.kept:
                before = self.kept
                yield orders.Layer(stage, [block])

    def arrange(self, found: orders.Found, inventory: Inventory) -> Iterator[orders.Row]:
        for shape, row in super().arrange(found, inventory):
            yield shape, self.gaps.widened(row)

    def keeps(self, shape: Shape, row: Sequence[int]) -> bool:
        self.gaps.counts.ban(row)
        self.kept += 1
        return True


def laws_in(counts: Contingency, standards: Standards, most: int | None = None) -> list[Pattern]:
    """The laws of one shape and tier, whose classes have a size of at most `most` together."""
    gaps = Gaps(counts, standards)
    return [Pattern(counts, row) for row in gaps.found(_BySize(gaps), most)]


def with_mirror_image(law: Pattern, either: Contingency, standards: Standards) -> Pattern:
    """The law in either order, if the other order adds enough."""
    counts, row = law
    if not either.admits(np.array([row]))[0]:
        return law
    counts.unban(row)
    added = Gaps(either, standards).worth(row) - Gaps(counts, standards).worth(row)
    if added > _FOR_A_MIRROR_IMAGE * standards.among(len(counts.classes)).law:
        law = Pattern(either, row)
    law.counts.ban(row)
    return law


def revised(laws: Sequence[Pattern], standards: Standards) -> list[Pattern]:
    """Without those that the others have made needless, and the rest as wide as they can be."""
    kept = []
    for counts, row in reversed(laws):
        counts.unban(row)
        gaps = Gaps(counts, standards)
        if gaps.worth(wider := gaps.widened(row)) > 0:
            counts.ban(wider)
            kept.append(Pattern(counts, wider))
    return kept[::-1]


def rejected(laws: Sequence[Pattern], words: Corpus) -> float:
    """The share of the words that the laws reject.

    A word that breaks several is more likely a slip or a loan, and counts for so much less.
    """
    found = all_violations(words, [ban for i, law in enumerate(laws) for ban in law.bans(i)])
    broken = np.bincount(found.words)
    return float((1 / broken[broken > 0]).sum() / max(1, len(words)))
