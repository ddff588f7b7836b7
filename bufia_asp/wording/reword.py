"""The same constraints in fewer and more natural words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import chain, combinations
from operator import or_
from typing import NamedTuple

from bufia_asp.base.solver import WORKERS, warm_up
from bufia_asp.factors.bundles import ANY, Agreement, Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT, WB, FeatureTable
from bufia_asp.factors.names import vowels_and_consonants
from bufia_asp.factors.shapes import Shape
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar
from bufia_asp.notation.document import Document
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.proof.checker import parsed
from bufia_asp.proof.same_constraints import Parts, same_constraints
from bufia_asp.proof.verdicts import Verdicts
from bufia_asp.wording.naming import conjunction, cost, natural_bundle, printed_major_classes
from bufia_asp.wording.patterns import Classes, Mirror, classes_of, mirror, opposed_pairs

# A union may be this much longer than the longest of its parts, for each constraint that it saves.
_FOR_A_CONSTRAINT = 1.35
# Mirror images are sought among so many constraints of a tier. The most general come first.
_COMPARED = 1000

_GroupKey = tuple[Shape, Classes, Classes, int]
"""What bans that differ in one slot share. Its boundary counts: `*CC` and `*C#` are two facts."""


class Rewording(NamedTuple):
    constraint: Constraint
    parts: tuple[int, ...]
    """Where the constraints stood that it takes the place of."""


class _Draft(NamedTuple):
    parts: tuple[int, ...]
    constraint: Constraint
    classes: Classes

    @property
    def place(self) -> int:
        return self.parts[0]


def reword(grammar: GrammarLike) -> Grammar:
    """The grammar with each tier reworded. Its `proof` says that it accepts the same words.

    It claims no minimality, which is a matter of the literals that are written.
    """
    warm_up(WORKERS)
    given = as_grammar(grammar)
    result, parts = reworded_grammar(given)
    same = same_constraints(given, parsed(str(result), like=result), parts)
    return Grammar(replace(result, proof=Verdicts((same,))))


def reworded_grammar(grammar: CompiledGrammar) -> tuple[CompiledGrammar, list[Parts]]:
    """The same with no proof, and for each tier the parts of each new constraint."""
    tiers = []
    parts: list[Parts] = []
    for tier in grammar.tiers:
        found = reworded(grammar, tier, tier.constraints)
        constraints = tuple(each.constraint for each in found)
        tiers.append(tier._replace(bundle=_tier_bundle(grammar, tier), constraints=constraints))
        parts.append([each.parts for each in found])
    bundles = [tier.bundle for tier in tiers]
    bundles += [b for tier in tiers for each in tier.constraints for b in each.factor.bundles]
    names = {bundle.name for bundle in bundles}
    major = {name: b for name, b in printed_major_classes(grammar.table).items() if name in names}
    claims = tuple(claim for claim in grammar.claims if claim != "minimal")
    classes = major | grammar.classes
    return replace(grammar, tiers=tuple(tiers), classes=classes, claims=claims, proof=None), parts


def reworded(document: Document, tier: Tier, constraints: Sequence[Constraint]) -> list[Rewording]:
    """These constraints of a tier: united, folded with α, and in natural bundles, in order."""
    # In an open grammar a complement holds of symbols that its table has yet to see.
    if document.open or not document.model.strings:
        return [Rewording(constraint, (place,)) for place, constraint in enumerate(constraints)]
    table, mask = document.table, document.mask(tier)
    results = []
    bans = []
    for place, constraint in enumerate(constraints):
        instances = classes_of(constraint.factor, table, mask)
        if len(instances) == 1 and not constraint.required:
            bans.append(_Draft((place,), constraint, instances[0]))
        else:
            results.append(Rewording(constraint, (place,)))
    bans = _united(bans, table, mask)
    folded: set[int] = set()
    for one, other in opposed_pairs([ban.classes for ban in bans[:_COMPARED]], table):
        first, second = bans[one], bans[other]
        if first.place in folded or second.place in folded or not _alike(first, second):
            continue
        if found := mirror(first.classes, second.classes, table, mask):
            bundles = _with_variable(document, found, mask)
            results.append(_written(_together(first, second), bundles))
            folded |= {first.place, second.place}
    bundle_of = cache(partial(_bundle, document, tier=mask))
    for ban in bans:
        if ban.place not in folded:
            results.append(_written(ban, list(map(bundle_of, ban.classes))))
    return sorted(results, key=lambda each: each.parts[0])


def _bundle(document: Document, mask: int, tier: int) -> Bundle:
    bundle = natural_bundle(document.table, mask, tier)
    if bundle.literals == (f"-{WB}",) and not tier & BOUNDARY_BIT:
        return ANY
    unnamed = bundle._replace(name="")
    # The grammar may have a C or a V of its own.
    if document.classes.get(bundle.name, unnamed)._replace(name="") != unnamed:
        return unnamed
    return bundle


def _tier_bundle(document: Document, tier: Tier) -> Bundle:
    segments = document.table.extension(tier.bundle) & ~BOUNDARY_BIT
    if document.open or not tier.name or not segments:
        return tier.bundle
    return _bundle(document, segments, document.table.everything)


def _written(ban: _Draft, bundles: Sequence[Bundle]) -> Rewording:
    factor = Factor(ban.constraint.factor.shape, tuple(bundles))
    return Rewording(ban.constraint._replace(factor=factor), ban.parts)


def _united(bans: list[_Draft], table: FeatureTable, tier: int) -> list[_Draft]:
    """Constraints that differ in one class become one, where the union has a short name."""
    price = cache(partial(cost, table, tier=tier))
    basic = {BOUNDARY_BIT, *(vowels_and_consonants(table) or ())}

    def is_short(classes: Sequence[int]) -> bool:
        # Without features every class is a list, and one long list is better than many short ones.
        allowed = max(map(price, classes)) + _FOR_A_CONSTRAINT * (len(classes) - 1)
        return table.bare or price(reduce(or_, classes)) <= allowed

    is_short_pair = cache(lambda first, second: is_short((first, second)))

    def first_union(group: Sequence[_Draft], slot: int) -> tuple[_Draft, Sequence[_Draft]] | None:
        # Three parts may have a name together that no two of them have.
        whole = [group] if len(group) > 2 and is_short([ban.classes[slot] for ban in group]) else []
        pairs = (
            p
            for p in combinations(group, 2)
            if is_short_pair(p[0].classes[slot], p[1].classes[slot])
        )
        unions = ((_union(parts, basic), parts) for parts in chain(whole, pairs))
        return next(((union, parts) for union, parts in unions if union), None)

    groups: dict[_GroupKey, list[_Draft]] = {}
    for ban in bans:
        for key in _groups_of(ban):
            groups.setdefault(key, []).append(ban)
    left = {ban.place: ban for ban in bans}
    waiting = [key for key, group in groups.items() if len(group) > 1]
    while waiting:
        changed: dict[_GroupKey, None] = {}
        for key in sorted(waiting, key=lambda key: -len(groups[key])):
            current = [ban for ban in groups[key] if left.get(ban.place) is ban]
            groups[key] = sorted(current, key=lambda ban: ban.place)
            if len(current) > 1 and (found := first_union(groups[key], slot=len(key[1]))):
                union, parts = found
                for part in parts:
                    del left[part.place]
                left[union.place] = union
                for other in _groups_of(union):
                    groups.setdefault(other, []).append(union)
                    changed[other] = None
        waiting = list(changed)
    return sorted(left.values(), key=lambda ban: ban.place)


def _groups_of(ban: _Draft) -> list[_GroupKey]:
    shape, classes = ban.constraint.factor.shape, ban.classes
    return [
        (shape, classes[:slot], classes[slot + 1 :], classes[slot] & BOUNDARY_BIT)
        for slot in range(len(classes))
    ]


def _union(parts: Sequence[_Draft], basic: set[int]) -> _Draft | None:
    union = parts[0]
    for part in parts[1:]:
        pairs = list(zip(union.classes, part.classes, strict=True))
        overlapping = all(one & other for one, other in pairs)
        if not _alike(union, part) or (overlapping and (_counted(union) or _counted(part))):
            return None
        classes = tuple(one | other for one, other in pairs)
        union = _together(union, part)._replace(classes=classes)
    # *VV is not to vanish into a ban that happens to cover /x/ too.
    if any(basic.issuperset(part.classes) and part.classes != union.classes for part in parts):
        return None
    return union


def _counted(ban: _Draft) -> bool:
    """Whether it would matter if some occurrences were counted twice, or now only once."""
    constraint = ban.constraint
    return bool(constraint.observed or constraint.expected or constraint.weight)


def _alike(first: _Draft, second: _Draft) -> bool:
    one, other = first.constraint, second.constraint
    if one.name or other.name or one.factor.shape != other.factor.shape:
        return False
    return (one.soft, one.weight) == (other.soft, other.weight)


def _together(first: _Draft, second: _Draft) -> _Draft:
    """The first, with the parts, the counts and the exceptions of both."""
    one, other = first.constraint, second.constraint
    observed, expected, tolerance = None, None, None
    if one.observed is not None or other.observed is not None:
        observed = (one.observed or 0) + (other.observed or 0)
    if one.expected is not None and other.expected is not None:
        expected = round(one.expected + other.expected, 6)
    if one.tolerance is not None and other.tolerance is not None:
        tolerance = min(one.tolerance, other.tolerance)
    exceptions = tuple(dict.fromkeys(one.exceptions + other.exceptions))
    constraint = one._replace(
        observed=observed, expected=expected, tolerance=tolerance, exceptions=exceptions
    )
    return _Draft(first.parts + second.parts, constraint, first.classes)


def _with_variable(document: Document, found: Mirror, tier: int) -> list[Bundle]:
    table, feature = document.table, found.feature
    valued = tier & (table.literals[f"+{feature}"] | table.literals[f"-{feature}"])
    first_sign = next(sign for sign in found.signs if sign)
    bundles = []
    for sign, union in zip(found.signs, found.unions, strict=True):
        rest = conjunction(table, union, valued) if sign else None
        if rest:
            agreement = Agreement("α", feature, opposite=sign != first_sign)
            bundles.append(rest[0]._replace(agreements=(agreement,)))
        else:
            bundles.append(_bundle(document, union, tier))
    return bundles
