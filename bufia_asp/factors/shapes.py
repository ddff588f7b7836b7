"""Shapes: the nodes and relations of a factor or a word, without their segments."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

SUCCESSOR = "successor"
PRECEDENCE = "precedence"
SLOT = ""

Edge = tuple[str, int, int]
Nodes = tuple[int, ...]


class Shape(NamedTuple):
    """A label for each node, and sorted (relation, node, node) edges.

    A node labelled `SLOT` stands for a segment, and carries a bundle in a factor.
    """

    labels: tuple[str, ...]
    edges: tuple[Edge, ...]

    @property
    def width(self) -> int:
        return len(self.labels)

    @property
    def slots(self) -> Nodes:
        return tuple(node for node, label in enumerate(self.labels) if label == SLOT)


Kin = dict[tuple[str, ...], list[Shape]]
"""Shapes by their sorted labels."""


@lru_cache(maxsize=4096)
def chain(*relations: str) -> Shape:
    """The string shape whose neighbouring nodes stand in these relations."""
    edges = sorted((relation, i, i + 1) for i, relation in enumerate(relations))
    return Shape((SLOT,) * (len(relations) + 1), tuple(edges))


def string(width: int, relation: str = SUCCESSOR) -> Shape:
    return chain(*[relation] * (width - 1))


@lru_cache(maxsize=4096)
def links(shape: Shape) -> tuple[str, ...] | None:
    """The relations of a string shape, in order; None for any other shape."""
    relations = tuple(edge[0] for edge in sorted(shape.edges, key=lambda edge: edge[1]))
    return (
        relations
        if {*relations} <= {SUCCESSOR, PRECEDENCE} and chain(*relations) == shape
        else None
    )


@lru_cache(maxsize=16384)
def closure(shape: Shape) -> Shape:
    """The shape with the precedence that its paths imply."""
    later = {(a, b) for relation, a, b in shape.edges if relation in (SUCCESSOR, PRECEDENCE)}
    while more := {(a, d) for a, b in later for c, d in later if b == c and a != d} - later:
        later |= more
    edges = {*shape.edges, *((PRECEDENCE, a, b) for a, b in later)}
    return Shape(shape.labels, tuple(sorted(edges)))


@lru_cache(maxsize=4096)
def reduction(shape: Shape) -> Shape:
    """The shape without the precedence that its other edges imply."""
    for edge in shape.edges:
        if edge[0] == PRECEDENCE:
            rest = Shape(shape.labels, tuple(other for other in shape.edges if other != edge))
            if edge in closure(rest).edges:
                return reduction(rest)
    return shape


def induced(shape: Shape, nodes: Sequence[int]) -> Shape:
    """These nodes, in this order, with the edges between them."""
    new = {old: i for i, old in enumerate(nodes)}
    edges = sorted((r, new[a], new[b]) for r, a, b in shape.edges if a in new and b in new)
    return Shape(tuple(shape.labels[node] for node in nodes), tuple(edges))


@lru_cache(maxsize=8192)
def walk(shape: Shape) -> Nodes:
    """The nodes that are connected to the first, each after one of its neighbours."""
    order = [0]
    for node in order:
        for _, a, b in shape.edges:
            if node in (a, b) and a + b - node not in order:
                order.append(a + b - node)
    return tuple(order)


def connected(shape: Shape) -> bool:
    return shape.width > 0 and len(walk(shape)) == shape.width


@lru_cache(maxsize=8192)
def restrictions(shape: Shape) -> tuple[tuple[Shape, Nodes], ...]:
    """The connected shapes with one node less, each with the nodes that it keeps."""
    gapped = any(edge[0] == PRECEDENCE for edge in shape.edges)
    whole = closure(shape) if gapped else shape
    parts = (
        (reduction(induced(whole, nodes)), nodes)
        for nodes in combinations(range(shape.width), shape.width - 1)
    )
    return tuple((part, nodes) for part, nodes in parts if connected(part))


@lru_cache(maxsize=65536)
def canonical(shape: Shape) -> tuple[Shape, Nodes]:
    """One spelling for all the renumberings of a shape, and its nodes' old numbers."""
    orders = ((induced(shape, nodes), nodes) for nodes in permutations(range(shape.width)))
    return min(orders, key=lambda pair: (sum(a > b for _, a, b in pair[0].edges), pair))


def embeddings(shape: Shape, host: Shape) -> Iterator[Nodes]:
    """Each one-to-one map of the shape's nodes into the host's that keeps labels and edges."""
    order, tests = _plan(shape)
    edges, labelled = _lookups(host)
    image = [0] * shape.width

    def place(step: int, used: int) -> Iterator[Nodes]:
        if step == len(order):
            yield tuple(image)
            return
        node = order[step]
        for target in labelled.get(shape.labels[node], ()):
            image[node] = target
            if not used >> target & 1:
                for relation, a, b in tests[step]:
                    if (relation, image[a], image[b]) not in edges:
                        break
                else:
                    yield from place(step + 1, used | 1 << target)

    return place(0, 0)


def kin_of(shapes: Iterable[Shape]) -> Kin:
    kin: Kin = {}
    for shape in shapes:
        kin.setdefault(tuple(sorted(shape.labels)), []).append(shape)
    return kin


def sparser(shape: Shape, among: Kin) -> Iterator[tuple[Shape, Nodes]]:
    """The shapes with the same nodes and fewer edges, each with where its nodes go."""
    for other in among.get(tuple(sorted(shape.labels)), ()):
        if len(closure(other).edges) < len((host := closure(shape)).edges):
            yield from ((other, nodes) for nodes in embeddings(other, host))


def slot_map(shape: Shape, host: Shape, nodes: Nodes) -> Nodes:
    """Where a map of nodes sends the shape's slots, counting slots alone."""
    slots = host.slots
    return tuple(slots.index(nodes[slot]) for slot in shape.slots)


@lru_cache(maxsize=8192)
def _plan(shape: Shape) -> tuple[Nodes, list[list[Edge]]]:
    """An order of the nodes, and the edges that can be tested at each step."""
    order = walk(shape)
    tests: list[list[Edge]] = [[] for _ in order]
    for edge in shape.edges:
        tests[max(order.index(edge[1]), order.index(edge[2]))].append(edge)
    return order, tests


@lru_cache(maxsize=8192)
def _lookups(host: Shape) -> tuple[frozenset[Edge], dict[str, list[int]]]:
    labelled: dict[str, list[int]] = {}
    for node, label in enumerate(host.labels):
        labelled.setdefault(label, []).append(node)
    return frozenset(host.edges), labelled
