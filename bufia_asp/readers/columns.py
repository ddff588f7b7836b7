"""In a plain table: what a column's header says, and which column holds the words."""

import re
from collections.abc import Collection, Sequence

from bufia_asp.base.errors import BufiaError, Choice, suggestion
from bufia_asp.readers.appearance import is_enclosed, looks_spaced, sample
from bufia_asp.readers.numbers import COUNT_HEADERS, is_numeric
from bufia_asp.readers.sheets import Sheet

# Headers that name the words, the most telling first.
SOUNDS = (
    *("ipa", "segments", "transcription", "pronunciation", "pron"),
    *("phonemes", "phones", "phonemic", "phonetic"),
)
_WORDS = ("word", "words", "form", "forms", "onset", "root", "stem", "lexeme", "lemma", "headword")
_SIDES = ("surface", "underlying")
UNDERLYING_HEADERS = ("underlying", "underlying form", "uf", "ur", "input", "broad", "phonemic")
SURFACE_HEADERS = ("surface", "surface form", "sf", "sr", "output", "narrow", "phonetic")
_QUALIFIERS = ("broad", "narrow", "form", "word")
_SPELLINGS = ("spelling", "orthography", "ortho")
_OTHERS = (
    *("gloss", "meaning", "translation", "english", *_SPELLINGS, "id"),
    *("pos", "label", "rating", "language", "notes", "concept", *COUNT_HEADERS),
)
HEADER = Choice("The first row is a header", "header")
NO_HEADER = Choice("The first row holds a word", "header", False)
_HINTS_AT_SOUNDS = re.compile(r"(\b|_)(ipa(\b|_)|phon|pron|transcr)")


def word_column(sheet: Sheet, source: str) -> int:
    """The column that a header names, or the only one that can hold the words."""
    texts = [place for place in sheet.used if not is_numeric(sheet.columns[place])] or sheet.used
    names = dict(enumerate(map(plain_header, sheet.header)))
    # The header of each column of text, or nothing.
    headers = {place: names.get(place, "") for place in texts}
    choices = (
        _headed_as_sounds(headers)
        or _headed_as_words(sheet, headers)
        or _like_words(sheet, headers, source)
    )
    if len(choices) > 1:
        raise which_column(sheet, choices, source)
    return choices[0] if choices else 0


def side_column(sheet: Sheet, source: str) -> int:
    """In a list of underlying and surface forms, the former's column. The model finds the other."""
    names = [plain_header(name) for name in sheet.header]
    headed = [names.index(each) for each in UNDERLYING_HEADERS + SURFACE_HEADERS if each in names]
    texts = [place for place in sheet.used if not is_numeric(sheet.columns[place])]
    if not headed and len(texts) == 2:
        return texts[0]
    return headed[0] if headed else word_column(sheet, source)


def names_both_sides(cells: Sequence[str]) -> bool:
    names = set(map(plain_header, cells))
    return not names.isdisjoint(UNDERLYING_HEADERS) and not names.isdisjoint(SURFACE_HEADERS)


def column_number(sheet: Sheet, column: str, source: str) -> int:
    """The place of a column, given by header or by number from 1."""
    names = sheet.names
    if column.isdecimal():
        if not 1 <= int(column[:9]) <= len(names):
            raise BufiaError(f"there is no column {column}; the last is {len(names)}", source)
        return int(column) - 1
    alike = [i for i, name in enumerate(sheet.header) if name.casefold() == column.casefold()]
    found = [place for place in alike if sheet.header[place] == column] or alike
    if len(found) > 1:
        raise which_column(sheet, found, source)
    if not found:
        raise BufiaError(f"no column '{column}'; {suggestion(column, names)}", source)
    return found[0]


def which_column(sheet: Sheet, choices: Sequence[int], source: str) -> BufiaError:
    readings, offered = [], []
    for place in choices[:8]:
        example = next(filter(None, sheet.columns[place]), "")[:30]
        name = sheet.names[place]
        readings.append(f"--column {name if name.isalnum() else repr(name)} for '{example}'")
        column = name if sheet.names.count(name) == 1 else str(place + 1)
        offered.append(Choice(f"Column {name}, as in “{example}”", "column", column))
    message = f"say which column holds the words: {', or '.join(readings)}"
    if not sheet.header:
        message += "; add --header if those are headers, or else --no-header"
        offered.append(HEADER)
    return BufiaError(message, source).offering(*offered)


def plain_header(cell: str) -> str:
    """A header without its case, and without a remark in parentheses."""
    return re.sub(r" ?\(.*\)$", "", cell.casefold())


