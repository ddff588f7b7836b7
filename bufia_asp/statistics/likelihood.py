"""The likelihood of a lexicon under some rules, as their weights change.

Places that are alike under every lookback are one *case*. A *table* has a row for each history of
one lookback, and a column for each next symbol.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from bufia_asp.factors.features import FeatureTable
from bufia_asp.index.arrays import Floats, Ints, added, in_32_bits
from bufia_asp.statistics.lbfgs import descended
from bufia_asp.statistics.rule_search import FoundRule, RuleClasses, RuleSearch
from bufia_asp.statistics.softmax import Lookback, Weights, cases_of

_GREATEST_SUM = 60
"""Beyond it, a sum of weights would overflow in single precision."""
_ROUNDING = 1e-4
"""This share of a rule's count is added to its variance, lest rounding make that negative."""


class Cases:
    """The places of a run."""

    def __init__(self, run: Ints, table: FeatureTable, lookbacks: Sequence[Lookback]) -> None:
        self.lookbacks = lookbacks
        self.histories: list[Ints] = []
        self.observed: list[Floats] = []
        """A table of counts for each lookback."""
        symbols = len(table.symbols)
        by_place = []
        for lookback in lookbacks:
            histories, rows = lookback.histories(run, table)
            observed = added(rows * symbols + run[1:], None, len(histories) * symbols)
            self.histories.append(histories)
            self.observed.append(observed.reshape(-1, symbols))
            by_place.append(in_32_bits(rows))
        cases, examples = cases_of(by_place, len(run) - 1)
        self.rows = [rows[examples] for rows in by_place]
        """For each lookback, the history of each case."""
        self.repeats = np.bincount(cases).astype(np.float32)
        self.cells = len(examples) * symbols


class RuleGroup:
    """The rules that share a lookback."""

    def __init__(self, lookback: Lookback, search: RuleSearch, rows: Ints) -> None:
        self.lookback = lookback
        self.search = search
        self._cases = _indicators(rows[:, None], len(search.histories)).T
        self.keep(np.zeros((0, len(lookback.steps) + 1), dtype=np.int64), np.zeros(0))

    def keep(self, candidates: Ints, weights: Floats) -> None:
        """Have just these rules."""
        self.candidates = candidates
        self.weights = weights
        self._targets = self.search.targets(candidates).astype(np.float32)
        self._met = self.search.environments(candidates)
        self._by_rule = csr_array(self._met, dtype=np.float32)
        self._by_history = self._by_rule.T
        self.observed = self._gathered(self.search.observed)

    def add(self, found: Sequence[FoundRule]) -> None:
        """A rule that it has already only changes its weight."""
        weights = dict(zip(map(tuple, self.candidates), self.weights, strict=True))
        for candidate, weight in found:
            weights[tuple(candidate)] = weights.get(tuple(candidate), 0) + weight
        self.keep(np.array(list(weights)), np.array(list(weights.values())))

    def sums(self) -> Weights:
        """The table of what its rules add."""
        return np.asarray(
            self._by_history @ (self.weights.astype(np.float32)[:, None] * self._targets)
        )

    def table_of(self, by_case: Weights) -> Weights:
        return np.asarray(self._cases @ by_case)

    def gradient(self, by_case: Weights) -> Floats:
        """How much more often each rule is expected to fire than it does."""
        return self._gathered(self.table_of(by_case)) - self.observed

    def hessian(self, by_case: Weights) -> Floats:
        """The covariances of its rules, as if the cases of one history were all alike."""
        expected = self.table_of(by_case)
        rules, histories = self._by_rule.nonzero()
        # A row for each rule in each history, with what is expected of its target there.
        fired = (expected[histories] * self._targets[rules]).astype(np.float64)
        due = np.zeros_like(self._met)
        due[rules, histories] = fired.sum(axis=1)
        both = np.zeros((len(due), len(due)))
        ends = np.searchsorted(rules, np.arange(len(due) + 1))
        for rule in range(len(due)):
            own = slice(ends[rule], ends[rule + 1])
            shared = self._met[rule:, histories[own]] @ fired[own]
            both[rule, rule:] = both[rule:, rule] = (shared * self._targets[rule:]).sum(axis=1)
        scaled = due / np.sqrt(self.search.totals)
        return np.asarray(both - scaled @ scaled.T)

    def _gathered(self, table: Weights | Floats) -> Floats:
        """For each rule, the sum of the cells in which it fires."""
        return np.asarray(((self._by_rule @ table) * self._targets).sum(axis=1, dtype=np.float64))


