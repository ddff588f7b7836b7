"""Classes on tiers, as a grammar."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.conjunctions import Term, cheapest
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT, WB, FeatureTable
from bufia_asp.factors.names import kinds_of_syllable
from bufia_asp.factors.shapes import chain
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.packed import Classes, TierModel
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.tiers.discovery import named_tiers
from bufia_asp.wording.naming import natural_bundle

_SYLLABLE = "σ"
_ANY_SEGMENT = Bundle((f"-{WB}",))


class ClassConstraint(NamedTuple):
    """A constraint before it is worded."""

    model: TierModel
    classes: Classes
    required: bool = False
    name: str = ""


def grammar_of(
    statements: Iterable[ClassConstraint], table: FeatureTable, named: Mapping[int, Tier]
) -> CompiledGrammar:
    """`named` holds the tiers that the user gave, by their symbols."""
    of_syllables = bool(kinds_of_syllable(table)) and _SYLLABLE not in table.numbers
    bundle_of = _syllable_bundle if of_syllables else natural_bundle
    by_tier: dict[int, list[Constraint]] = {}
    for model, classes, required, name in statements:
        if of_syllables:  # No boundary stands inside a word, so `[]` there is any syllable.
            inner = (mask & ~BOUNDARY_BIT or mask for mask in classes[1:-1])
            classes = (classes[0], *inner, classes[-1])[: len(classes)]
        bundles = tuple(bundle_of(table, mask, model.tier) for mask in classes)
        factor = Factor(chain(*model.links(classes)), bundles)
        by_tier.setdefault(model.tier, []).append(Constraint(factor, name, required=required))

    masks = sorted(by_tier, key=lambda mask: (-mask.bit_count(), mask))
    tiers = {table.everything: Tier(), **named}
    found = [mask for mask in masks if mask not in tiers]
    notes = dict.fromkeys(found, "")
    tiers |= zip(found, named_tiers(table, notes), strict=True)
    filled = [tiers[mask]._replace(constraints=tuple(by_tier[mask])) for mask in masks]
    classes_named = {_SYLLABLE: _ANY_SEGMENT} if of_syllables else {}
    return CompiledGrammar(table, tuple(filled) or (Tier(),), classes=classes_named).claiming([])


def _syllable_bundle(table: FeatureTable, mask: int, tier: int) -> Bundle:
    """A syllable is named by its weight and stress, even where its symbol would be shorter."""
    if mask == table.everything & ~BOUNDARY_BIT:
        return _ANY_SEGMENT._replace(name=_SYLLABLE)
    literals = [Term(literal, own, 1) for literal, own in table.literals.items()]
    found = None if mask & BOUNDARY_BIT else cheapest(literals, mask, tier, len(table.features))
    return table.bundle(term.text for term in found) if found else natural_bundle(table, mask, tier)
