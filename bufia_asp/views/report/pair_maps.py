"""For each two neighbours on a tier: whether the whole grammar lets them meet, and the evidence."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import Any

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.shapes import SUCCESSOR, string
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.scoring import accepted
from bufia_asp.index.automata import Automaton
from bufia_asp.index.bans import Ban
from bufia_asp.index.subsets import TooLarge
from bufia_asp.index.violations import all_violations
from bufia_asp.languages.conditions import SMALL_AUTOMATON, Builder, parts_of
from bufia_asp.languages.occurring import occurring
from bufia_asp.nonce.violating import NaturalExamples
from bufia_asp.notation.tiers import Tier
from bufia_asp.questions.charts import phonetic_order
from bufia_asp.views.report.attestation import AttestedWords, commonest_segments, marginal_segments

MAPPED_SEGMENTS = 80
_EXAMPLES = 3


class PairMaps:
    def __init__(
        self, grammar: CompiledGrammar, lexicon: AttestedWords | None, examples: NaturalExamples
    ) -> None:
        self.grammar = grammar
        self.table = grammar.table
        self.lexicon = lexicon
        self.examples = examples
        self._hard = set(grammar.hard)
        self._possible: dict[int, set[tuple[int, int]]] = {}

    def of(self, tier: Tier) -> dict[str, Any]:
        """For a tier without contexts: the symbols of its map, and its cells row by row."""
        mask = self.grammar.mask(tier)
        symbols, left_out = self._symbols(mask)
        pairs = list(product(symbols, symbols))
        bans = [
            Ban(number, mask, string(2), (1 << first, 1 << second))
            for number, (first, second) in enumerate(pairs)
        ]
        evidence = self.lexicon.evidence(bans, len(bans), _EXAMPLES) if self.lexicon else []
        against = self._against(pairs, mask)
        statuses = dict.fromkeys(all_violations(self._licit, bans).constraints.tolist(), "allowed")
        for number, constraints in enumerate(against):
            if not self._hard.isdisjoint(constraints):
                statuses[number] = "banned"
        made = self.examples.violating([ban for ban in bans if ban.constraint not in statuses])
        statuses |= {number: "allowed" for number, example in made.items() if not example.others}
        cells = []
        for number, pair in enumerate(pairs):
            status = statuses.get(number) or self._status(*pair, mask)
            cell: dict[str, Any] = {"status": status, "constraints": against[number]}
            if evidence and evidence[number].words:
                cell |= {"count": evidence[number].words, "words": evidence[number].first}
            if number in made:
                cell |= {"made": made[number].word, "breaks": made[number].others}
            cells.append(cell)
        if mask == self.table.everything:
            cells[0] = {"status": "empty", "constraints": []}
        return {"tier": tier.name, "symbols": symbols, "cells": cells, "leftOut": left_out}

    def _symbols(self, mask: int) -> tuple[list[int], int]:
        """The boundary and the commonest segments, in phonetic order, and how many are left out."""
        commonest = commonest_segments(self.table, self.lexicon)
        rare = marginal_segments(self.table, self.lexicon)
        segments = [symbol for symbol in commonest if mask >> symbol & 1]
        shown = set(segments[:MAPPED_SEGMENTS]) - rare
        in_order = (self.table.numbers[segment] for segment in phonetic_order(self.table))
        edge = [0] if mask & BOUNDARY_BIT else []
        return edge + [symbol for symbol in in_order if symbol in shown], len(segments) - len(shown)

    @cached_property
    def _licit(self) -> Corpus:
        if self.lexicon is None:
            return Corpus.of_codes([], self.table)
        words = self.lexicon.words
        licit = np.flatnonzero(accepted(self.grammar, words)).tolist()
        return Corpus.of_codes([words.codes[word] for word in licit], self.table)

    def _against(self, pairs: Sequence[tuple[int, int]], tier: int) -> list[list[int]]:
        """For each pair, the constraints of any tier that it violates, wherever it stands."""
        bans = [ban for ban in self.grammar.bans if _sees_pairs_of(ban, tier)]
        codes = [chr(first) + chr(second) for first, second in pairs]
        found = all_violations(Corpus.of_codes(codes, self.table), bans)
        against: list[list[int]] = [[] for _ in pairs]
        for pair, constraint in zip(found.words.tolist(), found.constraints.tolist(), strict=True):
            against[pair].append(constraint)
        return against

    def _status(self, first: int, second: int, tier: int) -> str:
        """Of a pair that breaks nothing by itself, but for which no licit word has turned up."""
        automaton, exact = self._automaton
        if tier not in self._possible:
            self._possible[tier] = _possible_pairs(automaton, tier)
        if (first, second) not in self._possible[tier]:
            # In an open grammar, a segment that is not named might yet complete the word.
            return "undecided" if self.grammar.open else "banned"
        return "allowed" if exact else "undecided"

    @cached_property
    def _automaton(self) -> tuple[Automaton, bool]:
        """The grammar's language; or, if that is too large, a wider one, and False."""
        builder = Builder(len(self.table.symbols), inf, SMALL_AUTOMATON)
        automaton, exact = builder.of([]), True
        for part in parts_of(self.grammar.hard_bans):
            try:
                automaton = builder.both(automaton, builder.of([part]))
            except TooLarge:
                exact = False
        return automaton, exact


def _sees_pairs_of(ban: Ban, tier: int) -> bool:
    """Whether nothing around or between two neighbours on a tier can save them from a ban."""
    if ban.required or ban.contexts or ban.placement:
        return False
    unseen = ban.tier & ~tier & ~BOUNDARY_BIT
    return not any(unseen & ~skipped for skipped in ban.skips())


def _possible_pairs(automaton: Automaton, tier: int) -> set[tuple[int, int]]:
    """The symbols that are neighbours on the tier in some accepted word."""
    on_tier = list(members(tier))
    found = np.argwhere(occurring(automaton, tier, 2, SUCCESSOR))
    return {(on_tier[first], on_tier[second]) for first, second in found.tolist()}
