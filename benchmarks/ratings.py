"""The score beside speakers' ratings: python -m benchmarks.ratings"""

import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
import pandas as pd

from benchmarks.accuracy import print_table
from bufia_asp import Grammar, evaluate, learn, read_words, resource


class RatedSet(NamedTuple):
    name: str
    words: Path
    table: Path | None
    """With none, the words are in IPA."""
    ratings: "Path | pd.DataFrame"
    column: int = 2

    def grammar(self) -> Grammar:
        return learn(self.words, self.table, ipa=self.table is None, auto=True)


def rated_sets(corpora: Path) -> list[RatedSet]:
    rated, english, polish = (corpora / n for n in ("ratings", "english-onsets", "polish-onsets"))
    with (english / "EnglishJudgment.csv").open(encoding="utf-8") as file:
        likert = [row["likert_rating"] for row in csv.DictReader(file)]
    onsets = read_words(english / "EnglishTestingData.txt").spellings
    in_english = rated / "english-words.txt", resource("data/arpabet.csv")
    return [
        RatedSet("Daland", *in_english, rated / "english-daland.csv"),
        RatedSet("Albright", *in_english, rated / "english-albright.csv"),
        RatedSet("Turkish", rated / "turkish-words.txt", None, rated / "turkish.csv"),
        RatedSet(
            "English onsets",
            english / "EnglishLearningData.txt",
            english / "EnglishFeatures.txt",
            pd.DataFrame({"word": onsets, "rating": likert}),
        ),
        RatedSet(
            "Polish onsets",
            polish / "PolsihLearningData.txt",
            polish / "PolishFeatures.txt",
            polish / "PolishTestingData.txt",
            column=5,
        ),
    ]


def rows(corpora: Path) -> Iterator[list[str]]:
    yield ["Ratings", "Items", "The score", "With `--lexicon`"]
    rhos = []
    for each in rated_sets(corpora):
        grammar = each.grammar()
        results = [
            evaluate(grammar, ratings=each.ratings, rating=each.column, lexicon=lexicon)
            for lexicon in (None, each.words)
        ]
        rhos.append([result.spearman or 0 for result in results])
        yield [each.name, str(results[0].rated), *(f"{rho:.3f}" for rho in rhos[-1])]
    yield ["Mean", "", *(f"{mean(column):.3f}" for column in zip(*rhos, strict=True))]


@click.command()
@click.option("--corpora", required=True, type=click.Path(True, path_type=Path))
def main(corpora: Path) -> None:
    print_table(rows(corpora))


if __name__ == "__main__":
    main()
