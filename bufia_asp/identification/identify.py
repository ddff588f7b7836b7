"""From licit and illicit words, or from an informant, to a proved grammar."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias

from bufia_asp.base import clock, progress
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.base.solver import warm_up
from bufia_asp.base.text import plural
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.loading import LanguageLike, TiersLike, as_language, as_tiers
from bufia_asp.identification.breadth import Limits
from bufia_asp.identification.confirming import confirmed
from bufia_asp.identification.examples import Examples, read_examples
from bufia_asp.identification.informants import Informant, informant_of
from bufia_asp.identification.separating import Separation, separate
from bufia_asp.identification.smallest import smallest
from bufia_asp.identification.writing import ClassConstraint, grammar_of
from bufia_asp.index.packed import TierModel
from bufia_asp.notation.tiers import Tier
from bufia_asp.proof.verdicts import Verdicts
from bufia_asp.readers.inputs import FeaturesLike, WordsLike, as_table, as_words, require_words
from bufia_asp.settings import Settings
from bufia_asp.tiers.discovery import discover_tiers

InformantLike: TypeAlias = "LanguageLike | Callable[[str], object]"

_TIER = "tier"
_RELATIONS = {SUCCESSOR: [SUCCESSOR], PRECEDENCE: [PRECEDENCE], _TIER: [SUCCESSOR]}
"""For each model that can be asked for."""


def identify(
    words: "WordsLike | None" = None,
    features: "FeaturesLike | None" = None,
    *,
    illicit: "WordsLike | None" = None,
    label: str | int | None = None,
    informant: "InformantLike | None" = None,
    segments: Iterable[str] = (),
    model: str | None = None,
    tiers: "TiersLike | None" = None,
    k: int = 8,
    n: int = 2,
    seconds: float = 60,
) -> Grammar:
    """The smallest grammar found that accepts the licit words and rejects the illicit ones.

    `words` are licit, or have a column of labels. An `informant` is an acceptor, a grammar, or a
    function that says whether a word is licit; it gets the word with spaces between its segments.
    The result's `proof` says what is proved. If none is found, `InseparableError` says why.
    """
    deadline = clock.after(seconds)
    Settings(k=k, n=n)  # They refuse what is out of range.
    if model is not None and str(model) not in _RELATIONS:
        raise BufiaError(f"no model '{model}'; {suggestion(str(model), _RELATIONS)}")
    if words is None and informant is None:
        raise BufiaError("give the licit words, or an informant")
    warm_up(1)

    listed = None if words is None else require_words(as_words(words))
    others = None if illicit is None else require_words(as_words(illicit))
    judge = informant if informant is None or callable(informant) else as_language(informant)
    if features is not None:
        table = as_table(features, listed)
    elif segments or judge is None or callable(judge):
        table = FeatureTable.of(dict.fromkeys(segments))
    else:
        table = judge.table
    examples = read_examples(listed, others, label, table, may_be_all_licit=judge is not None)
    table = examples.table
    if not table.segments:
        raise BufiaError("name the informant's segments, or give some words or a feature table")

    named = {table.tier(tier.bundle): tier for tier in as_tiers(tiers, table)} if tiers else {}
    limits = _limits(table, model, named, k, n)
    if judge is None:
        found = separate(examples, limits, _likely_tiers(examples, limits), deadline)
        grammar, verdicts = _grammar(found, named), []
    else:
        teacher = informant_of(judge, table)
        grammar, found = _taught(examples, teacher, limits, named, deadline)
        verdicts = teacher.verdicts(grammar, deadline)
    fewest = smallest(found.choice, found.pool, deadline)
    proof = (*confirmed(grammar, examples), fewest, *verdicts)
    return Grammar(replace(grammar, proof=Verdicts(proof)))


def _grammar(found: Separation, named: Mapping[int, Tier]) -> CompiledGrammar:
    """The metrical constraints come first. A note on their tier says them in words."""
    chosen = sorted(
        found.choice.constraints, key=lambda c: (not c.required, c.size, c.model, c.classes)
    )
    candidates = [(kind.name, candidate) for kind, candidate in found.metrical]
    candidates += [("", candidate) for candidate in chosen]
    constraints = [ClassConstraint(c.model, c.classes, c.required, name) for name, c in candidates]
    grammar = grammar_of(constraints, found.pool.table, named)
    first, *others = grammar.tiers
    notes = [f"{kind.name}: {kind.statement}" for kind, _ in found.metrical]
    return replace(grammar, tiers=(first.noting(notes), *others))


def _limits(
    table: FeatureTable, model: str | None, named: Mapping[int, Tier], k: int, n: int
) -> Limits:
    relations = _RELATIONS[model] if model else [SUCCESSOR, PRECEDENCE]
    described = f"bans of width up to {k}, by {' or '.join(relations)}"
    masks = list(named) or [table.everything]
    models = tuple(TierModel(mask, relation) for relation in relations for mask in masks)
    if named:
        return Limits(models, 0, k, n, f"{described}, on the given tiers")
    if model in (None, _TIER):
        return Limits(models, table.everything, k, n, f"{described}, on any tiers")
    return Limits(models, 0, k, n, described)


def _likely_tiers(examples: Examples, limits: Limits) -> list[int]:
    """With features, the licit words alone show tiers of many constraints, each seldom violated."""
    if examples.table.bare or not limits.any_tier or not examples.licit:
        return []
    licit = Corpus.of_codes(list(examples.licit), examples.table)
    return list(discover_tiers(licit, Settings(n=limits.n)))


def _taught(
    examples: Examples,
    informant: Informant,
    limits: Limits,
    named: Mapping[int, Tier],
    deadline: float,
) -> tuple[CompiledGrammar, Separation]:
    """Feed the grammar's mistakes back, until it makes none or the time is up."""
    informant.require_agreement(examples)
    advice = informant.advice(deadline)
    if advice.needs_more and {SUCCESSOR, PRECEDENCE} <= {each.relation for each in limits.models}:
        limits = limits.anchored()
    cores = [informant.core(code) for code in examples.illicit]
    suggested = _likely_tiers(examples, limits) + informant.teach(examples, cores + advice.words)
    used: list[int] = []
    while True:
        tiers = advice.tiers + used + suggested
        found = separate(examples, limits, tiers, deadline, informed=True)
        grammar = _grammar(found, named)
        progress.report(f"asking the informant about {plural(len(grammar), 'constraint')}")
        mistakes = informant.mistakes(grammar, examples, deadline)
        if not mistakes or clock.is_past(deadline):
            return grammar, found
        used = [constraint.model.tier for constraint in found.choice.constraints]
        suggested = informant.teach(examples, mistakes)
