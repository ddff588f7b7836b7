"""Bans on strings as one automaton, which reads a word with its boundaries a symbol at a time.

Each slot of each ban has a bit in the state, which is set while the ban is matched up to that slot.
Above those are the bits of the machines, for the bans that have a position in the syllable.
"""

from collections.abc import Sequence

import numpy as np

from bufia_asp.factors.features import BOUNDARY, FeatureTable
from bufia_asp.index.arrays import mask_of, masks_of, membership
from bufia_asp.index.bans import Ban, Projection
from bufia_asp.index.containment import advance
from bufia_asp.index.position_machines import END, PositionMachine
from bufia_asp.index.subsets import SubsetConstruction

VIOLATED = -1
_REMEMBERED_BITS = 1 << 30
_BITS_OF_OVERHEAD = 4000
"""What Python spends on a state, beside its own bits."""


class Scanner:
    """A word begins with `step(0, 0)`, and ends with another step on the boundary, symbol 0."""

    def __init__(
        self, bans: Sequence[Ban], symbols: int, noted: Sequence[Ban] = (), violable: bool = False
    ) -> None:
        """The bans that are `noted` have positions. Their matches are followed, but not fatal.

        Nor are those of the others, if they are `violable`: each only sets its bit of `last`.
        """
        placed = [ban for ban in bans if ban.placement]
        bans = [ban for ban in bans if not ban.placement]
        self._symbols = symbols
        everything = (1 << symbols) - 1
        self._suits = _columns([mask for ban in bans for mask in ban.classes], symbols)
        self._skips = _columns([m for ban in bans for m in (*ban.skips(), everything)], symbols)

        widths = np.array([len(ban.classes) for ban in bans], dtype=np.int64)
        owners = np.repeat(np.arange(len(bans)), widths)
        self.bits = len(owners)
        self._first = mask_of(np.diff(owners, prepend=-1) > 0)
        self.last = mask_of(np.diff(owners, append=len(bans)) > 0)

        def slots_of(chosen: list[bool]) -> int:
            return mask_of(np.array(chosen, dtype=bool)[owners])

        self._fatal = self.last & slots_of([not (ban.required or violable) for ban in bans])
        self._machines: list[tuple[int, PositionMachine]] = []
        self.of_machines = 0
        """The bits of the machines whose matches are fatal."""
        for number, machine in enumerate(map(PositionMachine, [*placed, *noted])):
            self._machines.append((self.bits, machine))
            if number < len(placed):
                self._fatal |= 1 << self.bits + END
                self.of_machines |= (1 << machine.bits) - 1 << self.bits
            self.bits += machine.bits
        self._slots = (1 << len(owners)) - 1
        self._requirements = [
            slots_of([ban.required and ban.constraint == constraint for ban in bans])
            for constraint in {ban.constraint for ban in bans if ban.required}
        ]
        projections = [ban.projection for ban in bans]
        self._tiers = {
            tier: slots_of([other == tier for other in projections]) for tier in set(projections)
        }
        self._kept: dict[tuple[int, int], list[int]] = {}
        self._always_kept = _columns([bans[owner].tier for owner in owners.tolist()], symbols)
        self.alike_on_the_left = _alike_on_the_left(list(self._tiers), symbols)
        self._looks_around = bool(self._requirements) or any(t.contexts for t in self._tiers)

    def step(self, state: int, symbol: int) -> int:
        """The next state, or `VIOLATED`, from which there is no way back."""
        if state == VIOLATED:
            return VIOLATED
        if not self._looks_around:
            return self._read(state, symbol, self._always_kept[symbol])
        # Above its bits, the state holds a left neighbour, and a symbol that awaits its right one.
        memory, matched = divmod(state, 1 << self.bits)
        begun = memory > 0
        held, before = divmod(memory - 1, self._symbols) if begun else (0, 0)
        if held:
            on_tier = self._on_tier(before, held)[symbol]
            matched, before = self._read(matched, held, on_tier), self.alike_on_the_left[held]
            if matched == VIOLATED:
                return VIOLATED
        outcomes = self._on_tier(before, symbol)
        if len(outcomes) > 1:
            held = symbol
        else:
            matched, held, before = (
                self._read(matched, symbol, outcomes[0]),
                0,
                self.alike_on_the_left[symbol],
            )
        ended = begun and symbol == 0
        if matched == VIOLATED or (ended and not self._all_met(matched)):
            return VIOLATED
        return (1 + held * self._symbols + before) << self.bits | matched

    def read_between(self, matched: int, before: int, symbol: int, after: int) -> int:
        """The slots that are matched after a symbol whose neighbours are known, or `VIOLATED`."""
        outcomes = self._on_tier(before, symbol)
        return self._read(matched, symbol, outcomes[after if len(outcomes) > 1 else 0])

    def _read(self, matched: int, symbol: int, on_tier: int) -> int:
        """`on_tier` has the slots whose tiers keep this symbol. The others skip it."""
        suits, skips = self._suits[symbol] & on_tier, self._skips[symbol] | ~on_tier
        before = matched
        matched = advance(matched << 1 | self._first, matched & self._slots, suits, skips)
        for first, machine in self._machines:
            matched |= machine.step(before >> first & (1 << machine.bits) - 1, symbol) << first
        if matched & self._fatal:
            return VIOLATED
        for slots in self._requirements:
            if matched & slots & self.last:
                matched |= slots  # States need not differ in how a requirement was met.
        return int(matched)

    def _all_met(self, matched: int) -> bool:
        return all(matched & slots & self.last for slots in self._requirements)

    def _on_tier(self, before: int, symbol: int) -> list[int]:
        """The slots whose tiers keep a symbol, for each right neighbour; once, if all agree."""
        if (before, symbol) not in self._kept:
            after = np.arange(self._symbols if self._looks_around else 1)
            neighbours = np.full_like(after, before), np.full_like(after, symbol), after
            outcomes = [0] * len(after)
            for tier, slots in self._tiers.items():
                for right in np.flatnonzero(tier.keeps(*neighbours, self._symbols)):
                    outcomes[right] |= slots
            self._kept[before, symbol] = outcomes if len(set(outcomes)) > 1 else outcomes[:1]
        return self._kept[before, symbol]


