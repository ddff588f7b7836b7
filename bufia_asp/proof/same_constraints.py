"""A reworded grammar says what the first one did: each constraint occurs just where its parts do.

So the language, the counts and the banned forms are the same, and the claims about them stand.
"""

from collections.abc import Iterator, Sequence

from bufia_asp.base import progress
from bufia_asp.base.solver import Queue, program
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import Shape, links, string
from bufia_asp.notation.document import Document
from bufia_asp.notation.printing import factor_text
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.proof.grammar_facts import Facts
from bufia_asp.proof.verdicts import Verdict

Parts = Sequence[Sequence[int]]
"""For each reworded constraint of a tier, the numbers of the old ones that it stands for."""

_Rewording = tuple[Constraint, list[Constraint]]

# The solver's work grows faster than the number of constraints in one program.
_AT_ONCE = 200


def same_constraints(old: Document, new: Document, hints: Sequence[Parts]) -> Verdict:
    """The verdict that the new grammar only rewords the old. If it does more, that is a fault."""
    progress.report("clingo is checking the rewording")
    queue = Queue()
    runs = [
        queue.start(text)
        for before, after, parts in zip(old.tiers, new.tiers, hints, strict=True)
        for text in _programs(old, before, after, parts)
    ]
    if any(run.answer_sets() for run in runs):
        raise RuntimeError("clingo finds that the rewording changed a constraint")
    detail = "each constraint occurs just where those do that it stands for"
    return Verdict("same", "proved", detail, prover="clingo", scope="words of every length")


def _programs(old: Document, before: Tier, after: Tier, parts: Parts) -> Iterator[str]:
    used = sorted(number for own in parts for number in own)
    _require(used == list(range(len(before.constraints))), "lost or repeated a constraint")
    _require(before.contexts == after.contexts, "changed a tier's contexts")
    _require(before.syllables == after.syllables, "changed the syllables")
    by_width: dict[int, list[_Rewording]] = {}
    renamed: dict[tuple[Bundle, Bundle], None] = {}
    for constraint, numbers in zip(after.constraints, parts, strict=True):
        own = [before.constraints[number] for number in numbers]
        _require_same_records(constraint, own)
        if len(own) == 1 and _are_plain_and_parallel(constraint.factor, own[0].factor, old.table):
            pairs = zip(constraint.factor.bundles, own[0].factor.bundles, strict=True)
            renamed |= dict.fromkeys(pairs)
        elif shape := _only_shape([constraint, *own], old.table):
            by_width.setdefault(shape.width, []).append((constraint, own))
        else:
            texts = {factor_text(each.factor) for each in (constraint, *own)}
            _require(len(own) == len(texts) == 1, "changed the shape of a constraint")
    # Most constraints only have other names for their classes, which are few.
    by_width.setdefault(1, []).extend(
        (_alone(new), [_alone(was)]) for new, was in renamed if new != was
    )
    for width, rewordings in by_width.items():
        for start in range(0, len(rewordings) or 1, _AT_ONCE):
            facts = Facts(old.table, old.settings.boundaries)
            given = [f"width({width}). was({facts.bundle(before.bundle)}).", *facts.tier(0, after)]
            for number, rewording in enumerate(rewordings[start : start + _AT_ONCE]):
                given += _facts(number, rewording, facts)
            yield program(["proof/rewording"], [*given, *facts.declarations()])


def _are_plain_and_parallel(first: Factor, second: Factor, table: FeatureTable) -> bool:
    """Whether two factors are one string of bundles each, with the same links."""
    if first.shape != second.shape or links(first.shape) is None:
        return False
    is_plain = first.instances(table) == [first] and second.instances(table) == [second]
    return is_plain and not (first.gaps or second.gaps or first.position or second.position)


def _alone(bundle: Bundle) -> Constraint:
    return Constraint(Factor(string(1), (bundle,)))


def _only_shape(constraints: Sequence[Constraint], table: FeatureTable) -> Shape | None:
    """The string shape that all their instances have, if its windows say all about them."""
    if any(each.factor.position for each in constraints):
        return None
    instances = [factor for each in constraints for factor in each.factor.instances(table)]
    shapes = {factor.shape for factor in instances}
    if len(shapes) != 1 or any(factor.gaps for factor in instances):
        return None
    (shape,) = shapes
    return None if links(shape) is None else shape


def _facts(number: int, rewording: _Rewording, facts: Facts) -> Iterator[str]:
    whole, parts = rewording
    if whole.observed or whole.weight:
        yield f"counted(new({number}))."
    named = {f"old({number},{place})": part for place, part in enumerate(parts)}
    yield from (f"part(new({number}),{name})." for name in named)
    for name, constraint in {f"new({number})": whole, **named}.items():
        for factor in constraint.factor.instances(facts.table):
            yield f"factor({name},{facts.steps(factor)})."


def _require_same_records(whole: Constraint, parts: Sequence[Constraint]) -> None:
    kinds = {(each.soft, each.weight, each.required) for each in (whole, *parts)}
    _require(len(kinds) == 1, "changed the force of a constraint")
    _require(len(parts) == 1 or not whole.required, "united requirements")
    observed = sum(part.observed or 0 for part in parts)
    _require((whole.observed or 0) == observed, "changed a count")
    exceptions = {word for part in parts for word in part.exceptions}
    _require(set(whole.exceptions) == exceptions, "changed the exceptions")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise RuntimeError(f"the rewording {fault}")
