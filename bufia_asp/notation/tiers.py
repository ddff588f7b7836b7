"""The parts of a grammar."""

from collections.abc import Sequence
from typing import NamedTuple

from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import string
from bufia_asp.factors.syllables import WORD_EDGE_OF, Position, Syllables

_BETWEEN_NOTES = " | "


class Constraint(NamedTuple):
    """A banned factor. A soft one lowers a word's score, but does not reject the word."""

    factor: Factor
    name: str = ""
    weight: float | None = None
    soft: bool = False
    observed: int | None = None
    expected: float | None = None
    exceptions: tuple[str, ...] = ()
    tolerance: int | None = None
    """Up to how many occurrences a more general factor would have been a constraint too."""
    required: bool = False
    """Whether a word must contain the factor, and violates the constraint by lacking it."""
    minimal: bool = True
    """Whether a grammar's claim to be minimal takes in this constraint."""

    @property
    def margin(self) -> str:
        """`onset` or `coda`, if this is the constraint that the templates of that margin make."""
        position = self.factor.position
        return position.part if position and position.illicit else ""


def margin_constraint(margin: str, syllables: Syllables) -> Constraint:
    """The constraint that a word violates by each such margin that the templates do not allow."""
    position = Position(syllables, margin, illicit=True)
    return Constraint(Factor(string(1), (ANY,), position=position), minimal=False)


class Context(NamedTuple):
    """Segments that are on a tier only between such neighbours in the word."""

    bundle: Bundle
    before: Bundle = ANY
    after: Bundle = ANY


class Tier(NamedTuple):
    """Constraints on the segments of a class. The tier without a name is the word itself."""

    name: str = ""
    bundle: Bundle = ANY
    constraints: tuple[Constraint, ...] = ()
    members: tuple[Factor, ...] = ()
    """If there are any, each window of a word must match one of them."""
    note: str = ""
    tuning: tuple[float, ...] = ()
    """F1 on the tuning sets with the first 0, 1, 2 ... constraints of the uncut tier."""
    contexts: tuple[Context, ...] = ()
    syllables: Syllables | None = None
    """If it has any, its first two constraints are those that their templates make."""

    def with_syllables(self, syllables: Syllables) -> "Tier":
        """Its constraints' positions now refer to these. The templates' own keep their details."""
        margins = {margin: margin_constraint(margin, syllables) for margin in WORD_EDGE_OF}
        others = []
        for constraint in self.constraints:
            if position := constraint.factor.position:
                factor = constraint.factor._replace(position=position._replace(syllables=syllables))
                constraint = constraint._replace(factor=factor, minimal=False)
            if constraint.margin:
                margins[constraint.margin] = constraint
            else:
                others.append(constraint)
        return self._replace(syllables=syllables, constraints=(*margins.values(), *others))

    @property
    def notes(self) -> list[str]:
        """Its note is one line of a file, but may have several for a reader."""
        return self.note.split(_BETWEEN_NOTES) if self.note else []

    def noting(self, notes: Sequence[str]) -> "Tier":
        return self._replace(note=_BETWEEN_NOTES.join([*self.notes, *notes]))

    def mask(self, table: FeatureTable, boundaries: bool) -> int:
        """The symbols that can be on it."""
        mask = table.tier(self.bundle, boundaries)
        for context in self.contexts:
            mask |= table.tier(context.bundle, boundaries)
        return mask
