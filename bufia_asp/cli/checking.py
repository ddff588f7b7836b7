"""The command that judges a list of words."""

import os
from typing import Any

import click

from bufia_asp.base.errors import BufiaError
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put_table, say


@options.command
@click.argument("grammar")
@click.argument("words")
@options.lexicon
@options.table_format
@options.grammar_file
@options.symbols
@wordlists.word_list
@options.output
def check(grammar: str, words: str, output: str | None, **given: Any) -> None:
    """Write each word's verdict, score and violations, as a table."""
    from bufia_asp.grammar.check import check
    from bufia_asp.grammar.loading import with_symbols

    if words != "-" and not os.access(words, os.F_OK):
        message = "cannot read it: there is no such file; for one word, use `bufia explain`"
        raise BufiaError(message, words)
    [language] = with_symbols([grammar], given["symbols"])
    loaded = options.language_of(language, given)
    listed = wordlists.words_of(words, given | {"pool": True}, loaded.model.paired)
    lexicon = wordlists.words_of(given["lexicon"], given) if given["lexicon"] else None
    frame = check(loaded, listed, lexicon=lexicon, ngram=given["ngram"])
    put_table(frame, given["format"], output)
    say(frame.attrs["summary"])
