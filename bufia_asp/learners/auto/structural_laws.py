"""Laws under a model other than the successor model.

The search proposes what the words lack, or all but lack. A law is expected often enough.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.arrays import Floats
from bufia_asp.index.violations import all_violations
from bufia_asp.index.window_index import WindowIndex
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.representations.model import Space
from bufia_asp.search.assembly import TierSearch
from bufia_asp.search.recounting import absent_subfactors
from bufia_asp.search.strategy import Strategy
from bufia_asp.statistics.standards import Standards
from bufia_asp.statistics.structure_null import DrawnViolations, StructureNull

_MOST_LITERALS = 3
"""In all the classes of a law. Each one more multiplies the factors that are searched."""
_FACTORS_TRIED = 100_000
"""Roughly. They have many shapes, so this stands in for the number of classes."""
_LAWS_WITH_EXCEPTIONS = 3
"""One law may use up so small a part of the exceptions that all laws together may have."""


def laws_under(
    blank: CompiledGrammar,
    tier: Tier,
    words: Corpus,
    null: StructureNull,
    space: Space,
    standards: Standards,
) -> list[Constraint]:
    """The strongest first. `blank` is a grammar with the table, the settings and the model.

    The evidence is the null model's witnesses, but a law must hold of all the distinct `words`.
    """
    standards = standards.among(_FACTORS_TRIED)
    budget = standards.rejected * len(words)
    candidates: dict[Factor, None] = {}
    for tolerance in sorted({0, int(budget / _LAWS_WITH_EXCEPTIONS)}):
        candidates |= dict.fromkeys(_absent(blank, tier, words, space, tolerance))
    factors = list(candidates)
    bans = blank.bans_of(tier, factors)
    shuffles = null.violations(bans, len(factors))
    real = all_violations(words, bans)
    observed, means = real.totals(len(factors)), null.counts(shuffles).mean(axis=0)
    literals = np.array([factor.size - factor.width for factor in factors], dtype=np.int64)
    costs = standards.cost(literals) + standards.exception * observed * len(null.words) / len(words)

    laws: list[Constraint] = []
    rejected: set[int] = set()
    unexplained = means
    waiting = set(np.flatnonzero(unexplained > costs).tolist())
    while waiting:
        best = max(sorted(waiting), key=lambda number: unexplained[number] - costs[number])
        waiting.remove(best)
        exceptions = set(real.words[real.constraints == best].tolist())
        if unexplained[best] <= costs[best] or len(rejected | exceptions) > budget:
            continue
        rejected |= exceptions
        expected = round(float(means[best] * null.scale), 1)
        tolerance = int(observed[best])
        laws.append(Constraint(factors[best], expected=expected, tolerance=tolerance or None))
        unexplained = unexplained - means * _explained_by(best, shuffles)
    return laws


def _absent(
    blank: CompiledGrammar, tier: Tier, words: Corpus, space: Space, tolerance: int
) -> Sequence[Factor]:
    mask = blank.mask(tier)
    widest = max((shape.width for shape in space.shapes), default=0)
    settings = replace(blank.settings, ignore=tolerance, d=widest + _MOST_LITERALS)
    types = replace(words, words=replace(words.words, counts=()))
    search = TierSearch(blank.table, mask, space, settings, Strategy())
    windows = WindowIndex(types, mask)
    found = list(search.on(windows))
    if windows.overcounts(space.shapes, tolerance):
        while wider := absent_subfactors(blank, types, space, found):
            found = [wider.get(factor, factor) for factor in found]
    return found


def _explained_by(law: int, shuffles: Sequence[DrawnViolations]) -> Floats:
    """For each candidate, the share of its violations that are this law's in another guise.

    Those show as shuffled words that break both, beyond the words that would by coincidence.
    """
    _, served, drawn, found = next(each for each in shuffles if each.constraints[law])
    count, words = len(served), len(drawn.corpus)
    breaks_law = np.zeros(words, dtype=bool)
    breaks_law[found.words[found.constraints == law]] = True
    both = np.bincount(found.constraints, breaks_law[found.words], count)
    together = both / np.maximum(np.bincount(found.constraints, minlength=count), 1)
    coincidence = breaks_law.mean()
    shares = (together - coincidence) / max(1 - coincidence, 1 / words)
    return np.where(served, np.maximum(shares, 0), 0)
