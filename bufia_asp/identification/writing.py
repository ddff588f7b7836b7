"""Classes on tiers, as a grammar."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import chain
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.packed import Classes, TierModel
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.tiers.discovery import named_tiers
from bufia_asp.wording.naming import natural_bundle


class ClassConstraint(NamedTuple):
    """A constraint before it is worded."""

    model: TierModel
    classes: Classes
    required: bool = False


def grammar_of(
    statements: Iterable[ClassConstraint], table: FeatureTable, named: Mapping[int, Tier]
) -> CompiledGrammar:
    """`named` holds the tiers that the user gave, by their symbols."""
    by_tier: dict[int, list[Constraint]] = {}
    for model, classes, required in statements:
        bundles = tuple(natural_bundle(table, mask, model.tier) for mask in classes)
        factor = Factor(chain(*model.links(classes)), bundles)
        by_tier.setdefault(model.tier, []).append(Constraint(factor, required=required))

    masks = sorted(by_tier, key=lambda mask: (-mask.bit_count(), mask))
    tiers = {table.everything: Tier(), **named}
    found = [mask for mask in masks if mask not in tiers]
    notes = dict.fromkeys(found, "")
    tiers |= zip(found, named_tiers(table, notes), strict=True)
    filled = [tiers[mask]._replace(constraints=tuple(by_tier[mask])) for mask in masks]
    return CompiledGrammar(table, tuple(filled) or (Tier(),)).claiming([])
