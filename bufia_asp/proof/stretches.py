"""Words cut at their lone vowels, so that clingo parses each distinct stretch between two once.

A lone vowel is a nucleus whatever its neighbours are, and they are none. So the parse on one side
of it does not depend on the other side. Both stretches have the vowel.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bufia_asp.factors.features import FeatureTable, members
from bufia_asp.factors.syllables import Placed, Syllables, placed_instances, sequences_of
from bufia_asp.factors.words import characters_of
from bufia_asp.notation.tiers import Constraint
from bufia_asp.proof.word_facts import Word


def stretches(
    words: Mapping[Word, int],
    syllables: Syllables,
    constraints: Sequence[Constraint],
    table: FeatureTable,
    tier: int,
) -> Mapping[Word, int]:
    """With their frequencies. If a constraint could reach across a vowel, the words stay whole."""
    nuclei = sequences_of(syllables.nuclei, table)
    vowels = _union(classes[0] for classes in nuclei if len(classes) == 1) & tier
    if syllables.breaks:
        vowels &= ~table.extension(syllables.breaks)
    named = [p for c in constraints if not c.margin for p in placed_instances(c.factor, table)]
    if not vowels or any(_reaches_across(vowels, each, table) for each in named):
        return words

    nuclear = _one_of(_union(mask for classes in nuclei for mask in classes))
    lone = re.compile(f"(?<!{nuclear})({_one_of(vowels)})(?!{nuclear})")
    off_the_tier = dict.fromkeys(members(table.everything & ~tier))
    alike = _representatives(vowels, named, table)
    found: Counter[Word] = Counter()
    for (kind, code), count in words.items():
        pieces = lone.split(code.translate(off_the_tier))
        cuts = ["", *map(alike.__getitem__, pieces[1::2]), ""]
        for number, between in enumerate(pieces[::2]):
            found[kind, cuts[number] + between + cuts[number + 1]] += count
    return found


def _reaches_across(vowels: int, instance: Placed, table: FeatureTable) -> bool:
    """Whether a match could need more than the stretch in which it begins."""
    width = len(instance.bundles)
    is_vowel = [bool(table.extension(bundle) & vowels) for bundle in instance.bundles]
    looks_back = is_vowel[0] and 0 in instance.edges
    looks_on = width > 1 and is_vowel[-1] and width in instance.edges
    return looks_back or looks_on or any(is_vowel[1:-1])


def _representatives(vowels: int, named: Sequence[Placed], table: FeatureTable) -> dict[str, str]:
    """For each vowel, the first one that no constraint tells from it."""
    classes = [table.extension(bundle) for each in named for bundle in each.bundles]
    firsts: dict[tuple[int, ...], str] = {}
    return {
        chr(vowel): firsts.setdefault(tuple(mask >> vowel & 1 for mask in classes), chr(vowel))
        for vowel in members(vowels)
    }


def _union(masks: Iterable[int]) -> int:
    return sum({1 << symbol for mask in masks for symbol in members(mask)})


def _one_of(mask: int) -> str:
    return f"[{re.escape(''.join(characters_of(mask)))}]"
