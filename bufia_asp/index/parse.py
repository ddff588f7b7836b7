"""The parse into syllables of encodings/syllables.lp, for the index and the automata.

Each method says whether something holds so many places to the right of a given one. The answer is
made with `&`, `|` and `~` alone. So it can be a bit for each place of a whole word list, or a
decision diagram that covers every word at once.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from operator import and_, or_
from typing import Generic, Protocol, Self, TypeVar

from bufia_asp.base.memory import cached_method
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.syllables import CODA, MEDIAL, NUCLEUS, ONSET, RHYME
from bufia_asp.index.placements import Canon, Margin, Placement


class Truth(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __invert__(self) -> Self: ...


T = TypeVar("T", bound=Truth)


class Parse(Generic[T]):
    def __init__(self, canon: Canon, has: Callable[[int, int], T]) -> None:
        """`has(place, class)` says whether the symbol at a place is in a class."""
        self.has = cache(has)
        self._never = has(0, 0)
        self._nuclei, self._edges, self._onset, self._coda = canon

    # Nuclei come first.

    @cached_method
    def nucleus(self, place: int) -> T:
        starts = ((place - back, each) for each in self._nuclei for back in range(len(each)))
        return self._any(self.matches(start, each) for start, each in starts) & ~self.edge(place)

    def _continues_a_nucleus(self, place: int) -> T:
        starts = ((place - back, each) for each in self._nuclei for back in range(1, len(each)))
        return self._any(
            self.matches(start, each) & ~self._is_overlapped(start, len(each))
            for start, each in starts
        )

    def _is_overlapped(self, start: int, length: int) -> T:
        """Of two diphthongs that share a vowel, the first has it."""
        return self._any(
            self.matches(start - back, each)
            for each in self._nuclei
            for back in range(1, len(each))
            if len(each) - back < length
        )

    # Each nucleus takes the longest licit onset, and the rest of a cluster is a coda.

    def onset(self, place: int) -> T:
        return self._margin(place) & ~self.coda(place)

    def coda(self, place: int) -> T:
        """What follows an edge is an onset, licit or not, as far as the longest template goes."""
        follows_an_edge = self._any(
            self.edge(place - length) & self._cluster(place - length + 1, length)
            for length in _lengths(self._onset)
        )
        return self._is_left_over(place) & ~follows_an_edge

    @cached_method
    def _is_licit_onset(self, start: int, length: int) -> T:
        initial = self.has(start - 1, BOUNDARY_BIT)
        licit = self._is_allowed(self._onset, start, length, at_the_edge=initial)
        if length == 1:
            licit |= ~initial
        return self._cluster(start, length) & self.nucleus(start + length) & licit

    @cached_method
    def _is_left_over(self, place: int) -> T:
        taken = self._any(
            self._is_licit_onset(place - back, length)
            for length in _lengths(self._onset)
            for back in range(length)
        )
        return self._margin(place) & ~taken

    def _is_coda(self, start: int, length: int) -> T:
        own = self._all(self._is_left_over(start + step) for step in range(length))
        return self.nucleus(start - 1) & own & ~self._is_left_over(start + length)

    # What a constraint can name.

    def holds(self, placement: Placement, classes: Sequence[int]) -> T:
        """Whether these classes stand from the given place on, and in this position."""
        if placement.illicit:
            return self.illicit(placement.part, 0)
        found = self.matches(0, classes)
        found &= self._all(map(self.syllable_edge_before, placement.edges))
        return found & self._within(placement.part, len(classes)) if placement.part else found

    def illicit(self, margin: str, place: int) -> T:
        """Whether a margin begins here that the templates do not allow."""
        if margin == ONSET:
            return self.edge(place - 1) & self._is_left_over(place)
        licit = self._any(
            self._is_coda(place, length)
            & self._is_allowed(self._coda, place, length, self.has(place + length, BOUNDARY_BIT))
            for length in _lengths(self._coda)
        )
        return self.nucleus(place - 1) & self._is_left_over(place) & ~licit

    def edge(self, place: int) -> T:
        """Whether the boundary or a marked break stands here."""
        return self.has(place, self._edges)

    def syllable_edge_before(self, place: int) -> T:
        begins = self.onset(place) | (self.nucleus(place) & ~self._continues_a_nucleus(place))
        return self.edge(place - 1) | self.edge(place) | (begins & ~self.onset(place - 1))

    def _within(self, part: str, length: int) -> T:
        """Whether one onset, nucleus, coda, rhyme or syllable holds so many places."""
        roles_in: dict[str, list[Callable[[int], T]]] = {
            ONSET: [self.onset],
            NUCLEUS: [self.nucleus],
            CODA: [self.coda],
            RHYME: [self.nucleus, self.coda],
        }
        roles = roles_in.get(part, [self.onset, self.nucleus, self.coda])
        places = range(length)
        held = self._all(self._any(role(place) for role in roles) for place in places)
        return held & ~self._any(map(self.syllable_edge_before, places[1:]))

    def matches(self, start: int, classes: Sequence[int]) -> T:
        return self._all(self.has(place, mask) for place, mask in enumerate(classes, start))

    # Templates

    def _is_allowed(self, margin: Margin, start: int, length: int, at_the_edge: T) -> T:
        def applying(where: str, found: T) -> T:
            if not where:
                return found
            return found & (~at_the_edge if where == MEDIAL else at_the_edge)

        fitting = self._any(
            applying(where, self.matches(start, classes))
            for where, classes in margin.templates
            if len(classes) == length
        )
        excepted = self._any(
            applying(where, self.matches(start + step, classes))
            for where, classes in margin.exceptions
            for step in range(length - len(classes) + 1)
        )
        return fitting & ~excepted

    @cached_method
    def _margin(self, place: int) -> T:
        return ~self.nucleus(place) & ~self.edge(place)

    def _cluster(self, start: int, length: int) -> T:
        return self._all(self._margin(start + step) for step in range(length))

    def _any(self, truths: Iterable[T]) -> T:
        return reduce(or_, list(truths) or [self._never])

    def _all(self, truths: Iterable[T]) -> T:
        return reduce(and_, list(truths) or [~self._never])


def _lengths(margin: Margin) -> range:
    return range(1, margin.longest + 1)
