"""The windows of a corpus, and which of them factors match."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bufia_asp.factors.lattice import Bools, Ints, membership
from bufia_asp.factors.shapes import Shape, embeddings
from bufia_asp.factors.words import Corpus
from bufia_asp.index.structures import digits, distinct, group, occurrences

Bits = NDArray[np.uint64]

_WINDOWS = 4096
_FACTORS = 4096


def pack(bools: Bools) -> Bits:
    """Each row as bits, 64 to a number."""
    padded = np.zeros((len(bools), -(-bools.shape[1] // 64) * 64), dtype=bool)
    padded[:, : bools.shape[1]] = bools
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def lowest_bits(rows: Bits) -> Ints:
    """The place of the first set bit in each row, or -1."""
    word = (rows != 0).argmax(axis=1)
    bits = rows[np.arange(len(rows)), word]
    return np.where(bits != 0, 64 * word + np.bitwise_count(~bits & (bits - np.uint64(1))), -1)


class Windows(NamedTuple):
    """The distinct rows of symbols at which a shape occurs, with their counts."""

    rows: Ints
    counts: Ints

    @classmethod
    def of(cls, counts: Mapping[tuple[int, ...], int], slots: int) -> "Windows":
        rows = np.array(list(counts), dtype=np.int64).reshape(len(counts), slots)
        return cls(rows, np.array(list(counts.values()), dtype=np.int64))

    def totals(self, member: Bools, factors: Ints) -> Ints:
        """How often each factor occurs. Its bundles are rows of `member`, over the whole table."""
        totals = np.zeros(len(factors), dtype=np.int64)
        for start, which, hits in self._matches(member, factors, np.ones(len(factors), bool)):
            counts = self.counts[start : start + _WINDOWS]
            for power in range(int(counts.max()).bit_length()):
                plane = pack((counts >> power & 1).astype(bool)[None])
                totals[which] += np.bitwise_count(hits & plane).sum(axis=1, dtype=np.int64) << power
        return totals

    def first(self, member: Bools, factors: Ints) -> Ints:
        """The first window that each factor matches, or -1."""
        found = np.full(len(factors), -1)
        wanted = np.ones(len(factors), bool)
        for start, which, hits in self._matches(member, factors, wanted):
            matched = (lowest := lowest_bits(hits)) >= 0
            found[which[matched]] = start + lowest[matched]
            wanted[which[matched]] = False
        return found

    def _matches(
        self, member: Bools, factors: Ints, wanted: Bools
    ) -> Iterator[tuple[int, Ints, Bits]]:
        """In blocks: the first window's number, the factors still wanted, and their matches."""
        used, places = distinct(factors.ravel(), len(member))
        member, factors = member[used], places.reshape(factors.shape)
        for start in range(0, len(self.rows), _WINDOWS):
            if not wanted.any():
                return
            rows = self.rows[start : start + _WINDOWS]
            slots = [pack(member.take(column, axis=1)) for column in rows.T]
            everything = pack(np.ones((1, len(rows)), dtype=bool))
            left = np.flatnonzero(wanted)
            for i in range(0, len(left), _FACTORS):
                which = left[i : i + _FACTORS]
                hits = np.repeat(everything, len(which), axis=0)
                for bits, bundles in zip(slots, factors[which].T, strict=True):
                    hits &= bits[bundles]
                yield start, which, hits


class WindowIndex:
    """The windows of each shape on one tier of a corpus, found when first asked for."""

    def __init__(self, corpus: Corpus, tier: int) -> None:
        self.base = len(corpus.table.symbols)
        types = corpus.types
        self.groups = group(corpus, tier, [code for _, code in types], [kind for kind, _ in types])
        self.counts = np.fromiter(types.values(), np.int64, len(types))
        self._found: dict[Shape, Windows] = {}

    def __call__(self, shape: Shape) -> Windows:
        if shape not in self._found:
            bound = self.base ** len(shape.slots)
            numbers, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
            for words, found in occurrences(self.groups, shape, self.base):
                weights = np.concatenate([counts, np.repeat(self.counts[words], found.shape[1])])
                numbers, where = distinct(np.concatenate([numbers, found.ravel()]), bound)
                counts = np.bincount(where, weights).astype(np.int64)
            self._found[shape] = Windows(digits(numbers, len(shape.slots), self.base), counts)
        return self._found[shape]

    def occurs(self, shape: Shape) -> bool:
        """Whether a shape is in some word: quicker than finding all its windows."""
        hosts = [skeleton for skeleton, _, _ in self.groups if isinstance(skeleton, Shape)]
        if not hosts:
            return len(self(shape).rows) > 0
        return any(nodes is not None for host in hosts for nodes in embeddings(shape, host))

    def hints(
        self, shape: Shape, classes: Sequence[int], factors: Sequence[tuple[int, ...]]
    ) -> list[list[int] | None]:
        """A window in which each factor occurs, for clingo to check."""
        windows = self(shape)
        rows = np.array(factors, dtype=np.int64).reshape(len(factors), len(shape.slots))
        found = windows.first(membership(classes, self.base), rows)
        choices = [*windows.rows.tolist(), None]
        return [choices[i] for i in found.tolist()]
