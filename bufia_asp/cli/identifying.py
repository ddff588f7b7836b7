"""The commands that identify a language, and its class."""

from dataclasses import replace
from typing import Any

import click

from bufia_asp.base import clock
from bufia_asp.base.errors import BufiaError
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put, put_result, say, status_of

_NOT_IN_THE_CLASS, _UNDECIDED = 1, 3


@options.with_headings({"Options": "--features --tier --tiers --model"})
@options.command
@click.argument("words", required=False)
@click.argument("table", metavar="[FEATURES]", required=False)
@click.option("--illicit", metavar="WORDS", help="The words that must be rejected.")
@click.option("--label", metavar="NAME", help="The column of WORDS that says which are licit.")
@click.option("--informant", metavar="FILE", help="An acceptor or a grammar to be matched.")
@click.option(
    "--model",
    type=click.Choice(["successor", "precedence", "tier"]),
    help="Only this kind of constraint.",
)
@options.tiers
@click.option("-k", default=8, help="The greatest width of a factor.")
@click.option("-n", default=2, help="The most literals in a bundle.")
@options.seconds(60)
@options.features
@options.symbols
@wordlists.word_list
@options.output
def identify(words: str | None, table: str | None, output: str | None, **given: Any) -> int:
    """Find the smallest grammar that separates licit words from illicit ones, and prove it.

    WORDS are licit, or each has a label such as TRUE or FALSE. With an informant they are optional.
    """
    from bufia_asp.grammar.att import is_acceptor
    from bufia_asp.grammar.loading import with_symbols
    from bufia_asp.identification.identify import identify
    from bufia_asp.identification.separability import InseparableError
    from bufia_asp.views.summary import sentences

    if table and given["features"]:
        raise BufiaError("give the feature table once")
    if words and is_acceptor(words):
        raise BufiaError("this is an acceptor; give it with --informant", words)
    informants = [given["informant"]] if given["informant"] else []
    given["informant"] = next(iter(with_symbols(informants, given["symbols"])), None)
    try:
        grammar = identify(
            wordlists.words_of(words, given) if words else None,
            table or given["features"],
            illicit=wordlists.words_of(given["illicit"], given) if given["illicit"] else None,
            tiers=options.tiers_of(given),
            seconds=clock.left(given["deadline"]),
            **{name: given[name] for name in ("label", "informant", "model", "k", "n")},
        )
    except InseparableError as error:
        # The terminal shows a few witnesses of a verdict, but here it takes all to make the proof.
        (verdict,) = error.proof
        say(replace(verdict, witnesses=()))
        say("\n".join(f"  {witness.text}" for witness in verdict.witnesses))
        return status_of(error.proof)
    put(str(grammar), output)
    assert grammar.proof is not None
    say(sentences(grammar.compiled))
    say(grammar.proof)
    if grammar.proof.status == "refuted":
        # Only this grammar is refuted. With more time, its mistakes would have been fed back.
        say("the time ran out before a grammar matched the informant; raise --seconds")
        return _UNDECIDED
    return status_of(grammar.proof)


@options.command
@click.argument("language", metavar="GRAMMAR|ACCEPTOR")
@click.option("-o", "--output", metavar="FILE", help="Save the grammar of least width here.")
@click.option(
    "--class", "name", type=click.Choice(["SL", "SP", "TSL"]), help="Save this class's instead."
)
@options.seconds(60)
@options.grammar_file
@options.symbols
@options.as_json
def classify(language: str, output: str | None, name: str | None, **given: Any) -> int:
    """Say whether a language is strictly local, piecewise or tier-based, and prove it.

    The table has a row for each class, with the least width k, and the words that show it.
    """
    from bufia_asp.base.cells import delimited
    from bufia_asp.grammar.loading import with_symbols
    from bufia_asp.identification.classify import classify

    if name and not output:
        raise BufiaError("--class chooses the grammar to save; name its file with -o")
    [given_language] = with_symbols([language], given["symbols"])
    loaded = options.language_of(given_language, given)
    found = classify(loaded, seconds=clock.left(given["deadline"]))
    if given["as_json"]:
        put_result(found, as_json=True, output=None)
    else:
        records = [each.record() for each in found]
        put(delimited([list(records[0]), *(list(each.values()) for each in records)], "\t"), None)
        say(found)
    if not output:
        return status_of(found.proof)
    grammar = found[name].grammar if name else found.grammar
    if grammar is None or not grammar.proof:
        say(f"{output} is not written: no grammar of {name or 'these classes'} is proved equal")
        return status_of(found.proof) or _NOT_IN_THE_CLASS
    put(str(grammar), output)
    return status_of(found.proof)
