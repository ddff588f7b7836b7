"""What the words show: the windows of each shape on each tier, as clingo derives them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from bufia_asp.base import progress
from bufia_asp.base.solver import NEVER, UnfinishedError, derive_each, numbers, program
from bufia_asp.base.solver_backlog import Backlog
from bufia_asp.factors.words import Corpus
from bufia_asp.proof.grammar_facts import Facts
from bufia_asp.proof.kinds import batch_facts, kind_of
from bufia_asp.proof.queries import WindowQuery
from bufia_asp.proof.word_facts import LARGEST, Word, after_count, in_places, tally

Window = tuple[int, ...]
Windows = dict[Window, int]
"""With how often each occurs, or with 1 if nothing is counted."""
Together = Counter[tuple[Window, ...]]
"""In graphs, different windows that lie on the same nodes, with how often they do."""


class _Pending(NamedTuple):
    queries: Sequence[WindowQuery]
    sent: list[tuple[int, int]]
    """For each program so far, how many words it has, and the place value of their counts."""
    answers: Iterable[list[str]]


class Attestations:
    """`ask` starts clingo on the words and returns, so ask early. `windows` waits for it."""

    def __init__(self, corpus: Corpus, boundaries: bool, counting: bool = False) -> None:
        self.corpus = corpus
        self.kind = kind_of(corpus)
        self.boundaries = boundaries
        self.counting = counting
        self._windows: dict[WindowQuery, Windows] = {}
        self._together: dict[WindowQuery, Together] = {}
        self._pending: list[_Pending] = []
        self._failure: UnfinishedError | None = None

    @cached_property
    def frequencies(self) -> dict[Word, int]:
        return tally(self.corpus)

    def start_counting(self) -> None:
        if not self.counting:
            self.stop()
            self.counting = True

    def facts(self) -> Facts:
        return self.kind.facts(self.boundaries)

    def ask(self, queries: Iterable[WindowQuery], deadline: float = NEVER) -> None:
        self._start(queries, partial(derive_each, deadline=deadline))

    def ask_ahead(self, queries: Iterable[WindowQuery]) -> None:
        """The same, for a caller that has other work to do first."""
        self._start(queries, Backlog)

    def _start(
        self, queries: Iterable[WindowQuery], run: Callable[[Iterator[str]], Iterable[list[str]]]
    ) -> None:
        new = [query for query in dict.fromkeys(queries) if query not in self._windows]
        if new:
            self._windows |= {query: {} for query in new}
            sent: list[tuple[int, int]] = []
            self._pending.append(_Pending(new, sent, run(self._programs(new, sent))))

    def stop(self) -> None:
        """Drop all that was asked, which ends the readings that are still under way."""
        for pending in self._pending:
            if isinstance(pending.answers, Backlog):
                pending.answers.close()
        self._windows, self._together, self._pending = {}, {}, []

    def windows(self, query: WindowQuery) -> Windows:
        self.wait()
        return self._windows[query]

    def together(self, query: WindowQuery) -> Together:
        self.wait()
        return self._together.get(query) or Counter()

    def wait(self) -> None:
        while self._pending and not self._failure:
            try:
                self._collect(self._pending[0])
            except UnfinishedError as error:
                self._failure = error
            del self._pending[0]
        if self._failure:
            raise self._failure

    def encodings(self, queries: Sequence[WindowQuery]) -> list[str]:
        names = self.kind.window_encodings(queries)
        return [f"proof/{name}" for name in ("classes", "words", *names)]

    def _quick_encodings(self, queries: Sequence[WindowQuery]) -> list[str]:
        if self.boundaries and not self.counting and self.kind.in_pieces(queries):
            return ["proof/pieces"]
        return self.encodings(queries)

    def query_facts(self, queries: Sequence[WindowQuery], facts: Facts) -> Iterator[str]:
        tiers = list(dict.fromkeys(query.tier for query in queries))
        for number, tier in enumerate(tiers):
            yield from facts.tier(number, tier)
        for number, (tier, shape, short) in enumerate(queries):
            name = f"(short,{shape.width})" if short else facts.shape(shape)
            yield f"sought({number},{tiers.index(tier)},{name})."
        if self.counting:
            yield "counting."

    def _programs(
        self, queries: Sequence[WindowQuery], sent: list[tuple[int, int]]
    ) -> Iterator[str]:
        facts, encodings = self.facts(), self._quick_encodings(queries)
        asked = [*self.query_facts(queries, facts), *facts.declarations()]
        shown = ["seen/3", "words/1", *self.kind.shown_with_windows]
        cost = partial(self.kind.window_cost, queries, counting=self.counting)
        for batch in self.kind.batches(self.frequencies, cost):
            given = [*asked, *batch_facts(self.kind, batch)]
            for place, counts in self._frequency_facts(queries, batch):
                sent.append((len(batch), place))
                yield program(encodings, [*given, *counts], shown)

    def _frequency_facts(
        self, queries: Sequence[WindowQuery], batch: Sequence[Word]
    ) -> Iterator[tuple[int, list[str]]]:
        if not self.counting:
            yield 1, []
            return
        terms = self.kind.most_occurrences(queries, batch)
        if terms > LARGEST:
            raise UnfinishedError("these words hold more subsequences than clingo can count")
        for place, counts in in_places([self.frequencies[word] for word in batch], terms):
            yield place, list(_as_intervals(counts))

    def _collect(self, pending: _Pending) -> None:
        progress.report("clingo is reading the words")
        found = [self._windows[query] for query in pending.queries]
        read = 0
        for number, atoms in enumerate(pending.answers):
            size, place = pending.sent[number]
            if place == 1:
                read += size
            progress.report(f"clingo has read {read:,} of {len(self.frequencies):,} words")
            others = after_count(atoms, size)
            shares = [atom for atom in others if atom.startswith("shares(")]
            seen = [atom for atom in others if atom.startswith("seen(")]
            self._collect_shares(pending.queries, shares, place)
            for query, *symbols, count in map(numbers, seen):
                window, windows = tuple(symbols), found[query]
                windows[window] = windows.get(window, 0) + count * place if self.counting else 1
        if read != len(self.frequencies):
            raise RuntimeError(f"clingo read {read:,} of {len(self.frequencies):,} words")

    def _collect_shares(self, queries: Sequence[WindowQuery], atoms: list[str], place: int) -> None:
        """Gather the windows of each set of nodes, and add up the sets that have the same ones."""
        sites: dict[tuple[int, ...], list[Window]] = {}
        for query, word, *rest, count in map(numbers, atoms):
            width = queries[query].shape.width
            sites.setdefault((query, count, word, *rest[:width]), []).append(tuple(rest[width:]))
        for (query, count, *_), windows in sites.items():
            if len(windows) > 1:
                together = self._together.setdefault(queries[query], Counter())
                together[tuple(sorted(windows))] += count * place


def _as_intervals(counts: Sequence[int]) -> Iterator[str]:
    """One fact for each run of words with the same frequency, which mostly is all of them."""
    first = 0
    for count, run in groupby(counts):
        last = first + len(list(run)) - 1
        yield (
            f"frequency({first}..{last},{count})."
            if last > first
            else f"frequency({last},{count})."
        )
        first = last + 1
