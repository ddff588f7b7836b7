"""Scoring a tier against illicit words: on it, their n-grams differ from those of the licit ones.

The score is rough and only proposes: constraints on the tier must still reject words that others
do not.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import comb, inf, log

import numpy as np

from bufia_asp.factors.features import FeatureTable
from bufia_asp.index.arrays import Floats, Ints
from bufia_asp.index.groups import Concatenation
from bufia_asp.statistics.runs import BOUNDARY_NUMBER, projected, run_of
from bufia_asp.tiers.finding import Segments, TierScorer, best_tiers, segments_of

RandomShare = Callable[[int, int, float, int], float]
"""What share of random words contain an n-gram.

It takes the tier's size, the n-gram's segments, the probability of a match, and its boundaries.
"""

_WORDS = 4000
"""The most words of each list that are scored. Every tier that is tried reads them all."""
_EDGES = 8
"""Licit words may have about so many beginnings, or endings."""
_FEW_SEGMENTS = 8
"""With so few, growing from the whole word is cheap enough to be tried always."""
_WORDS_FOR_BLOCKERS = 100
"""In fewer words, a segment may stay out of a shared beginning by accident."""
_WIDEST_UNSEEN = 3
"""Most wider n-grams are unseen in the licit words, on any tier."""
_SELDOM = 3
"""If no n-gram is in more illicit words than this, no wider one is tried."""
_TINY = 1e-30
"""Keeps a share from 0, whose logarithm is infinite."""

# An occurrence of an n-gram is one number. Its digits are the n-gram's hash, the edges of the word
# that it touches, and the word. One sort then groups by n-gram, and within that by word.
_HASH_MULTIPLIER = 0x5851F42D4C957F2D
_INSIDE, _INITIAL, _FINAL, _WHOLE = _PLACEMENTS = range(4)


class AgainstIllicit(TierScorer):
    least = -inf

    def __init__(
        self,
        table: FeatureTable,
        licit: Sequence[str],
        illicit: Sequence[str],
        classes: Iterable[int],
        k: int,
        random_share: RandomShare,
    ) -> None:
        super().__init__(table)
        self.classes, self.k, self.random_share = classes, k, random_share
        self._all_licit = licit
        licit, illicit = (codes[:: 1 + len(codes) // _WORDS] for codes in (licit, illicit))
        self.licit, self.illicit = len(licit), len(illicit)
        # Both lists as one text, the licit words first, each word between its own boundaries.
        codes = [*licit, *illicit]
        self.text = Concatenation.of(codes).symbols
        self.owners = np.repeat(np.arange(len(codes)), [len(code) for code in codes])
        self._word_numbers = 1 << (2 * _WORDS).bit_length()
        self._score = cache(self._best_width)

    def best_tier(self) -> int:
        return self.mask(self._with_blockers(next(best_tiers(self), self.segments)))

    def next_seed(self, grown: Sequence[Segments]) -> Segments | None:
        """The best class or segment, and then the whole word if that may lead further."""
        if not grown:
            classes = {*map(segments_of, self.classes), *(frozenset([s]) for s in self.segments)}
            seeds = sorted(classes - {self.segments}, key=self.mask)
            return max(seeds, key=self.score, default=self.segments)
        is_behind = self.score(grown[0]) < self.score(self.segments)
        if len(grown) == 1 and (is_behind or len(self.segments) <= _FEW_SEGMENTS):
            return self.segments
        return None

    def score(self, tier: Segments) -> float:
        return self._score(tier)

    def _best_width(self, tier: Segments) -> float:
        """The gain of the width of n-gram that gives the most, less the cost of naming the tier."""
        if not tier:
            return -inf
        kept = np.flatnonzero(self.on_tier(tier)[self.text])
        text, owners = self.text[kept], self.owners[kept]
        is_boundary = text == BOUNDARY_NUMBER
        best = -inf
        hashes = np.zeros(len(text), dtype=np.int64)
        room_for_digits = 2 * len(_PLACEMENTS) * self._word_numbers
        for width in range(1, self.k + 1):
            last = width - 1
            starts = len(text) - last
            hashes = (hashes[:starts] + text[last:] + 1) * _HASH_MULTIPLIER
            inside = np.flatnonzero(owners[:starts] == owners[last:])
            if not len(inside):
                break
            placements = _INITIAL * is_boundary[inside] + _FINAL * is_boundary[inside + last]
            grams = hashes[inside] // room_for_digits * len(_PLACEMENTS) + placements
            occurrences = np.sort(grams * self._word_numbers + owners[inside])
            gain, widens = self._gain_of(occurrences[_first_of_each(occurrences)], width, len(tier))
            best = max(best, gain)
            if not widens:
                break
        return best - log(comb(len(self.segments), len(tier)))

    def _gain_of(self, occurrences: Ints, width: int, segments: int) -> tuple[float, bool]:
        """The gain of these n-grams, each once in a word, and whether wider ones may have more."""
        grams = occurrences // self._word_numbers
        words = occurrences - grams * self._word_numbers
        firsts = _first_of_each(grams)
        totals = np.diff(firsts, append=len(grams))
        licit = np.add.reduceat(words < self.licit, firsts, dtype=np.int64)
        illicit = totals - licit
        placements = grams[firsts] % len(_PLACEMENTS)
        shares = [
            self.random_share(segments, nodes, segments**-nodes, width - nodes)
            for nodes in (width, width - 1, width - 1, max(width - 2, 0))  # by placement
        ]
        at_random = np.array(shares)[placements]
        cost = width * log(segments + 1)
        leans_illicit = illicit * self.licit > licit * self.illicit
        banned = leans_illicit & (illicit > 1)
        counts = illicit[banned], self.illicit, licit[banned], self.licit
        gain = float(_likelihood_ratio(*counts, at_random[banned]).max(initial=0)) - cost

        # A word has only one beginning and one ending, so their gains add up.
        at_an_edge = (placements == _INITIAL) | (placements == _FINAL)
        required = at_an_edge & ~leans_illicit & (_EDGES * licit > self.licit)
        if required.any():
            counts = licit[required], self.licit, illicit[required], self.illicit
            gain = max(gain, float((_likelihood_ratio(*counts, at_random[required]) - cost).sum()))
        if width <= _WIDEST_UNSEEN:
            other_licit = np.repeat(licit, totals) - (words < self.licit)
            gain = max(gain, self._gain_of_unseen(words[other_licit == 0]))
        return gain, width < _WIDEST_UNSEEN or bool((illicit > _SELDOM).any() or required.any())

    def _gain_of_unseen(self, words: Ints) -> float:
        """Just these words have an n-gram which no other licit word has.

        That finds tiers with many constraints, each of which rejects only a few words.
        """
        marked = np.zeros(self.licit + self.illicit, dtype=bool)
        marked[words] = True
        licit, illicit = marked[: self.licit].sum(), marked[self.licit :].sum()
        if illicit * self.licit <= licit * self.illicit:
            return 0.0
        return float(_likelihood_ratio(illicit, self.illicit, licit, self.licit, np.array(1.0)))

    def _with_blockers(self, tier: Segments) -> Segments:
        """Where the licit words share a beginning or an ending, add what never interrupts it.

        Growing can miss these segments, if all the few others of a word make a telling n-gram.
        """
        if len(self._all_licit) < _WORDS_FOR_BLOCKERS:
            return tier
        licit = run_of(self._all_licit)

        def shared_edges(tier: Segments) -> list[list[int]]:
            run = projected(licit, self.on_tier(tier))
            return [_shared_beginning(each, self.k - 1) for each in (run, run[::-1])]

        edges = shared_edges(tier)
        for segment in sorted(self.segments - tier) if any(edges) else ():
            pairs = zip(edges, shared_edges(tier | {segment}), strict=True)
            if all(wider[: len(edge)] == edge for edge, wider in pairs):
                tier |= {segment}
        return tier


def _shared_beginning(run: Ints, most: int) -> list[int]:
    """The symbols that follow the first boundary in every word of a run."""
    starts = np.flatnonzero(run == BOUNDARY_NUMBER)[:-1]
    shared: list[int] = []
    while len(shared) < most and BOUNDARY_NUMBER not in shared:
        following = run[starts + len(shared) + 1]
        if (following != following[0]).any():
            break
        shared.append(int(following[0]))
    return shared


def _likelihood_ratio(
    more: Ints, among: int, fewer: Ints, among_others: int, at_random: Floats
) -> Floats:
    """The log-likelihood ratio that an n-gram is in more words of one list than of the other.

    It is the greater where a random word would hardly contain the n-gram at all.
    """
    high, low = more / among, fewer / among_others
    pooled = (more + fewer) / (among + among_others)
    expected = np.clip(at_random, low, pooled)
    return among * _divergence(high, expected) + among_others * _divergence(low, expected)


def _divergence(seen: Floats, expected: Floats) -> Floats:
    """Kullback and Leibler's, between two shares."""
    present = seen * np.log((seen + _TINY) / (expected + _TINY))
    absent = (1 - seen) * np.log((1 - seen + _TINY) / (1 - expected + _TINY))
    return np.asarray(present + absent)


def _first_of_each(ordered: Ints) -> Ints:
    return np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
