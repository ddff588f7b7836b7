"""The commands about all the words that a grammar accepts."""

from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bufia_asp.base import clock
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.base.text import suffix
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put, put_result, put_table, say, status_of

if TYPE_CHECKING:
    from bufia_asp.factors.features import FeatureTable
    from bufia_asp.grammar.compiled import CompiledGrammar


@options.command
@click.argument("first")
@click.argument("second")
@click.option("--most", default=1, help="The most counterexamples to give in each direction.")
@click.option("--length", type=int, help="Compare only words of up to so many segments.")
@options.seconds(60)
@options.grammar_file
@options.symbols
@options.as_json
@options.output
def compare(first: str, second: str, as_json: bool, output: str | None, **given: Any) -> int:
    """Compare two grammars, or acceptors in AT&T format, as languages.

    If another program wrote just one of them, --tier, --tiers, --model and --no-boundaries apply
    to that one alone. A grammar without a table borrows the other's.
    """
    from bufia_asp.grammar.loading import load_pair, with_symbols
    from bufia_asp.languages.compare import compare
    from bufia_asp.notation.foreign import is_foreign

    foreign = [path for path in (first, second) if Path(path).is_file() and is_foreign(path)]
    plain = given | {"tier": (), "tiers": None, "model": None, "no_boundaries": False}

    def load(path: str, table: "FeatureTable | None") -> "CompiledGrammar":
        asked = plain if foreign and path not in foreign else given
        return options.grammar_of(path, asked, table)

    a, b = with_symbols([first, second], given["symbols"])
    pair = load_pair(a, b, load)
    seconds = clock.left(given["deadline"])
    comparison = compare(*pair, seconds=seconds, most=given["most"], length=given["length"])
    put_result(comparison, as_json, output)
    return status_of(comparison)


@options.command
@click.argument("grammar")
@options.limits
@click.option("--length", type=int, help="Under a word model, the longest words to try.")
@options.seconds(60)
@options.grammar_file
@options.as_json
@options.output
def minimize(grammar: str, as_json: bool, output: str | None, **given: Any) -> int:
    """Write the same language with the fewest constraints."""
    from bufia_asp.languages.minimize import minimize

    loaded = options.grammar_of(grammar, given)
    limits = {key: given[key] for key in ("k", "n", "length")}
    smaller = minimize(loaded, seconds=clock.left(given["deadline"]), **limits)
    assert smaller.proof is not None
    if as_json:
        put_result(smaller.proof, True, None, grammar=str(smaller))
    if output or not as_json:
        put(str(smaller), output)
    say(smaller.proof)
    return status_of(smaller.proof)


@options.command
@click.argument("grammar")
@click.argument("subject", metavar="WORD|CONSTRAINT")
@click.option("--words", metavar="FILE", help="The training words, for near misses.")
@options.grammar_file
@wordlists.word_list
@options.as_json
@options.output
def explain(
    grammar: str, subject: str, words: str | None, output: str | None, **given: Any
) -> None:
    """Say what a word violates, or what a constraint does.

    Give a constraint as it is written, by its name, or by its number from 1. For a word,
    -o NAME.svg draws its structure.
    """
    from bufia_asp.explanation.explain import explain_constraint, explain_word
    from bufia_asp.explanation.show import show

    loaded = options.grammar_of(grammar, given)
    names = [constraint.name for _, constraint in loaded.entries if constraint.name]
    numbered = subject.isdigit() and not set(subject) <= set(loaded.table.segments)
    drawn = suffix(output or "") == ".svg"
    if subject in names or numbered or _is_constraint(subject, loaded):
        if drawn:
            raise BufiaError("explain draws words; for constraints, use draw", output)
        listed = wordlists.words_of(words, given) if words else None
        put_result(explain_constraint(loaded, subject, listed), given["as_json"], output)
        return
    try:
        if drawn:
            put(show(loaded, subject).svg, output)
        else:
            put_result(explain_word(loaded, subject), given["as_json"], output)
    except BufiaError as error:
        if names:
            error.message += f"\nif you meant a constraint, {suggestion(subject, names)}"
        raise


