"""Having clingo guess a word of a bounded length, run each side's model on it, and judge it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bufia_asp.base import limits, progress
from bufia_asp.base.solver import MEMORY, SolveCall, UnfinishedError, numbers, program, solve
from bufia_asp.factors.features import members
from bufia_asp.factors.words import Corpus, code_of
from bufia_asp.grammar.language import Language
from bufia_asp.languages.machine_check import on_syllables
from bufia_asp.languages.side_facts import ENCODINGS, SideFacts, word_facts
from bufia_asp.proof.locating import matches
from bufia_asp.representations.guess import Guess

_SHOWN = ("word_part/1", "guessed/2", "violates/2")
_AT_RANDOM = ("--sign-def=rnd", "--rand-freq=1", "--restart-on-model", "--enum-mode=record")


class Guessed(NamedTuple):
    word: str
    """As a user would type it, with any structure that a model takes as given."""
    code: str
    """Its segments alone."""
    violated: list[tuple[int, int]]
    """Pairs of a side and one of its constraints."""


class Found(NamedTuple):
    words: list[Guessed]
    searched: int
    """If there are no words, the length up to which there is none."""


class Guesser:
    """Words that the accepting sides of some facts accept, and that the rejecting ones reject."""

    def __init__(
        self,
        facts: SideFacts,
        accepting: Iterable[int],
        rejecting: Iterable[int],
    ) -> None:
        self.facts = facts
        self.demands = [f"accepting({side})." for side in accepting]
        self.demands += [f"rejecting({side})." for side in rejecting]
        self.views = list(facts.views)

    def scope(self, length: int) -> str:
        return Guess(self.views, length).scope

    def shortest(self, longest: int, deadline: float, most: int = 1) -> Found:
        """Up to `most` words, of the least length at which there is one."""
        for length in range(1, longest + 1):
            progress.report(f"clingo is searching the {self.scope(length)}")
            given = [f"shortest({length}). distinct(words)."]
            words, finished = self._solve(length, given, [str(most)], deadline)
            if words or not finished:
                return Found(words, length - 1)
        return Found([], longest)

    def varied(self, longest: int, deadline: float, most: int) -> tuple[list[Guessed], bool]:
        """Words that differ in what they violate, and whether the search came to its end."""
        given = ["shortest(1). distinct(violations)."]
        return self._solve(longest, given, [str(most)], deadline)

    def random(
        self, template: Sequence[int], deadline: float, most: int, seed: int
    ) -> tuple[list[Guessed], bool]:
        """Distinct words at random. A template has a class for each position."""
        given = [f"shortest({len(template)}). distinct(words)."]
        for position, mask in enumerate(template, 1):
            given += (f"allowed({position},{symbol})." for symbol in [0, *members(mask)])
        options = [str(most), f"--seed={seed % 2**31}", *_AT_RANDOM]
        return self._solve(len(template), given, options, deadline)

    def _solve(
        self, length: int, given: Sequence[str], options: Sequence[str], deadline: float
    ) -> tuple[list[Guessed], bool]:
        guess = Guess(self.views, length)
        encodings = [*ENCODINGS, "languages/separation", "languages/structures", "embeddings"]
        ours = program(encodings, [*self.facts.lines, *self.demands, *given], _SHOWN)
        text = f"{guess.program(self.facts.shapes)}\n{ours}"
        rules = [view.model.rules for view in self.views if view.model.rules]
        memory = limits.MODEL_BYTES if rules else MEMORY
        result = SolveCall(text, deadline, [*options, "--project"], memory, best=False).result()
        if result.messages:
            raise rules[0].blame(result.messages) if rules else RuntimeError(result.messages)
        words = [_guessed(guess, atoms) for atoms in result.answer_sets]
        return words, result.end == "finished"


def _guessed(guess: Guess, atoms: Sequence[str]) -> Guessed:
    segments = sorted(numbers(atom) for atom in atoms if atom.startswith("guessed("))
    violated = sorted(numbers(atom) for atom in atoms if atom.startswith("violates("))
    code = code_of([symbol for _, symbol in segments])
    return Guessed(guess.spelling(atoms), code, [(side, number) for side, number in violated])


def facts_of(*sides: Language) -> SideFacts:
    """Sides over the same segments, numbered from 0."""
    facts = SideFacts(sides[0].table.segments)
    for number, side in enumerate(sides):
        facts.add(number, side)
    return facts


def confirmed(
    sides: Sequence[Language], rejecting: Mapping[str, int | None], deadline: float
) -> bool:
    """Whether clingo found time to agree on which side, if any, alone rejects each code."""
    codes, table = list(rejecting), sides[0].table
    corpus = Corpus.of_codes(codes, table)
    facts, rejections = SideFacts(table.segments), set()
    for number, side in enumerate(sides):
        # Given words are parsed into syllables by the definition, which is quicker than to check
        # that the machines parse all words rightly.
        parsed = on_syllables(side)
        facts.add(number, side, [each for each in side.hard if each not in parsed])
        searches = [([side.entries[each] for each in parsed], range(len(codes)))]
        try:
            found = matches(side, corpus, searches, deadline) if parsed else ()
            rejections |= {f"rejects({match.word},{number})" for match in found}
        except UnfinishedError:
            return False
    given = [*facts.lines, *(word_facts(number, code) for number, code in enumerate(codes))]
    atoms, _ = solve(program(ENCODINGS, given, ["rejects/2"]), deadline)
    if atoms is None:
        return False
    expected = enumerate(rejecting.values())
    if rejections.union(atoms) != {f"rejects({w},{s})" for w, s in expected if s is not None}:
        raise RuntimeError("clingo and the automata disagree about a word")
    return True
