"""Which changes are processes: first for each segment, and then for several at once."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from bufia_asp.base import progress
from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.names import vowels_and_consonants
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.index.arrays import Bools
from bufia_asp.learners.processes.contexts import ContextSearch, Environment, covered
from bufia_asp.learners.processes.description_length import FOR_A_MAJOR_TIER, Prices
from bufia_asp.learners.processes.occurrences import FAR_SLOTS, PairedWords
from bufia_asp.learners.processes.process_tiers import PricedTier, best_tier

_WORTH_A_TIER = 22
"""In nats. No process on a tier costs much less, so one that does needs no search for a tier."""
_FOR_SEVERAL_RESULTS = 3
"""In nats. Other things being equal, "n becomes m" reads better than "n is non-coronal"."""
_CASES_FOR_A_TIER = 8
"""Among so many tiers, some would fit fewer cases by accident."""
_DECISIVE = 20
"""In nats. A process that is productive on a usual tier moves to another only for so much."""


class Process(NamedTuple):
    """Some segments have one of the `results` in the contexts, and nowhere else."""

    segments: tuple[str, ...]
    results: int
    """A class of pairs."""
    tier: PricedTier
    environments: tuple[Environment, ...]
    """With none, the words show no pattern."""
    cost: float


class ProcessFinder:
    def __init__(self, words: PairedWords, brevity: float, given_tiers: Sequence[int] = ()) -> None:
        self.words = words
        self.table = words.table
        self.prices = Prices(self.table, brevity, len(words.symbols))
        self.word = PricedTier(self.table.everything, 0)
        self.given_tiers = [PricedTier(mask, 0) for mask in given_tiers]

    def processes(self) -> list[Process]:
        """Those that account for the most changes come first."""
        alone = []
        for segment in dict.fromkeys(underlying for underlying, _ in self.table.changes):
            progress.report(f"finding where {segment} changes")
            alone += self._of_segment(segment)
        joined: list[Process] = []
        for process in sorted(
            alone, key=lambda p: (not p.environments, -self.words.count(p.results))
        ):
            unions = [(self._union(other, process), n) for n, other in enumerate(joined)]
            savings = [(joined[n].cost + process.cost - u.cost, n, u) for u, n in unions if u]
            saving, number, union = max(savings, default=(0, 0, process))
            if saving > 0:
                joined[number] = union
            else:
                joined.append(process)
        found = [process for process in joined if process.environments]
        return sorted(found, key=lambda process: -self.words.count(process.results))

    def _of_segment(self, segment: str) -> list[Process]:
        """The cheapest processes that tell its outcomes apart, and each outcome that they leave."""
        outcomes = self._attested(segment)
        tried = {each: self._best((segment,), each) for each in self._partitions(segment, outcomes)}
        patterned = [process for process in tried.values() if process.environments]
        if segment == NOTHING:
            return patterned
        chosen = self._chosen(patterned, outcomes)
        cells = _cells(chosen, outcomes)
        # Too rare to show its context, an outcome may still join the process of other segments.
        faithful = self.table.numbers.get(segment, 0)
        for cell in cells:
            usual = commonest(cell, self.words) if cell.bit_count() > 1 or chosen else faithful
            for rare in (
                1 << symbol for symbol in members(cell) if symbol not in (usual, faithful)
            ):
                if rare in tried and tried[rare] not in chosen:
                    chosen.append(tried[rare]._replace(environments=()))
        return chosen

    def _chosen(self, processes: Sequence[Process], outcomes: int) -> list[Process]:
        """The set that tells most outcomes apart for the least cost, of three that are tried."""
        cheapest = sorted(processes, key=lambda each: each.cost)
        most_telling = sorted(processes, key=lambda each: each.cost - self._without_contexts(each))
        one_by_one = [each for each in cheapest if each.results.bit_count() == 1]

        def merit(chosen: Sequence[Process]) -> tuple[int, float]:
            several = sum(each.results.bit_count() > 1 for each in chosen)
            cost = sum(each.cost for each in chosen) + _FOR_SEVERAL_RESULTS * several
            return -len(_cells(chosen, outcomes)), cost

        choices = (_separating(order, outcomes) for order in (one_by_one, cheapest, most_telling))
        return min(choices, key=merit)

    def _without_contexts(self, process: Process) -> float:
        """What it would cost to list its changes one by one."""
        _, is_changed = outcomes_of(process, self.words)
        return float(self.prices.of_exceptions(is_changed.sum(), (~is_changed).sum()))

    def _attested(self, segment: str) -> int:
        own = members(self.table.having(0, [segment]))
        return sum(1 << symbol for symbol in own if self.words.counts[symbol])

    def _partitions(self, segment: str, outcomes: int) -> Iterator[int]:
        """Each outcome by itself, and those that have one value of a feature."""
        faithful = 1 << self.table.numbers.get(segment, 0)
        parts = [1 << symbol for symbol in members(outcomes)]
        if segment != NOTHING:
            by_literal = (outcomes & self.table.literals[each] for each in self.table.base.literals)
            parts += [part for part in by_literal if part != outcomes]
        return (part for part in dict.fromkeys(parts) if part and not part & faithful)

    def _best(self, segments: tuple[str, ...], results: int) -> Process:
        """On the word, or on a tier if that is cheaper."""
        best = self._on(self.word, segments, results)
        is_distant = any(e[s] != self.word.mask for e in best.environments for s in FAR_SLOTS)
        if NOTHING in segments or (best.cost < _WORTH_A_TIER and not is_distant):
            return best
        usual = (self._on(tier, segments, results) for tier in self._usual_tiers(segments))
        best = min([best, *usual], key=lambda process: process.cost)
        sites = self.words.sites(segments)
        is_changed = self.words.is_in(results, sites.outcomes)
        if self.given_tiers or is_changed.sum() < _CASES_FOR_A_TIER:
            return best
        tier = best_tier(self.words, self.prices, sites, is_changed, self.table.having(0, segments))
        other = self._on(tier, segments, results) if tier else best
        margin = _DECISIVE if self._is_productive(best) else 0
        return other if other.cost + margin < best.cost else best

    def _usual_tiers(self, segments: tuple[str, ...]) -> list[PricedTier]:
        """The given ones; or else the vowels or the consonants, whichever the segments are."""
        if self.given_tiers:
            return self.given_tiers
        base = self.table.base
        majors = (base.spell(mask) for mask in vowels_and_consonants(base) or ())
        own = (self.table.having(0, major) for major in majors if set(segments) <= set(major))
        return [PricedTier(mask | BOUNDARY_BIT, FOR_A_MAJOR_TIER) for mask in own]

    def _is_productive(self, process: Process) -> bool:
        """By Yang's (2016) Tolerance Principle, n cases allow n / ln n exceptions."""
        inside, is_changed = outcomes_of(process, self.words)
        exceptions, cases = (inside != is_changed).sum(), len(inside)
        # A rare change has few exceptions even if it is never predicted, so most must be.
        return bool(exceptions * log(cases) <= cases and 2 * exceptions < is_changed.sum())

    def _on(self, tier: PricedTier, segments: tuple[str, ...], results: int) -> Process:
        tier = tier._replace(mask=tier.mask | self.table.having(0, segments))
        sites = self.words.sites(segments)
        neighbours = self.words.neighbours(sites, tier.mask)
        if tier.mask != self.word.mask:  # On a tier, only neighbours count.
            neighbours[:, list(FAR_SLOTS)] = 0
        search = ContextSearch(self.prices, neighbours, self.words.is_in(results, sites.outcomes))
        # An insertion never stands next to another, so that there is an end of them.
        near = tier.mask & ~self.table.having(0, [NOTHING] if NOTHING in segments else [])
        environments, cost = search.contexts((near, tier.mask, near, tier.mask))
        return Process(segments, results, tier, environments, cost + tier.price)

    def _union(self, first: Process, second: Process) -> Process | None:
        """One process for the segments of both, if they make like changes in like places."""
        segments = (*first.segments, *second.segments)
        if NOTHING in segments or len(set(segments)) < len(segments):
            return None
        gained = gained_literals(first.results, self.table)
        choices = [second.results]
        if not self.words.counts[self.table.numbers[second.segments[0]]]:
            # Neither outcome of an archiphoneme is the unchanged one.
            choices.append(self._attested(second.segments[0]) & ~second.results)
        for results in filter(None, choices):
            is_alike = self.table.bare or gained & gained_literals(results, self.table)
            if is_alike and self._mostly_covers(first, second.segments, results):
                tiers = dict.fromkeys([first.tier, second.tier])
                unions = (self._on(tier, segments, first.results | results) for tier in tiers)
                return min(unions, key=lambda process: process.cost)
        return None

    def _mostly_covers(self, process: Process, segments: tuple[str, ...], results: int) -> bool:
        if not process.environments:
            return True  # Two rare changes may show together what neither does alone.
        other = process._replace(segments=segments, results=results)
        inside, is_changed = outcomes_of(other, self.words)
        return bool(inside[is_changed].mean() >= 1 / 2)


