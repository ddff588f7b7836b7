"""BUFIA (Chandlee, Eyraud, Heinz, Jardine & Rawski 2019): the most general absent factors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse, islice
from typing import Self

from bufia_asp.base import limits
from bufia_asp.base.declarations import option
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import PRECEDENCE, SLOT, SUCCESSOR
from bufia_asp.learners.learner import Job, Learned, Learner
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.search.strategy import Strategy


@dataclass(frozen=True)
class Searching(Strategy, Learner):
    """The options of a learner that is the search and little more."""

    engine: str = option(
        "index", "Who answers the search's questions.", choices=("index", "clingo"), recorded=False
    )


@dataclass(frozen=True)
class Bufia(Searching):
    name = "bufia"

    m: int | None = option(None, "The most constraints on a tier.", least=0)
    rank: str | None = option(
        None,
        "List constraints as found, or first those that ban most types (coverage) or tokens "
        "(expected).  [default: search; expected with --discover-tiers]",
        choices=("search", "coverage", "expected"),
    )
    structural: str | None = option(
        None,
        "Under a word model: list the constraints that need its structure first, or only those.",
        choices=("first", "only"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ranks and self.layers != "size":
            raise BufiaError("--layers cannot be used with --rank, which sets the order itself")
        if self.ranks and self.select == "disjoint":
            raise BufiaError("--select disjoint cannot be used with --rank; it needs layers")

    @property
    def ranks(self) -> bool:
        return self.rank not in (None, "search")

    @property
    def weighs(self) -> bool:
        return self.rank == "expected"

    def for_discovered_tiers(self) -> Self:
        # Whoever wants the tiers found has no use for a tier's accidental gaps first.
        if self.rank is None and self.layers == "size" and self.select != "disjoint":
            return replace(self, rank="expected")
        return self

    def learn(self, job: Job) -> Learned:
        if self.structural and job.model.strings:
            raise BufiaError("--structural needs a word model with structure; add --model FILE.lp")
        tiers = [self._learn_tier(job, tier) for tier in job.tiers]
        claims = []
        if self.select != "disjoint":
            claims.append("minimal")
        is_whole = self.structural != "only" and all(len(t.constraints) != self.m for t in tiers)
        if self.exhaustive and is_whole:
            claims.append("complete")
        return Learned(tiers, claims, tolerant=job.settings.ignore > 0)

    def uncertain_claims(self, job: Job) -> set[str]:
        """Where windows overcount, the search may have taken an absent graph as present."""
        from bufia_asp.index.window_index import WindowIndex

        windows = WindowIndex(job.corpus, job.mask(Tier()))
        overcounts = windows.overcounts(job.space.shapes, job.settings.ignore)
        return {"minimal", "complete"} if overcounts else set()

    def _learn_tier(self, job: Job, tier: Tier) -> Tier:
        from bufia_asp.index.window_index import WindowIndex
        from bufia_asp.search.assembly import TierSearch
        from bufia_asp.search.ranking import Ranking

        mask = job.mask(tier)
        windows = WindowIndex(job.corpus, mask)
        order = Ranking(self.rank == "expected", job.space, windows) if self.ranks else None
        search = TierSearch(job.corpus.table, mask, job.space, job.settings, self, order)
        if self.engine == "clingo":
            from bufia_asp.search.clingo_engine import engine_for_words

            factors = search.run(engine_for_words(search.inventory, job.corpus, job.settings, tier))
        else:
            factors = search.on(windows)
        if self.structural == "first":
            factors = iter(sorted(factors, key=_is_a_string))
        elif self.structural == "only":
            factors = filterfalse(_is_a_string, factors)
        return tier._replace(constraints=_few_enough_to_prove(islice(factors, self.m)))


def _few_enough_to_prove(factors: Iterator[Factor]) -> tuple[Constraint, ...]:
    """One program of the proof holds all of a tier's constraints, at some 7 kB each."""
    constraints = tuple(map(Constraint, islice(factors, limits.CONSTRAINTS + 1)))
    if len(constraints) > limits.CONSTRAINTS:
        raise BufiaError(
            f"more than {limits.CONSTRAINTS:,} constraints on a tier, which is the most that "
            "can be proved; lower -k, -n or -d, or keep the first with -m"
        )
    return constraints


def _is_a_string(factor: Factor) -> bool:
    """Whether it speaks only of segments and their order, as it could with no model."""
    labels, edges = factor.shape.labels, factor.shape.edges
    return set(labels) == {SLOT} and all(edge[0] in (SUCCESSOR, PRECEDENCE) for edge in edges)
