"""From what the checks have found on each tier, to a verdict on each claim."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from bufia_asp.base.solver import UnfinishedError
from bufia_asp.base.text import plural
from bufia_asp.notation.tiers import Constraint
from bufia_asp.proof.case import Trial, witness
from bufia_asp.proof.completeness import Completeness
from bufia_asp.proof.consistency import Consistency, is_claimed
from bufia_asp.proof.locating import Entry
from bufia_asp.proof.minimality import Minimality
from bufia_asp.proof.positive_claims import Members
from bufia_asp.proof.rejections import false_exceptions, only, rejections
from bufia_asp.proof.remarks import remarks
from bufia_asp.proof.verdicts import Status, Verdict, Verdicts, Witness


@dataclass
class Findings:
    trial: Trial
    members: Sequence[Members]
    consistency: Sequence[Consistency]
    minimality: Sequence[Minimality]
    completeness: Sequence[Completeness]

    def verdicts(self) -> Verdicts:
        """Wait for the checks, which have been started."""
        consistent = _decided("consistent", self._consistent)
        minimal = _decided("minimal", self._minimal)
        complete = _decided("complete", self._complete)
        return Verdicts((*consistent, *minimal, *complete))

    def undecided(self, obstacle: str) -> Verdicts:
        claims = (claim for claim in self.trial.document.claims if claim != "function")
        names = ["exceptions" if claim == "counts" else claim for claim in claims]
        return Verdicts(tuple(_verdict(name, "undecided", obstacle, "") for name in names))

    def _consistent(self) -> Iterator[Verdict]:
        document = self.trial.document
        if not self.consistency or self._has_nothing_that(is_claimed):
            yield Verdict("consistent", "not claimed", "no constraint says what the words lack")
            return
        strict = "consistent" in document.claims
        broken: list[Entry] = []
        miscounted = []
        for check in self.consistency:
            tier = check.case.tier
            for constraint, total in zip(tier.constraints, check.totals(), strict=True):
                recorded = constraint.observed or 0
                if total and not constraint.soft and (strict or not recorded):
                    broken.append((tier, constraint))
                elif total != recorded:
                    what = f"occurs {plural(total, 'time')}, and the grammar says {recorded}"
                    miscounted.append(witness(tier, constraint, what))
        unallowed = [(m.case.tier, window) for m in self.members for window in m.unallowed()]

        tolerated = [c.observed for _, c in document.entries if c.observed]
        if broken or unallowed:
            yield self._inconsistent(broken, unallowed)
        elif tolerated and not strict:
            yield Verdict("consistent", "not claimed", "the grammar lists exceptions")
        else:
            words = plural(len(self.trial.attestations.corpus), "word")
            detail = f"no constraint occurs in the {words}"
            if self.members or tolerated or any(c.required for _, c in document.entries):
                detail = f"it accepts the {words}"
            said = remarks(document, self.trial.attestations.corpus, self.trial.space)
            detail = "; ".join([detail, *said])
            yield _verdict("consistent", "proved", detail, self._words)
        if miscounted:
            detail = "the words give other counts"
            yield _verdict("exceptions", "refuted", detail, self._words, miscounted)
        elif false := false_exceptions(self.trial):
            detail = "some listed exceptions are none"
            yield _verdict("exceptions", "refuted", detail, self._words, false)
        elif tolerated:
            violations = plural(sum(tolerated), "violation")
            detail = (
                f"{violations} of {plural(len(tolerated), 'constraint')}, just as many as recorded"
            )
            if any(c.exceptions for _, c in document.entries):
                detail += "; each listed exception is one"
            yield _verdict("exceptions", "proved", detail, self._words)

    def _inconsistent(self, broken: Sequence[Entry], unallowed: Sequence[Entry]) -> Verdict:
        document = self.trial.document
        found, whole = rejections(self.trial, only(document, broken, document.settings.boundaries))
        others, all_others = rejections(self.trial, only(document, unallowed, boundaries=True))
        found = sorted([*found, *others], key=lambda each: (each.line or 0, each.position or 0))
        rejected = len({(each.line, each.word) for each in found})
        count = f"{rejected:,}" if whole and all_others else f"at least {max(rejected, 1):,}"
        detail = f"it rejects {count} of {plural(len(self.trial.attestations.corpus), 'word')}"
        found = found or [witness(*entry, "a word violates it") for entry in (*broken, *unallowed)]
        return _verdict("consistent", "refuted", detail, self._words, found)

    def _minimal(self) -> Iterator[Verdict]:
        if not self.minimality or self._has_nothing_that(lambda c: c.minimal and not c.soft):
            yield Verdict("minimal", "not claimed", "the grammar does not claim it")
            return
        found = [each for check in self.minimality for each in check.witnesses()]
        found += [each for check in self.members for each in check.too_specific()]
        scope = self._words
        if self.trial.space and self.trial.space.scope:
            scope += f", among the shapes of {self.trial.space.scope}"
        if found:
            kind = "member" if self.members else "constraint"
            count = len({(each.tier, each.constraint) for each in found})
            detail = f"{plural(count, kind)} could be more general"
            yield _verdict("minimal", "refuted", detail, scope, found)
        elif self.members:
            yield _verdict("minimal", "proved", "no member can be more general", scope)
        else:
            often = ""
            if any(any(check.tolerances.values()) for check in self.minimality):
                often = " more often than is tolerated"
            detail = f"each immediate subfactor occurs{often}"
            hard = [each for _, each in self.trial.document.entries if not each.soft]
            if (claiming := sum(each.minimal for each in hard)) < len(hard):
                detail += f"; it is claimed of {claiming:,} of the {len(hard):,} hard constraints"
            yield _verdict("minimal", "proved", detail, scope)

    def _complete(self) -> Iterator[Verdict]:
        document, space = self.trial.document, self.trial.space
        if "complete" not in document.claims:
            detail = "the grammar does not claim it"
            if not document.limited:
                detail = "the grammar states no limits; verify takes -k"
            yield Verdict("complete", "not claimed", detail)
            return
        settings = document.settings
        scope = f"factors at k={settings.k}, n={settings.n}"
        if settings.d:
            scope += f", d={settings.d}"
        if not self.completeness:
            scope = f"windows of {plural(self.members[0].shape.width, 'symbol')}"
        elif space and not space.forms:
            scope = f"the {plural(len(space.shapes), 'shape')} of these sizes"
        if space and space.scope:
            scope += f", in {space.scope}"

        # A witness on one tier stands even if another is undecided.
        searches = [check.witnesses for check in self.completeness]
        searches += [check.too_general for check in self.members]
        found: list[Witness] = []
        unfinished = ""
        for search in searches:
            try:
                found += search()
            except UnfinishedError as error:
                unfinished = error.message
        if found:
            detail = "a constraint is missing" if self.completeness else "it allows too much"
            yield _verdict("complete", "refuted", detail, scope, found)
        elif unfinished:
            yield _verdict("complete", "undecided", unfinished, scope)
        elif self.completeness:
            yield _verdict("complete", "proved", "no absent factor bans anything more", scope)
        else:
            yield _verdict("complete", "proved", "members describe only attested windows", scope)

    @property
    def _words(self) -> str:
        """clingo has said that it read this many."""
        return f"the {plural(len(self.trial.attestations.frequencies), 'distinct word')}"

    def _has_nothing_that(self, counts: Callable[[Constraint], bool]) -> bool:
        """Whether the grammar has constraints, but none that a claim is about."""
        constraints = [constraint for _, constraint in self.trial.document.entries]
        return bool(constraints) and not self.members and not any(map(counts, constraints))


def _decided(claim: str, verdicts: Callable[[], Iterable[Verdict]]) -> list[Verdict]:
    try:
        return list(verdicts())
    except UnfinishedError as error:
        return [_verdict(claim, "undecided", error.message, "")]


def _verdict(
    claim: str, status: Status, detail: str, scope: str, witnesses: Sequence[Witness] = ()
) -> Verdict:
    return Verdict(claim, status, detail, tuple(witnesses), "clingo", scope)
