"""Which words violate which constraints, how often, and where."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.shapes import Nodes, Shape, embeddings
from bufia_asp.factors.words import Corpus
from bufia_asp.index.arrays import Floats, Ints, added, set_bits
from bufia_asp.index.bans import Ban, Projection
from bufia_asp.index.graph_filter import GraphFilter
from bufia_asp.index.groups import Concatenation, Group
from bufia_asp.index.matcher import NONE, Matcher
from bufia_asp.index.overlaps import count_node_sets, overlaps
from bufia_asp.index.syllabified import Syllabified, in_positions

_WORDS = 30_000

_Job = tuple[Matcher, list[Group]]


class Violations(NamedTuple):
    """Parallel arrays, sorted by word and then by constraint. A count is of sets of nodes."""

    words: Ints
    constraints: Ints
    counts: Ints

    def totals(self, constraints: int, frequencies: Sequence[int] = ()) -> Floats:
        """How often each of so many constraints is violated, by words with these frequencies."""
        times = self.counts.astype(np.float64)
        if frequencies:
            times *= np.array(frequencies)[self.words]
        return added(self.constraints, times, constraints)

    def violators(self, constraints: int) -> list[Ints]:
        """For each of so many constraints, the words that violate it."""
        order = np.argsort(self.constraints, kind="stable")
        ends = np.searchsorted(self.constraints[order], np.arange(constraints), side="right")
        return np.split(self.words[order], ends)[:-1]


def violations(corpus: Corpus, bans: Sequence[Ban]) -> Iterator[tuple[range, Violations]]:
    """In pieces: a run of words, and their violations, with words counted from its start."""
    # A word and a constraint make one key, which sorts as they should.
    shift = max((ban.constraint for ban in bans), default=0).bit_length()
    required = np.array(sorted({ban.constraint for ban in bans if ban.required}), dtype=np.int64)
    alphabet = len(corpus.table.symbols)
    overlapping = {} if corpus.skeletons else overlaps(bans, alphabet)
    for run, jobs in _runs(corpus, bans):
        keys = [np.zeros(0, dtype=np.int64)]
        repeated = []
        for words, constraint in in_positions(corpus.codes[run.start : run.stop], bans, alphabet):
            keys.append(words << shift | constraint)
        for matcher, groups in jobs:
            for words, constraints, counts in matcher.matches(groups):
                keys.append(words << shift | constraints)
                if counts is not None:
                    repeated.append((keys[-1], counts))
        found, totals = np.unique(np.concatenate(keys), return_counts=True)
        for some, counts in repeated:
            np.add.at(totals, np.searchsorted(found, some), counts - 1)
        if len(required):
            wanted = (np.arange(len(run))[:, None] << shift | required).ravel()
            found, totals = _with_requirements(found, totals, wanted)
        words = found >> shift
        constraints = found - (words << shift)
        for constraint, own in overlapping.items():
            several = np.flatnonzero((constraints == constraint) & (totals > 1))
            text = Concatenation.of([corpus.codes[run[word]] for word in words[several].tolist()])
            totals[several] = count_node_sets(text, own, alphabet)
        yield run, Violations(words, constraints, totals)


def all_violations(corpus: Corpus, bans: Sequence[Ban]) -> Violations:
    parts = [(v.words + run.start, v.constraints, v.counts) for run, v in violations(corpus, bans)]
    parts.append((np.zeros(0, dtype=np.int64),) * 3)
    return Violations(*map(np.concatenate, zip(*parts, strict=True)))


def first_violations(corpus: Corpus, bans: Sequence[Ban]) -> Ints:
    """The lowest-numbered constraint that each word violates, or -1."""
    firsts = np.full(len(corpus), NONE)
    banned = sorted((ban for ban in bans if not ban.required), key=lambda ban: ban.constraint)
    for run, jobs in _runs(corpus, banned):
        for matcher, groups in jobs:
            for words, constraints in matcher.firsts(groups):
                at = run.start + words
                firsts[at] = np.minimum(firsts[at], constraints)
    if others := [ban for ban in bans if ban.required or ban.placement]:
        found = all_violations(corpus, others)
        np.minimum.at(firsts, found.words, found.constraints)
    return np.where(firsts == NONE, -1, firsts)


def locate(corpus: Corpus, word: int, ban: Ban) -> list[Nodes]:
    """Where a word contains a ban's factor: for each match, the word's node for each of its nodes.

    A string's nodes are the places in its code, so the first segment is 1. Of the matches that
    end in one place, only the tightest is given.
    """
    alphabet = len(corpus.table.symbols)
    matcher, text = Matcher([ban], alphabet), Concatenation.of([corpus.codes[word]])
    if not corpus.skeletons:
        on_tier = np.flatnonzero(text.on(ban.projection, alphabet))
        if ban.placement:
            parsed = Syllabified([corpus.codes[word]], ban.placement.canon, ban.tier, alphabet)
            return [(*on_tier[i : i + len(ban.classes)].tolist(),) for i in parsed.starts([ban])]
        return [tuple(on_tier[match].tolist()) for match in matcher.trace(text.symbols[on_tier])]
    skeleton = corpus.skeletons[corpus.kinds[word]]
    symbol_at = dict(zip(skeleton.slots, text.symbols.tolist(), strict=True))
    maps = list(embeddings(ban.shape, skeleton))
    rows = [[symbol_at[nodes[slot]] for slot in ban.shape.slots] for nodes in maps]
    windows = np.array(rows, dtype=np.int64).reshape(len(maps), len(ban.classes))
    return [maps[start + row] for start, hits in matcher.hits(windows) for row in set_bits(hits)[0]]


def _with_requirements(found: Ints, totals: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """A wanted key that was found is no violation. One that was not found is one."""
    banned = ~np.isin(found, wanted)
    unmet = wanted[~np.isin(wanted, found)]
    keys = np.concatenate([found[banned], unmet])
    order = np.argsort(keys)
    return keys[order], np.concatenate([totals[banned], np.ones_like(unmet)])[order]


def _runs(corpus: Corpus, bans: Sequence[Ban]) -> Iterator[tuple[range, Iterator[_Job]]]:
    """Runs of words, each with its words on a tier for each tier and shape that has bans."""
    alphabet = len(corpus.table.symbols)
    by_tier: dict[Projection, dict[Shape, list[Ban]]] = {}
    for ban in (ban for ban in bans if not ban.placement):
        by_tier.setdefault(ban.projection, {}).setdefault(ban.shape, []).append(ban)
        if corpus.skeletons and any(ban.tier & ~gap for gap in ban.gaps):
            raise BufiaError("a gap such as C* needs the successor or the precedence model")
    matchers = {
        tier: [Matcher(same, alphabet) for same in by_shape.values()]
        for tier, by_shape in by_tier.items()
    }

    def jobs(run: slice) -> Iterator[_Job]:
        whole = Concatenation.of(corpus.codes[run])
        for tier, own in matchers.items():
            text = whole if corpus.skeletons else whole.projected(tier, alphabet)
            groups = text.groups(corpus.skeletons, corpus.kinds[run])
            graph_filter = GraphFilter(groups)
            yield from ((matcher, graph_filter.possible(matcher.shape)) for matcher in own)

    # With more bans a word has more violations, so fewer words fit in memory.
    step = max(500, _WORDS // (1 + len(bans) // 5000))
    for start in range(0, len(corpus), step):
        yield range(start, min(start + step, len(corpus))), jobs(slice(start, start + step))
