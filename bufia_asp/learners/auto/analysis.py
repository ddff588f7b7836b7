"""The order of work: syllables and known kinds, neighbours, tiers, longer laws, tendencies."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.violations import first_violations
from bufia_asp.learners.auto.contingency import (
    BetweenVowels,
    Contingency,
    EitherOrder,
    Neighbours,
    Sequences,
    Unlike,
)
from bufia_asp.learners.auto.generalisations import generalisations
from bufia_asp.learners.auto.laws import Pattern, laws_in, rejected, revised, with_mirror_image
from bufia_asp.learners.auto.nuclei import roles_in
from bufia_asp.learners.auto.prosody import NUCLEI, is_of_stress_alone
from bufia_asp.learners.auto.tendencies import tendencies_in
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.statistics.standards import Standards
from bufia_asp.tiers.classes import TierClasses
from bufia_asp.tiers.discovery import tiers_in

_USUAL_LIMIT = 3
"""Of `k` and of `n`."""
_LONG_LAW = 3
"""The most features in a law of three segments or more. Among larger ones, gaps come by luck."""
_FEW_CLASSES, _WIDEST_UNBOUNDED = 150, 3
"""Long laws multiply with the classes, so a tier that was found is searched for them only if it
has so few. On such a tier, a law of up to so many segments may have any number of features."""
_CLASSES_ON_FOUND_TIERS = 200
"""A tier that was chosen from many has its gaps by luck as if it had at least so many classes."""
_OF_NEIGHBOURS = 5
"""The most features in a law of two neighbours. More take longer to search, and to read."""
_DEARER = 0.6
"""The price of an exception rises by this share, each time that the laws reject too many words.
A smaller step loses fewer laws, and repeats the search more often."""
_TENDENCIES = 4
"""The most between neighbours, and the most on tiers. It keeps the grammar brief."""


class Analysis(NamedTuple):
    tiers: Sequence[int]
    laws: Sequence[Pattern]
    tendencies: Sequence[Pattern]
    general: CompiledGrammar
    """The syllables and the laws of known kinds, which are in words already."""


def analysed(
    blank: CompiledGrammar,
    sample: WeightedSample,
    standards: Standards,
    given: Sequence[int] | None,
    marked: Sequence[Sequence[str]],
) -> Analysis:
    """On the `given` tiers, or else on the word and the tiers that are found.

    `marked` has the words whose syllables the list gives.
    """
    null, settings, general = sample.null, blank.settings, blank
    whole = null.table.everything
    if settings.k < 2:
        return Analysis([whole] if given is None else given, [], [], general)
    word = TierClasses(null, whole, settings)
    tiers = [whole, *tiers_in(sample, word, standards, settings.k)] if given is None else given
    word = TierClasses(null, whole, settings, natural=True)
    laws: list[Pattern] = []
    searched: list[Contingency] = []

    # Whoever names the tiers, or lowers the limits, asks for what the search alone finds.
    is_free = given is None and min(settings.k, settings.n) >= _USUAL_LIMIT
    roles = roles_in(sample.all_words.codes, null.table, null.kinds) if is_free else None
    if roles:
        general = generalisations(blank, sample, marked, word, roles, standards)
        sample.disregard(first_violations(sample.all_words, general.bans) >= 0)
    neighbours = [Neighbours(sample, word)] if whole in tiers else []
    for in_the_word in neighbours:
        searched.append(in_the_word)
        laws += _laws(in_the_word, standards)

    if given is None:
        standards = standards.among(_CLASSES_ON_FOUND_TIERS)
    classes_on = {whole: word} if whole in tiers else {}
    classes_on |= {tier: TierClasses(null, tier, settings) for tier in tiers if tier != whole}
    on_tiers: list[Contingency] = []
    for classes in (classes for classes in classes_on.values() if not classes.is_word):
        ordered, either = Sequences(sample, classes, 2), EitherOrder(sample, classes, 2)
        searched += [ordered, either]
        laws += [with_mirror_image(law, either, standards) for law in _laws(ordered, standards)]
        laws += _laws(either, standards)
        on_tiers += [ordered, either, Unlike(sample, classes, 2)]

    # A long law must be more than the rare corner of a tendency, so those are found first.
    _strongest(on_tiers, standards)
    for width in range(3, settings.k + 1):
        for classes in sorted(classes_on.values(), key=len):
            if roles and classes.is_word and settings.k == _USUAL_LIMIT:
                if not roles.breaks:
                    searched.append(BetweenVowels(sample, classes, width))
                    laws += _laws(searched[-1], standards)
            elif len(classes) <= _FEW_CLASSES or given is not None or classes.is_word:
                searched.append(Sequences(sample, classes, width))
                laws += _laws(searched[-1], standards)
    laws = _within_budget(revised(laws, standards), searched, standards, sample.all_words)
    laws = [law for law in laws if not _is_said(law, general)]

    # What the laws have left is described afresh.
    sample.places.forget_tendencies()
    tendencies = _strongest(on_tiers, standards) + _strongest(neighbours, standards)
    return Analysis(list(classes_on), laws, tendencies, general)


def _laws(counts: Contingency, standards: Standards) -> list[Pattern]:
    width, classes = counts.shape.width, counts.classes
    if width == 2:
        return laws_in(counts, standards, _OF_NEIGHBOURS if classes.is_word else None)
    is_bounded = width > _WIDEST_UNBOUNDED or len(classes) > _FEW_CLASSES
    return laws_in(counts, standards, _LONG_LAW if is_bounded else None)


def _is_said(law: Pattern, general: CompiledGrammar) -> bool:
    """That every word has a vowel, and where stress falls, the known kinds have said better."""
    classes = [law.counts.classes.masks[number] for number in law.row]
    if general.syllable_tier and all(each & BOUNDARY_BIT for each in classes):
        return True
    has_stress = any(tier.name == NUCLEI for tier in general.tiers)
    is_on_a_tier = not law.counts.classes.is_word
    return has_stress and is_on_a_tier and is_of_stress_alone(classes, law.tier, general.table)


def _within_budget(
    laws: list[Pattern], searched: Sequence[Contingency], standards: Standards, words: Corpus
) -> list[Pattern]:
    """While the laws reject too many words, exceptions get dearer, and narrower laws step in."""
    while rejected(laws, words) > standards.rejected:
        standards = standards._replace(exception=(1 + _DEARER) * standards.exception)
        laws = revised(laws, standards)
        laws += [law for counts in searched for law in _laws(counts, standards)]
        laws = revised(laws, standards)
    return laws


def _strongest(tables: Sequence[Contingency], standards: Standards) -> list[Pattern]:
    return list(islice(tendencies_in(tables, standards), _TENDENCIES))
