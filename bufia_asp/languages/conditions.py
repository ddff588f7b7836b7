"""What a language asks of a string, and the product of its parts' automata."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bufia_asp.base import clock, limits
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import PRECEDENCE, links
from bufia_asp.factors.words import Corpus
from bufia_asp.index.arrays import Bools
from bufia_asp.index.automata import Automaton, automaton_of, product
from bufia_asp.index.bans import Ban
from bufia_asp.index.subsets import TooLarge
from bufia_asp.index.violations import first_violations

Part = tuple[Ban, ...] | Automaton
"""Bans that a word must avoid, the instances of one required constraint, or an acceptor."""

SMALL_AUTOMATON = 400_000
"""The cells of an automaton that is built in a moment."""

_GAPPED_TOGETHER = 12


class Conditions(NamedTuple):
    """That a nonempty word satisfy these bans, and that this automaton accept it."""

    bans: Sequence[Ban] = ()
    automaton: Automaton | None = None

    def parts(self, gapped_together: int = _GAPPED_TOGETHER) -> list[Part]:
        parts: list[Part] = [*parts_of(self.bans, gapped_together)]
        if self.automaton is not None:
            parts.append(self.automaton)
        return parts

    def accepts(self, codes: Sequence[str], table: FeatureTable) -> Bools:
        accepted = first_violations(Corpus.of_codes(codes, table), self.bans) < 0
        if self.automaton is not None:
            accepted &= np.array([self.automaton.accepts(code) for code in codes], dtype=bool)
        return accepted


class Builder:
    """Builds automata over one alphabet within the limits, and remembers them."""

    def __init__(self, symbols: int, seconds: float, cells: int = limits.AUTOMATON_CELLS) -> None:
        self.symbols = symbols
        self.deadline = clock.after(seconds)
        self.cells = cells
        self._of_part = lru_cache(maxsize=4096)(_unless_too_large(self._build))
        self._product = lru_cache(maxsize=32)(_unless_too_large(self._minimal_product))

    def of(self, parts: Sequence[Part]) -> Automaton:
        """The words that satisfy all these parts."""
        whole = None
        for part in parts or [()]:
            automaton = self._of_part(part)
            if automaton is not None and whole is not None:
                automaton = self._product(whole, automaton)
            if automaton is None:
                raise TooLarge
            whole = automaton
        assert whole is not None
        return whole

    def both(self, a: Automaton, b: Automaton) -> Automaton:
        """There is always room for a product that is not much larger than one of the two."""
        cells = min(limits.AUTOMATON_CELLS, max(self.cells, 2 * max(a.moves.size, b.moves.size)))
        return product(a, b, self.deadline, cells)[0]

    def _minimal_product(self, a: Automaton, b: Automaton) -> Automaton:
        return self.both(a, b).minimal()

    def _build(self, part: Part) -> Automaton:
        if isinstance(part, Automaton):
            return part
        return automaton_of(part, self.symbols, self.deadline, self.cells)


def is_plain(ban: Ban) -> bool:
    """Whether it is a banned factor of the kind that the search finds."""
    return not (ban.gaps or ban.required or ban.contexts or ban.placement)


def is_gapped(ban: Ban) -> bool:
    return PRECEDENCE in (links(ban.shape) or ())


def unnumbered(ban: Ban) -> Ban:
    """What it bans, whichever constraint it comes from."""
    return ban._replace(constraint=0)


def parts_of(bans: Iterable[Ban], gapped_together: int = _GAPPED_TOGETHER) -> list[tuple[Ban, ...]]:
    """The bans by tier, smallest tier first. Gaps make automata large, so they come apart.

    So does each requirement, and each constraint on syllables.
    """
    local: dict[int, dict[Ban, None]] = {}
    gapped: dict[Ban, None] = {}
    apart: dict[int, dict[Ban, None]] = {}
    for ban in bans:
        if ban.required or ban.placement:
            home = apart.setdefault(ban.constraint, {})
        elif is_gapped(ban):
            home = gapped
        else:
            home = local.setdefault(ban.tier, {})
        home[unnumbered(ban)] = None
    parts = [tuple(local[tier]) for tier in sorted(local, key=int.bit_count)]
    in_order = tuple(gapped)
    for start in range(0, len(in_order), gapped_together):
        parts.append(in_order[start : start + gapped_together])
    return parts + [tuple(instances) for instances in apart.values()]


def _unless_too_large(build: Callable[..., Automaton]) -> Callable[..., Automaton | None]:
    """None in place of the exception, which a cache would not remember."""

    def attempt(*arguments: Part) -> Automaton | None:
        try:
            return build(*arguments)
        except TooLarge:
            return None

    return attempt
