"""Strict locality, by suffix substitution (Rogers & Pullum 2011; Edlefsen et al. 2008).

A language is strictly k-local just if, whenever `u x v` and `w x y` are licit and `x` has k - 1
segments, `u x y` is licit too. So every such `x` must lead from all states to one.
"""

from collections.abc import Iterator, Sequence

from bufia_asp.index.paths import Columns, Cycle, longest_path
from bufia_asp.subregular.evidence import ClassDecision, JudgedWord
from bufia_asp.subregular.minimal import MinimalAutomaton

States = frozenset[int]


def strictly_local(
    automaton: MinimalAutomaton, columns: Sequence[int] | None = None
) -> ClassDecision:
    """With `columns`, on the tier of just those. The others must lead nowhere new."""

    def to_several(states: States) -> Iterator[tuple[int, States]]:
        for column in automaton.columns if columns is None else columns:
            following = automaton.live.intersection([automaton.moves[s][column] for s in states])
            if len(following) > 1:
                yield column, following

    if len(automaton.live) <= 1:
        return ClassDecision(1, [], automaton)
    found = longest_path(automaton.live, to_several, automaton.deadline, lambda _: True)
    if isinstance(found, Cycle):
        return ClassDecision(None, _pumped(automaton, found), automaton)
    return ClassDecision(len(found) + 2, failure_of_substitution(automaton, found), automaton)


def failure_of_substitution(automaton: MinimalAutomaton, middle: Columns) -> list[JudgedWord]:
    """Three words around a stretch that leads to several states."""
    sources: dict[int, int] = {}
    for state in automaton.prefixes:
        if (target := automaton.after(middle, state)) in automaton.live:
            sources.setdefault(target, state)
    first, second, *_ = sources.values()
    examples = _crossed(automaton, first, second, middle)
    return [*dict.fromkeys(JudgedWord(each.licit, each.word) for each in examples if each.word)]


def _pumped(automaton: MinimalAutomaton, cycle: Cycle[States]) -> list[JudgedWord]:
    """The loop permutes the cycle's states, so some power of it brings two of them back."""
    first, second, *_ = (state for state in automaton.prefixes if state in cycle.node)
    loop = cycle.loop
    while (automaton.after(loop, first), automaton.after(loop, second)) != (first, second):
        loop += cycle.loop
    return _crossed(automaton, first, second, loop)


def _crossed(
    automaton: MinimalAutomaton, one: int, other: int, middle: Columns
) -> list[JudgedWord]:
    """The illicit word has the prefix of one licit word, and the suffix of the other."""
    suffix = automaton.distinguishing(automaton.after(middle, one), automaton.after(middle, other))
    if automaton.final[automaton.after(middle + suffix, one)]:
        one, other = other, one
    own_suffix = automaton.completion(automaton.after(middle, one))
    return [
        JudgedWord(False, automaton.prefixes[one], middle, suffix),
        JudgedWord(True, automaton.prefixes[one], middle, own_suffix),
        JudgedWord(True, automaton.prefixes[other], middle, suffix),
    ]
