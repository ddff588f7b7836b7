"""Factors and grammars in the notation. grammars/notation.lark reads it back."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY, WB, FeatureTable
from bufia_asp.factors.pair_table import (
    DELETED,
    INSERTED,
    NOTHING,
    UNDERLYING,
    UNSPECIFIED,
    PairTable,
    symbol_of,
)
from bufia_asp.factors.shapes import SLOT, SUCCESSOR, links
from bufia_asp.factors.syllables import SYLLABLE_EDGE, WORD_EDGE_OF, Syllables, Template
from bufia_asp.notation.document import Document
from bufia_asp.notation.score_rules import MOST_RULES, OTHER, Environment, ScoreRule
from bufia_asp.notation.tiers import Constraint, Tier

FORMAT = 3
_LONG_ROW, _BLOCK = 100, 10
_NUMBERS = ("weight", "observed", "expected", "tolerance")
_PLAIN = re.compile(r"[\w@˥-˩\u0300-\u036f][\w@˥-˩\u0300-\u036f-]*")
_PLAIN_PAIR = re.compile(f"{_PLAIN.pattern}|(({_PLAIN.pattern}|∅):({_PLAIN.pattern}|∅))")
_PLAIN_FEATURE = re.compile(r"[^\Wα-ω][\w./]*( [^\Wα-ω][\w./]*)*")


def quote(text: str, plain: re.Pattern[str] = _PLAIN) -> str:
    if plain.fullmatch(text):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'


@lru_cache(maxsize=65536)
def bundle_text(bundle: Bundle) -> str:
    return (bundle.name or _class_text(bundle)) + bundle.index + bundle.repeat


def factor_text(factor: Factor) -> str:
    position = factor.position
    if position and position.illicit:
        return f"illicit {position.part}"
    text = " | ".join(map(_alternative_text, (factor, *factor.others)))
    return f"{text} in {position.part}" if position and position.part else text


def nucleus_text(nucleus: Factor) -> str:
    return f"nucleus {factor_text(nucleus)}"


def break_text(breaks: Bundle) -> str:
    return f"break {bundle_text(breaks)}"


def template_text(template: Template) -> str:
    head = f"{template.where} {template.margin}".strip()
    return (f"*{head}: " if template.exception else f"{head} ") + factor_text(template.factor)


def _alternative_text(factor: Factor) -> str:
    relations = links(factor.shape)
    if relations is None:
        return _graph_text(factor)
    text = ""
    for slot, bundle in enumerate(factor.bundles):
        item = bundle_text(bundle)
        for run in factor.optional:
            item = "(" * (run.start == slot) + item + ")" * (run.stop == slot + 1)
        if slot and relations[slot - 1] != SUCCESSOR:
            gap = factor.gaps[slot - 1] if factor.gaps else ANY
            text += "..." if gap == ANY else f" {bundle_text(gap)}* "
        elif slot and _needs_space(text, item):
            text += " "
        text += item
    return text


def constraint_text(constraint: Constraint) -> str:
    name = f"{quote(constraint.name)}: " if constraint.name else ""
    mark = "require " if constraint.required else "" if constraint.margin else "*"
    return name + mark + factor_text(constraint.factor)


def label_of(tier: Tier, constraint: Constraint) -> str:
    """A constraint with its tier, as results name it."""
    text = constraint_text(constraint)
    return f"{text} on {tier.name}" if tier.name else text


def rule_text(rule: ScoreRule) -> str:
    return _weighted_text(rule) + _environment_text(rule.environment)


def node_names(factor: Factor) -> list[str]:
    """A node goes by its label. Nodes that share one are numbered, and slots are x1, x2 ..."""
    if factor.names:
        return list(factor.names)
    labels = factor.shape.labels
    stems = [label if label.isidentifier() else "x" for label in labels]
    names = []
    for node, stem in enumerate(stems):
        alone = stems.count(stem) == 1
        names.append(stem if alone else f"{stem}{stems[: node + 1].count(stem)}")
    if len(set(names)) < len(names):
        return [f"x{node + 1}" for node in range(len(labels))]
    return names


def grammar_lines(document: Document) -> Iterator[str]:
    yield f"format {FORMAT}"
    if settings := pairs_text(settings_of(document)):
        yield f"settings {settings}"
    if document.learner:
        name, options = document.learner
        yield f"learner {quote(name)} {pairs_text(options)}".strip()
    yield " ".join(["claims", *document.claims])
    if not document.open:
        yield from _table_lines(document.table)
    for line in document.model.text.split("\n")[:-1]:
        yield f"model |{line}"
    for name, bundle in document.classes.items():
        yield f"class {name} = {bundle_text(bundle)}"
    for name, features, levels in document.dimensions.values():
        if levels:
            yield f"scale {name} = {' < '.join(map(bundle_text, levels))}"
        else:
            yield f"group {name} = {' '.join(map(quote, features))}"
    for tier in document.tiers:
        yield ""
        yield from _tier_lines(tier)
    if document.score:
        yield ""
        yield from _score_lines(document.score)


def _score_lines(rules: Sequence[ScoreRule]) -> Iterator[str]:
    """A line for each rule or, if there are very many, for each environment."""
    if len(rules) <= MOST_RULES:
        yield from (f"score {rule_text(rule)}" for rule in rules)
        return
    for environment, alike in groupby(rules, attrgetter("environment")):
        yield f"score {', '.join(map(_weighted_text, alike))}{_environment_text(environment)}"


def _weighted_text(rule: ScoreRule) -> str:
    return f"{rule.weight:+} {rule_item(rule.target)}"


def _environment_text(environment: Environment) -> str:
    if not environment.before:
        return ""
    tier = "" if environment.tier == ANY else f" on {rule_item(environment.tier)}"
    return f" / {' '.join(map(rule_item, environment.before))} _{tier}"


def rule_item(bundle: Bundle) -> str:
    """A segment that is spelled as one of a rule's own words needs quotes."""
    text = bundle_text(bundle)
    return f'"{text}"' if bundle.segments == (text,) and text in ("_", OTHER.name) else text


