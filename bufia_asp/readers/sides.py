"""The columns that hold the underlying and the surface forms."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.words import Words
from bufia_asp.readers.columns import SURFACE_HEADERS, UNDERLYING_HEADERS, is_known, plain_header
from bufia_asp.readers.numbers import is_numeric


def sides_of_words(words: Words) -> tuple[Sequence[str], Sequence[str]] | None:
    """The underlying forms and the surface forms. None if the list has just one column of forms."""
    below, above = (words.columns[name] if name else words.spellings for name in _columns(words))
    return None if below is above else (below, above)


def with_other_sides(words: Words, as_written: Callable[[Words], Words]) -> Words:
    """The words, with the same done to the other forms that will be done to their own."""
    columns = dict(words.columns)
    for name in filter(None, _columns(words)):
        forms = as_written(replace(words, spellings=columns[name], originals=()))
        if len(forms) > len(words):
            line = next(line for line, following in pairwise(forms.lines) if line == following)
            raise BufiaError("this cell has several forms; give each a row", words.source, line)
        columns[name] = forms.spellings
    return replace(words, columns=columns)


def _columns(words: Words) -> tuple[str, str]:
    """The name of each side's column, or nothing for that of the words themselves."""
    below, above = (
        next((name for name in words.columns if plain_header(name) in headers), "")
        for headers in (UNDERLYING_HEADERS, SURFACE_HEADERS)
    )
    if below or above:
        return below, above
    others = [
        (int(number), name)
        for number, name in words.numbered.items()
        if not is_known(name) and not is_numeric(words.columns[name])
    ]
    if len(others) > 1:
        message = "say which columns hold the forms: head them 'underlying' and 'surface'"
        raise BufiaError(message, words.source)
    if not others:
        return "", ""
    # With no header to say otherwise, the underlying form comes first.
    [(number, name)] = others
    is_later = any(str(earlier) not in words.numbered for earlier in range(1, number))
    return ("", name) if is_later else (name, "")
