"""The kinds of law about two neighbours that say several cases at once.

Agreement, and the ban on identical neighbours, are tried for every feature and natural class. Each
is paid for as any other law is.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import WB
from bufia_asp.factors.names import standard_literals, standard_name
from bufia_asp.factors.shapes import string
from bufia_asp.factors.variables import classes_on
from bufia_asp.index.arrays import Bools, Floats, Ints, distinct, membership
from bufia_asp.learners.auto.contingency import Neighbours
from bufia_asp.learners.auto.gaps import Gaps
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.notation.printing import bundle_text, feature_text
from bufia_asp.notation.tiers import Constraint
from bufia_asp.statistics.standards import Standards
from bufia_asp.tiers.classes import TierClasses
from bufia_asp.wording.naming import conjunction

_LARGEST = 2
"""The greatest size of a class that agrees in another feature than those of place or larynx."""
_FOR_AN_EXCEPTION, _FOR_A_FEATURE = 0.5, 3
"""Times their prices in other laws: these may have more exceptions, and need plainer classes."""
_AKIN = 0.5
"""Two classes are akin if they share this much of the smaller one's tokens."""
_WORDINGS = 3
"""So many of the best pairs of classes are tried, since features may not name each."""
_FOR_A_CASE = 0.08
"""Each case of a law must bring this share of what is expected, or it is a law about the other."""
_USUAL = 0.8
"""What a law allows must occur this share of the times expected, or it is all one gap."""
_OF_PLACE = ("Place", "labial", "coronal", "dorsal")
_OF_THE_LARYNX = ("Phonation", "voice")
_MAJOR = ("continuant", WB, "syllabic", "consonantal", "sonorant", "vocalic", "tone", "break")


class Proposal(NamedTuple):
    worth: float
    name: str
    factor: Callable[[], Factor | None]
    """Put in words only if it is the best. None if no features will do for that."""


