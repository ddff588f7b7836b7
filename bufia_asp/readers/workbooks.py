"""The cells of one sheet of an Excel workbook."""

import io
import unicodedata
import warnings
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from bufia_asp.base import limits
from bufia_asp.base.declarations import flag_of
from bufia_asp.base.errors import BufiaError, Choice
from bufia_asp.base.text import FilePath, listed, name_of, read_bytes, suffix
from bufia_asp.readers.sheets import Row, rows_of_values

if TYPE_CHECKING:
    from bufia_asp.readers.sheet_markup import Markup

_ROWS = 2**20
_CELLS = 20_000_000
# The last block of Unicode that has raised letters of the IPA ends here.
_END_OF_RAISED_LETTERS = 0x107C0


def is_workbook(path: FilePath) -> bool:
    if suffix(path) in (".xls", ".ods", ".numbers"):
        raise BufiaError("this kind of workbook cannot be read; save it as .xlsx", name_of(path))
    return suffix(path) in (".xlsx", ".xlsm")


def read_workbook(path: FilePath, name: str | None, option: str) -> list[Row]:
    """The sheet with this name, or the only visible one that is filled. `option` gives a name."""
    from zipfile import ZipFile

    from bufia_asp.readers.sheet_markup import read_markup

    data, source = read_bytes(path), name_of(path)
    try:
        archive = ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
            limit = limits.FILE_BYTES >> 20
            raise BufiaError(f"unpacked, it is past the limit of {limit} MB", source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions.
            sheet = _chosen_sheet(data, source, name, option)
            markup = read_markup(archive, sheet.title)
            _require_calculated(markup, source)
            rows = _values(sheet, markup, source)
        return rows_of_values(_with_ranges_filled(rows, markup))
    except BufiaError:
        raise
    except Exception:  # openpyxl lets the errors of zipfile and of its XML parser through.
        raise BufiaError("this is no sound .xlsx workbook; save it again", source) from None


def _chosen_sheet(data: bytes, source: str, name: str | None, option: str) -> Any:
    import openpyxl

    book: Any = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, rich_text=True
    )
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs state them wrongly.
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if name is not None:
        sheets = [sheet for sheet in book.worksheets if sheet.title.casefold() == name.casefold()]
    else:
        filled = [sheet for sheet in visible if any(map(any, sheet.iter_rows(values_only=True)))]
        sheets = filled or visible  # Formulas without values look like empty cells.
    if len(sheets) != 1:
        message = f"choose a filled sheet with {flag_of(option)} NAME: {listed(book.sheetnames)}"
        raise BufiaError(message, source).offering(
            *(Choice(f"The sheet {sheet.title}", option, sheet.title) for sheet in visible)
        )
    return sheets[0]


def _require_calculated(markup: "Markup", source: str) -> None:
    from openpyxl.utils import get_column_letter

    if markup.uncalculated:
        row, column = markup.uncalculated[0]
        raise BufiaError(
            f"cell {get_column_letter(column)}{row} is a formula that was never calculated; "
            "open the workbook in a spreadsheet program, recalculate it and save it",
            source,
            row,
        )


def _values(sheet: Any, markup: "Markup", source: str) -> list[list[object]]:
    rows: list[list[object]] = []
    cells = 0
    for values in sheet.iter_rows(values_only=True):
        rows.append(list(map(_as_it_looks, values)))
        cells += len(values)
        if len(rows) > _ROWS or cells > _CELLS:
            raise BufiaError("this sheet has too many cells; save the words as CSV", source)
    for (row, column), runs in markup.rich_text.items():
        rows[row - 1][column - 1] = _as_it_looks(runs)
    return rows


def _with_ranges_filled(rows: list[list[object]], markup: "Markup") -> Sequence[Sequence[object]]:
    """A merged cell fills its range."""
    width = max(map(len, rows), default=0)
    for left, top, right, bottom in markup.merged:
        if top > len(rows) or left > len(rows[top - 1]):
            continue
        value, right = rows[top - 1][left - 1], min(right, width)
        if top == bottom and sum(cell is not None for cell in rows[top - 1]) == 1:
            continue  # A title that spans the table stays one cell.
        for row in rows[top - 1 : bottom]:
            row += [None] * (right - len(row))
            row[left - 1 : right] = [value] * (right - left + 1)
    return rows


def _as_it_looks(value: object) -> object:
    """In formatted text, which is a list of runs, a raised h is the letter ʰ."""
    if isinstance(value, str):
        return _unescaped(value)
    if not isinstance(value, list):
        return value
    text = ""
    for run in value:
        is_raised = not isinstance(run, str) and run.font.vertAlign == "superscript"
        plain = _unescaped(str(run))
        text += _raised(plain) if is_raised else plain
    return text


def _unescaped(text: str) -> str:
    """Excel saves a carriage return as `_x000D_`. The numbers are units of UTF-16."""
    if "_x" not in text:
        return text
    from openpyxl.utils.escape import unescape

    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16")


def _raised(text: str) -> str:
    """A letter that Unicode cannot raise gets a caret, lest it pass for a segment of its own."""
    return "".join(
        _raised_letters().get(character, "^" + character if _is_letter(character) else character)
        for character in unicodedata.normalize("NFD", text)
    )


def _is_letter(character: str) -> bool:
    return unicodedata.category(character) in ("Ll", "Lu", "Lo")


@cache
def _raised_letters() -> dict[str, str]:
    # Unicode does not relate ˀ to ʔ, and it relates º and ª, which are no phonetic letters.
    raised = {"ʔ": "ˀ"}
    for character in map(chr, range(_END_OF_RAISED_LETTERS)):
        plain = unicodedata.decomposition(character).split(" ")
        if plain[0] == "<super>" and len(plain) == 2 and character not in "ºª":
            raised.setdefault(unicodedata.normalize("NFKC", character), character)
    return raised
