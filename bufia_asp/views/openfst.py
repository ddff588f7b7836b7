"""A grammar's acceptor or transducer, in the AT&T format of finite-state tools."""

from collections.abc import Sequence
from math import inf

import numpy as np

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.pair_table import NOTHING, Pair, PairTable
from bufia_asp.grammar.att import EPSILONS, is_reserved, may_be_epsilon
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.transducer import Transducer
from bufia_asp.index.automata import FAR, Automaton
from bufia_asp.index.subsets import TooLarge
from bufia_asp.languages.conditions import Builder, parts_of
from bufia_asp.languages.function import Outputs


def att(grammar: CompiledGrammar) -> str:
    """State 0 is the start, and is not final: a word has at least one segment."""
    labels = _labels(grammar)
    try:
        if not grammar.model.paired:
            lines = _lines(Builder(len(labels) + 1, inf).of(parts_of(grammar.hard_bans)), labels)
        elif (outputs := Outputs(grammar, inf)).counterexample() is None:
            lines = _lines(outputs.automaton, labels)
        else:
            lines = _weighted_lines(Transducer(grammar), labels)
    except TooLarge:
        raise BufiaError("this automaton is too large; export each tier with --only TIER") from None
    if any(map(may_be_epsilon, _segments(grammar))):
        # An arc out of reach names the true epsilon, so that the file can be read with no table.
        spare = 1 + max(int(line.split()[0]) for line in lines)
        lines.append(_arc(spare, spare, (EPSILONS[0], EPSILONS[0])))
    return "".join(lines)


def _weighted_lines(transducer: Transducer, labels: Sequence[Pair]) -> list[str]:
    """Every string of pairs has a path, and the cheapest gives the surface form."""
    symbols = range(1, len(labels) + 1)
    transducer.states.all_moves(symbols, limits.AUTOMATON_CELLS // 10 // len(labels), inf)
    lines = []
    for state in range(len(transducer.states.states)):
        for symbol, (below, above) in zip(symbols, labels, strict=True):
            target, cost = transducer.arc(state, symbol)
            lines.append(f"{state}\t{target}\t{below}\t{above}\t{cost:.9g}\n")
        lines.append(f"{state}\t{transducer.final_cost(state):.9g}\n")
    return lines


def _lines(automaton: Automaton, labels: Sequence[Pair]) -> list[str]:
    live = automaton.distance < FAR
    if not live[automaton.moves[0]].any():
        return [_arc(0, 0, label) for label in labels]
    states = np.flatnonzero(live)
    numbers = np.cumsum(live) - 1
    if automaton.final[0]:  # A copy of the start that is not final goes in front.
        states, numbers = np.append(0, states), numbers + 1
    moves = automaton.moves[states]
    sources, symbols = np.nonzero(live[moves])
    targets = numbers[moves[sources, symbols]]
    arcs = np.column_stack([sources, targets, symbols]).tolist()
    lines = [_arc(source, target, labels[symbol]) for source, target, symbol in arcs]
    return lines + [f"{state}\n" for state in numbers[automaton.final].tolist()]


def _arc(source: int, target: int, label: Pair) -> str:
    return f"{source}\t{target}\t{label[0]}\t{label[1]}\n"


def _labels(grammar: CompiledGrammar) -> list[Pair]:
    """What an arc reads and writes, for each segment of the table."""
    segments = _segments(grammar)
    if not isinstance(grammar.table, PairTable):
        return [(segment, segment) for segment in segments]
    names = {NOTHING: EPSILONS[0]}
    return [(names.get(u, u), names.get(s, s)) for u, s in grammar.table.pairs]


def att_symbols(grammar: CompiledGrammar) -> str:
    symbols = [EPSILONS[0], *_segments(grammar)]
    return "".join(f"{symbol}\t{number}\n" for number, symbol in enumerate(symbols))


def _segments(grammar: CompiledGrammar) -> tuple[str, ...]:
    grammar.require_strings("the att format")
    if grammar.open:
        raise BufiaError("an automaton needs all the segments; add a segments line, or --features")
    table = grammar.table.base if isinstance(grammar.table, PairTable) else grammar.table
    for segment in table.segments:
        if is_reserved(segment):
            raise BufiaError(f"finite-state tools reserve the symbol {segment}; rename it")
    return table.segments
