"""A ban with a position in the syllable, as a small automaton without cycles.

The parse looks only a few segments to either side, so the automaton reads the ban's segments with
that context. It may begin anywhere in a word, and the word violates the ban if it reaches its end.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.shapes import string
from bufia_asp.index.bans import Ban
from bufia_asp.index.diagrams import NO, YES, Diagram, Diagrams
from bufia_asp.index.parse import Parse
from bufia_asp.index.placements import Canon

START, END = 0, 1


class Arc(NamedTuple):
    source: int
    symbols: int
    target: int
    place: int
    """Where it reads, counted from the ban's first segment."""


def machine_of(ban: Ban) -> tuple[Arc, ...]:
    return _machine_of(ban._replace(constraint=0))


@lru_cache(maxsize=1024)
def _machine_of(ban: Ban) -> tuple[Arc, ...]:
    """Its states are the nodes of the ban's decision diagram, each at one place."""
    assert ban.placement is not None
    diagram = _parse_of_all_words(ban.placement.canon, ban.tier).holds(ban.placement, ban.classes)
    if diagram.number == NO:
        return ()
    first = min(0, diagram.first_place)
    states = [(diagram.number, first), (YES, 0)]
    numbers = {states[START]: START}

    def state(node: int, place: int) -> int:
        if node != YES and (node, place) not in numbers:
            numbers[node, place] = len(states)
            states.append((node, place))
        return numbers.get((node, place), END)

    arcs = []
    # Near the beginning of a word, the context that is missing might as well be boundaries.
    node = diagram.number
    for place in range(first, 1):
        [node] = (to for to, mask in diagram.shared.branches(node, place) if mask & BOUNDARY_BIT)
        if node != NO and place > first:
            arcs.append(Arc(START, BOUNDARY_BIT, state(node, place + 1), place))
    for source, (node, place) in enumerate(states):  # The list grows as it is read.
        for to, mask in diagram.shared.branches(node, place) if source != END else ():
            if to != NO:
                arcs.append(Arc(source, mask, state(to, place + 1), place))
    return tuple(arcs)


@lru_cache(maxsize=8)
def _parse_of_all_words(canon: Canon, tier: int) -> Parse[Diagram]:
    return Parse(canon, Diagrams(tier).has)


def shortest_cases(ban: Ban, most: int) -> list[Ban]:
    """Plain bans for some of the shortest stretches that violate this one."""
    cases = islice(_paths(machine_of(ban)), most)
    return [ban._replace(shape=string(len(c)), classes=c, placement=None) for c in cases]


def _paths(arcs: tuple[Arc, ...]) -> Iterator[tuple[int, ...]]:
    """Breadth first, by one way to each state. No word has a boundary between two symbols."""
    waiting: deque[tuple[int, tuple[int, ...]]] = deque([(START, ())])
    seen = {START}
    while waiting:
        state, path = waiting.popleft()
        for arc in arcs:
            is_inside = path and arc.target != END
            symbols = arc.symbols & ~BOUNDARY_BIT if is_inside else arc.symbols
            if arc.source != state or not symbols:
                continue
            if arc.target == END:
                yield (*path, symbols)
            elif arc.target not in seen:
                seen.add(arc.target)
                waiting.append((arc.target, (*path, symbols)))


class PositionMachine:
    """The same, to be stepped through. It has a bit for each state that some match has reached."""

    def __init__(self, ban: Ban) -> None:
        self._tier = ban.tier
        self._arcs: dict[int, list[Arc]] = {}
        for arc in machine_of(ban):
            self._arcs.setdefault(arc.source, []).append(arc)
        self.bits = max([END, *self._arcs]) + 1
        self._steps: dict[tuple[int, int], int] = {}

    def step(self, reached: int, symbol: int) -> int:
        """Once the end is reached, it stays so."""
        if not self._tier >> symbol & 1:
            return reached
        if (reached, symbol) not in self._steps:
            leaving = (
                arc for state in (START, *members(reached)) for arc in self._arcs.get(state, ())
            )
            targets = {1 << arc.target for arc in leaving if arc.symbols >> symbol & 1}
            self._steps[reached, symbol] = sum(targets) | reached & 1 << END
        return self._steps[reached, symbol]
