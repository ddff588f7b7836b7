"""The same language with the fewest constraints.

First each tier keeps a smallest set that bans its forms. Then whole words decide: a smallest set
that rejects the illicit words seen so far either has the same language, or shows more of them.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bufia_asp.base import clock
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import plural
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar
from bufia_asp.index.subsets import TooLarge
from bufia_asp.languages.alphabets import common_segments, grammar_over
from bufia_asp.languages.compare import compare
from bufia_asp.languages.conditions import Builder, Conditions
from bufia_asp.languages.cover import Item, item_facts, items_of, simplified, smallest, solve_cover
from bufia_asp.languages.decision import Inclusion, guessed_length
from bufia_asp.languages.guessing import Guesser, facts_of
from bufia_asp.languages.implication import not_implied
from bufia_asp.languages.inclusion import difference
from bufia_asp.languages.repertoire import Repertoire
from bufia_asp.languages.side_facts import ENCODINGS, SideFacts, word_facts
from bufia_asp.proof.checker import parsed
from bufia_asp.proof.verdicts import Verdict, Verdicts

_WORDS_A_ROUND = 3000
_GUESSES_A_ROUND = 300
_SHARE_OF_THE_SEARCH = 0.6

_Missed = Callable[[set[int]], dict[Item, str]]
"""For some options, illicit words that they do not reject, by the options that do."""


class _Kept(NamedTuple):
    best: set[int]
    """Options that have the grammar's language."""
    least: int
    """How many options it takes to reject these words."""
    words: dict[Item, str]


class _ForAModel(NamedTuple):
    """The two steps in which strings and graphs differ."""

    choose: Callable[[Repertoire, int, float], _Kept]
    needed: Callable[[Repertoire, dict[Item, str], float], int | None]
    """How many options it takes to reject some words, by clingo alone, if it has the time."""


def minimize(
    grammar: GrammarLike,
    *,
    k: int | None = None,
    n: int | None = None,
    seconds: float = 60,
    length: int | None = None,
) -> Grammar:
    """An equivalent grammar. Its `proof` says that it is, and whether none is smaller.

    With limits, from the file or from `k` and `n`, any factor within them may be used. Where a
    word model matters, words of up to `length` segments are tried, to show what is needed.
    If clingo cannot prove the smaller grammar equivalent, all the constraints are kept.
    """
    deadline = clock.after(seconds)
    searched_until = clock.share(deadline, _SHARE_OF_THE_SEARCH)
    given = as_grammar(grammar)
    if given.positive:
        raise BufiaError("minimize works on constraints; learn this grammar without --positive")
    grammar = grammar_over(given.with_limits(k=k, n=n), common_segments(given))
    # Weights and counts belong to the constraints that have them, so no others may stand in.
    recorded = any(c.weight is not None or c.observed for _, c in grammar.entries)
    if recorded or not given.model.strings:
        grammar = replace(grammar, limited=False)
    length = guessed_length(length, grammar)
    if clock.is_past(deadline):
        return Grammar(_unchanged(given, "the time ran out"))
    repertoire = Repertoire(grammar)
    method = _STRINGS if grammar.model.strings else _GRAPHS
    choice = method.choose(repertoire, length, searched_until)
    smaller = _with_choice(given, repertoire, choice.best, relimited=(k, n) != (None, None))
    same = _same(given, smaller, deadline)
    if same is None and len(smaller) == len(given):
        return Grammar(_unchanged(given, "the time ran out"))
    if same is None:
        obstacle = f"clingo could not check within the limits that {len(smaller.hard):,} will do"
        return Grammar(_unchanged(given, obstacle))
    fewest = _fewest(given, repertoire, choice, method, deadline)
    return Grammar(replace(smaller, proof=Verdicts((fewest, same))))


def _unchanged(given: CompiledGrammar, obstacle: str) -> CompiledGrammar:
    kept = f"{obstacle}, so all {plural(len(given.hard), 'constraint')} are kept"
    verdicts = Verdict("fewest", "undecided", kept), Verdict("same", "undecided", obstacle)
    return replace(given, proof=Verdicts(verdicts))


