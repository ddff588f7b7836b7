"""The options of every command that reads a word list, and those about any file."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bufia_asp.base.text import InputFile, suffix
from bufia_asp.cli.options import Options, together
from bufia_asp.cli.terminal import say

if TYPE_CHECKING:
    from logging import LogRecord

    from bufia_asp.factors.words import Words


def _with_input_files(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hand --encoding FILE=NAME and --table-sheet to the command with the files they are about."""

    @wraps(command)
    def run(encoding: tuple[str, ...], table_sheet: str | None, **given: Any) -> Any:
        pairs = [text.rpartition("=") for text in encoding]
        encodings = {Path(file): name for file, _, name in pairs if file}

        def described(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(described, value))
            if not isinstance(value, str):
                return value
            if Path(value) not in encodings and suffix(value) not in (".xlsx", ".xlsm"):
                return value
            file = InputFile(value)
            file.encoding, file.table_sheet = encodings.get(Path(value)), table_sheet
            return file

        given = {name: described(value) for name, value in given.items()}
        if "read_as" in given:
            given["encoding"] = next((name for file, _, name in reversed(pairs) if not file), None)
        return command(**given)

    return run


_table_sheet = click.option(
    "--table-sheet", metavar="NAME", help="The sheet that holds the feature table."
)
other_files = together(
    _table_sheet,
    click.option(
        "--encoding",
        metavar="FILE=NAME",
        multiple=True,
        help="The encoding of a file that is not UTF-8.",
    ),
    _with_input_files,
)
"""For a command that reads tables or grammars, but no word list."""

WORD_LIST = (
    *("read_as", "encoding", "sheet", "header", "column", "counts", "lemma", "where", "pool"),
    *("split", "strip", "merge", "skip_rare", "skip_with", "skip_unknown", "as_segments"),
)
word_list = together(
    click.option("--read-as", metavar="FORMAT", help="The list's format, such as kaldi or table."),
    click.option(
        "--encoding",
        metavar="[FILE=]NAME",
        multiple=True,
        help="The encoding of the word list, or of another file, if it is not UTF-8.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet that holds the words."),
    _table_sheet,
    click.option("--header/--no-header", default=None, help="Whether the first row is one."),
    click.option("--column", metavar="NAME", help="The column of words, by header or number."),
    click.option("--counts", metavar="NAME", help="The column of frequencies."),
    click.option("--lemma", metavar="NAME", help="The column of lemmas or roots, for statistics."),
    click.option(
        "--where", metavar="COLUMN=VALUE", multiple=True, help="Only these rows; != for all others."
    ),
    click.option("--pool", is_flag=True, help="Take the words of several languages together."),
    click.option(
        "--split",
        metavar="HOW",
        help="What parts the segments: spaces, dots or one character; letters if nothing does.",
    ),
    click.option(
        "--strip",
        metavar="MARKS",
        default="",
        show_default=False,
        help="Characters to leave out of words.",
    ),
    click.option("--merge", metavar="OLD=NEW", multiple=True, help="Read one symbol as another."),
    click.option(
        "--skip-with",
        metavar="SYMBOLS",
        default="",
        show_default=False,
        help="Skip words with any of these symbols.",
    ),
    click.option(
        "--skip-rare",
        metavar="N",
        type=click.IntRange(0),
        default=0,
        help="Skip words with a symbol that is in at most N words.",
    ),
    click.option("--skip-unknown", is_flag=True, help="Skip words with an unknown symbol."),
    click.option(
        "--as-segments",
        metavar="MARKS",
        default="",
        show_default=False,
        help="Digits or marks that are meant as segments.",
    ),
    _with_input_files,
)


def words_of(path: str, options: Options, paired: bool = False) -> "Words":
    """The words. The first time that they are split, the user is told what was read."""
    from bufia_asp.readers.description import LOG
    from bufia_asp.readers.entries import read_words

    words = read_words(path, paired=paired, **{key: options[key] for key in WORD_LIST})

    def tell_once(record: "LogRecord") -> bool:
        if record.__dict__["source"] == words.source:
            say(record.getMessage())
            LOG.removeFilter(tell_once)
            return False
        return True

    LOG.setLevel("INFO")
    LOG.addFilter(tell_once)
    click.get_current_context().call_on_close(lambda: LOG.removeFilter(tell_once))
    return words
