"""What each word of the vocabulary means in one feature table.

A table's 0 does not make a word false: /p/ has no value for `dental`, and is non-dental all the
same. So a word has two classes, the segments that it surely covers and those that it possibly does.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bufia_asp.factors.conjunctions import Term
from bufia_asp.factors.features import WB, FeatureTable
from bufia_asp.factors.names import (
    kinds_of_syllable,
    nonsyllabic_vowels,
    standard_literals,
    standard_name,
    vowels_and_consonants,
)
from bufia_asp.wording.naming import literal_cost
from bufia_asp.wording.terminology import ADJECTIVES, BINARY, DOUBTFUL, NOUNS, VOWEL_QUALITIES

# Nobody calls the high vowels "high sonorants".
_VAGUE = ("sonorant", "continuant", "segment")

# What each word costs a reader.
_WORD = 1.0
_LATER_WORD = 0.01
_BROAD_NOUN = 0.25
_LONG_NOUN = 0.15
_NEGATION = 0.08
_BARE_LITERAL = 1.6
# "A consonant other than a non-syllabic vowel" is plainer than "a [-semivowel] consonant".
_FOR_TWO_DENIALS = 0.7


class Word(NamedTuple):
    text: str
    surely: int
    possibly: int
    cost: float


class _Meaning(NamedTuple):
    surely: int
    possibly: int


@lru_cache(maxsize=16)
def words_for(table: FeatureTable) -> tuple[list[Word], list[Word]]:
    """The nouns and the adjectives that this table's features define."""
    literals = _literals(table)
    nouns, adjectives = _defined(NOUNS, literals), _defined(ADJECTIVES, literals)
    heads = [
        Word(word, *meaning, _noun_cost(word, meaning.surely.bit_count() / len(table.segments)))
        for word, meaning in nouns.items()
    ]
    if kinds_of_syllable(table):
        heads = [head._replace(text="syllable") for head in heads if head.text == "segment"]
    modifiers = [
        Word(word, *meaning, _adjective_cost(word)) for word, meaning in adjectives.items()
    ]
    modifiers += _without_words(table, [*heads, *modifiers])
    segments = table.literals[f"-{WB}"]
    return heads, [_as_denial(word, nouns | adjectives, segments) for word in modifiers]


def narrowing(table: FeatureTable, head: Word, adjectives: Sequence[Word]) -> list[Term]:
    """The adjectives that suit a noun, each with all that it may be taken to cover there."""
    classes = standard_literals(table)
    # A syllabic consonant counts as a vowel, but nobody wonders whether it is a high one.
    no_vowels = classes.get("+consonantal", 0) if head.text == "vowel" else 0
    # Nor is /ʋ/ taken for a high or a front glide, if it has none of a vowel's qualities.
    without_quality = 0
    if head.text.endswith("glide"):
        without_quality = head.possibly
        for sign, feature in product("+-", VOWEL_QUALITIES):
            without_quality &= ~classes.get(sign + feature, 0)
    terms = []
    for word in adjectives:
        denies = word.text.startswith("non-")
        if denies and head.text in _VAGUE:
            continue
        doubtful = word.possibly & ~no_vowels
        if not denies and ADJECTIVES.get(word.text, "").split(" ")[0][1:] in VOWEL_QUALITIES:
            doubtful &= ~without_quality
        terms.append(Term(word.text, word.surely | doubtful, word.cost))
    return terms


