"""Constraints as the index takes them: classes in place of bundles, each class a mask."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.shapes import PRECEDENCE, Shape, links
from bufia_asp.index.arrays import Bools, Ints, membership
from bufia_asp.index.placements import Placement

Contexts = tuple[tuple[int, int, int], ...]
"""Each is a class, and the classes that must stand just before and just after it in the word."""


class Projection(NamedTuple):
    """Which symbols of a word are on a tier."""

    mask: int
    """The symbols that can be on it. Without contexts, they always are."""
    always: int = 0
    contexts: Contexts = ()

    def keeps(self, before: Ints, symbols: Ints, after: Ints, alphabet: int) -> Bools:
        """Whether each symbol is on the tier, between these neighbours."""
        [always] = membership([self.always if self.contexts else self.mask], alphabet)
        kept = always.take(symbols)
        for context in self.contexts:
            own, left, right = membership(context, alphabet)
            own[0] = False  # The boundary lacks a neighbour.
            kept |= own.take(symbols) & left.take(before) & right.take(after)
        return np.asarray(kept)


class Ban(NamedTuple):
    """A constraint, or one instance of it, reduced to classes on a tier."""

    constraint: int
    tier: int
    """The symbols that can be on the tier."""
    shape: Shape
    classes: tuple[int, ...]
    gaps: tuple[int, ...] = ()
    """For each link of a string, the tier's symbols that precedence may skip. Without it, all."""
    required: bool = False
    """Whether a word violates the constraint, once, by containing none of its instances."""
    contexts: Contexts = ()
    always: int = 0
    """Beside contexts, the symbols that are on the tier wherever they stand."""
    fillers: tuple[int, ...] = ()
    """The slots that only part two gaps, and are no nodes of a violation."""
    placement: Placement | None = None
    """The position in the syllable that the classes must have."""

    @property
    def projection(self) -> Projection:
        if self.contexts:
            return Projection(self.tier, self.always, self.contexts)
        return Projection(self.tier)

    def nodes(self, match: Sequence[int]) -> tuple[int, ...]:
        """What is given for each slot, less the fillers."""
        return tuple(node for slot, node in enumerate(match) if slot not in self.fillers)

    def skips(self) -> list[int]:
        """For each slot of a string but the last, the symbols that may stand before the next."""
        relations = links(self.shape) or ()
        gaps = self.gaps or [self.tier] * len(relations)
        return [
            gap if relation == PRECEDENCE else 0
            for relation, gap in zip(relations, gaps, strict=True)
        ]
