"""How many planted typos `audit` puts in its top 3%, beside a smoothed trigram.

python -m benchmarks.audit LEXICON.tsv ...
"""

import random
from pathlib import Path

import click
import numpy as np

from bufia_asp import audit, learn
from bufia_asp.factors.words import Words
from bufia_asp.statistics.ngrams import Ngrams

WORDS, CHANGED, TOP, FOLDS = 20_000, 0.01, 0.03, 3


def planted(path: Path, by_frequency: bool) -> tuple[list[str], set[str]]:
    """The lexicon with one segment changed in a few of its words, and those words."""
    chance = random.Random(0)
    lines = path.read_text(encoding="utf-8").splitlines()
    distinct = sorted({tuple(line.split("\t")[1].split()) for line in lines})
    words = [list(word) for word in distinct if not {"~", ","} & set(word)]
    words = chance.sample(words, min(WORDS, len(words)))
    tokens = [symbol for word in words for symbol in word]
    symbols = tokens if by_frequency else sorted(set(tokens))
    changed = chance.sample(words, round(CHANGED * len(words)))
    for word in changed:
        place = chance.randrange(len(word))
        old = word[place]
        while word[place] == old:
            word[place] = chance.choice(symbols)
    return [" ".join(word) for word in words], {" ".join(word) for word in changed}


def shares_found(path: Path, by_frequency: bool) -> tuple[float, float]:
    spellings, typos = planted(path, by_frequency)
    words = Words(spellings, spaced=True)
    grammar = learn(words, ipa=True, auto=True)
    codes = grammar.compiled.read(words).codes
    mean_logs = np.zeros(len(codes))
    for fold in range(FOLDS):
        others = [code for number, code in enumerate(codes) if number % FOLDS != fold]
        trigrams = Ngrams(others, len(grammar.table.symbols), 3)
        own = codes[fold::FOLDS]
        mean_logs[fold::FOLDS] = trigrams.log_probabilities(own) / [len(code) - 1 for code in own]
    orders = list(audit(grammar, words).word), [spellings[i] for i in np.argsort(mean_logs)]
    ours, theirs = (len(typos & {*order[: int(TOP * len(order))]}) for order in orders)
    return ours / len(typos), theirs / len(typos)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    """Plant typos in these lexicons of WikiPron, and look for them."""
    print("| Lexicon | Any symbol | Trigram | By frequency | Trigram |\n|---|---|---|---|---|")
    rows = []
    for path in paths:
        rows.append([*shares_found(path, False), *shares_found(path, True)])
        print(f"| {path.stem} | " + " | ".join(f"{share:.0%}" for share in rows[-1]) + " |")
    print("| Mean | " + " | ".join(f"{share:.0%}" for share in np.mean(rows, axis=0)) + " |")


if __name__ == "__main__":
    main()
