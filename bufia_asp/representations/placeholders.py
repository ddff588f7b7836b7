"""Running a model once for all the words that it cannot tell apart.

A model that asks only whether a segment is a vowel gives `pata` and `kilo` one skeleton. So it
runs on their pattern, which has a placeholder for each segment.
"""

from collections.abc import Iterable, Iterator

from bufia_asp.base.solver import quoted
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.pair_table import NOTHING
from bufia_asp.representations.given import GivenWord
from bufia_asp.representations.rules import Rules

_SIGN = "\N{SYMBOL FOR SUBSTITUTE}"


class Placeholders:
    def __init__(self, rules: Rules, table: FeatureTable) -> None:
        from bufia_asp.representations.inspection import kinds_of_segments

        self.places: dict[str, int] = {}
        """For each placeholder, as clingo prints it, its place among the symbols of both sides."""
        self.kinds: dict[str, tuple[str, ...]] = {}
        """For each segment that can have a placeholder, its literals that the model sees."""
        self._names: dict[tuple[int, tuple[str, ...]], str] = {}
        self._literals: dict[str, tuple[str, ...]] = {}
        if _SIGN not in "".join([rules.text, *table.segments]):
            self.kinds |= kinds_of_segments(rules, table, equating=False)
            self.kinds.pop(NOTHING, None)

    def pattern(self, word: GivenWord) -> GivenWord:
        if not self.kinds:
            return word
        both = [self._name(*each) for each in enumerate(word.symbols + word.underlying)]
        length = len(word.symbols)
        return word._replace(symbols=tuple(both[:length]), underlying=tuple(both[length:]))

    def facts(self, patterns: Iterable[GivenWord]) -> Iterator[str]:
        """The literals of the placeholders in these patterns."""
        for name in sorted({symbol for word in patterns for symbol in word.segments}):
            for literal in self._literals.get(name, ()):
                yield f"given_has(0,{quoted(name)},{quoted(literal)})."

    def _name(self, place: int, symbol: str) -> str:
        kind = self.kinds.get(symbol)
        if kind is None:
            return symbol
        name = self._names.get((place, kind))
        if name is None:
            name = self._names[place, kind] = f"{_SIGN}{len(self._names)}"
            self.places[quoted(name)] = place
            self._literals[name] = kind
        return name
