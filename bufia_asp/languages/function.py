"""Whether the hard constraints on pairs give each underlying form exactly one surface form."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bufia_asp.base import clock, limits, progress
from bufia_asp.base.solver import program, solve
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.factors.words import code_of, spell
from bufia_asp.grammar.acceptor import Acceptor
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.transducer import pair_table_of, symbols_by_underlying
from bufia_asp.index.automata import FAR, Automaton
from bufia_asp.index.paths import breadth_first
from bufia_asp.index.subsets import SubsetConstruction, TooLarge
from bufia_asp.languages.alphabets import Groups, conditions_of
from bufia_asp.languages.conditions import Builder
from bufia_asp.languages.decision import Inclusion
from bufia_asp.languages.guessing import confirmed
from bufia_asp.languages.side_facts import acceptor_facts
from bufia_asp.proof.verdicts import Status, Verdict, Witness

CLAIM = "function"

_Ways = frozenset[tuple[int, int]]
"""The states to which an underlying form leads, each with in how many ways: 1, or 2 for more."""


def function_verdict(grammar: CompiledGrammar, deadline: float) -> Verdict:
    progress.report("checking that each underlying form has one surface form")
    try:
        outputs = Outputs(grammar, deadline)
        form = outputs.counterexample()
        verdict = _proof(grammar, outputs) if form is None else _refutation(grammar, outputs, form)
    except TooLarge:
        return Verdict(CLAIM, "undecided", "the grammar's automaton is past the limits")
    if verdict.status == "unchecked":
        detail = f"{verdict.detail}, but clingo could not check that within the limits"
        return replace(verdict, detail=detail, prover="", scope="")
    return verdict


def as_claimed(verdict: Verdict) -> Verdict:
    """A learned grammar claims this only where it is proved. The user still hears why not."""
    return verdict if verdict else replace(verdict, status="not claimed")


class Outputs:
    """The automaton of the hard constraints, read by the underlying side of its symbols."""

    def __init__(self, grammar: CompiledGrammar, deadline: float) -> None:
        self.table = pair_table_of(grammar)
        self.deadline = deadline
        conditions = conditions_of(grammar)
        groups = Groups([conditions], len(self.table.symbols))
        small = Builder(len(groups), clock.left(deadline)).of(groups.language(conditions).parts())
        group_of = {s: number for number, group in enumerate(groups.members) for s in group}
        columns = [group_of[symbol] - 1 for symbol in range(1, len(self.table.symbols))]
        self.automaton = Automaton(small.moves[:, columns], small.final)
        self._moves = self.automaton.moves.tolist()
        self._live = (self.automaton.distance < FAR).tolist()
        self.symbols = symbols_by_underlying(self.table)
        self.start = self._with_insertions(Counter({0: 1}))
        self.subsets = SubsetConstruction([self.start], self._step)

    def counterexample(self) -> list[str] | None:
        """A shortest underlying form that has no string of pairs, or several."""
        segments = self.table.base.segments

        def moves(number: int) -> Iterator[tuple[int, int]]:
            if len(self.subsets.states) * len(segments) > limits.AUTOMATON_CELLS // 10:
                raise TooLarge
            return enumerate(self.subsets.run([segment], number) for segment in segments)

        firsts = {number: (column,) for column, number in reversed(list(moves(0)))}
        for number, word in breadth_first(dict(reversed(firsts.items())), moves, self.deadline):
            ways = self.subsets.states[number]
            if sum(count for state, count in ways if self.automaton.final[state]) != 1:
                return [segments[column] for column in word]
        return None

    def strings_of(self, form: Sequence[str]) -> Automaton:
        """The acceptor of all the strings of pairs that have this underlying side."""
        sink = len(form) + 1
        moves = np.full((sink + 1, len(self.table.segments)), sink)
        for place in range(sink):
            moves[place, np.array(self.symbols[NOTHING], dtype=np.int64) - 1] = place
        for place, segment in enumerate(form):
            moves[place, np.array(self.symbols[segment]) - 1] = place + 1
        return Automaton(moves, np.arange(sink + 1) == len(form))

    def two_of(self, form: Sequence[str]) -> list[str]:
        """The codes of the first two strings that the grammar accepts for it, or of none."""
        builder = Builder(len(self.table.symbols), clock.left(self.deadline))
        both = builder.both(self.strings_of(form), self.automaton)
        found: list[str] = []
        paths: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        while paths and len(found) < 2:
            # Always the path that can end soonest, so that few are tried.
            paths.sort(key=lambda path: (len(path[1]) + both.distance[path[0]], -len(path[1])))
            state, word = paths.pop(0)
            if both.final[state]:
                found.append(code_of(word))
            onward = enumerate(both.moves[state].tolist(), 1)
            paths += [(to, (*word, symbol)) for symbol, to in onward if both.distance[to] < FAR]
        return found

    def _step(self, ways: _Ways, segment: str) -> _Ways:
        return self._with_insertions(self._after(Counter(dict(ways)), segment))

    def _after(self, ways: Counter[int], segment: str) -> Counter[int]:
        reached: Counter[int] = Counter()
        for state, count in ways.items():
            for symbol in self.symbols[segment]:
                if self._live[following := self._moves[state][symbol - 1]]:
                    reached[following] += count
        return reached

    def _with_insertions(self, arrived: Counter[int]) -> _Ways:
        ways: _Ways = frozenset()
        while True:
            total = arrived + self._after(Counter(dict(ways)), NOTHING)
            more = frozenset((state, min(count, 2)) for state, count in total.items())
            if more == ways:
                return ways
            ways = more


def _refutation(grammar: CompiledGrammar, outputs: Outputs, form: Sequence[str]) -> Verdict:
    table, deadline, word = outputs.table, outputs.deadline, " ".join(form)
    if codes := outputs.two_of(form):
        text = f"{word}: {' or '.join(spell(code, table) for code in codes)}"
        is_checked = confirmed([grammar], dict.fromkeys(codes), deadline)
        if len({_surface(code, table) for code in codes}) == 1:
            detail = "one surface form has two alignments, so there may be no other"
            return Verdict(CLAIM, "undecided", detail, (Witness(text, word=word),))
    else:
        text = f"{word}: no surface form"
        others = Acceptor(table, (), automaton=~outputs.strings_of(form))
        is_checked = bool(Inclusion(CLAIM, grammar, others).proof(deadline))
    detail = f"some underlying form has {'two' if codes else 'none'}, and there the score decides"
    status: Status = "refuted" if is_checked else "unchecked"
    return Verdict(
        CLAIM, status, detail, (Witness(text, word=word),), "automata, confirmed by clingo"
    )


def _surface(code: str, table: PairTable) -> tuple[str, ...]:
    sides = (table.pairs[ord(symbol) - 1][1] for symbol in code[1:-1])
    return tuple(segment for segment in sides if segment != NOTHING)


def _proof(grammar: CompiledGrammar, outputs: Outputs) -> Verdict:
    """clingo checks the claim on the automaton, and that the automaton is the grammar's."""
    deadline = outputs.deadline
    machine = Acceptor(outputs.table, (), automaton=outputs.automaton)
    text = program(["languages/function"], _facts(outputs), ["function/0"])
    atoms, finished = solve(text, deadline)
    if finished and atoms != ["function"]:
        raise RuntimeError("clingo and the automata disagree about the surface forms")
    is_checked = finished and all(
        Inclusion(CLAIM, *sides).proof(deadline)
        for sides in ((grammar, machine), (machine, grammar))
    )
    detail = "the hard constraints give each underlying form exactly one surface form"
    prover, scope = "clingo, from a certificate of the automata", "forms of every length"
    return Verdict(CLAIM, "proved" if is_checked else "unchecked", detail, (), prover, scope)


def _facts(outputs: Outputs) -> Iterator[str]:
    base = outputs.table.base
    yield from acceptor_facts(0, outputs.automaton)
    yield f"segment(1..{len(base.segments)})."
    for symbol, (underlying, _) in enumerate(outputs.table.pairs, 1):
        yield f"underlying({symbol},{base.numbers.get(underlying, 'nothing')})."
    for node, ways in enumerate(outputs.subsets.states):
        yield " ".join(f"holds({node},{state})." for state, _ in ways)
        for number, segment in enumerate(base.segments, 1):
            yield f"next({node},{number},{outputs.subsets.run([segment], node)})."
