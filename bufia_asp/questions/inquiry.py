"""A grammar's violations in some word lists, beside those that the null model expects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import FilePath
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.check import other_columns
from bufia_asp.grammar.claims import read_training
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import GrammarLike, TiersLike
from bufia_asp.index.arrays import Floats
from bufia_asp.index.violations import all_violations
from bufia_asp.notation.tiers import Constraint
from bufia_asp.questions.stated import Hypotheses, grammar_of, require_classes
from bufia_asp.readers.inputs import FeaturesLike, WordsLike, as_words, require_words
from bufia_asp.readers.numbers import cells_in, with_counts, with_lemma
from bufia_asp.readers.transcription import Transcription
from bufia_asp.statistics.null_model import NullDistribution, NullModel
from bufia_asp.statistics.significance import SMALLEST_P, adjusted, differences, significance
from bufia_asp.statistics.weighing import fitted_weights

Row = dict[str, Any]

_MOST_GROUPS = 200


class Answer(NamedTuple):
    rows: list[Row]
    methods: list[str]
    """For each group of words, what counted as evidence."""


class _Measured(NamedTuple):
    rows: list[Row]
    counts: NullDistribution
    p: Floats
    method: str


@dataclass(frozen=True)
class Inquiry:
    """A grammar, and the lists that it is held against.

    Counts are of tokens, as in a grammar's file. Ratios are of the counts among the witnesses.
    """

    grammar: CompiledGrammar
    corpora: Sequence[Corpus]

    @classmethod
    def of(
        cls,
        hypotheses: Hypotheses,
        lists: Sequence[WordsLike],
        features: "FeaturesLike | None",
        tier: TiersLike | None,
        transcription: Transcription,
        model: FilePath | None = None,
        lemma: str | int | None = None,
        terms: GrammarLike | None = None,
    ) -> "Inquiry":
        listed = [with_counts(with_lemma(require_words(as_words(words)), lemma)) for words in lists]
        grammar = grammar_of(hypotheses, listed, features, tier, transcription, model, terms)
        corpora = [read_training(grammar, words) for words in listed]
        require_classes(grammar, corpora)
        return cls(grammar, corpora)

    def answer(self, by: str | int | None, weights: bool) -> Answer:
        """With several groups, the constraints on which they differ most come first."""
        if not self.grammar.negative.entries:
            raise BufiaError("there is no constraint to test; write one such as '*[+voice]#'")
        groups = self._groups(by)
        tables = [self._measured(corpus, weights) for corpus in groups.values()]
        all_rows = [row for table in tables for row in table.rows]
        corrected = adjusted(np.concatenate([table.p for table in tables]))
        for row, p in zip(all_rows, corrected, strict=True):
            row["p_adjusted"] = rounded(p)
        if len(groups) == 1 and by is None:
            return Answer(all_rows, [tables[0].method])

        differ = differences([table.counts for table in tables])
        rows = []
        for number in np.argsort(differ, kind="stable").tolist():
            differs = rounded(max(differ[number], SMALLEST_P))
            for name, table in zip(groups, tables, strict=True):
                row = table.rows[number]
                first = {"constraint": row["constraint"], "group": name, "differs": differs}
                rows.append(first | row)
        methods = [f"{name}: {table.method}" for name, table in zip(groups, tables, strict=True)]
        return Answer(rows, methods)

    def exception_columns(self, by: str | int | None) -> dict[str, list[Any]]:
        """Column by column, since a broad constraint has most of a lexicon for exceptions."""
        parts = []
        for name, corpus in self._groups(by).items():
            grammar = self.grammar.over(corpus.table).negative
            breaking = _breaking(grammar, corpus)
            words = list(chain(*breaking))
            labels = [grammar.labels[number] for number, own in enumerate(breaking) for _ in own]
            part: dict[str, list[Any]] = {"constraint": labels}
            if name:
                part["group"] = [name] * len(words)
            typed = corpus.words.typed
            part["word"] = [typed[word] for word in words]
            part["segments"] = list(map(corpus.spell, words))
            part["line"] = list(map(corpus.words.line, words))
            for column, cells in other_columns(corpus, [*part, "group"]).items():
                part[column] = [cells[word] for word in words]
            parts.append(part)
        return {
            column: [cell for p in parts for cell in p.get(column, [None] * len(p["word"]))]
            for column in dict.fromkeys(chain(*parts))
        }

    def weighed(self) -> CompiledGrammar:
        """A constraint that the words violate is soft. If they prefer to, its weight is 0."""
        corpus = self.corpora[0]
        grammar = self.grammar.over(corpus.table).negative
        null = NullModel.of(corpus, grammar.model, grammar.settings)
        weights = fitted_weights(null, grammar.bans, len(grammar.entries)).tolist()
        observed = _observed(grammar, corpus)
        weighted = (
            Constraint(
                constraint.factor,
                constraint.name,
                weight=round(max(0.0, weights[number]), 2),
                soft=constraint.soft or bool(observed[number]),
                required=constraint.required,
            )
            for number, (_, constraint) in enumerate(grammar.entries)
        )
        return replace(grammar.with_entries(weighted), score=()).claiming([])

    def _groups(self, by: str | int | None) -> dict[str, Corpus]:
        groups = {}
        for number, corpus in enumerate(self.corpora, 1):
            name = ""
            if len(self.corpora) > 1:
                distinct = self.corpora[0].words.source != self.corpora[1].words.source
                name = corpus.words.source if distinct else f"list {number}"
            if by is None:
                groups[name] = corpus
                continue
            members: dict[str, list[int]] = {}
            for word, cell in enumerate(cells_in(corpus.words, by)):
                members.setdefault(cell or "(blank)", []).append(word)
            if len(members) > _MOST_GROUPS:
                message = (
                    f"column {by} has {len(members):,} values, and the limit is {_MOST_GROUPS}"
                )
                raise BufiaError(f"{message}; name another, or use --where", corpus.words.source)
            for value, words in members.items():
                groups[f"{name} {value}".strip()] = corpus.subset(words)
        return groups

    def _measured(self, corpus: Corpus, weights: bool) -> _Measured:
        grammar = self.grammar.over(corpus.table).negative
        null = NullModel.of(corpus, grammar.model, grammar.settings)
        bans, constraints = grammar.bans, len(grammar.entries)
        fitted = fitted_weights(null, bans, constraints).round(2).tolist() if weights else []
        observed = _observed(grammar, corpus, corpus.words.counts)
        counts = null.distribution(bans, constraints)
        ratio, low, high, p = significance(counts)
        breaking, cited = _breaking(grammar, corpus), _citations(corpus)
        rows = []
        for number, keeps in enumerate(counts.keeps):
            row: Row = {
                "constraint": grammar.labels[number],
                "observed": int(observed[number]),
                "expected": round(float(counts.in_tokens[number]), 1),
                "witnesses": len(null.words),
                "witnesses_observed": int(counts.observed[number]),
                "witnesses_expected": round(float(counts.expected[number]), 1),
                "ratio": rounded(ratio[number]),
                "low": rounded(low[number]),
                "high": rounded(high[number]),
                "p": rounded(p[number]),
                "p_adjusted": None,  # It depends on the other groups too.
            }
            if weights:
                row["weight"] = fitted[number]
            row["chance_keeps"] = keeps
            row["exceptions"] = "; ".join(dict.fromkeys(cited[word] for word in breaking[number]))
            rows.append(row)
        return _Measured(rows, counts, p, null.witnesses.method)


def _observed(grammar: CompiledGrammar, corpus: Corpus, frequencies: Sequence[int] = ()) -> Floats:
    """How often each constraint is violated."""
    return all_violations(corpus, grammar.bans).totals(len(grammar.entries), frequencies)


def _breaking(grammar: CompiledGrammar, corpus: Corpus) -> list[list[int]]:
    """For each constraint, the words that violate it."""
    found = all_violations(corpus, grammar.bans)
    return [words.tolist() for words in found.violators(len(grammar.entries))]


def _citations(corpus: Corpus) -> list[str]:
    """Each word as typed, with its spelling, its gloss and whatever else its row holds."""
    cited = []
    for word, *cells in zip(corpus.words.typed, *corpus.words.columns.values(), strict=True):
        beside = ", ".join(filter(None, cells))
        cited.append(f"{word} ({beside})" if beside else word)
    return cited


def rounded(number: float) -> float:
    return float(f"{number:.3g}")
