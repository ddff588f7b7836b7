"""Syllables, and positions in them, as the index takes them: with masks in place of bundles."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.syllables import WORD_EDGE_OF, Position, Syllables, sequences_of

Classes = tuple[int, ...]


class Margin(NamedTuple):
    """Each template and each exception has where it holds, and its classes."""

    templates: tuple[tuple[str, Classes], ...]
    exceptions: tuple[tuple[str, Classes], ...]
    longest: int


class Canon(NamedTuple):
    nuclei: tuple[Classes, ...]
    edges: int
    """The boundary, and the symbols that mark a break."""
    onset: Margin
    coda: Margin


class Placement(NamedTuple):
    """A `Position`, whose fields it shares."""

    canon: Canon
    part: str
    illicit: bool
    edges: tuple[int, ...]

    def with_masks(self, change: Callable[[int], int]) -> "Placement":
        def changed(lines: tuple[tuple[str, Classes], ...]) -> tuple[tuple[str, Classes], ...]:
            return tuple((where, tuple(map(change, classes))) for where, classes in lines)

        nuclei, edges, *margins = self.canon
        onset, coda = (Margin(changed(a), changed(b), longest) for a, b, longest in margins)
        nuclei = tuple(tuple(map(change, classes)) for classes in nuclei)
        return self._replace(canon=Canon(nuclei, change(edges), onset, coda))


@lru_cache(maxsize=16)
def canon_of(syllables: Syllables, table: FeatureTable) -> Canon:
    def lines(margin: str, *, exception: bool) -> tuple[tuple[str, Classes], ...]:
        own = (t for t in syllables.templates if (t.margin, t.exception) == (margin, exception))
        return tuple((t.where, classes) for t in own for classes in sequences_of([t.factor], table))

    onset, coda = (
        Margin(lines(m, exception=False), lines(m, exception=True), syllables.longest(m, table))
        for m in WORD_EDGE_OF
    )
    breaks = table.extension(syllables.breaks) if syllables.breaks else 0
    return Canon(tuple(sequences_of(syllables.nuclei, table)), BOUNDARY_BIT | breaks, onset, coda)


def placement_of(position: Position, table: FeatureTable) -> Placement:
    canon = canon_of(position.syllables, table)
    return Placement(canon, position.part, position.illicit, position.edges)
