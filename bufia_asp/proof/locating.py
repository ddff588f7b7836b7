"""Where words violate constraints, for the witnesses of a refutation and for explanations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bufia_asp.base import progress
from bufia_asp.base.solver import NEVER, derive_each, numbers, program
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.words import Corpus
from bufia_asp.notation.document import Document
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.proof.case import witness
from bufia_asp.proof.grammar_facts import Facts
from bufia_asp.proof.kinds import batch_facts, kind_of
from bufia_asp.proof.syllable_facts import syllable_facts
from bufia_asp.proof.verdicts import Witness
from bufia_asp.proof.word_facts import Cost, Word, after_count

Entry = tuple[Tier, Constraint]
Search = tuple[Sequence[Entry], Sequence[int]]
"""Constraints of one tier, and the words in which to look for them."""


class Location(NamedTuple):
    entry: Entry
    word: int
    positions: tuple[int, ...]
    """In a string that contains the constraint, where; the first boundary is 0."""


def located(
    document: Document, corpus: Corpus, chosen: Sequence[int], entries: Sequence[Entry]
) -> list[Witness]:
    """Each place at which these words violate these constraints."""
    by_tier: dict[int, list[Entry]] = {}
    for entry in entries:
        by_tier.setdefault(id(entry[0]), []).append(entry)
    searches = [(own, chosen) for own in by_tier.values()]
    return [as_witness(match, corpus) for match in matches(document, corpus, searches)]


def as_witness(match: Location, corpus: Corpus) -> Witness:
    spelling, line = corpus.spell(match.word), corpus.words.line(match.word)
    what = f"in '{spelling}' (line {line})"
    if match.entry[1].required:
        what = f"not met {what}"
    position = None
    if match.positions:
        code, position = corpus.codes[match.word], match.positions[0]
        symbols = " ".join(corpus.table.symbols[ord(code[i])] for i in match.positions)
        what += f", at position {position}: {symbols}"
    return replace(witness(*match.entry, what), word=spelling, line=line, position=position)


def matches(
    document: Document, corpus: Corpus, searches: Iterable[Search], deadline: float = NEVER
) -> Iterator[Location]:
    progress.report("clingo is locating violations")
    kind = kind_of(corpus)
    sent: list[tuple[Sequence[Entry], list[list[int]]]] = []

    @cache
    def instances(factor: Factor) -> list[Factor]:
        return factor.instances(corpus.table)

    def programs() -> Iterator[str]:
        for entries, chosen in _kinds_apart(searches):
            asked = list(_asked(kind.facts(document.settings.boundaries), entries))
            locating = "syllabified" if entries[0][1].factor.position else kind.locating
            copies: dict[Word, list[int]] = {}
            for word in chosen:
                copies.setdefault(corpus.key(word), []).append(word)
            for batch in kind.batches(copies, _cost_of_a_word(len(entries))):
                sent.append((entries, [copies[word] for word in batch]))
                encodings = ["proof/classes", "proof/words", f"proof/{locating}"]
                facts = [*asked, *batch_facts(kind, batch)]
                yield program(encodings, facts, [kind.located, "words/1"])

    for number, atoms in enumerate(derive_each(programs(), deadline)):
        entries, copies = sent[number]
        places: dict[tuple[int, ...], list[int]] = {}
        for *match, position in sorted(map(numbers, after_count(atoms, len(copies)))):
            places.setdefault(tuple(match), []).append(position)
        found: set[tuple[int, int, tuple[int, ...]]] = set()
        for (entry, *instance, word, _), positions in places.items():
            constraint = entries[entry][1]
            if constraint.required:
                found.add((entry, word, ()))
            elif constraint.factor.position:
                found.add((entry, word, tuple(positions)))
            else:
                factor = instances(constraint.factor)[instance[0]]
                found.add((entry, word, kind.positions(factor, positions)))
        for entry, word, place in sorted(found):
            for copy in copies[word]:
                yield Location(entries[entry], copy, place)


def _cost_of_a_word(constraints: int) -> Cost:
    per_node = 4 + min(constraints, 50)
    return lambda nodes: nodes * per_node


def _kinds_apart(searches: Iterable[Search]) -> Iterator[Search]:
    """The constraints on syllables have an encoding of their own."""
    for entries, chosen in searches:
        for on_syllables in (True, False):
            if own := [e for e in entries if bool(e[1].factor.position) == on_syllables]:
                yield own, chosen


def _asked(facts: Facts, entries: Sequence[Entry]) -> Iterator[str]:
    tier, constraints = entries[0][0], dict(enumerate(each for _, each in entries))
    yield from facts.tier(0, tier)
    if tier.syllables and constraints[0].factor.position:
        yield from syllable_facts(tier.syllables, constraints, facts)
        constraints = {}
    for number, constraint in constraints.items():
        if constraint.required:
            yield f"required({number})."
        for instance, factor in enumerate(constraint.factor.instances(facts.table)):
            name = number if constraint.required else f"({number},{instance})"
            yield f"asked({name},{facts.shape(factor.shape)},{facts.steps(factor)})."
    yield from facts.declarations()
