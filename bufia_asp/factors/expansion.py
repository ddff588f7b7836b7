"""A factor with a position in the syllable, as plain factors with the context that decides it.

The parse looks only a few segments to either side. So whatever works on plain factors, from the
index to the automata, works on these too, for words of every length.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import ANY
from bufia_asp.factors.diagrams import Diagram, Diagrams
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.parse import Parse
from bufia_asp.factors.shapes import string
from bufia_asp.factors.syllables import Placed, Position, Syllables, placed_instances


@lru_cache(maxsize=256)
def expanded(factor: Factor, position: Position, table: FeatureTable) -> list[Factor]:
    """The context of each is fillers. No two of one width match on the same nodes."""
    parse = _parse_of_all_words(position.syllables, table)
    by_width: dict[int, Diagram] = {}
    for instance in placed_instances(factor, table):
        width, holds = len(instance.bundles), _holds(instance, position, parse, table)
        by_width[width] = by_width.get(width, holds) | holds
    factors = (each for width, holds in by_width.items() for each in _factors(holds, width, table))
    found = list(islice(factors, limits.INSTANCES + 1))
    if len(found) > limits.INSTANCES:
        raise BufiaError(
            f"with these templates, a constraint on syllables has more than {limits.INSTANCES:,} "
            "cases, which is the limit; use fewer or shorter templates"
        )
    return found


@lru_cache(maxsize=8)
def _parse_of_all_words(syllables: Syllables, table: FeatureTable) -> Parse[Diagram]:
    return Parse(syllables, table, Diagrams(table.everything).has)


def _holds(
    instance: Placed, position: Position, parse: Parse[Diagram], table: FeatureTable
) -> Diagram:
    if position.illicit:
        return parse.illicit(position.part, 0)
    holds = parse.matches(0, [table.extension(bundle) for bundle in instance.bundles])
    for place in instance.edges:
        holds &= parse.syllable_edge_before(place)
    if position.part:
        holds &= parse.within(position.part, 0, len(instance.bundles))
    return holds


def _factors(holds: Diagram, width: int, table: FeatureTable) -> Iterator[Factor]:
    for classes in holds.paths():
        places = range(min([0, *classes]), max([width - 1, *classes]) + 1)
        bundles = tuple(table.listing(classes[p]) if p in classes else ANY for p in places)
        fillers = tuple(slot for slot, place in enumerate(places) if not 0 <= place < width)
        yield Factor(string(len(places)), bundles, fillers=fillers)
