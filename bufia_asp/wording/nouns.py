"""A class in words: "voiced obstruent", "vowel other than /e/ or /i/", "one of /p t k/"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bufia_asp.factors.conjunctions import Term, cheapest
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.names import kinds_of_syllable, vowels_and_consonants
from bufia_asp.wording.meanings import Word, narrowing, words_for
from bufia_asp.wording.terminology import NOUNS

# What each part of a phrase costs a reader.
_LISTED_SEGMENT = 0.95
_CONJUNCTION = 0.6
_MOST_EXCEPTIONS = 3
_MOST = 5.5
_BREAK = "[!-.:-@|¦]"
"""A symbol such as @ or +, which cannot stand in a name."""
_MOST_WORDS = 7


class Noun(NamedTuple):
    one: str
    """As in "no word ends in an obstruent"."""
    several: str
    """As in "obstruents agree in voicing"."""
    counted: str
    """As in "two obstruents"."""
    cost: float
    bare: str = ""
    """As in "its first obstruent", where the phrase is a plain noun."""


@lru_cache(maxsize=4096)
def noun(table: FeatureTable, mask: int, tier: int | None = None) -> Noun:
    """The shortest phrase that, among the segments of the tier, is true of just this class."""
    within = (table.everything if tier is None else tier) & ~BOUNDARY_BIT
    mask &= within
    best = _simple(table, mask, within)
    heads, adjectives = words_for(table)
    for head in heads:
        if best.cost <= head.cost + _CONJUNCTION + _LISTED_SEGMENT:
            break
        whole = head.surely & within
        if not mask & ~whole:
            for excepted in _exceptions(mask, whole, adjectives):
                wider = _simple(table, mask | excepted, within)
                if wider.bare:
                    best = min(best, _except(wider, _simple(table, excepted, within)), key=_cost)
        elif whole and not whole & ~mask:
            part = _simple(table, whole, within)
            # In "voiced stops and nasals", the adjective would seem to hold of both.
            if part.bare in NOUNS:
                best = min(best, _either(part, _rest(table, mask, whole, within)), key=_cost)
    return best


def _rest(table: FeatureTable, mask: int, named: int, within: int) -> Noun:
    """What a class has beside the named part. It may be shorter to say with some of that part."""
    rest = mask & ~named
    majors = vowels_and_consonants(table) or ()
    choices = [rest, *(mask & major for major in majors if rest and not rest & ~major)]
    return min((_simple(table, choice, within) for choice in choices), key=_cost)


def tier_name(table: FeatureTable, mask: int) -> str:
    """What a tier holds, as a name: `sibilants`, `nonlow_vowels`, `vowels_but_e_i`."""
    phrase = noun(table, mask).several.removesuffix(" ones").replace("(ized)", "")
    for written, short in (("other than", "but"), ("/ and /", " "), ("non-", "non"), ("[-", "non")):
        phrase = phrase.replace(written, short)
    phrase = re.sub(f"/{_BREAK}/", "breaks", phrase)
    words = re.findall(r"[\w\u0300-\u036f]+", phrase)
    if words[-1:] in (["and"], ["but"]):
        words.append("others")
    if len(words) > _MOST_WORDS:
        others = [segment for segment in table.spell(mask) if not re.fullmatch(_BREAK, segment)]
        if 0 < len(others) < mask.bit_count():
            rest = sum(1 << table.numbers[segment] for segment in others)
            return f"{tier_name(table, rest)}_and_breaks"
        words = [*words[: _MOST_WORDS - 1], "etc"]
    return "_".join(words) or "symbols"


def _cost(phrase: Noun) -> float:
    return phrase.cost


@lru_cache(maxsize=4096)
def _simple(table: FeatureTable, mask: int, within: int) -> Noun:
    """A noun with its adjectives, or else a list of segments."""
    best = _listed(table.spell(mask))
    if kinds_of_syllable(table):  # The symbol of a syllable tells a reader little.
        best = best._replace(cost=best.cost + _MOST)
    heads, adjectives = words_for(table)
    true_of_all = [word for word in adjectives if not mask & ~word.surely]
    order = [word.text for word in true_of_all]
    for head in heads:
        if mask & ~head.surely:
            continue
        # The words must shut out every other segment that a reader might take them to cover.
        terms = narrowing(table, head, true_of_all)
        found = cheapest(terms, mask, head.possibly & within, min(best.cost, _MOST) - head.cost)
        if found is not None:
            best = _described(sorted(found, key=lambda term: order.index(term.text)), head)
    return best


def _listed(segments: Sequence[str]) -> Noun:
    """Segments stand between slashes, lest /a/ be read as an article."""
    price = _LISTED_SEGMENT * len(segments)
    if len(segments) > 2:
        together = f"/{' '.join(segments)}/"
        return Noun(f"one of {together}", together, f"of {together}", price)
    each = [f"/{segment}/" for segment in segments]
    counted = f"{each[0]}s" if len(each) == 1 else f"of {' and '.join(each)}"
    return Noun(" or ".join(each), " and ".join(each), counted, price)


def _described(adjectives: Sequence[Term], head: Word) -> Noun:
    words = [adjective.text for adjective in adjectives]
    if head.text == "tone":
        words = [word.removesuffix("-toned") for word in words]
    bare = " ".join([*words, head.text])
    article = "an" if re.match("(?!uv)[aeiouA]", bare) else "a"
    several = bare.replace(" or ", "s and ") + "s"
    counted = bare.replace(" or ", "s or ") + "s"
    price = head.cost + sum(adjective.cost for adjective in adjectives)
    return Noun(f"{article} {bare}", several, counted, price, bare)


def _except(wider: Noun, excepted: Noun) -> Noun:
    one, several = excepted.one.removeprefix("one of "), excepted.several
    if excepted.bare.endswith(f" {wider.bare}"):
        one = one.removesuffix(wider.bare) + "one"
        several = several.removesuffix(wider.several) + "ones"
    return Noun(
        f"{wider.one} other than {one}",
        f"{wider.several} other than {several}",
        f"{wider.counted} other than {several}",
        wider.cost + _CONJUNCTION + excepted.cost,
    )


def _either(first: Noun, second: Noun) -> Noun:
    return Noun(
        f"{first.one} or {second.one}",
        f"{first.several} and {second.several}",
        f"{first.counted} or {second.counted.removeprefix('of ')}",
        first.cost + _CONJUNCTION + second.cost,
    )


def _exceptions(mask: int, head: int, adjectives: Sequence[Word]) -> list[int]:
    """What the head has beside the class, and any few segments that its adjectives leave."""
    holding = {word.surely & head for word in adjectives if not mask & ~word.surely}
    wider = {head, *holding, *(first & second for first, second in combinations(holding, 2))}
    surpluses = {each & ~mask for each in wider}
    few = {surplus for surplus in surpluses if surplus.bit_count() <= _MOST_EXCEPTIONS}
    return sorted((few | {head & ~mask}) - {0})
