"""Shortest and longest paths in a graph that is explored as it is needed."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from bufia_asp.base import clock
from bufia_asp.index.subsets import TooLarge

Node = TypeVar("Node", bound=Hashable)
Columns = tuple[int, ...]
"""A word, as the columns of an automaton's moves."""
Moves = Callable[[Node], Iterable[tuple[int, Node]]]
"""From a node, each column with the node to which it leads."""


class Cycle(NamedTuple, Generic[Node]):
    node: Node
    loop: Columns
    """It leads from the node back to it."""


def breadth_first(
    starts: Mapping[Node, Columns], moves: Moves[Node], deadline: float
) -> Iterator[tuple[Node, Columns]]:
    """Each node that can be reached, with the word of a start and a shortest path from there."""
    words = dict(starts)
    yield from starts.items()
    waiting = list(starts)
    for node in waiting:  # The list grows as it is read.
        if clock.is_past(deadline):
            raise TooLarge
        for column, following in moves(node):
            if following not in words:
                words[following] = (*words[node], column)
                waiting.append(following)
                yield following, words[following]


def longest_path(
    start: Node, moves: Moves[Node], deadline: float, may_end: Callable[[Node], bool]
) -> Columns | Cycle[Node]:
    """A longest path to a node where it may end, or a cycle that shows there is none."""
    longest: dict[Node, Columns | None] = {start: ()}
    path = [(start, iter(moves(start)))]
    depths = {start: 0}
    word: list[int] = []

    def note(node: Node, column: int, following: Node) -> None:
        rest = longest[following]
        if rest is not None and len(rest) >= len(longest[node] or ()):
            longest[node] = (column, *rest)

    while path:  # Depth first, since a cycle is then met long before all nodes are.
        if clock.is_past(deadline):
            raise TooLarge
        node, untried = path[-1]
        for column, following in untried:
            if following in depths:
                return Cycle(following, (*word[depths[following] :], column))
            if following in longest:
                note(node, column, following)
                continue
            longest[following] = () if may_end(following) else None
            depths[following] = len(path)
            path.append((following, iter(moves(following))))
            word.append(column)
            break
        else:
            path.pop()
            del depths[node]
            if path:
                note(path[-1][0], word.pop(), node)
    return longest[start] or ()
