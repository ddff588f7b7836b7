"""A grammar or an acceptor as a minimal automaton, and clingo's check of words that come of it."""

from collections.abc import Sequence

import numpy as np

from bufia_asp.base import clock, limits
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.words import code_of, spell
from bufia_asp.grammar.acceptor import Acceptor
from bufia_asp.grammar.language import Language
from bufia_asp.index.automata import Automaton
from bufia_asp.index.paths import Columns
from bufia_asp.index.subsets import SubsetConstruction
from bufia_asp.languages.alphabets import Groups, common_segments, conditions_of, over
from bufia_asp.languages.conditions import Builder, Conditions
from bufia_asp.languages.decision import Inclusion
from bufia_asp.languages.guessing import confirmed
from bufia_asp.proof.verdicts import Witness
from bufia_asp.subregular.evidence import JudgedWord
from bufia_asp.subregular.minimal import MinimalAutomaton


class RegularLanguage:
    """Its automaton has a column for each group of segments that behave alike.

    Making one raises `TooLarge` if the automaton is past the limits.
    """

    def __init__(self, language: Language, deadline: float) -> None:
        self.language = over(language, common_segments(language))
        self.table = self.language.table
        conditions = conditions_of(self.language)
        groups = Groups([conditions], len(self.table.symbols))
        built = Builder(len(groups), clock.left(deadline)).of(groups.language(conditions).parts())
        # Segments that the constraints tell apart may turn out to be alike after all.
        minimal = MinimalAutomaton(built, deadline, accepts_empty=True).automaton
        alike = Groups([Conditions(automaton=minimal)], len(groups))
        merged = alike.language(Conditions(automaton=minimal)).automaton
        assert merged is not None
        self.automaton = MinimalAutomaton(merged, deadline, accepts_empty=True)
        self.groups = [
            [symbol for group in own for symbol in groups.members[group]]
            for own in alike.members[1:]
        ]

    def mask(self, columns: Sequence[int]) -> int:
        """The tier of these columns."""
        return BOUNDARY_BIT + sum(1 << s for column in columns for s in self.groups[column])

    def code(self, word: Columns) -> str:
        return code_of([self.groups[column][0] for column in word])

    def witness(self, example: JudgedWord) -> Witness:
        prefix, loop, suffix = (spell(self.code(part), self.table) for part in example[1:])
        text = " ".join(filter(None, [prefix, loop and f"({loop})+", suffix]))
        word = spell(self.code(example.word), self.table)
        return Witness(f"{'licit' if example.licit else 'illicit'}: {text}", word=word)

    def confirms(self, examples: Sequence[JudgedWord], deadline: float) -> bool:
        """Whether clingo found time to agree with each verdict, for any number of loops."""
        rejecting = {self.code(each.word): None if each.licit else 0 for each in examples}
        if not confirmed([self.language], rejecting, deadline):
            return False
        return all(self._always(each, deadline) for each in examples if each.loop)

    def _always(self, example: JudgedWord, deadline: float) -> bool:
        pumped = self._pumped(example)
        words = Acceptor(self.table, (), automaton=pumped if example.licit else ~pumped)
        sides = (words, self.language) if example.licit else (self.language, words)
        return bool(Inclusion("pumped", *sides).proof(deadline))

    def _pumped(self, example: JudgedWord) -> Automaton:
        """The acceptor of its words. A state is a set of places in the word that has one loop."""
        symbols = [self.groups[column][0] for column in example.word]
        start = len(example.prefix)
        end = start + len(example.loop)

        def step(places: frozenset[int], symbol: int) -> frozenset[int]:
            onward = {place + 1 for place in places if symbols[place : place + 1] == [symbol]}
            return frozenset(onward | {start} if end in onward else onward)

        subsets = SubsetConstruction([frozenset([0])], step)
        segments = range(1, len(self.table.symbols))
        moves = subsets.all_moves(segments, limits.AUTOMATON_CELLS, clock.NEVER)
        return Automaton(moves, np.array([len(symbols) in places for places in subsets.states]))
