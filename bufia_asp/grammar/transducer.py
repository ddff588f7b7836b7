"""A grammar of pairs as a weighted transducer, whose cheapest path gives the surface form."""

import heapq
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import members
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.grammar.language import Language
from bufia_asp.index.bans import Ban
from bufia_asp.index.scanner import VIOLATED, Scanner
from bufia_asp.index.subsets import SubsetConstruction

_FOR_A_CHANGE = 0.01
"""What breaks ties: the fewest changes, and then those that the table lists first."""

_State = tuple[int, int]
"""The state of the scanner that counts violations, and of the one that only rejects."""


class Output(NamedTuple):
    symbols: tuple[int, ...]
    """The pairs, by their numbers in the table."""
    licit: bool


def pair_table_of(grammar: Language) -> PairTable:
    if not isinstance(grammar.table, PairTable):
        raise BufiaError("underlying forms need a grammar of pairs; learn one with --model pairs")
    return grammar.table


def symbols_by_underlying(table: PairTable) -> dict[str, list[int]]:
    """The numbers of the pairs that each underlying segment has, and those of the insertions."""
    symbols: dict[str, list[int]] = {NOTHING: []}
    for number, (underlying, _) in enumerate(table.pairs, 1):
        symbols.setdefault(underlying, []).append(number)
    return symbols


class Transducer:
    """A soft constraint costs its weight, and a hard one more than all the soft ones can."""

    def __init__(self, grammar: Language) -> None:
        self.table = pair_table_of(grammar)
        self.symbols = symbols_by_underlying(self.table)
        constraints = [constraint for _, constraint in grammar.negative.entries]
        counted = [ban for ban in grammar.bans if _can_be_counted(ban)]
        others = [ban for ban in grammar.bans if not _can_be_counted(ban)]
        if grammar.score or any(constraints[ban.constraint].soft for ban in others):
            raise BufiaError(
                "the choice of a surface form cannot weigh score lines, or soft constraints with "
                "require, include or syllables; make them hard, or delete them"
            )
        weights = [1 if each.weight is None else each.weight for each in constraints]
        soft = sum(weight for weight, each in zip(weights, constraints, strict=True) if each.soft)
        self.hard = limits.WORD_LENGTH * (1 + soft)
        self._weights = [
            w if c.soft else self.hard for w, c in zip(weights, constraints, strict=True)
        ]
        self._counting = Scanner(counted, len(self.table.symbols), violable=True)
        self._rejecting = Scanner(others, len(self.table.symbols))
        self._ban_at = [ban for ban in counted for _ in ban.classes]
        self.states: SubsetConstruction[_State, int] = SubsetConstruction([], self._step)
        self.states.number(self._step((0, 0), 0))
        self.arc = cache(self._arc)
        self.final_cost = cache(self._final_cost)

    def best(self, underlying: Sequence[str]) -> Output:
        """Dijkstra's algorithm, over the places of the form and the states."""
        Node = tuple[float, int, int, tuple[int, ...]]  # Cost, segments left, state and symbols.
        waiting: list[Node] = [(self._violations(0), len(underlying), 0, ())]
        seen = set()
        while True:
            cost, left, state, symbols = heapq.heappop(waiting)
            if left < 0:
                return Output(symbols, cost < self.hard)
            if (left, state) in seen:
                continue
            seen.add((left, state))
            ways = [(symbol, left) for symbol in self.symbols[NOTHING]]
            if left:
                ways += [(symbol, left - 1) for symbol in self.symbols[underlying[-left]]]
            else:
                heapq.heappush(waiting, (cost + self.final_cost(state), -1, state, symbols))
            for symbol, still_left in ways:
                following, more = self.arc(state, symbol)
                heapq.heappush(waiting, (cost + more, still_left, following, (*symbols, symbol)))

    def _arc(self, state: int, symbol: int) -> tuple[int, float]:
        following = self.states.run([symbol], state)
        rank = symbol - len(self.table.base.segments)
        # The ranks of all a word's changes together count for less than one more change.
        for_rank = rank / len(self.table.symbols) / limits.WORD_LENGTH
        change = _FOR_A_CHANGE * (1 + for_rank) if rank > 0 else 0
        return following, self._violations(following) + change

    def _final_cost(self, state: int) -> float:
        matched, rejecting = self._step(self.states.states[state], 0)
        return self._weight_of(matched) + (self.hard if rejecting == VIOLATED else 0)

    def _violations(self, state: int) -> float:
        return self._weight_of(self.states.states[state][0])

    def _weight_of(self, matched: int) -> float:
        """Of what ends here. The instances of a constraint on the same nodes count once."""
        bans = (self._ban_at[slot] for slot in members(matched & self._counting.last))
        violations = {(ban.constraint, ban.shape) for ban in bans}
        return sum(self._weights[constraint] for constraint, _ in violations)

    def _step(self, state: _State, symbol: int) -> _State:
        matched, rejecting = state
        under_way = matched & ~self._counting.last
        return self._counting.step(under_way, symbol), self._rejecting.step(rejecting, symbol)


def _can_be_counted(ban: Ban) -> bool:
    """Whether a violation is known as soon as its last symbol is read."""
    return not (ban.required or ban.contexts or ban.placement)
