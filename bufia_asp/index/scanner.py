"""Bans on strings as one nondeterministic automaton, whose state is a set of bits.

Each slot of each ban has a bit, which is set while the ban is matched up to that slot.
"""

from collections.abc import Sequence

import numpy as np

from bufia_asp.factors.features import BOUNDARY, FeatureTable
from bufia_asp.factors.lattice import membership
from bufia_asp.factors.shapes import PRECEDENCE, links
from bufia_asp.index.violations import Ban

VIOLATED = -1
_REMEMBERED_BITS = 1 << 30


class Scanner:
    def __init__(self, bans: Sequence[Ban], symbols: int) -> None:
        classes, waiting, first, last = [], [], [], []
        everything = (1 << symbols) - 1
        for ban in bans:
            relations = [*(links(ban.shape) or ()), None]
            for slot, (mask, relation) in enumerate(zip(ban.classes, relations, strict=True)):
                classes.append(mask)
                waiting.append(everything if relation == PRECEDENCE else everything & ~ban.tier)
                first.append(slot == 0)
                last.append(relation is None)
        self.bits = len(classes)
        self._suits = _columns(classes, symbols)
        self._waits = _columns(waiting, symbols)
        [self._first], [self._last] = _columns(first, 1), _columns(last, 1)

    def step(self, state: int, symbol: int) -> int:
        advanced = (state << 1 | self._first) & self._suits[symbol]
        return VIOLATED if advanced & self._last else advanced | state & self._waits[symbol]


class _State(dict[str, "_State"]):
    """A state of the scanner that remembers where each symbol leads."""

    __slots__ = ("acceptor", "bits")

    def __init__(self, acceptor: "Acceptor", bits: int) -> None:
        self.acceptor = acceptor
        self.bits = bits

    def __missing__(self, symbol: str) -> "_State":
        self[symbol] = state = self.acceptor.follow(self.bits, symbol)
        return state


class Acceptor:
    """Judges one word at a time, building the deterministic automaton as words need it."""

    def __init__(self, bans: Sequence[Ban], table: FeatureTable) -> None:
        self._scanner = Scanner(bans, len(table.symbols))
        self._numbers = table.numbers
        self._room = _REMEMBERED_BITS // (self._scanner.bits + 4000)
        self._states: dict[int, _State] = {}
        self._start = self.follow(0, BOUNDARY)

    def follow(self, bits: int, symbol: str) -> _State:
        known = bits != VIOLATED and symbol in self._numbers
        bits = self._scanner.step(bits, self._numbers[symbol]) if known else VIOLATED
        if bits not in self._states:
            if len(self._states) > self._room:
                for state in self._states.values():
                    state.clear()
                self._states = {self._start.bits: self._start}
            self._states[bits] = _State(self, bits)
        return self._states[bits]

    def accepts(self, segments: Sequence[str]) -> bool:
        state = self._start
        for segment in segments:
            state = state[segment]
        return state[BOUNDARY].bits != VIOLATED and BOUNDARY not in segments


def _columns(masks: Sequence[int], symbols: int) -> list[int]:
    """For each symbol, a number with a bit for each mask that holds the symbol."""
    packed = np.packbits(membership(masks, symbols).T, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]
