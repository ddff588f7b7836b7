"""Which of the kinds of law that phonologists know hold of a list, are tendencies, or fail."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.arrays import Ints
from bufia_asp.index.violations import all_violations
from bufia_asp.learners.auto.known_kinds import OF_STRESS, OF_SYLLABLES, SEARCHED
from bufia_asp.learners.auto.nuclei import Roles
from bufia_asp.learners.auto.prosody import hypotheses
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.statistics.standards import FEWEST_EXPECTED, RARE_IF_A_LAW
from bufia_asp.statistics.string_null import StringNull

_RARE_IF_A_TENDENCY = 0.5
_FEW_WORDS = 0.01
"""The greatest share of the words that may break what is said to hold."""


class KindTried(NamedTuple):
    statement: str
    verdict: str
    """`holds`, `tendency`, `fails`, or `untested` if the list has too few occasions to tell."""
    breaking: Ints
    """The words that violate it."""


def kinds_tried(
    grammar: CompiledGrammar, words: Corpus, roles: Roles, null: StringNull
) -> Iterator[KindTried]:
    """With the syllables of the grammar. Its other constraints play no part."""
    vocabulary = Vocabulary(words.table, roles.vowels, roles.consonants)
    tried = hypotheses(grammar, vocabulary, SEARCHED)
    statements = {kind.name: kind.statement for kind in (*SEARCHED, *OF_SYLLABLES, *OF_STRESS)}
    count = len(tried.entries)
    violators = all_violations(words, tried.bans).violators(count)
    observed, expected = null.count(null.run, tried.bans, count), null.mean(tried.bans, count)
    for number, (_, constraint) in enumerate(tried.entries):
        share = len(violators[number]) / len(words)
        verdict = _verdict(observed[number], expected[number], share)
        yield KindTried(statements[constraint.name], verdict, violators[number])


def _verdict(observed: float, expected: float, share: float) -> str:
    """The counts are among the witnesses, and the share is of all the words."""
    if share <= _FEW_WORDS and expected < FEWEST_EXPECTED:
        return "untested"
    if share <= _FEW_WORDS and observed <= RARE_IF_A_LAW * expected:
        return "holds"
    # A count varies by about its square root.
    is_rare = observed + 2 * sqrt(observed) <= _RARE_IF_A_TENDENCY * expected
    return "tendency" if is_rare and share < _RARE_IF_A_TENDENCY else "fails"
