"""The tiers of licit words alone, for `--discover-tiers`, `--auto` and `identify`."""

from collections.abc import Mapping, Sequence
from itertools import islice

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.shapes import string
from bufia_asp.factors.words import Corpus
from bufia_asp.notation.printing import factor_text
from bufia_asp.notation.tiers import Tier
from bufia_asp.settings import Settings
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.statistics.standards import Standards
from bufia_asp.statistics.string_null import StringNull
from bufia_asp.statistics.witnesses import Witnesses
from bufia_asp.tiers.against_null import AgainstNull, RarePair
from bufia_asp.tiers.classes import TierClasses, allowed_table
from bufia_asp.tiers.finding import best_tiers
from bufia_asp.tiers.salience import salient_tier
from bufia_asp.wording.naming import natural_bundle
from bufia_asp.wording.nouns import tier_name

_MOST_TIERS = 7
"""Each is searched for laws, so this bounds the work, and the length of the grammar."""
_PAIRS_IN_A_NOTE = 3
_WORTH_A_TIER = 0.4
"""A reader must take in each tier. One without a law needs this share of the strongest's merit."""


def discover_tiers(
    corpus: Corpus, settings: Settings, witnesses: Witnesses | None = None
) -> dict[int, str]:
    """Each tier with a note of its evidence, by the usual standards."""
    table = allowed_table(corpus.table, settings)
    sample = WeightedSample(corpus, table, witnesses or Witnesses.of(corpus))
    classes = TierClasses(sample.null, table.everything, settings)
    return tiers_in(sample, classes, Standards.usual(len(sample.null.words)), settings.k)


def tiers_in(
    sample: WeightedSample, classes: TierClasses, standards: Standards, k: int
) -> dict[int, str]:
    """Likewise, for a caller that has the null model and the classes of the whole word."""
    scorer = AgainstNull(sample, classes, standards)
    if salient := salient_tier(sample.run_of_all, classes.table, k):
        note = "every other segment may be put in anywhere, and left out anywhere"
        return {scorer.mask(salient): note}
    found = {scorer.mask(t): scorer.keep(t) for t in islice(best_tiers(scorer), _MOST_TIERS)}
    sample.places.forget_tendencies()
    bar = _WORTH_A_TIER * max((pairs[0].merit for pairs in found.values()), default=0)
    return {
        tier: _note(tier, pairs, sample.null)
        for tier, pairs in found.items()
        if pairs[0].merit >= bar or any(pair.is_lawlike(standards) for pair in pairs)
    }


def named_tiers(table: FeatureTable, notes: Mapping[int, str]) -> list[Tier]:
    """A tier for each set of symbols, with its note. No two have one name."""
    tiers: dict[str, Tier] = {}
    for mask, note in notes.items():
        segments = mask & ~BOUNDARY_BIT
        name = tier_name(table, segments)
        if name in tiers:
            name += f"_{len(tiers) + 1}"
        tiers[name] = Tier(name, natural_bundle(table, segments), note=note)
    return list(tiers.values())


def _note(tier: int, pairs: Sequence[RarePair], null: StringNull) -> str:
    said = []
    for pair in pairs[:_PAIRS_IN_A_NOTE]:
        bundles = tuple(natural_bundle(null.table, c, tier) for c in (pair.first, pair.second))
        order = " in either order" if pair.either_order else ""
        counts = f"{pair.observed:,.0f} ({pair.expected:,.0f})"
        said.append(f"{factor_text(Factor(string(2), bundles))}{order} {counts}")
    return f"seen (and expected) in {len(null.words):,} witnesses: {'; '.join(said)}"
