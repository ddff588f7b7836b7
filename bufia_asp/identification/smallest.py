"""The verdict that no choice among the candidates is smaller.

clingo matches every candidate against some of the illicit words, and finds the least that rejects
those. Neither the matcher nor the pruning that led to the choice is trusted.
"""

from collections.abc import Iterator, Sequence

from bufia_asp.base import progress
from bufia_asp.base.text import plural
from bufia_asp.factors.features import members
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR
from bufia_asp.identification.candidate_pool import CandidateConstraint, CandidatePool
from bufia_asp.identification.choice import (
    Cover,
    contenders,
    coverage,
    optimal,
    rejected,
)
from bufia_asp.languages.cover import coverage_facts
from bufia_asp.languages.side_facts import word_facts
from bufia_asp.proof.verdicts import Verdict

_FIRST_WORDS = 4


def smallest(choice: Cover, pool: CandidatePool, deadline: float) -> Verdict:
    if not (choice.fewest and _none_smaller(choice, pool, deadline)):
        detail = "clingo could not show within its limits that no fewer constraints will do"
        return Verdict("smallest", "undecided", detail)
    scope = f"choices among {plural(len(choice.among), 'candidate')} that the search found"
    if too_broad := len(list(pool)) - len(choice.among):
        scope += f", leaving out {too_broad:,} that are too broad"
    if choice.words != pool.every_word:
        scope += ", beside the metrical constraints"
    detail = "none has fewer constraints, counting one more for each relation or tier"
    return Verdict("smallest", "proved", detail, (), "clingo", scope)


def _none_smaller(choice: Cover, pool: CandidatePool, deadline: float) -> bool:
    progress.report(f"clingo is matching {len(choice.among):,} candidates")
    words = _decisive_words(choice, pool, deadline)
    given = [word_facts(word, pool.illicit.codes[word]) for word in members(words)]
    given += _pattern_facts(choice.among, pool.table.everything)
    best = optimal(choice.among, ["violation"], given, deadline)
    return best is not None and _lines(best) == _lines(choice.constraints)


def _decisive_words(choice: Cover, pool: CandidatePool, deadline: float) -> int:
    """A few illicit words that should take as many lines to reject as all of them do."""
    candidates = contenders(choice.among, choice.words)
    rivals = [0] * len(pool.illicit)
    for candidate in candidates:
        for word in members(candidate.rejects):
            rivals[word] += 1
    words = 0
    best: list[CandidateConstraint] | None = []
    while best is not None and _lines(best) < _lines(choice.constraints):
        # Words that few candidates reject say the most. One of each kind is enough.
        left = choice.words & ~rejected(best)
        if not left:
            break
        for _ in range(_FIRST_WORDS + words.bit_count() // 2):
            if left:
                word = min(members(left), key=rivals.__getitem__)
                words |= 1 << word
                left &= ~rejected(c for c in candidates if c.rejects >> word & 1) & ~(1 << word)
        best = optimal(candidates, [], coverage_facts(coverage(candidates, words)), deadline)
    return words


def _lines(chosen: Sequence[CandidateConstraint]) -> int:
    return len(chosen) + len({candidate.model for candidate in chosen})


def _pattern_facts(candidates: Sequence[CandidateConstraint], everything: int) -> Iterator[str]:
    """The candidates as violation.lp takes them. A tier is named as its class is."""
    classes: dict[int, int] = {everything: 0}
    for number, candidate in enumerate(candidates):
        tier = classes.setdefault(candidate.model.tier, len(classes))
        links = [SUCCESSOR, *candidate.model.links(candidate.classes)]
        steps = "nil"
        for link, mask in zip(links, candidate.classes, strict=True):
            gap = "0" if link == PRECEDENCE else "none"
            steps = f"({steps},{gap},{classes.setdefault(mask, len(classes))})"
        yield f"pattern({number},{tier},{steps}). tier({tier},{tier})."
        if candidate.required:
            yield f"required({number})."
    for mask, name in classes.items():
        yield " ".join(f"member({name},{symbol})." for symbol in members(mask))
