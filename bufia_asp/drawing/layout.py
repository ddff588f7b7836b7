"""Laying a structure out as phonologists draw it: tiers in rows, with lines between the rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR, Edge, Shape

_SWEEPS = 6
_Step = tuple[int, int, int]
"""Two nodes, and how many rows below the first the second stands."""


class Layout(NamedTuple):
    rows: list[list[int]]
    """The nodes of each row from left to right, the top row first."""
    centres: dict[int, float]
    """How far each node's middle is from the left edge."""
    width: float
    main_row: int
    """The row with the longest run of segments, or failing those of any nodes."""
    descents: list[list[tuple[float, float]]]
    """For each two neighbouring rows, where each line between them leaves and where it arrives."""


def layout(shape: Shape, widths: Sequence[float], gap: float) -> Layout:
    """Places for nodes of these widths, each as near as it can be to those that it is linked to."""
    levels = _levels(shape)
    widths = list(widths)
    linked: dict[int, list[int]] = {node: [] for node in levels}
    along: dict[int, list[Edge]] = {}
    for edge in shape.edges:
        upper, lower = sorted(edge[1:], key=levels.__getitem__)
        if levels[upper] == levels[lower]:
            along.setdefault(levels[upper], []).append(edge)
            continue
        # A line that passes through a row needs room there, so it gets a dummy node.
        dummies = range(len(levels), len(levels) + levels[lower] - levels[upper] - 1)
        for level, dummy in enumerate(dummies, levels[upper] + 1):
            levels[dummy], linked[dummy] = level, []
            widths.append(gap / 2)
        for above, below in pairwise([upper, *dummies, lower]):
            linked[above].append(below)
            linked[below].append(above)
    runs = [
        _runs([node for node in sorted(levels) if levels[node] == level], along.get(level, []))
        for level in sorted(set(levels.values()))
    ]
    slots = set(shape.slots)
    longest = [max((len(slots.intersection(run)), len(run)) for run in row) for row in runs]
    main = longest.index(max(longest))
    # A row of many runs is put in order by the rows beside it, so one in a single run goes first.
    first = main if len(runs[main]) == 1 else min(range(len(runs)), key=lambda r: len(runs[r]))
    outward = sorted(range(len(runs)), key=lambda row: abs(row - first))
    rows: list[list[int]] = [[] for _ in runs]
    centres: dict[int, float] = {}

    def pull(nodes: Iterable[int], otherwise: float) -> float:
        others = [centres[other] for node in nodes for other in linked[node] if other in centres]
        return fmean(others) if others else otherwise

    for row in outward:
        in_order = sorted(runs[row], key=lambda run: pull(run, 0))
        rows[row] = [node for run in in_order for node in run]
        centres |= _spaced({node: pull([node], 0) for node in rows[row]}, widths, gap)
    for row in outward * _SWEEPS:
        wishes = {node: pull([node], centres[node]) for node in rows[row]}
        centres |= _spaced(wishes, widths, gap)
    left = min(centre - widths[node] / 2 for node, centre in centres.items())
    right = max(centre + widths[node] / 2 for node, centre in centres.items())
    centres = {node: x - left for node, x in centres.items()}
    descents = [
        [
            (centres[node], centres[other])
            for node in row
            for other in linked[node]
            if other in below
        ]
        for row, below in pairwise(rows)
    ]
    real = [[node for node in row if node < shape.width] for row in rows]
    return Layout(real, centres, right - left, main, descents)


def plain_edges(shape: Shape) -> list[Edge]:
    """The edges, but for precedence between distant nodes if all of it follows from the rest."""
    later: dict[int, set[int]] = {}
    for relation, source, target in shape.edges:
        if relation == PRECEDENCE:
            later.setdefault(source, set()).add(target)
    distant = {
        source: set().union(*(later.get(target, ()) for target in targets))
        for source, targets in later.items()
    }
    if any(not distant[source] <= later[source] or source in distant[source] for source in later):
        return list(shape.edges)
    return [(r, a, b) for r, a, b in shape.edges if r != PRECEDENCE or b not in distant[a]]


