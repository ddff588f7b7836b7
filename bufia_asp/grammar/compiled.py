"""A grammar as the package works with it: what its text says, and the bans that follow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY, BOUNDARY_BIT, WB, FeatureTable
from bufia_asp.factors.shapes import string
from bufia_asp.factors.syllables import SYLLABLE_EDGE, Syllables
from bufia_asp.factors.variables import reach
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.language import Language
from bufia_asp.grammar.licensing import unlicensed
from bufia_asp.index.bans import Ban
from bufia_asp.index.placements import placement_of
from bufia_asp.index.scanner import LazyAutomaton
from bufia_asp.index.violations import all_violations
from bufia_asp.notation.document import CLAIMS, Document
from bufia_asp.notation.printing import (
    break_text,
    constraint_text,
    factor_text,
    grammar_lines,
    label_of,
    nucleus_text,
    template_text,
)
from bufia_asp.notation.tiers import Constraint, Context, Tier
from bufia_asp.proof.verdicts import Verdicts
from bufia_asp.readers.inputs import one_word

_SPELLED = 4


@dataclass(frozen=True, repr=False)
class CompiledGrammar(Language):
    """Constraints by tier, with all that is needed to apply them. `str()` gives its file."""

    proof: Verdicts | None = field(default=None, compare=False)
    """What clingo confirmed when it was learned. A file does not keep this."""
    training: Corpus | None = field(default=None, compare=False)
    """The words that it was just learned from. Nor does a file keep these."""

    def __len__(self) -> int:
        return sum(len(tier.constraints) + len(tier.members) for tier in self.tiers)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return "\n".join(grammar_lines(self)) + "\n"

    def __getstate__(self) -> dict[str, Any]:
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        return state | {"training": None}

    def records(self) -> Iterator[dict[str, Any]]:
        """The lines of syllables come first. The first of a margin has the counts of them all."""
        for tier in self.tiers:
            if tier.syllables:
                yield from self._syllable_records(tier, tier.syllables)
            for member in tier.members:
                yield self._record(tier, Constraint(member), "allow " + factor_text(member))
            for constraint in tier.constraints:
                if not constraint.margin:
                    text = constraint_text(constraint._replace(name=""))
                    yield self._record(tier, constraint, text)

    def _syllable_records(self, tier: Tier, syllables: Syllables) -> Iterator[dict[str, Any]]:
        for nucleus in syllables.nuclei:
            yield self._record(tier, Constraint(nucleus), nucleus_text(nucleus))
        if breaks := syllables.breaks:
            factor = Factor(string(1), (breaks,))
            yield self._record(tier, Constraint(factor), break_text(breaks))
        details = {each.margin: each for each in tier.constraints if each.margin}
        for template in syllables.templates:
            own = details.pop(template.margin, Constraint(template.factor))
            yield self._record(tier, own._replace(factor=template.factor), template_text(template))

    def _record(self, tier: Tier, constraint: Constraint, text: str) -> dict[str, Any]:
        factor = constraint.factor
        return {
            "tier": tier.name,
            "constraint": text,
            "classes": self.spell(tier, factor),
            "width": factor.width,
            "size": factor.size,
            "name": constraint.name,
            "weight": constraint.weight,
            "soft": constraint.soft,
            "observed": constraint.observed,
            "expected": constraint.expected,
            "exceptions": list(constraint.exceptions),
        }

    def accepts(self, word: str | Sequence[str]) -> bool:
        """Whether a word, as text or as segments, is licit. One with an unknown symbol is not."""
        segments = word
        if isinstance(word, str):
            segments = word.removeprefix(BOUNDARY).removesuffix(BOUNDARY).split()
        if segments and self._read_as_written.issuperset(segments):
            return self._judge.accepts(segments)
        corpus = self.read(one_word(word))
        if corpus.unknown:
            return False
        if corpus.skeletons or corpus.table is not self.table:
            return not len(all_violations(corpus, self.over(corpus.table).hard_bans).words)
        return all(self._judge.accepts(corpus.spell(each).split()) for each in range(len(corpus)))

    @classmethod
    def of(cls, document: Document) -> "CompiledGrammar":
        return cls(**{each.name: getattr(document, each.name) for each in fields(Document)})

    def claiming(self, claims: Iterable[str]) -> "CompiledGrammar":
        """With these claims, beside its consistency or, if it records violations, its counts."""
        counted = any(constraint.observed for _, constraint in self.entries)
        stated = {"counts" if counted else "consistent", *claims}
        return replace(self, claims=tuple(claim for claim in CLAIMS if claim in stated))

    def over(self, table: FeatureTable) -> "CompiledGrammar":
        """The same grammar over the table that reading some words has grown."""
        return self if table is self.table else replace(self, table=table)

    def with_constraints(self, kept: Sequence[Sequence[Constraint]]) -> "CompiledGrammar":
        tiers = (t._replace(constraints=tuple(c)) for t, c in zip(self.tiers, kept, strict=True))
        return replace(self, tiers=tuple(tiers), proof=None)

    def with_entries(self, constraints: Iterable[Constraint]) -> "CompiledGrammar":
        """With one of these in the place of each entry's constraint."""
        new = iter(constraints)
        return self.with_constraints([[next(new) for _ in t.constraints] for t in self.tiers])

    def with_limits(self, **limits: Any) -> "CompiledGrammar":
        given = {name: value for name, value in limits.items() if value is not None}
        if not given:
            return self
        limited = replace(self, settings=replace(self.settings, **given), limited=True)
        return limited.claiming([*self.claims, "complete"])

    def require_strings(self, command: str) -> None:
        if not self.model.strings:
            raise BufiaError(
                f"{command} works on successor and precedence grammars, whose languages are "
                "regular; use check and verify for this one"
            )

    def spell(self, tier: Tier, factor: Factor) -> str:
        """A factor's classes, as segments. For an illicit margin, the templates that it lacks."""
        if (position := factor.position) and position.illicit:
            own = (each for each in position.syllables.templates if each.margin == position.part)
            return "; ".join(map(template_text, own))
        if factor.others:
            return " or ".join(self.spell(tier, each) for each in factor.alternatives)
        bundles = tuple(each for each in factor.bundles if each != SYLLABLE_EDGE)
        mask = self.mask(tier) | (BOUNDARY_BIT if tier.members else 0)
        instances = self.instances(factor._replace(position=None), mask)
        if factor.elastic or len(instances) > _SPELLED or bundles != factor.bundles:
            instances = [tuple(reach(bundle, self.table) & mask for bundle in bundles)]
        return " or ".join(map(self.table.spell_classes, instances))

    def instances(self, factor: Factor, tier: int) -> list[tuple[int, ...]]:
        """The classes of each distinct instance of a factor that can occur on the tier."""
        found = (self._classes(plain.bundles, tier) for plain in factor.instances(self.table))
        return [classes for classes in dict.fromkeys(found) if all(classes)]

    def bans_of(self, tier: Tier, factors: Sequence[Factor], first: int = 0) -> list[Ban]:
        """These factors on a tier, numbered from `first`."""
        return self.bans_for(tier, [*map(Constraint, factors)], first)

    def bans_for(self, tier: Tier, constraints: Sequence[Constraint], first: int = 0) -> list[Ban]:
        """The same for constraints, of which some may be requirements."""
        mask = self.mask(tier)
        contexts = tuple(self._context(context, mask) for context in tier.contexts)
        always = self.always(tier) if contexts else 0
        bans: dict[Ban, None] = {}
        for number, constraint in enumerate(constraints, first):
            for plain in constraint.factor.instances(self.table):
                classes, gaps = self._classes(plain.bundles, mask), self._classes(plain.gaps, mask)
                # A requirement that nothing can meet still rejects every word.
                if all(classes) or constraint.required:
                    placement = plain.position and placement_of(plain.position, self.table)
                    details = constraint.required, contexts, always, plain.fillers, placement
                    bans[Ban(number, mask, plain.shape, classes, gaps, *details)] = None
            if constraint.required and not constraint.factor.instances(self.table):
                bans[Ban(number, mask, string(1), (0,), required=True)] = None
        return list(bans)

    def hard_bans_of(self, tier: Tier) -> list[Ban]:
        """What rejects words on a tier, numbered as its constraints."""
        bans = self.bans_for(tier, tier.constraints)
        return [ban for ban in bans if not tier.constraints[ban.constraint].soft]

    def _classes(self, bundles: Sequence[Bundle], tier: int) -> tuple[int, ...]:
        return tuple([self.table.extension(bundle) & tier for bundle in bundles])

    def _within_words(self, factor: Factor) -> Factor:
        """The factor, with no bundle that would match a boundary."""
        bundles = []
        for bundle in factor.bundles:
            if reach(bundle, self.table) & BOUNDARY_BIT:
                segments = tuple(segment for segment in bundle.segments if segment != BOUNDARY)
                bundle = bundle._replace(literals=(f"-{WB}",), segments=segments, name="")
            bundles.append(bundle)
        return factor._replace(bundles=tuple(bundles))

    def _context(self, context: Context, tier: int) -> tuple[int, int, int]:
        own, before, after = map(self.table.extension, context)
        return own & tier, before, after

    @cached_property
    def hard(self) -> list[int]:
        """The numbers of the entries that reject words."""
        return [number for number, (_, c) in enumerate(self.entries) if not c.soft]

    @cached_property
    def labels(self) -> list[str]:
        """Each constraint with its tier, as results name it."""
        return [label_of(tier, constraint) for tier, constraint in self.entries]

    @cached_property
    def negative(self) -> "CompiledGrammar":
        """The same language, with constraints in place of any members."""
        if not self.positive:
            return self
        tiers = []
        for tier in self.tiers:
            mask = self.mask(tier)
            factors = unlicensed(tier.members, self.table, mask, self.settings.boundaries)
            own = list(tier.constraints)
            if not self.settings.boundaries:
                own = [c._replace(factor=self._within_words(c.factor)) for c in own]
            own += map(Constraint, factors if tier.members else ())
            tiers.append(tier._replace(constraints=tuple(own), members=()))
        settings = replace(self.settings, boundaries=True)
        return replace(self, tiers=tuple(tiers), settings=settings)

    @cached_property
    def bans(self) -> list[Ban]:
        """What is banned, numbered as the entries of `negative`."""
        if self.negative is not self:
            return self.negative.bans
        firsts = accumulate((len(tier.constraints) for tier in self.tiers), initial=0)
        return [
            ban
            for tier, first in zip(self.tiers, firsts, strict=False)
            for ban in self.bans_for(tier, tier.constraints, first)
        ]

    @cached_property
    def hard_bans(self) -> list[Ban]:
        return [ban for ban in self.bans if not self.negative.entries[ban.constraint][1].soft]

    @cached_property
    def _judge(self) -> LazyAutomaton:
        return LazyAutomaton(self.hard_bans, self.table)

    @cached_property
    def _read_as_written(self) -> frozenset[str]:
        """Segments that reading would leave as they are, so that a word of them needs none."""
        plain = self.model.strings and not self.transcription.changed()
        return frozenset(self.table.segments if plain else ())
