"""Pairs of an underlying and a surface segment, as the symbols of a table (Koskenniemi 1983)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import WB, FeatureTable

NOTHING = "∅"
Pair = tuple[str, str]

# The space in these is a no-break one. Reading a file makes it plain, so no user's feature has it.
UNDERLYING = "underlying\u00a0"
UNSPECIFIED = "unspecified\u00a0"
INSERTED, DELETED = f"{UNDERLYING}{NOTHING}", f"surface\u00a0{NOTHING}"
CHANGED = "changed"


@dataclass(frozen=True)
class PairTable(FeatureTable):
    """A feature's own name speaks of the surface. Others speak of the underlying segment."""

    base: FeatureTable = field(kw_only=True)
    """The table of the segments themselves."""
    changes: tuple[Pair, ...] = field(kw_only=True)
    """The pairs whose sides differ. They come after the faithful ones, which are all there."""

    __hash__ = FeatureTable.__hash__

    @classmethod
    def over(cls, base: FeatureTable, changes: Iterable[Pair]) -> "PairTable":
        base = base.base if isinstance(base, PairTable) else base
        changes = tuple(dict.fromkeys(changes))
        pairs = [*((segment, segment) for segment in base.segments), *changes]
        symbols = [symbol_of(pair) for pair in pairs]
        if NOTHING in base.numbers or len(set(symbols)) < len(symbols):
            raise BufiaError(f"no segment may be written as a pair is, or as {NOTHING}; rename it")
        plain = FeatureTable.of(symbols, () if base.bare else _rows(base, pairs))
        return cls(plain.segments, plain.features, plain.rows, base=base, changes=changes)

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """The two sides of each segment of this table."""
        return (*((segment, segment) for segment in self.base.segments), *self.changes)

    def having(self, side: int, segments: Collection[str]) -> int:
        """The class of the pairs with one of these on that side: 0 underlying, 1 surface."""
        return sum(1 << n for n, pair in enumerate(self.pairs, 1) if pair[side] in segments)


def symbol_of(pair: Pair) -> str:
    underlying, surface = pair
    return surface if underlying == surface else f"{underlying}:{surface}"


def sides_of(text: str, known: Collection[str] = ()) -> Pair | None:
    """The sides of `d:t`. A colon may be part of a segment too, if that is a known one."""
    if text in known:
        return None
    splits = [(text[:at], text[at + 1 :]) for at in range(1, len(text) - 1) if text[at] == ":"]
    whole = (pair for pair in splits if all(side == NOTHING or side in known for side in pair))
    return next(whole, splits[-1] if splits else None)


def _rows(base: FeatureTable, pairs: list[Pair]) -> Iterable[tuple[str, str]]:
    def values(row: str, side: int) -> str:
        own = dict(zip(base.segments, row, strict=True))
        return "".join(own.get(pair[side], "0") for pair in pairs)

    def where(holds: Iterable[bool]) -> str:
        return "".join("+" if each else "0" for each in holds)

    features = [(f, row) for f, row in zip(base.features, base.rows, strict=True) if f != WB]
    for feature, row in features:
        below = values(row, 0)
        yield UNDERLYING + feature, below
        is_lacking = (v == "0" and u != NOTHING for v, (u, _) in zip(below, pairs, strict=True))
        yield UNSPECIFIED + feature, where(is_lacking)
    yield INSERTED, where(underlying == NOTHING for underlying, _ in pairs)
    yield DELETED, where(surface == NOTHING for _, surface in pairs)
    if CHANGED not in base.features:
        yield CHANGED, "".join("-" if u == s else "+" for u, s in pairs)
    # Of two literals with one class the search takes the later, which should be the surface's.
    yield from ((feature, values(row, 1)) for feature, row in features)
