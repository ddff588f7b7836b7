"""The central object, as users get it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bufia_asp.base.saving import write_file
from bufia_asp.base.text import FilePath, plural
from bufia_asp.factors.features import FeatureTable
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.notation.printing import constraint_text
from bufia_asp.proof.verdicts import Verdicts

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Grammar:
    """Constraints by tier. `str()` gives its file, and `len()` its number of factors."""

    compiled: CompiledGrammar
    """What the package works with. Its parts may change from one release to the next."""

    @property
    def constraints(self) -> list[str]:
        """Each constraint in the notation, tier after tier."""
        return [constraint_text(constraint) for _, constraint in self.compiled.entries]

    @property
    def table(self) -> FeatureTable:
        return self.compiled.table

    @property
    def claims(self) -> tuple[str, ...]:
        """What it asserts of its training words."""
        return self.compiled.claims

    @property
    def proof(self) -> Verdicts | None:
        """What clingo confirmed when it was made. A file does not keep this."""
        return self.compiled.proof

    def accepts(self, word: str | Sequence[str]) -> bool:
        """Whether a word, as text or as segments, is licit. One with an unknown symbol is not."""
        return self.compiled.accepts(word)

    def save(self, path: FilePath) -> None:
        write_file(path, str(self))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each constraint, template, line of nuclei, and member of a positive grammar."""
        import pandas as pd

        return pd.DataFrame(list(self.compiled.records()))

    def __len__(self) -> int:
        return len(self.compiled)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return str(self.compiled)

    def __repr__(self) -> str:
        tiers = plural(len(self.compiled.tiers), "tier")
        return f"<Grammar: {plural(len(self), 'factor')} on {tiers}>"

    def _repr_html_(self) -> str:
        from bufia_asp.drawing.svg import grammar_html

        factors = [constraint.factor for _, constraint in self.compiled.entries]
        return grammar_html(list(self.compiled.records()), factors)
