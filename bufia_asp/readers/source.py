"""A word list's file, as the formats see it, and what each makes of it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bufia_asp.base.text import FilePath, name_of, plural, read_text, suffix
from bufia_asp.readers.appearance import looks_spaced, sample
from bufia_asp.readers.sheets import Sheet, delimiter_of, header_key, split_lines
from bufia_asp.readers.workbooks import is_workbook, read_workbook

TOP_ROWS = 20
"""How far down a header is looked for."""
# A line that begins with #, and has no second one that closes a word.
_MAY_BE_COMMENT = re.compile(r"\n *#(?![^#\n]+# *[\n\t,;])")


@dataclass
class Source:
    """A file, with what the user said about it. `notes` gathers what is passed over."""

    path: FilePath
    column: str | None = None
    header: bool | None = None
    sheet_name: str | None = None
    encoding: str | None = None
    has_counts: bool = False
    paired: bool = False
    """Whether it has underlying and surface forms."""
    picked_by: Sequence[str] = ()
    """The columns that --where names."""
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return name_of(self.path)

    @cached_property
    def text(self) -> str:
        return read_text(self.path, self.encoding, "--encoding NAME")

    @cached_property
    def lines(self) -> list[str]:
        """The lines of text. A workbook has none."""
        return [] if is_workbook(self.path) else self.text.removesuffix("\n").split("\n")

    @cached_property
    def some_lines(self) -> list[str]:
        """Lines from all over the file, in which to look for a signature."""
        stripped = (line.strip() for line in sample(self.lines))
        return [line for line in stripped if line and not is_comment(line)]

    @cached_property
    def sheet(self) -> Sheet:
        """The file as rows of cells, without its comments."""
        if is_workbook(self.path):
            return Sheet.of_rows(read_workbook(self.path, self.sheet_name, "sheet"))
        lines = list(self.lines)
        if comments := self._comments():
            self.pass_over(comments, "comment")
        for number in comments:
            lines[number - 1] = ""
        if re.fullmatch("sep=.", lines[0]):  # Excel's own note of the delimiter.
            lines[0] = ""
        delimiter = delimiter_of(self.some_lines, suffix(self.path) == ".csv")
        return split_lines(lines, delimiter, self.name)

    def _comments(self) -> list[int]:
        """The numbers of the lines that are comments."""
        if "#" not in self.text or not _MAY_BE_COMMENT.search("\n" + self.text):
            return []
        if all(line.strip().rfind("#") == 0 for line in self.lines if line.strip()):
            return []  # These are words, with a boundary before each.
        lines = enumerate(self.lines, 1)
        return [number for number, line in lines if "#" in line and is_comment(line)]

    def has_headers(self, *names: str) -> bool:
        """Whether one of the first rows has all these cells, in any case."""
        if is_workbook(self.path):
            rows = [self.sheet.row(row) for row in range(min(len(self.sheet), TOP_ROWS))]
        else:
            rows = [re.split('[\t,;"]', line[:10_000]) for line in self.lines[:TOP_ROWS]]
        return any({*names} <= {header_key(cell) for cell in row} for row in rows)

    def keeping(self, sheet: Sheet, wanted: Sequence[bool], what: str) -> Sheet:
        """The wanted rows, with a note that the others, each a `what`, were passed over."""
        if others := [line for line, kept in zip(sheet.lines, wanted, strict=True) if not kept]:
            self.pass_over(others, what)
        return sheet.keeping(wanted)

    def pass_over(self, lines: list[int], what: str) -> None:
        place = f"on line {lines[0]}" if len(lines) == 1 else f"the first on line {lines[0]}"
        self.notes.append(f"passed over {plural(len(lines), what)}, {place}")


@dataclass(frozen=True)
class Entries:
    """The rows of a file, and what its format says about their columns."""

    sheet: Sheet
    words: int | None
    """The column of words. If it is None, the user has to choose."""
    split: Mapping[int, str] = field(default_factory=dict)
    """For the columns where that is known, how words are split: by spaces, dots or letters."""
    variants: str = ""
    """The pattern that parts two pronunciations in one cell, if the format has its own."""
    with_breaks: Sequence[int | None] = ()
    """The columns that have `+` between morphemes and `_` between words."""
    as_segments: str = ""
    """The digits and marks that belong to the format's transcriptions."""
    source: Source | None = None
    """The file that holds the rows, if the given one only names it."""


@dataclass(frozen=True)
class Format:
    title: str
    """As in "read 12 words from a WikiPron file"."""
    rank: int
    """Signatures are tried from the lowest rank up, so the most telling has the lowest."""
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Entries]
    headed: bool | None = False
    """Whether it has a header row, or None if it may. --header and --no-header rule formats out."""


def is_comment(line: str) -> bool:
    """Whether `#` begins a remark here, and is neither a word's boundary nor a column's header."""
    line = line.strip()
    if not line.startswith("#") or re.search(r"[^#]# *($|[\t,;])", line):
        return False
    if not line.strip("#-=,;\t "):
        return True
    first_cell = re.split("[\t,;]", line)[0].strip()
    return " " in first_cell and not looks_spaced([first_cell])


def mostly(lines: list[str], pattern: str) -> bool:
    """Whether a signature holds of nearly all lines, so that one damaged line cannot hide it."""
    matching = sum(re.fullmatch(pattern, line) is not None for line in lines)
    return matching > 0 and matching >= 0.6 * len(lines)
