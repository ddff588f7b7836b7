"""A class of pairs in the notation, by what it says of either side."""

import re
from collections.abc import Collection, Iterator

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import BOUNDARY, BOUNDARY_BIT, members
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.notation.factors import parse_factor
from bufia_asp.notation.printing import bundle_text
from bufia_asp.notation.terms import Terms
from bufia_asp.wording.naming import natural_bundle

_ITEM = re.compile(r"[^\s\[\]{},:]+")
_FOR_A_COMPLEMENT = 0.5
"""In the length of a name, `^` counts as less than a literal or a segment."""


class PairClasses:
    """A name need only be right about the `usual` symbols, since the others are banned anyway."""

    def __init__(self, table: PairTable, usual: int) -> None:
        self.table = table
        self.usual = usual
        self.terms = Terms(table)

    def side(self, mask: int, side: int) -> set[str]:
        return {self.table.pairs[symbol - 1][side] for symbol in members(mask & ~BOUNDARY_BIT)}

    def segments(self, names: set[str]) -> int:
        """As a class of the table of segments."""
        return sum(1 << self.table.base.numbers[name] for name in names - {NOTHING})

    def text(self, mask: int, tier: int) -> str:
        within = tier & self.usual
        mask &= within
        if mask == within:
            return "[]"
        if mask == BOUNDARY_BIT:
            return BOUNDARY
        if mask & BOUNDARY_BIT:
            return f"{{{BOUNDARY} {self.text(mask & ~BOUNDARY_BIT, tier)}}}"
        texts = list(self._texts(mask, within))
        if others := within & ~mask & ~BOUNDARY_BIT:
            texts += [f"{{^{text}}}" for text in self._texts(others, within) if "^" not in text]
        exact = (text for text in texts if self._extension(text) & within == mask)
        return min(exact, key=_length)

    def underlying_text(self, segments: Collection[str]) -> str:
        [text] = self._of_segments(set(segments), set(self.table.base.segments))
        return text

    def _texts(self, mask: int, within: int) -> Iterator[str]:
        """The first is right. The others may take in more."""
        table = self.table
        yield bundle_text(natural_bundle(table, mask, within))
        below, above = self.side(mask, 0), self.side(mask, 1)
        of_those = within & table.having(0, below)
        underlying = self._of_segments(below, self.side(within, 0))
        yield from (f"{each}:" for each in underlying)
        yield from (f":{each}" for each in self._of_segments(above, self.side(within, 1)))
        surface = self._of_segments(above, self.side(of_those, 1))
        yield from (f"{first}:{second}" for first in underlying for second in surface)

    def _of_segments(self, names: set[str], among: set[str]) -> list[str]:
        if NOTHING in names:
            return [NOTHING] if len(names) == 1 else []
        within = self.segments(among) | BOUNDARY_BIT
        return [bundle_text(natural_bundle(self.table.base, self.segments(names), within))]

    def _extension(self, text: str) -> int:
        try:
            [bundle] = parse_factor(text, "a class of pairs", self.terms).bundles
        except BufiaError:  # The notation refuses an empty class.
            return 0
        return self.table.extension(bundle)


def _length(text: str) -> float:
    return len(_ITEM.findall(text)) + _FOR_A_COMPLEMENT * text.count("^")
