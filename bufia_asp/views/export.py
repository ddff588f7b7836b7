"""A grammar in other programs' formats."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

from bufia_asp.base.cells import delimited
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar
from bufia_asp.learners.request import all_options
from bufia_asp.notation.printing import rule_text
from bufia_asp.notation.score_rules import OTHER, ScoreRule
from bufia_asp.representations.registry import MODELS
from bufia_asp.views import latex, openfst, peers
from bufia_asp.views.feature_tables import table_rows

_COLUMNS = "tier constraint classes width size name weight soft observed expected exceptions"


def export(grammar: GrammarLike, format: str, *, only: str | None = None) -> str:
    """The grammar, or the tier named `only`, as text. See docs/reference/outputs.md."""
    grammar = as_grammar(grammar)
    writers: dict[str, Callable[[CompiledGrammar], str]] = {
        "latex": latex.latex,
        "csv": _csv,
        "json": _json,
        "ucla": peers.ucla,
        "ucla-projections": peers.ucla_projections,
        "ucla-features": peers.ucla_features,
        "bufia": partial(peers.bufia, tier_given=only is not None),
        "bufia-features": peers.bufia_features,
        "att": openfst.att,
        "att-symbols": openfst.att_symbols,
    }
    if format not in writers:
        raise BufiaError(f"no format '{format}'; {suggestion(format, writers)}")
    if only is not None:
        tiers = {tier.name or "word": tier for tier in grammar.tiers}
        if only not in tiers:
            raise BufiaError(f"no tier '{only}'; {suggestion(only, tiers)}")
        grammar = replace(grammar, tiers=(tiers[only],))
    return writers[format](grammar)


def _csv(grammar: CompiledGrammar) -> str:
    header = _COLUMNS.split()
    rows = []
    for record in grammar.records():
        record["exceptions"] = "; ".join(record["exceptions"])
        rows.append([record[name] for name in header])
    return delimited([header, *rows])


def _json(grammar: CompiledGrammar) -> str:
    table = grammar.table
    (_, *features), *rows = table_rows(table, "")
    # Every key is there for every grammar, whichever learner or model it has.
    settings = {name: option.default for name, option in all_options().items() if option.recorded}
    for model in MODELS.values():
        settings |= model().record()
    settings |= asdict(grammar.settings) | grammar.transcription.record() | grammar.model.record()
    settings |= {"model": grammar.model.name, "positive": grammar.positive}
    if grammar.learner:
        settings |= {"learner": grammar.learner.name, **grammar.learner.options}
    tiers = []
    for tier in grammar.tiers:
        segments = table.spell(grammar.mask(tier) & ~BOUNDARY_BIT)
        tiers.append({"name": tier.name, "segments": segments, "note": tier.note})
    data = {
        "settings": settings,
        "claims": grammar.claims,
        "model": grammar.model.text or None,
        "segments": {segment: dict(zip(features, row, strict=True)) for segment, *row in rows},
        "tiers": tiers,
        "constraints": list(grammar.records()),
        "score": [_rule_record(rule, table) for rule in grammar.score],
    }
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def _rule_record(rule: ScoreRule, table: FeatureTable) -> dict[str, object]:
    """With its classes as symbols, for programs that do not read the notation."""
    before, tier = rule.environment
    on_tier = table.tier(tier)
    return {
        "rule": rule_text(rule),
        "weight": rule.weight,
        "target": () if rule.target == OTHER else table.spell(table.extension(rule.target)),
        "before": [table.spell(table.extension(bundle) & on_tier) for bundle in before],
        "tier": None if on_tier == table.everything else table.spell(on_tier & ~BOUNDARY_BIT),
    }
