"""What a list takes for a nucleus, and which of its symbols mark a break or stand aside."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable, members
from bufia_asp.factors.names import nonsyllabic_vowels, standard_literals, standard_name
from bufia_asp.factors.words import characters_of
from bufia_asp.grammar.licensing import boxes
from bufia_asp.index.arrays import Bools, Ints, mask_of, membership
from bufia_asp.index.placements import Classes
from bufia_asp.ipa.contrasts import PROSODIC
from bufia_asp.statistics.runs import pair_counts, run_of
from bufia_asp.statistics.shuffling import CONSONANT, OTHER, VOWEL

_SURE, _LIKELY = 0.15, 0.04
"""Two vowels are a diphthong if the second follows the first so often, in the first syllable of a
stem, where no suffix brings them together. Less will do in a language that has such diphthongs."""
_OF_THE_STEMS, _FEWEST = 0.003, 4
"""A nucleus must be in this share of the stems, and in so many, lest a few loans make one."""
_STEM = 5
"""Words that begin with the same so many segments count once, as forms of one stem."""
_NEARLY_ALL = 0.9
"""Marks are breaks if this share of the pieces between them have a vowel. If this share of the
words have a break, the rest are taken to be transcribed in part."""
_STRAY = 0.01
"""Marks that are in fewer of the words are slips, and get no line of their own."""


class Roles(NamedTuple):
    """The classes of a table's symbols, by their part in a syllable."""

    vowels: int
    offglides: int
    consonants: int
    breaks: int
    """Symbols that stand between syllables, such as tone letters that follow the coda."""
    aside: int
    """Those that are no part of syllables, such as tone letters that follow the vowel."""


def roles_in(codes: Sequence[str], table: FeatureTable, kinds: Ints) -> Roles | None:
    """None unless most words have a vowel, as those of a list of onsets have not."""
    vowels, consonants, others = (mask_of(kinds == kind) for kind in (VOWEL, CONSONANT, OTHER))
    offglides = nonsyllabic_vowels(table) & consonants
    letters = {symbol: "V" if vowels >> symbol & 1 else "C" for symbol in members(table.everything)}
    letters |= dict.fromkeys(members(others), ".") | {0: "#"}
    words = [word for word in "".join(codes).translate(letters).split("#") if "V" in word]
    if not consonants & ~offglides or 2 * len(words) <= len(codes):
        return None
    pieces = [piece for word in words for piece in word.split(".") if piece]
    if sum("." in word for word in words) < _STRAY * len(words):
        others = 0
    are_breaks = sum("V" in piece for piece in pieces) >= _NEARLY_ALL * len(pieces)
    breaks, aside = (others, 0) if are_breaks else (0, others)
    return Roles(vowels, offglides, consonants & ~offglides, breaks, aside)


def without_syllables(codes: Sequence[str], roles: Roles) -> Bools:
    """The words that lack a vowel, as the names of letters do, or the break that others have."""

    def lacking(needed: int) -> Bools:
        return np.array([*map(set(characters_of(needed)).isdisjoint, codes)])

    unmarked = lacking(roles.breaks)
    return np.asarray(lacking(roles.vowels) | (unmarked & (unmarked.mean() <= 1 - _NEARLY_ALL)))


def nuclei_in(
    codes: Sequence[str], marked: Sequence[Sequence[str]], table: FeatureTable, roles: Roles
) -> list[Classes]:
    """The vowels, alone, with their offglides, and in diphthongs."""
    found = [(roles.vowels,), *_with_offglides(codes, roles)]
    if marked:
        pairs = _marked_diphthongs(marked, table, roles.vowels)
    else:
        pairs = _diphthongs(codes, table, roles.vowels)
    # Diphthongs that end alike are written together.
    return found + [box[::-1] for box in boxes(pairs.T, np.arange(len(pairs)))]


def _with_offglides(codes: Sequence[str], roles: Roles) -> Iterator[Classes]:
    """A non-syllabic vowel belongs to the vowel before it, or else to the one after it."""
    classes = {"V": roles.vowels, "G": roles.offglides}
    letters = {symbol: name for name, mask in classes.items() for symbol in members(mask)}
    letters |= dict.fromkeys(members(roles.consonants | roles.breaks | BOUNDARY_BIT), "C")
    skeletons = "".join(codes).translate(letters)
    for seen, nucleus in (("VG", "VG"), ("VGG", "VGG"), ("CGV", "GV")):
        if skeletons.count(seen) > _OF_THE_STEMS * len(codes):
            yield tuple(classes[letter] for letter in nucleus)


def _marked_diphthongs(marked: Sequence[Sequence[str]], table: FeatureTable, vowels: int) -> Bools:
    """For each vowel and each that may follow it, whether the list has them in one syllable."""
    alphabet = len(table.symbols)
    whole, cut = (
        pair_counts(run_of([f"\0{mark.join(word)}\0" for word in marked]), alphabet)
        for mark in ("", "\0")
    )
    [is_vowel] = membership([vowels], alphabet)
    return np.asarray((2 * cut > whole) & (cut >= _FEWEST) & np.outer(is_vowel, is_vowel))


def _diphthongs(codes: Sequence[str], table: FeatureTable, vowels: int) -> Bools:
    """The same without marks: whether they are too often together to be two nuclei."""
    quality = _qualities(table, vowels)
    stems = {code[: 1 + _STEM] for code in codes}
    firsts = Counter(_first_vowels(stem, quality) for stem in stems)
    alone = Counter[int]()
    for pair, count in firsts.items():
        alone[pair[0] if pair else 0] += count
    least = max(_FEWEST, _OF_THE_STEMS * len(stems))
    shares = {p: n / alone[p[0]] for p, n in firsts.items() if len(p) == 2 and n >= least}
    bar = _LIKELY if max(shares.values(), default=0) >= _SURE else _SURE

    chosen = np.zeros((len(table.symbols),) * 2, dtype=bool)
    seen = pair_counts(run_of(codes), len(table.symbols))
    for first, second in np.argwhere(seen).tolist():
        share = shares.get((quality.get(first, 0), quality.get(second, 0)), 0)
        chosen[first, second] = share >= bar and not _is_stressed(second, table)
    return chosen


def _first_vowels(stem: str, quality: Mapping[int, int]) -> tuple[int, ...]:
    """The first vowel, and the next symbol if that is one too."""
    for place, symbol in enumerate(stem):
        if ord(symbol) in quality:
            pair = map(ord, stem[place : place + 2])
            return tuple(quality[each] for each in pair if each in quality)
    return ()


def _qualities(table: FeatureTable, vowels: int) -> dict[int, int]:
    """For each vowel, the first one that differs from it in stress or tone alone."""
    named = zip(map(standard_name, table.features), table.rows, strict=True)
    rows = [row for name, row in named if name not in (*PROSODIC, "primary")]
    if len(rows) == len(table.rows):
        return {vowel: vowel for vowel in members(vowels)}
    firsts: dict[str, int] = {}
    return {v: firsts.setdefault("".join(row[v - 1] for row in rows), v) for v in members(vowels)}


def _is_stressed(symbol: int, table: FeatureTable) -> bool:
    return bool(standard_literals(table).get("+stress", 0) >> symbol & 1)
