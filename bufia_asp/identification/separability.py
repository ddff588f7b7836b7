"""What becomes of an illicit word that no candidate rejects.

clingo guesses a ban that it violates, among all within the limits. A licit word that violates the
ban too joins the question, and clingo guesses again, until one ban stands or none is left.
"""

from collections.abc import Iterator, Sequence

from bufia_asp.base import progress
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.solver import Outcome, numbers, program, solve
from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.shapes import PRECEDENCE
from bufia_asp.factors.words import spell
from bufia_asp.identification.breadth import Limits
from bufia_asp.identification.candidate_pool import CandidateConstraint, CandidatePool
from bufia_asp.identification.examples import Examples
from bufia_asp.index.packed import Classes, TierModel
from bufia_asp.languages.side_facts import word_facts
from bufia_asp.proof.verdicts import Verdict, Verdicts, Witness


class InseparableError(BufiaError):
    """No grammar was found. `proof` is refuted if no bans will do, or undecided if time ran out."""

    def __init__(self, proof: Verdicts) -> None:
        super().__init__(str(proof))
        self.proof = proof

    def __reduce__(self) -> tuple[type["InseparableError"], tuple[Verdicts]]:
        return InseparableError, (self.proof,)


def require_disjoint(examples: Examples) -> None:
    witnesses = []
    for code, origin in examples.illicit.items():
        if code in examples.licit:
            word = spell(code, examples.table)
            text = f"{word}: licit ({examples.licit[code]}) and illicit ({origin})"
            witnesses.append(Witness(text, word=word))
    if witnesses:
        verdict = Verdict("separable", "refuted", "the lists share words", tuple(witnesses))
        raise InseparableError(Verdicts((verdict,)))


def reject(
    code: str, pool: CandidatePool, examples: Examples, limits: Limits, deadline: float
) -> CandidateConstraint:
    """A candidate that rejects this illicit word. If there is none, the error has the proof."""
    models = list(limits.models)
    word = spell(code, pool.table)
    witnesses = [Witness(f"illicit: {word} ({examples.illicit[code]})", word=word)]
    given = [*_limit_facts(limits, code), word_facts("illicit", code)]
    while True:
        progress.report(f"clingo is looking for a ban that rejects {word}")
        atoms, finished = _guess_a_ban(given, deadline)
        if atoms is None:
            raise InseparableError(Verdicts((_verdict(witnesses, finished, limits),)))
        model, classes = _ban(atoms, models)
        holders = [pool.licit.codes[i] for i in members(pool.licit.containing(classes, model))]
        if not holders:
            return pool.add(model, classes)
        # A word that is much like the illicit one rules out many other bans too.
        holder = max(holders, key=lambda other: len(_pairs(other) & _pairs(code)))
        given.append(word_facts(len(witnesses), holder))
        witnesses.append(_witness(holder, model, classes, examples))


def is_inseparable(illicit: str, licit: Sequence[str], limits: Limits, deadline: float) -> bool:
    """Whether clingo found time to agree that no ban rejects this word, and none of those."""
    given = [*_limit_facts(limits, illicit), word_facts("illicit", illicit)]
    given += (word_facts(number, code) for number, code in enumerate(licit))
    atoms, finished = _guess_a_ban(given, deadline)
    if atoms is not None:
        raise RuntimeError("clingo and the automata disagree about what a ban can separate")
    return finished


def _guess_a_ban(given: Sequence[str], deadline: float) -> Outcome:
    encodings = ["violation", "identification/rejecting"]
    return solve(program(encodings, given, ["read/1", "kept/1", "node/2"]), deadline)


def _pairs(code: str) -> set[str]:
    return {code[start : start + 2] for start in range(len(code) - 1)}


def _verdict(witnesses: Sequence[Witness], finished: bool, limits: Limits) -> Verdict:
    if not finished:
        detail = "the time ran out before a constraint was found against this word"
        return Verdict("separable", "undecided", detail, (witnesses[0],))
    detail = "any ban that rejects the first of these words rejects one of the others"
    return Verdict("separable", "refuted", detail, tuple(witnesses), "clingo", limits.described)


def _witness(code: str, model: TierModel, classes: Classes, examples: Examples) -> Witness:
    table = examples.table
    factor = table.spell(classes[0])[0]
    for link, mask in zip(model.links(classes), classes[1:], strict=True):
        factor += (" ... " if link == PRECEDENCE else " ") + table.spell(mask)[0]
    word = spell(code, table)
    text = f"licit: {word} ({examples.licit[code]}) has {factor}"
    if model.tier != table.everything:
        text += f" on the tier {{{' '.join(table.spell(model.tier & ~BOUNDARY_BIT))}}}"
    return Witness(text, factor=factor, word=word)


def _ban(atoms: Sequence[str], models: Sequence[TierModel]) -> tuple[TierModel, Classes]:
    found: dict[str, list[list[int]]] = {"read": [], "kept": [], "node": []}
    for atom in atoms:
        found[atom.partition("(")[0]].append(numbers(atom))
    classes = tuple(1 << symbol for _, symbol in sorted(found["node"]))
    ((number,),) = found["read"]
    if number < len(models):
        return models[number], classes
    return TierModel(sum(1 << symbol for (symbol,) in found["kept"])), classes


def _limit_facts(limits: Limits, code: str) -> Iterator[str]:
    yield f"width({limits.k})."
    for number, model in enumerate(limits.models):
        yield f"model({number})."
        yield from (f"keeps({number},{symbol})." for symbol in members(model.tier))
        if model.relation == PRECEDENCE:
            yield f"gapped({number})."
        if model.anchored:
            yield f"anchored({number})."
    if limits.any_tier:
        number = len(limits.models)
        yield f"model({number}). keeps({number},0)."
        # A symbol that the illicit word lacks can only part the matches in licit words.
        for symbol in members(limits.any_tier):
            kind = "may_keep" if chr(symbol) in code else "keeps"
            yield f"{kind}({number},{symbol})."
