"""A few aligned lines about a grammar, for a terminal."""

from bufia_asp.base.text import aligned, plural
from bufia_asp.factors.bundles import EDGE, Bundle
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.notation.printing import constraint_text, factor_text, label_of
from bufia_asp.notation.tiers import Tier
from bufia_asp.views.feature_tables import twins_text
from bufia_asp.wording.glosses import gloss
from bufia_asp.wording.strongest_first import Statement, statements
from bufia_asp.wording.syllable_glosses import syllable_lines

_ROWS = 12
_WIDTH = 110


def summary(grammar: CompiledGrammar, corpus: Corpus | None = None) -> str:
    """The strongest constraints in plain words, and the verdicts."""
    lines = [_tier_line(grammar, tier) for tier in grammar.tiers if tier.name or tier.note]
    for tier in grammar.tiers:
        lines += _member_lines(grammar, tier)
    if of_syllables := list(syllable_lines(grammar)):
        lines += ["syllables", *(f"  {each.text}  {each.gloss}".rstrip() for each in of_syllables)]
    if grammar.model.paired and any(tier.note for tier in grammar.tiers):
        lines.append(f"stated in {plural(len(grammar), 'constraint')}")
    elif not grammar.model.strings:
        lines += _structure_lines(grammar)
    elif grammar.entries or not grammar.positive:
        lines += _constraint_lines(grammar, corpus)
    if twins := twins_text(grammar.table):
        lines.append(twins)
    if grammar.proof is not None:
        lines += [
            str(v) for v in grammar.proof if v.status != "not claimed" or v.claim == "function"
        ]
    return "\n".join(lines)


def sentences(grammar: CompiledGrammar) -> str:
    """A small grammar in words, as it is written. The notes speak for the named constraints."""
    lines = [note for tier in grammar.tiers for note in tier.notes]
    unnamed = [(tier, each) for tier, each in grammar.entries if not each.name]
    for tier, constraint in unnamed[:_ROWS]:
        lines.append(f"{label_of(tier, constraint)}  {gloss(grammar, tier, constraint)}".rstrip())
    return "\n".join([*lines, *_more(len(unnamed))])


def _cut(line: str) -> str:
    return line if len(line) <= _WIDTH else line[: _WIDTH - 1] + "…"


def _more(count: int) -> list[str]:
    return [f"  and {count - _ROWS:,} more"] if count > _ROWS else []


def _tier_line(grammar: CompiledGrammar, tier: Tier) -> str:
    if not tier.name:
        return "\n".join(tier.notes)
    segments = " ".join(grammar.table.spell(grammar.mask(tier) & ~BOUNDARY_BIT))
    line = _cut(f"tier {tier.name} {{{segments}}}")
    return "\n  ".join([line, *tier.notes])


def _member_lines(grammar: CompiledGrammar, tier: Tier) -> list[str]:
    """What a positive grammar allows on a tier."""
    if not tier.members:
        return []
    title = plural(len(tier.members), "member")
    if tier.name:
        title += f" on {tier.name}"
    rows = [("allow " + factor_text(f), grammar.spell(tier, f)) for f in tier.members[:_ROWS]]
    return [title, *map(_cut, aligned(rows, "  ")), *_more(len(tier.members))]


def _structure_lines(grammar: CompiledGrammar) -> list[str]:
    """Factors that are no strings have no gloss, and stand in the order of the search."""
    constraints = [constraint for _, constraint in grammar.entries]
    rows = [f"  {constraint_text(constraint)}" for constraint in constraints[:_ROWS]]
    return [plural(len(constraints), "constraint"), *rows, *_more(len(constraints))]


def _constraint_lines(grammar: CompiledGrammar, corpus: Corpus | None) -> list[str]:
    said = statements(grammar, corpus, _ROWS)
    soft = sum(constraint.soft for _, constraint in grammar.entries)
    hard = len(grammar.entries) - soft
    counted = any(constraint.expected is not None for _, constraint in grammar.entries)
    if counted or soft:
        lines = [_title(plural(hard, "law"), hard)]
    else:
        lines = [_title(plural(hard, "constraint"), hard, "the strongest, reworded")]
    lines += _statement_lines([each for each in said if not each.constraint.soft])
    if soft:
        lines.append(_title("1 tendency" if soft == 1 else f"{soft:,} tendencies", soft))
        lines += _statement_lines([each for each in said if each.constraint.soft])
    return lines


def _title(counted: str, count: int, shown: str = "the strongest") -> str:
    return f"{counted}; {shown}:" if count > _ROWS else counted


def _statement_lines(said: list[Statement]) -> list[str]:
    """Two lines for each: the constraint with its gloss, and its counts with its classes."""
    lines = []
    for tier, constraint, text, sentence, classes in said:
        if tier.name:
            text += f" on {tier.name}"
        counts = []
        if constraint.observed or constraint.expected is not None:
            counts.append(f"observed {constraint.observed or 0:,}")
        if constraint.expected is not None:
            counts.append(f"expected {constraint.expected:,.0f}")
        lines.append(f"  {text}  {sentence}".rstrip())
        if all(map(_is_one_symbol, constraint.factor.bundles)):
            classes = ""
        details = "  ".join(filter(None, [", ".join(counts), classes]))
        if details:
            lines.append(_cut(f"      {details}"))
    return lines


def _is_one_symbol(bundle: Bundle) -> bool:
    """Whether a bundle is its own spelling out."""
    if bundle.complement:
        return False
    return len(bundle.segments) == 1 or bundle.literals == EDGE.literals