def _levels(shape: Shape) -> dict[int, int]:
    """Order keeps nodes in a row. Another relation leads one row down, if it always can.

    If not, and it joins nodes of different kinds, it leads down by as many rows as it must: a
    syllable holds its moras, and its onset too.
    """
    counts = Counter(relation for relation, _, _ in shape.edges)
    ordering = (SUCCESSOR, PRECEDENCE)
    steps: list[_Step] = []
    dominance: list[tuple[int, int]] = []

    def are_kept(more: list[_Step]) -> bool:
        levels = _following(shape.width, steps + more)
        return all(levels[b] - levels[a] == step for a, b, step in steps + more)

    for relation in sorted(counts, key=lambda name: (name not in ordering, -counts[name], name)):
        pairs = [(source, target) for name, source, target in shape.edges if name == relation]
        down, level = ([(a, b, step) for a, b in pairs] for step in (1, 0))
        if relation not in ordering and are_kept(down):
            steps += down
        elif relation not in ordering and all(shape.labels[a] != shape.labels[b] for a, b in pairs):
            dominance += pairs
        elif are_kept(level):
            steps += level
    return _raised(shape.width, steps, dominance)


def _raised(nodes: int, steps: list[_Step], dominance: list[tuple[int, int]]) -> dict[int, int]:
    """Levels that keep the steps, with each node just above the highest that it dominates."""
    plain = _following(nodes, steps)
    levels = dict(plain)
    limits = [*steps, *((b, a, -step) for a, b, step in steps), *((a, b, 1) for a, b in dominance)]
    for _ in range(nodes + 1):
        too_low = [(a, levels[b] - step) for a, b, step in limits if levels[b] - levels[a] < step]
        if not too_low:
            top = min(levels.values(), default=0)
            return {node: level - top for node, level in levels.items()}
        for node, level in too_low:
            levels[node] = min(levels[node], level)
    return plain  # Dominance runs in a circle.


def _following(nodes: int, steps: Iterable[_Step]) -> dict[int, int]:
    """Levels that keep these steps as far as they agree. Each connected part begins at 0."""
    around: dict[int, list[tuple[int, int]]] = {node: [] for node in range(nodes)}
    for source, target, step in steps:
        around[source].append((target, step))
        around[target].append((source, -step))
    levels: dict[int, int] = {}
    for start in range(nodes):
        if start in levels:
            continue
        part = {start: 0}
        waiting = [start]
        for node in waiting:
            for other, step in around[node]:
                if other not in part:
                    part[other] = part[node] + step
                    waiting.append(other)
        top = min(part.values())
        levels |= {node: level - top for node, level in part.items()}
    return levels


def _runs(nodes: Sequence[int], edges: Sequence[Edge]) -> list[list[int]]:
    """The connected stretches of a row, each in the order of its edges."""
    run_of = {node: [node] for node in nodes}
    sorter = TopologicalSorter(dict.fromkeys(nodes, ()))
    for _, source, target in edges:
        sorter.add(target, source)
        if run_of[source] is not run_of[target]:
            run_of[source] += run_of[target]
            run_of |= dict.fromkeys(run_of[target], run_of[source])
    try:
        place = {node: i for i, node in enumerate(sorter.static_order())}
    except CycleError:
        place = {node: node for node in nodes}
    firsts = sorted({min(run) for run in run_of.values()})
    return [sorted(run_of[first], key=place.__getitem__) for first in firsts]


def _spaced(wishes: Mapping[int, float], widths: Sequence[float], gap: float) -> dict[int, float]:
    """Centres in this order, near the wishes. Nodes that would overlap move as a block."""
    packed: dict[int, float] = {}
    edge = 0.0
    for node in wishes:
        packed[node] = edge + widths[node] / 2
        edge += widths[node] + gap
    blocks: list[list[float]] = []
    for node, wish in wishes.items():
        blocks.append([wish - packed[node]])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            last = blocks.pop()
            blocks[-1] += last
    shifts = [shift for block in blocks for shift in [fmean(block)] * len(block)]
    return {node: packed[node] + shift for node, shift in zip(wishes, shifts, strict=True)}
