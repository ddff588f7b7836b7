"""Whether a language is strictly local, strictly piecewise or tier-based, with checked evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from bufia_asp.base import clock, progress
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.base.solver import warm_up
from bufia_asp.base.text import FilePath, plural
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.language import Language
from bufia_asp.grammar.loading import LanguageLike, as_language, with_symbols
from bufia_asp.identification.breadth import Limits
from bufia_asp.identification.class_grammar import grammar_in_class, opened
from bufia_asp.identification.separability import is_inseparable
from bufia_asp.index.packed import TierModel
from bufia_asp.index.subsets import TooLarge
from bufia_asp.languages.alphabets import covers_all_words, simplest
from bufia_asp.languages.compare import compare
from bufia_asp.proof.checker import parsed
from bufia_asp.proof.verdicts import Verdict, Verdicts
from bufia_asp.subregular.evidence import ClassDecision
from bufia_asp.subregular.local import strictly_local
from bufia_asp.subregular.piecewise import strictly_piecewise
from bufia_asp.subregular.regular import RegularLanguage
from bufia_asp.subregular.tier_based import tier_based

if TYPE_CHECKING:
    import pandas as pd

_RELATIONS = {"SL": SUCCESSOR, "SP": PRECEDENCE, "TSL": SUCCESSOR}
_PROVER = "automata, confirmed by clingo"


@dataclass(frozen=True)
class Membership:
    """Whether a language is in one class. True when it is proved to be."""

    name: str
    proof: Verdicts
    k: int | None = None
    """The least width. None if it is not in the class, or that is undecided."""
    tier: tuple[str, ...] = ()
    grammar: Grammar | None = None
    evidence: tuple[str, ...] = ()
    """The words which show that no smaller width will do, or none at all."""

    def __bool__(self) -> bool:
        return self.k is not None and bool(self.proof)

    def record(self) -> dict[str, Any]:
        is_decided = self.k is not None or bool(self.evidence)
        return {
            "class": self.name,
            "k": self.k,
            "tier": " ".join(self.tier),
            "member": self.k is not None if is_decided else None,
            "status": self.proof.status,
            "evidence": "; ".join(self.evidence),
        }


@dataclass(frozen=True)
class Classification:
    """A `Membership` for each of `"SL"`, `"SP"` and `"TSL"`."""

    memberships: tuple[Membership, ...]

    def __iter__(self) -> Iterator[Membership]:
        return iter(self.memberships)

    def __getitem__(self, name: str) -> Membership:
        if name not in _RELATIONS:
            raise BufiaError(f"no class '{name}'; {suggestion(name, _RELATIONS)}")
        return next(each for each in self if each.name == name)

    @property
    def grammar(self) -> Grammar | None:
        """The one of least width among those that are proved equal, and then the first."""
        proved = [each for each in self if each.grammar and each.grammar.proof]
        return min(proved, key=lambda each: each.k or 0).grammar if proved else None

    @property
    def proof(self) -> Verdicts:
        return Verdicts(tuple(verdict for each in self for verdict in each.proof))

    def __str__(self) -> str:
        return str(self.proof)

    def to_dict(self) -> dict[str, Any]:
        classes = [each.record() | {"tier": list(each.tier)} for each in self]
        return {"classes": classes, **self.proof.to_dict()}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame([each.record() for each in self])
        return frame.astype({"k": "Int64", "member": "boolean"})

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(index=False)


def classify(
    language: LanguageLike, *, seconds: float = 60, symbols: FilePath | None = None
) -> Classification:
    """The least width of a grammar or an acceptor in each class, or why no width will do.

    `symbols` is the symbol table of an acceptor's file.
    """
    deadline = clock.after(seconds)
    warm_up(1)
    [language] = with_symbols([language], symbols)
    given = as_language(language)
    if isinstance(given, CompiledGrammar):
        simplest(given).require_strings("classify")
    decisions: dict[str, ClassDecision] = {}
    try:
        regular = RegularLanguage(given, clock.share(deadline, 1 / 2))
        decisions["SL"] = strictly_local(regular.automaton)
        decisions["TSL"] = tier_based(regular.automaton, decisions["SL"])
        decisions["SP"] = strictly_piecewise(regular.automaton)
    except TooLarge:
        if not decisions:
            return Classification(tuple(map(_undecided, _RELATIONS)))
    prover = _MembershipProver(given, regular, deadline)
    return Classification(
        tuple(
            prover.membership(name, decisions[name]) if name in decisions else _undecided(name)
            for name in _RELATIONS
        )
    )


def _undecided(name: str) -> Membership:
    verdict = Verdict(name, "undecided", "the language's automaton is past the limits")
    return Membership(name, Verdicts((verdict,)))


class _MembershipProver:
    """Turns what the automaton shows into clingo's verdicts on the language as it was given."""

    def __init__(self, given: Language, regular: RegularLanguage, deadline: float) -> None:
        self.given = given
        self.regular = regular
        self.deadline = deadline
        self._grammars: dict[tuple[TierModel, int | None], Grammar | None] = {}

    def membership(self, name: str, decision: ClassDecision) -> Membership:
        progress.report(f"clingo is checking the answer for {name}")
        regular, k = self.regular, decision.k
        model = TierModel(
            regular.mask(decision.tier or regular.automaton.columns), _RELATIONS[name]
        )
        verdicts, grammar = [], None
        if k is not None:
            if (model, k) not in self._grammars:
                self._grammars[model, k] = self._grammar(decision, model)
            grammar = self._grammars[model, k]
            verdicts.append(_upper_bound(f"{name} at width {k}", grammar))
        if decision.salience:
            verdicts.append(self._least_tier(decision))
        if decision.examples:
            verdicts.append(self._lower_bound(name, decision, model))
        tier = regular.table.spell(model.tier & ~BOUNDARY_BIT) if decision.tier and k else ()
        evidence = tuple(regular.witness(each).text for each in decision.examples)
        return Membership(name, Verdicts(tuple(verdicts)), k, tier, grammar, evidence)

    def _grammar(self, decision: ClassDecision, model: TierModel) -> Grammar | None:
        try:
            grammar = grammar_in_class(self.regular, decision, model)
        except TooLarge:
            return None
        if self.given.open and covers_all_words(self.given):
            grammar = opened(grammar, self.given.table)
        saved = CompiledGrammar.of(parsed(str(grammar), like=grammar))
        until = clock.share(self.deadline, 4 / 5)  # The other verdicts are quick.
        comparison = compare(saved, self.given, seconds=max(0, clock.left(until)))
        if comparison.status == "refuted":
            raise RuntimeError(f"the grammar in the class has another language:\n{comparison}")
        return Grammar(replace(grammar, proof=comparison))

    def _least_tier(self, decision: ClassDecision) -> Verdict:
        detail = "in each pair, one segment changes the verdict"
        is_checked = self.regular.confirms(decision.salience, self.deadline)
        witnesses = tuple(map(self.regular.witness, decision.salience))
        verdict = Verdict("TSL on no smaller tier", "proved", detail, witnesses, _PROVER)
        return verdict if is_checked else _unchecked(verdict)

    def _lower_bound(self, name: str, decision: ClassDecision, model: TierModel) -> Verdict:
        regular, examples = self.regular, decision.examples
        illicit, *licit = (regular.code(each.word) for each in examples)
        is_checked = regular.confirms(examples, self.deadline)
        claim = f"not {name} at " + (f"width {decision.k - 1}" if decision.k else "any width")
        if examples[0].loop:
            detail = "suffix substitution fails, however often the loop is repeated"
        else:
            detail = "any such ban that rejects the illicit word rejects a licit one"
            # No ban that the word violates is wider than it is. At width 1, tiers add nothing.
            width = decision.k - 1 if decision.k else len(illicit)
            model = model if width > 1 else model._replace(tier=regular.table.everything)
            limits = Limits((model,), any_tier=0, k=width, n=1, described="")
            is_checked = is_checked and is_inseparable(illicit, licit, limits, self.deadline)
        witnesses = tuple(map(regular.witness, examples))
        verdict = Verdict(claim, "proved", detail, witnesses, _PROVER)
        return verdict if is_checked else _unchecked(verdict)


def _upper_bound(claim: str, grammar: Grammar | None) -> Verdict:
    if grammar is None or grammar.proof is None:
        return Verdict(claim, "unchecked", "the automaton says so, but its grammar is too large")
    detail = f"a grammar of {plural(len(grammar), 'constraint')} has the same language"
    first, _ = grammar.proof
    verdict = Verdict(claim, "proved", detail, (), "clingo", first.scope)
    return verdict if grammar.proof else _unchecked(verdict)


def _unchecked(verdict: Verdict) -> Verdict:
    detail = f"{verdict.detail}, but clingo could not check that within the limits"
    return replace(verdict, status="unchecked", detail=detail, prover="", scope="")
