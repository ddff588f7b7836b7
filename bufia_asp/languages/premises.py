"""A few constraints of one side from which a conclusion follows. They keep a certificate small."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import sqrt

from bufia_asp.base import clock
from bufia_asp.base.greedy import lazy_greedy
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.language import Language
from bufia_asp.index.arrays import Ints
from bufia_asp.index.bans import Ban
from bufia_asp.index.violations import all_violations
from bufia_asp.languages.alphabets import Groups, conditions_of
from bufia_asp.languages.conditions import Builder, Conditions
from bufia_asp.languages.inclusion import difference

_WORDS_A_ROUND = 100
_PREMISES_A_ROUND = 3


def premises_for(
    side: Language, conclusion: Conditions, deadline: float, fewest: bool
) -> list[int] | None:
    """None if the conclusion does not follow. With `fewest`, no premise can be spared.

    A constraint joins them only to reject words that break the conclusion.
    """
    bans = conditions_of(side).bans
    states = {ban.constraint: _states(ban) for ban in bans}
    premises: list[int] = []
    while codes := _Inference(side, premises, conclusion, deadline).counterexamples(premises):
        found = all_violations(Corpus.of_codes(codes, side.table), bans)
        rejected: dict[int, set[int]] = {}
        for word, constraint in zip(found.words.tolist(), found.constraints.tolist(), strict=True):
            rejected.setdefault(constraint, set()).add(word)
        if len(set().union(*rejected.values())) < len(codes):
            return None
        if not rejected.keys().isdisjoint(premises):
            raise RuntimeError("the automata and the index disagree about a word")
        premises += islice(_best_first(rejected, states), _PREMISES_A_ROUND + len(premises) // 2)
    if fewest:
        inference = _Inference(side, premises, conclusion, deadline)
        for premise in sorted(premises, key=states.__getitem__, reverse=True):
            others = [other for other in premises if other != premise]
            if not inference.counterexamples(others, most=1):
                premises = others
    return sorted(premises)


def _best_first(rejected: Mapping[int, set[int]], states: Mapping[int, int]) -> Iterator[int]:
    """The constraints that reject the most words that are left, for the states that they cost."""
    constraints = list(rejected)
    left = set().union(*rejected.values())

    def worth(numbers: Ints) -> list[float]:
        some = (constraints[number] for number in numbers)
        return [len(rejected[each] & left) / sqrt(states[each]) for each in some]

    for number in lazy_greedy(len(constraints), worth):
        left -= rejected[constraints[number]]
        yield constraints[number]


def _states(ban: Ban) -> int:
    """Roughly how much an automaton must remember for a ban."""
    return int(max(1, ban.tier.bit_count()) ** (ban.shape.width - 1))


class _Inference:
    """From any of some premises to a conclusion. Its questions share their automata."""

    def __init__(
        self, side: Language, premises: Sequence[int], conclusion: Conditions, deadline: float
    ) -> None:
        ours = conditions_of(side, premises)
        self._groups = Groups([ours, conclusion], len(side.table.symbols))
        self._ours, self._conclusion = map(self._groups.language, (ours, conclusion))
        self._builder = Builder(len(self._groups), clock.left(deadline))

    def counterexamples(self, premises: Sequence[int], most: int = _WORDS_A_ROUND) -> list[str]:
        chosen = set(premises)
        ours = self._ours._replace(bans=[b for b in self._ours.bans if b.constraint in chosen])
        found = difference(ours, self._conclusion, self._builder, most)
        return self._groups.words(found, len(found))
