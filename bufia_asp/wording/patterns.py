"""A constraint as classes of symbols, whatever bundles it is written with."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import WB, FeatureTable
from bufia_asp.factors.names import standard_name
from bufia_asp.factors.shapes import links
from bufia_asp.index.arrays import membership
from bufia_asp.wording.naming import conjunction, literal_cost

Classes = tuple[int, ...]

# *CC and *VV are two facts, and nobody writes them as one.
_NEVER_FOLDED = (WB, "syllabic", "consonantal", "vocalic", "sonorant", "tone", "break")
_TWO_LITERALS = 2.9


class Mirror(NamedTuple):
    """Two sequences of classes that differ only in the sign of a feature."""

    feature: str
    signs: tuple[str, ...]
    """For each place of the first sequence: `+`, `-`, or nothing where the two are the same."""
    unions: Classes


def classes_of(factor: Factor, table: FeatureTable, tier: int) -> list[Classes]:
    """The instances of a string factor that can occur; none if they are more than classes."""
    if links(factor.shape) is None or factor.position:
        return []
    instances = factor.instances(table)
    if any(each.gaps or each.shape != factor.shape for each in instances):
        return []
    found = (tuple(table.extension(bundle) & tier for bundle in each.bundles) for each in instances)
    return [classes for classes in dict.fromkeys(found) if all(classes)]


def opposed_pairs(sequences: Sequence[Classes], table: FeatureTable) -> list[list[int]]:
    """The numbers of the pairs that may mirror each other. It spares trying each pair."""
    symbols, count = len(table.symbols), len(sequences)
    signs = [table.literals[sign + feature] for feature in _foldable(table) for sign in "+-"]
    lacking = (~membership(signs, symbols)).astype(np.float32)
    may_pair, differences = (
        np.triu(np.ones((count, count), dtype=bool), 1),
        np.zeros((count, count), np.int8),
    )
    for slot in zip_longest(*sequences, fillvalue=0):
        has = (membership(slot, symbols).astype(np.float32) @ lacking.T == 0).astype(np.float32)
        are_opposite = has[:, 0::2] @ has[:, 1::2].T > 0
        numbers = np.array([slot.index(mask) for mask in slot])
        differ = numbers != numbers[:, None]
        may_pair &= are_opposite | are_opposite.T | ~differ
        differences += differ
    pairs: list[list[int]] = np.argwhere(may_pair & (differences > 1)).tolist()
    return pairs


@lru_cache(maxsize=16)
def _foldable(table: FeatureTable) -> list[str]:
    return [each for each in table.features if standard_name(each) not in _NEVER_FOLDED]


def mirror(first: Classes, second: Classes, table: FeatureTable, tier: int) -> Mirror | None:
    """How one variable writes both sequences, if it stands in two places or more."""
    differing = [(one, other) for one, other in zip(first, second, strict=True) if one != other]
    if len(differing) < 2 or any(one & other for one, other in differing):
        return None
    unions = tuple(one | other for one, other in zip(first, second, strict=True))
    # Harmony holds within one class, or of a part of it. Other mirror images are accidents.
    narrowest, widest = sorted((one | other for one, other in differing), key=int.bit_count)[-2:]
    if narrowest & ~widest:
        return None
    best: tuple[float, Mirror] | None = None
    for feature in _foldable(table):
        plus, minus = table.literals[f"+{feature}"], table.literals[f"-{feature}"]
        price, signs = literal_cost(f"+{feature}"), []
        for one, other in zip(first, second, strict=True):
            sign = _sign(one, other, plus, minus)
            if sign is None:
                break
            if sign:
                rest = conjunction(table, one | other, tier & (plus | minus), _TWO_LITERALS)
                if rest is None:
                    break
                price += rest[1]
            signs.append(sign)
        else:
            # Dissimilation is within one class.
            if len(set(signs) - {""}) == 1 and narrowest != widest:
                continue
            if best is None or price < best[0]:
                best = (price, Mirror(feature, tuple(signs), unions))
    return best[1] if best else None


def _sign(one: int, other: int, plus: int, minus: int) -> str | None:
    if one == other:
        return ""
    if not one & ~plus and not other & ~minus:
        return "+"
    if not one & ~minus and not other & ~plus:
        return "-"
    return None
