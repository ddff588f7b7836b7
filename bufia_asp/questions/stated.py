"""Hypotheses as a user states them: a grammar, its file, or constraints typed as text."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.base.text import FilePath, tidy
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import SUCCESSOR
from bufia_asp.factors.syllables import WORD_EDGE_OF
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.grammar.check import unused_symbols
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.loading import GrammarLike, TiersLike, load, tier_lines
from bufia_asp.notation.literals import NeedsTable
from bufia_asp.notation.statements import parse_lines
from bufia_asp.notation.syntax import Line, lines_of
from bufia_asp.notation.tiers import Tier
from bufia_asp.readers.inputs import FeaturesLike, as_table
from bufia_asp.readers.ipa_table import table_for
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.corpora import symbols_of
from bufia_asp.representations.model import Model
from bufia_asp.representations.registry import as_model
from bufia_asp.tiers.discovery import named_tiers

Hypotheses: TypeAlias = GrammarLike | Sequence[str]

_TYPED = re.compile(r"[*∗\[]|(^|:)\s*require\s")


def grammar_of(
    hypotheses: Hypotheses,
    lists: Sequence[Words],
    features: "FeaturesLike | None",
    tier: TiersLike | None,
    transcription: Transcription,
    model: FilePath | None,
    terms: GrammarLike | None = None,
) -> CompiledGrammar:
    """The hypotheses as a grammar that can read these lists. Typed ones may borrow `terms`."""
    if terms is not None:
        typed = [hypotheses] if isinstance(hypotheses, str) else hypotheses
        tiers = [tier] if isinstance(tier, str) else tier or [""]
        if not isinstance(typed, Sequence) or not isinstance(tiers, Sequence) or tiers[1:]:
            raise BufiaError("with --grammar, give constraints as text, and at most one --tier")
        lender = grammar_of(terms, lists, features, None, transcription, model)
        return in_terms_of(lender, typed, tidy(tiers[0]).strip())
    if isinstance(hypotheses, Grammar):
        hypotheses = hypotheses.compiled
    path = _file_of(hypotheses)
    if features is None and transcription.ipa:
        own = hypotheses
        if path is not None:
            with suppress(NeedsTable):
                own = load(path, tiers=tier, model=model).compiled
        if isinstance(own, CompiledGrammar) and not own.open and not own.table.bare:
            # A grammar with its own table knows whether its words are in the IPA.
            asked = replace(transcription, ipa=False).changed()
            return replace(own, transcription=replace(own.transcription, **asked))

    word_model = as_model(model or SUCCESSOR, {})
    transcription = word_model.reading(transcription)
    table = _table(lists, features, transcription, word_model)
    if isinstance(hypotheses, CompiledGrammar):
        grammar = hypotheses
    elif path is not None:
        grammar = load(path, table, tiers=tier, model=model).compiled
    else:
        assert isinstance(hypotheses, Sequence)
        grammar = _parsed(hypotheses, table, tier, word_model if model else None)
    return replace(grammar, transcription=transcription) if transcription.changed() else grammar


def in_terms_of(grammar: CompiledGrammar, typed: Sequence[str], tier: str) -> CompiledGrammar:
    """Typed constraints alone, with a grammar's table, classes, tiers and syllables.

    `tier` is one of the grammar's, or a class with or without a name. Without it, it is the word.
    """
    own = _tier_for(grammar, tier)._replace(constraints=(), members=())
    stated = _read_on(grammar, own, lines_of(tidy("\n".join(typed)), "the constraint"))

    # A margin's constraint is among them if a template for that margin was typed.
    changed = {
        margin
        for margin in WORD_EDGE_OF
        if _templates_for(margin, stated.syllable_tier) > _templates_for(margin, own)
    }
    return stated.with_constraints(
        [[c for c in t.constraints if not c.margin or c.margin in changed] for t in stated.tiers]
    )


def _read_on(grammar: CompiledGrammar, tier: Tier, lines: list[Line]) -> CompiledGrammar:
    above = lines_of(str(replace(grammar, tiers=(tier,), score=())), "the grammar")
    return CompiledGrammar.of(parse_lines(above + lines, None if grammar.open else grammar.table))


def _tier_for(grammar: CompiledGrammar, text: str) -> Tier:
    """The grammar's own tier, if it has this one."""
    tiers = {"": Tier()} | {tier.name: tier for tier in grammar.tiers}
    if text in tiers:
        return tiers[text]
    if text.isidentifier() and text not in (*grammar.classes, "C", "V"):
        known = suggestion(text, filter(None, tiers))
        raise BufiaError(f"no tier '{text}'; {known}; for a new one, give its class")
    defining = _read_on(grammar, Tier(), tier_lines([text if "=" in text else f"_={text}"]))
    new = defining.tiers[-1]
    mask = defining.mask(new)
    if "=" not in text:
        new = new._replace(name=named_tiers(defining.table, {mask: ""})[0].name)
    own = tiers.get(new.name, new)
    if defining.mask(own) != mask or own.contexts:
        raise BufiaError(f"the grammar has another tier '{new.name}'; give this one a new NAME=")
    return own


def _templates_for(margin: str, tier: Tier | None) -> int:
    templates = tier.syllables.templates if tier and tier.syllables else ()
    return sum(template.margin == margin for template in templates)


def require_classes(grammar: CompiledGrammar, corpora: Sequence[Corpus]) -> None:
    """With no features, C and V are taken for segments, and a ban on them would seem to hold."""
    for name in ("C", "V"):
        if all(name in unused_symbols(grammar, corpus) for corpus in corpora):
            message = f"no word has the symbol '{name}'; for the class, add --ipa or --features"
            raise BufiaError(message)


def _file_of(hypotheses: Hypotheses) -> FilePath | None:
    if isinstance(hypotheses, os.PathLike):
        return hypotheses
    if not isinstance(hypotheses, str):
        return None
    if os.access(hypotheses, os.F_OK):
        return hypotheses
    if not _TYPED.search(hypotheses):
        message = "cannot read it: there is no such file, and a constraint begins with *"
        raise BufiaError(message, hypotheses)
    return None


def _table(
    lists: Sequence[Words],
    features: "FeaturesLike | None",
    transcription: Transcription,
    model: Model,
) -> FeatureTable | None:
    """One table for the symbols of all the lists, if they have features."""
    if features is None and not transcription.ipa:
        return None
    words, *others = [
        model.bare(symbols_of(each, model, transcription, ask=features is None)) for each in lists
    ]
    for other in others:
        spellings = [*words.spellings, *other.spellings]
        words = Words(spellings, "the two lists", spaced=words.spaced, cleaning=words.cleaning)
    return table_for(words) if features is None else as_table(features, words)


def _parsed(
    typed: Sequence[str], table: FeatureTable | None, tier: TiersLike | None, model: Model | None
) -> CompiledGrammar:
    text = typed if isinstance(typed, str) else "\n".join(typed)
    tiers = tier_lines(tier) if tier else []
    if len(tiers) > 1:
        raise BufiaError("give one tier; for several, write a grammar file")
    lines = tiers + lines_of(tidy(text), "the constraint")
    return CompiledGrammar.of(parse_lines(lines, table, model=model))
