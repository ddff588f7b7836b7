"""The columns beside the words: labels, ratings and counts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bufia_asp.base.errors import BufiaError, Choice, suggestion
from bufia_asp.base.text import listed
from bufia_asp.factors.words import Words
from bufia_asp.readers.appearance import sample

COUNT_HEADERS = ("count", "counts", "frequency", "freq", "tokens")
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(r"[1-9]\d{0,2},\d{3}")
_LIKE_A_NUMBER = re.compile(r"[-+−(]?[\d.,' ]*\d[\d.,' ]*([eE][-+]?\d+)?[%)]?")
_GREATEST_COUNT = 10**12


def is_numeric(cells: Sequence[str]) -> bool:
    """Whether most of the filled cells are numbers, however they are written."""
    some = sample(cells)
    return 2 * sum(_LIKE_A_NUMBER.fullmatch(cell) is not None for cell in some) > len(some)


def count_columns(words: Words) -> list[str]:
    """The columns that plainly hold frequencies: by their header, or as a lone second column."""
    if list(words.columns) == ["2"]:
        return ["2"] if is_numeric(words.columns["2"]) and words.lemma != "2" else []
    named = [name for name in words.columns if name.lower() in COUNT_HEADERS]
    # In LingPy's files, `tokens` are segments.
    return [name for name in named if name.lower() != "tokens" or is_numeric(words.columns[name])]


def with_counts(words: Words, column: str | int | None = None) -> Words:
    """The words with their frequencies, rounded up: from this column, or from an obvious one."""
    if column is None:
        obvious = [] if words.counts else count_columns(words)
        if len(obvious) > 1:
            message = f"say which column holds the counts, with --counts: {listed(obvious)}"
            choices = (Choice(f"Column {name}", "counts", name) for name in obvious)
            raise BufiaError(message, words.source).offering(*choices)
        if not obvious:
            return words
        column = obvious[0]
    counts = as_counts(words, numbers_in(words, column))
    return replace(words, counts=counts, counted=f"counts from column '{column}'")


def with_lemma(words: Words, column: str | int | None) -> Words:
    """The words with the column that says which of them are of one family."""
    if column is None:
        return words
    if not any(cells_in(words, column)):
        raise BufiaError(f"column '{column}' is empty; name another with --lemma", words.source)
    words = replace(words, lemma=str(column))
    return words if words.counts else replace(words, counted=unused_counts(words))


def as_counts(words: Words, values: Sequence[float]) -> list[int]:
    """A listed word counts at least once."""
    for word, value in enumerate(values):
        if not 0 <= value <= _GREATEST_COUNT:
            raise words.error(word, f"{value:g} is no frequency; write one from 0 to 10^12")
    return [max(1, ceil(value)) for value in values]


def unused_counts(words: Words) -> str:
    """What to tell the user about numbers that have not been taken as counts."""
    if obvious := count_columns(words):
        return f"counts in column '{obvious[0]}', used only where frequency matters"
    numeric = [f"'{name}'" for name in numeric_columns(words) if name.lower() != "id"]
    if not numeric:
        return ""
    return f"no counts (the numbers in {listed(numeric, 3)} are not taken as such)"


def cells_in(words: Words, column: str | int) -> Sequence[str]:
    """A column beside the words, by header or by number."""
    names = {name.casefold(): name for name in words.columns} | words.numbered
    if (key := str(column).casefold()) not in names:
        hint = suggestion(str(column), words.columns)
        raise BufiaError(f"no column '{column}' beside the words; {hint}", words.source)
    return words.columns[names[key]]


def numeric_columns(words: Words) -> list[str]:
    return [name for name, cells in words.columns.items() if is_numeric(cells)]


def numbers_in(words: Words, column: str | int) -> list[float]:
    cells = cells_in(words, column)
    not_whole = [(word, cell) for word, cell in enumerate(cells) if not cell.isdecimal()]
    # Among whole numbers, 1.200 may be twelve hundred.
    like_thousands = (_GROUPED.fullmatch(cell.replace(".", ",")) for _, cell in not_whole)
    doubtful = len(not_whole) < len(cells) and all(like_thousands)
    for word, cell in not_whole:
        if not cell:
            raise words.error(word, f"this word has no number in column {column}; add it")
        if doubtful or _GROUPED.fullmatch(cell) or not NUMBER.fullmatch(cell):
            raise words.error(
                word,
                f"'{cell[:40]}' in column {column} is not plainly a number; write it with "
                "digits and a decimal point, and no thousands separator",
            )
    return [float(cell.replace(",", ".")) for cell in cells]
