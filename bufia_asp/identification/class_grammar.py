"""The grammar of a language whose class and width are known."""

from dataclasses import replace

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.features import BOUNDARY_BIT, WB, FeatureTable, members
from bufia_asp.factors.shapes import SUCCESSOR, string
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.identification.writing import ClassConstraint, grammar_of
from bufia_asp.index.packed import TierModel
from bufia_asp.languages.conditions import is_plain
from bufia_asp.notation.tiers import Constraint
from bufia_asp.subregular.evidence import ClassDecision
from bufia_asp.subregular.forbidden import ForbiddenFactors
from bufia_asp.subregular.regular import RegularLanguage


def grammar_in_class(
    regular: RegularLanguage, decision: ClassDecision, model: TierModel
) -> CompiledGrammar:
    """Bans of the decided width, by one relation on one tier. This may raise `TooLarge`."""
    assert decision.k is not None
    columns = decision.tier or decision.automaton.columns
    given = regular.language
    if isinstance(given, CompiledGrammar) and _is_in_class(given, model, decision.k):
        hard = [[each for each in tier.constraints if not each.soft] for tier in given.tiers]
        return replace(given.with_constraints(hard), claims=(), score=(), learner=None)

    def segments(groups: int) -> int:
        own = regular.mask([group - 1 for group in members(groups & ~BOUNDARY_BIT)])
        return own if groups & BOUNDARY_BIT else own & ~BOUNDARY_BIT

    found = ForbiddenFactors(decision.automaton, columns, model.relation == SUCCESSOR).general()
    bans = [ClassConstraint(model, tuple(map(segments, classes))) for classes in found]
    return grammar_of(bans, regular.table, {})


def opened(grammar: CompiledGrammar, table: FeatureTable) -> CompiledGrammar:
    """The grammar over just these segments, and open: one more stood for all the others."""
    others = grammar.table.everything & ~table.everything

    def renamed(bundle: Bundle) -> Bundle:
        mask = grammar.table.extension(bundle)
        if mask & BOUNDARY_BIT:
            return bundle
        if not mask & others:
            return table.listing(mask)
        lacking = table.everything & ~mask & ~BOUNDARY_BIT
        return table.listing(lacking)._replace(complement=True) if lacking else Bundle((f"-{WB}",))

    def reworded(constraint: Constraint) -> Constraint:
        bundles = tuple(map(renamed, constraint.factor.bundles))
        return constraint._replace(factor=constraint.factor._replace(bundles=bundles))

    tiers = tuple(
        tier._replace(bundle=renamed(tier.bundle), constraints=(*map(reworded, tier.constraints),))
        for tier in grammar.tiers
    )
    return replace(grammar, table=table, tiers=tiers, open=True)


def _is_in_class(grammar: CompiledGrammar, model: TierModel, k: int) -> bool:
    shapes = [string(width, model.relation) for width in range(1, k + 1)]
    return grammar.syllable_tier is None and all(
        is_plain(ban) and ban.tier == model.tier and ban.shape in shapes
        for ban in grammar.hard_bans
    )
