"""Quechua and the discovered tiers: python -m benchmarks.accuracy"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from bufia_asp import learn, replicate
from bufia_asp.experiments.replicate import LEARNERS
from bufia_asp.notation.printing import bundle_text
from bufia_asp.views.replication import replication_text

_RATED = {
    "English": ("english-onsets/EnglishLearningData.txt", "english-onsets/EnglishFeatures.txt"),
    "Polish": ("polish-onsets/PolsihLearningData.txt", "polish-onsets/PolishFeatures.txt"),
    "Turkish": ("turkish/TurkishLearningData.txt", "turkish/TurkishFeatures.txt"),
}
_OTHERS = {
    "Parupa": ("parupa/parupa600.train", "parupa/parupa.features.csv"),
    "Malarky": ("malarky/malarky1800.train", "malarky/malarky.features.csv"),
    "Quechua": ("quechua/CrossValidationFolds/0/Experiment 2/train0.txt", "quechua/features.csv"),
    "Hungarian": ("hungarian/LearningData.txt", "hungarian/Features.txt"),
    "Shona": ("shona-ucla/LearningData.txt", "shona-ucla/Features.txt"),
}


def tiers(corpora: Path) -> Iterator[list[str]]:
    yield ["Language", "Tiers found", "Strongest evidence for the first: seen (expected)"]
    for name, (words, table) in (_OTHERS | _RATED).items():
        found = learn(corpora / words, corpora / table, k=1, discover_tiers=True).compiled.tiers[1:]
        classes = " ".join(f"`{bundle_text(tier.bundle)}`" for tier in found)
        yield [name, classes or "none", found[0].note.split(": ")[1].split(";")[0] if found else ""]


def print_table(rows: Iterable[list[str]]) -> None:
    for number, row in enumerate(rows):
        print("| " + " | ".join(row) + " |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")
    print()


@click.command()
@click.option("--corpora", required=True, type=click.Path(True, path_type=Path))
def main(corpora: Path) -> None:
    for experiment in (1, 2):
        table = replicate(corpora / "quechua", experiment, learners=[*LEARNERS], published=True)
        print(replication_text(table, as_csv=False), flush=True)
    print_table(tiers(corpora))


if __name__ == "__main__":
    main()
