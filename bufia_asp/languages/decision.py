"""Deciding whether one side accepts every word that another accepts, and saying how surely."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from bufia_asp.base import clock, limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import plural
from bufia_asp.factors.shapes import PRECEDENCE, links
from bufia_asp.factors.words import Corpus, spell
from bufia_asp.grammar.language import Language
from bufia_asp.index.subsets import TooLarge
from bufia_asp.index.violations import first_violations
from bufia_asp.languages.alphabets import (
    Groups,
    common_segments,
    conditions_of,
    covers_all_words,
    over,
)
from bufia_asp.languages.certificates import certified
from bufia_asp.languages.conditions import Builder, is_plain
from bufia_asp.languages.guessing import Found, Guessed, Guesser, confirmed, facts_of
from bufia_asp.languages.implication import not_implied, not_repeated
from bufia_asp.languages.inclusion import difference
from bufia_asp.languages.machine_check import has_sound_machines, has_the_same_parse
from bufia_asp.languages.side_facts import view_of
from bufia_asp.proof.verdicts import Verdict, Witness

EVERY_LENGTH = "words of every length"
_CROSS_CHECK_SECONDS = 2
_UNBOUNDED = 1 << 30


class Counterexamples(NamedTuple):
    """Words that one side accepts and the other rejects. A shortest comes first."""

    words: list[tuple[str, ...]]
    searched: int | None = None
    """If there are none and that is not proved, the length up to which there are none."""


def guessed_length(length: int | None, *sides: Language) -> int:
    """How long the words are that clingo guesses under a model: as asked, or with room to spare."""
    if length is None:
        return max((_room_for(side) for side in sides if side.automaton is None), default=1)
    if not 1 <= length <= limits.GENERATED_LENGTH:
        raise BufiaError(f"the length must be from 1 to {limits.GENERATED_LENGTH}")
    return length


def _room_for(grammar: Language) -> int:
    """Two more than a constraint has nodes of one kind, and no less than the usual length."""
    usual = limits.GUESSED_LENGTH
    if any(len(symbols) > 1 for symbols in grammar.model.letters(grammar.table).values()):
        usual //= 2  # A letter such as a syllable makes many nodes, so the search is far larger.
    alike = (max(Counter(ban.shape.labels).values()) for ban in grammar.hard_bans)
    return max(usual, max(alike, default=0) + 2)


class Inclusion:
    """The claim that the second side accepts every word that the first accepts."""

    def __init__(
        self,
        claim: str,
        first: Language,
        second: Language,
        length: int | None = None,
        most: int = 1,
    ) -> None:
        if not 1 <= most <= limits.GENERATED:
            raise BufiaError(f"ask for 1 to {limits.GENERATED:,} counterexamples")
        self.claim = claim
        self.most = most
        segments = common_segments(first, second)
        self.first, self.second = over(first, segments), over(second, segments)
        self.table = self.first.table
        self.foreign = set() if second.open else set(segments) - set(second.table.segments)
        self.alphabet = ""
        if not covers_all_words(first, second):
            self.alphabet = f" over {plural(len(segments), 'segment')}"
        self.regular = self.first.model.strings and self.second.model.strings
        self.length = None if length is None else guessed_length(length)
        """The user's bound on the words that the claim is about."""
        self.searched: int | None = None
        """If the claim stays open, the length up to which clingo has found no counterexample."""

    def counterexamples(self, deadline: float) -> Counterexamples:
        try:
            codes = self._by_automata(clock.share(deadline, 2 / 3))
            return Counterexamples([tuple(spell(code, self.table).split()) for code in codes])
        except TooLarge:
            words, searched = self._guesser.shortest(self._longest, deadline, self.most)
            settled = bool(words) or searched >= self._enough
            spelled = [tuple(guessed.word.split()) for guessed in words]
            return Counterexamples(spelled, None if settled else searched)

    def decide(self, deadline: float) -> Verdict:
        """Look for a counterexample with automata, then for a proof, and last among short words."""
        try:
            codes = self._by_automata(clock.share(deadline, 1 / 3))
        except TooLarge:
            return self.proof(clock.share(deadline, 2 / 3)) or self._by_guessing(deadline)
        if short := [c for c in codes if self.length is None or len(c) - 2 <= self.length]:
            return self._confirmed(short, deadline)
        if codes:
            return self._by_guessing(deadline)
        return self.proof(clock.share(deadline, 4 / 5)) or self._cross_checked(deadline)

    def proof(self, deadline: float) -> Verdict | None:
        """The verdict for words of every length, if clingo can prove the claim."""
        if clock.is_past(deadline):
            return None
        try:
            if self._only_drops_constraints(deadline):
                return self._proved("clingo")
            if not self._has_sound_machines(deadline):
                return None
            doubtful = self._doubtful(deadline)
            if doubtful == []:
                return self._proved("clingo")
            if self._enough < _UNBOUNDED:
                _, searched = self._guesser.shortest(self._enough, deadline)
                return self._proved("clingo") if searched >= self._enough else None
            if self.regular and certified(self.first, self.second, doubtful or [], deadline):
                return self._proved("clingo, from a certificate of the automata")
        except TooLarge:
            pass
        return None

    def _only_drops_constraints(self, deadline: float) -> bool:
        """If so, nothing hangs on how syllables are parsed, which can take long to check."""
        first, second = self.first, self.second
        if not first.syllable_tier or second.automaton or not second.model.strings:
            return False
        return has_the_same_parse(first, second) and not not_repeated(first, second, deadline)

    def _has_sound_machines(self, deadline: float) -> bool:
        return all(has_sound_machines(side, deadline) for side in (self.first, self.second))

    def _doubtful(self, deadline: float) -> list[int] | None:
        """The second side's constraints that need more proof. None if it is more than those."""
        first, second = self.first, self.second
        if second.automaton is not None:
            return None
        if first.automaton is not None:
            return second.hard if second.model.strings else None
        # A model may reject words of its own accord, so the first side must have that one too.
        if not second.model.strings and view_of(first) != view_of(second):
            return None
        doubtful = not_repeated(first, second, deadline)
        if first.model.strings == second.model.strings:
            return not_implied(first, first.hard, second, doubtful, deadline)
        return doubtful

    def _by_automata(self, deadline: float) -> list[str]:
        if not self.regular or clock.is_past(deadline):
            raise TooLarge
        languages = conditions_of(self.first), conditions_of(self.second)
        groups = Groups(languages, len(self.table.symbols))
        first, second = map(groups.language, languages)
        found = difference(first, second, Builder(len(groups), clock.left(deadline)), self.most)
        return groups.words(found, self.most)

    def _confirmed(self, codes: Sequence[str], deadline: float) -> Verdict:
        words = self._judged(codes)
        by_the_second = dict.fromkeys(codes[: limits.LISTED], 1)
        if confirmed((self.first, self.second), by_the_second, deadline):
            return self._refuted(words, "automata, confirmed by clingo")
        detail = "the automata found a counterexample, which clingo had no time to confirm"
        return Verdict(self.claim, "unchecked", detail, tuple(map(self._witness, words)))

    def _cross_checked(self, deadline: float) -> Verdict:
        """The automata found no word, and there is no certificate of that."""
        if self.length is None:
            deadline = min(deadline, clock.after(_CROSS_CHECK_SECONDS))
        verdict = self._by_guessing(deadline, "clingo could check no certificate of that")
        if verdict.status != "undecided":
            return verdict
        detail = f"the automata found no counterexample, but {verdict.detail}"
        return replace(verdict, status="unchecked", detail=detail)

    def _by_guessing(self, deadline: float, obstacle: str = "") -> Verdict:
        words, searched = Found([], 0)
        if not clock.is_past(deadline) and self._has_sound_machines(deadline):
            words, searched = self._guesser.shortest(self._longest, deadline, self.most)
        if words:
            return self._refuted(words, "clingo")
        if searched >= self._enough:
            return self._proved("clingo")
        if searched == self.length:
            return self._proved("clingo", self._guesser.scope(searched))
        if not self.regular and searched == self._longest:
            obstacle = "under a word model, longer words may differ"
        obstacle = obstacle or "the limits were reached"
        self.searched = searched
        if searched:
            obstacle += f"; it holds for {self._guesser.scope(searched)}"
        return Verdict(self.claim, "undecided", obstacle)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(facts_of(self.first, self.second), accepting=[0], rejecting=[1])

    @property
    def _longest(self) -> int:
        if not self.regular:
            return guessed_length(self.length, self.first, self.second)
        return min(self._enough, self.length or limits.SEARCHED_LENGTH)

    @cached_property
    def _enough(self) -> int:
        """A length that no shortest counterexample passes.

        Deleting segments makes no new subsequence, so a word that contains one shrinks to it.
        """
        first, second = self.first, self.second
        if not self.regular or first.automaton or second.automaton:
            return _UNBOUNDED
        for ban in (*first.hard_bans, *second.hard_bans):
            if not is_plain(ban) or set(links(ban.shape) or ()) - {PRECEDENCE}:
                return _UNBOUNDED
        return max((ban.shape.width for ban in second.hard_bans), default=1)

    def _proved(self, prover: str, scope: str = EVERY_LENGTH) -> Verdict:
        detail = "there is no counterexample"
        return Verdict(self.claim, "proved", detail, prover=prover, scope=scope + self.alphabet)

    def _judged(self, codes: Sequence[str]) -> list[Guessed]:
        """Words of the automata, each with a constraint of the second side that it violates."""
        corpus = Corpus.of_codes(codes, self.table)
        violated = first_violations(corpus, conditions_of(self.second).bans).tolist()
        return [
            Guessed(spell(code, self.table), code, [(1, number)])
            for code, number in zip(codes, violated, strict=True)
        ]

    def _refuted(self, words: Sequence[Guessed], prover: str) -> Verdict:
        witnesses = tuple(map(self._witness, words))
        detail = "a shortest counterexample" + (" comes first" if len(words) > 1 else "")
        return Verdict(self.claim, "refuted", detail, witnesses, prover)

    def _witness(self, guessed: Guessed) -> Witness:
        word = guessed.word
        violated = [number for side, number in guessed.violated if side == 1]
        if self.foreign.intersection(word.split()):
            return Witness(f"{word}: has a segment that the other lacks", word=word)
        if self.second.automaton is not None:
            return Witness(f"{word}: rejected by {self.second.labels[0]}", word=word)
        if not violated:
            return Witness(f"{word}: has no structure under the other's model", word=word)
        label = self.second.labels[violated[0]]
        return Witness(f"{word}: rejected by {label}", constraint=label, word=word)
