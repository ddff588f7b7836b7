"""What a linguist says first: the syllable canon, and the laws of known kinds.

The null model then respects them, so the search adds only what they leave.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, members
from bufia_asp.factors.syllables import sequences_of
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.arrays import Bools, membership
from bufia_asp.index.violations import first_violations
from bufia_asp.learners.auto.canon import CanonFinder
from bufia_asp.learners.auto.complementary import distributions
from bufia_asp.learners.auto.contingency import Neighbours
from bufia_asp.learners.auto.nuclei import Roles, without_syllables
from bufia_asp.learners.auto.pair_kinds import PairKinds
from bufia_asp.learners.auto.prosody import holding, hypotheses
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.notation.tiers import Tier
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.statistics.standards import Standards
from bufia_asp.tiers.classes import TierClasses


def generalisations(
    blank: CompiledGrammar,
    sample: WeightedSample,
    marked: Sequence[Sequence[str]],
    word: TierClasses,
    roles: Roles,
    standards: Standards,
) -> CompiledGrammar:
    null, table = sample.null, sample.null.table
    vocabulary = Vocabulary(table, roles.vowels, roles.consonants)
    consonants = TierClasses(null, roles.consonants | BOUNDARY_BIT, blank.settings, natural=True)
    sample.disregard(without_syllables(sample.all_words.codes, roles))
    kinds = PairKinds(Neighbours(sample, word), consonants, standards, vocabulary)
    everywhere = Tier(constraints=tuple(kinds.everywhere()))

    syllabic = Tier()
    if roles.aside:
        syllabic = Tier(
            "segments", vocabulary.bundle(table.everything & ~roles.aside & ~BOUNDARY_BIT)
        )
    canon = CanonFinder(sample, marked, roles, consonants, vocabulary)
    syllabic = syllabic.with_syllables(canon.syllables())
    grammar = _with(blank, [syllabic, everywhere]).over(table)

    tried = hypotheses(grammar, vocabulary)
    held = (
        tried.entries[number]
        for number in holding(tried, grammar, sample, standards.among(len(word)))
    )
    grammar = _with(grammar, [tier._replace(constraints=(each,)) for tier, each in held])
    sample.neighbours.bans += _explained(grammar, sample, roles)
    complementary = Tier(constraints=tuple(kinds.best_first(lambda _: distributions(kinds))))
    return vocabulary.declared_in(_with(grammar, [complementary]).over(blank.table))


def joined(first: CompiledGrammar, second: CompiledGrammar) -> CompiledGrammar:
    return replace(_with(first, list(second.tiers)), classes=second.classes | first.classes)


def _with(grammar: CompiledGrammar, tiers: list[Tier]) -> CompiledGrammar:
    """Each of these joins the grammar's tier of the same name, if it has one."""
    joined = {tier.name: tier for tier in grammar.tiers}
    for tier in tiers:
        own = joined.get(tier.name, tier._replace(constraints=()))
        constraints = own.constraints + tier.constraints
        joined[tier.name] = own._replace(
            constraints=constraints, syllables=own.syllables or tier.syllables
        )
    return replace(grammar, tiers=tuple(joined.values()))


def _explained(canon: CompiledGrammar, sample: WeightedSample, roles: Roles) -> Bools:
    """The pairs of neighbours about which the canon has said enough.

    Those are the pairs that it rules out beside vowels, and with diphthongs any two vowels.
    """
    null = sample.null
    [is_vowel] = membership([roles.vowels], null.alphabet)
    vowel = chr(int((null.frequencies * is_vowel).argmax()))
    # Each pair is tried at the edge of a word and beside a syllable, on either side.
    marks = ["", *map(chr, islice(members(roles.breaks), 1))]
    befores = ["\0", *(f"\0{vowel}{mark}" for mark in marks)]
    afters = [f"{own}{mark}\0" for own in ("", vowel) for mark in marks]
    tried = [
        (first, second, before + chr(first) + chr(second) + after)
        for first, second in product(range(null.alphabet), repeat=2)
        for before, after in product(befores if first else [""], afters if second else [""])
    ]
    firsts, seconds, words = zip(*tried, strict=True)
    # The laws of stress, and the least word, would reject these short words whatever the pair.
    on_syllables = [ban for ban in canon.bans if ban.tier & roles.consonants]
    on_syllables = [ban for ban in on_syllables if ban.placement or len(ban.classes) == 2]
    is_licit = first_violations(Corpus.of_codes(words, canon.table), on_syllables) < 0
    explained = np.ones((null.alphabet, null.alphabet), dtype=bool)
    explained[np.array(firsts)[is_licit], np.array(seconds)[is_licit]] = False
    is_edge, is_offglide = membership([roles.breaks | BOUNDARY_BIT, roles.offglides], null.alphabet)
    explained |= np.outer(is_edge, is_edge) | np.outer(~is_vowel, is_offglide)
    tier = canon.syllable_tier
    assert tier is not None and tier.syllables is not None
    nuclei = sequences_of(tier.syllables.nuclei, canon.table)
    if any(len(each) > 1 for each in nuclei):
        [is_nuclear] = membership([roles.vowels | roles.offglides], null.alphabet)
        explained |= np.outer(is_nuclear, is_nuclear)
    return explained
