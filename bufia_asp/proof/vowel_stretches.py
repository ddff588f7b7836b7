"""Words cut at their lone vowels, so that clingo parses each distinct stretch between two once.

A lone vowel is a nucleus whatever its neighbours are, and they are none. So the parse on one side
of it does not depend on the other side. Both stretches have the vowel.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable, members
from bufia_asp.factors.syllables import Syllables, sequences_of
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
    named = [p for c in constraints if not c.margin for p in c.factor.instances(table)]
    nuclear = _union(mask for classes in nuclei for mask in classes)
    if not vowels or any(_reaches_across(each, vowels, nuclear, table) for each in named):
        return words

    lone = re.compile(f"(?<!{_one_of(nuclear)})({_one_of(vowels)})(?!{_one_of(nuclear)})")
    off_the_tier = dict.fromkeys(members(table.everything & ~tier))
    alike = _representatives(vowels, named, table)
    found: Counter[Word] = Counter()
    for (kind, code), count in words.items():
        pieces = lone.split(code.translate(off_the_tier))
        cuts = ["", *map(alike.__getitem__, pieces[1::2]), ""]
        for number, between in enumerate(pieces[::2]):
            found[kind, cuts[number] + between + cuts[number + 1]] += count
    return found


def _reaches_across(instance: Factor, vowels: int, nuclear: int, table: FeatureTable) -> bool:
    """Whether a match could need more than the stretch in which it begins."""
    assert instance.position is not None
    classes, edges = [*map(table.extension, instance.bundles)], instance.position.edges
    looks_back = classes[0] & vowels and 0 in edges
    looks_on = len(classes) > 1 and classes[-1] & vowels and len(classes) in edges
    triples = zip(classes, classes[1:], classes[2:], strict=False)
    spans_one = any(a & ~nuclear and own & vowels and b & ~nuclear for a, own, b in triples)
    return bool(looks_back or looks_on or spans_one)


def _representatives(vowels: int, named: Sequence[Factor], table: FeatureTable) -> dict[str, str]:
    """For each vowel, the first one that no constraint tells from it."""
    classes = [table.extension(bundle) for each in named for bundle in each.bundles]
    firsts: dict[tuple[int, ...], str] = {}
    return {
        chr(vowel): firsts.setdefault(tuple(mask >> vowel & 1 for mask in classes), chr(vowel))
        for vowel in members(vowels)
    }


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _one_of(mask: int) -> str:
    return f"[{re.escape(''.join(characters_of(mask)))}]"
