"""The syllables that a grammar gives to words."""

from collections.abc import Sequence

from bufia_asp.factors.words import Corpus
from bufia_asp.index.placements import canon_of
from bufia_asp.index.syllabified import Syllabified
from bufia_asp.notation.document import Document


def syllabified(document: Document, corpus: Corpus) -> Syllabified | None:
    """None if the grammar declares no syllables."""
    tier, table = document.syllable_tier, corpus.table
    if tier is None or tier.syllables is None:
        return None
    canon, mask = canon_of(tier.syllables, table), tier.mask(table, boundaries=True)
    return Syllabified(corpus.codes, canon, mask, len(table.symbols))


def spelled_syllables(document: Document, corpus: Corpus) -> Sequence[str]:
    """Each word as in `æ t . l ə s` or, with a cluster that has no parse, `«b n» ɪ k`.

    Nothing if the grammar declares no syllables.
    """
    words = syllabified(document, corpus)
    return words.spelled(corpus.table.symbols) if words else ()
