"""A word that clingo guesses, with the structure that each of some models gives it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.solver import encoding, quoted
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.pair_table import NOTHING
from bufia_asp.factors.shapes import SLOT, Shape
from bufia_asp.factors.words import Words
from bufia_asp.representations.building import mark_term, table_facts
from bufia_asp.representations.given import MARKS, GivenWord, Mark, WordReader
from bufia_asp.representations.interface import BREAK, CHILD, COLUMN, STRESS, TONE, UNDERLYING
from bufia_asp.representations.model import Model
from bufia_asp.settings import Settings

if TYPE_CHECKING:
    from clingo import Symbol

_MARKED = frozenset([BREAK, STRESS, TONE, COLUMN])
_ENCODINGS = {CHILD: "guess_tree", UNDERLYING: "guess_pairs"}
_OTHER_VALUE = "other"
_TONE_NAMES = frozenset("HLMTB0123456789")


class Side(Protocol):
    """One way to see the word. A grammar is one."""

    @property
    def model(self) -> Model: ...
    @property
    def table(self) -> FeatureTable: ...
    @property
    def settings(self) -> Settings: ...


class View(NamedTuple):
    """A side that has no constraints."""

    model: Model
    table: FeatureTable
    settings: Settings


@dataclass(frozen=True)
class Guess:
    """A word of 1 to `length` segments. encodings/representations/guess.lp says what it defines."""

    sides: Sequence[Side]
    length: int
    values: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The tones, and each column's values. Otherwise they are those that rules or factors name."""

    def __post_init__(self) -> None:
        kinds = {(side.model.reads - _MARKED, side.model.unit) for side in self.sides}
        if len(kinds) > 1:
            raise BufiaError("these models read different kinds of words, so they share none")

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset().union(*(side.model.reads for side in self.sides))

    @cached_property
    def letters(self) -> dict[int, str]:
        """What may stand at a position. A segment has its number in the first side's table."""
        first = self.sides[0]
        letters = dict(enumerate(first.model.letters(first.table), 1))
        for side in self.sides[1:]:
            for letter in sorted(side.model.letters(side.table).keys() - letters.values()):
                letters[len(letters) + 1] = letter
        marks = {sign for sign, (predicate, _) in MARKS.items() if predicate in self.reads}
        return {number: letter for number, letter in letters.items() if letter not in marks}

    @property
    def scope(self) -> str:
        """The words that a search of this guess covers."""
        scope = f"words of up to {self.length} {self.sides[0].model.unit}"
        if all(side.model.rules is None or side.model.rules.is_total for side in self.sides):
            return scope
        return f"{scope} for which the model has an answer set"

    def program(self, shapes: Iterable[Shape] = ()) -> str:
        """The guess and the models. Labels and relations have the names that the shapes use."""
        shapes = list(shapes)
        labels = {label for shape in shapes for label in shape.labels}
        names = labels | {edge[0] for shape in shapes for edge in shape.edges}
        encodings = ["interface", "guess", *(_ENCODINGS[p] for p in _ENCODINGS if p in self.reads)]
        facts = [f"guess_longest({self.length}).", *_name_facts(names)]
        facts += [f"guess_segment({number})." for number in self.letters]
        if self.reads & _MARKED:
            encodings.append("guess_marks")
            facts += self._mark_facts(labels)
        rules = []
        for number, side in enumerate(self.sides):
            facts += self._side_facts(number, side)
            if side.model.rules:
                side.model.rules.require_literals(side.table)
                rules.append(side.model.rules.program(number))
        return "\n".join([*rules, *(encoding(f"representations/{e}") for e in encodings), *facts])

    def spelling(self, atoms: Iterable[str], side: int | None = None) -> str:
        """The word that the `word_part` atoms describe; or as much of it as one side reads."""
        from clingo import parse_term

        reads = self.reads if side is None else self.sides[side].model.reads
        parts: dict[str, list[tuple[Symbol, Symbol]]] = {}
        for atom in atoms:
            if atom.startswith("word_part("):
                kind, first, second = parse_term(atom).arguments[0].arguments
                if kind.name in reads or kind.name == "symbol":
                    parts.setdefault(kind.name, []).append((first, second))

        def by_position(kind: str) -> dict[int, int]:
            return {first.number: second.number for first, second in parts.get(kind, ())}

        surface, below, parents = map(by_position, ("symbol", UNDERLYING, CHILD))
        positions = range(1, max([*surface, *below]) + 1)

        def spelled(numbers: Mapping[int, int]) -> tuple[str, ...]:
            return tuple(self.letters[numbers[p]] if p in numbers else NOTHING for p in positions)

        marks = [
            Mark(position.number, kind, value.string if kind == TONE else value.name)
            for kind in (BREAK, STRESS, TONE)
            for position, value in parts.get(kind, ())
        ]
        cells = [(name.string, value.string) for name, value in parts.get(COLUMN, ())]
        return GivenWord(
            spelled(surface),
            spelled(below) if UNDERLYING in reads else (),
            tuple(parents.get(p, 0) for p in positions) if CHILD in reads else (),
            tuple(sorted(marks)),
            tuple(sorted(cells)),
        ).spelling()

    def _side_facts(self, number: int, side: Side) -> Iterator[str]:
        yield f"guess_side({number},{int(side.settings.boundaries)})."
        if side.model.rules is None:
            return
        own = side.model.letters(side.table)
        yield f"guess_width({number},{max(map(len, own.values()), default=1)})."
        for symbol, letter in self.letters.items():
            texts = own.get(letter)
            if texts is None:
                yield f"guess_foreign({number},{symbol})."
                continue
            for offset, text in enumerate(texts):
                yield f"guess_spelling({number},{symbol},{offset},{quoted(text)})."
        for text, symbol in side.table.numbers.items():
            yield f"guess_number({number},{quoted(text)},{symbol})."
        yield from table_facts(side.table, number)

    def _mark_facts(self, labels: set[str]) -> Iterator[str]:
        reader = WordReader(Words([]), set(self.letters.values()), self.reads)
        for number, letter in self.letters.items():
            for predicate, value in reader.borne_by(letter):
                yield f"guess_borne({number},{predicate},{mark_term(predicate, value)})."
        free = self.reads - reader.borne
        all_rules = [side.model.rules for side in self.sides if side.model.rules]
        for predicate, value in sorted(set(MARKS.values())):
            if predicate in free and any(rules.may_see(predicate, value) for rules in all_rules):
                yield f"guess_mark({predicate},{value})."
        # Values that nothing names all behave alike, so one or two of them stand for the rest.
        named = labels.difference([SLOT], *(rules.names for rules in all_rules))
        for rules in all_rules:
            named |= rules.strings.difference(*(side.table.literals for side in self.sides))
        if TONE in free:
            tones = {name for name in named if name and _TONE_NAMES.issuperset(name)}
            for tone in sorted(self.values.get(TONE) or tones | {"H", "L", "M"}):
                yield f"guess_mark(tone,{quoted(tone)})."
        columns = {name for rules in all_rules for name in rules.columns}
        for column in sorted(columns):
            values = self.values.get(column) or (named - columns - {"#"}) | {_OTHER_VALUE}
            for value in sorted(values):
                yield f"guess_cell({quoted(column)},{quoted(value)})."


def _name_facts(names: Iterable[str]) -> Iterator[str]:
    """A model may write a name as a string, or as a term such as `coda` or `(tier,2)`."""
    from clingo import parse_term

    for name in sorted({SLOT, *names}):
        yield f"guess_name({quoted(name)},{quoted(name)})."
        if name.isascii() and name.isprintable() and 0 < len(name) < 200:
            try:
                term = str(parse_term(name, logger=lambda *_: None))
            except RuntimeError:
                continue
            if term == name:
                yield f"guess_name({term},{quoted(name)})."
