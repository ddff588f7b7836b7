"""The null model, conditioned on the laws and tendencies found so far.

So no gap is explained twice: what a law bans is no longer expected, and what a tendency makes rare
is expected less.
"""

import numpy as np

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Corpus
from bufia_asp.index.arrays import Bools, Floats, Ints, added
from bufia_asp.statistics.runs import BOUNDARY_NUMBER, run_of, thinned
from bufia_asp.statistics.shuffling import Shuffle
from bufia_asp.statistics.string_null import StringNull
from bufia_asp.statistics.witnesses import Witnesses

_SAMPLED_SYMBOLS = 300_000


class SampleWeights:
    """For each of some items, how many laws ban it, and what share of it tendencies leave."""

    def __init__(self, shape: int | tuple[int, int]) -> None:
        self.bans = np.zeros(shape, dtype=np.int16)
        self.shares = np.ones(shape, dtype=np.float32)
        self.changes = 0

    def forget_tendencies(self) -> None:
        self.shares[:] = 1
        self.changes += 1

    def left(self, *, tendencies: bool) -> Floats:
        allowed = self.bans == 0
        return np.asarray(allowed * self.shares if tendencies else allowed.astype(np.float32))


class WeightedSample:
    """A run of shuffled witnesses, with a weight for each place and for any two neighbours."""

    def __init__(self, corpus: Corpus, table: FeatureTable, witnesses: Witnesses) -> None:
        # A law speaks of affixes too, so here they are shuffled with the rest of each witness.
        whole = witnesses._replace(repeated=np.zeros_like(witnesses.repeated))
        self.null = null = StringNull(corpus, table, whole)
        self.all_words = Witnesses.all_of(corpus).words
        """Witnesses or not: a law must hold of them all."""
        self.run_of_all = run_of(self.all_words.codes)
        self.weight_of_a_word = len(null.words) / len(self.all_words)
        draws = (draw[1:] for draw in null.sample(Shuffle.NEIGHBOURS))
        self.run = thinned(np.concatenate([[BOUNDARY_NUMBER], *draws]), _SAMPLED_SYMBOLS)
        self.scale = len(null.run) / len(self.run)
        self.places = SampleWeights(len(self.run))
        self.neighbours = SampleWeights((null.alphabet, null.alphabet))

    def disregard(self, words: Bools) -> None:
        """These of all the words are loans or slips, and no further law need hold of them."""
        self.all_words = self.all_words.subset(np.flatnonzero(~words).tolist())
        self.run_of_all = run_of(self.all_words.codes)

    def expected_pairs(self, on_tier: Bools) -> Floats:
        """How often each symbol is expected before each other on a tier."""
        alphabet = self.null.alphabet
        pairs, ends = self._pairs(on_tier)
        counts = added(pairs, self.places.shares[ends].astype(np.float64), alphabet**2)
        return counts.reshape(alphabet, alphabet) * self.scale

    def discount_pairs(self, on_tier: Bools, shares: Floats) -> None:
        """From now on, expect only this share of each pair on a tier."""
        pairs, ends = self._pairs(on_tier)
        self.places.shares[ends] *= shares.ravel()[pairs]
        self.places.changes += 1

    def _pairs(self, on_tier: Bools) -> tuple[Ints, Ints]:
        """Each pair on a tier as one number, and the place where it ends."""
        places = np.flatnonzero(on_tier.take(self.run))
        symbols = self.run[places]
        return symbols[:-1] * self.null.alphabet + symbols[1:], places[1:]