def _literals(table: FeatureTable) -> dict[str, _Meaning]:
    """The meaning of each literal under its standard name, and of `V` and `C`."""
    classes = standard_literals(table)
    segments = classes[f"-{WB}"]
    # Tones and breaks have none of these features, and nobody takes them for voiced or high.
    sounds = 0
    for literal, mask in classes.items():
        if literal[1:] in BINARY:
            sounds |= mask

    meanings = {}
    for feature in (literal[1:] for literal in classes if literal[0] == "+"):
        plus, minus = classes[f"+{feature}"], classes[f"-{feature}"]
        meanings[f"-{feature}"] = _Meaning(minus, segments & ~plus)
        meanings[f"+{feature}"] = _Meaning(plus, plus)
        if feature in BINARY:
            meanings[f"-{feature}"] = _Meaning(minus, sounds & ~plus)
            # Where no segment is minus, 0 stands for it. But sonorants are voiced unsaid.
            if minus or feature == "voice":
                meanings[f"+{feature}"] = _Meaning(plus, sounds & ~minus)
    if major := vowels_and_consonants(table):
        vowels, consonants = major
        unclassified = sounds & ~vowels & ~nonsyllabic_vowels(table)
        meanings["V"] = _Meaning(vowels, vowels)
        meanings["C"] = _Meaning(consonants, consonants | unclassified)
    elif "+consonantal" in classes:
        # A list of onsets has no vowels.
        meanings["C"] = _Meaning(segments, segments)
    return meanings


def _defined(words: Mapping[str, str], literals: Mapping[str, _Meaning]) -> dict[str, _Meaning]:
    """Each word that covers a segment, by its first definition that the table has features for."""
    defined: dict[str, _Meaning] = {}
    for word, definitions in words.items():
        if not definitions:
            one, other = (defined.get(part) for part in word.split(" or "))
            if one and other:
                defined[word] = _Meaning(one.surely | other.surely, one.possibly | other.possibly)
            continue
        for definition in map(str.split, definitions.split("|")):
            if all(literal in literals for literal in definition):
                surely, possibly = literals[f"-{WB}"]
                for literal in definition:
                    surely &= literals[literal].surely
                    possibly &= literals[literal].possibly
                if DOUBTFUL.get(word) in literals:
                    surely &= ~literals[DOUBTFUL[word]].surely
                if surely:
                    defined[word] = _Meaning(surely, possibly)
                break
    return defined


def _without_words(table: FeatureTable, words: list[Word]) -> list[Word]:
    """A feature that has no word of its own serves as it is: "a [+mb] segment"."""
    worded = {word.surely for word in words}
    exactly = {word.surely for word in words if word.surely == word.possibly}
    word_for = {definition: word for word, definition in (NOUNS | ADJECTIVES).items()}
    found = []
    for literal, mask in table.literals.items():
        if mask in (exactly if literal[0] == "+" else worded):
            continue
        text, possibly, cost = f"[{literal}]", mask, _BARE_LITERAL
        if literal[0] == "-":
            # "A [-lowered] vowel" would be taken for any that is not lowered.
            possibly = table.literals[f"-{WB}"] & ~table.literals[f"+{literal[1:]}"]
            opposite = word_for.get(f"+{standard_name(literal[1:])}")
            if opposite and opposite.startswith("non-"):
                cost += _FOR_TWO_DENIALS
            elif opposite:
                text = f"non-{opposite}"
        found.append(Word(text, mask, possibly, cost))
    return found


def _as_denial(word: Word, meanings: Mapping[str, _Meaning], segments: int) -> Word:
    """Whichever feature it comes from, "non-glide" is read as all that is no glide."""
    if not word.text.startswith("non-"):
        return word
    denied = meanings.get(word.text.removeprefix("non-"), _Meaning(0, 0))
    return word._replace(surely=word.surely & ~denied.possibly, possibly=segments & ~denied.surely)


def _noun_cost(word: str, share_of_segments: float) -> float:
    """A narrow noun says more: "a lax glide" is better than "a lax consonant"."""
    price = _WORD + _LATER_WORD * list(NOUNS).index(word) + _BROAD_NOUN * share_of_segments
    if word in _VAGUE:
        price += 2 * _LONG_NOUN
    return price + _LONG_NOUN * word.count(" ")


def _adjective_cost(word: str) -> float:
    """Where "high" and "tense" are one class, the more basic feature names it."""
    price = literal_cost(ADJECTIVES[word].split()[0]) - literal_cost("+high") + _WORD
    return price + _NEGATION if word.startswith("non-") else price
