"""What the page says of each constraint, and of the main patterns."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple

from bufia_asp.base import limits
from bufia_asp.drawing.svg import figure_of
from bufia_asp.factors.shapes import links
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.bans import Ban
from bufia_asp.nonce.violating import Example
from bufia_asp.notation.printing import constraint_text
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.views.report.attestation import Attestation, AttestedWords
from bufia_asp.wording.counts import ViolationCounts, qualified
from bufia_asp.wording.glosses import gloss
from bufia_asp.wording.strongest_first import Statement, strongest

# A page lists up to so many exceptions in all, but no fewer than a dozen for each constraint.
_EXCEPTIONS, _FEWEST_EXCEPTIONS = 60_000, 12
_PATTERNS = 10
_REWORDED = 40
# A grammar of no more constraints than this is said in full.
_FEW = 16
# Naming classes takes a search, and nobody reads more sentences than this.
GLOSSED = 1000


class ConstraintRow(NamedTuple):
    number: int
    """From 1, as the commands take it."""
    tier: Tier
    constraint: Constraint
    text: str
    gloss: str
    classes: str
    drawing: str
    example: str
    """A made-up word that violates it."""
    others: list[int]
    """The numbers of the other hard constraints that this word violates."""
    idle: bool
    """Whether no word can violate it."""
    evidence: Attestation
    """From the words if there are any, and else as the grammar records it."""


class Generalization(NamedTuple):
    statement: Statement
    sentence: str
    """Its gloss or what stands in for one, as far as the evidence bears it out."""
    rows: list[ConstraintRow]
    """The constraints that it words."""
    evidence: Attestation

    @property
    def illustration(self) -> ConstraintRow | None:
        """The one whose example breaks the fewest other laws."""
        rows = (row for row in self.rows if row.example)
        return min(rows, key=lambda row: len(row.others), default=None)


def rows_of(
    grammar: CompiledGrammar, lexicon: AttestedWords | None, examples: Mapping[int, Example | None]
) -> list[ConstraintRow]:
    evidence = _evidence([c for _, c in grammar.entries], grammar.bans, lexicon)
    rows = []
    for number, (tier, constraint) in enumerate(grammar.entries):
        text, example = constraint_text(constraint._replace(name="")), examples.get(number)
        is_graph = links(constraint.factor.shape) is None
        sentence = gloss(grammar, tier, constraint) if number < GLOSSED else ""
        row = ConstraintRow(
            number=number + 1,
            tier=tier,
            constraint=constraint,
            text=text,
            gloss=_qualified(sentence, constraint, evidence[number], lexicon),
            classes=grammar.spell(tier, constraint.factor),
            drawing=figure_of(constraint.factor).svg(text) if is_graph else "",
            example=example.word if example else "",
            others=[other + 1 for other in example.others] if example else [],
            idle=number in examples and example is None,
            evidence=evidence[number],
        )
        rows.append(row)
    return rows


def patterns_of(
    grammar: CompiledGrammar, lexicon: AttestedWords | None, rows: Sequence[ConstraintRow]
) -> list[Generalization]:
    """The strongest laws and tendencies, each with the constraints that it stands for."""
    if not grammar.model.strings:
        return []
    most = _PATTERNS if len(rows) > _FEW else None
    if lexicon:
        said = strongest(_worth_rewording(grammar, rows), lexicon.corpus)
    else:
        said = strongest(grammar, None, most)
    bans = [grammar.bans_for(each.tier, [each.constraint], n) for n, each in enumerate(said)]
    evidence = _evidence([each.constraint for each in said], list(chain(*bans)), lexicon)
    own_bans: dict[int, list[Ban]] = {}
    for ban in grammar.bans:
        own_bans.setdefault(ban.constraint + 1, []).append(ban)
    patterns = []
    for number, statement in enumerate(said):
        parts = [
            row
            for row in rows
            if row.tier.name == statement.tier.name
            and row.constraint.soft == statement.constraint.soft
            and _are_among(own_bans.get(row.number, []), bans[number])
        ]
        same = [row for row in parts if _are_among(bans[number], own_bans[row.number])]
        constraint = statement.constraint
        sentence = statement.gloss or _without_a_gloss(constraint)
        sentence = _qualified(sentence, constraint, evidence[number], lexicon)
        patterns.append(Generalization(statement, sentence, same[:1] or parts, evidence[number]))
    patterns.sort(key=lambda pattern: _surplus(pattern.evidence))
    laws = [pattern for pattern in patterns if not pattern.statement.constraint.soft]
    tendencies = [pattern for pattern in patterns if pattern.statement.constraint.soft]
    return laws[:most] + tendencies[:most]


def _without_a_gloss(constraint: Constraint) -> str:
    if constraint.name:
        return constraint.name
    if constraint.soft:
        return f"words tend {'to' if constraint.required else 'not to'} have the pattern below"
    return f"{'every' if constraint.required else 'no'} word has the pattern below"


def _qualified(
    sentence: str, constraint: Constraint, evidence: Attestation, lexicon: AttestedWords | None
) -> str:
    words = len(lexicon.words) if lexicon else 0
    counts = ViolationCounts(evidence.observed, evidence.expected, evidence.words, words)
    return qualified(sentence, constraint.soft, counts)


def _worth_rewording(grammar: CompiledGrammar, rows: Sequence[ConstraintRow]) -> CompiledGrammar:
    """The grammar with just those of its laws and tendencies that are worth rewording."""
    kept: list[ConstraintRow] = []
    for soft in (False, True):
        own = [row for row in rows if row.constraint.soft == soft]
        kept += nsmallest(_REWORDED, own, key=lambda row: _surplus(row.evidence))
    kept.sort(key=lambda row: row.number)
    by_tier = [[row.constraint for row in kept if row.tier is tier] for tier in grammar.tiers]
    return grammar.with_constraints(by_tier)


def _surplus(evidence: Attestation) -> float:
    return 0 if evidence.expected is None else evidence.observed - evidence.expected


def _evidence(
    constraints: Sequence[Constraint], bans: Sequence[Ban], lexicon: AttestedWords | None
) -> list[Attestation]:
    if lexicon:
        share = max(_FEWEST_EXCEPTIONS, _EXCEPTIONS // (len(constraints) or 1))
        return lexicon.against_chance(bans, len(constraints), min(share, limits.LISTED))
    return [Attestation(0, list(c.exceptions), c.observed or 0, c.expected) for c in constraints]


def _are_among(parts: Sequence[Ban], wholes: Sequence[Ban]) -> bool:
    """Whether each of some instances is one of the others, or that with narrower classes."""

    def is_in(part: Ban, whole: Ban) -> bool:
        if (part.shape, part.gaps, part.required) != (whole.shape, whole.gaps, whole.required):
            return False
        if part.placement != whole.placement:
            return False
        return not any(own & ~other for own, other in zip(part.classes, whole.classes, strict=True))

    return bool(parts) and all(any(is_in(part, whole) for whole in wholes) for part in parts)
