"""Feature tables. A class is an integer with one bit for each symbol; bit 0 is the boundary."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING
from zlib import crc32

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import Bundle

if TYPE_CHECKING:
    import pandas as pd

BOUNDARY = "#"
BOUNDARY_BIT = 1
WB = "wb"


def members(mask: int) -> Iterator[int]:
    """The numbers of the symbols in a class."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass(frozen=True)
class FeatureTable:
    """`rows` holds, for each feature, one of `+ - 0` for each segment."""

    segments: tuple[str, ...]
    features: tuple[str, ...]
    rows: tuple[str, ...]
    _extensions: dict[Bundle, int] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        segments: Iterable[str],
        features: Iterable[tuple[str, str]] = (),
        source: str | None = None,
    ) -> "FeatureTable":
        """A table from (feature, values) pairs. Segments get `-wb`, whatever the pairs say."""
        segments = tuple(segments)
        rows = dict(features) | {WB: "-" * len(segments)}
        for count, limit, what in (
            (len(segments), limits.SEGMENTS, "segments"),
            (len(rows) - 1, limits.FEATURES, "features"),
        ):
            if count > limit:
                raise BufiaError(f"{count:,} {what} are more than the limit of {limit:,}", source)
        return cls(segments, tuple(rows), tuple(rows.values()))

    def __hash__(self) -> int:
        return self._checksum

    @cached_property
    def _checksum(self) -> int:
        """Many caches are keyed by a table. Unlike a string's hash, this survives pickling."""
        return crc32(
            " ".join([*self.segments, *self.features, *self.rows]).encode(errors="replace")
        )

    @property
    def bare(self) -> bool:
        """Whether the table has no features, so that each segment is its own class."""
        return self.features == (WB,)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return (BOUNDARY, *self.segments)

    @cached_property
    def spaced_symbols(self) -> list[str]:
        """Each with a space after it, for `str.translate` to spell a code."""
        return [f"{symbol} " for symbol in self.symbols]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {symbol: number for number, symbol in enumerate(self.symbols)}

    @property
    def everything(self) -> int:
        return (1 << len(self.symbols)) - 1

    @cached_property
    def literals(self) -> dict[str, int]:
        """The class of every literal, in table order, `+` before `-`."""
        classes = {}
        for feature, row in zip(self.features, self.rows, strict=True):
            for sign in "+-":
                having = (number for number, value in enumerate(row, 1) if value == sign)
                classes[sign + feature] = sum(1 << number for number in having)
        return classes | {f"+{WB}": BOUNDARY_BIT}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {literal: place for place, literal in enumerate(self.literals)}

    def bundle(self, literals: Iterable[str]) -> Bundle:
        """The bundle of these literals, in table order."""
        return Bundle(tuple(sorted(set(literals), key=self._places.__getitem__)))

    def literals_true_of(self, mask: int) -> list[str]:
        """The literals that all the symbols of a class have, in table order."""
        return [literal for literal, having in self.literals.items() if having & mask == mask]

    def listing(self, mask: int) -> Bundle:
        """The bundle that lists a class's symbols."""
        if mask == BOUNDARY_BIT:
            return self.bundle([f"+{WB}"])
        return Bundle(segments=self.spell(mask))

    def extension(self, bundle: Bundle) -> int:
        """The class of a bundle that has no variables."""
        mask = self._extensions.get(bundle)
        if mask is None:
            mask = self.everything
            if bundle.segments:
                mask = sum(1 << self.numbers[segment] for segment in set(bundle.segments))
            for literal in bundle.literals:
                mask &= self.literals[literal]
            if bundle.complement:
                mask = self.everything & ~mask & ~BOUNDARY_BIT
            self._extensions[bundle] = mask
        return mask

    def tier(self, bundle: Bundle, boundaries: bool = True) -> int:
        """The symbols that a tier keeps."""
        segments = self.extension(bundle) & ~BOUNDARY_BIT
        return segments | BOUNDARY_BIT if boundaries else segments

    def spell(self, mask: int) -> tuple[str, ...]:
        return tuple(self.symbols[number] for number in members(mask))

    def spell_classes(self, masks: Iterable[int]) -> str:
        """Such as `{p t} {a}`."""
        return " ".join("{" + " ".join(self.spell(mask)) + "}" for mask in masks)

    def twins(self) -> list[tuple[str, ...]]:
        """The groups of segments that no feature tells apart."""
        if self.bare:
            return []
        groups: dict[str, list[str]] = {}
        for i, segment in enumerate(self.segments):
            values = "".join(row[i] for row in self.rows)
            groups.setdefault(values, []).append(segment)
        return [tuple(group) for group in groups.values() if len(group) > 1]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each segment and a column for each feature but `wb`."""
        import pandas as pd

        columns = {f: list(row) for f, row in zip(self.features, self.rows, strict=True) if f != WB}
        return pd.DataFrame(columns, index=pd.Index(self.segments, name="segment"))
