"""The forbidden factors of a strictly local or piecewise language (Rogers & Lambert 2019).

The minimal ones are the paths of an automaton without cycles. Here a symbol is a column plus 1,
and 0 is the boundary.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from bufia_asp.base import clock, limits
from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.index.automata import FAR, Automaton
from bufia_asp.index.packed import Classes
from bufia_asp.index.subsets import SubsetConstruction, TooLarge
from bufia_asp.subregular.minimal import MinimalAutomaton

States = frozenset[int]
_Read = tuple[States, frozenset[States]] | None
"""The states after a factor, and after each that is one shorter. None if it cannot be minimal."""

_BEFORE, _AFTER = -1, -2
"""The states before the first boundary, and after the last."""


class ForbiddenFactors:
    """Substrings on the tier of these columns or else, if it is not `local`, subsequences."""

    def __init__(self, automaton: MinimalAutomaton, columns: Sequence[int], local: bool) -> None:
        self.automaton = automaton
        self.local = local
        self.segments = [column + 1 for column in columns]
        # A piecewise language has all the subsequences of its words, as words.
        self.start = automaton.live | {_BEFORE} if local else automaton.live & {0}
        self._step = cache(self._step_of)

    def general(self) -> list[Classes]:
        """Factors whose classes are as large as they may be. They take in every minimal one."""
        kept: list[Classes] = []
        for classes in self._minimal():
            if clock.is_past(self.automaton.deadline):
                raise TooLarge
            if not any(_takes_in(other, classes) for other in kept):
                kept.append(self._widened(classes))
        return kept

    def _minimal(self) -> Iterator[Classes]:
        """Narrowest first. The symbols that lead to one state are one class."""
        symbols = [0, *self.segments] if self.local else self.segments
        subsets: SubsetConstruction[_Read, int]
        subsets = SubsetConstruction([(self.start, frozenset())], self._read)
        most = limits.AUTOMATON_CELLS // 10 // len(symbols)
        moves = subsets.all_moves(symbols, most, self.automaton.deadline)
        is_forbidden = [read is not None and not read[0] for read in subsets.states]
        factors = Automaton(moves, np.array(is_forbidden)).minimal()
        paths: list[tuple[Classes, int]] = [((), 0)]
        for classes, state in paths:  # The list grows as it is read.
            if len(paths) > limits.INSTANCES:
                raise TooLarge
            if factors.final[state]:
                yield classes
            onward: dict[tuple[int, bool], int] = {}
            for symbol, target in zip(symbols, factors.moves[state].tolist(), strict=True):
                if factors.distance[target] < FAR:
                    onward[target, not symbol] = onward.get((target, not symbol), 0) | 1 << symbol
            paths += [((*classes, mask), target) for (target, _), mask in onward.items()]

    def _read(self, read: _Read, symbol: int) -> _Read:
        if read is None or not read[0]:
            return None
        states, shorter = read
        following = self._step(states, symbol)
        subfactors = {self._step(each, symbol) for each in shorter}
        if not (self.local and shorter):
            subfactors.add(states)
        # A factor adds nothing to a subfactor that leads to the same states.
        if states == {_AFTER} or not all(subfactors) or following in subfactors:
            return None
        return following, frozenset(subfactors)

    def _step_of(self, states: States, symbol: int) -> States:
        automaton = self.automaton
        inside = states & automaton.live
        if symbol:
            return automaton.live.intersection([automaton.moves[s][symbol - 1] for s in inside])
        begun = {0} if _BEFORE in states else set()
        ended = {_AFTER} if any(automaton.final[state] for state in inside) else set()
        return frozenset(begun | ended)

    def _widened(self, classes: Classes) -> Classes:
        widened = list(classes)
        for node, mask in enumerate(classes):
            if mask != BOUNDARY_BIT:
                before = self._after(self.start, widened[:node])
                rest = widened[node + 1 :]
                absent = [s for s in self.segments if not self._after(before, [1 << s, *rest])]
                widened[node] = sum(1 << symbol for symbol in absent)
        return tuple(widened)

    def _after(self, states: States, classes: Sequence[int]) -> States:
        for mask in classes:
            states = frozenset().union(*(self._step(states, symbol) for symbol in members(mask)))
        return states


def _takes_in(general: Classes, specific: Classes) -> bool:
    pairs = zip(general, specific, strict=False)
    return len(general) == len(specific) and not any(own & ~other for other, own in pairs)
