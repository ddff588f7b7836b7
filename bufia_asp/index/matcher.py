"""Bans of one shape, matched against many words at once."""

import operator
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from bufia_asp.index.arrays import (
    Bits,
    Ints,
    digits,
    distinct,
    first_of_each_pair,
    lowest_bits,
    membership,
    pack,
    ranges,
    set_bits,
)
from bufia_asp.index.bans import Ban
from bufia_asp.index.containment import Test, contained, readings
from bufia_asp.index.groups import Group, Occurrences, gapped, occurrences

NONE = 1 << 40
"""Stands for no constraint, and is higher than any."""
_CELLS = 1 << 16


class Matcher:
    """For each slot and symbol, its tables have a bit for each ban that suits it, or skips it."""

    def __init__(self, bans: Sequence[Ban], alphabet: int) -> None:
        self.bans = bans
        self.alphabet = alphabet
        self.shape = bans[0].shape
        self.constraints = np.array([ban.constraint for ban in bans])
        self._has_instances = len({ban.constraint for ban in bans}) < len(bans)
        self.every_ban = pack(np.ones((1, len(bans)), dtype=bool))
        self.suits = self._tables([ban.classes for ban in bans])

    def _tables(self, masks: Sequence[Sequence[int]]) -> list[Bits]:
        return [pack(membership(slot, self.alphabet).T) for slot in zip(*masks, strict=True)]

    @cached_property
    def skips(self) -> list[Bits]:
        everything = (1 << self.alphabet) - 1
        return self._tables([(*ban.skips(), everything) for ban in self.bans])

    def matches(self, groups: Sequence[Group]) -> Iterator[tuple[Ints, Ints, Ints | None]]:
        """In pieces: words, constraints that match in them, and how often, if not just once.

        A set of nodes counts once for a constraint, except across gaps, where each ban counts.
        """
        if gapped(self.shape, groups):
            for words, symbols, hits in self._in_words(groups):
                rows, bans = set_bits(hits)
                yield words[rows], self.constraints[bans], self._count(symbols, rows, bans)
        elif pieces := list(occurrences(groups, self.shape, self.alphabet)):
            windows, which = self._distinct(pieces)
            found = [(start, *set_bits(hits)) for start, hits in self.hits(windows)]
            rows = np.concatenate([start + rows for start, rows, _ in found])
            constraints = self.constraints[np.concatenate([bans for _, _, bans in found])]
            if self._has_instances:
                once = first_of_each_pair(rows, constraints)
                rows, constraints = rows[once], constraints[once]
            sizes = np.bincount(rows, minlength=len(windows))
            is_banned = sizes > 0
            starts = np.cumsum(sizes) - sizes
            for piece, own in zip(pieces, which, strict=True):
                banned = np.flatnonzero(is_banned.take(own))
                window = own[banned]
                owners = np.repeat(piece.words[banned % len(piece.words)], sizes[window])
                broken = constraints[ranges(starts[window], sizes[window])]
                if piece.sets is not None:
                    once = first_of_each_pair(np.repeat(piece.sites(banned), sizes[window]), broken)
                    owners, broken = owners[once], broken[once]
                yield owners, broken, None

    def firsts(self, groups: Sequence[Group]) -> Iterator[tuple[Ints, Ints]]:
        """In pieces: distinct words, and the constraint of the first ban that matches in each."""
        constraints = np.append(self.constraints, NONE)
        if gapped(self.shape, groups):
            for words, _, hits in self._in_words(groups):
                yield words, constraints[lowest_bits(hits)]
        elif pieces := list(occurrences(groups, self.shape, self.alphabet)):
            windows, which = self._distinct(pieces)
            bans = np.concatenate([lowest_bits(hits) for _, hits in self.hits(windows)])
            lowest = constraints[bans]
            for (words, numbers, _), own in zip(pieces, which, strict=True):
                yield words, lowest.take(own).reshape(numbers.shape).min(axis=0)

    def hits(self, strings: Ints) -> Iterator[tuple[int, Bits]]:
        """In blocks: the first string's number, and for each string a bit for each ban in it."""
        step = max(1, _CELLS // self.every_ban.size)
        for start in range(0, len(strings), step):
            part = strings[start : start + step]
            hits = contained(part.shape[1], len(self.suits), *self._tests(part), self.every_ban)
            yield start, np.broadcast_to(hits, (len(part), self.every_ban.size))

    def trace(self, string: Ints) -> Iterator[list[int]]:
        """For each place at which the only ban ends in a string, the places of its slots."""
        width = len(self.suits)
        suits, skips = self._tests(string[None])
        before = [[1] + [0] * width, *readings(len(string), width, suits, skips, 1)]

        def arrives(position: int, slot: int) -> bool:
            return bool(np.any(before[position][slot] & suits(position, slot)))

        for end in range(width - 1, len(string)):
            if arrives(end, width - 1):
                match = [end]
                for slot in reversed(range(width - 1)):
                    match.append(next(p for p in reversed(range(match[-1])) if arrives(p, slot)))
                yield match[::-1]

    def _tests(self, strings: Ints) -> tuple[Test, Test]:
        return (
            lambda position, slot: self.suits[slot].take(strings[:, position], axis=0),
            lambda position, slot: self.skips[slot].take(strings[:, position], axis=0),
        )

    def _distinct(self, pieces: Sequence[Occurrences]) -> tuple[Ints, list[Ints]]:
        """Each distinct window is matched once. Each piece gets its windows' places among them."""
        numbers = np.concatenate([piece.numbers.ravel() for piece in pieces])
        unique, which = distinct(numbers, self.alphabet ** len(self.suits))
        ends = np.cumsum([piece.numbers.size for piece in pieces])
        return digits(unique, len(self.suits), self.alphabet), np.split(which, ends[:-1])

    def _in_words(self, groups: Sequence[Group]) -> Iterator[tuple[Ints, Ints, Bits]]:
        """In blocks: words that are long enough, their symbols, and the bans in each."""
        for _, words, symbols in groups:
            if symbols.shape[1] >= self.shape.width:
                for start, hits in self.hits(symbols):
                    part = slice(start, start + len(hits))
                    yield words[part], symbols[part], hits

    def _count(self, strings: Ints, rows: Ints, bans: Ints) -> Ints:
        """In how many ways each of these rows of the strings contains the ban beside it."""
        columns, bits = np.divmod(bans, 64)
        bits = bits.astype(np.uint64)

        def test(tables: list[Bits]) -> Test:
            def passes(position: int, slot: int) -> Ints:
                bit = tables[slot][strings[rows, position], columns] >> bits & np.uint64(1)
                # -1 has every bit set, so it lets a count through.
                return np.asarray(-bit.view(np.int64))

            return passes

        tests = test(self.suits), test(self.skips)
        return np.asarray(contained(strings.shape[1], len(self.suits), *tests, 1, operator.add))
