"""Consistency: no word violates a constraint, or else just as often as the grammar records."""

from collections import Counter
from collections.abc import Iterator

from bufia_asp.base.solver import numbers
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import Shape
from bufia_asp.notation.tiers import Constraint
from bufia_asp.proof import counting
from bufia_asp.proof.attestations import Windows
from bufia_asp.proof.case import Case
from bufia_asp.proof.queries import WindowQuery

# With fewer factors than this, screening would save less than it costs.
_MANY = 300


def is_claimed(constraint: Constraint) -> bool:
    """A soft constraint claims nothing about the words, unless it records a count."""
    return not constraint.soft or constraint.observed is not None


class Consistency:
    """How often the words violate each constraint of a tier that makes a claim."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.windowed: list[int] = []
        """Constraints that are counted in windows."""
        self.scanned: list[int] = []
        """Those that are counted word by word."""
        self.parsed: dict[int, Constraint] = {}
        """Those that are counted in the words' syllables."""
        for number, constraint in enumerate(case.tier.constraints):
            if is_claimed(constraint) and constraint.factor.position:
                self.parsed[number] = constraint
            elif is_claimed(constraint):
                in_windows = not constraint.required and self._has_windows(number)
                (self.windowed if in_windows else self.scanned).append(number)
        self.traced = set(filter(self._may_repeat, self.scanned))
        """Of the scanned ones, those whose sets of nodes must be listed."""
        self.factors = [factor for number in self.windowed for factor in case.instances[number]]
        self.shapes = case.shapes(self.factors)

    def _instances(self, number: int) -> list[Factor]:
        return [self.case.factors[factor] for factor in self.case.instances[number]]

    def _has_windows(self, number: int) -> bool:
        """The windows of two shapes of one width do not say whether they lie on the same nodes."""
        instances = self._instances(number)
        shapes = {factor.shape for factor in instances}
        apart = len({shape.width for shape in shapes}) == len(shapes)
        return apart and not any(map(self.case.is_scanned, instances))

    def _may_repeat(self, number: int) -> bool:
        """Whether the count could take in several matches on the same nodes."""
        if not self.case.attestations.counting or self.case.tier.constraints[number].required:
            return False
        instances = self._instances(number)
        return len(instances) > 1 or any(factor.fillers for factor in instances)

    def queries(self) -> list[WindowQuery]:
        return list(map(self.case.query, self.shapes))

    def start(self) -> None:
        case = self.case
        self._screening = None
        self._in_syllables = counting.in_syllables(case, self.parsed)
        if len(self.factors) >= _MANY:
            facts = [
                *case.factor_facts(self.factors),
                *case.window_facts(case.windows(self.shapes)),
            ]
            text = case.program(["screening"], facts, ["begins/2", "screened/1"])
            self._screening = case.start(text, ["0", "--heuristic=Domain"])

    def totals(self) -> list[int]:
        """For each constraint of the tier."""
        case = self.case
        found: Counter[str] = Counter(self._in_syllables().totals)
        suspects = self._suspects()
        if any(suspects.values()):
            found += counting.in_windows(case, [], list(self.window_facts()), suspects)().totals
        if self.scanned:
            asked = list(self.scanning_facts())
            found += counting.in_words(case, self.scanning_encodings, asked, len(asked)).totals
        return [found[str(number)] for number in range(len(case.tier.constraints))]

    def window_facts(self) -> Iterator[str]:
        """Here and in scanning, the instances of a constraint all go by its number."""
        yield "all_asked."
        for number in self.windowed:
            yield from (self.case.factor_fact(number, each) for each in self._instances(number))

    @property
    def scanning_encodings(self) -> list[str]:
        return ["node_sets"] if self.traced else []

    def scanning_facts(self) -> Iterator[str]:
        facts = self.case.facts
        for number in self.scanned:
            if self.case.tier.constraints[number].required:
                yield f"required({number})."
            if number in self.traced:
                yield f"traced({number})."
            for factor in self._instances(number):
                shape = facts.scanned_shape(factor.shape)
                steps = facts.steps(factor, mark_fillers=number in self.traced)
                yield f"asked({number},{shape},{steps})."

    def _suspects(self) -> dict[Shape, Windows]:
        """The windows that screening has not cleared."""
        windows = self.case.windows(self.shapes)
        if self._screening is None:
            return windows
        cleared: dict[str, set[tuple[int, ...]]] = {}
        for atoms in self._screening.answer_sets():
            *symbols, screened = sorted(atoms)
            beginning = [symbol for _, symbol in sorted(map(numbers, symbols), reverse=True)]
            cleared.setdefault(counting.arguments(screened, 1)[0], set()).add(tuple(beginning))
        suspects = {}
        for shape, counts in windows.items():
            clear = cleared.get(self.case.facts.shape(shape), set())
            suspects[shape] = {w: count for w, count in counts.items() if w[:-1] not in clear}
        return suspects
