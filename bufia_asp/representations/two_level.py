"""An underlying form and its surface form, as one string of pairs such as `b a d:t`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.pair_table import NOTHING, Pair, PairTable, sides_of, symbol_of
from bufia_asp.factors.shapes import SUCCESSOR
from bufia_asp.factors.words import Corpus, Words, code_of, spell
from bufia_asp.ipa.letters import letter_count
from bufia_asp.readers.segmentation import encode
from bufia_asp.readers.sides import sides_of_words
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.alignment import Aligner
from bufia_asp.representations.strings import Strings
from bufia_asp.settings import Settings

_MISSING = "a form is missing here; type both, or leave the line out"
_GAPS = "\0gaps"
"""A column that carries an alignment which was typed: `∅` for a gap, and `x` for a segment."""


@dataclass(frozen=True)
class Pairs(Strings):
    name = "pairs"
    relation = SUCCESSOR
    paired = True

    @property
    def plain_forms(self) -> bool:
        return False

    @property
    def refuses(self) -> Mapping[str, str]:
        return dict.fromkeys(["keep", "drop"], "the table's features also align the forms")

    def fitted(self, corpus: Corpus) -> Self:
        if isinstance(corpus.table, PairTable) and not corpus.table.changes:
            raise BufiaError(
                "no surface form differs from its underlying one; give two columns, 'underlying' "
                "and 'surface', or write pairs as in b a d:t",
                corpus.words.source,
            )
        return self

    def transcribed(
        self, words: Words, transcription: Transcription, known: Collection[str] = ()
    ) -> Words:
        """Each side is a word of its own, so that it is split as any word is. They alternate."""
        known = [symbol for symbol in known if not sides_of(symbol)]
        sides = sides_of_words(words)
        if sides is None:
            rows = [_typed_sides(words, word, known) for word in range(len(words))]
        else:
            rows = [(below.split(), above.split()) for below, above in zip(*sides, strict=True)]
        spellings, gaps = [], []
        for word, row in enumerate(rows):
            if any(set(side) <= {NOTHING} for side in row):
                raise words.error(word, _MISSING)
            is_aligned = sides is None or any(NOTHING in side for side in row)
            for side in row:
                spellings.append(" ".join(piece for piece in side if piece != NOTHING))
                marks = (NOTHING if piece == NOTHING else "x" for piece in side)
                gaps.append("".join(marks) if is_aligned else "")
        twice = [word for word in range(len(words)) for _ in range(2)]
        both = words.subset(twice)
        # As the words of a phrase do, the two sides stay or go together.
        both = replace(
            both.rewritten(spellings),
            entries=twice,
            unit="form",
            columns=both.columns | {_GAPS: gaps},
        )
        return transcription.apply(both, known)

    def read(self, words: Words, table: FeatureTable, grow: bool, settings: Settings) -> Corpus:
        given = table if isinstance(table, PairTable) else None
        sides = encode(words, given.base if given else table, grow=grow)
        aligner = Aligner(sides.table, frozenset(given.changes) if given else None)
        firsts = range(0, len(sides), 2)
        aligned = [_aligned(sides, first, aligner) for first in firsts]
        table = given or PairTable.over(sides.table, _changes(aligned))

        codes, unknown, faults = [], {}, {}
        for word, (first, pairs) in enumerate(zip(firsts, aligned, strict=True)):
            symbols = [symbol_of(pair) for pair in pairs]
            lacking = [symbol for symbol in symbols if symbol not in table.numbers]
            lacking += [symbol for side in (0, 1) for symbol in sides.unknown.get(first + side, ())]
            if lacking or not symbols:
                unknown[word], symbols = tuple(dict.fromkeys(lacking)), []
            if not lacking and not symbols:
                faults[word] = _MISSING
            codes.append(code_of([table.numbers[symbol] for symbol in symbols]))
        listed = sides.words.subset(firsts)
        columns = {name: cells for name, cells in listed.columns.items() if name != _GAPS}
        spellings = [spell(code, table) for code in codes]
        listed = replace(listed.respelled(spellings), entries=(), unit="word", columns=columns)
        return Corpus(listed, table, codes, unknown=unknown, faults=faults)


def _typed_sides(words: Words, word: int, known: Collection[str]) -> tuple[list[str], list[str]]:
    pieces = words.spellings[word].split()
    pairs = [sides_of(piece, known) or (piece, piece) for piece in pieces]
    is_one_pair = len(pairs) == 1 and pairs[0][0] != pairs[0][1]
    if is_one_pair and any(side not in known and letter_count(side) > 1 for side in pairs[0]):
        message = "put spaces between the pairs, as in b a d:t, or give two columns"
        raise words.error(word, message)
    return [below for below, _ in pairs], [above for _, above in pairs]


def _aligned(sides: Corpus, first: int, aligner: Aligner) -> list[Pair]:
    """The pairs of two neighbouring words, or none if either could not be read."""
    if first in sides.unknown or first + 1 in sides.unknown:
        return []
    below, above = (spell(sides.codes[first + side], sides.table).split() for side in (0, 1))
    gaps = sides.words.columns[_GAPS][first : first + 2]
    fits = [each.count("x") for each in gaps] == [len(below), len(above)]
    if not fits or len(gaps[0]) != len(gaps[1]):
        return aligner.align(below, above)
    pairs = zip(_with_gaps(below, gaps[0]), _with_gaps(above, gaps[1]), strict=True)
    return [pair for pair in pairs if pair != (NOTHING, NOTHING)]


def _with_gaps(segments: Sequence[str], gaps: str) -> list[str]:
    remaining = iter(segments)
    return [NOTHING if mark == NOTHING else next(remaining) for mark in gaps]


def _changes(aligned: Sequence[Sequence[Pair]]) -> list[Pair]:
    """The commonest first, whatever the order of the words."""
    counts = Counter(pair for pairs in aligned for pair in pairs if pair[0] != pair[1])
    return sorted(counts, key=lambda pair: (-counts[pair], pair))
