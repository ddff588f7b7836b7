"""Words as ASP facts, in batches that clingo can hold."""

from collections.abc import Callable, Iterator, Sequence

from bufia_asp.base.solver import WORKERS, numbers
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Corpus

Word = tuple[int, str]
"""The number of a word's skeleton, and the code of its symbols."""
Cost = Callable[[int], int]
"""Estimates the atoms for a word of so many nodes."""

LARGEST = 2**31 - 1
"""clingo's numbers wrap beyond this."""

_BITS = 30

# The work for one program, in atoms, roughly. Past the smaller figure it pays to use all cores.
_BATCH = 400_000
_SHARED = 250_000


def tally(corpus: Corpus) -> dict[Word, int]:
    """The distinct words with their frequencies. The search has a tally of its own."""
    if len(corpus.codes) != len(corpus.words):
        raise RuntimeError(f"{len(corpus.codes):,} of {len(corpus.words):,} words were encoded")
    kinds = corpus.kinds or [0] * len(corpus.codes)
    counts = corpus.words.counts or [1] * len(corpus.codes)
    found: dict[Word, int] = {}
    for word, count in zip(zip(kinds, corpus.codes, strict=True), counts, strict=True):
        found[word] = found.get(word, 0) + count
    return found


def batches(words: list[Word], sizes: Sequence[int], cost: Cost) -> Iterator[list[Word]]:
    """`sizes` are the words' numbers of nodes."""
    costs = {size: cost(size) for size in set(sizes)}
    total = sum(map(costs.__getitem__, sizes))
    rounds = 1 + total // (WORKERS * _BATCH)
    share = total / (WORKERS * rounds) if total > _SHARED else total
    start = spent = 0
    for end, size in enumerate(sizes, 1):
        spent += costs[size]
        if spent >= share or end == len(sizes):
            yield words[start:end]
            start, spent = end, 0


def symbols_in_a_number(table: FeatureTable) -> int:
    return _BITS // len(table.symbols).bit_length()


def word_facts(corpus: Corpus, words: Sequence[Word]) -> Iterator[str]:
    """The words, numbered from 0."""
    bits, step = len(corpus.table.symbols).bit_length(), symbols_in_a_number(corpus.table)
    digits = [f"{symbol + 1:0{bits}b}" for symbol in range(len(corpus.table.symbols))]
    yield f"packing({2**bits},{step})."
    for word, (_, code) in enumerate(words):
        for start in range(0, len(code), step):
            piece = code[start : start + step]
            yield f"packed({word},{start},{int(piece[::-1].translate(digits), 2)})."


def after_count(atoms: Sequence[str], expected: int, name: str = "words") -> list[str]:
    """The other atoms of an answer, if clingo says that it read so many words."""
    read = sum(numbers(atom)[0] for atom in atoms if atom.startswith(f"{name}("))
    if read != expected:
        raise RuntimeError(f"clingo read {read:,} of {expected:,} words")
    return [atom for atom in atoms if not atom.startswith(f"{name}(")]


def in_places(counts: Sequence[int], terms: int) -> Iterator[tuple[int, Sequence[int]]]:
    """Counts so small that clingo can add up so many `terms` of them, each with its place value.

    Mostly these are the counts themselves. Huge ones are taken digit by digit.
    """
    base = max(2, LARGEST // max(1, terms))
    place = 1
    while True:
        yield place, [count // place % base for count in counts]
        place *= base
        if place > max(counts, default=0):
            return
