"""Processes as constraints. Koskenniemi's rule `a:b <=> C` is two bans: on `a` staying in the
context `C`, and on `a:b` outside it."""

from collections.abc import Iterator, Sequence
from itertools import product

from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.learners.learner import Job, Learned
from bufia_asp.learners.processes.analogy import by_analogy
from bufia_asp.learners.processes.contexts import Environment
from bufia_asp.learners.processes.finding_processes import Process, ProcessFinder
from bufia_asp.learners.processes.occurrences import (
    FAR_LEFT,
    FAR_RIGHT,
    LEFT,
    RIGHT,
    SLOTS,
    PairedWords,
)
from bufia_asp.learners.processes.pair_classes import PairClasses
from bufia_asp.learners.processes.process_sentences import Assimilation, ProcessSpeaker
from bufia_asp.notation.factors import parse_factor
from bufia_asp.notation.printing import feature_text
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.wording.naming import unused_name
from bufia_asp.wording.nouns import tier_name


def learned_processes(job: Job, brevity: float) -> Learned:
    table = job.corpus.table
    assert isinstance(table, PairTable)
    words = PairedWords(job.corpus, table)
    found = ProcessFinder(words, brevity, [job.mask(t) for t in job.given_tiers]).processes()
    processes, table = by_analogy(found, words)
    words = PairedWords(job.corpus, table)
    writer = _RuleWriter(PairClasses(table, _usual(processes, words)), words)
    writer.add(processes)
    writer.add_the_rest()
    classes = writer.classes.terms.classes
    return Learned(list(writer.tiers.values()), tolerant=True, classes=classes, table=table)


def _usual(processes: Sequence[Process], words: PairedWords) -> int:
    """Of a segment's pairs that no process tells apart, just the commonest is usual."""
    table = words.table
    alike: dict[tuple[str | bool, ...], list[int]] = {}
    for symbol, (underlying, _) in enumerate(table.pairs, 1):
        is_result = [bool(process.results >> symbol & 1) for process in processes]
        own = members(table.having(0, [underlying]))
        is_archiphoneme = not words.counts[symbol] and sum(words.counts[s] > 0 for s in own) > 1
        if any(is_result) or (underlying != NOTHING and not is_archiphoneme):
            alike.setdefault((underlying, *is_result), []).append(symbol)
    usual = (max(symbols, key=lambda each: words.counts[each]) for symbols in alike.values())
    return BOUNDARY_BIT + sum(1 << symbol for symbol in usual)


