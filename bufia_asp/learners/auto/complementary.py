"""Complementary distribution: like segments, of which one stands just where the other does not."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.names import standard_literals
from bufia_asp.factors.shapes import string
from bufia_asp.index.arrays import Bools, Floats, mask_of
from bufia_asp.learners.auto.pair_kinds import PairKinds, Proposal
from bufia_asp.statistics.shuffling import CONSONANT

_LARGEST = 3
"""The greatest size of the class that is the context. A larger one may fit by accident."""
_ALIKE = 3
"""The most features in which two counterparts may differ, as allophones are alike."""
_KEPT = ("+nasal", "+labial", "+dorsal")
"""Consonants that differ in these are no counterparts. Agreement is what parts them."""
_MANY = 3
"""It takes so many pairs, unless one feature parts them. With so many, the context may also be a
class with one segment more or less."""
_OVERLAP = 0.03
"""The greatest share of their tokens that two counterparts may have in the same contexts. It
leaves room for loans and slips."""


def distributions(pairs: PairKinds) -> Iterator[Proposal]:
    """For each contrast, the best law about what stands before its two sides, and after them."""
    cells = pairs.square(pairs.gaps.values([0, 1])), pairs.observed, pairs.in_all_words
    for is_before in (True, False):
        values, observed, in_all_words = cells if is_before else (each.T for each in cells)
        for one, other in _counterparts(pairs, observed):
            for may_change in [False, True][: 1 + (one.sum() >= _MANY)]:
                context, size = _context(pairs, values @ one - values @ other, may_change)
                cases = [(context, one), (~context, other)]
                cases = [(beside, _widened(pairs, own, beside @ values)) for beside, own in cases]
                halves = [beside @ values @ segments for beside, segments in cases]
                exceptions = sum(beside @ in_all_words @ segments for beside, segments in cases)
                if exceptions <= pairs.gaps.standards.most_exceptions:
                    # Each half must be worth a law. The more pairs, the less it is a coincidence.
                    worth = (min(halves) > pairs.cost(size)) * sum(halves) * one.sum()
                    yield Proposal(worth, "Allophony", partial(_factor, pairs, cases, is_before))
                    break


def _counterparts(pairs: PairKinds, observed: Floats) -> Iterator[tuple[Bools, Bools]]:
    """Two classes whose members pair off, and differ in the same features, as b β and d ð do."""
    table, kinds = pairs.table, pairs.neighbours.null.kinds
    plus, minus = (pairs.rows([table.literals[s + name] for name in table.features]) for s in "+-")
    values = (plus - minus).T
    kept = pairs.rows([standard_literals(table).get(each, 0) for each in _KEPT])
    kept *= kinds == CONSONANT
    likeness = np.vstack([kinds, kept]).T.tolist()
    tokens = observed.sum(axis=0)
    common = np.flatnonzero(tokens > pairs.cost(_LARGEST))
    shares = (observed[:, common] / tokens[common]).T
    overlaps = np.array([np.minimum(shares, own).sum(axis=1) for own in shares])

    contrasts = {}
    for first, second in common[np.argwhere(overlaps <= _OVERLAP)].tolist() if len(common) else ():
        contrast = np.sign(values[first] - values[second]).tolist()
        differences = {(feature, sign) for feature, sign in enumerate(contrast) if sign}
        if likeness[first] == likeness[second] and 0 < len(differences) <= _ALIKE:
            contrasts[first, second] = frozenset(differences)
    for shared in dict.fromkeys(contrasts.values()):
        # A pair may differ in one feature more, as d ð does.
        alike = [pair for pair, own in contrasts.items() if own >= shared and len(own - shared) < 2]
        one, other = (np.isin(range(len(kinds)), side) for side in zip(*alike, strict=True))
        count = min(one.sum(), other.sum())
        if (count >= _MANY or (count > 1 and len(shared) == 1)) and not (one & other).any():
            yield one, other


def _context(pairs: PairKinds, gains: Floats, may_change: bool) -> tuple[Bools, int]:
    """The class that gains most, and its size."""
    word = pairs.neighbours.classes
    members, sizes = word.member[word.sizes <= _LARGEST], word.sizes[word.sizes <= _LARGEST]
    of_a_change = may_change * np.where(members, -gains, gains) - pairs.cost(_LARGEST)
    worths = members @ gains + np.maximum(0, of_a_change.max(axis=1)) - pairs.cost(sizes)
    best = int(worths.astype(np.float32).argmax())
    context = members[best].copy()
    if of_a_change[best].max() > 0:
        context[of_a_change[best].argmax()] ^= True
    return context, int(sizes[best])


def _widened(pairs: PairKinds, segments: Bools, gains: Floats) -> Bools:
    """The natural class with these segments that gains most, if one gains as much as they do."""
    word = pairs.neighbours.classes
    having = word.member[:, segments].all(axis=1) & ~word.has_boundary
    choices = np.vstack([segments, word.member[having]])
    sizes = np.append(_LARGEST, word.sizes[having])
    return np.asarray(choices[(choices @ gains - pairs.cost(sizes)).astype(np.float32).argmax()])


def _factor(pairs: PairKinds, cases: list[tuple[Bools, Bools]], is_before: bool) -> Factor:
    """Each case has a context, and the segments that are banned beside it."""
    factors = []
    for case in cases:
        bundles = tuple(pairs.vocabulary.bundle(mask_of(each)) for each in case)
        factors.append(Factor(string(2), bundles if is_before else bundles[::-1]))
    return factors[0]._replace(others=(factors[1],))
