"""Feature tables, with segments in rows or in columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bufia_asp.base import limits
from bufia_asp.base.cells import unguarded
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import FilePath, InputFile, name_of, read_text
from bufia_asp.factors.features import BOUNDARY, WB, FeatureTable
from bufia_asp.factors.words import Words
from bufia_asp.ipa.letters import TIE_BARS, letters
from bufia_asp.readers.appearance import sample
from bufia_asp.readers.segmentation import inventory
from bufia_asp.readers.sheets import DELIMITERS, Row, split_rows
from bufia_asp.readers.workbooks import is_workbook, read_workbook

MINUSES = "−–—‐‑"
BOUNDARY_FEATURES = (WB, "word_boundary")
_VALUES = {"+": "+"} | dict.fromkeys(["0", "", "n", "?"], "0") | dict.fromkeys(["-", *MINUSES], "-")
_SEGMENTS = ("segment", "symbol", "ipa", "phoneme")
_REMARKS = (
    *("note", "remark", "comment", "description", "example"),
    # What PHOIBLE says of a segment, beside its features.
    *("inventoryid", "glottocode", "iso6393", "languagename", "specificdialect", "glyphid"),
    *("allophone", "marginal", "segmentclass", "source"),
)
_CONTOUR_COMMA = re.compile(r"(?<=\t[-+0])(,[-+0])+")
_NUMBERS = {"1": "+", "+1": "+", "-1": "-", "−1": "-"}


class _Entry(NamedTuple):
    """A segment or a feature, with its values. A contour such as `+,-` is the value `+-`."""

    name: str
    line: int
    values: Sequence[str]


def read_features(
    path: FilePath,
    words: Words | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
) -> FeatureTable:
    """Read a feature table. The words tell which way round it is, and which rows are wanted."""
    if isinstance(path, InputFile):
        sheet = sheet or path.table_sheet
    if is_workbook(path):
        rows = read_workbook(path, sheet, "table_sheet")
    else:
        rows = _rows_of_text(read_text(path, encoding), name_of(path))
    return table_of_rows(rows, name_of(path), words)


def _rows_of_text(text: str, source: str) -> list[Row]:
    """Cells are parted by the commonest delimiter or, if most lines lack that, by spaces."""
    lines = text.split("\n")
    beginning = _CONTOUR_COMMA.sub("", text[:100_000])
    delimiter = max(DELIMITERS, key=beginning.count)
    if text.count(delimiter) * 2 < text.strip().count("\n"):
        delimiter, lines = "\t", ["\t".join(line.split()) for line in lines]
    return split_rows(lines, delimiter, source)


def table_of_rows(rows: Sequence[Row], source: str, words: Words | None = None) -> FeatureTable:
    header, *body = _arranged(_from_corner(rows, source))
    if words is not None and len(body) > limits.SEGMENTS:
        body = _used_rows(body, words, source)
    elif len(body) > limits.SEGMENTS + 1:
        raise BufiaError(
            f"{len(body):,} segments are more than the limit of {limits.SEGMENTS:,}; "
            "learn takes from such a table just the rows that its words use",
            source,
        )
    corner, *names = _trimmed(header.cells)
    if corner and all(len(_trimmed(row.cells)) == len(names) + 2 for row in body):
        corner, names = "", [corner, *names]
    numeric = any(cell in ("-1", "−1") for row in body for cell in row.cells[1:])
    values = _VALUES | _NUMBERS if numeric else _VALUES
    down = [_entry(row, names, values, source) for row in body]
    across = [
        _Entry(unguarded(name), header.line, [entry.values[i] for entry in down])
        for i, name in enumerate(names)
    ]
    heard = " ".join(sample(words.spellings)) if words else ""
    if _segments_are_down(down, across, corner, heard, source):
        return _table(down, across, source)
    return _table(across, down, source)


def _from_corner(rows: Sequence[Row], source: str) -> Sequence[Row]:
    """Without the titles above the table and the empty columns to its left."""
    widest = max((row.filled for row in rows), default=0)
    headers = (i for i, row in enumerate(rows) if any(row.cells[1:]) and 2 * row.filled >= widest)
    rows = rows[next(headers, len(rows)) :]
    if len(rows) < 2:
        raise BufiaError("a feature table needs a header, and rows of + - 0 below it", source)
    left = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(line, cells[left:]) for line, cells in rows] if left else rows


def _arranged(rows: Sequence[Row]) -> Sequence[Row]:
    """With the column of segments first, and without those of remarks."""
    names = [cell.lower() for cell in rows[0].cells]
    remarks = [name in _REMARKS or name.removesuffix("s") in _REMARKS for name in names]
    segments = [i for i, name in enumerate(names) if name in _SEGMENTS]
    valued = all(row.cells[0] in _VALUES for row in rows[1:])
    first = segments[0] if segments and (valued or remarks[0]) else 0
    order = [first, *(i for i in range(len(names)) if i != first and not remarks[i])]
    if order == list(range(len(names))):
        return rows
    padded = ((line, cells + [""] * (len(names) - len(cells))) for line, cells in rows)
    return [Row(line, [cells[i] for i in order] + cells[len(names) :]) for line, cells in padded]


def _used_rows(body: Sequence[Row], words: Words, source: str) -> list[Row]:
    """Of a reference table, the segments that the words have, each once."""
    rows = {tuple(row.cells): row for row in body if row.cells[0]}.values()
    symbols = {unguarded(row.cells[0]) for row in rows}
    used = set(inventory(words, symbols))
    spellings = {symbol: symbol for symbol in used & symbols}
    for symbol in sorted(used - symbols):
        # PHOIBLE writes no tie bars, and has only the IPA's ɡ.
        untied = symbol.translate(str.maketrans("g", "ɡ", TIE_BARS))
        if untied in symbols:
            spellings.setdefault(untied, symbol)
    if not spellings:
        raise BufiaError(f"no segment here occurs in {words.source}; check both files", source)
    named = ((spellings.get(unguarded(row.cells[0])), row) for row in rows)
    return [Row(row.line, [name, *row.cells[1:]]) for name, row in named if name]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(i for i, cell in enumerate(cells) if cell) + 1]


def _entry(row: Row, names: Sequence[str], known: dict[str, str], source: str) -> _Entry:
    name, *cells = map(unguarded, row.cells)
    if any(cells[len(names) :]) and row.filled == len(names) + 1:
        name, *cells = (unguarded(cell) for cell in row.cells if cell)  # A stray separator.
    if len(cells) < len(names) or any(cells[len(names) :]):
        raise BufiaError(
            f"'{name[:40]}' has {len(_trimmed(row.cells)) - 1} values, but the header names "
            f"{len(names)} columns; give each one + - or 0",
            source,
            row.line,
        )
    for column, cell in zip(names, cells, strict=False):
        if not all(part in known for part in cell.split(",")):
            message = f"'{name[:40]}' has '{cell[:40]}' under '{column[:40]}'; write + - or 0"
            raise BufiaError(message, source, row.line)
    values = ["".join(known[part] for part in cell.split(",")) for cell in cells[: len(names)]]
    return _Entry(name, row.line, values)


def _segments_are_down(
    down: Sequence[_Entry], across: Sequence[_Entry], corner: str, words: str, source: str
) -> bool:
    """Segments occur in the words, and have shorter names than features."""

    def share_heard(axis: Sequence[_Entry]) -> float:
        return sum(entry.name in words for entry in axis) / len(axis)

    def mean_length(axis: Sequence[_Entry]) -> float:
        return sum(len(letters(entry.name, "Mn Lm")) for entry in axis) / len(axis)

    more_heard = share_heard(down) - share_heard(across)
    shorter = mean_length(across) - mean_length(down)
    if abs(more_heard) > 0.3:
        return more_heard > 0
    named = corner.lower().startswith(("seg", "sym", "ipa", "phon", "feat"))
    if named and abs(shorter) < 1:
        return not corner.lower().startswith("feat")
    if shorter == 0 and more_heard == 0:
        raise BufiaError(
            "cannot tell the segments from the features; write 'segment' or 'feature' in the "
            "corner, for whichever stands below it",
            source,
        )
    return shorter > 0 if shorter else more_heard > 0


def _require_names(what: str, entries: Sequence[_Entry], source: str) -> None:
    seen: set[str] = set()
    for name, line, _ in entries:
        if not name or (what == "segment" and len(name.split()) > 1):
            problem = f"'{name}' has a space in it" if name else "has values but no name"
            raise BufiaError(f"a {what} {problem}; name it or delete it", source, line)
        unspaced = "".join(name.split())
        if unspaced in seen:
            raise BufiaError(f"the {what} '{name}' is here twice; delete one", source, line)
        seen.add(unspaced)


def _table(segments: Sequence[_Entry], features: Sequence[_Entry], source: str) -> FeatureTable:
    _require_names("segment", segments, source)
    _require_names("feature", features, source)
    real = [i for i, segment in enumerate(segments) if segment.name != BOUNDARY]
    rows = []
    for name, line, values in features:
        row = "".join(values[i][0] for i in real)
        if name in BOUNDARY_FEATURES and "+" in row:
            segment = segments[real[row.index("+")]].name
            raise BufiaError(f"'{segment}' is +{name}; write the boundary as #", source, line)
        rows.append((WB if name in BOUNDARY_FEATURES else " ".join(name.split()), row))
        # A contour has its first value under the feature, and its last under a second feature.
        if any(len(values[i]) > 1 for i in real):
            rows.append((f"{name}_end", "".join(values[i][-1] for i in real)))
    if not real:
        raise BufiaError("this table has no segments; add some", source)
    return FeatureTable.of([segments[i].name for i in real], rows, source)
