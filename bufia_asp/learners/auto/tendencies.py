"""Finding pairs of classes that occur, but far less often than the null model expects."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from bufia_asp.index.arrays import Bools, Floats, Ints, added, membership
from bufia_asp.learners.auto.contingency import Contingency
from bufia_asp.learners.auto.laws import Pattern
from bufia_asp.statistics.gain import tendency_merits
from bufia_asp.statistics.standards import LARGEST_IN_A_TENDENCY, Standards

_MOST_CLASSES = 400
"""Only so many of the simplest classes are paired, since the work grows with their square."""
_ONE_SEGMENT = 0.9
"""A class is as good as one segment if that has this share of its tokens."""
_IN_HARMONY = 0.6
"""The least share of a tier's tokens that take part in a harmony. The rest may be neutral."""


class _Tendency(NamedTuple):
    pattern: Pattern
    merit: float


def tendencies_in(tables: Sequence[Contingency], standards: Standards) -> Iterator[Pattern]:
    """The strongest pair in any of the tables, again and again. The null model respects each."""
    # One tendency only weakens the others, so a table that has none is done with.
    while found := [each for table in tables if (each := _strongest(table, standards))]:
        tables = [each.pattern.counts for each in found]
        best = max(found, key=lambda each: each.merit).pattern
        counts, row = best
        within = counts.within(row)
        observed = counts.observed[within].sum()
        narrow = np.count_nonzero(counts.classes.sizes[list(row)])
        expected = counts.expected(narrow=int(narrow), tendencies=True)[within].sum()
        counts.discount(row, observed / expected)
        # What never occurs, and yet is no law, may be an accident.
        if observed:
            yield best


def _strongest(counts: Contingency, standards: Standards) -> _Tendency | None:
    classes = counts.classes
    standards = standards.among(len(classes))
    symbols = len(classes.symbols)
    cells = counts.windows[0] * symbols + counts.windows[1]

    def by_symbol(values: Floats) -> Floats:
        return added(cells, values, symbols**2).reshape(symbols, symbols)

    is_major, of_segments = classes.sizes == 0, ~classes.has_boundary
    major = np.flatnonzero(is_major if classes.is_word else is_major & of_segments)
    is_minor = ~is_major & of_segments & (classes.sizes <= LARGEST_IN_A_TENDENCY)
    if classes.is_word and not classes.table.bare:
        # That one segment is rare in one place says more about the list than about the language.
        tokens = by_symbol(counts.observed).sum(axis=1)
        is_minor &= (classes.matrix * tokens).max(axis=1) < _ONE_SEGMENT * (classes.matrix @ tokens)
    minor = np.flatnonzero(is_minor)
    # Each group of classes, with how many narrow classes it brings to a pair.
    groups = [(major, 0), (minor[:_MOST_CLASSES], 1)]
    observed = by_symbol(counts.observed)
    best, bar = None, 0.0
    for (firsts, narrow_first), (seconds, narrow_second) in product(groups, repeat=2):
        if classes.is_word and narrow_first and narrow_second:
            continue
        left, right = classes.matrix[firsts], classes.matrix[seconds].T
        sizes = np.add.outer(classes.sizes[firsts], classes.sizes[seconds]).astype(np.float64)
        expected = by_symbol(counts.expected(narrow=narrow_first + narrow_second, tendencies=True))
        merits = tendency_merits(
            left @ observed @ right, left @ expected @ right, sizes, standards, counts.rare
        )
        first, second = np.nonzero(merits > bar)
        rows = np.column_stack([firsts[first], seconds[second]])
        admitted = merits[first, second] * counts.admits(rows)
        if not classes.is_word and not counts.symmetric:
            admitted *= rows[:, 0] == rows[:, 1]
        if counts.symmetric:
            admitted *= _are_in_disharmony(counts, rows)
        if admitted.max(initial=0) > bar:
            bar = float(admitted.max())
            best = _Tendency(Pattern(counts, rows[admitted.argmax()].tolist()), bar)
    return best


def _are_in_disharmony(counts: Contingency, rows: Ints) -> Bools:
    """Whether the two classes are on the two sides of a feature, and are much of the tier."""
    classes, table = counts.classes, counts.classes.table
    tokens = classes.matrix @ added(counts.windows[0], counts.observed, len(classes.symbols))
    are_much = tokens[rows].sum(axis=1) >= _IN_HARMONY * tokens[~classes.has_boundary].max()
    if table.bare:
        return np.asarray(are_much)
    plus, minus = (
        membership([table.literals[sign + name] for name in table.features], len(table.symbols))
        for sign in "+-"
    )
    is_plus, is_minus = (classes.matrix @ ~own[:, classes.symbols].T == 0 for own in (plus, minus))
    first, second = rows.T
    are_opposed = (is_plus[first] & is_minus[second]) | (is_minus[first] & is_plus[second])
    return np.asarray(are_much & are_opposed.any(axis=1))
