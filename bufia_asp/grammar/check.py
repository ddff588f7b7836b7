"""Each word's verdict, score and violations."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bufia_asp.base.text import listed
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.language import Language
from bufia_asp.grammar.loading import LanguageLike, as_language
from bufia_asp.grammar.measuring import measured
from bufia_asp.grammar.scoring import Scored, scored
from bufia_asp.grammar.syllabifying import spelled_syllables
from bufia_asp.ipa.letters import look_alike
from bufia_asp.readers.inputs import WordsLike, as_words
from bufia_asp.readers.sheets import cell_text

if TYPE_CHECKING:
    import pandas as pd

Texts = NDArray[np.object_]
COLUMNS = ("word", "accepted", "score", "violated")


def check(
    grammar: LanguageLike, words: WordsLike, *, lexicon: "WordsLike | None" = None, ngram: int = 2
) -> "pd.DataFrame":
    """A row for each word: `word`, `accepted`, `score` (higher is better) and `violated`.

    A grammar with syllables adds `syllables`, in which « » marks a cluster that has no parse.
    With a `lexicon` of real words, the score takes in the word's neighbours, and further columns
    give its log probability by n-grams, its neighbourhood density and its distance from them.
    The other columns of the word list follow, and a frame's rows keep their index.
    """
    import pandas as pd

    language = as_language(grammar)
    corpus = language.read(as_words(words, every_row=True, paired=language.model.paired))
    labels = _labels(language, corpus)
    parts = list(scored(language, corpus))
    cells = (
        list(corpus.words.typed),
        np.concatenate([np.zeros(0, bool), *(part.accepted for part in parts)]),
        np.concatenate([np.zeros(0), *(part.scores for part in parts)]),
        [text for part in parts for text in _violated(part, corpus, labels)],
    )
    columns: dict[str, Any] = dict(zip(COLUMNS, cells, strict=True))
    if syllables := spelled_syllables(language, corpus):
        columns["syllables"] = syllables
    if lexicon is not None:
        columns |= measured(language, corpus, columns["score"], lexicon, ngram)
    frame = pd.DataFrame(columns | other_columns(corpus, list(columns)))
    if corpus.words.entries:
        frame = _by_phrase(frame, corpus.words.entries, list(columns)[len(COLUMNS) :])
    if isinstance(words, pd.DataFrame):
        rows = [corpus.words.line(word) - 2 for word in frame.index]  # The header counts as line 1.
        own = words.iloc[rows].set_axis([cell_text(name) for name in words.columns], axis=1)
        frame.index = own.index
        for name, shown in zip(corpus.words.columns, frame.columns[len(columns) :], strict=True):
            if name in own.columns:
                frame[shown] = own[name].array  # Numbers stay numbers.
    else:
        frame = frame.reset_index(drop=True)
    frame.attrs["summary"] = _summary(language, corpus, frame)
    return frame


def _by_phrase(
    frame: "pd.DataFrame", entries: Sequence[int], measures: Sequence[str]
) -> "pd.DataFrame":
    """A phrase keeps one row, with the violations and the summed scores of its words.

    The other measures are those of single words, so it has none.
    """
    phrases = np.array(entries)
    firsts = np.flatnonzero(np.diff(phrases, prepend=-1))
    violated = list(frame["violated"])
    labels = (
        dict.fromkeys(label for text in violated[start:end] for label in text.split("; ") if label)
        for start, end in pairwise([*firsts, len(frame)])
    )
    is_one_word = np.diff(firsts, append=len(frame)) == 1
    cells = {name: np.where(is_one_word, frame[name].iloc[firsts], np.nan) for name in measures}
    if "syllables" in measures:
        cells["syllables"] = frame["syllables"].groupby(phrases).agg(" # ".join).to_numpy()
    return frame.iloc[firsts].assign(
        **cells,
        accepted=np.logical_and.reduceat(frame["accepted"].to_numpy(), firsts),
        score=np.add.reduceat(frame["score"].to_numpy(), firsts),
        violated=["; ".join(own) for own in labels],
    )


def _summary(language: Language, corpus: Corpus, frame: "pd.DataFrame") -> str:
    summary = f"accepted {int(frame.accepted.sum()):,} of {len(frame):,} words"
    if corpus.unknown:
        summary += f"; {len(corpus.unknown):,} with unknown symbols"
    if unused := unused_symbols(language, corpus):
        summary += f"\nno word has {listed(unused)}, which the grammar takes for segments; "
        summary += "for a class, add a class line or --features"
    return summary


def unused_symbols(language: Language, corpus: Corpus) -> list[str]:
    """Those that a grammar with no table names, and that no word has. One may be a class."""
    if not language.open:
        return []
    text = "".join(corpus.codes)
    numbers = corpus.table.numbers
    return [symbol for symbol in language.table.segments if chr(numbers[symbol]) not in text]


def other_columns(corpus: Corpus, ours: Sequence[str] = COLUMNS) -> dict[str, Sequence[str]]:
    """The list's own columns, under names that differ from ours."""
    others: dict[str, Sequence[str]] = {}
    for name, cells in corpus.words.columns.items():
        shown = f"column_{name}" if name.isdecimal() else name
        while shown in ours or shown in others:
            shown = f"given_{shown}"
        others[shown] = cells
    return others


def _labels(language: Language, corpus: Corpus) -> Texts:
    """Each constraint's label as the first of a cell, and as a later one."""
    labels = language.over(corpus.table).negative.labels
    return np.array([text for label in labels for text in (label, f"; {label}")], object)


def _violated(part: Scored, corpus: Corpus, labels: Texts) -> list[str]:
    """For each word, the labels of what it violates. One join for all is far quicker than many."""
    words, constraints, _ = part.violations
    ends = np.cumsum(np.bincount(words, minlength=len(part.words)) + 1) - 1
    pieces = np.full(len(words) + len(part.words), "\n", dtype=object)
    is_later = np.diff(words, prepend=-1) == 0
    # Before a violation stand all the earlier ones, and a line end for each earlier word.
    pieces[np.arange(len(words)) + words] = labels[2 * constraints + is_later]
    for word in np.flatnonzero(np.isnan(part.scores)).tolist():
        symbols = dict.fromkeys(corpus.unknown[part.words[word]])
        unknown = "; ".join(_unknown(symbol, corpus) for symbol in symbols)
        pieces[ends[word]] = (unknown or f"unreadable: {corpus.faults[part.words[word]]}") + "\n"
    return "".join(pieces.tolist()).split("\n")[:-1]


def _unknown(symbol: str, corpus: Corpus) -> str:
    twin = look_alike(symbol, corpus.table.segments)
    hint = f" (the table has '{twin}')" if twin else ""
    return f"unknown symbol '{symbol}'{hint}"