def names_words(cell: str) -> bool:
    """Whether this is a usual header for a column of words or of their sounds."""
    return plain_header(cell) in _WORDS or _sound_rank(plain_header(cell)) is not None


def may_name_a_list(cell: str) -> bool:
    """Whether this is a usual heading for a list, which could be one of its words as well."""
    return plain_header(cell) in (*_SPELLINGS, "entry", "entries", "item", "items", "lexicon")


def is_known(cell: str) -> bool:
    """Whether this is a usual header for any column."""
    return names_words(cell) or plain_header(cell) in (*_SIDES, *_OTHERS)


def is_telling(cell: str) -> bool:
    """Whether this is a header that is hardly ever a word or a gloss."""
    everyday = (*_WORDS, "count", "meaning", "language", "id", "pos", "label", "english")
    return is_known(cell) and cell not in (*everyday, *_SIDES)


def spellings_and_glosses(names: Collection[str]) -> list[str]:
    """Of the columns beside the words, those that say which word it is. Notes may be private."""
    wanted = (*_WORDS, *_SPELLINGS, "gloss", "meaning", "translation", "english", "concept", "1")
    return [name for name in names if plain_header(name) in wanted]


def is_transcribed(cells: Sequence[str]) -> bool:
    some = sample(cells)
    return looks_spaced(some) or 2 * sum(map(is_enclosed, some)) > len(some)


def _headed_as_sounds(headers: dict[int, str]) -> list[int]:
    """The columns with the most telling of such headers."""
    by_rank: dict[int, list[int]] = {}
    for place, header in headers.items():
        if (rank := _sound_rank(header)) is not None:
            by_rank.setdefault(rank, []).append(place)
    return by_rank[min(by_rank)] if by_rank else []


def _headed_as_words(sheet: Sheet, headers: dict[int, str]) -> list[int]:
    names = (*_WORDS, *_SIDES, "sf", "sr")
    words = [place for name in names for place, header in headers.items() if header == name]
    if not words:
        return []
    transcribed = [place for place in _unnamed(headers) if is_transcribed(sheet.columns[place])]
    if words[0] in transcribed:
        return words[:1]
    # `word` may be the spelling, beside a transcription under a header that we do not know.
    hinted = [place for place, header in headers.items() if _HINTS_AT_SOUNDS.search(header)]
    return list(dict.fromkeys([words[0], *transcribed, *hinted]))


def _like_words(sheet: Sheet, headers: dict[int, str], source: str) -> list[int]:
    """Where no header names the words, the columns whose cells could be words."""
    unnamed = _unnamed(headers)
    if transcribed := [place for place in unnamed if is_transcribed(sheet.columns[place])]:
        return transcribed
    if not sheet.header and _has_a_segment_in_each_cell(sheet, list(headers)):
        message = "each cell looks like one segment; part segments by spaces, or add --column"
        raise BufiaError(message, source, sheet.lines[0])
    if len(sheet) == 1 and len(unnamed) > 2:
        return unnamed  # The words may all stand on one line.
    choices = unnamed[:1] + [place for place in unnamed[1:] if _is_varied(sheet.columns[place])]
    if len(choices) == 1:
        # Beside `spelling`, a column of unknown name may be the sounds or a gloss.
        spellings = [place for place, header in headers.items() if header in _SPELLINGS]
        return list(dict.fromkeys(choices + spellings))
    return choices


def _unnamed(headers: dict[int, str]) -> list[int]:
    """The columns that their header does not rule out; or all, if it rules out each."""
    return [place for place, header in headers.items() if header not in _OTHERS] or list(headers)


def _sound_rank(header: str) -> int | None:
    """How telling a header such as `ipa` or `phonemic form` is; None if it is no such header."""
    parts = re.split("[ _-]", header)
    ranks = [SOUNDS.index(part) for part in parts if part in SOUNDS]
    return min(ranks) if ranks and set(parts) <= {*SOUNDS, *_QUALIFIERS} else None


def _has_a_segment_in_each_cell(sheet: Sheet, texts: Sequence[int]) -> bool:
    rows = zip(*(sheet.columns[place][:100] for place in texts), strict=True)
    return len(texts) > 2 and looks_spaced([" ".join(row) for row in rows])


def _is_varied(cells: Sequence[str]) -> bool:
    """A column of labels repeats itself, and one of words does not."""
    some = sample(cells)
    return 2 * len(set(some)) > len(some) + 2
