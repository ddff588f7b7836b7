"""From examples to the constraints that separate them."""

from collections.abc import Iterable
from typing import NamedTuple

from bufia_asp.base import clock, progress
from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.identification.breadth import Limits
from bufia_asp.identification.candidate_pool import CandidatePool
from bufia_asp.identification.choice import Cover, fewest, greedy, narrow_enough, rejected
from bufia_asp.identification.examples import Examples
from bufia_asp.identification.metrical import MetricalConstraint, metrical_constraints
from bufia_asp.identification.separability import reject, require_disjoint
from bufia_asp.index.packed import TierModel
from bufia_asp.tiers.against_illicit import AgainstIllicit

_PATIENT_ROUNDS = 8
"""After so many rounds every pick is taken, however weak, so that the search ends."""
_WEAKER = 3
"""After a candidate that rejects so many times fewer words than the round's first, search again."""
_TIERS = 6
"""A tier is proposed in each of the first so many rounds."""
_WORDS_FOR_A_TIER = 10
"""Fewer illicit words than this cannot show a further tier."""
_FEATURAL_WIDTH = 4
"""Wider factors of classes are tried only on the words that these cannot reject."""


class Separation(NamedTuple):
    metrical: list[MetricalConstraint]
    choice: Cover
    """The fewest candidates that reject the illicit words which those leave."""
    pool: CandidatePool


def separate(
    examples: Examples,
    limits: Limits,
    likely_tiers: Iterable[int],
    deadline: float,
    *,
    informed: bool = False,
) -> Separation:
    """Constraints that reject every illicit word, and no licit one.

    An `informed` caller has an informant's words. They are no random draws, so what they share is
    no sign of a constraint; and they would refute rash sets only a few words at a time.
    """
    require_disjoint(examples)
    pool = CandidatePool(
        list(examples.licit),
        list(examples.illicit),
        examples.table,
        limits.n,
        widen_several=not informed,
    )
    likely = [TierModel(tier | BOUNDARY_BIT) for tier in likely_tiers if limits.any_tier]
    models = list(dict.fromkeys([*limits.models, *likely]))
    metrical = metrical_constraints(pool, limits)
    left = unexplained = pool.every_word & ~rejected(each.candidate for each in metrical)
    if not pool.table.bare and limits.k > _FEATURAL_WIDTH:
        left = _search(pool, left, models, limits._replace(k=_FEATURAL_WIDTH), deadline)
    left = _search(pool, left, models, limits, deadline)
    while left:
        word = pool.illicit.codes[next(members(left))]
        pool.add_shorter(reject(word, pool, examples, limits, deadline))
        for _, words in greedy(pool, left):
            left ^= words
    candidates = list(pool) if informed else narrow_enough(pool, unexplained)
    choice = fewest(candidates, unexplained, pool.table.everything, deadline)
    return Separation(metrical, choice, pool)


def _search(
    pool: CandidatePool, left: int, models: list[TierModel], limits: Limits, deadline: float
) -> int:
    """Guide the search by the words that are left, round after round. Returns those that remain.

    The tiers that it finds join the `models`.
    """
    rounds = 0
    while left:
        rounds += 1
        worth_a_tier = rounds == 1 or left.bit_count() >= _WORDS_FOR_A_TIER
        if limits.any_tier and len(pool.licit) and rounds <= _TIERS and worth_a_tier:
            tier = TierModel(_best_tier(pool, left, limits.k))
            if tier not in models:
                models.append(tier)
        for model in models:
            progress.report(f"searching: {left.bit_count():,} illicit words are left")
            pool.search(model, left, limits.k)
        for candidate, _ in greedy(pool, left):
            pool.add_shorter(candidate)
        picks = [words for _, words in greedy(pool, left)]
        if not picks or clock.is_past(deadline):
            return left & ~sum(picks)
        for words in picks:
            if rounds > _PATIENT_ROUNDS or _WEAKER * words.bit_count() >= picks[0].bit_count():
                left ^= words
    return left


def _best_tier(pool: CandidatePool, words: int, k: int) -> int:
    """The tier that best tells these illicit words from the licit ones."""
    table, random_share = pool.table, pool.random_words.with_substring
    illicit = [pool.illicit.codes[word] for word in members(words)]
    classes = pool.inventory(table.everything).masks
    return AgainstIllicit(table, pool.licit.codes, illicit, classes, k, random_share).best_tier()
