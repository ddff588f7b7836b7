"""The constraints that `minimize` may choose from, and a first choice, made a tier at a time."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

from bufia_asp.base import clock
from bufia_asp.factors.shapes import Shape
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.automata import Automaton
from bufia_asp.index.bans import Ban
from bufia_asp.index.subsets import TooLarge
from bufia_asp.languages.alternatives import Alternatives
from bufia_asp.languages.conditions import Builder, is_plain, parts_of
from bufia_asp.languages.cover import Item, coverage_of, irredundant, items_of, smallest
from bufia_asp.notation.tiers import Constraint, Tier

_CELLS = 1_000_000


class Eligible(NamedTuple):
    tier: int
    constraint: Constraint
    bans: list[Ban]
    own: bool


class Repertoire:
    """Options that reject no licit word: the grammar's own and, if it has limits, other factors."""

    def __init__(self, grammar: CompiledGrammar) -> None:
        self.grammar = grammar
        self.options: list[Eligible] = []
        self.start: set[int] = set()
        """Options that together have the grammar's language."""
        self.width = grammar.settings.k
        """The width up to which other factors were listed."""
        self.whole = True
        """Whether those are all that no licit word has, or only those that their tier bans."""
        self.relations: set[str] = set()

    def fill(self, deadline: float) -> None:
        tiers = self.grammar.tiers
        automaton = None
        if self.grammar.limited and not clock.is_past(deadline):
            seconds = clock.left(deadline) / 4
            with suppress(TooLarge):
                builder = Builder(len(self.grammar.table.symbols), seconds, _CELLS)
                automaton = builder.of(parts_of(self.grammar.hard_bans))
        for number in range(len(tiers)):
            share = clock.share(deadline, 1 / (len(tiers) - number + 1))
            options, chosen = self._on_tier(number, automaton, share)
            self.start |= {len(self.options) + option for option in chosen}
            self.options += options
        self.start |= self.fixed

    def fill_with_its_own(self) -> None:
        for number in range(len(self.grammar.tiers)):
            self.options += self._own(number)
        self.start = set(range(len(self.options)))

    @property
    def fixed(self) -> set[int]:
        """The constraints that templates make. They stay, since the templates define the parse."""
        return {number for number, each in enumerate(self.options) if each.constraint.margin}

    def bans(self, chosen: Iterable[int]) -> list[Ban]:
        return _bans(self.options, chosen)

    @cached_property
    def all_bans(self) -> list[Ban]:
        return self.bans(range(len(self.options)))

    def constraints(self, chosen: Iterable[int]) -> list[list[Constraint]]:
        """These options, tier by tier."""
        tiers: list[list[Constraint]] = [[] for _ in self.grammar.tiers]
        for number in sorted(chosen):
            tiers[self.options[number].tier].append(self.options[number].constraint)
        return tiers

    def _on_tier(
        self, number: int, automaton: Automaton | None, deadline: float
    ) -> tuple[list[Eligible], set[int]]:
        """A tier's options, its own constraints first, and some that ban all its banned forms."""
        tier = self.grammar.tiers[number]
        options = self._own(number)
        own = range(len(options))
        if tier.contexts:
            return options, set(own)
        best, width = set(own), 0
        # Each step leaves a choice that bans the same forms, so the time may run out at any.
        with suppress(TimeoutError):
            clock.check(deadline)
            alternatives = Alternatives(self.grammar, tier, automaton)
            best = _needed(own, _items(alternatives, options, deadline))
            found = clock.until(deadline, alternatives.candidates)
            others = self._options(number, map(Constraint, found), own=False)
            options += _widest(others, options, deadline)
            width = alternatives.width
            self.whole &= alternatives.automaton is not None
            self.relations.add(alternatives.relation)
            items = _items(alternatives, options, deadline)
            cover, _ = smallest(items, deadline)
            best = min(best, _needed(cover or best, items), key=len)
        self.width = min(self.width, width)
        return options, best

    def _own(self, number: int) -> list[Eligible]:
        constraints = self.grammar.tiers[number].constraints
        return self._options(number, (c for c in constraints if not c.soft), own=True)

    def _options(self, number: int, constraints: Iterable[Constraint], own: bool) -> list[Eligible]:
        tier: Tier = self.grammar.tiers[number]._replace(constraints=tuple(constraints))
        options = [Eligible(number, constraint, [], own) for constraint in tier.constraints]
        for ban in self.grammar.hard_bans_of(tier):
            options[ban.constraint].bans.append(ban)
        return options


def _bans(options: Sequence[Eligible], chosen: Iterable[int]) -> list[Ban]:
    return [ban._replace(constraint=i) for i in sorted(chosen) for ban in options[i].bans]


def _needed(chosen: Iterable[int], items: Sequence[Item]) -> set[int]:
    """The later options go first, so that the grammar's own stay."""
    return set(irredundant(sorted(chosen, reverse=True), coverage_of(items)))


def _items(alternatives: Alternatives, options: Sequence[Eligible], deadline: float) -> list[Item]:
    """For each form that the tier bans, the options that ban it."""
    plain = [ban for ban in _bans(options, range(len(options))) if is_plain(ban)]
    items = list(items_of(alternatives.banned, plain, deadline))
    # What the forms cannot show of a constraint is left for whole words to decide.
    for number, option in enumerate(options):
        if option.own and not all(map(alternatives.measures, option.bans)):
            items.append((number,))
    return items


def _widest(others: Sequence[Eligible], own: Sequence[Eligible], deadline: float) -> list[Eligible]:
    """Those of the others whose classes do not lie within those of another option."""
    bans = [ban for option in (*others, *own) for ban in option.bans if is_plain(ban)]
    # For each slot of each shape, and each class: a bit for each ban that has that class there.
    having: dict[tuple[Shape, int], dict[int, int]] = {}
    for i, ban in enumerate(clock.until(deadline, bans)):
        for slot, mask in enumerate(ban.classes):
            classes = having.setdefault((ban.shape, slot), {})
            classes[mask] = classes.get(mask, 0) | 1 << i
    # Likewise, for each ban that has that class or a wider one.
    covering = {}
    for place, classes in having.items():
        for mask in clock.until(deadline, classes):
            wider = (bits for other, bits in classes.items() if mask & other == mask)
            covering[place, mask] = reduce(or_, wider)

    def is_widest(ban: Ban) -> bool:
        slots = (covering[(ban.shape, slot), mask] for slot, mask in enumerate(ban.classes))
        return int(reduce(and_, slots)).bit_count() == 1

    return [option for option in clock.until(deadline, others) if all(map(is_widest, option.bans))]
