"""Shuffling words' symbols, so that a model can show what it builds of random words.

A *close* shuffle keeps more of each word than a loose one. Breaks, brackets and columns stay.
"""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeVar

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import vowels_and_consonants
from bufia_asp.factors.pair_table import NOTHING
from bufia_asp.representations.given import GivenWord, Mark
from bufia_asp.representations.interface import BREAK

T = TypeVar("T")


class Samples(NamedTuple):
    words: Sequence[Sequence[int]]
    """The words of each sample, which are shuffled together."""
    kept: Sequence[Sequence[bool]]
    """For each word, which of its symbols stay where they are."""


def permuted(items: Sequence[T], groups: Sequence[Hashable], generator: random.Random) -> list[T]:
    """The items, shuffled within each group."""
    pools: dict[Hashable, list[T]] = {}
    for item, group in zip(items, groups, strict=True):
        pools.setdefault(group, []).append(item)
    for pool in pools.values():
        generator.shuffle(pool)
    return [pools[group].pop() for group in groups]


def shuffled_samples(
    words: Sequence[GivenWord], samples: Samples, table: FeatureTable, close: bool
) -> list[GivenWord]:
    generator = random.Random(0)
    results = []
    for sample in samples.words:
        kept = [stays for word in sample for stays in samples.kept[word]]
        results += _shuffled([words[word] for word in sample], kept, table, close, generator)
    return results


def _shuffled(
    words: Sequence[GivenWord],
    kept: Sequence[bool],
    table: FeatureTable,
    close: bool,
    generator: random.Random,
) -> list[GivenWord]:
    """A stress or a tone moves with its segment. The two sides of pairs move apart."""
    vowels, _ = vowels_and_consonants(table) or (0, 0)

    def group(word: GivenWord, position: int, symbol: str) -> Hashable:
        if symbol == NOTHING and word.underlying:
            return NOTHING
        if not close:
            return None
        return position in word.parents, vowels >> table.numbers[symbol] & 1

    def apart(groups: Sequence[Hashable]) -> list[Hashable]:
        """What is kept is in a group by itself."""
        return [place if kept[place] else (own,) for place, own in enumerate(groups)]

    places = [(word, i) for word in words for i in range(1, len(word.symbols) + 1)]
    pieces = [(word.symbols[i - 1], _borne(word, i)) for word, i in places]
    groups = [group(word, i, word.symbols[i - 1]) for word, i in places]
    surface = iter(permuted(pieces, apart(groups), generator))
    below = [(word, i, symbol) for word in words for i, symbol in enumerate(word.underlying, 1)]
    groups = [group(word, i, symbol) for word, i, symbol in below]
    underlying = iter(permuted([symbol for _, _, symbol in below], apart(groups), generator))

    results = []
    for word in words:
        own = [next(surface) for _ in word.symbols]
        marks = [mark for mark in word.marks if mark.predicate == BREAK]
        for position, (_, borne) in enumerate(own, 1):
            marks += [mark._replace(position=position) for mark in borne]
        results.append(
            word._replace(
                symbols=tuple(symbol for symbol, _ in own),
                underlying=tuple(next(underlying) for _ in word.underlying),
                marks=tuple(sorted(marks)),
            )
        )
    return results


def _borne(word: GivenWord, position: int) -> list[Mark]:
    return [mark for mark in word.marks if mark.position == position and mark.predicate != BREAK]
