"""A grammar in the formats of the UCLA learner and of the published BUFIA programs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.conjunctions import spellings
from bufia_asp.factors.features import WB, FeatureTable
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR, links
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.notation.foreign import DEFAULT, SOFT
from bufia_asp.notation.printing import bundle_text, constraint_text
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.views.feature_tables import table_rows

_NAME = re.compile(r'[^-+\s\[\],^"%<=:()][^+\s\[\],^"%<=:()]*')
_UCLA_BOUNDARY = "word_boundary"


def ucla(grammar: CompiledGrammar) -> str:
    """That learner only weighs, so a soft constraint is marked in the column for remarks."""
    _require_plain(grammar, "ucla")
    if not grammar.settings.boundaries:
        raise _refusal("ucla", "its words always have boundaries")
    ucla_projections(grammar)  # This refuses a tier that the other file could not describe.
    lines = []
    for tier, constraint in grammar.entries:
        if any(PRECEDENCE in (links(each.shape) or ()) for each in constraint.factor.alternatives):
            raise _refusal("ucla", f"{constraint_text(constraint)} has a gap")
        weight = 1 if constraint.weight is None else constraint.weight
        if not weight and not constraint.soft:
            raise _refusal("ucla", f"{constraint_text(constraint)} rejects words, at weight 0")
        cells = [f"(tier={_projection(grammar, tier)})", repr(weight)]
        if constraint.soft:
            cells.append(SOFT)
        for text in _factors(grammar, tier, constraint, "ucla"):
            lines.append("\t".join([f"*{text}", *cells]) + "\n")
    return "".join(lines)


def ucla_features(grammar: CompiledGrammar) -> str:
    return _verbatim(table_rows(grammar.table, ""), "\t", "ucla-features")


def ucla_projections(grammar: CompiledGrammar) -> str:
    _require_plain(grammar, "ucla")
    table, lines = grammar.table, []
    features = ", ".join(_feature(name, "ucla") for name in table.features)
    for tier in grammar.tiers:
        name = _projection(grammar, tier)
        if name != DEFAULT:
            literals = _literals(table, tier.bundle, table.literals[f"-{WB}"], "ucla")
            width = max((c.factor.width for c in tier.constraints), default=grammar.settings.k)
            lines.append(f"{name} {literals} : {features}  Grams: {width}\n")
    return "".join(lines)


def bufia(grammar: CompiledGrammar, tier_given: bool) -> str:
    """Those programs take the tier and the model as options, so a file has one of each."""
    _require_plain(grammar, "bufia")
    tier = grammar.tiers[0]
    if len(grammar.tiers) > 1 or (_projection(grammar, tier) != DEFAULT and not tier_given):
        raise _refusal("bufia", "a file names no tiers, so export each with --only TIER")
    factors = [each for c in tier.constraints for each in c.factor.alternatives]
    if len({link for factor in factors for link in links(factor.shape) or ()}) > 1:
        raise _refusal("bufia", f"a file has {SUCCESSOR} or {PRECEDENCE}, not both")
    if any(c.soft for c in tier.constraints):
        raise _refusal("bufia", "it has no soft constraints")
    return "".join(
        f"{text}\n" for c in tier.constraints for text in _factors(grammar, tier, c, "bufia")
    )


def bufia_features(grammar: CompiledGrammar) -> str:
    """Those programs have a column for each segment."""
    return _verbatim(zip(*table_rows(grammar.table, ""), strict=True), ",", "bufia-features")


def _verbatim(rows: Iterable[Sequence[str]], delimiter: str, kind: str) -> str:
    """Those programs cut a line at each delimiter, so a quotation mark would join the symbol."""
    lines = []
    for row in rows:
        for cell in row:
            if delimiter in cell:
                raise _refusal(kind, f"'{cell}' cannot be a name there")
        lines.append(delimiter.join(row) + "\n")
    return "".join(lines)


def _factors(
    grammar: CompiledGrammar, tier: Tier, constraint: Constraint, kind: str
) -> Iterator[str]:
    mask = grammar.mask(tier)
    distinct = {
        classes: instance
        for instance in constraint.factor.instances(grammar.table)
        for classes in grammar.instances(instance, mask)
    }
    for instance in distinct.values():
        yield "".join(_bracketed(grammar.table, bundle, mask, kind) for bundle in instance.bundles)


def _bracketed(table: FeatureTable, bundle: Bundle, tier: int, kind: str) -> str:
    if kind == "ucla" and bundle.complement and not bundle.segments:
        return f"[^{_literals(table, bundle._replace(complement=False), tier, kind)}]"
    return f"[{_literals(table, bundle, tier, kind)}]"


def _literals(table: FeatureTable, bundle: Bundle, tier: int, kind: str) -> str:
    """A class by its features, which is the only way that those programs know."""
    literals = bundle.literals
    if bundle.segments or bundle.complement:
        spelling = next(spellings(table, table.extension(bundle) & tier, tier), None)
        if spelling is None:
            raise _refusal(kind, f"no features pick out {bundle_text(bundle)}")
        literals = spelling.literals
    return ",".join(literal[0] + _feature(literal[1:], kind) for literal in literals)


def _feature(name: str, kind: str) -> str:
    if not _NAME.fullmatch(name):
        raise _refusal(kind, f"'{name}' cannot be a name there")
    return _UCLA_BOUNDARY if (name, kind) == (WB, "ucla") else name


def _projection(grammar: CompiledGrammar, tier: Tier) -> str:
    """A tier's name, or one like it that those programs can take."""
    if set(grammar.table.spell(grammar.mask(tier))).issuperset(grammar.table.segments):
        return DEFAULT
    name = re.sub(r"\W", "_", tier.name)
    if tier.name.isidentifier() and tier.name != DEFAULT:
        return name
    return f"{name}_{grammar.tiers.index(tier)}"


def _require_plain(grammar: CompiledGrammar, kind: str) -> None:
    if not grammar.model.strings or grammar.positive or grammar.open:
        raise _refusal(kind, "it holds only constraints on strings, over a feature table")
    for tier, constraint in grammar.entries:
        if tier.syllables:
            raise _refusal(kind, "it has no syllables")
        if tier.contexts:
            raise _refusal(kind, f"the members of tier {tier.name} depend on their neighbours")
        bundles = (bundle for each in constraint.factor.alternatives for bundle in each.bundles)
        if constraint.required or any(bundle.repeat for bundle in bundles):
            raise _refusal(kind, f"{constraint_text(constraint)} is no ban on a fixed sequence")


def _refusal(kind: str, reason: str) -> BufiaError:
    return BufiaError(f"the {kind} format cannot express this grammar: {reason}; json can")
