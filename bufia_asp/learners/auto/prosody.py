"""The laws of syllables and of stress: which of the known kinds hold of a list."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.names import standard_literals
from bufia_asp.factors.syllables import Syllables, sequences_of
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.arrays import Floats
from bufia_asp.index.violations import all_violations, first_violations
from bufia_asp.learners.auto.known_kinds import OF_STRESS, OF_SYLLABLES, KnownKind, as_constraint
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.notation.tiers import Context, Tier
from bufia_asp.statistics.runs import codes_of, thinned
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.statistics.shuffling import Shuffle
from bufia_asp.statistics.standards import Standards

NUCLEI = "nuclei"
"""The name of the tier that has the laws of stress."""

_SAMPLED_SYMBOLS = 60_000
"""So many shuffled symbols estimate what is expected. More are steadier, and slower."""
_FEATURES = 2
"""What each of these laws costs, as the size of a factor's classes."""


def hypotheses(
    grammar: CompiledGrammar, vocabulary: Vocabulary, others: Sequence[KnownKind] = ()
) -> CompiledGrammar:
    """A grammar of each kind that can be tried, with the syllables of the given one."""
    tier = grammar.syllable_tier
    assert tier is not None and tier.syllables is not None

    def stated(kinds: Sequence[KnownKind], on: Tier) -> Tier:
        constraints = (as_constraint(kind, vocabulary) for kind in kinds)
        return on._replace(constraints=tuple(filter(None, constraints)))

    kinds = [*others, *OF_SYLLABLES]
    if not _diphthongs(tier.syllables, vocabulary):
        kinds = [kind._replace(text=kind.text.replace("V $ V", "V V")) for kind in kinds]
    if not tier.syllables.breaks:
        kinds = [kind for kind in kinds if kind.name != "ToneAfterSyllable"]
    of_syllables = stated(kinds, tier).with_syllables(tier.syllables)
    named = tuple(each for each in of_syllables.constraints if not each.margin)
    of_stress = stated(OF_STRESS, _tier_of_nuclei(tier.syllables, vocabulary))
    return replace(grammar, tiers=(of_syllables._replace(constraints=named), of_stress))


def _diphthongs(syllables: Syllables, vocabulary: Vocabulary) -> list[tuple[int, ...]]:
    """Those that are written as two vowels."""
    pairs = (each for each in sequences_of(syllables.nuclei, vocabulary.table) if len(each) == 2)
    return [pair for pair in pairs if not (pair[0] | pair[1]) & ~vocabulary.vowels]


def _tier_of_nuclei(syllables: Syllables, vocabulary: Vocabulary) -> Tier:
    """It leaves out a vowel that can end a diphthong, after one that can begin one.

    If most vowels can, all are taken to.
    """
    firsts = seconds = 0
    for first, second in _diphthongs(syllables, vocabulary):
        firsts, seconds = firsts | first, seconds | second
    # Where every vowel may be a second one, the tier's own class is the boundary alone.
    tier = Tier(NUCLEI, vocabulary.bundle(vocabulary.vowels & ~seconds or BOUNDARY_BIT))
    if not seconds:
        return tier
    if 2 * firsts.bit_count() > vocabulary.vowels.bit_count():
        firsts = vocabulary.vowels
    elsewhere = vocabulary.bundle(vocabulary.table.everything & ~firsts)
    return tier._replace(contexts=(Context(vocabulary.bundle(seconds), before=elsewhere),))


def is_of_stress_alone(classes: Sequence[int], tier: int, table: FeatureTable) -> bool:
    """Whether these classes of a tier tell its symbols apart by stress, and by nothing else."""
    literals = standard_literals(table)
    main, stressed = literals.get("+primary", 0), literals.get("+stress", 0)
    degrees = [main & tier, stressed & ~main & tier, tier & ~stressed & ~BOUNDARY_BIT]
    return all(each & degree in (0, degree) for each in classes for degree in degrees)


def holding(
    tried: CompiledGrammar, laws: CompiledGrammar, sample: WeightedSample, standards: Standards
) -> list[int]:
    """The numbers of the hypotheses that pay for themselves, beside some laws and one another."""
    count, null = len(tried.entries), sample.null
    found = all_violations(sample.all_words, tried.bans)
    exceptions = sample.weight_of_a_word * found.totals(count)
    prices = np.where(
        exceptions > standards.most_exceptions, np.inf, standards.exception * exceptions
    )
    shuffles = np.array(null.shuffles(tried.bans, count))
    # A hypothesis is held against one of the two shuffles that keep no neighbours.
    shuffles = np.minimum(shuffles, Shuffle.SKELETONS)
    drawn = {each: _violations(tried, laws, sample, Shuffle(each)) for each in {*shuffles.tolist()}}

    chosen: list[int] = []
    while True:
        expected = np.zeros(count)
        for shuffle, counts in drawn.items():
            obeying = counts[~counts[:, chosen].any(axis=1)]
            means = obeying.sum(axis=0) / max(1, len(obeying))
            expected[shuffles == shuffle] = len(null.words) * means[shuffles == shuffle]
        worths = (expected - prices - standards.cost(_FEATURES)).astype(np.float32)
        if worths.max(initial=0) <= 0:
            return sorted(chosen)
        chosen.append(int(worths.argmax()))


def _violations(
    tried: CompiledGrammar, laws: CompiledGrammar, sample: WeightedSample, shuffle: Shuffle
) -> Floats:
    """A row for each shuffled word that obeys the laws, and a column for each hypothesis."""
    draws = (thinned(draw, _SAMPLED_SYMBOLS) for draw in sample.null.draws(shuffle))
    codes: list[str] = []
    for _ in range(max(1, _SAMPLED_SYMBOLS // len(sample.null.run))):
        codes += codes_of(next(draws))
    words = Corpus.of_codes(codes, tried.table)
    words = words.subset(np.flatnonzero(first_violations(words, laws.bans) < 0).tolist())
    found = all_violations(words, tried.bans)
    counts = np.zeros((len(words), len(tried.entries)))
    counts[found.words, found.constraints] = found.counts
    return counts
