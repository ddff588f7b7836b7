"""From spellings to segments."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import repeat

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import BOUNDARY, FeatureTable
from bufia_asp.factors.words import Corpus, Words

STRESS = "ˈˌ"
_TONE_MARKS = frozenset("\u0300\u0301\u0302\u0304\u030b\u030c\u030f˥˦˧˨˩")
_TIE_BARS = "\u0361\u035c"
_NEXT_WORD = "\ue000"
_UNKNOWN = "\ue001"
_LOOK_ALIKES = str.maketrans("ɡː’ʼ‘′ǝɩǃаеорсху", "g:''''əɪ!aeopcxy", _TIE_BARS)


class Segmenter:
    """Splits spellings into the given symbols, or into letters where there are none."""

    def __init__(self, symbols: Collection[str] = ()) -> None:
        self.symbols = frozenset(symbols)
        self.longest = max(map(len, self.symbols), default=1)
        self.dotted = any("." in symbol for symbol in self.symbols)

    def split(self, spelling: str, spaced: bool) -> list[str]:
        """A word's segments. What is no symbol stays, for the caller to report."""
        inner = spelling.strip().removeprefix(BOUNDARY).removesuffix(BOUNDARY)
        pieces = (inner if self.dotted else inner.replace(".", " ")).split()
        return pieces if spaced else [s for piece in pieces for s in self.read(piece)]

    def read(self, text: str) -> list[str]:
        """The reading of unspaced text that has the fewest segments."""
        if not self.symbols:
            return letters(text, "Mn Mc Me Lm")
        units = letters(text, "Mn Mc Me")
        if self.longest == 1:
            return units
        # For each prefix: its cost, and up to two readings at that cost.
        best: list[tuple[int, list[list[str]]]] = [(0, [[]])]
        for end in range(1, len(units) + 1):
            cost, readings = best[-1][0] + len(units) + 1, [[*best[-1][1][0], units[end - 1]]]
            for start in range(max(0, end - self.longest), end):
                if (symbol := "".join(units[start:end])) in self.symbols:
                    before, earlier = best[start]
                    if before + 1 < cost:
                        cost, readings = before + 1, []
                    if before + 1 == cost:
                        readings += [[*reading, symbol] for reading in earlier]
            best.append((cost, readings[:2]))
        first, *others = best[-1][1]
        if others and self.symbols.issuperset(first):
            raise BufiaError(
                f"'{text}' reads both as '{' '.join(first)}' and as '{' '.join(others[0])}'; "
                "put spaces between the segments"
            )
        return first


def letters(text: str, marks: str) -> list[str]:
    """Characters, each with the marks (by Unicode category) and tied letters that follow it."""
    if text.isascii():
        return list(text)
    units: list[str] = []
    for character in text:
        mark = unicodedata.category(character) in marks and character not in STRESS
        if units and (mark or units[-1][-1] in _TIE_BARS):
            units[-1] += character
        else:
            units.append(character)
    return units


def encode(words: Words, table: FeatureTable, *, grow: bool = False) -> Corpus:
    """The words as strings over the table, or with `grow` over the table and their own symbols."""
    tokens = tokenize(words, Segmenter(() if grow and not _multiletter(table) else table.segments))
    strange = set(tokens) - {_NEXT_WORD, *table.segments}
    if strange and not grow and not words.spaced and " " in "".join(words.spellings):
        tokens = _line_by_line(words, Segmenter(table.segments))
        strange = set(tokens) - {_NEXT_WORD, *table.segments}
    if grow:
        _require_even_spacing(words, strange)
        table = FeatureTable.of([*table.segments, *sorted(strange - {BOUNDARY})], (), words.source)
        strange &= {BOUNDARY}
    code = {segment: chr(table.numbers[segment]) for segment in table.segments}
    code[_NEXT_WORD] = f"\0{_NEXT_WORD}\0"
    joined = "".join(map(code.get, tokens, repeat(_UNKNOWN)))
    codes = f"\0{joined}\0".split(_NEXT_WORD) if len(words) else []
    if codes and max(map(len, codes)) > limits.WORD_LENGTH + 2:
        raise _too_long(words, max(range(len(codes)), key=lambda word: len(codes[word])))
    if "\0\0" in codes:
        raise words.error(codes.index("\0\0"), "this word has no segments; delete the line")
    unknown: dict[int, tuple[str, ...]] = {}
    if strange:
        pending = (token for token in tokens if token in strange)
        for word, text in enumerate(codes):
            if count := text.count(_UNKNOWN):
                unknown[word] = tuple(next(pending) for _ in range(count))
                codes[word] = "\0\0"
    return Corpus(words, table, codes, unknown=unknown)


