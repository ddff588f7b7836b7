"""The surface forms of underlying ones."""

from typing import NamedTuple

from bufia_asp.base import progress
from bufia_asp.factors.pair_table import NOTHING
from bufia_asp.factors.words import Words, spell
from bufia_asp.grammar.language import Language
from bufia_asp.grammar.transducer import Transducer
from bufia_asp.readers.description import announced
from bufia_asp.readers.segmentation import encode

_WORTH_TELLING = 1000


class Realisation(NamedTuple):
    underlying: str
    surface: str
    note: str
    """Why there is no surface form, or that it breaks a hard constraint."""


def surface_forms(grammar: Language, words: Words) -> list[Realisation]:
    """One for each word."""
    transducer = Transducer(grammar)
    table = transducer.table
    if "" in words.spellings:
        raise words.error(words.spellings.index(""), "this form is empty; type its segments")
    # A space here parts segments, as it does in a pair, and never words.
    words = grammar.transcription.apply(words, table.base.segments)
    corpus = announced(encode(words, table.base))
    found = []
    for word, code in enumerate(corpus.codes):
        if word % _WORTH_TELLING == 0:
            progress.report(f"realising form {word:,} of {len(corpus):,}")
        if word in corpus.unknown:
            unknown = "; ".join(f"unknown symbol '{each}'" for each in corpus.unknown[word])
            found.append(Realisation(corpus.words.typed[word], "", unknown or corpus.faults[word]))
            continue
        underlying = spell(code, table.base)
        symbols, is_licit = transducer.best(underlying.split())
        sides = (table.pairs[symbol - 1][1] for symbol in symbols)
        surface = " ".join(segment for segment in sides if segment != NOTHING)
        note = "" if is_licit else "every form breaks a hard constraint; this one scores best"
        found.append(Realisation(underlying, surface, note))
    return found
