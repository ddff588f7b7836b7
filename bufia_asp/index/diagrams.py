"""Reduced ordered decision diagrams, over a word's symbols from left to right."""

from typing import NamedTuple

NO, YES = 0, 1
_NOWHERE = 1 << 30
"""The place that the two answers ask about."""


class _Decision(NamedTuple):
    place: int
    branches: tuple[tuple[int, int], ...]
    """Each is the number of a node, and the class of the symbols that lead to it."""


class Diagrams:
    """The nodes that the diagrams over one alphabet share."""

    def __init__(self, symbols: int) -> None:
        self._symbols = symbols
        self._nodes = [_Decision(_NOWHERE, ())] * 2
        self._numbers: dict[_Decision, int] = {}
        self._conjunctions: dict[tuple[int, int], int] = {}
        self._negations = {NO: YES, YES: NO}

    def has(self, place: int, mask: int) -> "Diagram":
        branches = {YES: self._symbols & mask, NO: self._symbols & ~mask}
        return Diagram(self, self._node(place, branches))

    def negation(self, number: int) -> int:
        if number not in self._negations:
            place, branches = self._nodes[number]
            opposite = self._node(place, {self.negation(node): mask for node, mask in branches})
            self._negations |= {number: opposite, opposite: number}
        return self._negations[number]

    def conjunction(self, first: int, second: int) -> int:
        first, second = sorted((first, second))
        if first == NO:
            return NO
        if first in (YES, second):
            return second
        if (first, second) not in self._conjunctions:
            place = min(self.place_of(first), self.place_of(second))
            branches: dict[int, int] = {}
            for one, its_class in self.branches(first, place):
                for other, other_class in self.branches(second, place):
                    if common := its_class & other_class:
                        node = self.conjunction(one, other)
                        branches[node] = branches.get(node, 0) | common
            self._conjunctions[first, second] = self._node(place, branches)
        return self._conjunctions[first, second]

    def place_of(self, number: int) -> int:
        return self._nodes[number].place

    def branches(self, number: int, place: int) -> tuple[tuple[int, int], ...]:
        node = self._nodes[number]
        return node.branches if node.place == place else ((number, self._symbols),)

    def _node(self, place: int, branches: dict[int, int]) -> int:
        node = _Decision(place, tuple(sorted(each for each in branches.items() if each[1])))
        if len(node.branches) == 1:
            return node.branches[0][0]
        if node not in self._numbers:
            self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
        return self._numbers[node]


class Diagram:
    def __init__(self, shared: Diagrams, number: int) -> None:
        self.shared = shared
        self.number = number

    def __and__(self, other: "Diagram") -> "Diagram":
        return Diagram(self.shared, self.shared.conjunction(self.number, other.number))

    def __or__(self, other: "Diagram") -> "Diagram":
        return ~(~self & ~other)

    def __invert__(self) -> "Diagram":
        return Diagram(self.shared, self.shared.negation(self.number))

    @property
    def first_place(self) -> int:
        return self.shared.place_of(self.number)
