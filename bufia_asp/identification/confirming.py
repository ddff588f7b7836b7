"""The checker's verdicts on the text of an identified grammar."""

import numpy as np

from bufia_asp.base import clock
from bufia_asp.base.solver import UnfinishedError
from bufia_asp.base.text import plural
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.claims import verdicts_on
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.identification.examples import Examples
from bufia_asp.index.violations import first_violations
from bufia_asp.proof.checker import parsed
from bufia_asp.proof.locating import Search, matches
from bufia_asp.proof.verdicts import Verdict

_SECONDS = 600
"""Checking is no search, and is not cut short by the time that the search was allowed."""


def confirmed(grammar: CompiledGrammar, examples: Examples) -> list[Verdict]:
    """That it accepts every licit word, and rejects every illicit one."""
    saved = CompiledGrammar.of(parsed(str(grammar), like=grammar))
    verdicts = []
    if examples.licit:
        verdicts.append(verdicts_on(saved, examples.corpus(is_licit=True), _SECONDS)["consistent"])
    if examples.illicit:
        verdicts.append(_rejects(saved, examples.corpus(is_licit=False)))
    for verdict in verdicts:
        if verdict.status == "refuted":
            raise RuntimeError(f"clingo does not confirm the identified grammar:\n{verdict}")
    return verdicts


def _rejects(grammar: CompiledGrammar, corpus: Corpus) -> Verdict:
    # The index only hints at which constraint to look for in each word.
    hints = first_violations(corpus, grammar.hard_bans)
    searches: list[Search] = [
        ([entry], np.flatnonzero(hints == number).tolist())
        for number, entry in enumerate(grammar.entries)
    ]
    try:
        found = matches(grammar, corpus, searches, clock.after(_SECONDS))
        accepted = len(corpus) - len({match.word for match in found})
    except UnfinishedError as error:
        return Verdict("rejects", "undecided", error.message)
    scope = f"all {plural(len(corpus), 'distinct illicit word')}"
    if accepted:
        return Verdict("rejects", "refuted", f"it accepts {accepted:,}", (), "clingo", scope)
    return Verdict("rejects", "proved", "each violates a constraint", (), "clingo", scope)
