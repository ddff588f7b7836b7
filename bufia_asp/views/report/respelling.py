"""How a word may be typed on the offline page, found by asking the grammar's own reader.

The page takes a spelling only if it can be cut in just one way into pieces that the reader was seen
to take for its symbols. Of any other it says that it cannot read it.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.names import vowels_and_consonants
from bufia_asp.factors.words import Words, code_of
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.ipa.letters import STRESSES
from bufia_asp.ipa.marks import variants_of
from bufia_asp.views.report.machines import PageClasses

Symbols = tuple[int, ...]

# Every pair of these is tried. Rarer symbols need spaces around them.
_JOINED = 80
_BREAKS = ".-" + STRESSES


def spelling_tables(
    grammar: CompiledGrammar, commonest: Sequence[int], classes: PageClasses
) -> dict[str, object]:
    """What spelling.js looks up."""
    probe = _Probe(grammar, commonest)
    alone = probe.class_of([(symbol,) for symbol in commonest], place=0)
    apart = probe.apart()
    margins, peaks = probe.syllable_parts()
    return {
        # The symbols that are read as they stand when they are the whole word.
        "alone": classes.number(alone),
        # For each symbol, the class that may follow it after a space, and with no space.
        "apart": [classes.number(mask) for mask in apart],
        "together": [classes.number(mask) for mask in probe.together(apart, alone)],
        # Other spellings of symbols, between spaces and within a word.
        "spacedVariants": probe.variants(" "),
        "variants": probe.variants(""),
        # The marks that part two syllables, and what makes a piece between two of them a syllable.
        "breaks": probe.breaks(),
        "syllable": [classes.number(margins), classes.number(peaks)],
        # For a stress mark, the symbols that it passes on its way to a nucleus.
        "passed": {mark: classes.number(probe.passed_by(mark)) for mark in STRESSES},
    }


class _Probe:
    """Gives the reader made-up words, and sees which come back as they were meant."""

    def __init__(self, grammar: CompiledGrammar, commonest: Sequence[int]) -> None:
        self.grammar = grammar
        self.symbols = grammar.table.symbols
        self.commonest = commonest
        vowels, consonants = vowels_and_consonants(grammar.table) or (0, 0)
        self.vowel = next((each for each in commonest if vowels >> each & 1), commonest[0])
        self.consonants = [each for each in commonest if consonants >> each & 1] or commonest

    def class_of(self, words: Sequence[Symbols], place: int, between: str = "") -> int:
        """What stands in this place of the words that are read as they are spelt."""
        return sum({1 << word[place] for word in self._unchanged(words, between)})

    def apart(self) -> list[int]:
        """Even between spaces, the IPA's reader moves a stress to its vowel, and unites tones."""
        vowel = self.vowel

        def staying(before: Symbols, after: Symbols, times: int = 1) -> int:
            words = [(*before, *[symbol] * times, *after) for symbol in self.commonest]
            return self.class_of(words, len(before), " ")

        medial = staying((vowel,), (vowel,))
        initial, final = staying((), (vowel,)), staying((vowel,), ())
        uniting = medial & ~staying((vowel,), (vowel,), times=2)
        follow = [initial & medial] + [0] * len(self.commonest)
        for symbol in members(medial):
            follow[symbol] = medial & ~uniting if uniting >> symbol & 1 else medial
            if final >> symbol & 1:
                follow[symbol] |= BOUNDARY_BIT
        pairs = [(vowel, a, b, vowel) for a, b in product(members(uniting), repeat=2)]
        for _, first, second, _ in self._unchanged(pairs, " "):
            follow[first] |= 1 << second
        return follow

    def together(self, apart: Sequence[int], alone: int) -> list[int]:
        pairs: list[Symbols] = []
        for first, second in product(self.commonest[:_JOINED], repeat=2):
            if apart[first] >> second & 1:
                # What is no word by itself, such as a tone, is tried where it would stand.
                pairs.append((first, second) if alone >> first & 1 else (self.vowel, first, second))
        together = [0] * len(apart)
        for *_, first, second in self._unchanged(pairs, ""):
            together[first] |= 1 << second
        return together

    def variants(self, between: str) -> list[tuple[str, int]]:
        if not self.grammar.transcription.ipa:
            return []
        vowel = self.symbols[self.vowel]
        tried = [
            (text, symbol)
            for symbol in sorted(self.commonest)
            for text in sorted(variants_of(self.symbols[symbol]))
        ]
        codes = self._codes([between.join([vowel, text, vowel]) for text, _ in tried], between)
        return [
            (text, symbol)
            for (text, symbol), code in zip(tried, codes, strict=True)
            if code == code_of([self.vowel, symbol, self.vowel])
        ]

    def breaks(self) -> list[str]:
        syllables = [(consonant, self.vowel) for consonant in self.consonants]
        return [mark for mark in _BREAKS if any(self._repeated(syllables, mark))]

    def syllable_parts(self) -> tuple[int, int]:
        """Where no piece has one of each class, full stops may part segments, as in `ts.a`."""
        syllables = [(symbol, self.vowel) for symbol in self.consonants]
        margins = [margin for margin, _ in self._repeated(syllables, ".")]
        syllables = [(margin, symbol) for margin in margins[:1] for symbol in self.commonest]
        peaks = [peak for _, peak in self._repeated(syllables, ".")]
        return sum(1 << margin for margin in margins), sum(1 << peak for peak in peaks)

    def passed_by(self, mark: str) -> int:
        stressed = next((s for s in self.commonest if self.symbols[s].startswith(mark)), None)
        if stressed is None:
            return 0
        before, after = self.symbols[self.vowel] + mark, self.symbols[stressed][1:]
        codes = self._codes([before + self.symbols[s] + after for s in self.commonest], "")
        return sum(
            1 << symbol
            for symbol, code in zip(self.commonest, codes, strict=True)
            if code == code_of([self.vowel, symbol, stressed])
        )

    def _repeated(self, syllables: Sequence[Symbols], mark: str) -> list[Symbols]:
        """The syllables that are read as two of themselves, when this mark parts the two."""
        texts = [mark.join([self._spelt(syllable, "")] * 2) for syllable in syllables]
        read = zip(syllables, self._codes(texts, ""), strict=True)
        return [syllable for syllable, code in read if code == code_of(syllable * 2)]

    def _unchanged(self, words: Sequence[Symbols], between: str) -> Iterator[Symbols]:
        codes = self._codes([self._spelt(word, between) for word in words], between)
        return (word for word, code in zip(words, codes, strict=True) if code == code_of(word))

    def _spelt(self, word: Symbols, between: str) -> str:
        return between.join(self.symbols[symbol] for symbol in word)

    def _codes(self, spellings: Sequence[str], between: str) -> list[str]:
        """An empty code for a spelling that the reader refuses, or takes for a phrase."""
        if not spellings:
            return []
        try:
            codes = self.grammar.read(Words(spellings, spaced=bool(between))).codes
        except BufiaError:
            codes = []
        if len(codes) == len(spellings):
            return list(codes)
        if len(spellings) == 1:
            return [""]
        half = len(spellings) // 2
        return self._codes(spellings[:half], between) + self._codes(spellings[half:], between)
