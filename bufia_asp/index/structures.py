"""A corpus as arrays, and the occurrences of shapes in it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.lattice import Ints, membership
from bufia_asp.factors.shapes import SUCCESSOR, Shape, embeddings, links
from bufia_asp.factors.words import Corpus

_CELLS = 1 << 21


class Group(NamedTuple):
    """Words with one skeleton, which for strings is given by their length."""

    skeleton: Shape | int
    words: Ints
    symbols: Ints


def group(corpus: Corpus, tier: int, codes: Sequence[str], kinds: Sequence[int]) -> list[Group]:
    """These words of the corpus on a tier, numbered in the order given."""
    flat = np.frombuffer("".join(codes).encode("utf-16-le"), np.uint16)
    ends = np.cumsum(np.fromiter(map(len, codes), np.int64, len(codes)))
    if not corpus.skeletons and tier != corpus.table.everything:
        kept = membership([tier], len(corpus.table.symbols))[0][flat]
        ends = np.searchsorted(np.flatnonzero(kept), ends)
        flat = flat[kept]
    lengths = np.diff(ends, prepend=0)
    keys = np.asarray(kinds, dtype=np.int64) if corpus.skeletons else lengths
    order = np.argsort(keys, kind="stable")
    groups = []
    for words in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if codes else ():
        key, length = int(keys[words[0]]), int(lengths[words[0]])
        symbols = flat[ends[words, None] + np.arange(-length, 0)].astype(np.int64)
        groups.append(Group(corpus.skeletons[key] if corpus.skeletons else key, words, symbols))
    return groups


@lru_cache(maxsize=1024)
def places(shape: Shape, skeleton: Shape | int) -> Ints:
    """A row for each embedding of the shape, with the slots that it reads."""
    if isinstance(skeleton, Shape):
        slot = {node: i for i, node in enumerate(skeleton.slots)}
        rows = [[slot[nodes[n]] for n in shape.slots] for nodes in embeddings(shape, skeleton)]
        return np.array(rows, dtype=np.int64).reshape(len(rows), len(shape.slots))
    # A run of adjacent nodes moves as one; runs choose their places among what is left.
    adjacent = np.array([False, *(link == SUCCESSOR for link in links(shape) or ())])
    runs, room = int((~adjacent).sum()), max(0, skeleton - int(adjacent.sum()))
    if comb(room, runs) > limits.OCCURRENCES // 100:
        raise BufiaError(f"a word of {skeleton} symbols has too many subsequences of {runs}")
    starts = np.array(list(combinations(range(room), runs)), dtype=np.int64).reshape(-1, runs)
    return np.asarray(starts[:, np.cumsum(~adjacent) - 1] + np.cumsum(adjacent))


def occurrences(groups: Sequence[Group], shape: Shape, base: int) -> Iterator[tuple[Ints, Ints]]:
    """In pieces: some words, and a row for each with its windows as numbers in this base."""
    kind = np.int64 if base ** len(shape.slots) < 2**63 else object
    for skeleton, words, symbols in groups:
        where = places(shape, skeleton)
        step = max(1, _CELLS // max(1, len(where)))
        for start in range(0, len(words) if len(where) else 0, step):
            part = symbols[start : start + step]
            numbers = np.zeros((len(part), len(where)), dtype=kind)
            for column in where.T:
                numbers = numbers * base + part[:, column]
            yield words[start : start + step], numbers


def digits(numbers: Ints, slots: int, base: int) -> Ints:
    """Windows from their numbers."""
    rows = np.zeros((len(numbers), slots), dtype=np.int64)
    for slot in reversed(range(slots)):
        rows[:, slot], numbers = numbers % base, numbers // base
    return rows


def distinct(numbers: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct numbers below a bound, and where each given one stands among them."""
    if bound > 8 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    seen = np.zeros(bound, dtype=bool)
    seen[numbers] = True
    return np.flatnonzero(seen), (np.cumsum(seen) - 1)[numbers]
