"""Under a model that is not of strings, a word that violates each constraint, and little else.

clingo's guesses are slow, and know only some ways to spell a word. So real words are changed at
random first, and the best of those are changed again.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from bufia_asp.base import clock
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.ipa.letters import letters
from bufia_asp.ipa.marks import decomposed
from bufia_asp.nonce.maker import Demand, WordMaker
from bufia_asp.nonce.violating import Example, best_examples, closed, lengths_for

_STEMS, _ROUNDS = 200, 3
# In each round so many changes are tried, and so many of the results are read.
_TRIED, _CHANGED = 5000, 400
_GUESSED_LENGTHS, _GUESSED = (1, 2, 3), 20


def model_examples(
    grammar: CompiledGrammar, words: Corpus | None, seconds: float
) -> dict[int, Example]:
    """By the entries of `grammar.negative`, as far as short words and the time go."""
    grammar = closed(grammar.negative)
    stems = list(words.words.typed[:_STEMS]) if words else []
    if not stems:
        maker, anything = WordMaker([grammar], seconds), [Demand(0, (), satisfied=True)]
        stems = list(map(maker.spell, maker.some(anything, _GUESSED_LENGTHS, _GUESSED)))
    chance = random.Random(0)
    between = " " if grammar.table.segments and any(" " in stem for stem in stems) else ""
    found = _best(grammar, stems)
    for _ in range(_ROUNDS if stems else 0):
        best = [example.word for example in found.values()]
        changed = _changed(best or stems, stems, between, chance)
        found = _best(grammar, chain(best, islice(changed, _CHANGED))) or found
    lacking = [number for number in range(len(grammar.entries)) if number not in found]
    guessed = _guessed(WordMaker([grammar], seconds), grammar, lacking)
    return _best(grammar, chain((example.word for example in found.values()), guessed))


def _changed(
    words: Sequence[str], stems: Sequence[str], between: str, chance: random.Random
) -> Iterator[str]:
    """Words in which a stretch is lost or repeated, or meets a stretch of a stem.

    So that they look like words, two letters stand together only if they do in some stem.
    """

    def cut(word: str) -> tuple[list[str], list[str], list[str]]:
        units = word.split() if between else letters(word)
        start, stop = sorted(chance.choices(range(len(units) + 1), k=2))
        return units[:start], units[start:stop], units[stop:]

    usual = {pair for stem in stems for pair in _neighbours(stem)}
    for _ in range(_TRIED):
        before, own, after = cut(chance.choice(chance.choice([words, stems])))
        _, other, _ = cut(chance.choice(stems))
        word = between.join(before + chance.choice([[], own * 2, other, own + other]) + after)
        if usual.issuperset(_neighbours(word)):
            yield word


def _neighbours(word: str) -> Iterator[tuple[str, str]]:
    """Of letters without their accents."""
    return pairwise(["#", *(decomposed(letter)[0] for letter in letters(word)), "#"])


def _guessed(maker: WordMaker, grammar: CompiledGrammar, numbers: Sequence[int]) -> Iterator[str]:
    for number in numbers:
        if clock.is_past(maker.deadline):
            break
        demands = [Demand(0, (), satisfied=True), Demand(0, (number,), satisfied=False)]
        if word := next(maker.some(demands, lengths_for(grammar, number), count=1), None):
            yield maker.spell(word)


def _best(grammar: CompiledGrammar, spellings: Iterable[str]) -> dict[int, Example]:
    """Of two that are as good, the shorter. A change may have made something that is no word."""
    try:
        words = grammar.read(Words(sorted(dict.fromkeys(spellings), key=len)))
    except BufiaError:
        return {}
    readable = words.subset([word for word in range(len(words)) if word not in words.unknown])
    return best_examples(grammar.over(words.table), readable)
