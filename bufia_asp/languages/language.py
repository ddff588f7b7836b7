"""The language of a string grammar: one automaton for each tier, and their product."""

import time
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from bufia_asp.base import limits
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable, members
from bufia_asp.factors.shapes import PRECEDENCE, links, string
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.index.violations import Ban
from bufia_asp.languages.automata import Automaton, TooLarge, automaton_of, product

Part = tuple[Ban, ...]
_FEW_GAPS = 12


class Builder:
    """Builds automata over one alphabet within the limits, and remembers them."""

    def __init__(self, symbols: int, seconds: float, cells: int = limits.AUTOMATON_CELLS) -> None:
        self.symbols = symbols
        self.deadline = time.monotonic() + seconds
        self.cells = cells
        self._remembered = lru_cache(maxsize=32)(self._build)

    def of(self, parts: Sequence[Part]) -> Automaton:
        """The words that contain no ban of these parts."""
        automaton = self._remembered(tuple(parts))
        if automaton is None:
            raise TooLarge
        return automaton

    def both(self, a: Automaton, b: Automaton) -> Automaton:
        return product(a, b, self.deadline, self.cells)[0]

    def _build(self, parts: tuple[Part, ...]) -> Automaton | None:
        try:
            if len(parts) > 1:
                return self.both(self.of(parts[:-1]), self.of(parts[-1:])).minimal()
            return automaton_of(parts[0] if parts else (), self.symbols, self.deadline, self.cells)
        except TooLarge:
            return None


def parts_of(bans: Iterable[Ban]) -> list[Part]:
    """The bans by tier, smallest tier first. Gaps make automata large, so they come apart."""
    local: dict[int, list[Ban]] = {}
    gapped = []
    for ban in dict.fromkeys(ban._replace(constraint=0) for ban in bans):
        if PRECEDENCE in (links(ban.shape) or ()):
            gapped.append(ban)
        else:
            local.setdefault(ban.tier, []).append(ban)
    parts = [tuple(local[tier]) for tier in sorted(local, key=int.bit_count)]
    return parts + [tuple(gapped[i : i + _FEW_GAPS]) for i in range(0, len(gapped), _FEW_GAPS)]


def common_table(*grammars: Grammar) -> FeatureTable:
    """All their segments. If none has a table, one more stands for those that none mentions."""
    segments = dict.fromkeys(s for grammar in grammars for s in grammar.table.segments)
    if all(grammar.open for grammar in grammars):
        others = (chr(code) for code in (*range(120, 96, -1), *range(0x4E00, 0x5E00)))
        segments[next(other for other in others if other not in segments)] = None
    return FeatureTable.of(segments)


def bans_over(grammar: Grammar, table: FeatureTable) -> list[Ban]:
    """The grammar's bans over a larger alphabet. It rejects the segments that it lacks."""
    if grammar.open:
        return grammar.over(table).hard_bans
    numbers = [table.numbers[symbol] for symbol in grammar.table.symbols]

    @cache
    def moved(mask: int) -> int:
        return sum(1 << numbers[symbol] for symbol in members(mask))

    lacking = table.everything & ~moved(grammar.table.everything)
    bans = [
        Ban(ban.constraint, moved(ban.tier) | lacking, ban.shape, tuple(map(moved, ban.classes)))
        for ban in grammar.hard_bans
    ]
    return bans + [Ban(-1, table.everything, string(1), (lacking & ~BOUNDARY_BIT,))] * bool(lacking)
