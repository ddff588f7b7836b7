"""Text from files, and text for people."""

import codecs
import os
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError, Choice
from bufia_asp.base.sources import note_source

FilePath = str | os.PathLike[str]
VOWEL_LETTERS = frozenset("aeiouæøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏ")
"""Those that are vowels in any alphabet, as y is not."""
# Word processors write the later ones.
_LINE_ENDS = ("\r\r\n", "\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"
_SPACES = "\u00a0\u202f\u2007\u2009\u3000"
# UTF-32's mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_USUAL_ENCODINGS = {
    "cp1252": "on Windows, for Western Europe",
    "cp1250": "on Windows, for Central Europe",
    "mac-roman": "on an older Mac",
}


class InputFile(str):
    """A file's name, with what the user said about how to open it."""

    encoding: str | None = None
    table_sheet: str | None = None
    original_name: str | None = None
    """What the user calls it, if this is a copy that was taken out of its folder."""


def is_copy(path: FilePath) -> bool:
    return isinstance(path, InputFile) and path.original_name is not None


def name_of(path: FilePath) -> str:
    if isinstance(path, InputFile) and path.original_name:
        return path.original_name
    return "standard input" if path == "-" else os.fspath(path)


def suffix(path: FilePath) -> str:
    """The ending of a file's name, such as `.csv`, in lower case."""
    return Path(path).suffix.lower()


def read_bytes(path: FilePath) -> bytes:
    """The file's bytes; `-` is standard input."""
    if path == "-" and sys.stdin.buffer.closed:
        raise BufiaError("it can be read only once; name a file in its place", name_of(path))
    try:
        with Path(path).open("rb") if path != "-" else sys.stdin.buffer as file:
            with suppress(OSError):  # Standard input may be no file.
                note_source(os.fstat(file.fileno()))
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BufiaError(f"cannot read it: {error.strerror}", name_of(path)) from None
    if len(data) > limits.FILE_BYTES:
        raise BufiaError(
            f"larger than the limit of {limits.FILE_BYTES >> 20} MB; split it", name_of(path)
        )
    return data


def read_text(path: FilePath, encoding: str | None = None, option: str = "") -> str:
    """The file's text, in the encoding of its byte-order mark, or the one named, or UTF-8.

    `option` is how the user would name the encoding of this file.
    """
    data, source = read_bytes(path), name_of(path)
    marked = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    own = path.encoding if isinstance(path, InputFile) else None
    encoding = marked or own or encoding or "UTF-8"
    option = option or f"--encoding '{source}=NAME'"
    remedy = f"save it as UTF-8, or name its encoding with {option} (cp1252, mac-roman, ...)"
    try:
        text = tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = len((data[: error.start] + b".").splitlines())
        message = (
            f"this line is not {encoding}; {remedy}. If only this line is damaged, type it again: "
            "another encoding would garble the rest"
        )
        choices = (
            Choice(f"It was saved {where}", "encoding", f"{source}={name}")
            for name, where in _USUAL_ENCODINGS.items()
        )
        raise BufiaError(message, source, line).offering(*choices) from None
    except (LookupError, UnicodeError):
        raise BufiaError(f"no encoding '{encoding}'; {remedy}", source) from None
    for mark, problem in (
        ("\0", f"this is not plain text; {remedy}"),
        ("\ufffd", "a letter was lost (U+FFFD) when this was saved; type it again"),
    ):
        if mark in text:
            raise BufiaError(problem, source, text.count("\n", 0, text.index(mark)) + 1)
    return text


def tidy(text: str) -> str:
    """One spelling for what looks the same: line ends, spaces, composed letters."""
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    for space in _SPACES:
        text = text.replace(space, " ")
    return unicodedata.normalize("NFC", text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def listed(names: Sequence[str], most: int = 40, between: str = ", ") -> str:
    """The first few names, and how many more there are."""
    shown = between.join(name[:40] for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
