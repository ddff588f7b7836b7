"""What a learner is given, and what it gives back."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from bufia_asp.base.declarations import Options
from bufia_asp.factors.bundles import Bundle, Dimension
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Corpus
from bufia_asp.learners import plugins
from bufia_asp.notation.score_rules import ScoreRule
from bufia_asp.notation.tiers import Tier
from bufia_asp.proof.attestations import Attestations
from bufia_asp.proof.queries import WindowQuery
from bufia_asp.representations.model import Model, Space
from bufia_asp.settings import Settings

if TYPE_CHECKING:
    from bufia_asp.statistics.variants import Variation
    from bufia_asp.statistics.witnesses import Witnesses


@dataclass(frozen=True)
class Job:
    corpus: Corpus
    settings: Settings
    model: Model
    given_tiers: Sequence[Tier] = ()
    """The tiers that the user named or had discovered, with no constraints yet."""
    proving: bool = False
    """Whether a proof will follow."""
    scoring: bool = True
    """Whether the grammar is wanted for its score too."""

    @property
    def tiers(self) -> Sequence[Tier]:
        return self.given_tiers or [Tier()]

    @cached_property
    def space(self) -> Space:
        return self.model.space(self.corpus, self.settings)

    @cached_property
    def variation(self) -> "Variation":
        """For words that are strings."""
        from bufia_asp.statistics.variants import Variation

        return Variation(self.corpus)

    @cached_property
    def witnesses(self) -> "Witnesses":
        """Those of the variation's evidence."""
        from bufia_asp.statistics.witnesses import Witnesses

        return Witnesses.of(self.variation.evidence)

    @property
    def notes(self) -> list[str]:
        """What was taken for evidence, for the user to read."""
        from bufia_asp.wording.advice import variants_note

        return [self.witnesses.method, *variants_note(self.variation)]

    @cached_property
    def attestations(self) -> Attestations:
        return Attestations(
            self.corpus, self.settings.boundaries, counting=self.settings.ignore > 0
        )

    def read_ahead(self, tiers: Sequence[Tier], counting: bool = True) -> None:
        """Start clingo on the words, to read them for the proof while the learner works."""
        if not self.proving:
            return
        if counting:
            self.attestations.start_counting()
        if self.space.forms:
            shapes = self.space.shapes
            queries = (WindowQuery.of(tier, shape) for tier in tiers for shape in shapes)
            self.attestations.ask_ahead(queries)

    def mask(self, tier: Tier) -> int:
        return self.corpus.table.tier(tier.bundle, self.settings.boundaries)

    def on(self, tiers: Sequence[Tier]) -> "Job":
        return replace(self, given_tiers=tiers)


class Learned(NamedTuple):
    tiers: Sequence[Tier]
    claims: Sequence[str] = ()
    """Which of `minimal` and `complete` hold. Consistency, or the counts, always do."""
    tolerant: bool = False
    """Whether words may violate constraints, which are then given their counts and exceptions."""
    score: Sequence[ScoreRule] = ()
    classes: Mapping[str, Bundle] = {}
    dimensions: Mapping[str, Dimension] = {}
    table: FeatureTable | None = None
    """The words' table with further symbols at its end, if the constraints need any."""


@dataclass(frozen=True)
class Learner(Options, ABC):
    """A way to learn. Its fields, made by `option`, are its own settings."""

    name: ClassVar[str]
    refuses: ClassVar[Mapping[str, str]] = {}
    """The shared options of `learn` that it cannot honour, each with the reason."""
    needs: ClassVar[str | None] = None
    """If it cannot learn under every word model, `strings` or the name of the one it needs."""

    @abstractmethod
    def learn(self, job: Job) -> Learned: ...

    @property
    def weighs(self) -> bool:
        """Whether the frequencies of words matter to it."""
        return False

    def uncertain_claims(self, job: Job) -> set[str]:
        """Those that clingo may refute through no fault of the program. They are then dropped."""
        return set()

    def for_discovered_tiers(self) -> Self:
        """The learner with the defaults that suit tiers which nobody has chosen."""
        return self


@cache
def learners() -> dict[str, type[Learner]]:
    found = {}
    for file in pkgutil.iter_modules(plugins.__path__):
        module = import_module(f"{plugins.__name__}.{file.name}")
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, Learner) and hasattr(value, "name"):
                found[value.name] = value
    return found
