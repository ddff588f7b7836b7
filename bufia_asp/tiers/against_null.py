"""Scoring a tier against the null model: its segments avoid each other, however far apart."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from bufia_asp.base.memory import cached_method
from bufia_asp.factors.names import standard_literals
from bufia_asp.index.arrays import Bools, Floats, Ints, distinct_classes, mask_of
from bufia_asp.statistics.gain import gain, tendency_merits
from bufia_asp.statistics.runs import BOUNDARY_NUMBER, pair_counts, pairs_within, projected, thinned
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.statistics.shuffling import CONSONANT, OTHER, VOWEL
from bufia_asp.statistics.standards import (
    LARGEST_IN_A_TENDENCY,
    RARE_ON_A_TIER,
    Standards,
)
from bufia_asp.tiers.classes import TierClasses
from bufia_asp.tiers.finding import Segments, TierScorer, segments_of

_CLASSES, _SCORED_PAIRS, _EXPLAINED_PAIRS, _NEUTRAL_SETS, _SEEDS = 80, 4, 8, 60, 5
"""Bounds on the work: the classes and pairs of a tier, the sets of neutral vowels, the seeds."""
_CLASSES_TRIED = 1000
"""Roughly, on all the tiers that are proposed."""
_OF_A_LAW = 0.5
"""A pair needs this share of a law's evidence, as the tier's laws may be stronger than it is."""
_LEFT_OUT = 0.1
"""A tier of some vowels or of some consonants lacks at least this share of their tokens."""
_ALIKE = 0.66
"""Two tiers are much alike if they have this share of their tokens in common."""
_LAWLIKE = 0.02
"""A pair is all but absent if it occurs at most this share of the times that are expected."""
_A_GAP = 0.1
"""A pair that occurs at most this share of those times has a narrower law within it."""
_PROPER_CLASS = 0.8
"""What a tier keeps of its score, if features give it and it is not simply V or C."""

_REACHES = (2, 4, 12)
"""Without features, tiers are grown from pairs of segments that are rare within these distances:
about a syllable, a foot and a word."""
_WEAKEST_SEED = 3
"""In nats. A pair that falls short by less may well do so by chance, and is not grown."""
_SYMBOLS_FOR_GROWING = 50_000
"""Growing counts the pairs again for each segment that it tries, so it reads only so many."""
_RARE_CELL = 0.25
"""Two segments avoid each other if they meet at most this share of the times that are expected."""
_COST_OF_A_CELL = 2
"""In nats. A pair gains only beyond this, lest many chance gaps add up to a tier."""
_COST_OF_A_SEGMENT, _COST_FOR_A_WORD = 0.5, 0.001
"""In nats. In a long list any slight tendency is significant, so a segment's cost grows with it."""


class RarePair(NamedTuple):
    """Two classes that seldom meet on a tier, in this order or in `either_order`."""

    first: int
    second: int
    either_order: bool
    size: int
    observed: float
    expected: float
    merit: float

    def is_lawlike(self, standards: Standards) -> bool:
        is_absent = self.observed <= _LAWLIKE * self.expected
        return is_absent and bool(self.expected > standards.among(_CLASSES_TRIED).cost(self.size))


