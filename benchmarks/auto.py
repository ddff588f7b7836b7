"""The figures of `--auto`. Run from the project's root: python -m benchmarks.auto [TABLE...]"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log
from pathlib import Path
from statistics import mean
from zlib import crc32

import click
import numpy as np
import pandas as pd

from benchmarks.accuracy import print_table
from benchmarks.sensitivity import FACTORS, auto_options, learned, split
from bufia_asp import Grammar, check, compare, evaluate, learn, read_words, resource, test
from bufia_asp.factors.names import vowels_and_consonants

Rows = Iterator[list[str]]

_SHUFFLED = {"Finnish": "lexicons/finnish.txt", "German": "wikipron/deu_latn_broad_filtered.tsv"}
_NOISY_SAMPLES = 20
_MOST_WORDS = 40_000
_HOLDS = 0.12
"""A law holds if it is violated at most this share of the times that are expected."""
_INFLECTED = {
    "Polish": "pol_latn_broad",
    "Hungarian": "hun_latn_narrow_filtered",
    "Tamil": "tam_taml_broad",
    "Turkish": "tur_latn_broad",
}
_STEMS, _FURTHER_FORMS, _AFFIXES, _COMMON_ENDS = 2000, 11, 30, 300


def shuffles(corpora: Path) -> Rows:
    yield ["Lexicon", "AUC of the score", "AUC of a bigram", "The score's r with length"]
    for name, path in _SHUFFLED.items():
        train, test = split(corpora / path)
        grammar = learn(train, ipa=True, auto=True)
        test = _readable(grammar, test)
        fake = [_shuffled(word, grammar) for word in test]
        real_scores, fake_scores = (check(grammar, words).score for words in (test, fake))
        bigram = _auc(*(_bigram_scores(train, words) for words in (test, fake)))
        length = np.corrcoef(real_scores, [len(word.split()) for word in test])[0, 1]
        yield [name, f"{_auc(real_scores, fake_scores):.3f}", f"{bigram:.3f}", f"{length:.2f}"]


def _readable(grammar: Grammar, words: Sequence[str]) -> list[str]:
    return [word for word in words if set(word.split()) <= set(grammar.table.segments)]


def _shuffled(word: str, grammar: Grammar) -> str:
    """With its vowels shuffled among themselves, and likewise its consonants."""
    segments, chance = word.split(), random.Random(word)
    for mask in vowels_and_consonants(grammar.table) or ():
        places = [i for i, segment in enumerate(segments) if segment in grammar.table.spell(mask)]
        mixed = chance.sample([segments[i] for i in places], len(places))
        for place, segment in zip(places, mixed, strict=True):
            segments[place] = segment
    return " ".join(segments)


def _bigram_scores(train: Sequence[str], words: Sequence[str]) -> list[float]:
    """The mean log probability of each word's symbols, with one added to every count."""

    def pairs(word: str) -> list[tuple[str, str]]:
        return list(pairwise(["#", *word.split(), "#"]))

    seen = Counter(pair for word in train for pair in pairs(word))
    firsts = Counter(first for first, _ in seen.elements())
    return [
        mean(log((seen[pair] + 1) / (firsts[pair[0]] + len(firsts))) for pair in pairs(word))
        for word in words
    ]


def _auc(
    real: "Sequence[float] | pd.Series[float]", fake: "Sequence[float] | pd.Series[float]"
) -> float:
    return float((np.sign(np.subtract.outer(np.array(real), np.array(fake))).mean() + 1) / 2)


def constants(corpora: Path) -> Rows:
    """The recorded numbers, on the dev halves of Quechua's Experiment 2 and on all of German.

    `prior` bears on the score alone. benchmarks.sensitivity varies every constant, on short lists.
    """
    train, test = split(corpora / _SHUFFLED["German"])
    yield ["Constant", "Quechua F1", "German: laws", "kept"]
    variants = {
        f"`{name}` × {factor}": {name: factor * value}
        for name, value in auto_options().items()
        for factor in FACTORS
        if name != "prior"
    }
    table = corpora / "quechua/features.csv"
    for label, changes in [("As they are", {}), *variants.items()]:
        scores = []
        for fold in range(5):
            folder = corpora / f"quechua/CrossValidationFolds/{fold}/Experiment 2"
            grammar = learned(folder / f"train{fold}.txt", table, changes=changes, auto=True)
            sets = folder / f"att_dev{fold}.txt", folder / f"cur_dev{fold}.txt"
            scores.append(evaluate(grammar, *sets).f1 or 0)
        grammar = learned(train, changes=changes, auto=True, ipa=True)
        real = check(grammar, _readable(grammar, test))
        yield [
            label,
            f"{mean(scores):.3f}",
            str(len(grammar.compiled.hard)),
            f"{real.accepted.mean():.3f}",
        ]


