"""The null model: how often constraints would be violated if the lexicon were shuffled.

For each constraint the shuffle keeps all that it can without keeping the very thing in question,
so that a ban on clusters does not make every cluster rare.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.base.memory import remembered
from bufia_asp.factors.words import Corpus
from bufia_asp.index.arrays import Bools, Floats
from bufia_asp.index.bans import Ban
from bufia_asp.index.violations import Violations
from bufia_asp.representations.model import Model
from bufia_asp.settings import Settings
from bufia_asp.statistics.witnesses import Witnesses


class NullDistribution(NamedTuple):
    """The violations of each constraint among the witnesses, less those in repeated affixes."""

    observed: Floats
    expected: Floats
    variance: Floats
    """Of observed less expected, which is itself uncertain if it is a mean of shuffles."""
    draws: int
    """How many shuffles the variance rests on."""
    in_tokens: Floats
    """What is expected of the whole list, affixes and all."""
    keeps: Sequence[str]
    """What its shuffled words have in common with the real ones."""


class NoiseSample(NamedTuple):
    """Real words and shuffled ones, to be told apart by the weights of some constraints."""

    constraints: Bools
    real: Corpus
    noise: Corpus
    lengths: Sequence[int]
    """Of the real words, and then of the shuffled ones."""
    in_affixes: Violations | None = None
    """What those words violate within repeated affixes, which is no evidence."""


class NullModel(ABC):
    """Its results depend on the words, not on their order.

    Its methods take `bans`, which are the instances of so many `constraints`.
    """

    def __init__(self, corpus: Corpus, witnesses: Witnesses) -> None:
        self.witnesses = witnesses
        self.words = witnesses.words
        """The independent observations, which are shuffled and counted."""
        self.scale = sum(corpus.types.values()) / len(self.words)
        """How many tokens of the corpus one of those words stands for."""

    @staticmethod
    def of(corpus: Corpus, model: Model, settings: Settings) -> "NullModel":
        from bufia_asp.statistics.string_null import StringNull
        from bufia_asp.statistics.structure_null import StructureNull

        def made() -> NullModel:
            if model.strings:
                return StringNull(corpus, witnesses=Witnesses.of(corpus))
            return StructureNull(corpus, model, settings)

        return remembered(corpus, "null_model", (model, settings), made)

    def expected(self, bans: Sequence[Ban], constraints: int) -> Floats:
        """The expected violations of each constraint, in tokens."""
        return self.mean(bans, constraints) * self.scales(bans, constraints)

    def scales(self, bans: Sequence[Ban], constraints: int) -> Floats:
        """For each constraint, what takes a count from the witnesses to the whole list."""
        return np.full(constraints, self.scale)

    @abstractmethod
    def mean(self, bans: Sequence[Ban], constraints: int) -> Floats:
        """The same in `words`."""

    @abstractmethod
    def distribution(self, bans: Sequence[Ban], constraints: int) -> NullDistribution: ...

    @abstractmethod
    def noise(self, bans: Sequence[Ban], constraints: int) -> Iterator[NoiseSample]:
        """Samples that serve each constraint once."""
