"""Counting modulo some number, which no star-free language does (McNaughton & Papert 1971).

Bans and requirements, on any tiers and with any gaps, are statements of first-order logic. So the
language of every grammar of them is star-free.
"""

from collections.abc import Iterator
from itertools import islice

from bufia_asp.index.paths import Columns, breadth_first
from bufia_asp.subregular.evidence import JudgedWord
from bufia_asp.subregular.minimal import MinimalAutomaton

_Images = tuple[int, ...]
"""For each state, the state to which some word leads from it."""

_MOST_MOVES = 2_000_000
"""The question is PSPACE-complete, so only so many moves are tried: a fraction of a second."""


def counting(automaton: MinimalAutomaton) -> list[JudgedWord]:
    """Words whose verdict always changes with one more repeat, if any are found."""

    def moves(images: _Images) -> Iterator[tuple[int, _Images]]:
        for column in automaton.columns:
            yield column, tuple([automaton.moves[state][column] for state in images])

    start: dict[_Images, Columns] = {tuple(range(len(automaton.moves))): ()}
    most = _MOST_MOVES // automaton.automaton.moves.size
    for images, word in islice(breadth_first(start, moves, automaton.deadline), most):
        for state, prefix in automaton.prefixes.items():
            if (period := _period(images, state)) > 1:
                suffix = automaton.distinguishing(state, images[state])
                return [
                    JudgedWord(automaton.accepts(prefix + rest), prefix, word * period, rest)
                    for rest in (suffix, word + suffix)
                ]
    return []


def _period(images: _Images, state: int) -> int:
    """After how many repeats of the word the state comes back, or 0."""
    seen, current = {state}, images[state]
    while current not in seen:
        seen.add(current)
        current = images[current]
    return len(seen) if current == state else 0
