"""A cell is read as a spreadsheet program shows it."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from bufia_asp import BufiaError
from bufia_asp.readers.workbooks import read_workbook


def raised(text):
    return TextBlock(InlineFont(vertAlign="superscript"), text)


@pytest.fixture
def cells(tmp_path):
    """The rows of a second sheet, after some replacements in the workbook's XML."""

    def read(rows, *replacements, merge=()):
        book, saved = openpyxl.Workbook(), io.BytesIO()
        sheet = book.create_sheet("words & more")
        for row in rows:
            sheet.append(row)
        for merged in merge:
            sheet.merge_cells(merged)
        book.save(saved)
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / "w.xlsx", "w") as new:
            for name in old.namelist():
                xml = old.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
                for before, after in replacements:
                    xml = xml.replace(before, after)
                new.writestr(name, xml)
        return [row.cells for row in read_workbook(tmp_path / "w.xlsx", "words & more", "sheet")]

    return read


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["ot", raised("j"), "u"], "otʲu"),
        ([raised("ʔ"), "do"], "ˀdo"),
        ([raised("ŋ"), "go", raised("35")], "ᵑgo³⁵"),
        (["s", raised("ʕ"), "t", raised("o")], "sˤtᵒ"),
        ([TextBlock(InlineFont(b=True), "lo"), "mi"], "lomi"),
        (["t", raised("ʘ")], "t\U000107b5"),
        (["t", raised("ƥ")], "t^ƥ"),
    ],
)
def test_raised_text_in_its_cell(cells, runs, text):
    rows = [[], ["x", None, CellRichText(runs)]]
    assert cells(rows) == [["x", "", text]]


def test_cells_need_not_state_their_places(cells):
    rows = [["x", CellRichText(["k", raised("h")])]]
    assert cells(rows, (' r="A1"', ""), (' r="B1"', ""), (' r="1"', "")) == [["x", "kʰ"]]


def test_escaped_characters(cells):
    rows = [["lo_x000D_", "m_x0069_", "_xD837__xDF04_a", CellRichText(["s_x000D_", "u"])]]
    assert cells(rows) == [["lo", "mi", "𝼄a", "s u"]]


def test_a_formula_needs_its_saved_value(cells):
    rows = [["lo", "mi"], ["su", "=A2"]]
    with pytest.raises(BufiaError, match=r"w\.xlsx:2: cell B2 is a formula that was never"):
        cells(rows)
    as_text = '<c r="B2">', '<c r="B2" t="str">'
    assert cells(rows, as_text, ("<v></v>", "<v>su</v>"))[1] == ["su", "su"]
    assert cells(rows, as_text)[1] == ["su", ""]


def test_zero_is_no_result_in_a_workbook_that_waits_to_be_calculated(cells):
    rows, zero = [["lo", "=1-1"]], ("<v></v>", "<v>0</v>")
    with pytest.raises(BufiaError, match="cell B1 is a formula"):
        cells(rows, zero)
    assert cells(rows, zero, ('fullCalcOnLoad="1"', "")) == [["lo", "0"]]


@pytest.mark.parametrize("target", ["/xl/worksheets/", "worksheets/"])
def test_a_merged_cell_fills_its_range_wherever_the_sheet_is_kept(cells, target):
    moved = 'Target="/xl/worksheets/', f'Target="{target}'
    assert cells([["m", "+"], ["n"]], moved, merge=["B1:B2"]) == [["m", "+"], ["n", "+"]]
