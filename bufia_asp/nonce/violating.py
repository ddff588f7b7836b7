"""For each constraint of a grammar, a word that violates it, and as little else as may be."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from math import inf
from typing import NamedTuple

import numpy as np

from bufia_asp.base import limits
from bufia_asp.factors.words import Corpus, distance_from_typical_length
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.scoring import accepted
from bufia_asp.index.arrays import Ints
from bufia_asp.index.bans import Ban
from bufia_asp.index.subsets import TooLarge
from bufia_asp.index.violations import all_violations
from bufia_asp.languages.alphabets import common_segments, grammar_over
from bufia_asp.languages.conditions import SMALL_AUTOMATON, Builder, Conditions
from bufia_asp.languages.inclusion import difference
from bufia_asp.nonce.maker import Demand, WordMaker
from bufia_asp.nonce.planting import STEMS, Planter

_ROOM = 6
_DRAWN_FROM = 3000
_STEM_LENGTHS = range(2, 8)
_ALIKE_IN_LENGTH = 3
_SECONDS_FOR_STEMS = 60


class Example(NamedTuple):
    word: str
    others: list[int]
    """The other hard constraints that the word violates."""


def closed(grammar: CompiledGrammar) -> CompiledGrammar:
    """The grammar with a fixed set of segments, from which words can be made."""
    if not grammar.open:
        return grammar
    return replace(grammar_over(grammar, common_segments(grammar)), open=False)


def lengths_for(grammar: CompiledGrammar, number: int) -> range:
    """Lengths at which to look for a word that violates a constraint."""
    slots = [len(ban.classes) for ban in grammar.bans if ban.constraint == number]
    shortest = max(1, min(slots, default=1) - 2)
    if not grammar.model.strings:
        return range(shortest, shortest + _ROOM)
    return range(shortest, min(max(slots, default=1) + _ROOM, limits.GENERATED_LENGTH) + 1)


def best_examples(
    grammar: CompiledGrammar, words: Corpus, meant: Ints | None = None, *, own: bool = True
) -> dict[int, Example]:
    """For each number, the first of its words that violates the fewest other laws.

    A word's number is what it is `meant` for, or else each constraint that it violates. `own` says
    that the numbers are those of the grammar's constraints.
    """
    found = all_violations(words, grammar.hard_bans)
    starts = np.searchsorted(found.words, np.arange(len(words) + 1))
    candidates = np.arange(len(words))
    if meant is None:
        candidates, meant, _ = all_violations(words, grammar.bans)
    others = np.diff(starts)[candidates]
    order = np.lexsort((others, meant))
    numbers, firsts = np.unique(meant[order], return_index=True)
    examples = {}
    for number, word in zip(numbers.tolist(), candidates[order[firsts]].tolist(), strict=True):
        broken = found.constraints[starts[word] : starts[word + 1]].tolist()
        examples[number] = Example(words.spell(word), [c for c in broken if not own or c != number])
    return examples


class NaturalExamples:
    """For a grammar of strings: licit words, real ones if there are any, with factors put in."""

    def __init__(self, grammar: CompiledGrammar, words: Corpus | None, rare: set[int]) -> None:
        self.grammar = grammar
        licit = _real_licit(grammar, words) or _made_licit(grammar)
        usual = [code for code in licit if rare.isdisjoint(map(ord, code))] or licit
        usual.sort(key=lambda code: distance_from_typical_length(code) // _ALIKE_IN_LENGTH)
        self._planter = Planter(grammar.table, usual, rare) if usual else None

    def of_constraints(self) -> dict[int, Example | None]:
        """None for a constraint that no word can violate. One that is undecided is left out."""
        grammar = self.grammar
        found: dict[int, Example | None] = {**self.violating(grammar.bans, own=True)}
        lacking: dict[int, list[Ban]] = {
            n: [] for n in range(len(grammar.entries)) if n not in found
        }
        for ban in grammar.bans:
            if ban.constraint in lacking:
                lacking[ban.constraint].append(ban)
        shortest = {}
        for number, bans in lacking.items():
            try:
                shortest[number] = self._shortest_violating(bans)
            except TooLarge:
                continue
        codes = {number: code for number, code in shortest.items() if code}
        if not grammar.open:
            found |= dict.fromkeys(shortest)
        return found | self._best(list(codes.values()), np.array(list(codes), int), own=True)

    def violating(self, bans: Sequence[Ban], *, own: bool = False) -> dict[int, Example]:
        """A word for each `constraint` of these bans. `own` says that they are the grammar's."""
        candidates = list(dict.fromkeys(self._planter.candidates(bans))) if self._planter else []
        codes = [code for code, _ in candidates]
        meant = np.array([number for _, number in candidates], dtype=np.int64)
        # A change may have put a segment off a tier that has contexts.
        found = all_violations(Corpus.of_codes(codes, self.grammar.table), bans)
        good = found.words[found.constraints == meant[found.words]]
        return self._best([codes[word] for word in good], meant[good], own=own)

    def _best(self, codes: list[str], meant: Ints, *, own: bool) -> dict[int, Example]:
        words = Corpus.of_codes(codes, self.grammar.table)
        return best_examples(self.grammar, words, meant, own=own)

    def _shortest_violating(self, bans: Sequence[Ban]) -> str:
        """The code of such a word, or nothing if there is none of any length."""
        builder = Builder(len(self.grammar.table.symbols), inf, SMALL_AUTOMATON)
        words = difference(Conditions(), Conditions(bans), builder)
        return words[0] if words else ""


def _real_licit(grammar: CompiledGrammar, words: Corpus | None) -> list[str]:
    if words is None:
        return []
    some = words.subset(np.random.default_rng(0).permutation(len(words))[:_DRAWN_FROM].tolist())
    return list(compress(some.codes, accepted(grammar, some)))


def _made_licit(grammar: CompiledGrammar) -> list[str]:
    maker = WordMaker([replace(grammar, open=False)], _SECONDS_FOR_STEMS)
    licit = Demand(0, tuple(grammar.hard), satisfied=True)
    return list(maker.some([licit], _STEM_LENGTHS, STEMS // len(_STEM_LENGTHS)))
