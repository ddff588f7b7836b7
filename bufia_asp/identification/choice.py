"""Choosing among the candidates: quickly to guide the search, and at last by clingo."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import log
from operator import or_
from typing import NamedTuple

from bufia_asp.base import progress
from bufia_asp.factors.shapes import PRECEDENCE
from bufia_asp.identification.candidate_pool import CandidateConstraint, CandidatePool
from bufia_asp.index.packed import TierModel
from bufia_asp.languages.cover import (
    Coverage,
    coverage_facts,
    greedy_cover,
    irredundant,
    solve_cover,
    undominated,
)

_DECISIVE = 20
"""By how many nats a narrower grammar must explain the illicit words better."""
_MARGIN = 1.2
"""Breadths are rough: one counts as less than another if it is so many times less."""
_HOPELESS = 200
"""Narrowing stops at a grammar that costs so many nats more than the best, and one a word."""
_COST_OF_A_CONSTRAINT = 5
"""In nats, beside those of its symbols."""
_CONFLICTS = 5000
"""A limit on clingo's search that, unlike time, gives the same grammar on every machine."""


class Cover(NamedTuple):
    constraints: list[CandidateConstraint]
    among: Sequence[CandidateConstraint]
    words: int
    """The illicit words that they had to reject."""
    fewest: bool
    """Whether clingo has found no fewer, among those that pruning left to it."""


def rejected(candidates: Iterable[CandidateConstraint]) -> int:
    return reduce(or_, (candidate.rejects for candidate in candidates), 0)


def coverage(candidates: Iterable[CandidateConstraint], words: int) -> Coverage:
    return [candidate.rejects & words for candidate in candidates]


def greedy(
    candidates: Iterable[CandidateConstraint], words: int
) -> list[tuple[CandidateConstraint, int]]:
    """Again and again the candidate that rejects most of the words left, with those words."""
    shortest_first = sorted(candidates, key=lambda candidate: candidate.size)
    picks = greedy_cover(coverage(shortest_first, words))
    return [(shortest_first[number], newly) for number, newly in picks]


def quick_cover(candidates: Sequence[CandidateConstraint], words: int) -> list[CandidateConstraint]:
    """The greedy choice, without what its later members made needless."""
    cover = [candidate for candidate, _ in greedy(candidates, words)]
    return [cover[number] for number in irredundant(range(len(cover)), coverage(cover, words))]


def narrow_enough(pool: CandidatePool, words: int) -> list[CandidateConstraint]:
    """The candidates, without those that the illicit words show to be too broad.

    If no licit word has `a a a`, and every illicit word has `a a a a a a`, then the longer factor
    is the constraint: under the shorter, the other three would be a vast coincidence.
    """
    candidates = list(pool)
    cover = best = quick_cover(candidates, words)
    ceiling = 1.0
    while cover and _cost(cover, pool) < _cost(best, pool) + _HOPELESS + len(pool.illicit):
        if _narrower(cover, best, pool):
            best, ceiling = cover, _MARGIN * _breadth(cover)
        broadest = max(candidate.breadth for candidate in cover)
        candidates = [c for c in candidates if _MARGIN * c.breadth < broadest]
        cover = quick_cover(candidates, words) if not words & ~rejected(candidates) else []

    # Likewise a whole model may be too broad, as precedence is where some segments block.
    by_model: dict[TierModel, list[CandidateConstraint]] = {}
    for candidate in pool:
        if candidate.breadth <= ceiling or candidate.required:
            by_model.setdefault(candidate.model, []).append(candidate)
    enough = {model: own for model, own in by_model.items() if not words & ~rejected(own)}
    alone = {model: quick_cover(own, words) for model, own in enough.items()}
    for model, cover in alone.items():
        if any(_narrower(other, cover, pool) for other in alone.values()):
            del by_model[model]
    return [candidate for own in by_model.values() for candidate in own]


def _narrower(
    cover: Sequence[CandidateConstraint], other: Sequence[CandidateConstraint], pool: CandidatePool
) -> bool:
    """Whether a grammar rejects less than another, and so explains the illicit words far better."""
    at_most = sum(candidate.breadth for candidate in cover)
    rejects_less = _MARGIN * at_most < _breadth(other)
    return rejects_less and _cost(cover, pool) + _DECISIVE < _cost(other, pool)


def _breadth(cover: Sequence[CandidateConstraint]) -> float:
    """About what share of random words a grammar rejects."""
    share = 0.0
    for candidate in cover:
        share += (1 - share) * candidate.breadth
    return max(share, sys.float_info.min)


def _cost(cover: Sequence[CandidateConstraint], pool: CandidatePool) -> float:
    """The nats that spell out a grammar, and pick the illicit words from all that it rejects."""
    spelling = sum(
        _COST_OF_A_CONSTRAINT + candidate.written * log(candidate.model.tier.bit_count())
        for candidate in cover
    )
    return spelling + len(pool.illicit) * log(_breadth(cover))


def fewest(
    candidates: Sequence[CandidateConstraint], words: int, whole: int, deadline: float
) -> Cover:
    """The fewest lines that reject these words: a line for each constraint, and for each tier."""
    rivals = contenders(candidates, words)
    progress.report(f"clingo is choosing among {len(rivals):,} constraints")
    given = [*coverage_facts(coverage(rivals, words)), *_tie_breaking_facts(rivals, whole)]
    chosen = optimal(rivals, [], given, deadline)
    if chosen is None:
        return Cover(quick_cover(candidates, words), candidates, words, False)
    return Cover(chosen, candidates, words, True)


def optimal(
    candidates: Sequence[CandidateConstraint],
    encodings: Sequence[str],
    facts: Iterable[str],
    deadline: float,
) -> list[CandidateConstraint] | None:
    """clingo's choice, where these encodings and facts say what rejects what, if it is proved."""
    models = _models(candidates)
    given = [f"candidate({i},{models[each.model]})." for i, each in enumerate(candidates)]
    chosen, finished = solve_cover(
        ["identification/smallest", *encodings], [*given, *facts], deadline, _CONFLICTS
    )
    if chosen is None or not finished:
        return None
    return [candidates[number] for number in sorted(chosen)]


def contenders(candidates: Sequence[CandidateConstraint], words: int) -> list[CandidateConstraint]:
    """Without those for which another of the same model is no longer, and rejects their words."""
    ranked = sorted(candidates, key=lambda candidate: (candidate.size, candidate.breadth))
    sizes = [candidate.size for candidate in ranked]

    def may_replace(rival: int, number: int) -> bool:
        return sizes[rival] <= sizes[number] and ranked[rival].model == ranked[number].model

    kept = undominated(coverage(ranked, words), may_replace)
    return [ranked[number] for number in kept]


def _tie_breaking_facts(candidates: Sequence[CandidateConstraint], whole: int) -> Iterator[str]:
    for model, number in _models(candidates).items():
        if model.tier != whole:
            yield f"partial({number})."
        if model.relation == PRECEDENCE:
            yield f"gapped({number})."
    for number, candidate in enumerate(candidates):
        yield f"size({number},{candidate.size})."


def _models(candidates: Sequence[CandidateConstraint]) -> dict[TierModel, int]:
    models = dict.fromkeys(candidate.model for candidate in candidates)
    return {model: number for number, model in enumerate(models)}
