"""The commands that make grammars and tables."""

from typing import Any

import click

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.solver import warm_up
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put, say
from bufia_asp.learners.request import all_options


@options.with_headings(
    {
        "Options": "--features",
        "Tiers and word models": "--tier --tiers --discover-tiers --model --boundaries",
        "Which factors": "-d -m --ignore --keep --drop",
        "The search": "--select --min-new --layers --feature-order --rank --structural --engine",
        "Learners": "--learner --brevity --positive --gain --violable",
        "The autosegmental model": "--tones --moras --syllables --moraic-codas --unmarked",
    }
)
@options.command
@click.argument("words")
@click.argument("table", metavar="[FEATURES]", required=False)
@options.declared(all_options())
@click.option(
    "--model", default="successor", help="successor, precedence, autosegmental, pairs or FILE.lp."
)
@options.tiers
@options.features
@wordlists.word_list
@options.output
def learn(words: str, table: str | None, output: str | None, **given: Any) -> None:
    """Learn a grammar from a word list, and prove it.

    With no feature table, each segment is its own class. WORDS may be -, for standard input.

    \b
    The laws of a lexicon:  bufia learn words.txt --ipa --auto -o my.grammar
    All that it lacks:      bufia learn words.txt features.csv -k 2
    """
    warm_up(2)  # clingo loads while the words are read.

    from bufia_asp.learners.learn import learn

    if table and given["features"]:
        raise BufiaError("give the feature table once")
    listed = wordlists.words_of(words, given, paired=given["model"] == "pairs")
    asked = {name: given[name] for name in all_options()}
    features, tiers = table or given["features"], options.tiers_of(given)
    grammar = learn(listed, features, model=given["model"], tiers=tiers, **asked).compiled
    put(str(grammar), output)

    from bufia_asp.views.summary import summary

    say(summary(grammar, grammar.training))


@options.command
@click.argument("folder")
def examples(folder: str) -> None:
    """Copy the sample data, grammars and word models into a folder."""
    from bufia_asp.base.resources import copy_examples

    say(f"wrote {copy_examples(folder)} files into {folder}")
