"""The kinds of law about two neighbours that say several cases at once.

They are agreement, the ban on identical neighbours, and complementary distribution. Each is tried
for every feature and natural class, and is paid for as any other law is.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import WB
from bufia_asp.factors.names import standard_name
from bufia_asp.factors.shapes import string
from bufia_asp.factors.variables import classes_on
from bufia_asp.index.arrays import Bools, Floats, Ints, mask_of, membership
from bufia_asp.learners.auto.contingency import Neighbours
from bufia_asp.learners.auto.gaps import Gaps
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.notation.printing import bundle_text, feature_text
from bufia_asp.notation.tiers import Constraint
from bufia_asp.statistics.standards import Standards
from bufia_asp.tiers.classes import TierClasses
from bufia_asp.wording.naming import conjunction

ALLOPHONY = "Allophony"

_LARGEST = 2
"""The greatest size of a class that is divided, or that agrees in another feature than these."""
_FOR_AN_EXCEPTION, _FOR_A_FEATURE = 0.5, 3
"""Beside other laws, these may have more exceptions, and must have plainer classes."""
_AKIN = 0.5
"""Two classes are akin if they share this much of the smaller one's tokens."""
_WORDINGS = 3
"""So many of the best pairs of classes are tried, since features may not name each."""
_FOR_A_CASE = 0.08
"""Each case of a law must bring this share of what is expected, or it is a law about the other."""
_USUAL = 0.8
"""What a law allows must occur this share of the times expected, or it is all one gap."""
_COVERED = 0.9
"""The share of two classes' tokens that their complementary environments must take in."""
_ALIKE = 3
"""The most features in which a segment may differ from its counterpart in the other class."""
_OF_PLACE = ("Place", "labial", "coronal", "dorsal")
_OF_THE_LARYNX = ("Phonation", "voice")
_MAJOR = ("continuant", WB, "syllabic", "consonantal", "sonorant", "vocalic", "tone", "break")


