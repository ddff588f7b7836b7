"""The grammar of a language whose class and width are known.

The search runs as it does on a word list, but takes its windows from the language's automaton.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.features import BOUNDARY_BIT, WB, FeatureTable, members
from bufia_asp.factors.shapes import SUCCESSOR, Shape, string
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.identification.writing import ClassConstraint, grammar_of
from bufia_asp.index.packed import Classes, TierModel
from bufia_asp.index.subsets import SubsetConstruction, TooLarge
from bufia_asp.index.window_index import Windows
from bufia_asp.languages.conditions import is_plain
from bufia_asp.notation.tiers import Constraint
from bufia_asp.representations.strings import Precedence, Successor
from bufia_asp.search.assembly import TierSearch
from bufia_asp.search.strategy import Strategy
from bufia_asp.settings import Settings
from bufia_asp.subregular.evidence import Decision
from bufia_asp.subregular.regular import RegularLanguage

_BEFORE, _AFTER = -1, -2
"""The states before the first boundary, and after the last."""


def grammar_in_class(
    regular: RegularLanguage, decision: Decision, model: TierModel
) -> CompiledGrammar:
    """Bans of the decided width, by one relation on one tier. This may raise `TooLarge`."""
    assert decision.k is not None
    columns = decision.tier or decision.automaton.columns
    given = regular.language
    if isinstance(given, CompiledGrammar) and _is_in_class(given, model, decision.k):
        hard = [[each for each in tier.constraints if not each.soft] for tier in given.tiers]
        return replace(given.with_constraints(hard), claims=(), score=(), learner=None)
    table = _table_of_groups(regular)
    tier = BOUNDARY_BIT + sum(2 << column for column in columns)

    def segments(groups: int) -> int:
        own = regular.mask([group - 1 for group in members(groups & ~BOUNDARY_BIT)])
        return own if groups & BOUNDARY_BIT else own & ~BOUNDARY_BIT

    found = _absent(table, model._replace(tier=tier), decision)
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


def _table_of_groups(regular: RegularLanguage) -> FeatureTable:
    """Each group is a segment. It has a feature of its own, and those that its members share."""
    numbers = range(len(regular.groups))
    features = {f"={own}": "".join("-+"[own == n] for n in numbers) for own in numbers}
    for feature, row in zip(regular.table.features, regular.table.rows, strict=True):
        values = [{row[symbol - 1] for symbol in group} for group in regular.groups]
        features[feature] = "".join(each.pop() if len(each) == 1 else "0" for each in values)
    return FeatureTable.of(map(str, numbers), features.items())


def _absent(table: FeatureTable, model: TierModel, decision: Decision) -> Iterator[Classes]:
    assert decision.k is not None
    is_local = model.relation == SUCCESSOR
    # Every segment follows one boundary and precedes the other, so precedence needs neither.
    tier = model.tier if is_local else model.tier & ~BOUNDARY_BIT
    try:
        settings = Settings(k=decision.k, n=1, boundaries=is_local)
        word_model = Successor() if is_local else Precedence()
        space = word_model.space(Corpus.of_codes([], table), settings)
        search = TierSearch(table, tier, space, settings, Strategy())
        factors = list(search.on(_AutomatonWindows(decision, tier, is_local)))
    except BufiaError:
        raise TooLarge from None
    for factor in factors:
        classes = [table.extension(bundle) & tier for bundle in factor.bundles]
        classes[1:-1] = [mask & ~BOUNDARY_BIT for mask in classes[1:-1]]
        if all(classes):  # No word has a boundary inside it.
            yield tuple(classes)


class _AutomatonWindows:
    """The substrings of a language's words. Its subsequences, if it is piecewise, are its words."""

    def __init__(self, decision: Decision, tier: int, is_local: bool) -> None:
        self.automaton = decision.automaton
        self.symbols = np.array(list(members(tier)))
        start = self.automaton.live | {_BEFORE} if is_local else frozenset([0])
        self.subsets = SubsetConstruction([start], self._step)
        self.rows = [np.zeros((1, 0), dtype=np.int64)]
        self.reached = np.zeros(1, dtype=np.int64)

    def __call__(self, shape: Shape) -> Windows:
        while len(self.rows) <= shape.width:
            self._widen()
        rows = self.rows[shape.width]
        return Windows(rows, np.ones(len(rows), dtype=np.int64))

    def _widen(self) -> None:
        if len(self.reached) * len(self.symbols) > limits.POSITIVE_WINDOWS:
            raise TooLarge
        distinct, places = np.unique(self.reached, return_inverse=True)
        moves = [
            [self.subsets.run([s], n) for s in self.symbols.tolist()] for n in distinct.tolist()
        ]
        targets = np.array(moves, dtype=np.int64).reshape(-1, len(self.symbols))[places]
        is_possible = np.array([bool(states) for states in self.subsets.states])
        shorter, last = np.nonzero(is_possible[targets])
        self.rows.append(np.column_stack([self.rows[-1][shorter], self.symbols[last]]))
        self.reached = targets[shorter, last]

    def _step(self, states: frozenset[int], symbol: int) -> frozenset[int]:
        automaton = self.automaton
        inside = states & automaton.live
        if symbol:
            return automaton.live.intersection([automaton.moves[s][symbol - 1] for s in inside])
        begun = {0} if _BEFORE in states else set()
        ended = {_AFTER} if any(automaton.final[state] for state in inside) else set()
        return frozenset(begun | ended)