class LazyAutomaton:
    """Judges one word at a time, building the deterministic automaton as words need it."""

    def __init__(self, bans: Sequence[Ban], table: FeatureTable) -> None:
        self._scanner = Scanner(bans, len(table.symbols))
        self._numbers = table.numbers
        self._room = _REMEMBERED_BITS // (self._scanner.bits + _BITS_OF_OVERHEAD)
        self._subsets = self._afresh()

    def accepts(self, segments: Sequence[str]) -> bool:
        subsets = self._subsets
        if len(subsets.states) > self._room:
            subsets = self._subsets = self._afresh()
        last = subsets.run([*segments, BOUNDARY])
        return subsets.states[last] != VIOLATED and BOUNDARY not in segments

    def _afresh(self) -> SubsetConstruction[int, str]:
        return SubsetConstruction([self._step(0, BOUNDARY)], self._step)

    def _step(self, state: int, symbol: str) -> int:
        known = symbol in self._numbers
        return self._scanner.step(state, self._numbers[symbol]) if known else VIOLATED


def _columns(masks: Sequence[int], symbols: int) -> list[int]:
    """For each symbol, a number with a bit for each mask that holds the symbol."""
    return masks_of(membership(masks, symbols).T)


def _alike_on_the_left(tiers: Sequence[Projection], symbols: int) -> list[int]:
    """For each symbol, the first one that no context tells from it as a left neighbour."""
    lefts = [left for tier in tiers for _, left, _ in tier.contexts]
    first: dict[int, int] = {}
    return [
        first.setdefault(column, symbol) for symbol, column in enumerate(_columns(lefts, symbols))
    ]
