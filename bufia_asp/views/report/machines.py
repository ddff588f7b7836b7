"""The tables that the page steps through, to judge a typed word and to mark violations.

The page knows nothing of features, tiers or gaps. A *class* is a string with a 0 or a 1 for each
symbol. A *machine* has, for each state, its moves as [class, next state]; a word contains the
machine's factor if it can reach the last state, and the moves that change state mark where.
"""

from typing import Any

import numpy as np

from bufia_asp.factors.features import FeatureTable
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.arrays import masks_of
from bufia_asp.index.bans import Ban, Projection
from bufia_asp.index.position_machines import END, START, machine_of


class PageClasses:
    """Numbers the classes that the page needs, so that each is written once."""

    def __init__(self, table: FeatureTable) -> None:
        self.table = table
        self._numbers: dict[int, int] = {}

    def number(self, mask: int) -> int:
        return self._numbers.setdefault(mask, len(self._numbers))

    def written(self) -> list[str]:
        width = len(self.table.symbols)
        return [format(mask, f"0{width}b")[::-1] for mask in self._numbers]


def machines(grammar: CompiledGrammar, classes: PageClasses) -> dict[str, Any]:
    """For each constraint its machines, and for each tier the symbols that its machines read."""
    tiers: dict[Projection, int] = {}
    constraints: list[dict[str, Any]] = [
        {"required": constraint.required, "soft": constraint.soft, "machines": []}
        for _, constraint in grammar.entries
    ]
    for ban in grammar.bans:
        tier = tiers.setdefault(ban.projection, len(tiers))
        moves = _moves_in_syllables(ban, classes) if ban.placement else _moves(ban, classes)
        constraints[ban.constraint]["machines"].append([tier, moves])
    return {"constraints": constraints, "tiers": [_reads(tier, classes) for tier in tiers]}


def _moves(ban: Ban, classes: PageClasses) -> list[list[list[int]]]:
    """State i has matched i slots. Anything may come before the first and after the last."""
    waiting = [ban.tier, *ban.skips(), ban.tier]
    moves = []
    for state, skipped in enumerate(waiting):
        own = [[classes.number(skipped), state]] if skipped else []
        if state < len(ban.classes):
            own.append([classes.number(ban.classes[state]), state + 1])
        moves.append(own)
    return moves


def _moves_in_syllables(ban: Ban, classes: PageClasses) -> list[list[list[int]]]:
    """The ban's machine, with its end as the last state."""
    arcs = machine_of(ban)
    last = max([END, *(arc.target for arc in arcs)]) + 1
    moves: list[list[list[int]]] = [[] for _ in range(last + 1)]
    for state in (START, last):
        moves[state].append([classes.number(ban.tier), state])
    for source, symbols, target, _ in arcs:
        moves[source].append([classes.number(symbols), last if target == END else target])
    return moves


def _reads(tier: Projection, classes: PageClasses) -> list[list[int]]:
    """By symbol and then by left neighbour, the right neighbours beside which a symbol is read.

    Where the left neighbour makes no difference, there is one entry for all.
    """
    table = classes.table
    size = len(table.symbols)
    before, after = np.indices((size, size))
    reads = []
    for symbol in range(size):
        if tier.contexts:
            kept = tier.keeps(before, np.full_like(before, symbol), after, size)
            masks = masks_of(kept)
        else:
            masks = [table.everything if tier.mask >> symbol & 1 else 0]
        numbers = [classes.number(mask) for mask in masks]
        reads.append(numbers if len(set(numbers)) > 1 else numbers[:1])
    return reads
