"""The constraints of metrical phonology (Hayes 1995; Gordon 2002), for tables of syllables.

Where they hold, `identify` states them first, and searches only for what they leave unexplained.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bufia_asp.factors.features import BOUNDARY, BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.names import kinds_of_syllable
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR
from bufia_asp.identification.breadth import Limits
from bufia_asp.identification.candidate_pool import CandidateConstraint, CandidatePool
from bufia_asp.index.packed import Classes, TierModel
from bufia_asp.languages.cover import irredundant
from bufia_asp.learners.auto.known_kinds import OF_STRESS, KnownKind

# Of two that say the same of some language, the earlier is stated.
_FIRST = (
    KnownKind("Obligatoriness", "require Main", "every word has a main stress"),
    *(kind for kind in OF_STRESS if kind.name == "Culminativity"),
    KnownKind("NoSecondary", "Secondary", "there is no secondary stress"),
)
_LATER = (
    KnownKind("NoLapse", "Unstressed Unstressed", "no two unstressed syllables are neighbours"),
    KnownKind("WeightToStress", "Heavy&Unstressed", "every heavy syllable is stressed"),
    KnownKind("StressToWeight", "Light&Stressed", "every stressed syllable is heavy"),
    KnownKind("MainLeft", "Stressed ... Main", "the first stress is the main one"),
    KnownKind("MainRight", "Main ... Stressed", "the last stress is the main one"),
    KnownKind("StressLeft", "# Unstressed", "the first syllable is stressed"),
    KnownKind("StressRight", "Unstressed #", "the last syllable is stressed"),
    KnownKind("UnstressedLast", "V Stressed #", "the last of several syllables is unstressed"),
    KnownKind("UnstressedFirst", "# Stressed V", "the first of several syllables is unstressed"),
    KnownKind("StressPenult", "Unstressed V #", "the penult is stressed"),
    KnownKind("StressSecond", "# V Unstressed", "the second syllable is stressed"),
    KnownKind("InitialWindow", "V V Main", "the main stress is on one of the first two syllables"),
    KnownKind("NoLapseLeft", "# Unstressed Unstressed", "one of the first two is stressed"),
    KnownKind("NoLapseRight", "Unstressed Unstressed #", "one of the last two is stressed"),
    KnownKind("Disyllabic", "# V #", "no word is one syllable"),
    KnownKind("MinimalWord", "# Light #", "no word is one light syllable"),
    KnownKind("SuperheavyToStress", "Superheavy&Unstressed", "superheavy syllables are stressed"),
    KnownKind("SecondaryToWeight", "Light&Secondary", "secondary stress is on heavy syllables"),
    KnownKind("NonFinalWeight", "Heavy&Unstressed V", "a heavy syllable is stressed, unless last"),
    KnownKind("HeavyLast", "Heavy&Other #", "a heavy last syllable has the main stress"),
    KnownKind("HeavyFirst", "# Heavy&Other", "a heavy first syllable has the main stress"),
    KnownKind("HeavyPenult", "Heavy&Other V #", "a heavy penult has the main stress"),
    KnownKind("LightLast", "V Light&Stressed #", "a light last syllable is unstressed"),
    KnownKind("LeftmostHeavy", "Heavy ... Main", "no heavy syllable precedes the main stress"),
    KnownKind("RightmostHeavy", "Main ... Heavy", "no heavy syllable follows the main stress"),
    KnownKind(
        "RightmostNonFinalHeavy",
        "Main ... Heavy ... V",
        "no heavy syllable but the last follows the main stress",
    ),
    KnownKind("HeavyBefore", "Heavy ... Light&Main", "an earlier heavy syllable outranks a light"),
    KnownKind("HeavyAfter", "Light&Main ... Heavy", "a later heavy syllable outranks a light one"),
    KnownKind("DefaultLeft", "V Light&Main", "a light syllable has the main stress only if first"),
    KnownKind("DefaultRight", "Light&Main V", "a light syllable has the main stress only if last"),
    KnownKind("NoLightClash", "Light&Stressed Stressed", "no light syllable begins a clash"),
    KnownKind("NoClashOnLight", "Stressed Light&Stressed", "no light syllable ends a clash"),
)
KINDS = (*_FIRST, *(kind for kind in OF_STRESS if kind not in _FIRST), *_LATER)


class MetricalConstraint(NamedTuple):
    kind: KnownKind
    candidate: CandidateConstraint


def metrical_constraints(pool: CandidatePool, limits: Limits) -> list[MetricalConstraint]:
    """Those that no licit word violates, less any whose illicit words the earlier ones reject."""
    holding = [
        MetricalConstraint(kind, pool.candidate(model, classes, required=required))
        for kind, model, classes, required in _within(pool.table, limits)
        if not pool.licit.violating(classes, model, required=required)
    ]
    last_first = range(len(holding))[::-1]
    needed = irredundant(last_first, [each.candidate.rejects for each in holding])
    return [holding[number] for number in sorted(needed)]


def _within(
    table: FeatureTable, limits: Limits
) -> Iterator[tuple[KnownKind, TierModel, Classes, bool]]:
    """The kinds that the table has the features for, and that are within the limits."""
    syllables = kinds_of_syllable(table)
    allowed = {model._replace(anchored=False) for model in limits.models}
    for kind in KINDS if syllables else ():
        items = kind.text.split()
        model = TierModel(table.everything, PRECEDENCE if "..." in items else SUCCESSOR)
        classes = tuple(_class(each, syllables) for each in items if each not in ("require", "..."))
        if all(classes) and model in allowed and len(classes) <= limits.k:
            yield kind, model, classes, "require" in items


def _class(item: str, syllables: dict[str, int]) -> int:
    """`Heavy&Main` is a heavy syllable with the main stress."""
    if item == BOUNDARY:
        return BOUNDARY_BIT
    first, _, second = item.partition("&")
    return syllables[first] & syllables[second or "V"]
