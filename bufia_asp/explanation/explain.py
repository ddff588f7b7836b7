"""Why a word is rejected, and what a constraint does."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import combinations, islice, product
from typing import Any

from bufia_asp.explanation.shares import (
    PenaltyShare,
    PositionShare,
    penalty_shares,
    position_shares,
    share_lines,
)
from bufia_asp.explanation.show import show
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.claims import read_training
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar, find_constraint
from bufia_asp.grammar.scoring import scored
from bufia_asp.grammar.subfactors import subfactors
from bufia_asp.grammar.syllabifying import spelled_syllables
from bufia_asp.index.violations import all_violations, first_violations
from bufia_asp.languages.alternatives import Alternatives
from bufia_asp.languages.conditions import is_plain
from bufia_asp.languages.cover import items_of
from bufia_asp.nonce.violating import closed, lengths_for
from bufia_asp.notation.printing import constraint_text, factor_text, label_of
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.proof.locating import located
from bufia_asp.proof.verdicts import Witness
from bufia_asp.readers.inputs import WordsLike, one_word
from bufia_asp.readers.phrases import require_no_phrase
from bufia_asp.readers.unknown import require_known
from bufia_asp.stimuli.design import Design
from bufia_asp.stimuli.generate import nonce_words

_SHOWN = 8
_SECONDS = 5
_LITERALS = 3


@dataclass(frozen=True)
class WordExplanation:
    word: str
    accepted: bool
    violations: tuple[Witness, ...]
    structure: tuple[str, ...] = ()
    """Under a word model, the lines of a diagram in which the matches are marked."""
    score: float | None = None
    """If the grammar has score lines. The shares of the positions and penalties add up to it."""
    positions: tuple[PositionShare, ...] = ()
    penalties: tuple[PenaltyShare, ...] = ()
    syllables: str | None = None
    """If the grammar has any. A cluster that has no parse stands in « »."""

    def __str__(self) -> str:
        lines = [f"{self.word}: {'accepted' if self.accepted else 'rejected'}"]
        if self.syllables:
            lines.append(f"  syllables: {self.syllables}")
        for witness in self.violations:
            lines.append("  " + witness.text.replace(f" (line {witness.line})", "", 1))
        if self.structure:
            lines += ["", *self.structure]
        if self.score is not None:
            lines += ["", f"score {self.score:.3f}, of which:"]
            lines += share_lines(self.positions, self.penalties)
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class ConstraintExplanation:
    """A field is None where it needs what was not given, such as words or limits."""

    constraint: str
    weight: float | None
    soft: bool
    classes: str
    exceptions: tuple[str, ...]
    near_misses: dict[str, str | None] | None
    """For each more general factor, a word that contains it, if there is one."""
    alone_rules_out: tuple[str, ...] | None
    same_classes: tuple[str, ...]
    stand_ins: tuple[str, ...] | None
    """Other factors that could take its place, and leave the language as it is."""

    def __str__(self) -> str:
        lines = [self.constraint]
        if self.weight is not None:
            lines.append(f"  weight {self.weight}")
        if self.soft:
            lines.append("  soft: it lowers the score, and rejects nothing")
        alone = self.alone_rules_out
        if alone == ():
            alone = ("no word that was tried",)
        misses = (self.near_misses or {}).items()
        sections = {
            "classes": [self.classes] if self.classes else [],
            "exceptions": self.exceptions,
            "near misses": [f"{factor}  {word or 'is absent too'}" for factor, word in misses],
            "it alone rules out": alone,
            "with the same classes": self.same_classes,
            "could stand in its place": self.stand_ins,
        }
        for title, items in sections.items():
            if items:
                lines += [f"  {title}:", *(f"    {item}" for item in items)]
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def explain_word(grammar: GrammarLike, word: str) -> WordExplanation:
    """What a word violates and where, and what makes up its score."""
    given = as_grammar(grammar)
    corpus = require_known(require_no_phrase(given.read(one_word(word))))
    grammar = given.over(corpus.table).negative
    broken = [grammar.entries[i] for i in all_violations(corpus, grammar.bans).constraints.tolist()]
    witnesses = tuple(located(grammar, corpus, [0], broken))
    accepted = all(constraint.soft for _, constraint in broken)
    structure = tuple(show(given, word).diagram()) if corpus.skeletons else ()
    syllables = next(iter(spelled_syllables(grammar, corpus)), None)
    explanation = WordExplanation(
        corpus.spell(0), accepted, witnesses, structure, syllables=syllables
    )
    if not grammar.score:
        return explanation
    return replace(
        explanation,
        score=float(next(scored(grammar, corpus)).scores[0]),
        positions=tuple(position_shares(grammar, corpus)),
        penalties=tuple(penalty_shares(grammar, corpus)),
    )


def explain_constraint(
    grammar: GrammarLike, constraint: str | int, words: "WordsLike | None" = None
) -> ConstraintExplanation:
    """A constraint, by name, text or number from 1. Near misses come from the training words."""
    grammar = as_grammar(grammar).negative
    corpus = None if words is None else read_training(grammar, words)
    if corpus is not None:
        grammar = grammar.over(corpus.table)
    number = find_constraint(grammar, constraint)
    tier, found = grammar.entries[number]
    misses = None
    if corpus is not None and not found.required:
        misses = dict(near_misses(grammar, tier, found.factor, corpus))
    return ConstraintExplanation(
        constraint=label_of(tier, found),
        weight=found.weight,
        soft=found.soft,
        classes=grammar.spell(tier, found.factor),
        exceptions=found.exceptions,
        near_misses=misses,
        alone_rules_out=None if found.soft else _alone_rules_out(closed(grammar), number),
        same_classes=tuple(islice(_respellings(grammar, tier, found), _SHOWN)),
        stand_ins=_stand_ins(grammar, tier, found),
    )


def near_misses(
    grammar: CompiledGrammar, tier: Tier, factor: Factor, corpus: Corpus
) -> Iterator[tuple[str, str | None]]:
    """Each factor that is one step more general, with the shortest word that contains it."""
    for smaller in subfactors(factor, grammar.model):
        violated = first_violations(corpus, grammar.bans_of(tier, [smaller]))
        words = (violated >= 0).nonzero()[0].tolist()
        shortest = min(words, key=lambda word: len(corpus.words.spellings[word]), default=None)
        yield factor_text(smaller), None if shortest is None else corpus.spell(shortest)


def _alone_rules_out(grammar: CompiledGrammar, number: int) -> tuple[str, ...]:
    request = Design(_SHOWN, lengths_for(grammar, number), violate=[number + 1], seconds=_SECONDS)
    return tuple(sorted((nonce.word for nonce in nonce_words(grammar, request)), key=len))


def _respellings(grammar: CompiledGrammar, tier: Tier, constraint: Constraint) -> Iterator[str]:
    """No data could tell these from the constraint, since they have its classes on the tier."""
    factor = constraint.factor
    if constraint.margin:
        return
    choices = [_spellings(grammar, grammar.mask(tier), bundle) for bundle in factor.bundles]
    for bundles in islice(product(*choices), 1, None):
        respelled = factor._replace(bundles=bundles)
        yield constraint_text(Constraint(respelled, required=constraint.required))


def _spellings(grammar: CompiledGrammar, tier: int, bundle: Bundle) -> list[Bundle]:
    """The bundle, and others with its class on the tier that have no literal to spare."""
    if bundle.variable or not bundle.size:
        return [bundle]
    table = grammar.table
    wanted = table.extension(bundle) & tier
    true = table.literals_true_of(wanted)
    found = [bundle]
    for size in range(1, min(_LITERALS, max(bundle.size, grammar.settings.n)) + 1):
        for literals in combinations(true, size):
            shorter = any(other.literals and {*other.literals} <= {*literals} for other in found)
            if not shorter and table.extension(table.bundle(literals)) & tier == wanted:
                other = table.bundle(literals)
                found.append(other._replace(index=bundle.index, repeat=bundle.repeat))
    return found


def _stand_ins(
    grammar: CompiledGrammar, tier: Tier, constraint: Constraint
) -> tuple[str, ...] | None:
    """The factors that ban every form of the tier that this constraint alone bans."""
    if not (grammar.model.strings and grammar.limited) or constraint.soft:
        return None
    if constraint.factor.position or constraint.factor.others:
        return None
    alternatives = Alternatives(grammar, tier)
    if not all(map(alternatives.measures, grammar.bans_for(tier, [constraint]))):
        return None
    others = [other for other in tier.constraints if other is not constraint and not other.soft]
    their_bans = [ban for ban in grammar.bans_for(tier, others) if is_plain(ban)]
    forms = alternatives.banned
    own_forms = forms.subset((first_violations(forms, their_bans) < 0).nonzero()[0].tolist())
    same = grammar.instances(constraint.factor, alternatives.mask)
    pool = [f for f in alternatives.candidates if grammar.instances(f, alternatives.mask) != same]
    # The constraint itself comes first, so that each of its forms makes an item.
    items = items_of(own_forms, grammar.bans_of(tier, [constraint.factor, *pool]))
    able = sorted(set.intersection(*map(set, items)) - {0}) if items else []
    return tuple(f"*{factor_text(pool[i - 1])}" for i in able[:_SHOWN])