def _table_lines(table: FeatureTable) -> Iterator[str]:
    if isinstance(table, PairTable):
        yield from _table_lines(table.base)
        yield " ".join(["pairs", *(quote(symbol_of(pair), _PLAIN_PAIR) for pair in table.changes)])
        return
    yield " ".join(["segments", *map(quote, table.segments)])
    for feature, row in zip(table.features, table.rows, strict=True):
        # Reading adds wb as the last feature, so it needs a line only if it stands elsewhere.
        if feature != WB or table.features[-1] != WB:
            yield f"feature {quote(feature)} = {_values_text(row)}"


def _values_text(row: str) -> str:
    """A long row goes in blocks. Otherwise a rich inventory's table would be most of its file."""
    if len(row) <= _LONG_ROW:
        return " ".join(row)
    return " ".join(row[start : start + _BLOCK] for start in range(0, len(row), _BLOCK))


def _tier_lines(tier: Tier) -> Iterator[str]:
    if tier.name:
        yield f"tier {quote(tier.name)} = {bundle_text(tier.bundle)}"
    for bundle, before, after in tier.contexts:
        left, right = ("" if side == ANY else bundle_text(side) for side in (before, after))
        yield "  " + " ".join(filter(None, ["include", bundle_text(bundle), "/", left, "_", right]))
    if tier.note:
        yield f"note {quote(tier.note)}"
    if tier.tuning:
        yield "tuning " + " ".join(map(repr, tier.tuning))
    yield from (f"allow {factor_text(member)}" for member in tier.members)
    if tier.syllables:
        yield from _syllable_lines(tier.syllables, tier.constraints)
    for constraint in tier.constraints:
        if not constraint.margin:
            yield constraint_text(constraint)
            yield from _detail_lines(constraint)


def _syllable_lines(syllables: Syllables, constraints: Sequence[Constraint]) -> Iterator[str]:
    yield from map(nucleus_text, syllables.nuclei)
    if syllables.breaks:
        yield break_text(syllables.breaks)
    for margin in WORD_EDGE_OF:
        own = [template for template in syllables.templates if template.margin == margin]
        details = [line for c in constraints if c.margin == margin for line in _detail_lines(c)]
        yield from map(template_text, own)
        if details and not own:
            yield f"*{margin}: [-{WB}]"  # The details need a line to belong to.
        yield from details


def _detail_lines(constraint: Constraint) -> Iterator[str]:
    if constraint == Constraint(constraint.factor):  # As tens of thousands in a learned grammar.
        return
    details = {name: getattr(constraint, name) for name in _NUMBERS}
    said = [f"{name}={value!r}" for name, value in details.items() if value is not None]
    if constraint.soft:
        said.append("soft=true")
    if not constraint.minimal and not constraint.factor.position:
        said.append("minimal=false")
    if said:
        yield "  with " + " ".join(said)
    if constraint.exceptions:
        yield "  except " + " ".join(map(quote, constraint.exceptions))