def _by_words(repertoire: Repertoire, missed_by: _Missed, deadline: float) -> _Kept:
    words: dict[Item, str] = {}
    chosen = repertoire.fixed
    with suppress(TooLarge, TimeoutError):
        while len(chosen) < len(repertoire.start):
            clock.check(deadline)
            missed = missed_by(chosen)
            if not missed:
                return _Kept(chosen, len(chosen), words)
            words = missed | words
            found, finished = smallest([*words, *((each,) for each in repertoire.fixed)], deadline)
            if found is None or not finished:
                break
            chosen = found
    return _Kept(repertoire.start, len(chosen), words)


def _among_strings(repertoire: Repertoire, _length: int, deadline: float) -> _Kept:
    """The automata find the words, of any length."""
    repertoire.fill(deadline)
    table = repertoire.grammar.table
    builder = Builder(len(table.symbols), clock.left(deadline))
    target = Conditions(repertoire.bans(repertoire.start))

    def missed_by(chosen: set[int]) -> dict[Item, str]:
        codes = difference(Conditions(repertoire.bans(chosen)), target, builder, _WORDS_A_ROUND)
        items = items_of(Corpus.of_codes(codes, table), repertoire.all_bans, deadline)
        return {item: codes[word] for item, word in items.items()}

    return _by_words(repertoire, missed_by, deadline)


def _among_graphs(repertoire: Repertoire, length: int, deadline: float) -> _Kept:
    """Short words show what is needed. But a constraint goes only if it follows from the rest.

    The options are the grammar's hard constraints.
    """
    repertoire.fill_with_its_own()
    grammar, hard = repertoire.grammar, repertoire.grammar.hard
    missed_by = _by_guessing(grammar, length, clock.share(deadline, 1 / 2))
    choice = _by_words(repertoire, missed_by, deadline)
    kept = hard
    with suppress(TooLarge):
        chosen = [hard[option] for option in sorted(choice.best)]
        others = sorted(set(hard) - set(chosen))
        kept = sorted(chosen + not_implied(grammar, chosen, grammar, others, deadline))
        indispensable = {hard[item[0]] for item in choice.words if len(item) == 1}
        for number in sorted(set(kept) - indispensable, reverse=True):
            rest = [other for other in kept if other != number]
            if len(rest) >= choice.least:
                kept = rest + not_implied(grammar, rest, grammar, [number], deadline)
    return choice._replace(best={option for option, number in enumerate(hard) if number in kept})


def _by_guessing(grammar: CompiledGrammar, length: int, deadline: float) -> _Missed:
    option_of = {number: option for option, number in enumerate(grammar.hard)}
    # Short words are quick to search, and say the most about which constraints are needed.
    lengths = list(range(1, length + 1))

    def missed_by(chosen: set[int]) -> dict[Item, str]:
        facts = SideFacts(grammar.table.segments)
        facts.add(0, grammar, [grammar.hard[option] for option in sorted(chosen)])
        facts.add(1, grammar)
        guesser = Guesser(facts, accepting=[0], rejecting=[1])
        while lengths:
            words, finished = guesser.varied(lengths[0], deadline, _GUESSES_A_ROUND)
            if words:
                return {tuple(option_of[c] for _, c in w.violated): w.code for w in words}
            if not finished:
                raise TooLarge
            del lengths[0]
        return {}

    return missed_by


def _with_choice(
    given: CompiledGrammar, repertoire: Repertoire, chosen: set[int], relimited: bool
) -> CompiledGrammar:
    """The grammar with these options and its soft constraints, claiming what still holds."""
    kept = repertoire.constraints(chosen)
    for constraints, tier in zip(kept, given.tiers, strict=True):
        constraints += [constraint for constraint in tier.constraints if constraint.soft]
    tiers = tuple(tier._replace(tuning=()) for tier in given.with_constraints(kept).tiers)
    # The subfactors of a new constraint occur in licit words. If the grammar was complete, then
    # they occur in its training words too.
    complete = "complete" in given.claims and repertoire.relations <= {given.model.relation}
    all_own = all(repertoire.options[option].own for option in chosen)
    minimal = "minimal" in given.claims and (all_own or (complete and not relimited))
    return replace(given, tiers=tiers).claiming(["minimal"] if minimal else [])


