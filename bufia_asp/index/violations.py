"""Which words contain which factors, for long word lists."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.lattice import Ints, membership
from bufia_asp.factors.shapes import SUCCESSOR, Shape
from bufia_asp.factors.words import Corpus
from bufia_asp.index.structures import digits, distinct, group, occurrences
from bufia_asp.index.windows import Bits, lowest_bits, pack

_WORDS = 100_000
_CELLS = 1 << 21
_NONE = 1 << 40


class Ban(NamedTuple):
    """A constraint, or one instance of it, reduced to classes on a tier."""

    constraint: int
    tier: int
    shape: Shape
    classes: tuple[int, ...]


class Violations(NamedTuple):
    """Parallel arrays, sorted by word and then by constraint."""

    words: Ints
    constraints: Ints
    counts: Ints


def violations(corpus: Corpus, bans: Sequence[Ban]) -> Iterator[tuple[range, Violations]]:
    """In pieces: a run of words, and their violations, with words counted from its start."""
    shift = max((ban.constraint for ban in bans), default=0).bit_length()
    for run, jobs in _runs(corpus, bans):
        pairs = [np.zeros(0, dtype=np.int64)]
        for matcher, pieces in jobs:
            words = np.concatenate([np.repeat(w, found.shape[1]) for w, found in pieces])
            which, constraints = matcher.match(np.concatenate([f.ravel() for _, f in pieces]))
            pairs.append(words[which] << shift | constraints)
        keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
        yield run, Violations(keys >> shift, keys & (1 << shift) - 1, counts)


def first_violations(corpus: Corpus, bans: Sequence[Ban]) -> Ints:
    """The lowest-numbered constraint that each word violates, or -1."""
    firsts = np.full(len(corpus), _NONE)
    for run, jobs in _runs(corpus, sorted(bans, key=lambda ban: ban.constraint)):
        for matcher, pieces in jobs:
            lowest = matcher.first(np.concatenate([found.ravel() for _, found in pieces]))
            parts = np.split(lowest, np.cumsum([found.size for _, found in pieces])[:-1])
            for (words, found), part in zip(pieces, parts, strict=True):
                at = run.start + words
                firsts[at] = np.minimum(firsts[at], part.reshape(found.shape).min(axis=1))
    return np.where(firsts == _NONE, -1, firsts)


def _runs(corpus: Corpus, bans: Sequence[Ban]) -> Iterator[tuple[range, Iterator["_Job"]]]:
    """Runs of words, each with its windows for each tier and shape that has bans."""
    base = len(corpus.table.symbols)
    grouped: dict[tuple[int, Shape], list[Ban]] = {}
    for ban in bans:
        grouped.setdefault((ban.tier, ban.shape), []).append(ban)
    matchers = {key: _Matcher(same, base) for key, same in grouped.items()}

    def jobs(codes: Sequence[str], kinds: Sequence[int]) -> Iterator[_Job]:
        tiers = {tier: group(corpus, tier, codes, kinds) for tier in {key[0] for key in grouped}}
        for (tier, shape), matcher in matchers.items():
            if pieces := list(occurrences(tiers[tier], shape, base)):
                yield matcher, pieces

    gapped = any(edge[0] != SUCCESSOR for _, shape in grouped for edge in shape.edges)
    step = max(500, _WORDS // (50 if gapped and len(bans) > 50 else 1) // (1 + len(bans) // 5000))
    for start in range(0, len(corpus), step):
        codes, kinds = corpus.codes[start : start + step], corpus.kinds[start : start + step]
        yield range(start, start + len(codes)), jobs(codes, kinds)


def all_violations(corpus: Corpus, bans: Sequence[Ban]) -> Violations:
    parts = [(v.words + run.start, v.constraints, v.counts) for run, v in violations(corpus, bans)]
    parts.append((np.zeros(0, dtype=np.int64),) * 3)
    return Violations(*map(np.concatenate, zip(*parts, strict=True)))


class _Matcher:
    """Bans of one shape: for each slot and symbol, a bit for each ban that it suits."""

    def __init__(self, bans: Sequence[Ban], base: int) -> None:
        self.base = base
        self.constraints = np.array([ban.constraint for ban in bans])
        self.everything = pack(np.ones((1, len(bans)), dtype=bool))
        slots = zip(*(ban.classes for ban in bans), strict=True)
        self.slots = [pack(membership(classes, base).T) for classes in slots]

    def first(self, numbers: Ints) -> Ints:
        """For each window, the constraint of the first ban that it matches."""
        unique, where = distinct(numbers, self.base ** len(self.slots))
        bans = np.concatenate([lowest_bits(hits) for _, hits in self._hits(unique)])
        return np.asarray(np.append(self.constraints, _NONE)[bans][where])

    def match(self, numbers: Ints) -> tuple[Ints, Ints]:
        """Pairs of a window's position among these and a constraint that bans it."""
        unique, where = distinct(numbers, self.base ** len(self.slots))
        rows, bans = [], []
        for start, hits in self._hits(unique):
            row, word = np.nonzero(hits)
            bits_set = np.unpackbits(hits[row, word].view(np.uint8), bitorder="little")
            pair, bit = np.divmod(np.flatnonzero(bits_set.view(bool)), 64)
            rows.append(start + row[pair])
            bans.append(64 * word[pair] + bit)
        sizes = np.bincount(np.concatenate(rows), minlength=len(unique))
        which = np.flatnonzero((sizes > 0)[where])
        repeats = sizes[where[which]]
        offsets = np.cumsum(sizes)[where[which]] - np.cumsum(repeats)
        picks = np.repeat(offsets, repeats) + np.arange(repeats.sum())
        return np.repeat(which, repeats), self.constraints[np.concatenate(bans)][picks]

    def _hits(self, numbers: Ints) -> Iterator[tuple[int, Bits]]:
        windows = digits(numbers, len(self.slots), self.base)
        step = max(1, _CELLS // self.everything.size)
        for start in range(0, len(windows), step):
            part = windows[start : start + step]
            hits = np.repeat(self.everything, len(part), axis=0)
            for bits, symbols in zip(self.slots, part.T, strict=True):
                hits &= bits[symbols]
            yield start, hits


_Job = tuple[_Matcher, list[tuple[Ints, Ints]]]
