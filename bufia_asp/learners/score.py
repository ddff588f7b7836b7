"""Giving a grammar its score: weighted rules in a phonologist's words, and the laws' weights."""

import math
from collections.abc import Mapping
from dataclasses import replace

from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.features import BOUNDARY, BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.arrays import Ints, mask_of
from bufia_asp.index.violations import all_violations
from bufia_asp.notation.score_rules import Environment, ScoreRule
from bufia_asp.statistics.runs import distinct_words, run_of
from bufia_asp.statistics.shuffling import CONSONANT, VOWEL, kinds_of
from bufia_asp.tiers.classes import allowed_table
from bufia_asp.wording.naming import natural_bundle, printed_major_classes, unused_name

PENALTY = 0.4
"""A violation costs this many times the log of its constraint's expected over observed count. It
sets how much the constraints count in the score, beside the weighted rules."""
_PSEUDOCOUNT = 2
"""Added to both counts, so that a law without exceptions has a finite weight."""
_DECIMALS_OF_A_WEIGHT = 2
_LONGEST_LIST = 4
"""A longer list of segments gets a class line, since many rules may need it."""


def with_score(grammar: CompiledGrammar, corpus: Corpus, prior: float) -> CompiledGrammar:
    """Its constraints must have their expected counts. Each distinct word counts once."""
    from bufia_asp.statistics.rule_fitting import fitted_rules  # SciPy is slow to import.

    words = Corpus.of_codes(distinct_words(corpus), corpus.table)
    table = allowed_table(grammar.table, grammar.settings)
    tiers = [grammar.mask(tier) for tier in grammar.tiers]
    rules = fitted_rules(words.codes, table, tiers, prior=prior, literals=grammar.settings.n)
    names = _ClassNames(table, kinds_of(table, run_of(words.codes)), grammar.classes)
    grammar = replace(grammar, score=tuple(map(names.worded, rules)), classes=names.classes)
    return _with_penalties(grammar, words, tokens=sum(corpus.types.values()))


def _with_penalties(grammar: CompiledGrammar, words: Corpus, tokens: int) -> CompiledGrammar:
    """Expected counts are of so many tokens, and are scaled down to the distinct `words`."""
    counts = all_violations(words, grammar.bans).totals(len(grammar.entries)).tolist()
    weighted = []
    for (_, constraint), observed in zip(grammar.entries, counts, strict=True):
        expected = (constraint.expected or 0) * len(words) / tokens
        rarity = math.log((expected + _PSEUDOCOUNT) / (observed + _PSEUDOCOUNT))
        weight = round(PENALTY * max(0.0, rarity), _DECIMALS_OF_A_WEIGHT)
        weighted.append(constraint._replace(weight=weight))
    return grammar.with_entries(weighted)


class _ClassNames:
    """Puts lists of segments in words, and gathers the class lines that those need."""

    def __init__(self, table: FeatureTable, kinds: Ints, classes: Mapping[str, Bundle]) -> None:
        self.table = table
        self.classes = dict(classes)
        self._kinds = {
            mask_of(kinds == VOWEL): "Vowel",
            mask_of(kinds == CONSONANT): "Consonant",
        }

    def worded(self, rule: ScoreRule) -> ScoreRule:
        table, (before, tier) = self.table, rule.environment
        on_tier = table.tier(tier)
        before = tuple(self._bundle(table.extension(each) & on_tier, on_tier) for each in before)
        if tier != ANY:
            tier = self._bundle(table.extension(tier), table.everything)
        target = self._bundle(table.extension(rule.target), table.everything)
        return ScoreRule(rule.weight, target, Environment(before, tier))

    def _bundle(self, mask: int, tier: int) -> Bundle:
        bundle = natural_bundle(self.table, mask, tier)
        if mask & BOUNDARY_BIT and bundle.segments:
            inner = self._bundle(mask & ~BOUNDARY_BIT, tier)
            if inner.name and not bundle.name:
                return bundle._replace(name=f"{{{BOUNDARY} {inner.name}}}")
        elif bundle.name in printed_major_classes(self.table):
            self.classes.setdefault(bundle.name, bundle._replace(name=""))
        elif len(bundle.segments) > _LONGEST_LIST:
            return self._named(self.table.listing(mask), self._kinds.get(mask, "Class"))
        return bundle

    def _named(self, listing: Bundle, stem: str) -> Bundle:
        name = next((name for name, own in self.classes.items() if own == listing), None)
        if name is None:
            name = unused_name(stem, [*self.classes, *self.table.segments])
            self.classes[name] = listing
        return listing._replace(name=name)