def settings_of(document: Document) -> dict[str, Any]:
    """The limits, if it states any, and the settings that are not the defaults."""
    settings: dict[str, Any] = {}
    if document.limited:
        settings = {"k": document.settings.k, "n": document.settings.n}
    settings |= document.settings.changed()
    if document.model.name != SUCCESSOR:
        settings["model"] = document.model.name
    return settings | document.model.changed() | document.transcription.changed()


def pairs_text(values: Mapping[str, Any]) -> str:
    pairs = []
    for name, value in values.items():
        for item in value if isinstance(value, tuple) else [value]:
            text = quote(item) if isinstance(item, str) else str(item).lower()
            pairs.append(f"{name.replace('_', '-')}={text}")
    return " ".join(pairs)


def feature_text(name: str) -> str:
    return quote(name, _PLAIN_FEATURE)


def _class_text(bundle: Bundle) -> str:
    hat = "^" if bundle.complement else ""
    if bundle.segments:
        listed = " ".join(s if s == BOUNDARY else quote(s, _PLAIN_PAIR) for s in bundle.segments)
        return listed if len(bundle.segments) == 1 and not hat else f"{{{hat}{listed}}}"
    if sides := _sides(bundle):
        text = ":".join(sides)
        return f"{{^{text}}}" if hat else text
    literals = [literal[0] + feature_text(literal[1:]) for literal in bundle.literals]
    for variable, feature, opposite in bundle.agreements:
        sign = "-" if opposite else ""
        greek = len(variable) == 1 and "α" <= variable <= "ω"
        literals.append(sign + (variable if greek else f"<{variable}>") + feature_text(feature))
    return f"[{hat}{','.join(literals)}]"


def _sides(bundle: Bundle) -> tuple[str, str] | None:
    """What stands on each side of the colon, if a bundle speaks of more than the surface."""
    features = [literal[1:] for literal in bundle.literals]
    features += [agreement.feature for agreement in bundle.agreements]
    if not any(each.startswith((UNDERLYING, UNSPECIFIED, DELETED)) for each in features):
        return None

    def text(is_below: bool) -> str:
        def own(feature: str) -> bool:
            return feature.startswith((UNDERLYING, UNSPECIFIED)) == is_below

        def plain(feature: str) -> str:
            return feature.removeprefix(UNDERLYING).removeprefix(UNSPECIFIED)

        literals = [
            ("0" if UNSPECIFIED in literal else literal[0]) + plain(literal[1:])
            for literal in bundle.literals
            if own(literal[1:])
        ]
        agreements = [
            a._replace(feature=plain(a.feature)) for a in bundle.agreements if own(a.feature)
        ]
        if f"+{INSERTED if is_below else DELETED}" in bundle.literals:
            return NOTHING
        side = Bundle(tuple(literals), agreements=tuple(agreements))
        return _class_text(side) if side != ANY else ""

    return text(is_below=True), text(is_below=False)


def _needs_space(before: str, item: str) -> bool:
    """Brackets part items well enough, unless what follows one would read as its index."""
    if SYLLABLE_EDGE.name in (before[-1], item[0]) or ":" in before + item:
        return True
    if before[-1] in "]}":
        return item[0] == "_" or unicodedata.decomposition(item[0]).startswith("<sub>")
    return item[0] not in "[{"


def _graph_text(factor: Factor) -> str:
    names = node_names(factor)
    bundles = iter(factor.bundles)
    nodes = []
    for name, label in zip(names, factor.shape.labels, strict=True):
        text = quote(label) if label != SLOT else _slot_text(next(bundles))
        nodes.append(text if name == label else f"{name}: {text}")
    edges = [f"{names[a]} {quote(relation)} {names[b]}" for relation, a, b in factor.shape.edges]
    if not edges:
        return f"({nodes[0]})"
    return f"({', '.join(nodes)} | {', '.join(edges)})"


def _slot_text(bundle: Bundle) -> str:
    # Among nodes a bare name is a label, so a single segment needs its braces.
    text = bundle_text(bundle._replace(index=""))
    return (text if text[0] in "[{" else f"{{{text}}}") + bundle.index
