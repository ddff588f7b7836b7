"""From a file in any format to a word list: the rows, the column and the counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError, Choice, suggestion
from bufia_asp.base.text import FilePath, listed, tidy
from bufia_asp.factors.words import Cleaning, Words
from bufia_asp.readers.columns import column_number, which_column
from bufia_asp.readers.description import WordList
from bufia_asp.readers.formats import format_of
from bufia_asp.readers.numbers import unused_counts, with_counts, with_lemma
from bufia_asp.readers.sheets import Sheet, header_key
from bufia_asp.readers.sides import with_other_sides
from bufia_asp.readers.source import Source
from bufia_asp.readers.workbooks import is_workbook
from bufia_asp.readers.written_forms import SPLITS, bare, require_text, stripped, with_split

Pairs: TypeAlias = str | Iterable[str] | Mapping[str, str]
"""`"a=b"`, several such, or `{"a": "b"}`."""
_NO_FORM = ("#DEF#", "#MISSING#")
_LANGUAGE_HEADERS = (
    *("language_id", "doculect", "language", "lang", "language_name"),
    *("glottocode", "iso", "taxon", "taxa"),
)


def read_words(
    path: FilePath,
    *,
    read_as: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    column: str | int | None = None,
    counts: str | int | None = None,
    lemma: str | int | None = None,
    where: Pairs = (),
    pool: bool = False,
    split: str | None = None,
    strip: str = "",
    merge: Pairs = (),
    skip_rare: int = 0,
    skip_with: str = "",
    skip_unknown: bool = False,
    as_segments: str = "",
    paired: bool = False,
) -> Words:
    """Read a word list; `-` is standard input.

    `read_as` names the format, and `header` says whether there is one, where that is not obvious.
    `column` holds the words and `counts` their frequencies, each by header or by number from 1.
    `lemma` holds their lemmas or roots, so that statistics can count each family once.
    `where` picks rows, and `pool` lets them be of several languages. `split` says what parts the
    segments: "spaces", "dots", "letters" or one character. The characters in `strip` are left out;
    of an accented letter, just the accent. `merge`, `skip_rare`, `skip_with` (symbols, with spaces
    between) and `skip_unknown` act once the words are split. The digits and marks in `as_segments`
    are read as they stand. `paired` says that there are underlying and surface forms.
    """
    source = Source(path, None if column is None else tidy(str(column)), header, sheet, encoding)
    source.has_counts, source.paired = counts is not None, paired
    source.picked_by = [name.strip("! ") for name, _ in _pairs(where, "--where COLUMN=VALUE")]
    if split is not None and split not in SPLITS and len(split) != 1:
        raise BufiaError(f"no split '{split}'; {suggestion(str(split), SPLITS)}")
    if sheet is not None and not is_workbook(path):
        message = "this is no workbook; for a feature table's sheet, use --table-sheet"
        raise BufiaError(message, source.name)
    found = format_of(source, read_as or ("table" if paired and not is_workbook(path) else None))
    entries = found.read(source)
    source = entries.source or source
    if not len(entries.sheet):
        return Words([], source.name)
    place = entries.words
    if column and source.column:
        place = column_number(entries.sheet, source.column, source.name)
    if place is None or place >= len(entries.sheet.columns):
        raise which_column(entries.sheet, entries.sheet.used, source.name)
    rows = _picked(entries.sheet, where, pool, source)
    rows = _without_defective(rows, place, source)
    words = words_in(rows, place, source.name, found.title)
    words = replace(words, notes=tuple(source.notes), has_breaks=place in entries.with_breaks)
    require_text(words, rows.names[place], place, is_workbook(path))

    def as_written(forms: Words) -> Words:
        forms = bare(forms, entries.variants)
        return stripped(with_split(forms, split, entries.split.get(place)), strip)

    words = as_written(with_other_sides(words, as_written) if paired else words)
    words = replace(
        words,
        cleaning=Cleaning(
            _merges(merge),
            skip_rare,
            skip_unknown,
            tidy(as_segments) + entries.as_segments,
            tuple(tidy(skip_with).split()),
        ),
    )
    words = with_lemma(words, lemma)
    return words if counts is None else with_counts(words, counts)


def words_in(sheet: Sheet, place: int, source: str, title: str) -> Words:
    """The words of one column, each with the rest of its row."""
    if len(sheet) > limits.WORDS:
        raise BufiaError(f"more than {limits.WORDS:,} words, which is the limit; split it", source)
    names = sheet.names
    others = [other for other in sheet.used if other != place]
    words = WordList(
        sheet.columns[place],
        source,
        sheet.lines,
        columns={names[other]: sheet.columns[other] for other in others},
        numbered={str(other + 1): names[other] for other in others},
        taken=f"column '{names[place]}' of {title}" if others or sheet.header else title,
    )
    return replace(words, counted=unused_counts(words))


def require_one_language(sheet: Sheet, source: str, chosen: Iterable[int] = ()) -> None:
    """`chosen` are the columns whose values the user has named."""
    columns = [i for i, name in enumerate(sheet.header) if header_key(name) in _LANGUAGE_HEADERS]
    if not set(columns).isdisjoint(chosen):
        return
    for place in columns:
        counts = Counter(filter(None, sheet.columns[place]))
        if len(counts) > 1:
            column, commonest = sheet.names[place], counts.most_common(1)[0][0]
            raise BufiaError(
                f"this has {len(counts):,} languages; choose one, as with --where "
                f"'{column}={commonest}', or take them all with --pool: {listed(sorted(counts))}",
                source,
            ).offering(
                *(Choice(name, "where", f"{column}={name}") for name in sorted(counts)),
                Choice("All of them together", "pool"),
            )


def _picked(sheet: Sheet, where: Pairs, pool: bool, source: Source) -> Sheet:
    """The rows that have, in each column named, one of its wanted values and no unwanted one."""
    wanted: dict[int, set[str]] = {}
    unwanted: dict[int, set[str]] = {}
    for name, value in _pairs(where, "--where COLUMN=VALUE"):
        place = column_number(sheet, name.removesuffix("!").strip(), source.name)
        if value and value not in sheet.columns[place]:
            hint = suggestion(value, sorted(set(sheet.columns[place])))
            raise BufiaError(f"no row has '{value}' in that column; {hint}", source.name)
        named = unwanted if name.endswith("!") else wanted
        named.setdefault(place, set()).add(value)
    before = len(sheet)
    for place, values in wanted.items():
        sheet = sheet.keeping([cell in values for cell in sheet.columns[place]])
    for place, values in unwanted.items():
        sheet = sheet.keeping([cell not in values for cell in sheet.columns[place]])
    if not len(sheet):
        raise BufiaError("no row meets every --where; leave one out", source.name)
    if wanted or unwanted:
        source.notes.append(f"--where kept {len(sheet):,} of {before:,} rows")
    if not pool:
        require_one_language(sheet, source.name, wanted)
    return sheet


def _without_defective(sheet: Sheet, place: int, source: Source) -> Sheet:
    """Paralex marks the cells of a paradigm that have no form."""
    cells = sheet.columns[place]
    if not any(mark in cells for mark in _NO_FORM):
        return sheet
    return source.keeping(sheet, [cell not in _NO_FORM for cell in cells], "missing form")


def _merges(merge: Pairs) -> dict[str, str]:
    merges: dict[str, str] = {}
    for olds, new in _pairs(merge, "--merge OLD=NEW"):
        if len(new.split()) != 1:
            raise BufiaError(f"--merge {olds}={new} needs one symbol after the =")
        for old in olds.split():
            if merges.setdefault(old, new) != new:
                raise BufiaError(f"'{old}' is merged into both '{merges[old]}' and '{new}'")
    for old, new in merges.items():
        if merges.get(new, new) != new:
            raise BufiaError(f"'{new}' is merged itself; write --merge {old}={merges[new]}")
    return merges


def _pairs(given: Pairs, form: str) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        return [(tidy(str(name)), tidy(str(value))) for name, value in given.items()]
    pairs = []
    for text in [given] if isinstance(given, str) else given:
        # The first character may itself be the symbol =.
        name, equals, value = tidy(text[1:]).partition("=")
        if not equals:
            raise BufiaError(f"'{text}' has no =; write {form}")
        pairs.append((tidy(text[0] + name).strip(), value.strip()))
    return pairs
