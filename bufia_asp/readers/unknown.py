"""Symbols that the table lacks: the error that lists them, or the skipping of their words."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from bufia_asp.base.errors import BufiaError, Choice
from bufia_asp.base.text import listed, plural
from bufia_asp.factors.features import BOUNDARY
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.ipa.letters import COMBINING, STRESSES, letters, look_alike

_PROSODY = frozenset(STRESSES + "0123456789-" + "\u0300\u0301\u0302\u0304\u030b\u030c\u030f˥˦˧˨˩")


def require_known(corpus: Corpus) -> Corpus:
    """The corpus, or an error that lists all its unknown symbols together."""
    corpus = skip_unknown(corpus)
    if not corpus.unknown:
        return corpus
    share = f"{len(corpus.unknown):,} of the {plural(len(corpus), corpus.words.unit)}"
    skipping = Choice(f"Leave out {share}", "skip_unknown")
    if corpus.faults:
        word, fault = next(iter(corpus.faults.items()))
        raise corpus.words.error(word, fault).offering(skipping)
    counts: Counter[str] = Counter()
    first: dict[str, int] = {}
    for word, symbols in corpus.unknown.items():
        for symbol in symbols:
            counts[symbol] += 1
            first.setdefault(symbol, word)
    lines = [
        f"  '{symbol[:40]}' ({count:,}×, first on line {corpus.words.line(first[symbol])})"
        + _hint(symbol, corpus)
        for symbol, count in counts.most_common(50)
    ]
    if len(counts) > len(lines):
        lines.append(f"  and {len(counts) - len(lines):,} more")
    heading = "unknown symbols; correct the words, or give a feature table that has these:"
    if corpus.words.lines or len(corpus) > 1:  # A word typed by itself has no such options.
        merging = "--merge OLD=NEW reads one symbol as another"
        lines.append(f"{merging}; --skip-unknown leaves out {share}.")
    choices = [choice for symbol, _ in counts.most_common(50) for choice in _mends(symbol, corpus)]
    error = corpus.words.error(min(corpus.unknown), "\n".join([heading, *lines]))
    raise error.offering(*dict.fromkeys(choices), skipping)


def skip_unknown(corpus: Corpus) -> Corpus:
    """The corpus without the words that could not be read, if the user asked for that."""
    if not corpus.unknown or not corpus.words.cleaning.skip_unknown:
        return corpus
    counts = Counter(s for symbols in corpus.unknown.values() for s in dict.fromkeys(symbols))
    why = "that could not be read" if corpus.faults else "with an unknown symbol"
    words, kept = without(corpus.words, corpus.unknown, why, dict(counts.most_common()))
    return replace(corpus.subset(kept), words=words)


def without(
    words: Words, skipped: Collection[int], why: str, symbols: Mapping[str, int]
) -> tuple[Words, list[int]]:
    """The other words, with a note of what was skipped, and their places in the list."""
    if words.entries:  # A phrase goes as a whole.
        entries = {words.entries[word] for word in skipped}
        skipped = {word for word, entry in enumerate(words.entries) if entry in entries}
    kept = [word for word in range(len(words)) if word not in skipped]
    note = f"skipped {plural(len(skipped), words.unit)} {why}"
    if symbols:
        note += ": " + listed([f"{symbol} ({count:,})" for symbol, count in symbols.items()], 20)
    if not kept:
        raise BufiaError(f"no word is left; {note}", words.source)
    return words.subset(kept).noting(note), kept


def _hint(symbol: str, corpus: Corpus) -> str:
    def points(text: str) -> str:
        return " ".join(f"U+{ord(character):04X}" for character in text)

    known = corpus.table.segments
    if symbol == BOUNDARY:
        return ": the boundary may stand only at the ends of a word"
    if twin := look_alike(symbol, known):
        return f": it is {points(symbol)}, and looks like the table's '{twin}', {points(twin)}"
    if corpus.words.originals:
        return ""  # The options below act on the words as typed, and these have been rewritten.
    if marks := _strippable(symbol, known):
        return f": to leave such marks out, add --strip '{marks}'"
    if 1 < len(symbol) < 100 and set(letters(symbol, COMBINING)) <= set(known):
        return ": if spaces here part words and not segments, add --split letters"
    return ""


def _mends(symbol: str, corpus: Corpus) -> list[Choice]:
    if twin := look_alike(symbol, corpus.table.segments):
        return [Choice(f"Read {symbol} as {twin}", "merge", f"{symbol}={twin}")]
    if marks := _strippable(symbol, corpus.table.segments):
        return [Choice(f"Leave out the marks of {marks}", "strip", marks)]
    if len(symbol) == 1 and not symbol.isalpha() and symbol != BOUNDARY:
        return [Choice(f"Leave out the mark {symbol}", "strip", symbol)]
    return []


def _strippable(symbol: str, known: Collection[str]) -> str:
    """The symbol's marks of stress and tone, if losing them mends it and alters no known symbol."""
    parts = unicodedata.normalize("NFD", symbol)
    marks = _PROSODY.intersection(parts)
    rest = unicodedata.normalize("NFC", "".join(part for part in parts if part not in marks))
    if (rest and rest not in known) or marks & set(unicodedata.normalize("NFD", "".join(known))):
        return ""
    # An accent is shown on a letter that has no other, since --strip takes all of a letter's.
    shown = ("a" + mark if unicodedata.combining(mark) else mark for mark in sorted(marks))
    return unicodedata.normalize("NFC", "".join(shown))
