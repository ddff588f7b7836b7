"""From the cells of a column to spellings that can be split."""

import re
import unicodedata
from dataclasses import replace

from bufia_asp.base.cells import unguarded
from bufia_asp.base.errors import Choice
from bufia_asp.base.text import listed, plural, tidy
from bufia_asp.factors.words import Words
from bufia_asp.readers.appearance import is_enclosed, looks_spaced

SPLITS = ("spaces", "dots", "letters")
_BETWEEN_ENCLOSED = re.compile(r"(?<=[/\]]) *(?:[,;~]| or | ) *(?=[/\[])")
# Neither `pata, n.` nor `pata (n., pl.)` has a variant.
_BETWEEN_UNSPACED = r"(?: *[,;] +| [~/] )(?![^(\n]*\)|\w{1,4}\.(?:\n|$))"
_BETWEEN_SPACED = r"(?<=[^\s,]), "
_MISSING_VALUES = frozenset(["NA", "N/A", "n/a", "NULL", "NaN"])
_PYTHON_LIST = re.compile(r"\[('[^']+', )*'[^']+'\]")
_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"}
_NOT_TEXT = re.compile(r"TRUE|FALSE|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


def require_text(words: Words, column: str, place: int, in_workbook: bool) -> None:
    """An empty cell is no word, and nor is what a spreadsheet has put in place of one."""
    cells = words.spellings
    if "" in cells:
        empty = cells.count("")
        remedy = "choose another --column"
        if 2 * empty <= len(cells):
            remedy = f"fill it in, leave such rows out with --where '{column}!=', or {remedy}"
        elif full := [
            name for name, others in words.columns.items() if 2 * others.count("") < len(others)
        ]:
            remedy += f": {listed(full, 8)}"
        message = (
            f"column '{column}' is empty in {empty:,} of {plural(len(cells), 'row')}; {remedy}"
        )
        raise words.error(cells.index(""), message).offering(
            Choice("Leave such rows out", "where", f"{column}!="),
            *(Choice(f"The words are in column {name}", "column", name) for name in words.columns),
        )
    if missing := _MISSING_VALUES.intersection(cells):
        # Where other words are spelt with the same characters, this may be a word too.
        alphabet = set("".join(cell for cell in cells if cell not in missing))
        for mark in sorted(missing):
            if not alphabet.issuperset(mark):
                raise words.error(
                    cells.index(mark),
                    f"'{mark}' stands for a missing value; fill it in, or leave such rows out "
                    f"with --where '{column}!={mark}'",
                ).offering(Choice("Leave such rows out", "where", f"{column}!={mark}"))
    if in_workbook or _has_spreadsheet_error("".join(cells)):
        for word, cell in enumerate(cells):
            if cell in _SPREADSHEET_ERRORS or (in_workbook and _NOT_TEXT.fullmatch(cell)):
                name = f"cell {_column_letter(place)}{words.line(word)}"
                message = f"{name} is {cell}, which is no word; type the word there as text"
                raise words.error(word, message)


def bare(words: Words, variants: str = "") -> Words:
    """A word for each pronunciation in a cell, without slashes or brackets around it."""
    text = "\n".join(words.spellings)
    if "  " in text or "\t" in text or ("'" in text and "\n'" in "\n" + text):
        words = replace(words, spellings=[unguarded(" ".join(w.split())) for w in words.spellings])
    if not variants and any(mark in text for mark in ",;~/"):
        if not looks_spaced(words.spellings):
            variants = _BETWEEN_UNSPACED
        elif ",\n" not in text + "\n":  # A comma that ends a word is part of a symbol.
            variants = _BETWEEN_SPACED
    if "/" not in text and "[" not in text and not (variants and re.search(variants, text)):
        return words
    rows, spellings = [], []
    for row, cell in enumerate(words.spellings):
        for spelling in _pronunciations(cell, variants):
            rows.append(row)
            spellings.append(spelling)
    if extra := len(rows) - len(words):
        words = words.subset(rows).noting(f"{plural(extra, 'variant')} read as further words")
    return replace(words, spellings=spellings)


def with_split(words: Words, asked: str | None, of_format: str | None) -> Words:
    """Say what parts the segments: as the user asked, or as the format has it."""
    if of_format == "letters" and looks_spaced(words.spellings):
        of_format = None  # People do type spaces into such fields.
    split = asked or of_format
    if split == "dots" or (split and split not in SPLITS):
        mark = "." if split == "dots" else split
        return words.respelled([" ".join(w.replace(mark, " ").split()) for w in words.spellings])
    return replace(words, spaced=split == "spaces", joined=split == "letters")


def stripped(words: Words, characters: str) -> Words:
    """Without these characters; of an accented letter, without just its accents."""
    if not characters:
        return words
    marks = ""
    for character in tidy(characters).replace("\n", ""):
        accents = unicodedata.normalize("NFD", character)[1:]
        marks += accents or unicodedata.normalize("NFD", character)
    text = unicodedata.normalize("NFD", "\n".join(words.spellings))
    text = text.translate(str.maketrans("", "", marks))
    spaced = words.spaced and " " not in characters
    return replace(words, spellings=tidy(text).split("\n")[: len(words)], spaced=spaced)


def _has_spreadsheet_error(text: str) -> bool:
    """A quick first look. Words may be wrapped in #, but they seldom have these other marks."""
    return "#" in text and any(mark in text for mark in "/?!")


def _pronunciations(cell: str, variants: str) -> list[str]:
    if _PYTHON_LIST.fullmatch(cell):  # As pandas saves a list of segments.
        return [" ".join(cell[2:-2].split("', '"))]
    if is_enclosed(cell):
        parts = _BETWEEN_ENCLOSED.split(cell)
        if all(map(is_enclosed, parts)):
            return [part[1:-1].strip() for part in parts]
    parts = re.split(variants, cell) if variants else [cell]
    return [part for part in parts if part] or [cell]


def _column_letter(place: int) -> str:
    before, last = divmod(place, 26)
    return (_column_letter(before - 1) if before else "") + chr(ord("A") + last)
