"""Recording which training words violate a constraint, and how often."""

import numpy as np

from bufia_asp.base import limits
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.index.violations import all_violations


def with_exceptions(grammar: Grammar, corpus: Corpus) -> Grammar:
    """Counts are exact. The lists stop at a limit, which is low for soft constraints."""
    firsts = {corpus.key(word): word for word in reversed(range(len(corpus)))}
    types = corpus.subset([firsts[key] for key in corpus.types])
    words, numbers, counts = all_violations(types, grammar.bans)
    frequency = np.fromiter(corpus.types.values(), np.int64, len(types))
    totals = np.bincount(numbers, counts * frequency[words], len(grammar.entries))
    order = np.argsort(numbers, kind="stable")
    groups = np.split(words[order], np.searchsorted(numbers[order], range(1, len(totals))))
    recorded = (
        c._replace(
            observed=int(total) if total or c.expected is not None else None,
            exceptions=tuple(
                map(
                    types.spell,
                    group[: limits.LISTED_IF_SOFT if c.soft else limits.LISTED].tolist(),
                )
            ),
        )
        for (_, c), total, group in zip(grammar.entries, totals, groups, strict=False)
    )
    return grammar.with_constraints(
        [[next(recorded) for _ in t.constraints] for t in grammar.tiers]
    )