def _is_constraint(subject: str, grammar: "CompiledGrammar") -> bool:
    from bufia_asp.representations.interface import CHILD

    text = subject.lstrip()
    # A bracket may begin a word too, where words are trees.
    bracketed = text.startswith("[") and CHILD not in grammar.model.reads
    return bracketed or text.startswith(("*", "require ")) or subject in grammar.labels


@options.command
@click.argument("grammar")
@click.option("--count", default=10, help="How many words.")
@click.option("--length", default="4-6", help="Their lengths in segments, as 5, 4-6 or 4,6.")
@click.option("--template", multiple=True, help="Their shape, as CVCV; repeatable.")
@click.option("--illicit", is_flag=True, help="Words that the grammar rejects.")
@click.option(
    "--violate",
    metavar="CONSTRAINT",
    multiple=True,
    help="Words that break just this constraint; repeatable.",
)
@click.option("--balanced", is_flag=True, help="So many words for each constraint in turn.")
@click.option("--pairs", is_flag=True, help="Add a minimal pair with the other verdict.")
@click.option("--avoid", metavar="WORDS", help="Real words to leave out.")
@click.option("--lexicon", metavar="WORDS", help="Draw words like these, and measure them.")
@click.option("--matched", is_flag=True, help="Sets of licit and illicit words that measure alike.")
@click.option("--ngram", default=2, help="The n of the n-gram probability.")
@click.option(
    "--licit-in", metavar="GRAMMAR", multiple=True, help="Only words that it accepts; repeatable."
)
@click.option(
    "--illicit-in", metavar="GRAMMAR", multiple=True, help="Only words that it rejects; repeatable."
)
@click.option("--underlying", metavar="WORD", help="For a grammar of pairs: give its surface form.")
@click.option("--underlying-list", metavar="WORDS", help="The same for each of these.")
@click.option("--seed", default=0, help="The same seed gives the same words.")
@options.seconds(60, "Under a word model: the processor time allowed for finding words.")
@options.table_format
@options.grammar_file
@options.symbols
@wordlists.word_list
@options.output
def generate(grammar: str, output: str | None, **given: Any) -> None:
    """Write nonce words, one on each line, or as a table where there is more to say of them."""
    from bufia_asp.base.cells import delimited
    from bufia_asp.grammar.loading import with_symbols
    from bufia_asp.stimuli.generate import generate
    from bufia_asp.views.frames import format_for

    paths = [grammar, *given["licit_in"], *given["illicit_in"]]
    own, *others = with_symbols(paths, given["symbols"])
    licit = len(given["licit_in"])
    given |= {"licit_in": others[:licit], "illicit_in": others[licit:]}
    loaded = options.language_of(own, given)
    for name in ("avoid", "lexicon"):
        if given[name] is not None:
            given[name] = wordlists.words_of(given[name], given)
    if given["underlying_list"] is not None:
        listed = given["underlying_list"]
        given["underlying_list"] = wordlists.words_of(listed, given | {"pool": True}, paired=True)
    given |= {"length": options.numbers(given["length"]), "seconds": clock.left(given["deadline"])}
    keywords = list(signature(generate).parameters)[1:]
    frame = generate(loaded, **{name: given[name] for name in keywords})
    as_a_table = format_for(given["format"], output, otherwise="")
    if given["underlying"] is not None and not as_a_table:
        put(delimited([frame["surface"].tolist()], "\t"), output)
    elif len(frame.columns) > 1 or as_a_table:
        put_table(frame, given["format"], output)
    else:
        put(delimited(frame.itertuples(index=False), "\t"), output)
    say(frame.attrs["note"])
    say(frame.attrs["shortfall"])
