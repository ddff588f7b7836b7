"""Accuracy on underlying and surface forms: python -m benchmarks.alternations

BELTH is the folder `data` of github.com/cbelth/Learning-Based-Tiers, and WIKIPRON the folder
`data/scrape/tsv` of github.com/CUNY-CL/wikipron.
"""

import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from bufia_asp import Grammar, generate, learn

Row = tuple[str, str, float]
"""An underlying form, its surface form, and their frequency."""


def belth_rows(path: Path) -> list[Row]:
    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    return [(u, s, float(count)) for *_, u, s, count in map(str.split, lines)]


def wikipron_rows(folder: Path, language: str) -> list[Row]:
    """The words that have one broad and one narrow transcription."""
    sides: list[dict[str, list[str]]] = []
    for kind in ("broad", "narrow"):
        sides.append({})
        for line in (folder / f"{language}_{kind}.tsv").read_text(encoding="utf-8").splitlines():
            word, form = line.split("\t")
            sides[-1].setdefault(word, []).append(form)
    both = [sides[0][word] + sides[1][word] for word in sides[0] if word in sides[1]]
    return [(*pair, 1.0) for pair in dict.fromkeys((f[0], f[1]) for f in both if len(f) == 2)]


def draw(rows: Sequence[Row], count: int, seed: int) -> tuple[list[Row], list[Row]]:
    """As Belth does: by frequency, until there are so many distinct pairs. The rest is the test."""
    chance, weights = random.Random(seed), [frequency for _, _, frequency in rows]
    chosen: dict[tuple[str, str], Row] = {}
    while len(chosen) < count:
        chosen |= {row[:2]: row for row in chance.choices(rows, weights, k=count - len(chosen))}
    return list(chosen.values()), [row for row in rows if row[:2] not in chosen]


def accuracy(grammar: Grammar, rows: Sequence[Row]) -> float:
    surfaces = generate(grammar, underlying_list=[underlying for underlying, _, _ in rows]).surface
    pairs = zip(surfaces, rows, strict=True)
    return len([1 for own, row in pairs if own.replace(" ", "") == row[1].replace(" ", "")]) / len(
        rows
    )


def measured(rows: Sequence[Row], count: int, seeds: range, show: bool, **options: Any) -> str:
    scores, seconds, functions, sizes = [], [], 0, []
    for seed in seeds:
        training, test = draw(rows, count, seed)
        start = time.perf_counter()
        grammar = learn([row[:2] for row in training], model="pairs", auto=True, **options)
        seconds.append(time.perf_counter() - start)
        scores.append(accuracy(grammar, test))
        functions += "function" in grammar.claims
        notes = [note for tier in grammar.compiled.tiers for note in tier.notes]
        sizes.append(len(notes))
        if show:
            print("\n  ".join([f"seed {seed}: {scores[-1]:.4f} in {seconds[-1]:.1f} s", *notes]))
    return (
        f"{count:,} | {len(rows) - count:,} | {len(seeds)} | {statistics.mean(scores):.4f} | "
        f"{statistics.mean(sizes):.0f} | {functions} | {max(seconds):.1f}"
    )


@click.command()
@click.argument("belth", type=click.Path(True, path_type=Path))
@click.argument("wikipron", type=click.Path(True, path_type=Path))
@click.option("--only", multiple=True, help="The name of a data set.")
@click.option("--draws", default=30, help="How many; a third as many for the large sets.")
@click.option("--first-seed", default=0)
@click.option("--show", is_flag=True, help="Print each grammar's processes.")
def main(
    belth: Path, wikipron: Path, only: Sequence[str], draws: int, first_seed: int, show: bool
) -> None:
    """Accuracy on unseen words, of the surface forms that `--model pairs --auto` gives."""
    sets = {
        "Turkish": ("turkish/childes.txt", 1000),
        "Latin": ("latin/latin.txt", 97),
        "Turkish, Morpho": ("turkish/morpho.txt", 1000),
        "Finnish": ("finnish/finnish.txt", 975),
        "Spanish": ("spa_latn_ca", 1000),
        "Georgian": ("kat_geor", 1000),
    }
    print("| Data | Training | Test | Draws | Accuracy | Statements | Functions | Worst s |")
    for name, (source, count) in sets.items():
        if only and name not in only:
            continue
        path = belth / source
        rows = belth_rows(path) if path.suffix else wikipron_rows(wikipron, source)
        options = {"features": path.parent / "ipa.txt"} if path.suffix else {"ipa": True}
        seeds = range(first_seed, first_seed + (draws if len(rows) < 5000 else -(-draws // 3)))
        print(f"| {name} | {measured(rows, count, seeds, show, **options)} |")


if __name__ == "__main__":
    main()
