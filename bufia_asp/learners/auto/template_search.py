"""Finding the templates of a margin, and their exceptions, with the search."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.index.arrays import Bools, Floats, Ints, added, digits
from bufia_asp.learners.auto.clusters import Clusters, MarginLine
from bufia_asp.learners.auto.valuation import Valuation
from bufia_asp.tiers.classes import TierClasses

FOR_A_LINE = 4.5
"""What a line costs, where a feature costs 1. More gives fewer templates, which fit less well."""
FOR_A_LISTED_SEGMENT = 0.45
"""A list of two segments costs a little less than a feature, and a list of three more."""
_FOR_AN_EXCEPTION = 1.0
"""An exception costs so much more, so that a template is preferred where either will do."""
_MOST_FEATURES = {2: 4, 3: 4, 4: 2}
"""By the length of a template. A longer one has only major classes."""
_LONGEST_LIST = 7
"""A longer list of segments records the sample, and states no pattern."""
_BESIDE_A_LIST = 2
"""The greatest size of the class that a list goes with."""


class _Lines(Valuation):
    def __init__(self, classes: TierClasses, windows: Ints, gains: Floats) -> None:
        super().__init__(classes, windows)
        self.gains = gains

    def values(self, sizes: Sequence[int]) -> Floats:
        return self.gains

    def cost(self, sizes: Sequence[int]) -> float:
        return FOR_A_LINE + sum(sizes)

    def admits(self, rows: Ints) -> Bools:
        return np.asarray(~self.classes.has_boundary[rows].any(axis=1))


def worth_of(lines: Sequence[MarginLine], clusters: Sequence[Clusters]) -> float:
    gained = sum(each.gains[each.allowed(lines)].sum() for each in clusters)
    return float(np.float32(gained - sum(line.cost for line in lines)))


def best_lines(
    clusters: Sequence[Clusters],
    given: Sequence[MarginLine] = (),
    known: Sequence[MarginLine] = (),
    draft: Sequence[MarginLine] = (),
) -> list[MarginLine]:
    """Further lines beside the `given` ones, from a `draft`. The `known` kinds are tried first."""

    def worth(lines: Sequence[MarginLine]) -> float:
        return worth_of([*given, *lines], clusters)

    def with_the_best(lines: list[MarginLine], further: Iterable[MarginLine]) -> list[MarginLine]:
        """With one more line, if one pays."""
        return max([lines, *([*lines, line] for line in further)], key=worth)

    def extended(lines: list[MarginLine]) -> list[MarginLine]:
        return with_the_best(lines, [*known, *_proposals(clusters, [*given, *lines])])

    lines = list(draft)
    while len(longer := with_the_best(lines, known)) > len(lines):
        lines = longer
    while len(longer := extended(lines)) > len(lines):
        lines = longer
    # A line was the best beside those before it. Beside the later ones, another may be.
    for line in list(lines):
        lines = max(lines, extended([other for other in lines if other != line]), key=worth)
    return lines


def _proposals(clusters: Sequence[Clusters], lines: Sequence[MarginLine]) -> Iterator[MarginLine]:
    """The best template of each length, and the best exception of two segments."""
    if not clusters:
        return
    classes = clusters[0].classes
    symbols = len(classes.symbols)
    losses = np.zeros(symbols**2)
    for each in clusters:
        is_open = ~each.matched(lines, exception=False) & ~each.matched(lines, exception=True)
        templates = _Lines(classes, each.windows[:, is_open], each.gains[is_open])
        if np.maximum(templates.gains, 0).sum() > FOR_A_LINE:
            yield from _best(templates, exception=False)
        if each.length == 2:
            yield from (_with_a_list(templates, slot) for slot in (0, 1))
        allowed = each.allowed(lines)
        pairs = each.windows[:-1, allowed] * symbols + each.windows[1:, allowed]
        losses -= added(pairs.ravel(), np.tile(each.gains[allowed], len(pairs)), symbols**2)
    all_pairs = digits(np.arange(symbols**2), 2, symbols).T
    yield from _best(_Lines(classes, all_pairs, losses), exception=True)


def _best(lines: _Lines, *, exception: bool) -> Iterator[MarginLine]:
    if row := lines.best(_MOST_FEATURES.get(lines.shape.width, 0)):
        cost = lines.cost(lines.classes.sizes[row].tolist()) + _FOR_AN_EXCEPTION * exception
        yield MarginLine(lines.classes.factor(lines.shape, row), exception, cost)


def _with_a_list(lines: _Lines, slot: int) -> MarginLine:
    """The best template with a class in one slot and a list in the other, as `s {p t k m n}`.

    An exception has no list: it would be one of accidents.
    """
    classes = lines.classes
    symbols = len(classes.symbols)
    cells = lines.windows[1 - slot] * symbols + lines.windows[slot]
    gains = added(cells, lines.gains, symbols**2).reshape(symbols, symbols)
    numbers = np.flatnonzero(~classes.has_boundary & (classes.sizes <= _BESIDE_A_LIST))
    beside = classes.matrix[numbers] @ gains - FOR_A_LISTED_SEGMENT
    beside = np.maximum(beside, 0).astype(np.float32)
    np.put_along_axis(beside, np.argsort(-beside, kind="stable")[:, _LONGEST_LIST:], 0, axis=1)
    best = int((beside.sum(axis=1) - classes.sizes[numbers]).argmax())
    listed, number = beside[best] > 0, numbers[best]
    pair = classes.mask_of(listed), classes.masks[number]
    bundles = tuple(map(classes.table.listing, pair[::-1] if slot else pair))
    cost = FOR_A_LINE + classes.sizes[number] + FOR_A_LISTED_SEGMENT * listed.sum()
    return MarginLine(Factor(lines.shape, bundles), exception=False, cost=float(cost))