class Likelihood:
    """`prior` is the precision of a Gaussian prior on each weight. It begins with no rules."""

    def __init__(self, cases: Cases, classes: RuleClasses, prior: float) -> None:
        self.classes = classes
        self.prior = prior
        self._repeats = cases.repeats
        parts = zip(cases.lookbacks, cases.histories, cases.observed, cases.rows, strict=True)
        self.groups = [
            RuleGroup(lookback, RuleSearch(classes, histories, observed), rows)
            for lookback, histories, observed, rows in parts
        ]
        *starts, total = np.cumsum([0, *map(len, cases.histories)])
        self._histories = _indicators(np.column_stack(cases.rows) + starts, total)
        self._update()

    @property
    def weights(self) -> Floats:
        return np.concatenate([group.weights for group in self.groups])

    def add_rules(self, bar: float, most: int) -> None:
        """To each group in turn, up to `most` rules that gain at least `bar` for each literal."""
        for number, group in enumerate(self.groups):
            expected = group.table_of(self._expected).astype(np.float64)
            if found := group.search.best(expected, bar, most):
                group.add(found)
                self._sums[number] = group.sums()
                self._predict()

    def take_rules(self, other: "Likelihood") -> None:
        """Have the rules of one with the same lookbacks and classes."""
        for group, theirs in zip(self.groups, other.groups, strict=True):
            group.keep(theirs.candidates, theirs.weights)
        self._update()

    def reweigh(self, steps: int) -> None:
        self._set(descended(self._objective, self.weights, self._covariance(), steps))

    def prune(self, most: int, least_loss: float) -> None:
        """Drop the rule that is least missed, and let others make up for it, again and again.

        The loss is told from the Hessian, as by Hassibi & Stork's Optimal Brain Surgeon.
        """
        weights, covariance = self.weights, self._covariance()
        kept = np.ones(len(weights), dtype=bool)
        while len(left := np.flatnonzero(kept)) > 1:
            losses = (weights[left] ** 2 / covariance[left, left] / 2).astype(np.float32)
            if len(left) <= most and losses.min() > least_loss:
                break
            least = left[losses.argmin()]
            related = np.flatnonzero(covariance[least])
            block = slice(related[0], related[-1] + 1)
            shift = covariance[least, block] / covariance[least, least]
            weights[block] -= weights[least] * shift
            covariance[block, block] -= np.outer(shift, covariance[least, block])
            kept[least] = False
        for group, own in self._slices():
            group.keep(group.candidates[kept[own]], weights[own][kept[own]])
        self._update()

    def counts(self, group: RuleGroup) -> tuple[Floats, Weights]:
        """A group's tables of what is observed and of what is expected."""
        return group.search.observed, group.table_of(self._expected)

    def _slices(self) -> list[tuple[RuleGroup, slice]]:
        """Where each group's rules stand among all."""
        ends = np.cumsum([len(group.weights) for group in self.groups]).tolist()
        return [
            (group, slice(end - len(group.weights), end))
            for group, end in zip(self.groups, ends, strict=True)
        ]

    def _covariance(self) -> Floats:
        """The inverse of the Hessian, with nothing between the rules of different groups."""
        covariance = np.zeros((len(self.weights), len(self.weights)))
        for group, own in self._slices():
            hessian = group.hessian(self._expected)
            hessian += np.diag(self.prior + _ROUNDING * group.observed)
            covariance[own, own] = np.linalg.inv(hessian)
        return covariance

    def _set(self, weights: Floats) -> None:
        if not np.array_equal(weights, self.weights):
            for group, own in self._slices():
                group.weights = weights[own]
            self._update()

    def _update(self) -> None:
        self._sums = [group.sums() for group in self.groups]
        self._predict()

    def _predict(self) -> None:
        """Work out how often each symbol is expected in each case."""
        sums = self._histories @ np.concatenate(self._sums)
        odds = np.exp(sums.clip(-_GREATEST_SUM, _GREATEST_SUM, out=sums), out=sums)
        self._normalisers = np.einsum("ij->i", odds)
        odds *= (self._repeats / self._normalisers)[:, None]
        self._expected = odds

    def _objective(self, weights: Floats) -> tuple[float, Floats]:
        """Minus the log of the likelihood and the prior, and its gradient."""
        self._set(weights)
        observed = np.concatenate([group.observed for group in self.groups])
        normalisers = (self._repeats * np.log(self._normalisers, dtype=np.float64)).sum()
        loss = normalisers - weights @ observed + self.prior * weights @ weights / 2
        gradient = np.concatenate([group.gradient(self._expected) for group in self.groups])
        return float(loss), gradient + self.prior * weights


def _indicators(columns: Ints, width: int) -> "csr_array[np.float32]":
    """A sparse matrix with 1 in the columns that each row names."""
    ones = np.ones(columns.size, dtype=np.float32)
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    return csr_array((ones, columns.ravel(), starts), shape=(len(columns), width))
