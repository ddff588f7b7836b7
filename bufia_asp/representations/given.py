"""Structure that comes with a word: breaks, stress, tone, columns, a tree or an underlying form.

A mark is structure only for a model that reads its predicate. To any other it is part of a symbol.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.factors.features import BOUNDARY, FeatureTable
from bufia_asp.factors.pair_table import NOTHING
from bufia_asp.factors.words import Words
from bufia_asp.ipa import marks as ipa_marks
from bufia_asp.readers.segmentation import Segmenter
from bufia_asp.representations.interface import BREAK, CHILD, COLUMN, STRESS, TONE, UNDERLYING

SURFACE = "surface"
MARKS = {
    ".": (BREAK, "syllable"),
    "+": (BREAK, "morpheme"),
    "-": (BREAK, "morpheme"),
    "=": (BREAK, "morpheme"),
    "ˈ": (STRESS, "primary"),
    "ˌ": (STRESS, "secondary"),
}
ACCENTS = {
    mark: pitch.translate(ipa_marks.TONE_OF_PITCH) for mark, pitch in ipa_marks.ACCENTS.items()
}

_PATTERNS = {BREAK: r"[.+=-]", STRESS: "[ˈˌ]", TONE: rf"[{ipa_marks.LEVELS}]+|\^[HLMTB]+"}
_BRACKETED = re.compile(r"[()\[\]]|[^\s()\[\]]+")
_CELL = re.compile(r'\s([^\s=]+)=("[^"]*"|[^\s=]*)$')


class Mark(NamedTuple):
    """A break or a tone after the segment at a position, or a stress before it."""

    position: int
    predicate: str
    value: str


class GivenWord(NamedTuple):
    """All that a model gets to know of a word. Positions count from 1, without boundaries."""

    symbols: tuple[str, ...]
    underlying: tuple[str, ...] = ()
    """Aligned with the symbols. Either side may have `NOTHING` at a position."""
    parents: tuple[int, ...] = ()
    """In a tree, the position of each symbol's parent; 0 for the root."""
    marks: tuple[Mark, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of_code(cls, code: str, table: FeatureTable) -> "GivenWord":
        return cls(tuple([table.symbols[ord(symbol)] for symbol in code[1:-1]]))

    @property
    def segments(self) -> list[str]:
        """The symbols of both sides."""
        return [symbol for symbol in (*self.symbols, *self.underlying) if symbol != NOTHING]

    def spelling(self) -> str:
        """The word on one line, as `WordReader` reads it."""
        if self.parents:
            tokens = [self._subtree(1)]
        else:
            tokens = [token for i in range(len(self.symbols)) for token in self._tokens(i + 1)]
        for name, value in self.columns:
            tokens.append(f'{name}="{value}"' if re.search(r"[\s=]", value) else f"{name}={value}")
        return " ".join(tokens)

    def _subtree(self, position: int) -> str:
        children = [i for i, parent in enumerate(self.parents, 1) if parent == position]
        parts = [self.symbols[position - 1], *map(self._subtree, children)]
        return f"({' '.join(parts)})" if children or position == 1 else parts[0]

    def _tokens(self, position: int) -> list[str]:
        segment = self.symbols[position - 1]
        if self.underlying and self.underlying[position - 1] != segment:
            segment = f"{self.underlying[position - 1]}:{segment}"
        here = [(mark.predicate, mark.value) for mark in self.marks if mark.position == position]
        signs = {meaning: sign for sign, meaning in reversed(MARKS.items())}
        stresses = [signs[mark] for mark in here if mark[0] == STRESS]
        tones = [tone if tone.isdigit() else f"^{tone}" for kind, tone in here if kind == TONE]
        breaks = [signs[mark] for mark in here if mark[0] == BREAK]
        return [*stresses, segment, *tones, *breaks]


@dataclass(frozen=True)
class WordReader:
    """Reads the words of a list for a model that asks for some of the given predicates."""

    words: Words
    segments: Collection[str]
    reads: frozenset[str]
    columns: Sequence[str] = ()
    """The names of the columns that the model asks for."""

    def read(self, word: int) -> GivenWord:
        text = self.words.spellings[word]
        too_long = f"a word may have {limits.WORD_LENGTH} segments at most"
        if len(text) > 20 * limits.WORD_LENGTH:
            raise BufiaError(too_long)
        cells = {name: values[word].strip() for name, values in self.words.columns.items()}
        columns: tuple[tuple[str, str], ...] = ()
        if COLUMN in self.reads:
            text, written = split_cells(text, self.columns)
            columns = self._columns(cells | written)
        given = _tree(text) if CHILD in self.reads else self._marked(text)
        if UNDERLYING in self.reads:
            given = self._paired(given, cells)
        if len(given.symbols) > limits.WORD_LENGTH:
            raise BufiaError(too_long)
        if not given.segments:
            raise BufiaError("this word has no segments; delete the line")
        return given._replace(columns=columns)

    @cached_property
    def borne(self) -> set[str]:
        """Stress or tone, if the table's own symbols have it."""
        return {predicate for segment in self.segments for predicate, _ in self.borne_by(segment)}

    @cached_property
    def _mark(self) -> re.Pattern[str]:
        patterns = [pattern for name, pattern in _PATTERNS.items() if name in self.reads]
        return re.compile(f"({'|'.join(patterns) or '(?!)'})")

    @cached_property
    def _segmenter(self) -> Segmenter:
        return Segmenter(self.segments)

    def _columns(self, cells: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
        for name in self.columns:
            if name not in cells:
                hint = f" ({suggestion(name, cells)})" if cells else ""
                raise BufiaError(
                    f"the model reads the column '{name}', which this word lacks{hint}; "
                    f"add the column, or write {name}=VALUE after the word"
                )
        return tuple((name, cells[name]) for name in self.columns)

    def _marked(self, text: str) -> GivenWord:
        symbols: list[str] = []
        marks: list[Mark] = []
        spaced = self.words.spaced or (" " in text.strip("# ") and not self.words.joined)
        for piece in self._pieces(text):
            if self._mark.fullmatch(piece) and (piece in MARKS or piece not in self.segments):
                predicate, value = _meaning(piece)
                if predicate in self.borne:
                    raise BufiaError(f"write each {predicate} on its segment, as the table does")
                position = len(symbols) + 1 if predicate == STRESS else len(symbols)
                marks.append(Mark(position, predicate, value))
                continue
            for symbol in self._symbols(piece, spaced):
                symbols.append(self._without_accents(symbol))
                marks += (Mark(len(symbols), *meaning) for meaning in self.borne_by(symbol))
        for mark in marks:
            if mark.predicate != BREAK and not 1 <= mark.position <= len(symbols):
                raise BufiaError(f"a {mark.predicate} mark has no segment to belong to")
        # The ends of a word are breaks anyway.
        inner = {m for m in marks if m.predicate != BREAK or 0 < m.position < len(symbols)}
        return GivenWord(tuple(symbols), marks=tuple(sorted(inner)))

    def _pieces(self, text: str) -> list[str]:
        """Marks, and the stretches between them."""
        pieces = []
        for token in text.strip().removeprefix(BOUNDARY).removesuffix(BOUNDARY).split():
            if token in self.segments:
                pieces.append(token)
            else:
                pieces += [piece for piece in self._mark.split(token) if piece]
        return pieces

    def _symbols(self, piece: str, spaced: bool) -> list[str]:
        if piece in self.segments:
            return [piece]
        symbols = self._segmenter.split(piece, spaced)
        is_pair = UNDERLYING in self.reads and ":" in piece
        if not is_pair or all(symbol in self.segments for symbol in symbols):
            return symbols
        sides = piece.split(":")
        if not spaced and any(len(self._segmenter.split(side, False)) > 1 for side in sides):
            raise BufiaError("put spaces between the pairs, as in 'b a d:t'")
        return [piece]

    def _without_accents(self, symbol: str) -> str:
        if TONE not in self.reads or symbol in self.segments:
            return symbol
        letters = unicodedata.normalize("NFD", symbol)
        return unicodedata.normalize("NFC", "".join(x for x in letters if x not in ACCENTS))

    def borne_by(self, symbol: str) -> list[tuple[str, str]]:
        """The stress and tone within a symbol. The table may have one such as ˈa or a˥."""
        borne = [_meaning(sign) for sign in self._mark.findall(symbol) if sign != symbol]
        letters = unicodedata.normalize("NFD", symbol) if TONE in self.reads else ""
        if tone := "".join(ACCENTS.get(letter, "") for letter in letters):
            borne.append((TONE, tone))
        return [(predicate, value) for predicate, value in borne if predicate != BREAK]

    def _paired(self, given: GivenWord, cells: Mapping[str, str]) -> GivenWord:
        """The other side stands in a column, or in each pair `underlying:surface`."""
        other = next(filter(is_side, cells), None)
        if other is None:
            pairs = [self._pair(symbol) for symbol in given.symbols]
            underlying, surface = tuple(u for u, _ in pairs), tuple(s for _, s in pairs)
        else:
            underlying, surface = given.symbols, self._marked(cells[other]).symbols
            if other.lower() == UNDERLYING:
                underlying, surface = surface, underlying
        if len(underlying) != len(surface):
            raise BufiaError(
                f"the underlying form has {len(underlying)} segments and the surface form "
                f"{len(surface)}; align them, with {NOTHING} where one side has nothing"
            )
        if (NOTHING, NOTHING) in zip(underlying, surface, strict=True):
            raise BufiaError(f"{NOTHING} stands on both sides of a pair; delete it")
        return given._replace(symbols=surface, underlying=underlying)

    def _pair(self, token: str) -> tuple[str, str]:
        """A colon may also be a length mark, so known segments decide where a pair divides."""
        if token in self.segments or ":" not in token:
            return token, token
        known = {*self.segments, NOTHING}
        ways = [(token[:i], token[i + 1 :]) for i, letter in enumerate(token) if letter == ":"]
        if len(ways) > 1:
            ways = [way for way in ways if known.issuperset(way)]
        if len(ways) != 1 or not all(ways[0]):
            raise BufiaError(f"'{token}' is no pair; write one as d:t, a:{NOTHING} or {NOTHING}:a")
        return ways[0]


def split_cells(text: str, names: Collection[str]) -> tuple[str, dict[str, str]]:
    """A spelling without the cells at its end, such as `pos=noun`, and those cells."""
    cells = {}
    while (found := _CELL.search(text)) and found[1] in names:
        cells[found[1]] = found[2].strip('"')
        text = text[: found.start()]
    return text, cells


def is_side(column: str) -> bool:
    return column.lower() in (UNDERLYING, SURFACE)


def _meaning(sign: str) -> tuple[str, str]:
    return MARKS.get(sign) or (TONE, sign.removeprefix("^").translate(ipa_marks.DIGITS))


def _tree(text: str) -> GivenWord:
    """`(S (N d n) v)` has its symbols in the order in which they are written."""
    symbols: list[str] = []
    parents: list[int] = []
    open_nodes: list[int] = []
    opening = False
    for token in _BRACKETED.findall(text):
        if opening and token in "()[]":
            raise BufiaError("each opening bracket needs a label after it, as in (S a b)")
        if token in "([":
            opening = True
        elif token in ")]":
            if not open_nodes:
                raise BufiaError("a closing bracket has no opening one")
            open_nodes.pop()
        else:
            if symbols and not open_nodes:
                raise BufiaError("a tree has one root; put brackets round it all, as in (S a b)")
            symbols.append(token)
            parents.append(open_nodes[-1] if open_nodes else 0)
            if opening:
                open_nodes.append(len(symbols))
            opening = False
    if open_nodes or opening:
        raise BufiaError("an opening bracket is never closed")
    return GivenWord(tuple(symbols), parents=tuple(parents))
