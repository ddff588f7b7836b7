"""Word lists, as typed and as structures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import FeatureTable, members
from bufia_asp.factors.shapes import Shape

T = TypeVar("T")

_TYPICAL_LENGTH = 5


@dataclass(frozen=True)
class Cleaning:
    """What the user asked to be done about stray symbols, once the words are split."""

    merge: Mapping[str, str] = field(default_factory=dict)
    """For a symbol, the one that takes its place."""
    skip_rare: int = 0
    """Skip the words that have a symbol which occurs in at most so many words."""
    skip_unknown: bool = False
    as_segments: str = ""
    """Digits and punctuation that are meant as segments, however the list uses them."""
    skip_with: tuple[str, ...] = ()
    """Skip the words that have one of these symbols."""


@dataclass(frozen=True, repr=False)
class Words:
    """A word list. Each word keeps its line, its count and the other cells of its row."""

    spellings: Sequence[str]
    """The text that is split into segments."""
    source: str = "the word list"
    lines: Sequence[int] = ()
    counts: Sequence[int] = ()
    columns: dict[str, Sequence[str]] = field(default_factory=dict)
    """The other cells of each word's row, by column name."""
    numbered: dict[str, str] = field(default_factory=dict)
    """The name of each of those columns, by its number in the file."""
    spaced: bool = False
    """Spaces are known to part the segments, so a word without any is one segment."""
    joined: bool = False
    """Segments are known to be written together, so spaces part words and full stops syllables."""
    has_breaks: bool = False
    """The format has `+` between morphemes and `_` between words, among the segments."""
    taken: str = ""
    """The format, and where in the file the words were found."""
    counted: str = ""
    """Where the counts came from, or which column could give some."""
    lemma: str = ""
    """The column that says which words are of one family, if the user named one."""
    originals: Sequence[str] = ()
    """The words as typed, if `spellings` has been rewritten since."""
    entries: Sequence[int] = ()
    """If phrases have been taken apart, the number of the entry that each word comes from."""
    unit: str = "word"
    """What messages call each of them."""
    cleaning: Cleaning = Cleaning()
    notes: tuple[str, ...] = ()
    """What was skipped, merged or passed over, for the user to read."""

    def __len__(self) -> int:
        return len(self.spellings)

    def __repr__(self) -> str:
        return f"<Words: {len(self):,} from {self.source}>"

    @property
    def typed(self) -> Sequence[str]:
        return self.originals or self.spellings

    def line(self, word: int) -> int:
        return self.lines[word] if self.lines else word + 1

    def rewritten(self, spellings: Sequence[str]) -> "Words":
        """The same words in other spellings. They remember how they were typed."""
        return replace(self, spellings=spellings, originals=self.typed)

    def respelled(self, spellings: Sequence[str]) -> "Words":
        """The same words, each now written with spaces between its segments."""
        return replace(self.rewritten(spellings), spaced=True, joined=False)

    def noting(self, note: str) -> "Words":
        return replace(self, notes=(*self.notes, note))

    def subset(self, chosen: Sequence[int]) -> "Words":
        """These words, each with all that belongs to it. A word may be chosen twice."""

        def pick(values: Sequence[T]) -> list[T]:
            return [values[word] for word in chosen] if values else []

        return replace(
            self,
            spellings=pick(self.spellings),
            lines=pick(self.lines or range(1, len(self) + 1)),
            counts=pick(self.counts),
            columns={name: pick(cells) for name, cells in self.columns.items()},
            originals=pick(self.originals),
            entries=pick(self.entries),
        )

    def error(self, word: int, message: str) -> BufiaError:
        return BufiaError(message, self.source, self.line(word))


@dataclass(frozen=True)
class Corpus:
    """Words as structures over a table.

    A word's *code* has one character for each slot: `chr` of the symbol's number. In a string it
    begins and ends with the boundary. Under any other model, `skeletons[kinds[word]]` holds the
    word's nodes and relations. A word with symbols that the table lacks is listed in `unknown`.
    """

    words: Words
    table: FeatureTable
    codes: Sequence[str]
    skeletons: Sequence[Shape] = ()
    kinds: Sequence[int] = ()
    unknown: dict[int, tuple[str, ...]] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)
    """For those of them that could not be read for another reason, what that is."""

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def types(self) -> dict[tuple[int, str], int]:
        """How often each distinct structure occurs, by kind and code."""
        keys = zip(self.kinds or [0] * len(self), self.codes, strict=True)
        if not self.words.counts:
            return Counter(keys)
        types: Counter[tuple[int, str]] = Counter()
        for key, count in zip(keys, self.words.counts, strict=True):
            types[key] += count
        return types

    def key(self, word: int) -> tuple[int, str]:
        return (self.kinds[word] if self.kinds else 0, self.codes[word])

    def firsts(self) -> dict[tuple[int, str], int]:
        """For each distinct structure, the first word that has it."""
        firsts: dict[tuple[int, str], int] = {}
        for word in range(len(self)):
            firsts.setdefault(self.key(word), word)
        return firsts

    def spell(self, word: int) -> str:
        """A word for display: its segments with spaces between, or as typed if it is no string."""
        if self.skeletons or word in self.unknown:
            return self.words.typed[word]
        return spell(self.codes[word], self.table)

    def subset(self, chosen: Sequence[int]) -> "Corpus":
        codes = [self.codes[i] for i in chosen]
        kinds = [self.kinds[i] for i in chosen] if self.kinds else []
        unknown = {new: self.unknown[old] for new, old in enumerate(chosen) if old in self.unknown}
        faults = {new: self.faults[chosen[new]] for new in unknown if chosen[new] in self.faults}
        words = self.words.subset(chosen)
        return Corpus(words, self.table, codes, self.skeletons, kinds, unknown, faults)

    @classmethod
    def of_codes(cls, codes: Sequence[str], table: FeatureTable) -> "Corpus":
        """Strings that the program made itself, which nobody has typed."""
        return cls(Words([""] * len(codes)), table, codes)


def spell(code: str, table: FeatureTable) -> str:
    return code.strip("\0").translate(table.spaced_symbols)[:-1]


def code_of(segments: Sequence[int]) -> str:
    """The code of the word with these segment numbers."""
    return "\0" + "".join(map(chr, segments)) + "\0"


def length_of(code: str) -> int:
    """How many segments a string has between its boundaries."""
    return len(code) - 2


def distance_from_typical_length(code: str) -> int:
    """The best examples are short, but long enough to look like words."""
    return abs(length_of(code) - _TYPICAL_LENGTH)


def characters_of(mask: int) -> list[str]:
    """The members of a class, as they stand in codes."""
    return [chr(number) for number in members(mask)]