def _fewest(
    given: CompiledGrammar,
    repertoire: Repertoire,
    choice: _Kept,
    method: _ForAModel,
    deadline: float,
) -> Verdict:
    grammar, size = repertoire.grammar, len(choice.best)
    detail = f"{len(given.hard):,} → {plural(size, 'constraint')}"
    scope = _scope(repertoire)
    # One constraint is needed, whatever else might have been listed, if any word is illicit.
    listed_all = not grammar.limited or repertoire.width == grammar.settings.k or size <= 1
    if choice.least < size:
        detail += f"; the words that were tried show only that {choice.least:,} are needed"
        return Verdict("fewest", "undecided", detail, scope=scope)
    if not listed_all:
        detail += (
            f"; none is smaller up to width {repertoire.width}, but wider factors are too many"
        )
        return Verdict("fewest", "undecided", detail, scope=scope)
    needed = method.needed(repertoire, choice.words, deadline)
    if needed is None:
        detail += "; the search finds none smaller, but clingo had no time to confirm that"
        return Verdict("fewest", "unchecked", detail, scope=scope)
    if needed != size:
        detail += f"; clingo confirms only that {needed:,} are needed"
        return Verdict("fewest", "undecided", detail, scope=scope)
    return Verdict("fewest", "proved", detail, prover="clingo", scope=scope)


def _needed_for_strings(
    repertoire: Repertoire, words: dict[Item, str], deadline: float
) -> int | None:
    try:
        codes = [words[item] for item in simplified(words, deadline).values()]
    except TimeoutError:
        return None
    grammar, every = repertoire.grammar, range(len(repertoire.options))
    facts = facts_of(grammar, grammar.with_constraints(repertoire.constraints(every)))
    given = [*facts.lines, *(word_facts(number, code) for number, code in enumerate(codes))]
    given += [f"bans({option},template({option}))." for option in repertoire.fixed]
    found, finished = solve_cover([*ENCODINGS, "languages/needed"], given, deadline)
    return len(found) if found is not None and finished else None


def _needed_for_graphs(_: Repertoire, words: dict[Item, str], deadline: float) -> int | None:
    """clingo has guessed these words, and said what they violate."""
    found, finished = solve_cover([], item_facts(words), deadline)
    return len(found) if found is not None and finished else None


_STRINGS = _ForAModel(_among_strings, _needed_for_strings)
_GRAPHS = _ForAModel(_among_graphs, _needed_for_graphs)


def _scope(repertoire: Repertoire) -> str:
    others = sum(not option.own for option in repertoire.options)
    if not repertoire.grammar.limited or not others:
        return "sets of its own constraints"
    factors = plural(others, f"other {' or '.join(sorted(repertoire.relations))} factor")
    return f"sets of its own constraints and of the {factors} that the search listed"


def _same(given: CompiledGrammar, smaller: CompiledGrammar, deadline: float) -> Verdict | None:
    """The proof that the text to be saved has the given language, if there is one in time."""
    if clock.is_past(deadline):
        return None
    saved = CompiledGrammar.of(parsed(str(smaller), like=smaller))
    # The smaller grammar could easily accept more, so that direction gets most of the time.
    within = Inclusion("same", saved, given).proof(clock.share(deadline, 3 / 4))
    around = within and Inclusion("same", given, saved).proof(deadline)
    if not (within and around):
        comparison = compare(given, saved, seconds=clock.left(deadline))
        if comparison.status == "refuted":
            raise RuntimeError(f"minimize changed the language: {comparison}")
        return None
    detail = "it accepts the same words"
    if any(constraint.weight is not None for _, constraint in given.entries):
        detail += ", but scores may differ"
    return replace(within, detail=detail, prover=max(within.prover, around.prover, key=len))
