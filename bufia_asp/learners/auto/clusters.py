"""A margin is judged among margins: what it gains to allow each cluster, and what it costs.

A cluster gains by the stems that have it, and costs by those that would be expected to. Both
count by their logarithm, so that a few loans do not save a cluster, and a common one does not
carry all its neighbours in.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.base import limits
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.syllables import sequences_of
from bufia_asp.index.arrays import Bools, Floats, Ints, added, digits, membership
from bufia_asp.tiers.classes import TierClasses

_RARE = 1 / 10000
"""A cluster in this share of the stems, or in one, is as likely a loan or a slip as not."""
_FOR_ALL_STEMS, _FOR_A_STEM = 3000, 2
"""A gain in proportion to the stems themselves, which keeps a common cluster from being lost.
In a short list one stem gains no more than the second, so that it pays for no line alone."""
_FOR_A_GAP = 0.29
"""What it costs to allow a cluster, beside what it would gain if it were as common as expected."""
_FOR_A_LONGER_GAP = 0.6
"""That is multiplied by this for each segment past the second, as long clusters are sparse."""
_ALLOWED = 0.2
"""The share of the possible clusters that a language is expected to allow. The tokens are
shared among those alone, so with a smaller share each gap costs more."""
_WITH_A_PAIR = 0.05
"""Pairs are expected in this share of the stems at least, however few the list has."""
_SPARSE = 0.1
"""The more pairs occur just once, the more gaps another sample would fill. A gap counts
half if this share of the stems with a pair have one of their own."""
_FLATTENING = 0.6
"""By this power of their frequencies, rare segments count for enough not to be let in unseen."""
_LISTED = 4000
"""If there are more possible clusters of one length, so many are drawn to stand for them."""


class MarginLine(NamedTuple):
    """A template, or an exception."""

    factor: Factor
    exception: bool
    cost: float


class Clusters:
    """Clusters of one length, and what allowing each would gain. `windows` has them as columns."""

    def __init__(self, classes: TierClasses, windows: Ints, gains: Floats) -> None:
        self.classes, self.windows, self.gains = classes, windows, gains
        self.length = len(windows)
        self._matches: dict[MarginLine, Bools] = {}

    def matched(self, lines: Sequence[MarginLine], *, exception: bool) -> Bools:
        found = np.zeros(len(self.gains), dtype=bool)
        for line in lines:
            if line.exception == exception:
                if line not in self._matches:
                    self._matches[line] = self._matching(line)
                found |= self._matches[line]
        return found

    def allowed(self, lines: Sequence[MarginLine]) -> Bools:
        return self.matched(lines, exception=False) & ~self.matched(lines, exception=True)

    def _matching(self, line: MarginLine) -> Bools:
        """A template must match all of a cluster, and an exception any part of it."""
        table = self.classes.table
        found = np.zeros(len(self.gains), dtype=bool)
        for masks in sequences_of([line.factor], table):
            if line.exception or len(masks) == self.length:
                member = membership(masks, len(table.symbols))[:, self.classes.symbols]
                for start in range(self.length - len(masks) + 1):
                    slots = zip(member, self.windows[start:], strict=False)
                    found |= np.logical_and.reduce([own[symbols] for own, symbols in slots])
        return found


def gains_of(seen: Floats, stems: int) -> Floats:
    """What it gains to allow each of some margins, which so many of the stems have."""
    rare = max(1, _RARE * stems)
    for_a_stem = min(_FOR_A_STEM, _FOR_ALL_STEMS / stems)
    return np.asarray(np.log(np.hypot(1, seen / rare)) + for_a_stem * seen)


def costs_of(expected: Floats, stems: int) -> Floats:
    """And what it costs, if so many are expected to have them."""
    rare = max(1, _RARE * stems)
    return np.asarray(_FOR_A_GAP * np.log1p(expected / rare))


def possible_clusters(
    seen: Mapping[str, int], stems: int, classes: TierClasses, banned: Bools, strictness: float
) -> Iterator[Clusters]:
    """Of each length that occurs, from 2. A pair that is `banned` anyway costs nothing."""
    symbols = len(classes.symbols)
    occurrences = np.zeros(symbols)
    for margin, count in seen.items():
        occurrences[classes.local[[*map(ord, margin)]]] += count
    banned = banned[np.ix_(classes.symbols, classes.symbols)]
    for length in sorted({len(margin) for margin in seen} & {*range(2, limits.MARGIN + 1)}):
        own = {margin: count for margin, count in seen.items() if len(margin) == length}
        attested = classes.local[[[*map(ord, margin)] for margin in own]]
        counts = np.array([*own.values()], dtype=np.float64)
        possible, times = _possible(np.flatnonzero(occurrences), length)

        # A cluster is expected if its segments are common, and again if they are so in their slots.
        shares = _shares(occurrences)[possible].prod(axis=1)
        in_slots = (_shares(added(column, counts, symbols)) for column in attested.T)
        shares += np.prod([each[at] for each, at in zip(in_slots, possible.T, strict=True)], axis=0)
        total = max(counts.sum(), _WITH_A_PAIR * stems if length == 2 else 0)
        expected = shares * total / _ALLOWED
        expected[banned[possible[:, :-1], possible[:, 1:]].any(axis=1)] = 0

        costs = strictness * _FOR_A_LONGER_GAP ** (length - 2) * times * costs_of(expected, stems)
        if length == 2:
            costs /= 1 + (np.count_nonzero(counts == 1) / counts.sum() / _SPARSE) ** 2
        windows = np.concatenate([attested, possible]).T.copy()
        yield Clusters(classes, windows, np.concatenate([gains_of(counts, stems), -costs]))


def _shares(counts: Floats) -> Floats:
    flattened = counts**_FLATTENING
    return np.asarray(flattened / flattened.sum())


def _possible(occurring: Ints, length: int) -> tuple[Ints, float]:
    """Rows of the segments that occur, and how many clusters each row stands for."""
    count = len(occurring) ** length
    if count <= _LISTED:
        return occurring[digits(np.arange(count), length, len(occurring))], 1
    return np.random.default_rng(0).choice(occurring, (_LISTED, length)), count / _LISTED
