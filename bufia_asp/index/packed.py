"""A list of words as the bits of one integer, for a search that grows a factor node by node.

A `Matcher` takes many finished bans through the words, one position at a time. Here one factor
takes one step at all positions, and a longer factor goes on from where the shorter one ended.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR
from bufia_asp.index.arrays import mask_of, membership
from bufia_asp.index.containment import past_skips
from bufia_asp.index.groups import Concatenation

Classes = tuple[int, ...]
"""A factor, as the class of each of its nodes."""

_SEPARATOR = -1
"""Stands after each word. No match skips it, so it stops the carry of an addition."""


class TierModel(NamedTuple):
    """A word model for strings: successor or precedence, on the whole word or on a tier."""

    tier: int
    """The symbols that it keeps, with the boundary."""
    relation: str = SUCCESSOR
    anchored: bool = False
    """Under precedence, whether a boundary is next to its neighbour, as in `a ... b #`."""

    def links(self, classes: Classes) -> list[str]:
        """The relation between each two neighbouring nodes of a factor."""
        return [
            SUCCESSOR if self.anchored and BOUNDARY_BIT in pair else self.relation
            for pair in pairwise(classes)
        ]


class PackedWords:
    """A set of *places* has a bit for each symbol of each word. A set of *words* has one a word."""

    def __init__(self, codes: Sequence[str]) -> None:
        self.codes = codes
        symbols, ends = Concatenation.of(codes)
        self._symbols = np.insert(symbols, ends, _SEPARATOR)
        self._is_separator = self._symbols == _SEPARATOR
        self._separators = mask_of(self._is_separator)
        self.everywhere = mask_of(~self._is_separator)
        self._places: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.codes)

    def places(self, mask: int) -> int:
        """Where the symbols of a class stand."""
        if mask not in self._places:
            if mask.bit_count() == 1:
                self._places[mask] = mask_of(self._symbols == next(members(mask)))
            else:
                self._places[mask] = sum(self.places(1 << symbol) for symbol in members(mask))
        return self._places[mask]

    def following(self, places: int, model: TierModel) -> int:
        """Where the next node may stand, if the last one stands at one of these places."""
        on_tier = self.places(model.tier)
        if model.relation != PRECEDENCE:
            return past_skips(places, self.everywhere ^ on_tier) & on_tier
        if not model.anchored:
            return past_skips(places, self.everywhere) & on_tier
        segments = on_tier & ~self.places(BOUNDARY_BIT)
        later = past_skips(places & segments, self.everywhere) & segments
        return later | self.following(places, TierModel(model.tier))

    def ends(self, classes: Classes, model: TierModel) -> int:
        """Where the matches of a factor end."""
        return self.continued(self.places(classes[0]), classes[1:], model)

    def continued(self, places: int, classes: Classes, model: TierModel) -> int:
        """Where matches that have come to these places end, after nodes of these classes."""
        for mask in classes:
            if places:
                places = self.following(places, model) & self.places(mask)
        return places

    def count(self, places: int) -> int:
        """How many words have one of these places."""
        return self._separators_after(places).bit_count()

    def containing(self, classes: Classes, model: TierModel) -> int:
        """The words that contain a factor."""
        separators = self._separators_after(self.ends(classes, model))
        [reached] = membership([separators], len(self._symbols))
        return mask_of(reached[self._is_separator])

    def violating(self, classes: Classes, model: TierModel, *, required: bool) -> int:
        words = self.containing(classes, model)
        return words ^ self.every_word if required else words

    @property
    def every_word(self) -> int:
        return (1 << len(self)) - 1

    def _separators_after(self, places: int) -> int:
        """Adding a place to all the places of its word carries into the word's separator."""
        return (places + self.everywhere) & self._separators
