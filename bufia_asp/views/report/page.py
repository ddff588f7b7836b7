"""Gathering what the page says, and what its scripts need."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from bufia_asp.base import progress
from bufia_asp.base.solver import WORKERS, warm_up
from bufia_asp.drawing.svg import key_to
from bufia_asp.factors.variables import reach
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.claims import read_training, verdicts_on
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar
from bufia_asp.nonce.model_examples import model_examples
from bufia_asp.nonce.violating import Example, NaturalExamples
from bufia_asp.notation.printing import factor_text, pairs_text, settings_of
from bufia_asp.notation.tiers import Tier
from bufia_asp.proof.verdicts import Verdicts
from bufia_asp.questions import charts
from bufia_asp.questions.describe import Finding, findings
from bufia_asp.readers.inputs import WordsLike
from bufia_asp.views.feature_tables import table_rows
from bufia_asp.views.report.attestation import AttestedWords, commonest_segments, marginal_segments
from bufia_asp.views.report.banned_clusters import banned_clusters
from bufia_asp.views.report.constraints import GLOSSED, patterns_of, rows_of
from bufia_asp.views.report.layers import layers
from bufia_asp.views.report.machines import PageClasses, machines
from bufia_asp.views.report.pair_maps import PairMaps
from bufia_asp.views.report.rendering import templates
from bufia_asp.views.report.respelling import spelling_tables
from bufia_asp.views.report.search_index import search_index
from bufia_asp.wording.syllable_glosses import syllable_lines

_SECONDS_FOR_EXAMPLES = 2


def report(
    grammar: GrammarLike,
    words: "WordsLike | None" = None,
    *,
    title: str = "A phonotactic grammar",
    seconds: float = 60,
) -> str:
    """The page, as HTML. The training words add the description, the counts and the proof."""
    if words is None:
        grammar = as_grammar(grammar)
        return _page(title, grammar.proof, contents(grammar, None))
    warm_up(WORKERS)
    grammar = as_grammar(grammar)
    corpus = read_training(grammar, words)
    grammar = grammar.over(corpus.table)
    # The proof mostly waits for clingo's processes, so the rest is gathered meanwhile.
    with ThreadPoolExecutor(1) as thread:
        gathering = thread.submit(contents, grammar, corpus)
        gathering.add_done_callback(lambda _: progress.report("proving the grammar's claims"))
        return _page(title, verdicts_on(grammar, corpus, seconds), gathering.result())


def contents(grammar: CompiledGrammar, corpus: Corpus | None) -> dict[str, Any]:
    """All but the proof. `data` goes to the page's scripts."""
    negative, table = grammar.negative, grammar.table
    lexicon = AttestedWords(corpus) if corpus else None
    words = lexicon.words if lexicon else None
    classes = PageClasses(table)
    data: dict[str, Any] = {"symbols": table.symbols, "counted": words is not None, "maps": []}
    data["search"] = search_index(negative, classes)
    made: Mapping[int, Example | None] = {}
    described: list[Finding] = []
    banned = {}
    if not grammar.model.strings:
        made = model_examples(negative, words, _SECONDS_FOR_EXAMPLES)
    elif table.segments:
        examples = NaturalExamples(negative, words, marginal_segments(table, lexicon))
        made = examples.of_constraints()
        maps = PairMaps(negative, lexicon, examples)
        data["maps"] = [maps.of(tier) for tier in _mapped_tiers(negative)]
        data["word"] = machines(negative, classes)
        commonest = commonest_segments(table, lexicon)
        data["spelling"] = spelling_tables(grammar, commonest, classes)
        described = findings(grammar, words) if words else []
        banned = banned_clusters(negative, described, commonest)
    data["classes"] = classes.written()
    rows = rows_of(negative, lexicon, made)
    data["exceptions"] = [row.evidence.first for row in rows]
    cited = lexicon.citations(chain(*data["exceptions"])) if lexicon else {}
    data["citations"] = list(cited.items())
    return {
        "grammar": grammar,
        "settings": pairs_text(settings_of(grammar)),
        "segments": charts.phonetic_order(table),
        "rare": [table.symbols[symbol] for symbol in marginal_segments(table, lexicon)],
        "glossed": GLOSSED,
        "word_count": len(words) if words else None,
        "found": _by_section(described),
        "banned": banned,
        "features": table_rows(table, "segment"),
        "named_classes": [
            (name, table.spell(reach(b, table))) for name, b in grammar.classes.items()
        ],
        "key": key_to([row.constraint.factor.shape for row in rows if row.drawing]),
        "chart_names": [*charts.CHARTS, "marginal segments"],
        "chart_columns": [column.replace("_", " ") for column in charts.COLUMNS],
        "patterns": patterns_of(negative, lexicon, rows),
        "syllable_lines": list(syllable_lines(grammar)),
        "rows": rows,
        "tiers": [_about(grammar, tier, corpus) for tier in grammar.tiers],
        "data": data,
    }


def _mapped_tiers(grammar: CompiledGrammar) -> list[Tier]:
    """The word itself, and each tier that leaves some segments out wherever they stand."""
    whole = grammar.mask(Tier())
    return [
        Tier(),
        *(t for t in grammar.tiers if not t.contexts and grammar.mask(t) not in (whole, 0)),
    ]


def _by_section(described: list[Finding]) -> dict[str, list[Finding]]:
    found: dict[str, list[Finding]] = {}
    for finding in described:
        found.setdefault(finding.section, []).append(finding)
    return found


def _about(grammar: CompiledGrammar, tier: Tier, corpus: Corpus | None) -> dict[str, Any]:
    def spelt(mask: int) -> list[str]:
        inside = grammar.table.spell(mask)
        return [segment for segment in charts.phonetic_order(grammar.table) if segment in inside]

    return {
        "name": tier.name,
        "note": tier.note,
        "whole": grammar.always(tier) == grammar.mask(Tier()),
        "segments": spelt(grammar.always(tier)),
        "sometimes": spelt(grammar.mask(tier) & ~grammar.always(tier)),
        "members": [(factor_text(member), grammar.spell(tier, member)) for member in tier.members],
        "layers": layers(grammar, tier, corpus),
        "tuning": tier.tuning,
    }


def _page(title: str, verdicts: Verdicts | None, gathered: dict[str, Any]) -> str:
    return templates().get_template("page.html").render(title=title, verdicts=verdicts, **gathered)
