"""One tier of a grammar, ready to be put to clingo."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bufia_asp.base.solver import Queue, SolveCall, program, sequence
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import Shape
from bufia_asp.notation.document import Document
from bufia_asp.notation.printing import constraint_text
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.proof.attestations import Attestations, Together, Windows
from bufia_asp.proof.hints import Hints
from bufia_asp.proof.queries import WindowQuery
from bufia_asp.proof.verdicts import Witness
from bufia_asp.proof.word_facts import LARGEST
from bufia_asp.representations.model import Space


@dataclass
class Trial:
    """What the cases of one grammar share."""

    document: Document
    attestations: Attestations
    hints: Hints
    deadline: float
    space: Space | None
    """The model's shapes, if a claim needs them."""
    queue: Queue = field(default_factory=Queue)


class Case:
    """The factors of a tier are the instances of its constraints, numbered in order.

    A constraint on syllables has none, since clingo parses the words itself.
    """

    def __init__(self, trial: Trial, tier: Tier) -> None:
        self.trial = trial
        self.tier = tier
        self.document = trial.document
        self.attestations = trial.attestations
        self.kind = trial.attestations.kind
        self.facts = trial.attestations.facts()
        self.factors: list[Factor] = []
        self.instances: list[range] = []
        for constraint in tier.constraints:
            first = len(self.factors)
            if not constraint.factor.position:
                self.factors += constraint.factor.instances(self.document.table)
            self.instances.append(range(first, len(self.factors)))

    def bans(self) -> list[int]:
        """The factors of the hard constraints, without requirements."""
        return [
            number
            for constraint, numbers in zip(self.tier.constraints, self.instances, strict=True)
            if not constraint.soft and not constraint.required
            for number in numbers
        ]

    @cached_property
    def windowed(self) -> set[Shape]:
        searched = self.trial.space.shapes if self.trial.space else []
        return self.kind.windowed(Counter(factor.shape for factor in self.factors), searched)

    def is_scanned(self, factor: Factor) -> bool:
        return bool(factor.gaps) or factor.shape not in self.windowed

    def factor_facts(self, numbers: Iterable[int]) -> list[str]:
        return [self._factor_facts[number] for number in numbers]

    @cached_property
    def _factor_facts(self) -> list[str]:
        return [self.factor_fact(number, factor) for number, factor in enumerate(self.factors)]

    def factor_fact(self, number: int, factor: Factor) -> str:
        if not self.is_scanned(factor) and (relation := self.facts.flat_relation(factor.shape)):
            bundles = ",".join([str(self.facts.bundle(bundle)) for bundle in factor.bundles])
            return f"factor({number},{relation},{bundles})."
        shape = "scanned" if self.is_scanned(factor) else self.facts.shape(factor.shape)
        return f"factor({number},{shape},{self.facts.steps(factor)})."

    def shapes(self, numbers: Iterable[int]) -> list[Shape]:
        return list(dict.fromkeys([self.factors[number].shape for number in numbers]))

    def query(self, shape: Shape) -> WindowQuery:
        return WindowQuery.of(self.tier, shape)

    def windows(self, shapes: Iterable[Shape]) -> dict[Shape, Windows]:
        return {shape: self.attestations.windows(self.query(shape)) for shape in shapes}

    def window_facts(self, windows: Mapping[Shape, Windows]) -> Iterator[str]:
        """The windows, numbered in order."""
        number = 0
        for shape, counts in windows.items():
            symbols = ["%d"] * len(shape.slots)
            fact = f"window(%d,{self.facts.shape(shape)},{sequence(symbols)},%d)."
            if relation := self.facts.flat_relation(shape):
                fact = f"window(%d,{relation},{','.join(symbols)},%d)."
            for window, count in counts.items():
                yield fact % (number, *window, min(count, LARGEST))
                number += 1

    def together(self, shapes: Iterable[Shape]) -> dict[Shape, Together]:
        return {shape: self.attestations.together(self.query(shape)) for shape in shapes}

    def together_facts(self, together: Mapping[Shape, Together]) -> Iterator[str]:
        for shape, own in together.items():
            name = self.facts.shape(shape)
            for site, (windows, count) in enumerate(own.items()):
                for window in windows:
                    yield f"together({name},{site},{sequence(window)},{min(count, LARGEST)})."

    def program(self, encodings: Sequence[str], facts: Iterable[str], show: Sequence[str]) -> str:
        given = [*facts, *self.facts.tier(0, self.tier), *self.facts.declarations()]
        names = ["classes", "shorthand", *encodings]
        return program([f"proof/{name}" for name in names], given, show)

    def start(self, text: str, options: Sequence[str] = ()) -> SolveCall:
        return self.trial.queue.start(text, self.trial.deadline, options)


def witness(tier: Tier, constraint: Constraint | str, what: str) -> Witness:
    text = constraint if isinstance(constraint, str) else constraint_text(constraint)
    where = f" on {tier.name}" if tier.name else ""
    return Witness(f"{text}{where}: {what}", tier.name or None, text)
