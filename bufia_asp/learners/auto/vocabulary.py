"""Keeping to the features that the user allows: `--keep`, `--drop` and `-n`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import Bundle, Dimension
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import feature_called, standard_literals
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.notation.factors import parse_factor
from bufia_asp.notation.terms import Terms
from bufia_asp.notation.tiers import Constraint
from bufia_asp.tiers.classes import allowed_table
from bufia_asp.wording.naming import natural_bundle, printed_major_classes, unused_name
from bufia_asp.wording.reword import reworded_grammar

_LARYNGEAL = ("voice", "constricted_glottis")


class Vocabulary:
    """Reads and writes classes in the allowed features, and remembers the names that it took."""

    def __init__(self, table: FeatureTable, vowels: int, consonants: int) -> None:
        self.table, self.vowels, self.consonants = table, vowels, consonants
        self._terms = Terms(table)
        self._major = {"C": "C", "V": "V"}
        if not printed_major_classes(table):
            for letter, stem, mask in (("C", "Consonant", consonants), ("V", "Vowel", vowels)):
                self._major[letter] = name = unused_name(stem, table.segments)
                self._terms.classes[name] = natural_bundle(table, mask)

    def factor(self, text: str) -> Factor | None:
        """None if the table lacks what the text names. `C` and `V` are always the classes."""
        text = re.sub(r"(?<![^\s({])[CV](?![^\s)}_])", lambda found: self._major[found[0]], text)
        try:
            return parse_factor(text, "a kind of law", self._terms)
        except BufiaError:
            return None

    def groups(self) -> list[Dimension]:
        """The features of place, and those of the larynx, as far as the table has several."""
        laryngeal = (feature_called(name, self.table.features) for name in _LARYNGEAL)
        group = Dimension("Phonation", features=tuple(filter(None, laryngeal)))
        # A glottal stop alone makes no third kind of phonation.
        is_threefold = standard_literals(self.table).get("+constricted_glottis", 0).bit_count() > 1
        if is_threefold and len(group.features) > 1 and group.name not in self.table.features:
            self._terms.dimensions[group.name] = group
        self.factor("[αPlace]")
        return [each for each in self._terms.dimensions.values() if each.features]

    def bundle(self, mask: int, within: int | None = None) -> Bundle:
        """The name of a class, which need only tell it from the other symbols `within`."""
        for letter, major in (("C", self.consonants), ("V", self.vowels)):
            if mask == major and (factor := self.factor(letter)):
                return factor.bundles[0]
        return natural_bundle(self.table, mask, within)

    def declared_in(self, grammar: CompiledGrammar) -> CompiledGrammar:
        """The grammar with a line for each class, group and scale that it uses."""
        text = str(grammar)

        def is_used(name: str) -> bool:
            return bool(re.search(rf"{name}(?![^\W_])", text))

        classes = {name: each for name, each in self._terms.classes.items() if is_used(name)}
        dimensions = {name: each for name, each in self._terms.dimensions.items() if is_used(name)}
        return replace(grammar, classes=classes, dimensions=dimensions)


def worded(grammar: CompiledGrammar) -> CompiledGrammar:
    """Reworded in the allowed features."""
    table = allowed_table(grammar.table, grammar.settings)
    reworded, _ = reworded_grammar(within_limits(grammar).over(table))
    return reworded.over(grammar.table)


def within_limits(grammar: CompiledGrammar) -> CompiledGrammar:
    """A class is listed, if its bundle has a dropped feature or too many literals."""
    return grammar.with_constraints(
        [
            [each for constraint in tier.constraints for each in _listed(constraint, grammar)]
            for tier in grammar.tiers
        ]
    )


def _listed(constraint: Constraint, grammar: CompiledGrammar) -> Iterator[Constraint]:
    table, settings = grammar.table, grammar.settings

    def is_allowed(bundle: Bundle) -> bool:
        features = [literal[1:] for literal in bundle.literals]
        features += [agreement.feature for agreement in bundle.agreements]
        return len(features) <= settings.n and set(features).isdisjoint(settings.drop)

    def allowed(bundle: Bundle) -> Bundle:
        if is_allowed(bundle):
            return bundle
        return table.listing(table.extension(bundle))._replace(index=bundle.index)

    factors = [constraint.factor]
    if any(bundle.agreements and not is_allowed(bundle) for bundle in constraint.factor.bundles):
        factors = constraint.factor.instances(table)
    for factor in factors:
        yield constraint._replace(factor=factor._replace(bundles=(*map(allowed, factor.bundles),)))
