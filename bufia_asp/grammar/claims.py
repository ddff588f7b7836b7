"""Handing a grammar and its training words to the checker."""

from bufia_asp.base import clock
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.index_hints import IndexHints
from bufia_asp.proof.attestations import Attestations
from bufia_asp.proof.checker import Checker, is_counted
from bufia_asp.proof.verdicts import Verdicts
from bufia_asp.readers.inputs import WordsLike, as_words, require_words
from bufia_asp.readers.numbers import with_counts
from bufia_asp.readers.unknown import require_known


def verdicts_on(grammar: CompiledGrammar, corpus: Corpus, seconds: float) -> Verdicts:
    """Whether what the grammar claims is true of these words."""
    return checker_of(grammar, corpus, clock.after(seconds)).verdicts()


def checker_of(grammar: CompiledGrammar, corpus: Corpus, deadline: float) -> Checker:
    if not {"consistent", "counts"} & set(grammar.claims):
        grammar = grammar.claiming(grammar.claims)
    attestations = Attestations(corpus, grammar.settings.boundaries)
    return Checker(grammar.over(corpus.table), attestations, IndexHints(), deadline)


def read_training(grammar: CompiledGrammar, words: WordsLike) -> Corpus:
    listed = require_words(as_words(words, paired=grammar.model.paired))
    return require_known(grammar.read(with_counts(listed) if is_counted(grammar) else listed))
