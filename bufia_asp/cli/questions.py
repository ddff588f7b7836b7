"""The commands that hold a lexicon against hypotheses."""

from typing import Any

import click

from bufia_asp.base.errors import BufiaError
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put, put_table, say
from bufia_asp.readers.transcription import Transcription


@options.with_headings({"Options": "--features --grammar --tier --tiers --model"})
@options.command
@click.argument("hypotheses", metavar="CONSTRAINT|GRAMMAR")
@click.argument("words")
@click.option("--by", metavar="COLUMN", help="Test the words of each value of this column apart.")
@click.option("--versus", metavar="WORDS", help="Another list, to see where the two differ.")
@click.option("--exceptions", is_flag=True, help="A row for each exception, not each constraint.")
@click.option("--pairs", is_flag=True, help="Give classes, for a table of each before each.")
@click.option("--margins", is_flag=True, help="With --pairs, take E from the table's margins.")
@click.option("--weights", is_flag=True, help="Add the weights that fit the words best.")
@click.option("--weighted", metavar="NEW", help="Also save the grammar with those weights.")
@click.option("--grammar", metavar="GRAMMAR", help="Use its features, classes, tiers, syllables.")
@click.option("--model", metavar="MODEL", help="The word model, if the file names none.")
@options.features
@options.declared(Transcription.options())
@options.tiers
@options.table_format
@wordlists.word_list
@options.output
def test(hypotheses: str, words: str, output: str | None, **given: Any) -> None:
    """Hold constraints against a lexicon: observed, expected, p, and the exceptions.

    \b
    For example:  bufia test '*[-sonorant,+voice]#' words.txt --ipa
    """
    from bufia_asp.questions.hypotheses import pair_table, test, weigh
    from bufia_asp.statistics.significance import SMALLEST_P

    own = {name: given[name] for name in ("by", "versus", "exceptions", "weights", "grammar")}
    others = [name for name in (*own, "weighted") if given[name]]
    if given["pairs"] and others:
        raise BufiaError(f"--pairs makes one table of one list; leave out --{others[0]}")
    if given["grammar"] and given["weighted"]:
        raise BufiaError("--weighted saves a whole grammar; put the constraint in it, and test it")
    if given["margins"] and not given["pairs"]:
        raise BufiaError("only a table of pairs has margins; add --pairs, and give classes")
    listed = wordlists.words_of(words, given)
    shared = {name: given[name] for name in ("features", "model", *Transcription.options())}
    shared["tiers"] = options.tiers_of(given)
    if given["versus"]:
        own["versus"] = wordlists.words_of(given["versus"], given)
    if given["pairs"]:
        frame = pair_table(hypotheses, listed, **shared, margins=given["margins"]).reset_index()
    else:
        frame = test(hypotheses, listed, **shared, **own)
    say(frame.attrs.get("witnesses", ""))
    if "p" in frame and (frame["p"] == SMALLEST_P).any():
        say(f"a p of {SMALLEST_P:g} is a bound: it stands for that or less")
    if given["weighted"]:
        put(str(weigh(hypotheses, listed, **shared)), given["weighted"])
    put_table(frame, given["format"], output)


@options.command
@click.argument("grammar")
@click.argument("words")
@options.grammar_file
@options.table_format
@wordlists.word_list
@options.output
def audit(grammar: str, words: str, output: str | None, **given: Any) -> None:
    """List likely typos and loans, the most suspect first, each with a repair."""
    from bufia_asp.questions.audit import audit

    frame = audit(options.grammar_of(grammar, given), wordlists.words_of(words, given))
    put_table(frame, given["format"], output)
