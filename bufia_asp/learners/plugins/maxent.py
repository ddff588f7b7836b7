"""The MaxEnt learner (Hayes & Wilson 2008; Wilson & Gallagher 2018), as a baseline."""

from dataclasses import dataclass
from types import MappingProxyType

from bufia_asp.base.declarations import option
from bufia_asp.factors.shapes import SUCCESSOR
from bufia_asp.learners.learner import Job, Learned, Learner
from bufia_asp.notation.tiers import Tier
from bufia_asp.search.strategy import FEATURE_ORDER_HELP, FEATURE_ORDERS, Strategy


@dataclass(frozen=True)
class MaxEnt(Learner):
    name = "maxent"
    needs = SUCCESSOR
    refuses = MappingProxyType(
        {"ignore": "it admits exceptions with --violable", "boundaries": "it models whole words"}
    )

    gain: int = option(100, "MaxEnt: the least gain of a constraint.", least=1)
    violable: bool = option(False, "MaxEnt: admit violated constraints.")
    m: int | None = option(None, "The most constraints on a tier.", least=0)
    feature_order: str = option("extension", FEATURE_ORDER_HELP, choices=FEATURE_ORDERS)

    @property
    def weighs(self) -> bool:
        return True

    def learn(self, job: Job) -> Learned:
        return Learned([self._learn_tier(job, tier) for tier in job.tiers], tolerant=True)

    def _learn_tier(self, job: Job, tier: Tier) -> Tier:
        from bufia_asp.index.window_index import WindowIndex
        from bufia_asp.learners.weights import MaxEntTier
        from bufia_asp.search.assembly import TierSearch

        # No surface-true constraint gains more than the most general one that it contains.
        every = Strategy(select="all", feature_order=self.feature_order)
        model = MaxEntTier(job, tier, self.feature_order)
        pool = None
        if not self.violable:
            mask = job.mask(tier)
            search = TierSearch(job.corpus.table, mask, job.space, job.settings, every, merge=True)
            pool = model.rows_of(list(search.on(WindowIndex(job.corpus, mask))))
        model.grow(pool, self.gain, self.m)
        return tier._replace(constraints=model.constraints())
