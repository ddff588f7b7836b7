"""Minimality: each immediate subfactor of a hard constraint occurs more than is tolerated."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil

from bufia_asp.base.solver import WORKERS, numbers
from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.conjunctions import widened
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import (
    PRECEDENCE,
    Nodes,
    Shape,
    chain,
    kin_of,
    links,
    restrictions,
    slot_map,
    sparser,
)
from bufia_asp.notation.printing import factor_text
from bufia_asp.proof import counting
from bufia_asp.proof.case import Case, witness
from bufia_asp.proof.queries import Parts, WindowQuery
from bufia_asp.proof.verdicts import Witness

# A factor has about so many subfactors.
_SUBFACTORS = 5
# One program takes so many factors, which need some 300 MB. Past the smaller figure it pays to
# use all cores.
_AT_ONCE, _SHARED = 30_000, 8_000


class Minimality:
    """The constraints of a tier that could be more general."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.tolerances: dict[int, int] = {}
        for constraint, factors in zip(case.tier.constraints, case.instances, strict=True):
            if constraint.minimal and not constraint.soft and not constraint.required:
                tolerance = constraint.tolerance
                if tolerance is None:
                    tolerance = case.document.settings.ignore
                self.tolerances |= dict.fromkeys(factors, tolerance)
        self.windowed = [n for n in self.tolerances if not case.is_scanned(case.factors[n])]
        self.scanned = sorted(self.tolerances.keys() - self.windowed)

    @cached_property
    def respelled(self) -> dict[int, Factor]:
        """Factors that list segments, as the hints spell them in features."""
        case = self.case
        listing = [n for n in self.tolerances if any(map(is_list, case.factors[n].bundles))]
        if not listing or case.document.table.bare:
            return {}
        given = [(case.factors[number], self.tolerances[number]) for number in listing]
        spelled = case.trial.hints.spelled(
            case.document, case.tier, case.attestations.corpus, given
        )
        return {
            number: case.factors[number]._replace(bundles=other.bundles)
            for number, other in zip(listing, spelled, strict=True)
        }

    def _factor(self, number: int) -> Factor:
        return self.respelled.get(number) or self.case.factors[number]

    @cached_property
    def parts(self) -> Parts:
        case = self.case
        space, model = case.trial.space, case.document.model
        kin = kin_of(case.kind.sparser_among(space))
        return {
            shape: [
                *(part for part in restrictions(shape) if model.admits(part[0])),
                *sparser(shape, kin),
            ]
            for shape in case.shapes(self.windowed)
        }

    @cached_property
    def shapes(self) -> list[Shape]:
        smaller = self.case.kind.smaller_shapes(self.parts)
        return list(dict.fromkeys([*self.parts, *smaller]))

    def queries(self) -> list[WindowQuery]:
        return list(map(self.case.query, self.shapes))

    def facts(self, factors: Sequence[int]) -> Iterator[str]:
        case = self.case
        yield "narrowing."
        yield from case.factor_facts(n for n in factors if n not in self.respelled)
        for number in factors:
            yield f"tolerance({number},{self.tolerances[number]})."
            if spelled := self.respelled.get(number):
                yield case.factor_fact(number, spelled)
                for old, new in zip(case.factors[number].bundles, spelled.bundles, strict=True):
                    yield f"respelled({case.facts.bundle(old)},{case.facts.bundle(new)})."
        yield from case.kind.part_facts(self.parts, case.facts)

    def start(self) -> None:
        self._answers = []
        shares = ceil(len(self.windowed) / _AT_ONCE)
        if len(self.windowed) > _SHARED:
            shares = WORKERS * ceil(shares / WORKERS)
        for share in range(shares):
            factors = self.windowed[share::shares]
            facts = [*self.facts(factors), *self._hint_facts(factors)]
            windows = self.case.windows(self.shapes)
            self._answers.append(counting.in_windows(self.case, ["hints"], facts, windows))

    def witnesses(self) -> list[Witness]:
        case = self.case
        answers = [answer() for answer in self._answers]
        if self.scanned:
            facts, patterns = list(self.facts(self.scanned)), _SUBFACTORS * len(self.scanned)
            answers.append(counting.in_words(case, ["subfactors"], facts, patterns, self._occurs))
        absent: dict[int, str] = {}
        for counts in answers:
            for name in sorted(counts.doubtful or ()):
                if not self._occurs(name, counts.totals[name]):
                    absent.setdefault(numbers(name)[0], name)
        found = []
        for constraint, factors in zip(case.tier.constraints, case.instances, strict=True):
            number = next((number for number in factors if number in absent), None)
            if number is not None:
                factor = self._factor(number)
                parts = self.parts.get(factor.shape, ())
                general = subfactor(factor, absent[number], case, parts)
                text = f"*{factor_text(general)}"
                said = witness(case.tier, constraint, f"the more general {text} is absent too")
                found.append(replace(said, factor=text))
        return found

    def _occurs(self, name: str, total: int) -> bool:
        return total > self.tolerances[numbers(name)[0]]

    def _hint_facts(self, chosen: Sequence[int]) -> Iterator[str]:
        case = self.case
        first = 0
        for shape, windows in case.windows(self.parts).items():
            own = [number for number in chosen if case.factors[number].shape == shape]
            factors = list(map(self._factor, own))
            for factor, window in case.trial.hints.near(case.document.table, factors, windows):
                yield f"near({own[factor]},{first + window})."
            first += len(windows)


def subfactor(
    factor: Factor, name: str, case: Case, parts: Sequence[tuple[Shape, Nodes]] = ()
) -> Factor:
    """The subfactor that subfactors.lp gives this name, for display."""
    table, kept = case.document.table, case.document.mask(case.tier)
    _, slot, *detail = numbers(name)
    if "part(" in name:
        part, nodes = parts[slot]
        return Factor(part, tuple(factor.bundles[i] for i in slot_map(part, factor.shape, nodes)))
    slot = len(factor.bundles) - 1 - slot
    if "dropped(" in name:
        return _without_node(factor, slot)
    bundle, looser = factor.bundles[slot], ANY
    if "without(" in name:
        lost = len(bundle.literals) - 1 - detail[0]
        looser = Bundle(bundle.literals[:lost] + bundle.literals[lost + 1 :])
    elif "widened" in name:
        looser = widened(table, table.extension(bundle) & kept)
    return factor._replace(bundles=(*factor.bundles[:slot], looser, *factor.bundles[slot + 1 :]))


def is_list(bundle: Bundle) -> bool:
    return bool(bundle.segments) or bundle.complement


def _without_node(factor: Factor, node: int) -> Factor:
    relations = list(links(factor.shape) or ())
    gaps = list(factor.gaps or [ANY] * len(relations))
    if 0 < node < len(relations):
        relations[node], gaps[node] = PRECEDENCE, ANY
    del relations[max(node - 1, 0)], gaps[max(node - 1, 0)]
    bundles = factor.bundles[:node] + factor.bundles[node + 1 :]
    return Factor(chain(*relations), bundles, tuple(gaps) if set(gaps) - {ANY} else ())