def tokenize(words: Words, segmenter: Segmenter) -> list[str]:
    """The segments of all the words, with a mark between two words."""
    text = "\n" + "\n".join(words.spellings) + "\n"
    if _NEXT_WORD in text:
        word = text.count("\n", 0, text.index(_NEXT_WORD)) - 1
        raise words.error(word, "the private-use character U+E000 cannot be a segment")
    for edge in (f"\n{BOUNDARY} ", f" {BOUNDARY}\n", f"\n{BOUNDARY}", f"{BOUNDARY}\n"):
        text = text.replace(edge, "\n")
    if words.spaced or " " in text:
        text = text[1:-1] if segmenter.dotted else text[1:-1].replace(".", " ")
        return text.replace("\n", f" {_NEXT_WORD} ").split()
    return _line_by_line(words, segmenter)


def _line_by_line(words: Words, segmenter: Segmenter) -> list[str]:
    """Slower, and right where only some words have spaces between their segments."""
    tokens: list[str] = []
    readings: dict[str, list[str]] = {}
    for word, spelling in enumerate(words.spellings):
        if spelling not in readings:
            if len(spelling) > 8 * limits.WORD_LENGTH:
                raise _too_long(words, word)
            try:
                readings[spelling] = [
                    *segmenter.split(spelling, " " in spelling.strip("# ")),
                    _NEXT_WORD,
                ]
            except BufiaError as error:
                raise words.error(word, error.message) from None
        tokens += readings[spelling]
    return tokens[:-1]


def require_known(corpus: Corpus) -> Corpus:
    """The corpus, or an error that lists all its unknown symbols together."""
    if not corpus.unknown:
        return corpus
    for word, fault in corpus.faults.items():
        raise corpus.words.error(word, fault)
    counts = Counter(symbol for symbols in corpus.unknown.values() for symbol in symbols)
    first = {s: word for word, symbols in reversed(corpus.unknown.items()) for s in symbols}
    lines = [
        f"  '{symbol[:40]}' ({count:,}×, first on line {corpus.words.line(first[symbol])})"
        + _hint(symbol, corpus.table.segments)
        for symbol, count in counts.most_common(50)
    ]
    if len(counts) > len(lines):
        lines.append(f"  and {len(counts) - len(lines):,} more")
    heading = "unknown symbols; correct the words, or add these to the feature table:"
    raise corpus.words.error(min(corpus.unknown), "\n".join([heading, *lines]))


def look_alike(symbol: str, known: Iterable[str]) -> str | None:
    """The known symbol that the eye would take for this one."""

    def plain(text: str) -> str:
        return unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES))

    known = list(known)
    alike = [other for other in known if plain(other) == plain(symbol)]
    alike += [other for other in known if plain(other).casefold() == plain(symbol).casefold()]
    return alike[0] if alike else None


def _hint(symbol: str, known: Collection[str]) -> str:
    def points(text: str) -> str:
        return " ".join(f"U+{ord(character):04X}" for character in text)

    if symbol == BOUNDARY:
        return ": the boundary may stand only at the ends of a word"
    if twin := look_alike(symbol, known):
        return f": it is {points(symbol)}, and looks like the table's '{twin}', {points(twin)}"
    if marks := "".join(sorted(set(symbol) & set(STRESS + "0123456789-"))):
        return f": to leave such marks out, add --strip '{marks}'"
    if toned := [c for c in symbol if _TONE_MARKS.intersection(unicodedata.normalize("NFD", c))]:
        return f": to leave tones out, add --strip '{''.join(toned)}'"
    if 1 < len(symbol) < 100 and set(letters(symbol, "Mn Mc Me")) <= set(known):
        return ": put spaces between all of a word's segments or none; or add --strip ' '"
    return ""


def _require_even_spacing(words: Words, new: Collection[str]) -> None:
    """With no table to go by, a long symbol that only ever stands alone is probably a word."""
    long = {symbol for symbol in new if len(letters(symbol, "Mn Mc Me Lm")) > 2}
    if long and not words.spaced:
        split = [spelling.strip("# ").split() for spelling in words.spellings]
        long -= {symbol for symbols in split if len(symbols) > 1 for symbol in symbols}
        for word, symbols in enumerate(split):
            if long.intersection(symbols):
                spaced = next(i for i, other in enumerate(words.spellings) if " " in other)
                raise words.error(
                    word,
                    f"'{symbols[0][:40]}' has no spaces between its segments, but line "
                    f"{words.line(spaced)} has; write all words one way, or add --strip ' '",
                )


def _multiletter(table: FeatureTable) -> bool:
    return any(len(letters(segment, "Mn Mc Me Lm")) > 1 for segment in table.segments)


def _too_long(words: Words, word: int) -> BufiaError:
    return words.error(
        word, f"a word may have {limits.WORD_LENGTH} segments at most; put one word on each line"
    )
