"""The windows of one shape on one tier: how often each is observed, and how often expected."""

from abc import ABC, abstractmethod

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import Shape, string
from bufia_asp.index.arrays import Bools, Floats, Ints, added, digits, distinct, membership
from bufia_asp.statistics.runs import pair_counts, window_places
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.statistics.shuffling import CONSONANT, VOWEL, Shuffle
from bufia_asp.statistics.standards import RARE_IN_THE_WORD, RARE_ON_A_TIER
from bufia_asp.statistics.string_null import shuffle_for_pair
from bufia_asp.tiers.classes import Row, TierClasses
from bufia_asp.wording.naming import natural_bundle

_MOST_UNLIKE = 20
"""The most segments in a class of the OCP, which is about segments that are alike."""
_AT_A_DISTANCE = 0.6
"""The share of its usual price that an exception costs on a tier, where a pair may span a
compound, or a suffix, that the word list does not mark."""
_OF_TWO_CLASSES = 2.0
"""A law of two neighbours must matter to so many times more words if neither class is major, since
most accidental gaps lie there."""


class Contingency(ABC):
    """`windows` has a row for each slot and a column for each window, in the tier's numbers."""

    shape: Shape
    classes: TierClasses
    windows: Ints
    observed: Floats
    """Among the witnesses, as is all that is expected."""
    in_all_words: Floats
    """In the whole list, scaled down to the number of witnesses."""
    unexplained: Floats
    """What is expected of each window before any law."""
    rare: float
    """A tendency occurs at most this share of the times that are expected."""
    strictness = 1.0
    """What share of the usual price an exception costs."""
    of_two_classes = 1.0
    """To how many times more words a law must matter, if two of its classes are not major."""
    symmetric = False
    """Whether a factor of two classes stands for both their orders."""
    widens = True
    """Whether a law's classes may be widened one at a time."""

    @abstractmethod
    def expected(self, *, narrow: int, tendencies: bool = False) -> Floats:
        """For each window, what is expected of it given the laws, and perhaps the tendencies.

        The shuffle depends on how many of the factor's classes are `narrow`, and so not major.
        """

    @abstractmethod
    def _add_bans(self, row: Row, times: int) -> None: ...

    def ban(self, row: Row) -> None:
        """Make a factor a law."""
        self._add_bans(row, 1)

    def unban(self, row: Row) -> None:
        self._add_bans(row, -1)

    @abstractmethod
    def discount(self, row: Row, share: float) -> None:
        """Make a factor a tendency."""

    def within(self, row: Row) -> Bools:
        """Which windows a factor matches."""
        return self.classes.within(row, self.windows)

    def factors(self, row: Row) -> list[Factor]:
        """What a row of classes stands for."""
        return [self.classes.factor(self.shape, row)]

    def admits(self, rows: Ints) -> Bools:
        """Which of these factors are worth stating, if they are absent."""
        return np.ones(len(rows), dtype=bool)


class Neighbours(Contingency):
    """Pairs of neighbours in the word."""

    def __init__(self, sample: WeightedSample, classes: TierClasses) -> None:
        self.null, self.weights = sample.null, sample.neighbours
        self.shape, self.classes = string(2), classes
        self.rare, self.of_two_classes = RARE_IN_THE_WORD, _OF_TWO_CLASSES
        alphabet = self.null.alphabet
        self.windows = digits(np.arange(alphabet**2), 2, alphabet).T
        self.observed = pair_counts(self.null.run, alphabet).ravel().astype(np.float64)
        in_all_words = pair_counts(sample.run_of_all, alphabet).ravel().astype(np.float64)
        self.in_all_words = in_all_words * sample.weight_of_a_word
        self.unexplained = self.null.pairs(Shuffle.SKELETONS).ravel()

    def expected(self, *, narrow: int, tendencies: bool = False) -> Floats:
        pairs = self.null.pairs(shuffle_for_pair(narrow))
        return (pairs * self.weights.left(tendencies=tendencies)).ravel()

    def _add_bans(self, row: Row, times: int) -> None:
        self.weights.bans[np.ix_(*self.classes.member[list(row)])] += times

    def discount(self, row: Row, share: float) -> None:
        self.weights.shares[np.ix_(*self.classes.member[list(row)])] *= share

    def admits(self, rows: Ints) -> Bools:
        # *CC and *C# are two facts.
        edge_and_more = self.classes.has_boundary & (self.classes.member.sum(axis=1) > 1)
        all_major = self.classes.sizes[rows].sum(axis=1) == 0
        return np.asarray(~(edge_and_more[rows].any(axis=1) & all_major))


