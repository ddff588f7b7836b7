"""Laws, tendencies and a score, from the word list and the table alone."""

from dataclasses import dataclass
from types import MappingProxyType

from bufia_asp.base.declarations import option
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import WB
from bufia_asp.factors.shapes import SUCCESSOR
from bufia_asp.learners.learner import Job, Learned, Learner
from bufia_asp.notation.score_rules import PRIOR
from bufia_asp.settings import Settings
from bufia_asp.statistics.standards import EVIDENCE, ODDS, REJECTED, SHARE, Standards

_WIDEST = 5
"""The most segments in a law about neighbours."""


@dataclass(frozen=True)
class Auto(Learner):
    name = "auto"
    refuses = MappingProxyType(
        {
            "ignore": "it finds the exceptions itself",
            "boundaries": "it models whole words",
            "d": "it weighs the size of each law against its evidence",
        }
    )

    brevity: float = option(
        1.0, "Auto: 2 gives fewer and stronger laws, 0.5 more of them.", least=0.1
    )
    m: int | None = option(None, "The most constraints on a tier.", least=0)
    # The constants of docs/methods.md, which a file records but nobody needs to set.
    evidence: float = option(EVIDENCE)
    share: float = option(SHARE)
    odds: float = option(ODDS, least=0.1)
    rejected: float = option(REJECTED)
    prior: float = option(PRIOR, least=0.01)

    @property
    def weighs(self) -> bool:
        return True

    def learn(self, job: Job) -> Learned:
        if job.model.paired:
            from bufia_asp.learners.processes.two_level_rules import learned_processes

            if self.m is not None or job.settings != Settings():
                message = "on pairs, --auto takes no -k, -n or -m; --brevity gives fewer processes"
                raise BufiaError(message)
            return learned_processes(job, self.brevity)
        if job.model.strings and job.model.relation == SUCCESSOR:
            return self._analysis(job)
        return self._laws_alone(job)

    def _standards(self, witnesses: int) -> Standards:
        return Standards.of(
            witnesses,
            brevity=self.brevity,
            evidence=self.evidence,
            share=self.share,
            odds=self.odds,
            rejected=self.rejected,
        )

    def _laws_alone(self, job: Job) -> Learned:
        """Tiers, tendencies and the score rest on neighbours in a string."""
        from bufia_asp.grammar.compiled import CompiledGrammar
        from bufia_asp.learners.auto.structural_laws import laws_under
        from bufia_asp.statistics.structure_null import StructureNull

        null = StructureNull(job.corpus, job.model, job.settings)
        standards = self._standards(len(null.words))
        blank = CompiledGrammar(job.corpus.table, tuple(job.tiers), job.settings, job.model)
        firsts = job.corpus.firsts()
        words = job.corpus.subset([firsts[key] for key in sorted(firsts)])
        laws = [laws_under(blank, tier, words, null, job.space, standards) for tier in job.tiers]
        first, *others = blank.with_constraints([own[: self.m] for own in laws]).tiers
        return Learned([first.noting([null.witnesses.method]), *others], ["minimal"], True)

    def _analysis(self, job: Job) -> Learned:
        from bufia_asp.grammar.compiled import CompiledGrammar
        from bufia_asp.learners.auto import stating
        from bufia_asp.learners.auto.analysis import analysed
        from bufia_asp.learners.auto.gathering import gathered
        from bufia_asp.learners.auto.generalisations import joined
        from bufia_asp.learners.auto.generality import most_general
        from bufia_asp.learners.score import with_score
        from bufia_asp.readers.syllable_breaks import marked_syllables
        from bufia_asp.statistics.sample import WeightedSample
        from bufia_asp.statistics.string_null import StringNull
        from bufia_asp.statistics.witnesses import Witnesses
        from bufia_asp.tiers.classes import allowed_table

        _require_within_reach(job.settings)
        job.read_ahead(job.tiers)
        table = allowed_table(job.corpus.table, job.settings)
        sample = WeightedSample(job.variation.evidence, table, job.witnesses)
        standards = self._standards(len(job.witnesses.words))
        given = [job.mask(tier) for tier in job.given_tiers] or None
        blank = CompiledGrammar(job.corpus.table, tuple(job.tiers), job.settings, job.model)
        analysis = analysed(blank, sample, standards, given, marked_syllables(job.corpus))

        grammar = stating.with_patterns(blank, analysis)
        job.read_ahead(grammar.tiers)
        grammar = joined(analysis.general, gathered(most_general(grammar, job.corpus), sample.null))
        # The recorded counts are of the words as they are given, as those of `test` are.
        witnesses = Witnesses.of(job.corpus) if job.variation.variants else job.witnesses
        null = StringNull(job.corpus, table, witnesses)
        grammar = stating.with_expectations(grammar, null, sample.null, self.m)
        grammar = stating.borne_out(grammar, job.corpus)
        if job.scoring:
            grammar = with_score(grammar, job.corpus, self.prior)
        first, *others = grammar.tiers
        needed = (tier for tier in others if tier.constraints or job.given_tiers)
        tiers = [first.noting(job.notes), *needed]
        return Learned(tiers, ["minimal"], True, grammar.score, grammar.classes, grammar.dimensions)


def _require_within_reach(settings: Settings) -> None:
    """The file records the settings, so none may be other than what was done."""
    if settings.k > _WIDEST:
        raise BufiaError(
            f"--auto finds laws of {_WIDEST} segments at most; lower -k, or leave out --auto"
        )
    if WB in settings.drop:
        raise BufiaError(f"--auto models whole words, so it cannot drop {WB}; leave that out")
