"""The strictly piecewise languages: those that are closed under deletion (Rogers et al. 2010).

The width is the length of the longest illicit word that every deletion makes licit.
"""

from collections.abc import Iterator

from bufia_asp.index.paths import Columns, Cycle, longest_path
from bufia_asp.subregular.evidence import ClassDecision, JudgedWord
from bufia_asp.subregular.minimal import MinimalAutomaton, Pair

_Read = tuple[int, frozenset[int]]
"""The state after a word, and the states after that word less one of its segments."""


def strictly_piecewise(automaton: MinimalAutomaton) -> ClassDecision:
    if examples := _harmful_deletion(automaton):
        return ClassDecision(None, examples, automaton)
    word = _longest_minimal_illicit(automaton)
    if len(word) <= 1:
        return ClassDecision(1, [], automaton)
    shorter = dict.fromkeys(word[:place] + word[place + 1 :] for place in range(len(word)))
    examples = [JudgedWord(False, word), *(JudgedWord(True, each) for each in shorter)]
    return ClassDecision(len(word), examples, automaton)


def _harmful_deletion(automaton: MinimalAutomaton) -> list[JudgedWord]:
    """An illicit word, and a licit one that has one more segment."""
    starts: dict[Pair, Columns] = {}
    for state, prefix in automaton.prefixes.items():
        for column, following in enumerate(automaton.moves[state]):
            if following != state and following in automaton.live:
                starts.setdefault((following, state), (*prefix, column))
    for (longer, shorter), word in automaton.pairs(starts):
        if automaton.distance[longer] < automaton.distance[shorter]:
            licit = word + automaton.completion(longer)
            deletions = (licit[:place] + licit[place + 1 :] for place in range(len(licit)))
            illicit = next(each for each in deletions if not automaton.accepts(each))
            return [JudgedWord(False, illicit), JudgedWord(True, licit)]
    return []


def _longest_minimal_illicit(automaton: MinimalAutomaton) -> Columns:
    def moves(node: _Read) -> Iterator[tuple[int, _Read]]:
        state, deleted = node
        for column, following in enumerate(automaton.moves[state]):
            others = frozenset([state, *(automaton.moves[each][column] for each in deleted)])
            # If a deletion leads to the same state, it will have the same verdict.
            if others <= automaton.live and following not in others:
                yield column, (following, others)

    start: _Read = (0, frozenset())
    word = longest_path(start, moves, automaton.deadline, lambda n: n[0] not in automaton.live)
    assert not isinstance(word, Cycle)  # By Higman's lemma, there are finitely many.
    return word
