"""One alphabet for two languages, and a smaller one in which symbols that behave alike are one."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle, islice

import numpy as np

from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.shapes import string
from bufia_asp.grammar.acceptor import Acceptor
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.language import Language
from bufia_asp.index.arrays import membership
from bufia_asp.index.automata import Automaton
from bufia_asp.index.bans import Ban
from bufia_asp.languages.conditions import Conditions
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.representations.strings import Successor

FOREIGN = "segments that the table lacks"
"""The name of the tier on which a grammar bans them."""


def simplest(grammar: CompiledGrammar) -> CompiledGrammar:
    """A grammar of constraints, and of strings if its model makes no difference to them."""
    grammar = grammar.negative
    if not grammar.model.strings and grammar.model.as_strings(ban.shape for ban in grammar.bans):
        return replace(grammar, model=Successor())
    return grammar


def common_segments(*sides: Language) -> tuple[str, ...]:
    """All their segments. If none has a table, some more stand for those that none mentions."""
    segments = dict.fromkeys(s for side in sides for s in side.table.segments)
    if all(side.open for side in sides):
        # From x backwards, and then ideographs, of which there are always enough.
        letters = map(chr, (*range(ord("x"), ord("a"), -1), *range(0x4E00, 0x5E00)))
        unused = (letter for letter in letters if letter not in segments)
        segments |= dict.fromkeys(islice(unused, 1 + max(map(_indices, sides))))
    return tuple(segments)


def covers_all_words(*sides: Language) -> bool:
    """Whether what holds over their common segments holds whatever the segments are."""
    if not any(side.open for side in sides):
        return True
    return all(side.open for side in sides) and not any(map(_indices, sides))


def _indices(side: Language) -> int:
    """The most segments that one constraint tells apart without naming them."""
    factors = (factor for _, each in side.entries for factor in each.factor.alternatives)
    used = ({bundle.index for bundle in factor.bundles} - {""} for factor in factors)
    return max(map(len, used), default=0)


def over(side: Language, segments: Sequence[str]) -> Language:
    """The same language, with its symbols numbered as these segments are."""
    if isinstance(side, CompiledGrammar):
        return grammar_over(side, segments)
    assert side.automaton is not None
    sink = len(side.automaton)
    moves = np.full((sink + 1, len(segments)), sink)
    for column, segment in enumerate(segments):
        if segment in side.table.numbers:
            moves[:sink, column] = side.automaton.moves[:, side.table.numbers[segment] - 1]
    automaton = Automaton(moves, np.append(side.automaton.final, False))
    return Acceptor(FeatureTable.of(segments), (), automaton=automaton)


def grammar_over(grammar: CompiledGrammar, segments: Sequence[str]) -> CompiledGrammar:
    """Unless it is open, the grammar gains a last constraint, against the segments it lacked."""
    grammar, old = simplest(grammar), grammar.table
    if tuple(segments) == old.segments:
        return grammar
    rows = []
    for row in old.rows:
        values = dict(zip(old.segments, row, strict=True))
        rows.append("".join(values.get(segment, "0") for segment in segments))
    table = FeatureTable.of(segments, zip(old.features, rows, strict=True))
    lacking = tuple(segment for segment in segments if segment not in old.numbers)
    if grammar.open or not lacking:
        return grammar.over(table)
    foreign = Constraint(Factor(string(1), (Bundle(segments=lacking),)))
    return replace(grammar, table=table, tiers=(*grammar.tiers, Tier(FOREIGN, ANY, (foreign,))))


def conditions_of(side: Language, constraints: Iterable[int] | None = None) -> Conditions:
    """Its automaton, and the bans of its hard constraints or of just these."""
    if constraints is None:
        return Conditions(side.hard_bans, side.automaton)
    wanted = set(constraints)
    return Conditions([ban for ban in side.bans if ban.constraint in wanted], side.automaton)


class Groups:
    """The symbols that no ban or automaton of some languages tells apart. Group 0 is `#`."""

    def __init__(
        self, languages: Sequence[Conditions], symbols: int, classes: Iterable[int] = ()
    ) -> None:
        """No group has members both inside and outside one of the further `classes`."""
        masks = {BOUNDARY_BIT, *classes}
        for language in languages:
            masks.update(mask for ban in language.bans for mask in _masks(ban))
        inside = membership(list(masks), symbols).T
        automata = [each.automaton for each in languages if each.automaton is not None]
        alike: dict[tuple[bytes, ...], list[int]] = {}
        for symbol in range(symbols):
            moves = [automaton.moves[:, symbol - 1].tobytes() for automaton in automata]
            alike.setdefault((inside[symbol].tobytes(), *moves), []).append(symbol)
        self.members = list(alike.values())

    def __len__(self) -> int:
        return len(self.members)

    def language(self, language: Conditions) -> Conditions:
        """The same language, with a symbol for each group."""
        firsts = [symbols[0] for symbols in self.members]

        @cache
        def grouped(mask: int) -> int:
            return sum(1 << group for group, symbol in enumerate(firsts) if mask >> symbol & 1)

        automaton = language.automaton
        if automaton is not None:
            columns = [symbol - 1 for symbol in firsts[1:]]
            automaton = Automaton(automaton.moves[:, columns], automaton.final)
        return Conditions([_with_masks(ban, grouped) for ban in language.bans], automaton)

    def words(self, codes: Sequence[str], most: int) -> list[str]:
        """Words for these codes of groups: each with the first members, and then with others."""

        def word_for(code: str, choose: Callable[[list[int]], int]) -> str:
            return "".join(chr(choose(self.members[ord(group)])) for group in code)

        words = dict.fromkeys(word_for(code, min) for code in codes)
        chance = random.Random(0)
        for code in islice(cycle(codes), 4 * most):
            if len(words) >= most:
                break
            words[word_for(code, chance.choice)] = None
        return sorted(words, key=len)[:most]


def _masks(ban: Ban) -> list[int]:
    found: list[int] = []

    def noted(mask: int) -> int:
        found.append(mask)
        return mask

    _with_masks(ban, noted)
    return found


def _with_masks(ban: Ban, change: Callable[[int], int]) -> Ban:
    contexts = tuple((change(a), change(b), change(c)) for a, b, c in ban.contexts)
    return ban._replace(
        tier=change(ban.tier),
        always=change(ban.always),
        classes=tuple(map(change, ban.classes)),
        gaps=tuple(map(change, ban.gaps)),
        contexts=contexts,
        placement=ban.placement and ban.placement.with_masks(change),
    )
