"""Drawing words from a language: exactly where its automaton fits, and by rejection beyond."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.lattice import Bools, Floats, Ints, membership
from bufia_asp.factors.words import Corpus, code_of
from bufia_asp.index.violations import Ban, first_violations
from bufia_asp.languages.automata import Automaton, TooLarge
from bufia_asp.languages.language import Builder, parts_of

Template = tuple[int, ...]
"""A class for each segment of a word."""

_ENUMERATED = 50_000
_FRUITLESS = 200_000


class Sampler:
    """Words that contain none of the `kept` bans and, if there are `broken` ones, one of those."""

    def __init__(
        self, table: FeatureTable, kept: Sequence[Ban], broken: Sequence[Ban], builder: Builder
    ) -> None:
        self.table = table
        self.kept = kept
        self.broken = broken
        self.exact = True
        self.automaton = builder.of([])
        # The widest tier says the most about a word, so it has first call on the room.
        parts = sorted(parts_of(kept), key=lambda part: -part[0].tier.bit_count())
        for group, wanted in [(parts_of(broken), False), *(([part], True) for part in parts)]:
            before = self.automaton
            with suppress(TooLarge):
                if group:
                    other = builder.of(group)
                    self.automaton = builder.both(before, other if wanted else ~other)
            self.exact &= not group or self.automaton is not before

    def words(self, template: Template, batch: int, chance: np.random.Generator) -> Iterator[str]:
        """Distinct codes in random order, until there are no more or none turns up."""
        member = membership(template, len(self.table.symbols))[:, 1:]
        ways = _ways(self.automaton, member)
        if ways[0][0] <= _ENUMERATED:
            rows = _every(self.automaton, member, ways)
            yield from self._sift(rows[np.argsort(chance.random(len(rows)))])
            return
        seen: set[str] = set()
        fruitless = 0
        while fruitless < _FRUITLESS:
            rows = _draw(self.automaton, member, ways, chance.random((len(member), batch)))
            fresh = [code for code in dict.fromkeys(self._sift(rows)) if code not in seen]
            seen.update(fresh)
            yield from fresh
            fruitless = 0 if fresh else fruitless + batch
            batch = min(2 * batch, 20_000)

    def _sift(self, rows: Ints) -> list[str]:
        codes = [code_of(row) for row in (rows + 1).tolist()]
        if self.exact or not codes:
            return codes
        corpus = Corpus.of_codes(codes, self.table)
        good = first_violations(corpus, self.kept) < 0
        if self.broken:
            good &= first_violations(corpus, self.broken) >= 0
        return [code for code, is_good in zip(codes, good.tolist(), strict=True) if is_good]


def _ways(automaton: Automaton, member: Bools) -> list[Floats]:
    """Before each segment of the template, the ways to finish from each state."""
    ways = [automaton.final.astype(np.float64)]
    for allowed in member[::-1]:
        ways.insert(0, ways[0][automaton.moves] @ allowed)
    return ways


def _every(automaton: Automaton, member: Bools, ways: Sequence[Floats]) -> Ints:
    rows, states = np.zeros((1, 0), dtype=np.int64), np.zeros(1, dtype=np.int64)
    for allowed, later in zip(member, ways[1:], strict=True):
        row, symbol = np.nonzero(later[automaton.moves[states]] * allowed)
        rows, states = np.column_stack([rows[row], symbol]), automaton.moves[states[row], symbol]
    return rows


def _draw(automaton: Automaton, member: Bools, ways: Sequence[Floats], dice: Floats) -> Ints:
    states = np.zeros(dice.shape[1], dtype=np.int64)
    columns = []
    for allowed, later, throws in zip(member, ways[1:], dice, strict=True):
        totals = np.cumsum(later[automaton.moves[states]] * allowed, axis=1)
        columns.append((totals > throws[:, None] * totals[:, -1:]).argmax(axis=1))
        states = automaton.moves[states, columns[-1]]
    return np.column_stack(columns)
