"""What the page's search looks things up in."""

from collections.abc import Sequence
from typing import Any

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.names import feature_spellings, vowels_and_consonants
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.views.report.machines import PageClasses
from bufia_asp.wording.meanings import words_for


def search_index(grammar: CompiledGrammar, classes: PageClasses) -> dict[str, Any]:
    """For each constraint, its instances: for each slot, the class and the literals.

    Also all that a query may call a feature or a class.
    """
    table = grammar.table

    def slot(bundle: Bundle, tier: int) -> tuple[int, Sequence[str]]:
        mask, literals = table.extension(bundle) & tier, bundle.literals
        if bundle.segments or bundle.complement:
            # It is written without literals of its own, and is found by those that are true of it.
            literals = tuple(table.literals_true_of(mask))
        return classes.number(mask), literals if mask else ()

    instances = [
        [
            [slot(bundle, grammar.mask(tier)) for bundle in plain.bundles]
            for plain in constraint.factor.instances(table)
        ]
        for tier, constraint in grammar.entries
    ]
    named = dict(zip("VC", vowels_and_consonants(table) or (), strict=False))
    named |= {name: table.extension(b) for name, b in grammar.classes.items() if not b.variable}
    nouns, adjectives = words_for(table) if table.segments else ([], [])
    terms = {word.text.lower(): word.surely for word in [*adjectives, *nouns]}
    return {
        "instances": instances,
        "features": table.features,
        "abbreviations": list(feature_spellings(table.features).items()),
        "names": [[name, classes.number(mask)] for name, mask in named.items()],
        "terms": [[term, classes.number(mask)] for term, mask in terms.items() if term[0] != "["],
    }