def noise(corpora: Path) -> Rows:
    """How many Parupa samples with 1% random words give just the clean language."""
    clean, count = list(read_words(corpora / "parupa/parupa600.train").spellings), 0
    for chance in map(random.Random, range(100, 100 + _NOISY_SAMPLES)):
        odd = [" ".join(chance.choices("ptkbdgrieuoa", k=chance.randint(3, 9))) for _ in range(6)]
        grammar = learn(clean + odd, corpora / "parupa/parupa.features.csv", auto=True)
        count += bool(compare(grammar, resource("grammars/parupa.grammar")))
    yield ["Noisy samples of Parupa", "That give its very language"]
    yield [str(_NOISY_SAMPLES), str(count)]


def forms(corpora: Path) -> Rows:
    """The laws of some stems, and of the same with further forms that obey those laws."""
    yield ["Lexicon", "Laws", "With suffixes", "Same verdict", "With prefixes", "Same verdict"]
    for name, file in _INFLECTED.items():
        words = map(str.split, split(corpora / f"wikipron/{file}.tsv")[0])
        stems = list({tuple(word[:4]): word for word in words if len(word) > 3}.values())[:_STEMS]
        plain = [" ".join(stem) for stem in stems]
        grammar, chance = learned(plain, auto=True, ipa=True), random.Random(0)
        segments = [segment for stem in stems for segment in stem]
        probes = []
        for stem in stems:
            place = chance.randrange(len(stem))
            probes.append(" ".join([*stem[:place], chance.choice(segments), *stem[place + 1 :]]))
        row = [name, str(len(grammar.compiled.hard))]
        for prefixed in (False, True):
            other = learned(plain + _further_forms(stems, grammar, prefixed), auto=True, ipa=True)
            same = check(grammar, probes).accepted == check(other, probes).accepted
            row += [str(len(other.compiled.hard)), f"{same.mean():.1%}"]
        yield row


def _further_forms(stems: Sequence[list[str]], grammar: Grammar, prefixed: bool) -> list[str]:
    """The affixes are common ends of the stems themselves."""
    ends = Counter(" ".join(s[:n] if prefixed else s[-n:]) for s in stems for n in (2, 3, 4))
    affixes = random.Random(0).sample([end for end, _ in ends.most_common(_COMMON_ENDS)], _AFFIXES)
    tried = [
        " ".join([affix, *stem] if prefixed else [*stem, affix])
        for stem in stems
        for affix in affixes
    ]
    accepted = check(grammar, tried).accepted.to_numpy().reshape(len(stems), _AFFIXES)
    chosen = accepted & (accepted.cumsum(axis=1) <= _FURTHER_FORMS)
    return [tried[number] for number in np.flatnonzero(chosen)]


def halves(corpora: Path) -> Rows:
    """Words that begin with the same four segments are of one stem, and stay in one half."""
    held = []
    for path in sorted((corpora / "wikipron").glob("*.tsv")):
        words = split(path)[0][:_MOST_WORDS]
        one, other = ([w for w in words if _half_of(w) == half] for half in (0, 1))
        grammar = learned(one, auto=True, ipa=True)
        laws = test(grammar, _readable(grammar, other)).iloc[grammar.compiled.hard]
        held.append(laws.observed <= _HOLDS * laws.expected)
    yield ["Laws of one half", "That hold in the other", "In the worst lexicon"]
    every = pd.concat(held)
    yield [str(len(every)), f"{every.mean():.1%}", f"{min(own.mean() for own in held):.0%}"]


def _half_of(word: str) -> int:
    return crc32(" ".join(word.split()[:4]).encode()) % 2


_TABLES = {table.__name__: table for table in (shuffles, constants, noise, forms, halves)}


@click.command()
@click.argument("tables", nargs=-1, type=click.Choice(list(_TABLES)))
@click.option("--corpora", required=True, type=click.Path(True, path_type=Path))
def main(tables: Sequence[str], corpora: Path) -> None:
    for name in tables or _TABLES:
        print_table(_TABLES[name](corpora))


if __name__ == "__main__":
    main()
