"""The command that proves a grammar against its words."""

from typing import Any

import click

from bufia_asp.base import clock
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put_result, status_of


@options.command
@click.argument("grammar")
@click.argument("words")
@options.limits
@click.option("-d", type=int, help="The greatest size, likewise.")
@click.option("--emit-asp", metavar="FOLDER", help="Write programs that stock clingo rechecks.")
@options.seconds(60)
@options.grammar_file
@wordlists.word_list
@options.as_json
@options.output
def verify(grammar: str, words: str, as_json: bool, output: str | None, **given: Any) -> int:
    """Prove or refute that a grammar is consistent, minimal and complete."""
    from bufia_asp.languages.verify import verify

    loaded = options.grammar_of(grammar, given)
    listed = wordlists.words_of(words, given, loaded.model.paired)
    asked = {key: given[key] for key in ("k", "n", "d", "emit_asp")}
    verdicts = verify(loaded, listed, seconds=clock.left(given["deadline"]), **asked)
    put_result(verdicts, as_json, output)
    return status_of(verdicts)
