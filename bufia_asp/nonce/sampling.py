"""Drawing words from a language: exactly where its automaton fits, and by rejection beyond."""

from collections.abc import Iterator, Sequence

import numpy as np

from bufia_asp.base import clock
from bufia_asp.base.clock import NEVER
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import code_of
from bufia_asp.index.arrays import Bools, Floats, Ints, membership
from bufia_asp.index.automata import Automaton
from bufia_asp.index.subsets import TooLarge
from bufia_asp.languages.conditions import Builder, Conditions, Part

Template = tuple[int, ...]
"""A class for each segment of a word."""

_ENUMERATED = 50_000
_FRUITLESS = 200_000
LARGEST_BATCH = 20_000


class Sampler:
    """Words that are in all the `kept` languages, and in none of the `broken` ones."""

    def __init__(
        self,
        table: FeatureTable,
        kept: Sequence[Conditions],
        broken: Sequence[Conditions],
        builder: Builder,
        deadline: float = NEVER,
    ) -> None:
        self.deadline = deadline
        self.table = table
        self.kept = kept
        self.broken = broken
        self.exact = True
        """Whether the automaton has just those words, or whether some must be sifted out."""
        self.automaton = Automaton.of_all_words(len(table.segments))
        for language in broken:
            self._narrow(builder, language.parts(), inside=False)
        # The widest tier says the most about a word, so it has first call on the room.
        parts = [part for language in kept for part in language.parts()]
        for part in sorted(parts, key=self._symbols_seen, reverse=True):
            self._narrow(builder, [part], inside=True)

    def _narrow(self, builder: Builder, parts: Sequence[Part], inside: bool) -> None:
        try:
            other = builder.of(parts)
            other = other if inside else ~other
            is_first = len(self.automaton) == 1 and self.automaton.final[0]
            self.automaton = other if is_first else builder.both(self.automaton, other)
        except TooLarge:
            self.exact = False

    def _symbols_seen(self, part: Part) -> int:
        return len(self.table.symbols) if isinstance(part, Automaton) else part[0].tier.bit_count()

    def words(self, template: Template, batch: int, random: np.random.Generator) -> Iterator[str]:
        """Distinct codes in random order, until there are no more or none turns up."""
        member = membership(template, len(self.table.symbols))[:, 1:]
        ways = _ways(self.automaton, member)
        if ways[0][0] <= _ENUMERATED:
            rows = _every(self.automaton, member, ways)
            yield from self._sift(rows[np.argsort(random.random(len(rows)))])
            return
        seen: set[str] = set()
        fruitless = 0
        while fruitless < _FRUITLESS:
            rows = _draw(self.automaton, member, ways, random.random((len(member), batch)))
            fresh = [code for code in dict.fromkeys(self._sift(rows)) if code not in seen]
            seen.update(fresh)
            yield from fresh
            fruitless = 0 if fresh else fruitless + batch
            batch = min(2 * batch, LARGEST_BATCH)
            if clock.is_past(self.deadline):
                self.exact = False
                return

    def proposals(
        self, template: Template, batch: int, random: np.random.Generator, bigrams: Floats
    ) -> tuple[list[str], Floats]:
        """Words drawn by the product of their bigrams, with the log of that product."""
        member = membership(template, len(self.table.symbols))[:, 1:]
        rows = _draw_by_bigrams(
            self.automaton, member, bigrams, random.random((len(member), batch))
        )
        codes = self._sift(rows)
        symbols = np.array([*map(ord, "".join(codes))], dtype=np.int64)
        symbols = symbols.reshape(len(codes), len(template) + 2)
        return codes, np.log(bigrams[symbols[:, :-1], symbols[:, 1:]]).sum(axis=1)

    def _sift(self, rows: Ints) -> list[str]:
        codes = [code_of(row) for row in (rows + 1).tolist()]
        if self.exact or not codes:
            return codes
        good = np.ones(len(codes), dtype=bool)
        for language in self.kept:
            good &= language.accepts(codes, self.table)
        for language in self.broken:
            good &= ~language.accepts(codes, self.table)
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
        columns.append(_picked(later[automaton.moves[states]] * allowed, throws))
        states = automaton.moves[states, columns[-1]]
    return np.column_stack(columns)


def _draw_by_bigrams(automaton: Automaton, member: Bools, bigrams: Floats, dice: Floats) -> Ints:
    """`bigrams` has the probability of each symbol after each; the boundary is symbol 0."""
    segments = np.arange(member.shape[1])
    # For each position, state and segment: the weight of all the ways to go on with that segment.
    weights: list[Floats] = []
    ending = automaton.final[:, None] * bigrams[1:, 0]
    for allowed in member[::-1]:
        weights.insert(0, ending[automaton.moves, segments] * allowed)
        ending = weights[0] @ bigrams[1:, 1:].T
    if not weights[0][0].any():
        return np.zeros((0, len(member)), dtype=np.int64)
    states = previous = np.zeros(dice.shape[1], dtype=np.int64)
    columns = []
    for here, throws in zip(weights, dice, strict=True):
        columns.append(_picked(here[states] * bigrams[previous, 1:], throws))
        states, previous = automaton.moves[states, columns[-1]], columns[-1] + 1
    return np.column_stack(columns)


def _picked(weights: Floats, throws: Floats) -> Ints:
    """A column for each row, by its weight."""
    totals = np.cumsum(weights, axis=1)
    return np.asarray((totals > throws[:, None] * totals[:, -1:]).argmax(axis=1))
