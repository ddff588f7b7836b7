"""The feature table for the symbols of a list of IPA words."""

import re

from bufia_asp.base.errors import BufiaError, Choice
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Words
from bufia_asp.readers.segmentation import encode, inventory
from bufia_asp.readers.unknown import require_known

_ARPABET_VOWEL = re.compile(r"\b(A[AEHOWY]|E[HRY]|I[HY]|O[WY]|U[HW])[012]?\b")


def table_for(words: Words, partial: bool = False) -> FeatureTable:
    """The table for words that a `Transcription` has split into symbols."""
    from bufia_asp.ipa.contrasts import features_of
    from bufia_asp.ipa.marks import SYLLABLE_BREAK
    from bufia_asp.ipa.symbols import parse

    spellings = sorted(inventory(words, [SYLLABLE_BREAK]))
    symbols = {spelling: symbol for spelling in spellings if (symbol := parse(spelling))}
    others = [spelling for spelling in spellings if spelling not in symbols]
    # The limit on segments is tested before any features are worked out.
    bare = FeatureTable.of(symbols, source=words.source)
    if others and not partial:
        _require_ipa(words, bare)
        others = []
    rows = [
        (feature.name, "".join(map(feature.value, range(len(symbols) + len(others)))))
        for feature in features_of(list(symbols.values()))
    ]
    return FeatureTable.of([*symbols, *others], rows, words.source)


def _require_ipa(words: Words, table: FeatureTable) -> None:
    """An error for the symbols that the table lacks, unless their words are to be skipped."""
    try:
        require_known(encode(words, table))
    except BufiaError as error:
        error.message += "\nThese are not IPA. bufia features writes a table with rows to fill in."
        if _ARPABET_VOWEL.search("\n".join(words.typed)):
            error.message += (
                " For ARPAbet, give data/arpabet.csv (from bufia examples) in place of --ipa."
            )
        error.offering(Choice("They are not in the IPA: learn without features", "ipa", False))
        raise
