"""What a grammar says of syllables, and how a factor names a position in them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable

if TYPE_CHECKING:
    from bufia_asp.factors.factor import Factor

ONSET, NUCLEUS, CODA, RHYME, SYLLABLE = PARTS = ("onset", "nucleus", "coda", "rhyme", "syllable")
INITIAL, MEDIAL, FINAL = "initial", "medial", "final"
WORD_EDGE_OF = {ONSET: INITIAL, CODA: FINAL}
"""The two margins, each with what it is called at the edge of a word."""

SYLLABLE_EDGE = Bundle(name="$")
"""It is written as an item of a factor, but stands between segments."""


class Template(NamedTuple):
    """What a margin may be or, if it is an `exception`, may not contain."""

    margin: str
    factor: "Factor"
    where: str = ""
    """`initial`, `medial` or `final`, if it does not hold throughout the word."""
    exception: bool = False


class Syllables(NamedTuple):
    nuclei: tuple["Factor", ...]
    templates: tuple[Template, ...]
    breaks: Bundle | None = None
    """The symbols that mark the edge of a syllable, and belong to none."""

    def longest(self, margin: str, table: FeatureTable) -> int:
        """The most segments that a template gives an onset or a coda, and at least 1."""
        own = (t.factor for t in self.templates if t.margin == margin and not t.exception)
        return max(map(len, sequences_of(own, table)), default=1)


class Position(NamedTuple):
    """Where in its syllables a word must have a factor, for that to be a violation."""

    syllables: Syllables
    part: str = ""
    """One onset, nucleus, coda, rhyme or syllable must hold all the factor's segments."""
    illicit: bool = False
    """The factor stands for a margin that the templates do not allow, by its first segment."""
    edges: tuple[int, ...] = ()
    """In an instance, for each `$`: how many of the factor's segments stand before it."""


def without_edges(
    items: Sequence[Bundle], table: FeatureTable
) -> tuple[tuple[Bundle, ...], tuple[int, ...]]:
    """The segments among some items, and how many of them stand before each `$`.

    By itself, or between two segments, the boundary has no position: `[] $` is about segments.
    """
    bundles = [item for item in items if item != SYLLABLE_EDGE]
    places = (place for place, item in enumerate(items) if item == SYLLABLE_EDGE)
    edges = tuple(place - earlier for earlier, place in enumerate(places))
    for slot in range(1, len(bundles) - 1) if len(bundles) > 1 else [0]:
        if (mask := table.extension(bundles[slot])) & BOUNDARY_BIT:
            outside = table.spell(table.everything & ~mask | BOUNDARY_BIT)
            bundles[slot] = Bundle(segments=outside, complement=True)
    return tuple(bundles), edges


def sequences_of(factors: Iterable["Factor"], table: FeatureTable) -> list[tuple[int, ...]]:
    """The classes of each instance of some templates, without the boundary."""
    instances = (instance for factor in factors for instance in factor.instances(table))
    found = (tuple(table.tier(b, boundaries=False) for b in each.bundles) for each in instances)
    return [classes for classes in dict.fromkeys(found) if all(classes)]
