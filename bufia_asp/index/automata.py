"""Deterministic automata over segments: the language of some bans, and the algebra on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bufia_asp.base import clock, limits, progress
from bufia_asp.index.arrays import Bools, Ints
from bufia_asp.index.bans import Ban
from bufia_asp.index.local_automata import are_many_and_local, local_moves
from bufia_asp.index.scanner import VIOLATED, Scanner
from bufia_asp.index.subsets import SubsetConstruction, TooLarge

FAR = 1 << 40
_WORTH_TELLING = 1000


@dataclass(frozen=True, eq=False)
class Automaton:
    """State 0 is the start. `moves` has a column for each segment, and none for the boundary."""

    moves: Ints
    final: Bools

    @classmethod
    def of_all_words(cls, segments: int) -> "Automaton":
        return cls(np.zeros((1, segments), dtype=np.int64), np.ones(1, dtype=bool))

    def __len__(self) -> int:
        return len(self.final)

    def __invert__(self) -> "Automaton":
        return Automaton(self.moves, ~self.final)

    def accepts(self, code: str) -> bool:
        return self.accepts_segments(map(ord, code[1:-1]))

    def accepts_segments(self, numbers: Iterable[int]) -> bool:
        state, moves = 0, self.moves.data  # The buffer is quicker for one move at a time.
        for number in numbers:
            state = moves[state, number - 1]
        return bool(self.final[state])

    @cached_property
    def distance(self) -> Ints:
        """From each state, the fewest segments that lead to a final state, or `FAR`."""
        distance = np.where(self.final, 0, FAR)
        waiting = np.flatnonzero(~self.final)
        for steps in range(1, len(self) + 1):
            arrived = (distance < FAR)[self.moves[waiting]].any(axis=1)
            if not arrived.any():
                break
            distance[waiting[arrived]], waiting = steps, waiting[~arrived]
        return distance

    def minimal(self) -> "Automaton":
        """Moore's refinement. Rows are compared by a hash, and the result is then checked."""
        random = np.random.default_rng(0)
        blocks, count = self.final.astype(np.int64), 0
        while True:
            weights = random.integers(1, 2**62, self.moves.shape[1] + 1)
            spread = random.integers(1, 2**62, len(self) + 1)[blocks]
            hashes = spread[self.moves] @ weights[1:] + spread * weights[0]
            _, firsts, blocks = np.unique(hashes, return_index=True, return_inverse=True)
            if len(firsts) == count:
                break
            count = len(firsts)
        order = np.argsort(firsts)
        blocks = np.argsort(order)[blocks]
        small = Automaton(blocks[self.moves[firsts[order]]], self.final[firsts[order]])
        sound = (small.moves[blocks] == blocks[self.moves]).all()
        return small if sound and (small.final[blocks] == self.final).all() else self


def automaton_of(bans: Sequence[Ban], symbols: int, deadline: float, cells: int) -> Automaton:
    """The subset construction on the scanner of these bans, unless there is a quicker way."""
    if are_many_and_local(bans, symbols):
        return Automaton(*local_moves(bans, symbols)).minimal()
    scanner = Scanner(bans, symbols)
    most = min(cells // 10 // symbols, limits.AUTOMATON_BITS // (scanner.bits + 1))
    subsets = SubsetConstruction([scanner.step(0, 0)], scanner.step)
    moves = subsets.all_moves(range(1, symbols), most, deadline)
    final = [scanner.step(state, 0) != VIOLATED for state in subsets.states]
    return Automaton(moves, np.array(final)).minimal()


def product(a: Automaton, b: Automaton, deadline: float, cells: int) -> tuple[Automaton, Ints]:
    """The words of both, with states in breadth-first order, and each state's state in `b`."""
    width = len(b)
    sink = len(a) * width
    # A pair of states is the number `left * width + right`. Whichever side can no longer accept
    # sends the pair past the sink.
    lefts = np.where(a.distance < FAR, np.arange(len(a)) * width, sink)
    rights = np.where(b.distance < FAR, np.arange(width), sink)
    left_moves, right_moves = lefts[a.moves], rights[b.moves]
    layer = np.zeros(1, dtype=np.int64)
    layers, rows = [], []
    seen = np.array([0, sink])
    while len(layer):
        if len(seen) > _WORTH_TELLING:
            progress.report(f"building an automaton: {len(seen):,} states")
        if len(seen) * a.moves.shape[1] > cells or clock.is_past(deadline):
            raise TooLarge
        targets = np.minimum(left_moves[layer // width] + right_moves[layer % width], sink)
        layers.append(layer)
        rows.append(targets)
        reached = _distinct(targets)
        is_new = seen[np.searchsorted(seen, reached)] != reached
        layer = reached[is_new]
        seen = np.sort(np.concatenate([seen, layer]))
    pairs = np.concatenate(layers)
    rows.append(np.full((1, a.moves.shape[1]), sink))
    moves = _numbered(np.concatenate(rows), np.append(pairs, sink))
    final = np.append(a.final[pairs // width] & b.final[pairs % width], False)
    return Automaton(moves, final), np.append(pairs % width, 0)


def _distinct(keys: Ints) -> Ints:
    ordered = np.sort(keys, axis=None)
    is_first = np.ones(len(ordered), dtype=bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return np.asarray(ordered[is_first])


def _numbered(keys: Ints, states: Ints) -> Ints:
    """Where each key stands among the states, of which the last is the largest."""
    if states[-1] < 8 * keys.size:
        numbers = np.zeros(states[-1] + 1, dtype=np.int64)
        numbers[states] = np.arange(len(states))
        return numbers[keys]
    order = np.argsort(states)
    return order[np.searchsorted(states[order], keys)]
