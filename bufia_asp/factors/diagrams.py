"""Reduced ordered decision diagrams (Bryant 1986), over the symbols around a place in a word.

The places are asked about from that one outwards, first to the right. So no path goes on past a
boundary, unless the answer depends on what lies there.
"""

from collections.abc import Iterator
from typing import NamedTuple

_NO, _YES = 0, 1


class _Node(NamedTuple):
    place: int
    branches: tuple[tuple[int, int], ...]
    """Each is the number of a node, and the class of the symbols that lead to it."""


class Diagrams:
    """The nodes that the diagrams over one alphabet share."""

    def __init__(self, symbols: int) -> None:
        self._symbols = symbols
        self._nodes = [_Node(0, ()), _Node(0, ())]
        self._numbers: dict[_Node, int] = {}
        self._conjunctions: dict[tuple[int, int], int] = {}
        self._negations = {_NO: _YES, _YES: _NO}

    def has(self, place: int, mask: int) -> "Diagram":
        branches = {_YES: self._symbols & mask, _NO: self._symbols & ~mask}
        return Diagram(self, self._node(place, branches))

    def negation(self, number: int) -> int:
        if number not in self._negations:
            place, branches = self._nodes[number]
            opposite = self._node(place, {self.negation(node): mask for node, mask in branches})
            self._negations |= {number: opposite, opposite: number}
        return self._negations[number]

    def conjunction(self, first: int, second: int) -> int:
        first, second = sorted((first, second))
        if first == _NO:
            return _NO
        if first in (_YES, second):
            return second
        if (first, second) not in self._conjunctions:
            place = min(self._nodes[first].place, self._nodes[second].place, key=_outwards)
            branches: dict[int, int] = {}
            for one, its_class in self._branches(first, place):
                for other, other_class in self._branches(second, place):
                    if common := its_class & other_class:
                        node = self.conjunction(one, other)
                        branches[node] = branches.get(node, 0) | common
            self._conjunctions[first, second] = self._node(place, branches)
        return self._conjunctions[first, second]

    def paths(self, number: int) -> Iterator[dict[int, int]]:
        if number == _YES:
            yield {}
        place, branches = self._nodes[number]
        for node, mask in branches:
            yield from ({place: mask} | rest for rest in self.paths(node))

    def _branches(self, number: int, place: int) -> tuple[tuple[int, int], ...]:
        node = self._nodes[number]
        return node.branches if node.place == place else ((number, self._symbols),)

    def _node(self, place: int, branches: dict[int, int]) -> int:
        node = _Node(place, tuple(sorted(each for each in branches.items() if each[1])))
        if len(node.branches) == 1:
            return node.branches[0][0]
        if node not in self._numbers:
            self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
        return self._numbers[node]


class Diagram:
    def __init__(self, shared: Diagrams, number: int) -> None:
        self._shared = shared
        self._number = number

    def __and__(self, other: "Diagram") -> "Diagram":
        return Diagram(self._shared, self._shared.conjunction(self._number, other._number))

    def __or__(self, other: "Diagram") -> "Diagram":
        return ~(~self & ~other)

    def __invert__(self) -> "Diagram":
        return Diagram(self._shared, self._shared.negation(self._number))

    def paths(self) -> Iterator[dict[int, int]]:
        """The disjoint ways in which it holds, each as the classes of the places that matter."""
        return self._shared.paths(self._number)


def _outwards(place: int) -> tuple[bool, int]:
    return place < 0, abs(place)
