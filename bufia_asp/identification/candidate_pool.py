"""The constraints among which clingo chooses: each spares every licit word, and rejects others."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable, members
from bufia_asp.factors.shapes import SUCCESSOR
from bufia_asp.identification.beam import absent_factors
from bufia_asp.identification.breadth import RandomWords
from bufia_asp.index.inventory import Inventory
from bufia_asp.index.packed import Classes, PackedWords, TierModel
from bufia_asp.search.assembly import inventory_of
from bufia_asp.settings import Settings
from bufia_asp.wording.naming import natural_bundle

_NODE = 5
"""A node weighs as much as so many literals."""
_WIDENED = 4
"""How many factors of each width, in each round, have their symbols widened to sets."""


class CandidateConstraint(NamedTuple):
    model: TierModel
    classes: Classes
    required: bool
    rejects: int
    """A bit for each illicit word that violates it."""
    written: int
    """How many literals and symbols are written in its nodes."""
    breadth: float
    """About what share of random words violate it."""

    @property
    def size(self) -> int:
        """What breaks ties. The licit words dictate a requirement, so its length is no guess."""
        return 1 if self.required else _NODE * len(self.classes) + self.written


class CandidatePool:
    """The candidates found so far."""

    def __init__(
        self,
        licit: Sequence[str],
        illicit: Sequence[str],
        table: FeatureTable,
        n: int,
        *,
        widen_several: bool,
    ) -> None:
        """With `widen_several`, one factor may have several of its nodes widened to sets."""
        self.widen_several = widen_several
        self.licit = PackedWords(licit)
        self.illicit = PackedWords(illicit)
        self.table = table
        self.every_word = self.illicit.every_word
        length = sum(len(code) - 2 for code in illicit) / max(1, len(illicit))
        self.random_words = RandomWords(len(table.segments), round(length))
        self._settings = Settings(n=1 if table.bare else n)
        self._found: dict[tuple[TierModel, Classes, bool], CandidateConstraint] = {}
        self.inventory = cache(self._inventory)

    def __iter__(self) -> Iterator[CandidateConstraint]:
        return iter(self._found.values())

    def search(self, model: TierModel, words: int, k: int) -> None:
        """Add what the search finds when it is guided by these illicit words."""
        guiding = PackedWords([self.illicit.codes[word] for word in members(words)])
        by_width: dict[int, list[CandidateConstraint]] = {}
        inventory = self.inventory(model.tier)
        for factor in absent_factors(self.licit, guiding, model, inventory, k):
            classes = tuple(self.table.extension(each) & model.tier for each in factor.bundles)
            by_width.setdefault(len(classes), []).append(self.add(model, classes))
        # With a table, its classes are the sets that a reader expects.
        if self.table.bare:
            for found in by_width.values():
                best = nlargest(_WIDENED, found, key=lambda c: (c.rejects & words).bit_count())
                for seed in best:
                    self._add_wider(seed)
        if model.relation == SUCCESSOR:
            for edge in self.shared_edges(model.tier, k):
                self.add(model, edge, required=True)

    def add(
        self, model: TierModel, classes: Classes, required: bool = False
    ) -> CandidateConstraint:
        """Add a constraint that no licit word violates."""
        key = (model, classes, required)
        if key not in self._found:
            self._found[key] = self.candidate(model, classes, required=required)
        return self._found[key]

    def candidate(self, model: TierModel, classes: Classes, required: bool) -> CandidateConstraint:
        rejects = self.illicit.violating(classes, model, required=required)
        written = sum(_written(natural_bundle(self.table, mask, model.tier)) for mask in classes)
        breadth = self.random_words.containing(model, classes)
        if required:
            breadth = 1 - breadth
        return CandidateConstraint(model, classes, required, rejects, written, breadth)

    def add_shorter(self, candidate: CandidateConstraint) -> None:
        """Add its subfactors that no licit word has: the search may have passed them by."""
        model, classes = candidate.model, candidate.classes
        for node in range(len(classes)):
            shorter = classes[:node] + classes[node + 1 :]
            is_new = (model, shorter, False) not in self._found
            if shorter and is_new and not self.licit.ends(shorter, model):
                self.add_shorter(self.add(model, shorter))

    def _add_wider(self, seed: CandidateConstraint) -> None:
        """Widen one node to all that the licit words leave room for, and then the others."""
        nodes = range(len(seed.classes))
        for first in nodes:
            classes = self._widest(seed.model, seed.classes, first)
            if classes != seed.classes:
                self.add(seed.model, classes)
                if self.widen_several:
                    for node in nodes:
                        classes = self._widest(seed.model, classes, node)
                    self.add(seed.model, classes)

    def _widest(self, model: TierModel, classes: Classes, node: int) -> Classes:
        before, after = classes[:node], classes[node + 1 :]
        if model.anchored and classes[node] == BOUNDARY_BIT:
            return classes
        symbols = model.tier
        if (before and after) or model.relation != SUCCESSOR:
            symbols &= ~BOUNDARY_BIT
        open_places = self.licit.everywhere
        if before:
            open_places = self.licit.following(self.licit.ends(before, model), model)
        widest = classes[node]
        for symbol in members(symbols):
            places = open_places & self.licit.places(1 << symbol)
            if not self.licit.continued(places, after, model):
                widest |= 1 << symbol
        return (*before, widest, *after)

    def shared_edges(self, tier: int, k: int) -> list[Classes]:
        """What all the licit words begin with on a tier, and what they all end with."""
        off_tier = dict.fromkeys(members(self.table.everything & ~tier))
        projected = [code.translate(off_tier) for code in self.licit.codes]
        beginning = _shared_beginning(projected)[:k]
        ending = _shared_beginning([code[::-1] for code in projected])[:k][::-1]
        return [
            tuple(1 << ord(symbol) for symbol in edge)
            for edge in (beginning, ending)
            if len(edge) > 1
        ]

    def _inventory(self, tier: int) -> Inventory:
        return inventory_of(self.table, tier, self._settings)


def _shared_beginning(codes: Sequence[str]) -> str:
    shared = ""
    for symbols in zip(*codes, strict=False):
        if len(set(symbols)) > 1:
            break
        shared += symbols[0]
    return shared


def _written(bundle: Bundle) -> int:
    """How many literals and symbols are written in a bundle."""
    written = len(bundle.literals) + len(bundle.segments)
    return written + 1 if bundle.complement else written
