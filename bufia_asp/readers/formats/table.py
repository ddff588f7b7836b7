"""A plain table: cells parted by tabs, commas or semicolons, with or without a header."""

import re
from math import isclose

from bufia_asp.base.errors import BufiaError
from bufia_asp.readers.columns import side_column, word_column
from bufia_asp.readers.headers import below_header
from bufia_asp.readers.numbers import NUMBER
from bufia_asp.readers.sheets import Sheet
from bufia_asp.readers.source import Entries, Format, Source

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale?|totaal):?", re.IGNORECASE)


def read(source: Source) -> Entries:
    return entries_of(source, source.sheet)


def entries_of(source: Source, sheet: Sheet) -> Entries:
    sheet = rows_of(source, sheet)
    column_of = side_column if source.paired else word_column
    return Entries(sheet, None if source.column else column_of(sheet, source.name))


def rows_of(source: Source, sheet: Sheet) -> Sheet:
    """The rows below the header, without what a spreadsheet adds to them."""
    sheet = below_header(source, sheet)
    if sheet.header and len(sheet):
        sheet = _without_repeated_header(source, sheet)
        _require_cells_under_header(source, sheet)
    if len(sheet) > 1 and len(sheet.columns) > 1:
        return _without_total(source, sheet)
    return sheet


def _without_repeated_header(source: Source, sheet: Sheet) -> Sheet:
    """Files that were joined end to end have a header each."""
    if len(sheet.columns) == 1 or sheet.header[-1] not in sheet.columns[-1]:
        return sheet
    header = tuple(sheet.header)
    wanted = [row != header for row in zip(*sheet.columns, strict=True)]
    return source.keeping(sheet, wanted, "repeated header")


def _require_cells_under_header(source: Source, sheet: Sheet) -> None:
    """A delimiter inside a cell pushes the rest of its row past the header's end."""
    last = max(place for place, name in enumerate(sheet.header) if name)
    if source.lines and last > 0:
        for column in sheet.columns[last + 1 :]:
            filled = [line for line, cell in zip(sheet.lines, column, strict=True) if cell]
            if filled and source.column is None and not _words_come_first(source, sheet):
                message = "this row has more cells than the header; quote the cell that has a "
                raise BufiaError(message + "delimiter, or add --column", source.name, filled[0])


def _words_come_first(source: Source, sheet: Sheet) -> bool:
    return word_column(sheet, source.name) == 0


def _without_total(source: Source, sheet: Sheet) -> Sheet:
    last = sheet.row(-1)
    label = next(filter(_TOTAL.fullmatch, last), None)
    if label is None:
        return sheet
    for column in sheet.columns:
        numbers = [float(cell.replace(",", ".")) for cell in column if NUMBER.fullmatch(cell)]
        is_number = len(numbers) > 2 and NUMBER.fullmatch(column[-1])
        if is_number and isclose(numbers[-1], sum(numbers[:-1]), rel_tol=1e-4):
            source.pass_over([sheet.lines[-1]], "row of totals")
            return sheet.keeping([line != sheet.lines[-1] for line in sheet.lines])
    if label != label.lower():
        source.notes.append(f"line {sheet.lines[-1]} has '{label}'; delete it if it is no word")
    return sheet


FORMAT = Format("a table", 100, lambda source: True, read, headed=None)
