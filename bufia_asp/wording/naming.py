"""Of the bundles that name one class, the one that a phonologist would write."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from bufia_asp.factors.bundles import ANY, EDGE, Bundle
from bufia_asp.factors.conjunctions import Term, cheapest
from bufia_asp.factors.features import BOUNDARY, BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.names import major_classes, standard_name, syllabicity
from bufia_asp.notation.printing import bundle_text

WORD_EDGE = EDGE._replace(name=BOUNDARY)

# Each literal costs 1, and a little more for each group that comes before its feature's.
_GROUPS = (
    "syllabic tone break wb",
    "sonorant consonantal vocalic obstruent",
    "labial coronal dorsal palatal guttural glottal back high low nasal voice continuant long",
    "liquid sibilant strident front round stress lateral approximant spread_glottis "
    "constricted_glottis high_tone low_tone mid_tone unreleased",
)
_GROUP_OF = {name: group for group, names in enumerate(_GROUPS) for name in names.split()}
_FOR_A_GROUP = 0.05
# For these, minus names a class too. Elsewhere it only says what a segment is not.
_TWO_CLASSES = frozenset({
    "syllabic", "sonorant", "consonantal", "vocalic", "voice", "continuant", "back", "round",
    "high", "low", "long", "tense", "atr", "stress", "wb",
})  # fmt: skip
_FOR_A_NEGATION = 0.17
_FOR_A_COMPLEMENT = 0.9
_FOR_ONE_SEGMENT = 0.95
_FOR_A_LISTED_SEGMENT = 1.4
_FOR_A_MAJOR_CLASS = 0.9
_MOST = 5.9
"""Beyond five literals, a list is easier to read."""
_ONE_LITERAL = 1.9
"""A budget that allows any one literal, and no two."""


def natural_bundle(table: FeatureTable, mask: int, tier: int | None = None) -> Bundle:
    """The bundle whose class on the tier is `mask`: literals, a complement, or else a list."""
    tier = table.everything if tier is None else tier
    bundle, is_complement, _ = _naming(table, mask, tier)
    bundle = bundle or _listing(table, tier & ~mask & ~BOUNDARY_BIT if is_complement else mask)
    return bundle._replace(complement=True) if is_complement else bundle


def cost(table: FeatureTable, mask: int, tier: int | None = None) -> float:
    """What that bundle costs a reader: about 1 for each literal."""
    return _naming(table, mask, table.everything if tier is None else tier).cost


def conjunction(
    table: FeatureTable, mask: int, within: int, budget: float = _MOST
) -> tuple[Bundle, float] | None:
    """The cheapest literals that pick `mask` out of `within`, and their cost."""
    # Most literals fail on the first member or the last, and many classes share those two.
    ends = mask and (mask & -mask | 1 << mask.bit_length() - 1)
    terms = cheapest(_literals_true_of(table, ends), mask, within, budget)
    if terms is None:
        return None
    return table.bundle(term.text for term in terms), sum(term.cost for term in terms)


def literal_cost(literal: str) -> float:
    sign, feature = literal[0], standard_name(literal[1:])
    price = 1 + _FOR_A_GROUP * _GROUP_OF.get(feature, len(_GROUPS))
    if sign == "-" and feature not in _TWO_CLASSES:
        price += _FOR_A_NEGATION
    return price


def with_major_class(table: FeatureTable, bundle: Bundle) -> Bundle:
    """`[-syllabic,-nasal]` for `[-nasal]` where vowels are 0, lest a reader count them in."""
    literals = syllabicity(table) if printed_major_classes(table) else None
    if literals is None or bundle.name or bundle.variable or not bundle.literals:
        return bundle
    features = {standard_name(literal[1:]) for literal in bundle.literals}
    only_denies = all(each[0] == "-" for each in bundle.literals) and not features & _TWO_CLASSES
    plain = table.extension(Bundle(bundle.literals))
    _, nonsyllabic = literals
    if only_denies and not plain & ~table.literals[nonsyllabic]:
        return bundle._replace(literals=table.bundle([nonsyllabic, *bundle.literals]).literals)
    return bundle


def printed_major_classes(table: FeatureTable) -> Mapping[str, Bundle]:
    """`C` and `V`, unless a segment is written so."""
    return {} if "C" in table.numbers or "V" in table.numbers else major_classes(table)


def unused_name(stem: str, taken: Collection[str]) -> str:
    names = (f"{stem}{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


@lru_cache(maxsize=65536)
def _literals_true_of(table: FeatureTable, mask: int) -> list[Term]:
    return [term for term in _literals(table) if term.mask & mask == mask]


@lru_cache(maxsize=16)
def _literals(table: FeatureTable) -> list[Term]:
    terms = []
    for literal, mask in table.literals.items():
        price = literal_cost(literal)
        # {a aː} says more than [-near_open].
        if _is_opaque(literal) and mask.bit_count() <= 3:
            price = max(price, _FOR_A_LISTED_SEGMENT * mask.bit_count() + _FOR_A_NEGATION)
        terms.append(Term(literal, mask, price))
    return terms


def _is_opaque(literal: str) -> bool:
    """Whether it only denies some minor feature."""
    feature = standard_name(literal[1:])
    return literal[0] == "-" and feature not in _GROUP_OF and feature not in _TWO_CLASSES


class _Name(NamedTuple):
    bundle: Bundle | None
    """None for a list of segments, which is written out only if it is wanted."""
    is_complement: bool
    cost: float


_listing = lru_cache(maxsize=4096)(FeatureTable.listing)


@lru_cache(maxsize=65536)
def _naming(table: FeatureTable, mask: int, tier: int) -> _Name:
    if mask == BOUNDARY_BIT:
        return _Name(WORD_EDGE, False, 0)
    if mask == tier and tier & BOUNDARY_BIT:
        return _Name(ANY, False, 0)
    if mask & BOUNDARY_BIT:
        return _with_the_edge(table, mask, tier)
    for name, bundle in printed_major_classes(table).items():
        if table.extension(bundle) & tier == mask and _reads_well(table, bundle, mask):
            return _Name(bundle._replace(name=name), False, _FOR_A_MAJOR_CLASS)
    best, least = _positive(table, mask, tier)
    if others := tier & ~mask & ~BOUNDARY_BIT:
        opposite, price = _positive(table, others, tier & ~BOUNDARY_BIT)
        if price + _FOR_A_COMPLEMENT < least:
            return _Name(opposite, True, price + _FOR_A_COMPLEMENT)
    return _Name(best, False, least)


def _with_the_edge(table: FeatureTable, mask: int, tier: int) -> _Name:
    """No literals match both the boundary and a segment, so this takes a set: `{# C}`."""
    segments = natural_bundle(table, mask & ~BOUNDARY_BIT, tier)
    if segments.segments and not segments.complement:
        return _Name(None, False, _FOR_A_LISTED_SEGMENT * mask.bit_count())
    whole = table.listing(table.extension(segments) | BOUNDARY_BIT)
    named = whole._replace(name=f"{{{BOUNDARY} {bundle_text(segments)}}}")
    return _Name(named, False, cost(table, mask & ~BOUNDARY_BIT, tier) + 1)


def _reads_well(table: FeatureTable, major: Bundle, mask: int) -> bool:
    """On the tier of labials, `[+labial]` says more than `C`."""
    return table.extension(major) == mask or mask not in table.literals.values()


def _positive(table: FeatureTable, mask: int, tier: int) -> tuple[Bundle | None, float]:
    count = mask.bit_count()
    listed = _FOR_ONE_SEGMENT if count == 1 else _FOR_A_LISTED_SEGMENT * count
    if mask == tier & ~BOUNDARY_BIT:
        # Any literal that holds of the whole tier would do, but its own says the most.
        own = conjunction(table, mask, table.everything, budget=min(listed, _ONE_LITERAL))
        if own:
            return own
    found = conjunction(table, mask, tier | BOUNDARY_BIT, min(listed, _MOST))
    return found or (None, listed)
