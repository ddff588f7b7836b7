"""No grammar leaves without clingo's verdict on the text that is saved."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bufia_asp.base import clock, progress
from bufia_asp.learners.learner import Job, Learner
from bufia_asp.proof.verdicts import Verdict, Verdicts

if TYPE_CHECKING:
    from bufia_asp.grammar.compiled import CompiledGrammar

# The search for a missing constraint is the one check that can take exponential time.
# It gets so many seconds, and as many again for each so many constraints.
_SEARCH_SECONDS = 60
_CONSTRAINTS = 50_000


def proved(grammar: "CompiledGrammar", job: Job, learner: Learner) -> "CompiledGrammar":
    """The grammar with its verdicts. It no longer claims what is not proved."""
    from bufia_asp.grammar.index_hints import IndexHints
    from bufia_asp.proof.checker import Checker, parsed

    progress.report(f"writing out {len(grammar):,} constraints for the proof")
    document = parsed(str(grammar), like=grammar)
    checker = Checker(document, job.attestations, IndexHints(), space=job.space)
    proof = checker.verdicts(_SEARCH_SECONDS * (1 + len(grammar) / _CONSTRAINTS))
    refuted = {verdict.claim for verdict in proof if verdict.status == "refuted"}
    if refuted and not refuted <= learner.uncertain_claims(job):
        raise RuntimeError(f"clingo does not confirm the learned grammar:\n{proof}")
    undecided = {verdict.claim for verdict in proof if verdict.status == "undecided"}
    if undecided & {"consistent", "exceptions"}:
        undecided |= {"consistent", "counts"}
    claims = tuple(claim for claim in grammar.claims if claim not in undecided | refuted)
    dropped = {claim: Verdict(claim, "not claimed", "clingo refuted it") for claim in refuted}
    proof = Verdicts(tuple(dropped.get(verdict.claim, verdict) for verdict in proof))
    grammar = replace(grammar, claims=claims, proof=proof)
    return _with_function(grammar, proof) if grammar.model.paired else grammar


def _with_function(grammar: "CompiledGrammar", proof: Verdicts) -> "CompiledGrammar":
    from bufia_asp.languages.function import CLAIM, as_claimed, function_verdict
    from bufia_asp.proof.checker import parsed

    saved = grammar.of(parsed(str(grammar), like=grammar))
    verdict = function_verdict(saved, clock.after(_SEARCH_SECONDS))
    claims = (*grammar.claims, CLAIM) if verdict else grammar.claims
    return replace(grammar, claims=claims, proof=Verdicts((*proof, as_claimed(verdict))))