class Sequences(Contingency):
    """Longer sequences, or sequences on a tier. A law explains the place where a match ends."""

    def __init__(self, sample: WeightedSample, classes: TierClasses, width: int) -> None:
        self.sample, self.weights = sample, sample.places
        self.shape, self.classes = string(width), classes
        self.rare = RARE_ON_A_TIER
        if width == 2:
            self.strictness = _AT_A_DISTANCE
        [on_tier] = membership([classes.tier_mask], sample.null.alphabet)
        base = len(classes.symbols)

        def numbered(windows: Ints) -> Ints:
            return np.asarray(classes.local[windows] @ base ** np.arange(width)[::-1])

        real = numbered(self._read(sample.null.run, on_tier)[0])
        every = numbered(self._read(sample.run_of_all, on_tier)[0])
        drawn, places = self._read(sample.run, on_tier)
        self._places = places.T.copy()
        found, which = distinct(np.concatenate([real, every, numbered(drawn)]), base**width)
        self.windows = digits(found, width, base).T.copy()
        of_real, of_every, self._window_at = np.split(which, [len(real), len(real) + len(every)])
        self.observed = added(of_real, None, len(found))
        self.in_all_words = added(of_every, None, len(found)) * sample.weight_of_a_word
        self.unexplained = added(self._window_at, None, len(found)) * sample.scale
        self._remembered: tuple[tuple[int, bool], Floats] = ((-1, False), self.observed)

    def expected(self, *, narrow: int, tendencies: bool = False) -> Floats:
        # A long law in the word must be more than the rare corner of a tendency on some tier.
        tendencies |= self.classes.is_word and narrow > 0
        state = (self.weights.changes, tendencies)
        if self._remembered[0] != state:
            left = self.weights.left(tendencies=tendencies)
            weights = left[self._places[1:]].prod(axis=0)
            counts = added(self._window_at, weights, len(self.observed))
            self._remembered = state, counts * self.sample.scale
        return self._remembered[1]

    def _add_bans(self, row: Row, times: int) -> None:
        self.weights.bans[self._ends(row)] += times
        self.weights.changes += 1
        if len(row) == 2:
            # What may not be adjacent on a tier may not be adjacent in the word.
            self.sample.neighbours.bans += times * self._pairs(row)

    def discount(self, row: Row, share: float) -> None:
        self.weights.shares[self._ends(row)] *= share
        self.weights.changes += 1

    def _read(self, run: Ints, on_tier: Bools) -> tuple[Ints, Ints]:
        """The windows of a run, and their places in it."""
        places = window_places(run, on_tier, self.shape.width)
        return run[places], places

    def _pairs(self, row: Row) -> Bools:
        """The pairs of the table's symbols that a row of two classes stands for."""
        masks = [self.classes.masks[number] for number in row]
        first, second = membership(masks, self.sample.null.alphabet)
        return np.outer(first, second)

    def _ends(self, row: Row) -> Ints:
        return np.asarray(self._places[-1][self.within(row)[self._window_at]])


class BetweenVowels(Sequences):
    """A consonant between two vowels. Of longer sequences, the syllable canon says the rest."""

    widens = False

    def admits(self, rows: Ints) -> Bools:
        return np.asarray((self.classes.sizes[rows[:, ::2]] == 0).all(axis=1))

    def _read(self, run: Ints, on_tier: Bools) -> tuple[Ints, Ints]:
        windows, places = super()._read(run, on_tier)
        between = (self.sample.null.kinds[windows] == (VOWEL, CONSONANT, VOWEL)).all(axis=1)
        return windows[between], places[between]


class EitherOrder(Sequences):
    """Two classes with no segment in common, in either order, as in harmony."""

    widens = False
    symmetric = True

    def factors(self, row: Row) -> list[Factor]:
        return super().factors(row) + super().factors(row[::-1])

    def admits(self, rows: Ints) -> Bools:
        first, second = self.classes.member[rows[:, 0]], self.classes.member[rows[:, 1]]
        with_boundary = self.classes.has_boundary[rows].any(axis=1)
        return np.asarray(~(first & second).any(axis=1) & ~with_boundary)

    def _read(self, run: Ints, on_tier: Bools) -> tuple[Ints, Ints]:
        windows, places = super()._read(run, on_tier)
        return np.concatenate([windows, windows[:, ::-1]]), np.concatenate([places, places])

    def _pairs(self, row: Row) -> Bools:
        return super()._pairs(row) | super()._pairs(row).T


class Unlike(Sequences):
    """Two different segments of one class, as the OCP bans them while it lets a segment repeat."""

    widens = False

    def factors(self, row: Row) -> list[Factor]:
        bundle = natural_bundle(
            self.classes.table, self.classes.masks[row[0]], self.classes.tier_mask
        )
        return [Factor(self.shape, tuple(bundle._replace(index=index) for index in ("_i", "_j")))]

    def admits(self, rows: Ints) -> Bools:
        first, second = rows.T
        small = self.classes.member[first].sum(axis=1) <= _MOST_UNLIKE
        return np.asarray((first == second) & small & ~self.classes.has_boundary[first])

    def _read(self, run: Ints, on_tier: Bools) -> tuple[Ints, Ints]:
        windows, places = super()._read(run, on_tier)
        different = windows[:, 0] != windows[:, 1]
        return windows[different], places[different]
