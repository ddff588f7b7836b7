"""Syllables, and the constraints on them, as facts for encodings/positions.lp."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.syllables import MEDIAL, WORD_EDGE_OF, Syllables
from bufia_asp.notation.tiers import Constraint
from bufia_asp.proof.grammar_facts import Facts


def syllable_facts(
    syllables: Syllables, constraints: Mapping[int, Constraint], facts: Facts
) -> Iterator[str]:
    """The constraints go by the numbers that they are given with."""
    table, numbers = facts.table, count()

    def sequence(number: int, bundles: Sequence[Bundle]) -> Iterator[str]:
        yield f"length({number},{len(bundles)})."
        for index, bundle in enumerate(bundles):
            yield f"item({number},{index},{facts.bundle(bundle)})."

    for nucleus in syllables.nuclei:
        for instance, number in zip(nucleus.instances(table), numbers, strict=False):
            yield f"nucleus_template({number})."
            yield from sequence(number, instance.bundles)
    if syllables.breaks:
        yield f"breaks({facts.bundle(syllables.breaks)})."
    for margin in WORD_EDGE_OF:
        yield f"longest({margin},{syllables.longest(margin, table)})."
    for template in syllables.templates:
        kind = "exception" if template.exception else "template"
        where = {"": "(edge;medial)", MEDIAL: "medial"}.get(template.where, "edge")
        for instance, number in zip(template.factor.instances(table), numbers, strict=False):
            yield f"{kind}({template.margin},{where},{number})."
            yield from sequence(number, instance.bundles)

    for name, constraint in constraints.items():
        position = constraint.factor.position
        assert position is not None
        if position.illicit:
            yield f"margin_constraint({name},{position.part})."
            continue
        for instance, number in zip(constraint.factor.instances(table), numbers, strict=False):
            assert instance.position is not None
            yield f"instance({name},{number})."
            yield from sequence(number, instance.bundles)
            yield from (f"edge_before({number},{index})." for index in instance.position.edges)
            if position.part:
                yield f"within({number},{position.part})."
