"""In a plain table: which row is the header."""

import re
from collections.abc import Sequence

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import listed, suffix
from bufia_asp.ipa.letters import letter_count
from bufia_asp.readers.appearance import is_enclosed, sample
from bufia_asp.readers.columns import (
    HEADER,
    NO_HEADER,
    SOUNDS,
    is_known,
    is_telling,
    is_transcribed,
    may_name_a_list,
    names_both_sides,
    names_words,
    plain_header,
)
from bufia_asp.readers.numbers import NUMBER, is_numeric
from bufia_asp.readers.sheets import Sheet
from bufia_asp.readers.source import TOP_ROWS, Source

_ASK = "add --header if it is a header, or --no-header if it holds a word"


def below_header(source: Source, sheet: Sheet) -> Sheet:
    """The sheet under its header, without any title above that."""
    top = None if source.header is False else header_row(source, sheet)
    if top is None:
        return sheet
    if top > 0:
        source.pass_over(list(sheet.lines[:top]), "title line")
    return sheet.below(top)


def header_row(source: Source, sheet: Sheet) -> int | None:
    rows = [sheet.row(row) for row in range(min(len(sheet), TOP_ROWS))]
    if not rows:
        return None
    if source.column and not source.column.isdecimal():
        for top, cells in enumerate(rows):
            if source.column.casefold() in map(str.casefold, cells):
                return top
    filled = [len(cells) - cells.count("") for cells in rows]
    if max(filled) == 1:
        return _header_of_list(source, sheet)
    if not rows[0][0] and _are_row_numbers(sheet.columns[0][1:]):
        return 0  # pandas and R save a table so.
    # A title fills at most half of its row.
    first = next(top for top, count in enumerate(filled) if 2 * count > max(filled))
    if not any(map(is_known, rows[first])):
        for top, cells in enumerate(rows[:5]):
            if sum(map(is_known, cells)) > 1 and any(map(is_telling, cells)):
                return top
    return first if source.header or _is_header(source, sheet, first) else None


def _is_header(source: Source, sheet: Sheet, top: int) -> bool:
    cells, body = sheet.row(top), sheet.below(top).columns
    known = [place for place, cell in enumerate(cells) if is_known(cell)]
    if (len(known) > 1 and any(map(is_telling, cells))) or names_both_sides(cells):
        return True
    transcribed = [place for place, column in enumerate(body) if is_transcribed(column)]
    if any(is_transcribed([cells[place]]) and cells[place] != "#" for place in transcribed):
        return False
    numeric = [place for place, column in enumerate(body) if is_numeric(column)]
    if any(_is_a_name(cells[place]) for place in numeric):
        return True
    if set(known) & set(transcribed):
        return True
    if any(NUMBER.fullmatch(cells[place]) for place in numeric):
        doubtful = any(plain_header(cell) in (*SOUNDS, "word") for cell in cells)
    elif known:
        # `root` and `word` are glosses too, but a gloss does not come first.
        if len(known) > 1 or known == sheet.used[:1] or is_telling(cells[known[0]]):
            return True
        doubtful = True
    else:
        doubtful = any(_is_unsplit(cells[place], body[place]) for place in transcribed)
        doubtful |= all(_stands_out(cells[place], body[place]) for place in sheet.used)
        # A spreadsheet mostly has a header, which may be in any language.
        if source.column and _is_from_a_spreadsheet(source) and not transcribed:
            doubtful |= all(re.fullmatch(r"[^\W\d]{4}[\w ]*", cells[place]) for place in sheet.used)
    if doubtful:
        raise _doubt(source, sheet, top)
    return False


def _header_of_list(source: Source, sheet: Sheet) -> int | None:
    """Where there is one column, only its name can tell a header from a word."""
    cells = sheet.columns[sheet.used[0]]
    spaced = is_transcribed(cells[1:])
    for top, cell in enumerate(cells[:TOP_ROWS]):
        if not names_words(cell):
            continue
        titled = all(above != above.lower() for above in cells[:top])
        if top > 0 and not titled and not (spaced and not is_transcribed(cells[:top])):
            break
        plainly = cell != cell.lower() or cell in ("word", "words") or len(cell) > 6
        if source.header or spaced or _is_from_a_spreadsheet(source) or plainly:
            return top
        raise _doubt(source, sheet, top)
    if source.header:
        return 0
    if may_name_a_list(cells[0]) or _stands_out(cells[0], cells[1:]):
        raise _doubt(source, sheet, 0)
    return None


def _doubt(source: Source, sheet: Sheet, top: int) -> BufiaError:
    cells = listed([cell for cell in sheet.row(top) if cell], 4)
    message = f"'{cells}' can be read in two ways; {_ASK}"
    return BufiaError(message, source.name, sheet.lines[top]).offering(HEADER, NO_HEADER)


def _is_from_a_spreadsheet(source: Source) -> bool:
    return suffix(source.path) in (".csv", ".tsv", ".xlsx", ".xlsm")


def _are_row_numbers(cells: Sequence[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells) > 0


def _is_a_name(cell: str) -> bool:
    return cell[:1].isalpha() and cell.lower() not in ("na", "nan", "n/a", "null", "none")


def _stands_out(cell: str, below: Sequence[str]) -> bool:
    """Whether this is a capitalised word above several that have no capitals."""
    others = "".join(sample(below))
    capitalised = re.match(r"\w{4}", cell) and cell[0].isupper()
    return bool(capitalised) and len(below) > 1 and others == others.lower()


def _is_unsplit(cell: str, below: Sequence[str]) -> bool:
    """Whether this is the only long piece of text above transcriptions."""
    others = (other for other in sample(below) if " " not in other and not is_enclosed(other))
    return letter_count(cell) > 3 and all(letter_count(other) <= 3 for other in others)