class AgainstNull(TierScorer):
    def __init__(self, sample: WeightedSample, classes: TierClasses, standards: Standards) -> None:
        """`classes` are those of the whole word."""
        super().__init__(classes.table)
        self.sample, self.null, self.classes = sample, sample.null, classes
        self.standards = standards._replace(law=_OF_A_LAW * standards.among(_CLASSES_TRIED).law)
        self.vowels, self.consonants, others = (
            frozenset(np.flatnonzero(self.null.kinds == kind).tolist())
            for kind in (VOWEL, CONSONANT, OTHER)
        )
        self.breaks = others - segments_of(standard_literals(self.table).get("+tone", 0))
        # A segment that is too rare to gain anything is not tried while growing.
        least = _COST_FOR_A_WORD * len(self.null.words)
        self._common = frozenset(np.flatnonzero(self.null.frequencies > least).tolist())
        self._kept: list[Segments] = [self.segments]
        # Two segments that a harmony keeps out of one word cannot meet on any other tier.
        self._may_meet = np.ones((self.null.alphabet, self.null.alphabet), dtype=bool)

    def proposals(self) -> list[Segments]:
        """A feature's class, its vowels or its consonants, or the vowels without neutral ones.

        Each comes with and without the morpheme breaks, which may end a harmony.
        """
        features = [segments_of(mask) for mask in self.table.literals.values()]
        sets = [self.vowels, self.consonants]
        for within in (self.vowels, self.consonants, self.segments):
            sets += [feature & within for feature in features]
        member = self.classes.member
        counts = member.sum(axis=1)
        are_vowels = ~member[:, self.null.kinds != VOWEL].any(axis=1)
        neutral = np.flatnonzero(are_vowels & (counts > 1) & (counts < len(self.vowels) / 2))
        sets += [self.vowels - segments_of(self.classes.masks[n]) for n in neutral[:_NEUTRAL_SETS]]
        distinct = [each for each in dict.fromkeys(sets) if self._is_distinct(each)]
        return [tier for each in distinct for tier in (each, each | self.breaks)]

    def next_seed(self, grown: Sequence[Segments]) -> Segments | None:
        """The two segments that most avoid each other at a distance, and are on no tier yet."""
        if not self.table.bare or len(grown) == _SEEDS:
            return None
        deficits = self._distant_deficits
        for tier in grown:
            deficits[np.ix_([*tier], [*tier])] = 0
        if deficits.max() <= _WEAKEST_SEED:
            return None
        pair = np.unravel_index(deficits.argmax(), deficits.shape)
        deficits[pair] = 0
        return frozenset(map(int, pair))

    def growth_score(self, seed: Segments, tier: Segments) -> float:
        """The gain of its rare pairs of segments. A blocker turns rare ones into absent ones."""
        if not seed <= tier <= seed | self._common:
            return -np.inf
        real, shuffled = self._thinned_runs
        observed = self._pairs_on(tier, real)
        expected = self._pairs_on(tier, shuffled) * (len(real) / len(shuffled))
        rare = observed <= _RARE_CELL * expected
        rare[np.ix_([*seed], [*seed])] = True
        rare &= expected > _COST_OF_A_CELL
        gains = np.maximum(gain(observed[rare], expected[rare]) - _COST_OF_A_CELL, 0)
        words = len(self.null.words) * len(real) / len(self.null.run)
        cost_of_a_segment = max(_COST_OF_A_SEGMENT, _COST_FOR_A_WORD * words)
        return float(gains.sum()) - cost_of_a_segment * len(tier)

    def score(self, tier: Segments) -> float:
        if len(tier - self.breaks) < 2 or tier in self._kept:
            return 0
        # If it is much like a tier that is kept, only a law can justify it.
        rare = _LAWLIKE if any(self._are_alike(tier, k) for k in self._kept) else RARE_ON_A_TIER
        expected = self.sample.expected_pairs(self.on_tier(tier)) * self._may_meet
        pairs = islice(self._rare_pairs(tier, expected, rare), _SCORED_PAIRS)
        # One strong tendency is a better reason for a tier than several weak ones. Gaps add up.
        total = sum(
            pair.merit / (1 if pair.observed <= _A_GAP * pair.expected else rank)
            for rank, pair in enumerate(pairs, 1)
        )
        is_major = tier - self.breaks in (self.vowels, self.consonants)
        return total if is_major or self.table.bare else total * _PROPER_CLASS

    def keep(self, tier: Segments) -> list[RarePair]:
        """Its rarest pairs. The null model now respects them, so no other tier gets credit."""
        on_tier = self.on_tier(tier)
        before = self.sample.expected_pairs(on_tier) * self._may_meet
        after = before.copy()
        pairs = list(islice(self._rare_pairs(tier, after, RARE_ON_A_TIER), _EXPLAINED_PAIRS))
        shares = np.divide(after, before, out=np.ones_like(after), where=before > 0)
        self.sample.discount_pairs(on_tier, shares)
        self._kept += [tier - self.breaks, tier | self.breaks, tier]
        for pair in pairs:
            first, second = segments_of(pair.first), segments_of(pair.second)
            if pair.either_order and pair.observed == 0 and first | second == tier:
                self._may_meet[np.ix_([*first], [*second])] = False
                self._may_meet[np.ix_([*second], [*first])] = False
        return pairs

    def _rare_pairs(self, tier: Segments, by_symbol: Floats, rare: float) -> Iterator[RarePair]:
        """The strongest pair, again and again. Each lowers what is expected, in `by_symbol`."""
        member, sizes = self._classes_on(tier, by_symbol)
        matrix = member.astype(np.float64)
        together = np.add.outer(sizes, sizes)
        disjoint = matrix @ matrix.T == 0
        observed = matrix @ self._observed(tier) @ matrix.T
        while True:
            expected = matrix @ by_symbol @ matrix.T
            one_way = tendency_merits(observed, expected, together, self.standards, rare)
            both_ways = disjoint * tendency_merits(
                observed + observed.T, expected + expected.T, together, self.standards, rare
            )
            either_order = bool(both_ways.max() > one_way.max())
            merits = both_ways if either_order else one_way
            if merits.max() <= 0:
                return
            first, second = divmod(int(merits.argmax()), len(merits))
            orders = [(first, second), (second, first)] if either_order else [(first, second)]
            for left, right in orders:
                share = observed[left, right] / max(expected[left, right], 1)
                by_symbol[np.ix_(member[left], member[right])] *= share
            yield RarePair(
                mask_of(member[first]),
                mask_of(member[second]),
                either_order,
                size=int(together[first, second]),
                observed=sum(observed[order] for order in orders),
                expected=sum(expected[order] for order in orders),
                merit=float(merits.max()),
            )

    def _classes_on(self, tier: Segments, expected: Floats) -> tuple[Bools, Floats]:
        """The simplest classes of its segments, a row for each, and their sizes."""
        simple = (self.classes.sizes <= LARGEST_IN_A_TENDENCY) & ~self.classes.has_boundary
        member, sizes = self.classes.member[simple], self.classes.sizes[simple]
        if self.table.bare:
            # In place of natural classes: the segments that are rare after one, or before it.
            avoided = self._observed(tier) < _RARE_CELL * expected
            member = np.vstack([avoided, avoided.T, member])
            sizes = np.append(np.ones(2 * len(avoided)), sizes)
        own = self.on_tier(tier - self.breaks)
        own[BOUNDARY_NUMBER] = False
        member = member & own
        chosen = distinct_classes(member)[:_CLASSES]
        return member[chosen], sizes[chosen].astype(np.float64)

    @cached_method
    def _observed(self, tier: Segments) -> Floats:
        return self._pairs_on(tier, self.null.run)

    def _pairs_on(self, tier: Segments, run: Ints) -> Floats:
        return pair_counts(projected(run, self.on_tier(tier)), self.null.alphabet).astype(float)

    @cached_property
    def _thinned_runs(self) -> list[Ints]:
        return [thinned(run, _SYMBOLS_FOR_GROWING) for run in (self.null.run, self.sample.run)]

    @cached_property
    def _distant_deficits(self) -> Floats:
        """For any two segments, how far they fall short of what is expected, at the best reach."""
        observed = pairs_within(self.null.run, self.null.alphabet, _REACHES)
        expected = pairs_within(self.sample.run, self.null.alphabet, _REACHES) * self.sample.scale
        return np.asarray(gain(observed, expected).max(axis=0))

    def _tokens(self, segments: Segments) -> int:
        return int(self.null.frequencies[[*segments]].sum())

    def _are_alike(self, tier: Segments, other: Segments) -> bool:
        return self._tokens(tier & other) > _ALIKE * self._tokens(tier | other)

    def _is_distinct(self, tier: Segments) -> bool:
        """Without a few rare segments, the vowels are still the vowels."""
        major = self.vowels if tier & self.vowels else self.consonants
        return not tier < major or self._tokens(major - tier) > _LEFT_OUT * self._tokens(major)
