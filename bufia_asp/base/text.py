"""Text from files, and files written whole or not at all."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import chardetng_py
import webencodings

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError

FilePath = str | os.PathLike[str]
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"
_SPACES = "\u00a0\u202f\u2007\u2009\u3000"


def name_of(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: FilePath) -> bytes:
    """The file's bytes; `-` is standard input."""
    try:
        with Path(path).open("rb") if path != "-" else sys.stdin.buffer as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BufiaError(f"cannot read it: {error.strerror}", name_of(path)) from None
    if len(data) > limits.FILE_BYTES:
        raise BufiaError(
            f"larger than the limit of {limits.FILE_BYTES >> 20} MB; split it", name_of(path)
        )
    return data


def read_text(path: FilePath) -> str:
    data = read_bytes(path)
    # As a browser reads it; "fr" makes Windows-1252 the first guess among legacy encodings.
    text, _ = webencodings.decode(data, chardetng_py.detect(data, allow_utf8=True, tld=b"fr"))
    text = tidy(text)
    for mark in "\0\ufffd":
        if mark in text:
            line = text.count("\n", 0, text.index(mark)) + 1
            raise BufiaError("this is not plain text; save it as UTF-8", name_of(path), line)
    return text


def tidy(text: str) -> str:
    """One spelling for what looks the same: line ends, spaces, composed letters."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    for space in _SPACES:
        text = text.replace(space, " ")
    return unicodedata.normalize("NFC", text)


def write_file(path: FilePath, content: str | bytes | Iterable[str]) -> None:
    def fill(target: Path) -> None:
        with target.open("wb") as file:
            for piece in [content] if isinstance(content, str | bytes) else content:
                file.write(piece.encode() if isinstance(piece, str) else piece)

    try:
        if Path(path).exists() and not Path(path).is_file():
            fill(Path(path))  # A device or a pipe must not be replaced.
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            fill(draft)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BufiaError(f"cannot write it: {error.strerror}", os.fspath(path)) from None


def write_new_files(files: Mapping[Path, bytes], complaint: str) -> None:
    """If any of them is there with other contents, none is written."""
    for path, content in files.items():
        if path.exists() and read_bytes(path) != content:
            raise BufiaError(f"{complaint}; choose another folder", str(path))
    for path, content in files.items():
        make_folder(path.parent)
        write_file(path, content)


def make_folder(path: FilePath) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BufiaError(f"cannot make this folder: {error.strerror}", os.fspath(path)) from None
    return Path(path)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
