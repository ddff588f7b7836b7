"""The classes in which tiers are judged, and laws are stated."""

from collections.abc import Iterator, Sequence

import numpy as np

from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import standard_literals
from bufia_asp.factors.shapes import Shape
from bufia_asp.index.arrays import Bools, Ints, mask_of, masks_of, membership
from bufia_asp.index.inventory import Inventory
from bufia_asp.ipa.contrasts import is_denial
from bufia_asp.search.literal_order import ranked_literals
from bufia_asp.search.orders import SizeOrder
from bufia_asp.settings import Settings
from bufia_asp.statistics.runs import BOUNDARY_NUMBER
from bufia_asp.statistics.shuffling import CONSONANT, EDGE, KINDS, OTHER, VOWEL
from bufia_asp.statistics.string_null import StringNull

Row = Sequence[int]
"""A factor, as the numbers of its classes."""

_MOST_IN_A_COMPLEMENT = 2
"""The greatest size of a class whose complement is one too. More give more gaps by luck."""
_MOST_IF_NATURAL = 4
"""The greatest size of a natural class of the word. One of consonants may have one more."""
_A_RARITY = 0.003
"""The share of the tokens below which a feature marks a few odd transcriptions."""


def allowed_table(table: FeatureTable, settings: Settings) -> FeatureTable:
    """Without the features that `--keep` and `--drop` rule out."""
    features = zip(table.features, table.rows, strict=True)
    return FeatureTable.of(table.segments, [f for f in features if f[0] not in settings.drop])


class TierClasses(Inventory):
    """A tier's natural classes, its single segments, and complements, for "only these may".

    A class's size is how much a phonologist has to say to name it. The *major* classes `#`, `C`,
    `V` and "no vowel" have size 0, so the search begins with the shape of the syllable.
    """

    def __init__(
        self, null: StringNull, tier: int, settings: Settings, *, natural: bool = False
    ) -> None:
        """Among `natural` classes, a literal that only denies a feature counts twice."""
        table = null.table
        ranked = ranked_literals(table, tier, settings, "table")
        if natural:
            ranked = [each for each in ranked if not _denies_a_rarity(each, null)]
            ranked.sort(key=_denials)
        super().__init__(table, tier, ranked, settings.n, SizeOrder().bundle_key, merge=True)
        if natural:
            affirmed = [each for each in ranked if not _denials(each)]
            plain = Inventory(table, tier, affirmed, settings.n, SizeOrder().bundle_key, merge=True)
            undenied = dict(zip(plain.masks, plain.sizes.tolist(), strict=True))
            self.sizes += [*map(_denials, self.bundles)]
            self.sizes = np.minimum(
                self.sizes, [undenied.get(m, 2 * settings.n) for m in self.masks]
            )
        self.natural = natural
        self.is_word = tier == table.everything
        self.kinds = null.kinds[self.symbols]

        rows, sizes = map(np.concatenate, zip(*self._with_sizes(null), strict=True))
        usable = rows.any(axis=1)
        if natural:
            usable &= sizes <= _MOST_IF_NATURAL + (not self.is_word)
        if not self.is_word and np.isin(self.kinds, (VOWEL, CONSONANT)).any():
            # On a tier of segments a break is like the boundary, and no law is about it.
            usable &= rows[:, BOUNDARY_NUMBER] | ~rows[:, null.kinds == OTHER].any(axis=1)
        least: dict[int, int] = {}
        for mask, size in zip(masks_of(rows[usable]), sizes[usable].tolist(), strict=True):
            least[mask] = min(size, least.get(mask, size))

        # Of two classes that serve equally well, the search takes the first.
        self.masks = sorted(least, key=lambda mask: (least[mask], mask.bit_count(), mask))
        self.sizes = np.array([least[mask] for mask in self.masks], dtype=np.int64)
        self.most = int(self.sizes.max())
        self.empty = self.masks.index(tier)
        self.member = membership(self.masks, len(table.symbols))[:, self.symbols]
        self.has_boundary = self.member[:, BOUNDARY_NUMBER]
        self.matrix = self.member.astype(np.float32)
        self.of_size = [np.flatnonzero(self.sizes == size) for size in range(self.most + 1)]

    def factor(self, shape: Shape, row: Sequence[int]) -> Factor:
        """With lists of segments, which are put in words once all laws are known."""
        return Factor(shape, tuple(self.table.listing(self.masks[number]) for number in row))

    def row(self, factor: Factor) -> list[int]:
        """The reverse: the numbers of a factor's classes."""
        return [self.masks.index(self.table.extension(bundle)) for bundle in factor.bundles]

    def mask_of(self, member: Bools) -> int:
        """The class over the table that a row like those of `member` stands for."""
        return sum(1 << symbol for symbol in self.symbols[member].tolist())

    def within(self, row: Row, windows: Ints) -> Bools:
        """Which of some windows a factor matches. They have a row for each slot."""
        matched = np.ones(windows.shape[1], dtype=bool)
        for number, symbols in zip(row, windows, strict=True):
            matched &= self.member[number][symbols]
        return matched

    def _with_sizes(self, null: StringNull) -> Iterator[tuple[Bools, Ints]]:
        """Groups of classes, as rows over the table's symbols. A class may come several times."""
        [tier] = membership([self.tier_mask], null.alphabet)
        major = np.array(self._major(null)) & tier
        yield major, np.zeros(len(major), dtype=np.int64)
        yield np.diag(tier), np.full(len(tier), 1 + (self.natural and not self.table.bare))

        natural = membership(self.masks, null.alphabet)
        # A class that has both vowels and consonants is seldom what a linguist means.
        mixed = natural[:, null.kinds == VOWEL].any(axis=1)
        mixed &= natural[:, null.kinds == CONSONANT].any(axis=1)
        sizes = np.maximum(1, self.sizes + mixed)
        yield natural, sizes

        if self.natural and not self.is_word:
            return
        small = (2 * natural.sum(axis=1) < tier.sum()) & (sizes <= _MOST_IN_A_COMPLEMENT)
        small &= ~natural[:, BOUNDARY_NUMBER]
        complements = tier & ~natural[small]
        yield complements, sizes[small] + 1
        yield complements & (null.kinds != EDGE), sizes[small] + 1

    def _major(self, null: StringNull) -> list[Bools]:
        edge, vowels, consonants, others = (null.kinds == kind for kind in KINDS)
        major = [edge, vowels, consonants]
        if self.is_word and vowels.any():
            major += [~vowels, others]
            # Glides may belong to the vowel, and then syllables are built of the other consonants.
            literals = standard_literals(self.table)
            masks = [literals.get(literal, 0) for literal in ("-semivowel", "+consonantal")]
            proper = membership(masks, null.alphabet) & consonants
            major += [each for each in proper if null.is_broad(mask_of(each))]
        return major


def _denials(bundle: Bundle) -> int:
    return sum(map(is_denial, bundle.literals))


def _denies_a_rarity(literal: Bundle, null: StringNull) -> bool:
    """Such a literal has a value for few segments or for nearly all, and names no class."""
    if not literal.literals or literal.literals[0][0] != "-":
        return False
    [having] = membership([null.table.literals["+" + literal.literals[0][1:]]], null.alphabet)
    return bool(null.frequencies[having].sum() < _A_RARITY * null.frequencies.sum())