class PairKinds:
    def __init__(
        self,
        neighbours: Neighbours,
        consonants: TierClasses,
        standards: Standards,
        vocabulary: Vocabulary,
    ) -> None:
        self.neighbours, self.vocabulary = neighbours, vocabulary
        self.gaps = Gaps(
            neighbours, standards._replace(exception=_FOR_AN_EXCEPTION * standards.exception)
        )
        self.table = table = consonants.table
        small = ~consonants.has_boundary & (consonants.member.sum(axis=1) > 1)
        self.masks = [consonants.masks[number] for number in np.flatnonzero(small)]
        self.sizes = consonants.sizes[small]
        self.matrix = self.rows(self.masks)
        self.features = [each for each in table.features if standard_name(each) not in _MAJOR]
        self.in_all_words = self.square(neighbours.in_all_words)
        self.observed = self.square(neighbours.observed)

    def everywhere(self) -> list[Constraint]:
        """Agreement and identity, which hold whatever the syllables are."""
        places = [f"Agree_{each}" for each in self.features if standard_name(each) in _OF_PLACE]

        def proposals(stated: Collection[str]) -> Iterator[Proposal]:
            # A law of place as a whole leaves none to be stated of one articulator.
            closed = [*stated, *places] if "Agree_Place" in stated else stated
            every = [*self._agreements(), *self._identities()]
            return (each for each in every if each.name not in closed)

        # With one consonant there is no class to agree.
        return self.best_first(proposals) if self.masks else []

    def best_first(
        self, proposals: Callable[[Collection[str]], Iterable[Proposal]]
    ) -> list[Constraint]:
        """Each law is respected before the next is proposed, given the names of those so far."""
        laws: list[Constraint] = []
        while True:
            self.values = self.square(self.gaps.values([1, 1]))
            self.expected = self.square(self.neighbours.expected(narrow=2))
            worthy = [each for each in proposals([law.name for law in laws]) if each.worth > 0]
            worthy.sort(key=lambda each: -np.float32(each.worth))
            worded = ((each, factor) for each in worthy if (factor := each.factor()))
            if (found := next(worded, None)) is None:
                return laws
            best, factor = found
            laws.append(Constraint(factor, best.name, minimal=False))
            for instance in factor.instances(self.table):
                first, second = self.rows([*map(self.table.extension, instance.bundles)]) > 0
                self.neighbours.weights.bans[np.ix_(first, second)] += 1

    def _agreements(self) -> Iterator[Proposal]:
        literals = self.table.literals
        values_of = {name: [literals[f"+{name}"], literals[f"-{name}"]] for name in self.features}
        values_of |= {g.name: classes_on(g, self.table) for g in self.vocabulary.groups()}
        costs = self.cost(_FOR_A_FEATURE * np.add.outer(self.sizes, self.sizes))
        # Agreement holds within one class. Obstruents' voice and nasals' place go further.
        tokens = self.observed.sum(axis=0)
        shared = self.matrix * tokens @ self.matrix.T
        are_akin = shared >= _AKIN * np.minimum.outer(np.diag(shared), np.diag(shared))
        is_nasal, is_obstruent = map(self._is_mostly, ("+nasal", "-sonorant"))
        is_same = np.eye(len(self.masks), dtype=bool)
        of_the_larynx = np.nonzero(are_akin & np.outer(is_obstruent, is_obstruent) | is_same)
        of_place = np.nonzero(is_nasal[:, None] | is_same)
        of_others = np.nonzero(is_same & (self.sizes <= _LARGEST))
        for name, values in values_of.items():
            firsts, seconds = of_others
            if standard_name(name) in _OF_THE_LARYNX:
                firsts, seconds = of_the_larynx
            elif standard_name(name) in _OF_PLACE:
                firsts, seconds = of_place
            having = self.rows(values)
            valued = having.sum(axis=0)
            disagree = np.outer(valued, valued) - having.T @ having
            worths = self._sums(self.values * disagree, firsts, seconds) - costs[firsts, seconds]
            pays = worths > 0
            firsts, seconds, worths = firsts[pays], seconds[pays], worths[pays]
            worths *= self._is_agreement(having, disagree, firsts, seconds)
            for pair in np.argsort(-worths, kind="stable")[:_WORDINGS]:
                classes = self.masks[firsts[pair]], self.masks[seconds[pair]]
                text = self._agreement(name, sum(values), *classes)
                yield Proposal(worths[pair], f"Agree_{name}", text)

    def _is_agreement(self, having: Floats, disagree: Floats, firsts: Ints, seconds: Ints) -> Bools:
        """Two values at least must each have a share in it, and each must occur with itself."""
        sums = partial(self._sums, firsts=firsts, seconds=seconds)
        cases = np.zeros(len(firsts), dtype=np.int64)
        whole = sums(self.expected * disagree)
        for own in having:
            alone, together = own[:, None] * disagree, np.outer(own, own)
            matters = sums(self.values * alone) > _FOR_A_CASE * whole
            due = _USUAL * sums(self.expected * together)
            cases += matters & (sums(self.observed * together) > due)
        exceptions = sums(self.in_all_words * disagree)
        return np.asarray((cases >= 2) & (exceptions <= self.gaps.standards.most_exceptions))

    def _is_mostly(self, literal: str) -> Bools:
        """Whether each class has this literal, in most of its tokens before a consonant."""
        [having] = self.rows([standard_literals(self.table).get(literal, self.table.everything)])
        tokens = self.observed @ self.matrix.max(axis=0)
        return np.asarray(2 * self.matrix @ (having * tokens) > self.matrix @ tokens)

    def _agreement(self, name: str, valued: int, *classes: int) -> Callable[[], Factor | None]:
        def factor() -> Factor | None:
            text = ""
            for mask, variable in zip(classes, ("α", "-α"), strict=True):
                if (found := conjunction(self.table, mask & valued, valued)) is None:
                    return None
                literals = [bundle_text(found[0])[1:-1], variable + feature_text(name)]
                text += f"[{','.join(filter(None, literals))}]"
            return self.vocabulary.factor(text)

        return factor

    def _identities(self) -> Iterator[Proposal]:
        worths = self.matrix @ np.diag(self.values) - self.cost(_FOR_A_FEATURE * self.sizes)
        worths[self.matrix @ np.diag(self.in_all_words) > self.gaps.standards.most_exceptions] = 0
        worths[(self.matrix @ (np.diag(self.expected) > 0)) < 2] = 0
        best = int(worths.argmax())
        bundle = self.vocabulary.bundle(self.masks[best])._replace(index="_i")
        yield Proposal(worths[best], "NoGeminate", lambda: Factor(string(2), (bundle, bundle)))

    def _sums(self, cells: Floats, firsts: Ints, seconds: Ints) -> Floats:
        """The sum of the cells for each of these pairs of classes."""
        (rows, row), (columns, column) = (distinct(x, len(self.masks)) for x in (firsts, seconds))
        return np.asarray((self.matrix[rows] @ cells @ self.matrix[columns].T)[row, column])

    def cost(self, features: int | Ints) -> Floats:
        return np.asarray(self.gaps.standards.cost(features))

    def rows(self, masks: list[int]) -> Floats:
        return membership(masks, len(self.table.symbols)).astype(np.float64)

    def square(self, cells: Floats) -> Floats:
        return cells.reshape(len(self.table.symbols), -1)
