"""Where a segment stands on the IPA's charts of consonants and vowels."""

import unicodedata
from typing import NamedTuple

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import vowels_and_consonants
from bufia_asp.ipa import marks
from bufia_asp.ipa.chart import LETTERS, VOWELS
from bufia_asp.ipa.composition import values_of
from bufia_asp.ipa.conventions import in_strict_ipa
from bufia_asp.ipa.letters import STRESSES
from bufia_asp.ipa.symbols import Symbol, parse

CONSONANTS, VOWEL_CHART, TONES, OTHERS = "consonants", "vowels", "tones", "other symbols"
# The laws count the first as vowels, and the second as neither vowels nor consonants.
SYLLABIC, NONSYLLABIC = "syllabic consonants", "non-syllabic vowels"
CHARTS = (CONSONANTS, VOWEL_CHART, SYLLABIC, NONSYLLABIC, TONES, OTHERS)

_PLACES = """bilabial labiodental dental alveolar postalveolar postalveolar_velar retroflex
alveolopalatal palatal labial_palatal velar labial_velar uvular pharyngeal epiglottal glottal"""
_MANNERS = """stop implosive click lateral_click affricate fricative lateral_fricative nasal trill
tap lateral_tap lateral approximant glide"""
_HEIGHTS = "close near_close close_mid mid open_mid near_open open diphthong"
ROWS = [*_MANNERS.split(), *_HEIGHTS.split()]
COLUMNS = [*_PLACES.split(), "front", "central", "back"]
_SAME_ROW = {"sibilant": "fricative", "dark_lateral": "lateral"}


class Cell(NamedTuple):
    """Row and column are empty for a symbol that is not the IPA's."""

    chart: str
    row: str = ""
    column: str = ""
    second: bool = False
    """Whether it stands on the right of its cell, as voiced and rounded sounds do."""


def cells_of(table: FeatureTable) -> dict[str, Cell]:
    """Each segment's cell. The table says which are vowels, and the letter says the rest."""
    vowels, consonants = vowels_and_consonants(table) or (0, 0)
    cells = {segment: _unplaced(table, segment, vowels, consonants) for segment in table.segments}
    symbols = {segment: symbol for segment in table.segments if (symbol := parse(segment))}
    cells |= zip(symbols, map(_cell, in_strict_ipa([*symbols.values()])), strict=True)
    # One letter out of place shows that these are not the IPA's letters, as in ARPAbet.
    for segment, cell in cells.items():
        bit = 1 << table.numbers[segment]
        if segment.isascii() and not _agrees(cell, bit & vowels, bit & consonants):
            return {other: _unplaced(table, other, vowels, consonants) for other in cells}
    for segment, cell in cells.items():
        is_vowel = vowels >> table.numbers[segment] & 1
        if cell.chart == CONSONANTS and is_vowel:
            cells[segment] = cell._replace(chart=SYLLABIC)
        elif cell.chart == VOWEL_CHART and vowels and not is_vowel:
            cells[segment] = cell._replace(chart=NONSYLLABIC)
    return cells


def phonetic_order(table: FeatureTable) -> list[str]:
    """The segments as the charts have them, row by row: consonants, vowels, tones, the rest."""
    cells = cells_of(table)

    def place(segment: str) -> tuple[int, int, int, bool]:
        chart, row, column, second = cells[segment]
        return CHARTS.index(chart), ["", *ROWS].index(row), ["", *COLUMNS].index(column), second

    return sorted(table.segments, key=place)


def without_prosody(segment: str) -> str:
    """`a` for `ˈa` and `á`: the charts count these together."""
    symbol = parse(segment)
    if not symbol or not symbol.parts:
        return segment
    text = unicodedata.normalize("NFD", segment).lstrip(STRESSES)
    if symbol.tone:
        text = "".join(character for character in text if character not in marks.ACCENTS)
    return unicodedata.normalize("NFC", text)


def _agrees(cell: Cell, is_vowel: int, is_consonant: int) -> bool:
    if cell.chart == VOWEL_CHART:
        return bool(cell.row) and not is_consonant
    return cell.chart != CONSONANTS or (bool(cell.row) and not is_vowel)


def _unplaced(table: FeatureTable, segment: str, vowels: int, consonants: int) -> Cell:
    bit = 1 << table.numbers[segment]
    if bit & vowels:
        return Cell(VOWEL_CHART)
    return Cell(CONSONANTS if bit & consonants else OTHERS)


def _cell(symbol: Symbol) -> Cell:
    if not symbol.parts:
        return Cell(TONES)
    letters = [part.letter for part in symbol.parts]
    vowels = [letter for letter in letters if letter in VOWELS]
    # An affricate or a prenasalised stop has the place of its last letter.
    terms = [_SAME_ROW.get(term, term) for term in LETTERS[vowels[0] if vowels else letters[-1]]]
    first = LETTERS[letters[0]]
    if not vowels and ("glide" in terms or "glottal" in terms) and len(letters) > 1:
        terms = [_SAME_ROW.get(term, term) for term in first]
    row = next((term for term in terms if term in ROWS), "")
    column = next((term for term in terms if term in COLUMNS), "")
    if not row:
        return Cell(OTHERS)
    if vowels:
        row = "diphthong" if len(set(letters)) > 1 else row
        return Cell(VOWEL_CHART, row, column, "rounded" in terms)
    if "stop" in first and "fricative" in row:
        row = "affricate"
    if "velar" in first and column == "bilabial":
        column = "labial_velar"
    return Cell(CONSONANTS, row, column, values_of(symbol).get("voice") == "+")
