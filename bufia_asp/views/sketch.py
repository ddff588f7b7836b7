"""A description as sections of text, for a terminal or for LaTeX."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, zip_longest
from math import ceil
from textwrap import fill
from typing import NamedTuple

from bufia_asp.base.text import aligned
from bufia_asp.questions import charts
from bufia_asp.questions.describe import Finding
from bufia_asp.views import latex

_SHOWN = 12
_ACROSS = 3
_VERDICTS = ("holds", "tendency", "fails", "untested")
_TEMPLATES = ["", "template"]
_LAWS = ["", "constraint", "exceptions", "words"]
_IN_A_LINE = ("marginal segments", "first segment", "last segment", "syllables in a word")
_ORDER = (
    "variants",
    *(*charts.CHARTS, "marginal segments"),
    *("syllable canon", "syllables", "syllables in a word", "templates", "onsets", "codas"),
    *("initial clusters", "medial clusters", "final clusters", "first segment", "last segment"),
    *("stress", "witnesses", "kinds of law", "laws", "tendencies"),
)


class Section(NamedTuple):
    title: str
    rows: list[list[str]]
    """A table, whose first row is its header."""
    lines: list[str]


def sections(findings: Sequence[Finding]) -> Iterator[Section]:
    ordered = sorted(findings, key=lambda finding: _ORDER.index(finding.section))
    for name, group in groupby(ordered, key=lambda finding: finding.section):
        own, title = list(group), name.capitalize()
        if name in (charts.CONSONANTS, charts.VOWEL_CHART) and all(each.row for each in own):
            yield Section(f"{title}, with the words that have each", _chart(own), [])
        elif name in _IN_A_LINE or name in charts.CHARTS:
            yield Section(title, [], _lines(own))
        elif name == "syllable canon":
            syllables = sum(each.words for each in findings if each.section == "syllables")
            share = f"{own[0].share:.1%}"
            if share == "100.0%" and own[0].words < syllables:
                share = "over 99.9%"
            yield Section(title, [], [f"{own[0].item}, which {share} of syllables fit"])
        elif name == "templates":
            yield Section(title, [_TEMPLATES, *([each.note, each.item] for each in own)], [])
        elif name in ("onsets", "codas"):
            yield Section(f"{title}, with the words that have each", _margins(own), [])
        elif name == "kinds of law":
            yield Section("Kinds of law that were tried", _kinds(own), [])
        elif name == "witnesses":
            yield Section("Evidence for the laws and tendencies", [], [own[0].note])
        elif name == "variants":
            yield _commonest("Variants: words that the list gives in two transcriptions", own)
        elif name in ("laws", "tendencies"):
            rows = [[law.note, law.item, f"{law.words:,}", law.examples] for law in own]
            yield Section(title, [_LAWS, *rows], [])
        else:
            yield _commonest(title, own)


def _margins(findings: Sequence[Finding]) -> list[list[str]]:
    """In several columns, from the shortest."""
    ordered = sorted(findings, key=lambda each: (len(each.item.split()), each.item))
    cells = [[each.item, f"{each.words:,}", each.examples.split("; ")[0]] for each in ordered]
    height = ceil(len(cells) / _ACROSS)
    columns = [cells[start : start + height] for start in range(0, len(cells), height)]
    rows = [[*chain(*row)] for row in zip_longest(*columns, fillvalue=[""] * 3)]
    return [["", "words", "example"] * len(columns), *rows]


def _kinds(findings: Sequence[Finding]) -> list[list[str]]:
    rows = [["", "", "exceptions", ""]]
    for each in sorted(findings, key=lambda each: _VERDICTS.index(each.note)):
        rows.append([each.note, each.item, f"{each.words:,}", each.examples.split("; ")[0]])
    return rows


def _commonest(title: str, findings: Sequence[Finding]) -> Section:
    rows = [["", "count", "share", "words"]]
    for each in findings[:_SHOWN]:
        rows.append([each.item, f"{each.words:,}", f"{each.share:.1%}", each.examples])
    lines = findings[0].note.splitlines()
    if len(findings) > _SHOWN:
        lines.append(f"and {len(findings) - _SHOWN:,} rarer ones, which a CSV file lists")
    return Section(title, rows, lines)


def sketch_text(findings: Sequence[Finding]) -> str:
    blocks = []
    for title, rows, lines in sections(findings):
        wrapped = list(map(_wrapped, lines))
        if rows[:1] == [_LAWS]:
            table = _laws(rows[1:])
        elif rows[:1] == [_TEMPLATES]:
            table = [f"  {text}  {gloss}".rstrip() for gloss, text in rows[1:]]
        else:
            table = aligned(rows, "  ")
        blocks.append("\n".join([title, *table, *wrapped]).replace("\u00a0", " "))
    return "\n\n".join(blocks) + "\n"


def _wrapped(line: str) -> str:
    """Options stay on one line, to be copied."""
    if ": --" in line:
        return f"  {line}"
    return fill(line, 100, initial_indent="  ", subsequent_indent="  ")


def sketch_latex(findings: Sequence[Finding]) -> str:
    parts = []
    for title, rows, lines in sections(findings):
        parts.append(latex.heading(title))
        if rows:
            parts.append(latex.table(rows[0], rows[1:]))
        parts += [latex.escaped(line) + "\n" for line in lines]
    return latex.document("\n".join(parts))


def _laws(rows: Sequence[Sequence[str]]) -> list[str]:
    """These are too wide for a table in a terminal."""
    lines = []
    for gloss, constraint, exceptions, words in rows:
        lines += [f"  {gloss}", f"      {constraint}   exceptions: {exceptions}   {words}".rstrip()]
    return lines


def _counted(findings: Sequence[Finding]) -> str:
    # A line is not to break between an item and its count.
    return ", ".join(f"{each.item}\u00a0({each.words:,})" for each in findings)


def _lines(findings: Sequence[Finding]) -> list[str]:
    lines = [_counted([each for each in findings if each.words])]
    if never := [each.item for each in findings if not each.words]:
        lines.append("never: " + " ".join(never))
    return lines


def _chart(findings: Sequence[Finding]) -> list[list[str]]:
    """A row of the chart takes as many lines as its fullest cell has segments."""
    cells: dict[tuple[str, str], list[str]] = {}
    for each in findings:
        cells.setdefault((each.row, each.column), []).append(_counted([each]))
    used = {each.column for each in findings}
    names = [column.replace("_", " ") for column in charts.COLUMNS]
    columns = [name for name in names if name in used]
    table = [["", *columns]]
    for row in dict.fromkeys(each.row for each in findings):
        own = [cells.get((row, column), []) for column in columns]
        table += map(list, zip_longest([row], *own, fillvalue=""))
    return table
