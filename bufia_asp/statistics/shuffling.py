"""Shuffling a lexicon, so that it keeps the lengths of its words and more or less of the rest."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import nonsyllabic_vowels, vowels_and_consonants
from bufia_asp.index.arrays import Bools, Ints, distinct, membership
from bufia_asp.statistics.runs import BOUNDARY_NUMBER, pair_counts

EDGE, VOWEL, CONSONANT, OTHER = KINDS = range(4)
"""The kinds of symbol. The others are tones, breaks and the like."""


FEWEST_DRAWS = 16
"""So many shuffles at least give the spread of a count."""
_NEAR_THE_EDGE = 4
"""Places further into a word count as alike, or a short list would have few words to trade with."""


class Shuffle(IntEnum):
    """The variants of the null model, by what they keep."""

    LENGTHS = 0
    SKELETONS = 1
    POSITIONS = 2
    NEIGHBOURS = 3
    SHAPES = 4
    PLACES = 5

    @property
    def keeps(self) -> str:
        return (
            "the length of each word",
            "each word's pattern of consonants and vowels",
            "each word's pattern of consonants and vowels, and each segment's position among "
            "consonants, vowels and edges",
            "the lengths of words, and how often any two segments are neighbours",
            "each word's pattern of consonants and vowels, and how often any two segments are "
            "neighbours",
            "each word's pattern of consonants and vowels, and how often any two segments are "
            "neighbours, and where",
        )[self]


def kinds_of(table: FeatureTable | None, run: Ints) -> Ints:
    """The kind of each symbol, by the table or, if that does not say, by the words."""
    if table is None:
        return _by_alternation(run, int(run.max()) + 1)
    alphabet = len(table.symbols)
    masks = vowels_and_consonants(table)
    if masks is None:
        return _by_alternation(run, alphabet)
    vowels, consonants, offglides = membership([*masks, nonsyllabic_vowels(table)], alphabet)
    # An offglide is no C, but it trades places with codas, and never with tones or breaks.
    kinds = np.select([vowels, consonants | offglides], [VOWEL, CONSONANT], OTHER)
    kinds[BOUNDARY_NUMBER] = EDGE
    return kinds


def _by_alternation(run: Ints, alphabet: int) -> Ints:
    """The two sets of segments that alternate most, by the lowest eigenvector of their pairs.

    The vowels are those that begin fewer words, and end more.
    """
    counts = pair_counts(run, alphabet)
    beside = (counts + counts.T)[1:, 1:]
    np.fill_diagonal(beside, 0)
    kinds = np.full(alphabet, CONSONANT)
    kinds[BOUNDARY_NUMBER] = EDGE
    if beside.any():
        roots = np.sqrt(np.maximum(beside.sum(axis=1), 1))
        sides = np.sign(np.linalg.eigh(beside / np.outer(roots, roots))[1][:, 0].round(9))
        votes = counts[1:, BOUNDARY_NUMBER] - 2 * counts[BOUNDARY_NUMBER, 1:]
        kinds[1:][sides == (np.sign(sides @ votes) or sides[sides != 0][0])] = VOWEL
    return kinds


def strata(run: Ints, kinds: Ints, shuffle: Shuffle, repeated: Bools) -> Ints:
    """A number for each place. Symbols move only among equal numbers, so repeated ones stay."""
    own = kinds[run]
    if shuffle == Shuffle.LENGTHS:
        groups = np.where(own == EDGE, EDGE, OTHER)
    elif shuffle == Shuffle.SKELETONS:
        groups = own
    else:
        surrounded = (np.roll(own, 1) * len(KINDS) + own) * len(KINDS) + np.roll(own, -1)
        groups = np.where(own == EDGE, 0, surrounded)
    return np.where(repeated, groups.max() + 1 + run, groups)


def shuffles_of(run: Ints, kinds: Ints, shuffle: Shuffle, repeated: Bools) -> Iterator[Ints]:
    """Shuffled runs without end, the same ones each time. Repeated stretches stay whole."""
    random = np.random.default_rng(shuffle)
    if shuffle < Shuffle.NEIGHBOURS:
        groups = strata(run, kinds, shuffle, repeated)
        while True:
            yield permuted(run, groups, random)

    symbols = run + len(kinds) * repeated
    kinds = np.append(kinds, kinds)
    forwards = _situations(symbols, kinds, shuffle)
    backwards = _situations(symbols[::-1], kinds, shuffle)
    while True:
        # Trading ends leaves every word's first two symbols alone, so beginnings are traded too.
        traded = _with_traded_ends(symbols, forwards, len(kinds), random)[::-1]
        if shuffle == Shuffle.NEIGHBOURS:
            backwards = _situations(traded, kinds, shuffle)
        yield _with_traded_ends(traded, backwards, len(kinds), random)[::-1] % (len(kinds) // 2)


def permuted(values: Ints, groups: Ints, random: np.random.Generator) -> Ints:
    """The values, shuffled within each group."""
    # NumPy sorts small numbers in linear time.
    keys = groups.astype(np.min_scalar_type(groups.max(initial=0)))
    mixed = random.permutation(len(values))
    result = np.empty_like(values)
    result[np.argsort(keys, kind="stable")] = values[mixed[np.argsort(keys[mixed], kind="stable")]]
    return result


def _situations(run: Ints, kinds: Ints, shuffle: Shuffle) -> Ints:
    """A number for each place but the last. Words trade ends only where it is the same."""
    starts = np.flatnonzero(run == BOUNDARY_NUMBER)
    depths = np.arange(len(run) - 1) - np.repeat(starts[:-1], np.diff(starts))
    if shuffle == Shuffle.NEIGHBOURS:
        return np.asarray(depths)

    # Number the patterns of consonants and vowels that follow, from the ends of the words back.
    rests = np.zeros(len(depths), dtype=np.int64)
    here, numbered = starts[1:] - 1, 1
    while len(here := here[run[here] != BOUNDARY_NUMBER]):
        keys = rests[here] * len(KINDS) + kinds[run[here]]
        patterns, numbers = distinct(keys, numbered * len(KINDS))
        here = here - 1
        rests[here] = numbered + numbers
        numbered += len(patterns)
    if shuffle == Shuffle.SHAPES:
        return rests
    return np.asarray(rests * (_NEAR_THE_EDGE + 1) + np.minimum(depths, _NEAR_THE_EDGE))


def _with_traded_ends(
    run: Ints, situations: Ints, alphabet: int, random: np.random.Generator
) -> Ints:
    """Words that have the same symbol in the same situation trade what follows it.

    The upper half of the alphabet are the symbols of repeated stretches, which trade nothing.
    """
    keys = situations * alphabet + run[:-1]
    trading = np.flatnonzero(run[:-1] < alphabet // 2)
    _, groups = distinct(keys[trading], int(keys.max(initial=0)) + 1)
    following = np.arange(1, len(run))
    following[trading] = permuted(trading + 1, groups, random)
    starts = np.flatnonzero(run == BOUNDARY_NUMBER)

    # All words are read at once, a symbol at a time.
    words, here = np.arange(len(starts) - 1), starts[:-1]
    lengths = np.zeros(len(words), dtype=np.int64)
    steps = []
    while len(words):
        here = following[here]
        steps.append((words, run[here]))
        lengths[words] += 1
        unfinished = run[here] != BOUNDARY_NUMBER
        words, here = words[unfinished], here[unfinished]

    result = np.zeros(len(run), dtype=np.int64)
    firsts = np.cumsum(lengths) - lengths + 1
    for depth, (words, symbols) in enumerate(steps):
        result[firsts[words] + depth] = symbols
    return result
