"""The null model of strings. Neighbours have a formula, and the rest is counted in shuffles."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.shapes import string
from bufia_asp.factors.words import Corpus
from bufia_asp.index.arrays import Floats, Ints, added, masks_of, membership
from bufia_asp.index.bans import Ban
from bufia_asp.index.violations import Violations, all_violations
from bufia_asp.statistics.null_model import NoiseSample, NullDistribution, NullModel
from bufia_asp.statistics.runs import codes_of, pair_counts, run_of
from bufia_asp.statistics.shuffling import (
    FEWEST_DRAWS,
    KINDS,
    Shuffle,
    kinds_of,
    shuffles_of,
    strata,
)
from bufia_asp.statistics.witnesses import Witnesses

# The symbols in all the shuffles of one kind, and the most shuffles.
_SYMBOLS_DRAWN, _MOST_DRAWS = 500_000, 50
_DECIMALS = 6
"""Beyond them, what is left of a difference is an error of rounding."""
_NOISE_WORDS, _NOISE_DRAWS = 20_000, 20
_MOSTLY = 0.8
"""A pair on a tier counts as neighbours, if this share of one class's pairs are adjacent."""
_BROAD = 0.75
"""A class stands for its kinds, such as the consonants, if it has this share of their tokens."""


def shuffle_for_pair(narrow: int) -> Shuffle:
    """The shuffle for two neighbours, so many of whose classes are not broad."""
    return (Shuffle.LENGTHS, Shuffle.SKELETONS, Shuffle.POSITIONS)[narrow]


