"""What the text of a grammar says. The checker reads this, and nothing that is computed from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from bufia_asp.base.memory import remembered
from bufia_asp.factors.bundles import Bundle, Dimension
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.notation.score_rules import ScoreRule
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.corpora import read_corpus
from bufia_asp.representations.model import Model
from bufia_asp.representations.strings import Successor
from bufia_asp.settings import Settings

CLAIMS = ("consistent", "counts", "minimal", "complete", "function")


class Record(NamedTuple):
    """The learner that made a grammar, and its options. No meaning or claim depends on it."""

    name: str
    options: Mapping[str, Any]


@dataclass(frozen=True, repr=False)
class Document:
    table: FeatureTable
    tiers: tuple[Tier, ...]
    settings: Settings = field(default_factory=Settings)
    model: Model = field(default_factory=Successor)
    transcription: Transcription = field(default_factory=Transcription)
    claims: tuple[str, ...] = ()
    """What it asserts of its training words, from among `CLAIMS`."""
    limited: bool = False
    """Whether `settings` states limits, as a learned grammar's do."""
    open: bool = False
    """Whether it came without a table, so that any symbol is a segment."""
    classes: dict[str, Bundle] = field(default_factory=dict)
    learner: Record | None = None
    score: tuple[ScoreRule, ...] = ()
    """The weighted rules that score words."""
    dimensions: dict[str, Dimension] = field(default_factory=dict)
    """Its feature groups and scales."""

    def read(self, words: Words) -> Corpus:
        """The words as structures. A list that is read again in the same way costs nothing."""
        how: dict[str, Any] = {
            "features": self.table,
            "model": self.model,
            "transcription": self.transcription,
            "settings": self.settings,
            "grow": self.open,
            "ask": self.open,
        }
        return remembered(words, "corpus", how, lambda: read_corpus(words, **how))

    def always(self, tier: Tier) -> int:
        """The symbols that are on a tier wherever they stand."""
        return self.table.tier(tier.bundle, self.settings.boundaries)

    def mask(self, tier: Tier) -> int:
        """The symbols that can be on a tier."""
        return tier.mask(self.table, self.settings.boundaries)

    @property
    def positive(self) -> bool:
        """Whether some tier lists what it allows."""
        return any(tier.members for tier in self.tiers)

    @property
    def syllable_tier(self) -> Tier | None:
        """The one tier whose symbols are parsed into syllables, if there is any."""
        return next((tier for tier in self.tiers if tier.syllables), None)

    @cached_property
    def entries(self) -> list[tuple[Tier, Constraint]]:
        return [(tier, constraint) for tier in self.tiers for constraint in tier.constraints]
