"""The maker of words that meet demands: by automata for strings, and by clingo under a model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from math import inf
from typing import NamedTuple, Protocol

import numpy as np

from bufia_asp.base import clock
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.words import Corpus, Words, spell
from bufia_asp.grammar.language import Language
from bufia_asp.index.arrays import Bools, Floats, mask_of
from bufia_asp.index.violations import first_violations
from bufia_asp.languages.alphabets import conditions_of, over
from bufia_asp.languages.conditions import SMALL_AUTOMATON, Builder, Conditions
from bufia_asp.languages.guessing import Guesser
from bufia_asp.languages.side_facts import SideFacts
from bufia_asp.nonce.sampling import LARGEST_BATCH, Sampler, Template
from bufia_asp.representations.guess import Guess

_WIDEST_GUESSED = 3
_LEAST_YIELD = 0.1


class Demand(NamedTuple):
    """That a word satisfy all these constraints of a side, or that it violate one of them."""

    side: int
    constraints: tuple[int, ...]
    """An acceptor counts as one constraint."""
    satisfied: bool


class Drawer(Protocol):
    """Draws the words that meet some demands. A word is its code, if the maker is `plain`."""

    exact: bool
    """Whether it finds every such word in the end."""

    def words(self, template: Template, batch: int, random: np.random.Generator) -> Iterator[str]:
        """Distinct words in random order."""

    def proposals(
        self, template: Template, batch: int, random: np.random.Generator, bigrams: Floats
    ) -> tuple[list[str], Floats]:
        """Words, guided by these bigrams, and the log of how likely each was to come."""


class WordMaker:
    """Sides over the same segments. Words are spelled with the letters of the first."""

    def __init__(self, sides: Sequence[Language], seconds: float) -> None:
        segments = tuple(dict.fromkeys(s for side in sides for s in side.table.segments))
        self.sides = [over(side, segments) for side in sides]
        self.table = self.sides[0].table
        self.deadline = clock.after(seconds)
        regular = all(side.model.strings for side in self.sides)
        self._method = _BY_AUTOMATA if regular else _BY_GUESSING
        symbols = len(self.table.symbols)
        self.builders = [Builder(symbols, seconds / 2, SMALL_AUTOMATON), Builder(symbols, seconds)]

        facts = SideFacts(segments)
        for number, side in enumerate(self.sides):
            facts.add(number, side, ())
        guess = Guess(list(facts.views), 1)
        spelled_in_segments = set(guess.letters.values()) <= set(segments)
        if sides[0].open and spelled_in_segments:
            raise BufiaError("generate needs all the segments; add a segments line, or --features")
        self.one_model = len(facts.views) == 1
        self.plain = spelled_in_segments and not guess.reads
        """Whether a word is just a string of segments."""
        own = len(sides[0].table.segments if spelled_in_segments else guess.letters)
        self.letters = mask_of(np.arange(own + 1) > 0)
        """The class of all that words are spelled with."""

    def spell(self, word: str) -> str:
        return spell(word, self.table) if self.plain else word

    def batch(self, count: int, templates: int) -> int:
        """How many words to draw at a time, where so many are wanted."""
        return min(LARGEST_BATCH, self._method.spare + 2 * count // templates)

    def drawers(self, demands: Sequence[Demand]) -> Iterator[Drawer]:
        """Each is slower than the last, and is needed only if that was not exact."""
        return self._method.drawers(self, demands)

    def some(self, demands: Sequence[Demand], lengths: Iterable[int], count: int) -> Iterator[str]:
        """Up to so many words of each length in turn, as far as the quickest drawer finds them."""
        drawer, random = next(self.drawers(demands)), np.random.default_rng(0)
        for length in lengths:
            yield from islice(drawer.words((self.letters,) * length, count, random), count)

    def meets(self, demands: Sequence[Demand], codes: Sequence[str]) -> Bools:
        """Which of these words meet the demands."""
        good = np.ones(len(codes), dtype=bool)
        corpora: dict[int, Corpus] = {}
        for demand in demands:
            side, conditions = self.sides[demand.side], self.conditions(demand)
            if side.model.strings:
                accepted = conditions.accepts(codes, self.table)
            else:
                if demand.side not in corpora:
                    words = Words([self.spell(code) for code in codes], spaced=self.plain)
                    corpora[demand.side] = side.model.read(words, self.table, False, side.settings)
                accepted = first_violations(corpora[demand.side], conditions.bans) < 0
                accepted[list(corpora[demand.side].unknown)] = False
            good &= accepted == demand.satisfied
        return good

    def conditions(self, demand: Demand) -> Conditions:
        if not demand.constraints:
            return Conditions()
        return conditions_of(self.sides[demand.side], demand.constraints)


def _samplers(maker: WordMaker, demands: Sequence[Demand]) -> Iterator[Drawer]:
    """Small automata and rejection are quickest. Large ones find what is rare."""
    kept = [maker.conditions(demand) for demand in demands if demand.satisfied]
    broken = [maker.conditions(demand) for demand in demands if not demand.satisfied]
    for builder in maker.builders:
        yield Sampler(maker.table, kept, broken, builder, maker.deadline)


def _guesses(maker: WordMaker, demands: Sequence[Demand]) -> Iterator[Drawer]:
    yield _Guesses(maker, demands)


class _Method(NamedTuple):
    drawers: Callable[[WordMaker, Sequence[Demand]], Iterator[Drawer]]
    spare: int
    """How many more words to draw than are wanted. A guess costs far more than a sample."""


_BY_AUTOMATA = _Method(_samplers, spare=200)
_BY_GUESSING = _Method(_guesses, spare=10)


class _Guesses:
    """Grounding grows steeply with a constraint's width, so wide ones first only sift the words."""

    def __init__(self, maker: WordMaker, demands: Sequence[Demand]) -> None:
        self.maker = maker
        self.demands = demands
        self.exact = True
        self._narrow = [self._without_wide(demand) for demand in demands]

    def words(self, template: Template, batch: int, random: np.random.Generator) -> Iterator[str]:
        seen: set[str] = set()
        demands = self._narrow
        while True:
            guessed = words = self._guessed(demands, template, batch, random)
            if guessed and demands != list(self.demands):
                words = list(compress(guessed, self.maker.meets(self.demands, guessed)))
            yield from (word for word in words if word not in seen)
            if len(guessed) < batch:
                return
            if len(words) < _LEAST_YIELD * len(guessed):
                demands = list(self.demands)
            seen.update(words)
            batch *= 2

    def proposals(
        self, template: Template, batch: int, random: np.random.Generator, bigrams: Floats
    ) -> tuple[list[str], Floats]:
        """Guesses cannot be guided, so these are any strings, which the model then judges."""
        table = self.maker.table
        anything = Sampler(table, [], [], Builder(len(table.symbols), inf))
        codes, proposing = anything.proposals(template, batch, random, bigrams)
        good = self.maker.meets(self.demands, codes)
        return list(compress(codes, good)), proposing[good]

    def _without_wide(self, demand: Demand) -> Demand:
        side = self.maker.sides[demand.side]
        if not (demand.satisfied and self.maker.one_model):
            return demand
        wide = {ban.constraint for ban in side.bans if ban.shape.width > _WIDEST_GUESSED}
        return demand._replace(constraints=tuple(c for c in demand.constraints if c not in wide))

    def _guessed(
        self, demands: Sequence[Demand], template: Template, most: int, random: np.random.Generator
    ) -> list[str]:
        maker = self.maker
        facts = SideFacts(maker.table.segments)
        for number, demand in enumerate(demands):
            side = maker.sides[demand.side]
            if side.automaton is None or demand.constraints:
                facts.add(number, side, demand.constraints)
        accepting = [number for number, demand in enumerate(demands) if demand.satisfied]
        rejecting = [number for number, demand in enumerate(demands) if not demand.satisfied]
        guesser = Guesser(facts, accepting, rejecting)
        seed = int(random.integers(2**31))
        found, finished = guesser.random(template, maker.deadline, most, seed)
        self.exact &= finished
        return [guessed.code if maker.plain else guessed.word for guessed in found]
