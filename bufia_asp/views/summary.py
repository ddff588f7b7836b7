"""A few aligned lines about a grammar, for a terminal."""

from typing import TYPE_CHECKING

from bufia_asp.base.cells import delimited
from bufia_asp.base.text import aligned, plural
from bufia_asp.factors.features import FeatureTable
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.printing import factor_text
from bufia_asp.grammar.tiers import Tier

if TYPE_CHECKING:
    import pandas as pd

_ROWS = 24
_WIDTH = 110


def summary(grammar: Grammar) -> str:
    lines = []
    for tier in grammar.tiers:
        lines += _tier_lines(grammar, tier, max(5, _ROWS // len(grammar.tiers)))
    if twins := _twins(grammar.table):
        lines.append(twins)
    if grammar.proof is not None:
        lines += [f"clingo: {verdict}" for verdict in grammar.proof]
    return "\n".join(lines)


def table_summary(table: FeatureTable) -> str:
    counts = (
        f"{plural(len(table.segments), 'segment')}, {plural(len(table.features) - 1, 'feature')}"
    )
    blank = [
        s for i, s in enumerate(table.segments) if all(row[i] == "0" for row in table.rows[:-1])
    ]
    unknown = f"panphon lacks these; fill in their rows: {' '.join(blank)}" * bool(blank)
    return "\n".join(filter(None, [counts, _twins(table), unknown]))


def _twins(table: FeatureTable) -> str:
    groups = "; ".join(" ".join(group) for group in table.twins())
    return f"no feature tells these apart: {groups}" * bool(groups)


def _tier_lines(grammar: Grammar, tier: Tier, most: int) -> list[str]:
    count = len(tier.members) + len(tier.constraints)
    title = plural(count, "member" if tier.members else "constraint")
    if tier.name:
        segments = " ".join(grammar.table.spell(grammar.mask(tier) & ~1))
        title = f"tier {tier.name} {{{segments}}}: {title}"
    rows = [("allow " + factor_text(f), grammar.spell(tier, f)) for f in tier.members[:most]]
    for constraint in tier.constraints[:most]:
        seen = f"({constraint.observed:,} seen)  " if constraint.observed else ""
        mark = "soft  " * constraint.soft
        rows.append(
            (
                "*" + factor_text(constraint.factor),
                mark + seen + grammar.spell(tier, constraint.factor),
            )
        )
    lines = [title, *[f"  {tier.note}"] * bool(tier.note), *aligned(rows, "  ")]
    lines += [f"  and {count - most:,} more"] * (count > most)
    long = _WIDTH if grammar.settings.strings else 1000
    return [line if len(line) <= long else line[: long - 1] + "…" for line in lines]


def replication_text(table: "pd.DataFrame", as_csv: bool) -> str:
    """Our figures beside the paper's. A missing one is an empty cell."""
    digits = {"factors": ".0f", "precision": ".3f", "recall": ".3f", "F1": ".3f", "illegal": ".3f"}

    def cell(column: str, value: str | float) -> str:
        if isinstance(value, str) or value != value:
            return value if isinstance(value, str) else ""
        return format(value, "g" if column.startswith("paper") else digits.get(column, ".2f"))

    rows = [[*map(cell, table.columns, row)] for row in table.itertuples(index=False)]
    rows.insert(0, list(table.columns))
    return delimited(rows) if as_csv else "\n".join(aligned(rows)) + "\n"
