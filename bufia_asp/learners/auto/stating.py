"""From an analysis to the tiers of a grammar, in a phonologist's words and with their counts."""

from dataclasses import replace

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.learners.auto.analysis import Analysis
from bufia_asp.learners.auto.vocabulary import worded
from bufia_asp.learners.exceptions import with_exceptions
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.statistics.standards import FEWEST_EXPECTED, RARE_IF_A_LAW, RARE_ON_A_TIER
from bufia_asp.statistics.string_null import StringNull
from bufia_asp.tiers.discovery import named_tiers

_FEWEST_ON_A_TIER = 15
"""A gap on a tier that the whole list is expected to fill less often seldom shows in another."""


def with_patterns(blank: CompiledGrammar, analysis: Analysis) -> CompiledGrammar:
    """The laws and tendencies, reworded, on the tiers that `blank` has and on those they need."""
    unfilled: dict[int, list[Constraint]] = {}
    for patterns, soft in ((analysis.laws, False), (analysis.tendencies, True)):
        for pattern in patterns:
            own = unfilled.setdefault(pattern.tier, [])
            own += [Constraint(factor, soft=soft) for factor in pattern.factors]
    tiers = [t._replace(constraints=tuple(unfilled.pop(blank.mask(t), ()))) for t in blank.tiers]
    found = [mask for mask in analysis.tiers if mask in unfilled]
    for mask, tier in zip(found, named_tiers(blank.table, dict.fromkeys(found, "")), strict=True):
        # A list of segments is put in words with the laws, in the features that are allowed.
        listed = blank.table.listing(mask & ~BOUNDARY_BIT)
        tiers.append(tier._replace(bundle=listed, constraints=tuple(unfilled[mask])))
    return worded(replace(blank, tiers=tuple(tiers)))


def with_expectations(
    grammar: CompiledGrammar, null: StringNull, searched: StringNull, most: int | None
) -> CompiledGrammar:
    """On each tier the laws and then the tendencies, the most expected first, up to `most`.

    None is kept that is hardly expected at all. As `null` leaves affixes in place, the null
    model of the search has the last word on that.
    """
    count = len(grammar.entries)
    means = null.mean(grammar.bans, count)
    doubtful = [ban for ban in grammar.bans if means[ban.constraint] < FEWEST_EXPECTED]
    evidence = np.maximum(means, searched.mean(doubtful, count))
    counts = zip(
        (means * null.scales(grammar.bans, count)).round(1).tolist(), evidence.tolist(), strict=True
    )
    kept = []
    for tier in grammar.tiers:
        own = [
            constraint._replace(expected=expected)
            for constraint, (expected, weight) in zip(tier.constraints, counts, strict=False)
            if weight >= FEWEST_EXPECTED or not constraint.minimal
        ]
        margins = [each for each in own if each.margin]
        others = sorted(own[len(margins) :], key=lambda each: (each.soft, -(each.expected or 0)))
        kept.append(margins + others[:most])
    return grammar.with_constraints(kept)


def borne_out(grammar: CompiledGrammar, corpus: Corpus) -> CompiledGrammar:
    """Without what holds of the witnesses but not of the list, whose counts the file shows."""
    counted = with_exceptions(grammar, corpus)
    return grammar.with_constraints(
        [[each for each in tier.constraints if _is_rare(each, tier)] for tier in counted.tiers]
    )


def _is_rare(constraint: Constraint, tier: Tier) -> bool:
    observed, expected = constraint.observed or 0, constraint.expected or 0
    if constraint.soft:
        return observed < RARE_ON_A_TIER * expected
    if constraint.margin:
        return True
    is_shallow = bool(tier.name) and expected < _FEWEST_ON_A_TIER
    return observed <= RARE_IF_A_LAW * expected and not is_shallow
