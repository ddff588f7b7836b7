"""Stretches that words share more often than by chance: stems, long affixes, parts of compounds.

Chance is a Markov chain over neighbours. Stretches are judged from the longest down, and what a
longer one explains is no evidence for its parts.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bufia_asp.index.arrays import Bools, Floats, Ints, added, distinct, in_32_bits, ranges
from bufia_asp.statistics.runs import BOUNDARY_NUMBER, pair_counts

SHORTEST_STEM = 3
"""In segments. What is shorter and common is as likely to be phonotactics."""
_SHORTEST, _LONGEST = SHORTEST_STEM + 1, 12
"""In symbols, of which an edge is one. A longer stretch is found as several that overlap."""
_FALSE_DISCOVERIES = 0.1
"""The share of the repeats that may be accidents."""
_COINCIDENCES = 8
"""So many discoveries prove nothing: they come in pairs, and each length has its own chance."""
_EXCESS = 4
"""A morpheme is at least so many times as common as expected. Harmony seldom does that."""
_UNLIKELY = 6
"""If the chain expects so long a stretch often, it has learned that from the stretch itself."""
_COMMON = 16
"""A stretch that occurs so often predicts its own extensions, as a suffix does what ends in it."""


class Repeats(NamedTuple):
    """An item for each place of a run."""

    repeated: Bools
    """Whether it lies in a shared stretch that an earlier word has too."""
    in_known_stem: Bools
    """Whether that stretch is in few enough words to be a stem, and no affix."""
    sharers: Ints
    """How many words at most share a stem that it lies in, whichever of them comes first."""


class _Stretches(NamedTuple):
    """The occurrences of the stretches of one length that occur twice or more."""

    length: int
    starts: Ints
    numbers: Ints
    """Equal stretches have equal numbers."""
    counts: Ints
    expected: Floats


def repeats_in(run: Ints) -> Repeats:
    edges = run == BOUNDARY_NUMBER
    # There are about as many stems as forms to a stem, at worst. What is commoner is an affix.
    largest_family = max(_COMMON, np.sqrt(edges.sum()))
    found = Repeats(np.zeros_like(edges), np.zeros_like(edges), np.zeros_like(run))
    waiting = list(_recurring(run))
    while waiting:
        stretches = waiting.pop()
        length = stretches.length
        shared, is_repeat = _judged(stretches, edges, found.repeated)
        is_stem = stretches.counts <= largest_family
        found.repeated[_places(stretches.starts[is_repeat], length)] = True
        found.in_known_stem[_places(stretches.starts[is_repeat & is_stem], length)] = True
        stems = shared & is_stem
        sharers = np.repeat(stretches.counts[stems], length)
        np.maximum.at(found.sharers, _places(stretches.starts[stems], length), sharers)
    return Repeats(found.repeated & ~edges, found.in_known_stem & ~edges, found.sharers * ~edges)


def _places(starts: Ints, length: int) -> Ints:
    return ranges(starts, np.full(len(starts), length))


def _recurring(run: Ints) -> Iterator[_Stretches]:
    """From the shortest up. Each is made of two that are one shorter, and overlap."""
    alphabet = int(run.max()) + 1
    pairs = pair_counts(run, alphabet)
    forward = (pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1))[run[:-1], run[1:]]
    backward = (pairs / np.maximum(pairs.sum(axis=0, keepdims=True), 1))[run[:-1], run[1:]]
    starts = np.arange(len(run) - 1)
    numbers = run[:-1] * alphabet + run[1:]
    counts = pairs.ravel()[numbers]
    expected = counts.astype(np.float64)
    for length in range(3, _LONGEST + 1):
        within_a_word = run[starts[:-1] + length - 2] != BOUNDARY_NUMBER
        left = np.flatnonzero((np.diff(starts) == 1) & within_a_word)
        keys = numbers[left] * alphabet + run[starts[left] + length - 1]
        _, numbers = distinct(keys, int(keys.max(initial=0)) + 1)
        own = np.bincount(numbers)[numbers]
        left, numbers, own = left[own > 1], numbers[own > 1], own[own > 1]
        starts, right = starts[left], left + 1
        expected = np.maximum(
            _extended(expected[left], counts[left] - own, forward[starts + length - 2]),
            _extended(expected[right], counts[right] - own, backward[starts]),
        )
        counts = own
        if length >= _SHORTEST and len(starts):
            yield _Stretches(
                length, in_32_bits(starts), in_32_bits(numbers), in_32_bits(counts), expected
            )


def _extended(expected: Floats, elsewhere: Ints, probability: Floats) -> Floats:
    """The expected count of a stretch, from that of a part and the part's count outside it."""
    common = np.where(elsewhere >= _COMMON, elsewhere, 0)
    return np.asarray(np.maximum(expected, common) * probability)


def _judged(stretches: _Stretches, edges: Bools, repeated: Bools) -> tuple[Bools, Bools]:
    """Which occurrences are of a shared stretch, and which of those repeat an earlier one."""
    from scipy.special import pdtrc

    length, starts, numbers = stretches.length, stretches.starts, stretches.numbers
    new_before = np.append(0, np.cumsum(~repeated & ~edges))
    is_open = new_before[length:] > new_before[:-length]
    edges_before = np.append(0, np.cumsum(edges))
    in_a_word = edges_before[length - 1 : -1] == edges_before[1 : 1 - length]
    # Initial, medial and final stretches are judged apart, since morphemes favour the edges.
    sides = edges[: 1 - length] + 2 * edges[length - 1 :]
    tests = np.bincount(sides[in_a_word & is_open], minlength=4)
    open_share = tests / np.maximum(np.bincount(sides[in_a_word], minlength=4), 1)

    side, is_open = sides[starts], is_open[starts]
    others = added(numbers, is_open.astype(np.float64), 0)[numbers] - 1
    expected = stretches.expected * open_share[side]
    candidates = np.flatnonzero(is_open & (others >= 1) & (others >= _EXCESS * expected))
    p = pdtrc(others[candidates] - 1, expected[candidates])
    shared = np.zeros(len(starts), dtype=bool)
    for each, count in enumerate(tests):
        own = side[candidates] == each
        shared[candidates[own]] = p[own] <= _threshold(p[own], count)

    # The first occurrence is no repeat, nor are as many more as chance would give.
    is_repeat = np.zeros_like(shared)
    by_chance = expected[shared] if length < _UNLIKELY else 0
    is_repeat[shared] = ranks_among_equals(numbers[shared]) > by_chance
    return shared, is_repeat


def _threshold(p: Floats, tests: int) -> float:
    """Benjamini and Hochberg's: the largest p that is a discovery."""
    ordered = np.sort(p)
    passing = ordered * tests <= _FALSE_DISCOVERIES * (np.arange(1, len(p) + 1) - _COINCIDENCES)
    return float(ordered[passing].max(initial=-1))


def ranks_among_equals(numbers: Ints) -> Ints:
    """How many equal numbers stand before each."""
    order = np.argsort(numbers, kind="stable")
    ranks = np.empty_like(numbers)
    ranks[order] = np.arange(len(numbers)) - np.searchsorted(numbers[order], numbers[order])
    return ranks
