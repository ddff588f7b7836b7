"""Weighted constraints on one tier (Hayes & Wilson 2008): fitting them, and choosing more."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from scipy.optimize import minimize

from bufia_asp.base import progress
from bufia_asp.base.greedy import lazy_greedy
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import string
from bufia_asp.index.arrays import Floats, Ints
from bufia_asp.index.boxes import Boxes, box, sums
from bufia_asp.index.window_index import WindowIndex
from bufia_asp.learners.distribution import Distribution
from bufia_asp.learners.learner import Job
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.search.assembly import inventory_of
from bufia_asp.search.climbing import climb
from bufia_asp.search.ranking import require_weighable
from bufia_asp.statistics.gain import gain

_VARIANCE = 1.0
"""Of the Gaussian prior on each weight. More lets the weights fit the words more closely."""
_HEAVIEST = 30
"""The greatest weight. A violation then makes a word some 10^13 times less likely."""
_ROUGH, _FINE = 8, 150
"""The steps of L-BFGS while constraints are still being added, and at the end."""
_LEAST_GRADIENT, _LEAST_PROGRESS = 0.02, 1e-8
"""L-BFGS stops at a smaller slope, or a smaller relative gain. Lower ones take more steps."""
_GROWTH = 0.25
"""A round adds one constraint, and this share of those that are there. More takes fewer fits, but
between two fits the expectations are only adjusted where a constraint falls."""
_FIRST_CLIMBED, _GROWTH_IF_CLIMBING = 8, 0.5
"""The same where each round must climb to its candidates, which makes rounds dearer."""
_DECIMALS_OF_A_WEIGHT = 2
_PSEUDOCOUNT = 0.5
"""Added to what is observed, so that a constraint that is never violated has a finite weight."""


class MaxEntTier:
    """Constraints as rows of classes that end where a window does; `[]` fills them up in front."""

    def __init__(self, job: Job, tier: Tier, feature_order: str) -> None:
        self.settings = job.settings
        self.name = tier.name or "the word"
        self.inventory = inventory = inventory_of(
            job.corpus.table, job.mask(tier), job.settings, feature_order=feature_order
        )
        self.width = max(2, job.settings.k)
        symbols = len(inventory.symbols)
        require_weighable(symbols**self.width)
        index = WindowIndex(job.corpus, inventory.tier_mask)
        words = [inventory.local[group.symbols] for group in index.groups]
        counts = [index.counts[group.words] for group in index.groups]
        self.distribution = Distribution(words, counts, symbols, self.width)
        # After the inventory's classes comes one that is `[]` without the blank.
        classes = np.vstack([inventory.member, np.ones(symbols)])
        self.member = np.column_stack([classes, np.arange(len(classes)) == inventory.empty])
        self.rows = np.zeros((0, self.width), dtype=np.int64)
        self.weights: Floats = np.zeros(0)
        self.chosen: list[Constraint] = []

    def rows_of(self, factors: Sequence[Factor]) -> Ints:
        inventory = self.inventory
        numbers = {mask: number for number, mask in enumerate(inventory.masks)}
        numbers[inventory.tier_mask] = len(inventory)
        rows = [
            [inventory.empty] * (self.width - factor.width)
            + [numbers[inventory.table.extension(b) & inventory.tier_mask] for b in factor.bundles]
            for factor in factors
        ]
        return np.array(rows, dtype=np.int64).reshape(len(rows), self.width)

    def add(self, constraints: Sequence[Constraint]) -> None:
        """Each must come with the weight to start from."""
        self.rows = np.concatenate([self.rows, self.rows_of([c.factor for c in constraints])])
        self.weights = np.append(self.weights, [c.weight or 0 for c in constraints])
        self.chosen += constraints

    def objective(self) -> Callable[[Floats], tuple[float, Floats]]:
        """Minus the log-likelihood and a Gaussian prior, with its gradient, for given weights."""
        boxes = Boxes(self.member, self.rows)
        observed = boxes.sums(self.distribution.observed)
        precision = 1 / _VARIANCE

        def measure(weights: Floats) -> tuple[float, Floats]:
            logs, expected = self.distribution.expected(boxes.spread(weights))
            loss = logs + weights @ observed + precision * weights @ weights / 2
            return float(loss), observed - boxes.sums(expected) + weights * precision

        return measure

    def fit(self, steps: int) -> Floats:
        """Improve the weights, and return the windows that they expect."""
        progress.report(f"weighing {len(self.chosen):,} constraints on {self.name}")
        if not len(self.rows):
            return self.distribution.expected(np.zeros(self.distribution.shape))[1]
        boxes, measure = Boxes(self.member, self.rows), self.objective()
        # In these units the loss curves alike in every direction.
        unit = (boxes.sums(self.distribution.observed) + 1) ** -0.5

        def scaled(x: Floats) -> tuple[float, Floats]:
            loss, gradient = measure(x * unit)
            return loss, gradient * unit

        bounds = [(0, _HEAVIEST / each) for each in unit]
        options: Any = {"maxiter": steps, "gtol": _LEAST_GRADIENT, "ftol": _LEAST_PROGRESS}
        start = self.weights / unit
        best = minimize(scaled, start, method="L-BFGS-B", jac=True, bounds=bounds, options=options)
        self.weights = best.x * unit
        return self.distribution.expected(boxes.spread(self.weights))[1]

    def grow(self, pool: Ints | None, least: float, most: int | None) -> None:
        """Add the candidates of most gain, down to `least`. With no pool, any factor is one."""
        observed = self.distribution.observed
        while most is None or len(self.chosen) < most:
            expected = self.fit(_ROUGH)
            rows, room = pool, 1 + int(_GROWTH * len(self.chosen))
            if rows is None:
                classes = self.member[: len(self.inventory)]
                rows = climb(self.inventory, classes, observed, expected)
                room = _FIRST_CLIMBED + int(_GROWTH_IF_CLIMBING * len(self.chosen))
            room = room if most is None else min(room, most - len(self.chosen))
            if not (new := self._best(rows, expected, least, room)):
                return
            self.add(new)

    def constraints(self) -> tuple[Constraint, ...]:
        """With their final weights. A soft one may lose it and go; a hard one keeps at least 1."""
        self.fit(_FINE)
        weights = self.weights.round(_DECIMALS_OF_A_WEIGHT).tolist()
        pairs = zip(self.chosen, weights, strict=True)
        return tuple(
            c._replace(weight=max(w, 0.0 if c.soft else 1.0)) for c, w in pairs if w or not c.soft
        )

    def _best(self, rows: Ints, expected: Floats, least: float, room: int) -> list[Constraint]:
        rows = self._shortened(rows)
        lengths = self.width - np.cumprod(rows == self.inventory.empty, axis=1).sum(axis=1)
        sizes = lengths + np.append(self.inventory.sizes, 0)[rows].sum(axis=1)
        rows = rows[(lengths <= self.settings.k) & (sizes <= (self.settings.d or sizes))]
        observed = sums(self.member, self.distribution.observed, rows)
        known = {constraint.factor for constraint in self.chosen}
        found = []

        def worth(which: Ints) -> Floats:
            return gain(observed[which], sums(self.member, expected, rows[which]))

        for number in islice(lazy_greedy(len(rows), worth, least), room):
            cells, seen = box(self.member, rows[number]), float(observed[number])
            total = float(expected[cells].sum())
            expected[cells] *= (seen + _PSEUDOCOUNT) / total
            if (factor := self._factor(rows[number])) not in known:
                weight = max(0.0, float(np.log(total / (seen + _PSEUDOCOUNT))))
                found.append(
                    Constraint(factor, weight=weight, soft=seen > 0, expected=round(total, 1))
                )
        return found

    def _shortened(self, rows: Ints) -> Ints:
        """`X[][]` says what `X[-wb]` does, and after a segment `X[]` what `X` does."""
        inventory, rows = self.inventory, rows.copy()
        blank = (rows == inventory.empty) | (rows == len(inventory))
        if (segments := inventory.tier_mask & ~BOUNDARY_BIT) in inventory.masks and self.width > 2:
            twice = blank[:, -1] & blank[:, -2] & ~blank[:, :-2].all(axis=1)
            rows[twice, -2] = inventory.masks.index(segments)
        idle = blank[:, -1] & (self.member[rows[:, -2], 0] == 0)
        rows[idle] = np.insert(rows[idle, :-1], 0, inventory.empty, axis=1)
        return rows

    def _factor(self, row: Ints) -> Factor:
        inventory = self.inventory
        own = row[int((row != inventory.empty).argmax()) :].tolist()
        numbers = [inventory.empty if number == len(inventory) else number for number in own]
        return inventory.factor(string(len(own)), numbers)