class _RuleWriter:
    def __init__(self, classes: PairClasses, words: PairedWords) -> None:
        self.classes = classes
        self.table = classes.table
        self.speaker = ProcessSpeaker(classes, words)
        self.tiers = {self.table.everything: Tier()}
        self.names: list[str] = []

    def add(self, processes: Sequence[Process]) -> None:
        """Front vowels that become back, and back ones that become front, are one statement."""
        alike: dict[tuple[int, Assimilation], list[Process]] = {}
        for process in processes:
            if assimilation := self.speaker.assimilation(process):
                alike.setdefault((process.tier.mask, assimilation), []).append(process)
            else:
                self._state(process.tier.mask, *self.speaker.of(process), self._both_ways(process))
        for (tier, assimilation), own in alike.items():
            said = self.speaker.of_assimilation(own, assimilation)
            self._state(tier, *said, self._with_a_variable(own, assimilation))

    def add_the_rest(self) -> None:
        """The segments that always change, and the changes that no process accounts for."""
        table, everything = self.table, self.table.everything
        unusual = everything & ~self.classes.usual
        of_all = PairClasses(table, everything)
        of_all.terms = self.classes.terms
        if faithful := unusual & table.base.everything:
            ban = {"": [of_all.text(faithful, everything)]}
            self._state(everything, "Always", self.speaker.of_unfaithful(faithful), ban)
        if rare := unusual & ~table.base.everything:
            ban = {"": [of_all.text(rare, everything)]}
            self._state(everything, "Faithfulness", "any other change is an exception", ban)

    def _state(self, mask: int, stem: str, sentence: str, bans: dict[str, list[str]]) -> None:
        """`bans` has the alternatives of each constraint, by the ending of its name."""
        name = unused_name(stem, self.names)
        self.names.append(name)
        tier = self.tiers.get(mask) or self._new_tier(mask)
        constraints = [
            Constraint(
                parse_factor(" | ".join(texts), "a process", self.classes.terms), name + ending
            )
            for ending, texts in bans.items()
            if texts
        ]
        tier = tier._replace(constraints=(*tier.constraints, *constraints))
        self.tiers[mask] = tier.noting([f"{name}: {sentence}"])

    def _new_tier(self, mask: int) -> Tier:
        classes, segments = self.classes, mask & ~BOUNDARY_BIT
        stem = tier_name(self.table.base, classes.segments(classes.side(segments, 0)))
        exact = PairClasses(self.table, self.table.everything)
        [bundle] = parse_factor(exact.text(segments, exact.usual), "a tier", classes.terms).bundles
        return Tier(unused_name(stem, [tier.name for tier in self.tiers.values()]), bundle)

    def _both_ways(self, process: Process) -> dict[str, list[str]]:
        tier, usual = process.tier.mask, self.classes.usual
        others = self.table.having(0, process.segments) & usual & ~process.results
        # Where an insertion fails, the two sides of its context meet.
        staying = "" if NOTHING in process.segments else self.classes.text(others, tier)
        changing = self.classes.text(process.results, tier)
        elsewhere = _complement(process.environments, tier & usual)
        return {
            "": [
                text for each in process.environments for text in self._around(staying, each, tier)
            ],
            "_only": [text for each in elsewhere for text in self._around(changing, each, tier)],
        }

    def _with_a_variable(
        self, processes: Sequence[Process], found: Assimilation
    ) -> dict[str, list[str]]:
        feature = feature_text(found.feature)
        segments = [segment for process in processes for segment in process.segments]
        trigger = f"[α{feature}]" + ("" if found.side else ":")
        disagreeing = f"{self.classes.underlying_text(segments)}:[-α{feature}]"
        pair = [trigger, disagreeing] if found.slot == LEFT else [disagreeing, trigger]
        return {"": [" ".join(pair)], "_default": list(self._defaults(processes, found))}

    def _defaults(self, processes: Sequence[Process], found: Assimilation) -> Iterator[str]:
        """What is banned beside a symbol that has neither value, such as the boundary."""
        banned: dict[int, int] = {}
        for process in processes:
            [environment] = process.environments
            others = self.table.having(0, process.segments) & ~process.results
            inside = found.unvalued & environment[found.slot]
            for unvalued, pairs in ((inside, others), (found.unvalued & ~inside, process.results)):
                banned[unvalued] = banned.get(unvalued, 0) | pairs
        tier = processes[0].tier.mask
        for unvalued, pairs in banned.items():
            beside = tuple(unvalued if slot == found.slot else tier for slot in SLOTS)
            yield from self._around(self.classes.text(pairs, tier), beside, tier)

    def _around(self, target: str, environment: Environment, tier: int) -> Iterator[str]:
        within = tier & self.classes.usual
        left = _outwards(environment[LEFT], environment[FAR_LEFT], within)
        right = _outwards(environment[RIGHT], environment[FAR_RIGHT], within)
        for before, after in product(left, right):
            sides = (
                [self.classes.text(mask, tier) for mask in side] for side in (before[::-1], after)
            )
            yield f" {target} ".join(map(" ".join, sides)).strip()


def _outwards(near: int, far: int, within: int) -> list[list[int]]:
    """The strings of classes, nearest first, that say this of one side."""
    near, far = near & within, far & within
    if not near or not far:
        return []
    if far == within:
        return [[]] if near == within else [[near]]
    ways = [[near if near == within else near & ~BOUNDARY_BIT, far]] if near != BOUNDARY_BIT else []
    return [*ways, [BOUNDARY_BIT]] if near & far & BOUNDARY_BIT else ways


def _complement(environments: Sequence[Environment], within: int) -> list[Environment]:
    """Contexts that take in all that these do not. None is part of another."""
    found: list[Environment] = [(within,) * len(SLOTS)]
    for environment in environments:
        narrower = {
            (*other[:slot], other[slot] & ~environment[slot], *other[slot + 1 :]): None
            for other in found
            for slot in SLOTS
            if other[slot] & ~environment[slot]
        }
        found = [each for each in narrower if not any(_is_part(each, other) for other in narrower)]
    return found


def _is_part(first: Environment, second: Environment) -> bool:
    return first != second and not any(
        own & ~other for own, other in zip(first, second, strict=True)
    )
