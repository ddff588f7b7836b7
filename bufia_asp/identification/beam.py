"""Beam search: an engine that goes where the illicit words lead.

Of each width it extends only the factors that most illicit words contain, and those that best tell
them from the licit ones. So its work grows with the alphabet times the width, not to that power.
"""

from collections.abc import Callable, Iterator
from heapq import nlargest
from math import log
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import PRECEDENCE, Shape, string
from bufia_asp.index.arrays import Bools, Ints
from bufia_asp.index.inventory import Block, Guide, Inventory
from bufia_asp.index.packed import PackedWords, TierModel
from bufia_asp.representations.model import Space
from bufia_asp.search.bottom_up import search
from bufia_asp.search.orders import SizeOrder, WidthOrder
from bufia_asp.search.selection import KeepAll

_EXTENDED = 30
"""How many factors of each width are extended, for each kind and each reason."""
_EXTENSIONS = 500
"""A small alphabet leaves time to extend more of them, up to so many extensions."""
_OFFERED = 150
"""How many absent factors of each width are handed to the search."""
_RARER = 16
"""A factor is left for a later round if an absent one is in so many times more illicit words."""
_LOOKED_AT = 4
"""Many factors match alike, so this many times more are looked at than are wanted."""


def absent_factors(
    licit: PackedWords, illicit: PackedWords, model: TierModel, inventory: Inventory, k: int
) -> Iterator[Factor]:
    """Factors of up to `k` nodes that some illicit words contain, and no licit word."""
    space = Space([string(width, model.relation) for width in range(1, k + 1)], [])
    engine = BeamEngine(licit, illicit, model, inventory)
    return search(space, inventory, engine, WidthOrder(), _KeepNarrowToo(), None)


class _KeepNarrowToo(KeepAll):
    """The illicit words may show that a constraint is narrower than the licit ones require."""

    prunes = False

    def guide(self, shape: Shape, stage: int, order: SizeOrder) -> Guide:
        return Guide(minimal=False)


class _Prefix(NamedTuple):
    """A factor, where its matches end in each list, and how many words of each contain it."""

    row: tuple[int, ...]
    licit_ends: int
    illicit_ends: int
    licit_words: int
    illicit_words: int
    plain: bool
    """Whether each of its nodes is one symbol."""


class _Extension(NamedTuple):
    """A bundle that may extend a factor, and where its class stands in each list."""

    bundle: int
    licit_places: int
    illicit_places: int
    single: bool
    """Whether its class is one symbol."""


class BeamEngine:
    def __init__(
        self, licit: PackedWords, illicit: PackedWords, model: TierModel, inventory: Inventory
    ) -> None:
        self.licit = licit
        self.illicit = illicit
        self.model = model
        self.inventory = inventory
        # The smallest bundles come first, and so stand for others that match in the same places.
        self._bundles: list[_Extension] = []
        for number in np.argsort(inventory.sizes, kind="stable").tolist():
            mask = inventory.masks[number]
            # Every segment follows the first boundary and precedes the last.
            is_needless = model.relation == PRECEDENCE and mask & BOUNDARY_BIT
            if model.anchored and mask == BOUNDARY_BIT:
                is_needless = False
            if illicit.places(mask) and not is_needless:
                single = mask.bit_count() == 1
                self._bundles.append(
                    _Extension(number, licit.places(mask), illicit.places(mask), single)
                )
        self._extended = max(_EXTENDED, _EXTENSIONS // len(inventory))
        self._beam = [_Prefix((), 0, 0, len(licit), len(illicit), plain=True)]
        self._absent: list[list[tuple[int, ...]]] = []
        self._least = 1

    def occurs(self, shape: Shape) -> bool:
        return bool(self.licit.ends((self.model.tier,) * shape.width, self.model))

    def present(self, shape: Shape, factors: Ints) -> Bools:
        classes = (tuple(self.inventory.masks[bundle] for bundle in row) for row in factors)
        return np.array([bool(self.licit.ends(each, self.model)) for each in classes])

    def absent(self, block: Block, guide: Guide) -> Iterator[Ints]:
        width = block.shape.width
        while len(self._absent) < width:
            self._advance()
        rows = np.array(self._absent[width - 1], dtype=np.int64).reshape(-1, width)
        sized = self.inventory.sizes[rows].sum(axis=1) == block.literals
        yield rows[sized & (block.firsts.start <= rows[:, 0]) & (rows[:, 0] < block.firsts.stop)]

    def _advance(self) -> None:
        """Go on to the next width."""
        prefixes = [longer for prefix in self._beam for longer in self._extensions(prefix)]
        prefixes = [prefix for prefix in prefixes if prefix.illicit_words >= self._least]
        self._beam = []
        offered = []
        # Classes match more words than symbols do, and would crowd them out.
        for plain in (True, False):
            kind = [prefix for prefix in prefixes if prefix.plain == plain]
            absent = [prefix for prefix in kind if not prefix.licit_words]
            present = [prefix for prefix in kind if prefix.licit_words]
            offered += _best(absent, _OFFERED, _support)
            chosen = [
                *_best(absent, self._extended, _support),
                *_best(present, self._extended, _support),
                *_best(present, self._extended, self._contrast),
            ]
            self._beam += {prefix.row: prefix for prefix in chosen}.values()
        self._absent.append([prefix.row for prefix in offered])

    def _extensions(self, prefix: _Prefix) -> Iterator[_Prefix]:
        """The factor with one more node, wherever enough illicit words still contain it."""
        licit_next, illicit_next = self.licit.everywhere, self.illicit.everywhere
        if prefix.row:
            licit_next = self.licit.following(prefix.licit_ends, self.model)
            illicit_next = self.illicit.following(prefix.illicit_ends, self.model)
        for number, licit_places, illicit_places, single in self._bundles:
            illicit_ends = illicit_next & illicit_places
            if not illicit_ends:
                continue
            illicit_words = self.illicit.count(illicit_ends)
            if illicit_words < self._least:
                continue
            licit_ends = licit_next & licit_places
            licit_words = self.licit.count(licit_ends) if licit_ends else 0
            if not licit_words:
                self._least = max(self._least, illicit_words // _RARER)
            row = (*prefix.row, number)
            plain = prefix.plain and single
            yield _Prefix(row, licit_ends, illicit_ends, licit_words, illicit_words, plain)

    def _contrast(self, prefix: _Prefix) -> float:
        """FOIL's gain (Quinlan 1990): how much the factor says that its words are illicit."""
        before = len(self.illicit) / (len(self.illicit) + len(self.licit))
        after = prefix.illicit_words / (prefix.illicit_words + prefix.licit_words)
        return prefix.illicit_words * log(after / before)


def _support(prefix: _Prefix) -> float:
    return prefix.illicit_words


def _best(prefixes: list[_Prefix], most: int, merit: Callable[[_Prefix], float]) -> list[_Prefix]:
    """The best, without those that end just where a better one does."""
    distinct: dict[tuple[int, int], _Prefix] = {}
    for prefix in nlargest(_LOOKED_AT * most, prefixes, key=merit):
        distinct.setdefault((prefix.licit_ends, prefix.illicit_ends), prefix)
    return list(distinct.values())[:most]