def outcomes_of(process: Process, words: PairedWords) -> tuple[Bools, Bools]:
    """For each site of its segments: whether that is in a context, and whether it has changed."""
    sites = words.sites(process.segments)
    neighbours = words.neighbours(sites, process.tier.mask)
    inside = covered(process.environments, neighbours, len(words.table.symbols))
    return inside, words.is_in(process.results, sites.outcomes)


def _cells(processes: Sequence[Process], outcomes: int) -> list[int]:
    """The classes of outcomes that the processes do not tell apart."""
    cells = [outcomes]
    for process in processes:
        parts = (cell & part for cell in cells for part in (process.results, ~process.results))
        cells = list(filter(None, parts))
    return cells


def _separating(processes: Sequence[Process], outcomes: int) -> list[Process]:
    """The first of them that tell apart all that they do. None of those can be spared."""
    kept, cells = list(processes), len(_cells(processes, outcomes))
    for process in reversed(processes):
        others = [each for each in kept if each is not process]
        if len(_cells(others, outcomes)) == cells:
            kept = others
    return kept


def commonest(outcomes: int, words: PairedWords) -> int:
    """Of equally common ones the first, which is the faithful pair if that is among them."""
    return max(members(outcomes), key=lambda symbol: words.counts[symbol])


def gained_literals(pairs: int, table: PairTable) -> set[str]:
    """What all these pairs have on the surface, and lack underlyingly. Deletion counts as one."""
    gained = None
    for underlying, surface in (table.pairs[symbol - 1] for symbol in members(pairs)):
        own = {NOTHING}
        if NOTHING not in (underlying, surface):
            below, above = (1 << table.base.numbers[side] for side in (underlying, surface))
            own = set(table.base.literals_true_of(above)) - set(table.base.literals_true_of(below))
        gained = own if gained is None else gained & own
    return gained or set()
