"""Extending a process to the segments that the words never put in its context."""

from collections.abc import Sequence

from bufia_asp.factors.features import FeatureTable, members
from bufia_asp.factors.names import standard_name
from bufia_asp.factors.pair_table import NOTHING, Pair, PairTable
from bufia_asp.learners.processes.finding_processes import Process, outcomes_of
from bufia_asp.learners.processes.occurrences import PairedWords

_MAJOR_FEATURES = ("syllabic", "consonantal", "sonorant")

_Difference = frozenset[tuple[str, str, str]]
"""Each feature in which two segments differ, with the value of each."""


def by_analogy(processes: Sequence[Process], words: PairedWords) -> tuple[list[Process], PairTable]:
    """If b, d and g are devoiced at the end, so is a z that never stands there."""
    table = words.table
    left_out = {underlying for underlying, _ in table.changes}
    # What the words have only as the result of a change is no underlying segment.
    left_out |= {s for _, s in table.changes if not words.counts[table.numbers.get(s, 0)]}
    added: list[list[Pair]] = []
    for process in processes:
        added.append([pair for pair in _analogues(process, words) if pair[0] not in left_out])
        left_out.update(underlying for underlying, _ in added[-1])
    larger = PairTable.over(table.base, [*table.changes, *(pair for own in added for pair in own)])

    def widened(mask: int) -> int:
        """A new pair goes with the segment that it is on the surface, in a class that sees that."""
        for symbol in range(len(table.symbols), len(larger.symbols)):
            underlying, surface = larger.pairs[symbol - 1]
            side = underlying if _is_of_underlying(mask, table) else surface
            mask |= (mask >> table.numbers[side] & 1) << symbol
        return mask

    extended = []
    for process, own in zip(processes, added, strict=True):
        segments = (*process.segments, *(underlying for underlying, _ in own))
        results = process.results + sum(2 << larger.pairs.index(pair) for pair in own)
        tier = process.tier._replace(mask=widened(process.tier.mask))
        environments = tuple(tuple(map(widened, each)) for each in process.environments)
        extended.append(Process(segments, results, tier, environments, process.cost))
    return extended, larger


def _is_of_underlying(mask: int, table: PairTable) -> bool:
    """Whether the underlying side decides who is in a class."""
    own = {table.pairs[symbol - 1][0] for symbol in members(mask & table.everything) if symbol}
    return not table.having(0, own) & ~mask


def _analogues(process: Process, words: PairedWords) -> list[Pair]:
    table, base = words.table, words.table.base
    pairs = [table.pairs[symbol - 1] for symbol in members(process.results)]
    if len(pairs) < 2 or base.bare or any(NOTHING in pair for pair in pairs):
        return []
    difference, *others = {_difference(pair, base) for pair in pairs}
    if others or not difference:
        return []
    shared = base.literals_true_of(sum(1 << base.numbers[each] for each in process.segments))
    major = base.bundle(each for each in shared if standard_name(each[1:]) in _MAJOR_FEATURES)
    found = []
    for segment in base.spell(base.extension(major) & process.tier.mask & ~1):
        results = [
            each for each in base.segments if _difference((segment, each), base) == difference
        ]
        if len(results) == 1 and not _occurs_in(process, segment, words):
            found.append((segment, results[0]))
    return found


def _difference(pair: Pair, table: FeatureTable) -> _Difference:
    below, above = (table.numbers[side] - 1 for side in pair)
    rows = zip(table.features, table.rows, strict=True)
    return frozenset(
        (name, row[below], row[above]) for name, row in rows if row[below] != row[above]
    )


def _occurs_in(process: Process, segment: str, words: PairedWords) -> bool:
    inside, _ = outcomes_of(process._replace(segments=(segment,)), words)
    return bool(inside.any())
