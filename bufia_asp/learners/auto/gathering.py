"""Saying each pattern once: laws that are cases of one statement are put together."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import reduce
from operator import or_

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.shapes import string
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.statistics.shuffling import VOWEL
from bufia_asp.statistics.string_null import StringNull
from bufia_asp.wording.naming import cost, natural_bundle
from bufia_asp.wording.patterns import Classes, classes_of

_FEW = 3
"""So many segments are as well listed as named."""
_PLAIN, _PLAIN_VOWELS = 2.5, 1.5
"""What it costs at most to name a class, such as the voiced obstruents, that has its own law."""
_FOR_A_CASE = 2.0
"""What a further alternative costs a reader, beside its class. More unites more of them."""

_Laws = Mapping[Constraint, Classes]


def gathered(grammar: CompiledGrammar, null: StringNull) -> CompiledGrammar:
    gatherer = _Gatherer(grammar, null)
    return grammar.with_constraints([gatherer.constraints(tier) for tier in grammar.tiers])


class _Gatherer:
    def __init__(self, grammar: CompiledGrammar, null: StringNull) -> None:
        self.grammar, self.null, self.table = grammar, null, null.table

    def constraints(self, tier: Tier) -> list[Constraint]:
        mask = self.grammar.mask(tier)
        pairs: dict[Constraint, Classes] = {}
        for constraint in tier.constraints:
            instances = classes_of(constraint.factor, self.table, mask)
            if len(instances) == 1 and len(instances[0]) == 2:
                pairs[constraint] = instances[0]
        others = [each for each in tier.constraints if each not in pairs]
        if mask != self.table.everything:
            in_either_order = _groups([*pairs], lambda each: (each.soft, frozenset(pairs[each])))
            return [*others, *map(_as_alternatives, in_either_order)]
        tendencies = [each for each in pairs if each.soft]
        laws = {each: classes for each, classes in pairs.items() if not each.soft}
        return others + self._in_the_word(laws) + tendencies

    def _in_the_word(self, laws: _Laws) -> list[Constraint]:
        """First all that is said of one class, and then lists of what one context excludes."""
        said: list[Constraint] = []
        lists: dict[Hashable, list[Constraint]] = {}
        for group in _groups([*laws], lambda each: self._subject(laws[each], laws)):
            if len(group) > 1:
                said.append(_as_alternatives(self._shortened(group, laws)))
            else:
                lists.setdefault(self._list_of(laws[group[0]], laws), []).extend(group)
        return said + [self._united(group, laws) for group in lists.values()]

    def _subject(self, classes: Classes, laws: _Laws) -> Hashable:
        """The narrow class that a law is about. Of two, it is the one that more laws name."""
        narrow = [each for each in classes if not self._is_context(each)]
        named = [each for own in laws.values() for each in own]
        return max(narrow, key=named.count, default=classes)

    def _is_context(self, mask: int) -> bool:
        return bool(mask & BOUNDARY_BIT) or self.null.is_broad(mask)

    def _shortened(self, group: Sequence[Constraint], laws: _Laws) -> list[Constraint]:
        """The cases on one side of a class become one, where that is no longer to write."""
        subject = self._subject(laws[group[0]], laws)
        cases = []
        for side in _groups(group, lambda each: laws[each].index(subject)):
            contexts = [laws[each][1 - laws[each].index(subject)] for each in side]
            apart = sum(cost(self.table, each) + _FOR_A_CASE for each in contexts) - _FOR_A_CASE
            is_shorter = cost(self.table, reduce(or_, contexts)) <= apart
            cases += [self._united(side, laws)] if is_shorter else side
        return cases

    def _list_of(self, classes: Classes, laws: _Laws) -> Hashable:
        """The list that a law joins, if it keeps a few segments or an odd class from a context."""
        narrow = [slot for slot, each in enumerate(classes) if not self._is_context(each)]
        if len(narrow) != 1:
            return classes
        [slot] = narrow
        own, context = classes[slot], classes[1 - slot]
        for other in laws.values():
            if other[1 - slot] == context and other[slot].bit_count() > own.bit_count():
                own &= ~other[slot]
        kind = int(self.null.kinds[next(members(classes[slot]))])
        is_plain = cost(self.table, classes[slot]) <= (_PLAIN_VOWELS if kind == VOWEL else _PLAIN)
        return classes if is_plain and own.bit_count() > _FEW else (slot, context, kind)

    def _united(self, group: Sequence[Constraint], laws: _Laws) -> Constraint:
        """Laws that differ in one class, as one."""
        if len(group) == 1:
            return group[0]
        unions = (reduce(or_, (laws[each][slot] for each in group)) for slot in (0, 1))
        bundles = tuple(natural_bundle(self.table, each) for each in unions)
        return Constraint(Factor(string(2), bundles), minimal=False)


def _groups(
    constraints: Sequence[Constraint], key: Callable[[Constraint], Hashable]
) -> list[list[Constraint]]:
    groups: dict[Hashable, list[Constraint]] = {}
    for constraint in constraints:
        groups.setdefault(key(constraint), []).append(constraint)
    return list(groups.values())


def _as_alternatives(constraints: Sequence[Constraint]) -> Constraint:
    first, *others = constraints
    if not others:
        return first
    factor = first.factor._replace(others=tuple(each.factor for each in others))
    return Constraint(factor, soft=first.soft, minimal=False)
