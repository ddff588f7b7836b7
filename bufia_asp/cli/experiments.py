"""The commands that measure grammars and learners."""

from pathlib import Path
from typing import Any

import click

from bufia_asp.base.text import read_text, suffix
from bufia_asp.cli import options, wordlists
from bufia_asp.cli.terminal import put, put_result, say

_sets = options.together(
    click.option("--licit", metavar="FILE", multiple=True, help="Words to accept; repeatable."),
    click.option("--illicit", metavar="FILE", multiple=True, help="Words to reject; repeatable."),
    click.option("--labelled", metavar="FILE", help="Words with a column of labels."),
    click.option("--label", metavar="NAME", help="That column, by header or number."),
    options.grammar_file,
    wordlists.word_list,
)


def _sets_of(given: options.Options) -> options.Options:
    return {
        "licit": {path: wordlists.words_of(path, given) for path in given["licit"]},
        "illicit": {path: wordlists.words_of(path, given) for path in given["illicit"]},
        "labelled": wordlists.words_of(given["labelled"], given) if given["labelled"] else None,
        "label": given["label"],
    }


@options.command
@click.argument("grammar")
@_sets
@click.option("--ratings", metavar="FILE", help="Words with a column of speakers' ratings.")
@click.option("--rating", metavar="NAME", help="That column, by header or number.")
@click.option("--training", metavar="FILE", help="The training words, to note any overlap.")
@options.lexicon
@options.as_json
@options.output
def evaluate(grammar: str, as_json: bool, output: str | None, **given: Any) -> None:
    """Score a grammar on licit and illicit words, or against ratings."""
    from bufia_asp.experiments.evaluate import evaluate

    lists: options.Options = {
        name: wordlists.words_of(given[name], given) if given[name] else None
        for name in ("ratings", "training", "lexicon")
    }
    asked = _sets_of(given) | lists | {"rating": given["rating"], "ngram": given["ngram"]}
    scores = evaluate(options.grammar_of(grammar, given), **asked)
    put_result(scores, as_json, output)


@options.command
@click.argument("grammar")
@_sets
@click.option("--pick", is_flag=True, help="Then drop or take back single constraints.")
@options.output
def tune(grammar: str, pick: bool, output: str | None, **given: Any) -> None:
    """Cut each tier's constraints where F1 on the tuning words is best."""
    from bufia_asp.experiments.tune import tune

    whole = options.grammar_of(grammar, given)
    cut = tune(whole, pick=pick, **_sets_of(given)).compiled
    put(str(cut), output)
    for before, after in zip(whole.tiers, cut.tiers, strict=True):
        counts = f"{len(after.constraints):,} of {len(before.constraints):,}"
        say(f"{after.name or 'the word'}: kept {counts} constraints")
    when = " before picking" if pick else ""
    say(f"F1 on the tuning words{when}: {max(cut.tiers[0].tuning):.3f}")


@options.command
@click.argument("words")
@click.argument("folder")
@click.option("--folds", default=5, help="How many.")
@click.option("--seed", default=0, help="The same seed gives the same folds.")
@click.option("--root-end", metavar="MARK", help="Keep words together that agree up to this.")
@click.option("--group", metavar="NAME", help="Keep words together that agree in this column.")
@wordlists.word_list
def split(words: str, folder: str, **given: Any) -> None:
    """Write the train, dev and test words of each fold into a folder."""
    from bufia_asp.experiments.folds import split, write_folds

    asked = {key: given[key] for key in ("folds", "seed", "root_end", "group")}
    listed = wordlists.words_of(words, given)
    say(repr(listed))
    write_folds(split(listed, **asked), folder)
    say(f"wrote {given['folds']} folds into {folder}")


@options.command
@click.argument("folder")
@click.option("--experiment", type=click.IntRange(1, 2), required=True, help="Which of the two.")
@click.option(
    "--learners",
    default="maxent-ftr,bufia,maxent-seg,tsl",
    help="Any of the default ones, or coverage, expected, tolerant, discover or auto.",
)
@click.option("--published", is_flag=True, help="Also score the grammars in the folder.")
@click.option("--folds", default="0-4", help="The folds to use.")
@click.option("--plot", metavar="FILE", help="The picture.  [default: experiment-N.png]")
@click.option("--no-plot", is_flag=True, help="Draw none.")
@options.output
def replicate(folder: str, experiment: int, output: str | None, **given: Any) -> None:
    """Run an experiment of Swanson, Heinz & Rawski, and show its figures beside theirs.

    FOLDER is a clone of github.com/pterodactylogan/bufia. An output named .csv is CSV.
    """
    from bufia_asp.experiments.plots import can_plot, plot_replication, require_picture
    from bufia_asp.experiments.replicate import replicate
    from bufia_asp.views.replication import replication_text

    plot = given["plot"] or f"experiment-{experiment}.png"
    if given["plot"]:
        require_picture(plot)
    learners, folds = given["learners"].lower().split(","), options.numbers(given["folds"])
    table = replicate(
        folder, experiment, learners=learners, published=given["published"], folds=folds
    )
    put(replication_text(table, as_csv=suffix(output or "") == ".csv"), output)
    if not can_plot():
        say("for a picture too, in the checkout: pip install '.[plots]'")
    elif not given["no_plot"]:
        plot_replication(table, plot)
        say(f"drew {plot}")


@options.command
@click.argument("study")
@click.option("-o", "--output", "folder", metavar="FOLDER", help="[default: STUDY-results]")
@click.option("--workers", type=click.IntRange(1), help="Local processes.  [default: the cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
def sweep(study: str, folder: str | None, workers: int | None, scheduler: str | None) -> None:
    """Run a study from a TOML file: corpora × folds × settings. Run it again to resume."""
    from bufia_asp.experiments.sweep import sweep

    folder = folder or f"{Path(study).stem}-results"
    table = sweep(study, folder, workers=workers, scheduler=scheduler)
    put(read_text(Path(folder) / "results.csv"), None)
    say(f"{len(table):,} runs, of which {table['error'].count():,} failed; see {folder}")
