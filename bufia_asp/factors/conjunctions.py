"""Spelling a class as an intersection of others: the cheapest way, or all ways in literals.

Both take a symbol that is still too many, and try each term that shuts it out.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.features import FeatureTable, members

_BEAM = 300
"""Of the unfinished spellings of one length, only so many of the narrowest are continued."""


class Term(NamedTuple):
    """A literal or a word, with its class and what it costs a reader."""

    text: str
    mask: int
    cost: float


def cheapest(terms: Iterable[Term], target: int, start: int, budget: float) -> list[Term] | None:
    """The terms that narrow `start` to `target` at the least cost, if that is under the budget."""
    holding = [term for term in terms if target & term.mask == target]
    narrowest = start
    for term in holding:
        narrowest &= term.mask
    if narrowest != target or budget <= 0:
        return None
    useful: dict[int, Term] = {}
    for term in sorted(holding, key=lambda term: term.cost):
        if start & ~term.mask:
            useful.setdefault(start & term.mask, term)
    best: list[Term] | None = None

    def narrow(chosen: list[Term], mask: int, cost: float) -> None:
        nonlocal best, budget
        surplus = mask & ~target
        if not surplus:
            best, budget = chosen, cost
            return
        # One of the terms must shut out this symbol.
        intruder = surplus & -surplus
        for term in useful.values():
            if cost + term.cost < budget and not term.mask & intruder:
                narrow([*chosen, term], mask & term.mask, cost + term.cost)

    narrow([], start, 0)
    return best


def spellings(table: FeatureTable, wanted: int, tier: int) -> Iterator[Bundle]:
    """Bundles without an idle literal whose class on the tier is `wanted`, the shortest first."""
    if table.extension(_common(table, wanted)) & tier != wanted:
        return
    shared = {literal: table.literals[literal] & tier for literal in table.literals_true_of(wanted)}
    layer: dict[frozenset[str], int] = {frozenset(): tier}
    while layer:
        longer: dict[frozenset[str], int] = {}
        for literals, symbols in layer.items():
            if symbols != wanted:
                intruder = next(members(symbols & ~wanted))
                for literal, mask in shared.items():
                    if not mask >> intruder & 1:
                        longer[literals | {literal}] = symbols & mask
                continue
            spelling = table.bundle(literals)
            if all(table.extension(looser) & tier != wanted for looser in spelling.looser()):
                yield spelling
        narrowest = sorted(longer.items(), key=lambda item: item[1].bit_count())
        layer = dict(narrowest[:_BEAM])


def widened(table: FeatureTable, symbols: int) -> Bundle:
    """A short bundle for the smallest natural class that holds these symbols."""
    common = _common(table, symbols)
    return next(spellings(table, table.extension(common), table.everything), common)


def _common(table: FeatureTable, symbols: int) -> Bundle:
    return table.bundle(table.literals_true_of(symbols))