class StringNull(NullModel):
    def __init__(
        self, corpus: Corpus, table: FeatureTable | None = None, witnesses: Witnesses | None = None
    ) -> None:
        """Without `witnesses`, every distinct word is one."""
        super().__init__(corpus, witnesses or Witnesses.all_of(corpus))
        self.table = table or corpus.table
        """The corpus's own, or one with fewer features for whatever is learned from it."""
        self.alphabet = len(corpus.table.symbols)
        self.run = run_of(self.words.codes)
        self.kinds = kinds_of(corpus.table, self.run)
        self.frequencies = np.bincount(self.run[1:], minlength=self.alphabet)
        self._tokens = corpus.types
        self._neighbours = pair_counts(self.run, self.alphabet)
        self._draws = min(_MOST_DRAWS, max(FEWEST_DRAWS, _SYMBOLS_DRAWN // len(self.run)))
        self._pairs: dict[Shuffle, Floats] = {}
        self._samples: dict[Shuffle, list[Ints]] = {}

    def mean(self, bans: Sequence[Ban], constraints: int) -> Floats:
        shuffles = self.shuffles(bans, constraints)
        totals = np.zeros(constraints)
        for shuffle in set(shuffles):
            own = [ban for ban in bans if shuffles[ban.constraint] == shuffle]
            paired = [ban for ban in own if self._has_formula(ban, shuffles)]
            drawn = [ban for ban in own if not self._has_formula(ban, shuffles)]
            if paired:
                totals += self._summed(self.pairs(shuffle), paired, constraints)
            if drawn:
                counts = [self.count(run, drawn, constraints) for run in self._drawn(shuffle)]
                totals += np.mean(counts, axis=0)
        return totals

    def distribution(self, bans: Sequence[Ban], constraints: int) -> NullDistribution:
        shuffles = self.shuffles(bans, constraints)
        counts = np.zeros((self._draws, constraints))
        for shuffle in set(shuffles):
            own = [ban for ban in bans if shuffles[ban.constraint] == shuffle]
            counts += [self.count(run, own, constraints) for run in self._drawn(shuffle)]
        has_formula = np.ones(constraints, dtype=bool)
        has_formula[[ban.constraint for ban in bans if not self._has_formula(ban, shuffles)]] = (
            False
        )
        paired = [ban for ban in bans if has_formula[ban.constraint]]
        mean = np.where(has_formula, self.mean(paired, constraints), counts.mean(axis=0))
        variance = counts.var(axis=0, ddof=1) * np.where(has_formula, 1, 1 + 1 / self._draws)

        # Every shuffle has what lies within the repeated affixes.
        in_affixes = self._in_affixes(bans).totals(constraints)
        observed = np.maximum(self.count(self.run, bans, constraints) - in_affixes, 0)
        expected = np.maximum(mean - in_affixes, 0).round(_DECIMALS)
        in_tokens = mean * self.scales(bans, constraints)
        keeps = [shuffle.keeps for shuffle in shuffles]
        return NullDistribution(observed, expected, variance, self._draws, in_tokens, keeps)

    def scales(self, bans: Sequence[Ban], constraints: int) -> Floats:
        """How many more occasions for a violation the list has than the witnesses, which are short.

        An occasion is a match of consonants, vowels and edges where the constraint has some.
        """
        scales = super().scales(bans, constraints)
        if self.scale == 1:
            return scales
        kinds = masks_of(self.kinds == np.array(KINDS)[:, None])
        users: dict[Ban, list[int]] = {}
        for ban in bans:
            if not ban.required:
                wide = tuple(
                    sum(kind for kind in kinds if kind & own) & (ban.tier | BOUNDARY_BIT)
                    for own in ban.classes
                )
                users.setdefault(ban._replace(constraint=0, classes=wide), []).append(
                    ban.constraint
                )
        occasions = [ban._replace(constraint=number) for number, ban in enumerate(users)]
        whole = Corpus.of_codes([code for _, code in self._tokens], self.table)
        in_list = all_violations(whole, occasions).totals(len(users), [*self._tokens.values()])
        in_witnesses = all_violations(self.words, occasions).totals(len(users))
        for own, many, few in zip(users.values(), in_list, in_witnesses, strict=True):
            if few:
                scales[own] = many / few
        return scales

    def noise(self, bans: Sequence[Ban], constraints: int) -> Iterator[NoiseSample]:
        # Few freely shuffled words obey the syllable canon, too few to weigh single segments.
        narrow = np.zeros(constraints, dtype=bool)
        narrow[[ban.constraint for ban in bans if not all(map(self.is_broad, ban.classes))]] = True
        stride = 1 + len(self.words) // _NOISE_WORDS
        real = self.words.codes[::stride]
        draws = min(_NOISE_DRAWS, max(2, _NOISE_WORDS // len(real)))
        # These two shuffles leave each word its affixes.
        found = self._in_affixes(bans)
        words, violated, counts = (column[found.words % stride == 0] for column in found)
        copies = np.arange(1 + draws)[:, None] * len(real)
        in_affixes = Violations(
            (copies + words // stride).ravel(),
            np.tile(violated, 1 + draws),
            np.tile(counts, 1 + draws),
        )
        for served, shuffle in ((~narrow, Shuffle.LENGTHS), (narrow, Shuffle.SKELETONS)):
            if served.any():
                runs = islice(self.draws(shuffle), draws)
                noise = [code for run in runs for code in codes_of(run)[::stride]]
                yield NoiseSample(
                    served,
                    Corpus.of_codes(real, self.table),
                    Corpus.of_codes(noise, self.table),
                    lengths=[len(code) for code in (*real, *noise)],
                    in_affixes=in_affixes,
                )

    def shuffles(self, bans: Sequence[Ban], constraints: int) -> list[Shuffle]:
        """The shuffle that each constraint is held against."""
        shuffles = [Shuffle.LENGTHS] * constraints
        for ban in bans:
            shuffles[ban.constraint] = max(shuffles[ban.constraint], self._shuffle_for(ban))
        return shuffles

    def pairs(self, shuffle: Shuffle) -> Floats:
        """How often one of the first three shuffles puts each symbol before each other."""
        if shuffle not in self._pairs:
            groups = strata(self.run, self.kinds, shuffle, self.witnesses.repeated)
            size = int(groups.max()) + 1
            held = added(groups * self.alphabet + self.run, None, size * self.alphabet)
            held = held.reshape(size, self.alphabet)
            shares = held / np.maximum(held.sum(axis=1, keepdims=True), 1)
            self._pairs[shuffle] = shares.T @ pair_counts(groups, size) @ shares
        return self._pairs[shuffle]

    def draws(self, shuffle: Shuffle) -> Iterator[Ints]:
        """Shuffled runs without end, the same ones each time."""
        return shuffles_of(self.run, self.kinds, shuffle, self.witnesses.repeated)

    def sample(self, shuffle: Shuffle) -> list[Ints]:
        """The first few draws: enough to search in."""
        if shuffle not in self._samples:
            count = min(_MOST_DRAWS, max(1, _SYMBOLS_DRAWN // len(self.run)))
            self._samples[shuffle] = list(islice(self.draws(shuffle), count))
        return self._samples[shuffle]

    def _drawn(self, shuffle: Shuffle) -> Iterable[Ints]:
        """The draws that give a count's mean and its variance."""
        if self._draws > FEWEST_DRAWS:
            return self.sample(shuffle)
        return islice(self.draws(shuffle), self._draws)

    def _in_affixes(self, bans: Sequence[Ban]) -> Violations:
        """What each witness violates within its repeated stretches, each taken by itself."""
        bearers, stretches = self.witnesses.repeated_stretches()
        banned = [ban for ban in bans if not ban.required]
        found = all_violations(Corpus.of_codes(stretches, self.table), banned)
        return found._replace(words=bearers[found.words])

    def count(self, run: Ints, bans: Sequence[Ban], constraints: int) -> Floats:
        """The violations of each constraint in a run."""
        if all(map(self._is_of_neighbours, bans)):
            return self._summed(pair_counts(run, self.alphabet).astype(float), bans, constraints)
        found = all_violations(Corpus.of_codes(codes_of(run), self.table), bans)
        return added(found.constraints, found.counts.astype(np.float64), constraints)

    def _summed(self, pairs: Floats, bans: Sequence[Ban], constraints: int) -> Floats:
        """For each constraint, its cells in a table of neighbours, added up."""
        firsts, seconds = (
            membership([ban.classes[slot] for ban in bans], self.alphabet) for slot in (0, 1)
        )
        numbers = np.array([ban.constraint for ban in bans], dtype=np.int64)
        totals = added(numbers, (firsts @ pairs * seconds).sum(axis=1), constraints)
        # A cell that several instances describe counts once.
        for number in np.flatnonzero(np.bincount(numbers) > 1):
            own = numbers == number
            totals[number] = pairs[firsts[own].T @ seconds[own]].sum()
        return totals

    def _is_of_neighbours(self, ban: Ban) -> bool:
        in_the_word = ban.tier | BOUNDARY_BIT == self.table.everything and not ban.contexts
        return in_the_word and ban.shape == string(2) and not (ban.required or ban.placement)

    def _shuffle_for(self, ban: Ban) -> Shuffle:
        if ban.placement:
            # Its neighbours decide its position, so a shuffle that kept them would keep its count.
            is_broad = all(map(self.is_broad, ban.classes)) or ban.placement.illicit
            return Shuffle.LENGTHS if is_broad else Shuffle.SKELETONS
        if self._is_of_neighbours(ban) or self._is_mostly_of_neighbours(ban):
            return shuffle_for_pair(sum(not self.is_broad(mask) for mask in ban.classes))
        narrow = [slot for slot, mask in enumerate(ban.classes) if not self.is_broad(mask)]
        if not narrow:
            return Shuffle.NEIGHBOURS  # The shapes of words are in question.
        in_the_word = ban.tier | BOUNDARY_BIT == self.table.everything
        unbroken = in_the_word and not any(ban.skips()[narrow[0] : narrow[-1]])
        if len(narrow) == 1 and in_the_word and not any(ban.skips()) and not ban.required:
            return Shuffle.SKELETONS  # With shapes and neighbours, its count would be kept too.
        if len(narrow) == 1 or (unbroken and narrow[-1] == narrow[0] + 1):
            return Shuffle.SHAPES  # Where a segment or a cluster stands is in question.
        return Shuffle.PLACES

    def _has_formula(self, ban: Ban, shuffles: Sequence[Shuffle]) -> bool:
        return shuffles[ban.constraint] < Shuffle.NEIGHBOURS and self._is_of_neighbours(ban)

    def _is_mostly_of_neighbours(self, ban: Ban) -> bool:
        """Whether it is a pair on a tier, one of whose classes hardly ever meets another afar."""
        if ban.shape != string(2) or ban.required or ban.contexts:
            return False
        on_tier, first, second = membership([ban.tier | BOUNDARY_BIT, *ban.classes], self.alphabet)
        near = self._neighbours * np.outer(on_tier, on_tier)
        return any(
            adjacent[members].sum() > _MOSTLY * self.frequencies[members].sum()
            for members, adjacent in ((first, near.sum(axis=1)), (second, near.sum(axis=0)))
        )

    def is_broad(self, mask: int) -> bool:
        [members] = membership([mask], self.alphabet)
        own = added(self.kinds, self.frequencies * members.astype(np.float64), len(KINDS))
        whole = added(self.kinds, self.frequencies.astype(np.float64), len(KINDS))
        return bool(own.sum() > 0 and own.sum() >= _BROAD * whole[own > 0].sum())
