"""Seeded folds for cross-validation, which keep related words on one side."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bufia_asp.base.cells import delimited
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.saving import write_new_files
from bufia_asp.base.text import FilePath
from bufia_asp.factors.words import Cleaning, Words
from bufia_asp.readers.inputs import WordsLike, as_words
from bufia_asp.readers.numbers import cells_in, with_counts


class Fold(NamedTuple):
    """The words that are not trained on fall into two halves: one to tune on, one to test on."""

    train: Words
    dev: Words
    test: Words


def split(
    words: WordsLike,
    folds: int = 5,
    *,
    seed: int = 0,
    root_end: str | None = None,
    group: str | int | None = None,
) -> list[Fold]:
    """Copies of a word stay together, as do words that agree up to `root_end` or in a column."""
    words = with_counts(as_words(words))
    if root_end and group is not None:
        raise BufiaError("group the words by --root-end or by --group, not both")
    keys = _roots(words, root_end) if group is None else cells_in(words, group)
    groups: dict[str, list[int]] = {}
    for word, key in enumerate(keys):
        groups.setdefault(key, []).append(word)
    if not 2 <= folds <= len(groups) // 2:
        message = (
            f"ask for at least 2 folds, and at most half of the {len(groups):,} groups of words"
        )
        raise BufiaError(message, words.source)
    chance = random.Random(seed)
    halves: list[list[int]] = [[] for _ in range(2 * folds)]
    for key in sorted(sorted(groups), key=lambda _: chance.random()):
        smallest = min(halves, key=len)
        smallest += groups[key]
    pairs = zip(halves[::2], halves[1::2], strict=True)
    return [_fold(words, dev, test) for dev, test in pairs]


def _roots(words: Words, root_end: str | None) -> list[str]:
    """Each word without its spaces, up to the mark after roots if one is named."""
    whole = [spelling.strip("# ").replace(" ", "") for spelling in words.spellings]
    if not root_end:
        return whole
    if not any(root_end in word for word in whole):
        raise BufiaError(f"no word has '{root_end}'; name the mark after roots", words.source)
    return [word.partition(root_end)[0] for word in whole]


def _fold(words: Words, dev: list[int], test: list[int]) -> Fold:
    held_out = {*dev, *test}
    train = [word for word in range(len(words)) if word not in held_out]
    return Fold(words.subset(train), words.subset(sorted(dev)), words.subset(sorted(test)))


def write_folds(folds: list[Fold], folder: FilePath) -> None:
    cleaning = folds[0].train.cleaning
    if cleaning != Cleaning(as_segments=cleaning.as_segments):
        raise BufiaError("split copies words as they are; give --merge and --skip-... to learn")
    files = {Path(folder) / name: text.encode() for name, text in _files(folds)}
    write_new_files(files, "this file holds other words")


def _files(folds: list[Fold]) -> Iterator[tuple[str, str]]:
    for number, fold in enumerate(folds):
        for name, words in fold._asdict().items():
            if words.counts:
                rows = zip(words.spellings, words.counts, strict=True)
                text = delimited([("word", "count"), *rows], "\t")
            else:
                text = "".join(f"{spelling}\n" for spelling in words.spellings)
            yield f"{name}{number}.txt", text
