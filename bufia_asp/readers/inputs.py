"""What the public functions take for words and tables: files, or the things themselves."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import FilePath, tidy
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Cleaning, Words
from bufia_asp.readers.columns import side_column, word_column
from bufia_asp.readers.entries import read_words, require_one_language, words_in
from bufia_asp.readers.numbers import as_counts
from bufia_asp.readers.sheets import Sheet, cell_text, rows_of_values
from bufia_asp.readers.tables import read_features, table_of_rows
from bufia_asp.readers.written_forms import bare

if TYPE_CHECKING:
    import pandas as pd

WordsLike: TypeAlias = (
    "Words | FilePath | Iterable[str] | Iterable[Sequence[str]] | Mapping[str, float]"
    " | Iterable[tuple[str, float]] | pd.DataFrame"
)
FeaturesLike: TypeAlias = "FeatureTable | FilePath | Mapping[str, Mapping[str, str]] | pd.DataFrame"


def as_words(words: WordsLike, *, every_row: bool = False, paired: bool = False) -> Words:
    """With `every_row`, several languages and a frame's empty rows are taken as they come."""
    if isinstance(words, Words):
        return words
    if isinstance(words, str | os.PathLike):
        return read_words(words, pool=every_row, paired=paired)
    if hasattr(words, "columns"):
        return _words_of_frame(words, every_row, paired)
    if not isinstance(words, Iterable):
        raise BufiaError(f"{words!r} is no word list; give a file's name, or a list of words")
    items = _items(words)
    if set(map(type, items)) <= {str}:
        return _words_of_items(items)
    if paired and all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        below, above = (_words_of_items(side) for side in zip(*items, strict=True))
        return replace(below, columns={"surface": above.spellings})
    counted = [_is_word_and_count(item) for item in items]
    if not isinstance(words, Mapping) and not any(counted):
        return _words_of_items(items)
    if not all(counted):
        number = counted.index(False)
        message = f"{items[number]!r} is not a word and its count; give words, or a count for each"
        raise BufiaError(message, "the word list", number + 1)
    listed = _words_of_items([word for word, _ in items])
    return replace(listed, counts=as_counts(listed, [count for _, count in items]))


def one_word(word: str | Sequence[str]) -> Words:
    """A word that is given by itself, as text or as segments."""
    text = word if isinstance(word, str) else " ".join(word)
    text = " ".join(tidy(text).split())
    return Words([text], "the word", spaced=not isinstance(word, str))


def _items(words: Any) -> list[Any]:
    """A dictionary gives words with counts, as does a Series of numbers from `value_counts`."""
    is_series_of_numbers = hasattr(words, "value_counts") and words.dtype.kind in "iuf"
    return list(words.items() if isinstance(words, Mapping) or is_series_of_numbers else words)


def _is_word_and_count(item: object) -> bool:
    if not isinstance(item, tuple | list) or len(item) != 2:
        return False
    return isinstance(item[0], str | tuple | list) and isinstance(item[1], Real)


def _words_of_items(items: Sequence[Any]) -> Words:
    """Each item is a word as text, or a sequence of segments."""
    texts = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            texts.append(" ".join(item.split()))
        elif isinstance(item, Iterable) and not isinstance(item, Mapping | bytes):
            segments = [str(segment).strip() for segment in item]
            if any(len(segment.split()) > 1 for segment in segments):
                message = f"{item!r} is no sequence of segments; give each word by itself"
                raise BufiaError(message, "the word list", number)
            texts.append(" ".join(segments))
        else:
            raise BufiaError(f"{item!r} is no word; give text", "the word list", number)
    spellings = list(map(str.strip, tidy("\n".join(texts)).split("\n")))[: len(items)]
    if all(isinstance(item, str) for item in items):
        return Words(spellings)
    return _as_segments(Words(spellings))


def _as_segments(words: Words) -> Words:
    """Whatever is given as a segment is one."""
    characters = "".join(sorted(set("".join(words.spellings))))
    return replace(words, spaced=True, cleaning=Cleaning(as_segments=characters))


def _words_of_frame(frame: Any, every_row: bool, paired: bool) -> Words:
    """The rows are numbered as in a saved file, where the header is line 1."""
    source = "the DataFrame"
    values = list(zip(*_cells(frame), strict=True))
    columns = [[cell_text(cell) for cell in column] for column in values]
    sheet = Sheet(range(2, len(frame) + 2), columns, [cell_text(name) for name in frame.columns])
    if not every_row:
        sheet = sheet.without_empty_rows()
        require_one_language(sheet, source)
    if not len(sheet):
        return Words([], source)
    place = (side_column if paired else word_column)(sheet, source)
    segmented = not any(isinstance(cell, str) for cell in values[place])
    words = bare(words_in(sheet, place, source, "a frame"))
    return _as_segments(words) if segmented else words


def require_words(words: Words) -> Words:
    if not len(words):
        raise BufiaError("there are no words here; put one on each line", words.source)
    return words


def as_table(features: FeaturesLike, words: Words | None = None) -> FeatureTable:
    if isinstance(features, FeatureTable):
        return features
    if isinstance(features, str | os.PathLike):
        return read_features(features, words)
    if isinstance(features, Mapping):
        names = list(dict.fromkeys(name for values in features.values() for name in values))
        body = [[s, *(values.get(name, "0") for name in names)] for s, values in features.items()]
        # The keys are the segments, whatever they look like.
        keys = Words([cell_text(segment) for segment in features], spaced=True)
        heard = words if len(body) > limits.SEGMENTS else keys
        rows = rows_of_values([["segment", *names], *body])
        return table_of_rows(rows, "the feature table", heard)
    frame = features if features.index.dtype.kind == "i" else features.reset_index()
    rows = rows_of_values([list(frame.columns), *_cells(frame)])
    return table_of_rows(rows, "the DataFrame", words)


def _cells(frame: Any) -> Any:
    return frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