class _Proposal(NamedTuple):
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
        self.matrix = self._rows(self.masks)
        self.features = [each for each in table.features if standard_name(each) not in _MAJOR]
        self.in_all_words = self._square(neighbours.in_all_words)
        self.observed = self._square(neighbours.observed)

    def everywhere(self) -> list[Constraint]:
        """Agreement and identity, which hold whatever the syllables are."""
        return self._best_first(lambda: [*self._agreements(), *self._identities()])

    def complementary(self) -> list[Constraint]:
        return self._best_first(lambda: list(self._distributions()))

    def _best_first(self, proposals: Callable[[], list[_Proposal]]) -> list[Constraint]:
        """Each law is respected before the next is sought."""
        laws: list[Constraint] = []
        stated = set()
        while True:
            self.values = self._square(self.gaps.values([1, 1]))
            self.expected = self._square(self.neighbours.expected(narrow=2))
            worthy = [each for each in proposals() if each.worth > 0 and each.name not in stated]
            worthy.sort(key=lambda each: -np.float32(each.worth))
            worded = ((each, factor) for each in worthy if (factor := each.factor()))
            if (found := next(worded, None)) is None:
                return laws
            best, factor = found
            if best.name != ALLOPHONY:
                stated.add(best.name)
            laws.append(Constraint(factor, best.name, minimal=False))
            for instance in factor.instances(self.table):
                first, second = self._rows([*map(self.table.extension, instance.bundles)]) > 0
                self.neighbours.weights.bans[np.ix_(first, second)] += 1

    def _agreements(self) -> Iterator[_Proposal]:
        literals = self.table.literals
        values_of = {name: [literals[f"+{name}"], literals[f"-{name}"]] for name in self.features}
        values_of |= {g.name: classes_on(g, self.table) for g in self.vocabulary.groups()}
        costs = self._cost(_FOR_A_FEATURE * np.add.outer(self.sizes, self.sizes))
        # Agreement holds within one class. Only voice and place are shared more widely.
        tokens = self.observed.sum(axis=0)
        shared = self._boxes(np.diag(tokens))
        are_akin = shared >= _AKIN * np.minimum.outer(np.diag(shared), np.diag(shared))
        for name, values in values_of.items():
            having = self._rows(values)
            valued = having.sum(axis=0)
            agree = having.T @ having
            disagree = np.outer(valued, valued) - agree
            worths = self._boxes(self.values * disagree) - costs
            if standard_name(name) in _OF_THE_LARYNX:
                worths *= are_akin
            elif standard_name(name) not in _OF_PLACE:
                worths *= np.diag(self.sizes <= _LARGEST)
            if worths.max() <= 0:
                continue
            # Two values at least must each have a share in it, and each must occur with itself.
            cases = np.zeros(worths.shape, dtype=np.int64)
            whole = self._boxes(self.expected * disagree)
            for own in having:
                alone, together = own[:, None] * disagree, np.outer(own, own)
                matters = self._boxes(self.values * alone) > _FOR_A_CASE * whole
                due = _USUAL * self._boxes(self.expected * together)
                cases += matters & (self._boxes(self.observed * together) > due)
            worths[cases < 2] = 0
            worths[
                self._boxes(self.in_all_words * disagree) > self.gaps.standards.most_exceptions
            ] = 0
            for cell in np.argsort(-worths, axis=None, kind="stable")[:_WORDINGS]:
                first, second = divmod(int(cell), len(self.masks))
                text = self._agreement(name, sum(values), self.masks[first], self.masks[second])
                yield _Proposal(worths[first, second], f"Agree_{name}", text)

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

    def _identities(self) -> Iterator[_Proposal]:
        worths = self.matrix @ np.diag(self.values) - self._cost(_FOR_A_FEATURE * self.sizes)
        worths[self.matrix @ np.diag(self.in_all_words) > self.gaps.standards.most_exceptions] = 0
        worths[(self.matrix @ (np.diag(self.expected) > 0)) < 2] = 0
        best = int(worths.argmax())
        bundle = self.vocabulary.bundle(self.masks[best])._replace(index="_i")
        yield _Proposal(worths[best], "NoGeminate", lambda: Factor(string(2), (bundle, bundle)))

    def _distributions(self) -> Iterator[_Proposal]:
        """A feature divides a class in two, and each part is banned where the other stands."""
        word = self.neighbours.classes
        contexts = np.flatnonzero(word.sizes <= _LARGEST)
        around = word.matrix[contexts]
        for is_before in (True, False):
            values, observed = (x if is_before else x.T for x in (self.values, self.observed))
            by_context, tokens = around @ values, observed.sum(axis=0)
            for name in self.features:
                signs = self._rows([self.table.literals[sign + name] for sign in "+-"])
                parts = [self.matrix * sign for sign in signs]
                costs = self._cost(word.sizes[contexts][:, None] + self.sizes) / 2
                worths = [by_context @ part.T - costs for part in parts]
                weaker = np.minimum(*(each.max(axis=0) for each in worths))
                for number in np.flatnonzero(weaker > self._cost(0)).tolist():
                    best = [int(each[:, number].argmax()) for each in worths]
                    halves = [part[number] > 0 for part in parts]
                    banned = around[best] > 0
                    seen = observed[:, halves[0] | halves[1]].sum(axis=1)
                    is_parted = seen[banned[0] ^ banned[1]].sum() >= _COVERED * seen.sum()
                    is_simple = self.sizes[number] <= _LARGEST
                    if is_parted and is_simple and self._are_counterparts(halves, tokens):
                        worth = sum(each[:, number].max() for each in worths)
                        text = self._distribution(halves, banned, is_before)
                        yield _Proposal(worth, ALLOPHONY, text)

    def _are_counterparts(self, halves: list[Bools], tokens: Floats) -> bool:
        """Whether most of each class is much like some of the other, as h and ŋ are not."""
        signs = self._rows(list(self.table.literals.values()))
        for own, other in (halves, halves[::-1]):
            differences = np.abs(signs[:, own, None] - signs[:, None, other]).sum(axis=0) / 2
            is_paired = (differences[:, tokens[other] > 0] <= _ALIKE).any(axis=1)
            if tokens[own][is_paired].sum() < _COVERED * tokens[own].sum():
                return False
        return True

    def _distribution(
        self, halves: list[Bools], banned: Bools, is_before: bool
    ) -> Callable[[], Factor]:
        def factor() -> Factor:
            cases = []
            for half, context in zip(halves, banned, strict=True):
                pair = [self.vocabulary.bundle(mask_of(each)) for each in (context, half)]
                cases.append(Factor(string(2), tuple(pair if is_before else pair[::-1])))
            return cases[0]._replace(others=(cases[1],))

        return factor

    def _boxes(self, cells: Floats) -> Floats:
        """The sum for each pair of classes."""
        return self.matrix @ cells @ self.matrix.T

    def _cost(self, features: int | Ints) -> Floats:
        return np.asarray(self.gaps.standards.cost(features))

    def _rows(self, masks: list[int]) -> Floats:
        return membership(masks, len(self.table.symbols)).astype(np.float64)

    def _square(self, cells: Floats) -> Floats:
        return cells.reshape(len(self.table.symbols), -1)
