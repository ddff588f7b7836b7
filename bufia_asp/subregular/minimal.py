"""The minimal automaton of a language, and the words that lead to and from its states."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from bufia_asp.base import limits
from bufia_asp.index.automata import FAR, Automaton, product
from bufia_asp.index.paths import Columns, breadth_first

Pair = tuple[int, int]


class MinimalAutomaton:
    """No two of its states accept the same suffixes. It raises `TooLarge` past its deadline."""

    def __init__(self, automaton: Automaton, deadline: float, *, accepts_empty: bool) -> None:
        """No word is empty, so its verdict is ours to choose. That takes a new start state."""
        moves = np.vstack([automaton.moves[:1], automaton.moves]) + 1
        restarted = Automaton(moves, np.append(accepts_empty, automaton.final))
        everything = Automaton.of_all_words(moves.shape[1])
        reachable, _ = product(restarted, everything, deadline, limits.AUTOMATON_CELLS)
        self.automaton = reachable.minimal()
        self.deadline = deadline
        self.moves: list[list[int]] = self.automaton.moves.tolist()
        self.final: list[bool] = self.automaton.final.tolist()
        self.distance: list[int] = self.automaton.distance.tolist()
        self.columns = range(moves.shape[1])
        self.live = frozenset(state for state, far in enumerate(self.distance) if far < FAR)
        """The states from which some word is accepted."""

    def after(self, word: Columns, state: int = 0) -> int:
        for column in word:
            state = self.moves[state][column]
        return state

    def accepts(self, word: Columns) -> bool:
        return self.final[self.after(word)]

    @cached_property
    def prefixes(self) -> dict[int, Columns]:
        """A shortest word that leads to each state."""
        start: dict[int, Columns] = {0: ()}
        return dict(breadth_first(start, lambda state: enumerate(self.moves[state]), self.deadline))

    def completion(self, state: int) -> Columns:
        """A shortest word that is accepted from a live state."""
        word = []
        while self.distance[state]:
            row = self.moves[state]
            word.append(min(self.columns, key=lambda column: self.distance[row[column]]))
            state = row[word[-1]]
        return tuple(word)

    def pairs(self, starts: dict[Pair, Columns]) -> Iterator[tuple[Pair, Columns]]:
        """The pairs of different states to which one word leads from one of these."""
        return breadth_first(starts, self._moves_of_both, self.deadline)

    def distinguishing(self, first: int, second: int) -> Columns:
        """A suffix that is accepted from just one of two different states."""
        for pair, word in self.pairs({(first, second): ()}):
            nearer, farther = sorted(pair, key=self.distance.__getitem__)
            if self.distance[nearer] < self.distance[farther]:
                return word + self.completion(nearer)
        raise RuntimeError("two states of a minimal automaton accept the same words")

    def _moves_of_both(self, pair: Pair) -> Iterator[tuple[int, Pair]]:
        rows = zip(self.moves[pair[0]], self.moves[pair[1]], strict=True)
        return ((column, (a, b)) for column, (a, b) in enumerate(rows) if a != b)
