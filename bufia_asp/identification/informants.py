"""Informants: they judge words, and find words on which a grammar is wrong."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from random import Random

from bufia_asp.base import clock
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import plural
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Corpus, code_of, length_of, spell
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.language import Language
from bufia_asp.identification.class_advice import Advice, advice_on
from bufia_asp.identification.examples import Examples
from bufia_asp.index.violations import first_violations
from bufia_asp.languages.alphabets import over
from bufia_asp.languages.compare import compare, counterexamples
from bufia_asp.nonce.trials import at_random, crossovers, shortest_first
from bufia_asp.proof.verdicts import Verdict, Witness
from bufia_asp.statistics.edits import deletions, insertions, neighbours, substitutions

_ORIGIN = "from the informant"
_COUNTEREXAMPLES = 200
"""The most that are fed back in one round, of each kind."""
_SURROUNDED = 3
"""How many of them have all their neighbours judged too."""
_NEIGHBOURS = 1500
_VARIED = 16
_SUBSTITUTES = 6
_TRIALS = 5000
"""How many words of each kind a function is asked about, in each round."""


class Informant(ABC):
    def __init__(self, table: FeatureTable) -> None:
        self.table = table
        self.segments = range(1, len(table.symbols))
        self.random = Random(0)

    @abstractmethod
    def accepts(self, code: str) -> bool: ...

    @abstractmethod
    def mistakes(self, grammar: CompiledGrammar, examples: Examples, deadline: float) -> list[str]:
        """Words that the grammar judges wrongly."""

    @abstractmethod
    def verdicts(self, grammar: CompiledGrammar, deadline: float) -> list[Verdict]:
        """What is known at last about the grammar and the informant."""

    def advice(self, deadline: float) -> Advice:
        """What to look for."""
        return Advice([], [], needs_more=False)

    def require_agreement(self, examples: Examples) -> None:
        for is_licit, words in ((True, examples.licit), (False, examples.illicit)):
            for code, origin in words.items():
                if self.accepts(code) != is_licit:
                    said = "rejects the licit" if is_licit else "accepts the illicit"
                    word = spell(code, self.table)
                    raise BufiaError(f"the informant {said} word '{word}' ({origin}); mend either")

    def teach(self, examples: Examples, words: Iterable[str]) -> list[int]:
        """Add these words, and others that show which of their segments matter.

        Returns the tiers that they suggest.
        """
        words = sorted(dict.fromkeys(words), key=len)
        licit = [code for code in words if self.accepts(code)][:_COUNTEREXAMPLES]
        illicit = [code for code in words if not self.accepts(code)][:_COUNTEREXAMPLES]
        taught = [*licit, *illicit]
        for code in illicit:
            taught += deletions(code)
        # Many words can be varied by the few segments that they are made of.
        common = Counter("".join(code[1:-1] for code in illicit)).most_common(_SUBSTITUTES)
        for code in illicit[:_VARIED]:
            taught += substitutions(code, [[segment for segment, _ in common]] * length_of(code))
        surrounded = [*_unalike(illicit), *_unalike(licit)[:1]]
        for code in surrounded:
            near = neighbours(code, [chr(segment) for segment in self.segments])
            taught += self.random.sample(near, min(_NEIGHBOURS, len(near)))
        for code in taught:
            examples.add(code, self.accepts(code), _ORIGIN)
        return [tier for tier in map(self._salient, surrounded) if tier]

    def core(self, code: str) -> str:
        """An illicit word, less a segment at a time for as long as it stays illicit."""
        while shorter := next((less for less in deletions(code) if not self.accepts(less)), None):
            code = shorter
        return code

    def _salient(self, code: str) -> int:
        """The segments that change the verdict on a word if they are put in or left out."""
        verdict = self.accepts(code)
        tier = 0
        for symbol in self.segments:
            edits = [*insertions(code, [chr(symbol)]), *deletions(code, of=chr(symbol))]
            if any(self.accepts(edit) != verdict for edit in edits):
                tier |= 1 << symbol
        return tier


def informant_of(judge: Language | Callable[[str], object], table: FeatureTable) -> Informant:
    return FunctionInformant(table, judge) if callable(judge) else LanguageInformant(table, judge)


def _unalike(codes: Iterable[str]) -> list[str]:
    """The first few, without any that has an earlier one inside it."""
    chosen: list[str] = []
    for code in codes:
        if len(chosen) < _SURROUNDED and not any(other[1:-1] in code for other in chosen):
            chosen.append(code)
    return chosen


class LanguageInformant(Informant):
    """An acceptor or a grammar, which can be compared with another on words of every length."""

    def __init__(self, table: FeatureTable, language: Language) -> None:
        super().__init__(table)
        self.language = language
        if lacking := [s for s in language.table.segments if s not in table.numbers]:
            raise BufiaError(f"the table lacks the informant's {' '.join(lacking)}; add them")

    def accepts(self, code: str) -> bool:
        return self.language.accepts([self.table.symbols[ord(symbol)] for symbol in code[1:-1]])

    def advice(self, deadline: float) -> Advice:
        return advice_on(over(self.language, self.table.segments), deadline)

    def mistakes(self, grammar: CompiledGrammar, examples: Examples, deadline: float) -> list[str]:
        words = []
        for first, second in ((grammar, self.language), (self.language, grammar)):
            seconds = max(0.0, clock.left(deadline)) / 2
            words += counterexamples(first, second, _COUNTEREXAMPLES, seconds).words
        return [code_of([self.table.numbers[segment] for segment in word]) for word in words]

    def verdicts(self, grammar: CompiledGrammar, deadline: float) -> list[Verdict]:
        comparison = compare(grammar, self.language, seconds=max(5, clock.left(deadline)))
        claims = ("within the informant", "the informant within it")
        return [replace(v, claim=claim) for v, claim in zip(comparison, claims, strict=True)]


class FunctionInformant(Informant):
    """A function from a word, with spaces between its segments, to whether that is licit."""

    def __init__(self, table: FeatureTable, function: Callable[[str], object]) -> None:
        super().__init__(table)
        self.function = function
        self.answers: dict[str, bool] = {}

    def accepts(self, code: str) -> bool:
        if code not in self.answers:
            self.answers[code] = bool(self.function(spell(code, self.table)))
        return self.answers[code]

    def mistakes(self, grammar: CompiledGrammar, examples: Examples, deadline: float) -> list[str]:
        trials = [
            *islice(shortest_first(self.segments), _TRIALS),
            *islice(at_random(self.segments, self.random), _TRIALS),
            *crossovers(list(examples.licit), self.segments, self.random, _TRIALS),
            *crossovers(list(examples.illicit), self.segments, self.random, _TRIALS),
        ]
        for code in trials:
            self.accepts(code)
        wrong = sorted(self._misjudged(grammar, list(self.answers)), key=len)
        return [*(self._shortened(code, grammar) for code in wrong[:_SURROUNDED]), *wrong]

    def verdicts(self, grammar: CompiledGrammar, deadline: float) -> list[Verdict]:
        words = [spell(code, self.table) for code in self._misjudged(grammar, list(self.answers))]
        scope = f"the {plural(len(self.answers), 'word')} that it was asked about, and no others"
        if words:
            shortest = min(words, key=len)
            witness = Witness(shortest, word=shortest)
            return [Verdict("agrees with the informant", "refuted", "by a word", (witness,))]
        detail = "no word tells them apart, but a function can only be sampled"
        return [Verdict("agrees with the informant", "unchecked", detail, scope=scope)]

    def _misjudged(self, grammar: CompiledGrammar, codes: list[str]) -> list[str]:
        violated = first_violations(Corpus.of_codes(codes, self.table), grammar.hard_bans)
        pairs = zip(codes, violated.tolist(), strict=True)
        return [code for code, number in pairs if self.accepts(code) != (number < 0)]

    def _shortened(self, code: str, grammar: CompiledGrammar) -> str:
        """A mistake without the segments that it can do without."""
        while wrong := self._misjudged(grammar, deletions(code)):
            code = wrong[0]
        return code
