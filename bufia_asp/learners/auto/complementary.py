"""Complementary distribution: like segments, of which one stands just where the other does not."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import string
from bufia_asp.index.arrays import Bools, Ints, mask_of
from bufia_asp.learners.auto.pair_kinds import PairKinds, Proposal

_LARGEST = 2
"""The greatest size of the class that is the context."""
_ALIKE, _ALIKE_IF_ALONE = 4, 2
"""The most features in which two counterparts may differ, and if there is no other such pair."""
_A_SHARE = 0.15
"""A segment takes part if the law keeps it from this share of the places where it is expected."""


def distributions(pairs: PairKinds) -> Iterator[Proposal]:
    """For each contrast, the best law about what stands before its two sides, and after them."""
    word, null = pairs.neighbours.classes, pairs.neighbours.null
    contexts, sizes = word.member[word.sizes <= _LARGEST], word.sizes[word.sizes <= _LARGEST]
    least = np.maximum(_A_SHARE * null.frequencies, pairs.cost(0) / 4)
    cells = pairs.square(pairs.gaps.values([0, 1])), pairs.in_all_words

    for is_before in (True, False):
        values, in_all_words = cells if is_before else (each.T for each in cells)
        # For each context and segment: what it is worth to ban the segment there, or elsewhere.
        there, elsewhere = contexts @ values, ~contexts @ values
        seen_there, seen_elsewhere = contexts @ in_all_words, ~contexts @ in_all_words
        are_parted = (there > least).T.astype(np.float32) @ (elsewhere > least) > 0
        for firsts, seconds, fewest in _counterparts(pairs, are_parted):
            taking_part = there[:, firsts] > least[firsts]
            taking_part &= elsewhere[:, seconds] > least[seconds]
            one = (there[:, firsts] * taking_part).sum(axis=1)
            other = (elsewhere[:, seconds] * taking_part).sum(axis=1)
            exceptions = (seen_there[:, firsts] + seen_elsewhere[:, seconds]) * taking_part
            is_sound = exceptions.sum(axis=1) <= pairs.gaps.standards.most_exceptions
            is_sound &= np.minimum(one, other) > pairs.cost(_LARGEST)
            is_sound &= taking_part.sum(axis=1) >= fewest
            worths = is_sound * (one + other - pairs.cost(sizes + _LARGEST))
            best = int(worths.astype(np.float32).argmax())
            context, chosen = mask_of(contexts[best]), taking_part[best]
            cases = [
                (context, firsts[chosen]),
                (pairs.table.everything & ~context, seconds[chosen]),
            ]
            yield Proposal(worths[best], "Allophony", partial(_factor, pairs, cases, is_before))


def _counterparts(pairs: PairKinds, among: Bools) -> Iterator[tuple[Ints, Ints, int]]:
    """Pairs of segments that differ in the same few features, as b β and d ð do.

    With them comes how many such pairs a law must have.
    """
    kinds = pairs.neighbours.null.kinds
    literals, features = pairs.table.literals, pairs.table.features
    plus, minus = (pairs.rows([literals[sign + name] for name in features]) for sign in "+-")
    values = (plus - minus).T
    contrasts: dict[tuple[float, ...], list[tuple[int, int]]] = {}
    for first, second in np.argwhere(among & np.equal.outer(kinds, kinds)).tolist():
        difference = np.sign(values[first] - values[second])
        if 0 < np.count_nonzero(difference) <= _ALIKE:
            contrasts.setdefault(tuple(difference), []).append((first, second))
    for contrast, own in contrasts.items():
        firsts, seconds = np.array(own).T
        yield firsts, seconds, 1 if np.count_nonzero(contrast) <= _ALIKE_IF_ALONE else 2


def _factor(pairs: PairKinds, cases: list[tuple[int, Ints]], is_before: bool) -> Factor:
    """Each case has a context, and the segments that are banned beside it."""
    factors = []
    for context, segments in cases:
        classes = context, sum(1 << segment for segment in segments.tolist())
        bundles = tuple(map(pairs.vocabulary.bundle, classes if is_before else classes[::-1]))
        factors.append(Factor(string(2), bundles))
    return factors[0]._replace(others=(factors[1],))
