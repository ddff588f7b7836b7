"""Factors: a shape with a bundle on each slot."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import (
    PRECEDENCE,
    SUCCESSOR,
    Shape,
    chain,
    links,
    restrictions,
    slot_map,
    string,
)
from bufia_asp.factors.syllables import Position, without_edges
from bufia_asp.factors.variables import bindings


class Factor(NamedTuple):
    """As it is learned or written. To match a written one, match its `instances`."""

    shape: Shape
    bundles: tuple[Bundle, ...]
    gaps: tuple[Bundle, ...] = ()
    """If some gap of a string is restricted: for each link, the class that it may skip."""
    optional: tuple[range, ...] = ()
    """The runs of slots that stand in parentheses."""
    names: tuple[str, ...] = ()
    """What a graph's nodes were called, if not what printing would call them."""
    fillers: tuple[int, ...] = ()
    """The slots of an instance that only part two gaps, and are no nodes of what was written."""
    others: tuple["Factor", ...] = ()
    """The alternatives that are written after it, as in `a i | a u`."""
    position: Position | None = None

    @property
    def width(self) -> int:
        return self.shape.width

    @property
    def size(self) -> int:
        return self.width + sum(bundle.size for bundle in self.bundles)

    @property
    def elastic(self) -> bool:
        """Whether some items may be left out or repeated."""
        return bool(self.optional) or any(bundle.repeat for bundle in self.bundles)

    @property
    def alternatives(self) -> list["Factor"]:
        return [self._replace(others=()), *self.others]

    @property
    def contiguous(self) -> bool:
        """Whether it is a string of neighbours, with no gap or star in any alternative."""
        return all(
            each.shape == string(each.width) and not any(b.repeat for b in each.bundles)
            for each in self.alternatives
        )

    def instances(self, table: FeatureTable) -> list["Factor"]:
        """The plain factors that this one abbreviates. They keep its position, if it has one."""
        if not (
            self.position or self.others or self.optional or any(map(_abbreviates, self.bundles))
        ):
            return [self]
        if position := self.position:
            written = self._replace(position=None).instances(table)
            return [
                Factor(string(len(bundles)), bundles, position=position._replace(edges=edges))
                for bundles, edges in (without_edges(each.bundles, table) for each in written)
            ]
        if self.others:
            return [*dict.fromkeys(f for each in self.alternatives for f in each.instances(table))]
        found: dict[Factor, None] = {}
        for tried, instance in enumerate(self._instances(table)):
            if tried > limits.INSTANCES:
                raise BufiaError(
                    f"this constraint abbreviates more than {limits.INSTANCES:,} others, which is "
                    "the limit; use fewer indices, variables or options"
                )
            if instance:
                found[instance] = None
        return list(found)

    def subfactors(self) -> Iterator["Factor"]:
        """The factors one step more general: without one literal, or without one empty node."""
        for i, bundle in enumerate(self.bundles):
            for looser in bundle.looser():
                yield self._replace(bundles=(*self.bundles[:i], looser, *self.bundles[i + 1 :]))
        if self.gaps or self.elastic or self.others or self.position:
            return
        for part, nodes in restrictions(self.shape):
            kept = tuple(self.bundles[slot] for slot in slot_map(part, self.shape, nodes))
            smaller = Factor(part, kept)
            if smaller.size == self.size - 1:
                yield smaller

    def _instances(self, table: FeatureTable) -> Iterator["Factor | None"]:
        if not self.elastic:
            for bundles in bindings(self.bundles, table):
                plain = tuple(bundle for bundle in bundles if bundle is not None)
                yield Factor(self.shape, plain, self.gaps) if len(plain) == len(bundles) else None
            return
        for items in self._choices():
            for bundles in bindings(items, table):
                pairs = list(zip(items, bundles, strict=True))
                if any(bundle is None and not item.repeat for item, bundle in pairs):
                    yield None
                    continue
                steps = [_Step(b, bool(item.repeat)) for item, b in pairs if b is not None]
                yield from map(_string, _without_double_gaps(steps))

    def _choices(self) -> Iterator[list[Bundle]]:
        """The items for each way to take or leave the optional runs. `...` becomes `[]*`."""
        relations = (*(links(self.shape) or ()), SUCCESSOR)
        for taken in product((True, False), repeat=len(self.optional)):
            left = [run for run, take in zip(self.optional, taken, strict=True) if not take]
            items = []
            for slot, bundle in enumerate(self.bundles):
                if not any(slot in run for run in left):
                    items.append(bundle)
                within = any(slot in run and slot + 1 in run for run in left)
                if relations[slot] == PRECEDENCE and not within:
                    items.append(Bundle(repeat="*"))
            yield items


def _abbreviates(bundle: Bundle) -> bool:
    return bool(
        bundle.agreements or bundle.comparisons or bundle.union or bundle.index or bundle.repeat
    )


class _Step(NamedTuple):
    bundle: Bundle
    gap: bool
    filler: bool = False


def _without_double_gaps(steps: Sequence[_Step]) -> list[list[_Step]]:
    """A link has one gap. So `A* B*` is either `A*` or `A* B B*`, and `...` absorbs another."""
    # What may be absent from either end changes no verdict.
    solid = [place for place, step in enumerate(steps) if not step.gap]
    ways: list[list[_Step]] = [[]]
    for step in steps[solid[0] : solid[-1] + 1]:
        longer = []
        for way in ways:
            if not (step.gap and way[-1].gap):
                longer.append([*way, step])
            elif ANY in (step.bundle, way[-1].bundle):
                longer.append([*way[:-1], _Step(ANY, gap=True)])
            else:
                longer += [way, [*way, _Step(step.bundle, gap=False, filler=True), step]]
        ways = longer
    return ways


def _string(steps: Sequence[_Step]) -> Factor:
    bundles, relations, gaps = [steps[0].bundle], [], []
    for before, step in pairwise(steps):
        if not step.gap:
            bundles.append(step.bundle)
            relations.append(PRECEDENCE if before.gap else SUCCESSOR)
            gaps.append(before.bundle if before.gap else ANY)
    restricted = any(gap != ANY for gap in gaps)
    slots = [step for step in steps if not step.gap]
    return Factor(
        chain(*relations),
        tuple(bundles),
        tuple(gaps) if restricted else (),
        fillers=tuple(slot for slot, step in enumerate(slots) if step.filler),
    )
