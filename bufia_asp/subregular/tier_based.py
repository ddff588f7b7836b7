"""Tier-based strict locality (Heinz, Rawal & Tanner 2011; Lambert 2023).

A segment that changes no verdict when it is put in or left out is off the tier. Every other is on
it. A larger tier never allows a smaller width, so this one decides the matter.
"""

from bufia_asp.index.paths import Columns
from bufia_asp.subregular.evidence import ClassDecision, JudgedWord
from bufia_asp.subregular.local import failure_of_substitution, strictly_local
from bufia_asp.subregular.minimal import MinimalAutomaton

_Place = tuple[Columns, Columns]
"""What stands before and after the place where a segment is put in."""


def tier_based(automaton: MinimalAutomaton, local: ClassDecision) -> ClassDecision:
    """`local` is the decision on strict locality, which stands if the tier holds everything."""
    places = _places(automaton)
    pairs = {column: _salience(automaton, column, places) for column in automaton.columns}
    tier = tuple(column for column, pair in pairs.items() if pair)
    neutral = [column for column in automaton.columns if column not in tier]
    if not tier:  # Every word is licit, or none is.
        return local._replace(tier=())
    decision = local
    if neutral:
        # A word of neutral segments is empty on the tier.
        is_licit = automaton.accepts((neutral[0],))
        on_tier = MinimalAutomaton(automaton.automaton, automaton.deadline, accepts_empty=is_licit)
        decision = strictly_local(on_tier, tier)
    if decision.k == 2:
        # At width 1 a tier makes no difference, and these words need none.
        decision = decision._replace(examples=failure_of_substitution(automaton, ()))
    salience = tuple(example for column in tier for example in pairs[column])
    return decision._replace(tier=tier, salience=salience)


def _places(automaton: MinimalAutomaton) -> list[_Place]:
    """One at each state. The word must not be empty, so the start needs a segment on some side."""
    places: list[_Place] = [((), (column,)) for column in automaton.columns]
    places += [(prefix, ()) for prefix in automaton.prefixes.values() if prefix]
    for state, prefix in automaton.prefixes.items():
        if 0 in automaton.moves[state]:
            return [*places, ((*prefix, automaton.moves[state].index(0)), ())]
    return places


def _salience(automaton: MinimalAutomaton, column: int, places: list[_Place]) -> list[JudgedWord]:
    """Two words that differ in their verdict, and in just this segment."""
    for before, after in places:
        words = (*before, column, *after), (*before, *after)
        first, second = map(automaton.after, words)
        if first != second:
            suffix = automaton.distinguishing(first, second)
            return [JudgedWord(automaton.accepts(word + suffix), word + suffix) for word in words]
    return []
