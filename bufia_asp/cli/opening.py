"""The command that opens the workbench."""

import signal
from typing import Any

import click
from click.core import ParameterSource

from bufia_asp.cli import options, terminal, wordlists
from bufia_asp.readers.transcription import Transcription


@options.with_headings({"Options": "--features --grammar --model"})
@options.command
@click.argument("words", required=False)
@click.argument("table", metavar="[FEATURES]", required=False)
@click.option("--grammar", metavar="GRAMMAR", help="Begin with this, not with what --auto learns.")
@click.option("--model", metavar="MODEL", help="precedence, autosegmental or FILE.lp.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 takes any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@options.features
@options.declared(Transcription.options())
@wordlists.word_list
def open(words: str | None, table: str | None, port: int, no_browser: bool, **given: Any) -> None:
    """Work in the browser: ask the lexicon, edit the grammar, see the proof.

    With no feature table, the words are in the IPA. Ctrl-C ends it.
    """
    from bufia_asp.workbench.serve import serve

    source_of = click.get_current_context().get_parameter_source
    reading = {
        name: given[name]
        for name in (*wordlists.WORD_LIST, *Transcription.options())
        if source_of(name) is not ParameterSource.DEFAULT and given[name] is not None
    }
    if hasattr(signal, "SIGHUP"):  # Closing the terminal leaves no copy of a file behind.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    terminal.stop_progress()
    terminal.say("The workbench is at this address, until Ctrl-C. Download what you want to keep.")
    files = {"grammar": given["grammar"], "model": given["model"]}
    features = table or given["features"]
    serve(words, features, **files, reading=reading, port=port, browser=not no_browser)
